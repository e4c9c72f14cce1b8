//! Lists as programs print them, for answers, scores, regions and parameters alike.
//!
//! A [`statement`] is a line, or the lines up to its last closing bracket, with no comment and no
//! spelling of any one language. [`Phrases`] cuts it at its brackets.

use std::borrow::Cow;
use std::sync::OnceLock;

use queens_board::{Result, bail};
use regex_lite::Regex;

use crate::text::{Line, Text, regex};
use crate::words::words;

/// A pattern is tried only on a line with one of its hints. The last string replaces it.
const SPELLINGS: [(&[&str], &str, &str); 16] = [
    // `np.int64(2)`, `dtype=int32`, `array(` and R's `c(`
    (
        &["int", "float", "str", "bool", "Decimal"],
        r"\b(?:\w+\.)?(?:u?int|float|str|bool|Decimal)[\d_]*\(([^(),]*)\)",
        "$1",
    ),
    (&["dtype="], r#",?\s*dtype=[\w.'"<]+"#, ""),
    (
        &["array", "matrix", "tensor", "list(", "c("],
        r"\b(\w+\.)?(array\d?d?|matrix|tensor|list|c)\(",
        "(",
    ),
    // One queen: `q[1] = 2`, `Row 1: column 2` and `R1C2`
    (&["]=", "] ="], r"\b[A-Za-z]+\[(\d+)\] ?= *(\d+)\b", "($1, $2)"),
    (&["col", "Col"], r"(?i)\brow:? *(\d+)[-:,=>→* ]+col(?:umn)?:? *(\d+)\b", "($1, $2)"),
    (&["Row "], r"^Row (\d+): *(\d\d?)\s*$", "($1, $2)"),
    (&["C"], r"\bR(\d+)C(\d+)\b", "($1, $2)"),
    // The lengths of arrays in C and MiniZinc, and the indices that R prints
    (&["]=", "] ="], r"(\w)\[(\w*)\](?:\[(\w*)\])?( ?=)", "$1 length $2 length $3$4"),
    (&["1.."], r"\b1\.\.(\d+)\b", "length $1"),
    (&["[,", ",]"], r"\[,(\d+)\]|^\[(\d+),\]", "$1$2"),
    // LaTeX
    (&["\\begin"], r"\${0,2}\\begin\{(\w?matrix|array)\}(\{[lcr| ]*\})?", "["),
    (&["\\end"], r"\\end\{(\w?matrix|array)\}", "]"),
    (&["\\\\"], r"\\\\", ";"),
    (&["\\", "$$"], r"\$?\\([a-z]+|[\[\](), ])?|\$\$+", " "),
    // `1 and 3` ends a list, and a bracket before words that is never closed starts none.
    (&[" and "], r"([)\]]|\d, \d+),? and ([(\[\d])", "$1, $2"),
    (&["("], r"\(([A-Za-z][^()]*)$|:\(\s*$", " $1"),
];

fn respelt(mut text: String) -> String {
    static COMPILED: [OnceLock<Regex>; SPELLINGS.len()] = [const { OnceLock::new() }; _];
    for ((hints, pattern, replacement), compiled) in SPELLINGS.iter().zip(&COMPILED) {
        let compile = || Regex::new(pattern).expect("the pattern is fixed");
        if hints.iter().any(|hint| text.contains(hint))
            && let Cow::Owned(new) = compiled.get_or_init(compile).replace_all(&text, *replacement)
        {
            text = new;
        }
    }
    text
}

/// Whether it is a spreadsheet's error, in any language: `#DIV/0!`, `#¿NOMBRE?`, `#NV`, `Err:502`.
pub(crate) fn is_sheet_error(cell: &str) -> bool {
    let pattern = || regex!(r"^(#(N/[ADB]|NV|I/T|SAKNAS|YOK|Н/Д|[^a-z]*[!?])|Err:\d+)$");
    cell.starts_with(['#', 'E']) && pattern().is_match(cell)
}

/// Where the first comment starts. `$1`, `#1:` and `#N/A` are words, and so is `#1` within a line.
/// In a list, quotes hide a `#`.
fn comment_start(text: &str) -> Option<usize> {
    let (mut is_list, mut is_quoted) = (false, false);
    text.bytes().enumerate().position(|(at, byte)| {
        is_list |= byte == b'[';
        is_quoted ^= (is_list || at == 0) && matches!(byte, b'"' | b'\'');
        is_list |= is_quoted;
        let rest = || &text[at + 1..];
        let is_start = match (byte, text.as_bytes().get(at + 1)) {
            (b'#', Some(b'0'..=b'9')) if at == 0 => {
                !rest().trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':')
            }
            (b'#' | b'$', Some(b'0'..=b'9' | b'.' | b'-')) => at == 0 && byte == b'#',
            (b'#' | b'$' | b'%', _) | (b'/', Some(b'/' | b'*')) => true,
            _ => false,
        };
        is_start
            && !is_quoted
            && !text[..at].ends_with(char::is_alphanumeric)
            && !words(&String::from_iter(text[at..].chars().take(24)))
                .next()
                .is_some_and(is_sheet_error)
    })
}

/// Whether a line has nothing but a comment or white space.
pub(crate) fn is_comment(line: &str) -> bool {
    !line.starts_with(|c: char| c.is_ascii_digit() || c == '{' || c == '[')
        && words(&line[..comment_start(line).unwrap_or(line.len())]).next().is_none()
}

