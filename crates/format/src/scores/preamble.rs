//! The lines above a grid that change its problem: a judge's `Q R`, and MATLAB's scale.

use queens_board::{Board, Decimal, Result, Scores, bail};

use super::types::Reading;
use crate::code::is_comment;
use crate::text::regex;
use crate::words::{whole_number, words};

/// The lines with a word on them, each with the byte at which it starts.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    starts.filter(|(_, line)| !is_comment(line))
}

/// The numbers of a line that holds at most three, none of them negative.
pub(super) fn counts(line: &str) -> Option<Vec<usize>> {
    let count = |word| usize::try_from(whole_number(word)?).ok();
    words(line).take(4).map(count).collect::<Option<Vec<_>>>().filter(|counts| counts.len() < 4)
}

/// The text from this byte, on the lines where it stood.
pub(super) fn below(text: &str, start: usize) -> String {
    "\n".repeat(line_at(text, start) - 1) + &text[start..]
}

fn line_at(text: &str, byte: usize) -> usize {
    text[..byte].matches('\n').count() + 1
}

/// Reads a grid with `read`, and what stands above it.
pub(super) fn read(text: &str, read: &dyn Fn(&str) -> Result<Reading>) -> Result<Reading> {
    let is_scale = |(_, line): &(usize, &str)| {
        regex!(r"^\s*(Common scale factor is|[-+\d.e^]+\s*[*×]\s*$)").is_match(line)
    };
    if let Some((start, line)) = filled_lines(text).take(8).find(is_scale) {
        let is_first =
            !filled_lines(&text[..start]).any(|(_, line)| words(line).all(super::number::is_score));
        let Some(scale) = regex!(r"(?:^|\s)(?:1(?:\.0*)?e|10\^)([-+]?\d+)\W*$")
            .captures(line)
            .filter(|_| is_first)
        else {
            bail!(line_at(text, start), "a scale must be a power of ten, above all the numbers");
        };
        let mut reading = read(&below(text, start + line.len()))?;
        reading.board = scaled(&reading.board, &scale[1])?;
        reading.notes.push("times the scale above it, to the digits that are shown");
        return Ok(reading);
    }
    match read(text) {
        // Above a grid with other separators, the line passes for a title.
        Ok(plain) if plain.notes.is_empty() && !text.contains(['[', '{', '(']) => Ok(plain),
        Ok(plain) => {
            let stated = under_pieces(text, read).ok().flatten();
            Ok(stated.filter(|stated| stated.board == plain.board).unwrap_or(plain))
        }
        Err(error) => under_pieces(text, read)?.ok_or(error),
    }
}

/// The board under `Q R`, if that fits it. Its side may come first.
fn under_pieces(text: &str, read: &dyn Fn(&str) -> Result<Reading>) -> Result<Option<Reading>> {
    let mut numbers = Vec::new();
    for (start, line) in filled_lines(text).take(2) {
        // A line in brackets is a row of the board.
        let Some(counts) = counts(line).filter(|_| !line.contains(['[', '{', '('])) else { break };
        numbers.extend(counts);
        let (side, [queens, rooks]) = match numbers[..] {
            [queens, rooks] => (None, [queens, rooks]),
            [side, queens, rooks] => (Some(side), [queens, rooks]),
            // Any larger side passes for a title.
            [1] => match read(&below(text, start + line.len())) {
                Ok(reading) if reading.board.side() == 1 => return Ok(Some(reading)),
                _ => continue,
            },
            _ => continue,
        };
        let is_full = |side: usize| queens.checked_add(rooks) == Some(side);
        let reading = match read(&below(text, start + line.len())) {
            // A fault of the grid is the one to name, unless the numbers are only its short row.
            Err(error) => {
                let mut rows = filled_lines(&text[start + line.len()..]);
                let width = rows.next().map_or(0, |(_, row)| words(row).count());
                let is_whole = width > 3 && is_full(width) && rows.count() + 1 == width;
                return if is_whole { Err(error) } else { Ok(None) };
            }
            Ok(reading) => reading,
        };
        let found = reading.board.side();
        // With fewer pieces than rows, a line as long as the rows may be one of them.
        let has_room =
            queens.saturating_add(rooks) < found && (found > numbers.len() || side.is_some());
        if side.is_none_or(|side| side == found) && (is_full(found) || has_room) {
            return Ok(Some(Reading { queens: Some(queens), rooks: Some(rooks), ..reading }));
        } else if found > numbers.len() && side.is_none() {
            bail!(
                line_at(text, start),
                "Q = {queens} and R = {rooks} are too many for a board of side {found}"
            );
        }
    }
    Ok(None)
}

fn scaled(board: &Board, exponent: &str) -> Result<Board> {
    let indices = || 1..=board.side() as u32;
    let scaled = |row, column| {
        let score = board.scores().and_then(|scores| scores.get(row, column));
        format!("{}e{exponent}", score.unwrap_or_default()).parse::<Decimal>()
    };
    let rows = indices().map(|row| indices().map(|column| scaled(row, column)).collect());
    board.clone().with_scores(Scores::from_rows(rows.collect::<Result<Vec<Vec<_>>>>()?)?)
}
