//! The lines, leaps and symmetries of a flat board, worked out apart from the checker.

use num_integer::gcd;
use queens_board::{Board, Shape};

/// A row and a column, from 1.
pub(super) type Cell = [u32; 2];

/// One family of lines.
pub(super) struct Family<'a> {
    /// The number of the line through a cell.
    pub(super) line: Box<dyn Fn(Cell) -> i64 + 'a>,
    /// Whether two rooks may not share one either.
    pub(super) binds_rooks: bool,
}

/// On the triangle, a line's number is its distance from the side that it is parallel to.
pub(super) fn families(board: &Board) -> Vec<Family<'_>> {
    let straight = |line| Family { line, binds_rooks: true };
    if board.shape() == Shape::Triangle {
        let family =
            |axis: usize| straight(Box::new(move |cell| distances(board, cell)[axis].into()));
        return (0..3).map(family).collect();
    }
    let mut families =
        Vec::from([0, 1].map(|axis| straight(Box::new(move |cell| cell[axis].into()))));
    // A wrapped diagonal comes back shifted by any sum of multiples of the two sides.
    let period = board.is_torus().then(|| gcd(board.side(), board.columns()) as i64);
    families.extend(board.moves().diagonals().iter().map(|&[_, slope]| {
        let line = move |[row, column]: Cell| {
            let number = i64::from(column) - slope * i64::from(row);
            period.map_or(number, |period| number.rem_euclid(period))
        };
        Family { line: Box::new(line), binds_rooks: false }
    }));
    if board.has_regions() {
        families.push(straight(Box::new(|cell| board.region(&cell).unwrap_or(0) as i64)));
    }
    families
}

/// From a cell of the triangle to its three sides. They add up to one less than the side.
fn distances(board: &Board, [row, position]: Cell) -> [u32; 3] {
    [board.side() as u32 - row, position - 1, row - position]
}

/// The cells that a queen attacks by a leap. Some may be off the board.
pub(super) fn leaps(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let steps = board.moves().leaps().iter().flat_map(|&step| [step, step.map(|x| -x)]);
    steps.map(move |step| {
        [0, 1].map(|axis| {
            let length = [board.side(), board.columns()][axis] as i64;
            let from_zero = i64::from(cell[axis]) - 1 + step[axis];
            (if board.is_torus() { from_zero.rem_euclid(length) } else { from_zero } + 1) as u32
        })
    })
}

/// The turns and mirrors that keep the board's outline and its moves.
pub(super) fn symmetries(board: &Board) -> Vec<Box<dyn Fn(Cell) -> Cell + '_>> {
    let (rows, columns) = (board.side() as u32, board.columns() as u32);
    let mut maps: Vec<Box<dyn Fn(Cell) -> Cell>> = Vec::new();
    if board.shape() == Shape::Triangle {
        for [first, second] in [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]] {
            maps.push(Box::new(move |cell| {
                let distances = distances(board, cell);
                [rows - distances[first], distances[second] + 1]
            }));
        }
        return maps;
    }
    // Bit 0 mirrors the rows, bit 1 the columns, and bit 2 then swaps the two.
    for code in 0..if rows == columns { 8 } else { 4 } {
        let image = move |[row, column]: [i64; 2], [last_row, last_column]: [i64; 2]| {
            let row = if code & 1 == 0 { row } else { last_row - row };
            let column = if code & 2 == 0 { column } else { last_column - column };
            if code & 4 == 0 { [row, column] } else { [column, row] }
        };
        let keeps = |steps: &[[i64; 2]]| {
            let mut images = steps.iter().map(|&step| image(step, [0, 0]));
            images.all(|step| steps.contains(&step) || steps.contains(&step.map(|x| -x)))
        };
        if keeps(board.moves().diagonals()) && keeps(board.moves().leaps()) {
            let ends = [rows + 1, columns + 1].map(i64::from);
            maps.push(Box::new(move |cell| image(cell.map(i64::from), ends).map(|x| x as u32)));
        }
    }
    maps
}
