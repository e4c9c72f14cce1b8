//! The second path: plain backtracking on lists of spots. It shares only the graph with the kernel.

use queens_job::count::BACKTRACKING;
use queens_job::{Control, Tally};

use super::graph::{Graph, Node};

/// The node's placements. The number means nothing if the control has stopped.
pub(super) fn count(graph: &Graph, node: &Node, control: &Control) -> Tally {
    let lines = graph.families[0]
        .iter()
        .map(|line| Vec::from_iter(line.spots.iter().filter(|&spot| node.free.contains(spot))));
    let mut lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    lines.sort_by_key(Vec::len);
    Tally::by(BACKTRACKING, extend(graph, &lines, &mut node.chosen.clone(), control))
}

/// The ways to add the missing pieces, at most one from each line.
fn extend(graph: &Graph, lines: &[Vec<usize>], chosen: &mut Vec<usize>, control: &Control) -> u128 {
    let missing = graph.pieces - chosen.len();
    if missing == 0 {
        let rooks = chosen.iter().filter(|&&spot| graph.rooks.0.contains(spot)).count();
        let mut exact = graph.exact.iter();
        let is_met = exact.all(|line| chosen.iter().any(|&spot| line.contains(spot)));
        return (is_met && rooks == graph.rooks.1).into();
    }
    if lines.len() < missing || missing > 2 && control.is_stopped() {
        return 0;
    }
    let mut ways = extend(graph, &lines[1..], chosen, control);
    for &spot in &lines[0] {
        let is_left = |other: &usize| !graph.conflicts[spot].contains(*other);
        let left = lines[1..].iter().map(|line| line.iter().copied().filter(is_left).collect());
        let left = Vec::from_iter(left.filter(|line: &Vec<usize>| missing > 1 && !line.is_empty()));
        chosen.push(spot);
        ways += extend(graph, &left, chosen, control);
        chosen.pop();
    }
    ways
}
