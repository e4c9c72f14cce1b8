//! The questions that make and explain puzzles.

use std::io::{self, Read, Write};

use queens_board::{Error, Result, Status, plural};
use queens_format::{Wanted, plain, regions, starts, unreadable};
use queens_puzzle::{Difficulty, Kind, Made, Puzzle, Recipe};
use serde_json::json;

use super::{Context, Input, Note, Outcome, Question, Report, Takes, request};

request! {
    /// New puzzles, each with one solution that deduction finds.
    MakePuzzle::new {
        /// Regions, or ordinary queens to complete.
        kind: Kind => arg(value_parser = super::flags::among::<Kind>(["regions", "queens"])),
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// How many. The default is one.
        count: Option<usize> => arg(long, value_name = "K"),
        /// The same seed gives the same puzzles.
        seed: u64 => arg(long, value_name = "S", default_value_t),
        /// The grade of the hardest deduction that each needs. The default is any.
        difficulty: Option<Difficulty>
            => arg(long, value_name = "GRADE", value_parser = super::flags::among::<Difficulty>(["easy", "medium", "hard"])),
        /// Star Battle, with so many pieces in each row, column and region.
        stars: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for MakePuzzle {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let &Self { kind, side, count, seed, difficulty, stars } = self;
        let recipe = Recipe { kind, side, stars: stars.unwrap_or(1), difficulty, seed };
        let (all, status) = context.search(|control| recipe.make(count.unwrap_or(1), control))?;
        let warning = Note::warning(format!("stopped after {}", plural(all.len(), "puzzle")));
        let report = Report::new(status, Outcome::Puzzles(all));
        Ok(report.with_note((status == Status::Stopped).then_some(warning)))
    }
}

request! {
    /// The deductions that solve a puzzle, and its difficulty.
    ExplainPuzzle::new {
        /// Regions, or a square with queens to complete.
        board: Input => arg(value_name = "FILE");
        /// The pieces of each row, column and region. The default is what the file states, or 1.
        stars: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for ExplainPuzzle {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let puzzle = self.board.read(context.settings, |file| read(file, self.stars))?;
        let all = context.search(|control| puzzle.explain(control))?;
        let steps = (1..)
            .zip(&all.steps)
            .map(|(at, step)| format!("{at}. {} ({})\n", step.text, step.rule));
        let end = match (all.difficulty, all.status) {
            (Some(difficulty), _) => &format!("Difficulty: {difficulty}"),
            (_, Status::Infeasible) => "No solution exists",
            (_, Status::Stopped) => "stopped before the solutions were known",
            _ => "The solution is not unique, so no deduction finishes the puzzle",
        };
        Ok(Report::summary(all.status, String::from_iter(steps) + end + "\n", json!(all)))
    }
}

request! {
    /// The first of a player's marks that is wrong, or else the easiest next step.
    HintPuzzle::new {
        /// Regions, or a square with queens to complete.
        board: Input => arg(value_name = "FILE");
        /// The pieces of each row, column and region. The default is what the file states, or 1.
        stars: Option<usize> => arg(long, value_name = "K"),
        /// The player's marks: a grid of Q, x and dots, or JSON with `queens` and `crosses`.
        state: Option<Input> => arg(long, value_name = "FILE"),
    }
}

impl Question for HintPuzzle {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let puzzle = self.board.read(context.settings, |file| read(file, self.stars))?;
        let state = self.state.clone().unwrap_or(r#"{"queens": []}"#.into());
        let [queens, crosses] =
            state.read(context.settings, |file| starts::player(file, &puzzle.given().board))?;
        let hint = context.search(|control| puzzle.hint(&queens, &crosses, control))?;
        Ok(Report::summary(hint.status, format!("{}\n", hint.text), json!(hint)))
    }
}

/// A square to complete, or else regions, which need more labels than there are marks.
fn read(file: &mut dyn Read, stars: Option<usize>) -> Result<Puzzle> {
    let mut bytes = Vec::new();
    file.take(regions::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    let given = regions::read(&bytes[..], stars).or_else(|error: Error| {
        if stars.is_some() || bytes.len() as u64 > regions::MAX_BYTES {
            return Err(error);
        }
        starts::one(&bytes[..], None, Wanted::Square(None)).map_err(|other| {
            error.at("as regions").and("; as queens to complete: ").and(other.message().clone())
        })
    });
    Puzzle::new(given?)
}

/// One line, which `regions` or `square complete` reads back.
pub(super) fn write_made(output: &mut dyn Write, made: &Made) -> io::Result<()> {
    let (board, mut line) = (&made.given.board, Vec::new());
    match board.has_regions() {
        true => line = regions::line(board).into(),
        false => plain::write_fen(&mut line, &made.given)?,
    }
    output.write_all(line.trim_ascii_end())?;
    match board.stars() {
        1 => writeln!(output, "  # {}", made.difficulty),
        stars => writeln!(output, "  # {}, {stars} stars", made.difficulty),
    }
}
