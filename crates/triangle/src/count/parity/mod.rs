//! The largest placements on a side 3n + 1, as products of matrices.
//!
//! Subtract n from each coordinate. The 2n + 1 queens are then triples with sum 0 that use each
//! value of −n..=n once on each axis. A triple is all even, which is *class* 0, or even on axis 1, 2
//! or 3 alone, which is the class of that number. Any two classes share one *family* of lines and
//! divide it between them: 0 and i the even values of axis i, and i and j the odd values of the third
//! axis. Each odd family is so split in half, since the sizes of 1, 2 and 3 add up in pairs to the
//! same number. The count is the sum, over the six splits, of the product of four numbers: each
//! class's placements on its three sets.
//!
//! # Blocks
//!
//! Let s(i, j) be the sum of the values that class i takes of the family that it shares with j. A
//! family adds up to 0, so s(j, i) = −s(i, j), and so do the three sets of a class. Hence the triple
//! (s(2, 3), s(3, 1), s(1, 2)) fixes all sums. The placements with one triple are a *block*.
//!
//! # Symmetry
//!
//! Permuting the axes permutes the classes 1, 2 and 3. That permutes the triple, and negates it if
//! the permutation is odd. Negating every coordinate negates the triple. So these 12 maps take a
//! block, one to one, to each block whose triple is a permutation of its own or of the negative. A
//! unit is the greatest triple of such an orbit, and its weight is the number of triples in it.
//!
//! If s(0, i) = 0, two sums of the triple are equal, and one of the maps takes the block to itself: it
//! swaps the two other axes, and negates all. It negates the set of class 0 on axis i. So a set and its
//! negative have as many placements, and only one of them is counted.

mod product;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use queens_job::count::scattered;
use queens_job::{Control, Tally};

use self::product::{Packed, multiply, multiply_plainly};
use self::tables::{Matrix, Tables};

pub(super) const PLAN: &str = "triangle-parity-1";

/// The classes in the roles p, q, r and s. The sum over the family of p and q is one product of
/// matrices, and that over the family of r and s another. The splits between p and r and between q
/// and s are loops around them. Their rows are the splits of p and s, and their columns of q and r.
type Order = [usize; 4];

/// s(i, j) for each two classes.
type Sums = [[i32; 4]; 4];

pub(super) struct Parity {
    tables: Tables,
    /// In rising order.
    triples: Vec<[i32; 3]>,
}

impl Parity {
    /// For a side 3n + 1.
    pub(super) fn new(side: usize) -> Self {
        let tables = Tables::new(side as i32 / 3);
        let odd: Vec<i32> = tables.sums(1, 2).collect();
        let mut triples = Vec::new();
        for (at, &first) in odd.iter().enumerate() {
            for (at, &second) in odd[..=at].iter().enumerate() {
                triples.extend(odd[..=at].iter().map(|&third| [first, second, third]));
            }
        }
        triples.retain(|&triple @ [first, second, third]| {
            let sums = sums(triple);
            triple >= [-third, -second, -first]
                && (1..4).all(|class| !tables.sets(0, class, sums[0][class]).is_empty())
        });
        Self { tables, triples }
    }

    pub(super) fn units(&self) -> u64 {
        self.triples.len() as u64
    }

    /// A bound on the bytes that so many threads take.
    pub(super) fn memory(&self, threads: usize) -> u64 {
        let widest = |class| {
            let sizes = self.tables.sums(class, 3).map(|sum| self.tables.sets(class, 3, sum).len());
            sizes.max().unwrap_or(0) as u64
        };
        // A unit keeps a matrix of q and one of s for each split between them, at a byte an entry.
        let side = widest(0).max(widest(1)) + 16;
        self.tables.memory() + threads as u64 * 2 * side.pow(3)
    }

    /// The placements of a unit, times its weight. `None` if it is stopped.
    pub(super) fn count_unit(&self, unit: u64, control: &Control) -> Option<Tally> {
        let triple = self.triples[scattered(unit, self.units()) as usize];
        let sums = sums(triple);
        let order = self.best_order(&sums);
        let block = self.count_block(&sums, order, can_pair(&sums, order), control)?;
        Some(Tally::of(block * orbit(triple).len() as u128))
    }

