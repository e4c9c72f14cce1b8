//! Boards of scores, as people save them.

use queens::Board;
use queens_format::scores::{self, DecimalMark, Headings, Options, Separator};

use crate::support::{pipe, repository_file, run};

fn read_with(bytes: impl AsRef<[u8]>, set: impl Fn(&mut Options)) -> queens::Result<Board> {
    let mut options = Options::default();
    set(&mut options);
    scores::read(bytes.as_ref(), &options).map(|reading| reading.board)
}

fn read(bytes: impl AsRef<[u8]>) -> queens::Result<Board> {
    read_with(bytes, |_| {})
}

#[test]
fn an_ambiguity_names_the_flag_that_settles_it() {
    let grouped = "1,250;2\n3;4\n";
    pipe(grouped, "score - --queens 0").is_refused(&["line 1", "`1,250`", "--decimal"]);
    assert_eq!(
        read_with(grouped, |options| options.decimal = Some(DecimalMark::Point)),
        read("1250 2\n3 4")
    );
    assert_eq!(
        read_with(grouped, |options| options.decimal = Some(DecimalMark::Comma)),
        read("1.25 2\n3 4")
    );
    assert_eq!(read_with("1,5", |options| options.separator = Some(Separator::Space)), read("1.5"));
    for (text, flag, headings) in [
        ("0,1\n5,6\n7,8\n", "--headings columns", Headings::Columns),
        ("1,5,6\n2,7,8\n", "--headings rows", Headings::Rows),
        ("id,a,b\n1,5,6\n2,7,8\n", "--headings rows", Headings::Rows),
        ("name,1,2\na,5,6\nb,7,8\n", "--headings both", Headings::Both),
        ("row,0,1\n0,5,6\n1,7,8\n", "--headings both", Headings::Both),
        (",3,3\n1,5,6\n2,7,8\n", "--headings both", Headings::Both),
    ] {
        pipe(text, "score - --queens 0").is_refused(&[flag]);
        assert_eq!(
            read_with(text, |options| options.headings = Some(headings)),
            read("5 6\n7 8"),
            "{text}"
        );
    }
    assert_eq!(read("Round 2\n1.250, 2.500\n3.750, 4.125\n"), read("1.25 2.5\n3.75 4.125"));
    assert_eq!(read("Round 2\n120,250\n400,510\n"), read("120 250\n400 510"));
    pipe("[[1, 2], [3, 4]]", "score - --queens 0 --separator tab").is_refused(&["does not apply"]);
    assert_eq!(read("0,1,2\n1,5,6\n2,7,8\n").unwrap().side(), 3);
    run("score tests/data/two-sheets.xlsx --queens 0")
        .is_refused(&["`first`, `second`", "--sheet"]);
    assert!(
        run("score tests/data/two-sheets.xlsx --queens 0 --sheet second")
            .answer()
            .starts_with("Maximum Score: 2\n")
    );
}

