//! The spellings of rows other than a plain list or line of numbers.

use std::ops::Range;

use queens_board::Result;

use super::drawing::{self, code, codes, letters};
use super::rows::Kind;
use crate::code::{Phrase, is_sheet_error};
use crate::text::{Line, Text, regex};
use crate::words::{is_among, numbers_of, whole_number, words};

/// Whether an object only wraps an answer in another form, as `{"answer": [2, 4, 1, 3]}` does.
pub(super) fn is_wrapper(Line { text, .. }: &Line) -> bool {
    let has = |name: &&str| text.contains(name);
    !["\"board\"", "\"queens\""].iter().any(has)
        && ["\"answer\"", "\"solution\"", "\"columns\""].iter().any(has)
}

/// Whether a line gives `[]` or `-1` as the answer, as programs do when there is no solution.
pub(super) fn is_none(text: &str) -> bool {
    const NONE: &str = r"(?i)^(\D*(answer|solutions?)( is)?\W*?|\s*)(\[\]|-1)\W*$";
    text.len() < 80 && (text.contains("[]") || text.contains("-1")) && regex!(NONE).is_match(text)
}

/// Whether a sentence starts like `Final answer:` or `So the answer is`, and does not just speak of it.
pub(super) fn opens_answer(text: &str) -> bool {
    const START: &str = r"(^|[.,!?])[^\w.,!?]*((so|thus|therefore|the|my|our|final|correct)\s+)*";
    let text = text.to_lowercase();
    const END: &str = r"answer\s*(:|is\s*([^a-z\s]|$))|^\W*final answer\W*$";
    text.contains("answer") && regex!(START, END).is_match(&text)
}

/// Where the last run of four numbers or squares is in a sentence, or its FEN.
pub(super) fn last_run(text: &str) -> Option<Range<usize>> {
    const RUN: &str = r"(?:(?:-|\bQ?[a-z]|\b)\d+\b[\s,]*){4,}|\b[\dQRqr]+(?:/[\dQRqr]+){3,}";
    text.matches(|c: char| c.is_ascii_digit()).nth(3)?;
    regex!(RUN).find_iter(text).last().map(|run| run.range())
}

/// Rewrites the index before the next line: the `3)`, `3.`, `3:` or `Q3:` of a numbered list, and R's
/// `[[3]]` or `[1]`. NumPy, unlike a list, ends every number of a row with a point.
pub(super) fn without_index(text: &mut Text) -> Result<()> {
    let is_indexed = |line: &Line| {
        let rest = line.text.trim_start_matches(|c: char| "[Q".contains(c) || c.is_ascii_digit());
        rest.len() < line.text.len() && rest.starts_with(['.', ')', ']', ':'])
    };
    let Some(mut line) = text.next_line_if(is_indexed)? else { return Ok(()) };
    if let Some(rest) = line.text.strip_prefix("[1] ") {
        // A long vector goes on under the index of its next entry.
        let (mut vector, mut entries) = (rest.to_owned(), words(rest).count());
        while let index = format!("[{}] ", entries + 1)
            && let Some(next) = text.next_line_if(|next| next.text.starts_with(&index))?
        {
            vector += &next.text[index.len() - 1..];
            entries += words(&next.text).count() - 1;
        }
        line.text = vector;
    } else if text.peek(0)?.is_some_and(|next| next.text.starts_with(['[', '\t'])) {
        line.text = regex!(r"^\[\[(\d+)\]\]\s*$").replace(&line.text, "solution $1").into();
    }
    let item = regex!(r"^(\d+)(?:\) +(\S)|\. +([^.\s][^.]*)$|: +([^:]*\d[ ,]+\d[^:]*)$)|^Q(\d+):");
    text.unread(Line::new(line.number, item.replace(&line.text, "row $1$5: $2$3$4")));
    Ok(())
}

/// `0: 1, 1: 3`
pub(super) fn pairs_of_map(text: &str) -> Option<Vec<Vec<i64>>> {
    let number = |text| numbers_of(text).filter(|numbers| numbers.len() == 1);
    let pair = |(row, column)| Some([number(row)?, number(column)?].concat());
    text.trim_end_matches([',', ' ', '\n'])
        .split(',')
        .map(|entry| pair(entry.split_once(':')?))
        .collect()
}

