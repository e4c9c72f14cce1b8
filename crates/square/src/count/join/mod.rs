//! Counts the ordinary square, by the join of its halves.

mod halves;
mod plan;
mod quadrant;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::Mutex;

use queens_board::Result;
use queens_job::{Control, Options, Workload, locked};
use queens_problem::Count;

use self::halves::{PART, PairCounter};
use self::plan::Plan;
use self::quadrant::Quadrants;
use self::turns::fixed_by_turns;
use super::{Found, Placements};

pub(super) fn count(placements: Placements, options: &Options, control: &Control) -> Result<Count> {
    let plan = Plan::new(placements.side);
    let bytes = control.threads() as u64 * bytes_per_thread(plan.side);
    let spare = control.spare_memory(bytes, &format!("`{}`", placements.problem()))?;
    let keeps = Quadrants::bytes_to_keep(plan.side).is_some_and(|bytes| bytes <= spare);
    let (quadrants, idle) = (Quadrants::new(plan.side, keeps), Mutex::new(Vec::new()));
    let worker = |unit, control: &Control| {
        let counter = locked(&idle).pop();
        let mut counter = counter.unwrap_or_else(|| PairCounter::new(control.engine, PART));
        let pairings = plan.tasks(unit).flat_map(|task| plan.pairings(task));
        let solutions = pairings
            .take_while(|_| !control.is_stopped())
            .map(|pairing| counter.count(&pairing, &plan.shares, &quadrants, control))
            .sum();
        locked(&idle).push(counter);
        let tasks = plan.tasks(unit).filter(|_| placements.unique);
        let fixed = tasks.map(|task| fixed_by_turns(&plan, task, &quadrants, control)).sum();
        placements.tally(Found { solutions, fixed }, control)
    };
    placements.problem().count(
        Workload::new(plan::NAME, plan.units(), bytes),
        options,
        control,
        &worker,
    )
}

/// An upper bound on one thread's lists.
fn bytes_per_thread(side: usize) -> u64 {
    // A list grows about threefold with each side, until it is cut into parts. The join's copies
    // shrink at each level, and add up to less than ten lists.
    let list = 3u64.saturating_pow(side.saturating_sub(8) as u32).min(PART as u64);
    // The most placements on given rows and columns are those of a full quadrant.
    let quadrant = 6u64.pow((side as u32 / 2).saturating_sub(6)) / 3;
    8 * (14 * list + 6 * quadrant) + (1 << 20)
}
