//! Finds the last answer in free prose or a log.

use std::io::Cursor;

use queens_board::{Board, Error};

use super::remarks::{Remark, Says};
use super::rows::{Genre, Kind, Row, Rows};
use crate::text::{ANSWER_TAGS, Line, Text, regex};

/// A score within so many lines of an answer stands beside it.
const NEAR: usize = 2;

/// The rows of the last answer, and whether it is in tags, so that all of them count.
pub(super) fn last_answer<'a>(text: &str, board: Option<&'a Board>) -> (Rows<'a>, bool) {
    let rows_of = |text: String, genre| Rows::new(Text::new(Cursor::new(text)), genre, board);
    let last_of = |text: &str| {
        // A box announces an answer, and a sum states only its result.
        let text = text.replace("\\boxed", ". Answer: ");
        let terms = text.contains('+').then(|| regex!(r"\d[\d.]*( *\+ *-?\d[\d.]*)+ *="));
        let text = terms.map(|terms| terms.replace_all(&text, " ").into()).unwrap_or(text);
        last_run(rows_of(text, Genre::Prose), board)
    };
    let ([open, close], lower, mut end) = (ANSWER_TAGS, text.to_ascii_lowercase(), text.len());
    for (start, _) in lower.rmatch_indices(open) {
        let span = start + open.len()..std::mem::replace(&mut end, start);
        // A tag that is never closed was cut short, or is only being talked about.
        let length = lower[span.clone()].find(close);
        let inside = &text[span.start..][..length.unwrap_or(span.len())];
        if length.is_some() || last_of(inside).len() > 1 {
            let above = "\n".repeat(text[..start].matches('\n').count());
            return (rows_of(above + inside, Genre::Markup), true);
        }
    }
    (Rows::of(last_of(text)), false)
}

/// Rows of different sorts are different answers. Those with none may be part of any.
fn sort(row: &Row) -> Option<Kind> {
    match row.kind {
        Kind::Bad => None,
        Kind::Bare if row.lone().is_some() || row.is_within(1) => None,
        Kind::Bare | Kind::Own => Some(Kind::List),
        kind => Some(kind),
    }
}

fn is_cell(row: &Row) -> bool {
    row.kind == Kind::Square || row.is_list() && row.width() == 2
}

/// Whether the words before a row, if it has any, leave it in the answer of the row before.
fn is_joined(last: &Row, row: &Row) -> bool {
    // Cells may each have a few words before them, as in `Queen at (1, 2)`.
    let is_short = |label: &Line| label.text.split_whitespace().count() < 4 && last.label.is_some();
    let is_next_cell = is_cell(last)
        && is_cell(row)
        && row.line.number <= last.line.number + 1
        && row.label.as_deref().is_none_or(is_short);
    let is_next_layer = row.remarks.iter().any(|said| said.says == Says::Layer && said.whole() > 1);
    is_next_cell
        || !row.after_group
            && (row.label.is_none() || is_next_layer || row.has(Says::Item) && !row.starts_afresh())
}

/// Whether some rows are more than a number or a cell or two that a sentence speaks of.
fn is_answer(run: &[Row]) -> bool {
    let is_mention = |row: &Row| match row.numbers[..] {
        [number] if row.is_numbers() => number < 1000 || row.is_list(),
        _ => is_cell(row),
    };
    run.len() > 3 - usize::from(run.iter().all(is_cell)) || !run.iter().all(is_mention)
}

/// Whether "no solution" may be said of one branch: the text goes on, or has announced a placement.
fn is_passing_denial(row: &Row, follows_answer: bool) -> bool {
    let goes_on = || regex!(r"(?i)solution.*\b(backtrack|try)\b").is_match(&row.line.text);
    row.kind == Kind::Denial && (follows_answer || goes_on())
}

fn is_score(remark: &Remark) -> bool {
    matches!(remark.says, Says::Score | Says::Total | Says::NoScore)
}

/// The last rows of data that no sentence parts, with the scores that are stated for them, and then
/// the end.
fn last_run(mut rows: Rows, board: Option<&Board>) -> Vec<Row> {
    let (mut last, mut run, mut after) = (Vec::<Row>::new(), Vec::<Row>::new(), Vec::new());
    let (mut kind, mut scores_lead, mut was_announced) = (None, None, false);
    loop {
        let row = rows.take();
        let is_other = kind.zip(sort(&row)).is_some_and(|(a, b)| a != b || b == Kind::Denial);
        let is_parted = run.last().is_some_and(|last| !is_joined(last, &row));
        if row.kind == Kind::End || is_other || is_parted {
            let is_announced = run.first().is_some_and(|row| row.has(Says::Announcement));
            let follows_answer = was_announced && last[0].kind != Kind::Denial;
            if is_answer(&run) && (is_announced || !is_passing_denial(&run[0], follows_answer)) {
                was_announced = is_announced;
                // A score between two answers of a log is on the same side of its own as the first.
                let leads = *scores_lead.get_or_insert(run[0].remarks.iter().any(is_score));
                let taken = last.last().filter(|_| !leads).map_or(0, |row| row.line.number + NEAR);
                keep_scores(&mut run, taken);
                (last, after) = (std::mem::take(&mut run), Vec::new());
            }
            after.append(&mut run);
            kind = None;
        }
        if row.kind == Kind::End {
            after.push(row);
            return held_to(last, &after, board);
        }
        kind = kind.or(sort(&row));
        run.push(row);
    }
}

