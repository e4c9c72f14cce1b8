//! Lines of marks as rows of codes: 0 for a free cell, 1 for a queen, 2 for a rook, and for any
//! other letter the negative of its own code.

use std::collections::HashMap;

use queens_board::{Board, Result, bail};
use regex_lite::Regex;

use crate::table::{self, is_ruled};
use crate::text::{Line, Text, regex};
use crate::words::{UPRIGHTS, numbers_of};

const FIELD_ENDS: [char; 7] = ['|', '│', '┃', '║', ';', ',', '\t'];
/// `7.5`, `8x8` and dates have marks among their digits, but are no rows.
const MEASURE: &str = r"^(\d*\.\d+|[1-9]\d* ?[x×*-] ?[1-9]\d*|\d{4}-[\d-]+|-[\d.]+)[,;\s]*$";

/// A line, and the codes of its cells.
pub(super) type Drawn = (Line, Vec<i64>);

/// The code of a mark. A star is a blocked cell, unless the problem shows that it is a queen.
pub(super) fn mark(letter: char) -> Option<i64> {
    match letter {
        '.' | '_' | '-' | '·' | '…' | '⭘' | '□' | '■' | '⬜' | '⬛' | 'o' | 'O' => {
            Some(0)
        }
        'Q' | 'q' | '♛' | '♕' | '👑' => Some(1),
        'R' | '♜' | '♖' => Some(2),
        'x' | 'X' | '×' | '*' | '#' | '★' | '⭐' => Some(-(letter as i64)),
        _ => None,
    }
}

/// The same for a cell, which may also be 0 or 1.
pub(super) fn code(letter: char) -> Option<i64> {
    mark(letter).or(letter.to_digit(2).map(i64::from))
}

fn is_piece(letter: char) -> bool {
    mark(letter) > Some(0)
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// The letters of a text that stand for cells. `show` puts ! after a piece in an attack, and U+FE0F
/// colours an emoji.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> + Clone {
    let is_idle = |c| matches!(c, '"' | '\'' | '!' | '&' | '\u{fe0f}') || FIELD_ENDS.contains(&c);
    text.chars().filter(move |&c| !c.is_whitespace() && !is_idle(c))
}

/// The code of each cell. Word processors turn three dots into one character.
pub(super) fn codes(text: &str) -> impl Iterator<Item = i64> {
    let times = |letter| if letter == '…' { 3 } else { 1 };
    letters(text).flat_map(move |c| std::iter::repeat_n(code(c).unwrap_or(-(c as i64)), times(c)))
}

/// What a line is by itself.
#[derive(PartialEq)]
enum Look {
    Other,
    Ruled,
    /// `1000`, `1,,,` and `,,,` are rows only beside others of their shape.
    Faint,
    Drawn,
}

fn look(text: &str) -> Look {
    let word = text.trim();
    let inner = letters(word.trim_start_matches(['|', ' ']).trim_matches(is_digit));
    let count_mark = |marks, c| code(c).map(|_| marks + usize::from(!is_digit(c)));
    let is_bits = || word.len() > 2 && word.chars().all(|c| c.is_digit(2));
    let most = if word.starts_with(UPRIGHTS) { 2 } else { usize::from(word.contains('1')) };
    let has_empty_field = || shape(text).0 > 2.max(letters(text).count() + 1);
    let is_sheet = || has_empty_field() && letters(text).count() <= most;
    // Beside numbers alone, # starts a comment.
    let is_comment = || letters(text).all(|c| c == '#' || is_digit(c));
    let is_numbers =
        || numbers_of(text).is_some() || is_comment() || regex!(MEASURE).is_match(word);
    match inner.clone().try_fold(0, count_mark) {
        Some(1..) if text.contains(is_piece) => Look::Drawn,
        Some(1..) if text.contains(is_digit) && is_numbers() => Look::Other,
        Some(1..) if text.contains(UPRIGHTS) && is_ruled(text) => Look::Ruled,
        Some(1..) => Look::Drawn,
        Some(0) if is_bits() && (word.starts_with('0') || word.len() > 9) => Look::Drawn,
        Some(0) if is_sheet() && text.starts_with([',', ';', '\t']) && most == 1 => Look::Drawn,
        Some(0) if is_bits() || is_sheet() => Look::Faint,
        None if is_ruled(text) => Look::Ruled,
        _ => Look::Other,
    }
}

/// Whether a text that follows a label is a row of marks, and not one mark over and over.
pub(super) fn is_row(text: &str) -> bool {
    letters(text).zip(letters(text).skip(1)).any(|(a, b)| a != b) && look(text) == Look::Drawn
}

