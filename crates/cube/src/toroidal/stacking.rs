//! All toroidal cubes, layer by layer: the plan `cube-torus-1`.
//!
//! Each of a cube's 3N layers, across any axis, solves the toroidal square. The first member of the
//! lowest kind among them is the *anchor* of the cube's class. Number the anchors in lexicographic
//! order: that number, modulo the count of units, gives the class its unit.
//!
//! Some member of the class has the anchor as layer 0, and no layer of a lower kind. The anchor
//! attacks the same cells in layers t and −t, so one list of *neighbours* serves both. The search
//! takes the gaps t with the fewest free cells first, and joins the stacks so far with the list for
//! the next layer. Nearly all stacks end at the fourth layer, so two lists are made.

use queens_board::Result;
use queens_job::Control;
use queens_job::count::scattered;

use super::class::Class;
use super::fit::Boards;
use super::layer::{Kind, Rows, Torus};
use super::plane::Plane;
use super::{Found, agreed};
use crate::layer::{Layer, to_layer};
use crate::symmetry::Motion;
use crate::{Cube, Findings};

pub(super) const PLAN: &str = "cube-torus-1";

/// The stacks of one join. It bounds the memory, however many stacks an anchor has.
const STACKS_AT_ONCE: usize = 1 << 15;

pub(super) fn units(side: usize) -> u64 {
    side.pow(3) as u64
}

/// Listing the layers takes 256 bytes for each cell and each kind of triple, of which there are fewer
/// than N³/64 from side 17. Then each thread has the boards of a few joins.
pub(super) fn bytes(side: usize, threads: usize) -> u64 {
    let boards = STACKS_AT_ONCE.min(side.pow(3)) * side * size_of::<u32>();
    (4 * side.pow(5) + threads * 4 * boards) as u64
}

pub(super) struct Plan {
    pub(super) torus: Torus,
    /// In the order of their first members.
    pub(super) kinds: Vec<Kind>,
}

impl Plan {
    pub(super) fn prepare(side: usize, control: &Control) -> Result<Option<Self>> {
        let torus = Torus::new(side);
        Ok(torus.kinds(control)?.map(|kinds| Self { torus, kinds }))
    }

    /// A unit's classes. An audit does its search along both paths.
    pub(super) fn unit(&self, unit: u64, is_audit: bool, control: &Control) -> Result<Found> {
        let (units, mut all, mut sum) =
            (units(self.torus.side), Found::default(), Findings::default());
        let anchors = self.kinds.iter().skip(scattered(unit, units) as usize);
        for anchor in anchors.step_by(units as usize) {
            let mut found = self.search(anchor, false, control);
            if is_audit {
                all.tally.path = agreed(unit, &found, &self.search(anchor, true, control))?;
            }
            for cube in found.cubes.drain(..) {
                let cube = cube.checked_on_torus()?;
                if self.kinds_of_layers(&cube).iter().all(|kind| kind >= anchor) {
                    all.classes.insert(Class::of(&cube));
                }
            }
            sum.add(found);
        }
        Ok(all.with(&sum.tallies()))
    }

    pub(super) fn kinds_of_layers(&self, cube: &Cube) -> Vec<Kind> {
        // These make each axis the last.
        let turns = Motion::all().step_by(8).take(3);
        let layers = turns.flat_map(|turn| cube.image(turn).layers());
        layers.map(|columns| self.torus.kind(&to_layer(&columns))).collect()
    }

    /// What one anchor leads to, or some of that if the control has stopped. Its neighbours are the
    /// first list, and its triples the unordered pairs from that which fit on both sides of it.
    pub(super) fn search(&self, anchor: &Kind, is_plain: bool, control: &Control) -> Findings {
        let side = self.torus.side;
        let attacked = |gap| {
            let mut attacked = [0; 32];
            self.torus.attack(&anchor.first, gap, &mut attacked);
            (gap, attacked)
        };
        let mut gaps: Vec<(usize, Rows)> = (1..=side / 2).map(attacked).collect();
        gaps.sort_by_key(|(_, rows)| rows.iter().map(|row| row.count_zeros()).sum::<u32>());
        let later =
            self.kinds.iter().filter(|&kind| kind >= anchor).map(|kind| kind.first).collect();
        let (torus, lists, found) =
            (&self.torus, Vec::new(), Findings { anchors: 1, ..Findings::default() });
        let mut search =
            LayerStacker { torus, anchor, later, gaps, lists, is_plain, control, found };
        search.add_list();
        search.found.neighbours = search.lists[0].len() as u64;
        search.extend(&Vec::from_iter(0..search.found.neighbours as u32), 1);
        search.found.cubes.sort_unstable();
        search.found
    }
}

/// A stack has the anchor, and at each level the index of a layer in that level's list. Levels 2k
/// and 2k + 1 are the layers t and −t of gap k.
struct LayerStacker<'a> {
    torus: &'a Torus,
    anchor: &'a Kind,
    /// The first members of the anchor's kind and the higher ones, in order.
    later: Vec<Layer>,
    /// Each gap, with the cells that the anchor attacks there.
    gaps: Vec<(usize, Rows)>,
    /// The neighbours at the first gaps, in order.
    lists: Vec<Vec<Layer>>,
    is_plain: bool,
    control: &'a Control,
    found: Findings,
}

