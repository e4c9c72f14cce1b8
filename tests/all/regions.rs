//! The region puzzle: its files, its answers and its pictures.

use std::collections::BTreeSet;

use queens::{Board, Placement, render};
use queens_format::regions;

use crate::support::{each_permutation, pipe, run, saved_elsewhere};

const PUZZLE: &str = "AABB\nACCB\nACDB\nDDDD\n";

#[test]
fn a_puzzle_is_read_as_people_write_it() {
    let clean = regions::read(PUZZLE.as_bytes(), None).unwrap();
    let rows = |labels: [&str; 4], between: &str| {
        let row = |row: &str| Vec::from_iter(row.bytes().map(|at| labels[usize::from(at - b'A')]));
        Vec::from_iter(PUZZLE.lines().map(|text| row(text).join(between)))
    };
    let (letters, digits) = (["a", "b", "c", "d"], ["0", "1", "2", "3"]);
    let names = ["blue", "dark green", "light green", "red"];
    let quoted = ["'blue'", "'dark green'", "'light green'", "'red'"];
    let numbered = |row: (usize, String)| format!("{},{}\n", row.0, row.1);
    let mut texts = Vec::from_iter([
        rows(letters, " ").join("\n"),
        rows(digits, "").join("\n"),
        rows(["8", "9", "10", "11"], "  ").join("\n"),
        rows(names, ",").join("\n"),
        rows(names, "; ").join(";\n"),
        rows(names, "\t").join("\n").replacen("blue", "Blue", 1),
        rows(quoted, " ").join("\n"),
        rows(["#0000ff", "#00ff00", "#aa00aa", "#ff0000"], " ").join("\n"),
        rows(["rgb(0, 0, 9)", "rgb(0, 9, 0)", "rgb(5, 0, 5)", "rgb(9, 0, 0)"], ",").join("\n"),
        rows(["⬜\u{fe0f}", "🟥", "🟦", "🟩"], "").join("\n"),
        rows(letters, "").join("/"),
        format!("[[{}]]", rows(digits, ",").join("],[")),
        format!("grid = [\n  [{}],\n]", rows(quoted, ", ").join("],\n  [")),
        format!("[({})]", rows(digits, ", ").join("), (")),
        format!("int g[4][4] = {{{{{}}}}};", rows(digits, ",").join("},{")),
        format!("np.array([[{}]])", rows(digits, " ").join("]\n [")),
        format!("[{}]", rows(digits, " ").join("; ")),
        format!("{{\"regions\": [\"{}\"]}}", rows(letters, "").join("\", \"")),
        format!("[\n\"{}\"\n]", rows(letters, "").join("\",\n\"")),
        format!("| {} |", rows(letters, " | ").join(" |\n| ")).replacen('\n', "\n|---|---|---|---|\n", 1),
        format!("# from the paper\nMonday's puzzle, no. 12\n4\n{PUZZLE}"),
        format!("0,1,2,3\n{}", rows(digits, ",").join("\n")),
        format!(",0,1,2,3\n{}", String::from_iter(rows(letters, ",").into_iter().enumerate().map(numbered))),
        format!(",,,,,\n,{},", rows(letters, ",").join(",\n,")),
        serde_json::to_string(&clean).unwrap(),
        r#"{"board": {"shape": "square", "side": 4, "regions": ["AABB", "ACCB", "ACDB", "DDDD"]}}"#.into(),
    ].map(Vec::from));
    texts.extend(saved_elsewhere(PUZZLE));
    for text in texts {
        let shown = String::from_utf8_lossy(&text);
        assert_eq!(regions::read(&text[..], None).as_ref(), Ok(&clean), "{shown}");
    }
}

