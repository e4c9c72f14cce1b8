//! The checkpoints of one job's shards: which of the job they cover, and what has become of each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use queens_board::{Error, Message, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::checkpoint::{Record, State};
use crate::{Shard, Subject, store};

/// Shards that have yet to divide their work are taken to share so many units.
const UNDIVIDED_UNITS: u32 = 8192;

/// The state of a job that can be split into shards.
pub trait Divided<P>: State<P> {
    /// `None` until the work has been divided.
    fn division(&self) -> Option<Division>;

    /// Whether all of the shard's work is done.
    fn is_finished(record: &Record<P, Self>) -> bool;

    /// The shard's units that are done, if it keeps count of them.
    fn units_done(&self) -> Option<u64> {
        None
    }
}

/// How a job's work is cut into units. Shards can be joined only if they agree on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Division {
    /// The units of the whole job.
    pub units: u32,
    /// A checksum of the units, or 0 if the problem and the plan fix them.
    pub crc32: u32,
}

/// What has become of a shard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ShardState {
    /// All its units are done.
    Finished,
    /// A process holds its checkpoint.
    Running,
    /// It is unfinished, and no process holds its checkpoint.
    Dead,
    /// There is no checkpoint of it.
    Missing,
}

/// A checkpoint that was read without its lock. Its job may be running.
#[derive(Debug, Clone)]
pub struct Saved<P, S = Box<RawValue>> {
    /// Its file.
    pub path: PathBuf,
    /// What that held.
    pub record: Record<P, S>,
    /// An error here matters only to those who ask, so finished work can be read where locks cannot.
    is_held: Result<bool>,
}

impl<P: Subject> Saved<P> {
    /// Reads a checkpoint of any problem; the path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        // In this order, a run that ends in between is seen as finished, and not as dead.
        let is_held = store::is_held(path).map_err(|error| {
            Error::system(format!("cannot tell whether it is running: {error}")).at(path.display())
        });
        let record = Record::read(path).map_err(|error| error.at(path.display()))?;
        Ok(Self { path: path.into(), record, is_held })
    }

    /// Reads each of some checkpoints.
    pub fn read_all(paths: &[impl AsRef<Path>]) -> Result<Vec<Self>> {
        paths.iter().map(|path| Self::read(path.as_ref())).collect()
    }

    /// The same with its state read and [checked](State::check).
    pub fn typed<S: State<P>>(self) -> Result<Saved<P, S>> {
        let Self { path, record, is_held } = self;
        let record = record.typed().map_err(|error| error.at(path.display()))?;
        Ok(Saved { path, record, is_held })
    }
}

impl<P, S> Saved<P, S> {
    /// Whether a process was working on it.
    pub fn is_held(&self) -> Result<bool> {
        self.is_held.clone()
    }
}

impl<P: Subject, S: Divided<P>> Saved<P, S> {
    /// Which shard it is.
    pub fn shard(&self) -> Shard {
        self.record.state.shard()
    }

    /// Whether all of the shard's work is done.
    pub fn is_finished(&self) -> bool {
        S::is_finished(&self.record)
    }

    /// What has become of it.
    pub fn state(&self) -> Result<ShardState> {
        Ok(match self.is_finished() {
            true => ShardState::Finished,
            false if self.is_held()? => ShardState::Running,
            false => ShardState::Dead,
        })
    }

    fn units(&self) -> u64 {
        self.record.state.division().map_or(UNDIVIDED_UNITS, |division| division.units).into()
    }

    fn name(&self) -> String {
        format!("{} ({})", self.path.display(), self.shard())
    }

    fn name_and_progress(&self) -> String {
        let Some(done) = self.record.state.units_done() else { return self.name() };
        format!("{} at {done} of {} units", self.name(), self.shard().size(self.units()))
    }

    fn job(&self) -> String {
        format!("`{}` (plan {})", self.record.problem, self.record.plan.escape_debug())
    }
}

/// What is wrong with some shards, in a word or a few, and the test that finds them.
pub type Fault<'a, P, S> = (&'a str, &'a dyn Fn(&Saved<P, S>) -> bool);

/// Some checkpoints of one job, of which no two overlap.
#[derive(Debug, Clone)]
pub struct Shards<P, S> {
    /// There is at least one.
    pub saved: Vec<Saved<P, S>>,
    /// Shards that would cover the rest of the job.
    pub missing: Vec<Shard>,
    /// The overlaps in words, while the shards are being checked.
    repeated: Vec<String>,
}

impl<P: Subject, S: Divided<P>> Shards<P, S> {
    /// Refuses checkpoints of different jobs, and shards that overlap.
    pub fn new(saved: Vec<Saved<P, S>>) -> Result<Self> {
        let first = saved.first().ok_or_else(|| Error::input("there is no checkpoint to read"))?;
        let is_other = |one: &&Saved<P, S>| {
            (&one.record.problem, &one.record.plan) != (&first.record.problem, &first.record.plan)
        };
        if let Some(other) = saved.iter().find(is_other) {
            let [(one, job), (other, other_job)] =
                [first, other].map(|one| (one.path.display(), one.job()));
            let error = format!("{one} belongs to {job}, but {other} to {other_job}");
            return Err(Error::checkpoint(error).and(advice_on_plans(&saved).unwrap_or_default()));
        }
        let mut divided = saved.iter().filter_map(|one| Some((one, one.record.state.division()?)));
        let (leader, division) = divided.next().unzip();
        if let Some((one, (other, _))) = leader.zip(divided.find(|own| Some(own.1) != division)) {
            bail!(
                Checkpoint,
                "{} and {} did not start from the same checkpoints with the same release, so they \
                 divide the work differently",
                one.path.display(),
                other.path.display()
            );
        }
        let (missing, repeated) =
            coverage(leader.unwrap_or(first).units(), &Vec::from_iter(&saved));
        let shards = Self { saved, missing, repeated };
        if !shards.repeated.is_empty() {
            shards.require_whole()?;
        }
        Ok(shards)
    }

