//! A placement as a file states it, and the check of all that it states.

use std::ops::RangeInclusive;

use queens_board::{Board, Cells, Decimal, Error, Fault, Goal, Message, Placement};

use crate::form::{Base, Form};

/// A placement from a file, with what the file says about it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The pieces and their board.
    pub placement: Placement,
    /// How the text was read.
    pub form: Form,
    /// Where the text's coordinates start. Those of the placement start at 1.
    pub base: Base,
    /// The line on which the placement starts, or that of a statement that is untrue.
    pub line: usize,
    /// Which of several problems it answers, from 0.
    pub case: usize,
    /// The score. It can be checked only if the board has scores.
    pub score: Option<Decimal>,
    /// A score that no placement beats; in a cube, a number of queens.
    pub bound: Option<Decimal>,
    /// Whether the score is to be high or low.
    pub goal: Option<Goal>,
    /// The number of queens.
    pub queens: Option<i64>,
    /// The number of rooks.
    pub rooks: Option<i64>,
    /// The number of both together.
    pub pieces: Option<i64>,
    /// That no placement is better. It takes a search to check this, and the next two.
    pub is_optimal: bool,
    /// That the problem has no solution. The pieces are then only those that were given.
    pub has_no_solution: bool,
    /// How many solutions the problem has; with scores, how many best ones.
    pub solutions: Option<RangeInclusive<u128>>,
    /// The first line beside the placement with a number that was not understood.
    pub passed_over: Option<usize>,
    /// What else the text may mean, and the setting that says so, as the end of a message.
    pub doubt: Option<Message>,
    /// Neither an option nor the spelling says where the coordinates start.
    pub(crate) has_guessed_base: bool,
    /// The board is only the least cube that holds the cells.
    pub(crate) has_guessed_side: bool,
    /// What the reader has already found to be untrue.
    pub(crate) refutation: Option<String>,
}

impl Claim {
    /// Adds a claim on the number of solutions. Two that disagree leave a range with no count in it.
    pub(crate) fn count_solutions(&mut self, least: u128, most: Option<u128>) {
        let old = self.solutions.take().unwrap_or(0..=u128::MAX);
        self.solutions = Some(least.max(*old.start())..=most.unwrap_or(u128::MAX).min(*old.end()));
    }

    /// A placement of which nothing more is said.
    pub(crate) fn of(form: Form, line: usize, placement: Placement) -> Self {
        Self {
            placement,
            form,
            base: Base::One,
            line,
            case: 0,
            score: None,
            bound: None,
            goal: None,
            queens: None,
            rooks: None,
            pieces: None,
            is_optimal: false,
            has_no_solution: false,
            solutions: None,
            passed_over: None,
            doubt: None,
            has_guessed_base: false,
            has_guessed_side: false,
            refutation: None,
        }
    }

    /// Queens at these coordinates, as they are written, cell after cell.
    pub(crate) fn new(
        form: Form,
        line: usize,
        board: Board,
        queens: impl IntoIterator<Item = i64>,
        base: Base,
    ) -> Self {
        let (queens, refutation) = narrowed(board.dim(), queens, base);
        Self { base, refutation, ..Self::of(form, line, Placement::new(board, queens)) }
    }

    pub(crate) fn refute(&mut self, line: usize, reason: impl Into<String>) {
        if self.refutation.is_none() {
            (self.line, self.refutation) = (line, Some(reason.into()));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.placement.queens.len() + self.placement.rooks.len()
    }

    /// Whether it has as many pieces as a full solution of its board.
    pub fn is_whole(&self) -> bool {
        self.len() as u64 == self.placement.board.full_size()
    }

    /// Checks that the placement is legal, and has the size and the score that are claimed.
    pub fn check(&self) -> Result<(), Fault> {
        self.misstatement().map_or(Ok(()), Err)?;
        self.placement.check()?;
        let untruth = match self.has_no_solution {
            true => self.score.map(|score| format!("the score {score} is claimed of no placement")),
            false => self.false_size().or_else(|| self.false_score()),
        };
        untruth.map(Fault::FalseClaim).map_or(Ok(()), Err)
    }

    /// What is wrong with the text, whatever the checker says of the pieces.
    pub fn misstatement(&self) -> Option<Fault> {
        self.refutation.clone().map(Fault::FalseClaim)
    }

    /// How the text was read, such as "lines of columns, counted from 0".
    pub fn reading(&self) -> String {
        let base = if self.base == Base::Zero { ", counted from 0" } else { "" };
        format!("{}{base}", self.form.name())
    }

    /// An error, at this placement's line.
    pub fn placed(&self, error: Error) -> Error {
        error.at_line(self.line)
    }

    /// The error of a command that needs this placement to be legal.
    pub fn error(&self, fault: Fault) -> Error {
        self.placed(Error::illegal(fault).and(self.doubt.clone().unwrap_or_default()))
    }

    fn false_size(&self) -> Option<String> {
        let (Placement { board, queens, rooks }, pieces) = (&self.placement, self.len());
        for (name, claimed, actual) in [
            ("queens", self.queens, queens.len()),
            ("rooks", self.rooks, rooks.len()),
            ("pieces", self.pieces, pieces),
        ] {
            if let Some(claimed) = claimed.filter(|&claimed| claimed != actual as i64) {
                return Some(format!("{claimed} {name} are claimed, but there are {actual}"));
            }
        }
        let full = board.full_size();
        let counts_queens = self.score.is_none() && board.scores().is_none();
        if !board.optimum_is_full() || counts_queens && self.bound.is_some() && self.is_whole() {
            let (bound, size) = (self.bound?, Decimal::from(pieces as i64));
            (size > bound || self.is_optimal && size != bound)
                .then(|| format!("the bound {bound} does not agree with {pieces} queens"))
        } else if !self.is_optimal || self.pieces.is_some() || self.is_whole() {
            None
        } else if board.takes_rooks() {
            Some(format!("a solution has {full} pieces, but there are {pieces}"))
        } else {
            Some(format!("{pieces} queens are claimed as the most, but {full} fit"))
        }
    }

    fn false_score(&self) -> Option<String> {
        let score = self.placement.score().or(self.score)?;
        if let Some(claimed) = self.score.filter(|&claimed| claimed != score) {
            return Some(format!("the score {claimed} is claimed, but it is {score}"));
        }
        let bound = self.bound?;
        let beats_bound = self
            .goal
            .is_some_and(|goal| if goal == Goal::Minimize { score < bound } else { score > bound });
        (beats_bound || self.is_optimal && score != bound)
            .then(|| format!("the bound {bound} does not agree with the score {score}"))
    }
}

/// Written coordinates as cells from 1. One that no cell can hold becomes 0, and is the fault.
pub(crate) fn narrowed(
    dim: usize,
    written: impl IntoIterator<Item = i64>,
    base: Base,
) -> (Cells, Option<String>) {
    let mut stray = None;
    let flat = Vec::from_iter(written.into_iter().enumerate().map(|(index, written)| {
        let shifted = written.saturating_add(base.shift());
        shifted.try_into().unwrap_or_else(|_| {
            stray.get_or_insert((index, shifted));
            0
        })
    }));
    let fault = stray.map(|(index, shifted)| {
        let mut cell =
            Vec::from_iter(flat[index - index % dim..][..dim].iter().map(|&x| i64::from(x)));
        cell[index % dim] = shifted;
        format!("cell {cell:?} is off the board")
    });
    (Cells::from_flat(dim, flat).expect("readers give whole cells"), fault)
}
