//! Placements written as grids: of marks, of pieces as numbers, and of a cube's layer numbers.

use std::collections::{BTreeMap, HashSet};

use queens_board::{Board, Cells, Message, Placement, Result, Setting, bail, plural};

use super::columns::{WIDEST_CUBE, base_of};
use super::cursor::{Cursor, Target};
use super::drawing::mark;
use super::remarks::{Remark, Says};
use super::rows::{Kind, Row};
use crate::claim::Claim;
use crate::form::{Form, Wanted};

/// The cells of each code of a drawing.
type Marked = BTreeMap<i64, Cells>;

/// The lines of a grid of N lines of N numbers, as far as these rows start with one.
pub(super) fn block(rows: &[Row]) -> Vec<&[i64]> {
    let side = if rows[0].width() > WIDEST_CUBE { 1 } else { rows[0].width() };
    let rows = rows.iter().take(side).enumerate();
    let rows = rows.take_while(|(at, row)| row.is_numbers() && (*at == 0 || !row.starts_afresh()));
    rows.map(|(_, row)| &row.numbers[..]).collect()
}

/// Whether these rows start with 1, 2 and 3 cells, as far as they go.
pub(super) fn is_triangle(rows: &[Row], target: Target) -> bool {
    let is_alike = |row: &Row| row.kind != Kind::Own && row.is_list() == rows[0].is_list();
    let is_drawn = |row: &&Row| row.kind == Kind::Marks || is_alike(row) && row.is_within(1);
    let width = |at| {
        rows.get(at)
            .filter(|row| is_drawn(row) && (at == 0 || !row.starts_afresh()))
            .map(Row::width)
    };
    match target {
        Target::Triangle => width(0).is_some(),
        Target::Cube(_) => false,
        _ => (width(0), width(1)) == (Some(1), Some(2)) && width(2).is_none_or(|third| third == 3),
    }
}

/// Whether the next row, a number alone, is the top of a triangle or a board of one cell.
pub(super) fn starts_with(cursor: &mut Cursor, number: i64) -> bool {
    let is_scored = cursor.said(Says::Score).is_some() && cursor.said(Says::Bare).is_none();
    let (target, board, rows) = (cursor.target(), cursor.board(), cursor.rows.ahead(3));
    let is_alone = rows[1].kind == Kind::End && cursor.placements == 0;
    let is_one_cell = board.map_or(is_scored || is_alone, |board| board.side() == 1);
    let heads_grid = rows[1].is_numbers() && !rows[1].starts_afresh() && rows[1].width() > 1;
    is_triangle(rows, target)
        || cursor.form != Form::Marks && is_one_cell && !heads_grid && (0..=2).contains(&number)
}

/// The height of a grid of this width. Only its problem or its caption makes it a rectangle.
fn height(cursor: &mut Cursor, width: usize) -> usize {
    if let Some(board) = cursor.board() {
        return if board.columns() == width { board.side() } else { width };
    }
    let most = if cursor.placements == 0 { Board::MAX_RECTANGLE_SIDE } else { 0 };
    let rows = (1..=most).find(|&index| cursor.rows.peek(index).starts_afresh());
    let is_captioned = |&rows: &usize| {
        let said = cursor.rows.peek(rows).remarks.windows(2);
        said.map(|pair| (pair[0].whole(), pair[1].says, pair[1].whole()))
            .any(|caption| caption == (rows as i64, Says::Columns, width as i64))
    };
    rows.into_iter().find(is_captioned).unwrap_or(width)
}

/// The rows of one flat grid, and whether it is a triangle. It takes them all, even after a fault,
/// so that the next grid can be read.
fn slice(cursor: &mut Cursor) -> Result<(Vec<Row>, bool)> {
    let (form, target) = (cursor.form, cursor.target());
    let is_row = |row: &Row| match form {
        Form::Marks => row.kind == Kind::Marks || row.is_within(1),
        _ => row.is_numbers(),
    };
    let is_triangle = form != Form::Cube && is_triangle(cursor.rows.ahead(3), target);
    let width = cursor.rows.peek(0).width();
    let height = if is_triangle { usize::MAX } else { height(cursor, width) };
    let continues =
        |row: &Row| is_row(row) && !row.starts_afresh() && !(is_triangle && row.width() == 1);
    let mut rows = Vec::with_capacity(width.min(64));
    rows.push(cursor.expect(form.name(), is_row)?);
    while rows.len() < height && continues(cursor.rows.peek(0)) {
        rows.push(cursor.take());
    }
    for (number, row) in (1..).zip(&rows) {
        let (due, of) = if is_triangle { (number, " of a triangle") } else { (width, "") };
        if row.width() != due {
            bail!(row.line.number, "row {number}{of} has {} cells, but needs {due}", row.width());
        }
        check_row(row, form, number)?;
    }
    // Marks that run straight on may belong to this grid, unless it is complete.
    let is_piece = |code: &&i64| **code > 0 || **code < 0 && cursor.board().is_some();
    let pieces = rows.iter().flat_map(|row| &row.numbers).filter(is_piece).count();
    let (last, next) = (cursor.last_line, cursor.rows.peek(0));
    let runs_on =
        form == Form::Marks && continues(next) && !next.after_rule && next.width() == width;
    let found = match rows.len() {
        _ if is_triangle => return Ok((rows, true)),
        found if found < height && next.kind == Kind::Bad => {
            return Err(cursor.take().unexpected(""));
        }
        found if found < height => plural(found, "row"),
        _ if runs_on && width == 1 => bail!(last, "a row has one mark: write . for each free cell"),
        _ if runs_on && pieces < width.min(height) && !matches!(target, Target::Cube(_)) => {
            format!("more than {}", plural(height, "row"))
        }
        _ => return Ok((rows, false)),
    };
    bail!(last, "the board is not square: it has {found} of {}", plural(width, "cell"))
}

