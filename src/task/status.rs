//! What checkpoints say, without running anything.

use queens_board::{Message, Result, Setting, Status};
use queens_exact::first::saved_first;
use queens_job::Subject;
use queens_job::shards::ShardState;
use queens_problem::{Count, Problem, Saved};

use super::checkpoints::{self, Joined};
use super::{Context, FileName, Note, Outcome, Question, Report, Solved, request};

request! {
    /// A checkpoint's progress. The job may be running.
    ReadStatus::new {
        /// The checkpoint.
        checkpoint: FileName => arg(value_name = "FILE");
    }
}

impl Question for ReadStatus {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let saved = Saved::read(self.checkpoint.path(context.settings)?)?;
        if saved.record.problem.is_count() {
            let saved = checkpoints::one_count(saved)?;
            let is_running = Some(saved.state()? == ShardState::Running);
            let count = Count { is_running, ..Count::of(&saved.record) };
            return Ok(Report::complete(Outcome::Progress(count)));
        }
        let (is_held, Saved { path, record, .. }) = (saved.is_held(), saved);
        let outcome = match record.problem {
            Problem::SquareFirst { .. } => saved_first(record).map(Box::new).map(Outcome::First),
            _ => queens_cube::saved_best(record)
                .map(|best| Outcome::Solved(Box::new(Solved::of_maximum(best)))),
        };
        let report = Report::complete(outcome.map_err(|error| error.at(path.display()))?);
        let status = report.answer().map(|answer| answer.status);
        let is_running = matches!(status, Some(Status::Stopped | Status::Found)) && is_held?;
        Ok(report.with_note(is_running.then(|| Note::new("the search is running"))))
    }
}

request! {
    /// The count of a whole job, from its shards; or the rows that those of a first solution prove.
    Merge::new {
        /// The checkpoints of shards that cover the job exactly once.
        checkpoints: Vec<FileName> => arg(required = true, value_name = "FILE");
    }
}

impl Question for Merge {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let paths = FileName::paths(&self.checkpoints, context.settings)?;
        let round = match Joined::read(&paths, &mut Err)? {
            Joined::Count(shards) => {
                shards.require_whole()?;
                return checkpoints::sum(&shards).map(Report::of_count);
            }
            Joined::First(round) => round,
        };
        let report = Report::complete(Outcome::First(round.merged()?.into()));
        let advice = |verdict: String| {
            let advice = Message::from(verdict + "; to go on, give the search these files as ");
            Note::new(advice.and(Setting::named("from")))
        };
        Ok(report.with_note(round.verdict().map(advice)))
    }
}
