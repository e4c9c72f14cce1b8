//! What every question shares: its control, its listener, and the handing over of lists.

use std::path::Path;
use std::time::Duration;

use queens_board::{Result, Status};
use queens_certificate::Certificate;
use queens_job::machine::available_memory;
use queens_job::simd::Backend;
use queens_job::{self as job, Batch, Control, Enumerable, Visit};

use super::takes::refusal;
use super::{FileName, Note, Outcome, Report, Settings, Takes};

/// Hears from a request while it runs, on the thread that called [`run`](super::run). Progress is
/// not sent: any thread may read it from the control.
pub trait Listener {
    /// The input has been read, and a search begins. Until it ends, [`Control::stop`] makes the
    /// request save and report. If it `streams`, it hands over batches as it goes.
    fn search_begins(&mut self, _streams: bool) {}

    /// That search has ended, however it did.
    fn search_ends(&mut self) {}

    /// Something to tell the user now, before the answer.
    fn note(&mut self, _note: Note) {}

    /// The next placements of a list. False ends the list.
    fn batch(&mut self, _batch: Batch) -> bool {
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
        let options = &self.settings.job;
        self.watched(false, |_, control| search(options, control))
    }

    /// Runs a search that has nothing to save.
    pub(super) fn search<T>(&mut self, search: impl FnOnce(&Control) -> Result<T>) -> Result<T> {
        self.job(|_, control| search(control))
    }

    /// Hands the listener at most `limit` of a problem's placements, while they are found.
    pub(super) fn list(&mut self, all: &dyn Enumerable, limit: Option<usize>) -> Result<Report> {
        self.stream(limit, &|control, visit| all.each_batch(control, visit))
    }

    /// The same for any search that gives placements.
    pub(super) fn stream(
        &mut self,
        limit: Option<usize>,
        search: &dyn Fn(&Control, Visit) -> Result<Status>,
    ) -> Result<Report> {
        if limit == Some(0) {
            return Ok(Report::complete(Outcome::Listed { len: 0 }));
        }
        self.watched(true, |listener, control| {
            listed(listener, limit, |visit| search(control, visit))
        })
    }

    /// Hands the listener at most `limit` placements that need no more searching.
    pub(super) fn list_found(
        &mut self,
        batches: impl IntoIterator<Item = Result<Batch>>,
        limit: Option<usize>,
        status: Status,
    ) -> Result<Report> {
        listed(self.listener, limit, |visit| {
            Batch::hand_over(batches, status, &self.control, visit)
        })
    }

    fn watched<T>(
        &mut self,
        streams: bool,
        run: impl FnOnce(&mut dyn Listener, &Control) -> T,
    ) -> T {
        self.listener.search_begins(streams);
        let result = run(self.listener, &self.control);
        self.listener.search_ends();
        result
    }
}

/// Numbers the placements of a list for the listener, and ends the list at its limit.
fn listed(
    listener: &mut dyn Listener,
    limit: Option<usize>,
    list: impl FnOnce(Visit) -> Result<Status>,
) -> Result<Report> {
    let (limit, mut len, mut has_any) = (limit.unwrap_or(usize::MAX), 0, false);
    let status = list(&mut |mut batch| {
        has_any |= !batch.is_empty();
        batch.split_off(limit - len);
        batch.start = len;
        len += batch.len();
        (batch.is_empty() || listener.batch(batch)) && len < limit
    })?;
    Ok(Report::new(status, Outcome::Listed { len }).with_note(match status {
        Status::Stopped => Some(Note::warning("stopped: the list is incomplete")),
        Status::Complete if !has_any => Some(Note::new("no solution exists")),
        _ => None,
    }))
}
