//! The questions about a board of scores.

use std::collections::HashSet;
use std::io::{self, Read, Write};

use queens_board::{Answer, Cells, Error, Goal, Message, Placement, Result, Setting, Status, bail};
use queens_exact::lp;
use queens_exact::scored::Problem;
use queens_format::scores::{self, Reading};
use queens_format::{Base, Wanted, plain, starts};
use queens_job::Control;
use serde_json::json;

use super::takes::{check_ask, refusal, unprovable};
use super::text::written;
use super::{
    Ask, AskField, Context, FileName, Input, Note, Outcome, Question, Report, Settings, Solved,
    Takes, request,
};

request! {
    /// The best placement of queens and rooks on a board of scores.
    Score::as_stated {
        /// A square grid of scores: text, CSV, Markdown, a workbook, JSON or a nested list. An x blocks
        /// a cell.
        board: Input => arg(value_name = "FILE");
        /// The number of queens. The default is what the file states.
        queens: Option<usize> => arg(long, value_name = "Q"),
        /// The number of rooks. The default is what the file states, or else fills the board.
        rooks: Option<usize> => arg(long, value_name = "R"),
        /// Which way the total should go. The default is the file's goal, or else the most.
        goal: Option<Goal>
            => arg(long = "minimize", help = "The least score is the best", num_args = 0, default_missing_value = "minimize"),
        /// Pieces that must stay, in any form that `verify` reads.
        fix: Option<Input> => arg(long, value_name = "FILE"),
        /// The file of scores has several boards, after their number.
        cases: bool => arg(long),
        /// Where the coordinates of the fixed pieces start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// One best placement, their number, or all.
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
        /// List this many of all placements, best first.
        top: Option<usize> => arg(long, value_name = "K"),
        /// Write the problem to NAME.opb, and a proof of the answer for VeriPB to NAME.pbp.
        proof: Option<FileName> => arg(long, value_name = "NAME"),
        /// Do not solve: give the problem in LP format, for another solver.
        export_lp: bool => arg(long, conflicts_with = "json"),
        /// How to read the scores, where the file is ambiguous.
        reading: scores::Options => command(flatten),
    }
}

impl Score {
    /// The most that this many queens, and rooks in the other rows, can score.
    pub fn new(board: Input, queens: usize) -> Self {
        Self { queens: Some(queens), ..Self::as_stated(board) }
    }

    /// The problems of a file, with the notes on how it was read.
    pub(super) fn problems(&self, file: &mut dyn Read) -> Result<(Vec<Problem>, Vec<Message>)> {
        let readings = match self.cases {
            true => scores::read_cases(file, &self.reading)?,
            false => vec![scores::read(file, &self.reading)?],
        };
        let (mut problems, mut notes) = (Vec::new(), Vec::new());
        for (case, reading) in (1..).zip(readings) {
            let mut own =
                Vec::from_iter((!reading.notes.is_empty()).then(|| describe(&reading).into()));
            let problem = self.problem(reading, &mut own);
            let place = |error: Error| {
                if self.cases { error.at(format_args!("board {case}")) } else { error }
            };
            problems.push(problem.map_err(place)?);
            // Boards that are written alike need one note.
            own.retain(|note| notes.len() < 10 && !notes.contains(note));
            notes.extend(own);
        }
        Ok((problems, notes))
    }

    /// Adds the pieces of `fix` to each problem.
    pub(super) fn fix(&self, problems: &mut [Problem], context: &mut Context) -> Result<()> {
        let (Some(fix), Some(first)) = (&self.fix, problems.first()) else { return Ok(()) };
        let side = first.board().side();
        fix.read(context.settings, |file| {
            let fixed = starts::one(file, self.base, Wanted::Square(Some(side)))?;
            for problem in problems {
                *problem = with_more_fixed(problem, &fixed)?;
            }
            Ok(())
        })
    }

