//! The cubes that a count keeps: how they go into its checkpoint, and are checked when they come out.
//!
//! Full cubes and completions are stored one by one. Toroidal cubes are too many for that, so each
//! class is stored as its first member.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;
use queens_board::{Board, Error, Placement, Result, Status, bail};
use queens_job::count::{CountState, Counter, one_by_one};
use queens_job::{Batch, Control, Enumerable, Notation, Options, Tally, Visit, Workload};
use queens_problem::{Count, Problem, Record, Saved, Shards};

use crate::toroidal::Class;
use crate::{Completions, Cube, FullCubes, Group, Layers, ToroidalCubes, count_linear};

/// What a count of full cubes, toroidal cubes or completions has found.
///
/// ```
/// use queens_cube::Solutions;
/// use queens_job::{Control, Options};
/// use queens_problem::Problem;
///
/// let problem = Problem::CubeCount { side: 11, unique: None };
/// let found = Solutions::search(&problem, &Options::default(), &Control::new())?;
/// assert_eq!((found.count.total(), found.cubes().count()), (Some(264), 264));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Solutions {
    /// The count, and whether it is the whole answer.
    pub count: Count,
    terms: Terms,
    found: Found,
}

/// The cubes of some units, whichever of them count under the problem's group.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Found {
    pub(crate) cubes: Vec<Cube>,
    pub(crate) classes: BTreeSet<Class>,
    /// The counts on the way to them, and the path that was taken.
    pub(crate) tally: Tally,
}

/// What a problem asks of its cubes.
#[derive(Debug, Clone, PartialEq)]
struct Terms {
    /// The board, and the queens that must stay.
    given: Placement,
    unique: Option<Group>,
    is_by_classes: bool,
}

impl Terms {
    fn of(problem: &Problem) -> Result<Self> {
        let (given, unique) = match *problem {
            Problem::CubeCount { side, unique } => {
                (FullCubes::new(side).and(problem.board()).map(Placement::empty)?, unique)
            }
            Problem::ToroidalCount { side, periodic, unique } => (
                ToroidalCubes::with(side, periodic).and(problem.board()).map(Placement::empty)?,
                unique,
            ),
            Problem::CubeComplete { ref given } => {
                (Completions::new((**given).clone())?.given().clone(), None)
            }
            _ => return Err(not_of_cubes(problem)),
        };
        Ok(Self { given, unique, is_by_classes: matches!(problem, Problem::ToroidalCount { .. }) })
    }

    fn counts(&self, cube: &Cube) -> bool {
        self.unique.is_none_or(|group| cube.leads_its_class(group))
    }

    /// What these cubes and classes add to a count.
    fn tally(&self, Found { cubes, classes, tally }: &Found) -> Tally {
        let (mut count, mut linear) =
            (cubes.iter().filter(|cube| self.counts(cube)).count() as u128, 0);
        for class in classes {
            let members = class.count(self.unique);
            count += members;
            linear += if class.is_linear() { members } else { 0 };
        }
        let solutions = cubes.iter().chain(classes.iter().map(Class::first)).map(Cube::encode);
        let mut tally =
            Tally { count: Counter(count), solutions: solutions.collect(), ..tally.clone() };
        tally.tallies.extend(self.is_by_classes.then(|| (Count::LINEAR.into(), Counter(linear))));
        tally
    }

    /// Stored solutions, each once it has passed the checker.
    fn decode(&self, stored: &[String]) -> Result<Found> {
        let mut found = Found::default();
        for text in stored {
            let cube = Cube::decode(self.given.board.side(), text)?;
            cube.completing(&self.given)?;
            match self.is_by_classes {
                true => drop(found.classes.insert(Class::of(&cube))),
                false => found.cubes.push(cube),
            }
        }
        found.tidy();
        if found.cubes.len() + found.classes.len() != stored.len() {
            bail!(SelfCheck, "a solution is stored twice");
        }
        Ok(found)
    }
}

impl Found {
    /// With these counts on the way.
    pub(crate) fn with(mut self, tallies: &[(&str, u64)]) -> Self {
        let tallies = tallies.iter().map(|&(name, value)| (name.into(), Counter(value.into())));
        self.tally.tallies.extend(tallies);
        self
    }

    fn tidy(&mut self) {
        self.cubes.sort_unstable();
        self.cubes.dedup();
    }
}

fn not_of_cubes(problem: &Problem) -> Error {
    Error::checkpoint(format!("`{problem}` is not a count of full cubes"))
}

impl Solutions {
    /// Whether this is a count that keeps its cubes.
    #[doc(hidden)]
    pub fn are_kept_by(problem: &Problem) -> bool {
        use Problem::{CubeComplete, CubeCount, ToroidalCount};
        matches!(problem, CubeCount { .. } | ToroidalCount { .. } | CubeComplete { .. })
    }

