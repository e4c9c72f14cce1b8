//! The exact solver. Of the deductions it uses only the first, so it can confirm the others.
//!
//! It places forced queens, and branches on a cell of the house with the fewest. That is quickest
//! while solutions keep coming. When they do not, each node first solves the linear relaxation,
//! which either refutes it or names a likely cell.

use queens_board::{Placement, Result, Status};
use queens_general::set::Set;
use queens_job::{Batch, Control, Visit};
use rand::RngExt;

use crate::Puzzle;
use crate::layout::{Layout, State, sized};
use crate::make::Random;
use crate::relax::likeliest_cell;

/// The nodes since the last solution after which the relaxation is worth its time.
const PATIENCE: u32 = 500;

pub(crate) struct Backtracker<'a, const W: usize> {
    layout: &'a Layout<W>,
    control: &'a Control,
    /// Picks among the cells of a house, in place of the first.
    pub(crate) random: Option<&'a mut Random>,
    barren_nodes: u32,
}

impl<'a, const W: usize> Backtracker<'a, W> {
    pub(crate) fn new(layout: &'a Layout<W>, control: &'a Control) -> Self {
        Self { layout, control, random: None, barren_nodes: 0 }
    }

    /// Hands `visit` each solution. False if that or the control has ended the walk.
    fn walk(&mut self, mut state: State<W>, visit: &mut dyn FnMut(Set<W>) -> bool) -> bool {
        while self.layout.settle(&mut state, &mut |_, _| {}).is_ok() {
            if state.is_solved() {
                self.barren_nodes = 0;
                return visit(state.queens) && !self.control.is_stopped();
            }
            self.barren_nodes = self.barren_nodes.saturating_add(1);
            let cell = match self.barren_nodes {
                ..=PATIENCE => self.cell_of_smallest_house(&state),
                _ if self.control.is_stopped() => return false,
                _ => likeliest_cell(self.layout, &state),
            };
            let Some(cell) = cell else { break };
            let mut taken = state;
            self.layout.place(&mut taken, cell);
            if !self.walk(taken, visit) {
                return false;
            }
            state.free = state.free.without(cell);
        }
        true
    }

    fn cell_of_smallest_house(&mut self, state: &State<W>) -> Option<usize> {
        let (mut fewest, mut best) = (usize::MAX, Set::EMPTY);
        self.layout.find_in_open(state.open, |house| {
            let cells = state.free & self.layout.houses[house];
            let spare = cells.len() - usize::from(state.needs[house]);
            if spare < fewest {
                (fewest, best) = (spare, cells);
            }
            (spare <= 1).then_some(())
        });
        best.drain()
            .nth(self.random.as_mut().map_or(0, |random| random.random_range(0..best.len())))
    }

    /// Up to `most` solutions, at least one. `None` if the control stops it before that is settled.
    pub(crate) fn find(mut self, state: State<W>, most: usize) -> Option<Vec<Set<W>>> {
        (!self.control.is_stopped()).then_some(())?;
        let mut found = Vec::new();
        let is_whole = self.walk(state, &mut |queens| {
            found.push(queens);
            found.len() < most
        });
        (is_whole || found.len() == most).then_some(found)
    }
}

impl Puzzle {
    /// Up to `most` solutions, so that 2 tells whether one is unique. The status is
    /// [`Status::Complete`] if they are that many or all that exist, and otherwise [`Status::Stopped`].
    pub fn find(&self, most: usize, control: &Control) -> Result<(Vec<Placement>, Status)> {
        let mut found = Vec::new();
        let status = self.each_batch(control, &mut |batch| {
            found.extend(batch.placements().take(most - found.len()));
            found.len() < most
        })?;
        Ok((found, status))
    }

    /// Hands `visit` the solutions, until it returns false. The order depends on the
    /// puzzle alone. The status is [`Status::Stopped`] if the control ended the search.
    pub fn each_batch(&self, control: &Control, visit: Visit) -> Result<Status> {
        let (mut pending, mut handed, mut goes_on) = (Vec::new(), 0, Ok(true));
        let is_whole = sized!(self.given.board.side(), W => {
            let (layout, start) = Layout::<W>::of(&self.given);
            !control.is_stopped() && Backtracker::new(&layout, control).walk(start, &mut |queens| {
                goes_on = layout.checked(&self.given.board, queens).map(|found| {
                    pending.push(found);
                    // The first come at once, and later ones in batches that grow.
                    pending.len() <= (handed / 16).min(512) || {
                        handed += pending.len();
                        visit(Batch::of_flat(std::mem::take(&mut pending)))
                    }
                });
                goes_on == Ok(true)
            })
        });
        let goes_on = goes_on? && (pending.is_empty() || visit(Batch::of_flat(pending)));
        Ok(if goes_on && !is_whole { Status::Stopped } else { Status::Complete })
    }

    /// The number of solutions in which the first queens of the top and the bottom row are in these
    /// columns, from 0. `None` if the control stops it.
    pub fn count_part(&self, columns: [usize; 2], control: &Control) -> Option<u128> {
        let (side, mut count) = (self.given.board.side(), 0);
        sized!(side, W => {
            let (layout, mut state) = Layout::<W>::of(&self.given);
            for (row, column) in [0, side * (side - 1)].into_iter().zip(columns) {
                let (before, first) = (Set::from_iter(row..row + column), row + column);
                state.free = state.free - before;
                if state.free.contains(first) {
                    layout.place(&mut state, first);
                }
                if state.queens & before.with(first) != Set::EMPTY.with(first) {
                    return Some(0);
                }
            }
            let is_whole = Backtracker::new(&layout, control).walk(state, &mut |_| {
                count += 1;
                true
            });
            is_whole.then_some(count)
        })
    }
}
