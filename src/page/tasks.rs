//! The searches that the page asks for: any request of the library, answered by one line of JSON.

use std::time::Duration;

use queens_job::clock;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::task::{Listener, Outcome, Report, Request, Settings, Takes, written};
use crate::{Batch, Cells, Error, Result, Status};

/// Several jobs may run at once, so none gets all the memory.
const MEMORY_OF_A_JOB: u64 = 2 << 30;
/// The most solutions in one answer.
const PAGE: usize = 200;
/// A slow list is handed over after this long, though its page is not full.
const FILLING_TIME: Duration = Duration::from_secs(2);
/// A list whose page is full goes on for this long, so that a short one has its total.
const COUNTING_TIME: Duration = Duration::from_millis(400);

type Answer = fn(&Request, &Settings, &mut dyn Listener) -> Result<Report>;

/// A request, with two more fields. A board comes as the text of a file.
#[derive(Debug, Deserialize)]
pub struct Task {
    /// The index of the first solution that is wanted of a list.
    #[serde(default)]
    from: usize,
    /// The time limit.
    seconds: Option<u16>,
    #[serde(flatten)]
    request: Request,
}

impl Task {
    /// From its JSON.
    pub fn read(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json)
            .map_err(|error| Error::input(format!("this is not a task: {error}")))
    }

    /// The result, as one line of JSON. `answer` is [`run`](crate::task::run), or a part of it.
    pub fn run(self, mut settings: Settings, answer: Answer) -> Result<String> {
        settings.time_limit = self.seconds.map(|seconds| Duration::from_secs(seconds.into()));
        if self.request.takes().contains(Takes::MEMORY) {
            settings.control = settings.control.with_memory_limit(MEMORY_OF_A_JOB);
        }
        let mut page = Page::new(self.from, &self.request);
        let mut report = answer(&self.request, &settings, &mut page)?;
        match &mut report.outcome {
            Outcome::Listed { .. } => return Ok(page.answer(report.status)),
            // The page has the given queens, and takes any that come back for a solution.
            Outcome::Solved(solved) if solved.answer.board.is_plain_square() => solved.given = None,
            // These are written as an object a line, and an answer must be one line.
            Outcome::Cubes(_) | Outcome::Cases(_) | Outcome::Puzzles(_) => {
                let lines = written(|json| report.write_json(json))?;
                return Ok(format!("[{}]", lines.trim_end().replace('\n', ",")));
            }
            // On the page, Stop is as usual an end of this search as its time limit.
            Outcome::Solved(solved)
                if solved.answer.status == Status::Stopped
                    && matches!(self.request, Request::PlaceCube(_)) =>
            {
                solved.answer.status = Status::Found
            }
            _ => {}
        }
        written(|json| report.write_json(json))
    }
}

/// The solutions of a list from one index on.
struct Page {
    from: usize,
    /// How many it holds when it is full.
    size: usize,
    /// How long it waits to be filled, once it has a solution.
    patience: Duration,
    /// The queens and the rooks of each.
    solutions: Vec<(Value, Value)>,
    seen: usize,
    first_found: Option<Duration>,
    is_cut_short: bool,
}

impl Page {
    fn new(from: usize, request: &Request) -> Self {
        // A second page of these would repeat a whole search.
        let (size, patience) = match request {
            Request::ListCube(_) => (usize::MAX, Duration::MAX),
            Request::Score(_) => (PAGE, Duration::MAX),
            // Each of these has thousands of queens.
            Request::CountLinear(_) => (PAGE / 20, FILLING_TIME),
            _ => (PAGE, FILLING_TIME),
        };
        let solutions = Vec::new();
        Self { from, size, patience, solutions, seen: 0, first_found: None, is_cut_short: false }
    }

    /// `total` is null unless the list ran to its end.
    fn answer(self, status: Status) -> String {
        let total = (status != Status::Stopped && !self.is_cut_short).then_some(self.seen);
        let (queens, rooks): (Vec<_>, Vec<_>) = self.solutions.into_iter().unzip();
        json!({"from": self.from, "solutions": queens, "rooks": rooks, "total": total}).to_string()
    }
}

impl Listener for Page {
    fn batch(&mut self, batch: Batch) -> bool {
        let room = self.size - self.solutions.len();
        let wanted = (self.from.saturating_sub(self.seen)..batch.len()).take(room);
        let found = wanted.filter_map(|index| batch.get(index));
        self.solutions.extend(found.map(|found| (cells(&found.queens), cells(&found.rooks))));
        self.seen += batch.len();
        if !self.solutions.is_empty() {
            let limit =
                if self.solutions.len() < self.size { self.patience } else { COUNTING_TIME };
            let now = clock::now();
            self.is_cut_short = now - *self.first_found.get_or_insert(now) > limit;
        }
        !self.is_cut_short
    }
}

pub fn cells(cells: &Cells) -> Value {
    json!(Vec::from_iter(cells.iter()))
}
