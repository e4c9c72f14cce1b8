//! Hands a question to the library, and shows its progress, its lists and its report.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::console::{
    ANSWERED, BAD_INPUT, Console, FAILED, OUT_OF_TIME, Outcome, REJECTED, as_flag, complain,
};
use super::flags::Flags;
use super::sidecar::Sidecar;
use super::signals::{Interruption, stop_on_signals};
use super::{pictures, progress};
use crate::task::{self, Listener, Note, ReadStatus, Report, Request};
use crate::{Batch, Control, Status};

/// Answers a request, prints its report or saves its pictures, and then prints its notes.
pub fn run(mut request: Request, flags: Flags, console: &mut Console) -> Outcome {
    let output = flags.get::<PathBuf>("output");
    if let Some(output) = &output {
        pictures::aim(&mut request, flags, output)?;
    } else if let Request::SurveyShards(survey) = &request
        && let ([file], false) = (&survey.checkpoints[..], survey.todo)
    {
        request = ReadStatus::new(file.clone()).into();
    }
    let (settings, json) = (flags.settings(request.takes())?, flags.has("json"));
    let mut session = Session {
        control: settings.control.clone(),
        json,
        quiet: flags.has("quiet"),
        console,
        interruption: None,
        progress: None,
        watchdog: settings.time_limit.map(|limit| watchdog(limit, json)),
        trickles: matches!(request, Request::StackCube(_) | Request::CountLinear(_)),
        flushes_list: false,
        written: Ok(()),
    };
    let report = task::run(&request, &settings, &mut session);
    session.watchdog = None;
    let report = report?;
    std::mem::replace(&mut session.written, Ok(()))?;
    let input = if let Request::Render(render) = &request { Some(&render.input) } else { None };
    if !output.map_or(Ok(false), |output| report.outcome.save(&output, input))? {
        print(&report, json, session.console)?;
    }
    let signal = session.interruption.as_ref().map(|caught| caught.signal.load(Ordering::SeqCst));
    let exit = match (report.status, signal) {
        (Status::Stopped, None | Some(0)) => OUT_OF_TIME,
        (Status::Stopped, Some(signal)) => 128 + signal,
        _ if report.is_unsaved => FAILED,
        _ if report.outcome.verdicts().iter().any(|file| file.error.is_some()) => BAD_INPUT,
        _ if report.is_rejection() => REJECTED,
        _ => ANSWERED,
    };
    // On a terminal a note would otherwise land among the cells. The last flush reports a failure.
    if session.console.flush().is_ok() {
        report.notes.into_iter().for_each(|note| session.note(note));
    }
    Ok(exit)
}

fn print(report: &Report, json: bool, output: &mut dyn Write) -> io::Result<()> {
    if json { report.write_json(output) } else { report.write_text(output, as_flag) }
}

/// Keeps the time limit while the input is read. A read from a pipe cannot be interrupted, and
/// until a search begins there is nothing to lose by ending the process.
fn watchdog(limit: Duration, json: bool) -> Sidecar {
    /// A search that begins this late still gets to report, as it does under a limit of 0.
    const GRACE: Duration = Duration::from_millis(1500);
    Sidecar::start(move |wait| {
        // A search that would begin meanwhile waits for this thread.
        if wait(limit.saturating_add(GRACE)) {
            let _ = print(&Report::cut_short(), json, &mut io::stdout());
            std::process::exit(OUT_OF_TIME.into());
        }
    })
}

struct Session<'a> {
    control: Control,
    json: bool,
    quiet: bool,
    console: &'a mut Console,
    /// Made when the search begins, so that Ctrl-C still ends a wait for input.
    interruption: Option<Arc<Interruption>>,
    progress: Option<Sidecar>,
    watchdog: Option<Sidecar>,
    /// Whether its list comes one placement at a time, which is too often to flush.
    trickles: bool,
    flushes_list: bool,
    written: io::Result<()>,
}

impl Listener for Session<'_> {
    fn search_begins(&mut self, streams: bool) {
        self.watchdog = None;
        let control = self.control.clone();
        let is_first = self.interruption.is_none();
        let interruption = self.interruption.get_or_insert_default();
        interruption.is_listing.store(streams, Ordering::SeqCst);
        interruption.is_searching.store(true, Ordering::SeqCst);
        if is_first {
            stop_on_signals(control.clone(), Arc::clone(interruption));
        }
        self.progress =
            (!self.quiet).then(|| Sidecar::start(move |wait| progress::report(&control, wait)));
        self.flushes_list = streams && !self.trickles;
    }

    fn search_ends(&mut self) {
        self.progress = None;
        if let Some(caught) = &self.interruption {
            caught.is_searching.store(false, Ordering::SeqCst);
        }
    }

    fn note(&mut self, note: Note) {
        if (note.is_warning || !self.quiet) && !(note.is_in_json && self.json) {
            complain(note.message.worded(as_flag));
        }
    }

    fn batch(&mut self, batch: Batch) -> bool {
        self.watchdog = None;
        let write = if self.json { task::write_batch_json } else { task::write_batch_text };
        self.written = write(&batch, self.console);
        // The next batch may be long in coming.
        if self.flushes_list && self.written.is_ok() {
            self.written = self.console.flush();
        }
        self.written.is_ok()
    }
}
