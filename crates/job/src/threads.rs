//! Ways to spread work over a control's threads.
//!
//! Threads and channels are much code. So each generic function here only wraps its arguments for one
//! that is not generic, and that code is compiled once.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use queens_board::{Error, Result, bail};

use super::{Control, locked};

/// Searches recurse once for each piece or decision.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on each of the control's threads with a clone of `seed`, and `lead` on this one.
/// When `lead` returns, the control is stopped and the workers are joined.
fn with_workers<Seed: Clone + Send, T>(
    control: &Control,
    seed: Seed,
    work: impl Fn(Seed) + Sync,
    lead: impl FnOnce() -> Result<T>,
) -> Result<T> {
    thread::scope(|scope| {
        let work = &work;
        let spawned = vec![seed; control.threads()].into_iter().try_for_each(|seed| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || work(seed)).map(drop)
        });
        let result = spawned.map_err(cannot_start).and_then(|()| lead());
        control.stop();
        result
    })
}

/// Does `work` on each item, on the control's threads, until the control stops or one fails. What the
/// workers tell comes to `hear` on this thread: at once, or as nothing ten times a second. If that
/// returns false, the workers are stopped. A thread that works alone hears only when it has news.
pub(crate) fn gather<Item, News: Send>(
    control: &Control,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, &Control, &dyn Fn(News)) -> Result<()> + Sync,
    mut hear: impl FnMut(Vec<News>) -> Result<bool>,
) -> Result<()> {
    let (items, inbox) = (Mutex::new(items), Mutex::new(Vec::new()));
    let step = |workers: &Control, ring: &dyn Fn()| {
        let Some(item) = locked(&items).next() else { return Ok(false) };
        let tell = |news| {
            locked(&inbox).push(news);
            ring();
        };
        work(item, workers, &tell).map(|()| true)
    };
    listen(control, &step, &mut || {
        let news = std::mem::take(&mut *locked(&inbox));
        hear(news)
    })
}

/// Does one item, and rings when it has news. False if no item is left.
type Step<'a> = dyn Fn(&Control, &dyn Fn()) -> Result<bool> + Sync + 'a;

fn listen(control: &Control, step: &Step, hear: &mut dyn FnMut() -> Result<bool>) -> Result<()> {
    const TICK: Duration = Duration::from_millis(100);
    const MOST_AT_ONCE: usize = 4096;

    let workers = control.child();
    if !control.may_start_threads() {
        let (hear, heard) = (RefCell::new(hear), RefCell::new(Ok(true)));
        let ring = || {
            let mut heard = heard.borrow_mut();
            if matches!(*heard, Ok(true)) {
                *heard = hear.borrow_mut()();
            }
            if !matches!(*heard, Ok(true)) {
                workers.stop();
            }
        };
        while !workers.is_stopped() && step(&workers, &ring)? {}
        return heard.into_inner().map(drop);
    }
    let drain = |bell: mpsc::Sender<Result<()>>| {
        while !workers.is_stopped() {
            match step(&workers, &|| drop(bell.send(Ok(())))) {
                Ok(true) => {}
                ended => return ended.err().map_or((), |error| drop(bell.send(Err(error)))),
            }
        }
    };
    let (bell, rings) = mpsc::channel();
    with_workers(&workers, bell, drain, || {
        loop {
            let first = rings.recv_timeout(TICK);
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return Ok(());
            }
            // What came before an error is still heard, so that finished work is kept.
            let worked: Result<()> =
                first.into_iter().chain(rings.try_iter()).take(MOST_AT_ONCE).collect();
            if !worked.and(hear())? {
                return Ok(());
            }
        }
    })
}

/// Runs a step that cannot look at the clock, such as a large sort or the checker. `None` if it
/// goes on for long after the control has stopped: its thread is then left to end alone.
pub fn unless_stopped<T: Send + 'static>(
    control: &Control,
    step: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>> {
    let result = wait_for(control, Box::new(|| Box::new(step())))?;
    Ok(result.map(|result| *result.downcast().expect("the step returns a T")))
}

type Anything = Box<dyn Any + Send>;

fn wait_for(
    control: &Control,
    step: Box<dyn FnOnce() -> Anything + Send>,
) -> Result<Option<Anything>> {
    /// A short step is always finished, so that a stopped search still has an answer.
    const GRACE: Duration = Duration::from_millis(750);
    if !control.may_start_threads() {
        return Ok(Some(step()));
    }
    let (sender, result) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(step()))).map_err(cannot_start)?;
    let mut stop = None;
    while !control.is_stopped() || stop.get_or_insert_with(Instant::now).elapsed() < GRACE {
        match result.recv_timeout(GRACE / 16) {
            Ok(result) => return Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                bail!(SelfCheck, "a thread failed");
            }
        }
    }
    Ok(None)
}

pub(crate) fn cannot_start(error: std::io::Error) -> Error {
    Error::system(format!("cannot start a thread: {error}"))
}

/// Calls `work` on every item, on the control's threads. False if the control stopped it first.
pub fn for_each<Item>(
    control: &Control,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) -> Result<bool> {
    let threads = control.threads().min(items.size_hint().1.unwrap_or(usize::MAX));
    let items = Mutex::new(items);
    let next = || locked(&items).next();
    repeat(control, threads, &|| next().map(&work).is_some())
}

