//! From scores to costs that start at 0.

use num_integer::gcd;
use queens_board::Decimal;

use super::{Goal, Problem, assignment};
use crate::relax::{Best, Kind, Quota, Spot};

/// The problem with the best assignment's total taken off.
pub(super) struct Costs<'a> {
    pub(super) problem: &'a Problem,
    pub(super) quota: Quota,
    /// As [`Problem::spots`], with reduced costs.
    pub(super) spots: Vec<Spot>,
    /// Each row's column in the best assignment, on a board with a row and a column for each gap.
    pub(super) assignment: Vec<usize>,
    /// No placement costs more.
    pub(super) most: i128,
    base: i128,
    pub(super) unit: i128,
}

impl Problem {
    /// The objective, which is to be least, is the score times this.
    pub(super) fn sign(&self) -> i128 {
        if self.goal == Goal::Maximize { -1 } else { 1 }
    }

    pub(super) fn quota(&self) -> Quota {
        let rows = self.board().side();
        Quota { rows, rooks: self.rooks, gaps: rows - self.queens - self.rooks }
    }

    /// Every cell and gap, row by row, at its share of the objective, with whether it may be used.
    pub(super) fn cells(&self) -> Vec<(Spot, bool)> {
        let Quota { rows: side, gaps, .. } = self.quota();
        let lines = side + usize::from(gaps > 0);
        let cell = |index: usize| {
            let (row, column) = (index / lines, index % lines);
            let (kind, cost) = match row.max(column) < side {
                true => (Kind::Piece, self.sign() * self.scores.units()[row * side + column]),
                false => (Kind::Gap, 0),
            };
            (Spot { row: row as u32, column: column as u32, kind, cost }, true)
        };
        // The corner past both the last row and the last column is no gap.
        let mut cells: Vec<_> = (0..lines * lines - (lines - side)).map(cell).collect();
        let index = |cell: &[u32]| (cell[0] as usize - 1) * lines + cell[1] as usize - 1;
        self.board().blocked().iter().for_each(|cell| cells[index(cell)].1 = false);
        for (pieces, is_queen) in [(&self.fixed.queens, true), (&self.fixed.rooks, false)] {
            for piece in pieces.iter() {
                for (spot, is_free) in &mut cells {
                    let [down, across] =
                        [spot.row.abs_diff(piece[0] - 1), spot.column.abs_diff(piece[1] - 1)];
                    let is_diagonal = is_queen && down == across && spot.kind != Kind::Gap;
                    *is_free &=
                        [down, across] == [0; 2] || down != 0 && across != 0 && !is_diagonal;
                }
                cells[index(piece)].0.kind = if is_queen { Kind::Piece } else { Kind::Rook };
            }
        }
        cells
    }

    /// Those that may be used.
    pub(super) fn spots(&self) -> Vec<Spot> {
        self.cells().into_iter().filter_map(|(spot, is_free)| is_free.then_some(spot)).collect()
    }
}

/// A number for each row and each column, whose sums are the costs on a spanning forest of the spots.
pub(super) fn potentials(spots: &[Spot], lines: usize) -> [Vec<i128>; 2] {
    let mut neighbours = vec![Vec::new(); 2 * lines];
    for &Spot { row, column, cost, .. } in spots {
        neighbours[row as usize].push((lines + column as usize, cost));
        neighbours[lines + column as usize].push((row as usize, cost));
    }
    let mut potentials = vec![None; 2 * lines];
    for root in 0..2 * lines {
        let mut reached = vec![(root, *potentials[root].get_or_insert(0))];
        while let Some((line, potential)) = reached.pop() {
            for (other, cost) in std::mem::take(&mut neighbours[line]) {
                if potentials[other].is_none() {
                    reached.push((other, *potentials[other].insert(cost - potential)));
                }
            }
        }
    }
    [0, lines].map(|start| potentials[start..start + lines].iter().flatten().copied().collect())
}

/// Divides the costs by the step between the totals of placements, and returns that step.
///
/// Every placement pays each potential alike, so the totals differ by multiples of whatever divides
/// all that the potentials leave. On a checkerboard that is 2.
fn take_out_step(spots: &mut [Spot], lines: usize) -> i128 {
    let [rows, columns] = potentials(spots, lines);
    let paid_alike = |spot: &Spot| [rows[spot.row as usize], columns[spot.column as usize]];
    let left = |spot: &Spot| spot.cost - paid_alike(spot).iter().sum::<i128>();
    let step = spots.iter().fold(0, |step, spot| if step == 1 { 1 } else { gcd(left(spot), step) });
    for spot in spots {
        // The remainders do as well as the potentials, and keep the costs small.
        let remainders = paid_alike(spot).map(|potential| potential.rem_euclid(step.max(1)));
        spot.cost = (spot.cost - remainders[0] - remainders[1]).checked_div(step).unwrap_or(0);
    }
    step.max(1)
}

/// The costs row by row, on a board with a row and a column for each gap.
pub(super) fn matrix(spots: &[Spot], Quota { rows, gaps, .. }: Quota) -> Vec<Option<i128>> {
    let size = rows + gaps;
    let copies =
        |line: u32| line as usize..if line as usize == rows { size } else { line as usize + 1 };
    let mut matrix = vec![None; size * size];
    for spot in spots {
        for row in copies(spot.row) {
            matrix[row * size..][copies(spot.column)].fill(Some(spot.cost));
        }
    }
    matrix
}

impl<'a> Costs<'a> {
    /// `None` if not even rooks fit.
    pub(super) fn new(problem: &'a Problem) -> Option<Self> {
        let (quota, signed) = (problem.quota(), problem.spots());
        let (mut spots, size) = (signed.clone(), quota.rows + quota.gaps);
        let unit = take_out_step(&mut spots, quota.rows + 1);
        // Copies of a line are alike, and each is tight somewhere, so they have one potential.
        let assignment = assignment::solve(size, &matrix(&spots, quota))?;
        for spot in &mut spots {
            spot.cost = assignment.reduced[spot.row as usize * size + spot.column as usize]?;
        }
        let assignment = assignment.columns;
        let mut costs = Self { problem, quota, spots, assignment, most: 0, base: 0, unit };
        let cheapest = costs.best_of(&costs.assignment).spots;
        costs.base = cheapest.iter().map(|&spot| signed[spot as usize].cost).sum();
        // No placement costs more than the dearest cell of each row, as the scores stand.
        let rows = signed.chunk_by(|a, b| a.row == b.row);
        let dearest: i128 = rows.filter_map(|row| row.iter().map(|spot| spot.cost).max()).sum();
        costs.most = (dearest - costs.base) / unit;
        Some(costs)
    }

    pub(super) fn objective(&self, cost: i128) -> i128 {
        self.base + self.unit * cost
    }

    pub(super) fn score(&self, cost: i128) -> Decimal {
        self.problem.scores.decimal(self.problem.sign() * self.objective(cost))
    }

    /// The spots of an assignment.
    pub(super) fn best_of(&self, columns: &[usize]) -> Best {
        let spot = |(row, &column): (usize, &usize)| {
            let cell = [row, column].map(|line| line.min(self.quota.rows) as u32);
            self.spots.partition_point(|spot| [spot.row, spot.column] < cell) as u32
        };
        let spots: Vec<u32> = columns.iter().enumerate().map(spot).collect();
        Best { cost: spots.iter().map(|&spot| self.spots[spot as usize].cost).sum(), spots }
    }
}
