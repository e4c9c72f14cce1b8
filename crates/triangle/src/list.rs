//! Lists placements on the triangle in order.

use queens_board::{Board, Placement, Result, Status, check_side};
use queens_job::simd::bits;
use queens_job::{Batch, Batching, Control, Enumerable, Notation, Options, Outbox, Total, Visit};

use super::budget::{Axis, between};
use super::{MAX_COUNT_SIDE, Placements};

/// The queens that fix a thread's piece of work.
const START_QUEENS: usize = 3;
/// The placements of a full batch.
const BATCH: usize = 256;

/// The placements come in the order of their cells, soon after they are found.
impl Enumerable for Placements {
    fn total(&self, control: &Control) -> Result<Total> {
        self.count(&Options::default(), control).map(Total::from)
    }

    fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        check_side(self.side, MAX_COUNT_SIDE)?;
        let board = Board::triangle(self.side)?;
        let mut stack: Vec<Node> = Node::root(self.side, self.queens).into_iter().collect();
        let start_queens = START_QUEENS.min(self.queens.saturating_sub(START_QUEENS));
        let starts = std::iter::from_fn(move || {
            loop {
                let node = stack.pop()?;
                if node.len == start_queens {
                    return Some(node);
                }
                node.push_children(&mut stack);
            }
        });
        let search = |start: Node, mut out: Outbox<Placement>| {
            let mut stack = vec![start];
            while let Some(node) = stack.pop() {
                if node.len < self.queens {
                    node.push_children(&mut stack);
                } else if !self.unique || node.leads_its_class() {
                    let placement = Placement::new(board.clone(), node.cells().collect());
                    if !out.push(placement.checked(self.queens, 0)) {
                        return false;
                    }
                }
                if !out.step(1) {
                    return false;
                }
            }
            out.hand_over()
        };
        let visit = |batch| visit(Batch::new(Notation::Lines, batch));
        Batching { width: 1, placements: BATCH }.list(control, starts, search, visit)
    }
}

/// Queens in the upper rows. x falls from row to row, and y is the position in a row.
#[derive(Debug, Clone, Copy)]
struct Node {
    /// The sum of a cell's coordinates.
    last: i32,
    len: usize,
    queens: [[u8; 2]; 32],
    axes: [Axis; 3],
    slack: i32,
}

impl Node {
    fn root(side: usize, queens: usize) -> Option<Self> {
        let axis = Axis::new(0, 0, queens)?;
        let (last, slack) = (side as i32 - 1, (queens * (side - 1)) as i32 - 3 * axis.least_sum());
        (slack >= 0).then_some(Self { last, len: 0, queens: [[0; 2]; 32], axes: [axis; 3], slack })
    }

    /// Pushes the ways to add a queen, the first last.
    fn push_children(&self, stack: &mut Vec<Self>) {
        let [x, y, z] = self.axes;
        let above = self.last.min(x.used.trailing_zeros() as i32 - 1);
        for row in x.top()..=above.min(x.top() + self.slack) {
            let sum = self.last - row;
            let free = between(0, sum) & !y.used & !(z.used.reverse_bits() >> (31 - sum));
            for position in bits(free.reverse_bits()).map(|bit| 31 - bit as i32) {
                let taken = [x.take(row), y.take(position), z.take(sum - position)];
                let slack = self.slack - taken.iter().map(|(_, cost)| cost).sum::<i32>();
                let mut child =
                    Self { len: self.len + 1, axes: taken.map(|(axis, _)| axis), slack, ..*self };
                child.queens[self.len] = [row as u8, position as u8];
                if slack >= 0 && child.may_finish() {
                    stack.push(child);
                }
            }
        }
    }

    /// Of the queens to come, the m highest on one axis have at least its m highest reserved
    /// values, and at least the m lowest on the other two. Their sum must still fit.
    fn may_finish(&self) -> bool {
        let mut rising = self.axes.map(|axis| axis.reserved);
        let (mut falling, mut excess) = (rising, [0; 3]);
        while rising[0] != 0 {
            let lowest = rising.map(|values| values.trailing_zeros() as i32);
            for axis in 0..3 {
                let highest = falling[axis].ilog2() as i32;
                excess[axis] += highest + lowest.iter().sum::<i32>() - lowest[axis] - self.last;
                falling[axis] ^= 1 << highest;
                rising[axis] &= rising[axis] - 1;
            }
            if excess.iter().any(|&excess| excess > 0) {
                return false;
            }
        }
        true
    }

    fn coordinates(&self) -> impl Iterator<Item = [u32; 3]> {
        let queens = self.queens[..self.len].iter().map(|queen| queen.map(u32::from));
        queens.map(|[x, y]| [x, y, self.last as u32 - x - y])
    }

    fn cells(&self) -> impl Iterator<Item = [u32; 2]> {
        self.coordinates().map(|[_, y, z]| [y + z + 1, y + 1])
    }

    fn leads_its_class(&self) -> bool {
        // Each row's position, so that arrays compare as lists of cells in reading order do.
        let arrange = |[x, y]: [usize; 2]| {
            let mut positions = [u8::MAX; 32];
            self.coordinates()
                .for_each(|cell| positions[self.last as usize - cell[x] as usize] = cell[y] as u8);
            positions
        };
        let own = arrange([0, 1]);
        [[0, 2], [1, 0], [1, 2], [2, 0], [2, 1]].into_iter().all(|axes| own <= arrange(axes))
    }
}
