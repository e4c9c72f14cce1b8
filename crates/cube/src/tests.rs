//! Most sides have no full cube, and a broken search finds none either. So these tests compare
//! the counts on the way with the plain twin's, and plant cubes that the real kernel must find.

use std::collections::BTreeSet;

use queens_board::{Board, Cells, Placement};
use queens_job::simd::vectorized;
use queens_job::{Backend, Control};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::audit::{plain_anchors, plain_findings};
use super::catalogue::Catalogue;
use super::layer::{canonical_key, sort_key, to_layer};
use super::search::{AnchorSearch, Budget};
use super::table::Table;
use super::tight::Tightness;
use super::{Cube, Layers, LinearCubes, count_linear, plain, plan};

fn each_backend() -> impl Iterator<Item = Control> {
    Backend::available().into_iter().map(|backend| Control::new().with_backend(backend).unwrap())
}

fn assert_units_match_the_twin(tightness: Tightness, units: &[u64]) -> (u64, Vec<Cube>) {
    let control = Control::new();
    let budget = Budget::new(tightness, &control).unwrap();
    let search = AnchorSearch::prepare(tightness, budget, &control).unwrap().unwrap();
    let (mut triples, mut cubes) = (0, Vec::new());
    for (unit, anchors) in plain_anchors(tightness, units, &control).unwrap().unwrap() {
        let expected = plain_findings(&anchors, tightness, &control).unwrap().unwrap();
        for control in each_backend() {
            assert_eq!(
                search.unit(unit, &control).unwrap(),
                expected,
                "{tightness:?}, unit {unit}"
            );
        }
        assert!(
            expected.cubes.iter().all(|cube| plain::unit_of(cube, tightness.reach) == Some(unit))
        );
        triples += expected.triples;
        cubes.extend(expected.cubes);
    }
    cubes.sort_unstable();
    (triples, cubes)
}

#[test]
fn every_unit_of_a_small_side_matches_the_twin() {
    for side in 4..=13 {
        let units: Vec<u64> = (0..plan::units(side)).collect();
        let all = plain::all_cubes(side);
        assert_eq!(assert_units_match_the_twin(Tightness { side, reach: 0 }, &units).1, all);
        // The rule for large sides, forced on small ones, must find the cubes that have an anchor.
        let anchored: Vec<Cube> =
            all.into_iter().filter(|cube| plain::unit_of(cube, 1).is_some()).collect();
        assert_eq!(anchored.is_empty(), side != 11 && side != 13);
        assert_eq!(assert_units_match_the_twin(Tightness { side, reach: 1 }, &units).1, anchored);
    }
}

#[test]
#[ignore = "a long recount"]
fn sides_without_a_cube_match_the_twin_on_the_way_to_zero() {
    let all_units: Vec<u64> = (0..plan::units(14)).collect();
    for (side, units) in [(14, &all_units[..]), (15, &[0, 17, 42, 60])] {
        let (triples, cubes) = assert_units_match_the_twin(Tightness::for_side(side), units);
        assert!(triples > 0 && cubes.is_empty(), "side {side}: {triples} triples");
    }
}

fn linear_cubes(side: usize) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for code in 0..side.pow(3) {
        let (a, b, c) = (code / side / side, code / side % side, code % side);
        let heights = (0..side * side)
            .map(|cell| ((a * (cell / side) + b * (cell % side) + c) % side + 1) as u8);
        let cube = Cube { side, heights: heights.collect() };
        cubes.extend(cube.placement().check().is_ok().then_some(cube));
    }
    cubes.sort_unstable();
    cubes
}

#[test]
#[ignore = "a long recount"]
fn planted_cubes_are_found_among_decoys() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(17);
    for (side, count) in [(17, 2040), (19, 3192)] {
        let tightness = Tightness::for_side(side);
        let planted = linear_cubes(side);
        assert_eq!(planted.len(), count);
        let mut layers: Vec<Vec<u8>> = planted.iter().flat_map(Cube::layers).collect();
        for _ in 0..60 {
            let mut cells = || random.random::<u32>() & ((1 << side) - 1);
            let allowed: Vec<u32> = (0..side).map(|_| cells()).collect();
            plain::each_layer(&allowed, &mut |layer| layers.push(layer.to_vec()));
        }
        layers.retain(|layer| tightness.holds(&to_layer(layer)));
        let mut keys: Vec<u128> = layers.iter().map(|layer| canonical_key(layer)).collect();
        keys.sort_unstable();
        keys.dedup();
        assert!(keys.len() > 5000, "only {} layers", keys.len());
        let search = AnchorSearch::from_keys(tightness, keys, 2);
        let mut units: Vec<u64> =
            planted.iter().map(|cube| plain::unit_of(cube, 1).unwrap()).collect();
        units.sort_unstable();
        units.dedup();
        for control in each_backend() {
            let mut found: Vec<Cube> =
                units.iter().flat_map(|&unit| search.unit(unit, &control).unwrap().cubes).collect();
            found.sort_unstable();
            assert!(found == planted, "side {side}: {} of {count}", found.len());
        }
    }
}

fn fit(a: &[u8], b: &[u8], distance: usize) -> bool {
    let queens = |layer: &[u8]| -> Vec<(usize, usize)> {
        layer
            .iter()
            .map(|&column| usize::from(column))
            .enumerate()
            .filter(|queen| queen.1 < layer.len())
            .collect()
    };
    let aligned = |x: usize, y: usize| x == y || x.abs_diff(y) == distance;
    let others = queens(b);
    queens(a).iter().all(|a| others.iter().all(|b| !(aligned(a.0, b.0) && aligned(a.1, b.1))))
}

