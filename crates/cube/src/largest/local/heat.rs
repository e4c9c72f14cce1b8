//! One heat: many starts of one family get a short trial, and the best of them ever longer ones.
//!
//! This is *successive halving*, with a rate of [`THINNING`] in place of 2.

use std::cmp::Reverse;

use queens_job::Control;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::anneal::{Temper, anneal};
use super::patch::{MAX_ROOM, PatchMaker};
use super::subgroup::Subgroup;
use crate::lattice::Lattice;
use crate::linear::with_slope;
use crate::space::Point;

/// Each stage keeps one in this many entrants, and gives each as many times the moves.
const THINNING: u64 = 4;

/// Where the starts of a heat come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// The best placement so far.
    Best,
    /// The placement that the caller gave.
    Given,
    /// The empty cube, with a random symmetry imposed.
    Symmetric,
    /// Random lattices of this modulus.
    Linear(u32),
}

struct Entrant {
    queens: Vec<u32>,
    symmetry: Subgroup,
}

pub(super) struct Heat<'a> {
    pub(super) patch_maker: PatchMaker<'a>,
    pub(super) random: Random,
    /// The steps that the whole search has left for this heat. It ends early without them.
    pub(super) steps_left: u64,
    pub(super) control: &'a Control,
    pub(super) best: Vec<u32>,
    /// Hears of each larger `best`, since the heats of a long search take long.
    pub(super) on_gain: &'a dyn Fn(&[u32]),
}

impl Heat<'_> {
    /// Spends about `steps`, in trials of at least `shortest`, and leaves its result in `best`.
    /// `base` is the start of a family that has only one.
    pub(super) fn run(&mut self, family: Family, base: &[u32], steps: u64, shortest: u64) {
        let most_stages = 1 + (steps / shortest / 4).max(1).ilog(THINNING);
        let stages = self.random.random_range(most_stages.div_ceil(2)..=most_stages);
        let mut moves = steps / u64::from(stages + 1) / THINNING.pow(stages - 1);
        let mut entrants: Vec<Entrant> = Vec::new();
        for stage in (0..stages).rev() {
            let count = THINNING.pow(stage) as usize;
            let mut earlier = std::mem::take(&mut entrants).into_iter();
            for _ in 0..count {
                if self.steps_left == 0 || self.control.is_stopped() {
                    return;
                }
                let mut entrant = earlier.next().unwrap_or_else(|| self.start(family, base));
                self.improve(&mut entrant, moves);
                let rank = entrants.partition_point(|e| e.queens.len() >= entrant.queens.len());
                entrants.insert(rank, entrant);
                entrants.truncate(count.div_ceil(THINNING as usize));
            }
            moves *= THINNING;
        }
        // The winner may gain once its symmetry is lifted.
        let mut winner = Entrant { queens: self.best.clone(), symmetry: Subgroup::none() };
        self.improve(&mut winner, moves / THINNING);
    }

    fn start(&mut self, family: Family, base: &[u32]) -> Entrant {
        match family {
            Family::Best | Family::Given => {
                Entrant { queens: base.to_vec(), symmetry: Subgroup::none() }
            }
            Family::Symmetric => {
                let symmetry = Subgroup::random(self.patch_maker.space.dim, &mut self.random);
                Entrant { queens: Vec::new(), symmetry }
            }
            Family::Linear(modulus) => {
                let draws = (0..self.random.random_range(1..=3)).map(|_| self.linear(modulus));
                let largest = draws.min_by_key(|entrant| Reverse(entrant.queens.len()));
                largest.unwrap_or_else(|| self.linear(modulus))
            }
        }
    }

    /// The points of a random lattice, less those that earlier ones attack.
    fn linear(&mut self, modulus: u32) -> Entrant {
        let (space, random) = (self.patch_maker.space, &mut self.random);
        let powers = || (0..space.dim).rev().map(|power| 1 << power).collect();
        let slopes = (0..16).find_map(|_| random_slopes(modulus, space.dim, random));
        let offset = random.random_range(0..modulus);
        let mut lattice = Lattice { modulus, slopes: slopes.unwrap_or_else(powers), offset };
        let mut symmetry = Subgroup::none();
        let twice_centre = lattice.slopes.iter().sum::<u32>() * (space.side - 1) % modulus;
        if let Some(centre) = (0..modulus).find(|centre| 2 * centre % modulus == twice_centre)
            && random.random_ratio(1, 4)
        {
            lattice.offset = centre;
            symmetry = Subgroup::of_lattice(&lattice, random);
        }
        // A lattice repeats itself on a larger board, so one period, anywhere, goes first.
        let slack = space.side.saturating_sub(modulus);
        let corner: Point = std::array::from_fn(|_| random.random_range(0..=slack));
        let (mut period, mut rest) = (Vec::new(), Vec::new());
        lattice.for_each_point(space.side, |point| {
            let is_inside = (0..space.dim).all(|i| point[i].wrapping_sub(corner[i]) < modulus);
            if is_inside { &mut period } else { &mut rest }.push(space.cell(point));
        });
        period.append(&mut rest);
        Entrant { queens: self.patch_maker.place(&period), symmetry }
    }

    fn improve(&mut self, entrant: &mut Entrant, moves: u64) {
        let moves = moves.min(self.steps_left).min(u64::from(u32::MAX / 2));
        self.steps_left -= moves;
        let random = &mut self.random;
        // No one setting suits every cube, so each trial draws its own, evenly in the logarithm.
        let mut between = |least: usize, most: usize| {
            let factor =
                libm::pow((most as f32 / least as f32).into(), random.random::<f32>().into());
            (least as f32 * factor as f32) as usize
        };
        let queens = entrant.queens.len() / entrant.symmetry.order();
        let room = if queens == 0 { MAX_ROOM } else { between(4 * queens, 32 * queens) };
        let temper = Temper { daring: between(10, 500) as f32 * 1e-4, rest: between(2, 16) as u32 };
        let room = room.min(MAX_ROOM).min(moves as usize / 4);
        if let Some(patch) =
            self.patch_maker.patch(&entrant.queens, &entrant.symmetry, room, random)
        {
            entrant.queens = anneal(&patch, moves as u32, temper, random, self.control);
        }
        if entrant.queens.len() > self.best.len() {
            (self.on_gain)(&entrant.queens);
        }
        if entrant.queens.len() >= self.best.len() {
            self.best.clone_from(&entrant.queens);
        }
    }
}

/// Slopes of which no signed sum is 0, so that no two points touch. The last is 1.
fn random_slopes(modulus: u32, dim: usize, random: &mut Random) -> Option<Vec<u32>> {
    let mut sums = vec![false; modulus as usize];
    sums[0] = true;
    let mut slopes = vec![1];
    while slopes.len() < dim {
        sums = with_slope(&sums, slopes[0] as usize);
        let free: Vec<u32> = (1..modulus).filter(|&slope| !sums[slope as usize]).collect();
        slopes.insert(0, *free.choose(random)?);
    }
    Some(slopes)
}
