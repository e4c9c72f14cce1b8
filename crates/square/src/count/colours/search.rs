//! The kernel: extends roots over the odd columns, a vector of partial placements at a time.
//!
//! A *state* is a partial placement, as 16-bit fields. It knows no diagonals, only what they leave:
//!
//! ```text
//! field 0      its root's tag, with a bit flipped for each column taken since
//! field 1      the free columns of the last row
//! …
//! field m      the free columns of the next row, of the m that are left
//! ```
//!
//! There is a stack of states for each m, with an array for each field. One *pass* gives each of a
//! stack's top states one step of plain backtracking:
//!
//! ```text
//! queen = lowest bit of field m
//! child = fields 0 to m − 1, without what the queen attacks
//! if no row of the child is full:  push the child on stack m − 1
//! if field m has more bits:        keep the state, without the queen's
//! ```
//!
//! So no lane waits for another, and no branch depends on a state. A stack gets a pass only when it
//! is tall enough for a whole one, until the roots run out. A child with no row left is a *leaf*.

use std::ops::Range;

use fearless_simd::prelude::*;
use queens_job::Control;
use queens_job::simd::{Engine, vectorized};

use super::packer::{Field, HEIGHT, LANES, Packer};
use super::roots::Roots;

/// The most rows of a search.
const MAX_ROWS: usize = 16;

/// The states of a pass. The stacks with few rows, which have most of the work, then stay in the
/// first-level cache.
const PASS: usize = 480;
// A stack was below a pass's height before the last pass, which adds under a vector more than that.
const _: () = assert!(2 * PASS + 2 * LANES <= HEIGHT && PASS.is_multiple_of(LANES));

/// What becomes of the leaves. It gets their fields 0 without the lowest bit, which follows from
/// the number of columns.
pub(super) type LeafSink<'a> = dyn FnMut(&[u16]) + 'a;

/// One thread's room.
pub(super) struct RootExtender {
    /// The m + 1 fields of stack m. Stack 0 has the leaves.
    stacks: Vec<Vec<Field>>,
    heights: [usize; MAX_ROWS + 1],
    /// The row of each field but the first.
    rows: [usize; MAX_ROWS + 1],
}

impl RootExtender {
    pub(super) fn new(most_rows: usize) -> Self {
        let stacks = (0..=most_rows).map(|rows| vec![Field([0; _]); rows + 1]);
        Self { stacks: stacks.collect(), heights: [0; _], rows: [0; _] }
    }

    /// Finds each way to add a queen on each of `rows`, in that order, to each root. It may miss
    /// some if the control has stopped.
    pub(super) fn run(
        &mut self,
        roots: &Roots,
        rows: &[usize],
        control: &Control,
        sink: &mut LeafSink,
    ) {
        if rows.is_empty() {
            return roots.tags[..roots.len].iter().for_each(|tag| sink(&[tag >> 1]));
        }
        let (engine, top) = (control.engine, rows.len());
        self.rows[1..].iter_mut().zip(rows.iter().rev()).for_each(|(row, &given)| *row = given);
        for first in (0..roots.tags.len()).step_by(PASS) {
            if first > 0 && control.is_stopped() {
                break;
            }
            self.push_roots(engine, top, roots, first);
            self.lower(engine, top, PASS, sink);
        }
        for rows in (1..=top).rev() {
            self.lower(engine, rows, 1, sink);
        }
    }

    /// Makes passes over a stack until it is below `height`.
    fn lower(&mut self, engine: Engine, rows: usize, height: usize, sink: &mut LeafSink) {
        while self.heights[rows] >= height {
            self.pass(engine, rows);
            if rows > 1 {
                self.lower(engine, rows - 1, PASS, sink);
            } else {
                sink(&self.stacks[0][0].0[..std::mem::take(&mut self.heights[0])]);
            }
        }
    }

    #[inline(never)]
    fn push_roots(&mut self, engine: Engine, top: usize, roots: &Roots, first: usize) {
        vectorized!(engine, simd => self.root_pass(simd, top, roots, first));
    }

    #[inline(always)]
    fn root_pass<S: Simd>(&mut self, simd: S, top: usize, roots: &Roots, first: usize) {
        let (stack, height) = (&mut self.stacks[top], &mut self.heights[top]);
        let rows = &self.rows[1..=top];
        for at in (first..roots.tags.len().min(first + PASS)).step_by(S::u16s::LEN) {
            let mut fewest = S::u16s::splat(simd, u16::MAX);
            for &row in rows {
                fewest = fewest.min(load(simd, &roots.free[row], at));
            }
            let alive = Packer::new(simd, fewest, *height);
            alive.push(load(simd, &roots.tags, at), &mut stack[0]);
            for (&row, field) in rows.iter().zip(&mut stack[1..]) {
                alive.push(load(simd, &roots.free[row], at), field);
            }
            *height = alive.end;
        }
    }

