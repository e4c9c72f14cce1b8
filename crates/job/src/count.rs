//! Runs a count: hands out units, adds up their tallies, and saves.

use std::collections::BTreeMap;

use queens_board::{Error, ErrorKind, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::checkpoint::{Record, State, damaged};
use crate::parts::PARTS;
use crate::saving::Job;
use crate::shards::{Divided, Division, Shards};
use crate::unit_set::UnitSet;
use crate::{Control, Estimate, Options, Shard, Subject};

/// No plan has more units, so that a merge can keep a word for each.
pub const MAX_UNITS: u64 = 1 << 26;

/// The usual [`Tally::path`].
pub const BACKTRACKING: &str = "plain backtracking";

/// A fixed shuffle of `0..units`. Plans number their units through it, so that any stretch of a job
/// and any shard is a fair sample of the whole. A linear rule would give a shard fixed low bits.
pub fn scattered(unit: u64, units: u64) -> u64 {
    let bits = units.next_power_of_two().ilog2().max(1);
    let mix = |number: u64| {
        let product = number * 2_654_435_761 % (1 << bits);
        product ^ product >> bits.div_ceil(2)
    };
    // Mixing permutes the numbers of so many bits, so it leads back into the range.
    let mut piece = mix(mix(unit));
    while piece >= units {
        piece = mix(mix(piece));
    }
    piece
}

/// A 128-bit counter, stored as a decimal string so that any JSON reader keeps it exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Counter(pub u128);

impl Counter {
    fn add(&mut self, other: Self) -> Result<()> {
        self.0 =
            self.0.checked_add(other.0).ok_or_else(|| Error::limit("a count is past 128 bits"))?;
        Ok(())
    }
}

impl TryFrom<String> for Counter {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<Counter> for String {
    fn from(counter: Counter) -> Self {
        counter.0.to_string()
    }
}

/// What some units add up to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The placements.
    pub count: Counter,
    /// Intermediate counts, by name.
    pub tallies: BTreeMap<String, Counter>,
    /// Sorted, in the problem's own encoding. Only problems with few solutions store them.
    pub solutions: Vec<String>,
    /// The second path that did these units, in words. That path's own code says so, and an audit
    /// reports nothing else.
    #[serde(skip)]
    pub path: Option<&'static str>,
    /// The share of a unit that this is, if its [`TimeSlice`](crate::TimeSlice) ran out.
    #[serde(skip)]
    pub share: Option<f64>,
}

impl Tally {
    /// A tally with only a count.
    pub fn of(count: u128) -> Self {
        Self { count: Counter(count), ..Self::default() }
    }

    /// The same from a second path.
    pub fn by(path: &'static str, count: u128) -> Self {
        Self { path: Some(path), ..Self::of(count) }
    }

    /// Adds another. A sum past 128 bits is an error.
    pub fn add(&mut self, other: Self) -> Result<()> {
        self.count.add(other.count)?;
        self.path = self.path.or(other.path);
        for (name, counter) in other.tallies {
            self.tallies.entry(name).or_default().add(counter)?;
        }
        if !other.solutions.is_empty() {
            self.solutions.extend(other.solutions);
            self.solutions.sort();
        }
        Ok(())
    }
}

/// The payload of a count's checkpoint.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CountState {
    /// The units of the whole job.
    pub units: u64,
    /// The part of the job that this state covers.
    pub shard: Shard,
    /// Positions within the shard: position k is unit I + k·M.
    pub done: UnitSet,
    /// What the finished units add up to.
    pub sum: Tally,
    /// The count, in [parts](crate::Part). A checkpoint that the first release began has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<Counter>>,
    /// Each tally, in the same parts. A checkpoint that version 0.1.0 has saved has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tally_parts: Option<BTreeMap<String, Vec<Counter>>>,
    /// A self-check that failed. Whatever miscounted may have done so unseen in other units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fault: Option<String>,
    /// What a sample says of the units, if the options asked for that instead of their sum.
    #[serde(skip)]
    pub estimate: Option<Box<Estimate>>,
}

/// All that needs no problem is here, where it is compiled once and not in each solver's crate.
impl CountState {
    fn fresh(units: u64, Options { shard, audit, .. }: &Options) -> Self {
        Self {
            units,
            shard: *shard,
            done: audit.clone().unwrap_or_default(),
            parts: Some(vec![Counter(0); shard.size(units).min(PARTS) as usize]),
            tally_parts: Some(BTreeMap::new()),
            ..Self::default()
        }
    }

    fn parse(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }

    fn check_itself(&self) -> Result<()> {
        if let Some(fault) = &self.fault {
            bail!(
                Checkpoint,
                "its units cannot be trusted, so count them again in a new checkpoint: {fault}"
            )
        } else if self.units > MAX_UNITS || !self.done.is_well_formed(self.size()) {
            Err(damaged("its finished units are not those of its shard"))
        } else if self.done.len() == 0 && self.sum != Tally::default() {
            Err(damaged("it has a sum, but no finished unit"))
        } else if !self.parts_add_up() {
            Err(damaged("its partial sums do not add up to its count and tallies"))
        } else {
            Ok(())
        }
    }

