//! Placements written as lines of numbers: columns, grids of pieces and grids of layers.

use super::claim::{Claim, Form, WideCells};
use super::text::Line;
use crate::board::{Board, Decimal};
use crate::error::{Error, Result};

pub(super) fn read_columns(
    mut next_line: impl FnMut() -> Result<Option<Line>>,
    visit: &mut dyn FnMut(Claim) -> bool,
) -> Result<()> {
    while let Some(line) = next_line()? {
        let columns = line.integers()?;
        let mut queens = WideCells::default();
        (1..).zip(&columns).try_for_each(|(row, &column)| queens.push(&[row, column]))?;
        let board = Board::square(columns.len()).map_err(|error| error.at_line(line.number))?;
        if !visit(Claim::new(
            Form::Columns,
            Some(line.number),
            board,
            queens,
            WideCells::default(),
        )?) {
            break;
        }
    }
    Ok(())
}

fn stated_score(line: &Line) -> Option<&str> {
    ["Maximum Score:", "Minimum Score:", "Best Score So Far:"]
        .iter()
        .find_map(|label| line.text.strip_prefix(label))
}

/// Whether this is one of the lines that stand above a grid of pieces.
pub(super) fn is_heading(line: &Line) -> bool {
    stated_score(line).is_some()
        || ["Best Board Configuration:", "Bound:"].iter().any(|label| line.text.starts_with(label))
}

/// Reads square grids of pieces or of a cube's layers.
pub(super) fn read_grids(
    form: Form,
    mut next_line: impl FnMut() -> Result<Option<Line>>,
    visit: &mut dyn FnMut(Claim) -> bool,
) -> Result<()> {
    while let Some(mut line) = next_line()? {
        let mut score: Option<Decimal> = None;
        while form == Form::Pieces && is_heading(&line) {
            if let Some(text) = stated_score(&line) {
                score =
                    Some(text.trim().parse().map_err(|error: Error| error.at_line(line.number))?);
            }
            line = next_line()?.ok_or_else(|| line.error("the text ends before its grid"))?;
        }
        let mut claim = read_grid(form, line, &mut next_line)?;
        (claim.score, claim.fills_rows) = (score, score.is_some());
        if !visit(claim) {
            break;
        }
    }
    Ok(())
}

fn read_grid(
    form: Form,
    mut line: Line,
    next_line: &mut impl FnMut() -> Result<Option<Line>>,
) -> Result<Claim> {
    let (first_line, side) = (line.number, line.words().count());
    let board = if form == Form::Cube { Board::cube(side, 3) } else { Board::square(side) };
    let board = board.map_err(|error| error.at_line(first_line))?;
    let (mut queens, mut rooks) = (WideCells::default(), WideCells::default());
    for row in 1..=side as i64 {
        if row > 1 {
            let ended =
                || line.error(format!("the grid ends after {} of its {side} rows", row - 1));
            line = next_line()?.ok_or_else(ended)?;
        }
        let entries = line.integers()?;
        if entries.len() != side {
            let length = entries.len();
            return Err(line.error(format!(
                "this row of a {form} grid has {length} numbers, but line {first_line} has {side}"
            )));
        }
        for (column, entry) in (1..).zip(entries) {
            match (form, entry) {
                (Form::Cube, layer) => queens.push(&[row, column, layer])?,
                (_, 0) => {}
                (_, 1) => queens.push(&[row, column])?,
                (_, 2) => rooks.push(&[row, column])?,
                _ => {
                    return Err(line.error(format!(
                        "entry {column} is {entry}, not 0, 1 (a queen) or 2 (a rook)"
                    )));
                }
            }
        }
    }
    Claim::new(form, Some(first_line), board, queens, rooks)
}
