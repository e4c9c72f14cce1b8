//! Tells the form of a text from its first rows. No sign asks whether a placement is legal, so no
//! slip can change the form to one in which it passes.

use queens_board::Board;

use super::columns::{WIDEST_CUBE, base_of, digits, is_solution};
use super::cursor::{Cursor, Layout, Target};
use super::grid::{block, is_triangle};
use super::remarks::Says;
use super::rows::{Kind, Row};
use crate::form::{Form, Options, Wanted};

/// How many of the first cells show what kind they are.
const SAMPLE: usize = 256;
/// The least side above 1 of a cube with a queen on every line.
const LEAST_FULL_CUBE: usize = 11;

/// Whether the first rows have a form's structure.
type Fits = fn(&Head) -> bool;

/// The first that is allowed and fits is taken, or else the last that is allowed.
const ORDER: [(Form, Fits); 13] = [
    (Form::Marks, are_marks),
    (Form::Json, |head| head.kind == Kind::Json),
    (Form::Fen, |head| head.kind == Kind::Fen),
    (Form::Squares, |head| head.kind == Kind::Square),
    (Form::Contest, |head| {
        head.kind == Kind::Bare
            && head.width > 1
            && head.row(1).is_list()
            && head.row(1).width() == 2
    }),
    (Form::Cells, are_cells),
    // The lines of a list are equally long, and each starts again.
    (Form::PositionLines, |head| {
        own_lines(head)
            .is_some_and(|[a, b]| a.len() > 1 && a.len() == b.len() && b.first() < a.last())
    }),
    (Form::Pieces, are_pieces),
    (Form::Positions, |head| own_lines(head).is_some_and(|[a, b]| a.len() > 1 || b.is_empty())),
    (Form::Pairs, are_pairs),
    (Form::Cube, is_cube),
    (Form::Numbered, are_numbered),
    (Form::Columns, |_| true),
];

/// The first rows. The opening is the first that could be part of a placement.
struct Head<'a> {
    all: &'a [Row],
    /// The index, the kind and the width of the opening.
    opening: usize,
    kind: Kind,
    width: usize,
    /// The number on a line of its own just above it.
    above: Option<i64>,
    target: Target,
    board: Option<&'a Board>,
    wanted: Wanted<'a>,
    options: Options,
}

impl Head<'_> {
    /// The rows from the opening on.
    fn rows(&self) -> &[Row] {
        &self.all[self.opening..]
    }

    fn row(&self, index: usize) -> &Row {
        &self.all[(self.opening + index).min(self.all.len() - 1)]
    }

    fn opens_with(&self, says: Says) -> bool {
        self.all[..=self.opening].iter().any(|row| row.has(says))
    }

    /// Whether a form can show what the caller is after.
    fn allows(&self, form: Form) -> bool {
        use Form::{Cells, Contest, Cube, Json, Marks, Pieces, PositionLines, Positions};
        match (self.options.form, self.target) {
            (Some(chosen), _) => form == chosen,
            _ if matches!(self.wanted, Wanted::Contest(_)) => matches!(form, Json | Contest),
            (_, Target::Any) => true,
            (_, Target::Triangle) => matches!(form, Marks | Json | Contest | Pieces | Positions),
            (_, Target::Cube(dim)) => {
                matches!(form, Marks | Json | Cells | Pieces) || form == Cube && dim == 3
            }
            _ => !matches!(form, Contest | PositionLines | Positions | Cube),
        }
    }
}