/// Whether a row of marks with a queen or one star stands among the words of a text.
pub(super) fn hides_row(text: &str) -> bool {
    let parts = text.split(|c: char| mark(c).is_none() && !c.is_alphanumeric());
    let parts =
        Vec::from_iter(parts.map(|part| part.chars().map(mark).collect::<Option<Vec<_>>>()));
    parts.split(Option::is_none).any(|run| {
        let codes = Vec::from_iter(run.iter().flatten().flatten().copied());
        let is_starred = codes.len() > 3 && codes.iter().filter(|&&code| code != 0).count() == 1;
        is_starred || codes.len() > 2 && codes.contains(&1) && codes.iter().any(|&code| code < 1)
    })
}

/// How many separators a line has, or else how many cells.
fn shape(text: &str) -> (usize, usize) {
    let separators = text.matches(FIELD_ENDS).count();
    (separators, if separators == 0 { letters(text).count() } else { 0 })
}

/// Whether a line is of one of the marks with which people underline.
fn is_banner(line: &Line) -> bool {
    let text = line.text.trim().as_bytes();
    matches!(text, [first @ (b'-' | b'_' | b'*' | b'#'), ..] if text.iter().all(|c| c == first))
}

/// Whether a drawing starts on the next line. Faint lines look like the first that follows them.
fn is_next(text: &mut Text) -> Result<bool> {
    let mut own = None;
    for index in 0..64 {
        let Some(Line { text: line, .. }) = text.peek(index)? else { break };
        match look(line) {
            _ if own.is_some_and(|(a, b)| (a, b) != shape(line) || index > a + b) => break,
            Look::Faint => own = Some(shape(line)),
            found => return Ok(found != Look::Other),
        }
    }
    Ok(false)
}

/// Takes the drawing that starts on the next line, if one does. It may have no row.
pub(super) fn take(text: &mut Text, is_first: bool) -> Result<Option<Vec<Drawn>>> {
    if !is_next(text)? {
        return Ok(None);
    }
    let (mut lines, mut last, mut spacing) = (Vec::<Line>::new(), None, None);
    while let Some(Line { number, text: next }) = text.peek(0)? {
        let is_alike = || lines.last().map(|line| shape(&line.text) == shape(next));
        // A row with one wrong letter is still a row, for the message that names the letter.
        let wrong = || letters(next).filter(|&c| code(c).is_none()).count();
        let is_slip = || wrong() == 1 && lines.len() < letters(next).count();
        // Blank lines end a whole square, unless its own rows are as far apart.
        let gap = last.replace(*number).map(|last| number - last);
        spacing = spacing.or(gap);
        match look(next) {
            _ if gap > spacing && lines.len() >= letters(next).count().max(shape(next).0) => break,
            Look::Other if is_alike() != Some(true) || !is_slip() => break,
            Look::Faint if is_alike() == Some(false) => break,
            found => lines.extend(text.next_line()?.filter(|_| found != Look::Ruled)),
        }
    }
    let is_all = is_first && lines.len() == 1 && text.peek(0)?.is_none();
    if lines.iter().any(|line| line.text.contains(|c| ('2'..='9').contains(&c))) {
        strip_ranks(&mut lines, regex!(r"^[| ]*(\d+)[,;\t]?"))?;
        strip_ranks(&mut lines, regex!(r"(\d+)\s*$"))?;
    }
    Ok(Some(if is_all { cut(lines) } else { without_ornaments(cut(lines)) }))
}

/// Takes away the rows' numbers at one end. They count up or down, from 0 or 1 or to there.
fn strip_ranks(lines: &mut [Line], end: &Regex) -> Result<()> {
    let rank = |line: &Line| end.captures(&line.text)?[1].parse::<u32>().ok().map(i64::from);
    let lines = Vec::from_iter(lines.iter_mut().filter(|line| !is_banner(line)));
    let ranks = Vec::from_iter(lines.iter().map(|line| rank(line)));
    let (first, step) = match ranks[..] {
        [Some(a), Some(b), Some(c), ..] if a.abs_diff(b) == 1 && c - b == b - a => (a, b - a),
        _ => return Ok(()),
    };
    let rows = 1 + ranks[1..].iter().take_while(|&&rank| rank != Some(first)).count() as i64;
    let least = first.min(first + step * (rows - 1));
    for ((index, line), rank) in (0..).zip(lines).zip(ranks) {
        let due = first + step * (index % rows);
        if rank != Some(due) {
            bail!(line.number, "expected this row to be numbered {due}");
        } else if !(0..=1).contains(&least) {
            bail!(line.number, "expected the rows to be numbered from 0 or 1, not {least}");
        }
        line.text = end.replace(&line.text, "").into();
    }
    Ok(())
}

