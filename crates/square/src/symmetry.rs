//! The square's 8 symmetries.

pub(crate) const SYMMETRIES: usize = 8;

/// A cell, from 0, under a symmetry: bit 0 mirrors the rows, bit 1 the columns, and bit 2 then
/// swaps the two.
#[inline(always)]
pub(crate) fn image(side: usize, symmetry: usize, [row, column]: [usize; 2]) -> [usize; 2] {
    // An array's `map` is not always inlined, which doubles the time of a count with rooks.
    let row = if symmetry & 1 == 0 { row } else { side - 1 - row };
    let column = if symmetry & 2 == 0 { column } else { side - 1 - column };
    if symmetry & 4 == 0 { [row, column] } else { [column, row] }
}

/// A bit for each symmetry but the identity that fixes some queens, or `None` if an image of them
/// comes first in reading order. Rows and columns count from 0, and the side is at most 32.
#[inline(always)]
pub fn stabilizer_if_first<Cells: Iterator<Item = [usize; 2]>>(
    side: usize,
    queens: impl Fn() -> Cells,
) -> Option<u8> {
    // Each row's column, so that arrays compare as lists of cells do.
    let arrange = |symmetry| {
        let mut columns = [u8::MAX; 32];
        for [row, column] in queens().map(|queen| image(side, symmetry, queen)) {
            columns[row % 32] = column as u8;
        }
        columns
    };
    let own = arrange(0);
    (1..SYMMETRIES).try_fold(0, |fixing, symmetry| {
        let order = own.cmp(&arrange(symmetry));
        order.is_le().then_some(fixing | u8::from(order.is_eq()) << symmetry)
    })
}
