//! The library's one error type.

use std::fmt::{self, Display};

/// The result of any fallible call in this library.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, as one line that names the place and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whose fault an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the options are malformed, or cannot be read.
    Input,
    /// The request is well formed, but past a stated limit.
    Limit,
    /// A checkpoint is damaged, foreign or in use, or shards do not add up to one job.
    Checkpoint,
    /// The machine failed, as with a full disk.
    System,
    /// A result failed the library's own check. This is a bug or a hardware fault.
    SelfCheck,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error with a place, such as a file name, in front.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn checkpoint(message: impl Display) -> Self {
        Self::new(ErrorKind::Checkpoint, message)
    }

    pub(crate) fn system(message: impl Display) -> Self {
        Self::new(ErrorKind::System, message)
    }

    pub(crate) fn self_check(message: impl Display) -> Self {
        Self::new(ErrorKind::SelfCheck, format_args!("self-check failed: {message}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a side of 0 or one past `limit`.
pub(crate) fn check_side(side: usize, limit: usize) -> Result<()> {
    match side {
        0 => Err(Error::input("the side must be at least 1, not 0")),
        _ if side > limit => Err(Error::limit(format!("side {side} is past the limit of {limit}"))),
        _ => Ok(()),
    }
}

/// A user's text as it may stand in a message: short, on one line, with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut shown = String::from("`");
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "`"
}
