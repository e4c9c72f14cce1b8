//! What a whole count would take and find, from a random sample of its units.
//!
//! The threads draw units in a shuffled order for a while, and then finish those that they hold.
//! To drop those would drop the longest. A worker whose units are long asks
//! [`TimeSlice::cuts_at`] between its steps, so that the sample has parts of many units.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use queens_board::Result;

use super::count::{BatchWorker, Workload, scattered};
use super::machine::Usage;
use super::{Control, Options, locked, threads};

/// A sample that is still too uncertain goes on, up to this many times its length.
const MOST_LENGTHS: u32 = 3;
/// It is certain enough when the margin of its time is this small.
const WANTED_MARGIN: f64 = 0.3;
/// A thread has parts of at least this many units, if they can be cut.
const SLICES: u32 = 24;
/// The wait for the units that are under way ends after this many lengths.
const PATIENCE: u32 = 12;
/// Clock rates and neighbours on a machine move any time by about this much.
const DRIFT: f64 = 0.25;

/// A figure from a sample. The truth lies between `low` and `high` about 19 times in 20, unless
/// a few units that the sample missed hold much of it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Likely {
    /// The estimate.
    pub value: f64,
    /// The least that is likely.
    pub low: f64,
    /// The most that is likely; infinite if the sample cannot tell.
    pub high: f64,
}

impl Likely {
    fn within(value: f64, margin: f64) -> Self {
        let high = if margin.is_finite() { value * (1.0 + margin) } else { margin };
        Self { value, low: value / (1.0 + margin), high }
    }

    fn at_least(low: f64) -> Self {
        Self { value: low, low, high: f64::INFINITY }
    }
}

/// What a sample says of a whole count.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The processor time, the set-up included. With no unit sampled it is only a lower bound.
    pub cpu_seconds: Likely,
    /// The part of that time which each process spends before its first unit.
    pub setup_seconds: f64,
    /// The time on the clock, with as many threads and the machine as busy as in the sample.
    pub wall_seconds: f64,
    /// The threads of the sample.
    pub threads: usize,
    /// The memory for so many threads: what the job asks for or what the sample took, if more.
    pub memory_bytes: u64,
    /// The count.
    pub count: Likely,
    /// The units that were done, wholly or in part.
    pub units_sampled: u64,
    /// The units of the job.
    pub units_total: u64,
}

/// A request for an estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sampling {
    length: Duration,
    start: Instant,
    cpu_at_start: Duration,
}

/// The time that a long unit has. Outside a sample it has no end.
#[derive(Debug, Clone, Copy, Default)]
pub struct TimeSlice {
    end: Option<Instant>,
    /// The share of the unit that it was enough for, if not all. The unit's tally must carry this.
    pub share: Option<f64>,
}

impl TimeSlice {
    /// The time of a unit that begins now.
    pub fn begin(options: &Options) -> Self {
        let end = options.sampling.map(|sampling| Instant::now() + sampling.length / SLICES);
        Self { end, share: None }
    }

    /// For a unit that has `done` of its like `steps`: whether to leave off with its sum so far.
    #[inline]
    pub fn cuts_at(&mut self, done: usize, steps: usize) -> bool {
        let is_over = self.end.is_some_and(|end| done > 0 && Instant::now() >= end);
        self.share = is_over.then(|| done as f64 / steps as f64);
        is_over
    }
}

/// The sum of some draws, and that of their squares.
#[derive(Debug, Clone, Copy, Default)]
struct Moments {
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, draw: f64) {
        self.sum += draw;
        self.squares += draw * draw;
    }
}

/// A draw is one batch of units. One that was cut counts with its figures scaled to the whole.
#[derive(Debug, Clone, Copy, Default)]
struct Sample {
    draws: u64,
    units: u64,
    /// The units, less the parts that were cut off.
    covered: f64,
    seconds: Moments,
    count: Moments,
    /// The time that the threads really spent.
    busy_seconds: f64,
    /// The part of it in draws that were stopped, of which nothing else is known.
    lost_seconds: f64,
}

impl Sample {
    fn add(&mut self, units: usize, seconds: f64, count: f64, share: f64) {
        self.draws += 1;
        self.units += units as u64;
        self.covered += units as f64 * share;
        self.seconds.add(seconds / share);
        self.count.add(count / share);
        self.busy_seconds += seconds;
    }

