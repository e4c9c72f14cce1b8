//! Matrix scaling of several children of a node at once, one in each vector lane.
//!
//! The children share the node's cells and differ only in which masses start at zero. So one pass
//! over a sparse list of cells serves them all, with no gather and no shuffle, and a branch can be
//! tried on four cells for about what one child would cost alone.
//!
//! | Phase | Reads | Writes |
//! | --- | --- | --- |
//! | `start` | [`Masses`] and the decisions | [`Allowed`], and from it the first masses and factors |
//! | Each sweep | Masses and factors | The same, through each line's `sum` and `step` |
//! | `finish` | The last masses and factors | [`Gains`] and [`Changes`] |
//! | `reprice` | [`Changes`] | A node's prices |

use fearless_simd::prelude::*;
use queens_job::simd::{Engine, vectorized};

use super::bound::MAX_PRICE;
use super::float::{Floats, LANES, Vector, log2};
use super::masses::{Factors, Masses};
use super::node::{COLUMN, DIAGONALS, Decision, Node, ROW};

/// Sweeps from one set of prices, at most. More could overflow a factor.
pub(super) const MOST_SWEEPS: usize = 24;

#[derive(Debug, Clone, Copy, Default)]
struct Line {
    /// The mass on the line, while it is being added up.
    sum: Floats,
    /// The factor that its cells have yet to take.
    step: Floats,
    /// The product of its factors: 2^(−price / temperature).
    factor: Floats,
}

/// For one line, 1 in the lanes whose decisions allow such a piece on it, and 0 in the others.
#[derive(Debug, Clone, Copy)]
struct Allowed {
    queens: Floats,
    rooks: Floats,
    /// The same for no queen at all, on a diagonal.
    none: Floats,
    /// The same, if the node [gives that a mass](Node::has_slacks), which is the diagonal's factor.
    slack: Floats,
}

/// How far the sweeps moved the logarithm of each factor. Its price falls by as many temperatures.
#[derive(Debug, Default)]
struct Changes {
    lines: Vec<Floats>,
    /// For each cell, those of its rook's two constraints.
    rooks: Vec<[Floats; 2]>,
    rook_limit: Floats,
}

#[derive(Debug, Clone, Copy, Default)]
struct Rook {
    mass: Floats,
    /// As [`Line::factor`], for the cell's two constraints.
    factors: [Floats; 2],
}

/// The state of one scaling.
#[derive(Debug, Default)]
pub(super) struct Scaling {
    /// Where every lane starts.
    pub(super) masses: Masses,
    allowed: Vec<Allowed>,
    /// Each cell's mass of a queen. Between sweeps it has yet to take its antidiagonal's step.
    queens: Vec<Floats>,
    rooks: Vec<Rook>,
    lines: Vec<Line>,
    /// As [`Line::factor`], for the limit on rooks.
    rook_limit: Floats,
    changes: Changes,
}

/// How far each lane's bound rose, in units of the temperature.
pub(super) struct Gains {
    pub(super) bound: [f32; LANES],
    /// The same for the smooth bound, which also counts the entropy lost.
    pub(super) smooth: [f32; LANES],
}

/// What to divide a line by: about its sum to the power 1.6, since overshooting converges faster.
/// The clamps keep a line with no mass, in a lane with no solution, from overflowing.
#[inline(always)]
fn overshoot<S: Simd>(sum: Vector<S>) -> Vector<S> {
    // With a constant, the precise forms are one instruction in WebAssembly too.
    let sum = sum.max_precise(1.0 / 8.0).min_precise(8.0);
    sum * (sum.max_precise(0.5).min_precise(2.0) * 0.6 + 0.4)
}

impl Scaling {
    /// Scales the loaded node under one decision in each lane.
    pub(super) fn run<const ROOKS: usize>(
        &mut self,
        engine: Engine,
        node: &Node<ROOKS>,
        decisions: &[Decision],
        sweeps: usize,
    ) -> Gains {
        vectorized!(engine, simd => self.sweep(simd, node, decisions, sweeps))
    }

