//! Proofs for VeriPB of a completion, and of the first solution.

use std::path::Path;

use queens_board::{Answer, Board, Placement, Result, Status};
use queens_certificate::{Certificate, Conclusion, Log, Objective, Square, Statement, Text};
use queens_job::Control;

use super::local::Gap;
use super::{Completion, First};
use crate::relax::{Quota, Refutation, Spot};

fn begin(
    name: &Path,
    given: &Placement,
    objective: Objective,
) -> Result<(Certificate, Square, Log)> {
    let statement = Statement { given, queens: given.board.side(), rooks: 0, objective };
    let (certificate, square) = Certificate::of_square(name, &statement)?;
    let log = certificate.log()?;
    Ok((certificate, square, log))
}

/// Derives a clause whose negation leaves only the gap. False if the control stops it first.
fn refute(
    gap: &Gap,
    clause: &Text,
    has_sums: bool,
    square: &Square,
    log: &mut Log,
    control: &Control,
) -> Result<bool> {
    let spots = &Vec::from_iter(gap.free_cells().map(Spot::free));
    let quota = Quota::queens(gap.rows.len());
    Refutation { square, spots, quota, limit: None, clause, has_sums }.write(log, control)
}

impl Completion {
    /// Solves it, and writes `NAME.opb` and `NAME.pbp`. The answer claims no more than that proof.
    pub fn solve_with_proof(&self, name: &Path, control: &Control) -> Result<Answer> {
        let (certificate, square, mut log) = begin(name, self.given(), Objective::None)?;
        let (mut answer, has_sums) = self.search(control)?;
        if answer.status == Status::Infeasible
            && !refute(&self.gap(), &Text::default(), has_sums, &square, &mut log, control)?
        {
            answer.status = Status::Stopped;
        }
        let conclusion = match answer.status {
            Status::Infeasible => Conclusion::Infeasible,
            _ => Conclusion::Solution(answer.placement.as_ref()),
        };
        certificate.publish(log, conclusion).map(|()| answer)
    }
}

/// Follows the search for the first solution, with a clause for each column that it has refuted.
pub(super) struct Follower {
    side: usize,
    certificate: Certificate,
    square: Square,
    log: Log,
    /// The columns, from 1, of the rows whose earlier columns are refuted.
    prefix: Vec<u32>,
    /// In the next row, this many are.
    refuted: u32,
}

impl Follower {
    pub(super) fn new(name: &Path, side: usize) -> Result<Self> {
        let empty = Placement::empty(Board::square(side)?);
        let (certificate, square, log) = begin(name, &empty, Objective::Order)?;
        Ok(Self { side, certificate, square, log, prefix: Vec::new(), refuted: 0 })
    }

    /// Comes as far as the search has, unless the control stops it.
    pub(super) fn catch_up(
        &mut self,
        prefix: &[u32],
        refuted: u32,
        control: &Control,
    ) -> Result<()> {
        loop {
            let row = self.prefix.len();
            if prefix.get(row) == Some(&(self.refuted + 1)) {
                self.prefix.push(std::mem::take(&mut self.refuted) + 1);
            } else if row == prefix.len() && self.refuted == refuted
                || !self.refute_next(control)?
            {
                return Ok(());
            }
        }
    }

    fn refute_next(&mut self, control: &Control) -> Result<bool> {
        let proved = (0..).zip(self.prefix.iter().map(|column| column - 1));
        let next = (self.prefix.len() as u32, self.refuted);
        // Unit propagation refutes an attacked cell.
        if Gap::new(self.side, proved.clone(), []).free_cells().any(|cell| cell == next) {
            let (queens, mut clause) = (proved.chain([next]), Text::default());
            queens.clone().for_each(|queen| self.square.put_piece(clause.put(" 1 ~"), queen));
            let gap = Gap::new(self.side, queens, []);
            if !refute(&gap, &clause, true, &self.square, &mut self.log, control)? {
                return Ok(false);
            }
        }
        self.refuted += 1;
        Ok(true)
    }

    /// Ends the proof, and cuts the answer back to what it shows. `witness` is any solution.
    pub(super) fn publish(self, mut first: First, witness: Option<Placement>) -> Result<First> {
        let Self { side, certificate, mut log, prefix, refuted, .. } = self;
        if refuted as usize == side {
            log.write(Text::default().put("rup >= 1;\n"))?;
            return certificate.publish(log, Conclusion::Infeasible).map(|()| first);
        }
        let lower = Objective::order_of(side, prefix.iter().copied().chain([refuted + 1]));
        let order = |witness: &Placement| {
            Objective::order_of(side, witness.queens.iter().map(|cell| cell[1]))
        };
        let upper = witness.as_ref().map(order);
        certificate.propagate_bound(&mut log, &lower)?;
        certificate
            .publish(log, Conclusion::Bounds(&lower, witness.as_ref().zip(upper.as_deref())))?;
        if prefix.len() < side {
            (first.answer.status, first.answer.placement, first.prefix) =
                (Status::Stopped, None, prefix);
        }
        Ok(first)
    }
}
