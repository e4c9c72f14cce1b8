//! The questions about the most queens in a cube.

use std::collections::HashSet;
use std::time::Duration;

use queens_board::{Answer, Cells, Message, Placement, Result, Setting, Status};
use queens_cube::Largest;
use queens_format::{Base, starts};

use super::cube::usual_dim;
use super::takes::{refusal, unprovable};
use super::{
    Ask, AskField, Context, FileName, Input, Note, Question, Report, Solved, Takes, request,
};

request! {
    /// The largest placement in a cube that a search finds, beside an upper bound.
    ///
    /// To run out of time is its usual end, and gives [`Status::Found`]. Only a request to stop gives
    /// [`Status::Stopped`], and a limit that comes before any placement is checked. It takes a checkpoint.
    PlaceCube::new {
        /// The cube's side.
        side: usize => arg(value_name = "N");
        /// The number of dimensions, from 2 to 8.
        dim: usize = usual_dim "usual_dim"
            => arg(long, value_name = "D", default_value_t = usual_dim()),
        /// Start from the largest placement in this file; it may be that of a smaller cube.
        start: Option<Input> => arg(long, value_name = "FILE"),
        /// Where the coordinates of the start start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// Seeds the search.
        seed: u64 => arg(long, value_name = "S", default_value_t),
        /// Make this many moves instead of searching for 10 s; the seed then fixes the result.
        steps: Option<u64> => arg(long, value_name = "K"),
    }
}

impl PlaceCube {
    /// How long it searches, with neither steps nor a time limit.
    pub const USUAL_TIME: Duration = Duration::from_secs(10);

    /// How to find this answer again.
    fn origin(&self, answer: &Answer, is_from_start: bool) -> Message {
        match (answer.status, answer.steps) {
            (Status::Optimal, _) => "optimal: no more queens fit".into(),
            _ if answer.placement.is_none() => "stopped before any placement was checked".into(),
            (_, None) => "found by construction; this cube is too large to search".into(),
            (_, Some(steps)) => {
                let start = match (is_from_start, &self.start) {
                    (true, _) => " from this start",
                    (false, Some(_)) => " beside this start",
                    (false, None) => "",
                };
                Message::from(format!("found{start} within "))
                    .and(Setting::new("seed", self.seed))
                    .and(" ")
                    .and(Setting::new("steps", steps))
                    .and("; more may fit")
            }
        }
    }
}

impl Question for PlaceCube {
    const TAKES: Takes = Takes::SEARCH.union(Takes::MEMORY).union(Takes::CHECKPOINT);

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let (largest, start) = largest(self.side, self.dim, &self.start, self.base, context)?;
        let mut largest = largest.with_seed(self.seed);
        match self.steps {
            Some(steps) => largest = largest.with_steps(steps),
            None if largest.is_searched() => context.limit_time(Self::USUAL_TIME),
            None => {}
        }
        if !largest.is_searched() && context.settings.job.checkpoint.is_some() {
            let note = "this cube is too large to search, so there is no checkpoint to save";
            context.listener.note(Note::warning(note));
        }
        let mut answer = context.job(|options, control| largest.place(options, control))?;
        if answer.status == Status::Found && context.settings.control.was_asked_to_stop() {
            answer.status = Status::Stopped;
        }
        let loss = start.as_ref().zip(answer.placement.as_ref()).and_then(loss);
        let origin = Note::new(self.origin(&answer, start.is_some() && loss.is_none()));
        Ok(Report::from(Solved::of(answer)).with_note(origin.also_in_json()).with_note(loss))
    }
}

/// A warning, if most of the start's queens are gone. Two placements share a few cells by chance.
fn loss((start, found): (&Cells, &Placement)) -> Option<Note> {
    let start: HashSet<&[u32]> = start.iter().collect();
    let (kept, all) = (found.cells().filter(|cell| start.contains(cell)).count(), start.len());
    let some = if kept == 0 { "none".into() } else { format!("only {kept}") };
    let cause = "a start is searched from, and not held fixed";
    (2 * kept < all)
        .then(|| Note::warning(format!("kept {some} of the start's {all} queens: {cause}")))
}

request! {
    /// The proved maximum of a cube, and the placements that reach it. It takes a checkpoint.
    MaxCube::new {
        /// The cube's side.
        side: usize => arg(value_name = "N");
        /// The number of dimensions, from 2 to 8.
        dim: usize = usual_dim "usual_dim"
            => arg(long, value_name = "D", default_value_t = usual_dim()),
        /// Start from the largest placement in this file; it may be that of a smaller cube.
        start: Option<Input> => arg(long, value_name = "FILE"),
        /// Where the coordinates of the start start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// One of those placements, their number, or all.
        ask: Ask => arg(skip),
        /// Count or list the first of each class under the cube's symmetries. Alone, it counts.
        unique: bool => arg(long),
        /// Write the problem to NAME.opb, and a proof of the answer for VeriPB to NAME.pbp.
        proof: Option<FileName> => arg(long, value_name = "NAME"),
    }
}

impl Question for MaxCube {
    const TAKES: Takes = Takes::KERNEL.union(Takes::CHECKPOINT);
    const ASK: AskField<Self> = Some(|question| &mut question.ask);
    const ASKS_FOR: &str = "placements that reach the maximum";

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let (largest, _) = largest(self.side, self.dim, &self.start, self.base, context)?;
        let largest = if self.unique { largest.unique() } else { largest };
        let ask = if self.unique && self.ask == Ask::One { Ask::Count } else { self.ask };
        if self.proof.is_some() && ask != Ask::One {
            return Err(unprovable(if self.ask == Ask::List { "list" } else { "count" }));
        }
        context.proving(&self.proof, |context, name| {
            let maximum = context.job(|options, control| match name {
                Some(name) => largest.prove_with_proof(name, options, control),
                None => largest.prove(ask, options, control),
            })?;
            let status = maximum.answer.status;
            if status == Status::Stopped {
                let note = "stopped before the end: this is the best placement so far";
                context.listener.note(Note::warning(note));
            } else if self.ask == Ask::List {
                return context.list_found(maximum.batches(), None, status);
            }
            Ok(Solved::of_maximum(maximum).into())
        })
    }
}

/// The problem, and the queens of its start.
fn largest(
    side: usize,
    dim: usize,
    start: &Option<Input>,
    base: Option<Base>,
    context: &Context,
) -> Result<(Largest, Option<Cells>)> {
    let largest = Largest::new(side, dim)?;
    let Some(start) = start else {
        return base.map_or(Ok((largest, None)), |_| Err(refusal("`base` needs `start`")));
    };
    start.read(context.settings, |input| {
        let start = starts::largest(input, base, dim)?;
        Ok((largest.with_start(start.clone())?, Some(start.queens)))
    })
}