    #[inline(always)]
    fn sweep<S: Simd, const ROOKS: usize>(
        &mut self,
        simd: S,
        node: &Node<ROOKS>,
        decisions: &[Decision],
        sweeps: usize,
    ) -> Gains {
        self.start(simd, node, decisions);
        for _ in 0..sweeps {
            let rook_step = self.scale_rows(simd, node);
            if let Some(wide) = node.wide(COLUMN) {
                self.lines[wide]
                    .sum
                    .scale(Vector::splat(simd, 1.0 / (1 + node.extra[COLUMN]) as f32));
            }
            self.scale_lines(simd, node, COLUMN);
            self.pass_on(simd, COLUMN, DIAGONALS[0]);
            for (cell, rook) in self.masses.cells.iter().zip(&mut self.rooks).filter(|_| ROOKS > 0)
            {
                rook.mass.scale(self.lines[usize::from(cell[COLUMN])].step.get(simd) * rook_step);
            }
            self.scale_diagonals(simd, node, 0);
            self.pass_on(simd, DIAGONALS[0], DIAGONALS[1]);
            self.scale_diagonals(simd, node, 1);
        }
        self.finish(simd, node)
    }

    /// Gives each queen the step of its line in one family, and adds up the lines of the next.
    #[inline(always)]
    fn pass_on<S: Simd>(&mut self, simd: S, family: usize, next: usize) {
        let lines = &mut self.lines[..];
        for (cell, queen) in self.masses.cells.iter().zip(&mut self.queens) {
            let step = lines[usize::from(cell[family])].step.get(simd);
            lines[usize::from(cell[next])].sum.add(queen.scale(step));
        }
    }

    #[inline(always)]
    fn start<S: Simd, const ROOKS: usize>(
        &mut self,
        simd: S,
        node: &Node<ROOKS>,
        decisions: &[Decision],
    ) {
        let (cells, lines) = (node.cells.len(), node.prices.len());
        let starts = Factors::of(&self.masses.powers, node);
        self.lines.resize(lines, Line::default());
        for (line, &factor) in self.lines.iter_mut().zip(starts.lines) {
            (line.sum, line.step) = (Floats::ZERO, Floats::ONE);
            line.factor.set(Vector::splat(simd, factor));
        }
        self.allowed.clear();
        let open = Allowed {
            queens: Floats::ONE,
            rooks: Floats::ONE,
            none: Floats::ONE,
            slack: Floats::ZERO,
        };
        let full = Allowed { none: Floats::ZERO, ..open };
        self.allowed.resize(node.ends[COLUMN], full);
        self.allowed.resize(
            lines,
            if node.has_slacks() { Allowed { slack: Floats::ONE, ..open } } else { open },
        );
        node.needed.iter().for_each(|&line| self.allowed[usize::from(line)] = full);
        for (lane, &decision) in decisions.iter().enumerate() {
            match decision {
                Decision::Use(index) => {
                    for (family, line) in self.masses.cells[index].into_iter().enumerate() {
                        if family <= COLUMN && node.wide(family) == Some(line.into()) {
                            continue;
                        }
                        self.allowed[usize::from(line)].queens.0[lane] = 0.0;
                        self.allowed[usize::from(line)].slack.0[lane] = 0.0;
                        self.allowed[usize::from(line)].rooks.0[lane] =
                            if family <= COLUMN { 0.0 } else { 1.0 };
                    }
                }
                Decision::NoQueen(line) => self.allowed[line].queens.0[lane] = 0.0,
                Decision::Queen(line) => {
                    let Allowed { rooks, none, slack, .. } = &mut self.allowed[line];
                    [rooks.0[lane], none.0[lane], slack.0[lane]] = [0.0; 3];
                }
                Decision::Ban(_) | Decision::Sum => {}
            }
        }

        self.queens.resize(cells, Floats::ZERO);
        self.rooks.resize(cells * ROOKS, Rook::default());
        for index in 0..cells {
            let [queen, rook] = self.masses.of_cell(node, index);
            let (mut queen, mut rook) = (Vector::splat(simd, queen), Vector::splat(simd, rook));
            for line in self.masses.cells[index] {
                queen *= self.allowed[usize::from(line)].queens.get(simd);
                rook *= self.allowed[usize::from(line)].rooks.get(simd);
            }
            self.queens[index].set(queen);
            if ROOKS > 0 {
                let [_, first, second] = starts.rooks[index];
                self.rooks[index].mass.set(rook);
                self.rooks[index].factors = [Floats([first; LANES]), Floats([second; LANES])];
            }
        }
        for (lane, &decision) in decisions.iter().enumerate() {
            let (index, [queen, rook]) = match decision {
                Decision::Use(index) => (index, self.masses.of_cell(node, index)),
                Decision::Ban(index) => (index, [0.0; 2]),
                _ => continue,
            };
            self.queens[index].0[lane] = queen;
            if ROOKS > 0 {
                self.rooks[index].mass.0[lane] = rook;
            }
        }
        self.rook_limit = Floats([starts.rook_limit; LANES]);
    }