/// The next line in plain spelling. With no `comments` to put them in, their marks are Markdown's
/// or LaTeX's, and hide nothing.
fn plain_line(text: &mut Text, comments: Option<&mut Vec<Line>>) -> Result<Option<Line>> {
    let Some(mut line) = text.next_line()? else { return Ok(None) };
    if line
        .text
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'\t' | b'[' | b']' | b'(' | b')'))
        && !line.text.contains("[,")
        && !line.text.contains(",]")
    {
        return Ok(Some(line));
    }
    let Some(comments) = comments else {
        let has_strings = line.text.contains(['"', '\'']) && line.text.contains('[');
        let marks: &[char] = if has_strings { &[] } else { &['#', '*', '$', '%'] };
        line.text = respelt(line.text.replace("//", " ").replace(marks, " "));
        return Ok(Some(line));
    };
    let whole = respelt(std::mem::take(&mut line.text));
    let mut rest = whole.as_str();
    while let Some(start) = comment_start(rest) {
        let (code, comment) = rest.split_at(start);
        let block = comment.strip_prefix("/*").map(|inside| inside.split_once("*/"));
        let (comment, after) = block.flatten().unwrap_or((comment, ""));
        comments.push(Line::new(line.number, comment));
        line.text.extend([code, " "]);
        rest = after;
        if block == Some(None)
            && let Some(next) = text.next_line()?
        {
            text.unread(Line::new(next.number, format!("/*{}", next.text)));
        }
    }
    line.text += rest;
    Ok(Some(line))
}

/// The next statement. Its comments go to `comments`.
pub(crate) fn statement(
    text: &mut Text,
    mut comments: Option<&mut Vec<Line>>,
) -> Result<Option<Line>> {
    let depth_after = |depth: usize, line: &Line| {
        line.text.bytes().fold(depth, |depth, byte| {
            (depth + usize::from(is_opener(byte))).saturating_sub(is_closer(byte).into())
        })
    };
    let Some(mut all) = plain_line(text, comments.as_deref_mut())? else { return Ok(None) };
    let (mut depth, mut last) = (depth_after(0, &all), all.number);
    while depth > 0
        && let Some(next) = plain_line(text, comments.as_deref_mut())?
    {
        depth = depth_after(depth, &next);
        all.append(std::mem::replace(&mut last, next.number), &next);
    }
    Ok(Some(all))
}

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// What stands between two brackets, or between one and an end of the statement.
pub(crate) struct Phrase<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: usize,
    /// The opening bracket, if the phrase is an innermost list.
    pub(crate) bracket: Option<u8>,
    /// How many other brackets are round it.
    pub(crate) depth: usize,
    /// Whether a list of several lists ends with it. NumPy's `array([…])` is just one.
    pub(crate) ends_group: bool,
    /// Whether white space or nothing follows its bracket.
    pub(crate) stands_apart: bool,
}

/// `q = [[1, 2], [3, 4]]` is `q = `, nothing, the list `1, 2`, a comma, the list `3, 4`, and so on.
#[derive(Default)]
pub(crate) struct Phrases {
    /// The statement, and the line on which the next phrase starts.
    statement: Line,
    used: usize,
    /// For each open bracket, how many lists had come before it.
    open: Vec<usize>,
    lists: usize,
}

impl Phrases {
    pub(crate) fn of(statement: Line) -> Self {
        Self { statement, ..Self::default() }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Phrase<'_>>> {
        let (Line { number, text: all }, start) = (&mut self.statement, self.used);
        let (rest, bytes) = (all.get(start..).unwrap_or(""), all.as_bytes());
        let length = rest.bytes().position(|byte| is_opener(byte) || is_closer(byte));
        if length.is_none() && !self.open.is_empty() {
            bail!(*number, "the list is not closed, so it is not a position or a row");
        } else if rest.is_empty() {
            return Ok(None);
        }
        let text = &rest[..length.unwrap_or(rest.len())];
        self.used += text.len() + 1;
        let (before, after) = (bytes[..start].last().copied(), length.map(|at| bytes[start + at]));
        let bracket = before.filter(|&before| is_opener(before) && after.is_some_and(is_closer));
        let depth = self.open.len() - usize::from(bracket.is_some());
        self.lists += usize::from(bracket.is_some());
        self.open.extend(after.is_some_and(is_opener).then_some(self.lists));
        let first = self.open.pop_if(|_| after.is_some_and(is_closer));
        let line = *number;
        *number += text.bytes().filter(|&byte| byte == b'\n').count();
        let ends_group = first.is_some_and(|first| self.lists > first + 1);
        let stands_apart = bytes.get(self.used).is_none_or(u8::is_ascii_whitespace);
        Ok(Some(Phrase { text, line, bracket, depth, ends_group, stands_apart }))
    }
}

impl<'a> Phrase<'a> {
    /// The rows of a list. As in MATLAB, semicolons and line breaks end them, unless they only wrap
    /// one long row or part single numbers.
    pub(crate) fn rows(&self) -> Vec<&'a str> {
        let mut parts = Vec::from_iter(self.text.split([';', '\n']));
        if parts.len() == 1 {
            return parts;
        }
        parts.retain(|part| words(part).next().is_some());
        let mut widths = parts.iter().map(|part| words(part).count());
        let is_matrix = match self.text.contains(';') {
            true => widths.any(|width| width > 1),
            false => self.depth < 2 && parts.len() > 1 && widths.all(|width| width == parts.len()),
        };
        if is_matrix { parts } else { vec![self.text] }
    }
}
