//! One cell of a board of scores.

use queens_board::{Decimal, Error, Result, bail, quoted};

use super::types::DecimalMark;
use crate::code::is_sheet_error;
use crate::text::regex;

/// The signs that word processors and spreadsheets put for a minus.
const MINUS_SIGNS: [char; 5] = ['−', '–', '‐', '‑', '－'];
/// What groups thousands in any language.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A longer cell is a number only if it is plain. Each cell is weighed many times.
const LONGEST: usize = 1000;
const LONGEST_VALUE: usize = 64;
const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
/// What stands for a workbook's formula that has no result.
pub(super) const UNCALCULATED: &str = "=";

/// Whether the cell looks like a value, and so is no heading, even if it cannot be read.
pub(super) fn is_value(cell: &str) -> bool {
    // A missing value, a formula, or a number or a fraction with a unit or a sign round it.
    let pattern = || {
        regex!(
            r"(?i)^(?:[-+−–‐‑－]?(?:n[/.]?a\.?|<na>|nan|null|none|nil|missing|inf|infinity|∞|true|false|[-+−–?—])|=|=[^= ].*",
            r"|(?:USD|EUR|GBP|CHF|R\$|US\$)?[-+−–(（<>≤≥~≈*?±$€£¥₹₩₽₺ \x{fffd}]*\d+(?:[.,/]\d+)*",
            r"[-+)）%‰*?$€£¥₹₩₽₺ \x{fffd}]*(?:pts|points|bn|k|M|USD|EUR|GBP|CHF|kr|zł)?)$",
        )
    };
    is_score(cell)
        || !cell.is_empty() && cell.chars().all(char::is_numeric)
        || cell.len() <= LONGEST_VALUE && (is_sheet_error(cell) || pattern().is_match(cell))
}

/// The number with a minus for its brackets or typographic sign, and without its currency.
fn without_ornament(cell: &str) -> String {
    let bare = |text: &str| {
        text.trim_matches(|c: char| c.is_whitespace() || CURRENCIES.contains(&c)).to_owned()
    };
    let cell = bare(cell).replace(MINUS_SIGNS, "-");
    let in_brackets = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    in_brackets
        .or(cell.strip_prefix('-'))
        .map_or_else(|| cell.clone(), |size| format!("-{}", bare(size)))
}

pub(super) fn is_blocked(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("x")
}

/// Digits alone, perhaps with a minus and a decimal mark: most cells, which need no parsing to tell.
fn is_plain(cell: &str) -> bool {
    let mut parts = cell.strip_prefix('-').unwrap_or(cell).splitn(2, ['.', ',']);
    parts.all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the cell is a score under either decimal mark, even one that is too large.
pub(super) fn is_score(cell: &str) -> bool {
    let is_number = |mark| {
        parse(cell, mark).err().is_none_or(|error| error.kind() == queens_board::ErrorKind::Limit)
    };
    is_blocked(cell)
        || is_plain(cell)
        || cell.len() <= LONGEST
            && cell.contains(|c: char| c.is_ascii_digit())
            && (is_number(DecimalMark::Point) || is_number(DecimalMark::Comma))
}

/// As [`parse`], with an error that says when only the decimal mark is wrong.
pub(super) fn read(cell: &str, mark: DecimalMark) -> Result<Decimal> {
    let (other, name) = match mark {
        DecimalMark::Point => (DecimalMark::Comma, "points"),
        DecimalMark::Comma => (DecimalMark::Point, "commas"),
    };
    let cause = match parse(cell, mark) {
        Ok(number) => return Ok(number),
        _ if cell.is_empty() => bail!("the cell is empty; write x for a cell that may not be used"),
        _ if cell == UNCALCULATED => {
            bail!("the formula has no result; recalculate and save the workbook")
        }
        _ if cell.contains('\u{fffd}') => "has a sign that is not UTF-8; save the file as UTF-8",
        _ if parse(cell, other).is_ok() => {
            &format!("does not fit a board read with decimal {name}")
        }
        error => return error,
    };
    bail!("{} {cause}", quoted(cell))
}

pub(super) fn parse(cell: &str, mark: DecimalMark) -> Result<Decimal> {
    let (point, group) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let malformed = || Error::input(format!("{} is not a number or x", quoted(cell)));
    let signed = if is_plain(cell) { cell.to_owned() } else { without_ornament(cell) };
    let (whole, rest) = signed.split_at(signed.find([point, 'e', 'E']).unwrap_or(signed.len()));
    let groups: Vec<&str> = whole.split(|c| c == group || GROUP_MARKS.contains(&c)).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped || rest.contains(group) || rest == "," {
        return Err(malformed());
    }
    let plain = groups.concat() + &rest.replace(point, ".");
    let plain = shortest_double(&plain).unwrap_or(plain);
    plain.parse().map_err(|error: Error| {
        if error.kind() == queens_board::ErrorKind::Limit { error } else { malformed() }
    })
}

/// NumPy's `savetxt` writes a double as `%.18e`. It means the shortest decimal of that double.
fn shortest_double(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.trim_start_matches('-').split_once('e')?;
    let is_long_form =
        mantissa.len() == 20 && mantissa.find('.') == Some(1) && exponent.starts_with(['-', '+']);
    let double: f64 = text.parse().ok().filter(|_| is_long_form)?;
    // A number that no double prints as is exact as it stands.
    format!("{double:.18e}")
        .trim_start_matches('-')
        .starts_with(mantissa)
        .then(|| format!("{double:e}"))
}
