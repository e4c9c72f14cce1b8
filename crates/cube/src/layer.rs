//! One layer of a cube: each row's column, and what it leaves free in other layers.

/// Rows of the arrays below. A side is at most one less, so a column of `side` can mean "empty".
pub(super) const ROWS: usize = 32;

/// Each row's column, from 0. Entries past the side are 0.
pub(super) type Layer = [u8; ROWS];

pub(super) fn to_layer(columns: &[u8]) -> Layer {
    let mut layer = [0; ROWS];
    layer[..columns.len()].copy_from_slice(columns);
    layer
}

/// The row at `rank` when rows are taken from the middle outwards: 2, 1, 3, 0, 4 for side 5.
/// Middle rows have the most neighbours, so layers are sorted by them.
#[inline(always)]
pub(super) fn centre_out(side: usize, rank: usize) -> usize {
    if rank.is_multiple_of(2) { side / 2 + rank / 2 } else { side / 2 - 1 - rank / 2 }
}

/// The columns in centre-out order, five bits each. For sides up to 25.
#[inline(always)]
pub(super) fn sort_key(columns: &[u8]) -> u128 {
    let side = columns.len();
    (0..side).fold(0, |key, rank| key << 5 | u128::from(columns[centre_out(side, rank)]))
}

pub(super) fn from_sort_key(side: usize, key: u128) -> Layer {
    let mut layer = [0; ROWS];
    for rank in 0..side {
        layer[centre_out(side, rank)] = (key >> (5 * (side - 1 - rank))) as u8 & 31;
    }
    layer
}

/// One of the square's 8 symmetries. Bit 2 transposes; then bit 1 reverses the rows and bit 0
/// the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry(pub(super) u8);

impl Symmetry {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub(super) fn inverse(self) -> Self {
        Self([0, 1, 2, 3, 4, 6, 5, 7][usize::from(self.0 & 7)])
    }

    /// The image of a layer with no empty row.
    #[inline(always)]
    pub(super) fn image(self, columns: &[u8]) -> Layer {
        let mut image = [0; ROWS];
        self.write_image(columns, &mut image[..columns.len()]);
        image
    }

    #[inline(always)]
    pub(super) fn write_image(self, columns: &[u8], image: &mut [u8]) {
        // (x ^ 0xff) + side is side − 1 − x, with no branch.
        let reversal =
            |bit: u8| if self.0 & bit == 0 { (0, 0) } else { (0xff, columns.len() as u8) };
        let reversed = |x: u8, (flip, offset): (u8, u8)| (x ^ flip).wrapping_add(offset);
        let (rows, across) = (reversal(2), reversal(1));
        if self.0 & 4 == 0 {
            for (row, &column) in (0..).zip(columns) {
                image[usize::from(reversed(row, rows))] = reversed(column, across);
            }
        } else {
            for (row, &column) in (0..).zip(columns) {
                image[usize::from(reversed(column, rows))] = reversed(row, across);
            }
        }
    }

    /// Whether no lower symmetry gives the same image. Those that pass give each image once.
    #[inline(always)]
    pub(super) fn is_first_for(self, columns: &[u8]) -> bool {
        // A mirror maps a queen onto one that it attacks, so every symmetric layer of more than
        // one queen survives a half turn. Nearly all fail that in their outer rows.
        let side = columns.len();
        let off_centre =
            |row: usize| usize::from(columns[row] + columns[side - 1 - row]) ^ (side - 1);
        (0..side.min(3)).fold(0, |any, row| any | off_centre(row)) != 0
            || (0..self.0).all(|lower| Self(lower).image(columns) != self.image(columns))
    }
}

/// The least sort key among a layer's 8 images.
#[inline(always)]
pub(super) fn canonical_key(columns: &[u8]) -> u128 {
    let keys = Symmetry::all().map(|symmetry| sort_key(&symmetry.image(columns)[..columns.len()]));
    keys.fold(u128::MAX, u128::min)
}

/// The cells of a layer that other layers leave free: bit c of word r is cell (r, c).
#[derive(Debug, Clone, Copy)]
pub(super) struct FreeCells(pub(super) [u32; ROWS]);

impl FreeCells {
    #[inline(always)]
    pub(super) fn all(side: usize) -> Self {
        Self([(1 << side) - 1; ROWS])
    }

    /// Removes the cells that a layer's queens attack from `distance` layers away.
    #[inline(always)]
    pub(super) fn strike(&mut self, columns: &[u8], distance: usize) {
        let side = columns.len().min(ROWS - 1);
        let distance = distance % ROWS;
        let mut shadows = [0u32; 3 * ROWS];
        for (shadow, &column) in shadows[ROWS..].iter_mut().zip(&columns[..side]) {
            let queen = (1u32 << (column & 31)) & ((1 << side) - 1);
            *shadow = queen | queen << distance | queen >> distance;
        }
        for (row, free) in self.0.iter_mut().enumerate().take(side) {
            let at = ROWS + row;
            *free &= !(shadows[at] | shadows[at - distance] | shadows[at + distance]);
        }
    }

    #[inline(always)]
    pub(super) fn without(mut self, columns: &[u8], distance: usize) -> Self {
        self.strike(columns, distance);
        self
    }
}
