//! The *extensions*: the placements of one colour's queens on the odd columns, whatever its roots.
//!
//! An extension is a pair of *halves*, one on its upper rows and one on its lower rows. There are far
//! fewer halves than extensions, so what is known about each can stay in the cache.

use queens_job::simd::bits;

/// The most rows of an extension. With more, too few of the extensions fit a root to try them all.
pub(super) const MAX_ROWS: usize = 6;

/// A half is known by its *place*: where its slice starts among 64-bit words, which saves the kernel
/// a shift. There are at most 2 + 2·(16 + 16·15 + 16·15·14) halves and beginnings, so all fit.
pub(super) type Place = u16;

/// The words of a slice.
pub(super) const WORDS: Place = 8;

/// The half without a queen, which fits every root.
pub(super) const BARE: Place = 0;

/// A half that fits no root. It fills up the last [`FourExtensions`] of a set.
pub(super) const UNFIT: Place = WORDS;

/// Four extensions, each with the place of one half above that of the other.
pub(super) type FourExtensions = [u32; 4];

/// A half, as an earlier one with one more queen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Growth {
    pub(super) place: Place,
    pub(super) from: Place,
    /// Among the colour's cells on the odd columns, row by row.
    pub(super) cell: u8,
}

#[derive(Debug, Clone, Copy)]
struct Half {
    place: Place,
    columns: u32,
    /// Its antidiagonals, and above them its diagonals, in 32 bits each.
    diagonals: u64,
}

/// The extensions on some rows, for each of some sets of columns.
#[derive(Default)]
pub(super) struct Extensions {
    /// The halves after [`UNFIT`].
    pub(super) growths: Vec<Growth>,
    pub(super) fours: Vec<FourExtensions>,
    /// For each set, where its fours end.
    pub(super) ends: Vec<usize>,
}

impl Extensions {
    /// Replaces the extensions. There are `lines` odd columns, and each set has one for each row.
    pub(super) fn list(&mut self, lines: usize, rows: u32, sets: impl Iterator<Item = u32>) {
        let rows = Vec::from_iter(bits(rows));
        let (upper, lower) = rows.split_at(rows.len() / 2);
        self.growths.clear();
        self.fours.clear();
        self.ends.clear();
        let [upper, lower] =
            [upper, lower].map(|rows| ByColumns::new(lines, self.grow(lines, rows)));
        // A set has at most 6! extensions.
        let mut extensions = [0; 1024];
        for set in sets {
            let (mut found, mut part) = (0, set);
            while part != 0 {
                for above in upper.on(part) {
                    for below in lower.on(set ^ part) {
                        extensions[found % 1024] =
                            u32::from(above.place) << 16 | u32::from(below.place);
                        found += usize::from(above.diagonals & below.diagonals == 0);
                    }
                }
                part = (part - 1) & set;
            }
            extensions[found..found + 4].fill(UNFIT.into());
            self.fours.extend(extensions[..found.next_multiple_of(4)].as_chunks().0);
            self.ends.push(self.fours.len());
        }
    }

    /// Gives places to the placements on the first of these rows, the first two and so on. Returns the last.
    fn grow(&mut self, lines: usize, rows: &[usize]) -> Vec<Half> {
        let mut halves = vec![Half { place: BARE, columns: 0, diagonals: 0 }];
        for &row in rows {
            for Half { place: from, columns, diagonals } in std::mem::take(&mut halves) {
                for column in bits(!columns & ((1 << lines) - 1)) {
                    let own = 1 << (row + column) | 1 << (32 + column + 15 - row);
                    if diagonals & own == 0 {
                        let place = self.growths.last().map_or(UNFIT, |last| last.place) + WORDS;
                        let (columns, diagonals) = (columns | 1 << column, diagonals | own);
                        let cell = (row * lines + column) as u8;
                        self.growths.push(Growth { place, from, cell });
                        halves.push(Half { place, columns, diagonals });
                    }
                }
            }
        }
        halves
    }
}

/// Halves, sorted by their columns.
struct ByColumns {
    halves: Vec<Half>,
    /// For each set of columns, where its halves start and end.
    ranges: Vec<[u16; 2]>,
}

impl ByColumns {
    fn new(lines: usize, mut halves: Vec<Half>) -> Self {
        halves.sort_unstable_by_key(|half| half.columns);
        let (mut ranges, mut start) = (vec![[0; 2]; 1 << lines], 0);
        for run in halves.chunk_by(|one, other| one.columns == other.columns) {
            ranges[run[0].columns as usize] = [start, start + run.len() as u16];
            start += run.len() as u16;
        }
        Self { halves, ranges }
    }

    fn on(&self, columns: u32) -> &[Half] {
        let [start, end] = self.ranges[columns as usize].map(usize::from);
        &self.halves[start..end]
    }
}
