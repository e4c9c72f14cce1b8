//! Stacks slices into a cube of one more dimension, assuming nothing about them.
//!
//! A *slice* has one dimension less than the cube, and at most one queen in each *row*, a line along
//! its last axis. It is stored as each row's column, from 0; a column of `side` is an empty row. The
//! slices of three dimensions are a user's layers. Those of more are all full solutions of one less.

use std::sync::{Arc, Mutex};

use queens_board::{Board, Error, Placement, Result, Status, bail, check_side};
use queens_job::simd::vectorized;
use queens_job::{Batch, Control, Enumerable, Notation, Total, Visit, locked, threads};

use super::catalogue::Catalogue;
use super::extend::may_hold_layer;
use super::layer::{FreeCells, ROWS, centre_out};
use super::space::Space;
use super::table::Table;
use super::{Cube, plain};

/// Layers to stack. A cube of side N takes N different ones, in an order in which no queen
/// attacks another. A layer that is added twice counts once.
///
/// ```
/// use queens_cube::Layers;
/// use queens_job::Control;
///
/// let mut layers = Layers::new(4)?;
/// for columns in [[2, 0, 0, 0], [0, 4, 0, 0], [0, 0, 1, 0], [0, 0, 0, 3]] {
///     layers.push(&columns)?;
/// }
/// assert_eq!(layers.count(&Control::new())?.total(), Some(24));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layers {
    pub(crate) side: usize,
    /// That of a stack. It is 3 for all that a user can add to.
    pub(crate) dim: usize,
    /// The slices, end to end.
    pub(crate) columns: Arc<Vec<u8>>,
}

impl Layers {
    /// The longest side.
    pub const MAX_SIDE: usize = ROWS - 1;
    /// The most layers.
    const MAX_LAYERS: usize = 100_000_000;

    /// No layers yet.
    pub fn new(side: usize) -> Result<Self> {
        check_side(side, Self::MAX_SIDE)?;
        Ok(Self { side, dim: 3, columns: Arc::default() })
    }

    /// The number of rows of a layer.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Adds a layer: each row's column from 1, or 0 for an empty row. It must be legal.
    pub fn push(&mut self, columns: &[u32]) -> Result<()> {
        let (side, rows) = (self.side, columns.len());
        if rows != side {
            bail!("the layer has {rows} rows, but the first has {side}");
        } else if self.columns.len() / side == Self::MAX_LAYERS {
            bail!(Limit, "past the limit of {} layers", Self::MAX_LAYERS);
        }
        let queens = (1..).zip(columns).map(|(row, &column)| [row, column]).filter(|at| at[1] != 0);
        Placement::new(Board::square(side)?, queens.collect()).check().map_err(Error::illegal)?;
        let from_zero = |column: &u32| column.checked_sub(1).unwrap_or(side as u32) as u8;
        Arc::make_mut(&mut self.columns).extend(columns.iter().map(from_zero));
        Ok(())
    }

    /// `None` if the control stops while the layers are sorted.
    fn stacker(&self, control: &Control) -> Result<Option<Stacker>> {
        let layers = self.clone();
        threads::unless_stopped(control, move || Stacker::new(&layers))
    }

    /// Counts the stacks.
    pub fn count(&self, control: &Control) -> Result<Total> {
        let Some(stacker) = self.stacker(control)? else { return Ok(Total::new(None, 0)) };
        let total = Mutex::new(0u128);
        let finished = threads::for_each(control, stacker.batches(control), |batch| {
            // One increment a stack cannot reach 2^128.
            let mut found = 0;
            stacker.search(batch, control, &mut |_| {
                found += 1;
                true
            });
            *locked(&total) += found;
        })?;
        let status = if finished { Status::Complete } else { Status::Stopped };
        Ok(Total { status, partial: *locked(&total) })
    }

    /// The stacks, as the slices of the next dimension. `None` if the control stops.
    pub(crate) fn stacked(&self, control: &Control) -> Result<Option<Self>> {
        let mut columns = Vec::new();
        let keep = |slices: Vec<u8>| {
            columns.extend(slices);
            Ok(true)
        };
        let finished = self.each_stack(control, |slices| slices.concat(), keep)?;
        Ok(finished.then(|| Self { dim: self.dim + 1, columns: Arc::new(columns), ..*self }))
    }

    /// Hands `consume` what `build` makes of each stack's slices. False if the control stops.
    fn each_stack<T: Send>(
        &self,
        control: &Control,
        build: impl Fn(&[&[u8]]) -> T + Sync,
        consume: impl FnMut(T) -> Result<bool>,
    ) -> Result<bool> {
        let Some(stacker) = self.stacker(control)? else { return Ok(false) };
        let produce = |batch, control: &Control, emit: &mut dyn FnMut(T) -> bool| {
            stacker.search(batch, control, &mut |stack| {
                let mut slices = vec![&[][..]; self.side];
                stack.iter().for_each(|&(index, height)| slices[height] = stacker.slice(index));
                emit(build(&slices))
            })
        };
        threads::stream_in_order(control, stacker.batches(control), produce, consume)
    }

