//! The fast search for full cubes: anchors, their neighbours, triples, and then the rest.

use queens_board::Result;
use queens_job::simd::vectorized;
use queens_job::{Control, threads};

use super::Cube;
use super::catalogue::Catalogue;
use super::extend::{each_cube, may_hold_layer};
use super::layer::{FreeCells, Layer, Symmetry, from_sort_key, sort_key, to_layer};
use super::plan::{self, Findings};
use super::table::Table;
use super::tight::Tightness;

/// Anchors that pass the catalogue together. More spread the cost of a block's table further,
/// until their images no longer fit in a second-level cache.
const LARGEST_BATCH: usize = 3600;
const SMALLEST_BATCH: usize = 128;

/// Runs a kernel with the side as a constant, for the sides that take long. Each side and back end
/// is a copy to compile, so the kernel should hold only what needs the constant.
macro_rules! specialized {
    ($engine:expr, $value:expr, |$simd:ident, $side:ident| $body:expr) => {
        specialized!($engine, $value, |$simd, $side| $body, 16 17 18)
    };
    ($engine:expr, $value:expr, |$simd:ident, $side:ident| $body:expr, $($constant:literal)*) => {
        match $value {
            $($constant => vectorized!($engine, $simd => { let $side = $constant; $body }),)*
            $side => vectorized!($engine, $simd => $body),
        }
    };
}

/// The canonical tight layers of one side. They are both the anchors and, through their images,
/// the anchors' neighbours.
pub(super) struct AnchorSearch {
    tightness: Tightness,
    catalogue: Catalogue,
    /// Catalogue indices, by unit.
    anchors: Vec<Vec<u32>>,
    batch: usize,
}

/// The memory that a search will take, settled before it takes any.
#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    layers: usize,
    batch: usize,
    /// The least that it can do with.
    pub(super) bytes: u64,
}

impl Budget {
    pub(super) fn new(tightness: Tightness, control: &Control) -> Result<Self> {
        const PROGRAM: usize = 16 << 20;
        let side = tightness.side;
        let layers = tightness.estimate() * 5 / 4;
        // The sort keys give way to the planes and the units' lists, which together are smaller.
        let tables = layers * (side + size_of::<u128>()).max(Catalogue::bytes_per_layer(side) + 4);
        // Fewer than 1 in 20,000 tight layers can lie next to a given one; its list may be twice
        // that long. The pair search holds one anchor's neighbours whole.
        let neighbours = 8 * layers / 20_000;
        let per_anchor =
            control.threads() * (2 * neighbours * size_of::<u32>() + 8 * (2 * side + 48));
        let per_thread = (1 << 20) + 2 * neighbours * (2 * side + 4);
        let least = PROGRAM + tables + control.threads() * per_thread + SMALLEST_BATCH * per_anchor;
        let spare = control.spare_memory(least as u64, &format!("a full cube of side {side}"))?;
        let extra = (spare / per_anchor as u64).min((LARGEST_BATCH - SMALLEST_BATCH) as u64);
        Ok(Self { layers, batch: SMALLEST_BATCH + extra as usize, bytes: least as u64 })
    }
}

impl AnchorSearch {
    /// Lists the layers; `None` if stopped.
    pub(super) fn prepare(
        tightness: Tightness,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Some(keys) = tightness.canonical_keys(budget.layers, control)? else { return Ok(None) };
        threads::unless_stopped(control, move || Self::from_keys(tightness, keys, budget.batch))
    }

    pub(super) fn from_keys(tightness: Tightness, keys: Vec<u128>, batch: usize) -> Self {
        let side = tightness.side;
        let mut layers = Vec::with_capacity(keys.len() * side);
        for key in keys {
            layers.extend_from_slice(&from_sort_key(side, key)[..side]);
        }
        let catalogue = Catalogue::new(side, layers);
        let units = plan::units(side);
        let typical = catalogue.len() / units as usize;
        let mut anchors: Vec<Vec<u32>> =
            (0..units).map(|_| Vec::with_capacity(typical * 17 / 16)).collect();
        for index in 0..catalogue.len() {
            anchors[plan::unit_of(catalogue.layer(index), units) as usize].push(index as u32);
        }
        Self { tightness, catalogue, anchors, batch }
    }

    /// How many anchors a unit has, which takes no search.
    pub(super) fn anchors_of(&self, unit: u64) -> u64 {
        self.anchors[unit as usize].len() as u64
    }

    /// Searches one unit; `None` if stopped.
    pub(super) fn unit(&self, unit: u64, control: &Control) -> Option<Findings> {
        let anchors = &self.anchors[unit as usize];
        let mut findings = Findings { anchors: self.anchors_of(unit), ..Findings::default() };
        let mut table = Table::new();
        let even_batch = anchors.len().div_ceil(anchors.len().div_ceil(self.batch).max(1));
        for batch in anchors.chunks(even_batch.max(1)) {
            for (&anchor, list) in batch.iter().zip(self.neighbours(&mut table, batch, control)) {
                let anchor = self.catalogue.layer(anchor as usize);
                self.stack_on(&mut table, anchor, &list, &mut findings, control);
                if control.is_stopped() {
                    return None;
                }
            }
        }
        findings.cubes.sort_unstable();
        Some(findings)
    }

