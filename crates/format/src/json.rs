//! This library's JSON, as other programs write it too: a number may be `2`, `2.0` or `"2"`.

use std::collections::BTreeMap;
use std::fmt;

use queens_board::json::VERSION;
use queens_board::{Board, Cells, Decimal, Error, Result, Scores, bail, quoted};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::claim::narrowed;
use crate::code::{self, Phrases};
use crate::fields;
use crate::form::Base;
use crate::text::{Line, Text};
use crate::words::{integer, numbers_of, words};

/// The fields of an object, each still as its text.
pub(crate) struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Object(BTreeMap::new()))
    }
}

/// Unlike a map, it refuses a second field of one name, which would hide the first.
impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, _>()? {
            if self.0.insert(name.clone(), value).is_some() {
                return Err(de::Error::custom(format!("duplicate field {}", quoted(&name))));
            }
        }
        self.0.retain(|_, value| value.get() != "null");
        Ok(self)
    }
}

/// Serde's message without its place, short and on one line.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    cause.chars().filter(|letter| !letter.is_control()).take(160).collect()
}

fn exact(value: &RawValue) -> Result<Decimal> {
    value.get().trim_matches('"').parse()
}

/// Takes the objects that start on the next line. C's braces hold no name in quotes.
pub(crate) fn take_objects(text: &mut Text) -> Result<Vec<Line>> {
    let starts_name = |text: &str| text.trim_start().starts_with('"');
    let is_object = match text.peek(0)?.and_then(|line| line.text.trim().strip_prefix('{')) {
        Some("") => text.peek(1)?.is_some_and(|next| starts_name(&next.text)),
        first => first.is_some_and(starts_name),
    };
    let (mut objects, mut object, mut depth, mut last) = (Vec::new(), Line::default(), 0, 0);
    while (depth > 0 || is_object && objects.is_empty())
        && let Some(Line { number, text: line }) = text.next_line()?
    {
        if depth > 0 {
            object.append(last, &Line::new(number, ""));
        }
        let (mut start, mut is_quoted, mut is_escaped) = (0, false, false);
        for (at, byte) in line.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'{' if !is_quoted && depth == 0 => (object.number, depth) = (number, 1),
                b'{' if !is_quoted => depth += 1,
                b'}' if !is_quoted && depth > 1 => depth -= 1,
                b'}' if !is_quoted && depth == 1 => {
                    object.text += &line[start..=at];
                    objects.push(std::mem::take(&mut object));
                    (start, depth) = (at + 1, 0);
                }
                _ => {}
            }
        }
        match depth {
            0 => text.unread(Line::new(number, &line[start..])),
            _ => object.text += &line[start..],
        }
        last = number;
    }
    objects.extend((depth > 0).then_some(object));
    Ok(objects)
}

/// The object with which a text starts, perhaps under comments, and whether anything follows it.
pub(crate) fn first_object(text: &str) -> Result<Option<(Line, bool)>> {
    let mut text = Text::new(text.as_bytes());
    let skip_comments = |text: &mut Text| {
        while text.next_line_if(|line| code::is_comment(&line.text))?.is_some() {}
        text.peek(0).map(|line| line.is_some())
    };
    skip_comments(&mut text)?;
    let mut objects = take_objects(&mut text)?.into_iter();
    let has_more = objects.len() > 1 || skip_comments(&mut text)?;
    Ok(objects.next().map(|first| (first, has_more)))
}

impl<'a> Object<'a> {
    pub(crate) fn parse(object: &'a Line) -> Result<Self> {
        serde_json::from_str(&object.text).map_err(|error| {
            let line = object.number + error.line().saturating_sub(1);
            Error::input(format!("bad JSON: {}", cause(&error))).at_line(line)
        })
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn read<T>(&self, name: &str, read: impl Fn(&'a RawValue) -> Result<T>) -> Result<Option<T>> {
        let value = self.0.get(name).map(|value| read(value)).transpose();
        value.map_err(|error| error.at(format_args!("the field {}", quoted(name))))
    }

    pub(crate) fn get<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, |value| {
            serde_json::from_str(value.get()).map_err(|error| Error::input(cause(&error)))
        })
    }

    pub(crate) fn decimal(&self, name: &str) -> Result<Option<Decimal>> {
        self.read(name, exact)
    }

    pub(crate) fn whole(&self, name: &str) -> Result<Option<i64>> {
        self.read(name, |value| integer(value.get().trim_matches('"')))
    }

