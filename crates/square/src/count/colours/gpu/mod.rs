//! The colour split on a GPU, with the same units as on the processor.
//!
//! The processor lists the roots and describes the tasks. While the card counts a dispatch of them,
//! the processor counts one of the same tasks, and the two must agree.

mod batch;
mod pace;
mod shader;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

use queens_board::{Result, bail};
use queens_job::count::Counter;
use queens_job::{Control, Options, Tally, Workload, locked};
use queens_problem::{Count, Method};

use self::batch::Batch;
use self::pace::Pace;
use self::shader::{Outcome, THREADS};
use super::plan::{self, Plan, Task, Unit};
use super::product::Multiplier;
use crate::Placements;
use crate::gpu::Gpu;

/// The longest side of [`Placements::count_on`]. Its table fills 32 KiB of workgroup memory.
pub const MAX_GPU_SIDE: usize = 29;

/// The units of a batch, at most. They about fill the largest dispatch.
const MAX_BATCH: u64 = 8;

/// The most threads that feed a card. More would only lengthen its queue, and so the wait for a stop.
const MAX_FEEDERS: usize = 4;

/// The most steps of a thread, on a card and on a software adapter. The first keeps one task under
/// the watchdog. The second is because lavapipe ends a shader's loops after 65,535 rounds in all.
const MAX_STEPS: [u32; 2] = [1 << 21, 60_000];

impl Placements {
    /// Counts on a GPU, which takes the ordinary square with at most one rook.
    ///
    /// The units are those of [`Method::Colours`], so the processor and the GPU can finish each
    /// other's checkpoints. A count by [`Method::Join`] runs on the processor. The tally `audited`
    /// says how many tasks the processor counted again, and `too_long` how many it had to take over.
    pub fn count_on(&self, gpu: &Gpu, options: &Options, control: &Control) -> Result<Count> {
        if self.torus || self.rooks > 1 {
            bail!("the GPU counts neither the torus nor more than one rook");
        }
        if self.side > MAX_GPU_SIDE {
            bail!(Limit, "side {} is past the GPU's limit of {MAX_GPU_SIDE}", self.side);
        }
        if self.side == 1 || self.choose_method(options)? == Some(Method::Join) {
            return self.count(options, control);
        }
        let max_steps = MAX_STEPS[usize::from(gpu.adapter().is_software)];
        count(*self, gpu, options, control, |plan| shader::text(plan, max_steps))
    }
}

fn count(
    placements: Placements,
    gpu: &Gpu,
    options: &Options,
    control: &Control,
    shader_text: impl Fn(&Plan) -> String,
) -> Result<Count> {
    let plan = &Plan::new(placements.side);
    let control = &control.clone().with_threads(control.threads().min(MAX_FEEDERS));
    gpu.check_workgroup_bytes(shader::workgroup_bytes(plan))?;
    // From side 26 one unit keeps a card busy, and its roots may take much memory.
    let batch = if plan.side < 26 { (plan.units() / 256).clamp(1, MAX_BATCH) } else { 1 };
    let each_thread = (2 * batch + 1) * super::bytes_per_thread(plan.side);
    let bytes = control.threads() as u64 * each_thread;
    let workload = Workload { plan: plan::NAME, units: plan.units(), bytes, batch: batch as usize };
    let prepare = || {
        let shader = gpu.without_panic(|| gpu.compile(shader_text(plan)))?;
        let card = Card { placements, plan, gpu, shader, pace: Pace::new().into() };
        Ok(Some(Box::new(move |units: &[u64], control: &Control| card.count(units, control)) as _))
    };
    Count::checked(&placements.problem().run(workload, &|_| Ok(()), options, control, &prepare)?)
}

/// What the threads that feed one card share.
struct Card<'a> {
    placements: Placements,
    plan: &'a Plan,
    gpu: &'a Gpu,
    shader: wgpu::ComputePipeline,
    pace: Mutex<Pace>,
}

/// What a unit has so far.
#[derive(Debug, Clone, Copy, Default)]
struct Sums {
    solutions: u128,
    audited: u128,
    too_long: u128,
}

impl Card<'_> {
    /// The tally of each unit, or `None` if the control has stopped.
    fn count(&self, units: &[u64], control: &Control) -> Result<Option<Vec<Tally>>> {
        let batch = Batch::new(self.plan, units, control);
        let mut sums = vec![Sums::default(); units.len()];
        self.gpu.without_panic(|| {
            let (roots, sets) = (self.gpu.upload(&batch.roots), self.gpu.upload(&batch.sets));
            let mut done = 0;
            while done < batch.tasks.len() && !control.is_stopped() {
                let tasks = done..batch.tasks.len().min(done + locked(&self.pace).tasks);
                done = tasks.end;
                self.dispatch(&batch, tasks, [&roots, &sets], &mut sums, control)?;
            }
            Ok(())
        })?;
        let tally = |(&unit, sums): (&u64, Sums)| {
            let tally =
                super::tally(self.placements, self.plan, unit, Tally::of(sums.solutions), control)?;
            let tallies = Count::GPU_TALLIES.into_iter().zip([sums.audited, sums.too_long]);
            let tallies = tallies.map(|(name, tasks)| (name.into(), Counter(tasks))).collect();
            Ok(tally.map(|tally| Tally { tallies, ..tally }))
        };
        units.iter().zip(sums).map(tally).collect()
    }

    fn dispatch(
        &self,
        batch: &Batch,
        tasks: Range<usize>,
        [roots, sets]: [&wgpu::Buffer; 2],
        sums: &mut [Sums],
        control: &Control,
    ) -> Result<()> {
        let (origins, start) = (&batch.origins[tasks.clone()], Instant::now());
        let inputs = [&self.gpu.upload(&batch.tasks[tasks]), roots, sets];
        let (drawn, mut recounted) =
            (RandomState::new().hash_one(0) as usize % origins.len(), Ok(0));
        let recount = || recounted = self.on_processor(origins[drawn].1, control);
        let outcomes = self.gpu.run::<Outcome>(&self.shader, &inputs, origins.len(), recount)?;
        let recounted = recounted?;
        locked(&self.pace).note(origins.len(), start..Instant::now());

        for (index, (&(place, task), outcome)) in origins.iter().zip(outcomes).enumerate() {
            let (sums, counted) =
                (&mut sums[place], u128::from(outcome.high) << 32 | u128::from(outcome.low));
            if outcome.finished + outcome.exhausted != THREADS {
                bail!(System, "the GPU failed: a shader ended before its work was done");
            } else if outcome.exhausted > 0 {
                sums.solutions += self.on_processor(task, control)?;
                sums.too_long += 1;
            } else if index == drawn && counted != recounted && !control.is_stopped() {
                bail!(
                    SelfCheck,
                    "the GPU counted {counted} where the processor counts {recounted}"
                );
            } else {
                sums.solutions += counted;
                sums.audited += u128::from(index == drawn);
            }
        }
        Ok(())
    }

    fn on_processor(&self, task: Task, control: &Control) -> Result<u128> {
        let Task { even_rows, odd_rows, even_columns } = task;
        let unit =
            Unit { even_rows: &[even_rows], odd_rows: &[odd_rows], even_columns: &[even_columns] };
        Multiplier::new(self.plan).count(unit, control)
    }
}