/// Sets the form of the whole text, and the layout of its columns.
pub(super) fn choose(cursor: &mut Cursor) {
    // A count, a side and a score may stand above the opening, but no more numbers than that.
    let (mut opening, mut numbers, mut above) = (0, 0, None);
    let (kind, width) = loop {
        let row = cursor.rows.peek(opening);
        match row.lone() {
            Some(number) if numbers < 3 => (numbers, above) = (numbers + 1, Some(number)),
            None if matches!(row.kind, Kind::Denial | Kind::Bad) => {}
            _ => break (row.kind, row.width()),
        }
        opening += 1;
    };
    let count = match width {
        2 if kind == Kind::Own => SAMPLE * SAMPLE,
        ..=WIDEST_CUBE => SAMPLE.max(width + 1),
        _ => 2,
    };
    let (target, board, wanted, options) =
        (cursor.target(), cursor.board(), cursor.wanted, cursor.options);
    let all = cursor.rows.ahead(opening + count);
    let head = Head { all, opening, kind, width, above, target, board, wanted, options };
    for (form, fits) in ORDER.into_iter().filter(|&(form, _)| head.allows(form)) {
        cursor.form = form;
        if fits(&head) {
            break;
        }
    }
    let mut lines = all[..=opening]
        .iter()
        .filter(|row| row.is_numbers())
        .skip_while(|row| digits(row, board).is_none());
    let are_digits = lines.next().is_some()
        && (board.is_some() || lines.next().is_none_or(|row| digits(row, None).is_some()));
    cursor.layout = match cursor.form {
        _ if width > 1 || all[0].has(Says::Prefix) => Layout::Line,
        Form::Columns if are_digits => Layout::Digits,
        _ if wanted == Wanted::Layers => Layout::Line,
        _ => Layout::Stack,
    };
}

/// Zeros may be free cells, above a row with a Q.
fn are_marks(head: &Head) -> bool {
    let first = head.rows().iter().take(head.width).find(|row| !row.is_within(1));
    first.is_some_and(|row| row.kind == Kind::Marks)
}

/// Short lists are cells if they are printed as `cube max` prints them, or if their numbers are
/// too large to be columns.
fn are_cells(head: &Head) -> bool {
    let Head { kind, width, above, target, .. } = *head;
    let is_like = |row: &&Row| row.width() == width && row.is_list() == (kind != Kind::Bare);
    let rows = head.rows().iter().take(if width > Board::MAX_DIM { 0 } else { SAMPLE });
    let cells = rows.take_while(is_like);
    let count = cells.clone().count();
    let on_line = cells.clone().filter(|row| row.line.number == head.row(0).line.number).count();
    let entries = || cells.clone().flat_map(|row| &row.numbers);
    let too_large = entries().filter(|&&x| x > width as i64).count();
    let is_printed = kind == Kind::Own && above.is_some();
    let is_size = |size: usize| above == Some(size as i64) || size == SAMPLE;
    let is_no_list =
        width == 3 && on_line > 1 || on_line >= 2 * width || entries().all(|&x| x <= 2);
    let least = if kind == Kind::Bare { width + 1 } else { 2 - usize::from(above.is_some()) };
    match (target, width) {
        (Target::Cube(dim), _) => width == dim || kind == Kind::Own,
        (Target::Triangle, _) | (_, ..2) => false,
        (Target::Square, _) if width > 2 || head.wanted != Wanted::Cube(2) => false,
        (_, 2) => is_printed && (is_size(on_line) || is_size(count)),
        _ if is_printed && is_no_list => count > 0,
        _ => count >= least && too_large > if width == 3 { 0 } else { count * width / 2 },
    }
}

/// The rows of the positions on the first two lines, if they are spelt as this library prints a
/// triangle's, and so run down it.
fn own_lines(head: &Head) -> Option<[Vec<i64>; 2]> {
    (head.kind == Kind::Own && head.above.is_none() && head.target == Target::Any).then_some(())?;
    let down = |row: &Row| match (row.kind, &row.numbers[..]) {
        (Kind::Own, &[down, position]) if position <= down => Some(down),
        _ => None,
    };
    let mut lines = head.rows().chunk_by(|a, b| a.line.number == b.line.number);
    let mut line = || {
        let rows = lines.next().into_iter().flatten().take_while(|row| row.is_numbers());
        rows.map(down).collect::<Option<Vec<_>>>().filter(|rows| rows.is_sorted_by(|a, b| a < b))
    };
    Some([line()?, line()?])
}