    /// Gives each row a mass of 1, and adds up the columns. Returns the step for all rooks.
    #[inline(always)]
    fn scale_rows<S: Simd, const ROOKS: usize>(
        &mut self,
        simd: S,
        node: &Node<ROOKS>,
    ) -> Vector<S> {
        let zero = Vector::splat(simd, 0.0);
        let (lines, mut rooks) = (&mut self.lines[..], zero);
        for (row, range) in self.masses.rows().enumerate() {
            let (cells, queens) =
                (&self.masses.cells[range.clone()], &mut self.queens[range.clone()]);
            let own_rooks = if ROOKS > 0 { &mut self.rooks[range] } else { &mut [] };
            let mut sum = zero;
            for (cell, queen) in cells.iter().zip(&mut *queens) {
                sum += queen.scale(lines[usize::from(cell[DIAGONALS[1]])].step.get(simd));
            }
            for rook in &*own_rooks {
                sum += rook.mass.get(simd);
            }
            if node.wide(ROW) == Some(row) {
                sum /= node.row_holds(row);
            }
            let step = overshoot(sum).recip();
            lines[row].factor.scale(step);
            for (index, (cell, queen)) in cells.iter().zip(queens).enumerate() {
                let mut mass = queen.scale(step);
                if ROOKS > 0 {
                    let rook = own_rooks[index].mass.scale(step);
                    mass += rook;
                    rooks += rook;
                }
                lines[usize::from(cell[COLUMN])].sum.add(mass);
            }
        }
        let step =
            overshoot(rooks / (node.rooks as f32).max(0.01)).max(self.rook_limit.get(simd)).recip();
        self.rook_limit.scale(step);
        step
    }

    /// Turns the sums of a family of lines into steps. The factor of a diagonal that may be empty
    /// stays at most 1. With rooks a diagonal's sum stays too, for its cells' constraints.
    #[inline(always)]
    fn scale_lines<S: Simd, const ROOKS: usize>(
        &mut self,
        simd: S,
        node: &Node<ROOKS>,
        family: usize,
    ) {
        let lines = node.family(family);
        for (line, allowed) in self.lines[lines.clone()].iter_mut().zip(&self.allowed[lines]) {
            let sum = line.sum.get(simd);
            let factor = line.factor.get(simd);
            let divisor = overshoot(if family > COLUMN {
                sum + factor * allowed.slack.get(simd)
            } else {
                sum
            });
            let least = factor * allowed.none.get(simd);
            let step = if family > COLUMN { divisor.max(least) } else { divisor }.recip();
            line.step.set(step);
            line.factor.scale(step);
            line.sum.set(if ROOKS > 0 && family > COLUMN { sum } else { Vector::splat(simd, 0.0) });
        }
    }

    /// With rooks, each cell has a constraint for each diagonal too. They are met one at a time.
    #[inline(always)]
    fn scale_diagonals<S: Simd, const ROOKS: usize>(
        &mut self,
        simd: S,
        node: &Node<ROOKS>,
        way: usize,
    ) {
        let family = DIAGONALS[way];
        self.scale_lines(simd, node, family);
        if ROOKS == 0 {
            return;
        }
        for (cell, rook) in self.masses.cells.iter().zip(&mut self.rooks) {
            let line = &mut self.lines[usize::from(cell[family])];
            let sum = line.sum.get(simd) * line.step.get(simd) + rook.mass.get(simd);
            let step = overshoot(sum).max(rook.factors[way].get(simd)).recip();
            // On a diagonal with no queen nothing else holds this product down.
            line.step.set((line.step.get(simd) * step).min(1e6));
            rook.mass.scale(step);
            rook.factors[way].scale(step);
        }
        for line in &mut self.lines[node.family(family)] {
            line.sum = Floats::ZERO;
        }
    }

