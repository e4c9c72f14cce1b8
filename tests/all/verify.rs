//! `queens verify`

use serde_json::json;

use crate::support::{pipe, run, saved_elsewhere};

const SCORED: &str = r#"{"version": 1, "status": "optimal", "future": [1],
 "board": {"shape": "square", "side": 3, "scores": [["9", "0", "0"], ["0", 0, 2.5], ["0", "4", "0"]], "blocked": [[2, 2]]},
 "queens": [[1, 1]], "rooks": [[2, 3], [3, 2]], "score": "15.5", "bound": 15.5}
"#;

fn first_cube() -> String {
    run("cube list 11 --limit 1").answer()
}

#[test]
fn each_form_is_recognized_however_it_was_saved() {
    let cube = first_cube();
    let ten_rows: String = cube.lines().take(10).map(|line| format!("{line}\n")).collect();
    for (text, form, placements) in [
        (SCORED, "json", 1),
        (&SCORED.repeat(3), "json", 3),
        (&SCORED.replace("[[1, 1]]", "[[1.0, \"1\"]]"), "json", 1),
        ("1 1 1\n[1,1]\n\n2 3 2\n[1,1]\n[3,2]\n", "contest", 2),
        ("[1,1] [3,2]\n", "positions", 1),
        ("1 0 0\n0 0 2\n0 2 0\n", "pieces", 1),
        ("Maximum Score: 3\nBest Board Configuration:\n1\n", "pieces", 1),
        ("2 4 1 3\n3 1 4 2\n", "columns", 2),
        ("1\n2 4 1 3\n1 3 5 2 4\n2 4 6 1 3 5\n", "columns", 4),
        (&run("square list 8 --limit 8").answer(), "columns", 8),
        (&run("square list 7 --torus --limit 7").answer(), "columns", 7),
        ("[1, 5, 8, 6, 3, 7, 2, 4]\n", "columns", 1),
        ("(2, 4, 1, 3)\n(3, 1, 4, 2)\n", "columns", 2),
        ("[[2, 4, 1, 3], [3, 1, 4, 2]]\n", "columns", 2),
        ("[ 2  4  6  8 10  1\n  3  5  7  9]\n", "columns", 1),
        ("[\n  [\n 2,\n 4,\n 1,\n 3\n  ]\n]\n", "columns", 1),
        ("[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]\n", "pieces", 1),
        (&format!("[[{}]]\n", cube.trim().replace('\n', "], [").replace(' ', ", ")), "cube", 1),
        ("[[1, 6, 9, 5], [7, 1, 8, 8]]\n", "cells", 1),
        ("1\n[5,6,7,4]\n", "cells", 1),
        (&cube, "cube", 1),
        (&format!("{cube}\n{cube}"), "cube", 2),
        (&ten_rows, "columns", 10),
        (&cube.repeat(2), "cube", 2),
    ] {
        for bytes in saved_elsewhere(text).into_iter().chain([text.into()]) {
            let verdict = pipe(bytes, "verify - --json").exits(0).json();
            assert_eq!(
                (&verdict["read_as"], &verdict["placements"]),
                (&json!(form), &json!(placements)),
                "{text}"
            );
        }
    }
}

#[test]
fn the_form_can_be_forced() {
    // Each row is a solution of the square, but the rows are not a cube.
    let rows = "1 3 5 2 4\n2 4 1 3 5\n3 5 2 4 1\n4 1 3 5 2\n5 2 4 1 3\n";
    pipe(rows, "verify -").is_refused(&["read as cube"]);
    let singles = run("triangle list 5 --pieces 1").answer();
    for (text, form) in
        [(rows, "columns"), (&singles, "position-lines"), ("1,1,1\n1,2,3\n2,3,1", "cells")]
    {
        let flag = format!("--as {form}");
        pipe(text, "verify -").is_refused(&[&flag]);
        pipe(text, &format!("verify - {flag}")).exits(0);
    }
    assert!(!pipe(rows, "verify - --as cube").exits(1).stdout.contains("--as"));
    pipe("[1,2,3,4]", "verify - --as cells").exits(0);
    pipe("[1,1,2,3]\n[2,4,1,3]", "verify - --as columns").exits(1);
    assert_eq!(
        pipe(rows, "verify - --as columns").answer(),
        "legal: 5 placements, read as lines of columns\n"
    );
    assert!(pipe(first_cube().repeat(2), "verify - --as cube").answer().contains("2 placements"));
    assert!(pipe("2\n", "verify - --as pieces").answer().contains("1 rook"));
}

