//! The bound and the orbits against their definitions.

use queens_board::Board;
use queens_general::set::Set;
use queens_job::Control;
use queens_problem::Ask;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::State;
use super::branch::Explorer;
use super::graph::Graph;
use super::prices::Prices;
use crate::largest::orbits::Stabilizer;
use crate::space::{Point, Space, share_line};

fn space(side: usize, dim: usize) -> Space {
    Space::new(&Board::cube(side, dim).unwrap(), 256).unwrap()
}

fn plain_maximum(points: &[Point]) -> usize {
    let Some((first, rest)) = points.split_first() else { return 0 };
    let safe: Vec<Point> = rest.iter().filter(|other| !share_line(first, other)).copied().collect();
    plain_maximum(rest).max(1 + plain_maximum(&safe))
}

#[test]
fn no_placement_avoids_the_unavoidable_cells() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refuted = 0;
    for (side, dim) in [(8, 2), (4, 3), (6, 3), (3, 4), (3, 5)] {
        let graph = Graph::<4>::new(space(side, dim));
        let most = |cells: Set<4>| {
            plain_maximum(&cells.iter().map(|vertex| graph.points[vertex]).collect::<Vec<_>>())
        };
        for _ in 0..40 {
            let free: Set<4> =
                (0..26).map(|_| random.random_range(0..graph.points.len())).collect();
            let (maximum, bound) = (most(free), graph.bound(free));
            assert!(maximum <= bound);
            for wanted in 1..=bound {
                let unavoidable = graph.unavoidable(free, wanted, &mut Vec::new(), |_, _| ());
                assert!(most(free - unavoidable) < wanted);
                refuted += usize::from(unavoidable.is_empty());
            }
        }
    }
    assert!(refuted > 10, "propagation beat the cliques only {refuted} times");
}

#[test]
fn prices_bound_any_cells_as_those_shrink() {
    let (mut random, mut tight) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for (side, dim) in [(4, 3), (6, 3), (4, 4), (3, 5)].into_iter().cycle().take(40) {
        let graph = Graph::<4>::new(space(side, dim));
        let mut prices = Prices::new(graph.points.len());
        let mut free: Set<4> =
            (0..30).map(|_| random.random_range(0..graph.points.len())).collect();
        for _ in 0..4 {
            let most = plain_maximum(&Vec::from_iter(free.iter().map(|at| graph.points[at])));
            let bound = prices.bound(&graph, free, most + 1, &Control::new());
            assert!(most <= bound);
            tight += usize::from(most == bound);
            free = free.iter().filter(|_| random.random_ratio(4, 5)).collect();
        }
    }
    assert!(tight > 120, "only {tight} of 160 bounds were tight");
}

#[test]
fn keys_agree_exactly_on_orbits() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for side in [3, 4, 5] {
        let space = space(side, 3);
        let points: Vec<Point> = (0..space.cells).map(|cell| space.point(cell)).collect();
        let image = |motion: usize, point: &Point| {
            let axes =
                [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][motion / 8];
            let mut image = Point::default();
            for (axis, source) in axes.into_iter().enumerate() {
                let x = point[source];
                image[axis] = if motion >> axis & 1 == 1 { space.side - 1 - x } else { x };
            }
            image
        };
        for _ in 0..60 {
            let (mut motions, mut next) =
                (Vec::from_iter(0..48), Some(Stabilizer::of_nothing(space)));
            while let Some(stabilizer) = next {
                let point = &points[random.random_range(0..points.len())];
                for other in &points {
                    let is_image = motions.iter().any(|&motion| image(motion, point) == *other);
                    assert_eq!(stabilizer.key(point) == stabilizer.key(other), is_image);
                }
                motions.retain(|&motion| image(motion, point) == *point);
                next = stabilizer.fixing(point);
                assert_eq!(next.is_some(), motions.len() > 1);
            }
        }
    }
}

/// No cube that gets prices is small enough for a test, so smaller ones are given them.
#[test]
fn a_priced_count_is_the_unpriced_one() {
    for (side, dim, most, count) in [(4, 3, 7, 1344), (5, 3, 13, 1056), (3, 4, 6, 4992)] {
        let (space, control) = (space(side, dim), Control::new());
        let [plain, priced] = [false, true].map(|is_priced| {
            let (graph, root) = (Graph::<4>::new(space), State::new(&space, vec![0], usize::MAX));
            let graph = Graph { is_priced, ..graph };
            let explorer = Explorer::new(&graph, &control, Ask::Count, &root.best);
            explorer.run(&root.frontier[0], u64::MAX).unwrap()
        });
        for found in [&plain, &priced] {
            assert_eq!((found.best.len(), found.count.whole()), (most, Some(count)));
        }
        assert!(priced.nodes < plain.nodes, "the prices cut nothing on side {side}");
    }
}