    /// Searches exhaustively for the cubes of such a count.
    pub fn search(problem: &Problem, options: &Options, control: &Control) -> Result<Self> {
        match *problem {
            Problem::CubeCount { side, unique } => {
                FullCubes { unique, ..FullCubes::new(side)? }.search(options, control)
            }
            Problem::ToroidalCount { side, periodic, unique } => {
                ToroidalCubes { unique, ..ToroidalCubes::with(side, periodic)? }
                    .search(options, control)
            }
            Problem::CubeComplete { ref given } => {
                Completions::new((**given).clone())?.search(options, control)
            }
            _ => Err(not_of_cubes(problem)),
        }
    }

    /// Runs a job, as [`Workload::run`] does, with a worker that finds the cubes of a unit.
    pub(crate) fn of_job<Worker>(
        problem: &Problem,
        workload: Workload,
        options: &Options,
        control: &Control,
        prepare: impl Fn() -> Result<Option<Worker>>,
    ) -> Result<Self>
    where
        Worker: Fn(u64, &Control) -> Result<Option<Found>> + Sync,
    {
        let terms = &Terms::of(problem)?;
        let checked = |found: Found| {
            found.cubes.iter().try_for_each(|cube| cube.completing(&terms.given).map(drop))?;
            Ok(terms.tally(&found))
        };
        let storing = |worker: Worker| {
            one_by_one(move |unit, control| match worker(unit, control) {
                // A search that was cut short has missed cubes, and may fail its own checks.
                _ if control.is_stopped() => Ok(None),
                found => found?.map(checked).transpose(),
            })
        };
        // A finished checkpoint is not written to, so the check of the result is soon enough.
        let check = |record: &Record<CountState>| match record.state.is_complete() {
            true => Ok(()),
            false => Self::of(record).map(drop),
        };
        let prepare = || Ok(prepare()?.map(storing));
        Self::of(&problem.run(workload, &check, options, control, &prepare)?)
    }

    /// A record's cubes. They must give its count, and any other figure that follows from them.
    #[doc(hidden)]
    pub fn of(record: &Record<CountState>) -> Result<Self> {
        let (terms, count, sum) =
            (Terms::of(&record.problem)?, Count::of(record), &record.state.sum);
        let found = terms.decode(&sum.solutions)?;
        let tally = terms.tally(&found);
        let stated = |name| sum.tallies.get(name).copied().unwrap_or_default();
        if tally.count != sum.count || tally.tallies.iter().any(|(name, &own)| own != stated(name))
        {
            bail!(SelfCheck, "the stored solutions do not add up to the count and its tallies");
        }
        let solutions = Self { count, terms, found };
        if matches!(record.problem, Problem::CubeCount { .. }) {
            solutions.check_units(&record.state)?;
        }
        solutions.count.total().map_or(Ok(()), |_| solutions.check_whole()).map(|()| solutions)
    }

    /// A full cube tells its unit, which must be finished, and whose partial sum must count it.
    fn check_units(&self, state: &CountState) -> Result<()> {
        state.check_units(crate::plan::units(self.terms.given.board.side()))?;
        let mut sums = vec![Counter(0); state.parts.as_ref().map_or(0, Vec::len)];
        for (unit, cubes) in self.by_units()? {
            let stray =
                || Error::self_check(format!("a solution is of unit {unit}, which is not done"));
            if let Some(sum) = sums.get_mut(state.part_of(unit).ok_or_else(stray)?) {
                sum.0 += cubes.iter().filter(|cube| self.terms.counts(cube)).count() as u128;
            }
        }
        if state.parts.as_ref().is_some_and(|parts| *parts != sums) {
            bail!(SelfCheck, "the stored solutions do not give the partial sums");
        }
        Ok(())
    }

    /// Of a count of full cubes: all that are stored, by their units.
    pub(crate) fn by_units(&self) -> Result<BTreeMap<u64, Vec<Cube>>> {
        let mut units = BTreeMap::<u64, Vec<Cube>>::new();
        for cube in &self.found.cubes {
            let unit =
                crate::plain::unit_of(cube, crate::tight::Tightness::for_side(cube.side).reach);
            let unit = unit.ok_or_else(|| Error::self_check("a solution has no anchor"))?;
            units.entry(unit).or_default().push(cube.clone());
        }
        Ok(units)
    }

    /// A whole count must have every linear cube. Full cubes must also be closed under all 48
    /// symmetries. Their search uses only 16, so a lost one is likely to show here.
    fn check_whole(&self) -> Result<()> {
        let (Found { cubes, classes, .. }, side) = (&self.found, self.terms.given.board.side());
        let has_images =
            |cube: &Cube| cube.images().all(|image| cubes.binary_search(&image).is_ok());
        if matches!(self.count.problem, Problem::CubeComplete { .. }) {
            return Ok(());
        } else if !cubes.iter().all(has_images) {
            let fault = "the mirror image or rotation of a solution was not found";
            return Err(Error::self_check(fault));
        }
        let members =
            classes.iter().filter(|class| class.is_linear()).map(|class| class.count(None));
        let linear =
            members.sum::<u128>() + cubes.iter().filter(|cube| cube.is_linear()).count() as u128;
        if count_linear(side, 3, &Control::new())? != Some(linear) {
            bail!(SelfCheck, "a linear cube was not found");
        }
        Ok(())
    }

