//! How the command line spells the values of a request's fields.

use std::num::NonZeroU64;
use std::str::FromStr;

use clap::builder::{
    MapValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser, ValueParserFactory,
};
use queens_board::{Error, Moves};

use super::{FileName, Input};

type OfPath<T> = MapValueParser<PathBufValueParser, fn(std::path::PathBuf) -> T>;

/// On the command line an input is always a file's name, and never its text.
impl ValueParserFactory for Input {
    type Parser = OfPath<Self>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(Self::file)
    }
}

impl ValueParserFactory for FileName {
    type Parser = OfPath<Self>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(Self::new)
    }
}

/// Shells complete only the values that a parser lists.
pub(super) fn among<T>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse::<T>())
}

pub(super) fn pick(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| match text {
        "all" => "`show` draws one placement; `render --pick all` writes a file for each",
        _ => "expected a number from 1",
    })
}

pub(super) fn moves() -> impl TypedValueParser<Value = Moves> {
    let described =
        |moves: &Moves| clap::builder::PossibleValue::new(moves.key()).help(moves.help());
    among(Moves::ALL.iter().map(described))
}
