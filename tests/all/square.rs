//! First solutions, completions and instant placements, against plain backtracking.

use std::time::Duration;

use queens::square::{self, Completion};
use queens::{Answer, Control, Status, job};
use queens_testing::backtrack;

use crate::support::{pipe, repository_file, run, run_in, saved_elsewhere};

fn columns(answer: &Answer) -> Option<Vec<u32>> {
    let placement = answer.placement.as_ref()?;
    assert_eq!((placement.check(), placement.queens.len()), (Ok(()), answer.board.side()));
    Some(placement.queens.iter().map(|cell| cell[1]).collect())
}

#[test]
fn the_first_solution_is_that_of_plain_backtracking() {
    for side in 1..=29 {
        let first = square::first(side, &job::Options::default(), &Control::new()).unwrap();
        let expected = backtrack(&vec![(1 << side) - 1; side], [0; 3]);
        assert_eq!(
            first.answer.status,
            if expected.is_some() { Status::Optimal } else { Status::Infeasible }
        );
        assert_eq!(columns(&first.answer), expected, "side {side}");
    }
    assert_eq!(run("square first 3").answer(), "No solution exists\n");
}

#[test]
fn a_search_for_the_first_resumes_inside_a_row() {
    let expected = square::first(46, &job::Options::default(), &Control::new()).unwrap().prefix;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("job");
    let (options, mut stops_inside_a_row) = (job::Options::default().with_checkpoint(&path), 0);
    for milliseconds in 0.. {
        let control =
            Control::new().with_threads(1).with_time_limit(Duration::from_millis(2 * milliseconds));
        let first = square::first(46, &options, &control).unwrap();
        assert!(expected.starts_with(&first.prefix));
        if first.answer.status == Status::Optimal {
            assert_eq!(columns(&first.answer), Some(expected));
            break;
        }
        assert!(first.answer.status == Status::Stopped && first.answer.placement.is_none());
        stops_inside_a_row +=
            usize::from(std::fs::read_to_string(&path).unwrap().contains("\"sums\":[{"));
    }
    assert!(stops_inside_a_row > 1);
    run_in(folder.path(), "merge job").is_refused(&["not a count"]);
}

#[test]
fn a_checkpoint_of_each_plan_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let here = |arguments: &str| run_in(folder.path(), arguments);
    let open = |sample: &str| {
        let sample = repository_file(&format!("tests/data/square-first-{sample}.json"));
        std::fs::copy(sample, folder.path().join("job")).unwrap();
        assert_eq!(here("status job --json").json()["status"], "stopped");
    };
    for (sample, side) in [("v1", 30), ("1", 42), ("2", 46)] {
        open(sample);
        let resumed = here(&format!("square first {side} --checkpoint job")).answer();
        assert_eq!(resumed, run(&format!("square first {side}")).answer());
    }
    open("shard-2");
    let shard = here("square first 46 --shard 7/512 --checkpoint job --json").exits(0).json();
    assert_eq!((&shard["column"], &shard["status"]), (&24.into(), &"complete".into()));
}

#[test]
fn shards_settle_a_column_and_the_search_goes_on_from_them() {
    let folder = tempfile::tempdir().unwrap();
    let here = |arguments: &str| run_in(folder.path(), arguments);
    for (name, sample) in [("start", "square-first-v1"), ("other", "square-first-shard-1")] {
        let sample = repository_file(&format!("tests/data/{sample}.json"));
        std::fs::copy(sample, folder.path().join(name)).unwrap();
    }
    let shard =
        |index| format!("square first 30 --from start --shard {index}/3 --checkpoint {index}");
    here(&format!("{} --time-limit 0", shard(0))).exits(3);
    assert_eq!(here("status 0 --todo").answer(), "0-2\n");
    here("merge 0").is_refused(&["missing: 1/3, 2/3", "before the hard column: 0 (0/3)"]);
    here("square first 30 --from 0").is_refused(&["missing"]);
    for index in 0..3 {
        assert_eq!(here(&format!("{} --json", shard(index))).exits(0).json()["status"], "complete");
    }
    assert_eq!(here("status 0 1 2 --todo").exits(0).stdout, "\n");
    assert!(here("status 2 1 0").exits(0).stdout.ends_with("finished: 0-2 of 3\n"));
    let merged = here("merge 0 1 2").exits(0);
    assert!(merged.stdout.contains("9 of 30") && merged.stderr.contains("row 10 is ruled out"));
    let expected = run("square first 30").answer();
    assert_eq!(here("square first 30 --from 0 1 2 --checkpoint next").answer(), expected);
    // Without a hard column each shard has the whole answer.
    assert_eq!(here("square first 30 --shard 1/2 --checkpoint easy").answer(), expected);
    assert_eq!(here("merge easy").answer(), expected);

    here("merge other other").is_refused(&["overlaps"]);
    here("merge 0 other").is_refused(&["square first 30", "square first 42"]);
    here("square first 30 --from 0 start").is_refused(&["start", "no shard"]);
    here("square first 31 --from start").is_refused(&["square first 30"]);
    here("square first 30 --shard 1/3 --checkpoint 0").is_refused(&["shard 0/3"]);
    here("square first 30 --checkpoint 0").is_refused(&["--shard 0/3"]);
    here("square first 30 --shard 1/3 --checkpoint p --proof p").is_refused(&["--shard"]);

    let stopped = here("square first 42 --shard 7/1024 --checkpoint other --time-limit 0.2 --json");
    let stopped = stopped.exits(3).json();
    assert_eq!((&stopped["column"], &stopped["prefix"][11]), (&7.into(), &19.into()));
}

