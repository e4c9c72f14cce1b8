//! Some consecutive placements of a list.

use std::borrow::Cow;

use queens_board::{Board, Goal, Placement, Result, Status};

use crate::{Control, Visit};

/// Some consecutive placements of a list. Each has passed the checker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Batch {
    store: Store,
    /// How the list is written as text.
    pub notation: Notation,
    /// How many of the list come before it, once a request has handed it over.
    pub start: usize,
    /// For a board of scores: the rest of the problem.
    pub terms: Option<Box<Terms>>,
}

/// What the placements of a board of scores do not tell of their problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    /// Which way the total should go.
    pub goal: Goal,
    /// The pieces that must stay.
    pub fixed: Placement,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Store {
    /// Solutions of a square, as their rows' columns, end to end. There may be billions, so none
    /// gets an allocation of its own.
    Columns(Board, Vec<u32>),
    Placements(Vec<Placement>),
}

/// How a list is written as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// One placement a line: its columns if the batch has those, else its cells.
    Lines,
    /// The same for placements that are proved largest, after a line with their size.
    Largest,
    /// One placement a line, in the Forsyth–Edwards notation of chess.
    Fen,
    /// One placement a line, as columns or else FEN, with its score as a comment.
    Scored,
    /// Grids of layer numbers, with a blank line between two.
    Grids,
    /// The cases of the triangle contest.
    Contest,
}

impl Batch {
    /// These placements, which have passed the checker.
    pub fn new(notation: Notation, placements: Vec<Placement>) -> Self {
        Self { store: Store::Placements(placements), notation, start: 0, terms: None }
    }

    /// Solutions of a square that have passed the checker, as their rows' columns, end to end.
    pub fn of_columns(board: Board, columns: Vec<u32>) -> Self {
        Self {
            store: Store::Columns(board, columns),
            notation: Notation::Lines,
            start: 0,
            terms: None,
        }
    }

    /// Placements of one size on one flat board, each with its queens in order, in the shortest
    /// notation that shows them.
    #[doc(hidden)]
    pub fn of_flat(placements: Vec<Placement>) -> Self {
        match placements.first().filter(|first| first.board.has_upright_columns()) {
            None => Self::new(Notation::Lines, placements),
            Some(Placement { board, queens, .. }) if queens.len() == board.side() => {
                let queens = placements.iter().flat_map(|placement| placement.queens.iter());
                Self::of_columns(board.clone(), queens.map(|cell| cell[1]).collect())
            }
            Some(_) => Self::new(Notation::Fen, placements),
        }
    }

    /// Placements in batches of this size.
    #[doc(hidden)]
    pub fn chunks(
        notation: Notation,
        placements: impl Iterator<Item = Result<Placement>>,
        size: usize,
    ) -> impl Iterator<Item = Result<Self>> {
        let mut placements = placements.peekable();
        std::iter::from_fn(move || {
            placements.peek()?;
            let some: Result<_> = placements.by_ref().take(size).collect();
            Some(some.map(|some| Self::new(notation, some)))
        })
    }

    /// Hands `visit` batches that need no more searching, until it returns false. The result is the
    /// `status` of their search, unless the control cuts them short after the first.
    #[doc(hidden)]
    pub fn hand_over(
        batches: impl IntoIterator<Item = Result<Self>>,
        status: Status,
        control: &Control,
        visit: Visit,
    ) -> Result<Status> {
        for (index, batch) in batches.into_iter().enumerate() {
            if index > 0 && control.is_stopped() {
                return Ok(Status::Stopped);
            } else if !visit(batch?) {
                break;
            }
        }
        Ok(status)
    }

    /// The number of placements.
    pub fn len(&self) -> usize {
        match &self.store {
            Store::Columns(board, columns) => columns.len() / board.side(),
            Store::Placements(placements) => placements.len(),
        }
    }

    /// Whether there is no placement.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The placement at `index`, from 0.
    pub fn get(&self, index: usize) -> Option<Placement> {
        self.lend(index).map(Cow::into_owned)
    }

    fn lend(&self, index: usize) -> Option<Cow<'_, Placement>> {
        match &self.store {
            Store::Columns(board, columns) => {
                let columns = columns.chunks_exact(board.side()).nth(index)?;
                let queens = (1..).zip(columns).map(|(row, &column)| [row, column]);
                Some(Cow::Owned(Placement::new(board.clone(), queens.collect())))
            }
            Store::Placements(placements) => placements.get(index).map(Cow::Borrowed),
        }
    }

    /// The placements in order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.lent().map(Cow::into_owned)
    }

    /// The same, with no copy of those that are stored whole.
    pub fn lent(&self) -> impl Iterator<Item = Cow<'_, Placement>> {
        (0..self.len()).filter_map(|index| self.lend(index))
    }

    /// For solutions of the square, the fast way to read them: each one's columns from 1, row by
    /// row, end to end.
    pub fn columns(&self) -> Option<&[u32]> {
        match &self.store {
            Store::Columns(_, columns) => Some(columns),
            Store::Placements(_) => None,
        }
    }

    /// Keeps the first `at` placements, and returns the others.
    pub fn split_off(&mut self, at: usize) -> Self {
        let at = at.min(self.len());
        let store = match &mut self.store {
            Store::Columns(board, columns) => {
                Store::Columns(board.clone(), columns.split_off(at * board.side()))
            }
            Store::Placements(placements) => Store::Placements(placements.split_off(at)),
        };
        Self { store, notation: self.notation, start: self.start + at, terms: self.terms.clone() }
    }
}
