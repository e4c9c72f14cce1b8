//! A text as rows of numbers, each with the remarks that stand before it. It knows no form.

use queens_board::{Board, Decimal, Error, Result, bail, plural, quoted};

use super::drawing::{self, codes};
use super::remarks::{self, Remark, Says};
use super::spelling::{self, is_stray, is_wrapper};
use crate::code::{self, Phrase, Phrases};
use crate::json;
use crate::text::{Line, Text};
use crate::words::{integers, numbers_of, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Kind {
    /// Numbers with no brackets.
    Bare,
    /// Numbers in brackets.
    List,
    /// Such a list, spelt as this library writes a cell: `[3,2]`, and then a space.
    Own,
    /// A chess square, as its file and its rank.
    Square,
    Fen,
    Json,
    /// The codes of a [`drawing`].
    Marks,
    /// A statement that there is no solution.
    Denial,
    /// What can be no row and no label.
    Bad,
    /// After the last row, to carry the last remarks.
    #[default]
    End,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    pub(super) kind: Kind,
    /// Its line; and its text, unless it is in brackets.
    pub(super) line: Line,
    pub(super) numbers: Vec<i64>,
    pub(super) remarks: Vec<Remark>,
    /// The labels before it, and the line of the first.
    pub(super) label: Option<Box<Line>>,
    /// Why it is bad.
    pub(super) error: Option<Box<Error>>,
    /// Whether a list of lists ends just before it.
    pub(super) after_group: bool,
    /// Whether it follows a ruled line, or starts a drawing.
    pub(super) after_rule: bool,
    /// Whether it is a list in a list.
    pub(super) is_nested: bool,
    /// Whether words stand before it on its line.
    pub(super) is_named: bool,
}

impl Row {
    pub(super) fn bad(error: Error) -> Self {
        let line = Line::new(error.line().unwrap_or(0), "");
        Self { kind: Kind::Bad, line, error: Some(Box::new(error)), ..Self::default() }
    }

    pub(super) fn is_numbers(&self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::List | Kind::Own)
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.kind, Kind::List | Kind::Own)
    }

    pub(super) fn width(&self) -> usize {
        self.numbers.len()
    }

    /// The number, if it stands alone.
    pub(super) fn lone(&self) -> Option<i64> {
        (self.kind == Kind::Bare && self.width() == 1).then(|| self.numbers[0])
    }

    /// Whether it has numbers, all from 0 to `most`.
    pub(super) fn is_within(&self, most: i64) -> bool {
        self.is_numbers() && self.numbers.iter().all(|number| (0..=most).contains(number))
    }

    /// Whether it numbers the columns of a row of marks, or of a row of pieces after its index.
    fn heads(&self, row: &Self) -> bool {
        let counts_from = |first| self.numbers.iter().zip(first..).all(|(&x, due)| x == due);
        let is_indexed = row.kind == Kind::Bare && row.width() == self.width() + 1;
        let lower = if self.line.number < row.line.number { row } else { self };
        let is_beside = lower.label.is_none() && self.line.number.abs_diff(row.line.number) <= 2;
        (self.kind == Kind::Bare && self.width() > 2 && (counts_from(0) || counts_from(1)))
            && (is_beside && !self.is_named)
            && (row.kind == Kind::Marks && row.width() == self.width()
                || is_indexed && row.is_within(2))
    }

    /// What such a row states.
    fn into_remarks(mut self) -> Vec<Remark> {
        self.remarks.push(Remark::new(Says::Extent, self.width() as i64, self.line.number));
        self.remarks
    }

    pub(super) fn has(&self, says: Says) -> bool {
        self.remarks.iter().any(|remark| remark.says == says && !remark.is_comment)
    }

    /// Whether it cannot continue the row before it.
    pub(super) fn starts_afresh(&self) -> bool {
        self.after_group
            || matches!(self.kind, Kind::Denial | Kind::End)
            || self.label.as_ref().is_some_and(|label| label.number != self.line.number)
    }

    /// The error of finding this row in the place of something else.
    pub(super) fn unexpected(self, expected: &str) -> Error {
        let found = match self.kind {
            Kind::List | Kind::Own => format!("a list of {}", plural(self.width(), "number")),
            _ => quoted(self.line.text.trim()),
        };
        let error = Error::input(format!("expected {expected}, but found {found}"));
        self.error.map_or(error.at_line(self.line.number), |error| *error)
    }
}

/// What a text is, for the marks that start comments and for the numbers within its sentences.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Genre {
    #[default]
    Output,
    /// What stands in answer tags.
    Markup,
    Prose,
}

