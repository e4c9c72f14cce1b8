//! Lists the tight layers of a full cube, one from each class of the square's symmetries.
//!
//! The N layers share out the N² cells of the square, and each has at most one queen on a
//! diagonal. So every layer has a queen on both main diagonals, and each of the four diagonals
//! beside them is missed by exactly one layer. Call a layer *tight* when it has a queen on all
//! six. At most four layers are not tight, so from side 15, where there are five disjoint
//! triples, every full cube has three tight layers in a row. Below 15, tight means the two main
//! diagonals alone.

use std::sync::Mutex;

use queens_board::Result;
use queens_job::simd::{bits, vectorized};
use queens_job::{Control, locked, threads};
use queens_square::stabilizer_if_first;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::layer::{Layer, ROWS, canonical_key, centre_out};

/// Which layers count as tight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tightness {
    pub(super) side: usize,
    /// A tight layer has a queen on each diagonal within this distance of a main one.
    pub(super) reach: usize,
}

/// A layer being filled. Cell (r, c) is on diagonal c − r + side − 1 and antidiagonal c + r.
#[derive(Clone, Copy, Default)]
struct Partial {
    layer: Layer,
    rows: u32,
    columns: u32,
    diagonals: u64,
    antidiagonals: u64,
}

impl Tightness {
    pub(super) fn for_side(side: usize) -> Self {
        Self { side, reach: usize::from(side / 3 > 4) }
    }

    /// The bits of the required diagonals, which are also those of the required antidiagonals.
    fn required(self) -> u64 {
        ((1 << (2 * self.reach + 1)) - 1) << (self.side - 1 - self.reach)
    }

    pub(super) fn holds(self, layer: &Layer) -> bool {
        let queens = layer.iter().enumerate().take(self.side);
        let full = queens.fold(Partial::default(), |partial, (row, &column)| {
            self.place(partial, row, column.into())
        });
        self.required() & !(full.diagonals & full.antidiagonals) == 0
    }

    /// The sort keys of the canonical tight layers, in order; `None` if stopped.
    pub(super) fn canonical_keys(
        self,
        expected: usize,
        control: &Control,
    ) -> Result<Option<Vec<u128>>> {
        let branch = |partials: Vec<Partial>| {
            let children = |partial| self.seed_children(partial).unwrap_or_else(|| vec![partial]);
            partials.into_iter().flat_map(children).collect::<Vec<_>>()
        };
        let tasks = branch(branch(branch(vec![Partial::default()])));
        control.begin_stage("listing layers", 0, tasks.len() as u64);
        let all_keys = Mutex::new(Vec::with_capacity(expected));
        let finished = threads::for_each(control, tasks.into_iter(), |task| {
            let mut keys = Vec::new();
            self.each_seed(task, &mut |seed| {
                // A symmetry maps a layer's seed to its image's, so the first seeds reach every class.
                let queens = || bits(seed.rows).map(|row| [row, seed.layer[row].into()]);
                if stabilizer_if_first(self.side, queens).is_some() {
                    vectorized!(control.engine, _simd => self.each_completion(seed, |layer| {
                        keys.push(canonical_key(&layer[..self.side]));
                    }));
                }
            });
            locked(&all_keys).append(&mut keys);
            control.advance(1);
        })?;
        let mut keys = std::mem::take(&mut *locked(&all_keys));
        if !finished {
            return Ok(None);
        }
        threads::unless_stopped(control, move || {
            keys.sort_unstable();
            // A symmetric seed leads to several layers of one class.
            keys.dedup();
            keys
        })
    }

    /// About how many canonical tight layers there are, from random seeds, each weighted by the
    /// choices on the way to it (Knuth's estimator). It is good to about a tenth.
    pub(super) fn estimate(self) -> usize {
        // Seeds of two queens are much alike, and each has many completions.
        let probes = if self.reach == 0 { 24 } else { 300 };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut probe = || {
            let (mut partial, mut weight) = (Partial::default(), 1);
            while let Some(children) = self.seed_children(partial) {
                if children.is_empty() {
                    return 0;
                }
                weight *= children.len();
                partial = children[random.random_range(0..children.len())];
            }
            let mut completions = 0;
            self.each_completion(partial, |_| completions += 1);
            weight * completions
        };
        (0..probes).map(|_| probe()).sum::<usize>() / probes / 8
    }

