//! Every best placement, and the best few.
//!
//! The order is that of the search, which is the same for any threads and back end.

use queens_board::{Answer, Error, Placement, Result, Status, bail};
use queens_job::{Batch, Control, Enumerable, Notation, Terms, Total, Visit};

use super::Problem;
use super::costs::Costs;
use super::steps::{SETUP_NODES, Steps};
use crate::relax::{Best, Purpose, Search};

/// The placements of one batch.
const BATCH: usize = 256;

/// What to do with the sets of spots that a round has found. It returns the limit from now on, and
/// a negative one ends the search.
type Take<'a> = &'a mut dyn FnMut(Vec<Best>) -> Result<i128>;

impl Costs<'_> {
    /// Visits each set of spots within the limit once. Its nodes, unless the control stops it.
    fn enumerate(&self, limit: i128, control: &Control, take: Take) -> Result<Option<u64>> {
        match self.quota.rooks {
            0 => self.enumerate_with::<0>(limit, control, take),
            _ => self.enumerate_with::<1>(limit, control, take),
        }
    }

    fn enumerate_with<const ROOKS: usize>(
        &self,
        limit: i128,
        control: &Control,
        take: Take,
    ) -> Result<Option<u64>> {
        let mut search = Search::<ROOKS>::new(&self.spots, Purpose::Prove, limit).for_all();
        search.add(0..self.spots.len() as u32, self.quota, control);
        while !search.is_finished() {
            search.advance(control)?;
            // What a round finds before it is cut short depends on the threads.
            if control.is_stopped() {
                return Ok(None);
            }
            let limit = take(search.take_found())?;
            search.lower_limit(limit);
        }
        Ok(Some(SETUP_NODES + search.nodes))
    }

    /// Hands over at most `left` placements of these sets. False if the list is to end.
    fn hand_over(
        &self,
        found: &[Best],
        mut left: usize,
        control: &Control,
        visit: Visit,
    ) -> Result<bool> {
        let mut placements = found.iter().flat_map(|found| self.labellings(found));
        loop {
            let batch: Vec<Placement> =
                placements.by_ref().take(left.min(BATCH)).collect::<Result<_>>()?;
            left -= batch.len();
            if batch.is_empty() {
                return Ok(true);
            }
            let (mut batch, Problem { goal, fixed, .. }) =
                (Batch::new(Notation::Scored, batch), self.problem);
            batch.terms = Some(Box::new(Terms { goal: *goal, fixed: fixed.clone() }));
            if !visit(batch) || control.is_stopped() {
                return Ok(false);
            }
        }
    }
}

impl Problem {
    /// Solves the problem. If it has an optimum, `more` goes on from there, and returns its status.
    fn after_optimum(
        &self,
        control: &Control,
        more: &mut dyn FnMut(&Costs, i128) -> Result<bool>,
    ) -> Result<(Answer, Status)> {
        let Some(costs) = Costs::new(self) else {
            let answer = Answer::without(Status::Infeasible, self.board().clone());
            return Ok((answer, Status::Complete));
        };
        let known = costs.cheapest(control, None)?;
        let answer = costs.answer(&known)?;
        let is_complete = match answer.status {
            Status::Optimal => {
                control.begin_stage("finding the others", 0, 0);
                more(&costs, known.lower)?
            }
            status => status == Status::Infeasible,
        };
        Ok((answer, if is_complete { Status::Complete } else { Status::Stopped }))
    }

    /// A best placement, and the number of them.
    pub fn solve_and_count(&self, control: &Control) -> Result<(Answer, Total)> {
        let mut partial = 0u128;
        let (answer, status) = self.after_optimum(control, &mut |costs, least| {
            let mut add = |found: Vec<Best>| {
                for found in &found {
                    let sum =
                        costs.labellings(found).total()?.and_then(|ways| partial.checked_add(ways));
                    partial =
                        sum.ok_or_else(|| Error::limit("the count is past the limit of 128 bits"))?;
                }
                control.set_found(partial);
                Ok(least)
            };
            Ok(costs.enumerate(least, control, &mut add)?.is_some())
        })?;
        Ok((answer, Total { status, partial }))
    }

