//! Shows a search's progress on standard error: a bar on a terminal, plain lines in a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::console::complain;
use super::sidecar::Wait;
use crate::{Control, Progress};

const POLL: Duration = Duration::from_millis(200);
/// A log gets its first line after this long, and then lines at doubling gaps.
const FIRST_LOG_GAP: Duration = Duration::from_secs(2);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(120);

/// Reports for as long as that is wanted. The bar is then gone, so an answer can be printed.
pub fn report(control: &Control, wait: Wait) {
    let mut bar = None;
    let (mut stage, mut stage_start) = ("", Instant::now());
    let (mut last_line, mut gap) = (Instant::now(), FIRST_LOG_GAP);
    while wait(POLL) {
        let progress = control.progress();
        if progress.stage != stage {
            (stage, stage_start) = (progress.stage, Instant::now() - POLL / 2);
        }
        let text = progress.describe(stage_start.elapsed());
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
