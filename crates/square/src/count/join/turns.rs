//! The solutions that a turn of the board leaves as they are, for Burnside's lemma.

use queens_job::Control;

use super::plan::{Plan, Task};
use super::quadrant::{Quadrants, mirror_east_west, mirror_north_south, quarter_turn};

/// The pairs of a solution of the task and a turn by 90, 180 or 270 degrees that fixes it. No
/// mirror fixes a solution, since a queen attacks its mirror image. The number means nothing if
/// the control has stopped.
pub(super) fn fixed_by_turns(
    plan: &Plan,
    task: Task,
    quadrants: &Quadrants,
    control: &Control,
) -> u128 {
    let Task::Arms { keys: [greater, lesser], .. } = task else { return 0 };
    if greater != lesser {
        return 0;
    }
    // The first pairing is the one whose southern columns are the northern ones, turned.
    let pairing = &plan.pairings(task)[0];
    let half = &pairing.halves[0];
    let (mut sides, mut fixed) = (quadrants.on(half.columns, control), 0);
    for term in pairing.terms.iter().filter(|term| term.shares[0] == term.shares[1]) {
        let shares = &plan.shares[half.shares.clone()][term.shares[0].clone()];
        for share in shares.iter().take_while(|_| !control.is_stopped()) {
            // Placements that fit their own half turn, each with the lines that it then rules out.
            let mut fitting = |side: usize| {
                let words = sides[side].words(share.rows[side]);
                let turned =
                    words.iter().map(|&word| (word, mirror_north_south(mirror_east_west(word))));
                let fitting = turned.filter(|(word, turned)| word & (turned | half.blocked) == 0);
                fitting.map(|(word, turned)| word | turned).collect::<Vec<u64>>()
            };
            let (west, east) = (fitting(0), fitting(1));
            let partners = |word| east.iter().filter(|&other| word & other == 0).count();
            let mut count: usize = west.iter().map(partners).sum();
            if share.rows[0] == half.columns[1] {
                count += 2 * west.iter().filter(|&&word| word & quarter_turn(word) == 0).count();
            }
            fixed += u128::from(term.weight) * count as u128;
        }
    }
    fixed
}