#[test]
fn the_join_matches_a_test_of_every_pair() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for side in [1, 2, 5, 15, 16, 17, 18, 19, 24, 31] {
        let mut layer = || {
            let mut columns: Vec<u8> = (0..side as u8).collect();
            columns.shuffle(&mut random);
            // Few values in the middle rows make the filter work; empty rows make hits common.
            let middle = side / 2;
            columns[middle] = [0, middle as u8][random.random_range(0..2)];
            columns
                .iter_mut()
                .filter(|_| random.random_bool(0.4))
                .for_each(|column| *column = side as u8);
            columns
        };
        let mut layers: Vec<Vec<u8>> = (0..1100).map(|_| layer()).collect();
        let queries: Vec<Vec<u8>> = (0..530).map(|_| layer()).collect();
        layers.sort_by_key(|layer| (layer[side / 2], sort_key(layer)));
        let catalogue = Catalogue::new(side, layers.concat());
        let all_pairs = |a: &[Vec<u8>], b: &[Vec<u8>], distance| -> Vec<(usize, usize)> {
            let pairs = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
            pairs
                .filter(|&(i, j)| (distance == 1 || i < j) && fit(&a[i], &b[j], distance))
                .collect()
        };
        let expected = (all_pairs(&queries, &layers, 1), all_pairs(&queries, &queries, 2));
        assert!(!expected.0.is_empty() && !expected.1.is_empty());
        for control in each_backend() {
            let (mut table, queries) = (Table::new(), queries.concat());
            let mut found = (Vec::new(), Vec::new());
            vectorized!(control.engine, simd => {
                catalogue.join(simd, side, &mut table, &queries, &control, |i, j| found.0.push((i as usize, j)));
                table.pairs(simd, side, &queries, || false, |i, j| found.1.push((i, j)));
            });
            found.0.sort_unstable();
            found.1.sort_unstable();
            assert!(found == expected, "side {side} on {}", control.backend());
        }
    }
}

#[test]
fn the_estimate_of_layers_is_within_the_budgets_margin() {
    for side in [12, 13, 14, 15] {
        let tightness = Tightness::for_side(side);
        let actual = tightness.canonical_keys(0, &Control::new()).unwrap().unwrap().len();
        let estimate = tightness.estimate();
        assert!((actual * 4 / 5..actual * 5 / 4).contains(&estimate), "{estimate} for {actual}");
    }
}

/// The stacks of some slices, by trying every order and asking the checker.
fn stacks_by_trial(side: usize, dim: usize, slices: &[Vec<u8>], stack: &[u8]) -> Vec<Vec<u8>> {
    let mut queens = Cells::new(dim);
    for (row, &column) in stack.iter().enumerate().filter(|(_, at)| usize::from(**at) < side) {
        let digits = (0..dim as u32 - 1).rev().map(|place| row / side.pow(place) % side);
        queens.push(&Vec::from_iter(digits.chain([column.into()]).map(|x| x as u32 + 1))).unwrap();
    }
    if Placement::new(Board::cube(side, dim).unwrap(), queens).check().is_err() {
        return Vec::new();
    } else if stack.len() == side.pow(dim as u32 - 1) {
        return vec![stack.to_vec()];
    }
    let is_new = |slice: &&Vec<u8>| stack.chunks(slice.len()).all(|used| used != &slice[..]);
    let taller = slices.iter().filter(is_new).map(|slice| [stack, slice].concat());
    taller.flat_map(|taller| stacks_by_trial(side, dim, slices, &taller)).collect()
}

#[test]
fn planted_slices_stack_as_a_trial_of_every_order_does() {
    let (mut random, mut fruitful) = (Xoshiro256PlusPlus::seed_from_u64(4), 0);
    let cubes = [(2, 4), (3, 4), (4, 4), (5, 4), (3, 5), (4, 5), (3, 6)];
    for (side, dim) in cubes.into_iter().cycle().take(70) {
        let rows = usize::pow(side, dim as u32 - 2);
        let mut slices = BTreeSet::new();
        for _ in 0..7 {
            let mut slice = vec![side as u8; rows];
            for _ in 0..random.random_range(0..4) {
                let mut more = slice.clone();
                more[random.random_range(0..rows)] = random.random_range(0..side as u8);
                if !stacks_by_trial(side, dim - 1, &[], &more).is_empty() {
                    slice = more;
                }
            }
            slices.insert(slice);
        }
        let slices = Vec::from_iter(slices);
        let expected = stacks_by_trial(side, dim, &slices, &[]);
        let layers = Layers { side, dim, columns: slices.concat().into() };
        let control = Control::new().with_threads(2);
        assert_eq!(layers.count(&control).unwrap().total(), Some(expected.len() as u128));
        assert!(*layers.stacked(&control).unwrap().unwrap().columns == expected.concat());
        fruitful += usize::from(!expected.is_empty());
    }
    assert!(fruitful > 35, "only {fruitful} cases have a stack");
}

/// Each linear cube of side 19 comes with a decoy that differs in one row.
#[test]
fn full_slices_stack_into_the_linear_solutions() {
    let (control, mut random) = (Control::new(), Xoshiro256PlusPlus::seed_from_u64(5));
    let cubes = queens_job::list(LinearCubes::new(19, 3).unwrap(), &control).map(Result::unwrap);
    let mut columns = Vec::new();
    for cube in cubes {
        columns.extend(cube.queens.iter().map(|cell| cell[2] as u8 - 1));
        // Any other column of a row is that of the same row in another slice of the stack.
        columns.extend_from_within(columns.len() - 19 * 19..);
        let row = columns.len() - random.random_range(1..=19 * 19);
        columns[row] = (columns[row] + 1) % 19;
    }
    let count = Layers { side: 19, dim: 4, columns: columns.into() }.count(&control).unwrap();
    assert_eq!(count.total(), count_linear(19, 4, &control).unwrap());
}
