//! The formats of the triangle contest: ACM Greater New York 2006, problem G.

use std::io::{self, Read, Write};

use queens_board::{Board, Placement, Result, bail};

use crate::code;
use crate::text::Text;
use crate::words::{integers, side_from};

/// The most cases of one input.
const MAX_CASES: usize = 1_000_000;

/// Reads the number of cases, then that many sides.
pub fn read_sides(input: impl Read) -> Result<Vec<usize>> {
    let (mut text, mut cases, mut sides, mut last) = (Text::new(input), 0, Vec::new(), 0);
    while let Some(statement) = code::statement(&mut text, Some(&mut Vec::new()))? {
        let line = statement.number;
        for number in integers(line, &statement.text)? {
            last = line;
            if sides.len() < cases {
                let side = side_from(number, Board::MAX_PLACE_SIDE);
                sides.push(side.map_err(|error| error.at_line(line))?);
            } else if cases > 0 {
                bail!(line, "there are more sizes than the {cases} announced");
            } else if (1..=MAX_CASES as i64).contains(&number) {
                cases = number as usize;
            } else {
                bail!(line, "the number of cases must be from 1 to {MAX_CASES}, not {number}");
            }
        }
    }
    match sides.len() {
        _ if cases == 0 => bail!("it is empty: the number of cases is missing"),
        found if found < cases => bail!(last, "the input ends after {found} of {cases} sizes"),
        _ => Ok(sides),
    }
}

/// Writes `case side count`, the positions eight a line, and a blank line.
pub fn write_case(output: &mut dyn Write, case: usize, placement: &Placement) -> io::Result<()> {
    writeln!(output, "{case} {} {}", placement.board.side(), placement.queens.len())?;
    crate::plain::write_cells(output, &placement.queens, 8)?;
    writeln!(output)
}
