//! Gives each remark to its placement, and holds the placement to it.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::BuildHasher;

use queens_board::{Decimal, Message, Placement, Result, Setting, bail, plural};

use super::cursor::Cursor;
use super::remarks::{Remark, Says};
use super::rows::Kind;
use crate::claim::Claim;
use crate::form::Form;

const CHECKED: &str = "a placement or a claim that can be checked";

/// What a text has said that bears on its later placements.
#[derive(Default)]
pub(super) struct Ledger {
    /// What stood above the first placement, and so stands above each.
    heads: Option<Vec<Says>>,
    /// A number of placements that was announced, and how many had come before it.
    announced: Option<(Remark, usize)>,
    /// The number of all the placements, as a label gives it.
    listed: Option<Remark>,
    /// The last number of a case, of a placement and of a row.
    serials: [Option<i64>; 3],
    /// Which of those this placement has had.
    seen: [bool; 3],
    /// A hash of each answer to the problem, and the line of the first that repeats one.
    shown: HashSet<u64>,
    repeat: Option<usize>,
    /// Whether the text gives a number of solutions.
    is_counted: bool,
}

/// How scores, sizes and bounds are grouped, since one of each group may stand for another.
fn group(says: Says) -> Says {
    match says {
        Says::Total | Says::Answer | Says::Bound | Says::Goal(_) | Says::Optimal => Says::Score,
        Says::Rooks => Says::Queens,
        other => other,
    }
}

impl Ledger {
    /// How many of the remarks after a placement belong to it, and not to the next.
    pub(super) fn footers(
        &mut self,
        cursor: &mut Cursor,
        claim: &Claim,
        above: &[Remark],
        end: usize,
    ) -> usize {
        let is_above = |remark: &&Remark| remark.line <= claim.line;
        let first =
            || Vec::from_iter(above.iter().filter(is_above).map(|remark| group(remark.says)));
        let heads =
            if claim.has_no_solution { &[][..] } else { self.heads.get_or_insert_with(first) };
        let next = cursor.rows.peek(0);
        let (is_last, next_line) = (next.kind == Kind::End, next.line.number);
        let score = claim.placement.score();
        // A caption starts with its number of queens.
        let mut caption = None;
        let is_footer = |remark: &&Remark| match remark.says {
            _ if remark.line <= end && remark.line != next_line => true,
            Says::Case | Says::Serial | Says::Item | Says::Layer if !remark.is_comment => false,
            Says::Bare if score.is_none() => {
                is_last && (cursor.board().is_some() || !heads.contains(&Says::Bare))
            }
            _ if is_last || caption == Some(remark.line) => true,
            _ if remark.line == next_line || claim.has_no_solution => false,
            Says::Bare => {
                !heads.contains(&Says::Bare)
                    || Some(remark.number) == score
                        && above.iter().all(|other| Some(other.number) != score)
            }
            Says::Side | Says::Answer => false,
            says => {
                caption = (says == Says::Queens)
                    .then_some(remark.line)
                    .filter(|_| !heads.contains(&says));
                !heads.contains(&group(says))
            }
        };
        cursor.remarks.iter().take_while(is_footer).count()
    }

    /// Adds to a claim what each remark states, or refutes it.
    pub(super) fn apply(
        &mut self,
        cursor: &mut Cursor,
        claim: &mut Claim,
        remarks: &[Remark],
        above: usize,
    ) {
        let is_graded = cursor.board().is_some();
        self.seen = [false; 3];
        for (index, remark) in remarks.iter().enumerate() {
            let is_unread = matches!(remark.says, Says::Unread | Says::Stray);
            if !is_graded && (is_unread || remark.is_comment && remark.says != Says::Score) {
                claim.passed_over = claim.passed_over.or(is_unread.then_some(remark.line));
            } else if let Err(reason) = self.hold(cursor, claim, remark, index < above) {
                claim.refute(remark.line, reason.to_string());
            }
        }
        let side = claim.placement.board.side() as i64;
        if claim.has_no_solution {
            cursor.side = None;
        } else if let Some(stated) = cursor.side.filter(|&stated| stated != side && !is_graded) {
            claim.refute(claim.line, format!("the side is given as {stated}, but it is {side}"));
        }
        let is_last = cursor.rows.peek(0).kind == Kind::End;
        if is_graded && !cursor.wanted.is_in_turn() && !(is_last && cursor.placements == 0) {
            let Placement { queens, rooks, .. } = &claim.placement;
            let cells =
                queens.iter().map(|cell| (cell, 0)).chain(rooks.iter().map(|cell| (cell, 1)));
            let hash =
                cells.map(|cell| self.shown.hasher().hash_one(cell)).fold(0, u64::wrapping_add);
            self.repeat = self.repeat.or((!self.shown.insert(hash)).then_some(claim.line));
        }
        if is_last {
            if let Some(line) = self.repeat.filter(|_| self.is_counted) {
                claim.refute(line, "the solutions are counted, but this one repeats another");
            }
            self.settle(cursor.placements + 1, claim, is_graded);
            let listed = self.listed.take().map(|listed| listed.whole() as u128);
            if let Some(listed) =
                listed.filter(|&listed| !is_graded || listed != cursor.placements as u128 + 1)
            {
                claim.count_solutions(listed, Some(listed));
            }
        }
    }

