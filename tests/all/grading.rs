//! `verify` as a judge: `--full`, `--input` and `--optimal`.

use crate::support::{Run, pipe, run, run_in};

const SCORES: &str = "9 0 0\n0 1 3\n0 4 0\n";
const BEST: &str = "Maximum Score: 16\nBest Board Configuration:\n1 0 0\n0 0 2\n0 2 0\n";

fn grade(problem: &str, answer: impl AsRef<[u8]>, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("problem"), problem).unwrap();
    std::fs::write(folder.path().join("answer"), answer).unwrap();
    run_in(folder.path(), &format!("verify answer --input problem {flags}"))
}

#[track_caller]
fn rejects(outcome: Run, fault: &str) {
    let verdict = outcome.exits(1).stdout;
    assert!(verdict.starts_with("rejected") && verdict.contains(fault), "{fault}: {verdict}");
}

#[test]
fn a_full_placement_is_whole_on_each_board() {
    for command in ["triangle place 9", "square place 9", "cube list 11 --limit 2"] {
        pipe(run(command).answer(), "verify - --full").exits(0);
    }
    for (text, fault) in
        [("2 4 1 0", "3 of 4"), ("[1,1] [4,2]", "2 of 3"), ("1\n[1,2,2]", "1 of 4")]
    {
        pipe(text, "verify -").exits(0);
        rejects(pipe(text, "verify - --full"), fault);
    }
}

#[test]
fn contest_output_must_answer_its_input_to_the_end() {
    let input = "3\n1\n14\n3\n";
    let output = pipe(input, "triangle contest").answer();
    assert!(grade(input, &output, "").answer().starts_with("legal: 3 placements"));
    for length in (0..output.trim_end().len()).step_by(3) {
        rejects(grade(input, &output[..length], ""), "");
    }
    rejects(grade("3\n1\n14\n4\n", &output, ""), "the problem is on the triangle of side 4");
    rejects(grade("2\n1\n14\n", &output, ""), "more answers");
    grade(input, format!("{output}Done"), "").exits(0);
    rejects(grade(input, format!("{output}Done in 3 ms"), ""), "the number 3");
    rejects(grade("4\n1\n14\n3\n3\n", &output, ""), "before case 4 of 4");
    for garbage in
        [&b"\0\xff"[..], b"[1,1]", b"Segmentation fault", b"1 999999999999 1\n[1,1]", b"{"]
    {
        rejects(grade(input, garbage, ""), "");
        assert_eq!(grade(input, garbage, "--json").exits(1).json()["valid"], false);
    }
    grade("3\n1\n14\n", &output, "").is_refused(&["problem", "2 of 3"]);
    run("verify src --input tests/data/inputs/contest.in").is_refused(&["cannot"]);
    run("verify - --input -").is_refused(&["both"]);
}

#[test]
fn a_scored_answer_is_held_to_its_board() {
    let verdict = grade(SCORES, BEST, "--queens 1").answer();
    assert!(verdict.contains("score 16 is confirmed") && verdict.contains("optimal is unchecked"));
    let json = pipe(SCORES, "score - --queens 1 --json").answer();
    for (problem, answer, flags) in
        [(SCORES, BEST, "--queens 1"), (&format!("1 2\n{SCORES}"), &json, ""), (&json, BEST, "")]
    {
        let verdict = grade(problem, answer, &format!("{flags} --optimal --json")).exits(0).json();
        assert_eq!([&verdict["optimal_check"], &verdict["score_check"]], ["confirmed"; 2]);
    }
    let poor = "0 2 0\n2 0 0\n0 0 1\n";
    assert!(grade(SCORES, poor, "--queens 1").answer().contains("it scores 0"));
    grade(SCORES, poor, "--queens 1 --minimize --optimal").exits(0);
    for (answer, flags, fault) in [
        (poor, "--queens 1 --optimal", "16 is possible"),
        (&BEST.replace("16", "17"), "--queens 1", "but it is 16"),
        (BEST, "--queens 0", "asks for 0 and 3"),
        (&format!("{poor}Score: 16"), "--queens 1", "but it is 0"),
        (BEST, "--queens 1 --minimize", "the least"),
        (&BEST[..BEST.len() - 6], "--queens 1", "not square"),
        ("Q.\n.R", "--queens 1", "side 3"),
        ("No solution exists", "--queens 1", "a solution exists"),
        (
            &json.replace("\"9\"", "\"99\"").replace("\"16\"", "\"106\""),
            "--queens 1",
            "other scores",
        ),
    ] {
        rejects(grade(SCORES, answer, flags), fault);
    }
    rejects(grade(&SCORES.replace('9', "x"), BEST, "--queens 1"), "blocked");
    for flags in ["", "--json"] {
        let none = pipe(SCORES, &format!("score - --queens 3 {flags}")).answer();
        assert!(grade(SCORES, none, "--queens 3").answer().contains("exists is confirmed"));
    }
    grade(SCORES, BEST, "").is_refused(&["--queens"]);
    pipe(BEST, "verify - --queens 1").is_refused(&["--input"]);
}

