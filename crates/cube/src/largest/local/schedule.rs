//! Which families get the heats of each round, and how long those are.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Random;
use super::heat::Family;
use crate::lattice::filling_moduli;
use crate::space::Space;

/// The family in place r has the weight 1/r². The best placement would always come first, yet
/// seldom gains, so it has this weight instead.
const WEIGHT_OF_BEST: f32 = 0.2;
/// A heat has one step for this many of all earlier heats.
const SLOW_GROWTH: u64 = 32;

pub(super) struct Plan {
    /// How many heats come before it.
    pub(super) number: usize,
    pub(super) family: Family,
    pub(super) seed: u64,
    /// The steps of all earlier heats.
    pub(super) start: u64,
    pub(super) steps: u64,
}

pub(super) struct Schedule {
    /// Each family but [`Family::Best`], and the most queens that it has reached.
    records: Vec<(Family, usize)>,
    random: Random,
    least_steps: u64,
    heats: usize,
    spent: u64,
}

impl Schedule {
    /// The moduli run from the last below the side that fills its cube to the second from it on.
    pub(super) fn new(space: &Space, seed: u64, least_steps: u64, has_given: bool) -> Self {
        let (below, mut above) = filling_moduli(space.side, space.dim);
        let moduli = below.max(1 << space.dim)..=above.nth(1).unwrap_or(space.side);
        let families = has_given.then_some(Family::Given).into_iter().chain([Family::Symmetric]);
        let families = families.chain(moduli.map(Family::Linear));
        let records = families.map(|family| (family, 0)).collect();
        Self { records, random: Random::seed_from_u64(seed), least_steps, heats: 0, spent: 0 }
    }

    /// The steps of all heats planned so far.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn credit(&mut self, family: Family, queens: usize) {
        if let Some((_, record)) = self.records.iter_mut().find(|(own, _)| *own == family) {
            *record = queens.max(*record);
        }
    }

    /// The next heats. In the first round each family has one.
    pub(super) fn round(&mut self) -> Vec<Plan> {
        let mut ranked = self.records.clone();
        ranked.sort_by_key(|&(_, record)| Reverse(record));
        let by_place =
            (1..).zip(ranked).map(|(place, (family, _))| (family, 1.0 / (place * place) as f32));
        let mut weights = vec![(Family::Best, WEIGHT_OF_BEST)];
        weights.extend(by_place);
        let families: Vec<Family> = if self.heats == 0 {
            weights.iter().map(|&(family, _)| family).collect()
        } else {
            let mut draw = || weights.choose_weighted(&mut self.random, |&(_, weight)| weight).ok();
            (0..(self.heats / 4).max(16))
                .filter_map(|_| draw())
                .map(|&(family, _)| family)
                .collect()
        };
        let plan = |family| {
            let (start, steps) = (self.spent, (self.spent / SLOW_GROWTH).max(self.least_steps));
            self.spent = start.saturating_add(steps);
            self.heats += 1;
            Plan { number: self.heats - 1, family, seed: self.random.random(), start, steps }
        };
        families.into_iter().map(plan).collect()
    }
}
