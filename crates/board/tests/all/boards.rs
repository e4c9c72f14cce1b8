//! Boards, cells and placements as data.

use queens_board::{Board, Cells, Decimal, Placement, Scores};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[test]
fn what_is_written_reads_back_equal() {
    let long: Decimal = "-12345678901234567890.0123456789".parse().unwrap();
    let scores = Scores::from_rows([[long, 1.into()], [2.into(), 3.into()]]).unwrap();
    let scored = Board::square(2).unwrap().with_scores(scores).unwrap();
    let blocked = Board::cube(3, 4).unwrap().with_blocked(Cells::from_iter([[1, 2, 3, 1]]));
    for placement in [
        Placement::empty(scored).with_rooks(Cells::from_iter([[1, 1], [2, 2]])),
        Placement::new(blocked.unwrap(), Cells::new(4)),
        // An illegal placement is data too.
        Placement::new(Board::torus(4).unwrap(), Cells::from_iter([[1, 1], [1, 9]])),
    ] {
        let value = serde_json::to_value(&placement).unwrap();
        assert_eq!(
            serde_json::from_value::<Board>(value["board"].clone()).unwrap(),
            placement.board
        );
        assert_eq!(serde_json::from_value::<Placement>(value).unwrap(), placement);
    }
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + std::fmt::Debug>(value: Value, cause: &str) {
    let message = serde_json::from_value::<T>(value).unwrap_err().to_string();
    assert!(message.contains(cause), "{cause} in {message}");
}

#[test]
fn reading_refuses_what_the_constructors_refuse() {
    for (board, cause) in [
        (json!({"shape": "disc", "side": 3}), "is not triangle, square or cube"),
        (json!({"shape": "square", "side": 0}), "side"),
        (json!({"shape": "square", "side": 3, "dim": 3}), "has 2 dimensions, not 3"),
        (json!({"shape": "cube", "side": 3, "dim": 9}), "2 to 8 dimensions"),
        (json!({"shape": "cube", "side": 10_000_000}), "10^18 cells"),
        (json!({"shape": "triangle", "side": 3, "torus": true}), "only a square or a cube"),
        (json!({"shape": "triangle", "side": 3, "blocked": [[1, 2]]}), "off the triangle"),
        (json!({"shape": "triangle", "side": 1, "scores": [[1]]}), "do not fit"),
        (json!({"shape": "square", "side": 2, "scores": [[1, 2], [3]]}), "row 2 has 1"),
        (json!({"shape": "square", "side": 1, "scores": [[0.1]]}), "a decimal string"),
    ] {
        assert_refused::<Board>(board, cause);
    }
    assert_refused::<Cells>(json!([[1, 2], [1, 2, 3]]), "needs 2 coordinates");
    assert_refused::<Cells>(json!([[]]), "coordinates");
    assert_refused::<Cells>(json!([[1, -2]]), "-2");
    let board = json!({"shape": "square", "side": 3});
    assert_refused::<Placement>(json!({"board": board, "queens": [[1, 1, 1]]}), "not 3");
    assert_refused::<Placement>(json!({"board": board}), "queens");
}

#[test]
fn flat_coordinates_must_make_whole_cells() {
    let cells = Cells::from_iter([[1, 2, 3], [4, 5, 6]]);
    assert_eq!(Cells::from_flat(cells.dim(), cells.as_flat().to_vec()).unwrap(), cells);
    assert!(Cells::from_flat(2, vec![1, 2, 3]).is_err() && Cells::from_flat(0, vec![]).is_err());
}
