//! Moves a search for the first solution on, one column at a time.

use queens_board::Result;
use queens_job::Control;
use queens_job::bitmap::{decode, encode};

use super::{State, Subproblem, leap};
use crate::local::{Cell, Gap, LocalSearch};
use crate::relax::{Best, Purpose, Quota, Search, Spot};

/// Every cell of the board, row by row.
pub(super) fn all_spots(side: usize) -> Vec<Spot> {
    let row = |row| (0..side as u32).map(move |column| Spot::free((row, column)));
    (0..side as u32).flat_map(row).collect()
}

/// The spots of some queens, and those that they leave free.
pub(super) fn spots_after(side: usize, queens: &[Cell]) -> Vec<u32> {
    let gap = Gap::new(side, queens.iter().copied(), []);
    let cells = queens.iter().copied().chain(gap.free_cells());
    cells.map(|(row, column)| row * side as u32 + column).collect()
}

pub(super) struct Run<'a> {
    side: usize,
    spots: &'a [Spot],
    has_sums: bool,
    /// The next column's search, if it has paused.
    search: Option<Search<'a, 0>>,
    control: &'a Control,
}

/// Whether a search that has come to so many nodes is to store its frontier now.
pub(super) type Pause<'a> = &'a dyn Fn(u64) -> bool;

impl<'a> Run<'a> {
    pub(super) fn new(
        side: usize,
        spots: &'a [Spot],
        has_sums: bool,
        control: &'a Control,
    ) -> Self {
        control.begin_stage("fixing rows", 0, 0);
        Self { side, spots, has_sums, search: None, control }
    }

    /// Works on the next column. False when there is none, or the control has stopped.
    pub(super) fn step(&mut self, state: &mut State, pause: Pause) -> Result<bool> {
        if state.is_final(self.side) || self.control.is_stopped() {
            return Ok(false);
        } else if state.is_confirmed() {
            state.prefix.push(state.refuted + 1);
            state.refuted = 0;
            // The local search confirms the rows before this one at once.
            if self.has_sums && state.prefix.len() == self.side / 10 {
                let found = leap::witness(self.side, self.spots, state, self.control)?;
                found.into_iter().for_each(|solution| state.witness = self.columns(solution));
            }
        } else if state.frontier.is_some() || self.begin_column(state) {
            self.search(state, pause)?;
            if state.is_exhausted() {
                (state.frontier, state.refuted) = (None, state.refuted + 1);
            }
        }
        Ok(true)
    }

    fn columns(&self, mut solution: Best) -> Vec<u32> {
        solution.spots.sort_unstable();
        solution.spots.iter().map(|&spot| self.spots[spot as usize].column + 1).collect()
    }

    /// Refutes the next column or finds it a witness, if that is easy. True if it needs a search.
    fn begin_column(&self, state: &mut State) -> bool {
        let next = (state.prefix.len() as u32, state.refuted);
        let attacks =
            |(row, column): Cell| column == next.1 || column.abs_diff(next.1) == next.0 - row;
        if state.proved().any(attacks) {
            state.refuted += 1;
            return false;
        }
        let queens = Vec::from_iter(state.proved().chain([next]));
        let gap = Gap::new(self.side, queens.iter().copied(), []);
        let mut local = LocalSearch::new(&gap, 0, self.control);
        if local.run(4 * gap.rows.len().pow(2) as u64) {
            let queens = queens.into_iter().chain(local.queens());
            state.witness = queens.map(|(_, column)| column + 1).collect();
            return false;
        }
        let cells = spots_after(self.side, &queens).into_iter();
        state.frontier = Some(vec![Subproblem::Cells(encode(cells, self.spots.len()))]);
        true
    }

    /// Searches the state's frontier until it is empty, a witness takes its place, or it pauses.
    pub(super) fn search(&mut self, state: &mut State, pause: Pause) -> Result<()> {
        let paused = self.search.take();
        let Some(mut search) =
            paused.map_or_else(|| self.load(state), |search| Ok(Some(search)))?
        else {
            return Ok(());
        };
        while !search.is_finished() {
            let (rows, column) = (state.prefix.len(), state.refuted + 1);
            self.control.set_note(format!(
                "{rows} of {} proved, trying column {column}, {} nodes",
                self.side, state.nodes
            ));
            self.control.set_nodes(state.nodes);
            let before = search.nodes;
            search.advance(self.control)?;
            state.nodes = state.nodes.saturating_add(search.nodes - before);
            if !search.is_finished() && (self.control.is_stopped() || pause(search.nodes)) {
                state.frontier = Some(self.subproblems(&search));
                self.search = Some(search);
                return Ok(());
            }
        }
        state.frontier = search.best.is_none().then(Vec::new);
        if let Some(solution) = search.best {
            state.witness = self.columns(solution);
        }
        Ok(())
    }

    /// The state's frontier in about so many parts, the largest first. They depend on the stored
    /// frontier alone, unless the control has stopped.
    pub(super) fn divide(&mut self, state: &State, parts: usize) -> Result<Vec<Subproblem>> {
        self.search = None;
        let Some(mut search) = self.load(state)? else { return Ok(Vec::new()) };
        search.divide(parts, self.control);
        Ok(self.subproblems(&search))
    }

    /// `None` if the control stops it, since a part of the frontier must never pass for all of it.
    fn load(&self, state: &State) -> Result<Option<Search<'a, 0>>> {
        let mut search = Search::<0>::new(self.spots, Purpose::Fit, 0).with_sums(self.has_sums);
        for (bitmap, sums) in state.frontier.iter().flatten().map(Subproblem::parts) {
            if self.control.is_stopped() {
                return Ok(None);
            }
            let cells = decode(bitmap, self.spots.len())?;
            search.add_under(cells.into_iter(), sums, Quota::queens(self.side), self.control);
        }
        Ok(Some(search))
    }

    fn subproblems(&self, search: &Search<0>) -> Vec<Subproblem> {
        let stored = |(cells, sums): (_, Vec<_>)| match encode(cells, self.spots.len()) {
            cells if sums.is_empty() => Subproblem::Cells(cells),
            cells => Subproblem::WithSums { cells, sums },
        };
        search.frontier().map(stored).collect()
    }
}