#[test]
fn a_search_that_is_stopped_gives_no_verdict() {
    let row = |row: usize| {
        Vec::from_iter((1..=60).map(|column| (row * column % 97).to_string())).join(" ")
    };
    let board = Vec::from_iter((1..=60).map(row)).join("\n");
    let answer = pipe(&board, "score - --queens 60 --time-limit 0.3").stdout;
    let outcome = grade(&board, &answer, "--queens 60 --optimal --time-limit 0");
    assert!(
        matches!(outcome.code, Some(1 | 3)) && !outcome.stdout.starts_with("legal"),
        "{outcome:?}"
    );
}

#[test]
fn several_boards_are_solved_and_graded_in_order() {
    let batch = format!("3\n1 2\n{SCORES}3 0\n{SCORES}0 2\n1 9\n3 4\n");
    let output = pipe(&batch, "score - --cases").answer();
    assert!(
        output.starts_with(&format!("{BEST}No solution exists\nMaximum Score: 12\n")),
        "{output}"
    );
    let json = pipe(&batch, "score - --cases --json").answer();
    assert_eq!(
        (json.lines().count(), pipe(&json, "score - --cases").answer()),
        (3, output.clone())
    );
    for answer in [&output, &json] {
        grade(&batch, answer, "--cases --optimal").exits(0);
    }
    pipe(&output, "verify -").exits(0);
    rejects(grade(&batch, BEST, "--cases"), "before case 2 of 3");
    for batch in
        ["2\n2\n1 9\n3 4\n1\n7\n", "2\n1,9\n3,4\n7\n", "2\n\nFirst\n1 9\n3 4\n\nSecond\n7\n"]
    {
        let output = pipe(batch, "score - --queens 0 --cases").answer();
        assert!(output.contains("Score: 12") && output.contains("Score: 7"), "{batch}");
        pipe(batch, "score - --queens 0").is_refused(&["--cases"]);
    }
    pipe("3\n1 9\n3 4\n", "score - --queens 0 --cases").is_refused(&["not 3 square boards"]);
    pipe("2\n1 9\n3 4\n1 9\n3 y\n", "score - --queens 0 --cases")
        .is_refused(&["board 2", "line 5"]);
}

#[test]
fn a_completion_keeps_its_queens_and_avoids_its_blocked_cells() {
    let start = ". Q . . .\n. . . . .\n. . . . .\n. . . . .\n. . x . .\n";
    for answer in ["2 5 3 1 4", "[1, 4, 2, 0, 3]"] {
        grade(start, answer, "").exits(0);
    }
    for (answer, fault) in [
        ("1 3 5 2 4", "[1,2] is missing"),
        ("2 4 1 5 3", "blocked"),
        ("2 5 0 1 4", "4 of 5"),
        ("2 4 1 3", "side 5"),
        ("No solution exists", "a solution exists"),
    ] {
        rejects(grade(start, answer, ""), fault);
    }
    grade("1 0 0 0", "No solution exists", "").exits(0);
    grade(start, "2 5 3 1 4", "--optimal").exits(2);
}

