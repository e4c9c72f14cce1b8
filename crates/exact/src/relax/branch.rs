//! Splits a node: on a thin sum if it has one. Otherwise it tries four splits at once, and takes the
//! one that leaves the least work.

use std::f32::consts::LOG2_E;
use std::sync::Arc;

use queens_job::Control;
use queens_job::simd::Engine;

use super::bound::Pruner;
use super::candidates::Candidates;
use super::float::{LANES, LEAST_EXPONENT, exp2};
use super::lattice::Lattice;
use super::masses::Factors;
use super::newton::Newton;
use super::node::{COLUMN, Decision, Node, ROW};
use super::outlook::Outlook;
use super::scaling::{Gains, MOST_SWEEPS, Scaling};
use super::sums::MAX_SUMS;
use super::trace::Step;

/// Sweeps from a parent's prices to its children's, with costs and without.
const SWEEPS: usize = 8;
const FIT_SWEEPS: usize = 6;
/// Those few sweeps stop short, so a child's prices go this many times as far.
const FIT_REACH: f32 = 1.2;
/// Without costs any temperature gives the same masses. This one leaves prices room both ways.
const FIT_TEMPERATURE: f32 = (1u64 << 36) as f32;
/// A proof writes its prices out, so they are kept short.
const PROOF_FIT_TEMPERATURE: f32 = 1024.0;
/// Below this, whole prices would be too coarse for the masses.
pub(super) const LEAST_TEMPERATURE: f32 = 64.0;

/// What a bit of entropy adds to log₂ of a subtree's size, where each node gets exact prices.
const GROWTH_WITH_SUMS: f32 = 0.3;

/// What a search is for, which decides its temperature and its branches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To fit the pieces, where no spot costs anything.
    Fit,
    /// To search everything within a low limit.
    Prove,
    /// To find something cheap soon, under a limit that may be loose.
    Dive,
}

/// Splits nodes. It holds only scratch space, so its results depend on the node alone.
#[derive(Debug)]
pub(super) struct Brancher<const ROOKS: usize> {
    engine: Engine,
    pub(super) purpose: Purpose,
    scaling: Scaling,
    pub(super) pruner: Pruner,
    /// Whether a split may say if a diagonal has a queen.
    pub(super) splits_diagonals: bool,
    candidates: Candidates,
    pub(super) newton: Newton,
    lattice: Lattice,
    /// Dead nodes, whose memory the next children take.
    spare: Vec<Node<ROOKS>>,
}

impl<const ROOKS: usize> Brancher<ROOKS> {
    pub(super) fn new(purpose: Purpose, engine: Engine) -> Self {
        let (scaling, pruner, candidates, newton, lattice, spare) = Default::default();
        let splits_diagonals = ROOKS > 0;
        Self {
            engine,
            purpose,
            scaling,
            pruner,
            splits_diagonals,
            candidates,
            newton,
            lattice,
            spare,
        }
    }

    /// Finds good prices for a node that has none, cooling as its bound rises. False if it has no
    /// solution within the limit.
    pub(super) fn warm_up(
        &mut self,
        node: &mut Node<ROOKS>,
        limit: i64,
        control: &Control,
    ) -> bool {
        let coldest = limit as f32 / 1e5;
        let mut passes_left =
            if self.purpose == Purpose::Fit && !node.has_slacks() { 4 } else { 1 };
        node.temperature = match (self.purpose, &self.pruner.trace) {
            (Purpose::Fit, None) => FIT_TEMPERATURE,
            (Purpose::Fit, Some(_)) => PROOF_FIT_TEMPERATURE,
            _ => limit as f32 / 8.0,
        };
        while self.pruner.prune(node, limit) {
            let wanted = self.temperature_for(node, limit).max(coldest);
            passes_left -= i32::from(node.temperature <= wanted * 1.1);
            if passes_left < 0 || node.is_solved() || control.is_stopped() {
                return self.settle(node, limit);
            }
            node.temperature = node.temperature.min(wanted.max(node.temperature / 2.0));
            self.scaling.masses.load(node);
            self.scaling.run(self.engine, node, &[], MOST_SWEEPS);
            self.scaling.reprice(0, 1.0, node);
        }
        false
    }

