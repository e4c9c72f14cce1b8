//! The plan `square-arms-1`: which solutions belong to each unit. A checkpoint depends on all of it.
//!
//! The four *arms* of the square are the halves of its middle lines. The columns that cross the
//! west arm have their queens to the north or to the south of it, and so for each arm. One *task*
//! fixes that for the west and east arms, so that the northern half has a known set of columns and
//! can be listed apart from the southern. A task stands for whole classes under the 8 symmetries.
//!
//! # The weights
//!
//! ```text
//!        ┌─────┬─────┐
//!        │ NW  N  NE │     An arm's *set* is the lines that cross it and have their queen in the
//!        ├──W──┼──E──┤     quadrant on one side of it. The other side has the complement. Of the
//!        │ SW  S  SE │     two, the *first* is the smaller, or else the one that lacks the
//!        └─────┴─────┘     outermost line. The arm's *key* is the rank of its first set.
//! ```
//!
//! A symmetry moves the arms, and each keeps its key. Say that an arm *leads* if its key, and then
//! that of the opposite arm, is as great as any arm's. A solution with no queen on an arm is
//! counted if the west arm leads and has its first set in the north.
//!
//! Two symmetries bring a given arm to the west. They differ by the mirror in the middle row, so
//! exactly one puts the first set in the north. With m leading arms, m of the 8 symmetries thus turn
//! a solution into a counted one. If s of the 8 fix it, its class has 8/s members, of which m/s are
//! counted. So each has the weight 8/m, whatever s is.
//!
//! A task fixes the keys W ≥ E. These are all the keys N and S that leave the west arm leading:
//!
//! | Term | N | S | Leading if W > E | Weight | Leading if W = E | Weight |
//! | --- | --- | --- | --- | --- | --- | --- |
//! | 1 | < W | < W | west | 8 | west, east | 4 |
//! | 2 | = W | < E | west | 8 | west, east | 4 |
//! | 3 | < E | = W | west | 8 | west, east | 4 |
//! | 4 | = W | = E | west, north | 4 | all four | 2 |
//! | 5 | = E | = W | west, south | 4 | the same as term 4 | none |
//!
//! On an odd side with an empty centre, the middle row and the middle column each have a queen on
//! an arm. At one distance from the centre the two would share a diagonal. So exactly one symmetry
//! brings the farther to the west arm and the nearer to the south arm, and the weight is 8.

use std::ops::Range;

use queens_job::count::{MAX_UNITS, scattered};

use super::quadrant::{CENTRE, on_north_arm, on_west_arm};

pub(super) const NAME: &str = "square-arms-1";

/// Up to this side the tasks are short, and are gathered into about [`SMALL_JOB_UNITS`] units.
const LAST_SMALL_SIDE: usize = 22;
const SMALL_JOB_UNITS: u64 = 4096;

/// Solutions that agree on the west and east arms, up to symmetry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// No queen is on an arm. Two opposite quadrants hold `queens` queens each, at most a quarter
    /// of the side, and an arm's *key* says which of its lines have those queens. The keys of two
    /// opposite arms, the greater first, are `keys`, and those of the other two are no greater.
    Arms { queens: usize, keys: [usize; 2] },
    /// The side is odd and the centre is empty. The queen of the middle row is on the west arm in
    /// `column`; that of the middle column is on the south arm, and nearer to the centre. The
    /// northern half has the western and eastern `columns`.
    OffCentre { column: u32, columns: [u32; 2] },
}

/// One half of the board, as lists of placements. The southern half is mirrored into the north.
#[derive(Debug, Clone)]
pub(super) struct Half {
    /// The columns of its western and eastern quadrants.
    pub(super) columns: [u32; 2],
    /// The word of the queen on the middle row, which no placement may meet.
    pub(super) blocked: u64,
    /// Its part of the plan's shares.
    pub(super) shares: Range<usize>,
}

/// One way to share a half's rows between its western and eastern quadrants.
#[derive(Debug, Clone, Copy)]
pub(super) struct Share {
    pub(super) rows: [u32; 2],
    /// The word of the half's queen on the middle column.
    pub(super) fixed: u64,
}

/// Each disjoint pair of placements, from these shares of the northern and the southern half,
/// stands for `weight` solutions.
#[derive(Debug, Clone)]
pub(super) struct Term {
    pub(super) shares: [Range<usize>; 2],
    pub(super) weight: u8,
}

