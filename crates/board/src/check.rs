//! The checker. It shares no code with any solver.

use std::fmt::{self, Display};

use foldhash::{HashSet, HashSetExt};

use super::lines::Direction;
use super::{Board, Placement};

/// A piece and where it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece {
    /// Its coordinates, from 1.
    pub cell: Vec<u32>,
    /// Whether it is a rook rather than a queen.
    pub is_rook: bool,
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coordinates: Vec<String> = self.cell.iter().map(u32::to_string).collect();
        write!(f, "{} [{}]", if self.is_rook { "rook" } else { "queen" }, coordinates.join(","))
    }
}

/// Why a placement is rejected.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A piece is not on the board.
    OffBoard(Piece),
    /// A piece stands on a blocked cell.
    Blocked(Piece),
    /// A piece stands on the cell of an earlier one.
    Repeated(Piece),
    /// Two pieces share a line or a region, or one leaps at the other.
    #[non_exhaustive]
    Attack {
        /// The earlier piece, queens counting before rooks.
        first: Piece,
        /// The earliest piece that meets one before it.
        second: Piece,
        /// The line, in words.
        line: String,
    },
    /// Something that the placement states is untrue, such as its size or score.
    FalseClaim(String),
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard(piece) if piece.cell.contains(&0) => {
                write!(f, "{piece} is off the board, whose coordinates start at 1")
            }
            Self::OffBoard(piece) => write!(f, "{piece} is off the board"),
            Self::Blocked(piece) => write!(f, "{piece} is on a blocked cell"),
            Self::Repeated(piece) => write!(f, "{piece} repeats an occupied cell"),
            Self::Attack { first, second, line } => {
                write!(f, "{first} attacks {second} along {line}")
            }
            Self::FalseClaim(claim) => f.write_str(claim),
        }
    }
}

impl std::error::Error for Fault {}

impl Placement {
    /// Checks that every piece is on a free cell of the board and that none attacks another.
    /// The time is linear in the number of pieces.
    ///
    /// ```
    /// use queens_board::Placement;
    ///
    /// assert!(Placement::from_columns([2, 4, 1, 3])?.check().is_ok());
    /// let fault = Placement::from_columns([2, 4, 3, 1])?.check().unwrap_err();
    /// assert_eq!(fault.to_string(), "queen [2,4] attacks queen [3,3] along an antidiagonal");
    /// # Ok::<(), queens_board::Error>(())
    /// ```
    pub fn check(&self) -> Result<(), Fault> {
        if !self.rooks.is_empty() && !self.board.takes_rooks() {
            let board =
                if self.board.stars > 1 { &"puzzle" as &dyn Display } else { &self.board.shape };
            return Err(Fault::FalseClaim(format!("a {board} has no rooks")));
        }
        if let Some(index) = self.cells().position(|cell| !self.board.contains(cell)) {
            return Err(Fault::OffBoard(self.piece(index)));
        }
        if !self.board.blocked.is_empty() {
            let blocked = self.board.blocked.iter();
            // Either side may have millions of cells, so the table is that of the smaller.
            let blocked: HashSet<&[u32]> = if blocked.len() <= self.queens.len() {
                blocked.collect()
            } else {
                let taken: HashSet<&[u32]> = self.cells().collect();
                blocked.filter(|cell| taken.contains(cell)).collect()
            };
            if let Some(index) = self.cells().position(|cell| blocked.contains(cell)) {
                return Err(Fault::Blocked(self.piece(index)));
            }
        }
        let directions = Direction::all(&self.board);
        let clashes = directions.iter().filter_map(|way| Some((self.first_clash(way)?, way)));
        let clash = clashes.min_by_key(|&(index, _)| index);
        let is_sooner =
            |([_, second], _): &([usize; 2], _)| clash.is_none_or(|(index, _)| *second < index);
        match (self.attacks_off_lines().into_iter().next().filter(is_sooner), clash) {
            (Some((pair, line)), _) => match pair.map(|index| self.piece(index)) {
                [first, second] if first == second => Err(Fault::Repeated(second)),
                [first, second] => Err(Fault::Attack { first, second, line }),
            },
            (None, Some((index, direction))) => Err(self.attack(index, direction)),
            (None, None) => Ok(()),
        }
    }

