//! Several boards in one text, after their number.

use queens_board::{Error, Result, bail};

use super::preamble::{below, counts, filled_lines};
use super::read_one;
use super::types::{MAX_CASES, Options, Reading};

pub(super) fn read(text: &str, options: &Options) -> Result<Vec<Reading>> {
    let mut lines = filled_lines(text).peekable();
    let is_json = lines.peek().is_some_and(|(_, line)| line.starts_with("{\""));
    let first = lines.next_if(|_| !is_json).map(|(_, line)| counts(line));
    let lines = Vec::from_iter(lines);
    let cases = match first.flatten().as_deref() {
        _ if is_json && lines.len() <= MAX_CASES => lines.len(),
        Some(&[cases @ 1..=MAX_CASES]) => cases,
        _ => bail!("the first line must be the number of boards, up to {MAX_CASES}"),
    };
    // Each board may stand under its side, under `Q R` or under both.
    let splits = [by_blank_lines(&lines), (0..lines.len()).collect()];
    let splits = (0..3).filter_map(|above| by_width(&lines, above)).chain(splits);
    let mut error = None;
    for starts in splits.filter(|starts| starts.len() == cases) {
        let bytes = Vec::from_iter(starts.iter().map(|&line| lines[line].0).chain([text.len()]));
        let board = |(case, range): (usize, &[usize])| {
            // Only for an error is it worth putting the board back on its lines.
            read_one(&text[range[0]..range[1]], options).or_else(|_| {
                let reading = read_one(&below(&text[..range[1]], range[0]), options);
                reading.map_err(|error| error.at(format_args!("board {case}")))
            })
        };
        match (1..).zip(bytes.windows(2)).map(board).collect() {
            Ok(readings) => return Ok(readings),
            Err(fault) => _ = error.get_or_insert(fault),
        }
    }
    Err(error.unwrap_or_else(|| {
        let rows = lines.len();
        Error::input(format!("the {rows} lines below the number are not {cases} square boards"))
    }))
}

/// The lines at which boards start, if each is as high as its first row is wide.
fn by_width(lines: &[(usize, &str)], above: usize) -> Option<Vec<usize>> {
    let (mut starts, mut line) = (Vec::new(), 0);
    while line < lines.len() {
        starts.push(line);
        let row = lines.get(line + above)?.1.trim().trim_end_matches([',', ';']);
        let by_marks = [';', ','].map(|mark| row.split(mark).count());
        let widths = [by_marks[0], row.split_whitespace().count(), by_marks[1]];
        let width = widths.into_iter().find(|&width| width > 1).unwrap_or(1);
        let is_stated = |(_, line): &(usize, &str)| match counts(line).as_deref() {
            Some(&[side] | &[side, _, _]) => side == width,
            other => other.is_some(),
        };
        if !lines[line..line + above].iter().all(is_stated) {
            return None;
        }
        line += above + width;
    }
    (line == lines.len()).then_some(starts)
}

fn by_blank_lines(lines: &[(usize, &str)]) -> Vec<usize> {
    let follows_gap =
        |&line: &usize| line == 0 || lines[line].0 > lines[line - 1].0 + lines[line - 1].1.len();
    (0..lines.len()).filter(follows_gap).collect()
}
