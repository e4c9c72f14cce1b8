//! Where the random solutions of a board come from: a chain that mixes, or else a list of all.

use queens_board::{Board, Error, Placement, Result, Status};
use queens_exact::Completion;
use queens_job::{Batch, Control, Enumerable};
use queens_sample::{Sampler, Start};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::general::Placements;

/// The most queens in all of a list that is kept.
const MAX_LISTED_QUEENS: usize = 1 << 25;

pub(crate) enum Source<'a> {
    Chain(Sampler<'a>),
    /// Every solution, as its columns, end to end. There may be none.
    Listed(Vec<u32>),
}

impl<'a> Source<'a> {
    /// `start` is that of `given`. `None` if the control stops it.
    pub(crate) fn of(
        given: &Placement,
        start: &'a Start,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        if let Some(sampler) = Sampler::tune(start, seed, control)? {
            return Ok(Some(Self::Chain(sampler)));
        } else if control.is_stopped() {
            return Ok(None);
        }
        match Completion::new(given.clone())?.solve(control)?.status {
            Status::Stopped => return Ok(None),
            Status::Infeasible => return Ok(Some(Self::Listed(Vec::new()))),
            _ => {}
        }
        let mut all = Vec::new();
        let listed = Placements::completing(given.clone())?.each_batch(control, &mut |batch| {
            all.extend(batch.columns().unwrap_or_default());
            all.len() <= MAX_LISTED_QUEENS
        });
        let refusal = |cause: &dyn std::fmt::Display| {
            Error::limit(format!(
                "the chain does not mix on this board, and its solutions cannot be listed: {cause}"
            ))
        };
        match listed {
            Err(error) if error.kind() == queens_board::ErrorKind::Limit => Err(refusal(&error)),
            Ok(_) if all.len() > MAX_LISTED_QUEENS => {
                let most = MAX_LISTED_QUEENS / given.board.side();
                Err(refusal(&format_args!("they are more than {most}")))
            }
            listed => Ok((listed? == Status::Complete).then_some(Self::Listed(all))),
        }
    }

    /// So many solutions of this board, each uniform and independent of the others.
    pub(crate) fn draw(
        &self,
        board: &Board,
        count: u64,
        seed: u64,
        control: &Control,
        visit: &mut dyn FnMut(Batch) -> bool,
    ) -> Result<Status> {
        const BATCH: u64 = 1024;
        let all = match self {
            Self::Chain(sampler) => return sampler.draw(count, control, visit),
            Self::Listed(all) => Vec::from_iter(all.chunks(board.side())),
        };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for done in (0..count).step_by(BATCH as usize).take_while(|_| !all.is_empty()) {
            let picks =
                (0..BATCH.min(count - done)).map(|_| all[random.random_range(0..all.len())]);
            if control.is_stopped() {
                return Ok(Status::Stopped);
            } else if !visit(Batch::of_columns(board.clone(), Vec::from_iter(picks).concat())) {
                break;
            }
        }
        Ok(Status::Complete)
    }
}
