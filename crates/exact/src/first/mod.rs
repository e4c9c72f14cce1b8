//! The lexicographically first solution.
//!
//! Row by row, each column from the left is either refuted by the exact search or confirmed by a
//! whole solution. That solution, the witness, then confirms its own column in the later rows, so
//! only the columns to its left need a search.

mod leap;
mod run;
pub mod shards;

use std::path::Path;

use queens_board::{Answer, Board, Error, Placement, Result, Setting, Status, bail, check_side};
use queens_job::bitmap::{decode, encode};
use queens_job::checkpoint::{self, damaged};
use queens_job::saving::Job;
use queens_job::{self as job, Control, Shard};
use queens_problem::{Problem, Record, Saved};
use serde::{Deserialize, Serialize};

use self::run::{Run, all_spots};
use self::shards::Round;
use super::certify::Follower;
use crate::relax::{MAX_SUMS, Sum};

/// The longest side of [`first`].
pub const MAX_FIRST_SIDE: usize = 256;

/// The names under which checkpoints store a [`State`]: without sums, and with them.
const PLANS: [&str; 2] = ["square-first-1", "square-first-2"];

/// The first solution, or as much of it as is proved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct First {
    /// [`Status::Optimal`] with the first solution, [`Status::Infeasible`], or
    /// [`Status::Stopped`] with no placement. A shard that has done its part is [`Status::Complete`].
    pub answer: Answer,
    /// The columns, from 1, of the rows that are proved.
    pub prefix: Vec<u32>,
    /// What a shard has found, unless it met no hard column and so has the whole answer.
    pub shard: Option<FirstShard>,
}

/// One shard of the search of a hard column, in the row after the proved ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FirstShard {
    /// Which it is.
    pub shard: Shard,
    /// From 1; `None` if the shard was stopped before it came to that column.
    pub column: Option<u32>,
    /// Whether its part has a solution; `None` if it was stopped before it knew.
    pub has_solution: Option<bool>,
}

/// The payload of a checkpoint. Columns count from 1.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    /// The rows that are proved.
    prefix: Vec<u32>,
    /// In the next row, this many columns from the left are refuted.
    refuted: u32,
    /// A solution that starts with the prefix; empty until one is known.
    witness: Vec<u32>,
    /// If the next column's search has begun: between them, these hold every solution that it has
    /// not ruled out.
    frontier: Option<Vec<Subproblem>>,
    nodes: u64,
}

/// Its cells are a bitmap of the board, four to a hex digit.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Subproblem {
    Cells(String),
    WithSums { cells: String, sums: Vec<Sum> },
}

impl Subproblem {
    fn parts(&self) -> (&str, &[Sum]) {
        match self {
            Self::Cells(cells) => (cells, &[]),
            Self::WithSums { cells, sums } => (cells, sums),
        }
    }
}

impl State {
    fn is_final(&self, side: usize) -> bool {
        self.prefix.len() == side || self.refuted as usize >= side
    }

    /// The queens of the proved rows, from 0.
    fn proved(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.prefix.iter().map(|column| column - 1))
    }

    /// Whether the witness has the next column.
    fn is_confirmed(&self) -> bool {
        self.witness.get(self.prefix.len()) == Some(&self.refuted.saturating_add(1))
    }

    /// Whether the next column's search has ended without a solution.
    fn is_exhausted(&self) -> bool {
        self.frontier.as_ref().is_some_and(Vec::is_empty)
    }

    fn witness(&self, side: usize) -> Result<Option<Placement>> {
        let solution = || Placement::from_columns(self.witness.iter().copied())?.checked(side, 0);
        (!self.witness.is_empty()).then(solution).transpose()
    }

    /// What it proves. The witness passes the checker first.
    fn first(&self, problem: &Problem) -> Result<First> {
        let (
            Self { prefix, refuted, witness, nodes, .. },
            &Problem::SquareFirst { side: side @ 1..=MAX_FIRST_SIDE },
        ) = (self, problem)
        else {
            return Err(damaged("it is not a search for a first solution"));
        };
        if !witness.starts_with(prefix)
            || witness.get(prefix.len()).is_some_and(|column| column <= refuted)
        {
            bail!(SelfCheck, "the witness does not agree with the proved rows");
        }
        let answer = match self.witness(side)? {
            Some(solution) if prefix.len() == side => Answer::with(Status::Optimal, solution),
            None if *refuted as usize >= side => {
                Answer::without(Status::Infeasible, Board::square(side)?)
            }
            _ => Answer::without(Status::Stopped, Board::square(side)?),
        };
        Ok(First {
            answer: Answer { nodes: *nodes, ..answer },
            prefix: prefix.clone(),
            shard: None,
        })
    }

    /// Makes one subproblem of a frontier that was split without sums. Each of its parts would need
    /// the same sums again, which takes far longer than to start the column afresh.
    fn join_frontier(&mut self, side: usize) -> Result<()> {
        if let Some(frontier) = self.frontier.as_mut().filter(|frontier| frontier.len() > 1) {
            let parts = frontier.iter().map(|part| decode(part.parts().0, side * side));
            let cells = parts.collect::<Result<Vec<_>>>()?.into_iter().flatten();
            *frontier = vec![Subproblem::Cells(encode(cells, side * side))];
        }
        Ok(())
    }

    /// Where some checkpoints have come: that of a whole search, or those of one column's shards.
    fn after(checkpoints: &[&Path], side: usize) -> Result<Self> {
        let (mut saved, problem) = (Saved::read_all(checkpoints)?, &Problem::SquareFirst { side });
        let lacks_sums =
            saved.iter().all(|one| [PLANS[0], shards::PLANS[0]].contains(&&*one.record.plan));
        if let Some(other) = saved.iter().find(|one| one.record.problem != *problem) {
            return Err(other.record.belongs_elsewhere(problem).at(other.path.display()));
        }
        let is_shard = |one: &Saved| !PLANS.contains(&&*one.record.plan);
        let mut state = if saved.len() > 1 || saved.iter().any(is_shard) {
            Round::of(saved)?.joined(true)?
        } else {
            let Some(whole) = saved.pop() else { return Ok(Self::default()) };
            if whole.is_held()? {
                // Shards that read it at different times would divide different work.
                return Err(
                    Error::checkpoint("its search is still running").at(whole.path.display())
                );
            }
            whole.typed()?.record.state
        };
        if lacks_sums {
            state.join_frontier(side)?;
        }
        Ok(state)
    }

    /// The frontier states the proved rows and the next column again, as the only cells of those rows.
    fn check(&self, problem: &Problem) -> Result<()> {
        let side = self.first(problem)?.answer.board.side();
        let columns =
            Vec::from_iter(self.prefix.iter().map(|column| column - 1).chain([self.refuted]));
        for (bitmap, sums) in self.frontier.iter().flatten().map(Subproblem::parts) {
            let cells = decode(bitmap, side * side)?;
            let is_stray = |&cell: &u32| {
                columns.get(cell as usize / side).is_some_and(|&own| own != cell % side as u32)
            };
            if cells.iter().any(is_stray) {
                return Err(damaged("its frontier does not agree with its proved rows"));
            } else if sums.len() > MAX_SUMS || !sums.iter().all(Sum::is_valid) {
                return Err(damaged("its frontier has a sum that no search makes"));
            }
        }
        Ok(())
    }
}