    /// For each anchor, its neighbours as `catalogue index << 3 | symmetry`. An image of the anchor
    /// fits a catalogued layer exactly when the anchor fits the inverse image of that layer.
    fn neighbours(&self, table: &mut Table, anchors: &[u32], control: &Control) -> Vec<Vec<u32>> {
        let side = self.tightness.side;
        let mut images: Vec<(u128, u32)> = Vec::with_capacity(8 * anchors.len());
        for (position, &anchor) in (0..).zip(anchors) {
            let anchor = &self.catalogue.layer(anchor as usize)[..side];
            for symmetry in Symmetry::all() {
                let key = sort_key(&symmetry.image(anchor)[..side]);
                images.push((key, position << 3 | u32::from(symmetry.inverse().0)));
            }
        }
        // Sorted queries pass a block's filter in runs.
        images.sort_unstable();
        let origins: Vec<u32> = images.iter().map(|image| image.1).collect();
        let mut queries = Vec::with_capacity(images.len() * side);
        for (key, _) in images {
            queries.extend_from_slice(&from_sort_key(side, key)[..side]);
        }
        let mut lists = vec![Vec::new(); anchors.len()];
        let hit = |query: u32, index: usize| {
            let origin = origins[query as usize];
            lists[origin as usize >> 3].push((index as u32) << 3 | origin & 7);
        };
        specialized!(control.engine, side, |simd, side| {
            self.catalogue.join(simd, side, table, &queries, control, hit)
        });
        lists
    }

    /// Finds the cubes of one anchor.
    fn stack_on(
        &self,
        table: &mut Table,
        anchor: &[u8],
        list: &[u32],
        findings: &mut Findings,
        control: &Control,
    ) {
        let (side, mut pairs) = (self.tightness.side, Vec::new());
        let neighbours = specialized!(control.engine, side, |simd, side| {
            let neighbours = self.expand(side, list);
            table.pairs(simd, side, &neighbours, || false, |a, b| pairs.push((a, b)));
            neighbours
        });
        findings.neighbours += (neighbours.len() / side) as u64;
        findings.triples += pairs.len() as u64;
        vectorized!(control.engine, _simd => self.grow(anchor, &neighbours, &pairs, &mut findings.cubes));
    }

    /// Adds the cubes of each triple that leaves room for a fourth layer.
    #[inline(always)]
    fn grow(
        &self,
        anchor: &[u8],
        neighbours: &[u8],
        pairs: &[(usize, usize)],
        cubes: &mut Vec<Cube>,
    ) {
        let side = anchor.len();
        let two_from_anchor = FreeCells::all(side).without(anchor, 2);
        for &(first, second) in pairs {
            let [first, second] = [first, second].map(|index| &neighbours[index * side..][..side]);
            let beyond_first = two_from_anchor.without(first, 1).without(second, 3);
            let beyond_second = two_from_anchor.without(second, 1).without(first, 3);
            if may_hold_layer(beyond_first, side) || may_hold_layer(beyond_second, side) {
                self.complete([first, anchor, second].map(to_layer), cubes);
            }
        }
    }

    /// The distinct layers that a list of neighbours stands for.
    #[inline(always)]
    fn expand(&self, side: usize, list: &[u32]) -> Vec<u8> {
        // Fetching first, in a loop with no other work, lets the cache misses overlap.
        let mut stored = vec![0; list.len() * side];
        for (layer, &entry) in stored.chunks_exact_mut(side).zip(list) {
            layer.copy_from_slice(&self.catalogue.layer(entry as usize >> 3)[..side]);
        }
        let mut layers = vec![0; list.len() * side];
        let mut kept = 0;
        for (stored, &entry) in stored.chunks_exact(side).zip(list) {
            let symmetry = Symmetry(entry as u8 & 7);
            if symmetry.is_first_for(stored) {
                symmetry.write_image(stored, &mut layers[kept..][..side]);
                kept += side;
            }
        }
        layers.truncate(kept);
        layers
    }

    /// Adds the cubes whose lowest tight triple is this one, either way up, with all their images.
    fn complete(&self, triple: [Layer; 3], cubes: &mut Vec<Cube>) {
        let side = self.tightness.side;
        let is_tight = |triple: &[Layer]| triple.iter().all(|layer| self.tightness.holds(layer));
        let is_new = |symmetry: &Symmetry| symmetry.is_first_for(&triple[1][..side]);
        each_cube(side, &mut triple.into(), 0, &mut |layers, below| {
            let upside_down: Vec<Layer> = layers.iter().rev().copied().collect();
            for (layers, below) in [(layers, below), (&upside_down, side - 3 - below)] {
                let is_lowest = layers.windows(3).position(is_tight) == Some(below);
                for symmetry in Symmetry::all().filter(|symmetry| is_lowest && is_new(symmetry)) {
                    let images = layers.iter().map(|layer| symmetry.image(&layer[..side]));
                    cubes.push(Cube::from_layers(side, &Vec::from_iter(images)));
                }
            }
        });
    }
}
