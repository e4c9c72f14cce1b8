//! Reports, lists and progress as the text that the command prints.

use std::io::{self, Write};

use queens_board::{Answer, Error, Placement, Result, Shape, Status, Wording};
use queens_exact::{First, FirstShard};
use queens_format::{contest, plain};
use queens_job::{Batch, Notation, Shard, Total, time_in_words};
use queens_problem::Count;

use super::{Outcome, Report, Solved, estimate, one_cube, puzzle, sample, score};

impl Report {
    /// Writes the report as text, with any settings in it worded this way. A picture is its file.
    pub fn write_text(&self, output: &mut dyn Write, wording: Wording) -> io::Result<()> {
        match &self.outcome {
            Outcome::Solved(solved) => write_solved(output, solved),
            Outcome::Cases(cases) => cases.iter().try_for_each(|case| write_solved(output, case)),
            Outcome::First(first) => write_first(output, first),
            Outcome::Text(text) => output.write_all(text.as_bytes()),
            Outcome::Count(count) => write_count(output, count),
            Outcome::Progress(count) => write_summary(output, count),
            Outcome::Summary(shown) | Outcome::Total(_, shown) => {
                output.write_all(shown.text.as_bytes())
            }
            Outcome::Cubes(all) => one_cube::write_text(output, all),
            Outcome::About(_, estimate) => sample::write_estimate(output, estimate),
            Outcome::Density(density) => sample::write_density(output, density),
            Outcome::Puzzles(all) => {
                all.iter().try_for_each(|made| puzzle::write_made(output, made))
            }
            Outcome::Listed { .. } => Ok(()),
            Outcome::Estimate(job, sample) => estimate::write_text(output, job, sample),
            Outcome::Verdict(_) | Outcome::Verdicts(_) => {
                let mut verdicts = self.outcome.verdicts().iter();
                verdicts.try_for_each(|verdict| writeln!(output, "{}", verdict.text(wording)))
            }
            Outcome::Picture(picture) => output.write_all(&picture.bytes),
            Outcome::Pictures(all) => writeln!(output, "{} pictures", all.len()),
        }
    }
}

/// What a writer writes.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::system)?;
    String::from_utf8(bytes).map_err(Error::system)
}

/// Writes the placements of a list as text. The batches of a request, in order, make one document.
pub fn write_batch_text(batch: &Batch, output: &mut dyn Write) -> io::Result<()> {
    if let Some(columns) = batch.columns().filter(|_| !batch.is_empty()) {
        let solutions: Vec<&[u32]> = columns.chunks_exact(columns.len() / batch.len()).collect();
        return plain::write_rows(output, &solutions);
    }
    for (index, placement) in (batch.start..).zip(batch.lent()) {
        match (batch.notation, index) {
            (Notation::Largest, 0) => writeln!(output, "{}", placement.queens.len())?,
            (Notation::Grids, 1..) => writeln!(output)?,
            _ => {}
        }
        match batch.notation {
            Notation::Lines | Notation::Largest => write_line(output, &placement)?,
            Notation::Fen => plain::write_fen(output, &placement)?,
            Notation::Scored => plain::write_scored(output, &placement)?,
            Notation::Grids => plain::write_heights(output, &placement)?,
            Notation::Contest => contest::write_case(output, index + 1, &placement)?,
        }
    }
    Ok(())
}

/// A placement's cells on one line, which is empty if it has none.
fn write_line(output: &mut dyn Write, placement: &Placement) -> io::Result<()> {
    match placement.queens.len() {
        0 => writeln!(output),
        _ => plain::write_cells(output, &placement.queens, usize::MAX),
    }
}

fn write_solved(output: &mut dyn Write, solved: &Solved) -> io::Result<()> {
    let Solved { answer, given, scored, is_unique, total } = solved;
    match scored {
        Some(problem) => score::write_text(output, problem, answer)?,
        None if given.is_none() && answer.board.shape() == Shape::Cube => {
            write_maximum(output, answer)?;
        }
        None => write_solution(output, answer)?,
    }
    let is_open = given.is_some() && answer.placement.is_some() && answer.status == Status::Stopped;
    match is_unique {
        Some(true) => writeln!(output, "The solution is unique")?,
        Some(false) => writeln!(output, "The solution is not unique")?,
        None if is_open => writeln!(output, "stopped before another was found or ruled out")?,
        None => {}
    }
    total.map_or(Ok(()), |total| output.write_all(total_line("Placements: ", &total).as_bytes()))
}

