//! The one loop that saves a job while it is worked on.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use queens_board::{Error, Result, Setting, quoted};

use crate::checkpoint::{Record, State, is_present, shard_of};
use crate::store::Store;
use crate::{Control, Options, Subject, clock, threads};

const USUAL_GAP: Duration = Duration::from_secs(30);

/// The waits between tries at the first save and the last, in milliseconds. They outlast a virus
/// scanner that has the file open.
const WAITS: [u64; 4] = [20, 100, 400, 1500];

/// Any other save that fails lets the work go on. It is tried again after the usual gap, kept within
/// these bounds, until so many tries in a row have failed.
const RETRY_GAPS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];
const MOST_FAILURES: u32 = 10;

/// A job that this process works on: its record, and its checkpoint if it has one.
pub struct Job<P, S> {
    /// The problem, and how far it has come.
    pub record: Record<P, S>,
    store: Option<Store>,
    gap: Duration,
    next_save: NextSave,
    /// The saves in a row that have failed.
    failures: u32,
    unsaved: Option<Arc<OnceLock<Error>>>,
}

/// When work should pause for a save. Without a checkpoint, that is never.
#[derive(Debug, Clone, Copy)]
pub struct NextSave {
    last: Duration,
    gap: Duration,
}

impl NextSave {
    /// Whether that time has come.
    pub fn is_due(self) -> bool {
        clock::now() - self.last >= self.gap
    }
}

impl<P: Subject, S: State<P>> Job<P, S> {
    /// Locks and resumes the checkpoint that the options name, or else starts from a fresh state.
    pub fn open(
        problem: P,
        plan: &str,
        options: &Options,
        control: &Control,
        fresh: impl FnOnce() -> Result<S>,
    ) -> Result<Self> {
        let resume =
            |path| Self::resume(path, &problem, plan, options).map_err(|e| e.at(path.display()));
        let (store, saved) = options.checkpoint.as_deref().map(resume).transpose()?.unzip();
        let threads = NonZeroUsize::new(control.threads());
        let record = match saved.flatten() {
            Some(record) => Record { threads, ..record },
            None => {
                Record { problem, plan: plan.into(), thread_seconds: 0.0, threads, state: fresh()? }
            }
        };
        let gap = options.checkpoint_every.unwrap_or(USUAL_GAP);
        let gap = if store.is_some() { gap } else { Duration::MAX };
        let next_save = NextSave { last: clock::now(), gap };
        Ok(Self { record, store, gap, next_save, failures: 0, unsaved: options.unsaved.clone() })
    }

    /// Locks the checkpoint, and reads it if it exists. It must belong to this problem, plan and shard.
    fn resume(
        path: &Path,
        problem: &P,
        plan: &str,
        options: &Options,
    ) -> Result<(Store, Option<Record<P, S>>)> {
        // What can be no checkpoint gets no lock file.
        is_present(path)?;
        let store = Store::lock(path)?;
        let Some(record) = Record::<P>::read_if_present(path)? else { return Ok((store, None)) };
        // Two methods may store one problem differently. Its plans then differ too.
        if record.problem != *problem && (record.plan == plan || !record.problem.reads_as(problem))
        {
            return Err(record.belongs_elsewhere(problem));
        } else if record.plan != plan && S::OLDER_PLAN != Some(&record.plan) {
            let error = format!("the checkpoint's plan is {}, not `{plan}`", quoted(&record.plan));
            let error = Error::checkpoint(error);
            let shard = shard_of(&record.state).map(|shard| Setting::new("shard", shard));
            return Err(match P::setting_for(&record.plan).or(shard) {
                Some(setting) => error.and("; it resumes with ").and(setting),
                None => error,
            });
        }
        let record = record.typed::<S>()?;
        let (saved, asked) = (record.state.shard(), options.shard);
        if saved != asked {
            let reason = format!("the checkpoint belongs to shard {saved}, not {asked}");
            return Err(Error::checkpoint(reason));
        }
        Ok((store, Some(record)))
    }

    /// Calls `work` until it returns false, and saves before, after, and between two calls when that
    /// is due. It must return soon after a save is due, and always leave a state that can be resumed.
    pub fn run(&mut self, mut work: impl FnMut(&mut S, NextSave) -> Result<bool>) -> Result<()> {
        self.save()?;
        while work(&mut self.record.state, self.next_save)? {
            self.save_if_due()?;
        }
        self.finish()
    }

    /// Does `work` on each item, on the control's threads. On this thread, `take` adds the workers'
    /// news to the state, which is saved when that is due.
    pub fn share_out<Item, News: Send>(
        &mut self,
        control: &Control,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(Item, &Control, &dyn Fn(News)) -> Result<()> + Sync,
        mut take: impl FnMut(&mut S, Vec<News>) -> Result<()>,
    ) -> Result<()> {
        let mut is_saved = true;
        threads::gather(control, items, work, |news| {
            if !news.is_empty() {
                take(&mut self.record.state, news)?;
                is_saved = false;
            }
            is_saved = is_saved || self.save_if_due()?;
            Ok(true)
        })
    }

    /// The first save. It fails if the checkpoint cannot be written within a few seconds.
    pub fn save(&mut self) -> Result<()> {
        WAITS.into_iter().fold(self.try_save(), |saved, wait| {
            saved.or_else(|_| {
                std::thread::sleep(Duration::from_millis(wait));
                self.try_save()
            })
        })
    }

    /// The last save. Its failure goes to [`Options::unsaved`], if the options have that.
    pub fn finish(&mut self) -> Result<()> {
        self.save().or_else(|error| match &self.unsaved {
            Some(unsaved) => unsaved.set(error),
            None => Err(error),
        })
    }

    /// Whether it has saved.
    fn save_if_due(&mut self) -> Result<bool> {
        if !self.next_save.is_due() {
            return Ok(false);
        }
        let saved = self.try_save();
        self.failures = if saved.is_ok() { 0 } else { self.failures + 1 };
        let [least, most] = RETRY_GAPS;
        self.next_save.gap = if saved.is_ok() { self.gap } else { self.gap.clamp(least, most) };
        match saved {
            Err(error) if self.failures == MOST_FAILURES => Err(error),
            saved => Ok(saved.is_ok()),
        }
    }

    /// Adds the thread time since the last try, and writes the checkpoint if there is one.
    fn try_save(&mut self) -> Result<()> {
        let since = std::mem::replace(&mut self.next_save.last, clock::now());
        let threads = self.record.threads.map_or(1, NonZeroUsize::get);
        self.record.thread_seconds += (self.next_save.last - since).as_secs_f64() * threads as f64;
        self.store
            .as_ref()
            .map_or(Ok(()), |store| store.save(&self.record.encode().map_err(Error::system)?))
    }
}
