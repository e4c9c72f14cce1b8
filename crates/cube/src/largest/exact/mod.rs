//! The proved maximum: rounds of branch and bound over a frontier of open nodes.

mod branch;
pub(super) mod certify;
mod fraction;
mod graph;
mod prices;
mod state;
#[cfg(test)]
mod tests;

use queens_board::{Answer, Error, Placement, Result, Status, bail};
use queens_job::checkpoint::{self, damaged};
use queens_job::saving::Job;
use queens_job::{Batch, Control, Notation, Options, threads};
use queens_problem::{Ask, Problem, Record};

use self::branch::Explorer;
use self::graph::Graph;
use self::state::Open;
pub(crate) use self::state::State;
use super::orbits::Images;
use crate::space::Space;

/// The most cells of a search. Its table of attacks then takes 8 MiB.
pub(super) const MAX_CELLS: u32 = 8192;
const MAX_WORDS: usize = MAX_CELLS as usize / 64;
/// The most queens of a list, over all its placements.
const MAX_LISTED_QUEENS: usize = 50_000_000;
/// The name under which checkpoints store a [`State`].
const PLAN: &str = "cube-max-1";

/// Placements, each as its cells in order.
type Listed = Vec<Box<[u16]>>;

/// The maximum of a cube, or what is known of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Maximum {
    /// [`Status::Optimal`] or [`Status::Stopped`], with the best placement and a bound.
    pub answer: Answer,
    /// The number of largest placements, if they were to be counted or listed, and all are.
    pub count: Option<u128>,
    listed: Listed,
}

impl Maximum {
    pub(crate) fn of(answer: Answer) -> Self {
        Self { answer, count: None, listed: Vec::new() }
    }

    /// The largest placements in lexicographic order, if a search for [`Ask::List`] finished.
    pub fn placements(&self) -> impl Iterator<Item = Result<Placement>> {
        let space = Space::new(&self.answer.board, MAX_CELLS);
        self.listed.iter().filter_map(move |cells| {
            Some(space?.placement(&cells.iter().map(|&cell| cell.into()).collect::<Vec<_>>()))
        })
    }

    /// The same placements, a few hundred at a time.
    pub fn batches(&self) -> impl Iterator<Item = Result<Batch>> {
        Batch::chunks(Notation::Largest, self.placements(), 256)
    }
}

impl checkpoint::State<Problem> for State {
    const OTHER: &str = "no search for the most queens in a cube that this release knows";

    fn is_for(_: &Problem, plan: &str) -> bool {
        plan == PLAN
    }

    fn check(record: &Record<Self>) -> Result<()> {
        record.state.check_cells(&Self::job(record)?.0)
    }
}

impl State {
    fn job(record: &Record<Self>) -> Result<(Space, Ask)> {
        match (&record.problem, Space::new(&record.problem.board()?, MAX_CELLS)) {
            (&Problem::CubeMax { ask, .. }, Some(space)) => Ok((space, ask)),
            _ => Err(damaged("it is not a search for the most queens in a cube")),
        }
    }

    /// What a checkpoint proves. The classes of a finished list state its count again.
    pub(crate) fn saved(record: &Record<Self>) -> Result<Maximum> {
        let ((space, ask), state, maximum) =
            (Self::job(record)?, &record.state, Self::maximum(record)?);
        let is_listed = |count: &u128| ask == Ask::List && *count <= most_listed(state.best.len());
        if let Some(count) = maximum.count.filter(is_listed) {
            state.images(&space, count, &Control::new())?;
        }
        Ok(maximum)
    }

    /// The `count` images of a finished search's classes, and the first of each class. `None` if the
    /// control stops it.
    fn images(&self, space: &Space, count: u128, control: &Control) -> Result<Option<[Listed; 2]>> {
        let (mut images, mut firsts) = (Images::default(), Vec::new());
        for class in &self.classes {
            if control.is_stopped() {
                return Ok(None);
            }
            firsts.extend(images.insert(space, class, count as usize));
        }
        if count != images.0.len() as u128 {
            bail!(SelfCheck, "the list is not as long as the count");
        }
        Ok(Some([Vec::from_iter(images.0), firsts]))
    }

    /// What the state proves, without the list.
    fn maximum(record: &Record<Self>) -> Result<Maximum> {
        let ((space, ask), state) = (Self::job(record)?, &record.state);
        let status = if state.frontier.is_empty() { Status::Optimal } else { Status::Stopped };
        let answer = Answer::with(status, space.placement(&state.best)?).at_most(state.bound());
        let fraction = || Error::self_check("the count of placements is not a whole number");
        let count = (status == Status::Optimal && ask != Ask::One)
            .then(|| state.count.whole().ok_or_else(fraction));
        let answer = Answer { nodes: state.nodes, ..answer };
        Ok(Maximum { count: count.transpose()?, ..Maximum::of(answer) })
    }
}

pub(super) struct BranchAndBound<'a> {
    pub(super) space: Space,
    pub(super) ask: Ask,
    /// Whether a list keeps only the first placement of each class.
    pub(super) unique: bool,
    /// The search stops after a round that passes this many nodes.
    pub(super) most_nodes: u64,
    pub(super) options: &'a Options,
    pub(super) control: &'a Control,
}

