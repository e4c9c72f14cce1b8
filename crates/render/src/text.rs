//! A board as text, two characters a cell.

use std::collections::HashMap;
use std::fmt::Write;

use queens_board::{Board, Result, bail};

use super::MAX_TEXT_CELLS;
use super::figure::{Figure, Token};
use super::layout::corners;
use super::palette::Paint;

const REGIONS: &[u8; Board::MAX_REGIONS] = b"abcdefghijklmnopqrstuvwxyz123456";

pub(super) fn draw(figure: &Figure) -> Result<String> {
    let (board, side) = (figure.board, figure.board.side());
    if (side as u64).pow(board.dim() as u32) > MAX_TEXT_CELLS {
        let limit = format!("the limit of {MAX_TEXT_CELLS} cells as text");
        bail!(Limit, "the {board} is past {limit}: draw a picture instead");
    }
    let blocked = board.blocked().iter().map(|cell| (cell, "x "));
    let pieces = figure.tokens().map(|Token { cell, is_rook, paint }| {
        let marks = if is_rook { ["R ", "R!"] } else { ["Q ", "Q!"] };
        (cell, marks[usize::from(paint == Paint::Attack)])
    });
    let marks: HashMap<&[u32], &str> = blocked.chain(pieces).collect();
    let mut text = String::new();
    for mut cell in corners(side, board.dim(), 2) {
        // Here the last coordinate changes fastest.
        cell[2..].reverse();
        if board.dim() > 2 {
            let layer = Vec::from_iter(cell[2..].iter().map(u32::to_string)).join("-");
            _ = writeln!(text, "Layer {layer}:");
        }
        for place in board.slice_cells() {
            if place[1] == 1 {
                end_line(&mut text);
                let indent = 2.0 * board.centre(place.map(f64::from))[0] - 1.0;
                text.extend(std::iter::repeat_n(' ', indent.round() as usize));
            }
            cell[..2].copy_from_slice(&place);
            match (marks.get(&cell[..]), board.region(&cell)) {
                (None, Some(region)) => text.extend([REGIONS[region - 1].into(), ' ']),
                (mark, _) => text += mark.unwrap_or(&". "),
            }
        }
        end_line(&mut text);
        text.extend((board.dim() > 2).then_some('\n'));
    }
    Ok(text + &figure.caption().replace("; ", "\n") + "\n")
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end_matches(' ').len());
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