#[test]
fn a_stopped_search_reports_only_its_prefix() {
    let stopped = run("square first 128 --time-limit 0.3 --json").exits(3).json();
    assert!(stopped["status"] == "stopped" && stopped["queens"].is_null());
    assert_eq!(stopped["prefix"].as_array().unwrap()[..3], [1, 3, 5]);
}

#[test]
fn every_side_is_placed_and_seeds_repeat() {
    let control = Control::new();
    for side in (1..=300).chain([100_002, 100_004, 100_005]) {
        let exists = !matches!(side, 2 | 3);
        assert_eq!(columns(&square::place(side).unwrap()).is_some(), exists);
        assert_eq!(
            columns(&square::place_random(side, side as u64, &control).unwrap()).is_some(),
            exists
        );
    }
    let seeded = |seed| run(&format!("square place 50 --seed {seed}")).answer();
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));
}

#[test]
fn every_form_gives_the_same_start() {
    let expected = read_start(".Q..\n....\n....\n...x\n".as_bytes()).unwrap();
    assert!(
        expected.given().queens.get(0) == Some(&[1, 2])
            && expected.given().board.blocked().get(0) == Some(&[4, 4])
    );
    for text in [
        "  . q . .\n  . . . .\n  . . . .\n  . . . X\n",
        "+-+-+-+-+\n|_|♛|_|_|\n+-+-+-+-+\n|-|-|-|-|\n|_|_|_|_|\n|_|_|_|x|\n",
        ".Q..\n….\n….\n…x\n",
        "{\"board\": {\"shape\": \"square\", \"side\": 4, \"blocked\": [[4, 4]]},\n\"queens\": [[1, 2]]}\n",
        "language ESSENCE' 1.0\n$ a comment\nletting n = 4\nletting init = [[0, 1]]\nletting blocks be [[4,4],\n]\n",
        "n = 4;\nnumdiags = 1;\ndiags = [[6, 1]];\ninit = [[0, 1]];\n",
    ] {
        for bytes in saved_elsewhere(text).into_iter().chain([text.into()]) {
            assert_eq!(read_start(&bytes[..]).as_ref(), Ok(&expected), "{text}");
        }
    }
    let diagonal = read_start("n = 4\ndiags = [[1, 0]]\n".as_bytes()).unwrap();
    assert_eq!(diagonal.given().board.blocked().iter().collect::<Vec<_>>(), [[1, 3], [2, 4]]);
}

