//! Answers to a problem: a right one passes in any form, and no slip or second answer does.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::Config;
use queens_board::{Board, Placement, Scores};
use queens_format::{Claim, Options, Wanted, read};
use queens_testing::{each_permutation, saved_elsewhere, seeded};

fn join<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn grid(columns: &[usize], [free, queen]: [&str; 2], cells: &str, rows: &str) -> String {
    let row = |&at| join((1..=columns.len()).map(|x| if x == at { queen } else { free }), cells);
    join(columns.iter().map(row), rows)
}

fn pairs(columns: &[usize], write: impl Fn(usize, usize) -> String, between: &str) -> String {
    join((1..).zip(columns).map(|(row, &column)| write(row, column)), between)
}

type Writer = fn(&[usize]) -> String;

const WRITERS: [Writer; 35] = [
    |q| format!(r"$$\begin{{pmatrix}}{}\end{{pmatrix}}$$", grid(q, ["0", "1"], "&", r"\\")),
    |q| pairs(q, |y, x| format!("Row {y}: {x}"), "\n"),
    |q| pairs(q, |y, x| format!("Row {y}: column {x}"), "\n"),
    |q| pairs(q, |y, x| format!("R{y}C{x}"), ", "),
    |q| pairs(q, |y, x| format!("q[{y}]={x}"), "\n"),
    |q| format!("{} and {}", join(&q[..q.len() - 1], ", "), q[q.len() - 1]),
    |q| format!(r#"{{"answer": {q:?}}}"#),
    |q| format!("\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}", grid(q, ["0", "1"], " & ", " \\\\\n")),
    |q| join(q, " "),
    |q| join(q, ""),
    |q| join(q, "\n"),
    |q| join(q.iter().map(|x| x - 1), ","),
    |q| format!("{q:?}"),
    |q| format!("Qs = {q:?}."),
    |q| format!("q = array1d(1..{}, {q:?});\n----------", q.len()),
    |q| format!("int q[{}] = {{{}}};", q.len(), join(q, ", ")),
    |q| format!("array({q:?}, dtype=int32)"),
    |q| format!("[1] {}", join(q, " ")),
    |q| format!("[{}]", pairs(q, |y, x| format!("({y}, {x})"), ", ")),
    |q| pairs(q, |y, x| format!("({},{})", y - 1, x - 1), " "),
    |q| pairs(q, |y, x| format!("{y} {x}"), "\n"),
    |q| pairs(q, |y, x| format!("queen({y},{x})."), "\n"),
    |q| pairs(q, |y, x| format!("Queen {y}: ({y}, {x})"), "\n"),
    |q| pairs(q, |y, x| format!("{}{}", char::from(96 + x as u8), q.len() + 1 - y), " "),
    |q| grid(q, ["0", "1"], " ", "\n"),
    |q| grid(q, ["0", "1"], "", "\n"),
    |q| format!("[[{}]]", grid(q, ["0.", "1."], " ", "]\n [")),
    |q| format!("[[{}]]", grid(q, ["False", "True"], ", ", "],\n [")),
    |q| grid(q, [".", "Q"], " ", "\n"),
    |q| grid(q, ["_", "x"], " ", "\n"),
    |q| grid(q, [".", "*"], "", "\n"),
    |q| format!("['{}']", grid(q, [".", "Q"], "", "', '")),
    |q| {
        pairs(
            q,
            |y, x| {
                format!(
                    "{y} | {} |",
                    grid(&[x; 9][..q.len()], [" ", "Q"], " | ", "\n").lines().next().unwrap()
                )
            },
            "\n",
        )
    },
    |q| pairs(q, |_, x| format!("{}Q{}", x - 1, q.len() - x).replace('0', ""), "/") + " w - - 0 1",
    |q| {
        let queens = pairs(q, |y, x| format!("[{y},{x}]"), ",");
        format!(r#"{{"board":{{"shape":"square","side":{}}},"queens":[{queens}]}}"#, q.len())
    },
];

/// `_` is the score, and `@` the placement.
const SCORED: [&str; 12] = [
    "Maximum Score: _\nBest Board Configuration:\n@",
    "Maximum = _\n@",
    "Total: _\n@",
    "@\nTotal: _",
    "_\n@",
    "@\n_",
    "Answer: _\n@",
    "@  \n# score _",
    "// _ points\n@",
    "The best score that I found is _.\n@",
    "<answer>\n@\n</answer>\nScore: _",
    "```text\n@\n```\n(score _)",
];

fn solution(side: usize, pick: Index) -> Vec<usize> {
    let mut all = Vec::new();
    each_permutation(side, &mut |q| {
        if (0..side).all(|a| (0..a).all(|b| q[a].abs_diff(q[b]) != a - b)) {
            all.push(Vec::from_iter(q.iter().map(|x| x + 1)));
        }
    });
    pick.get(&all).clone()
}

fn moved(columns: &[usize], row: Index, step: Index) -> Vec<usize> {
    let (side, mut wrong) = (columns.len(), columns.to_vec());
    let column = &mut wrong[row.index(side)];
    *column = (*column + step.index(side - 1)) % side + 1;
    wrong
}

fn scored(side: usize) -> Board {
    let rows =
        (0..side).map(|row| (0..side).map(move |column| (20 + row * column * 7 % 13) as i64));
    Board::square(side).unwrap().with_scores(Scores::from_rows(rows).unwrap()).unwrap()
}

/// The placements of a text, or its first fault.
fn graded(text: impl AsRef<[u8]>, board: &Board, last: bool) -> Result<Vec<Claim>, String> {
    let judge = |claim: queens_board::Result<Claim>| {
        let claim = claim.map_err(|error| error.to_string())?;
        claim.check().map_err(|fault| format!("line {}: {fault}", claim.line))?;
        claim.is_whole().then_some(claim).ok_or("not whole".into())
    };
    read(text.as_ref(), Options { last, ..Options::default() }, Wanted::Answers(board))
        .map(judge)
        .collect()
}

fn columns_of(claims: &[Claim]) -> Vec<usize> {
    let mut cells = Vec::from_iter(claims.iter().flat_map(|claim| claim.placement.queens.iter()));
    cells.sort();
    cells.iter().map(|cell| cell[1] as usize).collect()
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn a_right_answer_passes_and_a_moved_queen_does_not(side in 4..=7usize, [pick, row, step] in any::<[Index; 3]>()) {
        let (right, board) = (solution(side, pick), Board::square(side).unwrap());
        for write in WRITERS {
            let text = format!("Diagram:\nN = {side}\nSolution 1:\n{}\nPieces: {side}\nDone!\n", write(&right));
            for bytes in saved_elsewhere(&text).into_iter().chain([write(&right).into()]) {
                prop_assert_eq!(graded(bytes, &board, false).map(|all| columns_of(&all)), Ok(right.clone()), "{}", text);
            }
            let text = write(&moved(&right, row, step));
            prop_assert!(graded(&text, &board, false).is_err(), "{}", text);
        }
    }

    #[test]
    fn a_changed_number_never_passes(side in 4..=7usize, pick: Index, change in 1..40i64) {
        let (right, board) = (solution(side, pick), scored(side));
        let queens = Placement::from_columns(right.iter().map(|&x| x as u32)).unwrap().queens;
        let score = Placement::new(board.clone(), queens).score().unwrap().units(0).unwrap() as i64;
        for write in WRITERS {
            for frame in SCORED {
                let text = |score: i64| frame.replace('_', &score.to_string()).replace('@', &write(&right));
                let claims = graded(text(score), &board, false);
                prop_assert_eq!(claims.map(|all| all[0].score), Ok(Some(score.into())), "{}", text(score));
                prop_assert!(graded(text(score + change), &board, false).is_err(), "{}", text(score + change));
            }
            for label in ["N = _", "Pieces: _", "_ queens", "_x_", "# size _", "Solution _:", "Time: _ s", "% _"] {
                let label = label.replace('_', &(side as i64 + change).to_string());
                for text in [format!("{label}\n{}", write(&right)), format!("{}\n{label}", write(&right))] {
                    prop_assert!(graded(&text, &board, false).is_err(), "{}", text);
                }
            }
        }
    }

    #[test]
    fn a_second_wrong_answer_never_passes(side in 4..=7usize, [pick, row, step, form] in any::<[Index; 4]>()) {
        let (right, board) = (solution(side, pick), Board::square(side).unwrap());
        let (wrong, right) = (moved(&right, row, step), form.get(&WRITERS)(&right));
        for write in WRITERS {
            for [open, close] in [["", ""], ["# ", ""], ["$ ", ""], ["% ", ""], ["// or ", ""], ["/* ", " */"], ["Final answer: ", ""]] {
                let hidden = join(write(&wrong).lines().map(|line| format!("{open}{line}{close}")), "\n");
                for text in [format!("{right}\n{hidden}"), format!("{hidden}\n{right}")] {
                    prop_assert!(graded(&text, &board, false).is_err(), "{}", text);
                }
            }
        }
    }

    #[test]
    fn only_the_last_answer_of_prose_counts(side in 4..=7usize, [pick, row, step, form] in any::<[Index; 4]>()) {
        let (right, board) = (solution(side, pick), Board::square(side).unwrap());
        let wrong = moved(&right, row, step);
        for write in WRITERS {
            for frame in [
                "Row 1 cannot take column 1 (try 2, 3.\nFirst:\n1@\nNo, wait. It is\n2@\nAll 4 are safe, as (1, 2) shows :)",
                "<answer>1@</answer>\n## Better\n<answer>\n2@\n</answer>\nI put it in <answer> tags, after 3 tries.",
                "Perhaps\n1@\n\n### Final answer\n```\n2@\n```\n",
            ] {
                let text = |first: &[usize], last: &[usize]| frame.replace("1@", &form.get(&WRITERS)(first)).replace("2@", &write(last));
                let claims = graded(text(&wrong, &right), &board, true);
                prop_assert_eq!(claims.map(|all| columns_of(&all)), Ok(right.clone()), "{}", text(&wrong, &right));
                prop_assert!(graded(text(&right, &wrong), &board, true).is_err(), "{}", text(&right, &wrong));
            }
        }
    }
}

#[test]
fn an_answer_within_a_sentence_is_found() {
    let board = Board::square(4).unwrap();
    for frame in [
        "Not 1 2 3 4 but _.",
        "So the columns are _, and we are done.",
        "**Answer:** [_]",
        "# final answer: [_]",
        "The answer is $\\boxed{[_]}$.",
        "\\[ \\boxed{_} \\]",
        "The answer is **_**",
        "I get `_` (row by row).",
    ] {
        let text = |columns| format!("Try [3, 1, 4, 2].\n{}", frame.replace('_', columns));
        assert_eq!(
            graded(text("2, 4, 1, 3"), &board, true).map(|all| columns_of(&all)),
            Ok(vec![2, 4, 1, 3]),
            "{frame}"
        );
        assert!(graded(text("2, 4, 3, 1"), &board, true).is_err(), "{frame}");
    }
    assert!(graded("At (1,2), (2,4), (3,1) and (4,3).", &board, true).is_ok());
    for later in ["Final answer: 1-2-3-4", "So the answer is 1234.", "<ANSWER>1 2 3 4</ANSWER>"] {
        assert!(graded(format!("Try [3, 1, 4, 2].\n{later}"), &board, true).is_err(), "{later}");
    }
    assert!(graded("Try [3, 1, 4, 2].\nScore: 5", &scored(4), true).is_err());
    assert!(graded("Try [3, 1, 4, 2].\nNo solution exists.", &board, true).is_err());
}

#[test]
fn an_answer_in_no_known_form_leaves_no_earlier_one_as_the_last() {
    let board = Board::square(4).unwrap();
    let after = |end: &str| graded(format!("Try [2, 4, 1, 3].\n{end}"), &board, true);
    for end in [
        "No, wait: 1-2-3-4",
        "Better is 1234.",
        "Or rather 0123",
        "I take column 1, then 2, then 3 and then 4.",
        "Make it one, two, three and four.",
        "1 → 1\n2 → 2\n3 → 3\n4 → 4",
        "Corrected: A B C D",
        "W B W W\nW W B W\nB W W W\nW W W B",
    ] {
        assert!(after(end).is_err(), "{end}");
    }
    for end in ["It took 0.01 s and 357 steps.", "One queen in each row, one in each column."] {
        assert!(after(end).is_ok(), "{end}");
    }
}

#[test]
fn a_score_is_checked_however_far_below_the_last_answer() {
    for frame in [
        "2 4 1 3\nThat is safe.\n\nI am done.\nThe score is _.",
        "3 1 4 2\nNo.\n\n\nScore: _\n2 4 1 3",
    ] {
        for (score, is_right) in [("91", true), ("92", false)] {
            assert_eq!(
                graded(frame.replace('_', score), &scored(4), true).is_ok(),
                is_right,
                "{frame}"
            );
        }
    }
    assert!(graded("2 4 1 3\nScore: NaN", &scored(4), true).is_err());
}

#[test]
fn text_with_no_number_is_never_an_error() {
    let board = Board::square(4).unwrap();
    for text in [
        "Diagram:",
        "Blocks and rooks are not used",
        "Q.E.D.",
        "...",
        "-*-*-",
        "Solution:",
        "Maximum Score:",
        "Bound: none",
        "(see above)",
        "sorry :(",
        "fine :)",
        "[done]",
        "None",
        "x",
        "- item",
        "SATISFIABLE",
        "q = ?",
        "<br>",
    ] {
        for answer in
            ["2 4 1 3", "(1, 2) (2, 4) (3, 1) (4, 3)", ". Q . .\n. . . Q\nQ . . .\n. . Q ."]
        {
            for text in [format!("{text}\n{answer}"), format!("{answer}\n{text}")] {
                assert_eq!(graded(&text, &board, false).map(|all| all.len()), Ok(1), "{text}");
            }
        }
    }
}

#[test]
fn a_fault_names_its_line_and_what_was_expected() {
    let board = Board::square(4).unwrap();
    for (text, fault) in [
        (
            "2 4 1 3\n\nTime: 0.5 s",
            "line 3: expected a placement or a claim that can be checked, but found the number 0.5",
        ),
        ("2 4 1 3\n.*..", "line 2: expected a line with each row's column, but found `.*..`"),
        ("2 4 1 3\n.Q..", "line 2: expected a line with each row's column, but found `.Q..`"),
        ("Solution 1: 2 4 1 3\nSolution 3: 3 1 4 2", "line 2: expected placement 2, but found 3"),
        ("1 .Q..\n2 ...Q\n3 Q...\n5 ..Q.", "line 4: expected this row to be numbered 4"),
        ("Score: 7\n2 4 1 3", "line 1: the score 7 is claimed, but the problem has no scores"),
        (
            r#"{"queens": [[1, 1]], "queens": [[1, 2], [2, 4], [3, 1], [4, 3]]}"#,
            "line 1: bad JSON: duplicate field `queens`",
        ),
    ] {
        assert_eq!(graded(text, &board, false).map(|all| all.len()), Err(fault.into()));
    }
}

#[test]
fn the_problem_tells_queens_from_its_own_marks() {
    let rows = ["AABB", "ACCB", "ACDB", "DDDD"];
    let puzzle = Board::square(4).unwrap().with_regions(rows.map(str::chars)).unwrap();
    let blocked =
        Board::square(4).unwrap().with_blocked([[1, 1], [4, 4]].into_iter().collect()).unwrap();
    for (text, board, is_right) in [
        ("Queen\nAA#B\n#CCB\nACD#\nD#DD", &puzzle, false),
        ("Quiz\nA#BB\nACC#\n#CDB\nDD#D", &puzzle, false),
        ("x * . .\n. . . *\n* . . .\n. . * x", &blocked, true),
        ("x x . .\n. . . x\nx . . .\n. . x x", &blocked, true),
        ("x * x x\nx x x *\n* x x x\nx x * x", &blocked, true),
        ("* * . .\n. . . *\n* . . .\n. . * x", &blocked, false),
        (". * x .\nx . . *\n* . . x\n. x * .", &blocked, false),
    ] {
        assert_eq!(graded(text, board, false).is_ok(), is_right, "{text}");
    }
    let rows = Board::square(4)
        .unwrap()
        .with_regions(["aaaa", "bbbb", "cccc", "dddd"].map(str::chars))
        .unwrap();
    for text in [
        "Quiz\nA#AA\nBBB#\n#CCC\nDD#D",
        "1,Q,1,1\n2,2,2,Q\nQ,3,3,3\n4,4,Q,4",
        "x * x x\nq q q *\n* Q Q Q\no o * o",
    ] {
        assert_eq!(
            graded(text, &rows, false).map(|all| columns_of(&all)),
            Ok(vec![2, 4, 1, 3]),
            "{text}"
        );
    }
    assert!(graded("1,Q,1,1\n2,2,7,Q\nQ,3,3,3\n4,4,Q,4", &rows, false).is_err());
}

#[test]
fn a_number_is_read_whole_however_it_is_spelt() {
    let board = scored(4);
    assert!(graded("Score: 91\n2 4 1 3", &board, false).is_ok());
    for label in [
        "Score: .91",
        "Score: –91",
        "Score: 91,5",
        "Score: ９９",
        "Score: NaN",
        "Score: inf",
        "Score: nine",
        "Score: forty",
        "hint7",
        "[,1] [,2]",
    ] {
        assert!(graded(format!("{label}\n2 4 1 3"), &board, false).is_err(), "{label}");
    }
    for field in [r#""bound": 3"#, r#""score": 3"#, r#""attacks": 3"#] {
        let text = format!(r#"{{"queens": [[1, 2], [2, 4], [3, 1], [4, 3]], {field}}}"#);
        assert!(graded(text, &Board::square(4).unwrap(), false).is_err(), "{field}");
    }
}

#[test]
fn a_row_with_no_cell_is_an_error_that_ends() {
    let text =
        "[[' ' 'Q' ' ' ' -1']\n ['# ' ' ' ' ' 'Q']\n ['Q' ' '3 ' ' ' ']\n [' ' ' ' 'Q' ' ']]\n";
    let all =
        Vec::from_iter(read(text.as_bytes(), Options::default(), Wanted::Placements).take(99));
    assert!(all.len() < 99 && all.iter().any(Result::is_err));
}
