//! Counts a pairing on the processor: lists both halves, and joins the lists.

use std::ops::Range;

use queens_general::join::{Join, pack, sift};
use queens_job::Control;
use queens_job::simd::{Engine, vectorized};

use super::plan::{Half, Pairing, Share};
use super::quadrant::{FILLER, Quadrants, mirror_north_south};

/// A longer list of half placements is made and joined in parts.
pub(super) const PART: usize = 1 << 21;

/// One thread's buffers.
pub(super) struct PairCounter {
    listers: [Lister; 2],
    join: Join,
    packed: Vec<u64>,
}

impl PairCounter {
    pub(super) fn new(engine: Engine, part: usize) -> Self {
        let listers = [(); 2].map(|()| Lister { part, ..Lister::default() });
        Self { listers, join: Join::new(engine), packed: Vec::new() }
    }

    /// The sum of the pairing's terms. It means nothing if the control has stopped.
    pub(super) fn count(
        &mut self,
        pairing: &Pairing,
        shares: &[Share],
        quadrants: &Quadrants,
        control: &Control,
    ) -> u128 {
        let Self { listers: [north, south], join, packed } = self;
        let mut total = 0;
        north.list(&pairing.halves[0], shares, quadrants, control, &mut |northern| {
            south.list(&pairing.halves[1], shares, quadrants, control, &mut |southern| {
                // Packing depends on both lists, so one that is needed again is packed in a copy.
                let north_words = if southern.is_last {
                    &mut *northern.words
                } else {
                    northern.words.clone_into(packed);
                    &mut packed[..]
                };
                let width = vectorized!(control.engine, simd => {
                    southern.words.iter_mut().for_each(|word| *word = mirror_north_south(*word));
                    pack(simd, north_words, southern.words)
                });
                for term in &pairing.terms {
                    let first = words_of(north_words, northern.ends, &term.shares[0]);
                    let second = words_of(southern.words, southern.ends, &term.shares[1]);
                    let pairs = join.count(width, first, second, control);
                    total += u128::from(term.weight) * u128::from(pairs);
                }
            });
        });
        total
    }
}

/// A part of the list of a half's placements.
struct Part<'a> {
    words: &'a mut [u64],
    /// Where the words of each finished share end. Those of earlier parts end at 0.
    ends: &'a [usize],
    is_last: bool,
}

/// The words that a run of shares has in a part.
fn words_of<'a>(words: &'a [u64], ends: &[usize], shares: &Range<usize>) -> &'a [u64] {
    let end = |share: usize| *ends.get(share).unwrap_or(&words.len());
    &words[shares.start.checked_sub(1).map_or(0, end)..shares.end.checked_sub(1).map_or(0, end)]
}

/// Lists a half's placements: each western placement with each eastern one that it fits.
#[derive(Default)]
struct Lister {
    part: usize,
    outer: Vec<u64>,
    words: Vec<u64>,
    ends: Vec<usize>,
}

impl Lister {
    fn list(
        &mut self,
        half: &Half,
        shares: &[Share],
        quadrants: &Quadrants,
        control: &Control,
        take: &mut dyn FnMut(&mut Part),
    ) {
        let [mut west, mut east] = quadrants.on(half.columns, control);
        self.ends.clear();
        let len = vectorized!(control.engine, simd => {
            let mut len = 0;
            for share in &shares[half.shares.clone()] {
                let (west, east) = (west.words(share.rows[0]), east.words(share.rows[1]));
                let (outer, inner) = if west.len() <= east.len() { (west, east) } else { (east, west) };
                let blocked = half.blocked | share.fixed | FILLER;
                grow(&mut self.outer, outer.len());
                let fitting = sift(simd, outer, [blocked, 0, share.fixed], &mut self.outer);
                // Each step adds at most a part, or one inner list.
                let step = if fitting * inner.len() <= self.part { usize::MAX } else { 1 };
                let mut rest = &self.outer[..fitting];
                while !rest.is_empty() {
                    if len >= self.part {
                        take(&mut Part { words: &mut self.words[..len], ends: &self.ends, is_last: false });
                        self.ends.fill(0);
                        if control.is_stopped() {
                            return 0;
                        }
                        len = 0;
                    }
                    let words;
                    (words, rest) = rest.split_at(step.min(rest.len()));
                    grow(&mut self.words, len + words.len() * inner.len());
                    let output = &mut self.words[..];
                    for &word in words {
                        len += sift(simd, inner.as_chunks::<4>().0.as_flattened(), [word | blocked, 0, word], &mut output[len..]);
                    }
                }
                self.ends.push(len);
            }
            len
        });
        take(&mut Part { words: &mut self.words[..len], ends: &self.ends, is_last: true });
    }
}

#[inline(always)]
fn grow(words: &mut Vec<u64>, len: usize) {
    if words.len() < len {
        words.resize(len + len / 8, 0);
    }
}