    #[inline(never)]
    fn pass(&mut self, engine: Engine, rows: usize) {
        // With a constant number of rows the fields stay in registers.
        match rows {
            _ if !engine.has_vectors() => self.scalar_pass(rows),
            1 => vectorized!(engine, simd => self.last_pass(simd)),
            2 => vectorized!(engine, simd => self.inner_pass(simd, 2)),
            3 => vectorized!(engine, simd => self.inner_pass(simd, 3)),
            4 => vectorized!(engine, simd => self.inner_pass(simd, 4)),
            5 => vectorized!(engine, simd => self.inner_pass(simd, 5)),
            6 => vectorized!(engine, simd => self.inner_pass(simd, 6)),
            7 => vectorized!(engine, simd => self.inner_pass(simd, 7)),
            _ => vectorized!(engine, simd => self.inner_pass(simd, rows)),
        }
    }

    /// The same, one state at a time. Without a shuffle instruction, vectors would only slow it.
    fn scalar_pass(&mut self, rows: usize) {
        let states = self.top_states(rows);
        let (below, stack) = self.stacks.split_at_mut(rows);
        let (children, stack) = (&mut below[rows - 1][..rows], &mut stack[0][..rows + 1]);
        let (mut born, mut kept) = (self.heights[rows - 1], states.start);
        for at in states.map(|at| at % HEIGHT) {
            let (free, tag) = (stack[rows].0[at], stack[0].0[at]);
            let (queen, mut is_alive) = (free & free.wrapping_neg(), true);
            for field in 1..rows {
                let (old, gap) =
                    (stack[field].0[at], self.rows[field].abs_diff(self.rows[rows]) % 16);
                let left = old & !(queen | queen << gap | queen >> gap);
                (children[field].0[born % HEIGHT], stack[field].0[kept % HEIGHT]) = (left, old);
                is_alive &= left != 0;
            }
            children[0].0[born % HEIGHT] = (tag ^ queen) >> u32::from(rows == 1);
            (stack[0].0[kept % HEIGHT], stack[rows].0[kept % HEIGHT]) = (tag, free ^ queen);
            (born, kept) = (born + usize::from(is_alive), kept + usize::from(free != queen));
        }
        (self.heights[rows], self.heights[rows - 1]) = (kept, born);
    }

    /// The states of the next pass. The lanes past the last get no free column.
    #[inline(always)]
    fn top_states(&mut self, rows: usize) -> Range<usize> {
        let height = self.heights[rows];
        self.stacks[rows][rows].0[height..][..LANES].fill(0);
        height.saturating_sub(PASS) / LANES * LANES..height
    }

    #[inline(always)]
    fn inner_pass<S: Simd>(&mut self, simd: S, rows: usize) {
        let states = self.top_states(rows);
        let (below, stack) = self.stacks.split_at_mut(rows);
        let (children, stack) = (&mut below[rows - 1][..rows], &mut stack[0][..rows + 1]);
        let mut gaps = [0; MAX_ROWS];
        for (gap, row) in gaps.iter_mut().zip(&self.rows[..rows]) {
            *gap = row.abs_diff(self.rows[rows]) as u32 % 16;
        }
        let (mut kept, mut born) = (states.start, self.heights[rows - 1]);
        let mut child = [S::u16s::splat(simd, 0); MAX_ROWS];
        for at in vectors::<S>(&states) {
            let free = load(simd, &stack[rows].0, at);
            let rest = free & (free - 1);
            let (queen, keeper) = (free ^ rest, Packer::new(simd, rest, kept));
            keeper.push(rest, &mut stack[rows]);
            let mut fewest = queen;
            for field in 0..rows {
                let old = load(simd, &stack[field].0, at);
                keeper.push(old, &mut stack[field]);
                if field == 0 {
                    child[field] = old ^ queen;
                } else {
                    child[field] = old & !(queen | queen << gaps[field] | queen >> gaps[field]);
                    fewest = fewest.min(child[field]);
                }
            }
            let alive = Packer::new(simd, fewest, born);
            for field in 0..rows {
                alive.push(child[field], &mut children[field]);
            }
            (kept, born) = (keeper.end, alive.end);
        }
        (self.heights[rows], self.heights[rows - 1]) = (kept, born);
    }

    /// Every state has a leaf, so those need no packing.
    #[inline(always)]
    fn last_pass<S: Simd>(&mut self, simd: S) {
        let states = self.top_states(1);
        let (below, stack) = self.stacks.split_at_mut(1);
        let (leaves, stack) = (&mut below[0][0].0, &mut stack[0][..2]);
        let mut kept = states.start;
        for (at, leaves) in vectors::<S>(&states).zip(leaves.chunks_exact_mut(S::u16s::LEN)) {
            let (tags, free) = (load(simd, &stack[0].0, at), load(simd, &stack[1].0, at));
            let rest = free & (free - 1);
            ((tags ^ free ^ rest) >> 1).store_slice(leaves);
            let keeper = Packer::new(simd, rest, kept);
            keeper.push(tags, &mut stack[0]);
            keeper.push(rest, &mut stack[1]);
            kept = keeper.end;
        }
        (self.heights[1], self.heights[0]) = (kept, states.len());
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, field: &[u16], at: usize) -> S::u16s {
    S::u16s::from_slice(simd, &field[at..at + S::u16s::LEN])
}

/// Where the vectors of these states start, in a form that shows the compiler their range.
#[inline(always)]
fn vectors<S: Simd>(states: &Range<usize>) -> impl Iterator<Item = usize> {
    let lanes = S::u16s::LEN;
    (states.start / lanes..states.end.div_ceil(lanes)).map(|vector| vector * S::u16s::LEN % HEIGHT)
}
