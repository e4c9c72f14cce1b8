//! What a cube is: its formula, what fixes it, and its canonical form.

use std::collections::HashSet;
use std::fmt::Write;

use itertools::Itertools;
use queens_board::{Board, Error, Placement, Result, bail};

use super::symmetry::{Motion, wrap};

/// Coordinates from 0, or a cyclic shift.
type Cell = [usize; 3];

/// The facts about some queens in a three-dimensional cube. Blocked cells play no part in them.
///
/// ```
/// use queens_cube as cube;
/// use queens_job::Control;
///
/// let found = queens_job::list(cube::ToroidalCubes::new(11)?, &Control::new()).next().unwrap()?;
/// let info = cube::Info::of(&found)?;
/// assert_eq!((info.coefficients, info.shifts), (Some([4, 2, 6]), 121));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The cube's side, N.
    pub side: usize,
    /// The number of queens.
    pub queens: usize,
    /// Whether no queen attacks another even if the lines wrap round.
    pub is_toroidal: bool,
    /// For a full cube that is linear, a, b and c: each queen's layer is a·row + b·column + c
    /// modulo N, with coordinates from 1.
    pub coefficients: Option<[usize; 3]>,
    /// How many cyclic shifts map the queens to themselves, that by nothing among them.
    pub shifts: u64,
    /// Up to three of those shifts, of which all are sums.
    pub periods: Vec<[usize; 3]>,
    /// Those of the 48 symmetries that map the queens to themselves, the identity first. Each is the
    /// image of the cell `x,y,z`, such as `y,-x,z`, where a minus reverses an axis.
    pub symmetries: Vec<String>,
    /// Two placements have the same exactly when one of the 48 maps one to the other. It is the side
    /// and the first of the images: its grid if it is full, and otherwise its cells.
    pub canonical: String,
}

impl Info {
    /// The placement must be legal.
    pub fn of(placement: &Placement) -> Result<Self> {
        let Placement { board, queens, .. } = placement;
        if board.dim() != 3 {
            bail!("it is on the {board}, not in a 3D cube");
        }
        placement.check().map_err(Error::illegal)?;
        let side = board.side();
        let cells: Vec<Cell> =
            queens.iter().map(|at| [0, 1, 2].map(|axis| at[axis] as usize - 1)).collect();
        let is_full = cells.len() as u64 == board.full_size();
        let image = |motion: Motion<3>| {
            let images = cells.iter().map(|&cell| motion.cell(side, cell));
            if !is_full {
                return images.sorted_unstable().collect();
            }
            let mut sorted = cells.clone();
            images.for_each(|cell| sorted[cell[0] * side + cell[1]] = cell);
            sorted
        };
        let own = image(Motion::identity());
        let (mut first, mut symmetries) = (own.clone(), Vec::new());
        for symmetry in Motion::all() {
            let image = image(symmetry);
            symmetries.extend((image == own).then(|| name(symmetry)));
            first = first.min(image);
        }
        let periods = periods(side, &own);
        let order =
            |period: &Cell| period.iter().find(|&&x| x > 0).map_or(1, |x| (side / x) as u64);
        let on_torus = Placement::new(Board::toroidal_cube(side, 3)?, queens.clone());
        Ok(Self {
            side,
            queens: own.len(),
            is_toroidal: on_torus.check().is_ok(),
            coefficients: is_full.then(|| coefficients(side, &own)).flatten(),
            shifts: periods.iter().map(order).product(),
            periods,
            symmetries,
            canonical: written(side, &first, is_full),
        })
    }

    /// Whether it has N² queens.
    pub fn is_full(&self) -> bool {
        self.side.checked_pow(2) == Some(self.queens)
    }
}

fn name(Motion(axes): Motion<3>) -> String {
    let names = [["x", "y", "z"], ["-x", "-y", "-z"]];
    axes.map(|(axis, is_reversed)| names[usize::from(is_reversed)][usize::from(axis)]).join(",")
}

/// The cells are a full cube's, in order.
fn coefficients(side: usize, cells: &[Cell]) -> Option<[usize; 3]> {
    let [a, b] = [side, 1]
        .map(|next| cells.get(next).map_or(0, |cell| wrap(cell[2] + side - cells[0][2], side)));
    let c = (cells[0][2] + 1 + 2 * side - a - b) % side;
    let fits = |&[x, y, z]: &Cell| (a * (x + 1) + b * (y + 1) + c) % side == (z + 1) % side;
    cells.iter().all(fits).then_some([a, b, c])
}

/// The Hermite normal form of the shifts that fix some sorted cells: for each axis, the least of
/// them that moves along it and along no earlier one. It moves by a divisor of the side.
fn periods(side: usize, cells: &[Cell]) -> Vec<Cell> {
    let Some(origin) = cells.first() else {
        return [[1, 0, 0], [0, 1, 0], [0, 0, 1]].into_iter().filter(|_| side > 1).collect();
    };
    let held: HashSet<Cell> = cells.iter().copied().collect();
    let sum = |a: Cell, b: Cell| [0, 1, 2].map(|axis| wrap(a[axis] + b[axis], side));
    let opposite = |shift: Cell| shift.map(|x| wrap(side - x, side));
    // A cube with a flaw nearly has many periods. The flaw that refuted one shift is a queen that
    // left the others, or the gap where it arrived, and it likely refutes the next shift too.
    let mut suspects = Vec::new();
    let mut is_period = |&shift: &Cell| {
        let is_flaw = |cell: &&Cell| held.contains(*cell) != held.contains(&sum(**cell, shift));
        if suspects.iter().rev().take(16).any(|cell| is_flaw(&cell)) {
            return false;
        }
        let flaw = cells.iter().find(is_flaw);
        suspects.extend(flaw.into_iter().flat_map(|&cell| [cell, sum(cell, shift)]));
        flaw.is_none()
    };
    let mut shifts: Vec<Cell> = cells.iter().map(|&cell| sum(cell, opposite(*origin))).collect();
    shifts.sort_unstable();
    let along = |axis: usize| {
        let leads = |shift: &Cell| {
            shift.iter().position(|&x| x > 0) == Some(axis) && side.is_multiple_of(shift[axis])
        };
        shifts.iter().copied().filter(leads).find(&mut is_period)
    };
    (0..3).filter_map(along).collect()
}

fn written(side: usize, cells: &[Cell], is_full: bool) -> String {
    let mut text = format!("{side}:");
    for (index, [x, y, z]) in cells.iter().map(|cell| cell.map(|at| at + 1)).enumerate() {
        // A string takes all that is written to it.
        _ = match index {
            _ if !is_full => write!(text, "[{x},{y},{z}]"),
            0 => write!(text, "{z}"),
            _ => write!(text, "{}{z}", if y == 1 { '/' } else { ',' }),
        };
    }
    text
}
