//! Any number of pieces on any flat board.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use queens_board::{Board, Cells, Error, Placement, Result, Shape, Status, bail};
use queens_job::{Batch, Control, Enumerable, Options, Total, Visit};
use queens_problem::{Count, Problem};

use super::geometry::{self, Cell};
use super::graph::{Graph, Line};
use super::kernel::Order;
use super::solver::Solver;
use super::{MAX_CELLS, MAX_OPEN_LINES};

/// All the ways to put some pieces on a square, a rectangle, a torus or a triangle.
///
/// A list is in lexicographic order of the cells, a queen before a rook. With given queens, blocked
/// cells or regions that order can be far slower, so the list is then in the order of the search,
/// which is the same on any number of threads.
///
/// ```
/// use queens_board::{Board, Moves};
/// use queens_general::Placements;
/// use queens_job::Control;
///
/// let amazons = Placements::new(Board::square(10)?.with_moves(Moves::Amazon)?)?;
/// assert_eq!(queens_job::count(&amazons, &Control::new())?.total(), Some(4));
/// let three = Placements::new(Board::square(4)?.with_columns(6)?)?.with_pieces(3, 0)?;
/// assert_eq!(queens_job::list(three, &Control::new()).next().unwrap()?.queens.len(), 3);
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placements {
    /// The board, and the queens that must stay.
    pub given: Placement,
    /// All of them: the given queens and the rooks too.
    pub pieces: usize,
    /// How many of the pieces are rooks.
    pub rooks: usize,
    /// Whether only the first placement of each class counts.
    pub unique: bool,
}

/// A graph, and the cell of each spot. With rooks, each cell has a queen's spot and then a rook's.
struct Layout {
    graph: Graph,
    cells: Vec<Cell>,
}

fn flat(cells: &Cells) -> impl Iterator<Item = Cell> {
    cells.iter().map(|cell| [cell[0], cell[1]])
}

impl Placements {
    /// The placements of [as many queens as a full one has](Board::full_size).
    pub fn new(board: Board) -> Result<Self> {
        Self::completing(Placement::empty(board))
    }

    /// Those of them that keep these queens. The error names two that attack each other.
    pub fn completing(given: Placement) -> Result<Self> {
        if given.board.shape() == Shape::Cube || !given.rooks.is_empty() {
            bail!("only queens on a flat board can be completed");
        }
        given.check().map_err(|fault| Error::input("the given ").and_fault(fault))?;
        Ok(Self { pieces: given.board.full_size() as usize, given, rooks: 0, unique: false })
    }

    /// The placements of this many pieces instead, the given queens among them, of which so many are
    /// rooks. Placements that differ only in which pieces are the queens are different.
    pub fn with_pieces(self, pieces: usize, rooks: usize) -> Result<Self> {
        let (given, board) = (self.given.queens.len(), &self.given.board);
        if rooks > pieces {
            Err(Error::input(format!("{rooks} rooks are more than the {pieces} pieces")))
        } else if given > pieces - rooks {
            Err(Error::input(format!("{given} given queens are more than {}", pieces - rooks)))
        } else if rooks > 0 && !board.takes_rooks() {
            Err(Error::input(format!("a {} has no rooks", board.shape())))
        } else {
            Ok(Self { pieces, rooks, ..self })
        }
    }

