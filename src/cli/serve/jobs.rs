//! Work that runs beside the server: a few jobs at a time, each for as long as somebody waits.
//!
//! A search answers with `{"job": id}`, and then with the lines of a [`Reporter`].

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::task::{JoinHandle, spawn_blocking};

use super::Refusal;
use crate::format::scores;
use crate::page::{self, Reporter, Task, last_line};
use crate::task::{PictureFormat, Settings};
use crate::{Control, Error};

/// A browser opens six connections to a server, so this leaves it room to send a stop.
const MAX_JOBS: usize = 4;
/// How long the page waits for a stopped job. One that is still reading its input cannot stop.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Jobs {
    running: Mutex<HashMap<u64, Control>>,
    started: AtomicU64,
}

/// A job's place among those running. Its thread holds it until the work has really ended.
struct Seat(Arc<Jobs>, u64);

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.running().remove(&self.1);
    }
}

/// The waiting side of a job. A closed connection drops it, which stops the work.
pub struct Job<T> {
    id: u64,
    control: Control,
    stop: Option<Instant>,
    work: JoinHandle<crate::Result<T>>,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Jobs {
    fn running(&self) -> MutexGuard<'_, HashMap<u64, Control>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(Settings) -> crate::Result<T> + Send + 'static,
    ) -> Result<Job<T>, Refusal> {
        let mut running = self.running();
        if running.len() >= MAX_JOBS {
            let reason = format!("{MAX_JOBS} jobs are running already: stop one, or wait for it");
            return Err(Refusal(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        let id = self.started.fetch_add(1, Ordering::Relaxed);
        let control = Control::new().with_helper();
        running.insert(id, control.clone());
        drop(running);
        let (seat, settings) = (Seat(Arc::clone(self), id), Settings::from(control.clone()));
        let work = spawn_blocking(move || {
            let _seat = seat;
            work(settings)
        });
        Ok(Job { id, control, stop: None, work })
    }
}

impl<T> Job<T> {
    pub async fn result(&mut self) -> crate::Result<T> {
        (&mut self.work).await.map_err(Error::system)?
    }
}

impl Job<String> {
    /// The next line of the answer, and this job if more will follow.
    async fn next_line(mut self, mut reporter: Reporter) -> (String, Option<(Self, Reporter)>) {
        let gap = reporter.gap();
        let is_overdue = self.control.is_stopped()
            && self.stop.get_or_insert_with(Instant::now).elapsed() + gap > PATIENCE;
        match tokio::time::timeout(gap, self.result()).await {
            Ok(result) => (last_line(result), None),
            Err(_) if is_overdue => {
                let error = "stopped before there was an answer to show";
                (json!({"error": error, "status": "stopped"}).to_string(), None)
            }
            // The check of a large placement would hold up every other request.
            Err(_) => spawn_blocking(move || (reporter.line(), Some((self, reporter))))
                .await
                .unwrap_or_else(|error| (last_line(Err(Error::system(error))), None)),
        }
    }
}

pub(super) async fn start(State(jobs): State<Arc<Jobs>>, body: Bytes) -> Result<Response, Refusal> {
    let task = Task::read(&body)?;
    let job = jobs.spawn(|settings| task.run(settings, crate::task::run))?;
    let first = stream::iter([json!({"job": job.id}).to_string()]);
    let reporter = Reporter::new(job.control.clone());
    let rest = stream::unfold(Some((job, reporter)), |going| async {
        let (job, reporter) = going?;
        Some(job.next_line(reporter).await)
    });
    let lines = first.chain(rest).map(|line| Ok::<_, Infallible>(line + "\n"));
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(lines)).into_response())
}

/// Ends a search early. Its answer then has what is known so far.
pub async fn stop(State(jobs): State<Arc<Jobs>>, Path(id): Path<u64>) -> StatusCode {
    if let Some(control) = jobs.running().get(&id) {
        control.stop();
    }
    StatusCode::NO_CONTENT
}

/// The options of the reader are the query.
pub(super) async fn read_scores(
    State(jobs): State<Arc<Jobs>>,
    Query(options): Query<scores::Options>,
    file: Bytes,
) -> Result<String, Refusal> {
    Ok(jobs.spawn(move |_| page::read_scores(&file, &options))?.result().await?)
}

pub(super) async fn render(
    State(jobs): State<Arc<Jobs>>,
    Path(format): Path<PictureFormat>,
    placement: Bytes,
) -> Result<Vec<u8>, Refusal> {
    let draw = move |settings| page::render(placement.into(), format, &settings);
    Ok(jobs.spawn(draw)?.result().await?)
}
