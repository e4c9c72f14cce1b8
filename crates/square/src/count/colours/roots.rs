//! The *roots* of the search: the placements of one colour's queens on the even columns.

use itertools::Itertools;
use queens_job::simd::bits;

use super::packer::LANES;
use super::plan::{Plan, Unit};

/// One colour's cells. On even columns its rows have the colour's own parity: 0 for black.
#[derive(Debug, Clone, Copy)]
pub(super) struct Colour {
    pub(super) side: usize,
    pub(super) parity: usize,
}

impl Colour {
    /// Black and white.
    pub(super) fn both(side: usize) -> [Self; 2] {
        [0, 1].map(|parity| Self { side, parity })
    }

    /// The colour's own lines of a parity, where black has these.
    pub(super) fn own_lines(self, parity: usize, black: u32) -> u32 {
        if self.parity == 0 { black } else { black ^ ((1 << ((self.side + 1 - parity) / 2)) - 1) }
    }

    /// The colour's rows on the odd columns, where black has these of their parity.
    pub(super) fn extension_rows(self, black: u32) -> u32 {
        self.own_lines(self.parity ^ 1, black)
    }

    /// The board's number for one of the rows that meet the columns of a parity.
    pub(super) fn board_row(self, columns: usize, row: usize) -> usize {
        2 * row + (self.parity ^ columns)
    }

    /// A colour has every other antidiagonal and diagonal, so 32 bits hold a set of either. In a
    /// row, the j-th column of a parity lies on those with these numbers plus j.
    pub(super) fn first_diagonals(self, columns: usize, row: usize) -> [usize; 2] {
        let row = self.board_row(columns, row);
        [(row + columns) / 2, (columns + self.side - 1 - row) / 2]
    }

    /// Some rows that meet the columns of a parity, from the middle of the board outwards. The
    /// middle ones are attacked the most, so this order keeps a search narrow.
    pub(super) fn middle_first(self, columns: usize, rows: u32) -> Vec<usize> {
        let from_middle = |&row: &usize| (2 * self.board_row(columns, row)).abs_diff(self.side - 1);
        bits(rows).sorted_by_key(from_middle).collect()
    }

    /// False if so many queens cannot all have this colour.
    ///
    /// With x and y measured from the centre, Σ(x + y)² + Σ(x − y)² = 2·Σx² + 2·Σy². The left side
    /// is least on the innermost diagonals, and the right side greatest on the outermost lines.
    pub(super) fn may_hold(self, queens: usize) -> bool {
        let squares = |lines: usize, first: usize, step: usize| {
            (first..lines)
                .step_by(step)
                .map(|line| (2 * line).abs_diff(lines - 1).pow(2))
                .sorted_unstable()
        };
        let innermost = |first| squares(2 * self.side - 1, first, 2).take(queens).sum::<usize>();
        let outermost: usize = squares(self.side, 0, 1).rev().take(queens).sum();
        innermost(self.parity) + innermost((self.parity + self.side - 1) % 2) <= 4 * outermost
    }

    /// Adds the antidiagonals and diagonals of each root, where black has these rows and even columns.
    pub(super) fn list_roots(
        self,
        plan: &Plan,
        [rows, columns]: [u32; 2],
        roots: &mut Vec<[u32; 2]>,
    ) {
        let row = |row| (self.first_diagonals(0, row), plan.open[0][self.board_row(0, row)]);
        let rows = self.middle_first(0, self.own_lines(self.parity, rows));
        let mut rows = Vec::from_iter(rows.into_iter().map(row));
        // The row of a given queen goes first.
        rows.sort_by_key(|&(_, open)| open & open.wrapping_sub(1) != 0);
        extend(&rows, self.own_lines(0, columns), [0; 2], roots);
    }
}

/// Each row comes with its first diagonals and its open even columns.
fn extend(rows: &[([usize; 2], u32)], columns: u32, taken: [u32; 2], roots: &mut Vec<[u32; 2]>) {
    let Some((&([a, b], open), rows)) = rows.split_first() else { return roots.push(taken) };
    for column in bits(columns & open & !(taken[0] >> a | taken[1] >> b)) {
        let taken = [taken[0] | 1 << (a + column), taken[1] | 1 << (b + column)];
        let columns = columns ^ 1 << column;
        if let [([a, b], open)] = *rows {
            // One column is left. Whether it is free is a coin toss, so this has no branch.
            roots.push([taken[0] | columns << a, taken[1] | columns << b]);
            let is_attacked = columns & (!open | taken[0] >> a | taken[1] >> b) != 0;
            roots.truncate(roots.len() - usize::from(is_attacked));
        } else {
            extend(rows, columns, taken, roots);
        }
    }
}

impl<'a> Unit<'a> {
    /// The units of a lopsided split would have by far the most roots, and hold nothing.
    pub(super) fn may_have_solutions(self, side: usize) -> bool {
        Colour::both(side).iter().all(|&colour| colour.may_hold(self.queens(colour)))
    }

    /// Black's sets of the rows that have a colour's roots.
    pub(super) fn root_rows(self, colour: Colour) -> &'a [u32] {
        [self.even_rows, self.odd_rows][colour.parity]
    }

    pub(super) fn queens(self, colour: Colour) -> usize {
        let black = (self.even_rows[0].count_ones() + self.odd_rows[0].count_ones()) as usize;
        [black, colour.side - black][colour.parity]
    }
}

/// Roots as the search takes them. Each array is filled up with zeros to whole vectors.
pub(super) struct Roots {
    /// What the search starts each root's leaves from.
    pub(super) tags: Vec<u16>,
    /// For each row that meets the odd columns, those that each root leaves free.
    pub(super) free: Vec<Vec<u16>>,
    pub(super) len: usize,
}

impl Roots {
    /// A colour's roots, where black has these rows and each set of even columns in turn.
    ///
    /// A root's tag is the number of its table, above a set of odd columns. White has the lines that
    /// black lacks, so its tags start with all columns, and its leaves end with those of black.
    pub(super) fn new(plan: &Plan, colour: Colour, rows: u32, batch: &[u32]) -> Self {
        let (mut roots, mut tags) = (Vec::new(), Vec::new());
        for (table, &columns) in (0..).zip(batch) {
            colour.list_roots(plan, [rows, columns], &mut roots);
            tags.resize(roots.len(), colour.own_lines(1, table << plan.lines(1)) as u16);
        }
        let len = roots.len();
        roots.resize(len.next_multiple_of(LANES), [u32::MAX; 2]);
        tags.resize(roots.len(), 0);
        let free = (0..(colour.side + colour.parity) / 2).map(|row| {
            let ([a, b], open) =
                (colour.first_diagonals(1, row), plan.open[1][colour.board_row(1, row)]);
            roots.iter().map(|taken| (open & !(taken[0] >> a | taken[1] >> b)) as u16).collect()
        });
        Self { tags, free: free.collect(), len }
    }
}
