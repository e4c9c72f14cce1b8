//! The questions about random solutions of the square.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::time::Duration;

use queens_board::{Answer, Board, Error, Placement, Result, Setting, Status, bail, check_side};
use queens_format::Base;
use queens_render::Figure;
use queens_sample::{CountEstimate, Start};
use serde_json::{Value, json};

use super::square::read_start;
use super::takes::refusal;
use super::{
    Context, Input, Note, Outcome, Picture, PictureFormat, Question, Report, Solved, Takes, request,
};
use crate::density::Density;
use crate::random::Source;

request! {
    /// Solutions of the square, each uniformly at random and independent of the others.
    SampleSquare::new {
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// How many. The default is one.
        count: Option<u64> => arg(long, value_name = "K"),
        /// The same seed gives the same result.
        seed: u64 => arg(long, value_name = "S", default_value_t),
        /// Given queens and blocked cells, in any form that `square complete` reads.
        given: Option<Input> => arg(long, value_name = "FILE"),
        /// Where their coordinates start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
    }
}

impl Question for SampleSquare {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let given = board(self.side, &self.given, self.base, context)?;
        let (start, count) = (Start::new(&given)?, self.count.unwrap_or(1));
        context.stream(usize::try_from(count).ok(), &|control, visit| {
            let source = Source::of(&given, &start, self.seed, control)?;
            source.map_or(Ok(Status::Stopped), |it| {
                it.draw(&given.board, count, self.seed, control, visit)
            })
        })
    }
}

request! {
    /// About how many solutions the square has, with a standard error. To run out of time is its usual end.
    EstimateSquare::new {
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// Make this many runs instead of working for 10 s; the seed then fixes the result.
        runs: Option<u64> => arg(long, value_name = "K"),
        /// The same seed gives the same result.
        seed: u64 => arg(long, value_name = "S", default_value_t),
        /// Given queens and blocked cells, in any form that `square complete` reads.
        given: Option<Input> => arg(long, value_name = "FILE"),
        /// Where their coordinates start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
    }
}

impl Question for EstimateSquare {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        const USUAL_TIME: Duration = Duration::from_secs(10);
        const LEAST: u64 = CountEstimate::LEAST_RUNS;
        let given = board(self.side, &self.given, self.base, context)?;
        match self.runs {
            None => context.limit_time(USUAL_TIME),
            Some(LEAST..) => {}
            Some(_) => {
                let error = Error::input("a standard error needs at least ");
                return Err(error.and(Setting::new("runs", LEAST)));
            }
        }
        let start = Start::new(&given)?;
        let estimate =
            context.search(|control| match Source::of(&given, &start, self.seed, control)? {
                Some(Source::Chain(sampler)) => {
                    sampler.estimate(self.runs.unwrap_or(u64::MAX), control)
                }
                Some(Source::Listed(all)) => {
                    Ok(Some(CountEstimate::exact((all.len() / self.side) as u64)))
                }
                None => Ok(None),
            })?;
        let Some(estimate) = estimate else {
            let advice =
                format!("stopped before {LEAST} runs had ended; this board needs a longer ");
            let advice = queens_board::Message::from(advice).and(Setting::named("time_limit"));
            return Ok(Report::cut_short().with_note(Note::warning(advice)));
        };
        if estimate.ln_count == f64::NEG_INFINITY {
            return Ok(unsolvable(&given));
        }
        let is_short = self.runs.is_some_and(|runs| (1..runs).contains(&estimate.runs));
        let is_stopped = is_short || context.settings.control.was_asked_to_stop();
        let status = if is_stopped { Status::Stopped } else { Status::Complete };
        Ok(Report::new(status, Outcome::About(given.board, estimate)))
    }
}

request! {
    /// How many solutions of the square have a queen on each cell.
    SquareDensity::new {
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// Take this many samples. The default is all solutions up to 16 open rows, and else 10,000.
        samples: Option<NonZeroU64> => arg(long, value_name = "K"),
        /// Give a heat map in this format, instead of the numbers.
        format: Option<PictureFormat> => arg(skip),
        /// The same seed gives the same result.
        seed: u64 => arg(long, value_name = "S", default_value_t),
        /// Given queens and blocked cells, in any form that `square complete` reads.
        given: Option<Input> => arg(long, value_name = "FILE"),
        /// Where their coordinates start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
    }
}

