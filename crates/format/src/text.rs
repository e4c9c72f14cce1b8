//! Bytes as numbered lines of text.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use queens_board::{Error, Result};

/// Room for a placement of ten million queens.
const LONGEST_LINE: usize = 256 << 20;

/// What a language model is asked to put round its answer.
pub(crate) const ANSWER_TAGS: [&str; 2] = ["<answer>", "</answer>"];

/// A pattern that is compiled on its first use. Matching takes linear time, but is slow beside a
/// plain loop, so it is for titles and labels, and not for each number.
macro_rules! regex {
    ($($part:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($part),+].concat()).expect("the pattern is fixed")
        });
        &*COMPILED
    }};
}
pub(crate) use regex;

/// A line, or a part of one.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
}

impl Line {
    pub(crate) fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into() }
    }

    /// Adds a later line, so that counting line breaks still gives its number. This one has ended
    /// on line `last`.
    pub(crate) fn append(&mut self, last: usize, next: &Self) {
        self.text.extend(std::iter::repeat_n('\n', next.number - last));
        self.text += &next.text;
    }
}

/// The error of a file that fails while it is read.
pub fn unreadable(error: io::Error) -> Error {
    Error::input(format!("cannot read it: {error}"))
}

/// UTF-8, or UTF-16 after a byte-order mark. Any other byte becomes U+FFFD, which is no cell.
fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input)
}

fn refuse_nul(text: &str) -> Result<()> {
    let error = || Error::input("this is not text, or is UTF-16 without a byte-order mark");
    if text.contains('\0') { Err(error()) } else { Ok(()) }
}

/// A line without Markdown's fence round a block of code, which may name a language.
fn unfenced(line: &str) -> &str {
    let is_language = |name: &str| {
        let name = name.trim();
        ["python3", "c++", "c#"].contains(&name) || name.chars().all(char::is_alphabetic)
    };
    line.strip_prefix("```").map_or(line, |rest| if is_language(rest) { "" } else { rest })
}

/// All of a text at once, with LF between its lines.
pub(crate) fn whole(input: impl Read) -> Result<String> {
    let text = io::read_to_string(decoded(input)).map_err(unreadable)?.replace("\r\n", "\n");
    refuse_nul(&text)?;
    Ok(text.split(['\n', '\r']).flat_map(|line| [unfenced(line), "\n"]).collect())
}

/// Lines end in LF, CRLF or CR. Blank ones and leading spaces are skipped; tabs, which may end
/// empty fields, are not.
#[derive(Default)]
pub(crate) struct Text<'a> {
    input: Option<BufReader<Box<dyn Read + 'a>>>,
    ahead: VecDeque<Line>,
    lines_read: usize,
}

impl<'a> Text<'a> {
    pub(crate) fn new(input: impl Read + 'a) -> Self {
        let input = BufReader::new(Box::new(decoded(input)) as Box<dyn Read>);
        Self { input: Some(input), ..Self::default() }
    }

    pub(crate) fn peek(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= index && self.read_more()? {}
        Ok(self.ahead.get(index))
    }

    pub(crate) fn next_line(&mut self) -> Result<Option<Line>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    pub(crate) fn next_line_if(&mut self, is_due: impl Fn(&Line) -> bool) -> Result<Option<Line>> {
        if self.peek(0)?.is_some_and(is_due) { self.next_line() } else { Ok(None) }
    }

    /// Puts a line back.
    pub(crate) fn unread(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// Reads up to the next LF. False at the end of the text.
    fn read_more(&mut self) -> Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        let (mut text, number) = (String::new(), self.lines_read + 1);
        // Zeros without end are refused at once.
        let is_nul = input.fill_buf().map_err(unreadable)?.starts_with(b"\0");
        let limit = if is_nul { 1 } else { LONGEST_LINE as u64 + 1 };
        if input.take(limit).read_line(&mut text).map_err(unreadable)? > LONGEST_LINE {
            let message = format!("the line is past the limit of {} MiB", LONGEST_LINE >> 20);
            return Err(Error::limit(message).at_line(number));
        }
        refuse_nul(&text).map_err(|error| error.at_line(number))?;
        if text.contains('<') {
            text = ANSWER_TAGS.iter().fold(text, |text, tag| text.replace(tag, " "));
        }
        for line in text.lines().flat_map(|line| line.split('\r')) {
            self.lines_read += 1;
            let line = unfenced(line.trim_start_matches([' ', '\x0c']));
            self.ahead.extend((!line.is_empty()).then(|| Line::new(self.lines_read, line)));
        }
        Ok(!text.is_empty())
    }
}
