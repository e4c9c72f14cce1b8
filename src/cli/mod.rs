//! The `queens` command.

mod commands;
mod console;
mod flags;
mod manual;
mod pictures;
mod progress;
mod serve;
mod session;
mod sidecar;
mod signals;
mod verb;

use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::error::ErrorKind as UsageKind;

use self::console::{ANSWERED, BAD_INPUT, FAILED, complain};
use self::flags::Flags;
pub use self::flags::duration;
use self::verb::Verb;
use crate::cube::Group;

/// The definition of every command and flag.
pub fn command() -> clap::Command {
    commands::root().command
}

/// Runs the command, and returns its exit code. It skips so many of the process's arguments,
/// which are an interpreter and its options.
pub fn run(skipped: usize) -> u8 {
    // On Windows no shell expands `part-*.json`, so `wild` does.
    let words = Vec::from_iter(wild::args_os().skip(skipped));
    let Verb { command, action } = commands::root();
    let matches = match command.try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) => return report_usage(&error, &words),
    };
    let mut console = console::open();
    let run = || action(Flags(&matches), &mut console);
    catch_unwind(AssertUnwindSafe(run)).map_or(FAILED, |outcome| console::finish(console, outcome))
}

/// Help goes out whole; a mistake becomes one line, like any other bad input.
fn report_usage(error: &clap::Error, words: &[std::ffi::OsString]) -> u8 {
    if !error.use_stderr() || error.kind() == UsageKind::DisplayHelpOnMissingArgumentOrSubcommand {
        // A closed pipe is no failure.
        let _ = error.print();
        return if error.use_stderr() { BAD_INPUT } else { ANSWERED };
    }
    // A value after a space would be mistaken for the side.
    let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy().into_owned()));
    let is_group = |pair: &&[String]| pair[0] == "--unique" && pair[1].parse::<Group>().is_ok();
    let takes_group = matches!(&words[1..], [cube, verb, ..] if cube == "cube" && verb != "max");
    if let Some([_, group]) = words.windows(2).find(is_group).filter(|_| takes_group) {
        complain(format_args!("--unique needs `=` before its group: write --unique={group}"));
        return BAD_INPUT;
    }
    let text = error.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let message = lines
        .filter(|line| !line.is_empty() && !line.contains("as a value, use"))
        .collect::<Vec<_>>()
        .join(" ");
    complain(format_args!("{} (see --help)", message.trim_start_matches("error: ")));
    BAD_INPUT
}
