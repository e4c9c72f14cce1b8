//! The bound from priced cliques, at a node of the search.
//!
//! Give cliques any prices that are not negative, and let a cell's *deficit* be what the prices of the
//! cliques through it lack to 1. Each queen is then paid for by its own cliques and its own deficit,
//! so the queens are at most the sum of all prices and all deficits. That sum is exact, in integers.
//!
//! The best prices solve the linear program of [`cover`](crate::largest::cover), but a node has no
//! symmetry to shrink that. It takes its parent's prices instead, and improves them by coordinate
//! descent on the *augmented Lagrangian*, whose multipliers are the cells' shares of a queen.

use queens_general::set::Set;
use queens_job::Control;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::graph::Graph;

/// Prices and shares run from 0 to this, so no sum of them comes near 2^63.
const ONE: i64 = 1 << 20;
/// How far a deficit moves a share.
const PULL: i64 = 2;
/// The most rounds of new cliques at a node, and the sweeps of each.
const ROUNDS: usize = 6;
const SWEEPS: usize = 16;

#[derive(Clone)]
pub(super) struct Prices {
    /// Each as its vertices in order, and its price.
    cliques: Vec<(Vec<usize>, i64)>,
    shares: Vec<i64>,
    random: Random,
}

impl Prices {
    pub(super) fn new(vertices: usize) -> Self {
        let (shares, random) = (vec![ONE / 8; vertices], Random::seed_from_u64(0));
        Self { cliques: Vec::new(), shares, random }
    }

    /// A number of queens that the free cells cannot exceed. It tries to get that below `wanted`.
    pub(super) fn bound<const WORDS: usize>(
        &mut self,
        graph: &Graph<WORDS>,
        free: Set<WORDS>,
        wanted: usize,
        control: &Control,
    ) -> usize {
        let (cells, mut bound) = (Vec::from_iter(free.iter()), usize::MAX);
        // Until there have been a few rounds, the shares say little.
        let warm_up = if self.cliques.is_empty() { ROUNDS } else { 0 };
        for round in 0..warm_up + ROUNDS {
            self.renew(graph, free, round == 0);
            self.descend(&cells);
            let prices: i64 = self.cliques.iter().map(|(_, price)| price).sum();
            let deficits = self.deficits();
            let deficit: i64 = cells.iter().map(|&cell| deficits[cell].max(0)).sum();
            bound = bound.min(((prices + deficit) / ONE) as usize);
            let queens: i64 = cells.iter().map(|&cell| self.shares[cell]).sum();
            let is_hopeless = round >= warm_up && queens > wanted as i64 * ONE + ONE / 4;
            if bound < wanted || is_hopeless || control.is_stopped() {
                break;
            }
        }
        bound
    }

    /// Negative where a cell's cliques cost more than 1.
    fn deficits(&self) -> Vec<i64> {
        let mut deficits = vec![ONE; self.shares.len()];
        for (clique, price) in &self.cliques {
            clique.iter().for_each(|&cell| deficits[cell] -= price);
        }
        deficits
    }

    /// Keeps the cliques that have a price, and adds some whose shares are too large. If the free
    /// cells are new, each clique first loses the others, and grows where it then can.
    fn renew<const WORDS: usize>(&mut self, graph: &Graph<WORDS>, free: Set<WORDS>, is_new: bool) {
        let Self { cliques, shares, random } = self;
        let mut grow = |clique: &mut Vec<usize>| {
            let mut fitting = clique.iter().fold(free, |all, &cell| all & graph.attacks[cell]);
            // Chance in the second cell gives each round other cliques.
            let mut luck = |len| if len == 1 { random.random_range(32..288) } else { 1 };
            while let Some(cell) = fitting.iter().max_by_key(|&at| shares[at] * luck(clique.len()))
            {
                clique.push(cell);
                fitting = fitting & graph.attacks[cell];
            }
            clique.sort_unstable();
        };
        cliques.retain(|(clique, price)| *price > 0 && clique.iter().any(|&at| free.contains(at)));
        for (clique, _) in cliques.iter_mut().filter(|_| is_new) {
            clique.retain(|&cell| free.contains(cell));
            grow(clique);
        }
        for cell in free.iter().filter(|&cell| shares[cell] > ONE / 100) {
            let mut clique = vec![cell];
            grow(&mut clique);
            if clique.iter().map(|&cell| shares[cell]).sum::<i64>() > ONE + ONE / 20 {
                cliques.push((clique, 0));
            }
        }
        cliques.sort_unstable();
        cliques.dedup_by(|later, kept| {
            later.0 == kept.0 && {
                kept.1 = ONE.min(kept.1 + later.1);
                true
            }
        });
    }

    /// Each sweep moves each price so that its clique would get about one queen, and then the shares.
    fn descend(&mut self, cells: &[usize]) {
        // What each share would become at the present prices.
        let mut next = self.deficits();
        cells.iter().for_each(|&cell| next[cell] = self.shares[cell] + PULL * next[cell]);
        for _ in 0..SWEEPS {
            for (clique, price) in &mut self.cliques {
                let shares = clique.iter().map(|&cell| next[cell].max(0));
                let (sum, holders) = shares.fold((0, 1), |(s, n), x| (s + x, n + i64::from(x > 0)));
                let rise = ((sum - ONE) / (PULL * holders)).clamp(-*price, ONE - *price);
                *price += rise;
                clique.iter().for_each(|&cell| next[cell] -= PULL * rise);
            }
            for &cell in cells {
                let share = next[cell].clamp(0, ONE);
                next[cell] += share - std::mem::replace(&mut self.shares[cell], share);
            }
        }
    }
}
