//! The units of a cube count.
//!
//! A full cube's *anchor* is the middle of its lowest three tight layers in a row. Take the
//! anchor's canonical image, and read its columns in row order as a number in base N. That
//! number modulo the count of units is the cube's unit. Cubes too small to have three layers
//! that fit, up to side 3, all belong to unit 0.

use super::linear::is_prime;

/// The name under which checkpoints store this rule. A different rule needs a different name.
pub(super) const NAME: &str = "cube-anchor-1";

/// The least side that has anchors.
pub(super) const LEAST_ANCHORED_SIDE: usize = 4;

/// A prime that leaves about 3,000 anchors in a unit from side 16 on.
pub(super) fn units(side: usize) -> u64 {
    let least = (3 * 7u64.pow(side.saturating_sub(14) as u32)).max(60);
    (least..).find(|&number| is_prime(number)).unwrap_or(least)
}

pub(super) fn unit_of(canonical_anchor: &[u8], units: u64) -> u64 {
    let base = canonical_anchor.len() as u128;
    let number =
        canonical_anchor.iter().fold(0, |number, &digit| number * base + u128::from(digit));
    (number % u128::from(units)) as u64
}

/// What a search of some anchors found. The counts on the way make a wrong zero visible.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// Canonical tight layers.
    pub anchors: u64,
    /// Pairs of an anchor and a tight layer that can lie next to it.
    pub neighbours: u64,
    /// Anchors with an unordered pair of neighbours that can lie on its two sides.
    pub triples: u64,
    /// The full cubes, in order.
    pub cubes: Vec<super::Cube>,
}

impl Findings {
    /// The cubes are left to be sorted.
    pub(super) fn add(&mut self, more: Self) {
        self.anchors += more.anchors;
        self.neighbours += more.neighbours;
        self.triples += more.triples;
        self.cubes.extend(more.cubes);
    }

    /// The counts on the way, by the names that a checkpoint gives them.
    pub fn tallies(&self) -> [(&'static str, u64); 3] {
        [("anchors", self.anchors), ("neighbours", self.neighbours), ("triples", self.triples)]
    }
}