    /// Refuses two ways to ask at once.
    fn check_one_question(&self) -> Result<()> {
        check_ask(self.ask, self.limit, None)?;
        if self.base.is_some() && self.fix.is_none() {
            return Err(refusal("`base` needs `fix`"));
        }
        let all = [
            (self.proof.is_some(), "proof"),
            (self.export_lp, "export-lp"),
            (self.ask == Ask::Count, "count"),
            (self.ask == Ask::List, "list"),
            (self.top.is_some(), "top"),
            (self.cases, "cases"),
        ];
        let asked = all.into_iter().filter_map(|(is_asked, name)| is_asked.then_some(name));
        match Vec::from_iter(asked)[..] {
            ["proof", other, ..] => Err(unprovable(other)),
            [first, other, ..] => Err(Error::input("")
                .and(Setting::named(first))
                .and(" takes no ")
                .and(Setting::named(other))),
            _ => Ok(()),
        }
    }

    fn problem(&self, reading: Reading, notes: &mut Vec<Message>) -> Result<Problem> {
        let Reading { board, is_answer, fixed, .. } = reading;
        let name = |goal| if goal == Goal::Minimize { "minimize" } else { "maximize" };
        let conflicts = [
            differ(self.queens, reading.queens)
                .map(|(asked, stated)| (Setting::new("queens", asked), format!("Q = {stated}"))),
            // An answer's rooks follow its queens.
            differ(self.rooks, reading.rooks.filter(|_| !is_answer))
                .map(|(asked, stated)| (Setting::new("rooks", asked), format!("R = {stated}"))),
            differ(self.goal, reading.goal).map(|(asked, stated)| {
                (Setting::named(name(asked)), format!("the goal to {}", name(stated)))
            }),
        ];
        for (setting, stated) in conflicts.into_iter().flatten() {
            if !is_answer {
                let error = Error::input(format!("it states {stated}, which contradicts "));
                return Err(error.and(setting));
            }
            let replaced = format!(" replaces this answer's problem, with {stated}");
            notes.push(Message::from(setting).and(replaced));
        }
        let from_rooks = reading.rooks.map(|rooks| board.side().saturating_sub(rooks));
        let queens = self.queens.or(reading.queens).or(from_rooks).ok_or_else(|| {
            Error::input("it does not state the number of queens; add ")
                .and(Setting::new("queens", "Q"))
        })?;
        let goal = self.goal.or(reading.goal).unwrap_or_default();
        let mut problem = Problem::new(board, queens)?.with_goal(goal);
        let stated = reading.rooks.filter(|_| !is_answer || reading.queens == Some(queens));
        if let Some(rooks) = self.rooks.or(stated) {
            problem = problem.with_rooks(rooks)?;
        }
        let [queens, rooks] = fixed;
        problem.with_fixed(queens, rooks)
    }
}

/// The problem with these pieces too, and without the cells that are blocked there.
fn with_more_fixed(problem: &Problem, more: &Placement) -> Result<Problem> {
    let (board, fixed) = (problem.board(), problem.fixed());
    if more.board.is_variant() {
        bail!("its board has other rules than a board of scores");
    } else if more.board.to_string() != board.to_string() {
        let error = Error::input(format!("it is on the {}", more.board));
        return Err(error.and(format!(", but the scores are on the {board}")));
    }
    // What both state counts once.
    let both = |old: &Cells, new: &Cells| -> Cells {
        let known: HashSet<&[u32]> = old.iter().collect();
        let added = new.iter().filter(|cell| !known.contains(cell));
        old.iter().chain(added).map(|cell| [cell[0], cell[1]]).collect()
    };
    let board = board.clone().with_blocked(both(board.blocked(), more.board.blocked()))?;
    let problem = Problem::new(board, problem.queens())?
        .with_goal(problem.goal())
        .with_rooks(problem.rooks())?;
    problem.with_fixed(both(&fixed.queens, &more.queens), both(&fixed.rooks, &more.rooks))
}

fn differ<T: PartialEq>(asked: Option<T>, stated: Option<T>) -> Option<(T, T)> {
    asked.zip(stated).filter(|(asked, stated)| asked != stated)
}