    fn hold(
        &mut self,
        cursor: &mut Cursor,
        claim: &mut Claim,
        remark: &Remark,
        is_above: bool,
    ) -> Result<()> {
        let (number, whole, board) = (remark.number, remark.whole(), &claim.placement.board);
        let (is_graded, has_scores) = (cursor.board().is_some(), board.scores().is_some());
        let is = |name: &str, actual: usize| match whole == actual as i64 {
            true => Ok(()),
            false => bail!("{name} is given as {number}, but it is {actual}"),
        };
        let says = match remark.says {
            Says::Total | Says::Answer if has_scores => Says::Score,
            // Below its placement it numbers none.
            Says::Answer if is_above || !is_graded => Says::Serial,
            Says::Total | Says::Answer => Says::Listed,
            says => says,
        };
        self.is_counted |= matches!(says, Says::Solutions | Says::Listed)
            || says == Says::Bare && !has_scores && whole != board.side() as i64;
        let count = number.units(0).and_then(|count| u128::try_from(count).ok());
        let is_title = is_above && !is_graded && claim.form != Form::Json;
        match says {
            Says::Unread if whole == 0 => bail!("expected {CHECKED}, but found another number"),
            Says::Unread => bail!("expected {CHECKED}, but found the number {number}"),
            Says::NoScore => bail!("expected a number as the score"),
            Says::Stray => {
                bail!("expected a label or a comment, but found what may be a placement")
            }
            Says::Side if is_graded => is("the side", board.side())?,
            Says::Side => cursor.side = Some(whole),
            Says::Columns if is_graded || !claim.has_no_solution => {
                is("the number of columns", board.columns())?
            }
            // A caption gives the rules that its drawing cannot show.
            Says::Moves(moves) if !is_graded => {
                claim.placement.board = board.clone().with_moves(moves)?
            }
            Says::Torus if !is_graded => claim.placement.board = board.clone().wrapped(true)?,
            Says::Moves(moves) if moves != board.moves() => bail!("the problem has no {moves}s"),
            Says::Torus if !board.is_torus() => bail!("the problem's board is no torus"),
            Says::Bare => self.hold_bare(cursor, claim, remark, is_above)?,
            // Of a start, only the board is read.
            _ if cursor.wanted.is_start() && cursor.form != Form::Cells => {}
            Says::Dim if is_graded => is("the number of dimensions", board.dim())?,
            Says::Extent if is_graded => {
                is("the length", board.columns()).or(is("the length", board.side()))?
            }
            Says::Layer if is_graded => bail!("the {board} has no layer here"),
            Says::Score if is_graded && !has_scores => {
                bail!("the score {number} is claimed, but the problem has no scores")
            }
            Says::Score => agree("the score", &mut claim.score, number)?,
            Says::Bound if is_graded && !has_scores => is("the bound", board.full_size() as usize)?,
            Says::Bound => agree("the bound", &mut claim.bound, number)?,
            // A title such as `8 queens` names the board.
            Says::Queens if is_title && whole == board.side() as i64 => {}
            Says::Queens => agree("the number of queens", &mut claim.queens, whole)?,
            Says::Rooks => agree("the number of rooks", &mut claim.rooks, whole)?,
            Says::Pieces => agree("the number of pieces", &mut claim.pieces, whole)?,
            Says::Attacks if claim.placement.check().is_ok() => is("the number of attacks", 0)?,
            Says::Solutions | Says::AtLeast | Says::Listed if is_graded && count.is_none() => {
                bail!("{number} is no number of solutions")
            }
            Says::Solutions | Says::Denial => claim.count_solutions(count.unwrap_or(0), count),
            Says::AtLeast => claim.count_solutions(count.unwrap_or(0), None),
            Says::Unique => claim.count_solutions(1, Some(1)),
            Says::Several => claim.count_solutions(2, None),
            Says::Listed => {
                let other = self.listed.replace(*remark).filter(|_| is_graded);
                other.map_or(Ok(()), |other| {
                    is("the number of placements", other.whole() as usize)
                })?;
            }
            Says::Case if cursor.wanted.is_in_turn() => is("the case", cursor.case + 1)?,
            Says::Case => self.count(0, whole, is_graded)?,
            Says::Serial if is_graded => self.count(1, whole, true)?,
            Says::Item if is_graded => self.count(2, whole, true)?,
            Says::Goal(goal) => agree("the goal", &mut claim.goal, goal)?,
            Says::Optimal => claim.is_optimal = true,
            _ => {}
        }
        Ok(())
    }

