//! The model that every other crate of `queens` shares: boards, placements, answers and errors.
//!
//! A [`Board`] is cells, and lines through them that hold at most one piece. A [`Placement`] puts
//! pieces on one, and [`Placement::check`] finds its first [`Fault`]. That checker shares no code
//! with any solver. A search returns an [`Answer`], whose [`Status`] says how much it claims.
//!
//! ```
//! use queens_board::{Fault, Placement};
//!
//! assert_eq!(Placement::from_columns([2, 4, 1, 3])?.check(), Ok(()));
//! assert!(matches!(Placement::from_columns([1, 2])?.check(), Err(Fault::Attack { .. })));
//! # Ok::<(), queens_board::Error>(())
//! ```

mod answer;
mod attacks;
mod board;
mod cells;
mod check;
mod custom;
mod decimal;
mod error;
mod geometry;
pub mod json;
mod lines;
mod message;
mod moves;
mod placement;
mod scores;
mod serial;
mod shape;
mod variant;

pub use answer::{Answer, Status};
pub use board::Board;
pub use cells::Cells;
pub use check::{ColumnChecker, Fault, Piece};
pub use custom::CustomBoard;
pub use decimal::Decimal;
pub use error::{Error, ErrorKind, Result, check_side, not_one_of, quoted};
pub use geometry::{Border, LineEnd, Tile};
pub use message::{Message, Setting, Wording, plural};
pub use moves::Moves;
pub use placement::Placement;
pub use scores::{Goal, Scores};
pub use shape::Shape;
