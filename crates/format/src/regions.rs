//! Reads a region puzzle: a square grid with one label for each cell.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;

use queens_board::{Board, Error, Placement, Result, bail, plural, quoted};

use crate::code::is_sheet_error;
use crate::form::Wanted;
use crate::table::{self, Row, fields, is_idle, labels, usual_width};
use crate::text::{self, Line, regex};
use crate::words::words;
use crate::{json, stars, starts};

/// Far more than the largest puzzle, even as JSON with a line for each cell.
pub const MAX_BYTES: u64 = 1 << 20;
/// The label of a cell that has no region.
const BLOCKED: &str = ".";
/// What programs print for a value that is missing.
const MISSING: [&str; 9] = ["", "null", "None", "NaN", "nan", "NaT", "NA", "<NA>", "N/A"];

/// Reads a puzzle as its board, with any queens that its JSON gives.
///
/// The labels are letters, digits or names, as text, CSV or a list of lists. Any `stars` must agree
/// with a number above 1 that the text states.
///
/// ```
/// let puzzle = queens_format::regions::read("red, red\nred, sky blue\n".as_bytes(), None)?;
/// assert_eq!(puzzle.board.region(&[2, 2]), Some(2));
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn read(input: impl Read, stars: Option<usize>) -> Result<Placement> {
    let mut input = input.take(MAX_BYTES + 1);
    let text = text::whole(&mut input);
    if input.limit() == 0 {
        bail!(Limit, "a puzzle is past the limit of 1 MiB");
    }
    read_text(&text?, stars)
}

fn read_text(text: &str, stars: Option<usize>) -> Result<Placement> {
    if text.contains("\"shape\"") && json::first_object(text)?.is_some() {
        let given = starts::one(text.as_bytes(), None, Wanted::Square(None))?;
        let (Placement { board, .. }, stated) = (&given, given.board.stars());
        return match stars.unwrap_or(stated) {
            _ if !board.has_regions() => Err(Error::input("the field `board.regions` is missing")),
            asked if stated > 1 && asked != stated => Err(stars::disagreement(stated, asked)),
            asked => Ok(Placement { board: given.board.with_stars(asked)?, ..given }),
        };
    }
    // The brackets and commas of a colour are part of its label.
    let text = regex!(r"\b(rgb|hsl)a?\(([\d.%]+)\W+([\d.%]+)\W+([\d.%]+)[^()]*\)")
        .replace_all(text, "$1-$2-$3-$4");
    let (lines, mut others) = lines(&text)?;
    let rows = squared(
        lines.iter().map(|line| Row { line: line.number, cells: labels(&line.text) }).collect(),
    )?;
    others.extend_from_slice(&lines[..lines.len() - rows.len()]);
    others.sort_by_key(|line| line.number);
    let stars = stars::of_lines(&others, rows.len(), stars)?;
    Ok(Placement::empty(board(&rows)?.with_stars(stars)?))
}

/// A board's regions on one line, as letters with `/` between its rows. It has at most 26.
pub fn line(board: &Board) -> String {
    let letter = |cell: [u32; 2]| char::from(b'@' + board.region(&cell).unwrap_or(0) as u8);
    let letters = Vec::from_iter(board.slice_cells().map(letter));
    Vec::from_iter(letters.chunks(board.side()).map(String::from_iter)).join("/")
}

fn board(rows: &[Row]) -> Result<Board> {
    // A name may be capitalised or not, but letters may need both cases. Numbers keep their order.
    let key = |label: &str| match label.chars().nth(1) {
        Some(_) => (label.parse::<u32>().ok(), label.to_lowercase()),
        None => (label.parse::<u32>().ok(), label.to_owned()),
    };
    let (square, side) = (Board::square(rows.len())?, rows.len());
    let mut labels = Vec::from_iter(rows.iter().flat_map(|row| &row.cells).map(|label| key(label)));
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (label, cell) in labels.iter().zip(square.slice_cells()) {
        cells.entry(label.clone()).or_default().push(cell);
    }
    // The mark is a label like any other if the board needs it as one.
    let blocked = (cells.len() != side).then(|| cells.remove(&key(BLOCKED))).flatten();
    if let (Some(_), Some(first)) = (&blocked, cells.keys().next()) {
        labels
            .iter_mut()
            .filter(|label| label.1 == BLOCKED)
            .for_each(|label| *label = first.clone());
    }
    let stray = cells.values().filter(|_| cells.len() > side).min_by_key(|cells| cells.len());
    let board = square.with_regions(labels.chunks(side)).map_err(|error| match stray {
        Some(own) => {
            let ([row, column], more) = (own[0], own.len() - 1);
            let label = quoted(&rows[row as usize - 1].cells[column as usize - 1]);
            let more = if more > 0 { format!(", and in {more} more") } else { String::new() };
            error.and(format!("; the rarest label is {label}, in row {row}, column {column}{more}"))
        }
        None => error,
    })?;
    board.with_blocked(blocked.into_iter().flatten().collect())
}

