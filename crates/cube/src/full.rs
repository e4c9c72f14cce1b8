//! Counting and listing full cubes, as a job.

use queens_board::{Result, check_side};
use queens_job::{Control, Options, Workload};
use queens_problem::Problem;

use super::plan::{self, Findings};
use super::search::{AnchorSearch, Budget};
use super::solutions::Found;
use super::tight::Tightness;
use super::{Group, Solutions, plain};

const MAX_SIDE: usize = 19;

/// The ways to place N² queens in the N×N×N cube.
///
/// ```
/// use queens_cube::FullCubes;
/// use queens_job::Control;
/// use queens_job as job;
///
/// let found = FullCubes::new(11)?.search(&job::Options::default(), &Control::new())?;
/// assert_eq!(found.count.total(), Some(264));
/// assert_eq!(found.cubes().next().map(|cube| cube.queens().count()), Some(121));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FullCubes {
    pub(crate) side: usize,
    pub(crate) unique: Option<Group>,
}

impl FullCubes {
    /// All full cubes of a side up to 19.
    pub fn new(side: usize) -> Result<Self> {
        check_side(side, MAX_SIDE)?;
        Ok(Self { side, unique: None })
    }

    /// Only the first cube of each class under a group.
    #[must_use]
    pub fn unique(self, group: Group) -> Self {
        Self { unique: Some(group), ..self }
    }

    /// Searches exhaustively.
    pub fn search(&self, options: &Options, control: &Control) -> Result<Solutions> {
        let Self { side, unique } = *self;
        let problem = Problem::CubeCount { side, unique };
        let workload = |bytes| Workload::new(plan::NAME, plan::units(side), bytes);
        if side < plan::LEAST_ANCHORED_SIDE {
            let worker = |unit, _: &Control| {
                let cubes = if unit == 0 { plain::all_cubes(side) } else { Vec::new() };
                Ok(Some(Findings { cubes, ..Findings::default() }.into()))
            };
            return Solutions::of_job(&problem, workload(0), options, control, || Ok(Some(worker)));
        }
        let tightness = Tightness::for_side(side);
        let budget = Budget::new(tightness, control)?;
        Solutions::of_job(&problem, workload(budget.bytes), options, control, || {
            Ok(AnchorSearch::prepare(tightness, budget, control)?.map(|search| {
                move |unit, control: &Control| Ok(search.unit(unit, control).map(Found::from))
            }))
        })
    }
}

impl From<Findings> for Found {
    fn from(findings: Findings) -> Self {
        let tallies = findings.tallies();
        Self { cubes: findings.cubes, ..Self::default() }.with(&tallies)
    }
}