    /// The standard error of a mean, as a part of that mean, times Student's factor for 95%.
    fn margin(&self, Moments { sum, squares }: Moments, all_units: u64) -> f64 {
        let (draws, unseen) = (self.draws as f64, 1.0 - self.covered / all_units as f64);
        if self.covered >= all_units as f64 {
            return 0.0;
        } else if self.draws < 2 || sum == 0.0 {
            return f64::INFINITY;
        }
        let student = 1.96 + 2.4 / (draws - 1.0) + 8.3 / ((draws - 1.0) * (draws - 1.0));
        let variance = (draws * squares / (sum * sum) - 1.0).max(0.0) / (draws - 1.0);
        student * (variance * unseen).sqrt()
    }

    /// If most time went into draws that never ended, those that did say nothing of the whole.
    fn unless_mostly_lost(self) -> Self {
        let Self { busy_seconds, lost_seconds, .. } = self;
        let blind = Self { busy_seconds, lost_seconds, ..Self::default() };
        if 2.0 * lost_seconds > busy_seconds { blind } else { self }
    }

    /// The time of all units. That of stopped draws is shared among the finished ones.
    fn whole_seconds(&self, all_units: u64) -> Likely {
        if self.units == 0 {
            return Likely::at_least(self.lost_seconds);
        }
        let seconds = self.seconds.sum + self.lost_seconds;
        let margin = self.margin(self.seconds, all_units) + self.lost_seconds / self.seconds.sum;
        Likely::within(seconds * all_units as f64 / self.units as f64, margin + DRIFT)
    }

    fn whole_count(&self, all_units: u64) -> Likely {
        let count = self.count.sum * (all_units as f64 / self.units.max(1) as f64);
        Likely::within(count, self.margin(self.count, all_units))
    }
}

impl Sampling {
    /// A sample of this length. The set-up counts from now.
    pub fn begin(length: Duration) -> Self {
        let cpu_at_start = Duration::from_secs_f64(Usage::now().cpu_seconds);
        // The bound keeps the multiples of the length from overflowing.
        let length = length.min(Duration::from_secs(u32::MAX.into()));
        Self { length, start: Instant::now(), cpu_at_start }
    }

    /// Samples a job whose sum is its count times `scale`. There is no `worker` if the job has no
    /// units, or its set-up was stopped.
    pub(super) fn run(
        self,
        workload @ Workload { units: all_units, bytes, .. }: Workload,
        scale: u128,
        worker: Option<&BatchWorker>,
        control: &Control,
    ) -> Result<Estimate> {
        let (prepared, setup_wall) = (Usage::now(), self.start.elapsed().as_secs_f64());
        let setup_seconds = (prepared.cpu_seconds - self.cpu_at_start.as_secs_f64()).max(0.0);
        let (sample, resident_bytes) = match worker {
            Some(worker) => self.draw(workload, scale, worker, control)?,
            None => (Sample::default(), 0),
        };
        // Units are timed by the clock, which runs on while a thread waits for a core. The
        // process's own time corrects that, once there is enough of it to measure.
        let cpu_seconds = Usage::now().cpu_seconds - prepared.cpu_seconds;
        let cpu_share = if cpu_seconds < 0.2 { 1.0 } else { cpu_seconds / sample.busy_seconds };
        let seconds = match all_units {
            0 => Likely::within(0.0, 0.0),
            _ => sample.whole_seconds(all_units),
        };
        let [value, low, high] =
            [seconds.value, seconds.low, seconds.high].map(|time| setup_seconds + time * cpu_share);
        let threads = control.threads();
        Ok(Estimate {
            cpu_seconds: Likely { value, low, high },
            setup_seconds,
            wall_seconds: setup_wall + seconds.value / all_units.clamp(1, threads as u64) as f64,
            threads,
            memory_bytes: bytes.max(resident_bytes).max(prepared.resident_bytes),
            count: sample.whole_count(all_units),
            units_sampled: sample.units,
            units_total: all_units,
        })
    }

