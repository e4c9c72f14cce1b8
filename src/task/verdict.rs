//! What the checker says of a file, and how that is worded.

use std::collections::BTreeSet;

use queens_board::json::VERSION;
use queens_board::{Error, Fault, Message, Placement, Result, Status, Wording, plural};
use queens_format::{Base, Claim};
use serde::Serialize;
use serde_json::{Value, json};

use super::grade::Judged;

/// Something that a file claims, and that was not checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Unchecked {
    /// A score, on a board whose scores are not given.
    Score,
    /// That a placement is the best, or the first.
    Optimal,
    /// A score or a size that no placement beats.
    Bound,
    /// The number of all solutions.
    Count,
    /// That no solution exists.
    Infeasible,
}

impl Unchecked {
    fn sentence(self) -> &'static str {
        match self {
            Self::Score => "the score is unchecked, since the board's scores are not given",
            Self::Optimal => "that it is optimal is unchecked",
            Self::Bound => "the bound is unchecked",
            Self::Count => "the number of solutions is unchecked",
            Self::Infeasible => "that no solution exists is unchecked",
        }
    }
}

/// What the checker says of a file, or of one of its placements.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The file's name, if the request had several.
    pub file: Option<String>,
    /// The placements that were read. Without `each`, all are legal but perhaps the last.
    pub placements: u64,
    /// The last that was read, with its form. A malformed answer to a problem may have none.
    pub last: Option<Claim>,
    /// What is wrong; with `each`, the first such thing.
    pub fault: Option<Fault>,
    /// The line of the fault, where that is known.
    pub line: Option<usize>,
    /// If the fault is an attack: how many pairs of that placement's pieces attack each other.
    pub attacks: Option<u64>,
    /// Why there is no verdict, for one of several files or placements.
    pub error: Option<Error>,
    /// With `each`, the verdict on each placement or case.
    pub parts: Vec<Verdict>,
    /// How many of the placements have fewer pieces than their board is known to take.
    pub partial: u64,
    /// What the file claims beyond what was checked.
    pub unchecked: BTreeSet<Unchecked>,
    /// The first line with a number that was passed over. With a problem, none is.
    pub passed_over: Option<usize>,
    /// Whether a search that the verdict needs was stopped, so that it is not final.
    pub is_stopped: bool,
    /// What was found to be true.
    confirmed: BTreeSet<Unchecked>,
    is_fault_of_text: bool,
}

impl Verdict {
    /// Whether all is legal, and all that was asked for was checked.
    pub fn is_valid(&self) -> bool {
        self.fault.is_none() && self.error.is_none() && !self.is_stopped
    }

    pub(super) fn of_file(file: Option<String>, verdict: Result<Self>) -> Self {
        let failed = |error| Self { error: Some(error), ..Self::default() };
        Self { file, ..verdict.unwrap_or_else(failed) }
    }

    /// `judged` is `None` if a search was stopped. One was run if the placement `is_graded`.
    pub(super) fn add(
        &mut self,
        claim: Claim,
        judged: Option<Judged>,
        is_graded: bool,
        optimal: bool,
    ) {
        let board = &claim.placement.board;
        let (has_scores, is_searched) = (board.scores().is_some(), is_graded && judged.is_some());
        // No placement beats a full one, but a square has many: its optimum is the first or best.
        let is_largest = claim.is_whole() && !has_scores && claim.score.is_none();
        let is_settled = is_largest && (!board.takes_rooks() || board.side() == 1);
        let is_best = optimal && is_searched;
        let is_called_best = claim.is_optimal && !is_settled || optimal;
        for (what, is_claimed, is_confirmed) in [
            (Unchecked::Score, claim.score.is_some(), has_scores),
            (Unchecked::Optimal, is_called_best && !claim.has_no_solution, is_best),
            // A bound that agrees with the best score is true.
            (Unchecked::Bound, claim.bound.is_some() && !claim.is_optimal && !is_largest, is_best),
            (Unchecked::Count, claim.solutions.is_some(), is_searched),
            (Unchecked::Infeasible, claim.has_no_solution, is_searched),
        ] {
            let set = if is_confirmed { &mut self.confirmed } else { &mut self.unchecked };
            set.extend(is_claimed.then_some(what));
        }
        self.partial +=
            u64::from(!claim.is_whole() && board.optimum_is_full() && !claim.has_no_solution);
        self.placements += 1;
        self.passed_over = self.passed_over.or(claim.passed_over);
        self.is_stopped |= judged.is_none();
        if let Some(Err(fault)) = judged {
            let is_attack = matches!(fault, Fault::Attack { .. });
            self.attacks = is_attack.then(|| claim.placement.attacking_pairs()).flatten();
            (self.line, self.fault, self.is_stopped) = (Some(claim.line), Some(fault), false);
        }
        self.last = Some(claim);
    }

    /// For a fault that is not that of any one placement.
    pub(super) fn reject_text(&mut self, error: &Error) {
        (self.fault, self.line) = (Some(Fault::FalseClaim(error.to_string())), error.line());
        (self.is_fault_of_text, self.is_stopped) = (true, false);
    }

    pub(super) fn add_part(&mut self, part: Self) {
        if self.fault.is_none() {
            (self.fault, self.line, self.attacks) = (part.fault.clone(), part.line, part.attacks);
        }
        self.error = self.error.take().or(part.error.clone());
        self.last = self.last.take().or_else(|| part.last.clone());
        self.is_stopped |= part.is_stopped;
        self.unchecked.extend(&part.unchecked);
        self.placements += 1;
        self.parts.push(part);
    }