fn check_row(row: &Row, form: Form, number: usize) -> Result<()> {
    for (column, &code) in (1..).zip(&row.numbers).filter(|(_, code)| !(0..=2).contains(*code)) {
        let letter = char::from_u32(code.unsigned_abs() as u32).unwrap_or_default();
        let fault = match form {
            Form::Pieces => format!("0, 1 (a queen) or 2 (a rook), but found {code}"),
            Form::Marks if mark(letter).is_none() => {
                format!("Q, . or x, but found `{}`", letter.escape_debug())
            }
            _ => continue,
        };
        bail!(row.line.number, "row {number}, column {column}: expected {fault}");
    }
    Ok(())
}

/// The row, the column and the content of each cell.
fn cells(rows: &[Row]) -> impl Iterator<Item = [i64; 3]> {
    (1..).zip(rows).flat_map(|(at, row)| {
        (1..).zip(&row.numbers).map(move |(column, &cell)| [at, column, cell])
    })
}

/// N lines of N layer numbers.
pub(super) fn read_cube(cursor: &mut Cursor) -> Result<Claim> {
    let (board, wanted, (rows, _)) = (cursor.board(), cursor.wanted, slice(cursor)?);
    let shift = cursor
        .base
        .get_or_insert_with(|| base_of(&block(&rows), Form::Cube, board, wanted))
        .shift();
    let queens = cells(&rows).filter(|cell| cell[2] != -shift);
    let queens = queens.flat_map(|[row, column, layer]| [row - shift, column - shift, layer]);
    cursor.claim(rows[0].line.number, Board::cube(rows.len(), 3), queens)
}

/// `1Q2/3Q/Q3/2Q1`: the rows from the top, as pieces and the lengths of the gaps between them.
pub(super) fn read_fen(cursor: &mut Cursor) -> Result<Claim> {
    let fen = cursor.expect("a position in FEN", |row| row.kind == Kind::Fen)?.line;
    let (mut pieces, mut widths) = ([2; 2].map(Cells::new), Vec::new());
    for (row, rank) in (1..).zip(fen.text.split('/')) {
        let mut column = 0u32;
        for part in rank.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let (gap, letter) =
                part.split_at(part.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
            let gap = if gap.is_empty() { 0 } else { gap.parse().unwrap_or(u32::MAX) };
            column = column.saturating_add(gap).saturating_add(letter.len() as u32);
            match letter {
                "Q" | "q" => pieces[0].push(&[row, column])?,
                "R" | "r" => pieces[1].push(&[row, column])?,
                "." | "" => {}
                _ => bail!(fen.number, "row {row}: `{letter}` is no queen or rook"),
            }
        }
        if widths.first().is_some_and(|&first| first != column as usize) {
            bail!(fen.number, "row {row} has {column} cells, but row 1 has {}", widths[0]);
        }
        widths.push(column as usize);
    }
    let ([queens, rooks], rows, columns) = (pieces, widths.len(), widths[0]);
    if queens.len() >= rows && rows < columns && cursor.board().is_none() {
        // This library prints such a rectangle as columns, so it is a square that was cut short.
        bail!(fen.number, "expected {columns} rows, but found {rows}");
    }
    let board = Board::square(rows).and_then(|board| board.with_columns(columns));
    let board = board.map_err(|error| error.at_line(fen.number))?;
    Ok(Claim::of(Form::Fen, fen.number, Placement::new(board, queens).with_rooks(rooks)))
}

/// The coordinates in the labels `Layer 2-1:` since the last slice.
fn take_layer(cursor: &mut Cursor) -> Vec<i64> {
    cursor.gather_remarks();
    let is_stacked = cursor.wanted != Wanted::Layers && cursor.target() != Target::Square;
    let is_layer = |said: &mut Remark| is_stacked && said.says == Says::Layer && !said.is_comment;
    cursor.remarks.extract_if(.., is_layer).map(|label| label.whole()).collect()
}

