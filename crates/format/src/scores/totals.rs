//! The rows and columns of a table that sum up the others.

use queens_board::Scores;

use crate::table::Row;
use crate::words::is_among;

/// Whether a row or a column with this heading sums up the others, and so is left out.
pub fn is_total(heading: &str) -> bool {
    const WORDS: &str = "overall total totals subtotal sum sums average avg mean median tot summe \
                         gesamt somme totale totaal suma soma итого σ 合计 合計";
    // A team may be called Total Recall. pandas calls its margins All.
    const ASIDES: &str =
        "grand row col column score point cost value profit amount time usd eur gbp";
    let heading = heading.to_lowercase();
    let words = || heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_known =
        |word: &str| is_among(word, WORDS) || is_among(word.trim_end_matches('s'), ASIDES);
    heading == "all" || words().any(|word| is_among(word, WORDS)) && words().all(is_known)
}

/// Leaves out the rows and columns that are headed as totals; false if there are none.
pub(super) fn drop(rows: &mut Vec<Row>, headings: Option<&Row>) -> bool {
    let height = rows.len();
    rows.retain(|row| !row.cells.first().is_some_and(|heading| is_total(heading)));
    let width = rows.first().map_or(0, |row| row.cells.len());
    // A print with no corner cell has one heading too few.
    let headings = headings.or(rows.first()).map(|row| row.cells.clone()).unwrap_or_default();
    let corner = width.saturating_sub(headings.len());
    let is_dropped = Vec::from_iter((0..width).map(|column| {
        corner < 2 && column > 0 && column >= corner && is_total(&headings[column - corner])
    }));
    for row in rows.iter_mut() {
        let mut is_dropped = is_dropped.iter();
        row.cells.retain(|_| is_dropped.next() != Some(&true));
    }
    rows.len() < height || is_dropped.contains(&true)
}

/// Whether the last row and column are the sums of the others, as if they were totals.
pub(super) fn are_sums(scores: &Scores) -> bool {
    let (side, units) = (scores.side(), scores.units());
    let adds_up = |first: usize, step: usize| {
        let mut line = (0..side).map(|index| units[first + index * step]);
        line.next_back() == Some(line.sum())
    };
    side > 2
        && units.iter().any(|&score| score != 0)
        && (0..side).all(|index| adds_up(index * side, 1) && adds_up(index, side))
}
