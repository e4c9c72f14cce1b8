//! A command or a group of them: its flags, its help and what it does.

use clap::{Arg, Args, Command};

use super::console::{Console, Outcome};
use super::flags::{Flags, with_shared};
use super::session;
use crate::Error;
use crate::task::{Ask, Question, Request};

type Action = fn(Flags, &mut Console) -> Outcome;

#[derive(Default)]
pub struct Verb {
    name: &'static str,
    about: &'static str,
    after_help: String,
    own_flags: Vec<Arg>,
    /// Adds the flags of its request, with or without `--json`.
    request_flags: Option<fn(Command, bool) -> Command>,
    lacks_json: bool,
    /// A group has none.
    action: Option<Action>,
    children: Vec<Verb>,
}

pub fn verb(name: &'static str) -> Verb {
    Verb { name, ..Verb::default() }
}

/// The command whose flags are this question's fields, and the settings that it takes.
pub fn asks<Q: Question + Args + Into<Request>>(name: &'static str) -> Verb {
    let flags =
        |command, json| with_shared(Q::augment_args(command), Q::TAKES, Q::ASK.is_some(), json);
    Verb { request_flags: Some(flags), ..verb(name) }.does(|flags, console| {
        let mut question = Q::from_arg_matches(flags.0).map_err(Error::input)?;
        match Q::ASK {
            Some(ask) if flags.has("count") => *ask(&mut question) = Ask::Count,
            Some(ask) if flags.has("list") => *ask(&mut question) = Ask::List,
            _ => {}
        }
        session::run(question.into(), flags, console)
    })
}

impl Verb {
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub fn does(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }

    pub fn has(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }

    pub fn with(self, flags: impl Into<Vec<Arg>>) -> Self {
        Self { own_flags: flags.into(), ..self }
    }

    pub fn without_json(self) -> Self {
        Self { lacks_json: true, ..self }
    }

    pub fn note(self, note: &str) -> Self {
        Self { after_help: format!("{note}\n\n"), ..self }
    }

    pub fn examples(mut self, examples: &[&str]) -> Self {
        let plural = if examples.len() > 1 { "s" } else { "" };
        self.after_help += &format!("Example{plural}:\n  {}", examples.join("\n  "));
        self
    }

    pub fn command(&self) -> Command {
        let command = Command::new(self.name).args(&self.own_flags);
        self.request_flags
            .iter()
            .fold(command, |command, add| add(command, !self.lacks_json))
            .about(self.about)
            .long_about(None)
            .after_help(&self.after_help)
            .subcommands(self.children.iter().map(Self::command))
            .subcommand_required(self.action.is_none())
            .arg_required_else_help(self.action.is_none())
    }

    pub fn run(&self, flags: Flags, console: &mut Console) -> Outcome {
        let Some((name, flags)) = flags.0.subcommand() else {
            return self.action.expect("a group requires a command")(flags, console);
        };
        let child = self.children.iter().find(|child| child.name == name);
        child.expect("the parser knows only these").run(Flags(flags), console)
    }
}
