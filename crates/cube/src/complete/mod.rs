//! The full cubes that keep given queens and avoid blocked cells: the plan `cube-complete-1`.
//!
//! The units are the nodes that are open once the search's tree has been split, breadth first,
//! [`SPLITS`] times. So the plan depends on how [`Node::branches`] chooses.

mod search;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Mutex;

use queens_board::{Answer, Board, Cells, Error, Placement, Result, Status, bail, check_side};
use queens_job::count::scattered;
use queens_job::{Control, Options, Tally, Workload, locked};
use queens_problem::Problem;

use self::search::{Cell, Node, search_plainly};
use super::solutions::Found;
use super::{Cube, FullCubes, Solutions};

const PLAN: &str = "cube-complete-1";
const SPLITS: usize = 4096;

/// The full cubes that keep some queens and avoid the board's blocked cells. It may be a torus.
///
/// ```
/// use queens_board::{Board, Cells, Placement};
/// use queens_cube::Completions;
/// use queens_job::Control;
/// use queens_job as job;
///
/// let queens = Cells::from_iter([[1, 1, 1], [1, 2, 3], [2, 1, 5]]);
/// let start = Completions::new(Placement::new(Board::cube(11, 3)?, queens))?;
/// let answer = start.solve(&job::Options::default(), &Control::new())?;
/// assert_eq!(answer.placement.map(|cube| cube.queens.len()), Some(121));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completions {
    /// Its cells are sorted, so that a cube in another form resumes the same checkpoint.
    given: Placement,
}

/// The least unit that is known to have a solution, and its first.
type Earliest = Mutex<Option<(u64, Cube)>>;

impl Completions {
    /// The longest side.
    const MAX_SIDE: usize = 31;

    /// The error names two given queens that attack each other.
    pub fn new(given: Placement) -> Result<Self> {
        let board = &given.board;
        Self::check_board(board)?;
        given.check().map_err(|fault| Error::input("the given ").and_fault(fault))?;
        let sorted = |cells: &Cells| {
            Cells::from_iter(BTreeSet::from_iter(cells.iter().map(|at| [at[0], at[1], at[2]])))
        };
        let board = board.clone().with_blocked(sorted(board.blocked()))?;
        Ok(Self { given: Placement::new(board, sorted(&given.queens)) })
    }

    /// Refuses a board that is no cube of three dimensions within the limit.
    pub fn check_board(board: &Board) -> Result<()> {
        if board.dim() != 3 {
            bail!("only a 3D cube can be completed here, not the {board}");
        }
        check_side(board.side(), Self::MAX_SIDE)
    }

    /// The board, and the queens that must stay.
    pub fn given(&self) -> &Placement {
        &self.given
    }

    /// One completion, or the proof that there is none. It shares its checkpoint with a count.
    pub fn solve(&self, options: &Options, control: &Control) -> Result<Answer> {
        options.refuse_shard()?;
        let board = self.given.board.clone();
        let found = |cube| Ok(Answer::with(Status::Found, Cube::completing(&cube, &self.given)?));
        control.spare_memory(self.bytes(control), "a completion")?;
        if let Some(cube) = self.linear() {
            return found(cube);
        }
        let earliest = Earliest::default();
        let all = self.search_until(Some(&earliest), options, control)?;
        match all.cubes().next().or(locked(&earliest).take().map(|(_, cube)| cube)) {
            Some(cube) => found(cube),
            None if all.count.total() == Some(0) => Ok(Answer::without(Status::Infeasible, board)),
            None => Ok(Answer::without(Status::Stopped, board)),
        }
    }

    /// Searches exhaustively.
    pub fn search(&self, options: &Options, control: &Control) -> Result<Solutions> {
        self.search_until(None, options, control)
    }

    /// A split makes at most N units, of about as many cells. A thread has at most a node for each
    /// queen that is missing.
    fn bytes(&self, control: &Control) -> u64 {
        let side = self.given.board.side();
        let open = side * side - self.given.queens.len();
        let unit = size_of::<Vec<Cell>>() + size_of::<Cell>() * side.min(open);
        let node = side * side * (3 * size_of::<u32>() + size_of::<Cell>());
        (SPLITS * side.min(open) * unit + control.threads() * (open + 1) * node) as u64
    }

    /// With few given queens no search would end, but one of the linear cubes is likely to fit.
    fn linear(&self) -> Option<Cube> {
        let (side, blocked) = (self.given.board.side(), self.given.board.blocked());
        let shifts = |cube: Cube| (0..side).map(move |layers| cube.shifted([0, 0, layers]));
        let fits = |cube: &Cube| {
            self.given.queens.iter().all(|cell| cube.holds(cell))
                && !blocked.iter().any(|cell| cube.holds(cell))
        };
        Cube::linear(side).flat_map(shifts).find(fits)
    }

    /// Each unit, as the queens that it adds.
    fn units(root: &Node) -> Vec<Vec<Cell>> {
        let (mut open, mut full) = (VecDeque::from([Vec::new()]), Vec::new());
        for _ in 0..SPLITS {
            let Some(added) = open.pop_front() else { break };
            let mut node = root.with(&added);
            let branches = node.branches();
            let added = &node.queens[root.queens.len()..];
            match branches {
                Some(cells) => open.extend(cells.iter().map(|&cell| [added, &[cell]].concat())),
                None => full.push(added.to_vec()),
            }
        }
        full.extend(open);
        full
    }

    /// With `earliest`, each unit ends at its first solution, and ends all later units too.
    fn search_until(
        &self,
        earliest: Option<&Earliest>,
        options: &Options,
        control: &Control,
    ) -> Result<Solutions> {
        let Placement { board, queens, .. } = &self.given;
        let is_bare = queens.is_empty() && board.blocked().is_empty() && !board.is_torus();
        if let Some(all) = FullCubes::new(board.side()).ok().filter(|_| is_bare) {
            return all.search(options, control);
        }
        let is_hopeless = board.is_torus() && super::toroidal::is_ruled_out(board.side());
        let root = Node::new(&self.given);
        let starts = Self::units(&root);
        let units = starts.len().max(1) as u64;
        let worker = |unit, control: &Control| {
            let Some(added) = starts.get(scattered(unit, units) as usize).filter(|_| !is_hopeless)
            else {
                return Ok(Some(Found::default()));
            };
            let (node, mut cubes) = (root.with(added), Vec::new());
            let is_beaten = |earliest: &Earliest| {
                locked(earliest).as_ref().is_some_and(|(first, _)| *first <= unit)
            };
            let mut visit = |queens: Option<&[Cell]>| {
                if let Some(queens) = queens {
                    let cube =
                        Cube::from_cells(board.side(), queens.iter().map(|at| at.map(usize::from)));
                    match earliest.map(locked) {
                        Some(found) if found.as_ref().is_some_and(|(first, _)| *first < unit) => {}
                        Some(mut found) => *found = Some((unit, cube)),
                        None => cubes.push(cube),
                    }
                }
                !control.is_stopped() && !earliest.is_some_and(is_beaten)
            };
            let tally = match options.is_audit() {
                true => search_plainly(board, &node.queens, &mut visit),
                false => node.search(&mut visit).then(Tally::default),
            };
            Ok(tally.map(|tally| Found { cubes, tally, ..Found::default() }))
        };
        let problem = Problem::CubeComplete { given: Box::new(self.given.clone()) };
        let workload = Workload::new(PLAN, units, self.bytes(control));
        Solutions::of_job(&problem, workload, options, control, || Ok(Some(worker)))
    }
}
