//! The web server. Its routes belong to the page that it embeds, and are no public interface.

mod guard;
mod jobs;
mod page;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use clap::{Arg, value_parser};

use super::console::{ANSWERED, Console, Outcome};
use super::flags::Flags;
use crate::page::worded;
use crate::{Error, ErrorKind};

/// The largest request is a file of scores.
const MAX_BODY_BYTES: usize = crate::format::scores::MAX_BYTES as usize;

/// A port that stays the same keeps saved links working.
const USUAL_PORT: u16 = 8092;

pub fn port_flag() -> Arg {
    let help =
        "The port on 127.0.0.1; 0 takes any free one [default: 8092, or any if that is taken]";
    Arg::new("port").long("port").value_name("P").help(help).value_parser(value_parser!(u16))
}

/// Prints the page's URL, and serves it until the process ends.
pub fn run(flags: Flags, console: &mut Console) -> Outcome {
    let failed = |error| Error::system(format_args!("cannot serve the page: {error}"));
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match flags.get("port") {
        Some(port) => bind(port)
            .map_err(|error| Error::input(format!("cannot listen on port {port}: {error}")))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0)).map_err(failed)?,
    };
    writeln!(console, "http://{}/", listener.local_addr().map_err(failed)?)?;
    console.flush()?;
    serve(listener).map_err(failed)?;
    Ok(ANSWERED)
}

fn serve(listener: TcpListener) -> io::Result<()> {
    let routes = Router::new()
        .route("/api/jobs", post(jobs::start))
        .route("/api/jobs/{id}/stop", post(jobs::stop))
        .route("/api/scores", post(jobs::read_scores))
        .route("/api/render/{format}", post(jobs::render))
        .fallback_service(get(page::file))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard::protect))
        .with_state(Arc::new(jobs::Jobs::default()));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// A request that is not answered, with the reason as plain text.
struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let is_ours = matches!(error.kind(), ErrorKind::System | ErrorKind::SelfCheck);
        let status =
            if is_ours { StatusCode::INTERNAL_SERVER_ERROR } else { StatusCode::BAD_REQUEST };
        Self(status, worded(&error))
    }
}