    /// Adds the tallies of some positions.
    fn add(&mut self, finished: Vec<(u64, Tally)>) -> Result<()> {
        for (position, tally) in finished {
            self.sum.add(tally.clone())?;
            self.add_to_part(position, &tally);
            self.done.insert(position);
        }
        Ok(())
    }

    /// The shard's units.
    pub(crate) fn size(&self) -> u64 {
        self.shard.size(self.units)
    }

    /// Whether all of the shard's units are done.
    pub fn is_complete(&self) -> bool {
        self.done.len() == self.size()
    }

    /// Refuses a state that has another number of units than its plan.
    pub fn check_units(&self, planned: u64) -> Result<()> {
        (self.units == planned)
            .then_some(())
            .ok_or_else(|| damaged("its number of units is not its plan's"))
    }
}

impl<P: Subject> State<P> for CountState {
    const OTHER: &str = "not a count, and this is no shard of one";

    fn is_for(problem: &P, _: &str) -> bool {
        problem.is_count()
    }

    fn check(record: &Record<P, Self>) -> Result<()> {
        record.state.check_itself()
    }

    fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        Self::parse(json)
    }

    fn shard(&self) -> Shard {
        self.shard
    }
}

impl<P: Subject> Divided<P> for CountState {
    fn division(&self) -> Option<Division> {
        Some(Division { units: self.units as u32, crc32: 0 })
    }

    fn is_finished(record: &Record<P, Self>) -> bool {
        record.state.is_complete()
    }

    fn units_done(&self) -> Option<u64> {
        Some(self.done.len())
    }
}

impl<P: Subject> Shards<P, CountState> {
    /// The shards as one record of the whole job. Unless they are [whole](Self::require_whole), it
    /// tells how many units are done, but not which.
    pub fn sum(&self) -> Result<Record<P, CountState>> {
        let mut whole = self.saved[0].record.clone();
        if self.saved.len() == 1 && whole.state.shard == Shard::WHOLE {
            return Ok(whole);
        }
        let (mut sum, mut done) = (Tally::default(), 0);
        for one in &self.saved {
            sum.add(one.record.state.sum.clone())?;
            done += one.record.state.done.len();
        }
        whole.thread_seconds = self.saved.iter().map(|one| one.record.thread_seconds).sum();
        let (units, done) = (whole.state.units, UnitSet::all(done));
        Ok(Record { state: CountState { units, done, sum, ..CountState::default() }, ..whole })
    }
}

/// How a count is divided, and what it needs.
#[derive(Debug, Clone, Copy)]
pub struct Workload {
    /// The name of the rule that divides it.
    pub plan: &'static str,
    /// The number of units.
    pub units: u64,
    /// The memory that it needs on the control's threads. Past the control's limit it is refused.
    pub bytes: u64,
    /// The most units that a worker gets at once.
    pub batch: usize,
}

/// Does one unit, and gives its tally, or `None` if the control stops it.
pub type Worker<'a> = dyn Fn(u64, &Control) -> Result<Option<Tally>> + Sync + 'a;

/// The same for some units.
pub type BatchWorker<'a> = dyn Fn(&[u64], &Control) -> Result<Option<Vec<Tally>>> + Sync + 'a;

/// Makes the worker, unless the control stops it. It is called only if there are units left.
pub type Prepare<'a> = &'a dyn Fn() -> Result<Option<Box<BatchWorker<'a>>>>;

/// Refuses a resumed record in which the problem's own code finds a contradiction.
pub type Check<'a, P> = &'a dyn Fn(&Record<P, CountState>) -> Result<()>;

/// The worker for batches of one unit.
pub fn one_by_one<'a>(
    worker: impl Fn(u64, &Control) -> Result<Option<Tally>> + Sync + 'a,
) -> Box<BatchWorker<'a>> {
    Box::new(move |units, control| Ok(worker(units[0], control)?.map(|tally| vec![tally])))
}

impl Workload {
    /// One whose units are done [one by one](one_by_one).
    pub fn new(plan: &'static str, units: u64, bytes: u64) -> Self {
        Self { plan, units, bytes, batch: 1 }
    }