#[test]
fn each_file_gets_a_line_and_the_worst_sets_the_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("empty", &*"....\n".repeat(4)), ("ann", "2 4 1 3"), ("bob", "1 2 3 4"), ("cy", "?")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let verify = |arguments: &str| run_in(folder.path(), &format!("verify {arguments}"));
    let lines = verify("ann bob cy --input empty").exits(1).stdout;
    let starts = Vec::from_iter(
        lines.lines().map(|line| line.split_inclusive(':').take(2).collect::<String>()),
    );
    assert_eq!(starts, ["ann: legal:", "bob: rejected:", "cy: rejected:"]);
    verify("ann ann").exits(0);
    assert!(verify("bob lost ann").exits(2).stdout.contains("\nlost: cannot open it"));
    let objects = verify("ann bob cy --json").exits(2).stdout;
    let objects =
        Vec::from_iter(objects.lines().map(|line| line.parse::<serde_json::Value>().unwrap()));
    assert_eq!(Vec::from_iter(objects.iter().map(|object| &object["file"])), ["ann", "bob", "cy"]);
    assert!(
        objects[0]["valid"] == true
            && objects[1]["attacks"] == 6
            && objects[2]["error"].is_string()
    );
}

#[test]
fn each_case_gets_a_verdict() {
    let input = "6\n3\n4\n5\n6\n7\n8\n";
    let output = pipe(input, "triangle contest").answer();
    let cases = Vec::from_iter(output.split_inclusive("\n\n"));
    let broken = cases[2].replacen(',', ",x", 1);
    for (parts, legal) in [
        (cases.clone(), 6),
        (cases[..4].to_vec(), 4),
        (vec![cases[0], cases[2], cases[3], cases[5]], 4),
        (
            vec![
                cases[0],
                "2 4 3\n[1,1] [2,1] [4,2]\n",
                cases[2],
                cases[3],
                "took 5 ms\n",
                cases[4],
                cases[5],
            ],
            4,
        ),
        (vec![cases[0], cases[1], &broken, cases[3], cases[4], cases[5]], 5),
        (Vec::new(), 0),
    ] {
        let lines = grade(input, parts.concat(), "--each").exits((legal < 6).into()).stdout;
        assert!(
            lines.lines().count() == 7 && lines.ends_with(&format!("\n{legal} of 6\n")),
            "{lines}"
        );
    }
    let verdict = pipe("2 4 1 3\n1 2 3 4\n3 1 4 2\n", "verify - --each --json").exits(1).json();
    assert_eq!((&verdict["legal"], &verdict["placements"]), (&2.into(), &3.into()));
    assert_eq!(verdict["each"][1]["attacks"], 6);
    let grids = ".Q..\n...Q\nQ...\n..Q.\n\n.Q..\n..Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n";
    assert!(grade(&"....\n".repeat(4), grids, "--each").exits(1).stdout.ends_with("\n2 of 3\n"));
}

