//! One search with sums and one without, on the same problem.
//!
//! Sums make some trees a million times smaller, and others ten times slower, and a root does not
//! show which. So one search leads, and its rival gets a small share of the work. The first to end
//! ends both. They take turns by work and not by the clock, so the course is always the same.

use queens_board::Result;
use queens_job::Control;

use super::branch::Purpose;
use super::root::{Quota, Spot};
use super::search::Search;

/// The leader works this many times as long as its rival.
const SHARE: u64 = 12;

pub(crate) struct Race<'a, const ROOKS: usize> {
    /// It has the result, and counts the nodes of both.
    pub(crate) leader: Search<'a, ROOKS>,
    /// `None` if there can be no sums.
    rival: Option<Search<'a, ROOKS>>,
    /// Until the rival has begun.
    quota: Option<Quota>,
    /// Whether the search that leads, or that has won, is the one with sums.
    pub(crate) has_sums: bool,
}

impl<'a, const ROOKS: usize> Race<'a, ROOKS> {
    /// On all spots. `sums_lead` counts only where there can be sums.
    pub(crate) fn new(
        spots: &'a [Spot],
        quota: Quota,
        (purpose, limit): (Purpose, i128),
        sums_lead: bool,
        control: &Control,
    ) -> Self {
        let [mut leader, rival] =
            [sums_lead, !sums_lead].map(|sums| Search::new(spots, purpose, limit).with_sums(sums));
        leader.add(0..spots.len() as u32, quota, control);
        let has_sums = leader.has_sums();
        let rival = (has_sums != rival.has_sums()).then_some(rival);
        Self { leader, rival, quota: Some(quota), has_sums }
    }

    /// Does a round of the leader, and then the rival's share.
    pub(crate) fn advance(&mut self, control: &Control) -> Result<()> {
        let Self { leader, rival, quota, has_sums } = self;
        leader.advance(control)?;
        let Some(rival) = rival else { return Ok(()) };
        // A first round with sums takes about this much.
        let per_cell = if *has_sums { 0 } else { 200 };
        let first_round = |quota: Quota| (quota.rows as u64).pow(2) * per_cell;
        while !leader.is_finished()
            && !control.is_stopped()
            && SHARE * quota.map_or(rival.work, first_round) < leader.work
        {
            let nodes = rival.nodes;
            rival.lower_limit(leader.limit());
            match quota.take() {
                Some(quota) => rival.add(0..rival.spots() as u32, quota, control),
                None => rival.advance(control)?,
            }
            leader.nodes += rival.nodes - nodes;
            // Its solutions lie within the leader's limit, and its own limit is now below them.
            leader.best = rival.best.take().or(leader.best.take());
            leader.lower_limit(rival.limit());
            if rival.is_finished() {
                *has_sums ^= true;
                leader.give_up();
            }
        }
        Ok(())
    }
}
