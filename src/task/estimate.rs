//! The estimate of a count, and its two writers.

use std::io::{self, Write};

use queens_board::{Message, Result, Setting, Status};
use queens_job::{Estimate, Likely, Shard, time_in_words};
use queens_problem::Count;
use serde_json::{Value, json};

use super::takes::refusal;
use super::{Context, Note, Outcome, Report};

/// Asks the question as usual. Its job then draws a sample instead, and leaves its units undone.
pub(super) fn answer(
    usual: &dyn Fn(&mut Context) -> Result<Report>,
    context: &mut Context,
) -> Result<Report> {
    let job = &context.settings.job;
    if job.checkpoint.is_some() || job.shard != Shard::WHOLE {
        return Err(refusal(
            "an estimate is of a whole job and saves nothing, so it takes no `checkpoint` or `shard`",
        ));
    }
    let Outcome::Count(ref job @ Count { estimate: Some(ref estimate), .. }) =
        usual(context)?.outcome
    else {
        return Err(refusal("this runs no count, so it takes no `estimate`"));
    };
    let is_blind = estimate.units_sampled == 0 && estimate.units_total > 0;
    let is_stopped = is_blind || context.settings.control.was_asked_to_stop();
    let status = if is_stopped { Status::Stopped } else { Status::Complete };
    let advice = Message::from("too few units ended within the sample; a longer one, as with ")
        .and(Setting::named("estimate"))
        .and("=10m, may see more");
    let report = Report::new(status, Outcome::Estimate(job.clone(), estimate.clone()));
    Ok(report.with_note(is_blind.then(|| Note::warning(advice))))
}

pub(super) fn write_text(
    output: &mut dyn Write,
    job: &Count,
    estimate: &Estimate,
) -> io::Result<()> {
    let Estimate { cpu_seconds, count, threads, units_sampled, units_total, .. } = estimate;
    let threads = if *threads == 1 { "1 thread".into() } else { format!("{threads} threads") };
    let is_blind = *units_sampled == 0 && *units_total > 0;
    writeln!(output, "problem: {}", job.problem)?;
    if let Some(method) = job.method() {
        writeln!(output, "method: {method}")?;
    }
    writeln!(output, "sample: {units_sampled} of {units_total} units")?;
    if is_blind {
        writeln!(output, "CPU time: more than {}", time_in_words(cpu_seconds.low))?;
    } else {
        writeln!(output, "CPU time: {}", described(cpu_seconds, time_in_words))?;
        writeln!(output, "time on {threads}: about {}", time_in_words(estimate.wall_seconds))?;
    }
    if estimate.setup_seconds >= 1.0 {
        let time = time_in_words(estimate.setup_seconds);
        writeln!(output, "CPU time to set up each shard: {time}")?;
    }
    writeln!(output, "memory on {threads}: about {} MiB", estimate.memory_bytes.div_ceil(1 << 20))?;
    match count.value {
        _ if count.low == count.high => writeln!(output, "likely total: {:.0}", count.value),
        0.0 => writeln!(output, "likely total: unknown, since the sample found nothing"),
        _ => writeln!(output, "likely total: {}", described(count, rounded)),
    }
}

fn described(likely: &Likely, show: fn(f64) -> String) -> String {
    let [value, low, high] = [likely.value, likely.low, likely.high].map(show);
    match likely.high.is_finite() {
        true => format!("about {value} ({low} to {high})"),
        false => format!("about {value} (from too few units to say how well)"),
    }
}

/// With no more digits than a sample can vouch for.
fn rounded(count: f64) -> String {
    if count < 1e4 { format!("{count:.0}") } else { format!("{count:.2e}") }
}

pub(super) fn json(status: Status, job: &Count, estimate: &Estimate) -> Value {
    let Estimate { cpu_seconds, count, .. } = estimate;
    let seconds = |seconds: f64| json!((seconds * 1e3).ceil() / 1e3);
    let decimal = |count: f64| json!(count.is_finite().then(|| format!("{count:.0}")));
    let mut object = json!({
        "status": status,
        "problem": job.problem,
        "cpu_seconds": seconds(cpu_seconds.value),
        "cpu_seconds_range": [seconds(cpu_seconds.low), seconds(cpu_seconds.high)],
        "setup_seconds": seconds(estimate.setup_seconds),
        "wall_seconds": seconds(estimate.wall_seconds),
        "threads": estimate.threads,
        "memory_bytes": estimate.memory_bytes,
        "estimated_count": decimal(count.value),
        "estimated_count_range": [decimal(count.low), decimal(count.high)],
        "units_sampled": estimate.units_sampled,
        "units_total": estimate.units_total,
    });
    if let Some(method) = job.method() {
        object["method"] = json!(method);
    }
    object
}
