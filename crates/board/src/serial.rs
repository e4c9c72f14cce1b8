//! Serde for boards and placements, in the layout of a JSON answer.
//!
//! Reading goes through the constructors, so it cannot make a value that they would refuse.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Board, Cells, Decimal, Moves, Placement, Scores};
use crate::bail;
use crate::error::Error;

/// A decimal string, which stays exact in any JSON reader.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A decimal string or a whole number. A floating-point number is refused, since it may have been
/// rounded already.
impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Exact;
        impl Visitor<'_> for Exact {
            type Value = Decimal;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number, or a decimal string such as \"2.5\"")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Decimal, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_i64<E>(self, number: i64) -> Result<Decimal, E> {
                Ok(number.into())
            }

            fn visit_u64<E>(self, number: u64) -> Result<Decimal, E> {
                Ok(Decimal::from_units(number.into(), 0))
            }
        }
        deserializer.deserialize_any(Exact)
    }
}

/// A list of rows.
impl Serialize for Scores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |row: &[i128]| row.iter().map(|&units| self.decimal(units)).collect::<Vec<_>>();
        serializer.collect_seq(self.units().chunks(self.side()).map(row))
    }
}

impl<'de> Deserialize<'de> for Scores {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(Vec::<Vec<Decimal>>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A list of cells, each a list of coordinates.
impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// An empty list is for cells of two coordinates, or of its board's number.
impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;
        impl<'de> Visitor<'de> for List {
            type Value = Cells;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of cells such as [[1, 2], [2, 4]]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Cells, A::Error> {
                let mut cells = None;
                while let Some(cell) = list.next_element::<Vec<u32>>()? {
                    let cells = cells.get_or_insert_with(|| Cells::new(cell.len()));
                    cells.push(&cell).map_err(de::Error::custom)?;
                }
                Ok(cells.unwrap_or_else(|| Cells::new(2)))
            }
        }
        deserializer.deserialize_seq(List)
    }
}

/// A list that was read for this board.
fn fitted(cells: Option<Cells>, board: &Board) -> Result<Cells, Error> {
    match cells.filter(|cells| !cells.is_empty()) {
        None => Ok(Cells::new(board.dim)),
        Some(cells) if cells.dim() == board.dim => Ok(cells),
        Some(cells) => {
            bail!("a cell of the {board} has {} coordinates, not {}", board.dim, cells.dim())
        }
    }
}

/// Serializes an object of these fields, less those that are `None`, and then any after `..`.
macro_rules! object {
    ($serializer:expr, $($name:literal: $value:expr,)+ $(..$more:expr)?) => {{
        let mut object = $serializer.serialize_map(None)?;
        $($value.map_or(Ok(()), |value| object.serialize_entry($name, &value))?;)+
        $($more.try_for_each(|(name, value)| object.serialize_entry(name, value))?;)?
        object.end()
    }};
}

pub(crate) use object;

/// `shape` and `side`; where they apply, `columns`, `dim`, `torus`, `moves`, `regions`, `stars`,
/// `scores` and `blocked`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer,
            "shape": Some(self.shape.to_string()),
            "side": Some(self.side),
            "columns": (self.columns != self.side).then_some(self.columns),
            "dim": self.shape.fixed_dim().is_none().then_some(self.dim),
            "torus": self.torus.then_some(true),
            "moves": (self.moves != Moves::Queen || self.has_regions()).then_some(self.moves),
            "regions": self.has_regions().then(|| Vec::from_iter(self.regions.chunks(self.side))),
            "stars": (self.stars > 1).then_some(self.stars),
            "scores": self.scores(),
            "blocked": (!self.blocked.is_empty()).then_some(&self.blocked),
        )
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a board such as {\"shape\": \"square\", \"side\": 8}")]
struct BoardFields {
    shape: String,
    side: usize,
    dim: Option<usize>,
    torus: Option<bool>,
    columns: Option<usize>,
    moves: Option<String>,
    regions: Option<Vec<LabelRow>>,
    stars: Option<usize>,
    scores: Option<Scores>,
    blocked: Option<Cells>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a row of regions must be a list of labels, or a string of letters")]
enum LabelRow {
    Labels(Vec<Value>),
    Letters(String),
}

impl LabelRow {
    /// Each after its length, so that numbers keep their order.
    fn labels(self, row: usize) -> Result<Vec<(usize, String)>, Error> {
        let text = |label: Value| label.as_str().map_or_else(|| label.to_string(), String::from);
        let labels: Vec<String> = match self {
            Self::Labels(labels) if labels.iter().any(Value::is_null) => {
                bail!("row {row} of the regions lacks a label");
            }
            Self::Labels(labels) => labels.into_iter().map(text).collect(),
            Self::Letters(letters) => letters.chars().map(String::from).collect(),
        };
        Ok(labels.into_iter().map(|label| (label.len(), label)).collect())
    }
}

impl BoardFields {
    /// A cube that states no dimensions has those of its queens, or else three.
    fn into_board(self, queens: Option<&[u32]>) -> Result<Board, Error> {
        let shape: super::Shape = self.shape.parse()?;
        let dim = self.dim.or(shape.fixed_dim()).or(queens.map(<[u32]>::len)).unwrap_or(3);
        let mut board = Board::new(shape, self.side, dim)?.wrapped(self.torus == Some(true))?;
        board = self.columns.into_iter().try_fold(board, Board::with_columns)?;
        if let Some(rows) = self.regions {
            let rows = (1..).zip(rows).map(|(number, row)| row.labels(number));
            board = board.with_regions(rows.collect::<Result<Vec<_>, _>>()?)?;
        }
        if let Some(moves) = self.moves {
            board = board.with_moves(moves.parse()?)?;
        }
        board = board.with_stars(self.stars.unwrap_or(1))?;
        if let Some(scores) = self.scores {
            board = board.with_scores(scores)?;
        }
        let blocked = fitted(self.blocked, &board)?;
        board.with_blocked(blocked)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BoardFields::deserialize(deserializer)?.into_board(None).map_err(de::Error::custom)
    }
}

/// `board` and `queens`, and `rooks` if there are any or the board has scores.
impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer,
            "board": Some(&self.board),
            "queens": Some(&self.queens),
            "rooks": self.stated_rooks(),
        )
    }
}

impl Placement {
    pub(crate) fn stated_rooks(&self) -> Option<&Cells> {
        (self.board.scores.is_some() || !self.rooks.is_empty()).then_some(&self.rooks)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a placement, with a `board` and `queens`")]
struct PlacementFields {
    board: BoardFields,
    queens: Cells,
    rooks: Option<Cells>,
}

/// Other fields are ignored, so a JSON answer reads as its placement. Like any placement it may be
/// illegal: [`Placement::check`] tells.
impl<'de> Deserialize<'de> for Placement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PlacementFields { board, queens, rooks } = Deserialize::deserialize(deserializer)?;
        let placed = board.into_board(queens.get(0)).and_then(|board| {
            Ok(Self { queens: fitted(Some(queens), &board)?, rooks: fitted(rooks, &board)?, board })
        });
        placed.map_err(de::Error::custom)
    }
}
