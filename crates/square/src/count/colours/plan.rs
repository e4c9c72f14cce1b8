//! The plan `square-colours-1`: which solutions belong to each unit. A checkpoint depends on all of it.
//!
//! Rows and columns count from 0, and a cell is black if its row and column add up to an even
//! number. A solution has four sets: the even rows, odd rows, even columns and odd columns of its
//! black queens. Bit i of a set is the i-th line of its parity. A *task* fixes the first three, and
//! a unit is a box of tasks: a run of sets for each of the three.
//!
//! Each task has a *rank*. Of a solution's images under the 8 symmetries, only those count whose
//! task has the greatest rank, and they share a weight of 8. So a task's weighted solutions are
//! whole classes, each class is in one task, and the weights of all solutions add up to their number.
//!
//! The rank compares the number of even rows, and then the even rows, the even columns and the odd
//! rows: each by its *key*, and then the lesser set first. So no set that a symmetry can bring to
//! the place of the even rows has a greater key than they do, and the units leave out most other tasks.

use itertools::iproduct;
use queens_job::count::scattered;

pub(super) const NAME: &str = "square-colours-1";

/// The sets of a run of rows.
const ROW_RUN: usize = 32;

/// The sets of lines that have the black queens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Task {
    pub(super) even_rows: u32,
    pub(super) odd_rows: u32,
    pub(super) even_columns: u32,
}

impl Task {
    /// The colour of the queen in one of the board's rows: 0 for black, and 1 for white.
    pub(super) fn colour_of(self, row: usize) -> usize {
        (![self.even_rows, self.odd_rows][row % 2] >> (row / 2)) as usize % 2
    }
}

/// Every choice of one set from each run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unit<'a> {
    pub(super) even_rows: &'a [u32],
    pub(super) odd_rows: &'a [u32],
    pub(super) even_columns: &'a [u32],
}

impl Unit<'_> {
    pub(super) fn tasks(self) -> impl Iterator<Item = Task> {
        let task =
            |(&even_rows, &odd_rows, &even_columns)| Task { even_rows, odd_rows, even_columns };
        iproduct!(self.even_rows, self.odd_rows, self.even_columns).map(task)
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) side: usize,
    /// For each parity and each of the board's rows, the set of its open columns.
    pub(super) open: [Vec<u32>; 2],
    /// A [blocked](super::blocked) board has no symmetry, so all its solutions have the weight 8.
    is_blocked: bool,
    /// The sets of a run of columns. The largest sides would otherwise have too many units.
    column_run: usize,
    /// Each set of even lines, read backwards.
    reversals: Vec<u32>,
    /// For each parity, the key of each set.
    keys: [Vec<u32>; 2],
    /// For each parity and size, the sets: by their keys, and then as numbers.
    sets: [Vec<Vec<u32>>; 2],
    /// For each size, the sets of even lines that are their own keys.
    leaders: Vec<Vec<u32>>,
    /// For each run of even rows: the units before its own, its sets' size, and its number.
    row_runs: Vec<(u64, usize, usize)>,
    units: u64,
}

impl Plan {
    /// The side is at least 2.
    pub(super) fn new(side: usize) -> Self {
        let column_run = if side <= 30 { 8 } else { 32 };
        let lines = side.div_ceil(2);
        let reversals =
            (0..1 << lines).map(|set: u32| set.reverse_bits() >> (32 - lines)).collect();
        let mut plan = Self { side, column_run, reversals, ..Self::default() };
        for parity in 0..2 {
            plan.open[parity] = vec![plan.all(parity); side];
            let keys: Vec<u32> =
                (0..=plan.all(parity)).map(|set| plan.find_key(parity, set)).collect();
            let mut sets = vec![Vec::new(); plan.lines(0) + 1];
            (0..=plan.all(parity)).for_each(|set| sets[set.count_ones() as usize].push(set));
            sets.iter_mut().for_each(|sets| sets.sort_by_key(|&set| keys[set as usize]));
            (plan.keys[parity], plan.sets[parity]) = (keys, sets);
        }
        let leaders =
            |sets: &Vec<u32>| sets.iter().copied().filter(|&set| plan.key(0, set) == set).collect();
        plan.leaders = plan.sets[0].iter().map(leaders).collect();
        let least_size = if plan.is_odd() { 1 } else { plan.lines(0).div_ceil(2) };
        for size in least_size..=plan.lines(0) {
            for number in 0..plan.leaders[size].len().div_ceil(ROW_RUN) {
                plan.row_runs.push((plan.units, size, number));
                let Unit { odd_rows, even_columns, .. } = plan.slab(size, number);
                plan.units += (odd_rows.len().div_ceil(ROW_RUN)
                    * even_columns.len().div_ceil(column_run)) as u64;
            }
        }
        plan
    }

