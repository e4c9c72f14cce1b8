//! Local search for a first placement: swaps rows of the best assignment until few enough pieces
//! share a diagonal.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A piece in each row and column, and who shares which diagonal.
struct Permutation {
    columns: Vec<usize>,
    /// For each diagonal and antidiagonal: its pieces, and the XOR of their rows, which names
    /// the piece when there is one.
    lines: Vec<(u32, usize)>,
    /// The pieces that share a diagonal, and so must be rooks.
    crowded: usize,
}

impl Permutation {
    fn new(columns: &[usize]) -> Self {
        let mut permutation =
            Self { columns: columns.to_vec(), lines: vec![(0, 0); 4 * columns.len()], crowded: 0 };
        (0..columns.len()).for_each(|row| permutation.put(row));
        permutation
    }

    fn lines_of(&self, row: usize) -> [usize; 2] {
        [row + self.columns[row], 3 * self.columns.len() + row - self.columns[row]]
    }

    fn is_crowded(&self, row: usize) -> bool {
        self.lines_of(row).iter().any(|&line| self.lines[line].0 > 1)
    }

    /// The pieces that are crowded with this one and would not be without it, itself included.
    /// The piece is off the lines.
    fn crowded_by(&self, row: usize) -> usize {
        let lines = self.lines_of(row).map(|line| self.lines[line]);
        let disturbed =
            lines.iter().filter(|&&(pieces, other)| pieces == 1 && !self.is_crowded(other));
        disturbed.count() + usize::from(lines.iter().any(|line| line.0 > 0))
    }

    fn put(&mut self, row: usize) {
        self.crowded += self.crowded_by(row);
        for line in self.lines_of(row) {
            self.lines[line] = (self.lines[line].0 + 1, self.lines[line].1 ^ row);
        }
    }

    fn lift(&mut self, row: usize) {
        for line in self.lines_of(row) {
            self.lines[line] = (self.lines[line].0 - 1, self.lines[line].1 ^ row);
        }
        self.crowded -= self.crowded_by(row);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.lift(a);
        self.lift(b);
        self.columns.swap(a, b);
        self.put(a);
        self.put(b);
    }
}

/// Which rows' pieces are alone on both their diagonals, and so may be queens.
pub(super) fn may_be_queens(columns: &[usize]) -> Vec<bool> {
    let permutation = Permutation::new(columns);
    (0..columns.len()).map(|row| !permutation.is_crowded(row)).collect()
}

/// Each row's column, with at most `rooks` pieces that share a diagonal; `None` if it gives up.
///
/// Each step makes the best swap for one crowded piece, weighing cost against crowding. The
/// weight of crowding starts low and rises, so the cheap ways out are taken first.
pub(super) fn repair(start: &[usize], costs: &[Option<i128>], rooks: usize) -> Option<Vec<usize>> {
    let side = start.len();
    let cost = |row: usize, column: usize| costs[row * side + column].map(|cost| cost as f64);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut state = Permutation::new(start);
    let mut weight =
        1.0 + costs.iter().flatten().map(|&cost| cost as f64).sum::<f64>() / (side.pow(3) as f64);
    for _ in 0..40 * side {
        if state.crowded <= rooks {
            return Some(state.columns);
        }
        let crowded: Vec<usize> = (0..side).filter(|&row| state.is_crowded(row)).collect();
        let a = crowded[random.random_range(0..crowded.len())];
        let mut best: Option<(f64, usize)> = None;
        for b in (0..side).filter(|&b| b != a) {
            let (at_a, at_b, before) = (state.columns[a], state.columns[b], state.crowded);
            let Some((new_a, new_b)) = cost(a, at_b).zip(cost(b, at_a)) else { continue };
            state.swap(a, b);
            // The noise keeps the search from going round in a circle.
            let crowding = state.crowded as f64 - before as f64 + random.random::<f64>() - 0.75;
            let change = new_a + new_b - cost(a, at_a)? - cost(b, at_b)? + weight * crowding;
            state.swap(a, b);
            if best.is_none_or(|best| change < best.0) {
                best = Some((change, b));
            }
        }
        if let Some((_, b)) = best.filter(|best| best.0 < 0.0 || random.random_ratio(1, 16)) {
            state.swap(a, b);
        }
        weight *= 1.0 + 2.0 / side as f64;
    }
    None
}
