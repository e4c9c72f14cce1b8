//! Solves, explains, grades and makes puzzles: regions with one to three stars, and queens to complete.
//!
//! A [`Puzzle`] is a board with its given queens. An exact search finds its solutions. One short
//! table of human deductions, the [`Rule`]s, gives its [`Explanation`], its [`Difficulty`] and each
//! [`Hint`]. A [`Recipe`] makes new puzzles that those deductions solve. With one thread and no time
//! limit, nothing here starts a thread or reads a clock.
//!
//! ```
//! use queens_job::Control;
//! use queens_puzzle::{Difficulty, Kind, Puzzle, Recipe};
//!
//! let difficulty = Some(Difficulty::Medium);
//! let recipe = Recipe { kind: Kind::Regions, side: 8, stars: 1, difficulty, seed: 0 };
//! let (made, _) = recipe.make(1, &Control::new())?;
//! let explanation = Puzzle::new(made[0].given.clone())?.explain(&Control::new())?;
//! assert_eq!(explanation.difficulty, difficulty);
//! println!("{}", explanation.steps[0].text);
//! # Ok::<(), queens_board::Error>(())
//! ```

// `layout` has the rules of the game, on bit sets. `search` with `relax` is the exact
// solver, and `deduce` the human one, which `explain` puts into words. `make` uses both, and `grow`.
mod deduce;
mod explain;
mod grow;
mod layout;
mod make;
mod relax;
mod search;
#[cfg(test)]
mod tests;

pub use deduce::{Difficulty, Rule};
pub use explain::{Explanation, Hint, Step};
pub use make::{Kind, Made, Recipe};
use queens_board::{Board, Error, Moves, Placement, Result, Shape, bail, check_side};

/// A square with given queens and blocked cells, and perhaps with regions and several stars.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    given: Placement,
}

impl Puzzle {
    /// The longest side.
    pub const MAX_SIDE: usize = Board::MAX_REGIONS;

    /// The puzzle that keeps these queens. The error names two that attack each other.
    pub fn new(given: Placement) -> Result<Self> {
        let board = &given.board;
        let is_square = board.shape() == Shape::Square && board.columns() == board.side();
        let is_known = matches!(board.moves(), Moves::Queen | Moves::Dragon);
        if !is_square || !is_known || board.is_torus() || !given.rooks.is_empty() {
            bail!("a puzzle has regions, or ordinary queens on a square");
        }
        check_side(board.side(), Self::MAX_SIDE)?;
        given.check().map_err(|fault| Error::input("the given ").and_fault(fault))?;
        Ok(Self { given })
    }

    /// The board and the given queens.
    pub fn given(&self) -> &Placement {
        &self.given
    }
}