#[test]
fn a_bad_start_names_the_place_and_the_cause() {
    for (text, parts) in [
        ("", &["empty"][..]),
        ("Q..\n.Q.\n...\n", &["queen [1,1] attacks queen [2,2]"]),
        ("Q..\n..\n...\n", &["line 2", "2 cells"]),
        ("Q..\n...\n", &["line 2", "not square"]),
        ("Q.\n.K\n", &["row 2, column 2", "`K`"]),
        ("letting n = 4\nletting init = [[0, 4]]\n", &["line 2", "off the board"]),
        ("letting n = 4\nletting blocks = [[0, 1]]\n", &["line 2", "off the board"]),
        ("letting n = 4\nletting init = [[0, 1], [2\n", &["line 2", "not closed"]),
        ("letting n = 4\nletting init = [[0, 1, 2]]\n", &["line 2", "not a pair"]),
        ("letting n = 4\n", &["line 1", "`init`"]),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 0]]\n", &["line 2", "numdiags"]),
        ("n = 0\ninit = []\n", &["line 1", "at least 1"]),
        (r#"{"board": {"shape": "triangle", "side": 4}, "queens": []}"#, &["only a square"]),
        (r#"{"board": {"shape": "square", "side": 4}, "queen": [[1, 1]]}"#, &["write `queens`"]),
        (r#"{"board": {"shape": "square", "side": 4}, "blocked": [[1, 2]]}"#, &["inside `board`"]),
    ] {
        pipe(text, "square complete -").is_refused(parts);
    }
}

#[test]
fn empty_fields_and_ruled_lines_do_not_change_the_board() {
    let solve = |text: &str| pipe(text, "square complete - --json").answer();
    let expected = solve("....\nx...\n...Q\n....");
    for text in [
        ",,,\nx,,,\n,,,Q\n,,,\n",
        "\t\t\t\r\nx\t\t\t\r\n\t\t\tQ\r\n\t\t\t\r\n",
        "\"\";\"\";\"\";\"\"\nx;;;\n;;; Q\n;;;",
        ".,.,.,.,\nx,.,.,.,\n.,.,.,Q,\n.,.,.,.,\n,,,,\n",
        "|   |   |   |   |\n|---|:-:|---|---|\n| x |   |   |   |\n|   |   |   | Q |\n|   |   |   |   |",
        " | | | \nx| | | \n | | |Q\n | | | \n",
        "┌─┬─┬─┬─┐\n│ │ │ │ │\n│x│ │ │ │\n│ │ │ │Q│\n│ │ │ │ │\n└─┴─┴─┴─┘",
        "=======\n|-|-|-|-|\n\tx - - -\n---Q\n|----|\n=======",
        "\t{\"board\": {\"shape\": \"square\", \"side\": 4,\n\"blocked\": [[2, 1]]}, \"queens\": [[3, 4]]}",
    ] {
        assert_eq!(solve(text), expected, "{text}");
    }
    assert_eq!(solve(" |Q| | \n | | | \n | |x| \n | | | \n"), solve(".Q..\n....\n..x.\n...."));
    pipe("x,,,\n,,,\n", "square complete -").is_refused(&["2 rows of 4 cells"]);
}

#[test]
fn an_answer_with_no_solution_carries_its_problem() {
    let answer = pipe("Q...\n....\n....\n....", "square complete - --json").answer();
    assert_eq!(pipe(answer, "square complete -").answer(), "No solution exists\n");
}

#[test]
fn a_large_random_placement_heeds_the_time_limit() {
    run("square place 1000000 --seed 1 --time-limit 0").exits(3);
}

#[test]
#[ignore = "a long recount"]
fn the_quick_first_solutions_on_record_are_found_again() {
    let record = std::fs::read_to_string(repository_file("records/first/solutions.txt")).unwrap();
    for line in record.lines() {
        let side = line.split(' ').count();
        if side <= 44 || [48, 56, 62].contains(&side) {
            assert_eq!(run(&format!("square first {side}")).answer().trim_end(), line);
        }
    }
}

#[test]
fn the_first_solutions_on_record_are_legal() {
    run("verify records/first/solutions.txt --full").exits(0);
    let record = std::fs::read_to_string(repository_file("records/first/solutions.txt")).unwrap();
    let mut rows = vec![vec!["0"; 2], vec!["0"; 3]];
    rows.extend(record.lines().map(|line| line.split(' ').collect()));
    // The b-file has the same rows, up to the first side that is missing.
    rows.sort_by_key(Vec::len);
    let terms =
        (1..).zip(rows).take_while(|(side, row)| row.len() == *side).flat_map(|(_, row)| row);
    let expected: String =
        (1..).zip(terms).map(|(index, term)| format!("{index} {term}\n")).collect();
    assert!(
        std::fs::read_to_string(repository_file("records/first/b141843.txt")).unwrap() == expected
    );
}

fn read_start(bytes: &[u8]) -> queens::Result<Completion> {
    Completion::new(queens_format::starts::one(bytes, None, queens_format::Wanted::Square(None))?)
}
