//! Exact sums of the shares that placements have in their classes.

use num_integer::gcd;
use queens_board::{Error, Result};
use queens_job::count::Counter;
use serde::{Deserialize, Serialize};

/// A numerator and a denominator, in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fraction(Counter, Counter);

impl Default for Fraction {
    fn default() -> Self {
        Self(Counter(0), Counter(1))
    }
}

impl Fraction {
    /// It is brought to lowest terms when it is added.
    pub(super) fn new(numerator: u128, denominator: u128) -> Self {
        Self(Counter(numerator), Counter(denominator))
    }

    pub(super) fn add(&mut self, other: Self) -> Result<()> {
        let [a, b, c, d] = [self.0.0, self.1.0, other.0.0, other.1.0];
        let sum = || {
            let common = gcd(b, d).max(1);
            let numerator = a.checked_mul(d / common)?.checked_add(c.checked_mul(b / common)?)?;
            let denominator = b.checked_mul(d / common).filter(|&product| product > 0)?;
            let common = gcd(numerator, denominator);
            Some(Self::new(numerator / common, denominator / common))
        };
        *self = sum().ok_or_else(|| Error::limit("the count is past the limit of 128 bits"))?;
        Ok(())
    }

    pub(super) fn floor(self) -> u128 {
        self.0.0 / self.1.0.max(1)
    }

    pub(super) fn whole(self) -> Option<u128> {
        (self.1.0 == 1).then_some(self.0.0)
    }
}
