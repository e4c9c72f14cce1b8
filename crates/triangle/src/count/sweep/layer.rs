//! The placements in the rows so far, counted by their sets Y and Z.
//!
//! ```text
//! next[Y][Z] = this[Y][Z] + the sum of this[Y − y][Z − z] over the row's cells with y in Y and z in Z
//! ```
//!
//! The sets of one kind are in order of value, so taking a high z out of them maps long *runs* of sets
//! to runs, and the sum is one of vectors. Every layer is symmetric in Y and Z. So the cells with z > y
//! are enough: the others add the transpose.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Range};
use std::sync::Mutex;

use queens_board::Result;
use queens_job::simd::{Engine, vectorized};
use queens_job::{Control, locked, threads};

use super::outline::{Kind, Outline};

pub(super) trait Entry: Copy + Ord + AddAssign + From<u8> + Into<u64> + Send + Sync {
    const MAX: u64 = u64::MAX >> (64 - 8 * size_of::<Self>());
}

impl Entry for u32 {}
impl Entry for u64 {}

/// So many sets from the place `to` on are those from the place `from` on in the layer before, with
/// one value more.
struct Run {
    to: u32,
    from: u32,
    len: u32,
}

/// The values y and z that a row adds, each as a set. They are empty if it has no queen.
type Cell = [u64; 2];

/// The sets of a kind in rising order, and their runs for each cell.
struct Sets {
    sets: Vec<u64>,
    runs: Vec<Vec<Run>>,
}

/// The entries for one kind of Y and one of Z: a line for each Y.
#[derive(Clone)]
struct Block<T> {
    width: usize,
    entries: Vec<T>,
}

impl<T: Entry> Block<T> {
    /// Makes each of two blocks the sum of itself and the other's transpose.
    fn add_transposes(&mut self, other: &mut Self) {
        const TILE: usize = 64;
        for (tile, lines) in self.entries.chunks_mut(TILE * self.width).enumerate() {
            for (column, line) in other.entries.chunks_mut(other.width).enumerate() {
                let own = lines[column..].iter_mut().step_by(self.width);
                for (own, entry) in own.zip(&mut line[tile * TILE..]) {
                    *entry += *own;
                    *own = *entry;
                }
            }
        }
    }
}

pub(super) struct Layer<T> {
    pub(super) outline: Outline,
    /// No entry is greater.
    pub(super) greatest: u64,
    sets: BTreeMap<Kind, Vec<u64>>,
    blocks: BTreeMap<[Kind; 2], Block<T>>,
}

impl Layer<u32> {
    /// The layer of no rows, which has the empty placement.
    pub(super) fn first(outline: Outline) -> Self {
        let sets = [((0, 0), vec![0])].into();
        let blocks = [([(0, 0); 2], Block { width: 1, entries: vec![1] })].into();
        Self { outline, greatest: 1, sets, blocks }
    }

    pub(super) fn widened(self) -> Layer<u64> {
        let Self { outline, greatest, sets, blocks } = self;
        let blocks = blocks.into_iter().map(|(kinds, Block { width, entries })| {
            (kinds, Block { width, entries: entries.into_iter().map(u64::from).collect() })
        });
        Layer { outline, greatest, sets, blocks: blocks.collect() }
    }
}

impl<T: Entry> Layer<T> {
    /// The sums of Y and Z in each block, and its placements.
    pub(super) fn totals(&self) -> impl Iterator<Item = ([usize; 2], u128)> {
        self.blocks.iter().map(|(kinds, block)| {
            let entries = block.entries.iter().map(|&entry| u128::from(entry.into()));
            (kinds.map(|(_, sum)| sum), entries.sum())
        })
    }