    /// Prunes a node, and again at better prices if it is large and has sums. False if it is dead.
    pub(super) fn prune(&mut self, node: &mut Node<ROOKS>, limit: i64) -> bool {
        self.pruner.prune(node, limit) && self.settle(node, limit)
    }

    fn settle(&mut self, node: &mut Node<ROOKS>, limit: i64) -> bool {
        if !node.has_slacks() || node.is_settled || node.is_solved() {
            return true;
        }
        self.run_newton(node, limit);
        self.pruner.prune(node, limit)
    }

    /// Returns the entropy, which is least for a node that seems dead.
    fn run_newton(&mut self, node: &mut Node<ROOKS>, limit: i64) -> f32 {
        let found = self.newton.solve(self.engine, node, limit);
        let entropy = found.unwrap_or(node.entropy);
        let is_large = node.sums.as_ref().is_some_and(|sums| entropy > sums.policy.least_entropy);
        (node.entropy, node.is_settled) = (if is_large { entropy } else { 0.0 }, true);
        found.unwrap_or(f32::MIN)
    }

    /// Both sides of a split on a thin sum, if the node has one. The side of more entropy is first.
    fn sides_of_sum(
        &mut self,
        node: &Node<ROOKS>,
        limit: i64,
    ) -> Option<[(Decision, Node<ROOKS>); 2]> {
        let sums = node
            .sums
            .as_ref()
            .filter(|sums| node.has_slacks() && sums.priced().len() < MAX_SUMS)?;
        let spread = self.newton.spread(self.engine, node, limit)?;
        let above = self.lattice.thinnest(self.engine, &spread, sums.policy.thickest)?;
        let mut sides = [above.opposite(), above].map(|sum| {
            let mut child = self.spare.pop().unwrap_or_default();
            child.copy_from(node);
            child.sums = Some(Arc::new(sums.and([sum])));
            (self.run_newton(&mut child, limit), child)
        });
        sides.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(sides.map(|(_, child)| (Decision::Sum, child)))
    }

    /// A hot node converges quickly, but its bound is blurred by about the temperature in each row.
    /// That blur should be small beside the room under the limit, and beside the bound itself.
    fn temperature_for(&self, node: &Node<ROOKS>, limit: i64) -> f32 {
        let by_room = (limit - node.bound) as f32 / 30.0;
        let by_bound =
            node.bound.max(limit / 6) as f32 * 0.7 / (node.ends[ROW] + node.placed.len()) as f32;
        match self.purpose {
            Purpose::Fit => node.temperature,
            Purpose::Prove => by_room.max(LEAST_TEMPERATURE),
            Purpose::Dive => by_room.min(by_bound).max(LEAST_TEMPERATURE),
        }
    }

    /// Pushes the children that may hold a solution within the limit.
    pub(super) fn split(
        &mut self,
        mut node: Node<ROOKS>,
        limit: i64,
        stack: &mut Vec<Node<ROOKS>>,
    ) {
        for (_, mut child) in self.sides(&mut node, limit).into_iter().flatten().rev() {
            if self.prune(&mut child, limit) { stack.push(child) } else { self.spare.push(child) }
        }
        self.spare.push(node);
    }