    /// Layers lie along the third axis, and larger slices along the first.
    fn placement(&self, slices: &[&[u8]]) -> Result<Placement> {
        let (side, columns) = (self.side, slices.concat());
        if self.dim > 3 {
            let space =
                Space { side: side as u32, dim: self.dim, cells: (columns.len() * side) as u32 };
            let cells = (0..).step_by(side).zip(columns).map(|(first, at)| first + u32::from(at));
            return space.placement(&Vec::from_iter(cells));
        }
        let queens = columns.iter().filter(|&&column| usize::from(column) < side).count();
        Cube::from_layers(side, slices).placement().checked(queens, 0)
    }
}

/// The order of a list is fixed by the set of layers, whatever the threads.
impl Enumerable for Layers {
    fn total(&self, control: &Control) -> Result<Total> {
        self.count(control)
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let notation = if self.dim == 3 { Notation::Grids } else { Notation::Lines };
        let consume = |cube: Result<Placement>| Ok(visit(Batch::new(notation, vec![cube?])));
        let finished = self.each_stack(control, |slices| self.placement(slices), consume)?;
        Ok(if finished { Status::Complete } else { Status::Stopped })
    }
}

/// The indices of slices, with their heights, in the order in which they were chosen.
type Stack = Vec<(usize, usize)>;
type Indices = std::ops::Range<usize>;

struct Stacker {
    side: usize,
    dim: usize,
    /// The slices, sorted by their columns in the order of `rows`.
    catalogue: Catalogue,
    all_full: bool,
    /// The rows in the order in which they are compared. The first `side` are also the heights, in
    /// the order in which they are filled. Layers go from the middle outwards, which prunes soonest.
    /// Larger slices prune at once in any order, and this one makes their list lexicographic.
    rows: Vec<usize>,
}

impl Stacker {
    fn new(&Layers { side, dim, ref columns }: &Layers) -> Self {
        let row = |rank| if dim == 3 { centre_out(side, rank) } else { rank };
        let rows = Vec::from_iter((0..side.pow(dim as u32 - 2)).map(row));
        let all_full = !columns.contains(&(side as u8));
        // The first layers of full slices make a full cube, so each has a queen on both main diagonals.
        let is_usable = |slice: &&[u8]| !all_full || plain::is_tight(&slice[..side], 0);
        let mut sorted = Vec::from_iter(columns.chunks_exact(rows.len()).filter(is_usable));
        sorted.sort_unstable_by(|a, b| {
            rows.iter().map(|&row| a[row]).cmp(rows.iter().map(|&row| b[row]))
        });
        sorted.dedup();
        Self { side, dim, catalogue: Catalogue::new(side, sorted.concat()), all_full, rows }
    }

    fn len(&self) -> usize {
        self.catalogue.layers.len() / self.rows.len()
    }

    fn slice(&self, index: usize) -> &[u8] {
        &self.catalogue.layers[index * self.rows.len()..][..self.rows.len()]
    }

    /// Groups of first slices. A layer with empty rows may fit most others, so its list of
    /// neighbours is long and few are held at once.
    fn batches(&self, control: &Control) -> impl Iterator<Item = Indices> + Send + use<> {
        let len = self.len();
        let largest = if self.all_full { 16_384 } else { (4 << 20) / len.max(1) };
        let size = (len / 64).min(largest).max(1);
        control.begin_stage("stacking", 0, len as u64);
        (0..len).step_by(size).map(move |start| start..len.min(start + size))
    }

    /// Visits the stacks whose first choice is in the batch. False if stopped, by either.
    fn search(
        &self,
        batch: Indices,
        control: &Control,
        visit: &mut dyn FnMut(&Stack) -> bool,
    ) -> bool {
        // Layers may be millions, so the bit-sliced join finds the two beside the middle one.
        let (side, is_joined) = (self.side, self.dim == 3 && self.side >= 3);
        let (mut table, mut lists) = (Table::new(), vec![Vec::<u32>::new(); batch.len()]);
        if is_joined {
            let queries = &self.catalogue.layers[batch.start * side..batch.end * side];
            let hit = |query: u32, index: usize| lists[query as usize].push(index as u32);
            vectorized!(control.engine, simd => self.catalogue.join(simd, side, &mut table, queries, control, hit));
        }
        let (stack, shadows) = Default::default();
        let mut walk = StackWalk { stacker: self, control, visit, stack, shadows, steps: 0 };
        for (first, mut list) in batch.zip(lists) {
            walk.stack = vec![(first, self.rows[0])];
            let mut going = is_joined || walk.fill();
            list.retain(|&index| index as usize != first);
            let neighbours =
                Vec::from_iter(list.iter().map(|&at| self.slice(at as usize))).concat();
            let is_stopped = || control.is_stopped();
            vectorized!(control.engine, simd => table.pairs(simd, side, &neighbours, is_stopped, |a, b| {
                going = going && walk.around(list[a] as usize, list[b] as usize);
            }));
            if !going || control.is_stopped() {
                return false;
            }
            control.advance(1);
        }
        true
    }
}