    #[inline(always)]
    fn place(self, mut partial: Partial, row: usize, column: usize) -> Partial {
        partial.layer[row] = column as u8;
        partial.rows |= 1 << row;
        partial.columns |= 1 << column;
        partial.diagonals |= 1 << (column + self.side - 1 - row);
        partial.antidiagonals |= 1 << (column + row);
        partial
    }

    #[inline(always)]
    fn free_columns(self, row: usize, columns: u32, diagonals: u64, antidiagonals: u64) -> u32 {
        let attacked = (diagonals >> (self.side - 1 - row) | antidiagonals >> row) as u32 | columns;
        !attacked & ((1 << self.side) - 1)
    }

    /// The ways to put a queen on the first required line that has none. `None` when all have
    /// one: such a partial layer is a *seed*.
    fn seed_children(self, partial: Partial) -> Option<Vec<Partial>> {
        let diagonal = bits(self.required() & !partial.diagonals).next();
        let antidiagonal = bits(self.required() & !partial.antidiagonals).next();
        let line = diagonal.or(antidiagonal)?;
        let child = |row: usize| {
            let column = match diagonal {
                Some(_) => (line + row).checked_sub(self.side - 1)?,
                None => line.checked_sub(row)?,
            };
            let free =
                self.free_columns(row, partial.columns, partial.diagonals, partial.antidiagonals);
            (u64::from(free) >> column & 1 == 1).then(|| self.place(partial, row, column))
        };
        Some(bits(!partial.rows & ((1 << self.side) - 1)).filter_map(child).collect())
    }

    fn each_seed(self, partial: Partial, visit: &mut impl FnMut(Partial)) {
        match self.seed_children(partial) {
            Some(children) => children.into_iter().for_each(|child| self.each_seed(child, visit)),
            None => visit(partial),
        }
    }

    /// Fills a seed's empty rows in every way, middle rows first.
    #[inline(always)]
    fn each_completion(self, seed: Partial, mut visit: impl FnMut(&Layer)) {
        let by_rank = (0..self.side).map(|rank| centre_out(self.side, rank));
        let rows: Vec<usize> = by_rank.filter(|row| seed.rows >> row & 1 == 0).collect();
        let Partial { mut layer, mut columns, mut diagonals, mut antidiagonals, .. } = seed;
        let Some(&first_row) = rows.first() else { return visit(&layer) };
        let mut untried = self.free_columns(first_row, columns, diagonals, antidiagonals);
        let mut stack = [(0, 0, 0, 0); ROWS];
        let mut depth = 0;
        loop {
            if untried == 0 {
                if depth == 0 {
                    return;
                }
                depth -= 1;
                (untried, columns, diagonals, antidiagonals) = stack[depth % ROWS];
            }
            // An exhausted level is popped again, not skipped, to keep `depth` the row's index.
            let (row, queen) = (rows[depth], untried & untried.wrapping_neg());
            if queen == 0 {
                continue;
            }
            untried ^= queen;
            layer[row % ROWS] = queen.trailing_zeros() as u8;
            let Some(&next_row) = rows.get(depth + 1) else {
                visit(&layer);
                continue;
            };
            let next_diagonals = diagonals | u64::from(queen) << (self.side - 1 - row);
            let next_antidiagonals = antidiagonals | u64::from(queen) << row;
            let free =
                self.free_columns(next_row, columns | queen, next_diagonals, next_antidiagonals);
            if free != 0 {
                stack[depth % ROWS] = (untried, columns, diagonals, antidiagonals);
                depth += 1;
                (untried, columns) = (free, columns | queen);
                (diagonals, antidiagonals) = (next_diagonals, next_antidiagonals);
            }
        }
    }
}
