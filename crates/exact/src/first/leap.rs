//! A witness that confirms many rows at once.
//!
//! The first solution begins as the greedy placement does, where each row takes its first free
//! column, for about a third of its rows. One solution with that start saves a search for each.

use queens_board::Result;
use queens_job::Control;

use super::State;
use super::run::spots_after;
use crate::local::{Cell, Gap};
use crate::relax::{Best, Purpose, Quota, Search, Spot};

/// What one start gets, before a shorter one is tried.
const NODES_EACH: u64 = 2000;

/// A solution that goes on greedily after the proved rows. The spots are all cells of the board.
pub(super) fn witness(
    side: usize,
    spots: &[Spot],
    state: &mut State,
    control: &Control,
) -> Result<Option<Best>> {
    let mut greedy = Vec::from_iter(state.proved());
    let first_free =
        |queens: &[Cell]| Gap::new(side, queens.iter().copied(), []).free_cells().next();
    while let Some(cell) = first_free(&greedy).filter(|cell| cell.0 as usize == greedy.len()) {
        greedy.push(cell);
    }
    let search_after = |rows: usize| {
        let mut search = Search::<0>::new(spots, Purpose::Fit, 0).with_sums(true);
        search.add(spots_after(side, &greedy[..rows]).into_iter(), Quota::queens(side), control);
        search
    };
    let is_promising = |&rows: &usize| search_after(rows).odds().is_some_and(|odds| odds > 0.0);
    let lengths = Vec::from_iter(state.prefix.len() + 1..=greedy.len());
    for &rows in lengths[..lengths.partition_point(is_promising)].iter().rev() {
        let mut search = search_after(rows);
        while !search.is_finished() && search.nodes < NODES_EACH && !control.is_stopped() {
            search.advance(control)?;
        }
        state.nodes = state.nodes.saturating_add(search.nodes);
        if search.best.is_some() || control.is_stopped() {
            return Ok(search.best);
        }
    }
    Ok(None)
}
