//! The kernel against plain backtracking, and the plan against its own argument.

use std::collections::HashMap;

use queens_job::Control;
use queens_job::count::MAX_UNITS;
use queens_job::simd::Backend;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::plan::{Plan, Task, Unit};
use super::product::Multiplier;
use super::roots::Colour;
use super::{bytes_per_thread, plain};

fn assert_kernel_agrees(plan: &Plan, unit: Unit) -> u128 {
    let expected = unit.tasks().map(|task| plain::count(plan, task, &Control::new())).sum();
    for backend in Backend::available() {
        let control = Control::new().with_backend(backend).unwrap();
        let found = Multiplier::new(plan).count(unit, &control).unwrap();
        assert_eq!(found, expected, "side {} on {backend}: {unit:?}", plan.side);
    }
    expected
}

#[test]
fn the_kernel_agrees_with_backtracking_on_every_unit_of_small_sides() {
    for plan in (2..=14).map(Plan::new) {
        (0..plan.units()).for_each(|unit| _ = assert_kernel_agrees(&plan, plan.unit(unit)));
    }
}

#[test]
fn the_kernel_agrees_with_backtracking_on_tasks_of_every_large_side() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
    for plan in (15..=32).map(Plan::new) {
        let mut fruitful = 0;
        while fruitful < if plan.side <= 24 { 4 } else { 1 } {
            let unit = plan.unit(random.random_range(0..plan.units()));
            // Backtracking is slow where one colour has most of the queens.
            if plan.side > 24
                && unit.even_rows[0].count_ones() as usize != plan.lines(0).div_ceil(2)
            {
                continue;
            }
            let mut one = |sets: &[u32]| [*sets.choose(&mut random).unwrap()];
            let (even_rows, odd_rows) = (&one(unit.even_rows), &one(unit.odd_rows));
            let even_columns =
                &unit.even_columns[..if plan.side <= 24 { unit.even_columns.len() } else { 1 }];
            let unit = Unit { even_rows, odd_rows, even_columns };
            fruitful += usize::from(assert_kernel_agrees(&plan, unit) > 0);
        }
    }
}

/// A unit of one task has too few groups for slices, so its kernel is the search.
#[test]
fn slices_agree_with_the_search_on_every_size_of_extension() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(512);
    for plan in (19..=28).map(Plan::new) {
        let mut sizes = Vec::from_iter(plan.side.div_ceil(2) - 3..=12.min((plan.side - 1) / 2));
        sizes.retain(|size| plan.side % 2 == 1 || size % 2 == 0);
        while !sizes.is_empty() {
            let unit = plan.unit(random.random_range(0..plan.units()));
            let queens = Colour::both(plan.side).map(|colour| unit.queens(colour));
            let lesser = usize::from(queens[1] < queens[0]);
            let mut runs = [unit.even_rows, unit.odd_rows];
            // Three sets of rows with 8 of columns fill one bundle, and part of another.
            let is_whole = runs[lesser].len() >= 3 && unit.even_columns.len() == 8;
            if !is_whole || !sizes.contains(&queens[lesser]) {
                continue;
            }
            (runs[lesser], runs[1 - lesser]) = (&runs[lesser][..3], &runs[1 - lesser][..1]);
            let unit = Unit { even_rows: runs[0], odd_rows: runs[1], ..unit };
            let whole_row = (1 << plan.side) - 1;
            let open = [(); 32].map(|()| whole_row ^ 1 << random.random_range(0..plan.side));
            let blocked = Plan::on_open(&open[..plan.side]);
            let mut multiplier = Multiplier::new(if random.random() { &blocked } else { &plan });
            let searched = unit.tasks().map(|Task { even_rows, odd_rows, even_columns }| {
                let [even_rows, odd_rows, even_columns] =
                    &[[even_rows], [odd_rows], [even_columns]];
                multiplier
                    .count(Unit { even_rows, odd_rows, even_columns }, &Control::new())
                    .unwrap()
            });
            let searched: u128 = searched.sum();
            for backend in Backend::available() {
                let control = Control::new().with_backend(backend).unwrap();
                let sliced = multiplier.count(unit, &control).unwrap();
                assert_eq!(sliced, searched, "side {} on {backend}: {unit:?}", plan.side);
            }
            sizes.retain(|&size| searched == 0 || size != queens[lesser]);
        }
    }
}