impl checkpoint::State<Problem> for State {
    const OTHER: &str = "no search for a first solution that this release knows";
    const OLDER_PLAN: Option<&str> = Some(PLANS[0]);

    fn is_for(_: &Problem, plan: &str) -> bool {
        PLANS.contains(&plan)
    }

    fn check(record: &Record<Self>) -> Result<()> {
        record.state.check(&record.problem)
    }
}

/// What the checkpoint of a search, or of one shard, proves.
pub fn saved_first(record: Record) -> Result<First> {
    if shards::PLANS.contains(&&*record.plan) {
        return shards::Part::first(&record.typed()?);
    }
    record.typed::<State>().and_then(|record| record.state.first(&record.problem))
}

/// The lexicographically first solution of the square, with a proof that none comes before it.
///
/// With a shard, it goes as far as the first hard column and does its part of that.
/// [`first_from`] can go on from such shards.
///
/// ```
/// use queens_job::Control;
/// use queens_job as job;
/// use queens_exact::first::first;
///
/// let first = first(8, &job::Options::default(), &Control::new())?;
/// assert_eq!(first.prefix, [1, 5, 8, 6, 3, 7, 2, 4]);
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn first(side: usize, options: &job::Options, control: &Control) -> Result<First> {
    first_from(side, &[], None, options, control)
}

/// A new search starts where the checkpoints `from` have come.
///
/// With a name, it also writes `NAME.opb` and `NAME.pbp`, and claims no more than that proof. The
/// proof starts from the first row, even if the search resumes.
pub fn first_from(
    side: usize,
    from: &[&Path],
    name: Option<&Path>,
    options: &job::Options,
    control: &Control,
) -> Result<First> {
    check_side(side, MAX_FIRST_SIDE)?;
    options.refuse_estimate()?;
    let problem = Problem::SquareFirst { side };
    let start = || State::after(from, side);
    if options.shard != Shard::WHOLE {
        if name.is_some() {
            let error =
                Error::input("a proof is of the whole search, so ").and(Setting::named("proof"));
            return Err(error.and(" takes no ").and(Setting::named("shard")));
        }
        return shards::run(side, start, shards::Grain::of, options, control);
    }
    let mut job = Job::open(problem.clone(), PLANS[1], options, control, start)?;
    if std::mem::replace(&mut job.record.plan, PLANS[1].into()) == PLANS[0] {
        job.record.state.join_frontier(side)?;
    }
    let is_open = job.record.state.first(&problem)?.answer.status == Status::Stopped;
    let mut proof = name.map(|name| Follower::new(name, side)).transpose()?;
    let mut follow = |state: &State| {
        proof.iter_mut().try_for_each(|proof| proof.catch_up(&state.prefix, state.refuted, control))
    };
    let spots = all_spots(side);
    let mut run = Run::new(side, &spots, true, control);
    if is_open || !from.is_empty() {
        job.run(|state, next_save| {
            follow(state).and_then(|()| run.step(state, &|_| next_save.is_due()))
        })?;
    }
    let state = &job.record.state;
    follow(state)?;
    match proof {
        Some(proof) => proof.publish(state.first(&problem)?, state.witness(side)?),
        None => state.first(&problem),
    }
}
