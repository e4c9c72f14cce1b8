//! A placement as a JSON object. What its fields claim becomes remarks, as for any text.

use std::collections::HashSet;

use queens_board::{Placement, Result, bail};

use super::cursor::Cursor;
use super::remarks::{Remark, Says};
use super::rows::Kind;
use crate::claim::Claim;
use crate::form::{Form, Wanted};
use crate::json::Object;

const NUMBERS: [(&str, Says); 7] = [
    ("queen_count", Says::Queens),
    ("rook_count", Says::Rooks),
    ("score", Says::Score),
    ("bound", Says::Bound),
    ("attacks", Says::Attacks),
    ("count", Says::Solutions),
    ("partial_count", Says::AtLeast),
];
/// Other programs' names for the score, if they hold a number and the board has scores.
const TOTALS: [&str; 7] = ["total", "sum", "cost", "value", "points", "maximum", "minimum"];

pub(super) fn read(cursor: &mut Cursor) -> Result<Claim> {
    let line = cursor.expect("a JSON object", |row| row.kind == Kind::Json)?.line;
    claim(&Object::parse(&line)?, line.number, cursor).map_err(|error| error.at_line(line.number))
}

fn claim(object: &Object, line: usize, cursor: &mut Cursor) -> Result<Claim> {
    let (base, wanted) = (cursor.base.unwrap_or_default(), cursor.wanted);
    let (board, status) = (object.board(base, cursor.board())?, object.get::<String>("status")?);
    let has_no_solution = status.as_deref() == Some("infeasible");
    // On a board that is not the usual one a start need name no queens; else that is a slip.
    let is_usual = board.blocked().is_empty() && !board.is_variant();
    let may_lack_queens = if wanted.is_start() { !is_usual } else { has_no_solution };
    if !object.has("queens") && !may_lack_queens && wanted != Wanted::Drawing {
        bail!("there is no placement: the field `queens` is missing");
    }
    let (queens, stray_queen) = object.cells("queens", &board, base)?;
    let (rooks, stray_rook) = object.cells("rooks", &board, base)?;
    let mut refutation = stray_queen.or(stray_rook);
    for (name, all) in [("fixed_queens", &queens), ("fixed_rooks", &rooks)] {
        let fixed = object.given(name, &board, base)?;
        let all = HashSet::<&[u32]>::from_iter(all.iter().filter(|_| !fixed.is_empty()));
        let missing = fixed.iter().find(|cell| !all.contains(cell) && !has_no_solution);
        refutation =
            refutation.or(missing.map(|cell| format!("the fixed piece {cell:?} is missing")));
    }

    let (goal, counts) =
        (object.get("goal")?, [object.whole("queen_count")?, object.whole("rook_count")?]);
    let is_completion = goal.is_none()
        && counts[0]
            .is_none_or(|count| count == queens.len() as i64 || count == board.full_size() as i64)
        && counts[1].is_none_or(|count| count == 0);
    if wanted == Wanted::Square(None) && status.is_none() && !is_completion {
        bail!(
            "a completion has N queens, with no `goal` and no other `queen_count` or `rook_count`"
        );
    }
    for (name, says) in NUMBERS {
        cursor.remarks.extend(object.decimal(name)?.map(|number| Remark::new(says, number, line)));
    }
    for name in TOTALS.into_iter().filter(|_| board.scores().is_some()) {
        let total = object.decimal(name).unwrap_or(None);
        cursor.remarks.extend(total.map(|number| Remark::new(Says::Score, number, line)));
    }
    let unique =
        object.get("unique")?.map(|is_so| if is_so { Says::Unique } else { Says::Several });
    cursor.remarks.extend(unique.map(|says| Remark::new(says, 0, line)));
    // An answer with scores states its problem, which may have fewer pieces than rows.
    let pieces = goal.and(counts[0].zip(counts[1])).map(|(a, b)| a.saturating_add(b));
    let is_optimal = status.as_deref() == Some("optimal");
    let claim = Claim::of(Form::Json, line, Placement::new(board, queens).with_rooks(rooks));
    Ok(Claim { base, goal, pieces, is_optimal, has_no_solution, refutation, ..claim })
}
