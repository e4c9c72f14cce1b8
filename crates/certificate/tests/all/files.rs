//! The two files appear together, or not at all.

use std::fs;

use queens_board::Board;
use queens_certificate::{Certificate, Conclusion, Text};

#[test]
fn an_unfinished_proof_leaves_the_older_files_as_they_were() {
    let (board, folder) = (Board::cube(2, 3).unwrap(), tempfile::tempdir().unwrap());
    let name = folder.path().join("cube.2");
    let paths = Certificate::paths(&name);
    paths.iter().for_each(|path| fs::write(path, "older").unwrap());
    let contents = || paths.each_ref().map(|path| fs::read_to_string(path).unwrap());
    // More than the log holds back.
    let steps = "setlvl 1;\n".repeat(10_000);
    let begin = || {
        let certificate = Certificate::of_cube(&name, &board).unwrap();
        let mut log = certificate.log().unwrap();
        log.write(Text::default().put(&steps)).unwrap();
        (certificate, log)
    };

    drop(begin());
    assert_eq!(contents(), ["older"; 2]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    let (certificate, log) = begin();
    certificate.publish(log, Conclusion::Bounds("-8", None)).unwrap();
    let [problem, proof] = contents();
    assert!(problem.contains("min: -1 q_1_1_1 -1 q_1_1_2"));
    let end = "output NONE;\nconclusion BOUNDS -8 INF;\nend pseudo-Boolean proof;\n";
    assert!(proof.ends_with(&(steps + end)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_name_that_cannot_be_written_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Certificate::of_cube(&folder.path().join("absent/p"), &Board::cube(2, 3).unwrap()).is_err()
    );
}