/// Calls `step` on each of so many threads, until it returns false or the control stops.
fn repeat(control: &Control, threads: usize, step: &(dyn Fn() -> bool + Sync)) -> Result<bool> {
    let drain = || while !control.is_stopped() && step() {};
    if threads <= 1 {
        drain();
    } else {
        // The channel closes when the last worker drops its sender.
        let (alive, gone) = mpsc::channel::<()>();
        let workers = control.child().with_threads(threads);
        with_workers(&workers, alive, |_alive| drain(), || Ok(gone.recv().is_err()))?;
    }
    Ok(!control.is_stopped())
}

/// Runs `produce` on every item in parallel, and hands what it emits to `consume` in the items'
/// order. Memory stays bounded: a producer that is ahead waits. `emit` returns false, and the
/// producer's control stops, once `consume` has returned false or an error.
///
/// `produce` returns whether it finished its item. The result is false if one did not.
pub fn stream_in_order<Item, Output: Send>(
    control: &Control,
    items: impl Iterator<Item = Item> + Send,
    produce: impl Fn(Item, &Control, &mut dyn FnMut(Output) -> bool) -> bool + Sync,
    mut consume: impl FnMut(Output) -> Result<bool>,
) -> Result<bool> {
    let (slot, produce) = (&Mutex::new(None), &produce);
    let mut tasks = items.map(|item| -> Task {
        Box::new(move |control, send| {
            produce(item, control, &mut |output| send(Box::new(|| *locked(slot) = Some(output))))
        })
    });
    run_in_order(control, &mut tasks, &mut || {
        let output = locked(slot).take();
        output.map_or(Ok(true), &mut consume)
    })
}

/// An output on its way. Calling it puts the output where the consumer looks.
type Parcel<'a> = Box<dyn FnOnce() + Send + 'a>;
/// Sends the parcels of one item, and returns whether it finished.
type Task<'a> = Box<dyn FnOnce(&Control, &mut dyn FnMut(Parcel<'a>) -> bool) -> bool + 'a>;

fn run_in_order<'a>(
    control: &Control,
    tasks: &mut (dyn Iterator<Item = Task<'a>> + Send),
    consume: &mut dyn FnMut() -> Result<bool>,
) -> Result<bool> {
    const OUTPUTS_AHEAD: usize = 64;
    /// `None` ends a finished task.
    type Stream<'a> = Receiver<Option<Parcel<'a>>>;

    let workers = control.child();
    if !control.may_start_threads() {
        let mut wanted = Ok(true);
        let is_finished = std::iter::from_fn(|| tasks.next()).all(|task| {
            let mut send = |unpack: Parcel| {
                if matches!(wanted, Ok(true)) {
                    unpack();
                    wanted = consume();
                }
                let goes_on = matches!(wanted, Ok(true));
                if !goes_on {
                    workers.stop();
                }
                goes_on
            };
            !workers.is_stopped() && task(&workers, &mut send)
        });
        return Ok(!wanted? || is_finished);
    }
    let tasks = Mutex::new(tasks);
    let (queue, streams) = mpsc::sync_channel(4 * control.threads());
    let work = |queue: SyncSender<Stream<'a>>| {
        loop {
            // A task's stream is queued under the lock, so streams arrive in the tasks' order.
            let mut tasks = locked(&tasks);
            let Some(task) = tasks.next() else { return };
            let (sender, stream) = mpsc::sync_channel(OUTPUTS_AHEAD);
            if queue.send(stream).is_err() {
                return;
            }
            drop(tasks);
            let finished = !workers.is_stopped()
                && task(&workers, &mut |parcel| sender.send(Some(parcel)).is_ok());
            if !finished || sender.send(None).is_err() {
                return;
            }
        }
    };
    with_workers(&workers, queue, work, move || {
        for stream in streams {
            loop {
                match stream.recv() {
                    Ok(Some(unpack)) => unpack(),
                    Ok(None) => break,
                    Err(_) => return Ok(false),
                }
                if !consume()? {
                    return Ok(true);
                }
            }
        }
        Ok(true)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each way gives for the numbers to 99, when the caller has enough after `wanted` of them,
    /// and whether all work was done on the caller's thread.
    fn results(control: &Control, wanted: usize) -> (Vec<u32>, bool, usize, bool) {
        let (caller, is_own) = (thread::current().id(), Mutex::new(true));
        let note = || *locked(&is_own) &= thread::current().id() == caller;
        let mut streamed = Vec::new();
        let produce = |item: u32, _: &Control, emit: &mut dyn FnMut(u32) -> bool| {
            note();
            emit(2 * item) && emit(2 * item + 1)
        };
        let is_finished = stream_in_order(control, 0..50, produce, |output| {
            streamed.push(output);
            Ok(streamed.len() < wanted)
        });
        let mut heard = 0;
        let work = |item: u32, _: &Control, tell: &dyn Fn(u32)| {
            note();
            tell(item);
            Ok(())
        };
        let hear = |news: Vec<u32>| {
            heard += news.len();
            Ok(heard < wanted)
        };
        gather(control, 0..100, work, hear).unwrap();
        let stepped = unless_stopped(control, || thread::current().id()).unwrap();
        let is_own = *locked(&is_own) && stepped == Some(caller);
        (streamed, is_finished.unwrap(), heard.min(wanted), is_own)
    }

    #[test]
    fn one_thread_starts_none_and_gives_the_same() {
        let one = Control::new().with_threads(1);
        for wanted in [1, 7, 100, 200] {
            let len = wanted.min(100);
            let expected = |is_own| (Vec::from_iter(0..len as u32), true, len, is_own);
            assert_eq!(results(&one, wanted), expected(true));
            assert_eq!(results(&one.clone().with_helper(), wanted), expected(false));
            assert_eq!(results(&one.clone().with_threads(3), wanted), expected(false));
        }
    }
}
