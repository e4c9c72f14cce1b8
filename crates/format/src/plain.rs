//! Placements as plain text.

use std::io::{self, Write};

use queens_board::{Cells, Placement};

/// Text is built in a buffer of about this size, since a write for each number is slow.
const BUFFER: usize = 1 << 15;

fn flush_if_full(output: &mut dyn Write, text: &mut Vec<u8>) -> io::Result<()> {
    if text.len() >= BUFFER {
        output.write_all(text)?;
        text.clear();
    }
    Ok(())
}

#[inline]
fn push_number(text: &mut Vec<u8>, number: u32) {
    if number < 10_000 {
        // All four digits go in one store, with the leading zeros shifted out and then cut off.
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10]
            .map(|digit| digit as u8);
        let word = u32::from_le_bytes(digits);
        let zeros = (word | 1 << 24).trailing_zeros() / 8;
        text.extend_from_slice(&((word | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
        text.truncate(text.len() - zeros as usize);
    } else {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}

/// Writes cells such as `[3,2]`, at most `per_line` on a line, with single spaces between.
pub fn write_cells(output: &mut dyn Write, cells: &Cells, per_line: usize) -> io::Result<()> {
    let (mut text, mut on_line) = (Vec::with_capacity(BUFFER.min(16 * cells.len())), 0);
    for (index, cell) in cells.iter().enumerate() {
        let mut separator = b'[';
        for &coordinate in cell {
            text.push(std::mem::replace(&mut separator, b','));
            push_number(&mut text, coordinate);
        }
        on_line += 1;
        if on_line >= per_line || index + 1 == cells.len() {
            text.extend_from_slice(b"]\n");
            on_line = 0;
        } else {
            text.extend_from_slice(b"] ");
        }
        flush_if_full(output, &mut text)?;
    }
    output.write_all(&text)
}

/// Writes each queen's column, on one line.
pub fn write_columns(output: &mut dyn Write, queens: &Cells) -> io::Result<()> {
    write_rows(output, &[&Vec::from_iter(queens.iter().map(|cell| cell[1]))])
}

/// Writes each row of numbers on one line.
pub fn write_rows(output: &mut dyn Write, rows: &[&[u32]]) -> io::Result<()> {
    let mut text = Vec::with_capacity(2 * BUFFER);
    for row in rows {
        for &number in *row {
            if number < 100 {
                // The tens are written either way, and overwritten when they are zero.
                let (at, has_tens) = (text.len(), usize::from(number >= 10));
                text.extend_from_slice(&[b'0' + (number / 10) as u8, b' ', b' ']);
                text[at + has_tens] = b'0' + (number % 10) as u8;
                text.truncate(at + has_tens + 2);
            } else {
                flush_if_full(output, &mut text)?;
                push_number(&mut text, number);
                text.push(b' ');
            }
        }
        text.pop_if(|last| *last == b' ');
        text.push(b'\n');
        flush_if_full(output, &mut text)?;
    }
    output.write_all(&text)
}

/// Writes a three-dimensional cube from above: for each row and column, its queen's layer or 0.
pub fn write_heights(output: &mut dyn Write, placement: &Placement) -> io::Result<()> {
    let side = placement.board.side();
    let mut heights = vec![0; side * side];
    for cell in placement.queens.iter() {
        heights[(cell[0] as usize - 1) * side + cell[1] as usize - 1] = cell[2];
    }
    write_rows(output, &Vec::from_iter(heights.chunks_exact(side)))
}

/// Writes a legal placement's rows as chess programs do: `Q`, `R`, and the lengths of the gaps.
pub fn write_fen(output: &mut dyn Write, placement: &Placement) -> io::Result<()> {
    let Placement { board, queens, rooks } = placement;
    let mut rows = vec![Vec::new(); board.side()];
    for (cells, letter) in [(queens, b'Q'), (rooks, b'R')] {
        cells.iter().for_each(|cell| rows[cell[0] as usize - 1].push((cell[1], letter)));
    }
    let (mut text, columns) = (Vec::new(), board.columns() as u32);
    let push_gap = |text: &mut Vec<u8>, gap| (gap > 0).then(|| push_number(text, gap));
    for mut pieces in rows {
        pieces.sort_unstable();
        let mut last = 0;
        for (column, letter) in pieces {
            push_gap(&mut text, column - last - 1);
            text.push(letter);
            last = column;
        }
        push_gap(&mut text, columns - last);
        text.push(b'/');
    }
    text.pop();
    text.push(b'\n');
    output.write_all(&text)
}

/// Writes a placement with its queens in order on one line, and its score as a comment.
pub fn write_scored(output: &mut dyn Write, placement: &Placement) -> io::Result<()> {
    let mut line = Vec::new();
    match placement.queens.len() == placement.board.side() {
        true => write_columns(&mut line, &placement.queens)?,
        false => write_fen(&mut line, placement)?,
    }
    output.write_all(line.trim_ascii_end())?;
    writeln!(output, "  # score {}", placement.score().unwrap_or_default())
}

/// Writes a square's grid of 0, 1 for a queen and 2 for a rook.
pub fn write_pieces(output: &mut dyn Write, placement: &Placement) -> io::Result<()> {
    let (side, columns) = (placement.board.side(), placement.board.columns());
    let queens = placement.queens.iter().map(|cell| (cell, b'1'));
    let mut pieces: Vec<_> =
        queens.chain(placement.rooks.iter().map(|cell| (cell, b'2'))).collect();
    pieces.retain(|(cell, _)| placement.board.contains(cell));
    pieces.sort_unstable();
    let mut pieces = pieces.into_iter().peekable();
    for row in 1..=side as u32 {
        let mut text = b"0 ".repeat(columns);
        while let Some((cell, digit)) = pieces.next_if(|(cell, _)| cell[0] == row) {
            text[2 * (cell[1] as usize - 1)] = digit;
        }
        text[2 * columns - 1] = b'\n';
        output.write_all(&text)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_print_as_usual() {
        for number in (0..10_100).chain([u32::MAX]) {
            let mut text = b"x".to_vec();
            super::push_number(&mut text, number);
            assert_eq!(text, format!("x{number}").as_bytes());
        }
    }
}