    /// The same from the negated block, with products that sum over another axis, and with no sets
    /// paired. So it does none of the products of [`Self::count_unit`].
    pub(super) fn recount_unit(&self, unit: u64, control: &Control) -> Option<Tally> {
        let triple = self.triples[scattered(unit, self.units()) as usize];
        let axis = |order: Order| order[0] ^ order[1];
        let first = self.best_order(&sums(triple));
        let sums = sums(triple.map(|sum| -sum));
        let others = orders().filter(|&order| axis(order) != axis(first));
        let order = others.min_by_key(|&order| self.work(&sums, order)).expect("there are 16");
        let block = self.count_block(&sums, order, false, control)?;
        Some(Tally::by("products over another axis", block * orbit(triple).len() as u128))
    }

    fn best_order(&self, sums: &Sums) -> Order {
        let work = |&order: &Order| self.work(sums, order) >> u32::from(can_pair(sums, order));
        orders().min_by_key(work).expect("there are 24")
    }

    fn work(&self, sums: &Sums, [p, q, r, s]: Order) -> usize {
        let splits = |i: usize, j: usize| self.tables.sets(i, j, sums[i][j]).len();
        let each = product::work(splits(p, s), splits(q, r), [splits(p, q), splits(r, s)]);
        splits(p, r) * splits(q, s) * each
    }

    fn count_block(
        &self,
        sums: &Sums,
        [p, q, r, s]: Order,
        is_paired: bool,
        control: &Control,
    ) -> Option<u128> {
        let splits = |i: usize, j: usize| 0..self.tables.sets(i, j, sums[i][j]).len();
        let matrix =
            |order: Order, split| self.tables.matrix(order, &sums[order[0]], split, control.engine);
        let outer = |split| [matrix([p, r, s, q], split), matrix([r, p, q, s], split)];
        let inner = |split| [matrix([s, q, p, r], split), matrix([q, s, r, p], split)];
        let packed = |[rows, columns]: &[Matrix; 2]| (Packed::rows(rows), Packed::columns(columns));
        let mut kept = Vec::new();
        for split in splits(q, s) {
            kept.push((!control.is_stopped()).then(|| packed(&inner(split)))?);
        }
        let mut count = 0;
        for (split, &set) in self.tables.sets(p, r, sums[p][r]).iter().enumerate() {
            let partner = if is_paired { self.tables.negated(set) } else { set };
            if partner < set {
                continue;
            }
            let weight = 1 + u128::from(partner > set);
            let plain = outer(split);
            let (of_p, of_r) = packed(&plain);
            for (split, (of_s, of_q)) in kept.iter().enumerate() {
                if control.is_stopped() {
                    return None;
                }
                let plainly = || {
                    let [of_s, of_q] = inner(split);
                    multiply_plainly([(&plain[0], &of_q), (&of_s, &plain[1])])
                };
                let in_bytes = multiply(control.engine, [(&of_p, of_q), (of_s, &of_r)]);
                count += weight * in_bytes.map_or_else(plainly, u128::from);
            }
        }
        Some(count)
    }
}

fn sums([a, b, c]: [i32; 3]) -> Sums {
    [[0, c - b, a - c, b - a], [b - c, 0, c, -b], [c - a, -c, 0, a], [a - b, b, -a, 0]]
}

/// Whether the outer loop is over sets of class 0 that pair with their negatives.
fn can_pair(sums: &Sums, [p, _, r, _]: Order) -> bool {
    p == 0 && sums[p][r] == 0
}

fn orbit([a, b, c]: [i32; 3]) -> BTreeSet<[i32; 3]> {
    let permuted = [[a, b, c], [b, c, a], [c, a, b], [a, c, b], [c, b, a], [b, a, c]];
    permuted.into_iter().flat_map(|triple| [triple, triple.map(|sum| -sum)]).collect()
}

fn orders() -> impl Iterator<Item = Order> {
    let all = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
    all.filter(|order: &Order| (0..4).all(|class| order.contains(&class)))
}
