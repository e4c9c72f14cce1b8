//! The linear relaxation: a share of a queen on each free cell, so that each house has what it needs
//! and no block of 2×2 cells has more than one.
//!
//! Scaling each house and block in turn to its total converges if such shares exist. If none do, the
//! factors drift, and the logarithms of their drift are *prices* that prove it. Give each cell the
//! sum of the prices of its houses and blocks, where no block's is positive. The cells of a solution
//! are then worth at least Σ need · price over all houses and blocks, since a block that holds no
//! queen only leaves out a negative term. They are worth at most Σ need · the dearest cell over the
//! rows. If that is less, there is no solution. The argument holds for any prices, so floating point
//! only proposes them, and the sums are exact.

use queens_general::set::Set;

use crate::layout::{Layout, State};

/// The sweeps between two tries at a proof, and the most such rounds.
const SWEEPS: usize = 12;
const ROUNDS: usize = 20;
/// The shares are good enough once no total is off by more than this factor.
const TOLERANCE: f64 = 1.02;
/// A price is a logarithm times this, cut to 32 bits. No sum has 2¹³ of them, so 64 bits hold it.
const PRICE_SCALE: f64 = 1e6;

struct Constraint {
    cells: Vec<usize>,
    need: u8,
    /// For a block, the product of all its factors. That stays at most 1, since it may hold less.
    held_down: Option<f64>,
    /// The product of its factors in this round.
    drift: f64,
}

/// The free cell with the greatest share, or `None` if the state is proved to have no solution.
/// Every house must have room for the queens that it needs.
pub(crate) fn likeliest_cell<const W: usize>(
    layout: &Layout<W>,
    state: &State<W>,
) -> Option<usize> {
    let side = layout.side;
    let new = |cells: Set<W>, need, held_down| {
        let cells = Vec::from_iter((cells & state.free).iter());
        (!cells.is_empty()).then_some(Constraint { cells, need, held_down, drift: 1.0 })
    };
    let houses = layout.houses.iter().zip(state.needs);
    let mut all = Vec::from_iter(houses.filter_map(|(&cells, need)| new(cells, need, None)));
    let corners = (0..side * (side - 1)).filter(|cell| cell % side < side - 1);
    let blocks = corners.map(|at| Set::from_iter([at, at + 1, at + side, at + side + 1]));
    all.extend(blocks.filter_map(|cells| new(cells, 1, Some(1.0))));

    let mut shares = vec![1.0; side * side];
    for _ in 0..ROUNDS {
        all.iter_mut().for_each(|constraint| constraint.drift = 1.0);
        let errors = (0..SWEEPS).map(|_| sweep(&mut all, &mut shares));
        if errors.fold(f64::INFINITY, f64::min) < TOLERANCE {
            break;
        } else if is_refuted(&all, state.open[0].count_ones() as usize, side * side) {
            return None;
        }
    }
    state.free.iter().reduce(|best, cell| if shares[cell] > shares[best] { cell } else { best })
}

/// Scales each constraint once, and returns the greatest factor, up or down.
fn sweep(all: &mut [Constraint], shares: &mut [f64]) -> f64 {
    let (mut least, mut most) = (1.0f64, 1.0f64);
    for Constraint { cells, need, held_down, drift } in all {
        let total: f64 = cells.iter().map(|&cell| shares[cell]).sum();
        if *held_down == Some(1.0) && total <= 1.0 {
            continue;
        }
        let mut factor = f64::from(*need) / total;
        if let Some(held_down) = held_down {
            let next = (*held_down * factor).min(1.0);
            (factor, *held_down) = (next / *held_down, next);
        }
        cells.iter().for_each(|&cell| shares[cell] *= factor);
        (*drift, least, most) = (*drift * factor, least.min(factor), most.max(factor));
    }
    most.max(least.recip())
}

/// The module's argument. The first constraints are the open rows.
fn is_refuted(all: &[Constraint], rows: usize, cells: usize) -> bool {
    let (mut worth, mut least) = (vec![0i64; cells], 0);
    for constraint in all.iter().filter(|constraint| constraint.drift != 1.0) {
        let price = i64::from((libm::log(constraint.drift) * PRICE_SCALE) as i32);
        let price = if constraint.held_down.is_some() { price.min(0) } else { price };
        constraint.cells.iter().for_each(|&cell| worth[cell] += price);
        least += i64::from(constraint.need) * price;
    }
    let most = all[..rows].iter().map(|row| {
        i64::from(row.need) * row.cells.iter().map(|&cell| worth[cell]).max().unwrap_or(0)
    });
    most.sum::<i64>() < least
}
