//! Cubes that the user brings: their completions, and what they are.

use std::collections::BTreeSet;
use std::fs;

use queens::Control;
use queens::cube::{Info, ToroidalCubes};
use tempfile::tempdir;

use crate::support::{pipe, run, run_in, saved_elsewhere};

/// The layer is 2·row + 4·column modulo 11, but 0 where the queen is not kept.
fn grid(is_kept: impl Fn(usize, usize) -> bool) -> String {
    let entry = |at: usize| {
        let layer = (2 * (at / 11) + 4 * (at % 11)) % 11 + 1;
        format!(
            "{}{}",
            layer * usize::from(is_kept(at, layer)),
            if at % 11 == 10 { '\n' } else { ' ' }
        )
    };
    (0..121).map(entry).collect()
}

#[test]
fn canonical_forms_tell_the_classes_and_coefficients_the_cubes() {
    let mut forms = BTreeSet::new();
    // Every full cube of this side is toroidal.
    for cube in queens::list(ToroidalCubes::new(13).unwrap(), &Control::new()).map(Result::unwrap) {
        let info = Info::of(&cube).unwrap();
        let [a, b, c] = info.coefficients.unwrap().map(|x| x as u32);
        assert!(cube.cells().all(|at| (a * at[0] + b * at[1] + c) % 13 == at[2] % 13));
        forms.insert(info.canonical);
    }
    assert_eq!(forms.len(), 14);
    pipe("2 4 1 3\n", "cube info -").is_refused(&["line 1"]);
    pipe("[1,1,1] [2,2,2] [4,1,2]\n", "cube info -").is_refused(&["[1,1,1]", "[2,2,2]"]);
}

#[test]
fn every_form_of_a_start_has_the_same_completion() {
    let (whole, fifth) = (grid(|_, _| true), grid(|at, _| at * at % 17 < 3));
    let shown = pipe(&fifth, "show - --as cube").answer();
    let json = pipe(&fifth, "cube complete - --json").answer();
    for form in saved_elsewhere(&fifth).into_iter().chain([shown.clone().into(), json.into()]) {
        assert_eq!(pipe(form, "cube complete -").answer(), whole);
    }
    let blocked = shown.replacen("Q", "x", 1);
    assert_eq!(pipe(&blocked, "cube complete -").answer(), "No solution exists\n");
    let cut_short = String::from_iter(shown.lines().take(26).map(|line| format!("{line}\n")));
    pipe(cut_short, "cube complete -").is_refused(&["2 of its 11 layers"]);
    assert_eq!(pipe(grid(|_, layer| layer == 1), "cube complete - --count").answer(), "4\n");
    assert_eq!(pipe(grid(|_, _| false), "cube complete - --count").answer(), "264\n");
    assert_eq!(pipe("[1,1,1] [1,2,3]", "cube complete - --side 11").answer().lines().count(), 11);
    for cells in ["[1,1,1]", "[1,1,1] [1,2,3]", "[1,1,1] [11,2,3]", "(0, 0, 0) (0, 1, 2)"] {
        pipe(cells, "cube complete -").is_refused(&["--side N"]);
    }
    assert_eq!(pipe("N = 11\n[1,1,1] [1,2,3]", "cube complete -").answer().lines().count(), 11);
    pipe("N = 11\n[1,1,1] [1,2,3]", "cube complete - --side 13").is_refused(&["--side 13"]);
    assert_eq!(pipe(run("cube place 11").answer(), "cube complete - --count").answer(), "1\n");
    pipe(format!("{fifth}\n{fifth}"), "cube complete -").is_refused(&["line 13", "second"]);
    pipe(&fifth, "cube complete - --side 13").is_refused(&["--side 13"]);
}

#[test]
fn a_completion_resumes_is_audited_and_is_graded() {
    let folder = tempdir().unwrap();
    let here = |arguments: &str| run_in(folder.path(), arguments);
    fs::write(folder.path().join("start"), grid(|_, layer| layer == 6)).unwrap();
    let stopped = here("cube complete start --count --checkpoint job --time-limit 0").exits(3);
    assert!(stopped.stdout.starts_with("stopped"));
    assert_eq!(here("cube complete start --count --checkpoint job").answer(), "4\n");
    assert_eq!(here("merge job").answer(), "4\n");
    assert!(here("audit job --sample 4096").answer().contains("plain backtracking"));
    for (name, answer, code) in [
        ("all", here("cube complete start --list --checkpoint job").answer(), 0),
        ("other", run("cube list 11 --limit 1").answer(), 1),
        ("part", grid(|at, layer| at > 0 || layer == 6), 1),
        ("denial", "No solution exists\n".into(), 1),
    ] {
        fs::write(folder.path().join(name), answer).unwrap();
        here(&format!("verify {name} --input start")).exits(code);
    }
    let open = pipe("[1,1,1]", "cube complete - --side 20 --time-limit 0.2").exits(3);
    assert!(open.stdout.starts_with("stopped"));
}
