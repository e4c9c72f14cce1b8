//! Branch and bound below one open node, for a limited number of nodes.
//!
//! # Orbital branching
//!
//! At each node, let G be the symmetries that fix each queen so far. **The free cells are closed
//! under G.** That holds at the root. A branch puts a queen on a cell v, and takes away what v
//! attacks, which the symmetries that also fix v preserve. The later branches of the node lose the
//! whole orbit of v under G, so their cells stay closed too.
//!
//! No size is lost: a placement with a queen anywhere on that orbit has an image under G with one on
//! v, and this image lies on the same free cells.
//!
//! # Counting
//!
//! Let the orbit have n cells, and let t(P) of a placement's queens stand on it. Share each
//! placement out equally among those t(P) queens. By symmetry every cell of the orbit then gets the
//! same total, so for any weight w that G preserves,
//!
//! ```text
//!     Σ w(P) over the P that meet the orbit  =  Σ w(P) · n / t(P) over the P that hold v
//! ```
//!
//! The new weight w · n / t is preserved by the symmetries that fix v too, since they keep the
//! orbit. So the rule applies again in the branch, and a placement that is met counts for the
//! product of n / t over all the orbits on its way. Each t counts the queens of the whole placement,
//! later ones too. Once G is trivial, the factors are 1. On two small squares:
//!
//! | Side | Placement met | Orbit of the first queen | Of the second | Weight |
//! | --- | --- | --- | --- | --- |
//! | 3 | (1,1) (2,3) | The corners: n = 4, t = 1 | (2,3) and (3,2): n = 2, t = 1 | 8 |
//! | 4 | (1,2) (2,4) (3,1) (4,3) | The 8 cells beside corners: t = 4 | G is trivial | 2 |

use queens_board::Result;
use queens_general::set::Set;
use queens_job::simd::vectorized;
use queens_job::{Control, bitmap};
use queens_problem::Ask;

use super::fraction::Fraction;
use super::graph::Graph;
use super::prices::Prices;
use super::state::{Open, State};
use crate::largest::orbits::Stabilizer;

pub(super) struct Explorer<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    control: &'a Control,
    ask: Ask,
    most_nodes: u64,
    queens: Vec<usize>,
    /// The orbit that each of the first queens stands for.
    orbits: Vec<Set<WORDS>>,
    cliques: Vec<Set<WORDS>>,
    /// What has been found below the open node, and what is left to do there, the deepest first.
    found: State,
}

impl<'a, const WORDS: usize> Explorer<'a, WORDS> {
    /// It looks for more queens than the `best` have, or for as many if they are to be counted.
    pub(super) fn new(
        graph: &'a Graph<WORDS>,
        control: &'a Control,
        ask: Ask,
        best: &[u32],
    ) -> Self {
        let (queens, orbits, cliques) = Default::default();
        let found = State { best: best.to_vec(), ..State::default() };
        Self { graph, control, ask, most_nodes: 0, queens, orbits, cliques, found }
    }

    pub(super) fn run(mut self, open: &Open, most_nodes: u64) -> Result<State> {
        let graph = self.graph;
        let mut symmetry = Some(Stabilizer::of_nothing(graph.space));
        for &cell in &open.queens {
            let vertex = graph.vertex_of_cell[cell as usize];
            self.queens.push(vertex);
            self.orbits.extend(symmetry.map(|s| graph.orbit(&s, vertex, graph.all())));
            symmetry = symmetry.and_then(|symmetry| symmetry.fixing(&graph.points[vertex]));
        }
        let free = graph.set(&bitmap::decode(&open.free, graph.points.len())?);
        let prices = graph.is_priced.then(|| Prices::new(graph.points.len()));
        self.most_nodes = most_nodes;
        self.explore(free, symmetry.as_ref(), prices)?;
        Ok(self.found)
    }

    /// Searches the placements that add at least one of the `free` cells.
    fn explore(
        &mut self,
        mut free: Set<WORDS>,
        symmetry: Option<&Stabilizer>,
        mut prices: Option<Prices>,
    ) -> Result<()> {
        self.found.nodes += 1;
        let graph = self.graph;
        let least = self.found.best.len() + usize::from(self.ask == Ask::One);
        let wanted = least.saturating_sub(self.queens.len());
        let cliques = &mut self.cliques;
        let branches = vectorized!(self.control.engine, _simd => graph.unavoidable(free, wanted, cliques, |_, _| ()));
        while let Some(vertex) = (branches & free).last() {
            let priced = prices.as_mut().map(|own| own.bound(graph, free, wanted, self.control));
            if priced.is_some_and(|bound| bound < wanted) {
                break;
            }
            let orbit = symmetry.map(|symmetry| graph.orbit(symmetry, vertex, free));
            free.remove(vertex);
            self.queens.push(vertex);
            self.orbits.extend(orbit);
            let left = free - graph.attacks[vertex];
            if left.is_empty() {
                self.record()?;
            } else {
                let narrower = symmetry.and_then(|symmetry| symmetry.fixing(&graph.points[vertex]));
                self.explore(left, narrower.as_ref(), prices.clone())?;
            }
            self.queens.pop();
            if let Some(orbit) = orbit {
                self.orbits.pop();
                free = free - orbit;
            }
            // In large cubes a single node takes many milliseconds.
            let is_late = (WORDS > 12 || prices.is_some()) && self.control.is_stopped();
            if (self.found.nodes >= self.most_nodes || is_late) && !(branches & free).is_empty() {
                self.leave_open(free, priced.unwrap_or_else(|| graph.bound(free)));
                break;
            }
        }
        Ok(())
    }

    fn cells(&self) -> Vec<u32> {
        self.queens.iter().map(|&vertex| self.graph.cell(vertex)).collect()
    }

    fn leave_open(&mut self, free: Set<WORDS>, bound: usize) {
        let graph = self.graph;
        self.found.frontier.push(Open {
            queens: self.cells(),
            free: bitmap::encode(free.iter().map(|vertex| graph.cell(vertex)), graph.points.len()),
            bound: self.queens.len() + bound,
        });
    }

    fn record(&mut self) -> Result<()> {
        if self.queens.len() > self.found.best.len() {
            self.found.offer(&self.cells());
        }
        if self.queens.len() < self.found.best.len() || self.ask == Ask::One {
            return Ok(());
        } else if self.ask == Ask::List {
            self.found.classes.push(self.cells());
        }
        let met = |orbit: &Set<WORDS>| self.queens.iter().filter(|&&at| orbit.contains(at)).count();
        let images = self.orbits.iter().map(|orbit| orbit.len() as u128).product();
        let meetings = self.orbits.iter().map(|orbit| met(orbit) as u128).product();
        self.found.count.add(Fraction::new(images, meetings))
    }
}
