//! A node's prices in floating point: the masses that a scaling starts from.

use std::ops::Range;

use super::float::{LEAST_EXPONENT, exp2};
use super::node::{COLUMN, Node, ROW};

#[derive(Debug, Default)]
pub(super) struct Masses {
    /// The cells' lines, packed for the sweeps.
    pub(super) cells: Vec<[u16; 4]>,
    /// Each row's cells.
    pub(super) rows: Vec<Range<usize>>,
    /// The masses and factors, as exponents and as powers of 2. The queens come first, then the
    /// lines, then with rooks each cell's rook and two factors, and last the limit on rooks.
    pub(super) exponents: Vec<f32>,
    pub(super) powers: Vec<f32>,
}

/// What follows the queens in `exponents` or in `powers`.
pub(super) struct Factors<'a> {
    pub(super) lines: &'a [f32],
    /// For each cell: its rook, and then the two factors.
    pub(super) rooks: &'a [[f32; 3]],
    pub(super) rook_limit: f32,
}

impl<'a> Factors<'a> {
    #[inline(always)]
    pub(super) fn of<const ROOKS: usize>(all: &'a [f32], node: &Node<ROOKS>) -> Self {
        let (lines, rest) = all[node.cells.len()..].split_at(node.prices.len());
        Self { lines, rooks: rest.as_chunks().0, rook_limit: all[all.len() - 1] }
    }
}

impl Masses {
    /// Takes the masses from a node's reduced costs.
    pub(super) fn load<const ROOKS: usize>(&mut self, node: &Node<ROOKS>) {
        self.cells.clear();
        self.cells.extend(node.cells.iter().map(|cell| cell.lines));
        self.rows.resize(node.ends[ROW], 0..0);
        for (index, cell) in node.cells.iter().enumerate() {
            self.rows[cell.line(ROW)].end = index + 1;
        }
        let mut start = 0;
        for row in &mut self.rows {
            row.start = std::mem::replace(&mut start, row.end);
        }
        self.exponents.clear();
        self.exponents.extend(node.cells.iter().map(|cell| cell.reduced));
        self.exponents.resize(node.cells.len() + node.ends[COLUMN], 0.0);
        self.exponents.extend(node.prices[node.ends[COLUMN]..].iter().map(|&price| price as f32));
        // Like a column's, the factor of a line that must be full has no limit to be measured from.
        for &line in &node.needed {
            self.exponents[node.cells.len() + usize::from(line)] = 0.0;
        }
        for part in node.cells.iter().flat_map(|cell| &cell.rook) {
            self.exponents.extend([part.reduced, part.prices[0] as f32, part.prices[1] as f32]);
        }
        self.exponents.push(node.rook_price as f32);
        self.powers.resize(self.exponents.len(), 0.0);
        let per_cost = -1.0 / node.temperature;
        for (exponent, power) in self.exponents.iter_mut().zip(&mut self.powers) {
            let scaled = *exponent * per_cost;
            *exponent = if scaled > LEAST_EXPONENT { scaled } else { LEAST_EXPONENT };
            *power = exp2(*exponent);
        }
    }

    /// The indices of each row's cells.
    #[inline(always)]
    pub(super) fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows.iter().cloned()
    }

    /// The masses of a queen and of a rook on a cell, relative to its row's largest.
    #[inline(always)]
    pub(super) fn of_cell<const ROOKS: usize>(&self, node: &Node<ROOKS>, index: usize) -> [f32; 2] {
        let cell = &node.cells[index];
        let rook = node.cells.len() + node.prices.len() + 3 * index;
        [
            if cell.may_be_queen() { self.powers[index] } else { 0.0 },
            if cell.may_be_rook() { self.powers[rook] } else { 0.0 },
        ]
    }
}
