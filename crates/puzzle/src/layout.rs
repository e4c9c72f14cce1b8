//! The rules of a puzzle, and the state of a game.
//!
//! A *house* is a row, a column or a region, and each holds exactly so many queens. House i of
//! family f has the number f · side + i, where rows are family 0, columns 1 and regions 2.

use queens_board::{Board, Cells, Moves, Placement};
use queens_general::set::Set;
use queens_job::simd::bits;

use crate::Puzzle;

pub(crate) const REGIONS: usize = 2;

/// `sized!(side, W => work::<W>())` does the work with sets that are long enough for the side.
macro_rules! sized {
    ($side:expr, $words:ident => $work:expr) => {
        sized!($side, $words => $work; 0..=11 => 2, 12..=16 => 4, _ => 16)
    };
    ($side:expr, $words:ident => $work:expr; $($sides:pat => $length:literal),*) => {
        match $side {
            $($sides => {
                const $words: usize = $length;
                $work
            })*
        }
    };
}
pub(crate) use sized;

/// Cells are numbered from 0 in reading order.
#[derive(Clone)]
pub(crate) struct Layout<const W: usize> {
    pub(crate) side: usize,
    /// The queens of each house.
    pub(crate) stars: usize,
    pub(crate) houses: Vec<Set<W>>,
    /// The houses of each cell, by family. With no region, its row stands there again.
    pub(crate) homes: Vec<[u8; 3]>,
    /// What a queen rules out whatever its houses hold: its own cell, those that it touches, and
    /// with a queen's moves its diagonals.
    near: Vec<Set<W>>,
}

#[derive(Clone, Copy)]
pub(crate) struct State<const W: usize> {
    pub(crate) queens: Set<W>,
    /// The cells that are neither taken, crossed nor ruled out by a queen.
    pub(crate) free: Set<W>,
    /// How many more queens each house needs.
    pub(crate) needs: [u8; 3 * Puzzle::MAX_SIDE],
    /// For each family, a bit for each house that needs any.
    pub(crate) open: [u32; 3],
}

/// This house cannot get the queens that it needs.
pub(crate) struct NoRoom(pub(crate) usize);

impl<const W: usize> Layout<W> {
    /// A square that has no regions yet.
    pub(crate) fn bare(side: usize, stars: usize, moves: Moves) -> Self {
        let cells = || (0..side).flat_map(|row| (0..side).map(move |column| [row, column]));
        let reach = if moves == Moves::Queen { side } else { 1 };
        let near = |[row, column]: [usize; 2]| {
            let rows = row.saturating_sub(reach)..side.min(row + reach + 1);
            let ends = rows.flat_map(|other| {
                let gap = row.abs_diff(other).max(1);
                let columns = [column.wrapping_sub(gap), column + gap, column];
                let columns = columns.into_iter().take(if gap == 1 { 3 } else { 2 });
                columns.filter(|&at| at < side).map(move |at| other * side + at)
            });
            ends.collect()
        };
        let rows = (0..side).map(|row| (0..side).map(|at| row * side + at).collect());
        let columns = (0..side).map(|column| (0..side).map(|at| at * side + column).collect());
        let homes = cells().map(|[row, column]| [row, side + column, row].map(|house| house as u8));
        let (houses, near) = (rows.chain(columns).collect(), cells().map(near).collect());
        Self { side, stars, houses, homes: homes.collect(), near }
    }

    /// The rules and the start of a puzzle.
    pub(crate) fn of(Placement { board, queens, .. }: &Placement) -> (Self, State<W>) {
        let mut layout = Self::bare(board.side(), board.stars(), board.moves());
        if board.has_regions() {
            layout.houses.resize(3 * layout.side, Set::EMPTY);
        }
        for (cell, place) in board.slice_cells().enumerate() {
            board.region(&place).into_iter().for_each(|region| layout.join(cell, region - 1));
        }
        let blocked = Set::from_iter(layout.numbers(board.blocked()));
        let start = layout.start(layout.all() - blocked, layout.numbers(queens).collect());
        (layout, start)
    }

    /// Adds a cell that has no region to one.
    pub(crate) fn join(&mut self, cell: usize, region: usize) {
        let house = REGIONS * self.side + region;
        self.houses[house].insert(cell);
        self.homes[cell][REGIONS] = house as u8;
    }

    pub(crate) fn all(&self) -> Set<W> {
        self.cells_of(0, u32::MAX >> (32 - self.side))
    }

    /// The cells of some houses of one family.
    pub(crate) fn cells_of(&self, family: usize, houses: u32) -> Set<W> {
        bits(houses).fold(Set::EMPTY, |all, index| all | self.houses[family * self.side + index])
    }

