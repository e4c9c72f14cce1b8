//! Proves that a side has no toroidal cube, by weights on its lines.
//!
//! A full toroidal cube has one queen on every line. Give each line a weight, and add up the weights
//! of the 13 lines of each queen: the result is the total of all weights. So there is no such cube
//! if, modulo some number, the weights add up to 0 at every cell but their total is not 0.
//!
//! Pólya's theorem is an argument of this kind. For a power of a prime p, linear algebra modulo p²
//! finds weights if there are any. Only [`is_proof`] needs to be trusted.

use itertools::Itertools;

use crate::linear::{least_prime_factor, multipliers};
use crate::space::{numbered, triples};

/// Its cells' numbers.
type Line = Vec<usize>;

/// Whether weights were found that rule the side out. It is at least 2.
pub(super) fn rule_out(side: usize) -> bool {
    let (lines, prime) = (lines(side), least_prime_factor(side as u64) as usize);
    candidates(side, &lines, prime).any(|weights| is_proof(side, &lines, &weights, prime * prime))
}

fn is_proof(side: usize, lines: &[Line], weights: &[usize], modulus: usize) -> bool {
    let mut sums = vec![0; side.pow(3)];
    for (line, weight) in lines.iter().zip(weights) {
        line.iter().for_each(|&cell| sums[cell] += weight);
    }
    let is_zero = |sum: &usize| sum.is_multiple_of(modulus);
    sums.iter().all(is_zero) && !is_zero(&weights.iter().sum())
}

/// Every line of the 13 directions, from its cell whose first moving coordinate is 0.
fn lines(side: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for step in triples(3).map(|digits| digits.map(|digit| [0, 1, side - 1][digit])) {
        let Some(lead) = step.iter().position(|&x| x != 0).filter(|&lead| step[lead] == 1) else {
            continue;
        };
        for start in triples(side).filter(|at| at[lead] == 0) {
            let cell = |t| {
                (0..3).fold(0, |cell, axis| cell * side + (start[axis] + t * step[axis]) % side)
            };
            lines.push((0..side).map(cell).collect());
        }
    }
    lines
}

/// Weights that add up to 0 at each cell, modulo p².
///
/// The symmetries and the multipliers whose order divides p − 1 make a group whose size is coprime
/// to p, if p > 3. Any proof can be averaged over it, which leaves 167 unknowns at side 25.
fn candidates(side: usize, lines: &[Line], prime: usize) -> impl Iterator<Item = Vec<usize>> {
    let modulus = prime * prime;
    let is_root_of_one =
        |&factor: &usize| (1..prime).fold(1, |power, _| power * factor % side) == 1;
    let factors: Vec<usize> = multipliers(side).filter(is_root_of_one).collect();
    let image = |cell: [usize; 3], factor| {
        let mut image = cell.map(|x| x * factor % side).map(|x: usize| x.min(side - x));
        image.sort_unstable();
        image
    };
    let first_image = |cell| factors.iter().map(|&factor| image(cell, factor)).min();
    let (orbit_of_cell, orbits) = numbered(triples(side).map(first_image));
    let met =
        |line: &Line| line.iter().map(|&cell| orbit_of_cell[cell]).sorted_unstable().collect_vec();
    let (sort_of_line, sorts) = numbered(lines.iter().map(met));

    // A row is what some weights add to one cell of each orbit, and then those weights.
    let mut rows = vec![vec![0; orbits + sorts]; sorts];
    let mut examples = vec![0; orbits];
    orbit_of_cell.iter().enumerate().for_each(|(cell, &orbit)| examples[orbit] = cell);
    for (line, &sort) in lines.iter().zip(&sort_of_line) {
        rows[sort][orbits + sort] = 1;
        for &cell in line.iter().filter(|&&cell| examples[orbit_of_cell[cell]] == cell) {
            rows[sort][orbit_of_cell[cell]] += 1;
        }
    }
    // Gaussian elimination, with pivots that p does not divide and then with those that it does.
    let mut multiples = Vec::new();
    for power in [1, prime] {
        let pivot_of =
            |row: &Vec<usize>| row[..orbits].iter().position(|x| x % (power * prime) != 0);
        while let Some((index, column)) =
            rows.iter().enumerate().find_map(|(index, row)| Some((index, pivot_of(row)?)))
        {
            let pivot = rows.swap_remove(index);
            for row in &mut rows {
                let cancels =
                    |times: &usize| (row[column] + times * pivot[column]).is_multiple_of(modulus);
                let times = (0..modulus).find(cancels).unwrap_or(0);
                row.iter_mut().zip(&pivot).for_each(|(x, y)| *x = (*x + times * y) % modulus);
            }
            multiples.extend((power == prime).then(|| pivot.iter().map(|x| x * prime).collect()));
        }
    }
    rows.extend(multiples);
    rows.into_iter().map(move |row| sort_of_line.iter().map(|sort| row[orbits + sort]).collect())
}

#[cfg(test)]
mod tests {
    use queens_board::{Board, Cells, Placement};

    use super::*;

    #[test]
    fn weights_rule_out_5_7_and_25_and_no_side_that_has_a_cube() {
        let sides = [5, 7, 11, 13, 17, 25];
        assert_eq!(sides.map(rule_out), [true, true, false, false, false, true]);
    }

    #[test]
    fn a_proof_with_any_weight_changed_is_none() {
        let lines = lines(25);
        let is_good = |weights: &Vec<usize>| is_proof(25, &lines, weights, 25);
        let weights = candidates(25, &lines, 5).find(is_good).unwrap();
        for line in (0..lines.len()).step_by(97) {
            let mut changed = weights.clone();
            changed[line] += 5;
            assert!(!is_good(&changed));
        }
        assert!(!is_good(&vec![0; lines.len()]));
    }

    /// The proof needs each line to be a whole line of attack, in a family of N².
    #[test]
    fn the_lines_are_the_checkers() {
        let (side, lines, points) = (25, lines(25), Vec::from_iter(triples(25)));
        assert_eq!(lines.len(), 13 * side * side);
        for family in lines.chunks(side * side) {
            let mut cells = family.concat();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..side.pow(3)));
        }
        for line in lines.iter().step_by(7) {
            for &other in &line[1..] {
                let pair = [line[0], other].map(|cell| points[cell].map(|x| x as u32 + 1));
                let board = Board::toroidal_cube(side, 3).unwrap();
                assert!(Placement::new(board, Cells::from_iter(pair)).check().is_err());
            }
        }
    }
}
