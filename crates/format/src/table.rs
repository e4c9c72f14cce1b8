//! Text as a table of fields, for scores, regions and marks alike.

use queens_board::{Error, Result, Scores, bail};

use crate::code::{self, Phrases};
use crate::text::{Line, Text, regex};
use crate::words::words;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A row of a table, as text.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
}

impl Row {
    /// How many empty cells it starts with.
    pub(crate) fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }
}

/// Refuses a table with more cells than any board that can be solved, before it fills the memory.
pub(crate) fn check_cells(cells: usize) -> Result<()> {
    if cells > (Scores::MAX_SIDE + 64).pow(2) {
        let limit = Scores::MAX_SIDE;
        bail!(Limit, "the grid is past the limit of {limit}×{limit} scores");
    }
    Ok(())
}

/// The most common number of cells in a row; the larger of two that tie.
pub(crate) fn usual_width<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let mut widths: Vec<usize> = rows.into_iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Dashes alone may be a row of free cells or of missing values. A ruled line has more: a corner, a
/// double or drawn line, or several dashes for each of several columns, as in Markdown.
pub(crate) fn is_ruled(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '=' | '~' | '─'..='╿') && !"│┃║".contains(c);
    words(line).all(|word| word.chars().all(|c| is_stroke(c) || c == '-' || c == ':'))
        && (line.contains(is_stroke)
            || words(line).count() > 1 && words(line).all(|word| word.len() > 1))
}

/// Whether a line is a comment, or only parts the rows.
pub(crate) fn is_idle(line: &str) -> bool {
    let is_dashes = line.contains("--")
        && line.trim_matches(['-', ' ', '\t', '\n', ',', ';', '|', ':']).is_empty();
    line.trim_start_matches(['\n', '"']).starts_with("# ") || is_dashes || is_ruled(line)
}

/// The rows that have a cell, without their empty cells at the end. A space is any run of them.
pub(crate) fn rows(text: &str, separator: char) -> Result<Vec<Row>> {
    let (mut rows, mut count) = (Vec::new(), 0);
    let mut add = |line, text: &str, cells: Vec<&str>| {
        let unquoted = |cell: &&str| {
            let cell = cell.trim().trim_matches('"').trim();
            cell.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(cell).into()
        };
        let last = cells.iter().rposition(|cell| !cell.trim().is_empty());
        if let Some(last) = last.filter(|_| !is_idle(text)) {
            count += last + 1;
            check_cells(count)?;
            rows.push(Row { line, cells: cells[..=last].iter().map(unquoted).collect() });
        }
        Ok(())
    };
    if separator == ' ' {
        let add = |(line, text): (usize, &str)| add(line, text, text.split_whitespace().collect());
        return (1..).zip(text.lines()).try_for_each(add).map(|()| rows);
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
    let (mut reader, mut record) = (reader.from_reader(text.as_bytes()), csv::StringRecord::new());
    // The reader's own line numbers leave out blank lines before a record.
    let (mut line, mut start) = (1, 0);
    while reader.read_record(&mut record).map_err(Error::input)? {
        let own = text[start..reader.position().byte() as usize].trim_end_matches('\n');
        (line, start) = (line + own.matches('\n').count(), start + own.len());
        add(line, own, record.iter().collect())?;
    }
    Ok(rows)
}

/// The cells of one row, between the first kind of separator that it has outside its quotes.
pub(crate) fn fields(text: &str) -> Vec<String> {
    let (text, mut is_quoted) = (text.trim_start_matches([' ', '\n']).trim_end(), false);
    let quotes: &[char] =
        if text.matches(QUOTES).count().is_multiple_of(2) { &QUOTES } else { &[] };
    let is_outside = |mark: &char| text.split(quotes).step_by(2).any(|part| part.contains(*mark));
    let separator = ['|', ';', ',', '\t'].into_iter().find(is_outside);
    let parts = text.strip_prefix('|').unwrap_or(text).split(|c: char| {
        is_quoted ^= quotes.contains(&c);
        !is_quoted && separator.map_or(c.is_whitespace(), |separator| c == separator)
    });
    let parts = parts.filter(|part| separator.is_some() || !part.is_empty());
    let mut fields =
        Vec::from_iter(parts.map(|part| part.trim().trim_matches(QUOTES).trim().to_owned()));
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// A row with no separator has a label for each letter.
pub(crate) fn labels(text: &str) -> Vec<String> {
    // This selects the coloured form of an emoji.
    let fields = fields(&text.replace('\u{fe0f}', ""));
    match &fields[..] {
        [letters] if letters.contains(['|', ';', ',', '\t', ' ']) => self::fields(letters),
        [letters] => letters.chars().map(String::from).collect(),
        _ => fields,
    }
}

/// Lists that follow each other with no word between them.
pub(crate) struct Group {
    pub(crate) rows: Vec<Line>,
    /// Whether the first is the first thing in another list.
    pub(crate) is_nested: bool,
}

/// The groups of a text, and its other words and comments. Round brackets in a line of other text
/// are no list: they may be part of a title, or make a number negative.
pub(crate) fn groups(text: &str) -> Result<(Vec<Group>, Vec<Line>)> {
    let (mut groups, mut others, mut is_open) = (Vec::<Group>::new(), Vec::new(), false);
    let mut lines = Text::new(if text.contains(['[', '{', '(']) { text.as_bytes() } else { &[] });
    // A bracket that is never closed may be part of a title, unless it opens a list of lists.
    let unclosed = |error| regex!(r"[\[{]\s*[\[{(]").find(text).map_or(Ok(()), |_| Err(error));
    while let Some(statement) = code::statement(&mut lines, Some(&mut others))? {
        let is_tuple = statement.text.starts_with('(')
            && statement.text.trim_end_matches([',', ' ']).ends_with(')');
        let (is_tuple, mut is_first) =
            (is_tuple && statement.text.matches('(').count() == 1, false);
        let mut phrases = Phrases::of(statement);
        while let Some(phrase) = phrases.next().or_else(|error| unclosed(error).map(|()| None))? {
            let has_words = words(phrase.text).next().is_some();
            if phrase.bracket.is_some_and(|bracket| bracket != b'(' || phrase.depth > 0 || is_tuple)
            {
                let open = groups.pop_if(|_| is_open);
                let mut group = open.unwrap_or(Group { rows: Vec::new(), is_nested: is_first });
                group.rows.extend(
                    phrase
                        .rows()
                        .into_iter()
                        .map(|row| Line::new(phrase.line, row.replace('\t', " "))),
                );
                groups.push(group);
                is_open = true;
            } else if has_words {
                others.push(Line::new(phrase.line, phrase.text));
            }
            is_open &= !phrase.ends_group && (phrase.bracket.is_some() || !has_words);
            is_first = phrase.depth > 0 && !has_words;
        }
    }
    Ok((groups, others))
}
