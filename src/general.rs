//! Any number of pieces on any flat board, and boards of your own.
//!
//! [`Placements`] takes a [`Board`] with its columns, moves, regions, blocked cells and given
//! queens, and picks the fastest solver that applies. [`Rules`] is a board of numbered cells.

use queens_board::{Answer, Board, Placement, Result, Shape, Status};
use queens_exact::Completion;
pub use queens_general::Rules;
use queens_job::{Batch, Control, Enumerable, Options, Tally, Total, Workload};
use queens_problem::{Count, Method};
use queens_puzzle::Puzzle;
use queens_square::Blocked;

use crate::{square, triangle};

/// All the ways to put some pieces on a square, a rectangle, a torus or a triangle.
///
/// A list is in lexicographic order of the cells, a queen before a rook. With given queens, blocked
/// cells or regions that order can be far slower, so the list is then in the order of the search,
/// which is the same on any number of threads.
///
/// ```
/// use queens::{Board, Control, Moves, general::Placements};
///
/// let amazons = Placements::new(Board::square(10)?.with_moves(Moves::Amazon)?)?;
/// assert_eq!(queens::count(&amazons, &Control::new())?.total(), Some(4));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placements {
    /// The problem, as the solver for any board takes it.
    any: queens_general::Placements,
    method: Option<Method>,
}

impl Placements {
    /// The placements of [as many queens as a full one has](Board::full_size).
    pub fn new(board: Board) -> Result<Self> {
        Ok(Self { any: queens_general::Placements::new(board)?, method: None })
    }

    /// Those of them that keep these queens. The error names two that attack each other.
    pub fn completing(given: Placement) -> Result<Self> {
        Ok(Self { any: queens_general::Placements::completing(given)?, method: None })
    }

    /// The placements of this many pieces instead, the given queens among them, of which so many are
    /// rooks. Placements that differ only in which pieces are the queens are different.
    pub fn with_pieces(self, pieces: usize, rooks: usize) -> Result<Self> {
        Ok(Self { any: self.any.with_pieces(pieces, rooks)?, ..self })
    }

