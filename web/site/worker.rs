//! Answers one request of the page, as `queens serve` would. `worker.js` is the other side.
//!
//! WebAssembly passes only numbers, so bytes cross as an address and a length. That takes the
//! project's only `unsafe` code.

#![cfg(target_os = "unknown")]

use std::sync::Mutex;
use std::time::Duration;

use queens::page::{self, Reporter, Task};
use queens::task::{self, Listener, Report, Request, Settings};
use queens::{Control, Error, Result};
use queens_job::clock;
use serde::Deserialize;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Copies the request to this address: its route as JSON, and then its body.
    fn take_request(address: *mut u8);
    /// Sends the page these bytes of the answer, or of the reason why there is none.
    fn send_bytes(address: *const u8, length: usize, is_refusal: bool);
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Route {
    Jobs {},
    Scores(queens::format::scores::Options),
    #[cfg(feature = "files")]
    Render(task::PictureFormat),
}

/// The running search, and when its next line is due.
static SEARCH: Mutex<Option<(Reporter, Duration)>> = Mutex::new(None);

#[unsafe(no_mangle)]
extern "C" fn answer(route_length: usize, body_length: usize) {
    clock::HOST.get_or_init(|| || Duration::from_micros((milliseconds() * 1e3) as u64));
    std::panic::set_hook(Box::new(|panic| send(panic.to_string().as_bytes(), true)));
    let mut route = vec![0; route_length + body_length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { take_request(route.as_mut_ptr()) };
    let body = route.split_off(route_length);
    match respond(&route, body) {
        Ok(bytes) => send(&bytes, false),
        Err(error) => send(page::worded(&error).as_bytes(), true),
    }
}

fn respond(route: &[u8], body: Vec<u8>) -> Result<Vec<u8>> {
    let control = Control::new().with_threads(1);
    match serde_json::from_slice(route).map_err(Error::input)? {
        Route::Scores(options) => page::read_scores(&body, &options).map(String::into_bytes),
        #[cfg(feature = "files")]
        Route::Render(format) => page::render(body, format, &control.into()),
        Route::Jobs {} if !cfg!(feature = "files") => {
            *SEARCH.lock().map_err(Error::system)? =
                Some((Reporter::new(control.clone()), clock::now()));
            let result = Task::read(&body)?.run(control.with_watcher(report).into(), search);
            Ok((page::last_line(result) + "\n").into_bytes())
        }
        Route::Jobs {} => Err(Error::system("this module has no searches")),
    }
}

/// Only what the page asks for, so that no other solver is downloaded.
fn search(request: &Request, settings: &Settings, listener: &mut dyn Listener) -> Result<Report> {
    macro_rules! one_of {
        ($($kind:ident),*) => {
            match request {
                $(Request::$kind(question) => task::run_one(question, settings, listener),)*
                _ => Err(Error::input("the static site cannot answer this request")),
            }
        };
    }
    one_of! {
        Score, ListTriangle, CompleteTriangle, Regions, MakePuzzle, HintPuzzle,
        CountSquare, ListSquare, FirstSquare, Complete, SampleSquare, SquareDensity,
        CountCube, ListCube, CountLinear, PlaceCube, DescribeCubes
    }
}

fn report() {
    // Building the best placement may ask the control again, and so come back here.
    if let Ok(Some((reporter, due))) = SEARCH.try_lock().as_deref_mut()
        && clock::now() >= *due
    {
        send((reporter.line() + "\n").as_bytes(), false);
        *due = clock::now() + reporter.gap();
    }
}

fn send(bytes: &[u8], is_refusal: bool) {
    // SAFETY: the host only reads these bytes, and only during the call.
    unsafe { send_bytes(bytes.as_ptr(), bytes.len(), is_refusal) }
}
