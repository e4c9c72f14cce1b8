//! An answer as a JSON object.
//!
//! Counts, scores and bounds are decimal strings, so that they stay exact past 2^53.

use std::io::{self, BufWriter, Write};

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};

use crate::serial::object;
use crate::{Answer, Board, Cells, Decimal, Error, Goal, Placement, Status, bail};

/// The version of the JSON format.
pub const VERSION: u32 = 1;

/// What the JSON of any answer is written from. Its cells may be millions, so
/// they never become a [`Value`].
#[derive(Debug)]
pub struct Fields<'a> {
    /// How much the answer claims.
    pub status: Status,
    board: &'a Board,
    placement: Option<&'a Placement>,
    answer: Option<&'a Answer>,
    /// The queens to write if there is no placement. They are not counted.
    pub given: Option<&'a Cells>,
    /// The problem's numbers of queens and rooks, in place of the placement's.
    pub counts: Option<(usize, usize)>,
    /// What a problem with scores asks for, and the pieces that must stay.
    pub terms: Option<(Goal, &'a Placement)>,
    /// Further fields. Those that are null are left out.
    pub more: Map<String, Value>,
}

impl<'a> Fields<'a> {
    /// Those of a placement, or of a board that has none.
    pub fn new(status: Status, board: &'a Board, placement: Option<&'a Placement>) -> Self {
        let (answer, given, counts, terms, more) = Default::default();
        Self { status, board, placement, answer, given, counts, terms, more }
    }

    /// Those of a search's answer.
    pub fn of_answer(answer: &'a Answer) -> Self {
        let Answer { status, board, placement, .. } = answer;
        Self { answer: Some(answer), ..Self::new(*status, board, placement.as_ref()) }
    }

    /// Writes them on one line, a few bytes at a time, which would be slow without the buffer.
    pub fn write_line(&self, output: &mut BufWriter<&mut dyn Write>) -> io::Result<()> {
        serde_json::to_writer(&mut *output, self)?;
        output.write_all(b"\n")
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { placement, answer, .. } = *self;
        let (queens, rooks) =
            (placement.map(|it| &it.queens), placement.and_then(Placement::stated_rooks));
        let ((queen_count, rook_count), (goal, fixed)) = (self.counts.unzip(), self.terms.unzip());
        object!(serializer,
            "version": Some(VERSION),
            "status": Some(self.status),
            "board": Some(self.board),
            "queens": queens.or(self.given),
            "rooks": rooks,
            "queen_count": queen_count.or(queens.map(Cells::len)),
            "rook_count": rook_count.or(rooks.map(Cells::len)),
            "goal": goal,
            "score": placement.and_then(Placement::score),
            "bound": answer.and_then(|it| it.bound),
            "nodes": answer.filter(|it| it.nodes > 0).map(|it| it.nodes.to_string()),
            "steps": answer.and_then(|it| Some(it.steps?.to_string())),
            "fixed_queens": fixed.map(|it| &it.queens).filter(|cells| !cells.is_empty()),
            "fixed_rooks": fixed.map(|it| &it.rooks).filter(|cells| !cells.is_empty()),
            ..self.more.iter().filter(|(_, value)| !value.is_null())
        )
    }
}

/// The object that the command prints.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::of_answer(self).serialize(serializer)
    }
}

/// The placement must pass the checker, and have the stated size and score. The status and the
/// bound are taken on trust.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredAnswer::deserialize(deserializer)?.checked().map_err(de::Error::custom)
    }
}

#[derive(Deserialize)]
struct StoredAnswer {
    version: u32,
    status: Status,
    board: Board,
    queens: Option<Cells>,
    rooks: Option<Cells>,
    queen_count: Option<usize>,
    rook_count: Option<usize>,
    score: Option<Decimal>,
    bound: Option<Decimal>,
    nodes: Option<String>,
    steps: Option<String>,
}

impl StoredAnswer {
    fn checked(self) -> Result<Answer, Error> {
        let Self { version, status, board, queen_count, bound, .. } = self;
        if version != VERSION {
            bail!("version {version} is unknown to this release");
        }
        let must_have_one = matches!(status, Status::Found | Status::Optimal);
        // A completion without a solution repeats the given queens, and does not count them.
        let queens = self.queens.filter(|_| must_have_one || queen_count.is_some());
        let fitted = |cells: Option<Cells>| {
            cells.filter(|cells| !cells.is_empty()).unwrap_or(Cells::new(board.dim()))
        };
        let placement = queens.map(|queens| {
            Placement::new(board.clone(), fitted(Some(queens))).with_rooks(fitted(self.rooks))
        });
        if let Some(placement) = &placement {
            placement.check().map_err(Error::illegal)?;
            if queen_count.is_some_and(|count| count != placement.queens.len())
                || self.rook_count.is_some_and(|count| count != placement.rooks.len())
                || self.score.is_some_and(|score| Some(score) != placement.score())
            {
                bail!("the placement is not of the stated size or score");
            }
        } else if must_have_one {
            bail!("an answer that is {status} needs `queens`");
        }
        let number =
            |text: Option<String>| text.map(|text| text.parse()).transpose().map_err(Error::input);
        let (nodes, steps) = (number(self.nodes)?.unwrap_or(0), number(self.steps)?);
        Ok(Answer { status, board, placement, bound, nodes, steps })
    }
}
