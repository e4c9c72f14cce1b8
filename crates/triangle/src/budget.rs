//! The slack in the sum of the coordinates.
//!
//! A cell is (x, y, z) with x + y + z = N − 1, and no two queens share a value on an axis. So the
//! values of K queens add up to K(N − 1), and on each axis to at least 0 + 1 + … + (K − 1).

/// The values that queens hold on one axis, and the cheapest ones for the queens still to come.
#[derive(Debug, Clone, Copy)]
pub(super) struct Axis {
    pub(super) used: u32,
    pub(super) reserved: u32,
}

impl Axis {
    /// Reserves the `queens` lowest values, from `least` on, that are not `used`. `None` if a word
    /// has too few.
    pub(super) fn new(used: u32, least: usize, queens: usize) -> Option<Self> {
        let mut free = queens_job::simd::bits(!used & (u64::MAX << least) as u32);
        let reserved = (0..queens).try_fold(0, |reserved, _| Some(reserved | 1 << free.next()?))?;
        Some(Self { used, reserved })
    }

    /// Reserves `queens` values in a row, from `least` on.
    pub(super) fn lowest(least: usize, queens: usize) -> Self {
        Self { used: 0, reserved: between(least as i32, (least + queens) as i32 - 1) }
    }

    /// The least sum that the axis can have.
    pub(super) fn least_sum(self) -> i32 {
        queens_job::simd::bits(self.used | self.reserved).sum::<usize>() as i32
    }

    /// The highest reserved value. A queen above it adds the difference to the least sum.
    #[inline(always)]
    pub(super) fn top(self) -> i32 {
        (self.reserved | 1).ilog2() as i32
    }

    /// The axis after a queen takes a free value, and how much that adds to the least sum.
    #[inline(always)]
    pub(super) fn take(self, value: i32) -> (Self, i32) {
        let released = value.min(self.top());
        let (used, reserved) = (self.used | 1 << value, self.reserved & !(1 << released));
        (Self { used, reserved }, value - released)
    }
}

/// The values from `low` to `high`, of those that a word has.
#[inline(always)]
pub(super) fn between(low: i32, high: i32) -> u32 {
    ((1u64 << (high + 1).clamp(0, 32)) - 1) as u32 & (u64::MAX << low.clamp(0, 32)) as u32
}
