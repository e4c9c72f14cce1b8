//! Turns a search that hands out batches into an iterator.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use queens_board::{Error, Placement, Result, Status};

use super::{Batch, Visit};
use crate::Control;
use crate::threads::{STACK_BYTES, cannot_start};

/// The placements of a problem, as they are found.
///
/// The search runs on threads of its own, and waits when it is a few batches ahead. Dropping the
/// list stops the search and joins them. A list that its control cuts short just ends, so
/// [`List::status`] tells whether it was whole.
#[derive(Debug)]
pub struct List {
    control: Control,
    search: Option<Producer>,
    /// A batch, and how many of its placements have been taken.
    current: Option<(Batch, usize)>,
    status: Option<Status>,
    /// Why the search could not start.
    failure: Option<Error>,
}

type Search = dyn FnOnce(&Control, Visit) -> Result<Status> + Send;

#[derive(Debug)]
struct Producer {
    batches: Receiver<Batch>,
    thread: JoinHandle<Result<Status>>,
}

impl List {
    /// Starts a search that hands out batches, on a thread of its own.
    pub fn new(
        control: &Control,
        search: impl FnOnce(&Control, Visit) -> Result<Status> + Send + 'static,
    ) -> Self {
        Self::start(control, Box::new(search))
    }

    fn start(control: &Control, search: Box<Search>) -> Self {
        let control = control.child();
        let (shared, (sender, batches)) = (control.clone(), mpsc::sync_channel(1));
        let work = move || search(&shared, &mut |batch| sender.send(batch).is_ok());
        let (search, failure) = match thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            Ok(thread) => (Some(Producer { batches, thread }), None),
            Err(error) => (None, Some(cannot_start(error))),
        };
        Self { control, search, current: None, status: None, failure }
    }

    /// The next placements, many at once: the fast way through a long list. It may be mixed with
    /// [`Iterator::next`].
    pub fn next_batch(&mut self) -> Option<Result<Batch>> {
        if let Some((mut batch, taken)) = self.current.take()
            && taken < batch.len()
        {
            return Some(Ok(batch.split_off(taken)));
        }
        let Some(search) = &self.search else { return self.failure.take().map(Err) };
        if let Some(batch) = search.batches.iter().find(|batch| !batch.is_empty()) {
            return Some(Ok(batch));
        }
        let ended = self.search.take()?.thread.join();
        let ended = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ended.map(|status| self.status = Some(status)).err().map(Err)
    }

    /// How the list ended: [`Status::Stopped`] if placements may be missing. `None` before its
    /// end, and after an error.
    pub fn status(&self) -> Option<Status> {
        self.status
    }
}

impl Iterator for List {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((batch, taken)) = &mut self.current
                && let Some(placement) = batch.get(*taken)
            {
                *taken += 1;
                return Some(Ok(placement));
            }
            match self.next_batch()? {
                Ok(batch) => self.current = Some((batch, 0)),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        self.control.stop();
        if let Some(Producer { batches, thread }) = self.search.take() {
            // This frees a search that waits to hand a batch over. Nobody wants its result.
            drop(batches);
            let _ = thread.join();
        }
    }
}