/// The colours of the rows and of the columns, as bits, under one of the 8 symmetries.
fn image(side: usize, symmetry: usize, mut lines: [u32; 2]) -> [u32; 2] {
    for axis in (0..2).filter(|axis| symmetry >> axis & 1 == 1) {
        lines[axis] = lines[axis].reverse_bits() >> (32 - side);
        if side.is_multiple_of(2) {
            lines = lines.map(|set| set ^ ((1 << side) - 1));
        }
    }
    lines.rotate_left(symmetry >> 2);
    lines
}

#[test]
fn the_images_of_any_four_sets_share_a_weight_of_eight_in_one_task() {
    let spread =
        |sets: [u32; 2]| (0..32).map(|line| (sets[line % 2] >> (line / 2) & 1) << line).sum();
    for side in 4..=12 {
        let (plan, mut weights) = (Plan::new(side), HashMap::new());
        for task in (0..plan.units()).flat_map(|unit| plan.tasks(plan.unit(unit))) {
            plan.weigh(task, |sets, weight| {
                for &set in sets {
                    assert_eq!(plan.weight(task, set), weight);
                    let lines =
                        [spread([task.even_rows, task.odd_rows]), spread([task.even_columns, set])];
                    assert!(weight == 0 || weights.insert(lines, (task, weight)).is_none());
                }
            });
        }
        let sizes = |set: u32| [set & 0x5555, set & 0xaaaa].map(|set| set.count_ones() as usize);
        for rows in (0..1 << side).filter(|&rows| sizes(rows)[0] == sizes(rows)[1] + side % 2) {
            for columns in (0..1 << side).filter(|&columns| sizes(columns) == sizes(rows)) {
                let images = (0..8).map(|symmetry| image(side, symmetry, [rows, columns]));
                let counted = Vec::from_iter(images.filter_map(|image| weights.get(&image)));
                let sum: u8 = counted.iter().map(|(_, weight)| weight).sum();
                assert_eq!(sum, 8, "side {side}, rows {rows:b}, columns {columns:b}");
                assert!(counted.iter().all(|(task, _)| *task == counted[0].0));
            }
        }
    }
}

#[test]
fn the_units_of_every_side_fit_and_have_sets() {
    for plan in (2..=32).map(Plan::new) {
        assert!((1..=MAX_UNITS).contains(&plan.units()), "side {}", plan.side);
        for unit in [0, plan.units() / 2, plan.units() - 1] {
            assert!(plan.unit(unit).tasks().next().is_some(), "side {}, unit {unit}", plan.side);
        }
    }
}

#[test]
fn the_roots_of_a_unit_stay_within_the_stated_bytes() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(28);
    for side in [16, 19, 22, 25, 28, 31] {
        let (plan, [_, white]) = (Plan::new(side), Colour::both(side));
        let mut roots_of = |groups, queens| {
            let sets = (0..=plan.all(1)).filter(|set| set.count_ones() as usize == queens);
            let (sets, mut roots) = (Vec::from_iter(sets), Vec::new());
            for _ in 0..groups {
                let [rows, columns] = [0; 2].map(|_| *sets.choose(&mut random).unwrap());
                let black = [white.own_lines(1, rows), white.own_lines(0, columns)];
                white.list_roots(&plan, black, &mut roots);
            }
            roots.len()
        };
        // The lesser colour keeps those of the whole unit, and the greater those of a batch.
        let most = (1..=side / 2).rfind(|&queens| white.may_hold(2 * queens)).unwrap();
        let lesser = roots_of(if side <= 30 { 256 } else { 1024 }, side.div_ceil(4));
        let greater = roots_of(1 << 13usize.saturating_sub(side / 2).min(3), most);
        let bytes = lesser * (side + 3) + greater * (side + 19);
        assert!(bytes as u64 <= bytes_per_thread(side), "side {side}: {bytes}");
    }
    assert!(bytes_per_thread(28) <= 256 << 20);
}
