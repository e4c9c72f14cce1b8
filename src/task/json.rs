//! Reports and lists as JSON, one object a line.

use std::io::{self, BufWriter, Write};

use queens_board::Status;
use queens_board::json::{Fields, VERSION};
use queens_exact::First;
use queens_job::{Batch, Notation, Shard, Total};
use queens_problem::Count;
use queens_puzzle::Made;
use serde_json::{Map, Value, json};

use super::{Outcome, Picture, Report, Solved, Verdict, estimate, one_cube, sample};

impl Report {
    /// Writes the report as one line of JSON, or one for each case. An export or a drawing is a
    /// string, under `text`.
    pub fn write_json(&self, output: &mut dyn Write) -> io::Result<()> {
        buffered(output, |output| match &self.outcome {
            Outcome::Solved(one) => solved(one).write_line(output),
            Outcome::Cases(all) => all.iter().try_for_each(|one| solved(one).write_line(output)),
            Outcome::Puzzles(all) => all.iter().try_for_each(|one| puzzle(one).write_line(output)),
            Outcome::First(found) => first(found).write_line(output),
            _ => self.objects().into_iter().try_for_each(|mut object| {
                object["version"] = json!(VERSION);
                writeln!(output, "{object}")
            }),
        })
    }

    /// The lines of an outcome that holds no answer.
    fn objects(&self) -> Vec<Value> {
        let picture = |one: &Picture| json!({"format": one.format, "bytes": one.bytes});
        vec![match &self.outcome {
            Outcome::Summary(summary) | Outcome::Total(_, summary) => summary.json.clone(),
            Outcome::Count(count) | Outcome::Progress(count) => count_object(count),
            Outcome::About(board, estimate) => sample::estimate_json(self.status, board, estimate),
            Outcome::Density(density) => sample::density_json(density),
            Outcome::Estimate(job, sample) => estimate::json(self.status, job, sample),
            Outcome::Picture(one) => picture(one),
            Outcome::Pictures(all) => {
                json!({"pictures": Value::from_iter(all.iter().map(picture))})
            }
            Outcome::Text(text) => json!({"text": text}),
            Outcome::Cubes(all) => return all.iter().map(one_cube::json).collect(),
            other => return other.verdicts().iter().map(Verdict::json).collect(),
        }]
    }
}

/// Writes each placement of a list as one line of JSON.
pub fn write_batch_json(batch: &Batch, output: &mut dyn Write) -> io::Result<()> {
    let status = match batch.notation {
        Notation::Largest | Notation::Contest => Status::Optimal,
        Notation::Lines | Notation::Fen | Notation::Grids | Notation::Scored => Status::Found,
    };
    buffered(output, |output| {
        batch.lent().try_for_each(|found| {
            let mut fields = Fields::new(status, &found.board, Some(&found));
            fields.terms = batch.terms.as_deref().map(|terms| (terms.goal, &terms.fixed));
            fields.write_line(output)
        })
    })
}

fn more<const N: usize>(fields: [(&str, Value); N]) -> Map<String, Value> {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn solved(solved: &Solved) -> Fields<'_> {
    let mut fields = Fields::of_answer(&solved.answer);
    fields.status = solved.status();
    fields.given = solved.given.as_ref().map(|given| &given.queens);
    fields.counts = solved.scored.as_ref().map(|problem| (problem.queens(), problem.rooks()));
    fields.terms = solved.scored.as_ref().map(|problem| (problem.goal(), problem.fixed()));
    let count = solved.total.map_or(("count", Value::Null), |total| count_field(&total));
    fields.more = more([count, ("unique", json!(solved.is_unique))]);
    fields
}

fn puzzle(Made { given, solution, difficulty, .. }: &Made) -> Fields<'_> {
    let mut fields = Fields::new(Status::Found, &given.board, None);
    fields.given = Some(&given.queens);
    fields.more = more([("difficulty", json!(difficulty)), ("solution", json!(solution))]);
    fields
}

pub(super) fn first(First { answer, prefix, shard, .. }: &First) -> Fields<'_> {
    let is_partial = answer.status == Status::Stopped || shard.is_some();
    let mut fields = Fields::of_answer(answer);
    fields.more = more([
        ("prefix", json!(is_partial.then_some(prefix))),
        ("shard", json!(shard.map(|own| own.shard))),
        ("column", json!(shard.and_then(|own| own.column))),
        ("has_solution", json!(shard.and_then(|own| own.has_solution))),
    ]);
    fields
}

/// Only the count of a whole problem is called `count`.
pub(super) fn count_field(total: &Total) -> (&'static str, Value) {
    let name = if total.total().is_some() { "count" } else { "partial_count" };
    (name, total.partial.to_string().into())
}

pub(super) fn count_object(count: &Count) -> Value {
    let tallies =
        count.tallies.iter().map(|(name, value)| (name.clone(), json!(value.to_string())));
    let (name, sum) = count_field(&Total::new(count.total(), count.partial));
    let mut object = json!({
        "status": count.status,
        name: sum,
        "problem": count.problem,
        "units_done": count.units_done,
        "units_total": count.units_total,
        "tallies": Value::Object(tallies.collect()),
        "thread_seconds": (count.thread_seconds * 1e3).round() / 1e3,
    });
    if let Ok(board) = count.problem.board() {
        object["board"] = json!(board);
    }
    if let Some(method) = count.method() {
        object["method"] = json!(method);
    }
    if let Some(linear) = count.tallies.get(Count::LINEAR) {
        (object["linear"], object["lower_bound"]) = (json!(linear.to_string()), json!(true));
    }
    if count.shard != Shard::WHOLE {
        object["shard"] = json!(count.shard);
    }
    if let Some(is_running) = count.is_running.filter(|_| count.status != Status::Complete) {
        object["running"] = json!(is_running);
        object["thread_seconds_left"] = json!(count.thread_seconds_left().map(f64::round));
    }
    object
}

/// The caller's writer is not flushed.
fn buffered(
    output: &mut dyn Write,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = BufWriter::new(output);
    write(&mut buffer)?;
    buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}
