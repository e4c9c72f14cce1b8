//! A plain reader of OPB files, which says whether they allow a placement.

use std::path::Path;

use queens_board::Placement;
use queens_certificate::{Certificate, Conclusion, Id};

/// Coefficients, and the numbers of their variables.
type Terms = Vec<(i128, usize)>;

struct Constraint {
    terms: Terms,
    is_equation: bool,
    right: i128,
}

#[derive(Default)]
pub struct Formula {
    names: Vec<String>,
    objective: Terms,
    constraints: Vec<Constraint>,
}

impl Formula {
    pub fn publish(certificate: Certificate, name: &Path) -> Self {
        let log = certificate.log().unwrap();
        certificate.publish(log, Conclusion::Solution(None)).unwrap();
        let [problem, proof] =
            Certificate::paths(name).map(|path| std::fs::read_to_string(path).unwrap());
        let mut formula = Self::default();
        for line in problem.lines().filter(|line| !line.starts_with('*')) {
            match &Vec::from_iter(line.split_whitespace())[..] {
                ["min:", terms @ .., ";"] => formula.objective = formula.terms(terms),
                [terms @ .., relation @ ("=" | "<="), right, ";"] => {
                    let (terms, right) = (formula.terms(terms), right.parse().unwrap());
                    formula.constraints.push(Constraint {
                        terms,
                        is_equation: *relation == "=",
                        right,
                    });
                }
                _ => panic!("not OPB: {line}"),
            }
        }
        assert!(proof.contains(&format!("\nf {};\n", formula.numbered().count())));
        formula
    }

    fn terms(&mut self, words: &[&str]) -> Terms {
        let mut number = |name: &str| {
            self.names.iter().position(|known| known == name).unwrap_or_else(|| {
                self.names.push(name.into());
                self.names.len() - 1
            })
        };
        words.chunks(2).map(|term| (term[0].parse().unwrap(), number(term[1]))).collect()
    }

    /// The constraints as VeriPB numbers them, with each equation twice.
    fn numbered(&self) -> impl Iterator<Item = &Constraint> {
        self.constraints
            .iter()
            .flat_map(|rule| std::iter::repeat_n(rule, 1 + usize::from(rule.is_equation)))
    }

    /// The variables of the constraint with this number.
    pub fn variables(&self, id: Id) -> Vec<&str> {
        let terms = &self.numbered().nth(id as usize - 1).unwrap().terms;
        terms.iter().map(|&(_, variable)| &*self.names[variable]).collect()
    }

    /// The objective, if all constraints hold. The equations must settle each variable that is no piece.
    pub fn value(&self, placement: &Placement) -> Option<i128> {
        let is_piece = |name: &String| name.starts_with("q_") || name.starts_with("r_");
        let mut values = Vec::from_iter(self.names.iter().map(|name| is_piece(name).then_some(0)));
        for (stem, cells) in [("q", &placement.queens), ("r", &placement.rooks)] {
            for cell in cells.iter() {
                let name = cell.iter().fold(String::from(stem), |name, x| format!("{name}_{x}"));
                values[self.names.iter().position(|known| *known == name)?] = Some(1);
            }
        }
        let sum = |terms: &Terms, values: &[Option<i128>]| -> i128 {
            terms.iter().map(|&(factor, variable)| factor * values[variable].unwrap_or(0)).sum()
        };
        // The first round settles the pieces of either kind, and the second the empty lines.
        let equations = self.constraints.iter().filter(|rule| rule.is_equation);
        for Constraint { terms, right, .. } in equations.clone().chain(equations) {
            let mut open = terms.iter().filter(|&&(_, variable)| values[variable].is_none());
            if let (Some(&(factor, variable)), None) = (open.next(), open.next()) {
                values[variable] = Some(((right - sum(terms, &values)) / factor).clamp(0, 1));
            }
        }
        assert!(values.iter().all(Option::is_some));
        let holds = |rule: &Constraint| match sum(&rule.terms, &values) {
            left if rule.is_equation => left == rule.right,
            left => left <= rule.right,
        };
        self.constraints.iter().all(holds).then(|| sum(&self.objective, &values))
    }
}
