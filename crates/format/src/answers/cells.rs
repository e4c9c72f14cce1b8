//! Placements written as cells: on the square, on a triangle, in the contest and in a cube.

use queens_board::{Board, Error, Placement, Result, bail};

use super::cursor::Cursor;
use super::remarks::{Remark, Says};
use super::rows::{Kind, Row};
use crate::claim::Claim;
use crate::form::{Base, Form, Wanted};
use crate::words::side_from;

/// The least side whose square has a solution of several queens.
const LEAST_SIDE: usize = 4;
const CHESSBOARD: usize = 8;

const NEEDS_SIDE: &str = "these cells do not tell the board's side: put it on a line above them";

/// The cells of one placement, as they are written.
struct Written {
    dim: usize,
    flat: Vec<i64>,
    line: usize,
    kind: Kind,
}

impl Written {
    fn len(&self) -> usize {
        self.flat.len() / self.dim
    }

    /// The greatest coordinate on every `step`th axis from the first, counted from 1.
    fn reach(&self, step: usize, base: Base) -> usize {
        let most = self.flat.iter().step_by(step).max().unwrap_or(&0);
        most.saturating_add(base.shift()).clamp(1, Board::MAX_SIDE as i64) as usize
    }

    /// A 0 shows that the text counts from there. In a table it takes two, since one is a slip.
    fn base(&self, cursor: &mut Cursor) -> Base {
        let least = if self.kind == Kind::Bare && self.dim > 2 { 2 } else { 1 };
        let is_from_zero = || {
            self.flat.iter().filter(|&&x| x == 0).count() >= least
                && self.flat.iter().all(|&x| x >= 0)
        };
        *cursor.base.get_or_insert_with(|| if is_from_zero() { Base::Zero } else { Base::One })
    }
}

/// Takes cells up to the end of their list of lists, or up to a line before which they `are_all`.
fn gather(
    cursor: &mut Cursor,
    expected: &str,
    is_cell: impl Fn(&Row) -> bool,
    mut are_all: impl FnMut(&Written, &mut Cursor) -> bool,
) -> Result<Written> {
    let Row { kind, line, numbers: flat, .. } = cursor.expect(expected, &is_cell)?;
    let (mut last, dim) = (line.number, flat.len());
    let mut cells = Written { dim, flat, line: last, kind };
    loop {
        let next = cursor.rows.peek(0);
        let is_headed =
            [Says::Case, Says::Serial, Says::Bound].into_iter().any(|says| next.has(says));
        let is_new_line = next.line.number != last;
        if next.width() < 2 && next.kind != Kind::Bad
            || next.after_group
            || is_headed
            || is_new_line && are_all(&cells, cursor)
        {
            break;
        }
        let row = cursor.expect(expected, |row| is_cell(row) && row.width() == dim)?;
        last = row.line.number;
        cells.flat.extend(row.numbers);
    }
    if cursor.said(Says::NoQueens).is_some() {
        let advice = "give blocked cells and rooks in a grid or in JSON";
        bail!(cells.line, "these cells are no queens; {advice}");
    }
    Ok(cells)
}

fn is_pair(row: &Row) -> bool {
    row.is_numbers() && row.width() == 2
}

/// Pairs end where the problem has no room for more, or before a line that is a whole answer. With
/// no problem, they end only where they have a queen in each of their rows and the next would share
/// one: any sooner could hide an attack.
fn gather_pairs(cursor: &mut Cursor, expected: &str, is_cell: fn(&Row) -> bool) -> Result<Written> {
    let (mut seen, mut least, mut most) = (0, i64::MAX, i64::MIN);
    gather(cursor, expected, is_cell, |pairs, cursor| {
        if let Some(board) = cursor.board() {
            let (full, line) = (board.full_size() as usize, cursor.rows.peek(0).line.number);
            return pairs.len() == full || cursor.rows.peek(full - 1).line.number == line;
        } else if matches!(cursor.form, Form::Positions | Form::PositionLines) {
            return cursor.form == Form::PositionLines;
        }
        for &row in pairs.flat[std::mem::replace(&mut seen, pairs.flat.len())..].iter().step_by(2) {
            (least, most) = (least.min(row), most.max(row));
        }
        cursor.must_be_whole = pairs.len() >= LEAST_SIDE
            && most.abs_diff(least) == pairs.len() as u64 - 1
            && cursor.rows.peek(0).numbers.first().is_some_and(|row| (least..=most).contains(row));
        cursor.must_be_whole
    })
}

