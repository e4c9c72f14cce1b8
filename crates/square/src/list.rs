//! Lists the solutions of the square in lexicographic order.
//!
//! Backtracking fills the first rows. Most of its work would go into the last rows, so their
//! placements are looked up in a table instead, by the columns that are left.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use queens_board::{ColumnChecker, Error, Result, Status};
use queens_general as general;
use queens_job::simd::{bits, vectorized};
use queens_job::{Batch, Batching, Control, Enumerable, Options, Outbox, Total, Visit};

use super::count::torus::has_solutions;
use super::{Placements, stabilizer_if_first};

/// The solutions of a full batch.
const BATCH: usize = 2048;

/// The table has fewer placements than this.
const MAX_TAILS: usize = 6_000_000;

/// The solutions come in lexicographic order, soon after they are found.
impl Enumerable for Placements {
    fn total(&self, control: &Control) -> Result<Total> {
        self.count(&Options::default(), control).map(Total::from)
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let (board, side) = (self.board()?, self.side);
        if self.rooks > 0 {
            let all = general::Placements::new(board)?.with_pieces(self.side, self.rooks)?;
            return if self.unique { all.unique() } else { all }.each_batch(control, visit);
        }
        if self.torus && !has_solutions(side) {
            return Ok(Status::Complete);
        }
        let grid = Grid { side, torus: self.torus };
        let (tails, checker) = (&Tails::new(grid), &ColumnChecker::new(&board));
        // The first queen of the least member of a class is in the left half.
        let starts = grid.prefixes(side.saturating_sub(12).min(side / 3).max(side / 8));
        let starts =
            starts.take_while(|start| !self.unique || 2 * usize::from(start.columns[0]) < side);
        let search = |start: Prefix, out: Outbox<u32>| {
            let columns = std::array::from_fn(|row| start.columns[row % 32]);
            let mut lister = Lister { placements: self, tails, checker, out, columns };
            lister.extend(start.rows, start.attacks) && lister.out.hand_over()
        };
        let visit = |columns| visit(Batch::of_columns(board.clone(), columns));
        Batching { width: side, placements: BATCH }.list(control, starts, search, visit)
    }
}

#[derive(Debug, Clone, Copy)]
struct Grid {
    side: usize,
    torus: bool,
}

/// What the queens above attack in a row: by their columns, and along each kind of diagonal.
#[derive(Debug, Clone, Copy, Default)]
struct Attacks {
    columns: u32,
    rightwards: u32,
    leftwards: u32,
}

/// Queens on the first rows.
#[derive(Debug, Clone, Copy, Default)]
struct Prefix {
    rows: usize,
    columns: [u8; 32],
    attacks: Attacks,
}

impl Grid {
    fn all(self) -> u32 {
        u32::MAX >> (32 - self.side)
    }

    fn free(self, attacks: Attacks) -> u32 {
        self.all() & !(attacks.columns | attacks.rightwards | attacks.leftwards)
    }

    /// The attacks on the next row, after a queen in this one.
    #[inline(always)]
    fn below(self, attacks: Attacks, column: usize) -> Attacks {
        let queen = 1 << column;
        let (rightwards, leftwards) = (attacks.rightwards | queen, attacks.leftwards | queen);
        let (columns, last, wraps) =
            (attacks.columns | queen, self.side - 1, u32::from(self.torus));
        Attacks {
            columns,
            rightwards: (rightwards << 1 & self.all()) | (rightwards >> last & wraps),
            leftwards: leftwards >> 1 | (leftwards & wraps) << last,
        }
    }

    /// The placements of the first rows, in order.
    fn prefixes(self, rows: usize) -> impl Iterator<Item = Prefix> {
        let mut stack = vec![Prefix::default()];
        std::iter::from_fn(move || {
            loop {
                let prefix = stack.pop()?;
                if prefix.rows == rows {
                    return Some(prefix);
                }
                for column in bits(self.free(prefix.attacks).reverse_bits()).map(|bit| 31 - bit) {
                    let attacks = self.below(prefix.attacks, column);
                    let mut longer = Prefix { rows: prefix.rows + 1, attacks, ..prefix };
                    longer.columns[prefix.rows] = column as u8;
                    stack.push(longer);
                }
            }
        })
    }
}

/// The placements of the last rows, grouped by their set of columns and in order within a group.
struct Tails {
    board: Grid,
    rows: usize,
    /// `ranks[i][c]` is c choose i + 1, so that the sets of columns have consecutive numbers.
    ranks: [[u32; 32]; 8],
    /// In vectors.
    starts: Vec<u32>,
    /// The attacks on the tail's first row that would hit it: rightwards low, leftwards high.
    /// Groups are filled up with all ones, which every row above hits.
    words: Vec<[u64; 8]>,
    columns: Vec<[[u8; 8]; 8]>,
}

