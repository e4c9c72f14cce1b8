//! A text of rows, part-way through. The parser of each form takes one placement's rows from it.

use queens_board::{Board, Border, Result};

use super::remarks::{Remark, Says};
use super::rows::{Row, Rows};
use crate::claim::Claim;
use crate::form::{Base, Form, Options, Wanted};

#[derive(Default)]
pub(super) struct Cursor<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) options: Options,
    pub(super) wanted: Wanted<'a>,
    pub(super) form: Form,
    pub(super) layout: Layout,
    /// It is settled once for the whole text, so that no slip can change the reading of a line.
    pub(super) base: Option<Base>,
    /// What has been said since the last placement.
    pub(super) remarks: Vec<Remark>,
    /// The side that the text last gave.
    pub(super) side: Option<i64>,
    /// How many cells each line of a list has.
    pub(super) size: Option<i64>,
    /// No mark parted the next placement from the last, so it must be whole to be one.
    pub(super) must_be_whole: bool,
    /// The line of the last row that was taken.
    pub(super) last_line: usize,
    pub(super) placements: usize,
    /// Which problem is to be answered next.
    pub(super) case: usize,
}

/// The kind of board that the caller is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Any,
    Square,
    Triangle,
    /// In three or more dimensions.
    Cube(usize),
}

/// How the text writes a placement's columns.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Layout {
    #[default]
    Line,
    /// `2413`
    Digits,
    /// One on each line, or in each of several lists.
    Stack,
}

impl<'a> Cursor<'a> {
    /// The board of the problem that is being answered.
    pub(super) fn board(&self) -> Option<&'a Board> {
        let boards = self.wanted.boards();
        boards.get(self.case).or(boards.last())
    }

    pub(super) fn target(&self) -> Target {
        match (self.wanted, self.board()) {
            (Wanted::Square(_) | Wanted::Layers | Wanted::Cube(2), _) => Target::Square,
            (Wanted::Triangle, _) => Target::Triangle,
            (Wanted::Cube(dim), _) => Target::Cube(dim),
            (_, Some(board)) if board.dim() > 2 => Target::Cube(board.dim()),
            (_, Some(board)) if board.border() == Border::Triangle => Target::Triangle,
            (_, Some(_)) => Target::Square,
            (_, None) => Target::Any,
        }
    }

    /// Moves the remarks before the next row to those that have been said.
    pub(super) fn gather_remarks(&mut self) {
        let said = self.rows.take_remarks();
        self.remarks.extend(said);
    }

    pub(super) fn take(&mut self) -> Row {
        let mut row = self.rows.take();
        self.remarks.append(&mut row.remarks);
        self.last_line = row.line.number;
        row
    }

    /// The next row, which must be what `is_right` accepts and `expected` describes.
    pub(super) fn expect(
        &mut self,
        expected: &str,
        is_right: impl Fn(&Row) -> bool,
    ) -> Result<Row> {
        let row = self.take();
        if is_right(&row) { Ok(row) } else { Err(row.unexpected(expected)) }
    }

    /// The number of the last label of this kind since the last placement, unless it lies far back.
    pub(super) fn said(&self, says: Says) -> Option<i64> {
        let mut near = self.remarks.iter().rev().take(256);
        near.find(|remark| remark.says == says && !remark.is_comment).map(Remark::whole)
    }

    /// Queens at these coordinates, as they are written, cell after cell.
    pub(super) fn claim(
        &self,
        line: usize,
        board: Result<Board>,
        queens: impl IntoIterator<Item = i64>,
    ) -> Result<Claim> {
        let board = board.map_err(|error| error.at_line(line))?;
        Ok(Claim::new(self.form, line, board, queens, self.base.unwrap_or_default()))
    }
}
