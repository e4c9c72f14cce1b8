//! One cell of a board of scores.

use super::DecimalMark;
use crate::board::Decimal;
use crate::error::{Error, Result, quoted};

/// The signs that word processors and spreadsheets put for a minus.
const MINUS_SIGNS: [char; 5] = ['−', '–', '‐', '‑', '－'];
/// What groups thousands in any language.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

pub(super) fn is_blocked(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("x")
}

/// Whether the cell is a score under either decimal mark, however long.
pub(super) fn is_score(cell: &str) -> bool {
    let is_number =
        |mark| parse(cell, mark).err().is_none_or(|error| error.kind() == crate::ErrorKind::Limit);
    is_blocked(cell)
        || cell.contains(|c: char| c.is_ascii_digit())
            && (is_number(DecimalMark::Point) || is_number(DecimalMark::Comma))
}

/// As [`parse`], with an error that says when only the decimal mark is wrong.
pub(super) fn read(cell: &str, mark: DecimalMark) -> Result<Decimal> {
    let (other, name) = match mark {
        DecimalMark::Point => (DecimalMark::Comma, "points"),
        DecimalMark::Comma => (DecimalMark::Point, "commas"),
    };
    parse(cell, mark).map_err(|error| match parse(cell, other) {
        Ok(_) => {
            Error::input(format!("{} does not fit a board read with decimal {name}", quoted(cell)))
        }
        Err(_) => error,
    })
}

pub(super) fn parse(cell: &str, mark: DecimalMark) -> Result<Decimal> {
    let (point, group) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let malformed = || Error::input(format!("{} is not a number or x", quoted(cell)));
    let signed = cell.replace(MINUS_SIGNS, "-");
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
    plain.parse().map_err(
        |error: Error| if error.kind() == crate::ErrorKind::Limit { error } else { malformed() },
    )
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