impl LayerStacker<'_> {
    fn height(&self, level: usize) -> usize {
        let gap = self.gaps[level / 2].0;
        if level.is_multiple_of(2) { gap } else { self.torus.side - gap }
    }

    fn layer(&self, stack: &[u32], level: usize) -> &Layer {
        &self.lists[level / 2][stack[level] as usize]
    }

    fn add_list(&mut self) {
        let attacked = &self.gaps[self.lists.len()].1;
        let mut list = if self.is_plain {
            let (side, is_free) =
                (self.torus.side, |&[u, w]: &[usize; 2]| attacked[u] >> w & 1 == 0);
            let square = Plane { side, slopes: vec![0, 1, side - 1] };
            let all = square.search_plainly(&[], is_free, self.control).found;
            let all = all.iter().map(|columns| to_layer(columns));
            all.filter(|layer| self.torus.kind(layer) >= *self.anchor).collect()
        } else {
            self.images_that_avoid(attacked)
        };
        // It is the layers' own order, in two comparisons.
        list.sort_unstable_by_key(|layer| {
            [0, 1].map(|half| u128::from_be_bytes(layer.as_chunks().0[half]))
        });
        list.dedup();
        self.lists.push(list);
    }

    /// An image of a layer avoids some cells if the layer avoids their preimage. So the join is
    /// between one layer of each kind and all preimages of the cells, and no image is ever stored.
    fn images_that_avoid(&self, attacked: &Rows) -> Vec<Layer> {
        let Torus { side, ref maps } = *self.torus;
        // For each map and shift to the right, the rows come twice, so that a slice is a shift down.
        let mut boards = Boards { side, rows: Vec::new(), starts: Vec::new() };
        for map in maps {
            let is_attacked = |[row, column]: [usize; 2]| u64::from(attacked[row] >> column & 1);
            let row =
                |row| (0..side).fold(0, |set, at| set | is_attacked(map.cell([row, at])) << at);
            let twice: Vec<u64> = (0..side).map(row).map(|set: u64| set | set << side).collect();
            for right in 0..side {
                let first = boards.rows.len();
                boards.starts.extend(first as u32..(first + side) as u32);
                boards.rows.extend(twice.iter().map(|set| (set >> right) as u32));
                boards.rows.extend_from_within(first..);
            }
        }
        let image = |[start, index]: [u32; 2]| {
            let (copy, down) = (start as usize / (2 * side), start as usize % (2 * side));
            self.torus.image(&self.later[index as usize], [down, copy % side], &maps[copy / side])
        };
        boards.fit(&self.later, self.control.engine).into_iter().map(image).collect()
    }

    /// Grows stacks of so many levels, which lie end to end, into cubes.
    fn extend(&mut self, stacks: &[u32], levels: usize) {
        let side = self.torus.side;
        if levels == side - 1 {
            return stacks.chunks_exact(levels).for_each(|stack| self.add_cube(stack));
        }
        for stacks in stacks.chunks(STACKS_AT_ONCE * levels) {
            if self.control.is_stopped() {
                return;
            } else if self.lists.len() <= levels / 2 {
                self.add_list();
            }
            let mut boards = Boards { side, rows: Vec::new(), starts: Vec::new() };
            for stack in stacks.chunks_exact(levels) {
                boards.starts.push(boards.rows.len() as u32);
                boards.rows.extend(&self.blocked_by(stack)[..side]);
            }
            let list = &self.lists[levels / 2];
            let pairs = if self.is_plain {
                boards.fit_plainly(list)
            } else {
                boards.fit(list, self.control.engine)
            };
            self.found.triples += if levels == 1 { pairs.len() as u64 } else { 0 };
            let mut taller = Vec::new();
            for [start, index] in pairs {
                taller.extend(&stacks[start as usize / side * levels..][..levels]);
                taller.push(index);
            }
            self.extend(&taller, levels + 1);
        }
    }

    /// The cells that a stack, less its anchor, rules out at its next level.
    fn blocked_by(&self, stack: &[u32]) -> Rows {
        let mut blocked = [0; 32];
        for level in 0..stack.len() {
            let gap = self.height(stack.len()).abs_diff(self.height(level));
            self.torus.attack(self.layer(stack, level), gap, &mut blocked);
        }
        // A cube is in the class of its mirror image, so layer −t may begin to the right of layer t.
        if stack.len() == 1 {
            blocked[0] |= (1 << self.layer(stack, 0)[0]) - 1;
        }
        blocked
    }

    fn add_cube(&mut self, stack: &[u32]) {
        let mut layers = vec![self.anchor.first; self.torus.side];
        (0..stack.len()).for_each(|level| layers[self.height(level)] = *self.layer(stack, level));
        self.found.cubes.push(Cube::from_layers(self.torus.side, &layers));
    }
}
