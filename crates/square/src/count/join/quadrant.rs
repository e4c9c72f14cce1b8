//! Partial placements in a quadrant of the square.
//!
//! Rows and columns of a quadrant are numbered from the centre outwards. The middle row and column
//! of an odd square belong to no quadrant. A placement is kept as its *word*: the diagonals that it
//! holds, among those that reach beyond its quadrant. With x to the east and y to the south of the
//! centre, bit 15 + x − y is a diagonal and bit 47 + x + y an antidiagonal. So the quadrants of a
//! solution have pairwise disjoint words, and nothing else is asked of their diagonals.

use std::sync::OnceLock;

use queens_job::Control;
use queens_job::simd::bits;

/// The bit of the main diagonal in each half of a word.
const MAIN: u32 = 15;

/// A bit that no placement has. Lists are filled up to whole vectors of 4 with words that have all.
pub(super) const FILLER: u64 = 1 << 31;

/// The word of the queen at the centre of an odd square.
pub(super) const CENTRE: u64 = 1 << MAIN | 1 << (32 + MAIN);

/// The word of a queen on the middle row, beyond `column` columns to the west of the centre.
pub(super) fn on_west_arm(column: u32) -> u64 {
    CENTRE >> (column + 1)
}

/// The word of a queen on the middle column, beyond `row` rows to the north of the centre.
pub(super) fn on_north_arm(row: u32) -> u64 {
    1 << (MAIN + row + 1) | 1 << (32 + MAIN - row - 1)
}

/// The word of the mirror image in the middle column.
pub(super) fn mirror_east_west(word: u64) -> u64 {
    word.reverse_bits() >> 1
}

/// The word of the mirror image in the middle row.
pub(super) fn mirror_north_south(word: u64) -> u64 {
    word.rotate_left(32)
}

/// The word after a turn by 90 degrees.
pub(super) fn quarter_turn(word: u64) -> u64 {
    word << 32 | u64::from(((word >> 32) as u32).reverse_bits() >> 1)
}

/// The word of the queen in a row and a column of the north-west quadrant.
pub(super) fn north_west(side: usize, row: usize, column: usize) -> u64 {
    let distance = row + column + 1 + side % 2;
    let antidiagonal = if 2 * distance < side { 1 << (32 + MAIN as usize - distance) } else { 0 };
    1 << (MAIN as usize + row - column) | antidiagonal
}

/// Appends the words of the north-west placements that use exactly these rows and columns, and
/// fillers. A stopped control leaves the list short.
fn place(side: usize, rows: u32, columns: u32, control: &Control, words: &mut Vec<u64>) {
    struct QuadrantFiller<'a> {
        side: usize,
        control: &'a Control,
        words: &'a mut Vec<u64>,
    }
    impl QuadrantFiller<'_> {
        /// Bit 15 + column − row of `falling`, and bit column + row of `rising`, are attacked.
        fn extend(&mut self, rows: u32, columns: u32, falling: u32, rising: u32, word: u64) {
            if rows == 0 {
                return self.words.push(word);
            }
            if rows.count_ones() >= 12 && self.control.is_stopped() {
                return;
            }
            let row = rows.trailing_zeros();
            for column in bits(columns & !(falling >> (MAIN - row)) & !(rising >> row)) {
                let (queen, word) =
                    (1 << column, word | north_west(self.side, row as usize, column));
                let (falling, rising) = (falling | queen << (MAIN - row), rising | queen << row);
                self.extend(rows & (rows - 1), columns ^ queen, falling, rising, word);
            }
        }
    }
    QuadrantFiller { side, control, words }.extend(rows, columns, 0, 0, 0);
    words.resize(words.len().next_multiple_of(4), u64::MAX);
}

/// The northern placements on one set of columns, grouped by their rows.
pub(super) struct Kept {
    /// The western ones, and their mirror images.
    pub(super) words: [Vec<u64>; 2],
    /// Those on the set of rows r are `starts[r]..starts[r + 1]`.
    pub(super) starts: Vec<u32>,
}

impl Kept {
    pub(super) fn new(side: usize, columns: u32, control: &Control) -> Self {
        let (mut words, mut starts) = (Vec::new(), vec![0]);
        for rows in 0..1u32 << (side / 2) {
            if rows.count_ones() == columns.count_ones() {
                place(side, rows, columns, control, &mut words);
            }
            starts.push(words.len() as u32);
        }
        words.shrink_to_fit();
        let eastern = words.iter().copied().map(mirror_east_west).collect();
        Self { words: [words, eastern], starts }
    }
}

/// The placements of the two northern quadrants: kept once they are made, or made at each use.
pub(super) struct Quadrants {
    side: usize,
    /// For each set of columns.
    kept: Vec<OnceLock<Kept>>,
}

impl Quadrants {
    /// Enough bytes to keep every placement, on a side where that saves time.
    pub(super) fn bytes_to_keep(side: usize) -> Option<u64> {
        // A quadrant of 11 has 53 million placements, and each smaller one less than a seventh.
        (side / 2 <= 11).then(|| (960 << 20) / 7u64.pow(11 - side as u32 / 2) + (1 << 20))
    }

    pub(super) fn new(side: usize, keeps: bool) -> Self {
        let sets = if keeps { 1 << (side / 2) } else { 0 };
        Self { side, kept: (0..sets).map(|_| OnceLock::new()).collect() }
    }

    /// The placements of the north-west and north-east quadrants on these columns.
    pub(super) fn on<'a>(&'a self, columns: [u32; 2], control: &'a Control) -> [Quadrant<'a>; 2] {
        [false, true].map(|is_east| {
            let columns = columns[usize::from(is_east)];
            let kept = self.kept.get(columns as usize).map(|kept| {
                let kept = kept.get_or_init(|| Kept::new(self.side, columns, control));
                (&kept.starts[..], &kept.words[usize::from(is_east)][..])
            });
            Quadrant { side: self.side, is_east, columns, kept, made: Vec::new(), control }
        })
    }
}

/// The placements of one northern quadrant on one set of columns.
pub(super) struct Quadrant<'a> {
    side: usize,
    is_east: bool,
    columns: u32,
    kept: Option<(&'a [u32], &'a [u64])>,
    made: Vec<u64>,
    control: &'a Control,
}

impl Quadrant<'_> {
    /// The words of those on exactly these rows, and fillers. A stopped control leaves them short.
    #[inline(always)]
    pub(super) fn words(&mut self, rows: u32) -> &[u64] {
        match self.kept {
            Some((starts, words)) => {
                &words[starts[rows as usize] as usize..starts[rows as usize + 1] as usize]
            }
            None => self.make(rows),
        }
    }

    #[inline(never)]
    fn make(&mut self, rows: u32) -> &[u64] {
        self.made.clear();
        place(self.side, rows, self.columns, self.control, &mut self.made);
        if self.is_east {
            self.made.iter_mut().for_each(|word| *word = mirror_east_west(*word));
        }
        &self.made
    }
}
