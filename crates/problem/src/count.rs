//! A count's result, as its record gives it.

use std::collections::BTreeMap;

use queens_board::{Result, Status, bail};
use queens_job::count::CountState;
use queens_job::{Estimate, Shard, Subject, Total};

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

/// The record of a count.
pub trait Counted {
    /// What its units add up to.
    fn count(&self) -> Count;

    /// The count, unless it is the whole one and leaves a fraction.
    fn checked_count(&self) -> Result<Count> {
        let count = self.count();
        if count.total().is_some_and(|total| total * count.problem.scale() != count.sum) {
            bail!(SelfCheck, "the placements do not make whole classes");
        }
        Ok(count)
    }
}

impl Counted for Record<CountState> {
    fn count(&self) -> Count {
        let CountState { units, shard, done, sum, estimate, .. } = &self.state;
        let (units_done, units_total) = (done.len(), shard.size(*units));
        Count {
            problem: self.problem.clone(),
            status: if units_done == units_total { Status::Complete } else { Status::Stopped },
            shard: *shard,
            partial: sum.count.0 / self.problem.scale(),
            units_done,
            units_total,
            tallies: sum.tallies.iter().map(|(name, counter)| (name.clone(), counter.0)).collect(),
            thread_seconds: self.thread_seconds,
            is_running: None,
            plan: self.plan.clone(),
            sum: sum.count.0,
            job_units: *units,
            path: sum.path,
            estimate: estimate.clone(),
        }
    }
}
