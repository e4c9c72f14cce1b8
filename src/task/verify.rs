//! Checks that each placement in a file is legal, is what the file claims, and answers its problem.

use std::cell::Cell;
use std::io::{self, Read};

use queens_board::{Error, Fault, Goal, Placement, Result, Setting, Status, bail};
use queens_format::{self as format, Base, Claim, Form, Wanted, scores};

use super::grade::{Findings, Judged, Posed, wrong};
use super::problem::{ProblemKind, Stated};
use super::request;
use super::takes::refusal;
use super::{Context, Input, Note, Outcome, Question, Report, Score, Takes, Unchecked, Verdict};

request! {
    /// Whether each placement in a file is legal, and is what the file claims. The fields from `queens`
    /// on are those of [`Score`], for a board of scores as the problem.
    #[derive(Default)]
    Verify::new {
        /// The placements.
        input: Input => arg(value_name = "FILE");
        /// More files of them. Each file then gets a verdict of its own.
        more: Vec<Input> => arg(value_name = "FILE"),
        /// Go on past a fault: give a verdict for each placement or case, and how many are legal.
        each: bool => arg(long),
        /// The text is prose or a log. Only its last answer counts: that in the last answer tags, if it has any.
        last: bool => arg(long),
        /// Read the text this way, whatever it looks like.
        #[serde(rename = "as")]
        form: Option<Form> => arg(long = "as"),
        /// Where the coordinates of the placements start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// Each placement must be whole: N pieces on the square, N² in a cube, the most on a triangle.
        full: bool => arg(long),
        /// What the placements must answer: contest input, a board of scores, a board to complete or a
        /// region puzzle. Text that cannot be read, and any number that cannot be checked, is then rejected.
        problem: Option<Input> => arg(long = "input"),
        /// What kind of problem that is. The default is told from its file.
        input_as: Option<ProblemKind> => arg(long, value_name = "KIND"),
        /// Solve that board of scores, and reject a placement that is not the best.
        optimal: bool => arg(long),
        /// The number of queens. The default is what the file states.
        queens: Option<usize> => arg(long, value_name = "Q"),
        /// The number of rooks. The default is what the file states, or else fills the board.
        rooks: Option<usize> => arg(long, value_name = "R"),
        /// Which way the total should go. The default is the file's goal, or else the most.
        goal: Option<Goal>
            => arg(long = "minimize", help = "The least score is the best", num_args = 0, default_missing_value = "minimize"),
        /// Pieces that must stay, in any form that `verify` reads.
        fix: Option<Input> => arg(long, value_name = "FILE"),
        /// The file of scores has several boards, after their number.
        cases: bool => arg(long),
        /// How to read the scores, where the file is ambiguous.
        reading: scores::Options => command(flatten),
    }
}

impl Verify {
    fn posed(&self, context: &mut Context) -> Result<Option<Posed>> {
        let Self { queens, rooks, goal, cases, .. } = *self;
        let plain = Score::as_stated("".into());
        let (reading, fix) = (self.reading.clone(), self.fix.clone());
        let score = Score { queens, rooks, goal, cases, reading, fix, ..plain.clone() };
        let has_scores = self.optimal || score != plain;
        let problem = match (&self.problem, self.input_as) {
            (Some(problem), _) => problem,
            _ if has_scores => {
                return Err(refusal("the options for a board of scores need one as `input`"));
            }
            (_, Some(_)) => return Err(refusal("`input_as` needs `input`")),
            (_, None) => return Ok(None),
        };
        let kind = self.input_as.or(has_scores.then_some(ProblemKind::Scores));
        if let Some(kind) = kind.filter(|&kind| has_scores && kind != ProblemKind::Scores) {
            let error = Error::input("the options for a board of scores do not go with ");
            return Err(error.and(Setting::new("input_as", kind)));
        }
        let mut scored = None;
        let posed = problem.read(context.settings, |file| match Stated::read(file, kind)? {
            Stated::Contest(boards) => Ok(Some(Posed::contest(boards))),
            Stated::Given(given) => Posed::completing(*given).map(Some),
            Stated::Scores(bytes) => {
                scored = Some(score.problems(&mut &bytes[..])?);
                Ok(None)
            }
        })?;
        let Some((mut problems, notes)) = scored else { return Ok(posed) };
        notes.into_iter().for_each(|note| context.listener.note(Note::new(note)));
        Score { base: self.base, ..score }.fix(&mut problems, context)?;
        Ok(Some(Posed::scored(problems, cases)))
    }
}

/// One request's way from a file to its verdict.
struct Grader<'a> {
    request: &'a Verify,
    posed: Option<&'a Posed>,
    findings: Findings,
}

