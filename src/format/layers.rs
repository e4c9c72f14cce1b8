//! Layers to stack: one a line, as each row's column.

use std::io::Read;

use super::text::Text;
use crate::cube::Layers;
use crate::error::{Error, Result};

/// Reads layers, one a line, as each row's column from 1, with 0 for an empty row.
pub fn read_layers(input: impl Read) -> Result<Layers> {
    let mut text = Text::new(input);
    let mut layers: Option<Layers> = None;
    while let Some(line) = text.next_line()? {
        let column = |number: i64| {
            u32::try_from(number)
                .map_err(|_| line.error(format!("column {number} is off the board")))
        };
        let columns: Vec<u32> = line.integers()?.into_iter().map(column).collect::<Result<_>>()?;
        let at_line = |error: Error| error.at_line(line.number);
        let layers = match &mut layers {
            Some(layers) => layers,
            None => layers.insert(Layers::new(columns.len()).map_err(at_line)?),
        };
        layers.push(&columns).map_err(at_line)?;
    }
    layers.ok_or_else(|| Error::input("it is empty: there are no layers"))
}
