//! The most queens in a cube that need not be full, in 2 to 8 dimensions.

mod cover;
mod exact;
mod local;
mod orbits;

use std::path::Path;

pub use exact::Maximum;
use queens_board::{Answer, Board, Decimal, Error, Placement, Result, Shape, Status, bail};
use queens_certificate::Certificate;
use queens_job::{Batch, Control, Enumerable, Options, Total, Visit, threads};
use queens_problem::{Ask, Problem, Record};

use self::cover::Cover;
use crate::lattice;
use crate::space::Space;

/// The most lines along one axis, which is also the most queens.
const MAX_AXIS_LINES: u64 = 10_000_000;
/// The most of those lines times the directions. The checker's time grows with it.
const MAX_LINES: u64 = 1_000_000_000;
/// Up to this many cells, [`Largest::place`] gives the exact search [`QUICK_PROOF_NODES`].
const QUICK_PROOF_CELLS: u32 = 256;
const QUICK_PROOF_NODES: u64 = 100_000;
/// The local search that gives the exact one its start has this many steps for each cell, or half as
/// many as there are cells: a large cube is proved only if that search meets the bound.
const STEPS_PER_CELL: u64 = 256;

/// The question of how many queens fit in a cube.
///
/// ```
/// use queens_cube::Largest;
/// use queens_problem::Ask;
/// use queens_job::Control;
/// use queens_job as job;
///
/// let found = Largest::new(8, 3)?.with_steps(1_000_000).place(&job::Options::default(), &Control::new())?;
/// assert_eq!(found.placement.map(|placement| placement.queens.len()), Some(48));
///
/// let proved = Largest::new(4, 3)?.prove(Ask::Count, &job::Options::default(), &Control::new())?;
/// assert_eq!((proved.answer.bound, proved.count), (Some("7".parse()?), Some(1344)));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Largest {
    board: Board,
    seed: u64,
    steps: Option<u64>,
    start: Option<Placement>,
    unique: bool,
}

impl Largest {
    /// The cube with `side` cells along each of `dim` axes.
    pub fn new(side: usize, dim: usize) -> Result<Self> {
        Board::check_dim(dim)?;
        let most = MAX_AXIS_LINES.min(MAX_LINES / (3u64.pow(dim as u32) / 2));
        let fits = |side: u64| side.checked_pow(dim as u32 - 1).is_some_and(|lines| lines <= most);
        if !fits(side as u64) {
            let longest = (1..).take_while(|&side| fits(side)).count();
            bail!(Limit, "side {side} is past the limit of {longest} in {dim} dimensions");
        }
        let board = Board::cube(side, dim)?;
        Ok(Self { board, seed: 0, steps: None, start: None, unique: false })
    }

    /// Seeds the local search. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the local search after this many moves. Unless the control stops it first, the same
    /// seed then gives the same placement, on any number of threads.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Counts or lists only the first largest placement of each class under the cube's symmetries.
    /// Either is the search of [`Ask::List`], with its checkpoint and its limit.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Starts from a legal placement, which may be that of a smaller cube. No answer is smaller.
    pub fn with_start(self, start: Placement) -> Result<Self> {
        let board = &start.board;
        if board.shape() == Shape::Triangle || board.is_variant() || board.dim() != self.board.dim()
        {
            bail!("it is on the {board}, not in a {}", self.board);
        } else if !start.rooks.is_empty() || !board.blocked().is_empty() {
            bail!("a start can have neither rooks nor blocked cells");
        }
        let start = Placement::new(self.board.clone(), start.queens);
        start
            .check()
            .map_err(|fault| Error::input(format!("in the {}, ", self.board)).and_fault(fault))?;
        Ok(Self { start: Some(start), ..self })
    }

    /// Each line along an axis holds at most one queen, and so does each block of 2×2×…×2 cells.
    fn bound(&self) -> usize {
        let (side, dim) = (self.board.side(), self.board.dim() as u32);
        side.pow(dim - 1).min(side.div_ceil(2).saturating_pow(dim))
    }

