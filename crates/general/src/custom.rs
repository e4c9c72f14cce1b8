//! Solves a board that a user defines.

use queens_board::{CustomBoard, Error, Result, Status, bail};
use queens_job::{Control, Options};
use queens_problem::{Count, Problem};

use super::graph::{Graph, Line};
use super::kernel::Order;
use super::set::Spots;
use super::solver::Solver;

/// An orbit then has at most 2¹⁶ subsets.
const MAX_GROUP: usize = 16;

/// A board of your own: numbered cells, lines that hold at most one or exactly one piece, and pairs
/// of cells that may not both be used. A cell that the board lacks is an error once it is solved.
///
/// Give the lines family by family, such as all rows and then all columns. The solver prunes by
/// runs of lines that share no cell.
///
/// ```
/// use queens_general::Rules;
/// use queens_job::{Control, Options};
///
/// // Three rooks on three rows of three cells, but none in the first corner together with the last.
/// let mut rules = Rules::new(9, 3);
/// (0..3).for_each(|row| rules.exactly_one(3 * row..3 * row + 3));
/// (0..3).for_each(|column| rules.at_most_one((column..9).step_by(3)));
/// rules.not_both(0, 8);
/// assert_eq!(rules.count(&Options::default(), &Control::new())?.total(), Some(5));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules(CustomBoard);

impl From<CustomBoard> for Rules {
    fn from(stored: CustomBoard) -> Self {
        Self(stored)
    }
}

impl Rules {
    /// So many pieces on so many cells, which are numbered from 0.
    pub fn new(cells: usize, pieces: usize) -> Self {
        Self(CustomBoard { cells, pieces, ..CustomBoard::default() })
    }

    /// These cells hold at most one piece.
    pub fn at_most_one(&mut self, cells: impl IntoIterator<Item = usize>) {
        self.0.lines.push((cells.into_iter().collect(), false));
    }

    /// These cells hold exactly one piece.
    pub fn exactly_one(&mut self, cells: impl IntoIterator<Item = usize>) {
        self.0.lines.push((cells.into_iter().collect(), true));
    }

    /// These two cells do not both hold a piece.
    pub fn not_both(&mut self, first: usize, second: usize) {
        self.0.pairs.push([first, second]);
    }

    /// A map that keeps the rules, as the image of each cell in turn. It makes a count faster. One
    /// that does not keep them is an error, as are maps that generate more than 16.
    pub fn symmetry(&mut self, images: impl IntoIterator<Item = usize>) {
        self.0.symmetries.push(images.into_iter().collect());
    }

    /// Only the first placement of each class under the symmetries.
    #[must_use]
    pub fn unique(self) -> Self {
        Self(CustomBoard { unique: true, ..self.0 })
    }

    /// Whether pieces on these cells are a placement. It shares no code with the solver.
    pub fn allows(&self, cells: &[usize]) -> bool {
        self.0.allows(cells)
    }

    /// Counts the placements. It is a job, whose checkpoint holds these rules.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        let problem = Problem::RulesCount { rules: Box::new(self.0.clone()) };
        Solver::new(&self.graph()?, self.0.unique).count(problem, false, options, control)
    }

    /// Hands `visit` each placement as its sorted cells, until it returns false. Their order is the
    /// same on any number of threads.
    ///
    /// The status is [`Status::Complete`], or [`Status::Stopped`] if the control ended the list.
    pub fn list(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[usize]) -> bool,
    ) -> Result<Status> {
        let checked = |cells: &[usize]| match self.0.allows(cells) {
            true => Ok(cells.to_vec()),
            false => Err(Error::self_check("a listed placement breaks the rules")),
        };
        let visit = &mut |batch: Vec<Vec<usize>>| batch.iter().all(|cells| visit(cells));
        Solver::new(&self.graph()?, self.0.unique).list(Order::Decided, control, &checked, visit)
    }

    fn graph(&self) -> Result<Graph> {
        let mut graph = Graph::new(self.0.cells, self.0.pieces)?;
        let in_lines = self.0.lines.iter().flat_map(|(cells, _)| cells);
        if let Some(cell) =
            in_lines.chain(self.0.pairs.as_flattened()).find(|&&cell| cell >= self.0.cells)
        {
            let cells = self.0.cells;
            bail!("there is no cell {cell}: the board has {cells}");
        }
        for &[first, second] in &self.0.pairs {
            if first == second {
                bail!("a pair has cell {first} twice");
            }
            graph.conflicts[first].insert(second);
            graph.conflicts[second].insert(first);
        }
        // Each run of lines that share no cell, with all their cells.
        let mut runs: Vec<(Vec<Spots>, Spots)> = Vec::new();
        for (cells, is_exact) in &self.0.lines {
            let line = graph.set(cells.iter().copied());
            graph.join(&line, &line);
            graph.exact.extend(is_exact.then(|| line.clone()));
            match runs.last_mut().filter(|(_, covered)| !line.iter().any(|at| covered.contains(at)))
            {
                _ if cells.is_empty() => {}
                Some((lines, covered)) => {
                    covered.add(&line);
                    lines.push(line);
                }
                None => runs.push((vec![line.clone()], line)),
            }
        }
        graph.symmetries = self.group(&graph)?;
        // The runs with the fewest lines, once each cell that they lack is a line of its own.
        runs.push((Vec::new(), graph.set([])));
        runs.sort_by_key(|(lines, covered)| lines.len() + self.0.cells - covered.len());
        let families = runs.into_iter().take(super::graph::MAX_FAMILIES).map(|(lines, covered)| {
            let alone = (0..self.0.cells).filter(|&cell| !covered.contains(cell));
            let lines = lines.into_iter().chain(alone.map(|cell| graph.set([cell])));
            lines.map(|spots| Line { spots, cost: 0 }).collect()
        });
        graph.watch(families.collect());
        let full = graph.families.iter().filter(|lines| lines.len() == graph.pieces).flatten();
        graph.exact.retain(|exact| !full.clone().any(|line| line.spots == *exact));
        Ok(graph)
    }

    /// All products of the symmetries but the identity.
    fn group(&self, graph: &Graph) -> Result<Vec<Vec<usize>>> {
        let mut group = vec![Vec::from_iter(0..self.0.cells)];
        for (number, map) in (1..).zip(&self.0.symmetries) {
            let mut images = map.clone();
            images.sort_unstable();
            if images != group[0] {
                bail!("symmetry {number} does not permute the cells");
            } else if !graph.is_kept_by(map) {
                bail!("symmetry {number} does not keep the rules");
            }
        }
        for index in 0..MAX_GROUP {
            for map in &self.0.symmetries {
                let Some(first) = group.get(index) else { break };
                let product = Vec::from_iter(first.iter().map(|&cell| map[cell]));
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            if group.len() > MAX_GROUP {
                bail!(Limit, "the symmetries generate more than the limit of {MAX_GROUP}");
            }
        }
        Ok(group.split_off(1))
    }
}