fn write_solution(output: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let board = &answer.board;
    match &answer.placement {
        None if answer.status == Status::Infeasible => writeln!(output, "No solution exists"),
        None => writeln!(output, "stopped before a solution was found or ruled out"),
        Some(cube) if board.dim() > 2 => plain::write_heights(output, cube),
        Some(triangle) if !board.has_upright_columns() => write_line(output, triangle),
        Some(square) if board.is_plain_square() => plain::write_columns(output, &square.queens),
        Some(other) => write_batch_text(&Batch::of_flat(vec![other.clone()]), output),
    }
}

pub(super) fn total_line(label: &str, total: &Total) -> String {
    match total.total() {
        Some(total) => format!("{label}{total}\n"),
        None => format!("stopped: partial count {}\n", total.partial),
    }
}

pub(super) fn write_first(output: &mut dyn Write, first: &First) -> io::Result<()> {
    let (rows, side) = (first.prefix.len(), first.answer.board.side());
    if let Some(FirstShard { shard, column, has_solution, .. }) = first.shard {
        let cell = column.map(|column| format!("column {column} in row {}", rows + 1));
        match (cell, has_solution.map(|has_one| if has_one { "a" } else { "no" })) {
            (Some(cell), Some(one)) => {
                return writeln!(
                    output,
                    "shard {shard} is complete: it has {one} solution with {cell}"
                );
            }
            (Some(cell), None) => write!(output, "shard {shard} of {cell} ")?,
            (None, _) => write!(output, "shard {shard} ")?,
        }
    } else if first.answer.status != Status::Stopped {
        return write_solution(output, &first.answer);
    }
    let colon = if rows > 0 { ": " } else { "" };
    write!(output, "stopped with {rows} of {side} rows proved{colon}")?;
    plain::write_rows(output, &[&first.prefix])
}

/// The size, the cells and, unless the size is proved, the bound.
fn write_maximum(output: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    if let Some(Placement { queens, .. }) = &answer.placement {
        writeln!(output, "{}", queens.len())?;
        plain::write_cells(output, queens, usize::MAX)?;
    }
    if let Some(bound) = answer.bound.filter(|_| answer.status != Status::Optimal) {
        writeln!(output, "Bound: {bound}")?;
    }
    Ok(())
}

/// Only the count of a whole problem is a bare number.
fn write_count(output: &mut dyn Write, count: &Count) -> io::Result<()> {
    let Count { partial, shard, units_done, units_total, .. } = count;
    let progress = match (count.total(), count.status) {
        (Some(total), _) => return writeln!(output, "{total}"),
        (None, Status::Complete) => format!("shard {shard} is complete"),
        (None, _) => format!("stopped at {units_done} of {units_total} units"),
    };
    writeln!(output, "{progress}: partial count {partial}")
}

pub(super) fn write_summary(output: &mut dyn Write, count: &Count) -> io::Result<()> {
    let Count { problem, shard, units_done, units_total, thread_seconds, .. } = count;
    writeln!(output, "problem: {problem}")?;
    if let Some(method) = count.method() {
        writeln!(output, "method: {method}")?;
    }
    if *shard != Shard::WHOLE {
        writeln!(output, "shard: {shard}")?;
    }
    let state = if count.status == Status::Complete { "complete" } else { "unfinished" };
    writeln!(output, "units: {units_done} of {units_total}, {state}")?;
    let label = if count.total().is_some() { "count" } else { "partial count" };
    writeln!(output, "{label}: {}", count.partial)?;
    for (name, value) in &count.tallies {
        writeln!(output, "{name}: {value}")?;
    }
    writeln!(output, "thread time: {}", time_in_words(*thread_seconds))?;
    if let Some(left) = count.thread_seconds_left() {
        writeln!(output, "thread time left: about {}", time_in_words(left))?;
    }
    match count.is_running.filter(|_| count.status != Status::Complete) {
        Some(true) => writeln!(output, "state: running"),
        Some(false) => writeln!(output, "state: dead; its command resumes it"),
        None => Ok(()),
    }
}
