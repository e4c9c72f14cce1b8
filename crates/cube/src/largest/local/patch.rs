//! The part of the cube in which one trial moves queens: a graph of the least attacked cells.
//!
//! Deep inside a good placement every cell has many attackers, and no move there pays. Leaving
//! those cells out makes a move cheap, and bounds the memory whatever the size of the cube.

use queens_job::Control;
use rand::seq::SliceRandom;

use super::Random;
use super::subgroup::Subgroup;
use crate::space::Space;

/// The most vertices of a patch, besides its queens.
pub(super) const MAX_ROOM: usize = 8192;
const UNSEEN: u32 = u32::MAX;
/// A cell whose orbit attacks itself.
const UNUSABLE: u32 = u32::MAX - 1;

/// Lists stored end to end.
#[derive(Debug, Default)]
pub(super) struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }

    fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }
}

/// A vertex is an orbit of cells under the imposed symmetry.
#[derive(Debug, Default)]
pub(super) struct Patch {
    pub(super) orbits: Lists,
    /// The vertices that each vertex attacks.
    pub(super) neighbours: Lists,
    /// The vertices of the placement.
    pub(super) held: Vec<u32>,
}

/// Cuts patches, with tables that have an entry for each cell and are kept between trials.
pub(super) struct PatchMaker<'a> {
    pub(super) space: Space,
    control: &'a Control,
    /// The queens that attack each cell, saturating.
    attackers: Vec<u8>,
    vertices: Vec<u32>,
    scratch: Vec<u32>,
}

impl<'a> PatchMaker<'a> {
    /// The attackers, the vertices, and the cells to choose a patch from.
    pub(super) const BYTES_PER_CELL: u64 = 9;

    pub(super) fn new(space: Space, control: &'a Control) -> Self {
        let cells = space.cells as usize;
        let (attackers, vertices) = (vec![0; cells], vec![UNSEEN; cells]);
        Self { space, control, attackers, vertices, scratch: Vec::new() }
    }

    /// Places a queen on each of the cells, in order, unless it is taken or attacked.
    pub(super) fn place(&mut self, cells: &[u32]) -> Vec<u32> {
        self.attackers.fill(0);
        let mut queens = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            if index % 256 == 255 && self.control.is_stopped() {
                break;
            } else if self.attackers[cell as usize] == 0 {
                queens.push(cell);
                self.attackers[cell as usize] = u8::MAX;
                for &other in self.space.attacked(cell, &mut self.scratch) {
                    let attackers = &mut self.attackers[other as usize];
                    *attackers = attackers.saturating_add(1);
                }
            }
        }
        queens
    }

    /// The queens' orbits and about `room` more, in random order. A queen whose orbit is not
    /// whole is dropped. `None` if the control stopped it.
    pub(super) fn patch(
        &mut self,
        queens: &[u32],
        symmetry: &Subgroup,
        room: usize,
        random: &mut Random,
    ) -> Option<Patch> {
        let mut queens = self.place(queens);
        let mut cells = self.least_attacked(room * symmetry.order(), random);
        cells.extend(&queens);
        cells.shuffle(random);
        queens.sort_unstable();

        let (mut patch, mut orbit) = (Patch::default(), Vec::new());
        self.vertices.fill(UNSEEN);
        for cell in cells {
            let is_full = patch.orbits.len() - patch.held.len() >= MAX_ROOM;
            if self.vertices[cell as usize] != UNSEEN
                || is_full && queens.binary_search(&cell).is_err()
            {
                continue;
            }
            let mut vertex = UNUSABLE;
            if symmetry.orbit(&self.space, cell, &mut orbit) {
                vertex = patch.orbits.len() as u32;
                patch.orbits.push(orbit.iter().copied());
                if orbit.iter().all(|cell| queens.binary_search(cell).is_ok()) {
                    patch.held.push(vertex);
                }
            }
            orbit.iter().for_each(|&cell| self.vertices[cell as usize] = vertex);
        }

        // By symmetry, one cell of an orbit meets every orbit that any of its cells attacks.
        let (mut last_met_by, mut others) = (vec![UNSEEN; patch.orbits.len()], Vec::new());
        for vertex in 0..patch.orbits.len() as u32 {
            if vertex % 256 == 255 && self.control.is_stopped() {
                return None;
            }
            let cell = patch.orbits.get(vertex as usize)[0];
            let attacked = self.space.attacked(cell, &mut self.scratch);
            // Whether a cell is in the patch is hard to predict, so nothing branches on it.
            others.resize(attacked.len().max(others.len()), 0);
            let mut len = 0;
            for &cell in attacked {
                others[len] = self.vertices[cell as usize];
                len += usize::from(others[len] < UNUSABLE);
            }
            let is_new = |&other: &u32| {
                std::mem::replace(&mut last_met_by[other as usize], vertex) != vertex
            };
            match symmetry.order() {
                1 => patch.neighbours.push(others[..len].iter().copied()),
                _ => patch.neighbours.push(others[..len].iter().copied().filter(is_new)),
            }
        }
        Some(patch)
    }

    fn least_attacked(&self, room: usize, random: &mut Random) -> Vec<u32> {
        let mut census = [0; 256];
        self.attackers.iter().for_each(|&attackers| census[usize::from(attackers)] += 1);
        let mut below = 0;
        let is_last = |&level: &u8| {
            below += census[usize::from(level)];
            below >= room
        };
        let last_level = (0..u8::MAX).find(is_last).unwrap_or(u8::MAX - 1);
        let at = |is_wanted: fn(&u8, &u8) -> bool| -> Vec<u32> {
            let cells = (0..).zip(&self.attackers).filter(|(_, a)| is_wanted(a, &last_level));
            cells.map(|(cell, _)| cell).collect()
        };
        let (mut cells, mut tied) = (at(u8::lt), at(u8::eq));
        cells.extend_from_slice(tied.partial_shuffle(random, room - cells.len()).0);
        cells
    }
}