#[test]
fn a_number_of_solutions_is_checked_by_a_search() {
    let empty = "....\n".repeat(4);
    for (claim, code) in [
        ("2 solutions", 0),
        ("Solutions: 1", 1),
        ("Solutions: 3", 1),
        ("Total: 2", 0),
        ("Total: 3", 1),
        ("The solution is not unique", 0),
        ("This is the unique solution", 1),
        ("There is exactly 1 solution", 1),
        ("# no solution", 1),
        ("There are 5 solutions\nTotal: 2", 1),
        ("The solution is unique\nTotal: 2", 1),
        ("Answer: 0", 1),
        ("Answer: 2", 0),
        ("There are two solutions", 0),
        ("There are three solutions", 1),
        ("Solutions: three", 1),
        ("There are three different solutions", 1),
        ("unique: false", 0),
        ("unique: true", 1),
        ("One queen in each row, and no two queens attack", 0),
        ("3 1 4 2\nTotal: 2", 0),
        ("2 4 1 3\nTotal: 2", 1),
        ("2 4 1 3\n2 solutions", 1),
        ("2 4 1 3\n2", 1),
        ("2 4 1 3", 0),
    ] {
        grade(&empty, format!("2 4 1 3\n{claim}"), "").exits(code);
    }
    for (claims, code) in [(r#""unique":true,"count":2"#, 1), (r#""unique":false,"count":2"#, 0)] {
        grade(&empty, format!(r#"{{"queens":[[1,2],[2,4],[3,1],[4,3]],{claims}}}"#), "")
            .exits(code);
    }
    grade("2 0 0 0\n", "2 4 1 3\nThe solution is not unique", "").exits(1);
    let counted = pipe(SCORES, "score - --queens 1 --count").answer();
    assert!(grade(SCORES, &counted, "--queens 1").answer().contains("solutions is confirmed"));
    rejects(
        grade(SCORES, counted.replace("Placements: ", "Placements: 1"), "--queens 1"),
        "the number of solutions is",
    );
}

#[test]
fn numbers_that_may_be_regions_or_scores_are_asked_about() {
    let numbers = "1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 4\n";
    grade(numbers, "2 4 1 3", "").is_refused(&["--input-as regions", "--input-as scores"]);
    grade(numbers, "2 4 1 3", "--input-as regions").exits(0);
    assert!(grade(numbers, "2 4 1 3", "--queens 4").answer().contains("it scores 10"));
    assert!(grade(numbers, "1 2 3 4\n10", "--queens 0").answer().contains("4 rooks"));
    grade(numbers, "2 4 1 3", "--input-as scores").is_refused(&["--queens"]);
    grade(numbers, "2 4 1 3", "--input-as regions --queens 4").is_refused(&["do not go with"]);
    grade("3 1 4 2", "3 1 4 2", "--input-as completion").exits(0);
    pipe("2 4 1 3", "verify - --input-as regions").is_refused(&["--input"]);
}

#[test]
fn an_earlier_attempt_never_stands_in_for_the_last_answer() {
    let after =
        |end: &str| grade(&"....\n".repeat(4), format!("Try [2, 4, 1, 3].\n{end}"), "--last");
    for end in ["None", "(1,1), (2,2)", "\nRow 1: column 1\nRow 2: column 2"] {
        rejects(after(&format!("**Final answer:** {end}")), "line 2: expected a placement");
    }
    rejects(after("**Final answer:** 1, 2, 3 and 4"), "attacks");
    for end in ["**Final answer:** []", "So the answer is -1."] {
        rejects(after(end), "a solution exists");
    }
    for end in ["The answer is valid.", "Check the answer: (1,2) is safe.", "Answer: [3, 1, 4, 2]"]
    {
        after(end).exits(0);
    }
    grade(&"...\n".repeat(3), "There is no solution.\nAnswer: impossible", "--last").exits(0);
    for (score, code) in [(16, 0), (17, 1)] {
        for end in [format!("{score}"), format!("$\\boxed{{{score}}}$"), format!("{score} points")]
        {
            let text = format!("1 0 0\n0 0 2\n0 2 0\nSafe.\nDone.\nFinal answer: {end}");
            grade(SCORES, text, "--queens 1 --last").exits(code);
        }
    }
}

#[test]
fn an_empty_list_or_minus_one_says_that_there_is_no_solution() {
    for none in ["[]", "-1", "Answer: -1"] {
        assert!(grade("1 0 0 0", none, "").answer().contains("exists is confirmed"), "{none}");
        rejects(grade("2 0 0 0", none, ""), "a solution exists");
    }
}

const EMPTY: &str = "....\n....\n....\n....\n";
const DRAWN: &str = ".Q..\n...Q\nQ...\n..Q.\n";
/// `2 4 1 3` scores 68.
const FOUR_QUEENS: &str = "4 0\n1 9 3 4\n5 6 7 20\n30 1 2 3\n4 5 9 7\n";

#[test]
fn a_later_word_takes_back_a_right_attempt() {
    for end in [
        "The solution is 2431.",
        "Final board: 2431",
        "Queens: 2431",
        "Therefore there is no valid solution.",
        "No valid placement exists",
        "The puzzle is unsolvable",
        r"$\boxed{None}$",
        r"\boxed{-1}",
        "**Final Answer**\n\nNone",
    ] {
        grade(EMPTY, format!("Try 2 4 1 3. No.\n{end}"), "--last").exits(1);
    }
    grade(EMPTY, format!("{DRAWN}No, better:\n1 2 3 4"), "--last").exits(1);
    grade(EMPTY, "Try 1 2 3 4.\n**Final Answer**\n\n$\\boxed{[2, 4, 1, 3]}$", "--last").exits(0);
}

#[test]
fn no_solution_is_legal_only_as_the_answer_and_with_true_numbers() {
    let (corner, three) = ("1 0 0 0", "3 0\n1 2 3\n4 5 6\n7 8 9\n");
    for (problem, answer, flags, code) in [
        (corner, "Final answer: [1,4,2,3]\nOther choices give no solution.", "--last", 1),
        (corner, "Column 3 gives no solution, so I backtrack", "--last", 1),
        (corner, "Answer: [1,4,2,3]\nNo.\nFinal answer: no solution", "--last", 0),
        (corner, "After backtracking, there is no valid solution.", "--last", 0),
        (corner, "Infeasible: false", "", 1),
        (corner, "not infeasible", "", 1),
        (corner, "No solution exists\nPieces: 77", "", 1),
        (corner, "No solution exists\nPieces: 4", "", 0),
        (three, "No solution exists\nScore: 99", "", 1),
        (three, "No solution exists\nPieces: 77", "", 1),
        (three, "...\n...\n...\n0 queens on the square of side 3\nNo solution exists", "", 0),
    ] {
        assert_eq!(grade(problem, answer, flags).code, Some(code), "{answer}");
    }
}

#[test]
fn a_score_is_checked_however_it_is_stated() {
    for (text, flags) in [
        ("2 4 1 3\nScore: $N", ""),
        ("[2,4,1,3] scores N", "--last"),
        ("[2,4,1,3]\nThe total value is N.", "--last"),
        ("[2,4,1,3]\nScore: 68 + 20 + 30 + 9 = N", "--last"),
        (r#"{"queens":[[1,2],[2,4],[3,1],[4,3]],"total":N}"#, ""),
    ] {
        grade(FOUR_QUEENS, text.replace('N', "68"), flags).exits(0);
        rejects(grade(FOUR_QUEENS, text.replace('N', "99"), flags), "99 is claimed");
    }
    rejects(grade(FOUR_QUEENS, "2 4 1 3\nScore: -$68", ""), "-68 is claimed");
}

#[test]
fn numbers_beside_a_drawing_are_its_labels_only_if_no_word_parts_them() {
    for (text, code) in [
        (format!("{DRAWN}1 2 3 4"), 0),
        (format!("Board:\n1 2 3 4\n{DRAWN}"), 0),
        (format!("{DRAWN}Solution: 1 2 3 4"), 1),
        (format!("Solution: 1 2 3 4\n{DRAWN}"), 1),
    ] {
        grade(EMPTY, text, "").exits(code);
    }
}

#[test]
fn only_a_row_of_numbers_starts_with_its_index() {
    let frame = ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\na1,)7\n3,0,0,1,0\n";
    grade(EMPTY, frame, "--as squares --each").exits(1);
}

#[test]
fn tables_and_numbered_lists_are_read() {
    let rows = (1..).zip([1, 3, 5, 2, 4]).map(|(row, column)| format!("| {row} | {column} |\n"));
    let table = format!("| Row | Column |\n| --- | --- |\n{}", String::from_iter(rows));
    grade(&".....\n".repeat(5), table, "").exits(0);
    for text in [
        "1\n[(0,1),(1,3),(2,0),(3,2)]",
        "Q1: (1, 2)\nQ2: (2, 4)\nQ3: (3, 1)\nQ4: (4, 3)",
        "1: 2 4 1 3\n2: 3 1 4 2",
        "```python3\n[2, 4, 1, 3]\n```",
    ] {
        grade(EMPTY, text, "").exits(0);
    }
    let whole = "(1,2) (2,4) (3,1) (4,3)\n";
    let each = grade(EMPTY, format!("(1,2) (2,4) (3,1)\n{whole}{whole}"), "--each");
    assert!(each.exits(1).stdout.ends_with("\n2 of 3\n"));
}

#[test]
fn our_own_answers_under_other_rules_are_asked_about() {
    let puzzle = run("puzzle make regions 9 --stars 2").answer();
    for answer in [run("square list 3 --columns 4"), pipe(&puzzle, "regions -")] {
        pipe(answer.answer(), "verify -").is_refused(&["--input"]);
    }
}
