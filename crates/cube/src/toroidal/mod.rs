//! Counting and listing the full cubes whose lines wrap round, as a job.
//!
//! Shifts and multipliers keep such a cube, as the 48 symmetries do. A unit holds whole classes
//! under all of these, and a checkpoint stores the first member of each.

mod class;
mod fit;
mod layer;
mod periodic;
mod plane;
mod stacking;
#[cfg(test)]
mod tests;
mod weights;

use queens_board::{Error, Result, bail, check_side};
use queens_job::count::BACKTRACKING;
use queens_job::{Control, Options, Workload};
use queens_problem::Problem;
use queens_square::torus_has_solutions;

pub(crate) use self::class::Class;
use super::linear::is_prime;
use super::solutions::Found;
use super::{Cube, Group, Solutions};

/// Whether it is proved, with no search, that this side has no toroidal cube.
pub(super) fn is_ruled_out(side: usize) -> bool {
    side > 1 && (!torus_has_solutions(side) || side <= 25 && weights::rule_out(side))
}

/// One unit, for a side that takes no search: 1, or one that is proved to have no cube.
const SETTLED_PLAN: &str = "cube-torus-settled-1";

/// The ways to place N² queens in the N×N×N cube whose 13 lines wrap round. Each is a full cube.
///
/// ```
/// use queens_cube::ToroidalCubes;
/// use queens_job::Control;
///
/// assert_eq!(queens_job::count(&ToroidalCubes::new(19)?, &Control::new())?.total(), Some(3192));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ToroidalCubes {
    pub(crate) side: usize,
    pub(crate) periodic: bool,
    pub(crate) unique: Option<Group>,
}

/// An audit does a search along both paths. If they agree, this is the second one's name.
fn agreed<T: PartialEq>(unit: u64, fast: &T, plain: &T) -> Result<Option<&'static str>> {
    let error = || Error::self_check(format!("{BACKTRACKING} finds otherwise in unit {unit}"));
    (fast == plain).then_some(Some(BACKTRACKING)).ok_or_else(error)
}

impl ToroidalCubes {
    /// The longest side of a search for all of them.
    const MAX_SIDE: usize = 25;
    /// The longest side of a search for the periodic ones.
    const MAX_PERIODIC_SIDE: usize = 53;

    /// All of them, on a side up to 25.
    pub fn new(side: usize) -> Result<Self> {
        check_side(side, Self::MAX_SIDE)?;
        Ok(Self { side, periodic: false, unique: None })
    }

    /// Those that some cyclic shift, other than none, maps to themselves. The side is a prime up to 53.
    pub fn periodic(side: usize) -> Result<Self> {
        check_side(side, Self::MAX_PERIODIC_SIDE)?;
        if !is_prime(side as u64) {
            bail!("the search for periodic cubes takes a prime side, not {side}");
        }
        Ok(Self { side, periodic: true, unique: None })
    }

    /// Only the first cube of each class under a group.
    #[must_use]
    pub fn unique(self, group: Group) -> Self {
        Self { unique: Some(group), ..self }
    }

    pub(crate) fn with(side: usize, periodic: bool) -> Result<Self> {
        if periodic { Self::periodic(side) } else { Self::new(side) }
    }

    /// Searches exhaustively. The tally `linear` says how many of the cubes are linear.
    pub fn search(&self, options: &Options, control: &Control) -> Result<Solutions> {
        let (Self { side, periodic, unique }, is_audit) = (*self, options.is_audit());
        let problem = &Problem::ToroidalCount { side, periodic, unique };
        if periodic {
            let plan = periodic::Plan::new(side);
            let workload =
                Workload::new(periodic::PLAN, plan.units(), plan.bytes(control.threads()));
            let worker = |unit, control: &Control| plan.unit(unit, is_audit, control).map(Some);
            Solutions::of_job(problem, workload, options, control, || Ok(Some(worker)))
        } else if side == 1 || is_ruled_out(side) {
            let single = (side == 1).then(|| Class::of(&Cube { side, heights: vec![1] }));
            let found = Found { classes: single.into_iter().collect(), ..Found::default() };
            // The proof by weights has a word for each cell and for each of the 13·N² lines.
            let workload = Workload::new(SETTLED_PLAN, 1, (8 * (side + 13) * side * side) as u64);
            let worker = |_, _: &Control| Ok(Some(found.clone()));
            Solutions::of_job(problem, workload, options, control, || Ok(Some(worker)))
        } else {
            let bytes = stacking::bytes(side, control.threads());
            let workload = Workload::new(stacking::PLAN, stacking::units(side), bytes);
            let worker = |plan: stacking::Plan| {
                move |unit, control: &Control| plan.unit(unit, is_audit, control).map(Some)
            };
            let prepare = || Ok(stacking::Plan::prepare(side, control)?.map(worker));
            Solutions::of_job(problem, workload, options, control, prepare)
        }
    }
}