    /// Only the first placement of each class under the turns and mirrors that keep the board, its
    /// moves, its regions, its blocked cells and the given queens.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Counts the placements.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        self.count_unless(false, options, control)
    }

    /// The same job. If another solver has proved that there is no placement, no unit is searched.
    pub fn count_unless(
        &self,
        is_refuted: bool,
        options: &Options,
        control: &Control,
    ) -> Result<Count> {
        let layout = self.layout()?;
        Solver::new(&layout.graph, self.unique).count(self.problem()?, is_refuted, options, control)
    }

    /// Up to `most` placements, so that 2 tells whether one is unique. It finds a few far sooner than
    /// a list may. The status is [`Status::Complete`] if they are that many or all that exist, and
    /// otherwise [`Status::Stopped`].
    pub fn find(&self, most: usize, control: &Control) -> Result<(Vec<Placement>, Status)> {
        let layout = self.layout()?;
        let (found, is_settled) = Solver::new(&layout.graph, self.unique).find(most, control);
        let found = found.iter().take(most).map(|spots| self.placement(&layout, spots));
        let status = if is_settled { Status::Complete } else { Status::Stopped };
        Ok((found.collect::<Result<_>>()?, status))
    }

    /// Whether it has no given queen, blocked cell or region.
    pub fn is_bare(&self) -> bool {
        let Placement { board, queens, .. } = &self.given;
        queens.is_empty() && board.blocked().is_empty() && !board.has_regions()
    }

    /// Its cells are sorted, so that a board in another form resumes the same checkpoint.
    pub fn problem(&self) -> Result<Problem> {
        let sorted = |cells| Cells::from_iter(BTreeSet::from_iter(flat(cells)));
        let Self { given: Placement { board, queens, .. }, pieces, rooks, unique } = self;
        let board = board.clone().with_blocked(sorted(board.blocked()))?;
        let given = Box::new(Placement::new(board, sorted(queens)));
        Ok(Problem::BoardCount { given, pieces: *pieces, rooks: *rooks, unique: *unique })
    }

    /// The cells that are neither blocked nor attacked by a given queen, in reading order.
    pub fn free_cells(&self) -> Result<Vec<Cell>> {
        let Placement { board, queens, .. } = &self.given;
        if board.stars() > 1 {
            bail!("a board with several stars takes only its whole solutions");
        }
        let open = board.side().max(board.columns()) - queens.len();
        if open > MAX_OPEN_LINES {
            bail!(Limit, "{open} rows without a queen are past the limit of {MAX_OPEN_LINES}");
        }
        let open_lines = |axis: usize, lines: usize| {
            let taken: HashSet<u32> = flat(queens).map(|cell| cell[axis]).collect();
            Vec::from_iter((1..=lines as u32).filter(|line| !taken.contains(line)))
        };
        let (rows, columns) = (open_lines(0, board.side()), open_lines(1, board.columns()));
        let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| [row, column]));
        let mut cells: BTreeSet<Cell> = cells.filter(|cell| board.contains(cell)).collect();
        let leaps = flat(queens).flat_map(|queen| geometry::leaps(board, queen));
        flat(board.blocked()).chain(leaps).for_each(|cell| _ = cells.remove(&cell));
        for family in geometry::families(board) {
            let taken: HashSet<i64> = flat(queens).map(&family.line).collect();
            cells.retain(|&cell| !taken.contains(&(family.line)(cell)));
        }
        Ok(cells.into_iter().collect())
    }

    fn kinds(&self) -> usize {
        if self.rooks > 0 { 2 } else { 1 }
    }

    fn layout(&self) -> Result<Layout> {
        let (board, kinds, free) = (&self.given.board, self.kinds(), self.free_cells()?);
        if free.len() > MAX_CELLS / kinds {
            let (limit, rooks) = (MAX_CELLS / kinds, if kinds > 1 { " with rooks" } else { "" });
            let cells = free.len();
            bail!(Limit, "{cells} free cells are past the limit of {limit}{rooks}");
        }
        let cells = Vec::from_iter(free.iter().flat_map(|&cell| std::iter::repeat_n(cell, kinds)));
        let mut graph = Graph::new(cells.len(), self.pieces - self.given.queens.len())?;
        let rooks = graph.set((0..cells.len()).filter(|spot| spot % kinds == 1));
        graph.rooks = (rooks, self.rooks.min(graph.pieces));
        let has_costs = board.shape() == Shape::Triangle;
        graph.budget = if has_costs { board.side() as u32 - 1 } else { 0 };

        let mut families = Vec::new();
        for family in geometry::families(board) {
            let mut lines = BTreeMap::new();
            for (spot, &cell) in cells.iter().enumerate() {
                lines.entry((family.line)(cell)).or_insert_with(|| graph.set([])).insert(spot);
            }
            for line in lines.values() {
                let mut attackers = line.clone();
                if !family.binds_rooks {
                    attackers.subtract(&graph.rooks.0);
                }
                graph.join(&attackers, line);
            }
            if family.binds_rooks || self.rooks == 0 {
                let cost = |number| if has_costs { number as u32 } else { 0 };
                let lines = lines.into_iter().map(|(at, spots)| Line { spots, cost: cost(at) });
                families.push(lines.collect());
            }
        }
        graph.watch(families);
        let place = |cell: Cell| free.binary_search(&cell).ok();
        for (index, &cell) in free.iter().enumerate() {
            let targets = geometry::leaps(board, cell).filter_map(place);
            let targets = graph.set(targets.flat_map(|at| at * kinds..(at + 1) * kinds));
            graph.join(&graph.set([index * kinds]), &targets);
        }
        graph.symmetries = self.symmetries(&graph, &free);
        Ok(Layout { graph, cells })
    }

    fn symmetries(&self, graph: &Graph, free: &[Cell]) -> Vec<Vec<usize>> {
        let Placement { board, queens, .. } = &self.given;
        let fixed = [queens, board.blocked()].map(|cells| HashSet::<Cell>::from_iter(flat(cells)));
        let (kinds, mut maps) = (self.kinds(), BTreeSet::new());
        for image in geometry::symmetries(board) {
            let keeps_regions = || {
                let regions = |cell: Cell| [cell, image(cell)].map(|cell| board.region(&cell));
                HashSet::<_>::from_iter(board.slice_cells().map(regions)).len() == board.side()
            };
            if fixed.iter().all(|cells| cells.iter().all(|&cell| cells.contains(&image(cell))))
                && (!board.has_regions() || keeps_regions())
            {
                let spot_image = |spot: usize| {
                    Some(
                        free.binary_search(&image(free[spot / kinds])).ok()? * kinds + spot % kinds,
                    )
                };
                maps.extend((0..graph.spots).map(spot_image).collect::<Option<Vec<_>>>());
            }
        }
        // The identity is the least.
        maps.into_iter().skip(1).collect()
    }

    fn placement(&self, Layout { graph, cells }: &Layout, spots: &[usize]) -> Result<Placement> {
        let of_kind = |is_rook| {
            let spots = spots.iter().filter(move |&&spot| graph.rooks.0.contains(spot) == is_rook);
            spots.map(|&spot| cells[spot])
        };
        let mut queens = Vec::from_iter(flat(&self.given.queens).chain(of_kind(false)));
        queens.sort_unstable();
        Placement::new(self.given.board.clone(), queens.into_iter().collect())
            .with_rooks(of_kind(true).collect())
            .checked(self.pieces - self.rooks, self.rooks)
    }
}

impl Enumerable for Placements {
    fn total(&self, control: &Control) -> Result<Total> {
        self.count(&Options::default(), control).map(Total::from)
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let layout = self.layout()?;
        let order = if self.is_bare() { Order::Reading } else { Order::Decided };
        let build = |spots: &[usize]| self.placement(&layout, spots);
        let solver = Solver::new(&layout.graph, self.unique);
        solver.list(order, control, &build, &mut |placements| visit(Batch::of_flat(placements)))
    }
}
