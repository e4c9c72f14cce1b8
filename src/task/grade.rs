//! Holds placements to the problem that they are meant to answer.

use std::cmp::Ordering;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use queens_board::{Board, Decimal, Fault, Goal, Placement, Result, Scores, Shape, Status, plural};
use queens_cube::Completions;
use queens_exact::scored::Problem;
use queens_format::{Claim, Form, Wanted};
use queens_job::{Enumerable, Options};

use super::Context;
use crate::general::Placements;

pub(super) type Judged = std::result::Result<(), Fault>;

pub(super) fn wrong(reason: impl Into<String>) -> Judged {
    Err(Fault::FalseClaim(reason.into()))
}

enum Problems {
    Contest,
    Scored(Vec<Problem>),
    /// A board to complete, or a region puzzle.
    Completion(Box<Placements>),
    Cube(Box<Completions>),
}

/// The problem of a request, which may have several cases.
pub(super) struct Posed {
    problems: Problems,
    boards: Vec<Board>,
    /// Whether each placement answers the next case. Otherwise all answer the one.
    is_in_turn: bool,
}

impl Posed {
    pub(super) fn contest(boards: Vec<Board>) -> Self {
        Self { problems: Problems::Contest, boards, is_in_turn: true }
    }

    pub(super) fn scored(problems: Vec<Problem>, is_in_turn: bool) -> Self {
        let boards = problems.iter().map(|problem| problem.board().clone()).collect();
        Self { problems: Problems::Scored(problems), boards, is_in_turn }
    }

    pub(super) fn completing(given: Placement) -> Result<Self> {
        let boards = vec![given.board.clone()];
        let problems = match given.board.shape() {
            Shape::Cube => Problems::Cube(Box::new(Completions::new(given)?)),
            _ => Problems::Completion(Box::new(Placements::completing(given)?)),
        };
        Ok(Self { problems, boards, is_in_turn: false })
    }

    pub(super) fn wanted(&self) -> Wanted<'_> {
        match self.problems {
            Problems::Contest => Wanted::Contest(&self.boards),
            _ if self.is_in_turn => Wanted::Cases(&self.boards),
            _ => Wanted::Answers(&self.boards[0]),
        }
    }

    /// Checks that a placement on the problem's board has the pieces that the problem asks for.
    pub(super) fn hold_to(&self, claim: &mut Claim) -> Judged {
        let Placement { queens, rooks, .. } = &mut claim.placement;
        let problem = match &self.problems {
            Problems::Contest if claim.has_no_solution => {
                return wrong("every triangle has a solution");
            }
            Problems::Scored(problems) => &problems[claim.case],
            Problems::Contest => return Ok(()),
            Problems::Completion(start) if claim.has_no_solution => {
                return sized(claim, start.given());
            }
            Problems::Cube(start) if claim.has_no_solution => return sized(claim, start.given()),
            _ if !rooks.is_empty() => return wrong("a completion has no rooks"),
            Problems::Completion(start) => return keeps(&claim.placement, start.given()),
            Problems::Cube(start) => return keeps(&claim.placement, start.given()),
        };
        // These forms do not say what their pieces are.
        let is_untold = matches!(claim.form, Form::Columns | Form::Numbered | Form::Pairs);
        if is_untold && problem.queens() == 0 {
            std::mem::swap(queens, rooks);
        }
        let due = [problem.queens(), problem.rooks()].map(|count| count as i64);
        let shown = problem.fixed().queens.len() as i64;
        let found = match claim.has_no_solution {
            // The caption of a drawing counts the pieces that it shows.
            true if claim.form == Form::Marks && claim.queens == Some(shown) => due,
            true => [claim.queens.unwrap_or(due[0]), claim.rooks.unwrap_or(due[1])],
            false => [queens.len() as i64, rooks.len() as i64],
        };
        if claim.goal.replace(problem.goal()).is_some_and(|goal| goal != problem.goal()) {
            return wrong(format!("the problem asks for the {} score", aim(problem).1));
        } else if found != due {
            let found =
                format!("it has {} and {}", plural(found[0], "queen"), plural(found[1], "rook"));
            return wrong(format!("{found}, but the problem asks for {} and {}", due[0], due[1]));
        }
        match *claim.pieces.get_or_insert(due[0] + due[1]) {
            _ if !claim.has_no_solution => keeps(&claim.placement, problem.fixed()),
            pieces if pieces == due[0] + due[1] => Ok(()),
            pieces => wrong(format!("the problem does not ask for {pieces} pieces")),
        }
    }
}

/// What the searches of one request have found, so that none is run twice.
#[derive(Default)]
pub(super) struct Findings {
    /// For each case: the best score, if there is a placement, and whether that is proved.
    best: HashMap<usize, (Option<Decimal>, bool)>,
    /// For each case and limit: how many solutions were found, and whether the search ended.
    counts: HashMap<(usize, u128), (u128, bool)>,
}

impl Findings {
    /// Checks by a search what a legal placement claims of its problem, and with `optimal` that it
    /// is the best. `None` if a search was stopped before it could tell.
    pub(super) fn check(
        &mut self,
        posed: &Posed,
        claim: &Claim,
        optimal: bool,
        context: &mut Context,
    ) -> Result<Option<Judged>> {
        let mut judged = match &posed.problems {
            Problems::Scored(problems) if optimal || claim.has_no_solution => {
                self.check_score(&problems[claim.case], claim, optimal, context)?
            }
            _ if claim.has_no_solution => self.check_count(posed, claim.case, &(0..=0), context)?,
            _ => Some(Ok(())),
        };
        if let Some(range) = claim.solutions.as_ref().filter(|_| judged == Some(Ok(()))) {
            judged = self.check_count(posed, claim.case, range, context)?;
        }
        Ok(judged)
    }

