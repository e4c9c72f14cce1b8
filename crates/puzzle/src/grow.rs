//! Grows regions round a planted solution, so that deduction solves the puzzle at every moment.
//!
//! Cells that have no region yet, the *holes*, count as blocked. A hole joins a region beside it if
//! the deductions still cross it: the state is then no worse than that of the puzzle before, which
//! they solved. When no hole can join, one is forced in, and cells that the deductions then cannot
//! cross become holes in its place. So the holes wander until each finds a region.

use queens_general::set::Set;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Rule;
use crate::layout::{Layout, REGIONS, State};
use crate::make::Random;

/// The most cells of a region, in percent of the board.
const LARGEST_SHARE: usize = 35;
/// An attempt is given up after this many forced cells for each row.
const FORCINGS: usize = 2;

/// A puzzle that may still have holes.
#[derive(Clone)]
struct Sketch<const W: usize> {
    layout: Layout<W>,
    solution: Set<W>,
    holes: Set<W>,
    most: Rule,
}

/// Regions for a bare layout, with which deductions up to `most` find this solution.
pub(crate) fn grow<const W: usize>(
    mut layout: Layout<W>,
    solution: Set<W>,
    most: Rule,
    random: &mut Random,
) -> Option<Layout<W>> {
    let (side, holes) = (layout.side, layout.all());
    layout.houses.resize(3 * side, Set::EMPTY);
    let mut draft = Sketch { layout, solution, holes, most };
    (0..side).try_for_each(|region| draft.plant(region, random))?;
    draft.deduced(&|_| false).is_solved().then_some(())?;
    draft.spread(random);
    for _ in 0..FORCINGS * side {
        if !draft.holes.is_empty() {
            draft = draft.forced(random).unwrap_or(draft);
        }
    }
    draft.holes.is_empty().then_some(draft.layout)
}

impl<const W: usize> Sketch<W> {
    /// The cells that share an edge with this one.
    fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<W> {
        let (side, column) = (self.layout.side, usize::from(self.layout.homes[cell][1]));
        let across =
            [(column > side).then(|| cell - 1), (column < 2 * side - 1).then_some(cell + 1)];
        let along = [cell.checked_sub(side), Some(cell + side).filter(|&next| next < side * side)];
        across.into_iter().chain(along).flatten()
    }

    fn region_of(&self, cell: usize) -> usize {
        usize::from(self.layout.homes[cell][REGIONS]) - REGIONS * self.layout.side
    }

    fn cells(&self, region: usize) -> Set<W> {
        self.layout.houses[REGIONS * self.layout.side + region]
    }

    fn add(&mut self, cell: usize, region: usize) {
        self.layout.join(cell, region);
        self.holes = self.holes.without(cell);
    }

    fn remove(&mut self, cell: usize) {
        let house = &mut self.layout.houses[usize::from(self.layout.homes[cell][REGIONS])];
        (*house, self.holes) = (house.without(cell), self.holes.with(cell));
    }

    /// Starts a region with the first queen that has none. It gets a second cell, or with several
    /// stars a shortest path to each of the nearest others.
    fn plant(&mut self, region: usize, random: &mut Random) -> Option<()> {
        self.add((self.solution & self.holes).pop()?, region);
        let goals = if self.layout.stars > 1 { self.solution } else { self.holes - self.solution };
        for _ in 1..self.layout.stars.max(2) {
            // Breadth first. Each entry is a cell, and the path that leads to it.
            let mut paths =
                Vec::from_iter(self.cells(region).iter().map(|cell| (cell, Set::EMPTY)));
            let (mut unseen, mut next) = (self.holes, 0);
            let path: Set<W> = loop {
                let &(end, path) = paths.get(next)?;
                if path.contains(end) && goals.contains(end) {
                    break path;
                }
                let mut steps =
                    Vec::from_iter(self.beside(end).filter(|&cell| unseen.contains(cell)));
                steps.shuffle(random);
                paths.extend(steps.iter().map(|&cell| (cell, path.with(cell))));
                (unseen, next) = (unseen - steps.into_iter().collect(), next + 1);
            };
            path.iter().for_each(|cell| self.add(cell, region));
        }
        self.has_room(region).then_some(())
    }

    fn deduced(&self, is_enough: &dyn Fn(&State<W>) -> bool) -> State<W> {
        let mut state = self.layout.start(self.layout.all() - self.holes, Set::EMPTY);
        self.layout.deduce(&mut state, self.most, is_enough);
        state
    }

    /// Each hole with each region beside it.
    fn frontier(&self) -> Vec<(usize, usize)> {
        let pairs = self.holes.iter().flat_map(|hole| self.beside(hole).map(move |at| (hole, at)));
        let pairs = pairs.filter(|&(_, cell)| !self.holes.contains(cell));
        pairs.map(|(hole, cell)| (hole, self.region_of(cell))).collect()
    }

    fn has_room(&self, region: usize) -> bool {
        100 * (self.cells(region).len() + 1) <= LARGEST_SHARE * self.layout.side.pow(2)
    }

    /// Lets holes join regions, in random order, until none can.
    fn spread(&mut self, random: &mut Random) {
        // More cells never help the deductions, so no pair needs a second try.
        let (mut frontier, mut tried) = (self.frontier(), vec![Set::<W>::EMPTY; self.layout.side]);
        while !frontier.is_empty() {
            // Small regions come first, or one would soon wall the others in.
            let picks = (0..3).map(|_| random.random_range(0..frontier.len()));
            let pick = picks.min_by_key(|&pick| self.cells(frontier[pick].1).len()).unwrap_or(0);
            let (hole, region) = frontier.swap_remove(pick);
            if !(self.holes - tried[region]).contains(hole) || !self.has_room(region) {
                continue;
            }
            tried[region] = tried[region].with(hole);
            self.add(hole, region);
            let state = self.deduced(&|state| !state.free.contains(hole));
            match state.free.contains(hole) {
                true => self.remove(hole),
                false => frontier.extend(self.beside(hole).map(|cell| (cell, region))),
            }
        }
    }

    /// The draft with a hole forced into a region, unless no cells can make way for it.
    fn forced(&self, random: &mut Random) -> Option<Self> {
        let ((hole, region), mut next) = (*self.frontier().choose(random)?, self.clone());
        next.add(hole, region);
        if !self.has_room(region) {
            next.prune(self.cells(region), random)?;
        }
        let mut state = next.deduced(&|_| false);
        while !state.is_solved() {
            next.prune(state.free.without(hole), random)?;
            state.free = state.free - next.holes;
            next.layout.deduce(&mut state, self.most, &|_| false);
        }
        next.spread(random);
        Some(next)
    }

    /// Makes a hole of one of these cells, and of all that it alone joins to its region's queens.
    fn prune(&mut self, cells: Set<W>, random: &mut Random) -> Option<()> {
        let mut cells = Vec::from_iter((cells - self.solution).iter());
        cells.shuffle(random);
        let lost = cells.into_iter().find_map(|cell| {
            let own = self.cells(self.region_of(cell));
            let mut reached = Set::<W>::from_iter((own & self.solution).pop());
            let mut unseen = (own - reached).without(cell);
            while let Some(next) = reached.pop() {
                let new = unseen & self.beside(next).collect();
                (reached, unseen) = (reached | new, unseen - new);
            }
            let is_viable = (unseen & self.solution).is_empty() && (own - unseen).len() > 2;
            is_viable.then(|| unseen.with(cell))
        })?;
        lost.iter().for_each(|cell| self.remove(cell));
        Some(())
    }
}
