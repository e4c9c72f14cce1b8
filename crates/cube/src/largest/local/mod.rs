//! The search for a large placement: rounds of independent heats.
//!
//! A round's heats depend on the seed and on earlier rounds alone, so neither the threads nor an
//! interruption change anything.

mod anneal;
mod heat;
mod patch;
mod schedule;
mod state;
mod subgroup;

use queens_board::{Error, Result, Setting};
use queens_job::saving::Job;
use queens_job::{Control, Options};
use queens_problem::Problem;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

use self::heat::{Family, Heat};
use self::patch::PatchMaker;
use self::schedule::{Plan, Schedule};
pub(crate) use self::state::State;
use self::state::{Found, PLAN};
use crate::space::Space;

/// The most cells of a search.
pub(super) const MAX_CELLS: u32 = 1 << 24;
/// The patch of side 3 in eight dimensions is the largest.
const MAX_PATCH_BYTES: u64 = 64 << 20;

pub(super) struct LocalSearch {
    pub(super) space: Space,
    pub(super) seed: u64,
    pub(super) steps: u64,
    /// The search ends when it has this many queens.
    pub(super) bound: usize,
    /// The caller's placement. It is searched from even if a construction is larger.
    pub(super) given: Option<Vec<u32>>,
}

/// A heat's best placement so far, and its number if it has run its whole course.
type News = (Found, Option<usize>);

impl LocalSearch {
    /// The largest placement found. Unless it resumes, it starts from this legal one.
    pub(super) fn run(
        &self,
        start: Vec<u32>,
        options: &Options,
        control: &Control,
    ) -> Result<Found> {
        if start.len() < self.bound {
            let cells = u64::from(self.space.cells);
            let thread_bytes =
                PatchMaker::BYTES_PER_CELL * cells + MAX_PATCH_BYTES.min(8 * cells * cells);
            control.spare_memory(control.threads() as u64 * thread_bytes, "the search")?;
        }
        let mut job = self.open(start, options, control)?;
        control.begin_stage("searching", 0, 0);
        self.show(&job.record.state, control);
        job.save()?;

        let (shortest, has_given) =
            (job.record.state.shortest_trial(), job.record.state.given.is_some());
        let mut schedule = Schedule::new(&self.space, self.seed, 16 * shortest, has_given);
        for number in 1..=u8::MAX {
            let state = &job.record.state;
            let is_met = state.best.queens.len() >= self.bound;
            if schedule.spent() >= self.steps || is_met || control.is_stopped() {
                break;
            }
            let plans = schedule.round();
            let is_open = |plan: &&Plan| !state.heats.contains_key(&plan.number);
            let open = Vec::from_iter(plans.iter().filter(is_open));
            self.run_heats(&open, &mut job, control)?;

            let state = &mut job.record.state;
            let reached =
                plans.iter().map(|plan| Some((plan.family, *state.heats.get(&plan.number)?)));
            let Some(reached) = reached.collect::<Option<Vec<_>>>() else { break };
            reached.into_iter().for_each(|(family, queens)| schedule.credit(family, queens));
            if number > state.rounds {
                (state.rounds, state.base) = (number, state.leader.queens.clone());
            }
        }
        job.finish()?;
        Ok(job.record.state.best)
    }

    fn open(
        &self,
        start: Vec<u32>,
        options: &Options,
        control: &Control,
    ) -> Result<Job<Problem, State>> {
        let (side, dim) = (self.space.side as usize, self.space.dim);
        let problem = Problem::CubePlace { side, dim, seed: self.seed };
        let fresh = || Ok(State::new(start.clone(), self.bound, self.given.clone()));
        let mut job = Job::open(problem, PLAN, options, control, fresh)?;
        let Some(path) = &options.checkpoint else { return Ok(job) };
        let state = &mut job.record.state;
        if self.given.is_some() && self.given != state.given {
            let error = Error::checkpoint("the checkpoint began otherwise; it resumes without ");
            return Err(error.and(Setting::named("start")).at(path.display()));
        }
        // A stop may have cut short the steps that give the start and the bound.
        if start.len() > state.best.queens.len() {
            state.best = Found { queens: start, steps: 0 };
        }
        state.bound = self.bound;
        Ok(job)
    }

    fn show(&self, State { best, .. }: &State, control: &Control) {
        super::show_best(self.space, &best.queens, self.bound, control);
        control.set_note(format!("{} queens, at most {}", best.queens.len(), self.bound));
    }

    /// Runs heats on the threads, while this one takes their news and saves.
    fn run_heats(
        &self,
        plans: &[&Plan],
        job: &mut Job<Problem, State>,
        control: &Control,
    ) -> Result<()> {
        let before = &job.record.state.clone();
        let workers = control.clone().with_threads(control.threads().min(plans.len()));
        let pending = plans.iter().filter(|plan| plan.start < self.steps);
        let work = |plan: &&Plan, control: &Control, tell: &dyn Fn(News)| {
            self.run_heat(plan, before, control, tell);
            Ok(())
        };
        job.share_out(&workers, pending, work, |state, news| {
            for (found, finished) in news {
                state.best.offer(&found);
                if let Some(number) = finished {
                    state.heats.insert(number, found.queens.len());
                    state.leader.offer(&found);
                }
            }
            self.show(state, control);
            Ok(())
        })
    }

    /// A heat starts from the state `before` its round.
    fn run_heat(&self, plan: &Plan, before: &State, control: &Control, tell: &dyn Fn(News)) {
        let end = plan.start.saturating_add(plan.steps);
        let found = |queens: &[u32]| Found { queens: queens.to_vec(), steps: end.min(self.steps) };
        let mut heat = Heat {
            patch_maker: PatchMaker::new(self.space, control),
            random: Random::seed_from_u64(plan.seed),
            steps_left: self.steps - plan.start,
            control,
            best: Vec::new(),
            on_gain: &|queens| {
                if queens.len() > before.base.len() {
                    tell((found(queens), None));
                }
            },
        };
        let given = before.given.as_ref().filter(|_| plan.family == Family::Given);
        heat.run(plan.family, given.unwrap_or(&before.base), plan.steps, before.shortest_trial());
        let is_whole = end <= self.steps && !control.is_stopped();
        tell((found(&heat.best), is_whole.then_some(plan.number)));
    }
}
