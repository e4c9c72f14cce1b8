//! Placements as the bytes of NumPy arrays, whose coordinates count from 0, and back.

use pyo3::prelude::*;
use queens::{Board, Cells, Error, Placement, Result};

use crate::errors::raised;
use crate::request::read_object;

/// Signed coordinates from 0, in the machine's byte order.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
#[derive(Clone)]
pub struct Integers {
    data: Vec<u8>,
    /// The bytes of one coordinate.
    width: usize,
}

impl Integers {
    /// The narrowest type that also holds the sum of two coordinates up to `side`.
    pub fn new(from_one: &[u32], side: usize) -> Self {
        let from_zero = from_one.iter().map(|coordinate| coordinate.wrapping_sub(1));
        let (width, data) = match side {
            ..=64 => (1, from_zero.map(|x| x as u8).collect()),
            65..=16_384 => (2, from_zero.flat_map(|x| (x as u16).to_ne_bytes()).collect()),
            _ => (4, from_zero.flat_map(u32::to_ne_bytes).collect()),
        };
        Self { data, width }
    }
}

/// Consecutive placements of a list, on one board and with the same numbers of pieces.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
pub struct Batch {
    /// As JSON.
    board: String,
    size: usize,
    /// Whether `queens` holds only each row's column.
    is_columns: bool,
    queens: Integers,
    rooks: Integers,
    /// Empty on a board without scores.
    scores: Vec<String>,
}

impl Batch {
    pub fn split(batch: &queens::Batch) -> Result<Vec<Self>> {
        if let Some((columns, first)) = batch.columns().zip(batch.get(0))
            && first.board.scores().is_none()
        {
            let whole = Self::new(&first.board, batch.len(), columns, &[])?;
            return Ok(vec![Self { is_columns: true, ..whole }]);
        }
        let is_alike = |a: &Placement, b: &Placement| {
            (a.queens.len(), a.rooks.len(), &a.board) == (b.queens.len(), b.rooks.len(), &b.board)
        };
        Vec::from_iter(batch.placements()).chunk_by(is_alike).map(Self::of_alike).collect()
    }

    fn of_alike(all: &[Placement]) -> Result<Self> {
        let queens = Vec::from_iter(all.iter().map(|one| one.queens.as_flat())).concat();
        let rooks = Vec::from_iter(all.iter().map(|one| one.rooks.as_flat())).concat();
        let scores = all.iter().filter_map(|one| Some(one.score()?.to_string())).collect();
        Ok(Self { scores, ..Self::new(&all[0].board, all.len(), &queens, &rooks)? })
    }

    fn new(board: &Board, size: usize, queens: &[u32], rooks: &[u32]) -> Result<Self> {
        let side = board.side().max(board.columns());
        let [queens, rooks] = [queens, rooks].map(|cells| Integers::new(cells, side));
        let board = serde_json::to_string(board).map_err(Error::system)?;
        Ok(Self { board, size, is_columns: false, queens, rooks, scores: Vec::new() })
    }
}

/// Checks a board, and gives it as the library writes it.
#[pyfunction]
pub fn board_json(board: &str) -> PyResult<String> {
    read_object::<Board>(board)
        .and_then(|board| serde_json::to_string(&board).map_err(Error::system))
        .map_err(raised)
}

/// A placement as the library writes it. The cells are 32-bit coordinates from 0.
#[pyfunction]
pub fn placement_json(py: Python, board: &str, queens: &[u8], rooks: &[u8]) -> PyResult<String> {
    let write = || {
        let board: Board = read_object(board)?;
        let [queens, rooks] = [queens, rooks].map(|bytes| {
            let from_zero = bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word));
            Cells::from_flat(board.dim(), from_zero.map(|x| x.wrapping_add(1)).collect())
        });
        serde_json::to_string(&Placement::new(board, queens?).with_rooks(rooks?))
            .map_err(Error::system)
    };
    py.detach(write).map_err(raised)
}
