//! The solutions of the toroidal square, and their kinds.
//!
//! Two are of one *kind* if a shift, a multiplier and one of the square's symmetries take one to the
//! other. Each of those maps extends to the toroidal cube.

use queens_board::{Result, bail};
use queens_job::Control;
use queens_square::torus_orbits;

use crate::layer::Layer;
use crate::linear::multipliers;
use crate::symmetry::wrap;

/// A set of cells, as the columns of each row.
pub(super) type Rows = [u32; 32];

/// Kinds are ranked in this order, so the symmetric ones, which fit with most others, come last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    /// How many of the maps fix a member.
    pub(super) symmetries: usize,
    /// Its first member.
    pub(super) first: Layer,
}

/// A multiplier and a symmetry: a map that fixes the origin.
pub(super) struct Map {
    /// The products of each row, and of each column.
    products: [[u8; 32]; 2],
    swaps_axes: bool,
}

impl Map {
    #[inline]
    pub(super) fn cell(&self, [row, column]: [usize; 2]) -> [usize; 2] {
        let (row, column) = (self.products[0][row].into(), self.products[1][column].into());
        if self.swaps_axes { [column, row] } else { [row, column] }
    }
}

/// The toroidal square of a side below 32.
pub(super) struct Torus {
    pub(super) side: usize,
    pub(super) maps: Vec<Map>,
}

impl Torus {
    pub(super) fn new(side: usize) -> Self {
        let mut maps = Vec::new();
        for factor in multipliers(side) {
            for factors in [[factor, factor], [factor, side - factor]] {
                let products = factors.map(|by| std::array::from_fn(|x| (x * by % side) as u8));
                maps.extend([false, true].map(|swaps_axes| Map { products, swaps_axes }));
            }
        }
        Self { side, maps }
    }

    /// A layer after a shift, and then a map.
    pub(super) fn image(&self, layer: &Layer, [down, right]: [usize; 2], map: &Map) -> Layer {
        let (side, mut image) = (self.side, [0; 32]);
        for (row, &column) in layer[..side].iter().enumerate() {
            let shifted = [wrap(row + down, side), wrap(usize::from(column) + right, side)];
            let [row, column] = map.cell(shifted);
            image[row] = column as u8;
        }
        image
    }

    pub(super) fn kind(&self, layer: &Layer) -> Kind {
        let (side, mut kind) = (self.side, Kind { symmetries: 0, first: [u8::MAX; 32] });
        for image in self.maps.iter().map(|map| self.image(layer, [0, 0], map)) {
            // The first member has a queen at the origin.
            for top in 0..side {
                let left = usize::from(image[top]);
                let column =
                    |row| wrap(usize::from(image[wrap(top + row, side)]) + side - left, side) as u8;
                let order = (0..side).map(column).cmp(kind.first[..side].iter().copied());
                if order.is_lt() {
                    let first = std::array::from_fn(|row| if row < side { column(row) } else { 0 });
                    kind = Kind { symmetries: 0, first };
                }
                kind.symmetries += usize::from(order.is_le());
            }
        }
        kind
    }

    /// Every kind, in the order of their first members, unless the control stops it.
    pub(super) fn kinds(&self, control: &Control) -> Result<Option<Vec<Kind>>> {
        let side = self.side;
        let Some((orbits, solutions)) = torus_orbits(side, control)? else { return Ok(None) };
        let mut kinds = Vec::new();
        for layer in orbits {
            // The square also has the map (r, c) → (r + c, r − c), which the cube has not.
            let mut turned = [0; 32];
            for (row, column) in layer[..side].iter().map(|&at| usize::from(at)).enumerate() {
                turned[(row + column) % side] = ((row + side - column) % side) as u8;
            }
            kinds.extend([self.kind(&layer), self.kind(&turned)]);
        }
        kinds.sort_unstable_by_key(|kind| kind.first);
        kinds.dedup();
        let members = |kind: &Kind| (self.maps.len() * side * side / kind.symmetries) as u128;
        if kinds.iter().map(members).sum::<u128>() != solutions {
            bail!(SelfCheck, "the kinds of layers do not add up to their count");
        }
        Ok(Some(kinds))
    }

    /// Adds the cells that a layer attacks in another, which lies `gap` above or below it.
    pub(super) fn attack(&self, layer: &Layer, gap: usize, attacked: &mut Rows) {
        let side = self.side;
        let (from_origin, all) = (1u64 | 1 << gap | 1 << (side - gap), (1 << side) - 1);
        for (row, &column) in layer[..side].iter().enumerate() {
            let columns = from_origin << column;
            let columns = (columns & all | columns >> side) as u32;
            for row in [row, wrap(row + gap, side), wrap(row + side - gap, side)] {
                attacked[row] |= columns;
            }
        }
    }
}
