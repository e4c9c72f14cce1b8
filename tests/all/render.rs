//! Pictures and models, read back by an XML parser, a PNG decoder and an OBJ loader.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use queens::{ErrorKind, Placement, render};
use queens_testing::{count_elements, stamps, texts};

use crate::support::{Run, repository_file, run, run_in, saved_elsewhere};

const RED: &str = "#d42830";

const FORMATS: [&str; 4] = ["svg", "png", "obj", "html"];

fn draw(folder: &Path, input: impl AsRef<[u8]>, arguments: &str) -> Run {
    fs::write(folder.join("input"), input).unwrap();
    run_in(folder, &format!("render input {arguments}"))
}

fn svg_of(input: impl AsRef<[u8]>, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    draw(folder.path(), input, &format!("-o out.svg {flags}")).exits(0);
    fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_form_that_verify_reads_is_drawn() {
    for (command, queens, rooks) in [
        ("triangle place 14", 9, 0),
        ("triangle place 14 --json", 9, 0),
        ("square first 10", 10, 0),
        ("square list 7 --torus --json", 7, 0),
        ("score examples/scores.csv --queens 3", 3, 2),
        ("score examples/scores.csv --queens 3 --json", 3, 2),
        ("triangle list 7", 5, 0),
        ("cube max 4 --quiet", 7, 0),
        ("cube max 3 --dim 4 --list --quiet", 6, 0),
        ("cube list 11 --limit 2", 121, 0),
        ("cube list 11 --limit 1 --json", 121, 0),
    ] {
        let text = run(command).answer();
        let svg = svg_of(&text, "");
        let counts = (stamps(&svg, "queen").len(), stamps(&svg, "rook").len());
        assert_eq!((counts, svg.contains(RED)), ((queens, rooks), false), "{command}");
        for saved in saved_elsewhere(&text) {
            assert!(svg_of(saved, "") == svg, "{command}");
        }
    }
    assert_eq!(stamps(&svg_of("1 3 2\n[1,1] [3,2]\n", ""), "hexagon").len(), 6);
    assert!(svg_of("1 2\n2 1\n", "").contains("3D cube of side 2"));
    assert!(svg_of("1 2\n2 1\n", "--as columns").contains("square of side 2"));
}

#[test]
fn four_dimensions_are_a_grid_of_slices() {
    let cells = "[1,1,1,1],[1,2,3,1],[1,1,2,3]";
    let svg = svg_of(
        format!(r#"{{"board":{{"shape":"cube","side":3,"dim":4}},"queens":[{cells}]}}"#),
        "",
    );
    let headings: BTreeSet<_> = texts(&svg).into_iter().collect();
    assert!(headings.iter().eq(["cube 1", "cube 2", "cube 3", "layer 1", "layer 2", "layer 3"]));
    let centres: Vec<_> = stamps(&svg, "queen").into_iter().map(|(centre, _)| centre).collect();
    let [first, in_last_cube, in_last_layer] = centres[..] else { panic!("{centres:?}") };
    let stride = in_last_cube[0] - first[0];
    assert_eq!((in_last_cube[1] - first[1], in_last_layer[1]), (2.0 * stride, first[1]));
    assert!(in_last_layer[0] - first[0] > 2.0 * stride);
}

#[test]
fn an_obj_loader_finds_each_queen_in_its_cell_as_a_closed_solid() {
    let folder = tempfile::tempdir().unwrap();
    let cube = run("cube list 11 --limit 1 --json");
    draw(folder.path(), &cube.stdout, "-o cube#1.obj").exits(0);
    let (models, materials) =
        tobj::load_obj(folder.path().join("cube#1.obj"), &Default::default()).unwrap();
    let materials = materials.unwrap();
    let mut cells = BTreeSet::new();
    for tobj::Model { name, mesh } in &models {
        assert!(materials[mesh.material_id.unwrap()].diffuse.is_some(), "{name}");
        let corner = |index: u32| [0, 1, 2].map(|axis| mesh.positions[3 * index as usize + axis]);
        let (mut edges, mut volume) = (HashMap::new(), 0.0);
        for face in mesh.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|index| corner(face[index]).map(f64::from));
            for (i, j, k) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                *edges.entry((face[i], face[j])).or_insert(0) += 1;
                volume += a[i] * (b[j] * c[k] - b[k] * c[j]);
            }
        }
        assert!(edges.keys().all(|&(from, to)| edges.get(&(to, from)) == Some(&1)), "{name}");
        assert!(volume > 0.0, "{name} is inside out");
        let touched = mesh.indices.iter().map(|&index| corner(index).map(|at| (at + 1.0) as u32));
        let touched: BTreeSet<_> = touched.map(|[x, y, z]| [z, x, y]).collect();
        if name == "frame" {
            let coordinates = || touched.iter().flatten().copied();
            assert_eq!((coordinates().min(), coordinates().max()), (Some(0), Some(12)));
        } else {
            assert_eq!(touched.len(), 1, "{name}");
            cells.extend(touched);
        }
    }
    let wanted: BTreeSet<[u32; 3]> = serde_json::from_value(cube.json()["queens"].take()).unwrap();
    assert_eq!((cells, models.len()), (wanted, 122));
}