#[test]
fn faults_and_false_claims_are_named() {
    let on = |board: &str, rest: &str| format!(r#"{{"board": {{{board}}}, {rest}}}"#);
    let (square, cube) =
        (r#""shape": "square", "side": 5"#, r#""shape": "cube", "side": 5, "dim": 3"#);
    for (text, fault) in [
        ("1 3 3\n", "queen [2,3] attacks queen [3,3] along column 3"),
        ("[1, 2, 3, 4, 5, 6, 7, 8]\n", "queen [1,1] attacks queen [2,2]"),
        ("[1 1 3]\n", "along column 1"),
        ("[1, 2, 3, 4]\n[4, 2, 1, 1]\n", "queen [1,1] attacks queen [2,2]"),
        ("1\n[1,2,3,4]\n", "queen [1,1] attacks queen [2,2]"),
        (&on(square, r#""queens": [[0, 1]]"#), "coordinates start at 1"),
        ("1 0 0\n0 2 0\n0 0 0\n", "queen [1,1] attacks rook [2,2] along a diagonal"),
        ("2 0 2\n0 0 0\n0 0 0\n", "along row 1"),
        ("1 3 2\n[1,1] [3,3]\n", "parallel to the right side"),
        ("1 3 2\n[1,1] [2,3]\n", "queen [2,3] is off the board"),
        ("1 3 2\n[1,1]\n", "2 queens are claimed, but there are 1"),
        ("1 3 1\n[1,1]\n", "but 2 fit"),
        ("2 4 1 5\n", "[4,5] is off the board"),
        ("2 4 1 -3\n", "[4, -3] is off the board"),
        ("Maximum Score: 3\n1 0\n0 0\n", "a solution has 2 pieces"),
        (&on(square, r#""queens": [[1, 1], [1, 1]]"#), "repeats"),
        (&on(square, r#""queens": [[1, 4294967297]]"#), "off the board"),
        (&on(square, r#""queens": [[1, 1]], "queen_count": 2"#), "2 queens are claimed"),
        (
            &on(&format!(r#"{square}, "torus": true"#), r#""queens": [[1, 5], [2, 1]]"#),
            "wrapped diagonal",
        ),
        (&on(cube, r#""queens": [[1, 5, 2], [4, 2, 5]]"#), "direction [1, -1, 1]"),
        (&on(cube, r#""queens": [], "rooks": [[1, 1, 1]]"#), "no rooks"),
        (&SCORED.replace("\"15.5\"", "\"15.50000000000000000001\""), "but it is 15.5"),
        (&SCORED.replace("15.5}", "16}"), "the bound 16"),
        (&SCORED.replace("[[2, 2]]", "[[2, 3]]"), "rook [2,3] is on a blocked cell"),
    ] {
        let verdict = pipe(text, "verify -").exits(1).stdout;
        assert!(verdict.starts_with("rejected") && verdict.contains(fault), "{text}: {verdict}");
    }
}

#[test]
fn a_score_without_its_board_is_unchecked() {
    assert_eq!(pipe(SCORED, "verify - --json").json()["score_check"], "confirmed");
    assert_eq!(pipe("Maximum Score: 7\n1\n", "verify - --json").json()["score_check"], "unchecked");
    let bare = r#"{"board": {"shape": "square", "side": 1}, "queens": [[1, 1]], "score": 7}"#;
    assert!(pipe(format!("{bare}\n{SCORED}"), "verify -").answer().contains("unchecked"));
}

#[test]
fn a_claim_that_there_is_no_solution_is_unchecked() {
    let answer = pipe("Q...\n....\n....\n....", "square complete - --json").answer();
    assert!(pipe(&answer, "verify -").answer().ends_with("that no solution exists is unchecked\n"));
    assert_eq!(pipe(answer + SCORED, "verify - --json").json()["infeasible_check"], "unchecked");
    assert!(pipe(SCORED, "verify - --json").json().get("infeasible_check").is_none());
}

#[test]
fn bad_input_names_the_place_and_the_cause() {
    let ragged = first_cube().replacen(" 11\n", "\n", 1);
    for (text, parts) in [
        ("", &["empty"][..]),
        ("\0\0\0", &["line 1", "not text"]),
        ("2 4 1 3\n2 4 one 3\n", &["line 2, entry 3", "`one`"]),
        ("1 0 0\n0 0\n0 2 0\n", &["line 2", "2 cells"]),
        ("1 0 0\n0 0 2\n", &["line 2", "2 rows of 3"]),
        ("1 0 0 0 0\n0 0 3 0 0\n", &["line 2", "expected 0, 1"]),
        (&ragged, &["line", "10 cells"]),
        ("1 3 2\n[1,1] [3,2] [3,\n", &["line 2", "not a position"]),
        ("[2, 4, 1, 3]\n[3, 1,\n4", &["line 2", "not closed"]),
        (&format!("[{SCORED}]"), &["JSON array"]),
        ("No solution exists\n", &["no placement", "--input"]),
        (&format!("\n{}", &SCORED[..90]), &["line 3", "JSON"]),
        (&SCORED.replace("\"version\": 1", "\"version\": 2"), &["version 2"]),
        (&SCORED.replace("\"side\": 3", "\"side\": 0"), &["at least 1"]),
        (&SCORED.replace("[[1, 1]]", "[[1, 1, 1]]"), &["2 coordinates"]),
        (r#"{"board": {"shape": "cube", "side": 1000, "dim": 8}, "queens": []}"#, &["limit"]),
        (r#"{"status": "complete", "count": "2"}"#, &["`board`"]),
    ] {
        pipe(text, "verify -").is_refused(parts);
    }
    run("verify records/cube-17.json").is_refused(&["checkpoint", "queens status"]);
}