    /// The sample, and the most memory that the process was seen to hold.
    fn draw(
        self,
        Workload { units: all_units, batch, .. }: Workload,
        scale: u128,
        worker: &BatchWorker,
        control: &Control,
    ) -> Result<(Sample, u64)> {
        control.begin_stage("sampling", 0, 0);
        let order = (0..all_units).rev().map(|place| scattered(place, all_units));
        let (start, shared) = (Instant::now(), Mutex::new((order, Sample::default())));
        let next = || {
            let (order, sample) = &mut *locked(&shared);
            let is_certain = || sample.margin(sample.seconds, all_units) <= WANTED_MARGIN;
            let is_enough = sample.draws > 0
                && start.elapsed() >= self.length
                && (start.elapsed() >= MOST_LENGTHS * self.length || is_certain());
            let units = Vec::from_iter(order.take(if is_enough { 0 } else { batch }));
            (!units.is_empty()).then_some(units)
        };
        let work = |units: Vec<u64>, control: &Control, _: &dyn Fn(())| {
            let begun = Instant::now();
            let tallies = worker(&units, control)?;
            let (seconds, sample) = (begun.elapsed().as_secs_f64(), &mut locked(&shared).1);
            if let Some(tallies) = tallies {
                let sum: f64 = tallies.iter().map(|tally| tally.count.0 as f64).sum();
                let share = tallies.iter().find_map(|tally| tally.share).unwrap_or(1.0);
                sample.add(units.len(), seconds, sum / scale as f64, share);
            } else {
                sample.busy_seconds += seconds;
                sample.lost_seconds += seconds;
            }
            Ok(())
        };
        let mut resident_bytes = 0;
        threads::gather(control, std::iter::from_fn(next), work, |_| {
            resident_bytes = Usage::now().resident_bytes.max(resident_bytes);
            control.set_note(format!("{} of {all_units} units", locked(&shared).1.units));
            Ok(start.elapsed() < (PATIENCE * self.length).max(Duration::from_secs(1)))
        })?;
        let resident_bytes = Usage::now().resident_bytes.max(resident_bytes);
        Ok((locked(&shared).1.unless_mostly_lost(), resident_bytes))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::count::Tally;

    #[test]
    fn the_range_holds_the_truth_about_as_often_as_it_says() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // The square of a uniform number has the mean 1/3.
        let (units, truth) = (3_000_000, 1e6);
        let is_held = |_: &u32| {
            let mut sample = Sample::default();
            for draw in (0..60).map(|_| random.random::<f64>()) {
                sample.add(1, 1.0, draw * draw, 1.0);
            }
            let Likely { low, high, .. } = sample.whole_count(units);
            (low..=high).contains(&truth)
        };
        assert!((900..980).contains(&(0..1000).filter(is_held).count()));
    }

    #[test]
    fn a_unit_that_is_cut_is_scaled_to_its_whole() {
        const STEPS: usize = 1 << 40;
        let sampling = Sampling::begin(Duration::from_millis(50));
        let worker = |_: &[u64], _: &Control| {
            let mut slice =
                TimeSlice::begin(&Options { sampling: Some(sampling), ..Options::default() });
            let done = (0..STEPS).take_while(|&done| !slice.cuts_at(done, STEPS)).count();
            Ok(Some(vec![Tally { share: slice.share, ..Tally::of(6 * done as u128) }]))
        };
        let estimate = sampling
            .run(Workload::new("test", 1000, 0), 6, Some(&worker), &Control::new())
            .unwrap();
        assert!((estimate.count.value / (1000 * STEPS) as f64 - 1.0).abs() < 1e-9, "{estimate:?}");
        assert!(estimate.wall_seconds > 1e3, "{estimate:?}");
    }

    #[test]
    fn a_unit_that_never_ends_gives_a_lower_bound() {
        let worker = |_: &[u64], control: &Control| {
            while !control.is_stopped() {
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(None)
        };
        let sampling = Sampling::begin(Duration::ZERO);
        let estimate =
            sampling.run(Workload::new("test", 9, 0), 1, Some(&worker), &Control::new()).unwrap();
        assert_eq!((estimate.units_sampled, estimate.cpu_seconds.high), (0, f64::INFINITY));
        assert_eq!(estimate.count, Likely::at_least(0.0));
    }
}
