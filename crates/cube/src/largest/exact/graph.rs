//! Which cells attack which, as bit sets, and the bound that cliques give.
//!
//! A clique is a set of cells that all attack each other, so it holds at most one queen. Lines are
//! cliques, and so are the corners of a sub-cube and a cell with its neighbours along the axes.
//!
//! A greedy *clique cover* of the free cells thus bounds their queens. It is the colouring bound of
//! maximum-clique solvers, on the complement graph. What they call *MaxSAT reasoning* lowers it:
//! read each clique as the clause "one of these cells has a queen", and find by unit propagation a
//! set of clauses that cannot all hold.

use queens_board::Board;
use queens_general::set::Set;

use crate::largest::orbits::Stabilizer;
use crate::space::{Point, Space};

/// The cells as vertices, in the order in which cliques take them.
pub(super) struct Graph<const WORDS: usize> {
    pub(super) space: Space,
    pub(super) points: Vec<Point>,
    pub(super) vertex_of_cell: Vec<usize>,
    /// The vertices that each attacks; not itself.
    pub(super) attacks: Vec<Set<WORDS>>,
    /// Whether prices save more time than they cost. On the square, and in small cubes, they do not.
    pub(super) is_priced: bool,
}

/// The block of 2×2×…×2 cells that holds a cell, after its depth below the faces. Blocks are laid
/// from the faces inwards and taken in that order, which leaves the centre to branch on.
fn block_of(space: &Space, cell: u32) -> (u32, [(u32, bool); Board::MAX_DIM]) {
    let from_face = |x: u32| (x.min(space.side - 1 - x) / 2, 2 * x >= space.side);
    let block = space.point(cell).map(from_face);
    (block.iter().map(|(depth, _)| depth).sum(), block)
}

impl<const WORDS: usize> Graph<WORDS> {
    pub(super) fn new(space: Space) -> Self {
        let mut scratch = Vec::new();
        let mut cells: Vec<u32> = (0..space.cells).collect();
        cells.sort_by_cached_key(|&cell| block_of(&space, cell));
        let mut vertex_of_cell = vec![0; cells.len()];
        (0..).zip(&cells).for_each(|(vertex, &cell)| vertex_of_cell[cell as usize] = vertex);
        let attacks = cells.iter().map(|&cell| {
            space.attacked(cell, &mut scratch).iter().map(|&c| vertex_of_cell[c as usize]).collect()
        });
        let (attacks, points) =
            (attacks.collect(), cells.iter().map(|&c| space.point(c)).collect());
        let is_priced = space.dim > 2 && space.cells > 7 * 7 * 7;
        Self { space, points, vertex_of_cell, attacks, is_priced }
    }

    pub(super) fn cell(&self, vertex: usize) -> u32 {
        self.space.cell(&self.points[vertex])
    }

    pub(super) fn set(&self, cells: &[u32]) -> Set<WORDS> {
        cells.iter().map(|&cell| self.vertex_of_cell[cell as usize]).collect()
    }

    pub(super) fn all(&self) -> Set<WORDS> {
        (0..self.points.len()).collect()
    }

    /// The images of a vertex that are among these.
    pub(super) fn orbit(&self, group: &Stabilizer, vertex: usize, among: Set<WORDS>) -> Set<WORDS> {
        let key = group.key(&self.points[vertex]);
        among.iter().filter(|&other| group.key(&self.points[other]) == key).collect()
    }

    /// Takes a clique out of `rest`, greedily.
    #[inline(always)]
    fn take_clique(&self, rest: &mut Set<WORDS>) -> Set<WORDS> {
        let (mut clique, mut fitting) = (Set::EMPTY, *rest);
        while let Some(vertex) = fitting.first() {
            clique.insert(vertex);
            fitting = fitting & self.attacks[vertex];
        }
        *rest = *rest - clique;
        clique
    }

    /// A number of queens that the cells cannot exceed.
    pub(super) fn bound(&self, mut free: Set<WORDS>) -> usize {
        std::iter::from_fn(|| (!free.is_empty()).then(|| self.take_clique(&mut free))).count()
    }

    /// Cells of which any `wanted` queens on the `free` ones must use one. Each other cell outside
    /// the cliques goes to `refuted`, with the number of them that it has spent.
    #[inline(always)]
    pub(super) fn unavoidable(
        &self,
        free: Set<WORDS>,
        wanted: usize,
        cliques: &mut Vec<Set<WORDS>>,
        mut refuted: impl FnMut(usize, usize),
    ) -> Set<WORDS> {
        let mut rest = free;
        cliques.clear();
        while cliques.len() + 1 < wanted && !rest.is_empty() {
            cliques.push(self.take_clique(&mut rest));
        }
        let mut unspent = &mut cliques[..];
        for vertex in rest.drain() {
            if let Some(spent) = self.refute(vertex, unspent) {
                unspent = &mut unspent[spent..];
                rest.remove(vertex);
                refuted(vertex, spent);
            }
        }
        rest
    }

    /// Unit propagation from a queen on the vertex: a clique with one cell left must have its queen
    /// there, and one with none is a conflict. Then the vertex and the cliques used hold no more
    /// queens than there are such cliques. These go to the front, and their number is returned,
    /// since they may serve for no other vertex.
    #[inline(always)]
    fn refute(&self, vertex: usize, cliques: &mut [Set<WORDS>]) -> Option<usize> {
        let mut attacked = self.attacks[vertex];
        let (mut forced, mut next) = (0, 0);
        while next < cliques.len() {
            let open = cliques[next] - attacked;
            if open.len() > 1 {
                next += 1;
                continue;
            }
            cliques.swap(forced, next);
            forced += 1;
            let Some(queen) = open.first() else { return Some(forced) };
            attacked = attacked | self.attacks[queen];
            next = forced;
        }
        None
    }
}
