//! Placements that are linear modulo some number, which need not be the side.

use queens_board::{Board, Cells, Placement, Result};

use crate::linear::least_prime_factor;
use crate::space::Point;

/// The points with slopes · point ≡ offset. The last slope is 1.
#[derive(Debug, Clone)]
pub(super) struct Lattice {
    pub(super) modulus: u32,
    pub(super) slopes: Vec<u32>,
    pub(super) offset: u32,
}

/// Whether some lattice of this modulus fills the cube of the same side.
///
/// Every signed sum of the slopes 1, 2, 4, … is nonzero and below 2^dim, so it is coprime to such
/// a modulus. No smaller prime will do, since the 2^dim sums of subsets must differ modulo it.
pub(super) fn fills(modulus: u32, dim: usize) -> bool {
    modulus == 1 || least_prime_factor(modulus.into()) > 1 << dim
}

/// The moduli that fill their cubes: the last below `side`, then those from `side` on.
pub(super) fn filling_moduli(side: u32, dim: usize) -> (u32, impl Iterator<Item = u32>) {
    let below = (1..side).rfind(|&modulus| fills(modulus, dim)).unwrap_or(1);
    (below, (side..).filter(move |&modulus| fills(modulus, dim)))
}

impl Lattice {
    /// The lattice whose slopes are the powers of 2, at the offset with the most points in the
    /// cube of this side, and their number.
    fn of_powers(modulus: u32, side: u32, dim: usize) -> (u64, Self) {
        let slopes: Vec<u32> = (0..dim).rev().map(|power| (1 << power) % modulus).collect();
        let mut points = vec![0u64; modulus as usize];
        points[0] = 1;
        for &slope in &slopes {
            let mut spread = vec![0; points.len()];
            for x in 0..side {
                points.rotate_right(if x > 0 { slope as usize } else { 0 });
                spread.iter_mut().zip(&points).for_each(|(sum, count)| *sum += count);
            }
            points = spread;
        }
        let (count, offset) = points.into_iter().zip(0..).max().unwrap_or_default();
        (count, Self { modulus, slopes, offset })
    }

    /// Calls `visit` on the points in the cube of this side, in lexicographic order.
    pub(super) fn for_each_point(&self, side: u32, mut visit: impl FnMut(&Point)) {
        let (last, modulus) = (self.slopes.len() - 1, u64::from(self.modulus));
        let mut point = Point::default();
        loop {
            let terms = self.slopes[..last].iter().zip(&point);
            let sum: u64 =
                terms.map(|(&slope, &x)| (modulus - u64::from(slope)) * u64::from(x)).sum();
            point[last] = ((sum + u64::from(self.offset)) % modulus) as u32;
            while point[last] < side {
                visit(&point);
                point[last] += self.modulus;
            }
            let Some(axis) = point[..last].iter().rposition(|&x| x + 1 < side) else { return };
            point[axis] += 1;
            point[axis + 1..].fill(0);
        }
    }

    /// So many queens, on the points of one period, once they have passed the checker.
    pub(super) fn placement(&self, board: &Board, queens: u64) -> Result<Placement> {
        let (side, dim, mut cells) = (board.side() as u32, board.dim(), Vec::new());
        let add = |point: &Point| cells.extend(point[..dim].iter().map(|x| x + 1));
        self.for_each_point(side.min(self.modulus), add);
        Placement::new(board.clone(), Cells::from_flat(dim, cells)?).checked(queens as usize, 0)
    }
}

/// The better of a full linear cube in a corner of the board, and a larger one cropped to it.
pub(super) fn construct(board: &Board) -> Result<Placement> {
    let (side, dim) = (board.side() as u32, board.dim());
    let (below, mut above) = filling_moduli(side, dim);
    let [corner, cropped] = [below, above.next().unwrap_or(side)]
        .map(|modulus| Lattice::of_powers(modulus, side.min(modulus), dim));
    let (count, lattice) = if corner.0 > cropped.0 { corner } else { cropped };
    lattice.placement(board, count)
}