impl BranchAndBound<'_> {
    /// No placement has more than `bound` queens. Unless it resumes, it starts from a legal one. In
    /// either case it takes the `given` placement if that is larger.
    pub(super) fn run(
        &self,
        bound: usize,
        given: Option<Vec<u32>>,
        start: impl FnOnce() -> Result<Vec<u32>>,
    ) -> Result<Maximum> {
        let Self { space, ask, options, control, .. } = *self;
        let problem = Problem::CubeMax { side: space.side as usize, dim: space.dim, ask };
        let fresh = || Ok(State::new(&space, start()?, bound));
        let mut job = Job::open(problem, PLAN, options, control, fresh)?;
        let state = &mut job.record.state;
        state.frontier.iter_mut().for_each(|open| open.bound = open.bound.min(bound));
        let given = given.unwrap_or_default();
        if given.len() > state.bound() || state.best.len() > bound {
            bail!(SelfCheck, "a placement has more queens than the proved bound");
        }
        state.offer(&given);
        match space.cells.div_ceil(64) {
            ..=2 => self.finish(&Graph::<2>::new(space), &mut job),
            3..=4 => self.finish(&Graph::<4>::new(space), &mut job),
            5..=12 => self.finish(&Graph::<12>::new(space), &mut job),
            _ => self.finish(&Graph::<MAX_WORDS>::new(space), &mut job),
        }?;
        let maximum = State::maximum(&job.record)?;
        match maximum.count.filter(|_| ask == Ask::List) {
            Some(count) => self.list(&job.record.state, count, maximum),
            None => Ok(maximum),
        }
    }

    fn finish<const WORDS: usize>(
        &self,
        graph: &Graph<WORDS>,
        job: &mut Job<Problem, State>,
    ) -> Result<()> {
        let control = self.control;
        control.begin_stage("proving", 0, 0);
        job.run(|state, _| {
            let least = state.best.len() + usize::from(self.ask == Ask::One);
            state.frontier.retain(|open| open.bound >= least);
            let (size, bound, nodes) = (state.best.len(), state.bound(), state.nodes);
            super::show_best(self.space, &state.best, bound, control);
            control.set_nodes(nodes);
            control.set_note(format!("{size} queens, at most {bound}, {nodes} nodes"));
            if state.frontier.is_empty() || nodes >= self.most_nodes || control.is_stopped() {
                return Ok(false);
            }
            self.advance(graph, state).map(|()| true)
        })
    }

    /// Gives some milliseconds to each of the newest open nodes.
    fn advance<const WORDS: usize>(&self, graph: &Graph<WORDS>, state: &mut State) -> Result<()> {
        let (size, control) = (state.best.len(), self.control);
        // A node costs about a word of each clique, and there is a clique for each queen. With prices
        // it costs far more, and so does the start of a task, which has none.
        let most_nodes = match graph.is_priced {
            true => (1 << 18) / u64::from(self.space.cells),
            false => (state.nodes / 16).clamp(64, (1 << 20) / (WORDS * size.min(64)) as u64),
        };
        let newest = state.frontier.len().saturating_sub(32 * control.threads());
        let mut tasks: Vec<_> = state.frontier.drain(newest..).map(|open| (open, None)).collect();
        threads::for_each(control, tasks.iter_mut(), |(open, explored)| {
            *explored =
                Some(Explorer::new(graph, control, self.ask, &state.best).run(open, most_nodes));
        })?;
        for (open, explored) in tasks {
            match explored.transpose()? {
                Some(explored) => self.gather(explored, open.bound, state)?,
                None => state.frontier.push(open),
            }
        }
        Ok(())
    }

    /// Adds what was found below a node that has this bound.
    fn gather(&self, explored: State, bound: usize, state: &mut State) -> Result<()> {
        let State { best, count, classes, frontier, nodes } = explored;
        state.nodes = state.nodes.saturating_add(nodes);
        let bounded = |open: Open| Open { bound: open.bound.min(bound), ..open };
        state.frontier.extend(frontier.into_iter().rev().map(bounded));
        state.offer(&best);
        if best.len() == state.best.len() {
            state.count.add(count)?;
            // Past the limit the search goes on, since a larger size may have fewer placements.
            if state.count.floor() <= most_listed(best.len()) {
                state.classes.extend(classes);
            }
        }
        Ok(())
    }

    /// Adds the images of a finished search's classes, unless the control stops it first.
    fn list(&self, state: &State, count: u128, maximum: Maximum) -> Result<Maximum> {
        let (size, most) = (state.best.len(), most_listed(state.best.len()));
        if count > most {
            bail!(
                Limit,
                "the {count} placements of {size} queens are past the limit of {most} for a list"
            );
        }
        let stopped = || Maximum::of(Answer { status: Status::Stopped, ..maximum.answer.clone() });
        let Some([all, firsts]) = state.images(&self.space, count, self.control)? else {
            return Ok(stopped());
        };
        let mut listed = if self.unique { firsts } else { all };
        let count = Some(listed.len() as u128);
        let sorted = threads::unless_stopped(self.control, move || {
            listed.sort_unstable();
            listed
        })?;
        Ok(sorted.map_or_else(stopped, |listed| Maximum { listed, count, ..maximum.clone() }))
    }
}

/// The most placements of this size in a list.
fn most_listed(size: usize) -> u128 {
    (MAX_LISTED_QUEENS / size.max(8)) as u128
}
