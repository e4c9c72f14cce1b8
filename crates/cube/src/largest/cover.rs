//! A bound on the queens, from a linear program over cliques.
//!
//! A *clique* is a set of cells that all attack each other, so it holds at most one queen. Give some
//! cliques prices, and let the cliques through each cell cost at least m together. Then each queen
//! uses up m of the total, so there are at most total / m.
//!
//! Each price is shared out evenly among the images of its clique under the cube's symmetries. All
//! cells of an orbit then cost the same, so the program needs one variable for each orbit: the share
//! of a queen that each of its cells gets. A greedy search adds cliques that get more than one queen.
//! Floating point only proposes the prices: [`Orbits::bound`] is exact for any.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use queens_board::Board;
use queens_job::Control;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::orbits::Stabilizer;
use crate::space::{Point, Space, numbered, share_line};

const MAX_CELLS: u32 = 1 << 19;
const MAX_ORBITS: usize = 256;
/// The search ends after the work of so many tests for an attack. No clock does, so the bound is repeatable.
const MAX_WORK: usize = 200_000_000;
/// It also ends after so many rounds in a row that find no clique.
const QUIET_ROUNDS: u32 = 3;
/// The integer price of a clique whose price in the program is 1.
const UNIT: f64 = (1 << 20) as f64;

/// Cliques with their prices, and the most queens that those allow.
pub(super) struct Cover {
    pub(super) cliques: Vec<(Vec<u32>, u128)>,
    pub(super) bound: usize,
}

impl Cover {
    /// A line of more than 2^dim cells outweighs the corners of a sub-cube, and the program is no help.
    pub(super) fn suits(space: &Space) -> bool {
        space.side <= 1 << space.dim
    }

    /// The best cover that is found before the control stops. A cube that is too large gets none.
    pub(super) fn find(board: &Board, control: &Control) -> Option<Self> {
        let space = Space::new(board, MAX_CELLS).filter(Self::suits)?;
        let mut orbits = Orbits::new(space)?;
        control.begin_stage("bounding", 0, 0);
        let (mut shares, mut best, mut quiet) = (vec![1.0; orbits.sizes.len()], None, 0);
        // A clique for each list of the cells that it has in the orbits.
        let mut cliques = BTreeMap::new();
        while quiet < QUIET_ROUNDS && orbits.work < MAX_WORK && !control.is_stopped() {
            let known = cliques.len();
            for clique in orbits.heavy_cliques(&shares, control) {
                cliques.entry(orbits.profile(&clique)).or_insert(clique);
            }
            if cliques.len() == known {
                quiet += 1;
                continue;
            }
            let Some(solved) = orbits.solve(&cliques) else { break };
            (shares, best, quiet) = (solved.0, Some(solved.1), 0);
            // A pivot costs about the size of the table, and there is about one for each orbit.
            orbits.work += cliques.len() * shares.len().pow(2) / 2;
            let share = |&cell: &u32| shares[orbits.of_cell[cell as usize]];
            cliques.retain(|_, clique| clique.iter().map(share).sum::<f64>() > 0.9);
        }
        best
    }
}

/// The orbits of the cells under the cube's symmetries.
struct Orbits {
    space: Space,
    of_cell: Vec<usize>,
    sizes: Vec<u32>,
    /// A cell of each.
    examples: Vec<u32>,
    random: Random,
    work: usize,
}

impl Orbits {
    fn new(space: Space) -> Option<Self> {
        let all = Stabilizer::of_nothing(space);
        let (of_cell, count) = numbered((0..space.cells).map(|cell| all.key(&space.point(cell))));
        let (mut sizes, mut examples) = (vec![0; count], vec![0; count]);
        for (cell, &orbit) in (0..).zip(&of_cell) {
            (sizes[orbit], examples[orbit]) = (sizes[orbit] + 1, cell);
        }
        let random = Random::seed_from_u64(0);
        (count <= MAX_ORBITS).then_some(Self { space, of_cell, sizes, examples, random, work: 0 })
    }

    /// How many cells a clique has in each orbit.
    fn profile(&self, clique: &[u32]) -> Vec<u32> {
        let mut profile = vec![0; self.sizes.len()];
        clique.iter().for_each(|&cell| profile[self.of_cell[cell as usize]] += 1);
        profile
    }