    fn check_score(
        &mut self,
        problem: &Problem,
        claim: &Claim,
        optimal: bool,
        context: &mut Context,
    ) -> Result<Option<Judged>> {
        if let Entry::Vacant(best) = self.best.entry(claim.case) {
            let problem = if optimal { problem.clone() } else { level(problem)? };
            let answer = context.search(|control| problem.solve(control))?;
            best.insert((answer.score(), answer.status != Status::Stopped));
        }
        let (best, is_proved) = self.best[&claim.case];
        let (better, extreme) = aim(problem);
        Ok(match (best, claim.placement.score()) {
            (Some(_), _) if claim.has_no_solution => Some(wrong(EXISTS)),
            (Some(best), Some(score)) if best.cmp(&score) == better => {
                Some(wrong(format!("the score {score} is not the {extreme}: {best} is possible")))
            }
            _ => is_proved.then_some(Ok(())),
        })
    }

    fn check_count(
        &mut self,
        posed: &Posed,
        case: usize,
        claimed: &RangeInclusive<u128>,
        context: &mut Context,
    ) -> Result<Option<Judged>> {
        // One solution too many refutes a claim, and "at least" needs no more than it says.
        let limit = claimed.end().checked_add(1).unwrap_or(*claimed.start());
        if let Entry::Vacant(found) = self.counts.entry((case, limit)) {
            found.insert(count(posed, case, limit, context)?);
        }
        let (found, has_ended) = self.counts[&(case, limit)];
        let (least, most) = (*claimed.start(), *claimed.end());
        Ok((found >= limit || has_ended).then(|| match found > most {
            _ if claimed.contains(&found) => Ok(()),
            true if most == 0 => wrong(EXISTS),
            true if (least, most) == (1, 1) => wrong("the solution is not unique"),
            true => wrong(format!("there are more solutions than the {most} claimed")),
            false if least > most => wrong("two different numbers of solutions are claimed"),
            false => wrong(format!("the number of solutions is {found}, but {least} is claimed")),
        }))
    }
}

const EXISTS: &str = "a solution exists";

/// Counts a case's solutions, until there are `limit` of them, and says whether it was not stopped.
fn count(posed: &Posed, case: usize, limit: u128, context: &mut Context) -> Result<(u128, bool)> {
    let options = Options::default();
    context.search(|control| {
        let list = |problem: &dyn Enumerable| {
            let mut found = 0;
            let status = problem.each_batch(control, &mut |batch| {
                found += batch.len() as u128;
                found < limit
            })?;
            Ok((found, status != Status::Stopped))
        };
        let answer = match &posed.problems {
            Problems::Completion(start) if limit == 1 => start.solve(control)?.0,
            Problems::Cube(start) if limit == 1 => start.solve(&options, control)?,
            Problems::Completion(start) => return list(&**start),
            Problems::Scored(problems) => return list(&problems[case]),
            Problems::Contest => return list(&Placements::new(posed.boards[case].clone())?),
            Problems::Cube(start) => {
                let count = start.count(&options, control)?;
                return Ok((count.partial, count.total().is_some()));
            }
        };
        Ok((answer.placement.is_some().into(), answer.status != Status::Stopped))
    })
}

/// Beside "no solution", a number of pieces is that of the given ones, or of a whole placement.
fn sized(claim: &Claim, given: &Placement) -> Judged {
    let sizes = [given.queens.len() as i64, given.board.full_size() as i64];
    let mut stated = [claim.queens, claim.pieces].into_iter().flatten();
    let stray =
        stated.find(|size| !sizes.contains(size)).or(claim.rooks.filter(|&rooks| rooks != 0));
    stray.map_or(Ok(()), |size| wrong(format!("the problem does not ask for {size} such pieces")))
}

fn keeps(placement: &Placement, given: &Placement) -> Judged {
    for (name, placed, given) in
        [("queen", &placement.queens, &given.queens), ("rook", &placement.rooks, &given.rooks)]
    {
        let placed: HashSet<&[u32]> = placed.iter().collect();
        if let Some(cell) = given.iter().find(|cell| !placed.contains(cell)) {
            let cell = Vec::from_iter(cell.iter().map(u32::to_string)).join(",");
            return wrong(format!("the given {name} [{cell}] is missing"));
        }
    }
    Ok(())
}

/// The same problem with every score 0, so that any solution ends the search.
fn level(problem: &Problem) -> Result<Problem> {
    let side = problem.board().side();
    let board =
        problem.board().clone().with_scores(Scores::from_rows(vec![vec![0; side]; side])?)?;
    let Placement { queens, rooks, .. } = problem.fixed().clone();
    Problem::new(board, problem.queens())?.with_rooks(problem.rooks())?.with_fixed(queens, rooks)
}

/// How a better score compares with a worse one, and what the best is called.
fn aim(problem: &Problem) -> (Ordering, &'static str) {
    match problem.goal() {
        Goal::Minimize => (Ordering::Less, "least"),
        Goal::Maximize => (Ordering::Greater, "greatest"),
    }
}
