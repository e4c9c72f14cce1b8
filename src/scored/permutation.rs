//! Pieces in distinct rows and columns, with a running count of those that must be rooks.

pub(super) struct Permutation {
    pub(super) columns: Vec<usize>,
    /// For each diagonal and antidiagonal: its pieces, and the XOR of their rows, which names
    /// the piece when there is one.
    lines: Vec<(u32, usize)>,
    /// The pieces that share a diagonal, and so must be rooks.
    pub(super) crowded: usize,
}

impl Permutation {
    pub(super) fn empty(side: usize) -> Self {
        Self { columns: vec![0; side], lines: vec![(0, 0); 4 * side], crowded: 0 }
    }

    pub(super) fn new(columns: &[usize]) -> Self {
        let mut permutation = Self::empty(columns.len());
        columns.iter().enumerate().for_each(|(row, &column)| permutation.put_at(row, column));
        permutation
    }

    fn lines_of(&self, row: usize) -> [usize; 2] {
        [row + self.columns[row], 3 * self.columns.len() + row - self.columns[row]]
    }

    pub(super) fn is_crowded(&self, row: usize) -> bool {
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

    pub(super) fn put_at(&mut self, row: usize, column: usize) {
        self.columns[row] = column;
        self.crowded += self.crowded_by(row);
        for line in self.lines_of(row) {
            self.lines[line] = (self.lines[line].0 + 1, self.lines[line].1 ^ row);
        }
    }

    pub(super) fn lift(&mut self, row: usize) {
        for line in self.lines_of(row) {
            self.lines[line] = (self.lines[line].0 - 1, self.lines[line].1 ^ row);
        }
        self.crowded -= self.crowded_by(row);
    }

    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.lift(a);
        self.lift(b);
        let (at_a, at_b) = (self.columns[a], self.columns[b]);
        self.put_at(a, at_b);
        self.put_at(b, at_a);
    }
}

/// Which rows' pieces are alone on both their diagonals, and so may be queens.
pub(super) fn may_be_queens(columns: &[usize]) -> Vec<bool> {
    let permutation = Permutation::new(columns);
    (0..columns.len()).map(|row| !permutation.is_crowded(row)).collect()
}