#[derive(Default)]
pub(super) struct Rows<'a> {
    /// `None` once the text has ended.
    text: Option<Text<'a>>,
    phrases: Option<Phrases>,
    genre: Genre,
    board: Option<&'a Board>,
    /// The rows from `taken` on are still to come. Those of a text that has ended end with `End`.
    queue: Vec<Row>,
    taken: usize,
    /// What has come since the last row.
    next: Row,
    /// How many of the next rows start with their index.
    indexed: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: Text<'a>, genre: Genre, board: Option<&'a Board>) -> Self {
        Self { text: Some(text), genre, board, queue: Vec::with_capacity(12), ..Self::default() }
    }

    /// These rows, the last of which is the end.
    pub(super) fn of(queue: Vec<Row>) -> Self {
        Self { queue, ..Self::default() }
    }

    /// The next `count` rows, or all up to the end. One more is read, since it may change the last.
    pub(super) fn ahead(&mut self, count: usize) -> &[Row] {
        while self.queue.len() - self.taken <= count
            && let Some(mut text) = self.text.take()
        {
            match self.read_more(&mut text) {
                Ok(true) => self.text = Some(text),
                Ok(false) => self.queue.push(std::mem::take(&mut self.next)),
                Err(error) => self.queue.extend([Row::bad(error), Row::default()]),
            }
        }
        let rest = &self.queue[self.taken..];
        &rest[..count.min(rest.len())]
    }

    /// A row that is still to be taken, or else the end.
    pub(super) fn peek(&mut self, index: usize) -> &Row {
        self.ahead(index + 1).last().expect("the end is never taken")
    }

    /// The next row, or else the end.
    pub(super) fn take(&mut self) -> Row {
        let is_end = self.peek(0).kind == Kind::End;
        let row = std::mem::take(&mut self.queue[self.taken]);
        self.taken += usize::from(!is_end);
        if self.taken > 16 && 2 * self.taken > self.queue.len() {
            self.queue.drain(..std::mem::take(&mut self.taken));
        }
        row
    }

    pub(super) fn take_remarks(&mut self) -> Vec<Remark> {
        self.peek(0);
        std::mem::take(&mut self.queue[self.taken].remarks)
    }

    /// The whole text, unless it is long.
    pub(super) fn all(&mut self) -> Option<&[Row]> {
        let mut size = 0;
        let is_last = |&index: &usize| {
            size += self.peek(index).width();
            size > 1 << 20 || self.peek(index).kind == Kind::End
        };
        let last = (0..=1 << 16).find(is_last)?;
        (size <= 1 << 20).then(|| self.ahead(last + 1))
    }

    /// The numbers of a grid's columns and rows, as pandas and R print them, become remarks.
    fn push(&mut self, kind: Kind, line: Line, numbers: Vec<i64>) {
        let mut row = Row { kind, line, numbers, ..std::mem::take(&mut self.next) };
        if self.queue.last().is_some_and(|last| last.kind == Kind::Marks && row.heads(last)) {
            self.next.remarks = row.into_remarks();
            return;
        } else if let Some(mut ruler) = self.queue.pop_if(|last| last.heads(&row)) {
            self.indexed = if kind == Kind::Bare { ruler.width() } else { 0 };
            row.label = ruler.label.take();
            row.remarks.splice(..0, ruler.into_remarks());
        }
        if self.indexed > 0 && kind == Kind::Bare && row.width() > 1 {
            self.indexed -= 1;
            row.remarks.push(Remark::new(Says::Item, row.numbers.remove(0), row.line.number));
        }
        self.queue.push(row);
    }

    /// False at the end of the text.
    fn read_more(&mut self, text: &mut Text) -> Result<bool> {
        if let Some(mut phrases) = self.phrases.take()
            && let Some(phrase) = phrases.next()?
        {
            self.read_phrase(&phrase);
            self.phrases = Some(phrases);
            return Ok(true);
        }
        Ok(self.read_objects(text)? || self.read_drawing(text)? || self.read_statement(text)?)
    }

    fn read_objects(&mut self, text: &mut Text) -> Result<bool> {
        let objects = json::take_objects(text)?;
        let has_some = !objects.is_empty();
        for object in objects {
            if !is_wrapper(&object) {
                self.push(Kind::Json, object, Vec::new());
                continue;
            }
            let mut phrases = Phrases::of(object);
            while let Some(phrase) = phrases.next()? {
                self.read_phrase(&phrase);
            }
        }
        Ok(has_some)
    }

    fn read_drawing(&mut self, text: &mut Text) -> Result<bool> {
        let puzzle = self.board.filter(|board| board.has_regions());
        let rows = match puzzle.map_or(Ok(None), |board| drawing::take_overlay(text, board))? {
            None => drawing::take(text, self.queue.is_empty())?,
            overlay => overlay,
        };
        let Some(rows) = rows else { return Ok(false) };
        self.next.after_rule = true;
        rows.into_iter().for_each(|(line, codes)| self.push(Kind::Marks, line, codes));
        Ok(true)
    }

    fn read_statement(&mut self, text: &mut Text) -> Result<bool> {
        spelling::without_index(text)?;
        let (mut comments, has_comments) = (Vec::new(), self.genre == Genre::Output);
        let statement = code::statement(text, has_comments.then_some(&mut comments))?;
        for Line { number, text } in comments {
            let text = text.strip_prefix(['#', '%', '$']).unwrap_or(text.trim_start_matches("/*"));
            let stray = is_stray(text).then(|| Remark::new(Says::Stray, 0, number));
            let said = stray.map_or_else(|| remarks::read(text, number), |stray| vec![stray]);
            self.next.remarks.extend(said.iter().map(|&said| Remark { is_comment: true, ..said }));
        }
        let Some(line) = statement else { return Ok(false) };
        let is_json = line.text.contains('{') && line.text.contains("\":") && !is_wrapper(&line);
        if self.board.is_some_and(|it| it.scores().is_none()) && spelling::is_none(&line.text) {
            self.push(Kind::Denial, line, Vec::new());
        } else if is_json && self.genre != Genre::Prose {
            let advice = "start each object on a line of its own, as `jq '.[]'` prints them";
            bail!(line.number, "this is a JSON array, or JSON after text: {advice}");
        } else if line.text.contains(['[', '(', '{', ']', ')', '}']) {
            self.phrases = Some(Phrases::of(line));
        } else {
            self.read_words(line);
        }
        Ok(true)
    }

    fn read_phrase(&mut self, phrase: &Phrase) {
        let (&Phrase { text, line, bracket, depth, .. }, before) = (phrase, self.queue.len());
        let is_tight = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        let is_own = bracket == Some(b'[') && depth == 0 && phrase.stands_apart && is_tight;
        self.next.is_nested = depth > 0;
        let rows = match bracket {
            None => None,
            Some(b'{') if text.contains(':') => spelling::pairs_of_map(text),
            _ if is_tight => numbers_of(text).map(|numbers| vec![numbers]),
            _ => phrase.rows().into_iter().map(numbers_of).collect(),
        };
        if let Some(rows) = rows {
            for numbers in rows {
                let kind = if is_own && !numbers.contains(&0) { Kind::Own } else { Kind::List };
                self.push(kind, Line::new(line, ""), numbers);
            }
        } else if let Some(rows) = bracket.and_then(|_| spelling::listed_marks(phrase)) {
            for row in rows {
                self.push(Kind::Marks, Line::new(line, &row), codes(&row).collect());
            }
        } else if words(text).next().is_some() {
            for (line, text) in (line..).zip(text.trim_start_matches("FEN").lines()) {
                self.read_words(Line::new(line, text));
            }
        }
        let has_several = bracket.is_some() && self.queue.len() > before + 1;
        self.next.after_group |= phrase.ends_group || has_several;
    }

    /// A text with no bracket is data, a label, or a label that ends in `:` or `=` and then data.
    /// In prose the data may stand within a sentence.
    fn read_words(&mut self, line: Line) {
        if let Some(numbers) = numbers_of(&line.text) {
            return self.push(Kind::Bare, line, numbers);
        }
        let Line { number, text } = line;
        let ends = [":", "=", "<-", "->", "=>"].map(|end| Some(text.rfind(end)? + end.len()));
        let value = ends.into_iter().flatten().max().unwrap_or(0)..text.len();
        let run = (self.genre == Genre::Prose).then(|| spelling::last_run(&text)).flatten();
        for range in std::iter::once(value).chain(run) {
            let (label, rest) = (&text[..range.start], &text[range.end..]);
            let rows = spelling::data(label, &text[range]);
            if !rows.is_empty() {
                self.read_label(number, label);
                self.next.is_named = !label.is_empty();
                for (kind, text, numbers) in rows {
                    self.push(kind, Line::new(number, text), numbers);
                }
                return self.read_label(number, rest);
            }
        }
        self.read_label(number, &text);
    }

    fn read_label(&mut self, number: usize, text: &str) {
        let is_prose = self.genre == Genre::Prose;
        let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        if words(text).all(|word| word.chars().all(|c| ".:=".contains(c))) {
            return;
        } else if let Ok(alone) = text.trim().parse::<Decimal>() {
            self.next.remarks.push(Remark::new(Says::Bare, alone, number));
        } else if is_stray(text) && !(is_prose && words(text).filter(is_word).count() > 1) {
            let advice = "a label must stand before its placement, and end in `:` or `=`";
            let error = integers(number, text).err().filter(|_| text.contains(char::is_numeric));
            self.next.error = Some(Box::new(error.unwrap_or(Error::input(advice).at_line(number))));
            return self.push(Kind::Bad, Line::new(number, ""), Vec::new());
        } else {
            let announces = is_prose && spelling::opens_answer(text);
            self.next.remarks.extend(announces.then(|| Remark::new(Says::Announcement, 0, number)));
            let mut said = remarks::read(text, number);
            let denies = said.extract_if(.., |said| said.says == Says::Denial).count() > 0;
            self.next.remarks.extend(said);
            if denies {
                return self.push(Kind::Denial, Line::new(number, text), Vec::new());
            }
        }
        let label = self.next.label.get_or_insert_with(|| Box::new(Line::new(number, "")));
        label.text.extend(is_prose.then_some([text, "\n"]).into_iter().flatten());
    }
}