    fn legal_parts(&self) -> usize {
        self.parts.iter().filter(|part| part.is_valid()).count()
    }

    /// One line, or one for each part and then how many of them are legal.
    pub fn text(&self, wording: Wording) -> String {
        let file = self.file.as_ref().map_or_else(String::new, |file| format!("{file}: "));
        let name = || Message::from(file.clone());
        let part = |(at, part): (u64, &Self)| name().and(format!("{at}: ")).and(part.sentence(at));
        let parts = (1..).zip(&self.parts).map(part);
        let last = match &self.error {
            _ if !self.parts.is_empty() => {
                name().and(format!("{} of {}", self.legal_parts(), self.parts.len()))
            }
            // The error of a file starts with its name.
            Some(error) if self.file.is_some() => error.message().clone(),
            _ => name().and(self.sentence(self.placements)),
        };
        Vec::from_iter(parts.chain([last]).map(|line| line.worded(wording))).join("\n")
    }

    /// `number` is that of the last placement.
    fn sentence(&self, number: u64) -> Message {
        let reading = self.last.as_ref().map(|last| (last, format!("read as {}", last.reading())));
        let (last, reading) = match (&self.error, &self.fault, reading) {
            (Some(error), ..) => return Message::from("error: ").and(error.message().clone()),
            (_, None, Some(read)) => read,
            (_, None, None) => return "legal: no placements".into(),
            (_, Some(fault), None) => return format!("rejected: {fault}").into(),
            (_, Some(fault), Some((_, reading))) if self.is_fault_of_text => {
                return format!("rejected: {fault} ({reading})").into();
            }
            (_, Some(fault), Some((Claim { line, .. }, how))) => {
                return format!("rejected: {fault} (placement {number}, line {line}, {how})")
                    .into();
            }
        };
        let is = |what| self.confirmed.contains(&what) && !self.unchecked.contains(&what);
        let is_one = self.placements == 1;
        let score = last.placement.score().filter(|_| is_one && !last.has_no_solution);
        let what = match is_one {
            true if is(Unchecked::Infeasible) => {
                format!("no placement on the {}", last.placement.board)
            }
            true => describe(&last.placement),
            false => format!("{} placements", self.placements),
        };
        let word = if self.is_stopped { "stopped before the proof" } else { "legal" };
        let full = last.placement.board.full_size();
        let parts = [
            Some(format!("{word}: {what}, {reading}")),
            (self.partial > 0).then(|| match is_one {
                true => format!("a whole placement has {full}"),
                false => format!("{} of them not whole", self.partial),
            }),
            match (score, is(Unchecked::Score)) {
                (Some(score), true) => Some(format!("the score {score} is confirmed")),
                (Some(score), false) => Some(format!("it scores {score}")),
                (None, is_confirmed) => is_confirmed.then(|| "the scores are confirmed".into()),
            },
            self.passed_over.map(|line| format!("the text on line {line} is passed over")),
            is(Unchecked::Optimal).then(|| "no placement is better".into()),
            is(Unchecked::Count).then(|| "the number of solutions is confirmed".into()),
            is(Unchecked::Infeasible).then(|| "that no solution exists is confirmed".into()),
        ];
        let unchecked = self.unchecked.iter().map(|claim| claim.sentence().to_owned());
        Vec::from_iter(parts.into_iter().flatten().chain(unchecked)).join("; ").into()
    }

    /// What the command prints with `--json`.
    pub fn json(&self) -> Value {
        let mut object = self.fields();
        object["version"] = VERSION.into();
        object
    }

    fn fields(&self) -> Value {
        let mut object = json!({
            "valid": self.is_valid(),
            "read_as": self.last.as_ref().map(|last| last.form),
            "placements": self.placements,
        });
        let mut set = |field: &str, value: Option<Value>| value.map(|value| object[field] = value);
        set("file", self.file.as_deref().map(Value::from));
        set("error", self.error.as_ref().map(|error| error.to_string().into()));
        set("base", self.last.as_ref().filter(|last| last.base == Base::Zero).map(|_| 0.into()));
        set("attacks", self.attacks.map(Value::from));
        set("status", self.is_stopped.then(|| json!(Status::Stopped)));
        if !self.parts.is_empty() {
            set("legal", Some(self.legal_parts().into()));
            set("each", Some(self.parts.iter().map(Self::fields).collect()));
        }
        let Some(fault) = &self.fault else {
            for (claims, word) in [(&self.confirmed, "confirmed"), (&self.unchecked, "unchecked")] {
                claims.iter().for_each(|it| _ = set(&format!("{it}_check"), Some(word.into())));
            }
            set("partial", (self.partial > 0).then(|| self.partial.into()));
            set("passed_over", self.passed_over.map(Value::from));
            return object;
        };
        object["fault"] = json!({"message": fault.to_string(), "line": self.line});
        if let Fault::Attack { first, second, line, .. } = fault {
            object["fault"]["cells"] = json!([first.cell, second.cell]);
            object["fault"]["along"] = json!(line);
        }
        object
    }
}

fn describe(placement: &Placement) -> String {
    let queens = plural(placement.queens.len(), placement.board.piece_name());
    match placement.rooks.len() {
        0 => format!("{queens} on the {}", placement.board),
        rooks => format!("{queens} and {} on the {}", plural(rooks, "rook"), placement.board),
    }
}
