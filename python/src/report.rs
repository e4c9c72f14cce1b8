//! A report, as the library's two writers give it.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use queens::task::{self, Outcome};
use queens::{Board, Cells, Error, Result};
use serde_json::value::RawValue;

use crate::arrays::Integers;
use crate::errors::as_keyword;
use crate::files::Pictures;

/// Something for the user that is neither a result nor an error.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
#[derive(Clone)]
pub struct Note {
    text: String,
    is_warning: bool,
}

impl From<&task::Note> for Note {
    fn from(note: &task::Note) -> Self {
        Self { text: note.message.worded(as_keyword), is_warning: note.is_warning }
    }
}

/// One line of a report's JSON. What may be huge is taken out, so that Python need not parse it.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
#[derive(Clone)]
pub struct Record {
    /// The whole line.
    json: String,
    board: Option<String>,
    queens: Option<Integers>,
    rooks: Option<Integers>,
    /// The other fields, as one object.
    rest: String,
}

impl Record {
    fn new(json: &str) -> serde_json::Result<Self> {
        let mut fields: BTreeMap<&str, &RawValue> = serde_json::from_str(json)?;
        let board = fields.remove("board").map(|board| board.get().into());
        let [queens, rooks] = ["queens", "rooks"].map(|name| {
            let cells = fields.remove(name).map(|cells| serde_json::from_str(cells.get()));
            let array = |cells: Cells| Integers::new(cells.as_flat(), Board::MAX_SIDE);
            cells.map(|cells| cells.map(array)).transpose()
        });
        let rest = serde_json::to_string(&fields)?;
        Ok(Self { json: json.into(), board, queens: queens?, rooks: rooks?, rest })
    }
}

/// How a request ended.
#[pyclass(frozen, get_all, module = "pyqueens._native")]
pub struct Report {
    status: String,
    /// None for a list, a picture, a drawing or an export.
    records: Vec<Record>,
    /// What the command prints, or a picture's file. A placement draws itself, so it has none.
    output: Vec<u8>,
    pictures: Option<Pictures>,
    notes: Vec<Note>,
    /// The JSON and the text of each verdict, in the place of records and output.
    verdicts: Vec<(String, String)>,
}

impl Report {
    pub fn new(report: &task::Report) -> Result<Self> {
        let (mut json, mut output, verdicts) = (Vec::new(), Vec::new(), report.outcome.verdicts());
        let is_drawn = matches!(report.outcome, Outcome::Picture(_) | Outcome::Pictures(_));
        if !is_drawn && verdicts.is_empty() && !matches!(report.outcome, Outcome::Text(_)) {
            report.write_json(&mut json).map_err(Error::system)?;
        }
        if report.answer().is_none() && verdicts.is_empty() {
            report.write_text(&mut output, as_keyword).map_err(Error::system)?;
        }
        let lines = str::from_utf8(&json).map_err(Error::system)?.lines();
        let records = lines.map(|line| Record::new(line).map_err(Error::system));
        Ok(Self {
            status: report.status.to_string(),
            records: records.collect::<Result<_>>()?,
            output,
            pictures: is_drawn.then(|| Pictures(report.outcome.clone())),
            verdicts: verdicts.iter().map(written).collect(),
            notes: report.notes.iter().map(Note::from).collect(),
        })
    }
}

pub fn written(verdict: &task::Verdict) -> (String, String) {
    (verdict.json().to_string(), verdict.text(as_keyword))
}