    /// The layer with one row more. `None` if it is stopped.
    pub(super) fn next(&self, outline: Outline, control: &Control) -> Result<Option<Self>> {
        let sum = outline.rules.side - 1 - outline.row;
        let cells = (0..=sum).map(|y| [1 << y, 1 << (sum - y)]).chain([[0, 0]]);
        let cells: Vec<Cell> = cells.filter(|[y, z]| z >= y).collect();
        let mirrored = cells.iter().filter(|[y, z]| z > y).count();

        let sets = Mutex::new(BTreeMap::new());
        let is_listed = threads::for_each(control, outline.kinds.keys().rev(), |&kind| {
            let listed = list(outline.sets(kind), kind, &cells, &self.sets);
            locked(&sets).insert(kind, listed);
        })?;
        let sets = std::mem::take(&mut *locked(&sets));
        let made = Mutex::new((BTreeMap::new(), 0));
        let add_pair = |&[first, second]: &[Kind; 2]| {
            let add = |block: &mut Block<T>, kinds: [Kind; 2], chosen: Range<usize>| {
                self.add(block, kinds, kinds.map(|kind| &sets[&kind]), &cells, chosen, control);
            };
            let start = |kinds: [Kind; 2]| {
                let [lines, width] = kinds.map(|kind| outline.kinds[&kind] as usize);
                let mut block = Block { width, entries: vec![T::from(0); lines * width] };
                add(&mut block, kinds, 0..mirrored);
                block
            };
            let mut block = start([first, second]);
            let mut other = if first == second { block.clone() } else { start([second, first]) };
            block.add_transposes(&mut other);
            add(&mut block, [first, second], mirrored..cells.len());
            add(&mut other, [second, first], mirrored..cells.len());
            let greatest = vectorized!(control.engine, _simd => {
                block.entries.iter().fold(T::from(0), |greatest, &entry| greatest.max(entry))
            });
            let mut made = locked(&made);
            made.0.extend([([first, second], block), ([second, first], other)]);
            made.1 = greatest.into().max(made.1);
        };
        // The last blocks are the largest.
        if !is_listed || !threads::for_each(control, outline.blocks.iter().rev(), add_pair)? {
            return Ok(None);
        }
        let (blocks, greatest) = std::mem::take(&mut *locked(&made));
        let sets = sets.into_iter().map(|(kind, listed)| (kind, listed.sets)).collect();
        Ok(Some(Self { outline, greatest, sets, blocks }))
    }

    /// Adds the placements whose last row has one of the chosen cells to a block of the next layer.
    fn add(
        &self,
        block: &mut Block<T>,
        kinds: [Kind; 2],
        [ys, zs]: [&Sets; 2],
        cells: &[Cell],
        chosen: Range<usize>,
        control: &Control,
    ) {
        let source = |cell: usize| {
            let [y, z] = cells[cell];
            let kinds = [without(kinds[0], y)?, without(kinds[1], z)?];
            Some((y, self.blocks.get(&kinds)?, &self.sets[&kinds[0]], &zs.runs[cell][..]))
        };
        let sources: Vec<_> = chosen.filter_map(source).collect();
        for (place, (set, line)) in
            ys.sets.iter().zip(block.entries.chunks_mut(block.width)).enumerate()
        {
            if place % 256 == 0 && control.is_stopped() {
                return;
            }
            for &(y, source, smaller, runs) in sources.iter().filter(|&&(y, ..)| set & y == y) {
                if let Ok(from) = smaller.binary_search(&(set ^ y)) {
                    add_runs(control.engine, line, &source.entries[from * source.width..], runs);
                }
            }
        }
    }
}

/// The kind of sets that are left without a set of at most one value.
fn without((size, sum): Kind, value: u64) -> Option<Kind> {
    let Some(value) = value.checked_ilog2() else { return Some((size, sum)) };
    Some((size.checked_sub(1)?, sum.checked_sub(value as usize)?))
}

fn list(sets: Vec<u64>, kind: Kind, cells: &[Cell], before: &BTreeMap<Kind, Vec<u64>>) -> Sets {
    let runs = |&[_, z]: &Cell| {
        let mut runs: Vec<Run> = Vec::new();
        let Some(smaller) = without(kind, z).and_then(|kind| before.get(&kind)) else {
            return runs;
        };
        for (set, to) in sets.iter().zip(0..).filter(|&(set, _)| set & z == z) {
            let Ok(from) = smaller.binary_search(&(set ^ z)).map(|from| from as u32) else {
                continue;
            };
            match runs.last_mut() {
                Some(run) if run.to + run.len == to && run.from + run.len == from => run.len += 1,
                _ => runs.push(Run { to, from, len: 1 }),
            }
        }
        runs
    };
    let runs = cells.iter().map(runs).collect();
    Sets { sets, runs }
}

fn add_runs<T: Entry>(engine: Engine, line: &mut [T], source: &[T], runs: &[Run]) {
    vectorized!(engine, _simd => {
        for run in runs {
            let to = &mut line[run.to as usize..][..run.len as usize];
            to.iter_mut().zip(&source[run.from as usize..]).for_each(|(to, &from)| *to += from);
        }
    });
}
