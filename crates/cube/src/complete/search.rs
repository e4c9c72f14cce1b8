//! Fills a cube by backtracking. Each of its 3N² lines along an axis must get one queen.
//!
//! A line with one free cell is filled at once. Otherwise the search takes the layer, across any
//! axis, that seems to have the fewest ways left, and in it the line with the fewest free cells.
//! Layers next to each other rule each other out long before any line runs out of cells, so it pays
//! to finish one before the next is begun.

use queens_board::{Board, Placement};
use queens_job::Tally;
use queens_job::count::BACKTRACKING;
use queens_job::simd::bits;

use crate::space::triples;

/// Coordinates from 0.
pub(super) type Cell = [u8; 3];

/// Gets each way to fill the cube, and `None` at every other node. False ends the search.
type Visitor<'a> = dyn FnMut(Option<&[Cell]>) -> bool + 'a;

/// A line that has its queen. No side reaches this bit.
const TAKEN: u32 = 1 << 31;

#[derive(Clone)]
pub(super) struct Node {
    side: usize,
    is_torus: bool,
    /// The free cells of each line. Those along axis k are at (k·N + a)·N + b, where a and b are the
    /// coordinates after k, cyclically.
    lines: Vec<u32>,
    pub(super) queens: Vec<Cell>,
}

/// A cell's coordinate along an axis, and the two that follow it.
fn seen_along(axis: usize, cell: Cell) -> [usize; 3] {
    [0, 1, 2].map(|offset| cell[(axis + offset) % 3].into())
}

impl Node {
    pub(super) fn new(Placement { board, queens, .. }: &Placement) -> Self {
        let side = board.side();
        let lines = vec![(1 << side) - 1; 3 * side * side];
        let mut node = Self { side, is_torus: board.is_torus(), lines, queens: Vec::new() };
        let from_zero = |cell: &[u32]| [0, 1, 2].map(|axis| cell[axis] as u8 - 1);
        for cell in board.blocked().iter().map(from_zero) {
            for (axis, [at, a, b]) in (0..3).map(|axis| (axis, seen_along(axis, cell))) {
                node.lines[(axis * side + a) * side + b] &= !(1 << at);
            }
        }
        queens.iter().for_each(|cell| node.place(from_zero(cell)));
        node
    }

    /// The node with these queens too.
    pub(super) fn with(&self, queens: &[Cell]) -> Self {
        let mut node = self.clone();
        queens.iter().for_each(|&cell| node.place(cell));
        node
    }

    fn place(&mut self, cell: Cell) {
        let (side, is_torus) = (self.side, self.is_torus);
        // The coordinates this far before, at and after one. The side stands for none.
        let around = |x: usize, gap: usize| match is_torus {
            true => [(x + side - gap) % side, x, (x + gap) % side],
            false => [x.checked_sub(gap).unwrap_or(side), x, side.min(x + gap)],
        };
        for (axis, lines) in self.lines.chunks_exact_mut(side * side).enumerate() {
            let [at, a, b] = seen_along(axis, cell);
            for gap in 1..side {
                let attacked = around(at, gap).iter().fold(0, |cells, x| cells | 1 << x) & !TAKEN;
                for a in around(a, gap).into_iter().filter(|&a| a < side) {
                    for b in around(b, gap).into_iter().filter(|&b| b < side) {
                        lines[a * side + b] &= !attacked;
                    }
                }
            }
            lines[a * side + b] = TAKEN;
        }
        self.queens.push(cell);
    }

    fn cells_of(&self, line: usize) -> impl Iterator<Item = Cell> + use<> {
        let (axis, a, b) =
            (line / self.side / self.side, line / self.side % self.side, line % self.side);
        bits(self.lines[line]).map(move |at| {
            let mut cell = [at as u8, a as u8, b as u8];
            cell.rotate_right(axis);
            cell
        })
    }