    /// The `size` best placements, best first. Of those that tie with the last, it has the first
    /// that the search meets.
    pub fn top(self, size: usize) -> Result<Top> {
        if size > Top::MAX {
            bail!(Limit, "the best {size} are past the limit of {}", Top::MAX);
        }
        Ok(Top { problem: self, size })
    }
}

/// The best placements. Those that differ only in which pieces are the queens count separately.
impl Enumerable for Problem {
    fn total(&self, control: &Control) -> Result<Total> {
        Ok(self.solve_and_count(control)?.1)
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let mut list = |costs: &Costs, least| {
            let mut is_cut_short = false;
            let mut hand_over = |found: Vec<Best>| {
                let goes_on = costs.hand_over(&found, usize::MAX, control, visit)?;
                is_cut_short = !goes_on && control.is_stopped();
                Ok(if goes_on { least } else { -1 })
            };
            Ok(costs.enumerate(least, control, &mut hand_over)?.is_some() && !is_cut_short)
        };
        Ok(self.after_optimum(control, &mut list)?.1)
    }
}

/// The best few placements of a [`Problem`], to be listed.
///
/// ```
/// use queens_board::{Board, Scores};
/// use queens_exact::scored::Problem;
/// use queens_job::Control;
///
/// let board = Board::square(2)?.with_scores(Scores::from_rows([[1, 9], [3, 4]])?)?;
/// let best = queens_job::list(Problem::new(board, 1)?.with_rooks(0)?.top(2)?, &Control::new());
/// let scores: Result<Vec<_>, _> = best.map(|found| found.map(|found| found.score())).collect();
/// assert_eq!(scores?, [Some(9.into()), Some(4.into())]);
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Top {
    problem: Problem,
    size: usize,
}

impl Top {
    /// The most placements, which are held in memory until their order is known.
    pub const MAX: usize = 100_000;

    /// Searches under a rising limit. Each search hands over what lies above the last one's limit.
    fn list(
        &self,
        costs: &Costs,
        mut lower: i128,
        control: &Control,
        visit: Visit,
    ) -> Result<bool> {
        let (mut steps, mut left) = (Steps::new(1.0), self.size);
        while left > 0 && lower <= costs.most {
            let rise = steps.rise(costs.most - lower);
            let (mut kept, mut placements) = (Vec::<(Best, usize)>::new(), 0);
            let mut keep = |found: Vec<Best>| {
                for found in found.into_iter().filter(|found| found.cost >= lower) {
                    let ways = costs.labellings(&found).total()?.unwrap_or(u128::MAX);
                    kept.push((found, ways.min(left as u128) as usize));
                }
                kept.sort_by_key(|(found, _)| found.cost);
                placements = 0;
                kept.retain(|(_, ways)| {
                    let is_wanted = placements < left;
                    placements += ways * usize::from(is_wanted);
                    is_wanted
                });
                let dearest =
                    kept.last().filter(|_| placements >= left).map(|(found, _)| found.cost);
                Ok(dearest.map_or(lower + rise, |cost| if cost > lower { cost - 1 } else { -1 }))
            };
            let Some(nodes) = costs.enumerate(lower + rise, control, &mut keep)? else {
                return Ok(false);
            };
            let kept = Vec::from_iter(kept.into_iter().map(|(found, _)| found));
            if !costs.hand_over(&kept, left, control, visit)? {
                return Ok(!control.is_stopped());
            }
            (lower, left) = (lower + rise + 1, left.saturating_sub(placements));
            steps.note(rise, nodes, lower);
            control.set_found((self.size - left) as u128);
        }
        Ok(true)
    }
}

impl Enumerable for Top {
    fn total(&self, control: &Control) -> Result<Total> {
        let mut partial = 0;
        let status = self.each_batch(control, &mut |batch| {
            partial += batch.len() as u128;
            true
        })?;
        Ok(Total { status, partial })
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let mut list = |costs: &Costs, least| self.list(costs, least, control, visit);
        Ok(self.problem.after_optimum(control, &mut list)?.1)
    }
}
