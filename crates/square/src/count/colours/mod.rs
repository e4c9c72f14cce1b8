//! Counts the ordinary square by its colours.
//!
//! Queens on opposite colours never share a diagonal. So once it is fixed which rows and columns
//! have black queens, the solutions are the black placements times the white ones. They are
//! multiplied, and never visited. The idea is that of the programs ColorSplit and pnqueens.

pub(super) mod blocked;
mod extensions;
#[cfg(feature = "gpu")]
pub(super) mod gpu;
mod packer;
mod plain;
mod plan;
mod product;
mod roots;
mod search;
mod slices;
mod tables;
#[cfg(test)]
mod tests;
mod turns;

use queens_board::Result;
use queens_job::{Control, Options, Tally, Workload};
use queens_problem::Count;

use self::plan::Plan;
use self::product::Multiplier;
use super::{Found, Placements};

pub(super) fn count(placements: Placements, options: &Options, control: &Control) -> Result<Count> {
    let plan = Plan::new(placements.side);
    let bytes = plan.units().min(control.threads() as u64) * bytes_per_thread(placements.side);
    let worker = |unit, control: &Control| {
        let weighted = Multiplier::tally(&plan, plan.unit(unit), options, control)?;
        tally(placements, &plan, unit, weighted, control)
    };
    placements.problem().count(
        Workload::new(plan::NAME, plan.units(), bytes),
        options,
        control,
        &worker,
    )
}

/// What a unit with these weighted solutions adds to the count, or `None` if the control has stopped.
fn tally(
    placements: Placements,
    plan: &Plan,
    unit: u64,
    weighted: Tally,
    control: &Control,
) -> Result<Option<Tally>> {
    let is_whole = weighted.share.is_none();
    // What a sample has of a unit need not be whole classes, so it is rounded to some.
    let solutions = if is_whole { weighted.count.0 } else { weighted.count.0 / 8 * 8 };
    let fixed =
        if placements.unique && is_whole { turns::fixed_by_turns(plan, unit, control) } else { 0 };
    let tally = placements.tally(Found { solutions, fixed }, control)?;
    Ok(tally.map(|Tally { count, .. }| Tally { count, ..weighted }))
}

/// Room for one thread's tables, slices and roots. The roots grow about four times for two sides.
fn bytes_per_thread(side: usize) -> u64 {
    (4 << 20) + (1 << side) / 8
}
