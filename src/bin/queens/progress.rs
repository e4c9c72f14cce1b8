//! Shows a search's progress on standard error: a bar on a terminal, plain lines in a log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use queens::{Control, Progress};

use crate::console::complain;

const POLL: Duration = Duration::from_millis(200);
/// A log gets its first line after this long, and then lines at doubling gaps.
const FIRST_LOG_GAP: Duration = Duration::from_secs(2);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(120);

/// Reports until the sender of `done` is dropped.
pub fn report(control: &Control, done: &Receiver<()>) {
    let mut bar = None;
    let (mut stage, mut stage_start) = ("", Instant::now());
    let (mut last_line, mut gap) = (Instant::now(), FIRST_LOG_GAP);
    while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        let progress = control.progress();
        if progress.stage != stage {
            (stage, stage_start) = (progress.stage, Instant::now() - POLL / 2);
        }
        let text = describe(&progress, stage_start.elapsed());
        if stage.is_empty() {
            continue;
        } else if io::stderr().is_terminal() {
            draw(bar.get_or_insert_with(ProgressBar::no_length), &progress, text);
        } else if last_line.elapsed() >= gap {
            complain(text);
            (last_line, gap) = (Instant::now(), LONGEST_LOG_GAP.min(2 * gap));
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

fn draw(bar: &ProgressBar, progress: &Progress, text: String) {
    let template =
        if progress.total == 0 { "{spinner} {wide_msg}" } else { "[{bar:24}] {wide_msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_length(progress.total);
    bar.set_position(progress.done);
    bar.set_message(text);
}

fn describe(progress: &Progress, elapsed: Duration) -> String {
    let Progress { stage, done, total, resumed, note, .. } = progress;
    let mut parts = Vec::new();
    if *total > 0 {
        parts.push(format!("{done} of {total}"));
    }
    if *total > 0 && done > resumed {
        let seconds =
            elapsed.as_secs_f64() * total.saturating_sub(*done) as f64 / (done - resumed) as f64;
        parts.push(format!("ETA {}", duration(seconds)));
    }
    parts.extend((!note.is_empty()).then(|| note.clone()));
    if parts.is_empty() { stage.to_string() } else { format!("{stage}: {}", parts.join(", ")) }
}

/// A time in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        ..63_115_200.0 => format!("{:.1} days", seconds / 86_400.0),
        _ => format!("{:.1} years", seconds / 31_557_600.0),
    }
}