    /// The least bound that needs no search, and its cover if that is below [`Self::bound`].
    fn cover(&self, control: &Control) -> (usize, Option<Cover>) {
        let cover = Cover::find(&self.board, control).filter(|cover| cover.bound < self.bound());
        (cover.as_ref().map_or(self.bound(), |cover| cover.bound), cover)
    }

    /// The best that needs no search, unless the control stops its check, which may be long.
    fn constructed_in_time(&self, control: &Control) -> Result<Option<Placement>> {
        // A queen has its coordinates, and a share of the checker's table.
        control
            .spare_memory((self.bound() * (4 * self.board.dim() + 16)) as u64, "the placement")?;
        control.begin_stage("constructing and checking", 0, 0);
        let problem = self.clone();
        threads::unless_stopped(control, move || problem.constructed())?.transpose()
    }

    /// The answer of a search that was stopped before it had any placement.
    fn unanswered(&self) -> Answer {
        Answer::without(Status::Stopped, self.board.clone()).at_most(self.bound())
    }

    /// Whether the cube is small enough for a local search.
    pub fn is_searched(&self) -> bool {
        Space::new(&self.board, local::MAX_CELLS).is_some()
    }

    fn constructed(&self) -> Result<Placement> {
        let (side, dim) = (self.board.side(), self.board.dim());
        let solution = if dim == 2 { queens_square::place(side)?.placement } else { None };
        let built = match solution {
            Some(solution) => Placement::new(self.board.clone(), solution.queens),
            None => lattice::construct(&self.board)?,
        };
        let start = self.start.as_ref().filter(|start| start.queens.len() >= built.queens.len());
        Ok(start.cloned().unwrap_or(built))
    }

    fn search(&self, space: Space, steps: u64, bound: usize) -> local::LocalSearch {
        let given = self.start.as_ref().map(|start| space.cells_of(start));
        local::LocalSearch { space, seed: self.seed, steps, bound, given }
    }

    /// The largest placement found, with an upper bound. It is [`Status::Optimal`] if the two
    /// meet, and [`Status::Found`] once the steps are spent or the control stops.
    ///
    /// With neither steps nor a time limit it may never return. A cube of more than 2²⁴ cells gets
    /// a construction and no search. If the control stops before that is checked, the answer is
    /// [`Status::Stopped`] and has no placement.
    ///
    /// The steps count those of the earlier runs of the options' checkpoint. A cube that gets no
    /// search saves nothing.
    pub fn place(&self, options: &Options, control: &Control) -> Result<Answer> {
        options.refuse_shard()?;
        let Some(built) = self.constructed_in_time(control)? else { return Ok(self.unanswered()) };
        let bound = self.bound();
        let space = Space::new(&self.board, local::MAX_CELLS)
            .filter(|_| built.queens.len() < bound || options.checkpoint.is_some());
        let Some(space) = space else { return Ok(judged(built, bound)) };
        let (start, bound) = self.quick_proof(space, space.cells_of(&built), control)?;
        let steps = self.steps.unwrap_or(u64::MAX);
        let found = self.search(space, steps, bound).run(start, options, control)?;
        let has_gained = found.queens.len() > built.queens.len();
        let answer =
            judged(if has_gained { space.placement(&found.queens)? } else { built }, bound);
        Ok(Answer { steps: Some(found.steps), ..answer })
    }

    /// A placement at least as large as `start`, and the cliques' bound. In a small cube, a short exact search may
    /// improve both.
    fn quick_proof(
        &self,
        space: Space,
        start: Vec<u32>,
        control: &Control,
    ) -> Result<(Vec<u32>, usize)> {
        let (bound, _) = self.cover(control);
        if space.cells > QUICK_PROOF_CELLS || start.len() >= bound {
            return Ok((start, bound));
        }
        // On one thread, a limit on nodes always ends the search at the same place.
        let (options, control) = (&Options::default(), &control.clone().with_threads(1));
        let (ask, most_nodes) = (Ask::One, QUICK_PROOF_NODES);
        let search =
            exact::BranchAndBound { space, ask, unique: false, most_nodes, options, control };
        let known = search.run(bound, None, || Ok(start.clone()))?.answer;
        let best = known.placement.map_or(start, |best| space.cells_of(&best));
        let bound = if known.status == Status::Optimal { best.len() } else { bound };
        Ok((best, bound))
    }

