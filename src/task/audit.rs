//! Redoing a sample of a count, to check its checkpoint.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use queens_board::{Error, Result, Status, bail, plural};
use queens_job::count::CountState;
use queens_job::{Backend, Control, Part};
use queens_problem::{Count, Method, Problem, Record, Saved};
use serde_json::{Value, json};

use super::checkpoints::{count_again, one_count};
use super::{Context, FileName, Note, Question, Report, Takes, request};

request! {
    /// Redoes a random sample of a count along a second path. To differ from the checkpoint is an
    /// error of kind [`SelfCheck`](queens_board::ErrorKind::SelfCheck).
    AuditCount::new {
        /// The checkpoint of the count, or of one shard. It need not be finished.
        checkpoint: FileName => arg(value_name = "FILE");
        /// How many parts to redo; of a count of cubes, how many units.
        sample: NonZeroUsize = usual_sample "usual_sample"
            => arg(long, value_name = "K", default_value_t = usual_sample()),
        /// Picks the sample.
        seed: u64 => arg(long, value_name = "S", default_value_t),
    }
}

fn usual_sample() -> NonZeroUsize {
    const { NonZeroUsize::new(4).unwrap() }
}

/// How a sample ended, and what of it agrees with the checkpoint, as text and as JSON.
type Redone = (Status, String, Value);
type Tallies = BTreeMap<String, u128>;

/// How many units have been redone, and their tallies.
#[derive(Default)]
struct Recount {
    units: u64,
    tallies: Tallies,
}

impl Recount {
    /// Refuses `stated` tallies of so many units, if these are all of them and differ, or are some of
    /// them and have more.
    fn check(&self, stated: &Tallies, units: u64, place: &str) -> Result<()> {
        let names = stated.keys().chain(self.tallies.keys());
        for name in names.filter(|name| !Count::GPU_TALLIES.contains(&name.as_str())) {
            let [own, stated] =
                [&self.tallies, stated].map(|tallies| *tallies.get(name).unwrap_or(&0));
            if own > stated || own < stated && self.units == units {
                bail!(
                    SelfCheck,
                    "the tally `{}` is {own} in {} of the {units} units of {place}, but the checkpoint has {stated} in all",
                    name.escape_debug(),
                    self.units
                );
            }
        }
        Ok(())
    }

    /// Adds units of one part, once they agree with that part's tallies.
    fn add(&mut self, more: Self, part: Option<&Part>) -> Result<()> {
        if let Some(Part { options, units, tallies: Some(stated), .. }) = part {
            more.check(stated, *units, &format!("part {}", options.shard))?;
        }
        self.units += more.units;
        for (name, own) in more.tallies {
            *self.tallies.entry(name).or_default() += own;
        }
        Ok(())
    }
}

impl AuditCount {
    /// Full cubes are redone by single units, whose solutions tell more than a sum.
    fn redo_units(
        &self,
        record: &Record<CountState>,
        all: &mut Recount,
        control: &Control,
    ) -> Result<Redone> {
        let audit = queens_cube::audit(record, self.sample.get(), self.seed, control)?;
        let (mut text, mut units) = (String::new(), Vec::new());
        for (&unit, findings) in &audit.units {
            let tallies = findings.tallies().map(|(name, own)| (name.into(), own.into())).into();
            let part = record.state.part_of(unit).and_then(|part| record.state.part(part));
            all.add(Recount { units: 1, tallies }, part.as_ref())?;
            let solutions = findings.cubes.len().to_string();
            let mut object = json!({"unit": unit, "solutions": solutions});
            text += &format!("unit {unit} agrees: ");
            for (name, value) in findings.tallies() {
                object[name] = json!(value.to_string());
                text += &format!("{value} {name}, ");
            }
            text += &format!("{solutions} solutions\n");
            units.push(object);
        }
        Ok((audit.status, text, json!({"units": units})))
    }

    /// Any other count is redone by the parts whose sums its checkpoint stores.
    fn redo_parts(
        &self,
        record: &Record<CountState>,
        all: &mut Recount,
        control: &Control,
    ) -> Result<Redone> {
        let parts = record.state.shuffled_parts(self.seed).ok_or_else(|| {
            Error::input(
                "an earlier release began this checkpoint, so it has no partial sums to audit",
            )
        })?;
        // These plans have no second path, so they at least take other code.
        let control = match (Count::of(record).method(), &record.problem) {
            (Some(Method::Join | Method::Halves), _) | (None, Problem::SquareCount { .. }) => {
                control.clone().with_backend(Backend::Scalar)?
            }
            _ => control.clone(),
        };
        let same = format!("the same method on the {} back end", control.backend());
        let (mut end, mut text, mut audited, mut second) =
            (Status::Complete, String::new(), Vec::new(), None);
        for part @ Part { units, sum: stored, .. } in parts.iter().take(self.sample.get()) {
            let Count { status, shard, sum, path: own, tallies, .. } =
                count_again(record, &part.options, &control)?;
            let path = own.unwrap_or(&same);
            if status == Status::Stopped {
                end = status;
                break;
            } else if sum != *stored {
                bail!(
                    SelfCheck,
                    "part {shard} adds up to {sum} by {path}, but the checkpoint has {stored}"
                );
            }
            all.add(Recount { units: *units, tallies }, Some(part))?;
            text +=
                &format!("part {shard} agrees, by {path}: {sum} in {}\n", plural(units, "unit"));
            audited.push(
                json!({"shard": shard, "units": units, "sum": sum.to_string(), "path": path}),
            );
            second = second.or(own);
        }
        let path = second.unwrap_or(if audited.is_empty() { "" } else { &same });
        Ok((end, text, json!({"path": path, "parts": audited})))
    }

    fn audit(&self, record: &Record<CountState>, control: &Control) -> Result<Report> {
        let (count, mut all) = (Count::of(record), Recount::default());
        if count.units_done == 0 {
            bail!("the checkpoint has no finished unit to audit");
        }
        let is_by_units = matches!(record.problem, Problem::CubeCount { .. });
        let redo = if is_by_units { Self::redo_units } else { Self::redo_parts };
        let (status, text, mut json) = redo(self, record, &mut all, control)?;
        let (redone, done) = (all.units, count.units_done);
        all.check(&count.tallies, done, "the job")?;
        // The stored solutions give the linear cubes, and the list of all anchors gives their number.
        let is_recomputed = |name: &str| match name {
            Count::LINEAR => true,
            "anchors" if is_by_units => redone > 0,
            _ => redone == done && !Count::GPU_TALLIES.contains(&name),
        };
        let unchecked =
            Vec::from_iter(count.tallies.into_keys().filter(|name| !is_recomputed(name)));
        json["status"] = json!(status);
        json["unchecked"] = json!({"units": done - redone, "tallies": unchecked});
        let names = unchecked.join("`, `").escape_debug().to_string();
        let warnings = [
            (status == Status::Stopped)
                .then(|| "stopped before the whole sample was checked".into()),
            (!unchecked.is_empty()).then(|| {
                format!(
                    "not recomputed in full: `{names}`; the sample has {redone} of {done} units"
                )
            }),
        ];
        let notes = warnings.into_iter().flatten().map(|text| Note::warning(text).also_in_json());
        Ok(notes.fold(Report::summary(status, text, json), Report::with_note))
    }
}

impl Question for AuditCount {
    const TAKES: Takes = Takes::KERNEL.union(Takes::MEMORY);

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let Saved { path, record, .. } =
            one_count(Saved::read(self.checkpoint.path(context.settings)?)?)?;
        context.search(|control| {
            self.audit(&record, control).map_err(|error| error.at(path.display()))
        })
    }
}