/// The rows of a list of marks, or of a list of strings of them.
pub(super) fn listed_marks(phrase: &Phrase) -> Option<Vec<String>> {
    letters(phrase.text).all(|letter| code(letter).is_some()).then_some(())?;
    let row = |text: &str| {
        let entries = match text.contains(['"', '\'']) {
            true => Vec::from_iter(text.split(['"', '\'']).skip(1).step_by(2)),
            false => words(text).collect(),
        };
        let entries =
            entries.into_iter().map(|entry| if entry.trim().is_empty() { "." } else { entry });
        match entries.clone().all(|entry| entry.chars().nth(1).is_none()) {
            true => vec![String::from_iter(entries)],
            false => entries.map(String::from).collect(),
        }
    };
    let rows = Vec::from_iter(phrase.rows().into_iter().flat_map(row));
    // `(Q, R)`, `[x]` and `[...]` are words.
    let least = if phrase.bracket == Some(b'(') { 3 } else { 2 };
    let is_list = phrase.depth > 0
        || words(phrase.text).count() >= least
        || phrase.text.contains(['"', '\''])
        || phrase.text == "Q";
    Some(rows).filter(|rows| is_list && rows.iter().all(|row| !row.is_empty()))
}

/// The rows that a value with no brackets makes, if it is a row of marks, numbers, chess squares, or
/// positions in FEN with the fields that may follow each.
pub(super) fn data<'a>(label: &str, value: &'a str) -> Vec<(Kind, &'a str, Vec<i64>)> {
    let (value, all) = (value.trim_start(), words(value));
    // One number, as in `Total: 92`, stays in its label, but not that of `Solution 1: 2413`.
    let is_announced = || {
        let label = label.to_lowercase();
        label.split(|c: char| !c.is_alphabetic()).any(|word| {
            is_among(word, "solution proved") || word == "answer" && value.trim().len() > 3
        })
    };
    let is_truth = value.starts_with(char::is_alphabetic);
    if !label.is_empty() && drawing::is_row(value) {
        vec![(Kind::Marks, value, codes(value).collect())]
    } else if let Some(numbers) =
        numbers_of(value).filter(|numbers| numbers.len() > 1 || !is_truth && is_announced())
    {
        vec![(Kind::Bare, value, numbers)]
    } else if all.clone().next().is_some_and(is_fen) {
        const FIELDS: &str = r"^([wb]( [-KQkq]+( [-a-h\d]+( \d+ \d+)?)?)?\.?)?$";
        let is_fields =
            |words: &[&str]| words.is_empty() || regex!(FIELDS).is_match(&words.join(" "));
        let are_all = Vec::from_iter(all.clone()).split(|word| is_fen(word)).all(is_fields);
        let fens = all.filter(|word| are_all && is_fen(word));
        fens.map(|word| (Kind::Fen, word, Vec::new())).collect()
    } else {
        let squares = all.map(|word| Some((Kind::Square, word, square(word)?.into())));
        squares.collect::<Option<_>>().unwrap_or_default()
    }
}

/// With no piece it is a date or a fraction, unless all its ranks are alike.
fn is_fen(word: &str) -> bool {
    let is_rank = |rank: &str| {
        !rank.is_empty() && rank.chars().all(|c| c.is_ascii_digit() || "pnbrqkPNBRQK.".contains(c))
    };
    let Some((first, _)) = word.split_once('/') else { return false };
    word.split('/').all(is_rank)
        && (word.contains(['Q', 'q', 'R', 'K', 'k'])
            && word.contains(|c: char| !c.is_alphabetic() && c != '/')
            || word.split('/').all(|rank| rank == first) && first.parse::<u32>().is_ok())
}

/// The file and the rank of a chess square such as `a3` or `Qa3`.
fn square(word: &str) -> Option<[i64; 2]> {
    let (letters, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let (&[file @ (b'a'..=b'z' | b'A'..=b'Z')] | &[b'Q', file @ b'a'..=b'z']) = letters.as_bytes()
    else {
        return None;
    };
    let rank =
        rank.trim_end_matches('.').parse::<u8>().ok().filter(|rank| (1..=26).contains(rank))?;
    Some([file.to_ascii_lowercase() - b'a' + 1, rank].map(i64::from))
}

/// Whether a text has two values in a row, numbers with no name, or a row of marks.
pub(super) fn is_stray(text: &str) -> bool {
    let is_value = |word: &str| {
        word.parse::<f64>().is_ok()
            || whole_number(word).is_some()
            || square(word.strip_prefix('R').unwrap_or(word)).is_some()
            || is_among(word, "NA N/A n/a None null")
            || is_sheet_error(word)
    };
    let has_pair =
        |part| words(part).zip(words(part).skip(1)).any(|(a, b)| is_value(a) && is_value(b));
    let is_name = |word: &str| word.contains(char::is_alphabetic) && !is_value(word);
    let has_name = text.contains([':', '=', '×']) || words(text).any(is_name);
    text.split([':', '=']).any(has_pair)
        || !has_name && text.contains(|c: char| c.is_ascii_digit())
        || drawing::hides_row(text)
}
