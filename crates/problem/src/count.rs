//! Runs a count, and gives its result.

use std::collections::BTreeMap;

use queens_board::{Result, Status, bail};
use queens_job::count::{Check, CountState, Prepare, Worker, one_by_one};
use queens_job::{Control, Estimate, Options, Shard, Subject, Total, Workload};

use super::{Method, Problem, Record};

/// The result of a count, which may be unfinished or one shard's.
#[derive(Debug, Clone, PartialEq)]
pub struct Count {
    /// What was counted.
    pub problem: Problem,
    /// [`Status::Complete`] when all of the shard's units are done, else [`Status::Stopped`].
    pub status: Status,
    /// The part of the problem that this count covers.
    pub shard: Shard,
    /// The sum over the units that are done. [`Count::total`] gives it only when it is the answer.
    pub partial: u128,
    /// The shard's units that are done.
    pub units_done: u64,
    /// The shard's units.
    pub units_total: u64,
    /// Intermediate counts of the search, by name. They show a wrong zero.
    pub tallies: BTreeMap<String, u128>,
    /// Wall time over all runs, times their threads.
    pub thread_seconds: f64,
    /// For a checkpoint that was only read: whether a process is working on it.
    pub is_running: Option<bool>,
    /// The name of the rule that divides the job into units.
    pub plan: String,
    /// As the checkpoint stores it, which may be in fractions of a class.
    pub sum: u128,
    /// The units of the whole job.
    pub job_units: u64,
    /// In an audit: the second path that did the units, if one did.
    pub path: Option<&'static str>,
    /// If the options asked for a sample: what it says of the whole count. No unit is then done.
    pub estimate: Option<Box<Estimate>>,
}

impl Count {
    /// The tally of a count of toroidal cubes that says how many of them are linear.
    pub const LINEAR: &str = "linear";
    /// The tallies that say how a run on a GPU went: the tasks that the processor counted again, and
    /// those that it took over. No other run gives the same.
    pub const GPU_TALLIES: [&str; 2] = ["audited", "too_long"];

    /// That of a record, unless it is the whole count and leaves a fraction.
    pub fn checked(record: &Record<CountState>) -> Result<Self> {
        let count = Self::of(record);
        if count.total().is_some_and(|total| total * count.problem.scale() != count.sum) {
            bail!(SelfCheck, "the placements do not make whole classes");
        }
        Ok(count)
    }

    /// What a record's units add up to.
    pub fn of(record: &Record<CountState>) -> Self {
        let CountState { units, shard, done, sum, estimate, .. } = &record.state;
        let (units_done, units_total) = (done.len(), shard.size(*units));
        Self {
            problem: record.problem.clone(),
            status: if units_done == units_total { Status::Complete } else { Status::Stopped },
            shard: *shard,
            partial: sum.count.0 / record.problem.scale(),
            units_done,
            units_total,
            tallies: sum.tallies.iter().map(|(name, counter)| (name.clone(), counter.0)).collect(),
            thread_seconds: record.thread_seconds,
            is_running: None,
            plan: record.plan.clone(),
            sum: sum.count.0,
            job_units: *units,
            path: sum.path,
            estimate: estimate.clone(),
        }
    }

    /// How it was counted, if the problem has more than one method.
    pub fn method(&self) -> Option<Method> {
        Method::of_plan(&self.plan)
    }

    /// The thread time of a unit so far, once one is done.
    pub fn seconds_per_unit(&self) -> Option<f64> {
        (self.units_done > 0).then(|| self.thread_seconds / self.units_done as f64)
    }

    /// The thread time that the rest will take at that pace, if there is a rest.
    pub fn thread_seconds_left(&self) -> Option<f64> {
        let left = self.units_total - self.units_done;
        self.seconds_per_unit().filter(|_| left > 0).map(|pace| pace * left as f64)
    }

    /// The count of the whole problem, if this is it.
    pub fn total(&self) -> Option<u128> {
        (self.status == Status::Complete && self.shard == Shard::WHOLE).then_some(self.partial)
    }
}

impl From<Count> for Total {
    /// The count of one shard is not the answer, so it becomes [`Status::Stopped`].
    fn from(count: Count) -> Self {
        Self::new(count.total(), count.partial)
    }
}

impl Problem {
    /// Counts it, with a worker that does one unit.
    pub fn count(
        &self,
        workload: Workload,
        options: &Options,
        control: &Control,
        worker: &Worker,
    ) -> Result<Count> {
        let prepare = || Ok(Some(one_by_one(worker)));
        Count::checked(&self.run(workload, &|_| Ok(()), options, control, &prepare)?)
    }

    /// [`Workload::run`], compiled here once and not in each solver's crate.
    pub fn run(
        &self,
        workload: Workload,
        check: Check<Self>,
        options: &Options,
        control: &Control,
        prepare: Prepare,
    ) -> Result<Record<CountState>> {
        workload.run(self, check, options, control, prepare)
    }
}
