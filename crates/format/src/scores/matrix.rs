//! A matrix in brackets, as JSON, Python, NumPy, C++ or MATLAB writes one.

use queens_board::{Error, Result, bail, quoted};

use super::number::{is_score, is_value};
use crate::fields;
use crate::table::{self, Group, Row, check_cells};
use crate::text::regex;
use crate::words::{is_among, words};

/// The rows of the text's matrix, or `None` if it has none. Code round it is ignored.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row>>> {
    let (groups, others) = table::groups(text)?;
    let is_matrix = |group: &Group| {
        let entries = || words(&group.rows[0].text);
        group.is_nested && entries().any(is_value)
            || group.rows.len() > 1 && entries().filter(|entry| is_score(entry)).count() > 1
    };
    let mut matrices = groups.into_iter().filter(is_matrix);
    // Numbers with no brackets make it a grid, under a title that has some.
    let is_grid =
        others.iter().any(|line| words(&line.text).count() > 1 && words(&line.text).all(is_score));
    let Some(matrix) = matrices.next().filter(|_| !is_grid) else { return Ok(None) };
    check_cells(matrix.rows.iter().map(|row| words(&row.text).count().max(1)).sum())?;
    let mut rows = Vec::from_iter(
        matrix.rows.iter().map(|row| Row { line: row.number, cells: table::fields(&row.text) }),
    );
    for (number, row) in (1..).zip(&mut rows) {
        for (column, cell) in (1..).zip(&mut row.cells) {
            // C++ literals may end in a type, as in `5LL` or `2.5f`.
            let bare = cell.trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']);
            if cell == "..." {
                return Ok(Some(rows));
            } else if !is_score(bare) {
                let error = Error::input(format!("{} is not a number or x", quoted(cell)));
                return Err(
                    error.within(row.line, format_args!(" (row {number}, column {column})"))
                );
            }
            cell.truncate(bare.len());
        }
    }
    if let Some(other) = matrices.next() {
        bail!(other.rows[0].number, "another list of lists starts here; keep only the board");
    }
    check_surroundings(text).map(|()| Some(rows))
}

/// Refuses what would change the problem: a calculation, as in `10 * array(…)`, `-[…]` or `[…]'`,
/// or a field of the object round the matrix.
fn check_surroundings(text: &str) -> Result<()> {
    let calculation = regex!(
        r"(?m)(?:[\w)] *[*/]|(?:^|[=(]) *-) *[A-Za-z.]*[\[(]|[\])] *(?:\*|/[^/*]|\.T\b|\.?'[;\s]*$)"
    );
    if let Some(found) = calculation.find(text) {
        bail!(
            text[..found.start()].matches('\n').count() + 1,
            "the list is part of a calculation; give its result"
        );
    }
    for found in regex!(r#"["'](\w+)["']\s*:([^,}:]*)"#).captures_iter(text) {
        let is_idle =
            |field| is_among(field, "scores side shape dim columns score bound count status");
        if fields::meant(&found[1], found[2].trim()).is_some_and(|(field, _)| !is_idle(field)) {
            let place = "in JSON alone, beside a `board` with `shape`, `side` and `scores`";
            bail!("the field {} is read {place}", quoted(&found[1]));
        }
    }
    Ok(())
}
