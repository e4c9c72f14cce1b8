//! The kinds of board. All that differs between them is in their definitions here.
//!
//! The checker, the formats and the pictures ask a [`Board`] for its cells, lines and geometry, and
//! never for its shape. A definition has no defaults, so a new shape must answer every question.

use super::Board;
use super::geometry::{Border, Tile};
use crate::error::{Error, quoted};

/// The kind of board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown)]
pub enum Shape {
    /// Row r has r cells; a queen attacks parallel to the three sides.
    Triangle,
    /// The chessboard.
    Square,
    /// A cube in two or more dimensions; a queen attacks in (3^D − 1)/2 directions.
    Cube,
}

fn unknown(name: &str) -> Error {
    Error::input(format!("the shape {} is not triangle, square or cube", quoted(name)))
}

pub(super) struct Definition {
    /// The number of coordinates of a cell, unless each board has its own.
    fixed_dim: Option<usize>,
    pub(super) border: Border,
    pub(super) tile: Tile,
    /// For a number of dimensions, the step along each family of lines. Its first nonzero entry is 1.
    pub(super) steps: fn(usize) -> Vec<Vec<i64>>,
    /// The line with this step through this cell, in words.
    pub(super) line_name: fn(&Board, &[i64], &[u32]) -> String,
    /// [`Board::full_size`], for a side and a number of dimensions.
    pub(super) full_size: fn(u64, u32) -> u64,
    /// See [`Board::optimum_is_full`].
    pub(super) optimum_is_full: bool,
    pub(super) takes_rooks: bool,
    pub(super) takes_scores: bool,
    pub(super) can_wrap: bool,
    /// Whether it may have other columns, other moves or regions.
    pub(super) varies: bool,
}

const TRIANGLE: Definition = Definition {
    fixed_dim: Some(2),
    border: Border::Triangle,
    tile: Tile::Hexagon,
    steps: |_| vec![vec![0, 1], vec![1, 0], vec![1, 1]],
    line_name: |_, step, cell| match step {
        [0, 1] => format!("row {}", cell[0]),
        [1, 0] => "a line parallel to the left side".into(),
        _ => "a line parallel to the right side".into(),
    },
    full_size: |side, _| (2 * side + 1) / 3,
    optimum_is_full: true,
    takes_rooks: false,
    takes_scores: false,
    can_wrap: false,
    varies: false,
};

const SQUARE: Definition = Definition {
    fixed_dim: Some(2),
    border: Border::Square,
    tile: Tile::Square,
    steps: steps_to_neighbours,
    line_name: |board, step, cell| match (step, board.torus) {
        ([0, 1], _) => format!("row {}", cell[0]),
        ([1, 0], _) => format!("column {}", cell[1]),
        ([1, 1], false) => "a diagonal".into(),
        ([1, 1], true) => "a wrapped diagonal".into(),
        (_, false) => "an antidiagonal".into(),
        (_, true) => "a wrapped antidiagonal".into(),
    },
    full_size: |side, _| side,
    optimum_is_full: true,
    takes_rooks: true,
    takes_scores: true,
    can_wrap: true,
    varies: true,
};

const CUBE: Definition = Definition {
    fixed_dim: None,
    border: Border::Square,
    tile: Tile::Square,
    steps: steps_to_neighbours,
    line_name: |board, step, _| {
        format!("the {}line in direction {step:?}", if board.torus { "wrapped " } else { "" })
    },
    full_size: |side, dim| side.pow(dim - 1),
    optimum_is_full: false,
    takes_rooks: false,
    takes_scores: false,
    can_wrap: true,
    varies: false,
};

/// One of each two opposite steps that change every coordinate by at most 1.
fn steps_to_neighbours(dim: usize) -> Vec<Vec<i64>> {
    (0..3i64.pow(dim as u32))
        .map(|code| (0..dim as u32).map(|axis| code / 3i64.pow(axis) % 3 - 1).collect())
        .filter(|step: &Vec<i64>| step.iter().find(|&&x| x != 0) == Some(&1))
        .collect()
}

impl Shape {
    #[inline]
    pub(super) fn definition(self) -> &'static Definition {
        match self {
            Self::Triangle => &TRIANGLE,
            Self::Square => &SQUARE,
            Self::Cube => &CUBE,
        }
    }

    /// The number of coordinates of a cell, unless each board has its own.
    pub fn fixed_dim(self) -> Option<usize> {
        self.definition().fixed_dim
    }
}
