//! Counts and lists the full solutions that are linear modulo the side, without a search of the cube.
//!
//! The queens x_D = a₁x₁ + … + c (mod N) are a solution exactly when every sum of some of
//! 1, a₁, a₂, …, each with either sign, is coprime to N. That is a condition modulo each prime
//! factor of N, so the counts for the factors multiply.

use std::sync::atomic::{AtomicU64, Ordering};

use num_integer::gcd;
use queens_board::{Board, Result, Status, bail};
use queens_job::{Batch, Control, Enumerable, Notation, Total, Visit, threads};

use super::Largest;
use super::lattice::Lattice;

/// The largest determinant of a D×D matrix of −1, 0 and 1, for D from 0 (Hadamard's problem).
const LARGEST_DETERMINANT: [u64; Board::MAX_DIM + 1] = [1, 1, 2, 4, 16, 48, 160, 576, 4096];

/// How many full solutions of the cube in `dim` dimensions are linear modulo its side, or `None`
/// if the control stopped the count. It is a lower bound on the number of all full solutions.
///
/// ```
/// let count = queens_cube::count_linear(17, 3, &queens_job::Control::new())?;
/// assert_eq!(count, Some(2040));
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn count_linear(side: usize, dim: usize, control: &Control) -> Result<Option<u128>> {
    Board::cube(side, dim)?;
    // At most side^dim, which the board's limit keeps small.
    let (mut count, mut rest) = (side as u128, side as u64);
    while rest > 1 && count > 0 {
        let prime = least_prime_factor(rest);
        let Some(choices) = slopes(prime, dim, control)? else { return Ok(None) };
        (count, rest) = (count * u128::from(choices), rest / prime);
        // Each choice modulo p^k lifts to p^(dim − 1) choices modulo p^(k + 1).
        while rest.is_multiple_of(prime) {
            (count, rest) = (count * u128::from(prime).pow(dim as u32 - 1), rest / prime);
        }
    }
    Ok(Some(count))
}

/// The cubes that [`count_linear`] counts, in lexicographic order.
pub struct LinearCubes(Board);

impl LinearCubes {
    /// A cube may be as large as one that [`Largest`] fills.
    pub fn new(side: usize, dim: usize) -> Result<Self> {
        Largest::new(side, dim).and_then(|_| Board::cube(side, dim)).map(Self)
    }
}

impl Enumerable for LinearCubes {
    fn total(&self, control: &Control) -> Result<Total> {
        Ok(Total::new(count_linear(self.0.side(), self.0.dim(), control)?, 0))
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let (side, dim) = (self.0.side(), self.0.dim());
        let notation = if dim == 3 { Notation::Grids } else { Notation::Lines };
        let has_any = self.total(control)?.total() != Some(0);
        for offset in (0..side).filter(|_| has_any) {
            for slopes in each_slopes(side, dim, offset) {
                if control.is_stopped() {
                    return Ok(Status::Stopped);
                }
                let slopes = slopes.iter().map(|slope| (side - slope) as u32).chain([1]).collect();
                let lattice = Lattice { modulus: side as u32, slopes, offset: offset as u32 };
                let cube = lattice.placement(&self.0, self.0.full_size())?;
                if !visit(Batch::new(notation, vec![cube])) {
                    return Ok(Status::Complete);
                }
            }
        }
        Ok(Status::Complete)
    }
}

/// The slopes a₁, a₂, … of the linear cubes, in the order of the cubes that have this offset c.
pub(super) fn each_slopes(
    side: usize,
    dim: usize,
    offset: usize,
) -> impl Iterator<Item = Vec<usize>> {
    // The last slope is the first to show in a cube. Each choice comes with its signed sums.
    let mut choices: Box<dyn Iterator<Item = (Vec<usize>, Vec<usize>)>> =
        Box::new(std::iter::once((Vec::new(), vec![0, 1, side - 1])));
    for _ in 1..dim {
        choices = Box::new(choices.flat_map(move |(slopes, sums)| {
            (side - offset..2 * side - offset).filter_map(move |slope| {
                let slope = slope % side;
                let wider = sums
                    .iter()
                    .flat_map(|sum| [0, slope, side - slope].map(|term| (sum + term) % side));
                let is_allowed = sums.iter().all(|sum| gcd(sum + slope, side) == 1);
                is_allowed.then(|| ([&[slope], &slopes[..]].concat(), wider.collect()))
            })
        }));
    }
    choices.map(|(slopes, _)| slopes)
}