    /// Places the queens that are forced. Then gives the cells to try, or `None` if the cube is full.
    pub(super) fn branches(&mut self) -> Option<Vec<Cell>> {
        let is_decided = |line: u32| line != TAKEN && line & line.wrapping_sub(1) == 0;
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for line in 0..self.lines.len() {
                if is_decided(self.lines[line]) {
                    let Some(cell) = self.cells_of(line).next() else { return Some(Vec::new()) };
                    self.place(cell);
                    is_settled = false;
                }
            }
        }
        // For each axis and layer: the logarithm of its ways, and its line with the fewest cells.
        let mut layers = [[(0, (u32::MAX, 0)); 32]; 3];
        for (index, lines) in self.lines.chunks_exact(self.side).enumerate() {
            let (axis, a) = (index / self.side, index % self.side);
            for (b, line) in lines.iter().enumerate().filter(|(_, line)| **line != TAKEN) {
                let cells = line.count_ones();
                for (across, position) in [((axis + 1) % 3, a), ((axis + 2) % 3, b)] {
                    let (ways, best) = &mut layers[across][position];
                    *ways += LOGARITHMS[cells as usize];
                    *best = (*best).min((cells, index * self.side + b));
                }
            }
        }
        let (_, (_, line)) = layers.as_flattened().iter().filter(|(ways, _)| *ways > 0).min()?;
        Some(self.cells_of(*line).collect())
    }

    /// False if the visitor ended it.
    pub(super) fn search(mut self, visit: &mut Visitor) -> bool {
        let Some(cells) = self.branches() else { return visit(Some(&self.queens)) };
        visit(None) && cells.into_iter().all(|cell| self.with(&[cell]).search(visit))
    }
}

/// In eighths of a bit. They are whole numbers, so that a plan is the same on every machine.
const LOGARITHMS: [u32; 32] = {
    let (mut logarithms, mut cells) = ([0; 32], 1);
    while cells < 32 {
        logarithms[cells] = (cells as u64).pow(8).ilog2();
        cells += 1;
    }
    logarithms
};

/// The same as [`Node::search`], on a list of the free cells. If it comes to its end, it gives a
/// tally that has only its name.
pub(super) fn search_plainly(board: &Board, queens: &[Cell], visit: &mut Visitor) -> Option<Tally> {
    let is_open = |cell: &Cell| {
        queens.iter().all(|&queen| !share_line(board, queen, *cell))
            && !board.blocked().iter().any(|blocked| blocked == cell.map(|x| u32::from(x) + 1))
    };
    let free = Vec::from_iter(triples(board.side()).map(|at| at.map(|x| x as u8)).filter(is_open));
    fill(board, &mut queens.to_vec(), &free, visit).then(|| Tally::by(BACKTRACKING, 0))
}

fn share_line(board: &Board, a: Cell, b: Cell) -> bool {
    let gaps = [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]));
    let gaps =
        gaps.map(|gap| if board.is_torus() { gap.min(board.side() as u8 - gap) } else { gap });
    gaps.iter().all(|gap| *gap == 0 || Some(gap) == gaps.iter().max())
}

/// Branches on a row of the layer that has the fewest free cells for each missing queen.
fn fill(board: &Board, queens: &mut Vec<Cell>, free: &[Cell], visit: &mut Visitor) -> bool {
    let side = board.side();
    let mut counts = vec![vec![Some(0usize); side]; side];
    for [x, _, z] in free.iter().map(|cell| cell.map(usize::from)) {
        counts[z][x] = counts[z][x].map(|count| count + 1);
    }
    queens.iter().for_each(|&[x, _, z]| counts[usize::from(z)][usize::from(x)] = None);
    let mean = |z: usize| {
        100 * counts[z].iter().flatten().sum::<usize>() / counts[z].iter().flatten().count().max(1)
    };
    let means: Vec<usize> = (0..side).map(mean).collect();
    let rows = (0..side * side)
        .filter_map(|at| Some((counts[at / side][at % side]?, at / side, at % side)));
    let Some((_, z, x)) = rows.min_by_key(|&(count, z, _)| (count.min(2), means[z], count)) else {
        return visit(Some(queens));
    };
    visit(None)
        && free.iter().filter(|cell| [cell[0], cell[2]] == [x as u8, z as u8]).all(|&cell| {
            let left: Vec<Cell> =
                free.iter().copied().filter(|&other| !share_line(board, cell, other)).collect();
            queens.push(cell);
            let goes_on = fill(board, queens, &left, visit);
            queens.pop();
            goes_on
        })
}
