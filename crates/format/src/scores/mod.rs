//! Reads a board of scores from a grid, a spreadsheet, JSON or a pasted list.
//!
//! Nothing is guessed silently. Where a file has two readings and only one is a square board,
//! that one is taken; otherwise the error names the option that settles it.

mod cases;
mod delimited;
mod layout;
mod matrix;
mod number;
mod preamble;
mod totals;
mod types;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::Read;

use queens_board::{Error, Message, Result, Setting, bail};

pub use self::totals::is_total;
pub use self::types::{DecimalMark, Headings, MAX_BYTES, Options, Reading, Separator};
use crate::form::Base;
use crate::json::{self, Object};
use crate::text::{self, unreadable};

/// Reads a board of scores.
///
/// ```
/// use queens_format::{scores::Options, scores::read};
///
/// let board = read(";A;B\nfirst;1,5;x\nsecond;−2;4\n".as_bytes(), &Options::default())?.board;
/// assert_eq!(board.scores().and_then(|scores| scores.get(1, 1)), Some("1.5".parse()?));
/// assert_eq!(board.blocked().get(0), Some(&[1, 2][..]));
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn read(mut input: impl Read, options: &Options) -> Result<Reading> {
    read_file(&read_bytes(&mut input)?, options)
}

fn read_file(bytes: &[u8], options: &Options) -> Result<Reading> {
    if is_workbook(bytes) {
        refuse(options.separator.is_some(), Setting::named("separator"), "a workbook")?;
        #[cfg(feature = "xlsx")]
        return workbook::read(bytes, options);
        #[cfg(not(feature = "xlsx"))]
        bail!("this build cannot read a workbook: enable the feature `xlsx`");
    }
    let text = text::whole(bytes)?;
    read_one(&text, options).map_err(|error| match cases::read(&text, options) {
        Ok(boards) if boards.len() > 1 => {
            let message = format!("it holds {} boards; to take each in turn, add ", boards.len());
            Error::input(message).and(Setting::named("cases"))
        }
        _ => error,
    })
}

/// Reads the number of boards, and then that many. Each may stand under its side and under `Q R`.
pub fn read_cases(mut input: impl Read, options: &Options) -> Result<Vec<Reading>> {
    let bytes = read_bytes(&mut input)?;
    refuse(is_workbook(&bytes), Setting::named("cases"), "a workbook")?;
    cases::read(&text::whole(&bytes[..])?, options)
}

/// One board in a text: JSON, a list of lists or a grid.
fn read_one(text: &str, options: &Options) -> Result<Reading> {
    refuse(options.sheet.is_some(), Setting::named("sheet"), "a text file")?;
    if let Some((line, has_more)) = json::first_object(text)?
        && let object = Object::parse(&line)?
        && object.get::<Object>("board").is_ok_and(|board| board.is_some_and(|it| it.has("shape")))
    {
        if has_more {
            bail!(line.number, "more follows this object; keep only the board");
        }
        refuse(*options != Options::default(), "an option for reading grids", "JSON")?;
        return read_object(&object);
    }
    preamble::read(text, &|text| {
        let Some(rows) = matrix::rows(text)? else { return delimited::read(text, options) };
        let has_commas = options.decimal == Some(DecimalMark::Comma);
        refuse(options.separator.is_some(), Setting::named("separator"), "a nested list")?;
        refuse(has_commas, Setting::new("decimal", "comma"), "a nested list")?;
        layout::read(rows, DecimalMark::Point, options.headings.or(Some(Headings::None)))
    })
}

fn read_object(object: &Object) -> Result<Reading> {
    let board = object.board(Base::One, None)?;
    if board.scores().is_none() {
        bail!("the field `board.scores` is missing");
    }
    // The pieces of an answer are its result. Those of a problem must stay.
    let is_answer = object.has("status");
    let fixed = |name, fixed_name| match object.given(name, &board, Base::One)? {
        given if is_answer || given.is_empty() => object.given(fixed_name, &board, Base::One),
        _ if object.has(fixed_name) => {
            bail!("pieces that must stay are given in two fields; keep one")
        }
        given => Ok(given),
    };
    let fixed = [fixed("queens", "fixed_queens")?, fixed("rooks", "fixed_rooks")?];
    let count = |name| {
        let count = object.whole(name)?.map(usize::try_from).transpose();
        count.map_err(|_| Error::input("a number of pieces cannot be negative"))
    };
    let (queens, rooks, goal) = (count("queen_count")?, count("rook_count")?, object.get("goal")?);
    Ok(Reading { queens, rooks, goal, is_answer, fixed, ..Reading::of(board) })
}

fn refuse(is_given: bool, option: impl Into<Message>, form: &str) -> Result<()> {
    let error = || Error::input("").and(option).and(format!(" does not apply to {form}"));
    if is_given { Err(error()) } else { Ok(()) }
}

fn read_bytes(input: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

/// A ZIP archive, or the compound file of an older Excel.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Refuses a file of this many bytes if it is past [`MAX_BYTES`].
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        bail!(Limit, "the file is past the limit of {} MiB", MAX_BYTES >> 20);
    }
    Ok(())
}
