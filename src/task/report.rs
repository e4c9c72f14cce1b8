//! What a request comes back with.

use queens_board::{Answer, Board, Error, Message, Placement, Status};
use queens_cube::{Info, Maximum};
use queens_exact::{First, scored};
use queens_job::{Estimate, Total};
use queens_problem::Count;
use queens_puzzle::Made;
use serde_json::{Value, json};

use super::{CountEstimate, Density, Picture, Verdict};

/// The answer to any request. [`Report::write_json`] and [`Report::write_text`] show it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How the request ended. [`Status::Stopped`] means that a limit or a stop cut it short.
    pub status: Status,
    /// What it found.
    pub outcome: Outcome,
    /// What to tell the user after the answer.
    pub notes: Vec<Note>,
    /// Whether the search came to its end, but could not save its checkpoint then. A warning says why.
    pub is_unsaved: bool,
}

/// What a request found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// One placement, or that there is none.
    Solved(Box<Solved>),
    /// Those of several boards of scores, in order. If the request was stopped, the last is where.
    Cases(Vec<Solved>),
    /// The first solution of the square, or as much of it as is proved.
    First(Box<First>),
    /// A count that ran as a job.
    Count(Count),
    /// A count of cubes that is no job, and how it is shown.
    Total(Total, Summary),
    /// A count with none of its units done, and what a sample says of them.
    Estimate(Count, Box<Estimate>),
    /// About how many solutions a board has.
    About(Board, CountEstimate),
    /// How many of them have a queen on each cell.
    Density(Density),
    /// New puzzles: all that were asked for, unless the request was stopped.
    Puzzles(Vec<Made>),
    /// A list, whose placements went to the listener. The writers add nothing to them.
    #[non_exhaustive]
    Listed {
        /// How many did.
        len: usize,
    },
    /// How far the count of a checkpoint has come.
    Progress(Count),
    /// Whether a file's placements are legal.
    Verdict(Box<Verdict>),
    /// The same for each of several files, in order.
    Verdicts(Vec<Verdict>),
    /// A picture, a model or a page.
    Picture(Picture),
    /// One for each placement of a list.
    Pictures(Vec<Picture>),
    /// A drawing as text, or a problem for another solver.
    Text(String),
    /// What each cube of a file is.
    Cubes(Vec<Info>),
    /// Anything else, such as a survey of shards, an audit or a hint.
    Summary(Summary),
}

/// A finding that is only shown, in the two forms that the command prints.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Whole lines.
    pub text: String,
    /// An object.
    pub json: Value,
}

impl Outcome {
    /// The verdict on each file, if the request was to check any.
    pub fn verdicts(&self) -> &[Verdict] {
        match self {
            Self::Verdict(verdict) => std::slice::from_ref(verdict),
            Self::Verdicts(verdicts) => verdicts,
            _ => &[],
        }
    }
}

/// The answer of a search for one placement, with what else its request has to say.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The placement, if one was found.
    pub answer: Answer,
    /// In a completion or a puzzle: the board and the given queens.
    pub given: Option<Placement>,
    /// On a board of scores: the problem.
    pub scored: Option<scored::Problem>,
    /// For a region puzzle with a solution: whether that is the only one, once that is known.
    pub is_unique: Option<bool>,
    /// The number of best placements, if that was asked for.
    pub total: Option<Total>,
}

impl Solved {
    pub(super) fn of(answer: Answer) -> Self {
        Self { answer, given: None, scored: None, is_unique: None, total: None }
    }

    pub(super) fn completing(given: &Placement, answer: Answer) -> Self {
        Self { given: Some(given.clone()), ..Self::of(answer) }
    }

    pub(super) fn of_scored(problem: scored::Problem, answer: Answer) -> Self {
        Self { scored: Some(problem), ..Self::of(answer) }
    }

    pub(super) fn of_maximum(Maximum { answer, count, .. }: Maximum) -> Self {
        Self { total: count.map(|count| Total::new(Some(count), 0)), ..Self::of(answer) }
    }

    /// That of the answer, unless its count was cut short.
    pub(super) fn status(&self) -> Status {
        let is_cut_short = self.total.is_some_and(|total| total.total().is_none());
        if is_cut_short { Status::Stopped } else { self.answer.status }
    }
}

impl From<Solved> for Report {
    fn from(solved: Solved) -> Self {
        Self::new(solved.status(), Outcome::Solved(Box::new(solved)))
    }
}

/// Something for the user that is neither a result nor an error.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What it says.
    pub message: Message,
    /// Whether even a user who asked for quiet must see it.
    pub is_warning: bool,
    /// Whether it only repeats what the report's JSON holds.
    pub is_in_json: bool,
}

impl Note {
    pub(super) fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), is_warning: false, is_in_json: false }
    }

    pub(super) fn warning(message: impl Into<Message>) -> Self {
        Self { is_warning: true, ..Self::new(message) }
    }

    pub(super) fn of(error: &Error) -> Self {
        Self::warning(error.message().clone())
    }

    pub(super) fn also_in_json(self) -> Self {
        Self { is_in_json: true, ..self }
    }
}

impl Report {
    pub(super) fn new(status: Status, outcome: Outcome) -> Self {
        Self { status, outcome, notes: Vec::new(), is_unsaved: false }
    }

    pub(super) fn complete(outcome: Outcome) -> Self {
        Self::new(Status::Complete, outcome)
    }

    pub(super) fn summary(status: Status, text: String, json: Value) -> Self {
        Self::new(status, Outcome::Summary(Summary { text, json }))
    }

    /// That of a request that was stopped before it knew anything, as while its input was being read.
    pub fn cut_short() -> Self {
        let text = "stopped before anything was known\n".into();
        Self::summary(Status::Stopped, text, json!({"status": Status::Stopped}))
    }

    pub(super) fn of_count(count: Count) -> Self {
        let linear = count.total().zip(count.tallies.get(Count::LINEAR)).map(|(total, linear)| {
            let others = total.saturating_sub(*linear);
            Note::new(format!(
                "a lower bound on all full cubes: {linear} are linear, and {others} are not"
            ))
        });
        Self::new(count.status, Outcome::Count(count)).with_note(linear.map(Note::also_in_json))
    }

    pub(super) fn with_note(mut self, note: impl Into<Option<Note>>) -> Self {
        self.notes.extend(note.into());
        self
    }

    /// The answer, if the request was for one placement.
    pub fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::First(first) => Some(&first.answer),
            Outcome::Solved(solved) => Some(&solved.answer),
            _ => None,
        }
    }

    /// The count of the whole problem, if the request was for that and it is finished.
    pub fn total(&self) -> Option<u128> {
        match &self.outcome {
            Outcome::Count(count) | Outcome::Progress(count) => count.total(),
            Outcome::Total(total, _) => total.total(),
            Outcome::Solved(solved) => solved.total?.total(),
            _ => None,
        }
    }

    /// Whether the request was to check something, and that is wrong.
    pub fn is_rejection(&self) -> bool {
        self.outcome.verdicts().iter().any(|verdict| verdict.fault.is_some())
    }
}