#[test]
fn a_bad_puzzle_is_refused_with_the_place_and_the_cause() {
    let large = format!("{}\n", "A".repeat(33)).repeat(33);
    for (text, parts) in [
        ("AABB\nAABB\nACCB\nCCCC\n", &["3 region(s)", "need 4"][..]),
        ("AABB\nACCB\nACDB\nDDDE\n", &["5 region(s)", "need 4", "`E`, in row 4, column 4"]),
        ("AABB\nACC\nACDB\nDDDD\n", &["line 2", "3 cells"]),
        ("AAB\nACCB\nACDB\nDDDD\n", &["line 1", "3 cells"]),
        ("a,a,b\na,,b\nc,c,b\n", &["line 2", "column 2 has no label"]),
        ("AABB\nACCB\nACDB\n", &["not square", "3 rows of 4"]),
        ("AABB\nAABB\nACCB\nACDB\nDDDD\n", &["not square", "5 rows of 4"]),
        ("[[1, 2], [1, 2", &["closed"]),
        ("\n", &["empty"]),
        (&large, &["limit of 32"]),
        (&"A".repeat(2 << 20), &["limit of 1 MiB"]),
        (r#"{"board": {"shape": "square", "side": 4}, "queens": []}"#, &["board.regions"]),
    ] {
        pipe(text, "regions -").is_refused(parts);
    }
}

#[test]
fn a_puzzle_says_whether_its_solution_is_unique() {
    let rows = "AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE\n";
    for (puzzle, verdict) in [
        (include_str!("../../examples/regions.txt"), "The solution is unique"),
        (rows, "The solution is not unique"),
        ("AB\nAB\n", "No solution exists"),
        ("A\n", "The solution is unique"),
    ] {
        let grid = Vec::from_iter(puzzle.lines().map(|row| row.replace(' ', "").into_bytes()));
        let mut all = BTreeSet::new();
        each_permutation(grid.len(), &mut |columns| {
            let regions = BTreeSet::from_iter(grid.iter().zip(columns).map(|(row, &at)| row[at]));
            if regions.len() == grid.len()
                && columns.windows(2).all(|two| two[0].abs_diff(two[1]) > 1)
            {
                all.insert(Vec::from_iter(columns.iter().map(|at| (at + 1).to_string())).join(" "));
            }
        });
        let answer = pipe(puzzle, "regions -").answer();
        assert_eq!(answer.lines().last(), Some(verdict));
        assert_eq!(all.contains(answer.lines().next().unwrap()), !all.is_empty());
        let json = pipe(puzzle, "regions - --json").exits(0).json();
        assert_eq!(json["unique"].as_bool(), (!all.is_empty()).then_some(all.len() == 1));
        assert_eq!(pipe(puzzle, "regions - --count").answer(), format!("{}\n", all.len()));
        let list = pipe(puzzle, "regions - --list").answer();
        assert_eq!(BTreeSet::from_iter(list.lines().map(String::from)), all);
    }
    assert!(pipe(rows, "regions - --time-limit 0").exits(3).stdout.starts_with("stopped"));
}

#[test]
fn an_answer_is_checked_by_its_regions() {
    let input = "--input examples/regions.txt";
    pipe(run("regions examples/regions.txt").answer(), &format!("verify - {input}")).exits(0);
    let wrong = pipe("1 5 8 6 3 7 2 4", &format!("verify - {input}")).exits(1);
    assert!(wrong.stdout.contains("along region"), "{wrong:?}");
    pipe("No solution exists", &format!("verify - {input}")).exits(1);
    let mut answer = run("regions examples/regions.txt --json").json();
    pipe(answer.to_string(), "verify - --full").exits(0);
    answer["queens"][0] = serde_json::json!([2, 1]);
    pipe(answer.to_string(), "verify -").exits(1);
}

/// CIELAB as seen with all cones, and without the red, the green or the blue ones. The matrices are
/// those of Machado, Oliveira and Fernandes (2009).
fn appearances(rgb: [u8; 3]) -> [[f64; 3]; 4] {
    let times = |matrix: [[f64; 3]; 3], vector: [f64; 3]| {
        matrix.map(|row| (0..3).map(|at| row[at] * vector[at]).sum::<f64>().clamp(0.0, 1.0))
    };
    let linear = rgb.map(|channel| libm::pow((f64::from(channel) / 255.0 + 0.055) / 1.055, 2.4));
    let xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    .map(|sight| {
        let [x, y, z] = times(xyz, times(sight, linear)).map(f64::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    })
}

#[test]
fn the_regions_differ_in_colour_for_colour_blind_readers_too() {
    let fills = |board: Board| {
        let svg = render::svg(&Placement::empty(board)).unwrap();
        let codes = svg.split("fill=\"#").skip(1).map(|rest| u32::from_str_radix(&rest[..6], 16));
        BTreeSet::from_iter(
            codes.map(|code| [16, 8, 0].map(|shift| (code.clone().unwrap() >> shift) as u8)),
        )
    };
    // A difference of about 2 can just be seen.
    for (side, least) in [(8, 23.0), (11, 17.0), (18, 12.0), (32, 8.0)] {
        let plain = Board::square(side).unwrap();
        let striped = plain.clone().with_regions((0..side).map(|row| vec![row; side])).unwrap();
        let mut colours = &fills(striped) - &fills(plain);
        colours.retain(|rgb| rgb.iter().any(|&channel| channel > 100));
        assert_eq!(colours.len(), side);
        let seen = Vec::from_iter(colours.into_iter().map(appearances));
        for (first, second) in (0..side).flat_map(|first| (0..first).map(move |at| (first, at))) {
            for (a, b) in seen[first].iter().zip(&seen[second]) {
                let distance = (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f64>().sqrt();
                assert!(distance > least, "side {side}: {distance}");
            }
        }
    }
}