/// The side that the text gives, or else the least that holds the pairs and is `usual`.
fn side_of(pairs: &Written, cursor: &mut Cursor, usual: Option<usize>) -> Result<usize> {
    let base = cursor.base.filter(|_| usual.is_none()).unwrap_or_default();
    let (count, reach) = (pairs.len(), pairs.reach(1, base));
    let is_whole = count == reach && (count >= LEAST_SIDE || count == 1 && usual.is_none());
    let has_more = cursor.rows.peek(0).width() == 2;
    // A number above whole solutions is how many there are.
    let bare =
        cursor.said(Says::Bare).filter(|&side| !is_whole || side >= count as i64 && !has_more);
    let stated = cursor.said(Says::Side).or(bare).or(cursor.side);
    // A solution with one queen a step off the board is no start on the next larger one.
    let fills = |axis: usize| {
        pairs.flat[axis..].iter().step_by(2).all(|&x| x <= count as i64 - base.shift())
    };
    let is_overrun = count >= LEAST_SIDE && reach == count + 1 && (fills(0) || fills(1));
    match (cursor.board(), stated, cursor.wanted) {
        (Some(board), ..) => Ok(board.side()),
        (_, Some(side), _) => side_from(side, Board::MAX_SIDE),
        (.., Wanted::Square(Some(side))) => Ok(side),
        _ if is_whole => Ok(count),
        (.., Wanted::Square(None) | Wanted::Layers) => {
            usual.filter(|&side| side >= reach).ok_or_else(|| Error::input(NEEDS_SIDE))
        }
        _ if is_overrun && cursor.options.form.is_none() && !cursor.wanted.is_start() => Ok(count),
        _ => Ok(reach.max(usual.unwrap_or(1))),
    }
    .map_err(|error| error.at_line(pairs.line))
}

/// `(1, 2), (2, 4)` or `a3 b6`
pub(super) fn read_pairs(cursor: &mut Cursor) -> Result<Claim> {
    let must_be_whole = std::mem::take(&mut cursor.must_be_whole);
    let (pairs, side) = if cursor.form == Form::Squares {
        let mut squares = gather_pairs(cursor, "a chess square", |row| row.kind == Kind::Square)?;
        let side = side_of(&squares, cursor, Some(CHESSBOARD))?;
        // The highest rank is the top row.
        for square in squares.flat.as_chunks_mut().0 {
            let [file, rank] = *square;
            *square = [side as i64 + 1 - rank, file];
        }
        cursor.base = Some(Base::One);
        (squares, side)
    } else {
        let pairs = gather_pairs(cursor, "a row and a column", is_pair)?;
        pairs.base(cursor);
        let side = side_of(&pairs, cursor, None)?;
        (pairs, side)
    };
    let columns = cursor.board().map_or(side, Board::columns);
    let board = Board::square(side).and_then(|board| board.with_columns(columns));
    let mut claim = cursor.claim(pairs.line, board, pairs.flat)?;
    if must_be_whole && (side < LEAST_SIDE || !claim.is_whole()) {
        claim.refute(claim.line, "a row has a second queen, and it starts no whole solution");
    }
    Ok(claim)
}

/// `[1,1] [3,2]`
pub(super) fn read_positions(cursor: &mut Cursor) -> Result<Claim> {
    let pairs = gather_pairs(cursor, "a position such as [3,2]", is_pair)?;
    let lowest = pairs.reach(2, pairs.base(cursor));
    let problem = cursor.board().map(|board| board.side() as i64);
    let stated = problem.or(cursor.said(Says::Side)).or(cursor.said(Says::Bare)).or(cursor.side);
    if cursor.wanted.is_start() && stated.is_none() && pairs.len() != (2 * lowest + 1) / 3 {
        return Err(Error::input(NEEDS_SIDE).at_line(pairs.line));
    }
    let side = side_from(stated.unwrap_or(lowest as i64), Board::MAX_SIDE);
    cursor.claim(pairs.line, side.and_then(Board::triangle), pairs.flat)
}

