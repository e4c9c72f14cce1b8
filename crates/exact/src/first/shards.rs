//! Shards of one hard column.
//!
//! The search is the same on every machine. So each shard comes to the same hard column by itself,
//! divides it into the same units, and keeps its own. A checksum of all units goes with it, since
//! another start or another release may divide otherwise, and such shards must never be joined.

use std::cmp::Reverse;

use queens_board::{Result, Status};
use queens_job::checkpoint::{self, damaged};
use queens_job::saving::Job;
use queens_job::shards::{Divided, Division, ShardState};
use queens_job::{self as job, Control, Shard};
use queens_problem::{Problem, Record, Saved, Shards};
use serde::{Deserialize, Serialize};

use super::run::{Run, all_spots};
use super::{First, FirstShard, State, Subproblem};

/// The names under which checkpoints store a [`Part`]: without sums, and with them. A shard keeps
/// its plan, since it must divide the column as the others of its round do.
pub const PLANS: [&str; 2] = ["square-first-shard-1", "square-first-shard-2"];

/// Which column is divided, and how finely.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grain {
    has_sums: bool,
    hard_nodes: u64,
    units: usize,
}

impl Grain {
    /// So many nodes take a thread some seconds, and so many units even out some hundred shards.
    pub(super) fn of(plan: &str) -> Self {
        match plan == PLANS[1] {
            true => Self { has_sums: true, hard_nodes: 20_000, units: 2048 },
            false => Self { has_sums: false, hard_nodes: 500_000, units: 8192 },
        }
    }
}

/// The state of one shard.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Part {
    shard: Shard,
    /// `None` until the hard column is reached. Its checksum is of the proved rows, the refuted
    /// columns and all units.
    division: Option<Division>,
    /// After the division its frontier is only the shard's own, and its column stays.
    search: State,
}

impl Part {
    fn is_settled(&self) -> bool {
        self.division.is_some() && (self.search.is_confirmed() || self.search.is_exhausted())
    }

    /// Works towards the hard column, or on the shard's part of it. False when it is to end.
    fn step(
        &mut self,
        run: &mut Run,
        grain: Grain,
        is_due: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<bool> {
        if self.is_settled() || control.is_stopped() {
            return Ok(false);
        } else if self.division.is_some() {
            return run.search(&mut self.search, &|_| is_due()).map(|()| true);
        }
        // What a stop cuts short is not the same in every shard, so none of it is kept.
        if self.search.frontier.is_none() {
            let mut search = self.search.clone();
            let goes_on = run.step(&mut search, &|nodes| nodes >= grain.hard_nodes)?;
            if !control.is_stopped() {
                self.search = search;
            }
            return Ok(goes_on);
        }
        let units = run.divide(&self.search, grain.units)?;
        if !control.is_stopped() {
            let State { prefix, refuted, .. } = &self.search;
            let (cells, sums): (Vec<_>, Vec<_>) = units.iter().map(Subproblem::parts).unzip();
            let mut text = format!("{prefix:?} {refuted} {cells:?}");
            text.extend(
                sums.into_iter().flatten().map(|sum| format!("{:?}{}", sum.weights, sum.least)),
            );
            let crc32 = crc32fast::hash(text.as_bytes());
            self.division = Some(Division { units: units.len() as u32, crc32 });
            let own = self.shard.units(units.len() as u64).map(|unit| units[unit as usize].clone());
            (self.search.frontier, self.search.nodes) = (Some(own.collect()), 0);
        }
        Ok(true)
    }

    /// What a shard's checkpoint proves.
    pub(super) fn first(record: &Record<Self>) -> Result<First> {
        let Part { shard, division, search } = &record.state;
        let mut first = search.first(&record.problem)?;
        if first.answer.status == Status::Stopped {
            let has_solution = record.state.is_settled().then(|| search.is_confirmed());
            let column = division.map(|_| search.refuted + 1);
            first.shard = Some(FirstShard { shard: *shard, column, has_solution });
            first.answer.status = has_solution.map_or(Status::Stopped, |_| Status::Complete);
        }
        Ok(first)
    }
}

impl checkpoint::State<Problem> for Part {
    const OTHER: &str = "no shard of a first solution, so it must be given alone";
    const OLDER_PLAN: Option<&str> = Some(PLANS[0]);

    fn is_for(_: &Problem, plan: &str) -> bool {
        PLANS.contains(&plan)
    }

    fn check(Record { problem, state, .. }: &Record<Self>) -> Result<()> {
        if state.division.is_some_and(|division| u64::from(division.units) > job::count::MAX_UNITS)
        {
            return Err(damaged("it has too many units"));
        }
        state.search.check(problem)
    }

    fn shard(&self) -> Shard {
        self.shard
    }
}

impl Divided<Problem> for Part {
    fn division(&self) -> Option<Division> {
        self.division
    }

