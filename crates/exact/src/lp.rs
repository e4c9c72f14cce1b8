//! A problem with scores in LP format, which CPLEX, Gurobi, HiGHS, SCIP and GLPK read.

use std::collections::BTreeSet;
use std::io::{self, Write};

use queens_board::Goal;

use crate::scored::Problem;

type Cell = (u32, u32);

fn name(kind: char, (row, column): Cell) -> String {
    format!("{kind}_{row}_{column}")
}

/// Each of some kinds of piece on each of some cells.
fn variables(kinds: &[char], cells: &[Cell]) -> Vec<(char, Cell)> {
    kinds.iter().flat_map(|&kind| cells.iter().map(move |&cell| (kind, cell))).collect()
}

fn sum(kinds: &[char], cells: &[Cell]) -> Vec<String> {
    variables(kinds, cells).iter().map(|&(kind, cell)| format!("+ {}", name(kind, cell))).collect()
}

/// Some readers limit a line's length, so a row is wrapped.
fn row(label: &str, terms: &[String], relation: &str) -> String {
    let lines = Vec::from_iter(terms.chunks(4).map(|terms| terms.join(" ")));
    format!(" {label}: {} {relation}", lines.join("\n   "))
}

/// Writes the 0/1 model: `q_r_c` is a queen on row r and column c, and `r_r_c` a rook.
pub fn write(output: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    let mut put = |line: String| writeln!(output, "{line}");
    let (board, queens, rooks) = (problem.board(), problem.queens(), problem.rooks());
    let side = board.side() as u32;
    let cells = Vec::from_iter((0..side * side).map(|at| (at / side + 1, at % side + 1)));
    let line = |holds: &dyn Fn(&Cell) -> bool| Vec::from_iter(cells.iter().copied().filter(holds));
    let kinds: &[char] = if rooks == 0 { &['q'] } else { &['q', 'r'] };

    put(format!("\\ {queens} queens and {rooks} rooks on a board of side {side}"))?;
    put(if problem.goal() == Goal::Minimize { "Minimize" } else { "Maximize" }.into())?;
    let score = |(row, column)| board.scores().and_then(|scores| scores.get(row, column));
    let term = |(kind, cell)| format!("{:+} {}", score(cell).unwrap_or_default(), name(kind, cell));
    put(row("score", &Vec::from_iter(variables(kinds, &cells).into_iter().map(term)), ""))?;

    put("Subject To".into())?;
    let has_gaps = queens + rooks < board.side();
    let one = if has_gaps { "<= 1" } else { "= 1" };
    for index in 1..=side {
        put(row(&format!("row_{index}"), &sum(kinds, &line(&|cell| cell.0 == index)), one))?;
        put(row(&format!("column_{index}"), &sum(kinds, &line(&|cell| cell.1 == index)), one))?;
    }
    put(row("queens", &sum(&['q'], &cells), &format!("= {queens}")))?;
    if has_gaps && rooks > 0 {
        put(row("rooks", &sum(&['r'], &cells), &format!("= {rooks}")))?;
    }
    for (kind, fixed) in [('q', &problem.fixed().queens), ('r', &problem.fixed().rooks)] {
        for cell in fixed.iter() {
            put(format!(" fixed_{0}: {0} = 1", name(kind, (cell[0], cell[1]))))?;
        }
    }
    let blocked = BTreeSet::from_iter(board.blocked().iter().map(|cell| (cell[0], cell[1])));
    if !blocked.is_empty() {
        put(row("blocked", &sum(kinds, &Vec::from_iter(blocked)), "= 0"))?;
    }
    for index in 2..2 * side - 1 {
        let diagonal = line(&|(row, column)| column + side - row == index);
        let antidiagonal = line(&|(row, column)| row + column - 1 == index);
        for (label, line) in [("diagonal", diagonal), ("antidiagonal", antidiagonal)] {
            // `on` counts the line's queens, so that each cell's rule is two terms long.
            let on = format!("on_{label}_{index}");
            let terms = [sum(&['q'], &line), vec![format!("- {on}")]].concat();
            put(row(&format!("{label}_{index}"), &terms, "= 0"))?;
            put(format!(" alone_{label}_{index}: {on} <= 1"))?;
            for &cell in line.iter().filter(|_| rooks > 0) {
                put(format!(" {label}_{0}: {on} + {0} <= 1", name('r', cell)))?;
            }
        }
    }

    put("Binaries".into())?;
    for cells in cells.chunks(4) {
        let names = variables(kinds, cells).into_iter().map(|(kind, cell)| name(kind, cell));
        put(format!(" {}", Vec::from_iter(names).join(" ")))?;
    }
    put("End".into())
}
