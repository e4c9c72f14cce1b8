//! The second path: plain backtracking on the board itself. It shares only the plan with the kernel.

use queens_job::count::BACKTRACKING;
use queens_job::simd::bits;
use queens_job::{Control, Tally};

use super::plan::{Plan, Task, Unit};

/// The weights of a unit's solutions.
pub(super) fn count_unit(plan: &Plan, unit: Unit, control: &Control) -> Tally {
    let tasks = plan.tasks(unit).take_while(|_| !control.is_stopped());
    Tally::by(BACKTRACKING, tasks.map(|task| count(plan, task, control)).sum())
}

/// The weights of a task's solutions. The sum means nothing if the control has stopped.
pub(super) fn count(plan: &Plan, task: Task, control: &Control) -> u128 {
    let [black, white] = [0, 1].map(|colour| {
        let rows = (0..plan.side).filter(|&row| task.colour_of(row) == colour);
        let mut rows = Vec::from_iter(rows.map(|row| (row, plan.cells_in(task, row))));
        // The rows that meet the given even columns have the fewest cells, so they go first.
        rows.sort_by_key(|&(row, _)| ((row + colour) % 2, (2 * row).abs_diff(plan.side - 1)));
        let mut ways = vec![0; 1 << plan.lines(1)];
        extend(&rows, Taken::default(), &mut ways, control);
        ways
    });
    let products = (0..=plan.all(1)).zip(black.iter().zip(white.iter().rev()));
    products.map(|(set, (black, white))| u128::from(plan.weight(task, set)) * black * white).sum()
}

/// Cell (r, c) is on antidiagonal r + c and on diagonal c + 31 − r.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Taken {
    columns: u64,
    antidiagonals: u64,
    diagonals: u64,
    /// As a set of the plan.
    pub(super) odd_columns: u32,
}

impl Taken {
    pub(super) fn attacked(self, row: usize) -> u32 {
        (self.columns | self.antidiagonals >> row | self.diagonals >> (31 - row)) as u32
    }

    pub(super) fn with(self, row: usize, column: usize) -> Self {
        Self {
            columns: self.columns | 1 << column,
            antidiagonals: self.antidiagonals | 1 << (row + column),
            diagonals: self.diagonals | 1 << (column + 31 - row),
            odd_columns: self.odd_columns | (column as u32 % 2) << (column / 2),
        }
    }
}

/// Tallies the ways to fill some rows, each from its own cells, by the odd columns that they take.
fn extend(rows: &[(usize, u32)], taken: Taken, ways: &mut [u128], control: &Control) {
    let Some((&(row, cells), rows)) = rows.split_first() else {
        return ways[taken.odd_columns as usize] += 1;
    };
    if rows.len() >= 8 && control.is_stopped() {
        return;
    }
    for column in bits(cells & !taken.attacked(row)) {
        extend(rows, taken.with(row, column), ways, control);
    }
}
