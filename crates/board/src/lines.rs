//! The directions of attack on each board, and a number for each line.

use super::Board;

/// One family of parallel lines.
pub(super) struct Direction {
    /// The step from a cell to the next on its line. Its first nonzero entry is 1.
    step: Vec<i64>,
    /// A line's number is `offset + weights · cell`, unless the board is a torus.
    weights: Vec<i64>,
    offset: i64,
    /// On a torus, the period of each digit of a line's number.
    modulus: Option<i64>,
    /// Every line's number is below this.
    pub(super) lines: u64,
}

impl Direction {
    pub(super) fn all(board: &Board) -> Vec<Self> {
        let steps = (board.shape.definition().steps)(board.dim);
        let is_moved_along = |step: &Vec<i64>| {
            !board.is_variant()
                || step.contains(&0)
                || board.moves.diagonals().iter().any(|diagonal| diagonal[..] == step[..])
        };
        // No line of Star Battle is limited to one piece.
        let steps = steps.into_iter().filter(|step| board.stars == 1 && is_moved_along(step));
        steps.map(|step| Self::new(board, step)).collect()
    }

    /// Slides a cell along the line until its leading coordinate is 0. The other coordinates
    /// then name the line, and are read as the digits of one number.
    fn new(board: &Board, step: Vec<i64>) -> Self {
        let side = board.side.max(board.columns) as i64;
        let lead = step.iter().position(|&x| x != 0).unwrap_or(0);
        let mut weights = vec![0; step.len()];
        let (mut offset, mut place_value) = (0, 1);
        for axis in (0..step.len()).filter(|&axis| axis != lead) {
            weights[axis] = place_value;
            weights[lead] -= step[axis] * place_value;
            let (least_digit, digits) = match step[axis] {
                0 => (1, side),
                1 => (1 - side, 2 * side - 1),
                _ => (2, 2 * side - 1),
            };
            offset -= least_digit * place_value;
            place_value *= digits;
        }
        // The wrapped diagonals of a rectangle are as many as the largest divisor of both its sides.
        let divides_both = |lines: &usize| [board.side, board.columns].map(|n| n % lines) == [0; 2];
        let diagonals = (1..=board.side).rfind(divides_both).filter(|_| !step.contains(&0));
        let modulus = board.torus.then_some(diagonals.map_or(side, |lines| lines as i64));
        let lines = modulus.map_or(place_value, |period| period.pow(step.len() as u32 - 1));
        Self { step, weights, offset, modulus, lines: lines as u64 }
    }

    /// The number of the line through a cell of the board.
    #[inline(always)]
    pub(super) fn line(&self, cell: &[u32]) -> u64 {
        if let Some(period) = self.modulus {
            return self.wrapped_line(period, cell);
        }
        let number = self.offset
            + match (&self.weights[..], cell) {
                // The common boards are quicker without the loop.
                (&[a, b], &[row, column]) => a * i64::from(row) + b * i64::from(column),
                (&[a, b, c], &[x, y, z]) => a * i64::from(x) + b * i64::from(y) + c * i64::from(z),
                (weights, _) => {
                    weights.iter().zip(cell).map(|(weight, &x)| weight * i64::from(x)).sum()
                }
            };
        number as u64
    }

    #[inline(never)]
    fn wrapped_line(&self, period: i64, cell: &[u32]) -> u64 {
        let lead = self.step.iter().position(|&x| x != 0).unwrap_or(0);
        let digits = (0..cell.len()).filter(|&axis| axis != lead).map(|axis| {
            (i64::from(cell[axis]) - self.step[axis] * i64::from(cell[lead])).rem_euclid(period)
        });
        digits.fold(0, |number, digit| number * period + digit) as u64
    }

    /// Whether rooks attack this way.
    pub(super) fn is_straight(&self) -> bool {
        self.step.iter().filter(|&&x| x != 0).count() == 1
    }

    /// The line through a cell, in words.
    pub(super) fn describe(&self, board: &Board, cell: &[u32]) -> String {
        (board.shape.definition().line_name)(board, &self.step, cell)
    }
}