/// Backtracking over the heights. Each method that returns a truth value returns false to stop.
struct StackWalk<'a> {
    stacker: &'a Stacker,
    control: &'a Control,
    visit: &'a mut dyn FnMut(&Stack) -> bool,
    stack: Stack,
    /// Room for what one slice attacks, before and after a step of [`Self::free_columns`].
    shadows: [Vec<u32>; 2],
    steps: u64,
}

impl StackWalk<'_> {
    /// Tries two layers on either side of the middle one, both ways round.
    fn around(&mut self, first: usize, second: usize) -> bool {
        [[first, second], [second, first]].into_iter().all(|pair| {
            self.stack.truncate(1);
            self.stack.extend(pair.into_iter().zip(self.stacker.rows[1..].iter().copied()));
            self.fill()
        })
    }

    /// For each row at this height, the columns that the stack leaves free. Bit `side` stays set.
    ///
    /// From d slices away, a queen attacks the cells that are 0 or d from it along every axis. That
    /// is a product, so the shadows spread along one axis after the other.
    fn free_columns(&mut self, height: usize) -> Vec<u32> {
        let (Stacker { side, dim, rows, .. }, [before, shadows]) =
            (self.stacker, &mut self.shadows);
        let all = (1 << side) - 1;
        let mut free = vec![all | 1 << side; rows.len()];
        for &(index, other) in &self.stack {
            let distance = height.abs_diff(other);
            let queens = self.stacker.slice(index).iter().map(|column| 1u32 << column & all);
            shadows.clear();
            shadows
                .extend(queens.map(|queen| (queen | queen << distance | queen >> distance) & all));
            for stride in (0..*dim as u32 - 2).map(|axis| side.pow(axis)) {
                before.clone_from(shadows);
                let (line, step) = (stride * side, stride * distance);
                for (to, from) in shadows.chunks_mut(line).zip(before.chunks(line)) {
                    to[step..].iter_mut().zip(from).for_each(|(to, from)| *to |= from);
                    to.iter_mut().zip(&from[step..]).for_each(|(to, from)| *to |= from);
                }
            }
            free.iter_mut().zip(&*shadows).for_each(|(free, shadow)| *free &= !shadow);
        }
        free
    }

    fn fill(&mut self) -> bool {
        let &Stacker { side, all_full, ref rows, .. } = self.stacker;
        self.steps += 1;
        if self.steps.is_multiple_of(256) && self.control.is_stopped() {
            return false;
        } else if self.stack.len() == side {
            return (self.visit)(&self.stack);
        }
        let free = self.free_columns(rows[self.stack.len()]);
        let first_layer = |row| if row < side { free[row] ^ 1 << side } else { 0 };
        all_full && !may_hold_layer(FreeCells(std::array::from_fn(first_layer)), side)
            || self.try_slices(&free, 0..self.stacker.len(), 0)
    }

    /// Walks the sorted slices as a trie. Those in `range` agree on `rank` rows, and fit there.
    fn try_slices(&mut self, free: &[u32], mut range: Indices, rank: usize) -> bool {
        let (stacker, rows) = (self.stacker, &self.stacker.rows);
        while !range.is_empty() {
            // The next branch is at the first row where the first and the last slice differ.
            let [first, last] = [range.start, range.end - 1].map(|index| stacker.slice(index));
            let fits = |row: usize| free[row] >> first[row] & 1 == 1;
            let is_passed =
                |&rank: &usize| first[rows[rank]] == last[rows[rank]] && fits(rows[rank]);
            let Some(rank) = (rank..rows.len()).find(|rank| !is_passed(rank)) else {
                // Only a slice with no queen fits above itself.
                if self.stack.iter().any(|&(used, _)| used == range.start) {
                    return true;
                }
                self.stack.push((range.start, rows[self.stack.len()]));
                let going = self.fill();
                self.stack.pop();
                return going;
            };
            let row = rows[rank];
            let end =
                partition_point(range.clone(), |index| stacker.slice(index)[row] == first[row]);
            if fits(row) && !self.try_slices(free, range.start..end, rank + 1) {
                return false;
            }
            range.start = end;
        }
        true
    }
}

/// The first index of the range that fails `holds`, which is true up to some index.
fn partition_point(mut range: Indices, holds: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start + range.len() / 2;
        if holds(middle) { range.start = middle + 1 } else { range.end = middle }
    }
    range.start
}
