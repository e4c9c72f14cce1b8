//! Boards of scores through the command.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::pipe;

#[test]
fn a_large_board_is_solved_without_queens_and_stops_honestly_with_them() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut row =
        |_| String::from_iter((0..128).map(|_| format!("{} ", random.random_range(0..1000))));
    let text = String::from_iter((0..128).map(|at| row(at) + "\n"));
    assert_eq!(pipe(&text, "score - --queens 0 --json").json()["status"], "optimal");
    for flags in ["", "--json"] {
        let stopped =
            pipe(&text, &format!("score - --queens 128 --time-limit 1 {flags}")).exits(3).stdout;
        assert!(
            !stopped.contains("optimal")
                && !stopped.contains("Maximum")
                && stopped.to_lowercase().contains("bound")
        );
        assert!(pipe(stopped, "verify -").answer().starts_with("legal: 128 queens"));
    }
}

#[test]
fn the_three_faults_of_the_published_solution() {
    // A rook on the diagonal of an earlier queen would score 27.
    let diagonal = pipe("9 0 0\n0 9 0\n0 0 9\n", "score - --queens 1 --rooks 2").answer();
    assert!(diagonal.starts_with("Maximum Score: 9\n"), "{diagonal}");
    assert_eq!(
        pipe("-5\n", "score - --queens 1").answer(),
        "Maximum Score: -5\nBest Board Configuration:\n1\n"
    );
    assert!(
        pipe("0 0 0\n0 0 0\n0 0 0\n", "score - --queens 1")
            .answer()
            .starts_with("Maximum Score: 0\n")
    );
    assert_eq!(
        pipe("1 2 3\n4 5 6\n7 8 9\n", "score - --queens 3").answer(),
        "No solution exists\n"
    );
}

#[test]
pub fn decimals_stay_exact_through_json() {
    let json = pipe("0.1 9\n9 0.2\n", "score - --queens 0 --minimize --json").answer();
    assert!(json.contains(r#""score":"0.3""#), "{json}");
    assert!(pipe(&json, "verify -").answer().contains("0.3 is confirmed"));
    assert!(
        pipe(&json, "score - --queens 0 --minimize").answer().starts_with("Minimum Score: 0.3\n")
    );
}