#[test]
fn bad_grids_name_the_place_and_the_cause() {
    for (text, parts) in [
        ("", &["empty"][..]),
        ("hello\n", &["line 1", "`hello`"]),
        (&"1/2".repeat(50_000), &["line 1", "not a number"]),
        ("1 2 3\n4 5\n7 8 9\n", &["row 2, column 3", "2 scores"]),
        ("1 2\n4 5 6\n7 8 9\n", &["row 1, column 3", "2 scores"]),
        ("1,2,3\n\n4,,6\n7,8,9\n", &["line 3 (row 2, column 2)", "empty"]),
        ("1\t2\t3\n4\t\t6\n7\t8\t9\n", &["row 2, column 2", "empty"]),
        ("1 2 3\n4 five 6\n7 8 9\n", &["row 2, column 2", "`five`"]),
        ("one 2 3\n4 5 6\n7 8 9\n", &["row 1, column 1", "`one`"]),
        ("1 nan\n3 4\n", &["row 1, column 2", "`nan`"]),
        ("1 2\nnan 4\n", &["row 2, column 1", "`nan`"]),
        ("1 2 3\n4 5 6\n", &["not square", "2 rows of 3"]),
        ("1,2\n", &["not square"]),
        ("123 456 789\n", &["not square"]),
        (",2,3\n4,5,6\n7,8,9\n", &["row 1, column 1 is empty"]),
        ("Round 2\n1\t\t3\n4\t\t6\n", &["row 1, column 2", "empty"]),
        ("\tCol 1\tCol 2\tCol 3\nRow 1\t1\t2\nRow 2\t4\t5\nRow 3\t7\t8\n", &["not square"]),
        ("1.5 2.5\n3,5 4\n", &["row 2, column 1", "decimal points"]),
        ("1;2;3\n4;5;6\n7", &["row 3"]),
        (",0,1,2\n0,1,2,3\n1,4,5,6\n", &["not square"]),
        ("[[1, 2], [3, 4]", &["line 1", "closed"]),
        ("[[1, 2], [3, null]]", &["row 2, column 2", "`null`"]),
        ("[[1, 2], [3]]", &["row 2"]),
        ("[[ 0  1 ... 38 39]\n ...\n [ 2  3 ... 8 9]]", &["line 1", "shortened"]),
        ("1e36 1\n1 1\n", &["row 1, column 1", "overflow"]),
        ("1e-30 1\n1 1e9\n", &["overflow"]),
        ("1e999999999 1\n1 1\n", &["38 digits"]),
        ("PK\x03\x04 and no more", &["workbook"]),
        (&("1 ".repeat(257) + "\n").repeat(257), &["limit of 256"]),
        (&"1,1\n".repeat(20_000), &["limit of 256"]),
        (&"1 ".repeat(9 << 20), &["limit of 16 MiB"]),
    ] {
        pipe(text, "score - --queens 0").is_refused(parts);
    }
    pipe("1 2\n3 4\n", "score - --queens 3").is_refused(&["3 queens", "2 rows"]);
    pipe("1 2\n3 4\n", "score - --queens 1 --rooks 2").is_refused(&["2 rooks", "2 rows"]);
}

#[test]
fn what_looks_like_a_value_is_no_heading() {
    for value in [
        "NA", "nan", "#N/A", "null", "-", "5%", "-Inf", "TRUE", "1/2", "<1", "=A1", "USD 5",
        "5 pts", "1.2k", "?",
    ] {
        let text = format!("{value},{value},{value}\n{value},5,6\n{value},8,9\n");
        pipe(text, "score - --queens 0").is_refused(&["row 1, column 1", value]);
    }
    for name in ["uncalculated.xlsx", "uncalculated.xls", "uncalculated.ods"] {
        run(&format!("score tests/data/{name} --queens 0")).is_refused(&["formula has no result"]);
    }
    run("score tests/data/repeats.ods --queens 0").is_refused(&["limit of 128 MiB"]);
    for text in ["10 * np.array([[1, 2], [3, 4]])", "[1 2; 3 4] / 10", "3 *\n1 2\n3 4"] {
        pipe(text, "score - --queens 0").exits(2);
    }
    run("score tests/data/malformed-repeats.ods --queens 0")
        .is_refused(&["not a readable workbook"]);
    let workbook = std::fs::read(repository_file("tests/data/scores.xlsx")).unwrap();
    pipe(&workbook[..workbook.len() / 2], "score - --queens 0").is_refused(&["cut short"]);
    let sums = pipe("1 2 3\n3 4 7\n4 6 10\n", "score - --queens 0").exits(0);
    assert!(sums.stderr.contains("sums of the others"), "{sums:?}");
}

#[test]
fn a_line_of_pieces_stands_for_the_flags() {
    let text = "1 2\n9 0 0\n0 1 3\n0 4 0\n";
    assert_eq!(pipe(text, "score -").answer(), pipe(&text[4..], "score - --queens 1").answer());
    for other in ["1 2\n9,0,0\n0,1,3\n0,4,0", "3\n1 2\n[[9, 0, 0], [0, 1, 3], [0, 4, 0]]"] {
        assert_eq!(pipe(other, "score -").answer(), pipe(text, "score -").answer());
    }
    pipe(text, "score - --queens 1 --rooks 2").exits(0);
    pipe(text, "score - --queens 2").is_refused(&["Q = 1", "--queens 2"]);
    assert!(
        pipe(text.replacen('2', "1", 1), "score -").answer().starts_with("Maximum Score: 13\n")
    );
    pipe(text.replacen('2', "3", 1), "score -").is_refused(&["line 1", "too many"]);
    pipe(&text[4..], "score -").is_refused(&["--queens"]);
}
