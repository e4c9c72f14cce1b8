//! Counting the solutions of the square.

mod colours;
mod join;
mod rooks;
pub(super) mod torus;

use queens_board::{Result, bail};
use queens_job::{Control, Options, Tally};
use queens_problem::{Count, Method};

pub use self::colours::blocked::Blocked;
#[cfg(feature = "gpu")]
pub use self::colours::gpu::MAX_GPU_SIDE;
use super::Placements;

/// What a unit holds, of the solutions that have only queens.
#[derive(Debug, Clone, Copy, Default)]
struct Found {
    solutions: u128,
    /// The pairs of a solution and a turn of the board, not by 0 degrees, that fixes it.
    fixed: u128,
}

impl Placements {
    /// Counts the placements.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        let method = self.choose_method(options)?;
        if self.rooks > 1 || self.side == 1 {
            rooks::count(*self, options, control)
        } else if self.torus {
            torus::count(*self, options, control)
        } else if method == Some(Method::Join) {
            join::count(*self, options, control)
        } else {
            colours::count(*self, options, control)
        }
    }

    /// The method that a count would use, if there is a choice.
    pub fn choose_method(&self, options: &Options) -> Result<Option<Method>> {
        let is_ordinary = self.rooks <= 1 && !self.torus;
        let offered: &[Method] = if is_ordinary { &[Method::Colours, Method::Join] } else { &[] };
        Method::choose(&self.problem(), self.method, offered, options)
    }

    /// A unit's share of the count, with at most one rook, or `None` if the control has stopped.
    fn tally(&self, Found { solutions, fixed }: Found, control: &Control) -> Result<Option<Tally>> {
        if control.is_stopped() {
            return Ok(None);
        }
        // A single rook is one of the queens of a solution. A turn fixes it only at the centre.
        let (all, fixed) = match self.rooks {
            0 => (solutions, fixed),
            _ => (solutions * self.side as u128, fixed * (self.side % 2) as u128),
        };
        if self.unique && !(all + fixed).is_multiple_of(8) {
            bail!(SelfCheck, "a unit's solutions do not make whole classes");
        }
        Ok(Some(Tally::of(if self.unique { (all + fixed) / 8 } else { all })))
    }
}
