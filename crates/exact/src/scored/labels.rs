//! From a set of spots to placements: which of its pieces are the queens.

use num_integer::gcd;
use queens_board::{Cells, Decimal, Error, Placement, Result};

use super::Problem;
use super::costs::Costs;
use super::permutation::Permutation;
use crate::relax::{Best, Kind, Spot};

impl Costs<'_> {
    /// The ways to say which pieces on these spots are the queens.
    pub(super) fn labellings(&self, found: &Best) -> Labellings<'_> {
        let spots = found.spots.iter().map(|&spot| self.spots[spot as usize]);
        let mut pieces: Vec<Spot> = spots.filter(|spot| spot.kind != Kind::Gap).collect();
        pieces.sort_unstable_by_key(|spot| spot.row);
        let mut board = Permutation::empty(&pieces, self.quota);
        pieces.iter().for_each(|spot| board.put_at(spot.row as usize, spot.column as usize));
        let fixed = &self.problem.fixed.queens;
        let cells = Vec::from_iter(pieces.iter().map(|spot| [spot.row + 1, spot.column + 1]));
        let is_queen =
            Vec::from_iter(cells.iter().map(|cell| fixed.iter().any(|queen| queen == cell)));
        let is_open = |&at: &usize| !is_queen[at] && !board.is_crowded(pieces[at].row as usize);
        let open: Vec<usize> = (0..pieces.len()).filter(is_open).collect();
        let next = Some((0..self.problem.queens - fixed.len()).collect());
        Labellings {
            problem: self.problem,
            score: self.score(found.cost),
            cells,
            is_queen,
            open,
            next,
        }
    }

    /// The first pieces that may be queens are the queens.
    pub(super) fn placement(&self, best: &Best) -> Result<Placement> {
        self.labellings(best).next().unwrap_or_else(|| Err(too_crowded()))
    }
}

fn too_crowded() -> Error {
    Error::self_check("too many pieces of a placement share a diagonal")
}

/// The placements on one set of cells, those with the earlier queens first.
pub(super) struct Labellings<'a> {
    problem: &'a Problem,
    score: Decimal,
    cells: Vec<[u32; 2]>,
    /// The fixed queens.
    is_queen: Vec<bool>,
    /// The other pieces that are alone on both their diagonals, and no fixed rooks.
    open: Vec<usize>,
    /// Which of those are the queens of the next placement, in rising order.
    next: Option<Vec<usize>>,
}

impl Labellings<'_> {
    /// Their number, unless it is past 128 bits. The first has passed the checker.
    pub(super) fn total(mut self) -> Result<Option<u128>> {
        let chosen = self.next.as_ref().map_or(0, Vec::len) as u128;
        self.next().transpose()?.ok_or_else(too_crowded)?;
        let open = self.open.len() as u128;
        // Each product is a binomial coefficient, so none overflows before the result.
        Ok((0..chosen.min(open - chosen)).try_fold(1u128, |ways, step| {
            let common = gcd(open - step, step + 1);
            (ways / ((step + 1) / common)).checked_mul((open - step) / common)
        }))
    }
}

impl Iterator for Labellings<'_> {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut chosen = self.next.take()?;
        let Some(spare) = self.open.len().checked_sub(chosen.len()) else {
            return Some(Err(too_crowded()));
        };
        let mut is_queen = self.is_queen.clone();
        chosen.iter().for_each(|&at| is_queen[self.open[at]] = true);
        if let Some(moved) = (0..chosen.len()).rfind(|&at| chosen[at] < at + spare) {
            let from = chosen[moved] + 1;
            chosen[moved..].iter_mut().zip(from..).for_each(|(at, later)| *at = later);
            self.next = Some(chosen);
        }
        let pieces = self.cells.iter().zip(&is_queen);
        let of_kind =
            |kind| pieces.clone().filter(move |piece| *piece.1 == kind).map(|piece| *piece.0);
        let [queens, rooks]: [Cells; 2] = [true, false].map(|kind| of_kind(kind).collect());
        let placement = Placement::new(self.problem.board().clone(), queens).with_rooks(rooks);
        Some(self.problem.checked(placement, self.score))
    }
}
