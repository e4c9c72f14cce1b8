//! Placements written as each row's column.

use queens_board::{Board, Placement, Result};

use super::cursor::{Cursor, Layout};
use super::remarks::{Remark, Says};
use super::rows::{Kind, Row};
use crate::claim::Claim;
use crate::form::{Base, Form, Wanted};
use crate::words::side_from;

/// No grid of layers is wider, so a wider row is not worth the memory of looking ahead.
pub(super) const WIDEST_CUBE: usize = 10_000;

/// Whether a line's numbers are a solution of the square.
pub(super) fn is_solution(columns: &[i64], base: Base) -> bool {
    let columns = columns.iter().map(|x| x.saturating_add(base.shift()).try_into().unwrap_or(0));
    Placement::from_columns(columns).is_ok_and(|placement| placement.check().is_ok())
}

/// A 0 is the first column, or an open row. The first lines tell which: an N shows an open row.
pub(super) fn base_of(lines: &[&[i64]], form: Form, board: Option<&Board>, wanted: Wanted) -> Base {
    let last = |line: &[i64]| board.map_or(line.len(), Board::columns) as i64;
    let has_last = |line: &[i64]| line.contains(&last(line));
    let with_last = lines.iter().filter(|line| has_last(line)).count();
    let zeros = lines.iter().flat_map(|line| *line).filter(|&&x| x == 0).count();
    let is_from_zero = if form == Form::Cube {
        with_last == 0 && (1..2 * lines.len()).contains(&zeros)
    } else if wanted.is_start() {
        let is_whole = |line: &&[i64]| line.len() > 1 && is_solution(line, Base::Zero);
        with_last == 0
            && (lines.iter().any(|line| line.contains(&-1)) || lines.iter().all(is_whole))
    } else {
        lines.iter().filter(|line| line.contains(&0) && !has_last(line)).count() >= with_last.max(1)
    };
    if is_from_zero { Base::Zero } else { Base::One }
}

/// The columns of a row such as `2413`.
pub(super) fn digits(row: &Row, board: Option<&Board>) -> Option<Vec<i64>> {
    let text = Some(row.line.text.trim()).filter(|text| (4..=9).contains(&text.len()))?;
    let digit = |c: char| c.to_digit(text.len() as u32 + 1).map(i64::from);
    text.chars()
        .map(digit)
        .collect::<Option<_>>()
        .filter(|_| board.is_none_or(|board| board.side() == text.len()))
}

fn continues(row: &Row, kind: Kind) -> bool {
    row.kind == kind && row.width() == 1 && !row.starts_afresh() && !row.after_rule
}

/// Whether the next row, a number alone, starts a placement. Only the problem tells a side or a
/// score from a stack of columns below it.
pub(super) fn starts_with(cursor: &mut Cursor, number: i64) -> bool {
    let (is_first, next) = (cursor.placements == 0, cursor.rows.peek(1));
    let is_count = next.is_list() || next.lone().is_some();
    match (cursor.layout, cursor.board().map(Board::side)) {
        (Layout::Digits, _) => cursor.rows.peek(0).line.text.trim().len() > 3,
        (Layout::Line, Some(side)) => side == 1 && (is_first || cursor.wanted.is_in_turn()),
        (Layout::Line, None) => number == 1 && !is_count || cursor.said(Says::Prefix).is_some(),
        (Layout::Stack, None) => true,
        (Layout::Stack, Some(side)) => {
            let rest = cursor.rows.ahead(side + 1)[1..]
                .iter()
                .take_while(|row| continues(row, Kind::Bare));
            let mut numbers = Vec::from_iter(rest.map(|row| row.numbers[0]));
            if numbers.len() < side {
                return numbers.len() + 1 == side || is_first && !numbers.is_empty();
            }
            numbers[side - 1] = number;
            numbers.sort_unstable();
            numbers.iter().copied().eq((numbers[0].clamp(0, 1)..).take(side))
                || cursor.remarks.iter().filter(|remark| remark.says == Says::Bare).nth(1).is_some()
        }
    }
}

/// `2 4 1 3`, in any layout, and perhaps after a serial number.
pub(super) fn read(cursor: &mut Cursor) -> Result<Claim> {
    let mut row = cursor.expect("a line with each row's column", Row::is_numbers)?;
    if cursor.layout == Layout::Digits {
        let Some(columns) = digits(&row, None) else {
            return Err(row.unexpected("a digit for each row's column"));
        };
        row.numbers = columns;
    } else if cursor.layout == Layout::Stack && row.width() == 1 {
        let most = cursor.board().map_or(usize::MAX, Board::side);
        while row.width() < most && continues(cursor.rows.peek(0), row.kind) {
            row.numbers.push(cursor.take().numbers[0]);
        }
    }
    let (line, skipped) = (row.line.number, usize::from(cursor.form == Form::Numbered));
    let (serial, columns) = row.numbers.split_at(skipped);
    // The base is settled by the first line and those after it.
    let (form, problem, wanted) = (cursor.form, cursor.board(), cursor.wanted);
    let shift = cursor
        .base
        .get_or_insert_with(|| {
            let count = if columns.len() > WIDEST_CUBE { 0 } else { columns.len().max(3) - 1 };
            let more =
                cursor.rows.ahead(count).iter().filter(|row| row.is_numbers() && row.width() > 1);
            let lines = [columns].into_iter().chain(more.map(|row| &row.numbers[skipped..]));
            base_of(&Vec::from_iter(lines), form, problem, wanted)
        })
        .shift();
    // Unless it is said to be, −1 is no open row: it is how a search that failed leaves them.
    let may_be_open = shift == 0 || cursor.options.base.is_some() || wanted.is_start();
    let cells = (1 - shift..).zip(columns).filter(|&(_, &column)| column != -shift || !may_be_open);
    let side =
        cursor.said(Says::Prefix).and(cursor.said(Says::Side)).unwrap_or(columns.len() as i64);
    let problem = problem.filter(|board| board.side() as i64 == side && board.dim() == 2);
    let board = side_from(side, Board::MAX_SIDE)
        .and_then(|side| Board::square(side)?.with_columns(problem.map_or(side, Board::columns)));
    if let [serial] = *serial {
        let is_side =
            serial == side && cursor.placements == 0 && cursor.rows.peek(0).kind == Kind::End;
        cursor.remarks.push(Remark::new(
            if is_side { Says::Side } else { Says::Case },
            serial,
            line,
        ));
    }
    cursor.claim(line, board, cells.flat_map(|(row, &column)| [row, column]))
}
