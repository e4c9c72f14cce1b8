//! A square grid of exact scores.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::Decimal;
use crate::bail;
use crate::error::{Error, Result};

/// A score for each cell of a square. No sum of one score from each row can overflow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scores {
    side: usize,
    /// Row by row, in units of `10^-places`. Each placement of a list has its board, so they share these.
    units: Arc<[i128]>,
    places: u32,
}

impl Scores {
    /// The longest side that is read or solved.
    pub const MAX_SIDE: usize = 256;

    /// The largest total in units of the finest decimal place. It leaves room for differences.
    const MAX_TOTAL: u128 = 10u128.pow(36);

    /// The scores of a square, row by row.
    ///
    /// ```
    /// let scores = queens_board::Scores::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(scores.get(2, 1), Some(3.into()));
    /// # Ok::<(), queens_board::Error>(())
    /// ```
    pub fn from_rows<Row>(rows: impl IntoIterator<Item = Row>) -> Result<Self>
    where
        Row: IntoIterator<Item: Into<Decimal>>,
    {
        let rows: Vec<Vec<Decimal>> =
            rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect();
        let side = rows.len();
        if side == 0 {
            bail!("there are no scores");
        }
        if let Some(row) = rows.iter().position(|row| row.len() != side) {
            let length = rows[row].len();
            bail!("row {} has {length} scores, but a square of {side} rows needs {side}", row + 1);
        }
        let places = rows.iter().flatten().map(|score| score.places()).max().unwrap_or(0);
        let in_units = |(index, score): (usize, &Decimal)| {
            let fits = |units: &i128| units.unsigned_abs() <= Self::MAX_TOTAL / side as u128;
            score.units(places).filter(fits).ok_or_else(|| overflow(&rows, index))
        };
        let units = rows.iter().flatten().enumerate().map(in_units).collect::<Result<_>>()?;
        Ok(Self { side, units, places })
    }

    /// The number of rows.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The score of a cell, counted from 1.
    pub fn get(&self, row: u32, column: u32) -> Option<Decimal> {
        self.total([&[row, column][..]])
    }

    pub(super) fn total<'a>(&self, cells: impl IntoIterator<Item = &'a [u32]>) -> Option<Decimal> {
        let from_zero = |x: u32| (x as usize).checked_sub(1).filter(|&x| x < self.side);
        let mut total = 0i128;
        for cell in cells {
            let &[row, column] = cell else { return None };
            total =
                total.checked_add(self.units[from_zero(row)? * self.side + from_zero(column)?])?;
        }
        Some(self.decimal(total))
    }

    /// The scores as whole numbers of one unit, row by row.
    pub fn units(&self) -> &[i128] {
        &self.units
    }

    /// The value of so many of those units.
    pub fn decimal(&self, units: i128) -> Decimal {
        Decimal::from_units(units, self.places)
    }
}

/// Which way the total should go.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, Display, EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Goal {
    /// As large as it can be.
    #[default]
    Maximize,
    /// As small as it can be.
    Minimize,
}

/// Blames the score at this index, or the one with the most decimal places if that is the longer.
fn overflow(rows: &[Vec<Decimal>], index: usize) -> Error {
    let side = rows.len();
    let at = |index: usize| format!("row {}, column {}", index / side + 1, index % side + 1);
    let scores = || rows.iter().flatten().enumerate();
    let (finest, fine) =
        scores().min_by_key(|(_, score)| Reverse(score.places())).expect("there are scores");
    let largest = scores().map(|(_, score)| score.to_f64().abs()).fold(1.0, f64::max);
    let whole_digits = (largest * side as f64).log10() as u32 + 1;
    let places = fine.places();
    Error::limit(if places > whole_digits {
        format!(
            "{}: {fine} has {places} decimal places, so a total could overflow the limit of 36 \
             digits; round the scores to at most {} places",
            at(finest),
            36u32.saturating_sub(whole_digits)
        )
    } else {
        format!(
            "{}: a total of {side} scores like {}, to {places} decimal places, could overflow the \
             limit of 36 digits",
            at(index),
            rows[index / side][index % side]
        )
    })
}
