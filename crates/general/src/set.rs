//! Sets of small numbers, such as the cells of a board, with a bit for each.

use std::ops::{BitAnd, BitOr, Sub};

use queens_job::simd::bits;

/// Member m is bit m mod 64 of word ⌊m / 64⌋. A member past the last word is a panic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<Words>(Words);

/// A set of a fixed length, which can stay in registers. It has the operators `&`, `|` and `-`.
pub type Set<const W: usize> = Bits<[u64; W]>;

/// A set that is as long as its graph needs.
pub(crate) type Spots = Bits<Vec<u64>>;

impl<Words: AsRef<[u64]> + AsMut<[u64]>> Bits<Words> {
    /// Adds a member.
    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0.as_mut()[member / 64] |= 1 << (member % 64);
    }

    /// Takes a member out.
    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0.as_mut()[member / 64] &= !(1 << (member % 64));
    }

    /// Whether this is a member.
    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0.as_ref()[member / 64] >> (member % 64) & 1 == 1
    }

    /// The number of members.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no member.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, in rising order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(self.0.as_ref());
        words.flat_map(|(first, &word)| bits(word).map(move |bit| first + bit))
    }
}

impl Spots {
    pub(crate) fn of(spots: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; spots.div_ceil(64)]);
        members.into_iter().for_each(|spot| set.insert(spot));
        set
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    pub(crate) fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }

    /// The same members, in at least as many words.
    pub(crate) fn padded<const W: usize>(&self) -> Set<W> {
        Bits(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }
}

impl<const W: usize> Set<W> {
    /// The set with no member.
    pub const EMPTY: Self = Self([0; W]);

    /// The same set with this member.
    pub fn with(mut self, member: usize) -> Self {
        self.insert(member);
        self
    }

    /// The same set without it.
    pub fn without(self, member: usize) -> Self {
        self - Self::EMPTY.with(member)
    }

    /// The least member.
    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The greatest member.
    pub fn last(&self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    /// Takes the least member out.
    pub fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }

    /// The members in rising order, sooner than [`Self::iter`] if the set is a few words.
    pub fn drain(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! operators {
    ($($name:ident, $method:ident, $word:expr;)*) => {$(
        impl<const W: usize> $name for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                (0..W).for_each(|index| self.0[index] = $word(self.0[index], other.0[index]));
                self
            }
        }
    )*};
}

operators! {
    BitAnd, bitand, u64::bitand;
    BitOr, bitor, u64::bitor;
    Sub, sub, |own: u64, other: u64| own & !other;
}