    /// The proved maximum. The search takes cubes of at most 8,192 cells; a larger one that a
    /// construction fills needs none, unless its placements are to be counted.
    pub fn prove(&self, ask: Ask, options: &Options, control: &Control) -> Result<Maximum> {
        self.maximum(ask, None, options, control)
    }

    /// Proves the maximum, and writes `NAME.opb` and `NAME.pbp`. The answer claims no more than that proof.
    pub fn prove_with_proof(
        &self,
        name: &Path,
        options: &Options,
        control: &Control,
    ) -> Result<Maximum> {
        self.maximum(Ask::One, Some(name), options, control)
    }

    fn maximum(
        &self,
        ask: Ask,
        proof: Option<&Path>,
        options: &Options,
        control: &Control,
    ) -> Result<Maximum> {
        options.refuse_shard()?;
        let (board, most) = (&self.board, exact::MAX_CELLS);
        let Some(space) = Space::new(board, most) else {
            let is_filled = board.dim() == 2 || lattice::fills(board.side() as u32, board.dim());
            if ask != Ask::One || proof.is_some() || !is_filled {
                bail!(Limit, "the {board} is past the limit of {most} cells");
            }
            let answer = self.constructed_in_time(control)?.map(|all| judged(all, self.bound()));
            return Ok(Maximum::of(answer.unwrap_or_else(|| self.unanswered())));
        };
        let certificate = proof.map(|name| Certificate::of_cube(name, board)).transpose()?;
        // Up to 6³ the whole search takes milliseconds, so the program pays only in a proof.
        let is_quick = space.cells <= 6 * 6 * 6 && proof.is_none();
        let (bound, cover) = if is_quick { (self.bound(), None) } else { self.cover(control) };
        let given = self.start.as_ref().map(|start| space.cells_of(start));
        let (unique, cells, most_nodes) = (self.unique, u64::from(space.cells), u64::MAX);
        let ask = if unique && ask == Ask::Count { Ask::List } else { ask };
        let start = || {
            let steps = self.steps.unwrap_or(cells * STEPS_PER_CELL.max(cells / 2));
            let start = space.cells_of(&self.constructed()?);
            Ok(self.search(space, steps, bound).run(start, &Options::default(), control)?.queens)
        };
        let search = exact::BranchAndBound { space, ask, unique, most_nodes, options, control };
        let mut maximum = search.run(bound, given, start)?;
        if let Some(certificate) = certificate {
            exact::certify::publish(certificate, space, cover, &mut maximum.answer, control)?;
        }
        Ok(maximum)
    }
}

/// The best placement in the checkpoint of either search.
pub fn saved_best(record: Record) -> Result<Maximum> {
    match record.problem {
        Problem::CubeMax { .. } => exact::State::saved(&record.typed()?),
        Problem::CubePlace { .. } => local::State::answer(&record.typed()?).map(Maximum::of),
        _ => Err(Error::input("this is a checkpoint: `queens status` tells what it holds")),
    }
}

/// Tells a watcher the best placement so far and the bound.
fn show_best(space: Space, queens: &[u32], bound: usize, control: &Control) {
    control.set_bound(Decimal::from_units(bound as i128, 0));
    control.set_best(Decimal::from_units(queens.len() as i128, 0), || {
        let queens = queens.to_vec();
        move || space.placement(&queens)
    });
}

/// The largest placements, after the proof of their size.
impl Enumerable for Largest {
    fn total(&self, control: &Control) -> Result<Total> {
        Ok(Total::new(self.prove(Ask::Count, &Options::default(), control)?.count, 0))
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let maximum = self.prove(Ask::List, &Options::default(), control)?;
        Batch::hand_over(maximum.batches(), Total::new(maximum.count, 0).status, control, visit)
    }
}

fn judged(placement: Placement, bound: usize) -> Answer {
    let status = if placement.queens.len() == bound { Status::Optimal } else { Status::Found };
    Answer::with(status, placement).at_most(bound)
}
