//! Counts the torus, one orbit at a time: the plan `torus-triples-1`.
//!
//! Shifts, multipliers, the square's symmetries and the map (r, c) → (r + c, r − c) all keep a
//! solution. They sort the triples of queens into *kinds*. An orbit of solutions is counted at its
//! least member that holds the first triple of its first kind. Nearly every solution has a triple
//! of the commonest kind, so the search starts with three queens, and the later searches, in which
//! the earlier kinds are forbidden, die early. A unit is a kind and the queens of two more rows.

use std::sync::{Mutex, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use itertools::{Itertools, iproduct};
use queens_board::Result;
use queens_job::count::scattered;
use queens_job::simd::{bits, vectorized};
use queens_job::{Control, Options, Workload, locked, threads};
use queens_problem::Count;

use super::{Found, Placements};

const PLAN: &str = "torus-triples-1";

/// A row and a column, or a step between two cells.
type Cell = [usize; 2];
type Matrix = [Cell; 2];
/// A set of cells, as the columns of each row.
type Rows = [u32; 32];

/// Pólya's theorem. In a solution the rows, the columns and both kinds of diagonal each take every
/// residue once. Adding them up fails on an even side, and adding their squares on a multiple of 3.
pub fn has_solutions(side: usize) -> bool {
    !side.is_multiple_of(2) && !side.is_multiple_of(3)
}

pub(super) fn count(placements: Placements, options: &Options, control: &Control) -> Result<Count> {
    let side = placements.side;
    let torus = Torus::new(side);
    let kinds = if has_solutions(side) { torus.first_triples.len() } else { 0 };
    let units = (kinds * side * side) as u64;
    // The forbidden cells of every kind, and what it takes to sort the triples.
    let bytes = units * size_of::<[u32; 64]>() as u64 + 8 * torus.kinds.len() as u64;
    let worker = |unit, control: &Control| {
        let found = torus.search(scattered(unit, units) as usize, control, &|_| {});
        placements.tally(found, control)
    };
    placements.problem().count(Workload::new(PLAN, units, bytes), options, control, &worker)
}

/// One member of each orbit, as its rows' columns, and the number of all solutions; or `None` if the
/// control stops it. The side is from 5 to 31, and [`has_solutions`].
pub fn orbits(side: usize, control: &Control) -> Result<Option<(Vec<[u8; 32]>, u128)>> {
    let (torus, found) = (Torus::new(side), Mutex::new((Vec::new(), 0)));
    let pieces = torus.first_triples.len() * side * side;
    control.begin_stage("listing layers", 0, pieces as u64);
    let is_finished = threads::for_each(control, 0..pieces, |piece| {
        let keep = |columns: &[usize; 32]| locked(&found).0.push(columns.map(|at| at as u8));
        let solutions = torus.search(piece, control, &keep).solutions;
        locked(&found).1 += solutions;
        control.advance(1);
    })?;
    Ok(is_finished.then(|| std::mem::take(&mut *locked(&found))))
}

#[derive(Default)]
struct Torus {
    side: usize,
    /// The symmetries that fix the origin, each with its inverse.
    maps: Vec<[Matrix; 2]>,
    /// The kind of the origin and two cells, at their indices; `u16::MAX` if two of them attack.
    kinds: Vec<u16>,
    /// For each kind, commonest first, the two cells that make its first triple with the origin.
    first_triples: Vec<[Cell; 2]>,
    /// For each kind and each step from the origin, the cells that make a triple of an earlier
    /// kind. The rows come twice, so that a slice of them is a shift.
    forbidden: Vec<OnceLock<Vec<[u32; 64]>>>,
    attacks: Vec<Rows>,
}

impl Torus {
    fn new(side: usize) -> Self {
        let mut torus = Self { side, ..Self::default() };
        if has_solutions(side) {
            torus.maps = torus.linear_symmetries();
            torus.sort_triples();
            torus.forbidden.resize(torus.first_triples.len(), OnceLock::new());
            let attacks =
                |queen| torus.set_of(|cell| torus.attacks_origin(torus.step(queen, cell)));
            torus.attacks = torus.cells().map(attacks).collect();
        }
        torus
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let side = self.side;
        (0..side * side).map(move |index| [index / side, index % side])
    }

    fn index(&self, [row, column]: Cell) -> usize {
        row * self.side + column
    }

    fn triple_index(&self, [first, second]: [Cell; 2]) -> usize {
        self.index(first) * self.side * self.side + self.index(second)
    }

    fn set_of(&self, contains: impl Fn(Cell) -> bool) -> Rows {
        let mut rows = [0; 32];
        self.cells()
            .filter(|&cell| contains(cell))
            .for_each(|[row, column]| rows[row] |= 1 << column);
        rows
    }

    /// Reduces a number below twice the side.
    fn wrap(&self, number: usize) -> usize {
        if number >= self.side { number - self.side } else { number }
    }

    fn step(&self, from: Cell, to: Cell) -> Cell {
        [0, 1].map(|axis| self.wrap(to[axis] + self.side - from[axis]))
    }

    fn apply(&self, matrix: &Matrix, [row, column]: Cell) -> Cell {
        matrix.map(|[a, b]| (a * row + b * column) % self.side)
    }

    fn attacks_origin(&self, [row, column]: Cell) -> bool {
        row == 0 || column == 0 || row == column || row + column == self.side
    }

    fn linear_symmetries(&self) -> Vec<[Matrix; 2]> {
        let side = self.side;
        let mut matrices = Vec::new();
        for unit in (1..side).filter(|unit| (1..side).any(|other| unit * other % side == 1)) {
            for signed in [unit, side - unit] {
                let opposite = side - signed;
                matrices.extend([[[unit, 0], [0, signed]], [[0, unit], [signed, 0]]]);
                matrices.extend([
                    [[unit, unit], [signed, opposite]],
                    [[unit, side - unit], [signed, signed]],
                ]);
            }
        }
        let undoes = |first: &Matrix, second: &Matrix| {
            [[1, 0], [0, 1]].iter().all(|&axis| self.apply(second, self.apply(first, axis)) == axis)
        };
        let with_inverse = |matrix: &Matrix| {
            Some([*matrix, *matrices.iter().find(|other| undoes(matrix, other))?])
        };
        matrices.iter().filter_map(with_inverse).collect()
    }

    fn sort_triples(&mut self) {
        let mut is_seen = vec![false; self.side.pow(4)];
        let mut orbits: Vec<([Cell; 2], Vec<u32>)> = Vec::new();
        let orders = Vec::from_iter((0..3).permutations(3));
        for (first, second) in iproduct!(self.cells(), self.cells()) {
            let (triple, steps) = ([first, second], [first, second, self.step(first, second)]);
            let is_attack = || steps.into_iter().any(|step| self.attacks_origin(step));
            if is_seen[self.triple_index(triple)] || is_attack() {
                continue;
            }
            let mut members = Vec::new();
            for [matrix, _] in &self.maps {
                let cells = [[0, 0], first, second].map(|cell| self.apply(matrix, cell));
                for order in &orders {
                    let steps = [1, 2].map(|at| self.step(cells[order[0]], cells[order[at]]));
                    let index = self.triple_index(steps);
                    if !std::mem::replace(&mut is_seen[index], true) {
                        members.push(index as u32);
                    }
                }
            }
            orbits.push((triple, members));
        }
        orbits.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        self.kinds = vec![u16::MAX; is_seen.len()];
        for (kind, (triple, members)) in (0..).zip(orbits) {
            members.into_iter().for_each(|index| self.kinds[index as usize] = kind);
            self.first_triples.push(triple);
        }
    }

    fn forbidden(&self, kind: usize) -> &[[u32; 64]] {
        self.forbidden[kind].get_or_init(|| {
            let after = |step| {
                let rows = self
                    .set_of(|cell| usize::from(self.kinds[self.triple_index([step, cell])]) < kind);
                std::array::from_fn(|row| rows[row % self.side])
            };
            self.cells().filter(|_| kind > 0).map(after).collect()
        })
    }

    /// The orbits of one piece: a kind, and the columns that the counted member has in its first two
    /// rows outside the triple. `visit` sees each of those members.
    fn search(&self, piece: usize, control: &Control, visit: &dyn Fn(&[usize; 32])) -> Found {
        let side = self.side;
        let (kind, columns) = (piece / (side * side), [piece / side % side, piece % side]);
        let [first, second] = self.first_triples[kind];
        let mut other_rows = (1..self.side).filter(|row| ![first[0], second[0]].contains(row));
        let others = columns.map(|column| [other_rows.next().unwrap_or(0), column]);
        let preimage =
            |[_, inverse]: &[Matrix; 2]| [first, second].map(|at| self.apply(inverse, at));
        let mut search = OrbitSearch {
            torus: self,
            control,
            visit,
            forbidden: self.forbidden(kind),
            given: [[0, 0], first, second, others[0], others[1]],
            preimages: self.maps.iter().map(preimage).collect(),
            queens: Vec::with_capacity(self.side),
            found: Found::default(),
        };
        let all = (1 << self.side) - 1;
        search.extend(&std::array::from_fn(|row| if row < self.side { all } else { 0 }), all, all);
        search.found
    }
}

struct OrbitSearch<'a> {
    torus: &'a Torus,
    control: &'a Control,
    visit: &'a dyn Fn(&[usize; 32]),
    forbidden: &'a [[u32; 64]],
    given: [Cell; 5],
    /// For each map, the steps that it takes to the first triple.
    preimages: Vec<[Cell; 2]>,
    queens: Vec<Cell>,
    found: Found,
}

