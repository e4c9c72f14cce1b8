//! Problems as the stored checkpoints name them, their methods and their counts.

use std::path::PathBuf;

use queens_board::{ErrorKind, Status};
use queens_job::count::{CountState, Counter};
use queens_job::{Options, Shard};
use queens_problem::{Count, Method, Problem, Record};
use queens_testing::repository_file;
use serde_json::Value;

fn sample(name: &str) -> PathBuf {
    repository_file(&format!("tests/data/{name}.json"))
}

fn read(name: &str) -> Record {
    Record::read_if_present(&sample(name)).unwrap().unwrap()
}

#[test]
fn a_stored_problem_names_its_command_and_is_stored_again_unchanged() {
    for (name, command) in [
        ("cube-complete-1", "cube complete FILE (side 13, board "),
        ("cube-count-v1", "cube count 13"),
        ("cube-max-v1", "cube max 5 --dim 3 --list"),
        ("cube-periodic-1", "cube count 29 --periodic"),
        ("cube-place-1", "cube place 14 --dim 3 --seed 1"),
        ("cube-torus-1", "cube count 17 --torus"),
        ("general-1", "square count 9 --pieces 6 --unique"),
        ("square-blocked-1", "square complete FILE --count (side 12, board "),
        ("square-colours-1-odd", "square count 17 --unique"),
        ("square-first-2", "square first 46"),
        ("square-rooks-1", "square count 8 --rooks 3"),
        ("stars-1", "regions FILE --count --stars 2 (side 9, board "),
        ("torus-triples-1", "square count 17 --torus"),
        ("triangle-tight-1", "triangle count 20 --pieces 13 --unique"),
    ] {
        let problem = read(name).problem;
        let shown = problem.to_string();
        // The board's digest is 8 digits and a bracket.
        let digest = if command.contains("FILE") { 9 } else { 0 };
        assert_eq!(&shown[..shown.len() - digest], command);
        let file: Value = serde_json::from_slice(&std::fs::read(sample(name)).unwrap()).unwrap();
        assert_eq!(serde_json::to_value(problem).unwrap(), file["body"]["problem"], "{name}");
    }
}

#[test]
fn the_method_is_the_one_asked_for_then_the_checkpoints_then_the_fastest() {
    let problem = Problem::SquareCount { side: 16, unique: false, torus: false, rooks: 0 };
    let offered = [Method::Colours, Method::Join];
    let choose = |asked, checkpoint: &str| {
        Method::choose(
            &problem,
            asked,
            &offered,
            &Options::default().with_checkpoint(sample(checkpoint)),
        )
    };
    assert_eq!(choose(None, "absent").unwrap(), Some(Method::Colours));
    assert_eq!(choose(None, "square-arms-1-even").unwrap(), Some(Method::Join));
    assert_eq!(choose(None, "triangle-tight-1").unwrap(), Some(Method::Colours));
    assert_eq!(choose(Some(Method::Colours), "square-arms-1-even").unwrap(), Some(Method::Colours));
    let refusal = choose(Some(Method::Halves), "absent").unwrap_err().to_string();
    assert!(refusal.starts_with("`square count 16` cannot be counted with"), "{refusal}");
}

#[test]
fn only_a_whole_job_in_whole_classes_has_a_total() {
    let mut record = read("triangle-tight-1").typed::<CountState>().unwrap();
    let shard = Count::checked(&record).unwrap();
    assert_eq!((shard.status, shard.total()), (Status::Complete, None));

    record.state.shard = Shard::WHOLE;
    let stopped = Count::checked(&record).unwrap();
    assert_eq!((stopped.status, stopped.total()), (Status::Stopped, None));

    record.state.units = stopped.units_done;
    record.state.sum.count = Counter(42);
    assert_eq!(Count::checked(&record).unwrap().total(), Some(7));
    record.state.sum.count = Counter(43);
    assert_eq!(Count::checked(&record).unwrap_err().kind(), ErrorKind::SelfCheck);
}
