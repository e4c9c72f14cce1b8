//! The most queens in a cube: the search, the proof and the stored records.

use std::fs;

use queens::cube::{Ask, Largest};
use queens::job::Options;
use queens::{Control, Status};
use tempfile::tempdir;

use crate::support::{
    each_permutation, pipe, repository_file, run, run_in, saved_elsewhere, spawn_in,
};

type Cell = Vec<u32>;

#[test]
fn the_maxima_and_their_numbers_are_the_published_ones() {
    // OEIS A068940, A375103, A068941, A375104 and A000170.
    for (side, dim, most, count) in
        [(5, 3, 13, 1056), (6, 3, 21, 912), (4, 4, 16, 404_564), (9, 2, 9, 352)]
    {
        let answer = run(&format!("cube max {side} --dim {dim} --count --json")).exits(0).json();
        assert_eq!(answer["status"], "optimal");
        assert_eq!(answer["queen_count"], most);
        assert_eq!([&answer["bound"], &answer["count"]], [&most.to_string(), &count.to_string()]);
    }
}

#[test]
fn a_proof_survives_kills() {
    let folder = tempdir().unwrap();
    let command = "cube max 6 --list --checkpoint job --checkpoint-every 0";
    let nodes = || {
        let report = crate::support::status(folder.path().join("job")).ok()?;
        report.answer().map(|answer| (answer.nodes, answer.status))
    };
    let mut kills = 0;
    while nodes().is_none_or(|(_, status)| status == Status::Stopped) {
        let before = nodes();
        let mut child = spawn_in(folder.path(), &format!("{command} --threads {}", 1 + kills % 3));
        while nodes() == before {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        kills += 1;
    }
    assert!(kills > 3);
    assert_eq!(run_in(folder.path(), command).answer(), run("cube max 6 --list").answer());
    run_in(folder.path(), "cube max 6 --checkpoint job").is_refused(&["cube max 6 --dim 3 --list"]);
    run_in(folder.path(), "merge job").is_refused(&["not a count"]);
}

#[test]
fn a_checkpoint_of_format_version_1_resumes() {
    let folder = tempdir().unwrap();
    fs::copy(repository_file("tests/data/cube-max-v1.json"), folder.path().join("job")).unwrap();
    assert_eq!(run_in(folder.path(), "status job --json").json()["status"], "stopped");
    let list = run_in(folder.path(), "cube max 5 --list --checkpoint job").answer();
    assert_eq!(list.lines().count(), 1 + 1056);
}

#[test]
fn a_stopped_proof_claims_nothing() {
    for arguments in
        ["7 --time-limit 0.3", "7 --time-limit 0 --count", "11 --time-limit 0.1 --list"]
    {
        let stopped = run(&format!("cube max {arguments} --json")).exits(3);
        pipe(&stopped.stdout, "verify -").answer();
        let stopped = stopped.json();
        assert!(stopped["status"] == "stopped" && stopped["count"].is_null());
        assert!(stopped["bound"].as_str().unwrap().parse::<u32>().unwrap() >= 32);
    }
}

#[test]
fn a_cube_that_a_construction_fills_needs_no_search() {
    for (side, dim, queens) in
        [(1, 8, 1), (2, 8, 1), (1000, 2, 1000), (143, 3, 143 * 143), (17, 4, 4913)]
    {
        let largest = Largest::new(side, dim).unwrap();
        let proved = largest.prove(Ask::One, &Options::default(), &Control::new()).unwrap();
        for answer in [largest.place(&Default::default(), &Control::new()).unwrap(), proved.answer]
        {
            assert_eq!(
                (answer.status, answer.placement.unwrap().queens.len()),
                (Status::Optimal, queens)
            );
        }
    }
    let cropped = run("cube place 300 --json").exits(0).json();
    assert!(
        cropped["status"] == "found"
            && cropped["queen_count"].as_u64() > Some(300 * 300 * 300 / 307)
    );
}

#[test]
fn the_time_limit_is_an_answer() {
    let answer = run("cube place 14 --time-limit 0.2 --json").exits(0).json();
    assert!(answer["status"] == "found" && answer["bound"] == "196");
    assert!(answer["queen_count"].as_u64() >= Some(169));
}

#[test]
fn a_start_is_kept_or_refused_with_the_reason() {
    let record = fs::read_to_string(repository_file("records/largest/3-12.json")).unwrap();
    let text = pipe(&record, "cube place 12 --start - --steps 0").answer();
    assert!(text.starts_with("133\n"));
    for saved in saved_elsewhere(&text) {
        assert_eq!(pipe(saved, "cube place 12 --start - --steps 0").answer(), text);
    }
    pipe(&record, "cube place 11 --start -").is_refused(&["off the board"]);
    pipe(&record, "cube place 12 --dim 4 --start -").is_refused(&["4D cube"]);
    pipe("[1,1,1] [3,3,3]", "cube max 4 --start -").is_refused(&["attacks"]);
    assert!(pipe("1 1 1\n1 2 3\n3 3 2", "cube place 4 --start -").answer().starts_with("7\n"));
    pipe("0,1,1\n2,2,3", "cube place 4 --start -").is_refused(&["start at 1"]);
}

#[test]
fn cells_are_read_as_other_programs_write_them() {
    let expected = "4\n[1,1,1] [1,2,3] [2,3,1] [3,1,2]\n";
    for (text, flag) in [
        ("[[1, 1, 1], [1, 2, 3], [2, 3, 1], [3, 1, 2]]", ""),
        ("[\n [1,1,1],\n [1,2,3],\n [2,3,1],\n [3,1,2]\n]", ""),
        ("[[1 1 1]\n [1 2 3]\n [2 3 1]\n [3 1 2]]", ""),
        ("[(1, 1, 1), (1, 2, 3), (2, 3, 1), (3, 1, 2)]", ""),
        ("\"[1,1,1]\";\"[1,2,3]\"\n\"[2,3,1]\";\"[3,1,2]\"", ""),
        ("1,1,1\n1,2,3\n2,3,1\n3,1,2", "--as cells"),
    ] {
        let verdict = pipe(text, &format!("verify - {flag}")).answer();
        assert!(verdict.starts_with("legal: 4 queens on the 3D cube"), "{text}: {verdict}");
        assert_eq!(pipe(text, "cube place 3 --start -").answer(), expected);
    }
    let list = run("cube max 3 --list").answer();
    assert!(pipe(&list[2..], "verify -").answer().contains("16 placements"));
    let flat = "[1,3] [2,1] [3,4] [4,2]";
    assert_eq!(pipe(flat, "cube place 4 --dim 2 --start -").answer(), format!("4\n{flat}\n"));
    pipe("1,1,1\n#N/A,2,3", "verify - --as cells").is_refused(&["line 2", "#N/A"]);
}

#[test]
fn a_resumed_proof_takes_a_larger_start() {
    let folder = tempdir().unwrap();
    fs::copy(repository_file("records/largest/3-14.json"), folder.path().join("start")).unwrap();
    for (flag, queens) in [("", 169), ("--start start", 172), ("", 172)] {
        let command = format!("cube max 14 --checkpoint job --time-limit 0 --json {flag}");
        assert_eq!(run_in(folder.path(), &command).exits(3).json()["queen_count"], queens);
    }
}

#[test]
fn a_start_below_the_construction_is_searched_from() {
    let record = fs::read_to_string(repository_file("records/largest/3-25.json")).unwrap();
    let mut start: serde_json::Value = serde_json::from_str(&record).unwrap();
    start["queens"].as_array_mut().unwrap().truncate(530);
    start["queen_count"] = 530.into();
    let queens = |arguments: &str| {
        let command = format!("cube place 25 --steps 140000 --json {arguments}");
        pipe(start.to_string(), &command).exits(0).json()["queen_count"].as_u64().unwrap()
    };
    assert!(queens("") < 547);
    assert_eq!(queens("--start -"), 548);
}

#[test]
fn verify_reads_what_is_printed_and_checks_its_claims() {
    for (arguments, verdict) in [
        ("cube place 3 --dim 8 --steps 9", "in the 8D"),
        ("cube max 4 --count", "7 queens"),
        ("cube max 3 --dim 2", "2 queens"),
        ("cube max 4 --list", "1344 placements"),
        ("cube max 4 --list --json", "1344 placements"),
        ("triangle list 8", "placements, read as one triangle a line"),
    ] {
        let printed = pipe(run(arguments).answer(), "verify -").answer();
        assert!(printed.replace(" on ", " in ").contains(verdict), "{arguments}: {printed}");
    }
    let board = r#""board": {"shape": "cube", "side": 3}, "queens": [[1, 1, 1], [1, 2, 3]]"#;
    for (text, fault) in [
        (String::from("3\n[1,1,1] [1,2,3]"), "3 queens are claimed"),
        ("2\n[1,1,1] [1,2,3]\n[1,1,1]".into(), "2 queens are claimed"),
        ("2\n[1,1,1] [1,2,3]\nBound: 1".into(), "bound 1"),
        ("2\n[1,1,1,1]\n[3,1,3,3]".into(), "attacks"),
        (format!(r#"{{{board}, "bound": "1"}}"#), "bound 1"),
        (format!(r#"{{{board}, "bound": "4", "status": "optimal"}}"#), "bound 4"),
    ] {
        assert!(pipe(text, "verify -").exits(1).stdout.contains(fault), "{fault}");
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    run("cube place 1000 --dim 8").is_refused(&["limit of 6 in 8 dimensions"]);
    run("cube place 3163").is_refused(&["limit of 3162"]);
    run("cube place 4 --dim 1").is_refused(&["dimensions"]);
    run("cube place 0").is_refused(&["at least 1"]);
    run("cube place 200 --memory 10M").is_refused(&["memory limit"]);
    run("cube place 3001 --memory 10M").is_refused(&["memory limit"]);
    run("cube max 21").is_refused(&["limit of 8192 cells"]);
    run("cube max 23 --count").is_refused(&["limit of 8192 cells"]);
}

#[test]
fn each_record_is_legal_and_as_its_row_says() {
    let table = fs::read_to_string(repository_file("records/largest/index.tsv")).unwrap();
    let files = fs::read_dir(repository_file("records/largest")).unwrap().count();
    assert_eq!(table.lines().count(), files);
    for row in table.lines().skip(1) {
        let [dim, side, queens, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let verdict = run(&format!("verify records/largest/{dim}-{side}.json")).answer();
        assert!(verdict.contains(&format!(" {queens} queens on the {dim}D cube of side {side},")));
    }
}

#[test]
fn the_classes_are_the_first_images_of_the_list() {
    for (side, dim) in [(1, 3), (2, 3), (3, 3), (4, 3), (5, 3), (3, 4), (6, 2)] {
        let largest = Largest::new(side, dim).unwrap();
        let listed = |largest| {
            let all = queens::list(largest, &Control::new());
            Vec::from_iter(
                all.map(|one| Vec::from_iter(one.unwrap().queens.iter().map(<[u32]>::to_vec))),
            )
        };
        let is_first = |cells: &Vec<Cell>| {
            let mut is_first = true;
            each_permutation(dim, &mut |order| {
                for flips in 0..1 << dim {
                    let flipped = |at: &Cell, axis: usize| {
                        if flips >> axis & 1 == 1 { side as u32 + 1 - at[axis] } else { at[axis] }
                    };
                    let image = cells
                        .iter()
                        .map(|at| Cell::from_iter(order.iter().map(|&axis| flipped(at, axis))));
                    is_first = is_first && {
                        let mut image = Vec::from_iter(image);
                        image.sort();
                        *cells <= image
                    };
                }
            });
            is_first
        };
        let mut firsts = listed(largest.clone());
        firsts.retain(is_first);
        assert_eq!(listed(largest.unique()), firsts);
        let count = run(&format!("cube max {side} --dim {dim} --unique --json")).json();
        assert_eq!(count["count"], firsts.len().to_string());
    }
}

/// The most cells of the smaller cube that some offset gives to a lattice with these slopes.
fn best_offset(side: usize, modulus: usize, slopes: &[usize]) -> usize {
    let mut points = Vec::from_iter((0..modulus).map(|sum| usize::from(sum == 0)));
    for slope in slopes {
        let spread = |sum| (0..side).map(|x| points[(sum + slope * x) % modulus]).sum();
        points = (0..modulus).map(spread).collect();
    }
    points.into_iter().max().unwrap()
}

/// Over all ways to add `more` rising slopes whose signed sums are not 0 modulo a prime.
fn best_crop(side: usize, prime: usize, slopes: &[usize], sums: &[usize], more: usize) -> usize {
    if more == 0 {
        return best_offset(side, prime, slopes);
    }
    let next = (slopes[slopes.len() - 1] + 1..=prime / 2).filter(|slope| !sums.contains(slope));
    let with = |slope: usize| {
        let wider =
            sums.iter().flat_map(|sum| [0, slope, prime - slope].map(|x| (sum + x) % prime));
        best_crop(side, prime, &[slopes, &[slope]].concat(), &Vec::from_iter(wider), more - 1)
    };
    next.map(with).max().unwrap_or(0)
}

#[test]
fn the_documented_crops_are_the_best() {
    let crop = |side: usize, dim: usize| {
        let is_prime = |&number: &usize| (2..number).all(|factor| number % factor > 0);
        let mut primes = (side.max(1 << dim)..).filter(is_prime);
        match dim {
            ..=4 => primes.take(3).map(|p| best_crop(side, p, &[1], &[0, 1, p - 1], dim - 1)).max(),
            _ => primes
                .next()
                .map(|p| best_offset(side, p, &Vec::from_iter((0..dim).map(|k| 1 << k)))),
        }
    };
    let cubes = (3..=32).map(|side| (side, 3)).chain((3..=10).map(|side| (side, 4)));
    let crops =
        cubes.chain((5..=8).map(|dim| (3, dim))).map(|(side, dim)| crop(side, dim).unwrap());
    let page = fs::read_to_string(repository_file("docs/results.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| Crop |"));
    let documented =
        rows.flat_map(|row| row.split('|').filter_map(|cell| cell.trim().parse().ok()));
    assert_eq!(Vec::<usize>::from_iter(documented), Vec::from_iter(crops));
}

#[test]
#[ignore = "a long recount"]
fn the_documented_bounds_are_those_of_the_cliques() {
    let page = fs::read_to_string(repository_file("docs/results.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| Clique bound |"));
    let documented = rows.flat_map(|row| row.split('|').filter_map(|at| at.trim().parse().ok()));
    let cubes = (3..=32).map(|side| (side, 3)).chain((3..=10).map(|side| (side, 4)));
    let bounds = cubes.chain((5..=8).map(|dim| (3, dim))).map(|(side, dim)| {
        let largest = Largest::new(side, dim).unwrap().with_steps(0);
        largest.place(&Options::default(), &Control::new()).unwrap().bound.unwrap().to_string()
    });
    let documented = Vec::from_iter(documented.map(|bound: u32| bound.to_string()));
    assert_eq!(documented, Vec::from_iter(bounds));
}

#[test]
fn a_resumed_search_takes_the_cliques_bound() {
    let folder = tempdir().unwrap();
    let bound = |command: &str| run_in(folder.path(), command).json()["bound"].clone();
    // A run that is stopped at once has the bound of the blocks, as the first release had.
    for verb in ["place", "max"] {
        let search = format!("cube {verb} 6 --dim 4 --json --checkpoint {verb}");
        assert_eq!(bound(&format!("{search} --time-limit 0")), "81");
        assert_eq!(bound(&search), "80");
        assert_eq!(bound(&format!("status {verb} --json")), "80");
    }
}