    /// Notes the change of each factor, and adds up the bounds.
    #[inline(always)]
    fn finish<S: Simd, const ROOKS: usize>(&mut self, simd: S, node: &Node<ROOKS>) -> Gains {
        let zero = Vector::splat(simd, 0.0);
        let (mut largest_logs, mut sum_logs, mut factor_logs) = (zero, zero, zero);
        for (row, cells) in self.masses.rows().enumerate() {
            let (mut largest, mut sum, holds) = (zero, zero, node.row_holds(row));
            for index in cells {
                let step =
                    self.lines[usize::from(self.masses.cells[index][DIAGONALS[1]])].step.get(simd);
                let queen = self.queens[index].get(simd) * step;
                let rook = if ROOKS > 0 { self.rooks[index].mass.get(simd) } else { zero };
                largest = largest.max(queen).max(rook);
                sum += queen + rook;
            }
            largest_logs += log2(largest) * holds;
            sum_logs += log2(sum * holds.recip()) * holds;
        }
        let starts = Factors::of(&self.masses.exponents, node);
        let changes = &mut self.changes;
        changes.lines.resize(self.lines.len(), Floats::ZERO);
        changes.rooks.resize(self.rooks.len(), [Floats::ZERO; 2]);
        for ((line, &start), change) in self.lines.iter().zip(starts.lines).zip(&mut changes.lines)
        {
            factor_logs += note_change(simd, &line.factor, start, change);
        }
        for family in [ROW, COLUMN] {
            if let Some(wide) = node.wide(family) {
                factor_logs += changes.lines[wide].get(simd) * node.extra[family] as f32;
            }
        }
        let rooks = self.rooks.iter().zip(starts.rooks).zip(&mut changes.rooks);
        for ((rook, starts), [first, second]) in rooks.filter(|_| ROOKS > 0) {
            factor_logs += note_change(simd, &rook.factors[0], starts[1], first)
                + note_change(simd, &rook.factors[1], starts[2], second);
        }
        let start = starts.rook_limit;
        factor_logs +=
            note_change(simd, &self.rook_limit, start, &mut changes.rook_limit) * node.rooks as f32;
        for (line, allowed) in self.lines.iter().zip(&self.allowed).filter(|_| node.has_slacks()) {
            sum_logs += line.factor.get(simd) * allowed.slack.get(simd) * std::f32::consts::LOG2_E;
        }
        Gains {
            bound: (factor_logs - largest_logs).to_array(),
            smooth: (factor_logs - sum_logs).to_array(),
        }
    }

    /// Moves a copy of the loaded node to the prices that a lane ended with. The copy must then
    /// take that lane's decision. A `reach` above 1 moves it on in the same direction.
    pub(super) fn reprice<const ROOKS: usize>(
        &self,
        lane: usize,
        reach: f32,
        node: &mut Node<ROOKS>,
    ) {
        let temperature = node.temperature * reach;
        let moved = |price: i64, change: &Floats, least: i64| {
            price.saturating_sub((change.0[lane] * temperature) as i64).clamp(least, MAX_PRICE)
        };
        let lines = node.ends[ROW]..node.prices.len();
        let (prices, allowed) = (&mut node.prices[lines.clone()], &self.allowed[lines.clone()]);
        for ((line, price), allowed) in lines.zip(prices).zip(allowed) {
            let is_full = allowed.none.0[lane] == 0.0;
            *price = moved(*price, &self.changes.lines[line], -MAX_PRICE * i64::from(is_full));
        }
        for (cell, changes) in node.cells.iter_mut().zip(&self.changes.rooks) {
            for part in &mut cell.rook {
                part.prices =
                    [moved(part.prices[0], &changes[0], 0), moved(part.prices[1], &changes[1], 0)];
            }
        }
        node.rook_price = moved(node.rook_price, &self.changes.rook_limit, 0);
    }
}

#[inline(always)]
fn note_change<S: Simd>(simd: S, factor: &Floats, start: f32, noted: &mut Floats) -> Vector<S> {
    let change = log2(factor.get(simd)) - start;
    noted.set(change);
    change
}
