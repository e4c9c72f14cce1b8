//! How many solutions of a square have a queen on each cell.

use queens_board::{Board, Placement, Result, Scores, Status, bail};
use queens_job::{Batch, Control, Enumerable};
use queens_sample::Start;

use crate::general::Placements;
use crate::random::Source;

/// With at most this many open rows, the solutions are counted cell by cell.
const MOST_COUNTED_ROWS: usize = 16;
const USUAL_SAMPLES: u64 = 10_000;

/// How many solutions have a queen on each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Density {
    /// The square, whose scores are those numbers.
    pub board: Board,
    /// The solutions behind them, which is the sum of each row.
    pub solutions: u64,
    /// Whether those are all the solutions, and not samples.
    pub is_exact: bool,
}

impl Density {
    /// The longest side.
    pub const MAX_SIDE: usize = 1000;

    /// From so many samples, or else from all solutions where they can be had. `None` if stopped.
    pub(crate) fn of(
        given: &Placement,
        samples: Option<u64>,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (start, side) = (Start::new(given)?, given.board.side());
        if samples.is_none() && start.open_rows() <= MOST_COUNTED_ROWS {
            let cells = counted(given, control)?;
            return cells.map(|cells| Self::new(given, &cells, true)).transpose();
        }
        let Some(source) = Source::of(given, &start, seed, control)? else { return Ok(None) };
        let mut cells = vec![0; side * side];
        let mut tally = |columns: &[u32]| {
            for (row, column) in (0..side).cycle().zip(columns) {
                cells[row * side + *column as usize - 1] += 1;
            }
            true
        };
        if let Source::Listed(all) = &source
            && (samples.is_none() || all.is_empty())
        {
            tally(all);
            return Self::new(given, &cells, true).map(Some);
        }
        let visit = &mut |batch: Batch| tally(batch.columns().unwrap_or_default());
        let status =
            source.draw(&given.board, samples.unwrap_or(USUAL_SAMPLES), seed, control, visit)?;
        (status != Status::Stopped).then(|| Self::new(given, &cells, false)).transpose()
    }

    fn new(given: &Placement, cells: &[i64], is_exact: bool) -> Result<Self> {
        let side = given.board.side();
        let solutions: i64 = cells[..side].iter().sum();
        let is_balanced = |line: usize| {
            let (row, column) = (&cells[line * side..][..side], cells[line..].iter().step_by(side));
            [row.iter().sum::<i64>(), column.sum()] == [solutions; 2]
        };
        if !(0..side).all(is_balanced) {
            bail!(SelfCheck, "the rows and columns of a density have different sums");
        }
        let scores = Scores::from_rows(cells.chunks(side).map(|row| row.iter().copied()))?;
        let board = given.board.clone().with_scores(scores)?;
        Ok(Self { board, solutions: solutions as u64, is_exact })
    }
}

/// Counts the completions with one more queen on each cell in turn, row by row.
fn counted(given: &Placement, control: &Control) -> Result<Option<Vec<i64>>> {
    let side = given.board.side();
    let is_empty = given.queens.is_empty() && given.board.blocked().is_empty();
    let count = |start| Placements::completing(start)?.total(control).map(|count| count.total());
    let Some(all) = count(given.clone())? else { return Ok(None) };
    let (mut cells, mut is_taken) = (vec![0; side * side], [vec![false; side], vec![false; side]]);
    for [row, column] in given.queens.iter().map(|at| [at[0], at[1]].map(|line| line as usize - 1))
    {
        (cells[row * side + column], is_taken[0][row], is_taken[1][column]) =
            (all as i64, true, true);
    }
    for at in (0..side * side).filter(|at| !is_taken[0][at / side] && !is_taken[1][at % side]) {
        // The first cell of the eight that the symmetries of an empty board exchange.
        let [down, across] = [at / side, at % side].map(|line| line.min(side - 1 - line));
        let first = down.min(across) * side + down.max(across);
        let mut start = given.clone();
        start.queens.push(&[at / side, at % side].map(|line| line as u32 + 1))?;
        if is_empty && first < at {
            cells[at] = cells[first];
        } else if start.check().is_ok() {
            let Some(completions) = count(start)? else { return Ok(None) };
            cells[at] = completions as i64;
        }
    }
    Ok(Some(cells))
}
