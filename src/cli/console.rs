//! Standard output, messages and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

pub use crate::page::as_flag;
use crate::{Error, ErrorKind};

// The exit codes. After a signal, it is 128 and the signal's number.
pub const ANSWERED: u8 = 0;
pub const REJECTED: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const OUT_OF_TIME: u8 = 3;
pub const FAILED: u8 = 4;

/// Why a command has no answer.
#[derive(Debug)]
pub enum Failure {
    Library(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// An exit code, or why there is no answer.
pub type Outcome = Result<u8, Failure>;

/// Writes one line to standard error. If that is closed, there is nobody to tell.
pub fn complain(message: impl Display) {
    let line: String =
        message.to_string().chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    let _ = writeln!(io::stderr(), "queens: {line}");
}

/// Buffered standard output.
pub type Console = BufWriter<Stdout>;

pub fn open() -> Console {
    // Past a limit on file size, a write then fails as on a full disk instead of killing us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Flushes the output and reports a failure. A closed pipe ends the program quietly.
pub fn finish(mut console: Console, outcome: Outcome) -> u8 {
    let (exit, unwritten) = match outcome {
        Ok(exit) => (exit, console.flush().err()),
        Err(Failure::Output(error)) => (ANSWERED, Some(error)),
        Err(Failure::Library(error)) => {
            complain(error.message().worded(as_flag));
            let is_ours = matches!(error.kind(), ErrorKind::System | ErrorKind::SelfCheck);
            return if is_ours { FAILED } else { BAD_INPUT };
        }
    };
    match unwritten.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => {
            complain(format_args!("cannot write the output: {error}"));
            FAILED
        }
        None => exit,
    }
}