    pub(crate) fn families(&self) -> usize {
        if self.houses.len() > 2 * self.side { 3 } else { 2 }
    }

    /// The state with these free cells, and then these queens, which must not attack each other.
    pub(crate) fn start(&self, free: Set<W>, queens: Set<W>) -> State<W> {
        let mut open = [0; 3];
        open[..self.families()].fill(u32::MAX >> (32 - self.side));
        let mut state = State { queens: Set::EMPTY, free, needs: [self.stars as u8; _], open };
        queens.iter().for_each(|cell| self.place(&mut state, cell));
        state
    }

    /// Calls `find` on each house that needs a queen, regions first, until it finds something.
    #[inline(always)]
    pub(crate) fn find_in_open<T>(
        &self,
        open: [u32; 3],
        mut find: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        for family in [REGIONS, 0, 1] {
            for index in bits(open[family]) {
                if let Some(found) = find(family * self.side + index) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// The cells that a queen on this one would rule out. The relation is symmetric.
    #[inline(always)]
    pub(crate) fn ruled_out(&self, state: &State<W>, cell: usize) -> Set<W> {
        let homes = self.homes[cell].into_iter().map(usize::from);
        let filled = homes.filter(|&house| state.needs[house] == 1);
        filled.fold(self.near[cell], |all, house| all | self.houses[house])
    }

    /// Puts a queen on a free cell.
    pub(crate) fn place(&self, state: &mut State<W>, cell: usize) {
        state.free = state.free - self.ruled_out(state, cell);
        state.queens = state.queens.with(cell);
        for family in 0..self.families() {
            let house = usize::from(self.homes[cell][family]);
            state.needs[house] -= 1;
            state.open[family] &=
                !(u32::from(state.needs[house] == 0) << (house - family * self.side));
        }
    }

    /// So many of these cells, of which none rules out another, if there are any.
    pub(crate) fn fit(&self, state: &State<W>, mut cells: Set<W>, count: u8) -> Option<Set<W>> {
        if count == 0 {
            return Some(Set::EMPTY);
        }
        loop {
            let cell = cells.pop()?;
            if let Some(others) = self.fit(state, cells - self.ruled_out(state, cell), count - 1) {
                return Some(others.with(cell));
            }
        }
    }

    /// A cell without which the house would have no room for the queens that it needs.
    #[inline(always)]
    pub(crate) fn forced(&self, state: &State<W>, house: usize) -> Result<Option<usize>, NoRoom> {
        let mut cells = state.free & self.houses[house];
        match state.needs[house] {
            0 => Ok(None),
            1 => Ok(Some(cells.pop().ok_or(NoRoom(house))?).filter(|_| cells.is_empty())),
            need => {
                let one_way = self.fit(state, cells, need).ok_or(NoRoom(house))?;
                let is_needed =
                    |&cell: &usize| self.fit(state, cells.without(cell), need).is_none();
                Ok(one_way.drain().find(is_needed))
            }
        }
    }

    /// Places forced queens until there are none, and tells each with its house.
    pub(crate) fn settle(
        &self,
        state: &mut State<W>,
        tell: &mut dyn FnMut(usize, usize),
    ) -> Result<(), NoRoom> {
        loop {
            let before = state.queens;
            let full = self.find_in_open(state.open, |house| {
                let forced = self.forced(state, house);
                if let Ok(Some(cell)) = forced {
                    self.place(state, cell);
                    tell(house, cell);
                }
                forced.err()
            });
            if full.is_some() || state.queens == before {
                return full.map_or(Ok(()), Err);
            }
        }
    }

    pub(crate) fn numbers(&self, cells: &Cells) -> impl Iterator<Item = usize> {
        cells.iter().map(|cell| (cell[0] as usize - 1) * self.side + cell[1] as usize - 1)
    }

    /// Each cell's row and column, from 1.
    pub(crate) fn places(&self, cells: impl Iterator<Item = usize>) -> Cells {
        cells.map(|cell| [cell / self.side, cell % self.side].map(|at| at as u32 + 1)).collect()
    }

    /// A solution, once it has passed the checker.
    pub(crate) fn checked(&self, board: &Board, queens: Set<W>) -> queens_board::Result<Placement> {
        Placement::new(board.clone(), self.places(queens.iter())).checked(self.side * self.stars, 0)
    }
}

impl<const W: usize> State<W> {
    pub(crate) fn is_solved(&self) -> bool {
        self.open[0] == 0
    }
}