    fn is_finished(record: &Record<Self>) -> bool {
        Self::first(record).is_ok_and(|first| first.answer.status != Status::Stopped)
    }
}

/// Does the options' shard of the first hard column from `start` on. If `start` is in the middle of
/// a column, it is that one.
pub(super) fn run(
    side: usize,
    start: impl FnOnce() -> Result<State>,
    grain_of: impl FnOnce(&str) -> Grain,
    options: &job::Options,
    control: &Control,
) -> Result<First> {
    let fresh = || Ok(Part { shard: options.shard, division: None, search: start()? });
    let mut job = Job::open(Problem::SquareFirst { side }, PLANS[1], options, control, fresh)?;
    let (grain, spots) = (grain_of(&job.record.plan), all_spots(side));
    let mut run = Run::new(side, &spots, grain.has_sums, control);
    job.run(|part, next_save| part.step(&mut run, grain, &|| next_save.is_due(), control))?;
    Part::first(&job.record)
}

/// Whether a shard has settled its column, or all columns, so that the others are not needed.
fn wins(one: &Saved<Part>) -> bool {
    one.is_finished() && !one.record.state.search.is_exhausted()
}

/// Some shards of one column.
pub struct Round {
    /// The first has come furthest.
    pub shards: Shards<Part>,
}

impl Round {
    /// Joins shards of one column.
    pub fn new(mut saved: Vec<Saved<Part>>) -> Result<Self> {
        // The order of the files must not matter, since the next round is divided from this one.
        saved.sort_by_key(|one| {
            let Part { shard, division, search } = &one.record.state;
            let progress = (wins(one), search.prefix.len(), search.refuted, division.is_some());
            (Reverse(progress), shard.parts(), shard.index())
        });
        let round = Self { shards: Shards::new(saved)? };
        // The checksum covers the column, which each shard also states.
        let divided = round.shards.saved.iter().filter(|one| one.record.state.division.is_some());
        let mut columns = divided.map(|one| (one, &one.record.state.search));
        if let Some((_, first)) = columns.next()
            && let Some((other, _)) = columns
                .find(|(_, own)| (&own.prefix, own.refuted) != (&first.prefix, first.refuted))
        {
            return Err(damaged("its column is not that of its round").at(other.path.display()));
        }
        Ok(round)
    }

    /// The round that some files hold.
    pub fn of(saved: Vec<Saved>) -> Result<Self> {
        Self::new(saved.into_iter().map(Saved::typed).collect::<Result<_>>()?)
    }

    fn leader(&self) -> &Record<Part> {
        &self.shards.saved[0].record
    }

    /// Whether a shard has found a solution in the column.
    pub fn is_won(&self) -> bool {
        wins(&self.shards.saved[0])
    }

    /// The column that the shards search, and what is known of it. `None` before any has come to one.
    pub fn verdict(&self) -> Option<String> {
        let Part { division, search, .. } = &self.leader().state;
        let verdict = match (self.is_won(), self.joined(false).is_ok()) {
            (true, _) => "has a solution, so any shards that still run may stop",
            (false, true) => "is ruled out",
            (false, false) => "is not settled",
        };
        let (row, column) = (search.prefix.len() + 1, search.refuted + 1);
        division.map(|_| format!("column {column} in row {row} {verdict}"))
    }

    /// The state of the whole search. What `may_be_open` shards have left is its frontier.
    pub(super) fn joined(&self, may_be_open: bool) -> Result<State> {
        let mut whole = self.leader().state.search.clone();
        if self.is_won() {
            return Ok(whole);
        }
        let is_divided = |one: &Saved<Part>| one.record.state.division.is_some();
        let is_running = |one: &Saved<Part>| one.state().map(|state| state == ShardState::Running);
        if may_be_open {
            self.shards.saved.iter().try_for_each(|one| is_running(one).map(drop))?;
        }
        // Until they divide a column, all shards make the same search, and the furthest has it all.
        let is_early = may_be_open && !self.shards.saved.iter().any(is_divided);
        self.shards.require(
            "one whole column, and none has a solution",
            &[
                ("stopped before the hard column", &|one| !is_early && !is_divided(one)),
                ("unfinished", &|one| !may_be_open && is_divided(one) && !one.is_finished()),
                ("still running", &|one| may_be_open && is_running(one) == Ok(true)),
            ],
        )?;
        if is_early {
            return Ok(whole);
        }
        let searches = || self.shards.saved.iter().map(|one| &one.record.state.search);
        whole.nodes = searches().fold(0, |sum, search| sum.saturating_add(search.nodes));
        whole.frontier =
            Some(searches().flat_map(|search| search.frontier.iter().flatten().cloned()).collect());
        if whole.is_exhausted() {
            (whole.frontier, whole.refuted) = (None, whole.refuted + 1);
        }
        Ok(whole)
    }

    /// What the shards prove together. The error names those that are lacking to settle the column.
    pub fn merged(&self) -> Result<First> {
        let mut whole = self.joined(false)?;
        if whole.is_confirmed() {
            whole.prefix.push(std::mem::take(&mut whole.refuted) + 1);
        }
        whole.first(&self.leader().problem)
    }