impl Grader<'_> {
    /// What is wrong with a placement, short of what takes a search.
    fn fault(&self, claim: &mut Claim) -> Judged {
        claim.misstatement().map_or(Ok(()), Err)?;
        let unanswered = self.posed.map_or(Ok(()), |posed| posed.hold_to(claim));
        // An attack is named first, so that its pairs are counted.
        match claim.check() {
            Ok(()) => unanswered?,
            Err(fault @ Fault::FalseClaim(_)) => unanswered.and(Err(fault))?,
            Err(fault) => return Err(fault),
        }
        let (Placement { board, queens, rooks }, is_graded) =
            (&claim.placement, self.posed.is_some());
        // A problem with scores has said how many pieces it takes.
        let must_be_whole = self.request.full || is_graded && board.scores().is_none();
        if must_be_whole && !claim.is_whole() && !(claim.has_no_solution && is_graded) {
            let (pieces, full) = (queens.len() + rooks.len(), board.full_size());
            let found = format!("it has {pieces} of {full} pieces on the {board}");
            return wrong(format!("it is not whole: {found}"));
        }
        Ok(())
    }

    fn add(&mut self, to: &mut Verdict, mut claim: Claim, context: &mut Context) -> Result<()> {
        let mut judged = Some(self.fault(&mut claim));
        match (&judged, self.posed) {
            (Some(Ok(())), Some(posed)) => {
                judged = self.findings.check(posed, &claim, self.request.optimal, context)?;
            }
            // Only an answer that is wrong however it is read is rejected.
            (Some(Err(fault)), None) if claim.doubt.is_some() => {
                let error = Error::input(format!("read as {}, {fault}", claim.reading()));
                return Err(claim.placed(error.and(claim.doubt.clone().unwrap_or_default())));
            }
            _ => {}
        }
        to.add(claim, judged, self.posed.is_some(), self.request.optimal);
        Ok(())
    }

    fn read(&mut self, input: &mut dyn Read, context: &mut Context) -> Result<Verdict> {
        let Verify { form, base, last, full, each, .. } = *self.request;
        let wanted = self.posed.map_or(Wanted::Placements, Posed::wanted);
        let (mut whole, has_failed) = (Verdict::default(), Cell::new(false));
        let input = Watched { input, has_failed: &has_failed };
        for claim in format::read(input, format::Options { form, base, last, full }, wanted) {
            let mut own = Verdict::default();
            let verdict = if each { &mut own } else { &mut whole };
            match claim {
                Ok(claim) if self.posed.is_none() && is_bare_denial(&claim) => {
                    whole.unchecked.insert(Unchecked::Infeasible);
                    continue;
                }
                Ok(claim) => self.add(verdict, claim, context)?,
                // What a contestant printed is theirs to answer for; a file that fails to read is not.
                Err(error) if self.posed.is_some() && !has_failed.get() => {
                    verdict.reject_text(&error)
                }
                Err(error) if each && !has_failed.get() => verdict.error = Some(error),
                Err(error) => return Err(error),
            }
            if each {
                whole.add_part(own);
            } else if whole.fault.is_some() {
                break;
            }
        }
        if whole.placements == 0 && whole.fault.is_none() {
            let error = Error::input("there is no placement; to check that none exists, add ");
            return Err(error.and(Setting::new("input", "PROBLEM")));
        }
        Ok(whole)
    }
}

/// Whether a text says that no solution exists, and not even of which board it speaks.
pub(super) fn is_bare_denial(claim: &Claim) -> bool {
    claim.has_no_solution && claim.form != Form::Json && claim.placement.board.side() == 1
}

impl Question for Verify {
    const TAKES: Takes = Takes::SEARCH;

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let (inputs, settings) = (|| [&self.input].into_iter().chain(&self.more), context.settings);
        let piped = Input::file("-");
        if inputs().chain(&self.problem).filter(|&input| *input == piped).count() > 1 {
            bail!("two files cannot both be standard input");
        }
        let posed = self.posed(context)?;
        let mut grader =
            Grader { request: self, posed: posed.as_ref(), findings: Findings::default() };
        let mut read = |input: &Input| input.read(settings, |file| grader.read(file, context));
        let outcome = if self.more.is_empty() {
            Outcome::Verdict(Box::new(read(&self.input)?))
        } else {
            Outcome::Verdicts(
                inputs().map(|input| Verdict::of_file(input.name(), read(input))).collect(),
            )
        };
        let is_stopped = outcome.verdicts().iter().any(|verdict| verdict.is_stopped);
        Ok(Report::new(if is_stopped { Status::Stopped } else { Status::Complete }, outcome))
    }
}

/// An input that remembers whether it has failed.
struct Watched<'a> {
    input: &'a mut dyn Read,
    has_failed: &'a Cell<bool>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect_err(|_| self.has_failed.set(true))
    }
}
