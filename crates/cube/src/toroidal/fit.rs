//! Which of these layers fit on which of these boards?
//!
//! It is a bit-sliced join. A block of 512 boards is stored as one vector for each cell, which says
//! on which of them the cell is blocked, so a layer costs one OR for each row. Many layers that
//! begin alike need only meet the boards on which that beginning fits.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use itertools::Itertools;
use queens_general::join::BLOCK;
use queens_job::simd::{Engine, bits, vectorized};

use crate::layer::Layer;

/// So many layers pay for blocks of their own: to build one takes as long as 600 layers do, and a
/// row leaves two thirds of the boards.
const LONG_RUN: usize = 1000;

/// Squares with blocked cells.
pub(super) struct Boards {
    pub(super) side: usize,
    /// The blocked columns of rows. Boards may share them.
    pub(super) rows: Vec<u32>,
    /// The first of each board's rows, which is its name.
    pub(super) starts: Vec<u32>,
}

/// Board i of a block is bit ⌊i / 16⌋ of word i mod 16.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slice([u32; 16]);

impl Boards {
    /// Each board with the index of each layer that fits on it. It is fastest on sorted layers.
    pub(super) fn fit(&self, layers: &[Layer], engine: Engine) -> Vec<[u32; 2]> {
        let table = vec![[Slice([0; 16]); 32]; self.side];
        let mut join = Join { boards: self, layers, engine, table, pairs: Vec::new() };
        join.split(&self.starts, 0..layers.len(), 0);
        join.pairs
    }

    /// The same, in a double loop.
    pub(super) fn fit_plainly(&self, layers: &[Layer]) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for &start in &self.starts {
            let rows = &self.rows[start as usize..][..self.side];
            let fits = |layer: &Layer| rows.iter().zip(layer).all(|(row, at)| row >> at & 1 == 0);
            pairs.extend(layers.iter().positions(fits).map(|at| [start, at as u32]));
        }
        pairs
    }
}

type Run = std::ops::Range<usize>;

struct Join<'a> {
    boards: &'a Boards,
    layers: &'a [Layer],
    engine: Engine,
    /// The block, by row and column.
    table: Vec<[Slice; 32]>,
    pairs: Vec<[u32; 2]>,
}

impl Join<'_> {
    /// These layers agree above this row, and fit on these boards so far.
    fn split(&mut self, starts: &[u32], run: Run, row: usize) {
        let (mut short_runs, mut first) = (Vec::<Run>::new(), run.start);
        for alike in self.layers[run.clone()].chunk_by(|a, b| a[row] == b[row]) {
            let part = first..first + alike.len();
            first = part.end;
            if part.len() < LONG_RUN.min(run.len()) || row + 1 == self.boards.side {
                short_runs.push(part);
                continue;
            }
            let (mut fitting, mut len) = (vec![0; starts.len()], 0);
            for &start in starts {
                fitting[len] = start;
                len +=
                    usize::from(self.boards.rows[start as usize + row] >> alike[0][row] & 1 == 0);
            }
            self.split(&fitting[..len], part, row + 1);
        }
        for block in starts.chunks(BLOCK).filter(|_| !short_runs.is_empty()) {
            self.gather(block, row);
            vectorized!(self.engine, simd => {
                self.transpose(simd, row);
                for run in &short_runs {
                    self.scan(simd, block, run.clone(), row);
                }
            });
        }
    }

    /// Leaves each board's rows in its word of vector ⌊i / 16⌋. Unused lanes are all blocked.
    fn gather(&mut self, block: &[u32], first_row: usize) {
        let table = &mut self.table[first_row..];
        if block.len() < BLOCK {
            table.fill([Slice([u32::MAX; 16]); 32]);
        }
        for (lane, &start) in block.iter().enumerate() {
            for (vectors, &row) in
                table.iter_mut().zip(&self.boards.rows[start as usize + first_row..])
            {
                vectors[lane / 16 % 32].0[lane % 16] = row;
            }
        }
    }

    /// Each row is sixteen 32 × 32 bit matrices side by side.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, first_row: usize) {
        for vectors in &mut self.table[first_row..] {
            for distance in [16, 8, 4, 2, 1] {
                let low_bits = u32::MAX / ((1 << distance) + 1);
                for pair in vectors.chunks_exact_mut(2 * distance as usize) {
                    let (lows, highs) = pair.split_at_mut(distance as usize);
                    for (Slice(low), Slice(high)) in lows.iter_mut().zip(highs) {
                        let (a, b) =
                            (u32x16::load_array_ref(simd, low), u32x16::load_array_ref(simd, high));
                        let swapped = ((a >> distance) ^ b) & low_bits;
                        (a ^ (swapped << distance)).store_array(low);
                        (b ^ swapped).store_array(high);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, block: &[u32], run: Run, first_row: usize) {
        let table = &self.table[first_row..];
        for (index, layer) in (run.start as u32..).zip(&self.layers[run]) {
            let mut blocked = u32x16::splat(simd, 0);
            for (vectors, &column) in table.iter().zip(&layer[first_row..]) {
                blocked |= u32x16::load_array_ref(simd, &vectors[usize::from(column) % 32].0);
            }
            if blocked.simd_eq(u32::MAX).to_bitmask() != 0xffff {
                let mut words = [0; 16];
                (!blocked).store_array(&mut words);
                add_pairs(&words, block, index, &mut self.pairs);
            }
        }
    }
}

#[inline(never)]
fn add_pairs(fitting: &[u32; 16], block: &[u32], layer: u32, pairs: &mut Vec<[u32; 2]>) {
    for (word, &boards) in fitting.iter().enumerate() {
        bits(boards).for_each(|bit| pairs.push([block[16 * bit + word], layer]));
    }
}
