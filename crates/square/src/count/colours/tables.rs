//! Multiplies the two colours of some tasks, for each set of odd columns.
//!
//! The placements of one colour go into a table, by their odd columns. Each placement of the other
//! then adds the entry of the columns that it leaves.

use std::cmp::Reverse;
use std::ops::Range;

use queens_board::{Result, bail};
use queens_job::Control;

use super::plan::{Plan, Task};
use super::roots::Roots;
use super::search::RootExtender;

/// Small sides have too few placements in a task to fill the search's passes. So a *batch* of tasks
/// that differ only in their even columns is searched together, with tables of 2 to this power
/// entries in all.
const BATCH_BITS: usize = 12;

/// The tables of a batch, one after another, by the odd columns of black without the lowest bit.
///
/// An entry is a number of placements times a weight of up to 8, so it is exact while there are
/// under 2²⁹. Slices count at most 720². For the search it is checked; side 32 has about 2²⁴.
type Entries = [u32; 1 << 16];

/// Where a search of one colour starts, and its rows on the odd columns.
pub(super) type Start<'a> = (&'a Roots, &'a [usize]);

/// Some sets of odd columns that have the same weight in one task of a batch.
struct Stretch {
    task: usize,
    /// In [`Tables::sets`].
    positions: Range<usize>,
    weight: u32,
}

/// One thread's room.
pub(super) struct Tables<'a> {
    plan: &'a Plan,
    /// The unit's sets of odd columns.
    sets: &'a [u32],
    /// Slices give a task so many counts, for the first sets. The later ones have no weight.
    stride: usize,
    stretches: Vec<Stretch>,
    search: RootExtender,
    entries: Box<Entries>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let (search, entries) = (RootExtender::new(plan.lines(0)), Box::new([0; _]));
        Self { plan, sets: &[], stride: 0, stretches: Vec::new(), search, entries }
    }

    /// The tasks of a whole batch.
    pub(super) fn batch_size(&self) -> usize {
        1 << BATCH_BITS.saturating_sub(self.plan.lines(1) - 1)
    }

    fn table_size(&self) -> usize {
        1 << (self.plan.lines(1) - 1)
    }

    pub(super) fn begin_unit(&mut self, sets: &'a [u32], stride: usize) {
        (self.sets, self.stride) = (sets, stride);
        let used = self.batch_size() * self.table_size();
        self.entries[..used].fill(0);
    }

    /// Begins the tasks with these rows and each set of even columns. False if none has weight.
    pub(super) fn weigh(&mut self, [even_rows, odd_rows]: [u32; 2], batch: &[u32]) -> bool {
        self.stretches.clear();
        for (number, &even_columns) in batch.iter().enumerate() {
            let (task, mut end) = (Task { even_rows, odd_rows, even_columns }, 0);
            self.plan.weigh(task, |sets, weight| {
                let positions = end..end + sets.len();
                end = positions.end;
                self.stretches.push(Stretch { task: number, positions, weight: weight.into() });
            });
        }
        self.stretches.iter().any(|stretch| stretch.weight > 0)
    }

    /// The weights of the batch's solutions, where slices have counted the lesser colour.
    pub(super) fn with_counts(
        &mut self,
        lesser: &[u32],
        greater: Start,
        control: &Control,
    ) -> u128 {
        for &Stretch { task, ref positions, weight } in &self.stretches {
            let (first, counts) =
                (task * self.table_size(), &lesser[task * self.stride..][..self.stride]);
            let counts = counts.get(positions.start..).unwrap_or_default();
            for (&set, count) in self.sets[positions.clone()].iter().zip(counts) {
                self.entries[entry(first, set)] = weight * count;
            }
        }
        self.look_up(greater, control)
    }

    /// The same, where both colours are searched.
    pub(super) fn with_searches(
        &mut self,
        mut starts: [Start; 2],
        control: &Control,
    ) -> Result<u128> {
        // To tally a leaf takes twice as long as to look it up. More queens make fewer leaves.
        starts.sort_by_key(|&(roots, rows)| (Reverse(rows.len()), roots.len));
        let [fewer, more] = starts;
        let (size, mut tallied) = (self.table_size(), 0);
        self.search.run(fewer.0, fewer.1, control, &mut |leaves| {
            tallied += leaves.len();
            tally(&mut self.entries, leaves);
        });
        if tallied >> 29 > 0 {
            bail!(SelfCheck, "a task has more placements than its table can hold");
        }
        for Stretch { task, positions, weight } in
            self.stretches.iter().filter(|stretch| stretch.weight < 8)
        {
            for &set in &self.sets[positions.clone()] {
                let entry = &mut self.entries[entry(task * size, set)];
                *entry = *entry / 8 * weight;
            }
        }
        let sum = self.look_up(more, control);
        let tasks = self.stretches.last().map_or(0, |last| last.task + 1);
        self.entries[..tasks * size].fill(0);
        Ok(sum)
    }

    fn look_up(&mut self, (roots, rows): Start, control: &Control) -> u128 {
        let mut sum = 0;
        self.search.run(roots, rows, control, &mut |leaves| {
            sum += u128::from(look_up(&self.entries, leaves))
        });
        sum
    }
}

/// The entry of a set in the table that starts at `first`.
fn entry(first: usize, set: u32) -> usize {
    usize::from(first as u16 | (set >> 1) as u16)
}

/// Each leaf adds the usual weight.
#[inline(never)]
fn tally(entries: &mut Entries, leaves: &[u16]) {
    let (runs, rest) = leaves.as_chunks::<8>();
    for run in runs {
        run.iter().for_each(|&leaf| entries[usize::from(leaf)] += 8);
    }
    rest.iter().for_each(|&leaf| entries[usize::from(leaf)] += 8);
}

#[inline(never)]
fn look_up(entries: &Entries, leaves: &[u16]) -> u64 {
    leaves.iter().map(|&leaf| u64::from(entries[usize::from(leaf)])).sum()
}
