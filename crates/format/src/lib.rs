//! Readers of the files that people have, and writers of plain text. They know boards and no solver.
//!
//! [`read`] gives the placements of a text in any [`Form`], each as a [`Claim`]: the pieces, and
//! all that the text says about them. [`Wanted`] tells it what the caller is after, and [`Options`]
//! what the user has chosen. The modules read problems: [`starts`] to complete, [`scores`],
//! [`regions`] and the [`contest`].
//!
//! Every reader takes CRLF, a byte-order mark, UTF-16, blank lines and trailing spaces as
//! ordinary input. Its errors name the line and the cause.
//!
//! ```
//! use queens_format::{Options, Wanted, read};
//!
//! let text = "Solution 1: [2, 4, 1, 3]\nSolution 2: [1, 2, 3, 4]\n";
//! let mut claims = read(text.as_bytes(), Options::default(), Wanted::Placements);
//! assert!(claims.next().unwrap()?.check().is_ok());
//! assert!(claims.next().unwrap()?.check().is_err());
//! # Ok::<(), queens_board::Error>(())
//! ```

mod answers;
mod claim;
mod code;
pub mod contest;
mod csplib;
mod fields;
mod form;
mod json;
pub mod plain;
pub mod regions;
pub mod scores;
mod stars;
pub mod starts;
mod table;
mod text;
mod words;

pub use answers::read;
pub use claim::Claim;
pub use form::{Base, Form, Options, Wanted, either};
pub use text::unreadable;