/// The rows of the text's list of lists, or else its lines; and what else it says.
fn lines(text: &str) -> Result<(Vec<Line>, Vec<Line>)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| words(line).next().is_some());
    let is_row =
        |line: &Line| !is_idle(line.text.trim_start()) && !line.text.trim_start().starts_with("//");
    let (lines, mut others): (Vec<_>, Vec<_>) =
        lines.map(|(number, text)| Line::new(number, text)).partition(is_row);
    let each = |line: &Line, rows: Vec<String>| {
        Vec::from_iter(rows.into_iter().map(|row| Line::new(line.number, row)))
    };
    let (groups, words) = table::groups(text)?;
    let size = |rows: &Vec<Line>| rows.iter().map(|row| row.text.len()).sum::<usize>();
    let lists = groups.into_iter().map(|group| group.rows).max_by_key(size);
    // Brackets in a title hold less than the lines round them.
    Ok(
        match (
            lists.filter(|lists| 2 * size(lists) > lines.len().pow(2) || lists.len() > 2),
            &lines[..],
        ) {
            (Some(lists), _) if lists.len() == 1 => {
                (each(&lists[0], fields(&lists[0].text)), words)
            }
            (Some(lists), _) => (lists, words),
            (_, [line]) if line.text.contains('/') => {
                let (rows, comment) = line.text.split_once("  # ").unwrap_or((&line.text, ""));
                others.push(Line::new(line.number, comment));
                (each(line, rows.trim().split('/').map(String::from).collect()), others)
            }
            _ => (lines, others),
        },
    )
}

/// The rows of the grid, without a title above it, headings round it, or empty columns before it.
fn squared(mut rows: Vec<Row>) -> Result<Vec<Row>> {
    if rows.is_empty() {
        bail!("it is empty: there is no board");
    }
    let width = usual_width(&rows);
    let margin =
        rows.iter().filter(|row| row.cells.len() == width).map(Row::margin).min().unwrap_or(0);
    let titles =
        rows.iter().take_while(|row| row.cells.len() != width || row.margin() > margin).count();
    let (body, height) = (&rows[titles..], rows.len() - titles);
    let has_index = titles > 0
        && width - margin == height + 1
        && is_series(body.iter().map(|row| row.cells.get(margin)));
    let margin = margin + usize::from(has_index);
    let side = width - margin;
    let labels = |rows: &[Row]| {
        HashSet::<String>::from_iter(
            rows.iter().flat_map(|row| row.cells.iter().skip(margin).cloned()),
        )
    };
    let is_heading = |top: &Row, below| {
        let first = labels(std::slice::from_ref(top));
        is_series(top.cells.iter().skip(margin).map(Some))
            || first.len() > 1 && first.is_disjoint(&labels(below))
    };
    // A row that is cut short has no label of its own. One above short rows has one for each
    // column that they have lost.
    let known = labels(body);
    let is_row = |at: &usize| {
        let (row, lost) =
            (&rows[*at], if rows[*at].cells.len() == rows.len() - at { titles - at } else { 0 });
        let own = labels(std::slice::from_ref(row)).difference(&known).count();
        own <= lost
            && row.cells.len() > margin + 1
            && !is_series(row.cells.iter().filter(|cell| !cell.is_empty()).map(Some))
            && stars::header(&row.cells.join(" "), side).is_none()
    };
    let above = match height.checked_sub(side) {
        Some(0) => (0..titles).find(is_row).unwrap_or(titles),
        Some(1) if is_heading(&body[0], &body[1..]) => titles + 1,
        _ => 0,
    };
    rows.drain(..above);
    for (number, row) in (1..).zip(&mut rows) {
        row.cells.drain(..margin.min(row.cells.len()));
        let is_missing = |label: &String| MISSING.contains(&&**label) || is_sheet_error(label);
        match (row.cells.iter().position(is_missing), row.cells.len()) {
            (Some(column), _) => {
                bail!(row.line, "row {number}, column {} has no label", column + 1)
            }
            (_, cells) if cells != side => {
                bail!(
                    row.line,
                    "row {number} has {}, but others have {side}",
                    plural(cells, "cell")
                )
            }
            _ => {}
        }
    }
    if rows.len() != side {
        bail!(
            "the board is not square: it has {} of {}",
            plural(rows.len(), "row"),
            plural(side, "cell")
        );
    }
    Ok(rows)
}

/// Whether some cells count from 0 or from 1.
fn is_series<'a>(cells: impl Iterator<Item = Option<&'a String>> + Clone) -> bool {
    let is_due = |(cell, due): (Option<&String>, usize)| cell == Some(&due.to_string());
    [0, 1].into_iter().any(|first| cells.clone().zip(first..).all(is_due))
}