/// A case of the contest's output. It claims its count, and that this is the maximum.
pub(super) fn read_case(cursor: &mut Cursor) -> Result<Claim> {
    let header = cursor.take();
    let (mut flat, mut error) = (Vec::new(), None);
    while matches!(cursor.rows.peek(0).kind, Kind::List | Kind::Own | Kind::Bad) {
        match cursor.expect("a position such as [3,2]", is_pair) {
            Ok(row) => flat.extend(row.numbers),
            Err(fault) => _ = error.get_or_insert(fault),
        }
    }
    let (Kind::Bare, &[case, side, count]) = (header.kind, &header.numbers[..]) else {
        return Err(header.unexpected("a case's number, its side and its count"));
    };
    let line = header.line.number;
    let board = side_from(side, Board::MAX_SIDE).and_then(Board::triangle);
    let mut claim = error.map_or_else(|| cursor.claim(line, board, flat), Err)?;
    (claim.queens, claim.is_optimal) = (Some(count), true);
    if case != cursor.case as i64 + 1 {
        claim.refute(line, format!("case {} is numbered {case}", cursor.case + 1));
    }
    Ok(claim)
}

/// Whether no queen can be added to a legal placement in a cube, as far as is quick to tell.
pub(super) fn is_maximal(Placement { board, queens, .. }: &Placement) -> bool {
    let (side, dim) = (board.side(), board.dim() as u32);
    let is_attacked = |index: usize| {
        let cell = Vec::from_iter((0..dim).map(|axis| (index / side.pow(axis) % side + 1) as u32));
        queens.iter().any(|queen| {
            let mut steps = queen.iter().zip(&cell).map(|(a, &b)| a.abs_diff(b)).filter(|&x| x > 0);
            steps.next().is_none_or(|first| steps.all(|step| step == first))
        })
    };
    let cells =
        side.checked_pow(dim).filter(|&cells| cells.saturating_mul(queens.len()) <= 1 << 26);
    queens.len() > board.dim()
        && (queens.len() as u64 == board.full_size()
            || cells.is_some_and(|all| (0..all).all(is_attacked)))
}

/// `[1,1,1] [1,2,3]`. A number above them is their size: that of each line if the first has so
/// many, and otherwise of all the lines together. The cube is the least that holds them.
pub(super) fn read_cells(cursor: &mut Cursor) -> Result<Claim> {
    let bare = cursor.remarks.iter().rposition(|remark| remark.says == Says::Bare);
    let bare = bare.map(|index| cursor.remarks.remove(index));
    cursor.size = bare.as_ref().map(Remark::whole).or(cursor.size);
    let mut is_first_line = true;
    let is_cell = |row: &Row| row.is_numbers() && (2..=Board::MAX_DIM).contains(&row.width());
    let cells = gather(cursor, "a cell of a cube", is_cell, |cells, cursor| {
        let is_first_line = std::mem::take(&mut is_first_line);
        if let Some(board) = cursor.board() {
            return cells.len() as u64 == board.full_size();
        } else if is_first_line && cursor.size.is_none() && cells.kind == Kind::Own {
            // A line to which no queen can be added is the first of a list.
            let cube = Board::cube(cells.reach(1, Base::One), cells.dim);
            let line = cursor.claim(cells.line, cube, cells.flat.iter().copied());
            let is_whole = |line: Claim| line.check().is_ok() && is_maximal(&line.placement);
            cursor.size = line.is_ok_and(is_whole).then_some(cells.len() as i64);
        }
        is_first_line && cursor.size == Some(cells.len() as i64)
    })?;
    let (count, reach) = (cells.len(), cells.reach(1, cells.base(cursor)));
    // Above another program's cells, the number may be their side.
    let is_side = |size: i64| size == cursor.board().map_or(reach, Board::side) as i64;
    let size = cursor.size.filter(|&size| cells.kind == Kind::Own || !is_side(size));
    let side = match cursor.board().map(|board| board.side() as i64).or(cursor.said(Says::Side)) {
        Some(side) => side_from(side, Board::MAX_SIDE),
        // A flat cube is a square, and this library fills it.
        None if cells.dim == 2 && count >= LEAST_SIDE && size.is_some() => Ok(count),
        None => Ok(reach),
    };
    let cube = side.and_then(|side| Board::cube(side, cells.dim));
    let mut claim = cursor.claim(cells.line, cube, cells.flat)?;
    claim.queens = size;
    claim.has_guessed_side = cursor.said(Says::Side).is_none() && !(reach > 1 && claim.is_whole());
    Ok(claim)
}
