//! Finds the cheapest placement and proves it, by searches under a rising limit.
//!
//! A search costs exponentially more as its limit rises, and a low limit removes most cells. So
//! it pays to ask for a cost just above what is proved impossible, and to raise that limit until
//! a search finds something, which is then the optimum. Each failure raises the proved bound.

use queens_board::Result;
use queens_job::Control;

use super::beam::{BEAM_FIRST_SIDE, Beams};
use super::costs::Costs;
use super::improve::Neighbourhoods;
use super::steps::{SETUP_NODES, Steps};
use super::{moments, small};
use crate::relax::{Best, Purpose, Quota, Race};

/// What is known of the cheapest placement.
#[derive(Debug, Clone, Default)]
pub(super) struct Knowledge {
    pub(super) best: Option<Best>,
    /// No placement costs less.
    pub(super) lower: i128,
    pub(super) nodes: u64,
    /// Whether [`moments`] has looked at the board, and whether its bound must stay unused, as in a
    /// proof for VeriPB.
    pub(super) has_tried_moments: bool,
    pub(super) is_certified: bool,
    /// Whether sums of diagonals pay on this board, so that the search with them should lead.
    pub(super) sums_lead: bool,
}

/// The searches of one board.
pub(super) struct Optimizer<'a, const ROOKS: usize> {
    pub(super) costs: &'a Costs<'a>,
    pub(super) control: &'a Control,
}

/// A board that takes more nodes than this gets the bound from [`moments`], and a small one is left
/// to the row-by-row search.
const EASY_BOARD_NODES: u64 = 500;
/// With queens alone that bound is cheap and brings in sums, so it comes sooner.
const EASY_QUEENS_NODES: u64 = 300;

impl<const ROOKS: usize> Optimizer<'_, ROOKS> {
    /// Works until `known` is exact or the control stops. `follow` sees each bound that a search
    /// has raised.
    pub(super) fn run(
        &self,
        known: &mut Knowledge,
        follow: &mut dyn FnMut(&Knowledge) -> Result<()>,
    ) -> Result<()> {
        let Quota { rows: side, gaps, .. } = self.costs.quota;
        let (mut beams, mut neighbourhoods) = (Beams::new(self.costs), Neighbourhoods::new(side));
        self.report(known);
        if side < BEAM_FIRST_SIDE || !beams.run(self, known)? {
            // A short dive settles an easy board, and gives a hard one a good placement.
            self.search(known, Purpose::Dive, self.ceiling(known), 3 * side as u64, &mut beams)?;
        }
        let mut steps = Steps::new((self.ceiling(known) - known.lower) as f64 / 10.0);
        let budget = if side <= small::MAX_SIDE && gaps == 0 { EASY_BOARD_NODES } else { u64::MAX };
        while self.is_open(known) {
            if known.nodes > budget {
                self.finish_small_board(known);
                break;
            }
            let (room, before) = (self.ceiling(known) - known.lower, known.nodes);
            beams.is_urgent = room as f64 > 4.0 * steps.step.max(known.sums_lead.into());
            // Where the best is likely to stand, a search below it only adds to the last one.
            let is_last = beams.agree_with(known) && room as f64 <= 2.5 * steps.step;
            let rise = if is_last { room } else { steps.rise(room) };
            if !self.search(known, Purpose::Prove, known.lower + rise, budget, &mut beams)? {
                steps = Steps::new((self.ceiling(known) - known.lower) as f64 / 10.0);
                continue;
            }
            follow(known)?;
            let nodes = known.nodes - before;
            steps.note(rise, nodes, known.lower);
            if !beams.agree_with(known) {
                neighbourhoods.improve(self, known, nodes / 4)?;
            }
        }
        Ok(())
    }

    fn finish_small_board(&self, known: &mut Knowledge) {
        let Costs { spots, quota, .. } = self.costs;
        let better = small::cheapest(spots, *quota, self.ceiling(known), self.control);
        known.best = better.or(known.best.take());
        if !self.control.is_stopped() {
            known.lower = self.ceiling(known) + 1;
        }
    }

    /// The highest cost that is still of interest.
    pub(super) fn ceiling(&self, known: &Knowledge) -> i128 {
        known.best.as_ref().map_or(self.costs.most, |best| best.cost - 1)
    }

    pub(super) fn is_open(&self, known: &Knowledge) -> bool {
        known.lower <= self.ceiling(known) && !self.control.is_stopped()
    }

    /// Tells a watcher what is known.
    pub(super) fn report(&self, known: &Knowledge) {
        let Self { costs, control } = self;
        let score = known.best.as_ref().map(|best| costs.score(best.cost));
        if let Some((best, score)) = known.best.as_ref().zip(score) {
            control.set_best(score, || {
                let placement = costs.placement(best);
                move || placement.clone()
            });
        }
        let (bound, nodes) = (costs.score(known.lower), known.nodes);
        control.set_bound(bound);
        control.set_nodes(nodes);
        let best = score.map_or("none yet".into(), |score| score.to_string());
        control.set_note(format!("best {best}, bound {bound}, {nodes} nodes"));
    }

    /// Searches the whole board within a limit, for about `budget` nodes at most. False if it
    /// leaves off, as it also does when a far cheaper placement or a bound past the limit turns up.
    fn search(
        &self,
        known: &mut Knowledge,
        purpose: Purpose,
        limit: i128,
        budget: u64,
        beams: &mut Beams,
    ) -> Result<bool> {
        let Costs { spots, quota, .. } = self.costs;
        let mut race =
            Race::<ROOKS>::new(spots, *quota, (purpose, limit), known.sums_lead, self.control);
        let (before, mut work) = (known.nodes + SETUP_NODES, 0);
        loop {
            let search = &mut race.leader;
            known.best = search.best.take().or(known.best.take());
            known.nodes = before + search.nodes;
            if !search.is_finished() {
                let done = search.work - std::mem::replace(&mut work, search.work);
                beams.keep_up(done, self, known)?;
                search.lower_limit(self.ceiling(known));
            }
            known.lower = known.lower.max(search.lower_bound());
            known.sums_lead = race.has_sums;
            let easy_nodes = if ROOKS == 0 { EASY_QUEENS_NODES } else { EASY_BOARD_NODES };
            let is_hard = purpose == Purpose::Prove && known.nodes > easy_nodes;
            let has_moments = is_hard && self.try_moments(known, beams);
            self.report(known);
            let is_pointless = known.lower > limit || !self.is_open(known) || has_moments;
            let is_over = search.nodes >= budget || search.is_coarse() || is_pointless;
            if is_over || search.is_finished() {
                return Ok(search.is_finished());
            }
            race.advance(self.control)?;
        }
    }

    /// Where the total depends on the diagonals alone, their bound is often exact, and sums of them
    /// pay. True if the search should start again with sums.
    fn try_moments(&self, known: &mut Knowledge, beams: &mut Beams) -> bool {
        let is_new = !std::mem::replace(&mut known.has_tried_moments, true);
        let bound = is_new.then(|| moments::bound(self.costs));
        let Some(bound) = bound.flatten() else { return false };
        if !known.is_certified {
            known.lower = known.lower.max(bound);
        }
        // Only a placement may be missing now. Sums find one sooner than beams do.
        if !known.is_certified && ROOKS > 0 {
            beams.end_head_start();
        }
        ROOKS == 0 && !std::mem::replace(&mut known.sums_lead, true)
    }
}