    /// Does the units of this problem that are left, unless its checkpoint fails the check.
    pub fn run<P: Subject>(
        self,
        problem: &P,
        check: Check<P>,
        options: &Options,
        control: &Control,
        prepare: Prepare,
    ) -> Result<Record<P, CountState>> {
        control.spare_memory(self.bytes, &format!("`{problem}`"))?;
        let fresh = || Ok(CountState::fresh(self.units, options));
        let mut job = Job::open(problem.clone(), self.plan, options, control, fresh)?;
        if let Some(path) = &options.checkpoint {
            let checked =
                job.record.state.check_units(self.units).and_then(|()| check(&job.record));
            checked.map_err(|error| error.at(path.display()))?;
        }
        let is_complete = job.record.state.is_complete();
        let prepare = || if is_complete { Ok(None) } else { prepare() };
        if let Some(sampling) = options.sampling {
            let estimate = sampling.run(self, problem.scale(), prepare()?.as_deref(), control)?;
            job.record.state.estimate = Some(Box::new(estimate));
            return Ok(job.record);
        }
        // A shard with no units is complete from the start, but must still leave its checkpoint.
        if is_complete && job.record.state.size() > 0 {
            return Ok(job.record);
        }
        job.save()?;
        let worked = prepare().and_then(|worker| {
            worker.map_or(Ok(()), |worker| job.do_units(self.batch, &*worker, control))
        });
        job.conclude(worked)
    }
}

impl<P: Subject> Job<P, CountState> {
    fn do_units(&mut self, batch: usize, worker: &BatchWorker, control: &Control) -> Result<()> {
        let (state, scale) = (&self.record.state, self.record.problem.scale());
        let (shard, size, resumed) = (state.shard, state.size(), state.done.clone());
        control.begin_stage("counting", resumed.len(), size);
        let mut pending = (0..size).filter(|&position| !resumed.contains(position));
        let next =
            || Some(Vec::from_iter(pending.by_ref().take(batch))).filter(|some| !some.is_empty());
        let work = |positions: Vec<u64>, control: &Control, tell: &dyn Fn((u64, Tally))| {
            let units = Vec::from_iter(positions.iter().map(|&position| shard.unit(position)));
            let tallies = worker(&units, control)?;
            positions.into_iter().zip(tallies.into_iter().flatten()).for_each(tell);
            Ok(())
        };
        self.share_out(control, std::iter::from_fn(next), work, |state, finished| {
            control.advance(finished.len() as u64);
            state.add(finished)?;
            control.set_found(state.sum.count.0 / scale);
            Ok(())
        })
    }

    /// Saves, however the work has ended.
    fn conclude(mut self, worked: Result<()>) -> Result<Record<P, CountState>> {
        let failed_check =
            worked.as_ref().err().filter(|error| error.kind() == ErrorKind::SelfCheck);
        self.record.state.fault = failed_check.map(Error::to_string);
        let saved = self.finish();
        let Record { problem, state, .. } = &self.record;
        let with_count = |error: Error| match state.is_complete() {
            true => {
                error.and(format!("; its units add up to {}", state.sum.count.0 / problem.scale()))
            }
            false => error,
        };
        worked.and(saved.map_err(with_count)).map(|()| self.record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shards::Saved;

    /// A problem that is only its name.
    impl Subject for String {}

    #[test]
    fn a_sum_past_128_bits_is_an_error() {
        let mut sum = Tally { count: Counter(u128::MAX - 1), ..Tally::default() };
        let one = Tally { count: Counter(1), ..Tally::default() };
        assert!(sum.add(one.clone()).is_ok());
        assert_eq!(serde_json::to_value(sum.count).unwrap(), u128::MAX.to_string());
        assert!(sum.add(one).is_err());
    }

    #[test]
    fn a_failed_self_check_bars_the_checkpoint_and_another_failure_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let (problem, workload) = (String::from("three units"), Workload::new("test", 3, 0));
        let run = |name: &str, error: Option<Error>| {
            let worker = |unit, _: &Control| match &error {
                Some(error) if unit == 2 => Err(error.clone()),
                _ => Ok(Some(Tally::of(1))),
            };
            let options = Options::default().with_checkpoint(folder.path().join(name));
            let (control, prepare) =
                (Control::new().with_threads(1), || Ok(Some(one_by_one(worker))));
            workload.run(&problem, &|_| Ok(()), &options, &control, &prepare)
        };
        assert!(run("lost", Some(Error::system("lost"))).is_err());
        assert_eq!(run("lost", None).unwrap().state.sum.count, Counter(3));
        assert!(run("wrong", Some(Error::self_check("1 is not 2"))).is_err());
        let path = folder.path().join("wrong");
        for refusal in [
            run("wrong", None).err(),
            Saved::<String>::read(&path).unwrap().typed::<CountState>().err(),
        ] {
            assert!(refusal.unwrap().to_string().contains("1 is not 2"));
        }
    }

    #[test]
    fn the_shuffle_is_a_permutation_that_fixes_no_bit_in_a_shard() {
        for units in (1..300).chain([4096, 4097]) {
            let mut pieces: Vec<u64> = (0..units).map(|unit| scattered(unit, units)).collect();
            pieces.sort_unstable();
            assert!(pieces.into_iter().eq(0..units));
        }
        for (shard, bit) in (0..16).flat_map(|shard| (0..13).map(move |bit| (shard, bit))) {
            let pieces = (shard..8192).step_by(16).map(|unit| scattered(unit, 8192));
            let set = pieces.filter(|piece| piece >> bit & 1 == 1).count();
            assert!((200..312).contains(&set), "bit {bit} of shard {shard}: {set} of 512");
        }
    }
}