    /// Both sides of the best split, not yet pruned, unless it finds the node to be dead.
    ///
    /// The side that places a piece is the first: it finds solutions sooner than the side that
    /// constrains less, and sooner than the side with the lower bound.
    pub(super) fn sides(
        &mut self,
        node: &mut Node<ROOKS>,
        limit: i64,
    ) -> Option<[(Decision, Node<ROOKS>); 2]> {
        if let Some(sides) = self.sides_of_sum(node, limit) {
            return Some(sides);
        } else if !node.has_slacks() {
            node.temperature =
                self.temperature_for(node, limit).clamp(node.temperature * 0.6, node.temperature);
        }
        self.scaling.masses.load(node);
        let (masses, has_costs) = (&self.scaling.masses, self.purpose != Purpose::Fit);
        let (decisions, entropy) =
            self.candidates.choose(node, masses, has_costs, self.splits_diagonals);
        let sweeps = if has_costs { SWEEPS } else { FIT_SWEEPS };
        let gains = self.scaling.run(self.engine, node, &decisions, sweeps);
        let room = (limit - node.reduced_from) as f32 / node.temperature;
        let (mut entropy, mut growth) = (entropy, 1.0);
        if node.has_slacks() {
            let factors = Factors::of(&self.scaling.masses.powers, node).lines;
            let slacks: f32 = factors[node.ends[COLUMN]..].iter().sum();
            (entropy, growth) = (entropy + LOG2_E * slacks, GROWTH_WITH_SUMS);
        }
        let sizes = subtree_sizes(&gains, entropy, room, growth);
        let work = |lane: usize| sizes[lane] + sizes[lane + 1];
        let chosen =
            (0..LANES).step_by(2).min_by(|&a, &b| work(a).total_cmp(&work(b))).unwrap_or(0);

        // Where another split has a dead side, both children can take its other side for free.
        let mut implied = [None; LANES];
        for lane in (0..LANES).filter(|&lane| lane & !1 != chosen && sizes[lane] == 0.0) {
            let child = self.child(node, lane, &[Some(decisions[lane])]);
            if self.pruner.is_hopeless(&child, limit) {
                implied[lane] = Some(decisions[lane ^ 1]);
                self.pruner
                    .trace
                    .iter_mut()
                    .for_each(|trace| trace.push(Step::Dead(decisions[lane])));
            }
            self.spare.push(child);
            if implied[lane].is_some() && implied[lane ^ 1].is_some() {
                return None;
            }
        }
        Some([chosen, chosen + 1].map(|lane| {
            implied[chosen] = Some(decisions[lane]);
            (decisions[lane], self.child(node, lane, &implied))
        }))
    }

    pub(super) fn outlook(&mut self, node: &Node<ROOKS>) -> Outlook {
        Outlook::of(node, &mut self.scaling.masses)
    }

    /// Gives nodes their odds, if there are no costs.
    pub(super) fn rate(&mut self, nodes: &mut [Node<ROOKS>]) {
        for node in nodes {
            if self.purpose == Purpose::Fit {
                node.odds = if node.is_solved() { f32::MAX } else { self.outlook(node).odds };
            }
        }
    }

    /// Keeps a node's memory for the next child.
    pub(super) fn recycle(&mut self, node: Node<ROOKS>) {
        self.spare.push(node);
    }

    /// The node under some decisions, at the prices that a lane ended with.
    fn child(
        &mut self,
        node: &Node<ROOKS>,
        lane: usize,
        decisions: &[Option<Decision>],
    ) -> Node<ROOKS> {
        let mut child = self.spare.pop().unwrap_or_default();
        child.copy_from(node);
        let reach = if self.purpose == Purpose::Fit { FIT_REACH } else { 1.0 };
        self.scaling.reprice(lane, reach, &mut child);
        for &decision in decisions.iter().flatten() {
            child.decide(node, decision);
        }
        child
    }
}

/// A guess at each lane's subtree, relative to its parent's; 0 where its bound passes the limit.
/// A bit of entropy adds `growth` to its logarithm.
fn subtree_sizes(gains: &Gains, entropy: f32, room: f32, growth: f32) -> [f32; LANES] {
    let mut sizes = [0.0; LANES];
    for (lane, size) in sizes.iter_mut().enumerate().filter(|&(lane, _)| gains.bound[lane] <= room)
    {
        *size = exp2((-(gains.smooth[lane] + entropy) * growth).clamp(LEAST_EXPONENT, 20.0));
    }
    sizes
}