impl OrbitSearch<'_> {
    /// Branches on the open row with the fewest free cells.
    fn extend(&mut self, free: &Rows, open_rows: u32, open_columns: u32) {
        if open_rows == 0 {
            return self.count_orbit();
        }
        if open_rows.count_ones() >= 16 && self.control.is_stopped() {
            return;
        }
        vectorized!(self.control.engine, simd => {
            let (row, columns) = match self.given.get(self.queens.len()) {
                Some(&[row, column]) => (row, free[row] & 1 << column),
                None => {
                    let row = most_constrained_row(simd, free);
                    (row, free[row])
                }
            };
            for column in bits(columns) {
                let (open_rows, open_columns) = (open_rows ^ 1 << row, open_columns ^ 1 << column);
                let [low, high] = self.without_attacks(simd, free, [row, column]);
                let rows_left = !(low.simd_eq(0).to_bitmask() | high.simd_eq(0).to_bitmask() << 16) as u32;
                if rows_left != open_rows {
                    continue;
                }
                let mut free = [0; 32];
                low.store_slice(&mut free[..16]);
                high.store_slice(&mut free[16..]);
                if free.iter().fold(0, |columns, row| columns | row) == open_columns {
                    self.queens.push([row, column]);
                    self.extend(&free, open_rows, open_columns);
                    self.queens.pop();
                }
            }
        });
    }

    /// The cells that stay free beside a new queen.
    #[inline(always)]
    fn without_attacks<S: Simd>(&self, simd: S, free: &Rows, queen: Cell) -> [u32x16<S>; 2] {
        let (torus, [row, column]) = (self.torus, queen);
        let mut third_cells = [u32x16::splat(simd, 0); 2];
        if !self.forbidden.is_empty() {
            for &other in &self.queens {
                let rows = &self.forbidden[torus.index(torus.step(queen, other))]
                    [torus.side - row..][..32];
                third_cells[0] |= u32x16::from_slice(simd, &rows[..16]);
                third_cells[1] |= u32x16::from_slice(simd, &rows[16..]);
            }
        }
        let attacks = &torus.attacks[torus.index(queen)];
        let mut halves = third_cells;
        for (half, cells) in halves.iter_mut().enumerate() {
            let shifted = *cells << column as u32 | *cells >> (torus.side - column) as u32;
            let attacked = u32x16::from_slice(simd, &attacks[16 * half..][..16]);
            *cells = u32x16::from_slice(simd, &free[16 * half..][..16]) & !(shifted | attacked);
        }
        halves
    }

    /// Adds the orbit of the full board, unless a lesser member of it holds the first triple too.
    fn count_orbit(&mut self) {
        let (torus, side) = (self.torus, self.torus.side);
        let mut columns = [0; 32];
        self.queens.iter().for_each(|&[row, column]| columns[row] = column);
        let (mut stabilizer, mut turns) = (0, 0);
        for ([matrix, _], steps) in torus.maps.iter().zip(self.preimages.iter()) {
            for &origin in &self.queens {
                let is_queen = |step: &Cell| {
                    columns[torus.wrap(origin[0] + step[0])] == torus.wrap(origin[1] + step[1])
                };
                if !steps.iter().all(is_queen) {
                    continue;
                }
                let mut image = [0; 32];
                for &queen in &self.queens {
                    let [row, column] = torus.apply(matrix, torus.step(origin, queen));
                    image[row] = column;
                }
                if image < columns {
                    return;
                }
                let back = side - 1;
                let is_turn = [[[back, 0], [0, back]], [[0, 1], [back, 0]], [[0, back], [1, 0]]]
                    .contains(matrix);
                stabilizer += u128::from(image == columns);
                turns += u128::from(image == columns && is_turn);
            }
        }
        (self.visit)(&columns);
        // For each turn that fixes this solution and each map, one shift puts the turn's fixed
        // cell at the centre of the board.
        let maps = torus.maps.len() as u128;
        self.found.solutions += maps * (side * side) as u128 / stabilizer;
        self.found.fixed += maps * turns / stabilizer;
    }
}

/// The row with the fewest free cells, of those that have any.
#[inline(always)]
fn most_constrained_row<S: Simd>(simd: S, free: &Rows) -> usize {
    const NUMBERS: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let numbers = u32x16::load_array_ref(simd, &NUMBERS);
    let low = (u32x16::from_slice(simd, &free[..16]).count_ones() - 1) << 5 | numbers;
    let high = (u32x16::from_slice(simd, &free[16..]).count_ones() - 1) << 5 | numbers | 16;
    low.min(high).reduce_min() as usize % 32
}