impl Tails {
    fn new(board: Grid) -> Self {
        let side = board.side;
        let orders = |rows: usize| (side - rows + 1..=side).fold(1usize, usize::saturating_mul);
        let rows = (0..=side / 2).rev().find(|&rows| orders(rows) <= MAX_TAILS).unwrap_or(0);
        let mut ranks = [[0; 32]; 8];
        for (size, column) in (0..8).flat_map(|size| (1..32).map(move |column| (size, column))) {
            let smaller = if size == 0 { 1 } else { ranks[size - 1][column - 1] };
            ranks[size][column] = ranks[size][column - 1] + smaller;
        }
        let (starts, words, columns) = Default::default();
        let mut tails = Self { board, rows, ranks, starts, words, columns };
        let mut groups = vec![Vec::new(); orders(rows) / (1..=rows).product::<usize>()];
        for tail in board.prefixes(rows) {
            groups[tails.rank(tail.attacks.columns)]
                .push(std::array::from_fn(|row| tail.columns[row]));
        }
        tails.starts.push(0);
        for group in groups {
            for members in group.chunks(8) {
                let (mut words, mut columns) = ([u64::MAX; 8], [[0; 8]; 8]);
                words.iter_mut().zip(members).for_each(|(word, tail)| *word = tails.word(tail));
                columns[..members.len()].copy_from_slice(members);
                tails.words.push(words);
                tails.columns.push(columns);
            }
            tails.starts.push(tails.words.len() as u32);
        }
        tails
    }

    #[inline(always)]
    fn rank(&self, columns: u32) -> usize {
        bits(columns).zip(&self.ranks).map(|(column, ranks)| ranks[column % 32] as usize).sum()
    }

    fn word(&self, columns: &[u8; 8]) -> u64 {
        let Grid { side, torus } = self.board;
        let bit = |column: usize| match column.checked_sub(side) {
            Some(inside) if inside < side => 1 << inside,
            _ => u64::from(torus) << (column % side),
        };
        let queens =
            columns.iter().take(self.rows).map(|&column| side + usize::from(column)).enumerate();
        queens.fold(0, |word, (row, column)| word | bit(column - row) | bit(column + row) << 32)
    }
}

/// Lists the solutions that begin with one prefix.
struct Lister<'a, 'out> {
    placements: &'a Placements,
    tails: &'a Tails,
    checker: &'a ColumnChecker,
    out: Outbox<'out, u32>,
    /// With room for a whole tail after any row.
    columns: [u8; 40],
}

impl Lister<'_, '_> {
    /// False when the list is to end.
    fn extend(&mut self, row: usize, attacks: Attacks) -> bool {
        let board = self.tails.board;
        if !self.out.step(1) {
            return false;
        }
        vectorized!(self.out.control.engine, simd => {
            for column in bits(board.free(attacks)) {
                self.columns[row % 32] = column as u8;
                let attacks = board.below(attacks, column);
                let goes_on = if row + 1 + self.tails.rows == board.side {
                    self.finish(simd, attacks)
                } else {
                    board.free(attacks) == 0 || self.extend(row + 1, attacks)
                };
                if !goes_on {
                    return false;
                }
            }
            true
        })
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, attacks: Attacks) -> bool {
        let tails = self.tails;
        if tails.rows > 0 && tails.board.free(attacks) == 0 {
            return true;
        }
        let word = u64::from(attacks.rightwards) | u64::from(attacks.leftwards) << 32;
        let rank = tails.rank(tails.board.all() ^ attacks.columns);
        let group = tails.starts[rank] as usize..tails.starts[rank + 1] as usize;
        for (words, columns) in
            tails.words[group.clone()].chunks(8).zip(tails.columns[group].chunks(8))
        {
            let mut fitting = 0;
            for (index, words) in words.iter().enumerate() {
                fitting |= (u64x8::load_array_ref(simd, words) & word).simd_eq(0).to_bitmask()
                    << (8 * index);
            }
            // On side 1 nothing is attacked, so the fillers fit too.
            for lane in bits(fitting).take(if tails.rows == 0 { 1 } else { 64 }) {
                if !self.accept(&columns[lane / 8][lane % 8]) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(never)]
    fn accept(&mut self, tail: &[u8; 8]) -> bool {
        let (side, rows) = (self.placements.side, self.tails.rows);
        self.columns[side - rows..][..8].copy_from_slice(tail);
        let queens = || (0..).zip(&self.columns[..side]).map(|(row, &at)| [row, at.into()]);
        if self.placements.unique && stabilizer_if_first(side, queens).is_none() {
            return true;
        }
        let start = self.out.batch.len();
        self.out.batch.extend(self.columns[..side].iter().map(|&column| u32::from(column) + 1));
        self.checker.accepts(&self.out.batch[start..])
            || self.out.fail(Error::self_check("a listed solution has an attack"))
    }
}
