//! The join of layers: one layer against a block of 512, in one OR for each row.
//!
//! The features are the cells. Bit i of a cell's vector says that a queen on that cell attacks
//! layer i of the block.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use queens_general::join::{BLOCK, Lanes, rule_out};
use queens_job::simd::bits;

use super::layer::ROWS;

/// The lanes of a plane that hold `bit`.
#[inline(always)]
fn where_equal<S: Simd>(simd: S, plane: &Lanes, bit: usize) -> u64x8<S> {
    plane.load(simd) ^ (bit as u64).wrapping_sub(1)
}

/// A block's columns in binary: for each row, the five bit planes of the column number.
pub(super) type Planes = [Lanes; 5];

/// Room after the last row lets any byte index a row, so the kernel needs no bounds check.
const CELLS: usize = ROWS * ROWS + 256;

/// A block's table, and room for the results of a scan. Its methods take the side as an argument,
/// so that a caller's constant unrolls their loops.
pub(super) struct Table {
    /// Cell (r, c) is at r·(side + 1) + c. Column `side` stands for an empty row and stays zero.
    cells: Box<[Lanes; CELLS]>,
    /// The lanes past the block's last layer.
    unused: Lanes,
    hit_queries: [u32; Self::CHUNK],
    hit_lanes: Box<[Lanes; Self::CHUNK]>,
}

impl Table {
    /// Queries between two passes over their hits.
    const CHUNK: usize = 64;

    pub(super) fn new() -> Self {
        Self {
            cells: Box::new([Lanes::default(); CELLS]),
            unused: Lanes::default(),
            hit_queries: [0; Self::CHUNK],
            hit_lanes: Box::new([Lanes::default(); Self::CHUNK]),
        }
    }

    /// Loads up to a block of layers, for queries `distance` layers away.
    #[inline(always)]
    pub(super) fn load_layers<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        layers: &[u8],
        distance: usize,
    ) {
        let stride = side + 1;
        self.cells[..side * stride].fill(Lanes::default());
        for (lane, layer) in layers.chunks_exact(side).enumerate() {
            for (row, &column) in layer.iter().take(ROWS - 1).enumerate() {
                self.cells[row * stride.min(ROWS) + usize::from(column)].set(lane);
            }
        }
        for row in 0..side {
            self.cells[row * stride + side] = Lanes::default();
        }
        self.finish(simd, side, layers.len() / side, distance);
    }

    /// Loads a block of `len` layers from its planes, for queries in the next layer.
    #[inline(always)]
    pub(super) fn load_planes<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        rows: &[Planes],
        len: usize,
    ) {
        for (planes, cells) in rows.iter().zip(self.cells.chunks_exact_mut(side + 1)) {
            let [ones, twos, fours, eights, sixteens] = planes;
            let (ones, twos) = (ones.load(simd), twos.load(simd));
            let low = [!ones & !twos, ones & !twos, !ones & twos, ones & twos];
            for (group, cells) in cells[..side].chunks_mut(4).enumerate() {
                let high = where_equal(simd, fours, group & 1)
                    & where_equal(simd, eights, group >> 1 & 1)
                    & where_equal(simd, sixteens, group >> 2);
                for (cell, &low) in cells.iter_mut().zip(&low) {
                    (high & low).store_array(&mut cell.0);
                }
            }
        }
        self.finish(simd, side, len, 1);
    }

    /// Turns "layer i has a queen here" into "a queen here attacks layer i". The nine attacked
    /// cells are a product of three rows and three columns, so two passes make them.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, side: usize, len: usize, distance: usize) {
        let stride = side + 1;
        for (line_step, cell_step) in [(stride, 1), (1, stride)] {
            for line in 0..side {
                for start in 0..distance.min(side) {
                    let (at, count) = (start * cell_step, (side - start).div_ceil(distance));
                    self.spread(simd, line * line_step + at, distance * cell_step, count);
                }
            }
        }
        self.unused = Lanes::from(len);
    }

    /// ORs each of `count` cells, `step` apart, with its two neighbours.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, mut at: usize, step: usize, count: usize) {
        let mut current = self.cells[at].load(simd);
        let mut with_previous = current;
        for _ in 1..count {
            let next = self.cells[at + step].load(simd);
            (with_previous | next).store_array(&mut self.cells[at].0);
            (with_previous, current, at) = (current | next, next, at + step);
        }
        with_previous.store_array(&mut self.cells[at].0);
    }

    /// Calls `hit(query, lane)` for each chosen query and each layer of the block that it fits.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        queries: &[u8],
        chosen: &[u32],
        mut hit: impl FnMut(u32, usize),
    ) {
        for chosen in chosen.chunks(Self::CHUNK) {
            let hits = self.scan_chunk(simd, side.min(ROWS - 1), queries, chosen);
            for (&query, lanes) in self.hit_queries.iter().zip(self.hit_lanes.iter()).take(hits) {
                for word in bits(lanes.load(simd).simd_ne(0).to_bitmask()) {
                    bits(lanes.0[word % 8]).for_each(|bit| hit(query, 64 * word + bit));
                }
            }
        }
    }

    /// Keeps the queries that fit some layer. About one in five does, which no branch predictor
    /// can learn, so each result is written, and the next overwrites it if it is empty.
    #[inline(always)]
    fn scan_chunk<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        queries: &[u8],
        chosen: &[u32],
    ) -> usize {
        let unused = self.unused.load(simd);
        let mut hits = 0;
        for &query in chosen {
            let columns = queries[query as usize * side..][..side].iter().enumerate();
            let cells = columns.map(|(row, &column)| row * (side + 1) + usize::from(column));
            let attacked = rule_out(unused, &self.cells[..], cells);
            (!attacked).store_array(&mut self.hit_lanes[hits % Self::CHUNK].0);
            self.hit_queries[hits % Self::CHUNK] = query;
            hits += usize::from(!attacked.simd_eq(u64::MAX).all_true());
        }
        hits
    }

    /// Calls `hit(i, j)`, with i < j, for the pairs of layers that can stand two layers apart.
    /// It leaves off between blocks when `is_stopped` says so.
    #[inline(always)]
    pub(super) fn pairs<S: Simd>(
        &mut self,
        simd: S,
        side: usize,
        layers: &[u8],
        is_stopped: impl Fn() -> bool,
        mut hit: impl FnMut(usize, usize),
    ) {
        let all: Vec<u32> = (0..(layers.len() / side) as u32).collect();
        for (block, members) in layers.chunks(BLOCK * side).enumerate() {
            if is_stopped() {
                return;
            }
            self.load_layers(simd, side, members, 2);
            let first = block * BLOCK;
            self.scan(simd, side, layers, &all[..first + members.len() / side], |query, lane| {
                if (query as usize) < first + lane {
                    hit(query as usize, first + lane);
                }
            });
        }
    }
}