    /// The shards that some files hold.
    pub fn of(saved: Vec<Saved<P>>) -> Result<Self> {
        Self::new(saved.into_iter().map(Saved::typed).collect::<Result<_>>()?)
    }

    /// Refuses shards that do not cover their job, or are unfinished.
    pub fn require_whole(&self) -> Result<()> {
        self.require("one whole job", &[("unfinished", &|one| !one.is_finished())])
    }

    /// Refuses shards that do not cover their job, or have any of these faults. The error says that
    /// they are not `wanted`, and names each such shard.
    pub fn require(&self, wanted: &str, faults: &[Fault<P, S>]) -> Result<()> {
        let missing = self.missing.iter().map(Shard::to_string).collect();
        let found = faults.iter().map(|&(fault, has_it)| {
            let shards = self.saved.iter().filter(|one| has_it(one));
            (fault, shards.map(Saved::name_and_progress).collect())
        });
        let found =
            [("missing", missing), ("repeated", self.repeated.clone())].into_iter().chain(found);
        let found = found.filter(|(_, names): &(_, Vec<_>)| !names.is_empty());
        let found =
            Vec::from_iter(found.map(|(fault, names)| format!("{fault}: {}", abridged(&names))));
        if found.is_empty() {
            return Ok(());
        }
        Err(Error::checkpoint(format!("the shards are not {wanted}: {}", found.join("; "))))
    }
}

/// How to finish one problem whose shards have several plans: with the plan that is furthest on.
fn advice_on_plans<P: Subject, S: Divided<P>>(saved: &[Saved<P, S>]) -> Option<Message> {
    let first = &saved[0].record;
    if saved.iter().any(|one| !one.record.problem.reads_as(&first.problem)) {
        return None;
    }
    let mut progress = BTreeMap::<&str, f64>::new();
    for one in saved {
        let Some(done) = one.record.state.units_done() else {
            return Some(
                "; they divide the work differently, so run all in new checkpoints".into(),
            );
        };
        *progress.entry(&one.record.plan).or_default() += done as f64 / one.units().max(1) as f64;
    }
    let (&plan, _) =
        progress.iter().max_by(|a, b| a.1.total_cmp(b.1)).filter(|_| progress.len() > 1)?;
    let (own, others): (Vec<_>, Vec<_>) = saved.iter().partition(|one| one.record.plan == plan);
    let others = abridged(&Vec::from_iter(others.into_iter().map(Saved::name)));
    if coverage(own[0].units(), &own).0.is_empty() {
        return Some(format!("; the other shards cover the job, so leave out {others}").into());
    }
    let advice = Message::from(format!("; to finish the job, count {others} again with "));
    Some(advice.and(P::setting_for(plan)?).and(", in new checkpoints"))
}

/// For shards of so many units: those that would fill the gaps, and the overlaps in words.
fn coverage<P: Subject, S: Divided<P>>(
    units: u64,
    saved: &[&Saved<P, S>],
) -> (Vec<Shard>, Vec<String>) {
    let mut owners: Vec<Option<u32>> = vec![None; units as usize];
    let mut repeated = Vec::new();
    for (index, one) in (0..).zip(saved) {
        let mut rival = None;
        for unit in one.shard().units(units) {
            rival = rival.or(owners[unit as usize].replace(index));
        }
        if let Some(rival) = rival {
            repeated.push(format!("{} overlaps {}", one.name(), saved[rival as usize].name()));
        }
    }
    let covered = owners.iter().map(Option::is_some).collect();
    let moduli = saved.iter().map(|one| one.shard().parts());
    (missing_shards(covered, moduli.collect()), repeated)
}

/// Shards that would fill the gaps: of the sizes in use, largest first, and then single units.
fn missing_shards(mut covered: Vec<bool>, mut moduli: Vec<u32>) -> Vec<Shard> {
    let units = covered.len() as u64;
    moduli.sort_unstable();
    moduli.dedup();
    let mut missing = Vec::new();
    for parts in moduli.into_iter().chain([units as u32]) {
        for shard in (0..parts.min(units as u32)).filter_map(|index| Shard::new(index, parts).ok())
        {
            if shard.units(units).all(|unit| !covered[unit as usize]) {
                shard.units(units).for_each(|unit| covered[unit as usize] = true);
                missing.push(shard);
            }
        }
    }
    missing
}

fn abridged(names: &[String]) -> String {
    const SHOWN: usize = 20;
    let shown = names[..names.len().min(SHOWN)].join(", ");
    if names.len() > SHOWN { format!("{shown} and {} more", names.len() - SHOWN) } else { shown }
}