/// Of all that is said up to an answer's end, keeps its layers, its scores, and the last score
/// above it, unless that is on a line which an earlier answer has `taken`.
fn keep_scores(run: &mut [Row], taken: usize) {
    let start = run[0].line.number;
    let is_own = |line: &usize| *line >= start || line + NEAR >= start && *line > taken;
    let above = run[0].remarks.iter().rfind(|said| is_score(said)).map(|said| said.line);
    let first = above.filter(is_own).map_or(start, |line| line.min(start));
    for row in run {
        row.remarks.retain(|said| said.says == Says::Layer || is_score(said) && said.line >= first);
    }
}

/// Ends an answer with the scores in the text `after` it. If that text may hold another answer, the
/// result is an error: an earlier attempt must not stand in for it.
fn held_to(mut answer: Vec<Row>, after: &[Row], board: Option<&Board>) -> Vec<Row> {
    let Some(last) = answer.last() else { return vec![Row::default()] };
    let mut said = Vec::new();
    for row in after {
        let says = if row.width() == 1 { Says::Bare } else { Says::Unread };
        said.extend_from_slice(&row.remarks);
        said.extend(row.numbers.iter().map(|&x| Remark::new(says, x, row.line.number)));
    }
    let is_scored = board.is_some_and(|board| board.scores().is_some());
    let mut remarks = said.clone();
    remarks.retain(|said| is_score(said) && (is_scored || said.line <= last.line.number + NEAR));
    let side = board.map_or(answer.len().max(last.width()), Board::side).max(4);
    let denial = after.iter().find(|row| row.kind == Kind::Denial).map(|row| row.line.number);
    let mut doubt = denial.or(numbered_columns(&said, side)).or_else(|| spelt_columns(after, last));
    if let Some(at) = said.iter().rposition(|said| said.says == Says::Announcement) {
        let value = said.get(at + 1).filter(|it| it.says == Says::Bare || it.line == said[at].line);
        match value.map(|&value| (value.says, value)) {
            Some((Says::Answer | Says::Bare, it)) => {
                remarks.push(Remark { says: Says::Total, ..it })
            }
            Some((Says::Score | Says::Total | Says::Solutions, it)) => remarks.push(it),
            // `Answer: impossible` only says it again.
            _ if last.kind == Kind::Denial => {}
            _ => doubt = Some(said[at].line),
        }
    }
    if let Some(line) = doubt {
        let error = Error::input("expected a placement in a known form as the last answer");
        return vec![Row::bad(error.at_line(line)), Row::default()];
    }
    answer.push(Row { remarks, ..Row::default() });
    answer
}

/// The line of what may be columns in an unknown form: a number up to the side for nearly each row,
/// or one number with such a digit for each.
fn numbered_columns(said: &[Remark], side: usize) -> Option<usize> {
    let is_open = |says| matches!(says, Says::Unread | Says::Item | Says::Answer | Says::Bare);
    let open = said.iter().filter(|said| is_open(said.says));
    let mut small = open.filter(|said| (0..=side as i64).contains(&said.whole()));
    let is_column = |digit: char| digit.is_digit(side.min(9) as u32 + 1);
    let are_columns = |digits: String| digits.len() == side && digits.chars().all(is_column);
    let found = match small.clone().count() >= (side - 1).max(4) {
        true => small.next(),
        false => said.iter().find(|said| !is_score(said) && are_columns(said.number.to_string())),
    };
    found.map(|said| said.line)
}

/// The same for four words or letters in a row, or digits after a 0. A drawing may have its files
/// below it.
fn spelt_columns(after: &[Row], last: &Row) -> Option<usize> {
    const WORD: &str = r"\b(one|two|three|four|five|six|seven|eight|first|second|third|fourth)\b";
    const LETTERS: &str = r"(^|:)\W*(\S[ ,]+){3,}\S\W*$";
    let pattern = || regex!("(?i)(", WORD, r"\W*(and |then )?){4}|\b0\d{3}|", LETTERS);
    let is_files = |line| last.kind == Kind::Marks && regex!(r"(?i)^\W*a\W+b\W+c").is_match(line);
    let is_columns = |line| pattern().is_match(line) && !is_files(line);
    let mut labels = after.iter().filter_map(|row| row.label.as_deref());
    labels.find(|label| label.text.lines().any(is_columns)).map(|label| label.number)
}