#[test]
fn no_text_of_the_input_reaches_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let input = r#"{"title":"</script><marker>","board":{"shape":"cube","side":2,"dim":3,
        "name":"<marker>"},"queens":[[1,1,1]]}"#;
    for format in ["svg", "obj", "html"] {
        draw(folder.path(), input, &format!("-o out.{format}")).exits(0);
        let text = fs::read_to_string(folder.path().join(format!("out.{format}"))).unwrap();
        assert!(text.contains("1 queen on the 3D cube of side 2") && !text.contains("marker"));
    }
    let placement = Placement::from_columns([1]).unwrap();
    assert_eq!(render::obj(&placement, "a\nv 0 0 0").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn each_placement_of_a_list_gets_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let cubes = &run("cube list 11 --unique=rotations").answer();
    draw(folder.path(), cubes, "-o cube.v2.svg --pick all").exits(0);
    draw(folder.path(), cubes, "-o last.svg --pick 11").exits(0);
    assert!(
        file("cube.v2-11.svg") == file("last.svg") && file("cube.v2-01.svg") != file("last.svg")
    );

    let told = draw(folder.path(), "2 4 1 3\n1 2 3 4\n", "-o two.svg --pick all").exits(0).stderr;
    assert!(told.contains("placement 2: drawn in red") && !told.contains("placement 1"), "{told}");
    draw(folder.path(), "2 4 1 3\n", "-o a.svg --pick each").is_refused(&["--pick", "all"]);
    let many = &run("square list 11").answer();
    draw(folder.path(), many, "-o many.svg --pick all").is_refused(&["limit of 1000"]);
    assert!(!folder.path().join("many-0001.svg").exists());
}

#[test]
fn a_list_is_picked_from_and_faults_are_told() {
    let folder = tempfile::tempdir().unwrap();
    let list = "2 4 1 3\n1 2 3 4\n";
    assert!(draw(folder.path(), list, "-o a.SVG").exits(0).stderr.contains("--pick"));
    let second = draw(folder.path(), list, "-o a.svg --pick 2").exits(0);
    assert!(second.stderr.contains("queen [1,1] attacks queen [2,2]"), "{second:?}");
    assert_eq!(count_elements(&svg_of(list, "--pick 2"), "line"), 3);
    draw(folder.path(), list, "-o a.svg --pick 3").is_refused(&["no placement 3", "has 2"]);
}

#[test]
fn a_surprise_tells_how_an_ambiguous_text_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let told = |input: &str, flags: &str| {
        draw(folder.path(), input, &format!("-o a.svg {flags}")).exits(0).stderr
    };
    let list = "1 3 5 2 4\n2 4 1 3 5\n3 5 2 4 1\n4 1 3 5 2\n5 2 4 1 3\n";
    let hint = "read as cube grids; for lines of columns, add --as columns";
    assert!(told(list, "").contains(hint));
    draw(folder.path(), list, "-o a.svg --pick 2").is_refused(&["it has 1", hint]);
    assert_eq!(told(list, "--as columns --pick 2"), "");
    draw(folder.path(), "1,1,5\n1,2,3\n", "-o a.svg").is_refused(&["off the board", "--as cells"]);
    for (input, flags) in [(list, "--as cube"), ("1 2 3 4", "")] {
        let message = told(input, flags);
        assert!(message.contains("drawn in red") && !message.contains("read as"), "{message}");
    }
    let scored =
        r#"{"board":{"shape":"square","side":1,"scores":[["5"]]},"queens":[[1,1]],"score":"99"}"#;
    assert!(told(scored, "").contains("drawn with a false claim: the score 99 is claimed"));
}

#[test]
fn bad_input_is_refused_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let json = |board: &str, cell: &str| format!(r#"{{"board":{{{board}}},"queens":[{cell}]}}"#);
    let square = r#""shape":"square","side":4"#;
    for (input, arguments, part) in [
        ("2 4 1 3".into(), "-o a.gif", "a.gif: the name must end in .svg"),
        ("2 4 1 3".into(), "-o a.svg --json", "--json"),
        ("2 4 1 3".into(), "-o missing/a.svg", "missing/a.svg: cannot write it: its folder"),
        ("".into(), "-o a.svg", "input: it is empty"),
        ("2 4 one 3".into(), "-o a.png", "line 1"),
        (json(square, "[1,5]"), "-o a.obj", "queen [1,5] is off the board"),
        (json(square, "[-1,2]"), "-o a.html", "[-1, 2] is off the board"),
        (json(r#""shape":"cube","side":100,"dim":8"#, ""), "-o a.svg", "limit of 65536 slices"),
        (run("square place 100001").answer(), "-o a.obj", "limit of 100000"),
    ] {
        draw(folder.path(), input, arguments).is_refused(&[part]);
        assert_eq!(names_in(folder.path()), ["input"]);
    }
    fs::write(folder.path().join("a.svg"), "2 4 1 3").unwrap();
    run_in(folder.path(), "render a.svg -o ./a.svg").is_refused(&["the output is the input"]);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_files_whole() {
    let folder = tempfile::tempdir().unwrap();
    let old = ["a.html", "a.mtl", "a.obj", "a.png", "a.svg"];
    old.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
    for format in FORMATS {
        // The limit on a file's size makes a write fail halfway, as a full disk does.
        let script = format!(
            r#""$0" cube list 17 --from "$1" | (ulimit -f 16; "$0" render - -o a.{format})"#
        );
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_queens")])
            .arg(repository_file("records/cube-17.json"))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(4), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write it"));
    }
    assert_eq!(names_in(folder.path()), old);
    assert!(old.iter().all(|name| fs::read(folder.path().join(name)).unwrap() == b"old"));
}
