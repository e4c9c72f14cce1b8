//! The handle through which a caller steers and watches a search.

use std::fmt::{self, Debug};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use queens_board::{Decimal, Error, Placement, Result, plural};

use super::{Progress, clock, locked};
use crate::simd::{Backend, Engine};

/// Threads, back end, limits, cancelling and progress for a search.
///
/// Clones share their stop request and progress, so another thread can watch or stop the search.
///
/// ```
/// use std::time::Duration;
///
/// let control = queens_job::Control::new().with_threads(2).with_time_limit(Duration::from_secs(60));
/// assert_eq!(control.threads(), 2);
/// ```
#[derive(Debug, Clone)]
pub struct Control {
    threads: usize,
    has_helper: bool,
    watcher: Option<fn()>,
    /// The back end that runs the kernels.
    #[doc(hidden)]
    pub engine: Engine,
    deadline: Option<Duration>,
    memory_limit: Option<u64>,
    stop: Arc<AtomicBool>,
    /// Stop requests of the searches that this one is a part of.
    outer_stops: Vec<Arc<AtomicBool>>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    progress: Progress,
    best: Option<Arc<BestPlacement>>,
}

/// Builds and checks a placement. That is left to a watcher, so a search with none pays nothing.
type BestPlacement = dyn Fn() -> Result<Placement> + Send + Sync;

impl Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.progress.fmt(f)
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

impl Control {
    /// The most threads of one search.
    pub const MAX_THREADS: usize = 1024;

    /// All the cores that the process may use, the widest back end, and no limits.
    pub fn new() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            has_helper: false,
            watcher: None,
            engine: Engine::widest(),
            deadline: None,
            memory_limit: None,
            stop: Arc::default(),
            outer_stops: Vec::new(),
            shared: Arc::default(),
        }
    }

    /// Uses this many threads, kept within 1 and [`Self::MAX_THREADS`]. One thread is the
    /// caller's own, so the search starts none.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Lets a search on one thread run beside the caller's, which then only waits. Without that, a
    /// stop must wait for a long sort or check, and a save that is due for the end of a unit.
    #[must_use]
    pub fn with_helper(self) -> Self {
        Self { has_helper: true, ..self }
    }

    /// Calls `watcher` whenever the search asks whether to stop, which is very often. So progress
    /// can be shown where there is no second thread.
    #[must_use]
    pub fn with_watcher(self, watcher: fn()) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    pub(crate) fn may_start_threads(&self) -> bool {
        self.threads > 1 || self.has_helper
    }

    /// Uses this back end. One that the build or the machine lacks is an error.
    pub fn with_backend(self, backend: Backend) -> Result<Self> {
        Ok(Self { engine: Engine::new(backend)?, ..self })
    }

    /// Stops the search this long after this call.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: clock::now().checked_add(limit), ..self }
    }

    /// Refuses a job whose tables would need more than this many bytes.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The back end in use; never [`Backend::Auto`].
    pub fn backend(&self) -> Backend {
        self.engine.backend()
    }

    /// Asks the search to save its checkpoint, if any, and return what it knows.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether a stop was asked for or the time limit has passed.
    pub fn is_stopped(&self) -> bool {
        self.watcher.inspect(|watch| watch());
        self.was_asked_to_stop() || self.deadline.is_some_and(|deadline| clock::now() >= deadline)
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        locked(&self.shared).progress.clone()
    }

    /// The best placement so far, in a search that improves on one. It has passed the checker.
    /// It is new whenever [`Progress::best`] is.
    pub fn best(&self) -> Result<Option<Placement>> {
        let best = locked(&self.shared).best.clone();
        best.map(|build| build()).transpose()
    }
}

/// What the solvers call.
#[doc(hidden)]
impl Control {
    /// Stops after `limit`, unless it would stop sooner.
    pub fn within(self, limit: Duration) -> Self {
        let deadline = clock::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// Whether a time limit is set.
    pub fn has_time_limit(&self) -> bool {
        self.deadline.is_some()
    }

    /// Whether a memory limit is set.
    pub fn has_memory_limit(&self) -> bool {
        self.memory_limit.is_some()
    }

    /// Whether [`Self::stop`] was called, on this control or one that it is a part of.
    pub fn was_asked_to_stop(&self) -> bool {
        self.outer_stops.iter().chain([&self.stop]).any(|stop| stop.load(Ordering::Relaxed))
    }

    /// A handle that stops with this one, and can also be stopped alone.
    pub fn child(&self) -> Self {
        let mut child = Self { stop: Arc::default(), ..self.clone() };
        child.outer_stops.push(Arc::clone(&self.stop));
        child
    }

    /// The bytes that the limit leaves once `needed` are taken, or a refusal that names `job`.
    pub fn spare_memory(&self, needed: u64, job: &str) -> Result<u64> {
        let limit = self.memory_limit.unwrap_or(u64::MAX);
        limit.checked_sub(needed).ok_or_else(|| {
            let limit = match limit >> 20 {
                0 => format!("{limit} bytes"),
                mebibytes => format!("{mebibytes} MiB"),
            };
            Error::limit(format!(
                "{job} needs about {} MiB on {}, past the memory limit of {limit}",
                needed.div_ceil(1 << 20),
                plural(self.threads, "thread"),
            ))
        })
    }

    /// Starts a stage of `total` steps, of which an earlier run did `resumed`.
    pub fn begin_stage(&self, stage: &'static str, resumed: u64, total: u64) {
        let progress = Progress { stage, done: resumed, total, resumed, ..Progress::default() };
        let mut shared = locked(&self.shared);
        (shared.progress, shared.best) = (progress, None);
    }

    /// Counts steps of this stage as done.
    pub fn advance(&self, steps: u64) {
        locked(&self.shared).progress.done += steps;
    }

    /// Says what is known so far.
    pub fn set_note(&self, note: String) {
        locked(&self.shared).progress.note = note;
    }

    /// Tells what a count has found so far.
    pub fn set_found(&self, found: u128) {
        let progress = &mut locked(&self.shared).progress;
        (progress.found, progress.note) = (Some(found), format!("{found} found"));
    }

    /// Tells how many nodes the search has visited.
    pub fn set_nodes(&self, nodes: u64) {
        locked(&self.shared).progress.nodes = nodes;
    }

    /// Tells what no placement beats.
    pub fn set_bound(&self, bound: Decimal) {
        locked(&self.shared).progress.bound = Some(bound);
    }

    /// If `best` is new, `keep` copies what it takes to build that placement later.
    pub fn set_best<Build>(&self, best: Decimal, keep: impl FnOnce() -> Build)
    where
        Build: Fn() -> Result<Placement> + Send + Sync + 'static,
    {
        let mut shared = locked(&self.shared);
        if shared.progress.best.replace(best) != Some(best) {
            shared.best = Some(Arc::new(keep()));
        }
    }
}