/// Whether the first rows hold nothing but 0, 1 and 2.
fn are_pieces(head: &Head) -> bool {
    let Head { all, opening, kind, width, target, .. } = *head;
    let is_top = |at: usize| {
        all[at].width() == 1
            && all.get(at + 1).is_none_or(|next| next.kind != Kind::Own)
            && is_triangle(&all[at..], target)
    };
    if is_top(opening.saturating_sub(1)) || is_top(opening) {
        return true;
    } else if matches!(target, Target::Triangle | Target::Cube(_)) {
        return head.opens_with(Says::Layer);
    } else if head.wanted == Wanted::Layers {
        // Only N + 1 different lines of columns have nothing but 0 and 1.
        let bits =
            head.rows().iter().take(2 * width.min(64)).take_while(|row| row.is_within(1)).count();
        return width > 3 && (bits == 2 * width || kind == Kind::List && bits == width);
    } else if width < 2 {
        let is_one_cell = |board: &Board| board.scores().is_some() && board.side() == 1;
        let is_one_cell = head.board.map_or(head.opens_with(Says::Score), is_one_cell);
        return is_one_cell && opening < 3 && all.iter().take(3).any(|row| row.is_within(2));
    }
    let lines = block(head.rows());
    let highest = lines.iter().flat_map(|line| *line).max().map_or(0, |&most| most as usize);
    // A cube with gaps shows a layer near its top. Lists must show the very top.
    let least = 3.max(width - usize::from(kind == Kind::Bare));
    let is_cube =
        target == Target::Any && lines.len() == width && (least..=width).contains(&highest);
    let has_second = head.row(1).width() > 1 || head.row(1).kind == Kind::Bad;
    has_second
        && head.row(0).is_within(2)
        && head.row(0).numbers.contains(&0)
        && !is_cube
        && !are_pairs(head)
}

/// Two numbers in brackets are a pair, but for a lone `[2, 1]`. With none, they are a row of a
/// grid unless the board is larger.
fn are_pairs(head: &Head) -> bool {
    let side =
        if let Wanted::Square(side) = head.wanted { side } else { head.board.map(Board::side) };
    let is_sided =
        head.row(0).remarks.iter().any(|said| said.says == Says::Side && said.whole() > 2);
    let rows = || head.rows().iter().take(4).filter(|row| row.kind != Kind::End);
    let (is_several, is_small) = (rows().count() > 1, rows().all(|row| row.is_within(2)));
    let is_spelt = match head.kind {
        Kind::Bare => is_several && !is_small,
        kind => {
            is_several
                || !is_small
                || head.row(0).is_nested
                || kind == Kind::Own
                || head.wanted.is_start()
        }
    };
    head.width == 2 && (side > Some(2) || head.above > Some(2) || is_sided || is_spelt)
}

/// Each row of a full cube is a solution of the square, so a list can look like one. But in a cube
/// no number repeats within a column, and one wrong row repeats N at most.
fn is_cube(head: &Head) -> bool {
    let (side, lines) = (head.width, block(head.rows()));
    let is_listed = !head.row(1).remarks.is_empty() && !head.row(1).has(Says::Item);
    let alike = lines.iter().filter(|line| line.len() == side).count();
    if head.target != Target::Any
        || side < 2
        || lines.len() < side
        || is_listed
        || 2 * alike <= side
    {
        return false;
    }
    let base = head.options.base.unwrap_or_else(|| base_of(&lines, Form::Cube, None, head.wanted));
    let (line, next, open) = (|at| head.row(at).line.number, head.row(side), -base.shift());
    let is_spaced = line(side) + line(0) > line(side - 1) + line(1);
    let is_closed = is_spaced || next.starts_afresh() || next.after_rule || next.width() < 2;
    let repeats = (0..side).map(|column| {
        let mut layers = Vec::from_iter(lines.iter().filter_map(|line| line.get(column)));
        layers.sort_unstable();
        layers.windows(2).filter(|pair| pair[0] == pair[1] && *pair[0] != open).count()
    });
    let is_large = side >= LEAST_FULL_CUBE;
    let is_latin = repeats.sum::<usize>() <= if is_large { side } else { 0 };
    let [has_gaps, has_top] =
        [open, side as i64 + open].map(|x| lines.iter().any(|line| line.contains(&x)));
    let has_no_solution = !lines.iter().any(|line| is_solution(line, base));
    // Short lists are answers on the square, unless a layer N beside a 0 shows a cube with gaps.
    let may_be_cube = is_large || head.kind == Kind::Bare || has_gaps && has_top;
    is_large && is_latin && !has_gaps
        || is_closed && may_be_cube && (has_gaps || is_latin || has_no_solution)
}

/// Under a problem, lines that are one number too long, and are numbered in order.
fn are_numbered(head: &Head) -> bool {
    head.board.is_some_and(|board| board.side() + 1 == head.width)
        && matches!(
            [0, 1].map(|at| head.row(at).numbers.first()),
            [Some(0), Some(1)] | [Some(1), Some(2)]
        )
}
