use std::collections::BTreeSet;

use queens_job::simd::Backend;

use super::layer::Torus;
use super::plane::Plane;
use super::*;

fn classes_of(cubes: ToroidalCubes) -> BTreeSet<Class> {
    let found = cubes.unique(Group::Multipliers).search(&Options::default(), &Control::new());
    found.unwrap().cubes().map(|cube| Class::of(&cube)).collect()
}

fn controls() -> impl Iterator<Item = Control> {
    Backend::available().into_iter().map(|backend| Control::new().with_backend(backend).unwrap())
}

#[test]
fn the_plane_is_searched_as_plain_backtracking_does() {
    // With these slopes the solutions are those of the toroidal square, 4,524 on side 13.
    let cases = [(13, vec![0, 1, 12], Some(4524 / 13)), (17, vec![0, 1, 2, 5, 16], None)];
    for (side, slopes, known) in cases {
        let plane = Plane { side, slopes };
        let plain = plane.search_plainly(&[[0, 0]], |_| true, &Control::new());
        assert!(known.is_none_or(|known| known == plain.found.len()) && !plain.found.is_empty());
        controls().for_each(|control| assert_eq!(plane.search(&[[0, 0]], &control), plain));
    }
}

/// No symmetry, no banned slopes and no theorem: every period, and every graph through the origin.
#[test]
fn the_periodic_plan_loses_no_graph_of_a_period() {
    let (side, classes) = (29, classes_of(ToroidalCubes::periodic(29).unwrap()));
    let shapes =
        || classes.iter().filter(|class| !class.is_linear()).flat_map(|class| &class.shapes);
    let periods = (0..side * side).map(|code| [1, code / side, code % side]);
    let fruitful = periods.filter(|&period| shapes().any(|shape| shape.is_fixed_by(period)));
    for period @ [_, a, b] in fruitful.step_by(16).chain([[1, 3, 7]]) {
        let steps = (0..27).map(|code| [code / 9, code / 3 % 3, code % 3].map(|x| x + side - 1));
        let slope = |[x, y, z]: [usize; 3]| {
            let (u, w) = ((y + (side - a) * x) % side, (z + (side - b) * x) % side);
            (0..side).find(|slope| u != 0 && slope * u % side == w)
        };
        let slopes = Vec::from_iter(BTreeSet::from_iter(steps.filter_map(slope)));
        let lines = side - slopes.len();
        let graphs = Plane { side, slopes }.search(&[[0, 0]], &Control::new()).found.len();
        assert_eq!(
            graphs - lines,
            side * shapes().filter(|shape| shape.is_fixed_by(period)).count()
        );
    }
}

#[test]
fn layers_are_stacked_as_plain_backtracking_does() {
    for side in [5, 7, 13, 17] {
        let plan = stacking::Plan::prepare(side, &Control::new()).unwrap().unwrap();
        for anchor in &plan.kinds {
            let plain = plan.search(anchor, true, &Control::new());
            controls().for_each(|control| assert_eq!(plan.search(anchor, false, &control), plain));
        }
    }
}

/// Runs of layers that are long enough to get blocks of their own, and blocks that are not full.
#[test]
fn the_join_finds_what_a_double_loop_does() {
    use rand::{RngExt, SeedableRng};

    let (side, mut random) = (9, rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1));
    let mut layer = |_| std::array::from_fn(|row| random.random_range(0..(2 + row as u8).min(31)));
    let mut layers: Vec<[u8; 32]> = (0..7000).map(&mut layer).collect();
    layers.sort_unstable();
    let rows = (0..1400).map(|_| random.random()).collect();
    let boards = fit::Boards { side, rows, starts: (0..1300).collect() };
    let plain = boards.fit_plainly(&layers);
    assert!(plain.len() > 1000);
    for control in controls() {
        let mut pairs = boards.fit(&layers, control.engine);
        pairs.sort_unstable();
        assert_eq!(pairs, plain);
    }
}

/// No side that the layers can reach has such a cube, so they are given the kinds of one.
#[test]
fn stacking_finds_a_cube_that_is_not_linear() {
    let classes = classes_of(ToroidalCubes::periodic(29).unwrap());
    for class in classes.into_iter().filter(|class| !class.is_linear()) {
        let mut plan = stacking::Plan { torus: Torus::new(29), kinds: Vec::new() };
        let kinds = BTreeSet::from_iter(plan.kinds_of_layers(class.first()));
        plan.kinds = kinds.iter().copied().collect();
        plan.kinds.sort_by_key(|kind| kind.first);
        let found = plan.search(kinds.first().unwrap(), false, &Control::new()).cubes;
        assert!(found.iter().any(|cube| Class::of(cube) == class));
    }
}

#[test]
fn the_first_members_are_those_that_lead_their_classes() {
    let classes = classes_of(ToroidalCubes::periodic(29).unwrap());
    let class = classes.iter().find(|class| !class.is_linear()).unwrap();
    let all = BTreeSet::from_iter(class.members(None, 0..29).iter().map(|member| member.cube()));
    assert_eq!(all.len() as u128, class.count(None));
    for group in [Group::Rotations, Group::Mirrors] {
        let first =
            BTreeSet::from_iter(class.members(Some(group), 0..29).iter().map(|at| at.cube()));
        for cube in all.iter().step_by(41) {
            assert_eq!(first.contains(cube), cube.leads_its_class(group));
        }
    }
}
