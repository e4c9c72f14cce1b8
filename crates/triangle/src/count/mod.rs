//! Counting placements on the triangle.
//!
//! The method `halves` has the plans [`dense`] and [`sparse`]. Both cut the triangle into a *tip*, of
//! the short rows, and a *base*. They fix the values of y in each part, so that the two parts can only
//! clash in z.
//!
//! The method `parity` counts the most queens, by [`parity`] on the sides 3n + 1 and by [`sweep`] on
//! the others.

mod dense;
mod fixed;
mod parity;
mod parts;
mod sparse;
mod subsets;
mod sweep;

use std::sync::Mutex;

use queens_board::{Error, Result};
use queens_job::checkpoint::damaged;
use queens_job::count::{CountState, Counter, Worker, one_by_one, scattered};
use queens_job::{Control, Options, Tally, Workload, locked};
use queens_problem::{Count, Method, Problem, Record};

use self::dense::Dense;
use self::parity::Parity;
use self::sparse::Sparse;
use self::sweep::Sweep;
use super::{MAX_COUNT_SIDE, Placements, most_queens};

/// The tally of a count of classes that has the number of all their placements.
const PLACEMENTS: &str = "placements";

/// Refuses the record of a count of classes whose tally of placements does not give its sum.
pub fn check_record(record: &Record<CountState>) -> Result<()> {
    let (state, sum) = (&record.state, &record.state.sum);
    if let Problem::TriangleCount { side, pieces, unique } = record.problem
        && let Some(Counter(placements)) = sum.tallies.get(PLACEMENTS)
    {
        let all = Placements { unique, ..Placements::new(side)?.with_queens(pieces) };
        let fixed = state.part_of(0).map_or(0, |_| all.tally(0, Tally::default()).count.0);
        if placements.checked_add(fixed) != Some(sum.count.0) {
            return Err(damaged("its tally of placements does not give its count"));
        }
    }
    Ok(())
}

impl Placements {
    /// Counts the placements.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        let offered = [Method::Parity, Method::Halves];
        let offered = &offered[usize::from(self.queens != most_queens(self.side))..];
        match Method::choose(&self.problem(), self.method, offered, options)? {
            Some(Method::Parity) if self.side % 3 == 1 => self.count_by_parity(options, control),
            Some(Method::Parity) => self.count_by_sweep(options, control),
            _ => self.count_by_halves(options, control),
        }
    }

    fn count_by_parity(&self, options: &Options, control: &Control) -> Result<Count> {
        let parity = Parity::new(self.side);
        let workload =
            Workload::new(parity::PLAN, parity.units(), parity.memory(control.threads()));
        let count_unit = if options.is_audit() { Parity::recount_unit } else { Parity::count_unit };
        let worker = |unit, control: &Control| Ok(count_unit(&parity, unit, control));
        self.count_most(workload, options, control, &worker)
    }

    fn count_by_sweep(&self, options: &Options, control: &Control) -> Result<Count> {
        let sweep = Sweep::new(self.side, options.is_audit());
        let bytes = options.shard.units(sweep.units()).map(|unit| sweep.memory(unit)).max();
        let workload = Workload::new(sweep::PLAN, sweep.units(), bytes.unwrap_or(0));
        // A unit is large, so they take turns, and each has all the threads.
        let turn = Mutex::new(());
        let worker = |unit, control: &Control| {
            let _turn = locked(&turn);
            sweep.count_unit(unit, control)
        };
        self.count_most(workload, options, control, &worker)
    }

    /// A count of classes also keeps that of the placements, so that one run gives both.
    fn count_most(
        &self,
        workload: Workload,
        options: &Options,
        control: &Control,
        worker: &Worker,
    ) -> Result<Count> {
        let with_both = |unit, control: &Control| {
            let Some(mut placements) = worker(unit, control)? else { return Ok(None) };
            placements.tallies.extend(self.unique.then(|| (PLACEMENTS.into(), placements.count)));
            Ok(Some(self.tally(unit, placements)))
        };
        let prepare = || Ok(Some(one_by_one(with_both)));
        Count::checked(&self.problem().run(workload, &check_record, options, control, &prepare)?)
    }

    /// The first unit also has the other terms of Burnside's lemma.
    fn tally(&self, unit: u64, placements: Tally) -> Tally {
        let fixed = if self.unique && unit == 0 { self.fixed_by_symmetries() } else { 0 };
        Tally { count: Counter(placements.count.0 + fixed), ..placements }
    }

    fn count_by_halves(&self, options: &Options, control: &Control) -> Result<Count> {
        if self.side > MAX_COUNT_SIDE {
            let (side, most) = (self.side, most_queens(self.side));
            return Err(Error::limit(format!(
                "side {side} is past {MAX_COUNT_SIDE}, so only {most} queens can be counted, and only with "
            ))
            .and(Method::Parity.setting()));
        }
        let threads = control.threads() as u64;
        if let Some(dense) = Dense::new(self.side, self.queens) {
            let count_unit =
                |set, table: &mut [u32], control: &Control| dense.count_unit(set, table, control);
            // The tips of a unit take up to 14 times the room of the table.
            let workload = Workload::new(dense::PLAN, 1 << dense.low, (threads * 60) << dense.tip);
            self.run(workload, dense.tip, count_unit, options, control)
        } else {
            let sparse = Sparse::new(self.side, self.queens);
            let count_unit = |set, table: &mut [u64], control: &Control| {
                sparse.count_unit(set, table, control).unwrap_or(0)
            };
            let workload =
                Workload::new(sparse::PLAN, 1 << sparse.tip, (threads * 8) << sparse.tip);
            self.run(workload, sparse.tip, count_unit, options, control)
        }
    }

    /// `count_unit` gets a table of zeros, one for each set of the tip's rows, and leaves it so.
    fn run<T: Default + Clone + Send>(
        &self,
        workload: Workload,
        tip: usize,
        count_unit: impl Fn(u32, &mut [T], &Control) -> u128 + Sync,
        options: &Options,
        control: &Control,
    ) -> Result<Count> {
        let idle = Mutex::new(Vec::new());
        let worker = |unit, control: &Control| {
            let table = locked(&idle).pop();
            let mut table = table.unwrap_or_else(|| vec![T::default(); 1 << tip]);
            let count = count_unit(scattered(unit, workload.units) as u32, &mut table, control);
            locked(&idle).push(table);
            Ok((!control.is_stopped()).then(|| self.tally(unit, Tally::of(count))))
        };
        self.problem().count(workload, options, control, &worker)
    }
}
