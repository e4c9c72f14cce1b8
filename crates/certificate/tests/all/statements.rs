//! A proof is worth only as much as its problem's file, so that must allow exactly the legal placements.

use queens_board::{Board, Cells, Placement, Scores};
use queens_certificate::{Certificate, Objective, Square, Statement};

use crate::formula::Formula;

fn of_square(
    given: &Placement,
    queens: usize,
    rooks: usize,
    objective: Objective,
) -> (Formula, Square) {
    let folder = tempfile::tempdir().unwrap();
    let (name, statement) =
        (folder.path().join("p"), Statement { given, queens, rooks, objective });
    let (certificate, square) = Certificate::of_square(&name, &statement).unwrap();
    (Formula::publish(certificate, &name), square)
}

fn empty(board: Board) -> Placement {
    let dim = board.dim();
    Placement::new(board, Cells::new(dim))
}

/// Each way to put at most `most` pieces on the board, legal or not.
fn fillings(board: &Board, most: usize, has_rooks: bool) -> Vec<Placement> {
    let (side, dim) = (board.side() as u32, board.dim() as u32);
    let mut all = vec![empty(board.clone())];
    for index in 0..side.pow(dim) {
        let cell = Vec::from_iter((0..dim).map(|axis| index / side.pow(axis) % side + 1));
        for mut placement in all.clone().into_iter().filter(|old| old.cells().count() < most) {
            if has_rooks {
                all.push(placement.clone());
                all.last_mut().unwrap().rooks.push(&cell).unwrap();
            }
            placement.queens.push(&cell).unwrap();
            all.push(placement);
        }
    }
    all
}

#[test]
fn a_board_of_scores_allows_the_legal_placements_at_their_scores() {
    let rows = [[3, 0, -7, 1], [20, 5, 9, -2], [4, 11, 0, 6], [8, -1, 13, 2]];
    let plain = Board::square(4).unwrap().with_scores(Scores::from_rows(rows).unwrap()).unwrap();
    let blocked = plain.clone().with_blocked(Cells::from_iter([[1, 1], [3, 2]])).unwrap();
    let kept = Placement::new(blocked.clone(), Cells::from_iter([[1, 2]]))
        .with_rooks(Cells::from_iter([[2, 4]]));
    let cases = [
        (empty(plain.clone()), 4, 0, -1),
        (empty(plain.clone()), 2, 0, 1),
        (empty(plain.clone()), 0, 3, 1),
        (empty(plain), 2, 2, -1),
        (empty(blocked), 2, 1, 1),
        (kept, 2, 2, -1),
    ];
    for (given, queens, rooks, sign) in cases {
        let (formula, _) = of_square(&given, queens, rooks, Objective::Score(sign));
        let keeps =
            |all: &Cells, fixed: &Cells| fixed.iter().all(|cell| all.iter().any(|at| at == cell));
        let mut solutions = 0;
        for placement in fillings(&given.board, 4, rooks > 0) {
            let is_solution = (placement.queens.len(), placement.rooks.len()) == (queens, rooks)
                && placement.check().is_ok()
                && keeps(&placement.queens, &given.queens)
                && keeps(&placement.rooks, &given.rooks);
            let score: i64 =
                placement.cells().map(|at| rows[at[0] as usize - 1][at[1] as usize - 1]).sum();
            let expected = is_solution.then_some(sign * i128::from(score));
            assert_eq!(formula.value(&placement), expected, "{placement:?}");
            solutions += usize::from(is_solution);
        }
        assert!(solutions > 0);
    }
}

#[test]
fn the_order_is_the_columns_written_end_to_end() {
    let cases: [(&[u32], i128); 2] =
        [(&[2, 4, 1, 3], 2413), (&[1, 3, 6, 8, 10, 5, 9, 2, 4, 7], 1_030_608_100_509_020_407)];
    for (columns, number) in cases {
        let solution = Placement::from_columns(columns.iter().copied()).unwrap();
        let (formula, _) =
            of_square(&empty(solution.board.clone()), columns.len(), 0, Objective::Order);
        assert_eq!(formula.value(&solution), Some(number));
        assert_eq!(Objective::order_of(columns.len(), columns.iter().copied()), number.to_string());
    }
    assert_eq!(Objective::order_of(4, [2, 4]), "2400");
}

#[test]
fn the_numbers_that_a_proof_cites_are_those_of_the_file() {
    let (formula, square) = of_square(&empty(Board::square(5).unwrap()), 2, 1, Objective::None);
    let cell = (1, 3);
    let cites = |id: Option<u64>, names: [&str; 2]| {
        let variables = formula.variables(id.unwrap());
        assert!(names.iter().all(|name| variables.contains(name)), "{names:?} in {variables:?}");
    };
    cites(square.line(cell, 0), ["x_2_4", "empty_row_2"]);
    cites(square.line(cell, 1), ["x_2_4", "empty_column_4"]);
    cites(square.line(cell, 2), ["q_2_4", "diagonal_3"]);
    cites(square.line(cell, 3), ["q_2_4", "antidiagonal_5"]);
    cites(square.line((5, 0), 0), ["empty_column_1", "empty_column_5"]);
    cites(square.line((0, 5), 1), ["empty_row_1", "empty_row_5"]);
    cites(square.rook_rule(cell, 2), ["r_2_4", "diagonal_3"]);
    cites(square.rook_rule(cell, 3), ["r_2_4", "antidiagonal_5"]);
    cites(square.kinds(cell), ["r_2_4", "x_2_4"]);
    cites(square.rook_count(), ["r_1_1", "r_5_5"]);
}

#[test]
fn a_cube_allows_the_legal_placements_at_minus_their_size() {
    // Queens attack in pairs, so pairs show each line.
    for (side, dim, most) in [(3, 3, 3), (4, 3, 2), (3, 4, 2)] {
        let (board, folder) = (Board::cube(side, dim).unwrap(), tempfile::tempdir().unwrap());
        let name = folder.path().join("p");
        let formula = Formula::publish(Certificate::of_cube(&name, &board).unwrap(), &name);
        for placement in fillings(&board, most, false) {
            let expected = placement.check().is_ok().then_some(-(placement.queens.len() as i128));
            assert_eq!(formula.value(&placement), expected, "{placement:?}");
        }
    }
}