/// A grid of marks or of pieces, or one for each slice of a cube.
pub(super) fn read(cursor: &mut Cursor) -> Result<Claim> {
    let mut label = take_layer(cursor);
    let dim = match cursor.target() {
        Target::Cube(dim) if label.is_empty() => dim,
        _ => 2 + label.len(),
    };
    let (mut rows, is_triangle) = slice(cursor)?;
    let (line, side) = (rows[0].line.number, rows.len());
    let board = match dim {
        2 if is_triangle => Board::triangle(side),
        2 => Board::square(side).and_then(|board| board.with_columns(rows[0].width())),
        _ => Board::cube(side, dim),
    };
    let board = board.map_err(|error| error.at_line(line))?;
    let origin = label.first().map_or(1, |&first| first.clamp(0, 1));
    let (slices, mut marked, mut cell) = (side.pow(dim as u32 - 2), Marked::new(), vec![0; dim]);
    for index in 0..slices {
        if index > 0 && cursor.rows.peek(0).kind == Kind::End {
            bail!(line, "this cube ends after {index} of its {slices} layers");
        } else if index > 0 {
            (label, rows) = (take_layer(cursor), slice(cursor)?.0);
        }
        for (axis, x) in cell[2..].iter_mut().rev().enumerate() {
            *x = (index / side.pow(axis as u32) % side + 1) as u32;
        }
        let is_in_order = label.is_empty()
            || label.iter().copied().eq(cell[2..].iter().map(|&x| i64::from(x) - 1 + origin));
        if dim > 2 && !(is_in_order && (rows.len(), rows[0].width()) == (side, side)) {
            bail!(
                rows[0].line.number,
                "expected layer {} of {slices}, with {side} rows and columns",
                index + 1
            );
        }
        for [row, column, code] in cells(&rows).filter(|cell| cell[2] != 0) {
            (cell[0], cell[1]) = (row as u32, column as u32);
            marked.entry(code).or_insert_with(|| Cells::new(dim)).push(&cell)?;
        }
    }
    pieces(cursor, line, board, marked)
}

/// Tells the queens from the blocked cells.
fn pieces(cursor: &Cursor, line: usize, board: Board, mut marked: Marked) -> Result<Claim> {
    let (dim, none) = (board.dim(), || Cells::new(board.dim()));
    let [queens, rooks] = [1, 2].map(|code| marked.remove(&code));
    let has_pieces = queens.is_some() || rooks.is_some();
    let (mut queens, rooks) = (queens.unwrap_or_else(none), rooks.unwrap_or_else(none));
    if let Some(problem) = cursor.board() {
        if !has_pieces {
            queens = starred(marked, problem).unwrap_or(queens);
        }
        return Ok(Claim::of(cursor.form, line, Placement::new(board, queens).with_rooks(rooks)));
    }
    // Many programs print x, * or # for a queen, and those would pass as an empty board.
    let may_be_queens = !has_pieces && marked.values().any(|cells| 2 * cells.len() > board.side());
    let mut blocked = Vec::from_iter(marked.values().flat_map(Cells::iter));
    blocked.sort_unstable();
    let board = board.with_blocked(Cells::from_flat(dim, blocked.concat())?)?;
    let mut claim = Claim::of(cursor.form, line, Placement::new(board, queens).with_rooks(rooks));
    if may_be_queens && cursor.wanted == Wanted::Placements && cursor.options.form.is_none() {
        claim.refute(line, "there is no Q, so x, * or # may be a queen or a blocked cell");
        let advice = Message::from("; for queens, add ").and(Setting::new("input", "PROBLEM"));
        claim.doubt =
            Some(advice.and(", and for blocked cells ").and(Setting::new("as", Form::Marks)));
    }
    Ok(claim)
}

/// The queens of a grid with no Q: the rarest mark on cells that the problem leaves free. A mark
/// that covers all its blocked cells also stands for those.
fn starred(marked: Marked, problem: &Board) -> Option<Cells> {
    let blocked = HashSet::<&[u32]>::from_iter(problem.blocked().iter());
    let queens = marked.into_values().filter_map(|cells| {
        let free = Vec::from_iter(cells.iter().filter(|cell| !blocked.contains(cell)));
        match cells.len() - free.len() {
            _ if free.is_empty() => None,
            covered if covered == blocked.len() => {
                Cells::from_flat(cells.dim(), free.concat()).ok()
            }
            _ => Some(cells),
        }
    });
    let mut queens = Vec::from_iter(queens);
    queens.sort_by_key(Cells::len);
    // Two marks that are equally rare are two answers.
    let is_clear = queens.get(1).is_none_or(|second| second.len() > queens[0].len());
    queens.into_iter().next().filter(|_| is_clear)
}