    /// How many coordinates each cell of a list has, if it has a cell, and all the coordinates.
    fn coordinates(&self, name: &str) -> Result<(Option<usize>, Vec<i64>)> {
        let read = |list: &RawValue| {
            let expected = || Error::input("expected a list of cells such as [[1, 2], [2, 4]]");
            if list.get().contains(['{', 't', 'f']) {
                return Err(expected());
            }
            let (mut dim, mut flat) = (None, Vec::new());
            let mut phrases = Phrases::of(Line::new(0, list.get()));
            while let Some(phrase) = phrases.next()? {
                if phrase.depth == 1 && phrase.bracket == Some(b'[') {
                    let checked = || words(phrase.text).map(integer).collect();
                    let cell = numbers_of(phrase.text).map_or_else(checked, Ok)?;
                    if *dim.get_or_insert(cell.len()) != cell.len() {
                        return Err(expected());
                    }
                    flat.extend(cell);
                } else if phrase.depth > 1
                    || !phrase.text.trim_matches([',', ' ', '\t', '\n']).is_empty()
                {
                    return Err(expected());
                }
            }
            Ok((dim, flat))
        };
        Ok(self.read(name, read)?.unwrap_or_default())
    }

    /// The cells of a list, and the fault of one that no board could hold.
    pub(crate) fn cells(
        &self,
        name: &str,
        board: &Board,
        base: Base,
    ) -> Result<(Cells, Option<String>)> {
        match self.coordinates(name)? {
            (Some(dim), _) if dim != board.dim() => {
                bail!("a cell of the {board} has {} coordinates, not {dim}", board.dim())
            }
            (_, flat) => Ok(narrowed(board.dim(), flat, base)),
        }
    }

    /// The same for cells that are part of the problem.
    pub(crate) fn given(&self, name: &str, board: &Board, base: Base) -> Result<Cells> {
        let (cells, fault) = self.cells(name, board, base)?;
        fault.map_or(Ok(cells), |fault| Err(Error::input(format!("in `{name}`, {fault}"))))
    }

    /// The object's board, or else that of its `problem`. [`Board`] itself reads the fields, once
    /// their numbers are in its own spelling.
    pub(crate) fn board(&self, base: Base, problem: Option<&Board>) -> Result<Board> {
        if let Some(other) = self.whole("version")?.filter(|&other| other != i64::from(VERSION)) {
            bail!("format version {other} is unknown to this release, which reads {VERSION}");
        }
        let board = match (self.get::<Object>("board")?, problem) {
            (Some(fields), _) => fields.into_board(self, base)?,
            (None, Some(board)) => board.clone(),
            (None, None) => bail!("the field `board` is missing"),
        };
        for (name, value) in &self.0 {
            fields::check(name, value.get(), false, board.has_regions(), |field| {
                let mut fields = json!(board);
                (fields["dim"], fields["columns"]) = (board.dim().into(), board.columns().into());
                (fields["moves"], fields["stars"]) = (json!(board.moves()), board.stars().into());
                let value = serde_json::from_str::<Value>(value.get());
                value.is_ok_and(|value| fields[field] == value)
            })?;
        }
        Ok(board)
    }

    fn into_board(self, answer: &Self, base: Base) -> Result<Board> {
        let mut fields = json!({});
        for (name, value) in &self.0 {
            fields::check(name, value.get(), true, self.has("regions"), |_| false)?;
            fields[name] = match name.as_str() {
                "side" | "dim" | "columns" | "stars" => json!(self.whole(name)?),
                "scores" | "blocked" => continue,
                _ => self.get(name)?.unwrap_or_default(),
            };
        }
        if fields["shape"] == "cube" && !self.has("dim") {
            fields["dim"] = json!(answer.coordinates("queens")?.0);
        }
        let board = Board::deserialize(fields);
        let mut board =
            board.map_err(|error| Error::input(cause(&error)).at("the field `board`"))?;
        if let Some(rows) = self.get::<Vec<Vec<&RawValue>>>("scores")? {
            let rows = rows.into_iter().map(|row| row.into_iter().map(exact).collect());
            board =
                board.with_scores(Scores::from_rows(rows.collect::<Result<Vec<Vec<_>>>>()?)?)?;
        }
        let blocked = self.given("blocked", &board, base)?;
        board.with_blocked(blocked)
    }
}
