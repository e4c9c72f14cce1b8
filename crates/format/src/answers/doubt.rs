//! What a text may mean when it is wrong in the form that it seems to have.

use queens_board::{Board, Message, Moves, Placement, Result, Setting};

use super::cells::is_maximal;
use super::claims::Claims;
use super::rows::{Kind, Row, Rows};
use crate::claim::Claim;
use crate::form::{Base, Form, Options, Wanted};

pub(super) enum Doubt {
    /// The text is right when it is read this way, and no slip could have made it so.
    Settled(Options),
    /// It could be right, or be a slip. This ends the message that asks.
    Open(Message),
}

const OTHER_FORMS: [Form; 6] =
    [Form::Positions, Form::PositionLines, Form::Pairs, Form::Numbered, Form::Columns, Form::Cells];

fn is_right(claim: &Claim, options: Options) -> bool {
    claim.check().is_ok() && (!options.full || claim.is_whole())
}

/// `rows` is the whole text. `None` if it is right as it seems, or is wrong however it is read.
pub(super) fn of(rows: &[Row], options: Options, wanted: Wanted) -> Option<Doubt> {
    let is_own = rows.iter().take(4).any(|row| row.kind == Kind::Own);
    let read = |options| Claims::new(Rows::of(rows.to_vec()), options, wanted);
    let mut usual = read(options);
    let (form, first) = (usual.cursor.form, usual.next()?);
    if first.as_ref().is_ok_and(|first| is_right(first, options) || first.doubt.is_some()) {
        return None;
    }
    let claims = Vec::from_iter([first].into_iter().chain(usual));
    // One right placement shows that the form is right.
    let is_proved = claims.iter().flatten().any(|claim| claim.check().is_ok() && claim.is_whole());
    let may_differ =
        options.form.is_none() && !is_proved && !matches!(form, Form::Marks | Form::Json);
    let forms = OTHER_FORMS.into_iter().filter(|&other| may_differ && other != form);
    // A 0 may be an open row, and one 0 in a table may show that it counts from there.
    let base = match form {
        Form::Columns | Form::Cube => Some(Base::One),
        Form::Cells => Some(Base::Zero),
        _ => None,
    };
    let rebased = Options { form: Some(form), base, ..options };
    let rebased = base.filter(|_| options.base.is_none()).map(|_| rebased);
    for other in forms.map(|other| Options { form: Some(other), ..options }).chain(rebased) {
        let mut others = read(other);
        let Some(Ok(first)) = others.next() else { continue };
        let (cells, dim) = (first.len(), first.placement.board.dim());
        let is_likely = match first.form {
            _ if other.base != options.base => true,
            Form::Positions => form != Form::Pieces && (cells > 1 || form == Form::Pairs),
            Form::PositionLines => is_own,
            Form::Numbered | Form::Columns => first.is_whole(),
            // A few wrong lines of columns are nearly always legal as cells.
            Form::Cells => cells > dim && dim > 2 || dim == 3 && cells > 1 && form != Form::Pieces,
            _ => form == Form::Columns,
        };
        let right = |claim: Result<_>| claim.ok().filter(|it| is_likely && is_right(it, options));
        let all = [Ok(first)].into_iter().chain(others).map(right);
        let Some(all) = all.collect::<Option<Vec<Claim>>>() else { continue };
        let are_whole = all.iter().all(Claim::is_whole);
        let is_sure = match all[0].form {
            _ if other.base != options.base => return Some(Doubt::Open(all[0].base.advice())),
            Form::Positions => are_whole,
            Form::Numbered => are_whole && all.len() > 2,
            Form::Cells => all.iter().all(|claim| is_maximal(&claim.placement)),
            _ => false,
        };
        return Some(if is_sure {
            Doubt::Settled(other)
        } else {
            Doubt::Open(all[0].form.advice())
        });
    }
    let mut as_columns = read(Options { form: Some(Form::Columns), ..options });
    let has_other_rules = match form {
        _ if form == Form::Columns || form == Form::Cells && may_differ && !is_own => {
            as_columns.all(|claim| claim.is_ok_and(|claim| fits_other_rules(&claim)))
        }
        _ => form == Form::Fen && claims.iter().all(|claim| claim.as_ref().is_ok_and(has_stars)),
    };
    let advice = Message::from("; for a rectangle or a region puzzle, add ")
        .and(Setting::new("input", "PROBLEM"));
    has_other_rules.then_some(Doubt::Open(advice))
}

/// Whether each row has the same number of queens, two or more, as in Star Battle.
fn has_stars(Claim { placement: Placement { board, queens, .. }, .. }: &Claim) -> bool {
    let stars = queens.len() / board.side();
    stars > 1 && queens.iter().enumerate().all(|(at, cell)| cell[0] as usize == 1 + at / stars)
}

/// Whether columns are right on a wider board, or are said to solve a puzzle and could.
fn fits_other_rules(claim: &Claim) -> bool {
    let Placement { board, queens, .. } = &claim.placement;
    let widest = queens.iter().map(|cell| cell[1] as usize).max().unwrap_or(0);
    let other = match claim.solutions {
        _ if widest > board.side() && queens.len() > 1 => board.clone().with_columns(widest),
        Some(_) => board.clone().with_moves(Moves::Dragon),
        _ => return false,
    };
    let is_legal = |board: Board| Placement::new(board, queens.clone()).check().is_ok();
    claim.misstatement().is_none() && claim.is_whole() && other.is_ok_and(is_legal)
}