/// The numbers that permute the residues modulo the side when they multiply them.
pub(super) fn multipliers(side: usize) -> impl Iterator<Item = usize> {
    (1..=side).filter(move |&factor| gcd(factor, side) == 1)
}

pub(super) fn least_prime_factor(number: u64) -> u64 {
    (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor)).unwrap_or(number)
}

pub(super) fn is_prime(number: u64) -> bool {
    number > 1 && least_prime_factor(number) == number
}

/// The choices of the dim − 1 slopes modulo a prime.
///
/// They are the points that lie on none of some hyperplanes. Past every determinant of those
/// planes' equations, the planes meet alike for all primes, and the count is one polynomial of
/// degree dim − 1. So a few small primes give it for any large one, and one more checks it.
fn slopes(prime: u64, dim: usize, control: &Control) -> Result<Option<u64>> {
    let nodes: Vec<u64> =
        (LARGEST_DETERMINANT[dim] + 1..).filter(|&p| is_prime(p)).take(dim + 1).collect();
    if prime <= nodes[dim] {
        return enumerate_slopes(prime as usize, dim, control);
    }
    let mut differences = Vec::new();
    for &node in &nodes {
        let Some(count) = enumerate_slopes(node as usize, dim, control)? else { return Ok(None) };
        differences.push(i128::from(count));
    }
    // Newton's divided differences of a polynomial with whole coefficients are whole.
    for order in 1..=dim {
        for index in (order..=dim).rev() {
            let rise = differences[index] - differences[index - 1];
            differences[index] = rise / i128::from(nodes[index] - nodes[index - order]);
        }
    }
    if differences[dim - 1..] != [1, 0] {
        bail!(SelfCheck, "the counts of slopes do not lie on one polynomial");
    }
    let terms = differences.iter().zip(&nodes).rev();
    let value =
        terms.fold(0, |value, (difference, &node)| value * i128::from(prime - node) + difference);
    Ok(Some(value as u64))
}

/// Counts rising slopes below prime / 2, then multiplies by their orders and signs.
fn enumerate_slopes(prime: usize, dim: usize, control: &Control) -> Result<Option<u64>> {
    // The 2^dim sums of subsets must all differ.
    if prime < 1 << dim {
        return Ok(Some(0));
    }
    let mut zero = vec![false; prime];
    zero[0] = true;
    let sums = with_slope(&zero, 1);
    let total = AtomicU64::new(0);
    let finished = threads::for_each(control, 2..=prime / 2, |slope| {
        let count = count_rising(&with_slope(&sums, slope), slope, dim - 2, control);
        total.fetch_add(count, Ordering::Relaxed);
    })?;
    let arrangements: u64 = (1..dim as u64).map(|k| 2 * k).product();
    Ok(finished.then(|| total.into_inner() * arrangements))
}

/// The signed sums, as a set of residues, once `slope` may be added or subtracted too.
pub(super) fn with_slope(sums: &[bool], slope: usize) -> Vec<bool> {
    let mut wider = sums.to_vec();
    for shift in [slope, sums.len() - slope] {
        let (head, tail) = wider.split_at_mut(shift);
        let (to_tail, to_head) = sums.split_at(sums.len() - shift);
        head.iter_mut().zip(to_head).for_each(|(sum, other)| *sum |= other);
        tail.iter_mut().zip(to_tail).for_each(|(sum, other)| *sum |= other);
    }
    wider
}

/// The ways to add `left` rising slopes above `last`, none a signed sum of those before it.
fn count_rising(sums: &[bool], last: usize, left: usize, control: &Control) -> u64 {
    let candidates = (last + 1..=sums.len() / 2).filter(|&slope| !sums[slope]);
    match left {
        0 => 1,
        1 => candidates.count() as u64,
        3.. if control.is_stopped() => 0,
        _ => candidates
            .map(|slope| count_rising(&with_slope(sums, slope), slope, left - 1, control))
            .sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_matches_enumeration() {
        let control = Control::new();
        for (prime, dim) in [(101, 2), (101, 3), (211, 4), (127, 5)] {
            assert_eq!(
                slopes(prime, dim, &control),
                enumerate_slopes(prime as usize, dim, &control)
            );
        }
    }
}
