//! Runs the real shader on the first adapter, which may be software.

use queens_board::Error;
use std::time::Duration;

use queens_board::ErrorKind;
use queens_job::Shard;
use queens_job::count::CountState;
use queens_problem::Saved;

use super::super::roots::Colour;
use super::*;

fn open() -> Gpu {
    Gpu::open(0).unwrap()
}

fn on_processor(side: usize, options: &Options) -> u128 {
    Placements::new(side).unwrap().count(options, &Control::new()).unwrap().partial
}

fn with_shader(side: usize, text: impl Fn(&Plan) -> String) -> Result<Count> {
    count(Placements::new(side).unwrap(), &open(), &Options::default(), &Control::new(), text)
}

#[test]
fn shards_agree_with_the_processor_and_are_audited() {
    let gpu = open();
    for (side, parts) in (4..=14).map(|side| (side, 1)).chain([(15, 7), (16, 11), (17, 40)]) {
        let options = Options::default().with_shard(Shard::new(parts / 2, parts).unwrap());
        let count =
            Placements::new(side).unwrap().count_on(&gpu, &options, &Control::new()).unwrap();
        assert_eq!(count.partial, on_processor(side, &options), "side {side}");
        assert!(
            count.partial > 0 && count.tallies["audited"] > 0 && count.tallies["too_long"] == 0
        );
    }
}

#[test]
fn tasks_of_every_large_side_agree_with_the_processor() {
    let (gpu, control) = (&open(), &Control::new());
    for side in 18..=MAX_GPU_SIDE {
        let (placements, plan) = (Placements::new(side).unwrap(), &Plan::new(side));
        let shader = gpu.compile(shader::text(plan, MAX_STEPS[1])).unwrap();
        let card = Card { placements, plan, gpu, shader, pace: Pace::new().into() };
        let is_even_split = |unit: &u64| {
            plan.unit(*unit).even_rows[0].count_ones() as usize == plan.lines(0).div_ceil(2)
        };
        let has_solutions = |unit| {
            let batch = Batch::new(plan, &[unit], control);
            let roots = |&task: &usize| {
                batch.tasks[task].colours.map(|colour| colour.roots).into_iter().max()
            };
            (0..batch.tasks.len()).min_by_key(roots).is_some_and(|task| {
                let expected = card.on_processor(batch.origins[task].1, control).unwrap();
                assert_eq!(count_in_parts(&card, &batch, task), expected, "side {side}");
                expected > 0
            })
        };
        assert!((0..plan.units()).filter(is_even_split).any(has_solutions), "side {side}");
    }
}

/// A software adapter lacks the steps for a task of the largest sides. But a count is linear in the
/// roots of each colour, so they can go a few at a time.
fn count_in_parts(card: &Card, batch: &Batch, task: usize) -> u128 {
    const ROOTS: u32 = 32;
    let whole = batch.tasks[task];
    let parts = |colour: shader::Colour| {
        (0..colour.roots).step_by(ROOTS as usize).map(move |done| shader::Colour {
            first_root: colour.first_root + done,
            roots: ROOTS.min(colour.roots - done),
            ..colour
        })
    };
    let tasks = Vec::from_iter(parts(whole.colours[0]).flat_map(|first| {
        parts(whole.colours[1])
            .map(move |second| shader::Task { colours: [first, second], ..whole })
    }));
    let gpu = card.gpu;
    let inputs = [&gpu.upload(&tasks), &gpu.upload(&batch.roots), &gpu.upload(&batch.sets)];
    let outcomes = gpu.run::<Outcome>(&card.shader, &inputs, tasks.len(), || ()).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.finished == THREADS));
    outcomes.iter().map(|outcome| u128::from(outcome.high) << 32 | u128::from(outcome.low)).sum()
}

#[test]
fn no_side_needs_the_entry_that_the_table_gives_up() {
    for side in 28..=MAX_GPU_SIDE {
        assert!(!Colour::both(side)[0].may_hold(2 * 13 + side % 2));
        assert_eq!(shader::workgroup_bytes(&Plan::new(side)), 32 << 10);
    }
}

#[test]
fn the_processor_takes_over_a_task_that_runs_out_of_steps() {
    let count = with_shader(13, |plan| shader::text(plan, 12)).unwrap();
    assert_eq!(count.total(), Some(73712));
    assert!(count.tallies["too_long"] > 0);
}

/// The error of a count whose shader has `from` replaced by `to`.
fn with_fault(from: &str, to: &str) -> Error {
    let faulty = |plan: &Plan| {
        let text = shader::text(plan, MAX_STEPS[1]);
        assert_eq!(text.matches(from).count(), 1);
        text.replace(from, to)
    };
    with_shader(16, faulty).unwrap_err()
}

#[test]
fn a_loop_that_is_cut_short_is_an_error_and_not_a_smaller_count() {
    for (from, to) in [
        ("; steps < MAX_STEPS;", "; steps < 9u;"),
        ("; entry < TABLE;", "; entry < 64u;"),
        ("; number < 8u;", "; number < 2u;"),
        ("; at < length;", "; at < length && at < 3u;"),
    ] {
        let error = with_fault(from, to);
        assert_eq!(error.kind(), ErrorKind::System, "{error}");
        assert!(error.to_string().contains("ended before its work was done"));
    }
}

#[test]
fn the_processor_catches_a_wrong_count() {
    let error = with_fault("sum.x += entry;", "sum.x += entry + 8u;");
    assert!(error.kind() == ErrorKind::SelfCheck && error.to_string().contains("the GPU counted"));
}

#[test]
fn a_panic_in_a_call_to_the_device_is_an_error_from_then_on() {
    let gpu = open();
    let error = gpu.without_panic::<()>(|| panic!("as on a driver's reset")).unwrap_err();
    assert_eq!((error.kind(), gpu.check()), (ErrorKind::System, Err(error)));
}

#[test]
fn a_lost_device_leaves_a_checkpoint_that_the_processor_can_finish() {
    let (gpu, folder) = (open(), tempfile::tempdir().unwrap());
    let path = folder.path().join("job");
    let options = Options::default().with_checkpoint(&path).with_checkpoint_every(Duration::ZERO);
    let saved = || Saved::read(&path).and_then(Saved::typed::<CountState>);
    let units_done = || saved().map_or(0, |saved| saved.record.state.done.len());
    let error = std::thread::scope(|scope| {
        let counting = scope.spawn(|| {
            Placements::new(16).unwrap().count_on(
                &gpu,
                &options,
                &Control::new().with_threads(1).with_helper(),
            )
        });
        while units_done() == 0 && !counting.is_finished() {
            std::thread::sleep(Duration::from_micros(100));
        }
        gpu.device.destroy();
        counting.join().unwrap().unwrap_err()
    });
    assert_eq!(error.kind(), ErrorKind::System, "{error}");
    assert!(units_done() > 0);
    assert_eq!(on_processor(16, &options), on_processor(16, &Options::default()));
}