/// With no mark for a free cell, as from a spreadsheet, each empty field is one.
fn cut(lines: Vec<Line>) -> Vec<Drawn> {
    fn inside(text: &str) -> Option<&str> {
        text.trim().strip_prefix(UPRIGHTS)?.strip_suffix(UPRIGHTS)
    }
    let rows = || lines.iter().filter(|line| !is_banner(line)).map(|line| line.text.as_str());
    let (is_sheet, height) = (!rows().flat_map(codes).any(|code| code == 0), rows().count());
    // With no frame, a row whose outer cells are empty starts and ends with an upright too. So
    // every row must, and the uprights must be too many to lie between the cells of a square.
    let is_framed =
        rows().all(|row| inside(row).is_some() && row.split(UPRIGHTS).count() != height);
    let or_free = |field| codes(if letters(field).next().is_some() { field } else { "." });
    let cells = Vec::from_iter(lines.iter().map(|Line { text, .. }| {
        let fields = inside(text).filter(|_| is_framed).unwrap_or(text);
        match FIELD_ENDS.into_iter().find(|&end| is_sheet && text.contains(end)) {
            Some(end) => fields.split(end).flat_map(or_free).collect::<Vec<_>>(),
            None => codes(text).collect(),
        }
    }));
    lines.into_iter().zip(cells).filter(|(_, cells)| !cells.is_empty()).collect()
}

/// Leaves out the banners that no square needs, and at the edges the rows with no piece that fit
/// no grid.
fn without_ornaments(mut rows: Vec<Drawn>) -> Vec<Drawn> {
    let runs = rows.chunk_by(|a, b| a.1.len() == b.1.len());
    let squares = runs.flat_map(|run| run.iter().map(|row| run.len() == row.1.len()));
    let mut is_needed = Vec::from_iter(squares).into_iter();
    rows.retain(|row| is_needed.next() == Some(true) || !is_banner(&row.0));
    let is_idle = |(line, _): &Drawn| {
        !line.text.contains(|c| is_piece(c) || is_digit(c)) && !hides_row(&line.text)
    };
    // Under a top of one cell, the rows of a triangle grow.
    let follows = |rows: &[Drawn], at: usize, top: usize| {
        let growth = rows.get(at + 1).map(|next| next.1.len().wrapping_sub(rows[at].1.len()));
        growth == Some(0) || growth == Some(1) && rows[top].1.len() == 1
    };
    let loose = (0..rows.len()).take_while(|&at| !follows(&rows, at, at) && is_idle(&rows[at]));
    rows.drain(..loose.count());
    let is_blank = |row: &Drawn| letters(&row.0.text).next().is_none();
    while let [.., before, last] = &rows[..]
        && rows.len() > before.1.len()
        && (is_blank(last) || is_idle(last) && !follows(&rows, rows.len() - 2, 0))
    {
        rows.pop();
    }
    rows
}

/// If the next lines are this board's regions with queens on them, as `show` draws it, takes them.
pub(super) fn take_overlay(text: &mut Text, board: &Board) -> Result<Option<Vec<Drawn>>> {
    let (side, mut cells) = (board.side(), Vec::new());
    for index in 0..side {
        // No label is this long, and the limit keeps the time linear.
        let line = text.peek(index)?.filter(|line| line.text.len() <= 64 * side);
        match line.map(|line| table::labels(&line.text.replace('!', " "))) {
            Some(labels) if labels.len() == side => cells.extend(labels),
            _ => return Ok(None),
        }
    }
    // Some marks are letters too, so the queen's is the one that leaves the regions as they are.
    let shows_regions = |queen: &String| {
        let (mut regions, mut labels) = (HashMap::new(), HashMap::new());
        board.slice_cells().zip(&cells).all(|(cell, label)| {
            let region = board.region(&cell);
            label == queen
                || board.blocked().iter().any(|blocked| blocked == cell)
                || *regions.entry(label).or_insert(region) == region
                    && *labels.entry(region).or_insert(label) == label
        })
    };
    let mut marks = "Qq♛♕👑xX×*#★⭐".chars().map(String::from);
    let Some(queen) = marks.find(|mark| cells.contains(mark) && shows_regions(mark)) else {
        return Ok(None);
    };
    let codes = |row: &[String]| row.iter().map(|label| i64::from(*label == queen)).collect();
    let row = |row| Ok((text.next_line()?.unwrap_or_default(), codes(row)));
    cells.chunks(side).map(row).collect::<Result<_>>().map(Some)
}