    /// For the solutions that keep to these columns in each row.
    pub(super) fn on_open(rows: &[u32]) -> Self {
        let set = |columns: u32| (0..16).map(|line| (columns >> (2 * line) & 1) << line).sum();
        let open = [0, 1].map(|parity| rows.iter().map(|columns| set(columns >> parity)).collect());
        Self { open, is_blocked: true, ..Self::new(rows.len()) }
    }

    pub(super) fn units(&self) -> u64 {
        self.units
    }

    pub(super) fn unit(&self, unit: u64) -> Unit<'_> {
        let place = scattered(unit, self.units);
        let after = self.row_runs.partition_point(|&(before, ..)| before <= place);
        let (before, size, number) = self.row_runs[after - 1];
        let (slab, place) = (self.slab(size, number), (place - before) as usize);
        let across = slab.even_columns.len().div_ceil(self.column_run);
        Unit {
            odd_rows: run_of(slab.odd_rows, ROW_RUN, place / across),
            even_columns: run_of(slab.even_columns, self.column_run, place % across),
            ..slab
        }
    }

    /// A unit's tasks that have any weight.
    pub(super) fn tasks(&self, unit: Unit) -> impl Iterator<Item = Task> {
        unit.tasks().filter(|&task| {
            let mut has_weight = false;
            self.weigh(task, |_, weight| has_weight |= weight > 0);
            has_weight
        })
    }

    /// The board's columns that a task leaves to the queen of one of the board's rows.
    pub(super) fn cells_in(&self, task: Task, row: usize) -> u32 {
        let colour = task.colour_of(row);
        let columns = (0..self.side).filter(|column| (row + column) % 2 == colour);
        let is_left = |column: &usize| {
            column % 2 == 1 || (task.even_columns >> (column / 2)) as usize % 2 != colour
        };
        let is_open = |column: &usize| self.open[column % 2][row] >> (column / 2) & 1 == 1;
        columns.filter(is_left).filter(is_open).map(|column| 1 << column).sum()
    }

    /// A run of even rows, with all the sets that have weight beside its last.
    fn slab(&self, size: usize, number: usize) -> Unit<'_> {
        let even_rows = run_of(&self.leaders[size], ROW_RUN, number);
        let last = even_rows[even_rows.len() - 1];
        let up_to_last =
            |parity, sets: &[u32]| sets.partition_point(|&set| self.key(parity, set) <= last);
        let columns = if self.is_odd() { &self.leaders[size] } else { &self.sets[0][size] };
        let rows = self.odd_sets(last);
        Unit {
            even_rows,
            odd_rows: if self.is_odd() { rows } else { &rows[..up_to_last(1, rows)] },
            even_columns: &columns[..up_to_last(0, columns)],
        }
    }

    /// The sets of odd lines that can go with these even rows, in the order of their keys.
    ///
    /// Black queens on even rows are on even columns. White ones fill the other even rows with odd
    /// columns, which leaves black as many odd lines as even ones, or one less on an odd side.
    pub(super) fn odd_sets(&self, even_rows: u32) -> &[u32] {
        &self.sets[1][even_rows.count_ones() as usize - self.side % 2]
    }

    /// How many of the sets of odd columns, from the first, can have weight in a unit.
    pub(super) fn weighty_sets(&self, unit: Unit) -> usize {
        let (sets, greatest) = (self.odd_sets(unit.even_rows[0]), unit.even_rows.iter().max());
        let all_can = self.is_blocked || self.is_odd();
        sets.partition_point(|&set| all_can || Some(&self.key(1, set)) <= greatest)
    }

    fn is_odd(&self) -> bool {
        self.side % 2 == 1
    }

    /// How many rows, or columns, have this parity.
    pub(super) fn lines(&self, parity: usize) -> usize {
        (self.side + 1 - parity) / 2
    }

    pub(super) fn all(&self, parity: usize) -> u32 {
        (1 << self.lines(parity)) - 1
    }

    /// What the symmetries keep of a set, as they move it between the four families of lines.
    fn key(&self, parity: usize, set: u32) -> u32 {
        self.keys[parity][set as usize]
    }

    /// On an odd side a mirror only reverses a set. On an even side it swaps the parities, so the
    /// odd lines are read from the far edge. It swaps the colours too, so half of the lines have
    /// the same key as the other half.
    fn find_key(&self, parity: usize, set: u32) -> u32 {
        if self.is_odd() {
            return set.min(self.reversed(parity, set));
        }
        let set = if parity == 0 { set } else { self.reversed(parity, set) };
        let is_half = 2 * set.count_ones() as usize == self.lines(parity);
        if is_half { set.min(set ^ self.all(parity)) } else { set }
    }

    fn reversed(&self, parity: usize, set: u32) -> u32 {
        self.reversals[set as usize] >> (self.lines(0) - self.lines(parity))
    }

    /// Hands `visit` all of a task's sets of odd columns, in a few groups, each with its weight.
    ///
    /// The weight asks which image has the greatest rank, and ranks compare keys first. So it depends
    /// on the odd columns only through their key, K, and whether that is below, at or above a few
    /// other keys: the *rivals*. Only the sets at a rival's key need a weight each. Let R be the key of
    /// the even rows, which is that set itself, r that of the odd rows, and C that of the even columns.
    ///
    /// A unit is a box, so it may hold a task with C > R, or on an even side r > R. An image that begins
    /// with that set wins, so the weight is 0 for every K, whatever the rivals. In all other tasks:
    ///
    /// On an odd side, the images that swap rows and columns compare (C, R, K) with our (R, C, r), and
    /// the other images do not have the odd columns in their rank. If C < R they lose at once, and K has
    /// no rival. If C = R, then K meets r.
    ///
    /// On an even side, each of the four sets comes first in some image. If K > R such an
    /// image wins, so R is always a rival. If r and C are both below R, it is the only one: with K < R,
    /// no other set can come first. If r = R, the image that begins with the odd rows may tie with us, and
    /// its second key is K where ours is C. If C = R, the image that begins with the even columns may tie
    /// twice, and its third key is K where ours is r. Either way, K also meets the lesser of r and C.
    pub(super) fn weigh<'a>(&'a self, task: Task, mut visit: impl FnMut(&'a [u32], u8)) {
        let Task { even_rows, odd_rows, even_columns } = task;
        let [rows, columns] = [self.key(1, odd_rows), self.key(0, even_columns)];
        // In rising order, as the sets are.
        let rivals: &[u32] = match self.is_odd() {
            _ if self.is_blocked => &[],
            true if columns == even_rows => &[rows],
            true => &[],
            false if rows.max(columns) == even_rows => &[rows.min(columns), even_rows],
            false => &[even_rows],
        };
        let mut visit = |sets: &'a [u32]| {
            if let Some(&set) = sets.first() {
                visit(sets, self.weight(task, set));
            }
        };
        let mut sets = self.odd_sets(even_rows);
        for &rival in rivals {
            let (less, rest) = sets.split_at(sets.partition_point(|&set| self.key(1, set) < rival));
            let (same, rest) =
                rest.split_at(rest.iter().take_while(|&&set| self.key(1, set) == rival).count());
            visit(less);
            same.chunks(1).for_each(&mut visit);
            sets = rest;
        }
        visit(sets);
    }

    /// The weight of each solution of a unit's task that has these odd columns.
    pub(super) fn weight(&self, task: Task, odd_columns: u32) -> u8 {
        let Task { even_rows, odd_rows, even_columns } = task;
        if self.is_blocked {
            return 8;
        } else if !self.is_odd() {
            // Most often the first keys settle it.
            let rival =
                self.key(1, odd_rows).max(self.key(0, even_columns)).max(self.key(1, odd_columns));
            if rival != even_rows {
                return if rival < even_rows { 8 } else { 0 };
            }
        }
        let mut sets = [even_rows, odd_rows, even_columns, odd_columns];
        let (own, mut equals) = (self.rank(sets), 0);
        // Mirroring the rows and swapping them with the columns, in turn, goes through all 8.
        for step in 0..8 {
            let swapped = [sets[2], sets[3], sets[0], sets[1]];
            sets = if step % 2 == 0 { self.mirrored(sets) } else { swapped };
            let rank = self.rank(sets);
            if rank > own {
                return 0;
            }
            equals += u8::from(rank == own);
        }
        8 / equals
    }

    /// The size of the even rows, above 32 bits for each set: its key, and then its complement.
    fn rank(&self, [even_rows, odd_rows, even_columns, _]: [u32; 4]) -> u128 {
        let rank = |parity, set| u128::from(self.key(parity, set) << 16 | set ^ 0xffff);
        let size = u128::from(even_rows.count_ones());
        size << 96 | rank(0, even_rows) << 64 | rank(0, even_columns) << 32 | rank(1, odd_rows)
    }

    /// The four sets after the rows are mirrored.
    fn mirrored(&self, [even_rows, odd_rows, even_columns, odd_columns]: [u32; 4]) -> [u32; 4] {
        let rows = [self.reversed(0, even_rows), self.reversed(1, odd_rows)];
        if self.is_odd() {
            return [rows[0], rows[1], even_columns, odd_columns];
        }
        let all = self.all(0);
        [rows[1] ^ all, rows[0] ^ all, even_columns ^ all, odd_columns ^ all]
    }
}

fn run_of(sets: &[u32], length: usize, number: usize) -> &[u32] {
    &sets[number * length..sets.len().min((number + 1) * length)]
}