/// A northern and a southern half, and what to count between them.
#[derive(Debug, Clone)]
pub(super) struct Pairing {
    pub(super) halves: [Half; 2],
    pub(super) terms: Vec<Term>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) side: usize,
    /// For each size, the sets of a quadrant's lines, as increasing numbers.
    sets: Vec<Vec<u32>>,
    /// For each number of queens, the sets in the order of their keys. Where they are half of the
    /// lines, a set is followed by its complement, which has the same key.
    keyed: Vec<Vec<u32>>,
    /// All the shares that halves draw on.
    pub(super) shares: Vec<Share>,
    /// Where they begin: for each number of queens, those of a northern and a southern half in the
    /// order of the keys.
    keyed_shares: Vec<[usize; 2]>,
    /// The same beside a queen on the west arm, for each number of western queens. The southern
    /// ones are in the order of the row of the middle column's queen.
    off_centre_shares: Vec<[usize; 2]>,
    /// The tasks of each number of queens, and those of one place of a queen on the west arm.
    arm_tasks: Vec<u64>,
    northern_sets: u64,
    tasks: u64,
    tasks_per_unit: u64,
}

impl Plan {
    /// The side is at least 2.
    pub(super) fn new(side: usize) -> Self {
        let (lines, all) = (side / 2, (1u32 << (side / 2)) - 1);
        let mut sets = vec![Vec::new(); lines + 1];
        (0..=all).for_each(|set| sets[set.count_ones() as usize].push(set));
        let keyed = (0..=lines / 2).map(|queens| {
            if 2 * queens < lines {
                return sets[queens].clone();
            }
            let without_last = sets[queens].iter().take_while(|&&set| set <= all >> 1);
            without_last.flat_map(|&set| [set, set ^ all]).collect()
        });
        let mut plan = Self { side, keyed: keyed.collect(), sets, ..Self::default() };
        plan.make_shares();
        let keys = (0..=lines / 2)
            .map(|queens| (plan.keyed[queens].len() / plan.sets_per_key(queens)) as u64);
        plan.arm_tasks = keys.map(|keys| keys * (keys + 1) / 2).collect();
        let sizes = (0..lines).map(|western| plan.column_sets(western));
        plan.northern_sets = sizes.map(|(west, east)| (west.len() * east.len()) as u64).sum();
        plan.tasks = plan.arm_tasks.iter().sum::<u64>()
            + (side % 2 * (lines - 1)) as u64 * plan.northern_sets;
        let units = if side <= LAST_SMALL_SIDE { SMALL_JOB_UNITS } else { MAX_UNITS };
        plan.tasks_per_unit = plan.tasks.div_ceil(units);
        plan
    }

    fn make_shares(&mut self) {
        let (all, mut shares) = (self.all_lines(), Vec::new());
        let mut push = |sets: &mut dyn Iterator<Item = u32>, rows: u32, fixed: u64| {
            let start = shares.len();
            shares.extend(sets.map(|set| Share { rows: [set, rows ^ set], fixed }));
            start
        };
        let keyed = self
            .keyed
            .iter()
            .map(|sets| [0, all].map(|flip| push(&mut sets.iter().map(|set| set ^ flip), all, 0)));
        self.keyed_shares = keyed.collect();
        let off_centre = (0..self.side % 2 * self.lines()).map(|western| {
            let north = push(&mut self.sets[western].iter().copied(), all, 0);
            for row in 0..self.lines() as u32 {
                let sets = self.sets_without_last(western).iter();
                push(&mut sets.map(|&set| skipping(set, row)), all ^ 1 << row, on_north_arm(row));
            }
            [north, north + self.sets[western].len()]
        });
        self.off_centre_shares = off_centre.collect();
        self.shares = shares;
    }

    pub(super) fn units(&self) -> u64 {
        self.tasks.div_ceil(self.tasks_per_unit)
    }

    /// A unit is a run of tasks.
    pub(super) fn tasks(&self, unit: u64) -> impl Iterator<Item = Task> {
        let first = scattered(unit, self.units()) * self.tasks_per_unit;
        (first..self.tasks.min(first + self.tasks_per_unit)).map(|index| self.task(index))
    }

    fn lines(&self) -> usize {
        self.side / 2
    }

    fn all_lines(&self) -> u32 {
        (1 << self.lines()) - 1
    }

    fn sets_per_key(&self, queens: usize) -> usize {
        1 + usize::from(2 * queens == self.lines())
    }

    /// The sets of this size, of a quadrant that has lost one line.
    fn sets_without_last(&self, size: usize) -> &[u32] {
        let sets = &self.sets[size];
        &sets[..sets.partition_point(|&set| set <= self.all_lines() >> 1)]
    }

    /// The sets of the north-west and north-east columns, when one western column is taken.
    fn column_sets(&self, western: usize) -> (&[u32], &[u32]) {
        (self.sets_without_last(western), &self.sets[self.lines() - western])
    }