    /// Only the first placement of each class under the turns and mirrors that keep the problem.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { any: self.any.unique(), ..self }
    }

    /// Counts by this method. The default is that of the checkpoint, or else the fastest.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// The board and the given queens.
    pub fn given(&self) -> &Placement {
        &self.any.given
    }

    /// Counts the placements.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        if let Some(puzzle) = self.as_puzzle() {
            return self.count_puzzle(&puzzle, options, control);
        } else if self.method.or(Method::of_checkpoint(options)?) == Some(Method::General) {
            return self.any.count(options, control);
        } else if let Some(square) = self.as_square() {
            return square.count(options, control);
        } else if let Some(triangle) = self.as_triangle() {
            return triangle.count(options, control);
        }
        let blocked = Blocked::new(&self.any)?;
        let offered: &[Method] = match &blocked {
            Some(blocked) if blocked.is_dense() => &[Method::Colours, Method::General],
            Some(_) => &[Method::General, Method::Colours],
            None => &[Method::General],
        };
        let method = Method::choose(&self.any.problem()?, self.method, offered, options)?;
        match blocked.filter(|_| method == Some(Method::Colours)) {
            Some(blocked) => blocked.count(options, control),
            None => self.any.count(options, control),
        }
    }

    /// With one star the general solver counts, unless the puzzle's solver proves that there is nothing
    /// to count. With more, unit u of the plan `stars-1` has the solutions whose top and bottom rows
    /// have their first stars in columns ⌊u / N⌋ and u mod N, from 0.
    fn count_puzzle(&self, puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Count> {
        let (problem, board) = (self.any.problem()?, &self.given().board);
        let offered: &[Method] = if board.stars() == 1 { &[Method::General] } else { &[] };
        if Method::choose(&problem, self.method, offered, options)?.is_some() {
            let is_refuted =
                !options.is_audit() && puzzle.find(1, control)? == (Vec::new(), Status::Complete);
            return self.any.count_unless(is_refuted, options, control);
        }
        let side = board.side();
        let worker = |unit: u64, control: &Control| {
            let columns = [unit as usize / side, unit as usize % side];
            Ok(puzzle.count_part(columns, control).map(Tally::of))
        };
        problem.count(
            Workload::new("stars-1", (side * side) as u64, 1 << 20),
            options,
            control,
            &worker,
        )
    }

    /// One whole placement, or the proof that there is none. For a region puzzle with a solution,
    /// also whether that is the only one, once that is known.
    pub(crate) fn solve(&self, control: &Control) -> Result<(Answer, Option<bool>)> {
        let board = &self.given().board;
        if board.is_plain_square() {
            return Ok((Completion::new(self.given().clone())?.solve(control)?, None));
        } else if self.any.is_bare() && board.shape() == Shape::Triangle {
            return Ok((Answer::with(Status::Found, triangle::place(board.side())?), None));
        }
        let (found, status) = match self.as_puzzle() {
            Some(puzzle) => puzzle.find(2, control)?,
            None => self.any.find(if board.has_regions() { 2 } else { 1 }, control)?,
        };
        let is_settled = board.has_regions() && status == Status::Complete && !found.is_empty();
        let is_unique = is_settled.then_some(found.len() == 1);
        let status = match status {
            Status::Stopped => status,
            _ if found.is_empty() => Status::Infeasible,
            _ => Status::Found,
        };
        let mut answer = Answer::without(status, board.clone());
        answer.placement = found.into_iter().next();
        Ok((answer, is_unique))
    }

    /// The same problem for the square's own solvers, if they take it.
    pub(crate) fn as_square(&self) -> Option<square::Placements> {
        let queens_general::Placements { given, pieces, rooks, unique } = &self.any;
        let board = &given.board;
        let is_square =
            board.shape() == Shape::Square && !board.is_variant() && board.scores().is_none();
        (is_square && self.any.is_bare() && *pieces == board.side()).then_some(())?;
        let all =
            square_of(board.side(), *unique, board.is_torus()).ok()?.with_rooks(*rooks).ok()?;
        Some(self.method.into_iter().fold(all, square::Placements::with_method))
    }

    /// The same for the solver of region puzzles.
    fn as_puzzle(&self) -> Option<Puzzle> {
        let queens_general::Placements { given, pieces, rooks, unique } = &self.any;
        let is_whole = *pieces as u64 == given.board.full_size() && *rooks == 0 && !unique;
        (is_whole && given.board.has_regions()).then(|| Puzzle::new(given.clone()).ok())?
    }

    /// The same for the triangle's.
    fn as_triangle(&self) -> Option<triangle::Placements> {
        let board = &self.given().board;
        (self.any.is_bare() && board.shape() == Shape::Triangle).then_some(())?;
        let all = triangle::Placements::new(board.side()).ok()?.with_queens(self.any.pieces);
        let all = if self.any.unique { all.unique() } else { all };
        Some(self.method.into_iter().fold(all, triangle::Placements::with_method))
    }
}

impl Enumerable for Placements {
    fn total(&self, control: &Control) -> Result<Total> {
        self.count(&Options::default(), control).map(Total::from)
    }

    fn each_batch(
        &self,
        control: &Control,
        visit: &mut dyn FnMut(Batch) -> bool,
    ) -> Result<Status> {
        match (self.as_square(), self.as_triangle(), self.as_puzzle()) {
            (Some(square), ..) if self.any.rooks == 0 => square.each_batch(control, visit),
            (_, Some(triangle), _) => triangle.each_batch(control, visit),
            (.., Some(puzzle)) => puzzle.each_batch(control, visit),
            _ => self.any.each_batch(control, visit),
        }
    }
}

pub(crate) fn square_of(side: usize, unique: bool, torus: bool) -> Result<square::Placements> {
    let all = square::Placements::new(side)?;
    let all = if torus { all.on_torus() } else { all };
    Ok(if unique { all.unique() } else { all })
}
