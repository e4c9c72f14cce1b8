//! The table of the ways in which a piece on the square can move.

use serde::{Deserialize, Serialize};

use crate::error::{Error, quoted};

/// So many rows down and columns to the right. It stands for the opposite step too.
pub(crate) type Step = [i64; 2];

macro_rules! moves {
    ($($moves:ident, $key:literal, $piece:literal, $diagonals:expr, $leaps:expr, $help:literal;)*) => {
        /// How the pieces that a placement calls its queens attack on a square, a rectangle or a
        /// torus. Every kind attacks along its row and its column.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[derive(strum::Display, strum::EnumString)]
        #[strum(parse_err_ty = Error, parse_err_fn = unknown)]
        pub enum Moves {
            $(#[doc = concat!($help, ".")] #[serde(rename = $key)] #[strum(to_string = $key)] $moves,)*
        }

        impl Moves {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$moves),*];

            /// The word that chooses it, which is also how it displays.
            pub fn key(self) -> &'static str {
                match self { $(Self::$moves => $key,)* }
            }

            /// What it attacks.
            pub fn help(self) -> &'static str {
                match self { $(Self::$moves => $help,)* }
            }

            pub(super) fn piece(self) -> &'static str {
                match self { $(Self::$moves => $piece,)* }
            }

            /// The diagonals that it attacks from end to end: `[1, 1]`, `[1, -1]`, both or none.
            pub fn diagonals(self) -> &'static [Step] {
                match self { $(Self::$moves => &$diagonals,)* }
            }

            /// The single cells that it attacks.
            pub fn leaps(self) -> &'static [Step] {
                match self { $(Self::$moves => &$leaps,)* }
            }
        }
    };
}

moves! {
    Queen, "queen", "queen", [[1, 1], [1, -1]], [],
        "Rows, columns and diagonals";
    Amazon, "amazon", "amazon", [[1, 1], [1, -1]], [[1, 2], [1, -2], [2, 1], [2, -1]],
        "A queen and a knight";
    Semiqueen, "semiqueen", "semi-queen", [[1, 1]], [],
        "Rows, columns, and the diagonals on which row − column is constant";
    Dragon, "dragon", "dragon", [], [[1, 1], [1, -1]],
        "A rook and a king, as in the region puzzle";
}

fn unknown(key: &str) -> Error {
    let keys = Vec::from_iter(Moves::ALL.iter().map(|moves| moves.key())).join(", ");
    Error::input(format!("the moves {} are not one of {keys}", quoted(key)))
}