    /// The piece at this place among the [cells](Self::cells).
    pub fn piece(&self, index: usize) -> Piece {
        let cell = self.cells().nth(index).unwrap_or_default().to_vec();
        Piece { cell, is_rook: index >= self.queens.len() }
    }

    /// The first piece whose line in this direction is attacked by an earlier one.
    fn first_clash(&self, direction: &Direction) -> Option<usize> {
        let mut attacked = LineSet::new(direction.lines, self.queens.len() + self.rooks.len());
        let queen = self.queens.iter().position(|cell| !attacked.insert(direction.line(cell)));
        queen.or_else(|| {
            let straight = direction.is_straight();
            let rook = self.rooks.iter().map(|cell| direction.line(cell)).position(|line| {
                if straight { !attacked.insert(line) } else { attacked.contains(line) }
            });
            rook.map(|index| self.queens.len() + index)
        })
    }

    fn attack(&self, index: usize, direction: &Direction) -> Fault {
        let second = self.piece(index);
        if self.cells().take(index).any(|cell| cell == second.cell) {
            return Fault::Repeated(second);
        }
        let line = direction.line(&second.cell);
        let first = self.cells().position(|cell| direction.line(cell) == line).unwrap_or(index);
        let line = direction.describe(&self.board, &second.cell);
        Fault::Attack { first: self.piece(first), second, line }
    }
}

/// The same check for a stream of full solutions of one square, of side 32 at most.
pub struct ColumnChecker {
    side: usize,
    /// For each cell, its line in each of the four directions, as a bit.
    lines: Vec<[u64; 4]>,
}

impl ColumnChecker {
    /// A checker for the solutions of this square.
    pub fn new(board: &Board) -> Self {
        let (directions, side) = (Direction::all(board), board.side as u32);
        let cells = (1..=side).flat_map(|row| (1..=side).map(move |column| [row, column]));
        let lines = cells.map(|cell| std::array::from_fn(|way| 1 << directions[way].line(&cell)));
        Self { side: board.side, lines: lines.collect() }
    }

    /// Whether these columns, one for each row and from 1, are a solution.
    pub fn accepts(&self, columns: &[u32]) -> bool {
        let (mut held, mut shared) = ([0; 4], [0; 4]);
        for (row, &column) in self.lines.chunks_exact(self.side).zip(columns) {
            let Some(lines) = row.get((column as usize).wrapping_sub(1)) else { return false };
            for way in 0..4 {
                shared[way] |= held[way] & lines[way];
                held[way] |= lines[way];
            }
        }
        columns.len() == self.side && shared == [0; 4]
    }
}

/// A set of line numbers whose size follows the pieces, however large the board is.
enum LineSet {
    /// Line k is bit k mod 64 of word ⌊k / 64⌋.
    Dense(Vec<u64>),
    Sparse(HashSet<u64>),
}

impl LineSet {
    fn new(lines: u64, pieces: usize) -> Self {
        if lines <= 256 * pieces as u64 + 64 {
            Self::Dense(vec![0; lines.div_ceil(64) as usize])
        } else {
            Self::Sparse(HashSet::with_capacity(pieces))
        }
    }

    /// Adds the line; false if it was there already.
    #[inline(always)]
    fn insert(&mut self, line: u64) -> bool {
        match self {
            Self::Dense(seen) => {
                let (word, bit) = (&mut seen[line as usize / 64], 1 << (line % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            }
            Self::Sparse(seen) => seen.insert(line),
        }
    }

    fn contains(&self, line: u64) -> bool {
        match self {
            Self::Dense(seen) => seen[line as usize / 64] >> (line % 64) & 1 == 1,
            Self::Sparse(seen) => seen.contains(&line),
        }
    }
}
