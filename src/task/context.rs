//! What every question shares: its control, its listener, and the handing over of lists.

use std::path::Path;
use std::time::Duration;

use queens_board::{Result, Status};
use queens_certificate::Certificate;
use queens_job::machine::available_memory;
use queens_job::simd::Backend;
use queens_job::{self as job, Batch, Control, Enumerable};

use super::takes::refusal;
use super::{FileName, Note, Outcome, Report, Settings, Takes};

/// Hears from a request while it runs, on the thread that called [`run`](super::run). Progress is
/// not sent: any thread may read it from the control.
pub trait Listener {
    /// The input has been read, and a search begins. Until it ends, [`Control::stop`] makes the
    /// request save and report. If it `streams`, it hands over batches as it goes.
    fn search_begins(&mut self, streams: bool) {
        let _ = streams;
    }

    /// That search has ended, however it did.
    fn search_ends(&mut self) {}

    /// Something to tell the user now, before the answer.
    fn note(&mut self, note: Note) {
        let _ = note;
    }

    /// The next placements of a list. False ends the list.
    fn batch(&mut self, batch: Batch) -> bool {
        let _ = batch;
        true
    }
}

impl Listener for () {}

/// One request's way to its settings and its listener.
pub struct Context<'a> {
    pub(super) settings: &'a Settings,
    pub(super) listener: &'a mut dyn Listener,
    control: Control,
}

impl<'a> Context<'a> {
    /// A request that takes a memory limit, and has none, gets the memory that is available.
    pub(super) fn new(
        settings: &'a Settings,
        takes: Takes,
        listener: &'a mut dyn Listener,
    ) -> Result<Self> {
        let control =
            settings.time_limit.into_iter().fold(settings.control.clone(), Control::within);
        let lacks_limit = takes.contains(Takes::MEMORY) && !control.has_memory_limit();
        let memory = lacks_limit.then(available_memory).flatten();
        let control = memory.into_iter().fold(control, Control::with_memory_limit);
        // Beside a graphics card, the processor keeps its own back end.
        let on_card = |backend: &Backend| *backend == Backend::Gpu && takes.contains(Takes::GPU);
        let backend = settings.backend.filter(|backend| !on_card(backend));
        let control = backend.into_iter().try_fold(control, Control::with_backend)?;
        Ok(Self { settings, listener, control })
    }

    /// For a search with no end of its own: the limit if the caller has set none.
    pub(super) fn limit_time(&mut self, limit: Duration) {
        if !self.control.has_time_limit() && self.settings.time_limit.is_none() {
            self.control = self.control.clone().within(limit);
        }
    }

    /// Answers with or without a proof, and says how to check one.
    pub(super) fn proving(
        &mut self,
        name: &Option<FileName>,
        answer: impl FnOnce(&mut Self, Option<&Path>) -> Result<Report>,
    ) -> Result<Report> {
        let Some(name) = name else { return answer(self, None) };
        let name = name.path(self.settings)?;
        if name.file_name().is_none() || name.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(refusal("`proof` needs a name for its two files, not a folder"));
        }
        let [problem, proof] = Certificate::paths(name).map(|path| path.display().to_string());
        let note = Note::new(format!("wrote {problem} and {proof}, for `veripb` to check"));
        Ok(answer(self, Some(name))?.with_note(note))
    }

    /// Runs a search that saves to the settings' checkpoint.
    pub(super) fn job<T>(
        &mut self,
        search: impl FnOnce(&job::Options, &Control) -> Result<T>,
    ) -> Result<T> {
        let (control, options) = (self.control.clone(), &self.settings.job);
        self.watched(false, |_| search(options, &control))
    }

    /// Runs a search that has nothing to save.
    pub(super) fn search<T>(&mut self, search: impl FnOnce(&Control) -> Result<T>) -> Result<T> {
        self.job(|_, control| search(control))
    }

    /// Hands the listener at most `limit` of a problem's placements, while they are found.
    pub(super) fn list(
        &mut self,
        problem: &dyn Enumerable,
        limit: Option<usize>,
    ) -> Result<Report> {
        let (control, mut listing) = (self.control.clone(), Listing::new(limit));
        if limit == Some(0) {
            return Ok(Report::complete(Outcome::Listed { len: 0 }));
        }
        let status = self.watched(true, |listener| {
            problem.each_batch(&control, &mut |batch| listing.hand_over(batch, listener))
        })?;
        Ok(listing.report(status))
    }

    /// Hands the listener at most `limit` placements that need no more searching.
    pub(super) fn list_found(
        &mut self,
        batches: impl IntoIterator<Item = Result<Batch>>,
        limit: Option<usize>,
        status: Status,
    ) -> Result<Report> {
        let mut listing = Listing::new(limit);
        let visit = &mut |batch| listing.hand_over(batch, self.listener);
        let status = Batch::hand_over(batches, status, &self.control, visit)?;
        Ok(listing.report(status))
    }

    fn watched<T>(&mut self, streams: bool, search: impl FnOnce(&mut dyn Listener) -> T) -> T {
        self.listener.search_begins(streams);
        let result = search(self.listener);
        self.listener.search_ends();
        result
    }
}

/// How far a list has come.
struct Listing {
    limit: usize,
    len: usize,
    has_any: bool,
}

impl Listing {
    fn new(limit: Option<usize>) -> Self {
        Self { limit: limit.unwrap_or(usize::MAX), len: 0, has_any: false }
    }

    /// False when the list is to end.
    fn hand_over(&mut self, mut batch: Batch, listener: &mut dyn Listener) -> bool {
        self.has_any |= !batch.is_empty();
        batch.split_off(self.limit - self.len);
        batch.start = self.len;
        self.len += batch.len();
        (batch.is_empty() || listener.batch(batch)) && self.len < self.limit
    }

    fn report(self, status: Status) -> Report {
        let report = Report::new(status, Outcome::Listed { len: self.len });
        match status {
            Status::Stopped => report.with_note(Note::warning("stopped: the list is incomplete")),
            Status::Complete if !self.has_any => report.with_note(Note::new("no solution exists")),
            _ => report,
        }
    }
}
