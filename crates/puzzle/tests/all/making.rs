//! What is promised of a new puzzle.

use std::collections::BTreeSet;

use queens_board::{Board, ErrorKind, Placement, Status};
use queens_job::Control;
use queens_puzzle::Difficulty::{Easy, Expert, Hard, Medium};
use queens_puzzle::{Kind, Made, Puzzle, Recipe};

use crate::plain::{Cell, flat, solutions};
use crate::recipe;

fn made(recipe: Recipe, count: usize) -> Vec<Made> {
    let (all, status) = recipe.make(count, &Control::new().with_threads(1)).unwrap();
    assert_eq!((all.len(), status), (count, Status::Complete));
    for Made { given, solution, difficulty, .. } in &all {
        let explanation = Puzzle::new(given.clone()).unwrap().explain(&Control::new()).unwrap();
        assert_eq!(explanation.solution.as_ref(), Some(solution));
        assert_eq!(explanation.difficulty, Some(*difficulty));
        assert!(
            recipe.difficulty.is_none_or(|asked| asked == *difficulty) && *difficulty != Expert
        );
        assert!(recipe.side > 9 || solutions(given) == [flat(solution)]);
    }
    all
}

fn regions(board: &Board) -> Vec<Vec<Cell>> {
    let own =
        |region| board.slice_cells().filter(|cell| board.region(cell) == Some(region)).collect();
    (1..=board.side()).map(own).collect()
}

fn is_connected(cells: &[Cell]) -> bool {
    let (mut reached, mut others) = (vec![cells[0]], cells[1..].to_vec());
    while let Some([row, column]) = reached.pop() {
        reached
            .extend(others.extract_if(.., |at| at[0].abs_diff(row) + at[1].abs_diff(column) == 1));
    }
    others.is_empty()
}

#[test]
fn regions_are_connected_and_of_fair_sizes() {
    for (side, stars, count) in [(5, 1, 10), (8, 1, 30), (11, 1, 5), (13, 1, 2), (10, 2, 1)] {
        for difficulty in [Easy, Medium, Hard] {
            let mut recipe = recipe(Kind::Regions, side, Some(difficulty));
            recipe.stars = stars;
            for Made { given, .. } in made(recipe, count) {
                assert!(given.queens.is_empty() && given.board.blocked().is_empty());
                assert_eq!(given.board.stars(), stars);
                for cells in regions(&given.board) {
                    assert!(cells.len() >= 2 && 100 * cells.len() <= 35 * side * side);
                    assert!(is_connected(&cells));
                }
            }
        }
    }
}

#[test]
fn no_given_queen_could_be_left_out() {
    for difficulty in [Easy, Medium, Hard] {
        for Made { given, .. } in made(recipe(Kind::Queens, 9, Some(difficulty)), 10) {
            for left_out in flat(&given.queens) {
                let others = flat(&given.queens).into_iter().filter(|&cell| cell != left_out);
                assert!(
                    solutions(&Placement::new(given.board.clone(), others.collect())).len() > 1
                );
            }
        }
    }
}

#[test]
fn a_batch_has_no_repeats_even_turned_or_mirrored() {
    // These boards have so few puzzles that repeats would be certain.
    for (kind, side, count) in [(Kind::Regions, 5, 400), (Kind::Queens, 8, 100)] {
        let mut seen = BTreeSet::new();
        for Made { given, .. } in made(recipe(kind, side, None), count) {
            let mut groups = [regions(&given.board), vec![flat(&given.queens)]].concat();
            let images = (0..8).map(|step| {
                for [row, column] in groups.iter_mut().flatten() {
                    // A quarter turn, or after four of them a mirror.
                    (*row, *column) =
                        (*column, if step == 4 { *row } else { side as u32 + 1 - *row });
                }
                BTreeSet::from_iter(groups.iter().map(|cells| BTreeSet::from_iter(cells.clone())))
            });
            assert!(seen.insert(images.min()));
        }
    }
}

#[test]
fn a_seed_fixes_the_batch_on_any_threads() {
    let mut recipe = recipe(Kind::Regions, 7, None);
    let first = made(recipe, 60);
    assert_eq!(recipe.make(50, &Control::new().with_threads(3)).unwrap().0, first[..50]);
    recipe.seed = 1;
    assert!(made(recipe, 60).iter().all(|other| !first.contains(other)));
}

#[test]
fn what_cannot_be_made_is_refused() {
    let control = Control::new();
    let refusal = |recipe: Recipe, count| recipe.make(count, &control).unwrap_err();
    for side in [0, 1, 3, 33] {
        assert_eq!(refusal(recipe(Kind::Regions, side, None), 1).kind(), ErrorKind::Limit);
    }
    let four = recipe(Kind::Queens, 4, None);
    assert!(
        refusal(recipe(Kind::Queens, 4, Some(Hard)), 1)
            .to_string()
            .contains("no hard queens puzzle")
    );
    assert!(refusal(four, 2).to_string().ends_with("could be made: only 1"));
    assert!(refusal(four, usize::MAX).to_string().contains("limit"));
    assert_eq!(refusal(recipe(Kind::Queens, 4, Some(Expert)), 1).kind(), ErrorKind::Input);
    control.stop();
    assert_eq!(four.make(1, &control), Ok((Vec::new(), Status::Stopped)));
}