    fn task(&self, mut index: u64) -> Task {
        for (queens, &tasks) in self.arm_tasks.iter().enumerate() {
            if index < tasks {
                let greater = ((8 * index + 1).isqrt() - 1) / 2;
                let keys = [greater, index - greater * (greater + 1) / 2];
                return Task::Arms { queens, keys: keys.map(|key| key as usize) };
            }
            index -= tasks;
        }
        let column = (index / self.northern_sets) as u32 + 1;
        let (mut index, mut western) = ((index % self.northern_sets) as usize, 0);
        loop {
            let (west, east) = self.column_sets(western);
            if let Some(&set) = west.get(index / east.len()) {
                let columns = [skipping(set, column), east[index % east.len()]];
                return Task::OffCentre { column, columns };
            }
            (index, western) = (index - west.len() * east.len(), western + 1);
        }
    }

    /// The task's solutions are the sum of the terms of these pairings.
    pub(super) fn pairings(&self, task: Task) -> Vec<Pairing> {
        match task {
            Task::Arms { queens, keys } => self.arm_pairings(queens, keys),
            Task::OffCentre { column, columns } => vec![self.off_centre_pairing(column, columns)],
        }
    }

    /// The terms are those of the table above, with W as `greater` and E as `lesser`. Where the east
    /// arm's two sets are of one size, either may lie in the south, so each gets a pairing.
    fn arm_pairings(&self, queens: usize, [greater, lesser]: [usize; 2]) -> Vec<Pairing> {
        let (all, keyed, step) = (self.all_lines(), &self.keyed[queens], self.sets_per_key(queens));
        let below = |key: usize| 0..key * step;
        let at = |key: usize| key * step..(key + 1) * step;
        let weight = if greater == lesser { 4 } else { 8 };
        let mut terms = vec![
            Term { shares: [below(greater), below(greater)], weight },
            Term { shares: [at(greater), below(lesser)], weight },
            Term { shares: [below(lesser), at(greater)], weight },
            Term { shares: [at(greater), at(lesser)], weight: weight / 2 },
        ];
        if greater != lesser {
            terms.push(Term { shares: [at(lesser), at(greater)], weight: weight / 2 });
        }
        let (blocked, len) = (if self.side % 2 == 1 { CENTRE } else { 0 }, at(greater).end);
        let half = |columns, start: usize| Half { columns, blocked, shares: start..start + len };
        let [north, south] = self.keyed_shares[queens];
        let west = keyed[greater * step];
        let pairing = |&east: &u32| Pairing {
            halves: [half([west, east ^ all], north), half([west ^ all, east], south)],
            terms: terms.clone(),
        };
        keyed[at(lesser)].iter().map(pairing).collect()
    }

    fn off_centre_pairing(&self, column: u32, [west, east]: [u32; 2]) -> Pairing {
        let (all, blocked) = (self.all_lines(), on_west_arm(column));
        let columns = [all ^ west ^ 1 << column, all ^ east];
        let [above, below] = [west, columns[0]].map(|west| west.count_ones() as usize);
        let lens = [self.sets[above].len(), column as usize * self.sets_without_last(below).len()];
        let half = |which: usize, columns, western: usize| {
            let start = self.off_centre_shares[western][which];
            Half { columns, blocked, shares: start..start + lens[which] }
        };
        let terms = vec![Term { shares: lens.map(|len| 0..len), weight: 8 }];
        Pairing { halves: [half(0, [west, east], above), half(1, columns, below)], terms }
    }
}

/// Moves the members of a set from `line` on up by one.
fn skipping(set: u32, line: u32) -> u32 {
    set + (set >> line << line)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The units of these sides take too long to count in a test, so their tasks are pinned.
    #[test]
    fn the_largest_sides_keep_their_tasks() {
        let checksum = |side| {
            let plan = Plan::new(side);
            let mut hasher = crc32fast::Hasher::new();
            let tasks = (0..200).flat_map(|unit| plan.tasks(unit));
            for Pairing { halves, terms } in tasks.flat_map(|task| plan.pairings(task)) {
                for Half { columns, blocked, shares } in halves {
                    let last = plan.shares[shares.clone()].last().map(|share| share.rows);
                    hasher.update(
                        format!("{columns:?} {blocked} {} {last:?}", shares.len()).as_bytes(),
                    );
                }
                terms.iter().for_each(|term| hasher.update(&[term.weight]));
            }
            hasher.finalize()
        };
        let pinned =
            [1021953945, 205678195, 1396411347, 993473393, 4155474487, 166087952, 1386117944];
        assert_eq!([26, 27, 28, 29, 30, 31, 32].map(checksum), pinned);
    }
}