    /// Holds the next number of a series to the last. Rows may start again with each placement, and
    /// placements with each case.
    fn count(&mut self, series: usize, number: i64, has_origin: bool) -> Result<()> {
        let (last, is_second) =
            (self.serials[series].replace(number), std::mem::replace(&mut self.seen[series], true));
        let may_start =
            last.is_none() || !is_second && (series == 2 || series == 1 && self.seen[0]);
        let due = last.map_or(1, |last| last.saturating_add((series == 2 || !is_second).into()));
        if number != due && !(may_start && (!has_origin || (0..=1).contains(&number))) {
            bail!("expected {} {due}, but found {number}", ["case", "placement", "number"][series]);
        }
        Ok(())
    }

    /// A number on a line of its own is the score, the side or the number of placements.
    fn hold_bare(
        &mut self,
        cursor: &mut Cursor,
        claim: &mut Claim,
        remark: &Remark,
        is_above: bool,
    ) -> Result<()> {
        let (whole, is_graded, before) =
            (remark.whole(), cursor.board().is_some(), cursor.placements);
        let (board, score) = (&claim.placement.board, claim.placement.score());
        let counts_cases = before == 0 && whole > 1 && whole == cursor.wanted.boards().len() as i64;
        if is_above && whole == board.side() as i64 && score != Some(remark.number) {
            cursor.side = Some(whole);
        } else if board.scores().is_some()
            && !(is_above && counts_cases && score != Some(remark.number))
        {
            return agree("the score", &mut claim.score, remark.number);
        } else if is_above {
            self.settle(before, claim, is_graded);
            self.announced = Some((*remark, before));
        } else if !is_graded {
            self.listed = Some(*remark);
        } else if whole != before as i64 + 1 {
            bail!(
                "the number {} is not that of the {}",
                remark.number,
                plural(before + 1, "placement")
            );
        }
        Ok(())
    }

    /// Checks the number of placements that was announced.
    fn settle(&mut self, placements: usize, claim: &mut Claim, is_graded: bool) {
        let Some((remark, before)) = self.announced.take() else { return };
        let (number, found) = (remark.number, placements - before);
        if number == Decimal::from(found as i64) {
            self.listed = self.listed.or((!is_graded).then_some(remark));
            return;
        } else if !is_graded && claim.check().is_ok() && claim.placement.board.takes_rooks() {
            let advice = Message::from("; if it is a score, add ");
            claim.doubt = Some(advice.and(Setting::new("input", "PROBLEM")));
        }
        let reason = format!("is neither the side nor that of the {}", plural(found, "placement"));
        claim.refute(remark.line, format!("the number {number} {reason}"));
    }
}

fn agree<T: PartialEq + Copy + Display>(name: &str, slot: &mut Option<T>, value: T) -> Result<()> {
    match slot.replace(value).filter(|&other| other != value) {
        Some(other) => bail!("{name} is given as {other}, and as {value}"),
        None => Ok(()),
    }
}
