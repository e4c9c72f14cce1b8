//! The loop that all forms share: one placement after another, each with its remarks.

use queens_board::{Board, Border, Error, Placement, Result, plural};

use super::cursor::Cursor;
use super::ledger::Ledger;
use super::remarks::{Remark, Says};
use super::rows::{Kind, Rows};
use super::{cells, choice, columns, grid, object};
use crate::claim::Claim;
use crate::form::{Form, Options, Wanted};

/// The placements of a text in one form. After an error it goes on with the next.
pub(super) struct Claims<'a> {
    pub(super) cursor: Cursor<'a>,
    ledger: Ledger,
    has_begun: bool,
}

impl<'a> Claims<'a> {
    pub(super) fn new(rows: Rows<'a>, options: Options, wanted: Wanted<'a>) -> Self {
        let mut cursor = Cursor { rows, options, wanted, base: options.base, ..Cursor::default() };
        choice::choose(&mut cursor);
        let mut claims = Self { cursor, ledger: Ledger::default(), has_begun: false };
        claims.advance();
        claims
    }

    /// Goes on to the next placement, and gathers the remarks on the way.
    fn advance(&mut self) {
        let cursor = &mut self.cursor;
        loop {
            cursor.gather_remarks();
            let row = cursor.rows.peek(0);
            let (is_bad, lone) = (row.kind == Kind::Bad, row.lone());
            // In a contest a bad row counts against the case beside it, and is no case of its own.
            let is_contest = matches!(cursor.wanted, Wanted::Contest(_)) && cursor.placements > 0;
            let mut starts = |number| match cursor.form {
                Form::Marks | Form::Pieces | Form::Cube => grid::starts_with(cursor, number),
                Form::Columns | Form::Numbered => columns::starts_with(cursor, number),
                _ => false,
            };
            let (says, number) = match lone {
                Some(number) if !starts(number) => (Says::Bare, number),
                _ if is_bad && is_contest => (Says::Stray, 0),
                _ => return,
            };
            let line = cursor.take().line.number;
            cursor.remarks.push(Remark::new(says, number, line));
        }
    }

    /// The number, from 0, that the next placement gives its case, if the problem has that case.
    fn stated_case(&mut self) -> Option<usize> {
        let cursor = &mut self.cursor;
        let header = cursor.rows.peek(0);
        let is_header = cursor.form == Form::Contest && header.width() == 3;
        let number = is_header.then(|| header.numbers[0]).or(cursor.said(Says::Case))?;
        let case = usize::try_from(number).ok()?.checked_sub(1)?;
        let board = cursor.wanted.boards().get(case).filter(|_| cursor.wanted.is_in_turn())?;
        (!is_header || cursor.rows.peek(0).numbers[1] == board.side() as i64).then_some(case)
    }

    /// What is wrong with a text that ends here.
    fn end(&mut self) -> Option<Error> {
        let cursor = &mut self.cursor;
        let (end, cases) = (cursor.take(), cursor.wanted.boards().len());
        let rest = std::mem::take(&mut cursor.remarks);
        if cursor.wanted.is_in_turn() && cursor.case < cases {
            cursor.case += 1;
            Some(Error::input(format!("the output ends before case {} of {cases}", cursor.case)))
        } else if !self.has_begun {
            let line = end.label.map(|label| label.number).or(rest.first().map(|said| said.line));
            let error =
                |line| Error::input("expected a placement, but found only text").at_line(line);
            let why =
                if cursor.options.last { "no answer has a known form" } else { "it is empty" };
            Some(line.map_or_else(|| Error::input(format!("{why}: there is no placement")), error))
        } else {
            Some(Error::input("no placement follows this number").at_line(rest.first()?.line))
        }
    }