    /// Reads the cubes of a problem from the checkpoints of a finished count, whatever group that
    /// used. If the cubes are to be `partial`, any checkpoints will do, and the status is
    /// [`Status::Found`].
    pub fn read(asked: &Problem, checkpoints: &[impl AsRef<Path>], partial: bool) -> Result<Self> {
        let (terms, mut saved) = (Terms::of(asked)?, Vec::new());
        for one in Saved::read_all(checkpoints)? {
            let mut stored = one.record.problem.clone();
            if let Problem::CubeCount { unique, .. } | Problem::ToroidalCount { unique, .. } =
                &mut stored
            {
                *unique = terms.unique;
            }
            if stored != *asked {
                return Err(one.record.belongs_elsewhere(asked).at(one.path.display()));
            }
            saved.push(one.typed::<CountState>()?);
        }
        let Self { mut count, found, .. } = if partial {
            Self::union(&saved)?
        } else {
            let shards = Shards::new(saved)?;
            shards.require_whole()?;
            Self::of(&shards.sum()?)?
        };
        let tally = terms.tally(&found);
        (count.problem, count.partial, count.sum) = (asked.clone(), tally.count.0, tally.count.0);
        count.tallies.extend(tally.tallies.into_iter().map(|(name, value)| (name, value.0)));
        Ok(Self { count, terms, found })
    }

    fn union(saved: &[Saved<CountState>]) -> Result<Self> {
        let cubes = |one: &Saved<_>| Self::of(&one.record).map_err(|e| e.at(one.path.display()));
        let mut each = saved.iter().map(cubes);
        let mut all =
            each.next().ok_or_else(|| Error::input("there is no checkpoint to read"))??;
        for more in each {
            let Found { cubes, classes, .. } = more?.found;
            all.found.cubes.extend(cubes);
            all.found.classes.extend(classes);
        }
        all.found.tidy();
        all.count.status = Status::Found;
        Ok(all)
    }

    /// All full solutions in `dim` dimensions, from 4 to 8, to count or to list in lexicographic order.
    /// Each slice of one is a full solution of one dimension less, so they are stacks of these cubes,
    /// which must be all full cubes. `None` if their count was stopped, or the control stops.
    pub fn stacked(
        &self,
        dim: usize,
        control: &Control,
    ) -> Result<Option<impl Enumerable + use<>>> {
        let side = Board::cube(self.terms.given.board.side(), dim)?.side();
        if self.count.problem != (Problem::CubeCount { side, unique: None }) || dim < 4 {
            bail!("only all full cubes stack, into four or more dimensions");
        }
        let columns = self.found.cubes.iter().flat_map(|cube| &cube.heights).map(|x| x - 1);
        let columns = Vec::from_iter(columns).into();
        let mut slices = self.count.total().map(|_| Layers { side, dim: 4, columns });
        // With no slices there is no stack, in any dimension.
        while let Some(lower) = slices.take_if(|own| own.dim < dim && !own.columns.is_empty()) {
            slices = lower.stacked(control)?;
        }
        Ok(slices)
    }

    /// The cubes that were counted, in order.
    pub fn cubes(&self) -> impl Iterator<Item = Cube> {
        let (side, unique) = (self.terms.given.board.side(), self.terms.unique);
        // The members of all classes are too many to sort at once, so they come by the layer of
        // their first queen.
        let layers = if unique.is_some() { side } else { 1 };
        let members = (0..side).step_by(layers).flat_map(move |first| {
            let classes = self.found.classes.iter();
            let members = classes.flat_map(|class| class.members(unique, first..first + layers));
            members.sorted_unstable_by(|a, b| a.heights().cmp(b.heights())).map(|one| one.cube())
        });
        self.found.cubes.iter().filter(|cube| self.terms.counts(cube)).cloned().chain(members)
    }

    /// The same on the problem's board, each once it has passed the checker. Those that are stored one
    /// by one make one batch.
    pub fn batches(&self) -> impl Iterator<Item = Result<Batch>> {
        let placements = self.cubes().map(|cube| cube.completing(&self.terms.given));
        Batch::chunks(Notation::Grids, placements, self.found.cubes.len().max(64))
    }
}

/// Gives a problem whose `search` finds [`Solutions`] its count and its list. The cubes are found out
/// of order, so they come when the search has ended.
macro_rules! counted_by_search {
    ($problem:ty) => {
        impl $problem {
            /// Counts the cubes.
            pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
                Ok(self.search(options, control)?.count)
            }
        }

        impl Enumerable for $problem {
            fn total(&self, control: &Control) -> Result<queens_job::Total> {
                self.count(&Options::default(), control).map(Into::into)
            }

            fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
                let found = self.search(&Options::default(), control)?;
                Batch::hand_over(found.batches(), found.count.status, control, visit)
            }
        }
    };
}

counted_by_search!(FullCubes);
counted_by_search!(ToroidalCubes);
counted_by_search!(Completions);