impl Question for SquareDensity {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        check_side(self.side, Density::MAX_SIDE)?;
        if matches!(self.format, Some(PictureFormat::Obj | PictureFormat::Html)) {
            bail!("a heat map is a picture in SVG or PNG");
        }
        let given = board(self.side, &self.given, self.base, context)?;
        let samples = self.samples.map(NonZeroU64::get);
        let density =
            match context.search(|control| Density::of(&given, samples, self.seed, control))? {
                None => return Ok(Report::cut_short()),
                Some(Density { solutions: 0, .. }) => return Ok(unsolvable(&given)),
                Some(density) => density,
            };
        // The grid alone does not tell whether it is exact.
        let note = match density.is_exact {
            true => Note::new(format!("exact, from all {} solutions", density.solutions)),
            false => Note::new(format!("from {} samples", density.solutions)),
        };
        let outcome = match self.format {
            None => Outcome::Density(density),
            Some(format) => {
                let empty = Placement::empty(density.board);
                Outcome::Picture(Picture::of(&Figure::new(&empty)?, format, None)?)
            }
        };
        Ok(Report::complete(outcome).with_note(note.also_in_json()))
    }
}

/// The square of this side, with the queens and blocked cells of a file if there is one.
fn board(
    side: usize,
    given: &Option<Input>,
    base: Option<Base>,
    context: &Context,
) -> Result<Placement> {
    check_side(side, Start::MAX_SIDE)?;
    let Some(given) = given else {
        let empty = Placement::empty(Board::square(side)?);
        return base.map_or(Ok(empty), |_| Err(refusal("`base` needs `given`")));
    };
    let start = read_start(given, base, Some(side), context)?.given().clone();
    if start.board.side() != side {
        let error = refusal("`given`");
        return Err(error.and(format!(" is on the {}, not of side {side}", start.board)));
    }
    Start::new(&start).map(|_| start)
}

fn unsolvable(given: &Placement) -> Report {
    Solved::completing(given, Answer::without(Status::Infeasible, given.board.clone())).into()
}

/// The number in scientific notation, since it may be far past what an `f64` holds.
fn scientific(ln_count: f64) -> String {
    let digits = ln_count / std::f64::consts::LN_10;
    // Formatted first, so that 9.9996 carries into the exponent.
    let own = format!("{:.3e}", libm::exp10(digits.fract()));
    let (mantissa, carry) = own.split_once('e').unwrap_or((&own, "0"));
    format!("{mantissa}e{}", digits as i64 + i64::from(carry == "1"))
}

pub(super) fn write_estimate(output: &mut dyn Write, estimate: &CountEstimate) -> io::Result<()> {
    let CountEstimate { ln_count, ln_count_error, runs, .. } = *estimate;
    if runs == 0 {
        return writeln!(output, "exactly {:.0}, by listing them", libm::exp(ln_count));
    }
    let (count, percent) = (scientific(ln_count), 100.0 * ln_count_error);
    writeln!(output, "about {count}, with a standard error of {percent:.2}%")?;
    writeln!(output, "natural logarithm: {ln_count:.4} ± {ln_count_error:.4}, from {runs} runs")
}

pub(super) fn estimate_json(status: Status, board: &Board, estimate: &CountEstimate) -> Value {
    let CountEstimate { ln_count, ln_count_error, runs, .. } = *estimate;
    json!({"status": status, "board": board, "ln_count": ln_count, "ln_count_error": ln_count_error, "runs": runs})
}

pub(super) fn write_density(output: &mut dyn Write, density: &Density) -> io::Result<()> {
    let cells = density.board.scores().map_or(&[][..], |scores| scores.units());
    cells.chunks(density.board.side()).try_for_each(|row| {
        writeln!(output, "{}", Vec::from_iter(row.iter().map(i128::to_string)).join(" "))
    })
}

pub(super) fn density_json(Density { board, solutions, is_exact }: &Density) -> Value {
    json!({"status": Status::Complete, "board": board, "solutions": solutions.to_string(), "exact": is_exact})
}
