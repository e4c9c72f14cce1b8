//! The library's one error type.

use std::fmt::{self, Display};

use crate::Fault;
use crate::message::Message;

/// The result of any fallible call in this library.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, as one line that names the place and the cause.
///
/// It names no flags. Where a setting would help, its [`message`](Self::message) holds that as a
/// [`Setting`](crate::Setting), for a front end to word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    line: Option<usize>,
    fault: Option<Box<Fault>>,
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
        Self { kind, message: message.to_string().into(), line: None, fault: None }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The place and the cause.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The line of the input that is wrong, from 1, where that is known.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What the checker found, if an illegal placement is the cause.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }

    /// The same error with a place, such as a file name, in front.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: Message::from(format!("{place}: ")).and(self.message), ..self }
    }

    /// The same error, followed by text, a [`Setting`](crate::Setting) or a message.
    #[must_use]
    pub fn and(self, more: impl Into<Message>) -> Self {
        Self { message: self.message.and(more), ..self }
    }

    /// The same error, at this line of the input.
    pub fn at_line(self, line: usize) -> Self {
        self.within(line, "")
    }

    /// At a line, and at the place in it that `detail` goes on to name.
    pub fn within(self, line: usize, detail: impl Display) -> Self {
        Self { line: Some(line), ..self.at(format_args!("line {line}{detail}")) }
    }

    /// The same error, followed by the checker's finding, which it then carries.
    pub fn and_fault(self, fault: Fault) -> Self {
        let error = self.and(fault.to_string());
        Self { fault: Some(Box::new(fault)), ..error }
    }

    /// Input that the checker rejects.
    pub fn illegal(fault: Fault) -> Self {
        Self::input("").and_fault(fault)
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of kind [`ErrorKind::Limit`].
    pub fn limit(message: impl Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An error of kind [`ErrorKind::Checkpoint`].
    pub fn checkpoint(message: impl Display) -> Self {
        Self::new(ErrorKind::Checkpoint, message)
    }

    /// An error of kind [`ErrorKind::System`].
    pub fn system(message: impl Display) -> Self {
        Self::new(ErrorKind::System, message)
    }

    /// An error of kind [`ErrorKind::SelfCheck`].
    pub fn self_check(message: impl Display) -> Self {
        Self::new(ErrorKind::SelfCheck, format_args!("self-check failed: {message}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message. Before the message may stand the line of the input
/// that is wrong, or an [`ErrorKind`] other than `Input`.
#[macro_export]
macro_rules! bail {
    (Limit, $($text:tt)+) => { return Err($crate::Error::limit(format!($($text)+))) };
    (Checkpoint, $($text:tt)+) => { return Err($crate::Error::checkpoint(format!($($text)+))) };
    (System, $($text:tt)+) => { return Err($crate::Error::system(format!($($text)+))) };
    (SelfCheck, $($text:tt)+) => { return Err($crate::Error::self_check(format!($($text)+))) };
    ($text:literal $($values:tt)*) => { return Err($crate::Error::input(format!($text $($values)*))) };
    ($line:expr, $($text:tt)+) => { return Err($crate::Error::input(format!($($text)+)).at_line($line)) };
}

/// Refuses a side of 0 or one past `limit`.
pub fn check_side(side: usize, limit: usize) -> Result<()> {
    match side {
        0 => Err(Error::input("the side must be at least 1, not 0")),
        _ if side > limit => Err(Error::limit(format!("side {side} is past the limit of {limit}"))),
        _ => Ok(()),
    }
}

/// A user's text as it may stand in a message: short, on one line, with no control characters.
pub fn quoted(text: &str) -> String {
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

/// The error of a word that names none of an enum's values.
pub fn not_one_of<Names: strum::VariantNames>(text: &str) -> Error {
    Error::input(format!("{} is not one of {}", quoted(text), Names::VARIANTS.join(", ")))
}
