//! The progress of a job that is split into shards.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use queens_board::{Error, Result, Status};
use queens_exact::First;
use queens_job::count::CountState;
use queens_job::shards::{Divided, ShardState};
use queens_job::{Shard, time_in_words};
use queens_problem::{Count, Problem, Saved, Shards};
use serde_json::{Value, json};

use super::checkpoints::{self, Joined};
use super::text::{write_first, write_summary, written};
use super::{Context, FileName, Note, Question, Report, json, request};

request! {
    /// The progress of a count or a first solution, from any of its shards' checkpoints. They may be running.
    SurveyShards::new {
        /// A checkpoint, or those of any shards of one job. One that cannot be read is a warning, and its
        /// shard is missing.
        checkpoints: Vec<FileName> => arg(required = true, value_name = "FILE");
        /// Give only the shards that are missing or unfinished, as `sbatch --array` takes them.
        todo: bool => arg(long),
    }
}

impl Question for SurveyShards {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let paths = FileName::paths(&self.checkpoints, context.settings)?;
        let mut notes = Vec::new();
        // One bad file must not hide a cluster's progress.
        let joined = Joined::read(&paths, &mut |error| {
            notes.push(Note::of(&error));
            Ok(())
        })?;
        let report = match joined {
            Joined::Count(shards) if self.todo => todo(&states(&shards)?)?,
            Joined::Count(shards) => of_count(&shards)?,
            Joined::First(round) => {
                let states = states(&round.shards)?;
                notes.splice(..0, round.verdict().map(Note::new));
                match (self.todo, round.is_won()) {
                    (true, false) => todo(&states)?,
                    (true, true) => array(&[], 1)?,
                    (false, _) => of_first(&round.so_far()?, &states)?,
                }
            }
        };
        Ok(notes.into_iter().fold(report, Report::with_note))
    }
}

/// What has become of each shard, by M and then by I.
fn states<S: Divided<Problem>>(all: &Shards<S>) -> Result<Vec<(Shard, ShardState)>> {
    let saved = all.saved.iter().map(|one| Ok((one.shard(), one.state()?)));
    let missing = all.missing.iter().map(|&shard| Ok((shard, ShardState::Missing)));
    let mut states = saved.chain(missing).collect::<Result<Vec<_>>>()?;
    states.sort_by_key(|(shard, _)| (shard.parts(), shard.index()));
    Ok(states)
}

/// All the shards together, as one count of the whole job.
fn of_count(all: &Shards<CountState>) -> Result<Report> {
    let (states, mut details) = (states(all)?, HashMap::new());
    let is_running = |one: &&Saved<_>| one.state() == Ok(ShardState::Running);
    let (running, count) =
        (Vec::from_iter(all.saved.iter().filter(is_running)), checkpoints::sum(all)?);
    let seconds_left = |Saved { record, .. }: &&Saved<CountState>| {
        let own = Count::of(record);
        let pace = own.seconds_per_unit().or(count.seconds_per_unit())?;
        Some(pace * (own.units_total - own.units_done) as f64 / record.threads?.get() as f64)
    };
    // When the last of the running shards will end, at the pace so far.
    let seconds_left = running.iter().map(seconds_left).reduce(|a, b| Some(a?.max(b?))).flatten();
    let mut text = written(|text| write_summary(text, &count))?;
    if let Some(left) = seconds_left.map(time_in_words) {
        text += &format!("time left for the running shards: about {left}\n");
    }
    let mut json = json::count_object(&Count { is_running: Some(!running.is_empty()), ..count });
    json["seconds_left"] = json!(seconds_left.map(f64::round));
    for Saved { path, record, .. } in &all.saved {
        let Count { shard, units_done, units_total, .. } = Count::of(record);
        let own = json!({"file": path.to_string_lossy(), "units_done": units_done, "units_total": units_total});
        details.insert((shard.parts(), shard.index()), own);
    }
    Ok(with_states(text, json, &states, details))
}

fn of_first(first: &First, states: &[(Shard, ShardState)]) -> Result<Report> {
    let text = written(|text| write_first(text, first))?;
    Ok(with_states(text, json!(json::first(first)), states, HashMap::new()))
}

/// Adds the shards' states to what they show together. `details` has more fields, by M and I.
fn with_states(
    mut text: String,
    mut json: Value,
    states: &[(Shard, ShardState)],
    mut details: HashMap<(u32, u32), Value>,
) -> Report {
    for state in BTreeSet::from_iter(states.iter().map(|one| one.1)) {
        text += &format!("{state}: {}\n", described(&indices(states, |own| own == state)));
    }
    let describe = |(shard, state): &(Shard, ShardState)| {
        let mut object = details.remove(&(shard.parts(), shard.index())).unwrap_or_default();
        (object["shard"], object["state"]) = (json!(shard), json!(state));
        object
    };
    json["shards"] = states.iter().map(describe).collect();
    Report::summary(Status::Complete, text, json)
}

/// The indices of the shards in these states, for each M.
fn indices(
    states: &[(Shard, ShardState)],
    is_wanted: impl Fn(ShardState) -> bool,
) -> BTreeMap<u32, Vec<u32>> {
    let mut indices = BTreeMap::<u32, Vec<u32>>::new();
    for (shard, _) in states.iter().filter(|one| is_wanted(one.1)) {
        indices.entry(shard.parts()).or_default().push(shard.index());
    }
    indices
}

/// The shards that are missing or unfinished.
fn todo(states: &[(Shard, ShardState)]) -> Result<Report> {
    let mut left = indices(states, |state| state != ShardState::Finished);
    if left.len() > 1 {
        let cause = "the shards to do are of several sizes, so no one array holds them: ";
        return Err(Error::checkpoint(cause).and(described(&left)));
    }
    let (parts, left) = left.pop_first().unwrap_or_default();
    let running = described(&indices(states, |state| state == ShardState::Running));
    let notes = [
        left.is_empty().then(|| Note::new("every shard is finished")),
        (!left.is_empty() && indices(states, |_| true).len() > 1)
            .then(|| Note::warning(format!("these are shards of {parts}"))),
        (!running.is_empty())
            .then(|| Note::new(format!("still running, so refusing a second run: {running}"))),
    ];
    Ok(notes.into_iter().fold(array(&left, parts)?, Report::with_note))
}

fn array(indices: &[u32], parts: u32) -> Result<Report> {
    let shards = indices.iter().map(|&index| Shard::new(index, parts));
    let json = json!({"todo": ranges(indices), "shards": shards.collect::<Result<Vec<_>>>()?});
    Ok(Report::summary(Status::Complete, ranges(indices) + "\n", json))
}

/// Such as "4,6-7 of 8; 3 of 16".
fn described(indices: &BTreeMap<u32, Vec<u32>>) -> String {
    let sizes = indices.iter().map(|(parts, indices)| format!("{} of {parts}", ranges(indices)));
    sizes.collect::<Vec<_>>().join("; ")
}

/// Rising numbers as `sbatch --array` takes them.
fn ranges(indices: &[u32]) -> String {
    let runs = indices.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
