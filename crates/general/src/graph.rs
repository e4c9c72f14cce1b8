//! A problem as the search sees it.
//!
//! A *spot* is a piece on a cell. A placement is a given number of spots of which no two conflict.
//! The rest of a graph either adds a condition (`rooks`, `exact`) or only speeds the search up
//! (`families`, `budget`, `symmetries`).

use queens_board::{Result, bail};

use super::MAX_CELLS;
use super::set::Spots;

/// The most families that a search watches.
pub(super) const MAX_FAMILIES: usize = 4;

/// Spots that all conflict with each other.
pub(super) struct Line {
    pub(super) spots: Spots,
    pub(super) cost: u32,
}

pub(super) struct Graph {
    pub(super) spots: usize,
    pub(super) pieces: usize,
    /// For each spot, those that it rules out, itself among them.
    pub(super) conflicts: Vec<Spots>,
    /// The spots of a second kind of piece, and how many of the pieces are of that kind.
    pub(super) rooks: (Spots, usize),
    /// The lines that must hold a piece, where that does not follow from the number of pieces.
    pub(super) exact: Vec<Spots>,
    /// Each is a partition of the spots into lines, the cheapest first.
    pub(super) families: Vec<Vec<Line>>,
    /// The costs of the lines through any one spot add up to at most this.
    pub(super) budget: u32,
    /// A group of maps of the spots that keep the placements, without the identity.
    pub(super) symmetries: Vec<Vec<usize>>,
}

/// The placements that have the chosen spots, and otherwise only free ones.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    pub(super) chosen: Vec<usize>,
    pub(super) free: Spots,
}

impl Graph {
    /// A graph in which no two spots conflict yet.
    pub(super) fn new(spots: usize, pieces: usize) -> Result<Self> {
        if spots > MAX_CELLS {
            bail!(Limit, "{spots} cells are past the limit of {MAX_CELLS}");
        }
        Ok(Self {
            spots,
            // One too many is as impossible as any more.
            pieces: pieces.min(spots + 1),
            conflicts: (0..spots).map(|spot| Spots::of(spots, [spot])).collect(),
            rooks: (Spots::of(spots, []), 0),
            exact: Vec::new(),
            families: Vec::new(),
            budget: 0,
            symmetries: Vec::new(),
        })
    }

    pub(super) fn set(&self, members: impl IntoIterator<Item = usize>) -> Spots {
        Spots::of(self.spots, members)
    }

    /// Makes each of the first spots conflict with each of the second.
    pub(super) fn join(&mut self, first: &Spots, second: &Spots) {
        first.iter().for_each(|spot| self.conflicts[spot].add(second));
        second.iter().for_each(|spot| self.conflicts[spot].add(first));
    }

    /// Keeps the families that are worth watching: those with costs, and those that have not many
    /// more lines than the smallest. Any other has too many to spare for it to end a branch.
    pub(super) fn watch(&mut self, mut families: Vec<Vec<Line>>) {
        families.sort_by_key(Vec::len);
        let fewest = families.first().map_or(0, Vec::len);
        families.retain(|lines| self.budget > 0 || 2 * lines.len() <= 3 * fewest);
        families.truncate(MAX_FAMILIES);
        self.families = families;
    }

    /// Whether a permutation of the spots keeps the conflicts and the exact lines.
    pub(super) fn is_kept_by(&self, map: &[usize]) -> bool {
        let image = |set: &Spots| self.set(set.iter().map(|spot| map[spot]));
        self.conflicts.iter().zip(map).all(|(set, &spot)| image(set) == self.conflicts[spot])
            && self.exact.iter().all(|line| self.exact.contains(&image(line)))
    }

    pub(super) fn root(&self) -> Node {
        let mut root = Node { chosen: Vec::new(), free: self.set(0..self.spots) };
        self.drop_full_kinds(&mut root);
        root
    }

    /// The node with one more of its free spots chosen.
    pub(super) fn with(&self, node: &Node, spot: usize) -> Node {
        let mut child = node.clone();
        child.chosen.push(spot);
        child.free.subtract(&self.conflicts[spot]);
        self.drop_full_kinds(&mut child);
        child
    }

    /// How many more pieces a node needs, and how many of those are rooks.
    pub(super) fn missing(&self, node: &Node) -> (usize, usize) {
        let rooks = node.chosen.iter().filter(|&&spot| self.rooks.0.contains(spot)).count();
        (self.pieces - node.chosen.len(), self.rooks.1 - rooks)
    }

    fn drop_full_kinds(&self, node: &mut Node) {
        let (pieces, rooks) = self.missing(node);
        if rooks == 0 {
            node.free.subtract(&self.rooks.0);
        }
        if rooks == pieces {
            node.free = self.set(node.free.iter().filter(|&spot| self.rooks.0.contains(spot)));
        }
    }

    /// Whether no image of these sorted spots comes before them.
    pub(super) fn leads_its_class(&self, spots: &[usize]) -> bool {
        let mut image = Vec::with_capacity(spots.len());
        self.symmetries.iter().all(|map| {
            image.clear();
            image.extend(spots.iter().map(|&spot| map[spot]));
            image.sort_unstable();
            spots <= &image[..]
        })
    }
}
