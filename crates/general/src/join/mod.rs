//! The bit-sliced join: which of these candidates share no feature with this query?
//!
//! A block of 512 candidates is stored transposed, as one vector for each feature, whose bit i
//! says that the feature rules out candidate i. A query is then the OR of a few vectors. The cubes
//! read the zero bits of the result; the square's counter only counts them.

mod block;
mod disjoint;
mod words;

pub use disjoint::Join;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;
pub use words::{pack, sift};

/// Candidates in a block. The tables of a block then fit in a first-level cache.
pub const BLOCK: usize = 512;

/// One bit for each candidate of a block.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [u64; 8]);

impl Lanes {
    /// Sets one candidate's bit.
    #[inline(always)]
    pub fn set(&mut self, lane: usize) {
        self.0[lane / 64 % 8] |= 1 << (lane % 64);
    }

    /// All the bits, as a vector.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    /// The lanes from `first` on.
    pub fn from(first: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::MAX.checked_shl(first.saturating_sub(64 * word) as u32).unwrap_or(0)
        }))
    }
}

/// One query: adds the candidates that its `features` rule out to those already `ruled_out`.
#[inline(always)]
pub fn rule_out<S: Simd>(
    mut ruled_out: u64x8<S>,
    table: &[Lanes],
    features: impl Iterator<Item = usize>,
) -> u64x8<S> {
    for feature in features {
        ruled_out |= table[feature].load(ruled_out.simd);
    }
    ruled_out
}
