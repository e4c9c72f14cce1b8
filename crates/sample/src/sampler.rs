//! Draws solutions from a chain that has been tuned.

use queens_board::{Result, Status};
use queens_job::{Batch, Control, Visit, threads};

use crate::Start;
use crate::chain::{Chain, Stream, Temperature};
use crate::tune::{COOLING_STEP, COOLING_SWEEPS};

/// Each run of this many samples has a chain of its own, so threads cannot change any.
const RUN: u64 = 128;
/// A new chain drops this many samples, which might remember how it was cooled.
const DROPPED: u64 = 3;
/// A batch is handed over once it has this many queens.
const BATCH_QUEENS: usize = 4096;

/// The chain on one board, with the temperature and the spacing at which it mixes there.
#[derive(Debug, Clone)]
pub struct Sampler<'a> {
    pub(crate) start: &'a Start,
    pub(crate) seed: u64,
    pub(crate) beta: f64,
    /// From one sample to the next, this many sweeps end on a solution.
    pub(crate) spacing: u64,
    /// About how many sweeps that takes in all.
    pub(crate) sweeps: u64,
}

/// Whether to go on. It is asked for each sweep, which may be shorter than a look at the clock.
pub(crate) fn watchful(control: &Control) -> impl FnMut() -> bool {
    let mut calls = 0u64;
    move || {
        calls += 1;
        !calls.is_multiple_of(256) || !control.is_stopped()
    }
}

impl Sampler<'_> {
    /// Hands `visit` so many solutions, until it returns false. A seed gives the same ones on any
    /// number of threads, and a smaller count gives the first of them.
    ///
    /// The status is [`Status::Complete`], or [`Status::Stopped`] if the control ended the list.
    pub fn draw(&self, count: u64, control: &Control, visit: Visit) -> Result<Status> {
        control.begin_stage("sampling", 0, count);
        let produce = |run, control: &Control, emit: &mut dyn FnMut(Result<Vec<u32>>) -> bool| {
            let finished =
                self.run(run, RUN.min(count - run * RUN), control, &mut |some| emit(Ok(some)));
            finished.unwrap_or_else(|error| emit(Err(error)))
        };
        let is_whole =
            threads::stream_in_order(control, 0..count.div_ceil(RUN), produce, |columns| {
                let batch = Batch::of_columns(self.start.board.clone(), columns?);
                control.advance(batch.len() as u64);
                Ok(visit(batch))
            })?;
        Ok(if is_whole { Status::Complete } else { Status::Stopped })
    }

    /// Emits the first samples of a run, as their columns end to end. False if it was cut short.
    fn run(
        &self,
        number: u64,
        samples: u64,
        control: &Control,
        emit: &mut dyn FnMut(Vec<u32>) -> bool,
    ) -> Result<bool> {
        let mut chain = Chain::new(self.start, self.seed, Stream::Sampling, number);
        for step in 1..(self.beta / COOLING_STEP) as u32 {
            let temperature = Temperature::new(f64::from(step) * COOLING_STEP, self.start);
            (0..COOLING_SWEEPS).for_each(|_| chain.sweep(&temperature));
        }
        let (temperature, mut is_running) =
            (Temperature::new(self.beta, self.start), watchful(control));
        let mut columns = Vec::new();
        for sample in 1..=DROPPED + samples {
            if !chain.visit_solutions(self.spacing, &temperature, &mut is_running) {
                return Ok(false);
            } else if sample > DROPPED {
                columns.extend(self.start.solution(&chain.cells())?);
            }
            let is_due = columns.len() >= BATCH_QUEENS || sample == DROPPED + samples;
            if is_due && !emit(std::mem::take(&mut columns)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