    /// What they prove so far.
    pub fn so_far(&self) -> Result<First> {
        self.merged().or_else(|_| self.leader().state.search.first(&self.leader().problem))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::first_from;
    use super::*;

    fn read(paths: &[std::path::PathBuf]) -> Result<Round> {
        Round::of(Saved::read_all(paths)?)
    }

    #[test]
    fn a_search_goes_on_from_shards_that_stopped_before_their_column() {
        let (folder, stopped) = (tempfile::tempdir().unwrap(), Control::new());
        stopped.stop();
        let paths = [0, 1].map(|index| {
            let path = folder.path().join(index.to_string());
            let options = job::Options::default().with_shard(Shard::new(index, 2).unwrap());
            first_from(8, &[], None, &options.with_checkpoint(&path), &stopped).unwrap();
            path
        });
        let from = paths.each_ref().map(|path| path.as_path());
        let first = first_from(8, &from, None, &job::Options::default(), &Control::new());
        assert_eq!(first.unwrap().prefix, [1, 5, 8, 6, 3, 7, 2, 4]);
    }

    /// Whatever is found hard, however it is shared, and wherever the shards are stopped.
    #[test]
    fn rounds_of_shards_reach_the_solution_of_one_search() {
        let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
        let (mut witnessed, mut refuted, mut regrouped) = (0, 0, 0);
        for (side, hard_nodes, has_sums) in
            [(22, 1, false), (28, 200, false), (26, 1, true), (36, 20, true)]
        {
            let grain = Grain { has_sums, hard_nodes, units: 9 };
            let whole = first_from(side, &[], None, &job::Options::default(), &control).unwrap();
            let mut start = State::default();
            for number in 0.. {
                let shards = [(0, 2), (1, 4), (3, 4)]
                    .map(|(index, parts)| Shard::new(index, parts).unwrap());
                let paths = [0, 1, 2].map(|at| folder.path().join(format!("{side}-{number}-{at}")));
                for (shard, path) in shards.into_iter().zip(&paths) {
                    let options = job::Options::default().with_shard(shard).with_checkpoint(path);
                    for micros in (0..).map(|turn| 50 << turn) {
                        let control = Control::new().with_time_limit(Duration::from_micros(micros));
                        let first =
                            run(side, || Ok(start.clone()), |_| grain, &options, &control).unwrap();
                        assert!(whole.prefix.starts_with(&first.prefix));
                        if first.answer.status != Status::Stopped {
                            break;
                        }
                    }
                }
                let round = read(&paths).unwrap();
                let merged = round.merged().unwrap();
                let reversed = read(&Vec::from_iter(paths.into_iter().rev())).unwrap();
                let order =
                    |round: &Round| Vec::from_iter(round.shards.saved.iter().map(Saved::shard));
                assert_eq!(order(&round), order(&reversed));
                assert!(whole.prefix.starts_with(&merged.prefix), "side {side}");
                if merged.answer.status == Status::Optimal {
                    assert_eq!(merged.prefix, whole.prefix);
                    break;
                }
                *(if round.is_won() { &mut witnessed } else { &mut refuted }) += 1;
                start = round.joined(true).unwrap();
            }
            // Shards that have only divided the column join to all of it.
            let (spots, mut run_on) = (all_spots(side), Vec::new());
            for index in 0..2 {
                let (shard, mut run) =
                    (Shard::new(index, 2).unwrap(), Run::new(side, &spots, has_sums, &control));
                let path = folder.path().join(format!("{side}-divided-{index}"));
                let options = job::Options::default().with_shard(shard).with_checkpoint(&path);
                let fresh = || Ok(Part { shard, division: None, search: State::default() });
                let mut job = Job::open(
                    Problem::SquareFirst { side },
                    PLANS[usize::from(has_sums)],
                    &options,
                    &control,
                    fresh,
                )
                .unwrap();
                job.run(|part, _| {
                    Ok(part.division.is_none()
                        && part.step(&mut run, grain, &|| false, &control)?)
                })
                .unwrap();
                run_on.push(path);
            }
            let round = read(&run_on).unwrap();
            let mut state = round.joined(true).unwrap();
            if round.leader().state.division.is_some() {
                let [mut other_units, mut other_column] =
                    [0, 1].map(|_| round.shards.saved.clone());
                other_units[1].record.state.division.as_mut().unwrap().crc32 ^= 1;
                other_column[1].record.state.search.refuted += 1;
                assert!(Round::new(other_units).is_err() && Round::new(other_column).is_err());
                let mut other_plan = round.shards.saved.clone();
                other_plan[1].record.plan = PLANS[usize::from(!has_sums)].into();
                let error = Round::new(other_plan).err().unwrap().to_string();
                assert!(error.ends_with("run all in new checkpoints"), "{error}");
            }
            regrouped += usize::from(state.frontier.is_some());
            let mut run = Run::new(side, &spots, has_sums, &control);
            while run.step(&mut state, &|_| false).unwrap() {}
            assert_eq!(state.prefix, whole.prefix);
        }
        assert!(witnessed > 1 && refuted > 1 && regrouped > 0, "{witnessed} {refuted} {regrouped}");
    }
}
