//! The fast paths that the public API reaches only on large sides, against the usual ones.

use queens_job::Control;
use queens_job::count::MAX_UNITS;

use super::halves::{PART, PairCounter};
use super::plan::{Plan, Task};
use super::quadrant::{Kept, Quadrants};

fn total(side: usize, keeps: bool, part: usize) -> u128 {
    let (plan, quadrants, control) = (Plan::new(side), Quadrants::new(side, keeps), Control::new());
    let mut counter = PairCounter::new(control.engine, part);
    let pairings =
        (0..plan.units()).flat_map(|unit| plan.tasks(unit)).flat_map(|task| plan.pairings(task));
    pairings.map(|pairing| counter.count(&pairing, &plan.shares, &quadrants, &control)).sum()
}

#[test]
fn lists_in_parts_and_quadrants_made_at_each_use_give_the_same_counts() {
    for side in 2..=12 {
        let expected = total(side, true, PART);
        for part in [1, 7, 60, PART] {
            assert_eq!(total(side, false, part), expected, "side {side} in parts of {part}");
        }
    }
}

#[test]
fn the_units_of_every_side_fit_and_can_be_described() {
    for side in 2..=32 {
        let plan = Plan::new(side);
        assert!((1..=MAX_UNITS).contains(&plan.units()));
        for task in
            [0, plan.units() / 2, plan.units() - 1].into_iter().flat_map(|unit| plan.tasks(unit))
        {
            for [north, south] in plan.pairings(task).into_iter().map(|pairing| pairing.halves) {
                let on_arm =
                    if let Task::OffCentre { column, .. } = task { 1 << column } else { 0 };
                let all = (1 << (side / 2)) - 1;
                assert_eq!(
                    [0, 1].map(|arm| north.columns[arm] ^ south.columns[arm]),
                    [all ^ on_arm, all]
                );
                for half in [north, south] {
                    let queens = half.columns.map(u32::count_ones);
                    assert!(
                        plan.shares[half.shares]
                            .iter()
                            .all(|share| share.rows.map(u32::count_ones) == queens)
                    );
                }
            }
        }
    }
}

#[test]
fn kept_quadrants_stay_within_their_stated_bytes() {
    for side in (2..=18).step_by(2) {
        let all = (0..1 << (side / 2)).map(|columns| Kept::new(side, columns, &Control::new()));
        let bytes: usize = all.map(|kept| 16 * kept.words[0].len() + 4 * kept.starts.len()).sum();
        assert!(
            Quadrants::bytes_to_keep(side).is_some_and(|stated| bytes as u64 <= stated),
            "side {side}: {bytes}"
        );
    }
}
