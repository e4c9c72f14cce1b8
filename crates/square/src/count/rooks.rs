//! Counts queens together with rooks: the plan `square-rooks-1`.
//!
//! The queens go first, once for each class under the 8 symmetries. The rooks then take one free
//! cell in each row and column that is left, and their ways are the permanent of those cells.
//! A unit is the first two queens, in reading order, of the least member of the class.

use std::collections::HashMap;

use queens_board::Result;
use queens_job::count::scattered;
use queens_job::simd::{bits, vectorized};
use queens_job::{Control, Options, Tally, Workload};
use queens_problem::Count;

use super::Placements;
use crate::symmetry::{SYMMETRIES, image, stabilizer_if_first};

const PLAN: &str = "square-rooks-1";

/// A set of cells, as the columns of each row.
type Rows = [u32; 32];

pub(super) fn count(placements: Placements, options: &Options, control: &Control) -> Result<Count> {
    let Placements { side, torus, rooks, .. } = placements;
    let (cells, given) = (side * side, (side - rooks).min(2));
    let attacks = &Vec::from_iter((0..cells).map(|cell| attacks(side, torus, cell)));
    let units = cells.pow(given as u32) as u64;
    let each_thread = if placements.unique { SymmetricRooks::most_bytes(rooks) } else { 0 };
    let bytes =
        size_of_val(&attacks[..]) as u64 + units.min(control.threads() as u64) * each_thread;
    let worker = |unit, control: &Control| {
        let index = scattered(unit, units) as usize;
        let given = &[index % cells, index / cells][..given];
        let mut search =
            ClassSearch { placements, attacks, given, control, queens: Vec::new(), count: 0 };
        let all = u32::MAX >> (32 - side);
        search.extend(&std::array::from_fn(|row| if row < side { all } else { 0 }), all, all);
        Ok((!control.is_stopped()).then(|| Tally::of(search.count)))
    };
    placements.problem().count(Workload::new(PLAN, units, bytes), options, control, &worker)
}

fn attacks(side: usize, torus: bool, queen: usize) -> Rows {
    let mut rows = [0; 32];
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        let (down, across) = (row.abs_diff(queen / side), column.abs_diff(queen % side));
        let is_attacked =
            down == 0 || across == 0 || down == across || (torus && down + across == side);
        rows[row] |= u32::from(is_attacked) << column;
    }
    rows
}

struct ClassSearch<'a> {
    placements: Placements,
    attacks: &'a [Rows],
    given: &'a [usize],
    control: &'a Control,
    /// In reading order.
    queens: Vec<[usize; 2]>,
    count: u128,
}

impl ClassSearch<'_> {
    fn extend(&mut self, free: &Rows, open_rows: u32, open_columns: u32) {
        let Placements { side, rooks, .. } = self.placements;
        let missing = side - rooks - self.queens.len();
        // With many rooks, a single permanent is long enough to be worth a look at the clock.
        if (missing >= 2 || rooks >= 12) && self.control.is_stopped() {
            return;
        }
        if missing == 0 {
            return self.count_class(free, open_rows, open_columns);
        }
        // In the least member of a class, no queen is nearer to an edge than the first to the top.
        let margin = self.given[0] / side;
        let inside = (u32::MAX >> (32 - side + margin)) & (u32::MAX << margin);
        let first_row = self.queens.last().map_or(0, |queen| queen[0] + 1);
        vectorized!(self.control.engine, _simd => for row in first_row..(side + 1).saturating_sub(margin + missing) {
            let columns = match self.given.get(self.queens.len()) {
                Some(cell) => u32::from(cell / side == row) << (cell % side),
                None => u32::MAX,
            };
            for column in bits(columns & inside & free[row]) {
                let attacked = &self.attacks[row * side + column];
                let free: Rows = std::array::from_fn(|row| free[row] & !attacked[row]);
                let (open_rows, open_columns) = (open_rows ^ 1 << row, open_columns ^ 1 << column);
                // Every open line needs a free cell, for a queen or for a rook.
                let rows_left: u32 = free.iter().map(|&row| u32::from(row != 0)).sum();
                let columns_left = free.iter().fold(0, |columns, row| columns | row);
                if rows_left == open_rows.count_ones() && columns_left == open_columns {
                    self.queens.push([row, column]);
                    self.extend(&free, open_rows, open_columns);
                    self.queens.pop();
                }
            }
        });
    }

    fn count_class(&mut self, free: &Rows, open_rows: u32, open_columns: u32) {
        let Self { placements: Placements { side, unique, .. }, control, ref queens, .. } = *self;
        let Some(stabilizer) = stabilizer_if_first(side, || queens.iter().copied()) else { return };
        let rows: Vec<u32> = bits(open_rows).map(|row| free[row]).collect();
        let ways = permanent(&rows, open_columns, control);
        let order = u128::from(stabilizer.count_ones() + 1);
        let fixed = |symmetry| {
            let mut rooks = SymmetricRooks { side, symmetry, free, control, known: HashMap::new() };
            rooks.ways(open_rows, open_columns)
        };
        self.count = self.count.wrapping_add(match unique {
            true => ways.wrapping_add(bits(stabilizer).map(fixed).sum()) / order,
            false => ways.wrapping_mul(SYMMETRIES as u128 / order),
        });
    }
}

