//! Reads a square to complete: JSON, a typed grid, or one of CSPLib's forms.

use std::io::Read;

use super::text::{Line, Text};
use super::{csplib, json_reader};
use crate::board::{Board, Placement};
use crate::error::{Error, Result};
use crate::square::Completion;

/// Reads a square with given queens and blocked cells.
///
/// ```
/// let start = queens::format::completion::read(". Q . .\n. . . .\n. . x .\n. . . .\n".as_bytes())?;
/// assert_eq!(start.given().queens.get(0), Some(&[1, 2][..]));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read(input: impl Read) -> Result<Completion> {
    let mut text = Text::new(input);
    if text.peek()? == Some(b'{') {
        let start = json_reader::read_start(text.into_rest())?;
        return match start.stray {
            Some(cell) => Err(Error::input(format!("the given cell {cell:?} is off the board"))),
            None => Completion::new(start.placement),
        };
    }
    let first = text.next_line()?.ok_or_else(|| Error::input("it is empty: there is no board"))?;
    let is_csplib = csplib::starts_with(&first);
    let lines =
        std::iter::once(Ok(first)).chain(std::iter::from_fn(|| text.next_line().transpose()));
    Completion::new(if is_csplib { csplib::read(lines)? } else { read_grid(lines)? })
}

fn read_grid(lines: impl Iterator<Item = Result<Line>>) -> Result<Placement> {
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    let (mut rows, mut side, mut last_line) = (0, 0, 0);
    for line in lines {
        let line = line?;
        // A ruled line, as in +---+---+, is no row.
        if line.text.contains('+') && line.text.chars().all(|mark| "+-= ".contains(mark)) {
            continue;
        }
        (rows, last_line) = (rows + 1, line.number);
        let mut column = 0;
        for mark in
            line.text.chars().filter(|&mark| !mark.is_whitespace() && !"|,;\"".contains(mark))
        {
            // Word processors turn three dots into one character.
            column += if mark == '…' { 3 } else { 1 };
            match mark {
                'Q' | 'q' | '♛' | '♕' => queens.push([rows, column]),
                'x' | 'X' | '×' => blocked.push([rows, column]),
                '.' | '_' | '-' | '·' | '…' => {}
                _ => {
                    let mark = mark.escape_debug();
                    return Err(line
                        .error(format!("row {rows}, column {column}: `{mark}` is not Q, . or x")));
                }
            }
        }
        if rows == 1 {
            side = column;
        } else if column != side {
            return Err(line.error(format!("row {rows} has {column} cells, but row 1 has {side}")));
        }
    }
    if rows != side {
        return Err(Error::input(format!(
            "the board is not square: it has {rows} row(s) of {side} cell(s)"
        ))
        .at_line(last_line));
    }
    let board = Board::square(side as usize)?.with_blocked(blocked.into_iter().collect())?;
    Ok(Placement::new(board, queens.into_iter().collect()))
}