impl Question for Score {
    const TAKES: Takes = Takes::KERNEL;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);
    const ASKS_FOR: &str = "best placements";

    fn takes(&self) -> Takes {
        if self.export_lp { Takes::empty() } else { Self::TAKES }
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        self.check_one_question()?;
        let (mut problems, notes) =
            read(&self.board, context.settings, |file| self.problems(file))?;
        notes.into_iter().for_each(|note| context.listener.note(Note::new(note)));
        self.fix(&mut problems, context)?;
        let Some(problem) = problems.pop_if(|_| !self.cases) else {
            return context.search(|control| solve_cases(problems, control));
        };
        match (self.ask, self.top) {
            _ if self.export_lp => {
                Ok(Report::complete(Outcome::Text(written(|model| lp::write(model, &problem))?)))
            }
            (_, Some(size)) => context.list(&problem.top(size)?, Some(size)),
            (Ask::List, _) => context.list(&problem, self.limit),
            (Ask::Count, _) => {
                let (answer, total) = context.search(|control| problem.solve_and_count(control))?;
                Ok(Solved { total: Some(total), ..Solved::of_scored(problem, answer) }.into())
            }
            (Ask::One, _) => context.proving(&self.proof, |context, name| {
                let answer = context.search(|control| match name {
                    Some(name) => problem.solve_with_proof(name, control),
                    None => problem.solve(control),
                })?;
                Ok(Solved::of_scored(problem, answer).into())
            }),
        }
    }
}

fn solve_cases(problems: Vec<Problem>, control: &Control) -> Result<Report> {
    let mut cases = Vec::new();
    for problem in problems {
        let answer = problem.solve(control)?;
        let is_stopped = answer.status == Status::Stopped;
        cases.push(Solved::of_scored(problem, answer));
        if is_stopped {
            return Ok(Report::new(Status::Stopped, Outcome::Cases(cases)));
        }
    }
    Ok(Report::complete(Outcome::Cases(cases)))
}

request! {
    /// A board of scores as [`Score`] would read it. One too large to solve is refused.
    ReadScores::new {
        /// A square grid of scores: text, CSV, a workbook, JSON or a nested list.
        board: Input => arg(value_name = "FILE");
        /// How to read it, where it is ambiguous.
        reading: scores::Options => command(flatten),
    }
}

impl Question for ReadScores {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let mut reading = read(&self.board, context.settings, |file| {
            let reading = scores::read(file, &self.reading)?;
            Problem::new(reading.board.clone(), 0).map(|_| reading)
        })?;
        let states_problem = reading.queens.or(reading.rooks).is_some()
            || reading.goal.is_some()
            || reading.fixed.iter().any(|cells| !cells.is_empty());
        if states_problem {
            reading.notes.push("without the pieces or the goal that the file states");
        }
        let text = describe(&reading) + "\n";
        let empty = Answer::with(Status::Found, Placement::empty(reading.board));
        let json = json!({"placement": empty, "notes": reading.notes});
        Ok(Report::summary(Status::Complete, text, json))
    }
}

/// A file past the limit is refused unread.
fn read<T>(
    input: &Input,
    settings: &Settings,
    read: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    input.read(settings, |file| {
        scores::check_size(input.size_on_disk(settings))?;
        read(file)
    })
}

fn describe(Reading { board, notes, .. }: &Reading) -> String {
    let start = format!("read a {0}×{0} board", board.side());
    notes.iter().fold(start, |text, note| text + ", " + note)
}

pub(super) fn write_text(
    output: &mut dyn Write,
    problem: &Problem,
    answer: &Answer,
) -> io::Result<()> {
    let best = if problem.goal() == Goal::Minimize { "Minimum" } else { "Maximum" };
    match (answer.status, answer.score()) {
        (Status::Infeasible, _) => writeln!(output, "No solution exists")?,
        (Status::Optimal, Some(score)) => writeln!(output, "{best} Score: {score}")?,
        (_, Some(score)) => writeln!(output, "Best Score So Far: {score}")?,
        (_, None) => writeln!(output, "Stopped before any placement was found")?,
    }
    if let Some(bound) = answer.bound.filter(|_| answer.status == Status::Stopped) {
        writeln!(output, "Bound: {bound}")?;
    }
    if let Some(placement) = &answer.placement {
        writeln!(output, "Best Board Configuration:")?;
        plain::write_pieces(output, placement)?;
        let pieces = problem.queens() + problem.rooks();
        // Without this line, `verify` would take the grid for one that has lost a piece.
        if pieces < problem.board().side() {
            writeln!(output, "Pieces: {pieces}")?;
        }
    }
    Ok(())
}
