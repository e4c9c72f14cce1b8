//! A command or a group of them: its flags, its help and what it does.

use std::collections::HashMap;

use clap::{Arg, Args, Command};

use super::console::{Console, Outcome};
use super::flags::{Flags, with_shared};
use super::session;
use crate::Error;
use crate::task::{Ask, Question, Request};

type Action = dyn Fn(Flags, &mut Console) -> Outcome;

pub struct Verb {
    pub command: Command,
    pub action: Box<Action>,
}

pub fn does(
    name: &'static str,
    flag: Option<Arg>,
    action: fn(Flags, &mut Console) -> Outcome,
) -> Verb {
    Verb { command: Command::new(name).args(flag), action: Box::new(action) }
}

pub fn group(name: &'static str, members: Vec<Verb>) -> Verb {
    let mut command = Command::new(name).subcommand_required(true).arg_required_else_help(true);
    let mut actions = HashMap::new();
    for member in members {
        actions.insert(member.command.get_name().to_owned(), member.action);
        command = command.subcommand(member.command);
    }
    let action = move |flags: Flags, console: &mut Console| {
        let (name, flags) = flags.0.subcommand().expect("one is required");
        actions[name](Flags(flags), console)
    };
    Verb { command, action: Box::new(action) }
}

/// The command whose flags are this question's fields, `--json`, and the settings that it takes.
pub fn asks<Q: Question + Args + Into<Request>>(name: &'static str) -> Verb {
    asks_with::<Q>(name, &[], true)
}

/// The same, with flags of its own in front, and with or without `--json`.
pub fn asks_with<Q: Question + Args + Into<Request>>(
    name: &'static str,
    own: &[Arg],
    json: bool,
) -> Verb {
    // Only the command that is run needs its flags, and defining all takes longer than a small count.
    let define = if json { define::<Q, true> } else { define::<Q, false> };
    let action = |flags: Flags, console: &mut Console| {
        let mut question = Q::from_arg_matches(flags.0).map_err(Error::input)?;
        match Q::ASK {
            Some(ask) if flags.has("count") => *ask(&mut question) = Ask::Count,
            Some(ask) if flags.has("list") => *ask(&mut question) = Ask::List,
            _ => {}
        }
        session::run(question.into(), flags, console)
    };
    Verb { command: Command::new(name).args(own).defer(define), action: Box::new(action) }
}

fn define<Q: Question + Args, const JSON: bool>(command: Command) -> Command {
    // The comment on the question would replace the command's own line.
    let about = command.get_about().cloned().unwrap_or_default();
    let command = Q::augment_args(command).about(about).long_about(None);
    with_shared(command, Q::TAKES, Q::ASK.map(|_| Q::ASKS_FOR), JSON)
}

impl Verb {
    /// A line about it, and what ends its help: perhaps a note, and the examples.
    pub fn help(self, about: &'static str, note: &[&str], examples: &[&str]) -> Self {
        let plural = if examples.len() > 1 { "s" } else { "" };
        let examples = format!("Example{plural}:\n  {}", examples.join("\n  "));
        let end = [note, &[&examples]].concat().join("\n\n");
        Self { command: self.command.about(about).after_help(end), ..self }
    }
}