/// The ways to give each row one of its columns, no column twice. The number means nothing if the
/// control has stopped.
fn permanent(rows: &[u32], columns: u32, control: &Control) -> u128 {
    fn by_backtracking(rows: &[u32], columns: u32) -> u64 {
        let Some((row, rest)) = rows.split_first() else { return 1 };
        bits(row & columns).map(|column| by_backtracking(rest, columns ^ 1 << column)).sum()
    }
    let choices =
        rows.iter().fold(1u64, |product, row| product.saturating_mul(row.count_ones().into()));
    if rows.iter().all(|&row| row == columns) {
        return (1..=rows.len() as u128).product();
    }
    if choices <= 16 << rows.len().min(20) {
        return by_backtracking(rows, columns).into();
    }
    // Ryser's inclusion and exclusion. Terms may wrap round; the sum is at most 32!, which fits.
    let (mut sum, mut subset) = (0u128, columns);
    for step in 1u64.. {
        let term = rows
            .iter()
            .fold(1u128, |product, row| product.wrapping_mul((row & subset).count_ones().into()));
        let is_added = (columns ^ subset).count_ones().is_multiple_of(2);
        sum = if is_added { sum.wrapping_add(term) } else { sum.wrapping_sub(term) };
        if subset == 0 || (step % 4096 == 0 && control.is_stopped()) {
            break;
        }
        subset = (subset - 1) & columns;
    }
    sum
}

/// Counts the placements of the rooks that a symmetry fixes.
struct SymmetricRooks<'a> {
    side: usize,
    symmetry: usize,
    free: &'a Rows,
    control: &'a Control,
    known: HashMap<(u32, u32), u128>,
}

impl SymmetricRooks<'_> {
    /// A mirror in a diagonal has the most states. Each step takes the first open line and perhaps
    /// one more, so they are a Fibonacci number. A map that is growing takes 120 bytes for each.
    fn most_bytes(rooks: usize) -> u64 {
        120 * (0..rooks).fold([1, 1], |[before, last], _| [last, before + last])[1]
    }

    fn ways(&mut self, rows: u32, columns: u32) -> u128 {
        if rows == 0 {
            return 1;
        }
        if let Some(&ways) = self.known.get(&(rows, columns)) {
            return ways;
        }
        if self.control.is_stopped() {
            return 0;
        }
        let (row, mut ways) = (rows.trailing_zeros() as usize, 0);
        for column in bits(self.free[row] & columns) {
            if let Some((rows, columns)) = self.take_orbit([row, column], rows, columns) {
                ways += self.ways(rows, columns);
            }
        }
        self.known.insert((rows, columns), ways);
        ways
    }

    /// The lines that stay open beside a rook and its images, if those fit.
    fn take_orbit(&self, rook: [usize; 2], mut rows: u32, mut columns: u32) -> Option<(u32, u32)> {
        let mut cell = rook;
        while rows >> cell[0] & columns >> cell[1] & 1 == 1 {
            (rows, columns) = (rows ^ 1 << cell[0], columns ^ 1 << cell[1]);
            cell = image(self.side, self.symmetry, cell);
            if cell == rook {
                return Some((rows, columns));
            }
        }
        None
    }
}
