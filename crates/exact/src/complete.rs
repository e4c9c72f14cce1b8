//! Completing a square that has given queens and blocked cells.

use queens_board::{Answer, Board, Cells, Error, Placement, Result, Status, bail, check_side};
use queens_job::Control;

use super::local::{Cell, Gap, LocalSearch};
use crate::relax::{self, Purpose, Quota, Race, Spot};

/// A square with some queens, to be completed.
///
/// ```
/// use queens_board::{Board, Placement, Status};
/// use queens_exact::Completion;
/// use queens_job::Control;
///
/// let corner = Placement::new(Board::square(6)?, [[1, 1]].into_iter().collect());
/// assert_eq!(Completion::new(corner)?.solve(&Control::new())?.status, Status::Infeasible);
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completion {
    given: Placement,
}

/// The rows and columns without a queen, and the cells where one may go, all from 1.
pub(crate) struct OpenPart {
    pub(crate) rows: Vec<u32>,
    pub(crate) columns: Vec<u32>,
    pub(crate) cells: Vec<[u32; 2]>,
}

/// The most free cells of an exact search.
const MAX_FREE_CELLS: usize = 4_000_000;

fn from_zero(cells: &Cells) -> impl Iterator<Item = Cell> {
    cells.iter().map(|cell| (cell[0] - 1, cell[1] - 1))
}

impl Completion {
    /// The given queens must be legal; the error names a pair that attack each other.
    pub fn new(given: Placement) -> Result<Self> {
        let board = &given.board;
        if !board.is_plain_square() || !given.rooks.is_empty() {
            bail!("only queens on an ordinary square can be completed");
        }
        check_side(board.side(), Board::MAX_PLACE_SIDE)?;
        given.check().map_err(|fault| Error::input("the given ").and_fault(fault))?;
        Ok(Self { given })
    }

    /// The board and the given queens.
    pub fn given(&self) -> &Placement {
        &self.given
    }

    pub(super) fn gap(&self) -> Gap {
        Gap::new(
            self.given.board.side(),
            from_zero(&self.given.queens),
            from_zero(self.given.board.blocked()),
        )
    }

    /// The cells where another queen may go, row by row; `None` if there are too many to list.
    fn free_spots(gap: &Gap) -> Option<Vec<Spot>> {
        let cells = gap.free_cells().take(MAX_FREE_CELLS + 1);
        let spots = (gap.rows.len() <= relax::MAX_PIECES).then(|| cells.map(Spot::free));
        spots.map(Vec::from_iter).filter(|spots| spots.len() <= MAX_FREE_CELLS)
    }

    pub(crate) fn open_part(&self) -> Result<OpenPart> {
        let gap = self.gap();
        let spots = Self::free_spots(&gap).ok_or_else(|| {
            Error::limit(format!(
                "past the limit of {} open rows and {MAX_FREE_CELLS} free cells",
                relax::MAX_PIECES
            ))
        })?;
        let from_one = |lines: Vec<u32>| lines.into_iter().map(|line| line + 1).collect();
        let cells = spots.iter().map(|spot| [spot.row + 1, spot.column + 1]).collect();
        Ok(OpenPart { rows: from_one(gap.rows), columns: from_one(gap.columns), cells })
    }

    /// Finds a solution with the given queens, or proves that there is none.
    ///
    /// A local search takes turns with the exact one. Only the exact search says
    /// [`Status::Infeasible`], so a board too large for it runs until it is solved or stopped.
    pub fn solve(&self, control: &Control) -> Result<Answer> {
        self.search(control).map(|(answer, _)| answer)
    }

    /// The answer, and whether a search with sums has shown that there is none.
    pub(super) fn search(&self, control: &Control) -> Result<(Answer, bool)> {
        let gap = self.gap();
        let rows = gap.rows.len();
        let board = || self.given.board.clone();
        let mut local = LocalSearch::new(&gap, 0, control);
        let mut try_locally = |turns: usize| {
            let solved = (0..turns).take_while(|_| !control.is_stopped()).any(|_| local.run(1024));
            solved.then(|| local.queens().collect::<Vec<_>>())
        };
        control.begin_stage("local search", 0, 0);
        // The exact search starts by listing about rows² cells.
        if let Some(queens) = try_locally(1 + (rows * rows / 256).min(1 << 17)) {
            return Ok((self.answer(queens)?, false));
        }
        if control.is_stopped() {
            return Ok((Answer::without(Status::Stopped, board()), false));
        }
        let spots = Self::free_spots(&gap);
        let mut exact = spots.as_deref().map(|spots| {
            control.begin_stage("searching", 0, 0);
            Race::<0>::new(spots, Quota::queens(rows), (Purpose::Fit, 0), false, control)
        });
        let is_bare = |across: &[u32], cell: &dyn Fn(u32) -> Cell| {
            !across.iter().any(|&x| gap.allows(cell(x)))
        };
        let has_bare_line = exact.is_none()
            && (gap.rows.iter().any(|&row| is_bare(&gap.columns, &|column| (row, column)))
                || gap.columns.iter().any(|&column| is_bare(&gap.rows, &|row| (row, column))));
        loop {
            let search = exact.as_ref().map(|race| &race.leader);
            let nodes = search.map_or(0, |search| search.nodes);
            let has_sums = exact.as_ref().is_some_and(|race| race.has_sums);
            let ended = |answer| Ok((Answer { nodes, ..answer }, has_sums));
            if let Some((best, spots)) =
                search.and_then(|search| search.best.as_ref()).zip(spots.as_ref())
            {
                let queens = best.spots.iter().map(|&spot| spots[spot as usize]);
                return ended(self.answer(queens.map(|spot| (spot.row, spot.column)))?);
            } else if has_bare_line || search.is_some_and(|search| search.is_finished()) {
                return ended(Answer::without(Status::Infeasible, board()));
            } else if control.is_stopped() {
                return ended(Answer::without(Status::Stopped, board()));
            }
            match exact.as_mut().filter(|race| race.leader.fits_in_memory()) {
                Some(race) => {
                    race.advance(control)?;
                    control.set_nodes(race.leader.nodes);
                    control.set_note(format!("{} nodes", race.leader.nodes));
                }
                None => control.set_note(
                    "too large for the exact search, so only a solution can end this".into(),
                ),
            }
            if let Some(queens) = try_locally(1 + rows * rows / 1024) {
                return Ok((self.answer(queens)?, false));
            }
        }
    }

    fn answer(&self, added: impl IntoIterator<Item = Cell>) -> Result<Answer> {
        let board: Board = self.given.board.clone();
        let side = board.side();
        let mut queens: Vec<Cell> = from_zero(&self.given.queens).chain(added).collect();
        queens.sort_unstable();
        let queens = queens.into_iter().map(|(row, column)| [row + 1, column + 1]).collect();
        Ok(Answer::with(Status::Found, Placement::new(board, queens).checked(side, 0)?))
    }
}
