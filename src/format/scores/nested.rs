//! A list of lists, as JSON, Python, NumPy or C++ writes one.

use super::number::is_score;
use super::{Row, check_cells};
use crate::error::{Error, Result, quoted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    Comma,
    Word(&'a str),
}

/// The tokens of a text with their lines, less white space and comments.
fn tokens(mut rest: &str) -> impl Iterator<Item = (usize, Token<'_>)> + Clone {
    let mut line = 1;
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let until = |end: &str, from: usize| {
                rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
            };
            let (length, token) = match first {
                '[' | '{' | '(' => (1, Some(Token::Open)),
                ']' | '}' | ')' => (1, Some(Token::Close)),
                ',' => (1, Some(Token::Comma)),
                '#' => (until("\n", 1), None),
                '/' if rest.starts_with("//") => (until("\n", 2), None),
                '/' if rest.starts_with("/*") => (until("*/", 2), None),
                _ if first.is_whitespace() => (first.len_utf8(), None),
                _ => {
                    let length = rest
                        .find(|c: char| c.is_whitespace() || "[]{}(),#".contains(c))
                        .unwrap_or(rest.len());
                    (length, Some(Token::Word(rest[..length].trim_matches(['"', '\'']))))
                }
            };
            let at = line;
            line += rest[..length].matches('\n').count();
            rest = &rest[length..];
            if let Some(token) = token {
                return Some((at, token));
            }
        }
    })
}

/// Moves to just inside the first row of the next list of lists; false if there is none.
fn enter_list<'a>(tokens: &mut (impl Iterator<Item = (usize, Token<'a>)> + Clone)) -> bool {
    let mut opened = 0;
    while let Some((_, token)) = tokens.next() {
        opened = if token == Token::Open { opened + 1 } else { 0 };
        if opened >= 2 && matches!(tokens.clone().next(), Some((_, Token::Word(_)))) {
            return true;
        }
    }
    false
}

/// The rows of the text's list of lists, or `None` if it has none. Code around it is ignored.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row>>> {
    let mut tokens = tokens(text);
    if !enter_list(&mut tokens) {
        return Ok(None);
    }
    let (mut rows, mut cells, mut last_line) = (Vec::new(), 0, 1);
    let (mut row, mut previous) = (Some(Vec::<String>::new()), Token::Open);
    while let Some((line, token)) = tokens.next() {
        last_line = line;
        cells += usize::from(matches!(token, Token::Word(_)) || token == previous);
        check_cells(cells)?;
        match (&mut row, token) {
            (Some(cells), Token::Word(word)) => cells.push(without_suffix(word).into()),
            (Some(cells), Token::Comma) if !matches!(previous, Token::Word(_)) => {
                cells.push(String::new())
            }
            (_, Token::Comma) => {}
            (Some(cells), Token::Close) => {
                if let Some(column) = cells.iter().position(|cell| !is_score(cell) && cell != "...")
                {
                    let place =
                        format!("line {line} (row {}, column {})", rows.len() + 1, column + 1);
                    return Err(Error::input(format!(
                        "{} is not a number or x",
                        quoted(&cells[column])
                    ))
                    .at(place));
                }
                rows.extend(row.take().map(|cells| Row { line, cells }));
            }
            (Some(_), Token::Open) => {
                return Err(Error::input("a row holds a list, not a score").at_line(line));
            }
            (None, Token::Open) => row = Some(Vec::new()),
            (None, Token::Word("...")) => rows.push(Row { line, cells: vec!["...".into()] }),
            (None, Token::Word(word)) => {
                return Err(
                    Error::input(format!("{} stands between two rows", quoted(word))).at_line(line)
                );
            }
            (None, Token::Close) if enter_list(&mut tokens) => {
                return Err(Error::input(
                    "another list of lists follows this one; keep only the board",
                )
                .at_line(line));
            }
            (None, Token::Close) => return Ok(Some(rows)),
        }
        previous = token;
    }
    Err(Error::input("the text ends before its list is closed").at_line(last_line))
}

/// C++ literals may end in a type, as in `5LL` or `2.5f`.
fn without_suffix(word: &str) -> &str {
    Some(word.trim_end_matches(['f', 'F', 'l', 'L', 'u', 'U']))
        .filter(|number| is_score(number))
        .unwrap_or(word)
}