    fn read(&mut self) -> Result<Claim> {
        let cursor = &mut self.cursor;
        let kind = cursor.rows.peek(0).kind;
        let mut claim = match cursor.form {
            _ if kind == Kind::Bad => return Err(cursor.take().unexpected("")),
            form if kind == Kind::Denial => {
                let none = Placement::empty(Board::square(1)?);
                Claim { has_no_solution: true, ..Claim::of(form, cursor.take().line.number, none) }
            }
            Form::Json => object::read(cursor)?,
            Form::Marks | Form::Pieces => grid::read(cursor)?,
            Form::Cube => grid::read_cube(cursor)?,
            Form::Fen => grid::read_fen(cursor)?,
            Form::Columns | Form::Numbered => columns::read(cursor)?,
            Form::Pairs | Form::Squares | Form::Csplib => cells::read_pairs(cursor)?,
            Form::Positions | Form::PositionLines => cells::read_positions(cursor)?,
            Form::Contest => cells::read_case(cursor)?,
            Form::Cells => cells::read_cells(cursor)?,
        };
        claim.case = if cursor.wanted.is_in_turn() { cursor.case } else { 0 };
        // What this library prints counts from 1.
        let is_own = cursor.said(Says::Prefix).is_some()
            || kind == Kind::Own && !matches!(cursor.form, Form::Columns | Form::Cube);
        claim.has_guessed_base = cursor.options.base.is_none() && !is_own;
        // `show` draws a problem with no solution as its given pieces, and says so under the caption.
        let next = cursor.rows.peek(0);
        let is_caption = next.kind == Kind::Denial && next.has(Says::Queens);
        if is_caption && !claim.is_whole() && cursor.form == Form::Marks {
            cursor.take();
            claim.has_no_solution = true;
        }
        cursor.board().into_iter().for_each(|board| move_to(&mut claim, board));
        Ok(claim)
    }
}

/// Puts a placement on its problem's board, unless it shows another.
fn move_to(claim: &mut Claim, board: &Board) {
    let found = &claim.placement.board;
    let is_triangle = |board: &Board| board.border() == Border::Triangle && board.side() > 1;
    let size = |board: &Board| (board.side(), board.columns(), board.dim(), is_triangle(board));
    let is_json = claim.form == Form::Json;
    let regions =
        |board: &Board| Vec::from_iter(board.slice_cells().map(|cell| board.region(&cell)));
    let is_untold = claim.has_no_solution && found.side() == 1;
    if !is_untold && (size(found) != size(board) || is_json && found.is_torus() != board.is_torus())
    {
        let reason = format!("it is on the {found}, but the problem is on the {board}");
        return claim.refute(claim.line, reason);
    } else if found.scores().is_some_and(|scores| Some(scores) != board.scores())
        || found.has_regions() && regions(found) != regions(board)
    {
        claim.refute(claim.line, "its board has other scores or regions than the problem's");
    }
    if claim.has_no_solution {
        claim.placement = Placement::empty(board.clone());
    } else {
        claim.placement.board = board.clone();
    }
}

impl Iterator for Claims<'_> {
    type Item = Result<Claim>;

    fn next(&mut self) -> Option<Self::Item> {
        let (cases, case) = (self.cursor.wanted.boards().len(), self.cursor.case);
        if self.cursor.rows.peek(0).kind == Kind::End {
            let error = self.end();
            self.has_begun = true;
            return error.map(Err);
        }
        self.has_begun = true;
        let line = self.cursor.rows.peek(0).line.number;
        if self.stated_case().is_some_and(|stated| stated > case) {
            self.cursor.case += 1;
            return Some(Err(Error::input(format!("case {} is missing", case + 1)).at_line(line)));
        }
        let mut claim = self.read();
        if self.cursor.wanted.is_in_turn() && case >= cases {
            claim = Err(Error::input(format!(
                "there are more answers than the {}",
                plural(cases, "case")
            ))
            .at_line(line));
        }
        let (mut remarks, end) = (std::mem::take(&mut self.cursor.remarks), self.cursor.last_line);
        // The next problem's board tells what the next rows are.
        (self.cursor.case, self.cursor.placements) = (case + 1, self.cursor.placements + 1);
        self.advance();
        (self.cursor.case, self.cursor.placements) = (case, self.cursor.placements - 1);
        if let Ok(claim) = &mut claim {
            let footers = self.ledger.footers(&mut self.cursor, claim, &remarks, end);
            let above = remarks.len();
            remarks.extend(self.cursor.remarks.drain(..footers));
            self.ledger.apply(&mut self.cursor, claim, &remarks, above);
        } else if self.cursor.rows.peek(0).kind == Kind::End {
            self.cursor.remarks.clear();
        }
        (self.cursor.case, self.cursor.placements) = (case + 1, self.cursor.placements + 1);
        Some(claim)
    }
}
