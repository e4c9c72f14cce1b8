//! Random puzzles, and their solutions by plain backtracking.

use queens_board::{Board, Cells, Moves, Placement};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub type Cell = [u32; 2];

pub fn flat(cells: &Cells) -> Vec<Cell> {
    cells.iter().map(|cell| [cell[0], cell[1]]).collect()
}

/// Each in reading order, and all in lexicographic order.
pub fn solutions(given: &Placement) -> Vec<Vec<Cell>> {
    fn extend(given: &Placement, placed: &mut Vec<Cell>, all: &mut Vec<Vec<Cell>>) {
        let (board, stars) = (&given.board, given.board.stars());
        let row = (placed.len() / stars) as u32 + 1;
        if given.queens.iter().any(|cell| cell[0] < row && !placed.contains(&[cell[0], cell[1]])) {
            return;
        } else if row as usize > board.side() {
            return all.push(placed.clone());
        }
        let first = placed.last().filter(|last| last[0] == row).map_or(1, |last| last[1] + 1);
        for cell in (first..=board.side() as u32).map(|column| [row, column]) {
            let attacks = |other: &Cell| match [0, 1].map(|at| cell[at].abs_diff(other[at])) {
                [0..=1, 0..=1] => true,
                [down, across] => down == across && board.moves() == Moves::Queen,
            };
            let in_region =
                |other: &&Cell| board.has_regions() && board.region(*other) == board.region(&cell);
            if !placed.iter().any(attacks)
                && placed.iter().filter(|other| other[1] == cell[1]).count() < stars
                && placed.iter().filter(in_region).count() < stars
                && !board.blocked().iter().any(|blocked| blocked == cell)
            {
                placed.push(cell);
                extend(given, placed, all);
                placed.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(given, &mut Vec::new(), &mut all);
    all
}

/// Regions that spread from random cells.
pub fn grown(side: usize, stars: usize, seed: u64) -> Placement {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut labels = vec![None; side * side];
    let mut painted = rand::seq::index::sample(random, side * side, side).into_vec();
    painted.iter().for_each(|&cell| labels[cell] = Some(cell));
    while painted.len() < side * side {
        let from = *painted.choose(random).unwrap();
        let (down, across) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.random_range(0..4)];
        let row = (from / side).wrapping_add_signed(down);
        let column = (from % side).wrapping_add_signed(across);
        if row < side && column < side && labels[row * side + column].is_none() {
            labels[row * side + column] = labels[from];
            painted.push(row * side + column);
        }
    }
    let board = Board::square(side).unwrap().with_regions(labels.chunks(side)).unwrap();
    Placement::empty(board.with_stars(stars).unwrap())
}

/// Any small puzzle: regions with one or two stars, or queens. Some cells are blocked, and some queens
/// of a solution are given.
pub fn any_puzzle(seed: u64) -> Placement {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(!seed);
    let side = random.random_range(1..=8);
    let board = match seed % 8 {
        0 | 1 => Board::square(side + 1).unwrap(),
        2 => {
            // Most random regions have no room for two stars, and rows with a few strays do.
            let mut label = |row: usize| (row + usize::from(random.random_ratio(1, 5))) % 9;
            let rows = Vec::from_iter((0..9).map(|row| [row; 9].map(&mut label)));
            Board::square(9).unwrap().with_regions(rows).unwrap().with_stars(2).unwrap()
        }
        _ => grown(side, 1, seed).board,
    };
    let share = random.random_range(0..3);
    let blocked = board.slice_cells().filter(|_| random.random_ratio(share, 16)).collect();
    let mut given = Placement::empty(board.with_blocked(blocked).unwrap());
    if let Some(solution) = solutions(&given).choose(random) {
        given.queens = solution.iter().copied().filter(|_| random.random_ratio(1, 8)).collect();
    }
    given
}