    /// The shares that give the most queens, and the cover that proves it.
    fn solve(&self, cliques: &BTreeMap<Vec<u32>, Vec<u32>>) -> Option<(Vec<f64>, Cover)> {
        let mut program = Problem::new(OptimizationDirection::Maximize);
        let share = |&size: &u32| program.add_var(size.into(), (0.0, f64::INFINITY));
        let shares = Vec::from_iter(self.sizes.iter().map(share));
        for profile in cliques.keys() {
            let terms = shares.iter().zip(profile).map(|(&share, &cells)| (share, cells.into()));
            program.add_constraint(terms.filter(|term| term.1 > 0.0), ComparisonOp::Le, 1.0);
        }
        let solution = program.solve().ok()?.into_solution().ok()?;
        // A price is at most the number of queens, so the sums of `bound` stay far below 2^128.
        let prices = solution.duals()?.iter().map(|price| u128::from((price * UNIT) as u64));
        let priced = cliques.values().zip(prices).filter(|(_, price)| *price > 0);
        let cliques = Vec::from_iter(priced.map(|(clique, price)| (clique.clone(), price)));
        let shares = shares.iter().map(|&share| solution.var_value(share)).collect();
        Some((shares, Cover { bound: self.bound(&cliques)?, cliques }))
    }

    /// ⌊total / m⌋, unless some cell costs nothing or some set is no clique.
    fn bound(&self, cliques: &[(Vec<u32>, u128)]) -> Option<usize> {
        let (mut costs, mut total) = (vec![0; self.sizes.len()], 0);
        for (clique, price) in cliques {
            let points = Vec::from_iter(clique.iter().map(|&cell| self.space.point(cell)));
            let attacks_earlier = |at: usize| {
                points[..at].iter().all(|p| *p != points[at] && share_line(p, &points[at]))
            };
            total += (0..points.len()).all(attacks_earlier).then_some(price)?;
            clique.iter().for_each(|&cell| costs[self.of_cell[cell as usize]] += price);
        }
        // A cell costs its orbit's cost over its orbit's size.
        let mut orbits = costs.iter().zip(&self.sizes);
        orbits.try_fold(0, |most: usize, (&cost, &size)| {
            Some(most.max((total * u128::from(size)).checked_div(cost)?.try_into().ok()?))
        })
    }

    /// For each orbit, the heaviest of some random cliques through it, if its shares exceed 1.
    fn heavy_cliques(&mut self, shares: &[f64], control: &Control) -> Vec<Vec<u32>> {
        let (space, mut found, mut scratch) = (self.space, Vec::new(), Vec::new());
        for start in self.examples.clone().into_iter().take_while(|_| !control.is_stopped()) {
            let cell = |&cell: &u32| (space.point(cell), shares[self.of_cell[cell as usize]]);
            let mut fitting = Vec::from_iter(space.attacked(start, &mut scratch).iter().map(cell));
            let first = cell(&start);
            fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
            let tries = (0..2 * space.dim).map(|_| self.grow(first, fitting.clone()));
            let heaviest = tries.max_by(|a, b| a.1.total_cmp(&b.1));
            found.extend(heaviest.filter(|(_, weight)| *weight > 1.0 + 1e-6).map(|best| best.0));
        }
        found
    }

    /// A maximal clique and its shares, from its first cell and those that it attacks, heaviest first.
    fn grow(&mut self, first: (Point, f64), mut fitting: Vec<(Point, f64)>) -> (Vec<u32>, f64) {
        let (mut clique, mut weight) = (vec![self.space.cell(&first.0)], first.1);
        while !fitting.is_empty() {
            // The first cells settle the shape, so each is the one of a few that leaves the most.
            let draws =
                if clique.len() <= self.space.dim { self.random.random_range(1..=4) } else { 0 };
            let left = |at: usize| -> f64 {
                let kept = fitting.iter().filter(|other| share_line(&fitting[at].0, &other.0));
                fitting[at].1 + kept.map(|other| other.1).sum::<f64>()
            };
            let drawn = (0..draws).map(|_| self.random.random_range(0..fitting.len()));
            let best = drawn.map(|at| (at, left(at))).max_by(|a, b| a.1.total_cmp(&b.1));
            self.work += (draws + 1) * fitting.len();
            let (point, share) = fitting.remove(best.map_or(0, |best| best.0));
            fitting.retain(|other| share_line(&point, &other.0));
            clique.push(self.space.cell(&point));
            weight += share;
        }
        (clique, weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cliques_that_reach_every_orbit_give_a_bound() {
        let space = Space::new(&Board::cube(3, 3).unwrap(), MAX_CELLS).unwrap();
        let bound = |cliques: &[(&[u32], u128)]| {
            let cliques = cliques.iter().map(|&(cells, price)| (cells.to_vec(), price));
            Orbits::new(space).unwrap().bound(&Vec::from_iter(cliques))
        };
        // A block has 3 of the 12 edges but only 1 of the 8 corners, and the corners are a clique.
        let (block, corners) = ([0, 1, 3, 4, 9, 10, 12, 13], [0, 2, 6, 8, 18, 20, 24, 26]);
        assert_eq!(bound(&[(&block, 5)]), Some(8));
        assert_eq!(bound(&[(&block, 8), (&corners, 1)]), Some(4));
        assert_eq!(bound(&[(&corners, 1)]), None);
        assert_eq!(bound(&[(&block, 1), (&[0, 5], 1)]), None);
        assert_eq!(bound(&[(&block, 1), (&[0, 0], 1)]), None);
    }
}
