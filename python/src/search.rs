//! Runs a request on a thread of its own, since only Python's main thread can hear Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::prelude::*;
use queens::task::{self, Listener};
use queens::{Control, Error, ErrorKind, Result};

use crate::arrays::Batch;
use crate::errors::raised;
use crate::report::{Note, Report};
use crate::request;

/// That of a program's main thread, on which the command calls the library.
const STACK_BYTES: usize = 8 << 20;
/// A list waits when it is this far ahead of its reader.
const EVENTS_AHEAD: usize = 16;

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "few wait at a time, and Python takes no box")]
enum Event {
    Note(Note),
    Batch(Batch),
    Report(Report),
}

/// A request that is being answered. To drop it stops the search.
#[pyclass(frozen, module = "pyqueens._native")]
pub struct Search {
    control: Control,
    has_begun: Arc<AtomicBool>,
    events: Mutex<Receiver<Result<Option<Event>>>>,
    /// The process that has the search's threads.
    process: u32,
}

#[pymethods]
impl Search {
    /// With `tells_start`, `wait` also returns when the input has been read.
    #[new]
    fn new(py: Python, request: &str, settings: &str, tells_start: bool) -> PyResult<Self> {
        py.detach(|| Self::start(request, settings, tells_start)).map_err(raised)
    }

    /// The next note or batch, or at last the report; `None` if none comes in time.
    fn wait(&self, py: Python, milliseconds: u64) -> PyResult<Option<Event>> {
        let event = py.detach(|| {
            let events = self.events.lock().unwrap_or_else(PoisonError::into_inner);
            events.recv_timeout(Duration::from_millis(milliseconds))
        });
        match event {
            Ok(event) => event.map_err(raised),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(raised(Error::new(ErrorKind::SelfCheck, "the search ended without a report")))
            }
        }
    }

    /// Asks the search to save and report.
    fn stop(&self) {
        self.control.stop();
    }

    /// Whether the input has been read. Until then, `stop` may go unheard.
    #[getter]
    fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::SeqCst)
    }

    /// Whether this is a copy that `fork` made. It has no threads, and its locks may be held for
    /// ever, so nothing else may be asked of it.
    #[getter]
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    fn progress(&self) -> Progress {
        let queens::Progress { stage, done, total, resumed, note, .. } = self.control.progress();
        Progress { stage, done, total, resumed, note }
    }
}

impl Search {
    fn start(request: &str, settings: &str, tells_start: bool) -> Result<Self> {
        let (request, settings) = request::read(request, settings)?;
        let (control, has_begun) = (settings.control.clone(), Arc::default());
        let (sender, events) = mpsc::sync_channel(EVENTS_AHEAD);
        let mut relay = Relay { sender, has_begun: Arc::clone(&has_begun), tells_start };
        let work = move || {
            let report = task::run(&request, &settings, &mut relay);
            relay.send(report.and_then(|report| Report::new(&report)).map(Event::Report).map(Some));
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        thread.map_err(|error| Error::system(format!("cannot start a thread: {error}")))?;
        Ok(Self { control, has_begun, events: Mutex::new(events), process: process::id() })
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        if self.is_inherited() {
            // To drop a channel takes its lock.
            mem::forget(mem::replace(&mut self.events, Mutex::new(mpsc::channel().1)));
        } else {
            self.control.stop();
        }
    }
}

/// How far a search has come.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
pub struct Progress {
    /// What the search is doing; empty before it starts.
    stage: &'static str,
    /// The steps of this stage that are done, those of a resumed checkpoint included.
    done: u64,
    /// The steps of this stage, or 0 when that is unknown.
    total: u64,
    /// The steps that were done before this run.
    resumed: u64,
    /// What is known so far, in words.
    note: String,
}

struct Relay {
    sender: SyncSender<Result<Option<Event>>>,
    has_begun: Arc<AtomicBool>,
    tells_start: bool,
}

impl Relay {
    /// `None` only wakes the listener. False if nobody listens any more.
    fn send(&self, event: Result<Option<Event>>) -> bool {
        self.sender.send(event).is_ok()
    }
}

impl Listener for Relay {
    fn search_begins(&mut self, _: bool) {
        self.has_begun.store(true, Ordering::SeqCst);
        if self.tells_start {
            self.send(Ok(None));
        }
    }

    fn note(&mut self, note: task::Note) {
        self.send(Ok(Some(Event::Note(Note::from(&note)))));
    }

    fn batch(&mut self, batch: queens::Batch) -> bool {
        let parts = Batch::split(&batch).map_err(|error| self.send(Err(error)));
        parts.is_ok_and(|all| all.into_iter().all(|part| self.send(Ok(Some(Event::Batch(part))))))
    }
}
