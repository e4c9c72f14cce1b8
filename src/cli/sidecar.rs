//! A thread that works beside a request for a while.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Sleeps for this long, and says whether the sidecar is still wanted.
pub type Wait<'a> = &'a dyn Fn(Duration) -> bool;

/// To drop it wakes the thread, and waits for its end.
pub struct Sidecar(Option<(Sender<()>, JoinHandle<()>)>);

impl Sidecar {
    pub fn start(work: impl FnOnce(Wait) + Send + 'static) -> Self {
        let (running, done) = mpsc::channel();
        let wait = move |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        Self(Some((running, thread::spawn(move || work(&wait)))))
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.0.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}
