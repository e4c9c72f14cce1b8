//! Grids whose cells are separated by spaces, tabs, commas or semicolons.

use queens_board::{Error, Result, Setting, quoted};

use super::layout;
use super::number::{is_score, is_value};
use super::types::{DecimalMark, Options, Reading, Separator};
use crate::form::either;
use crate::table::{self, Row, check_cells};

const SEPARATORS: [(Separator, char); 5] = [
    (Separator::Bar, '|'),
    (Separator::Tab, '\t'),
    (Separator::Semicolon, ';'),
    (Separator::Comma, ','),
    (Separator::Space, ' '),
];

pub(super) fn read(text: &str, options: &Options) -> Result<Reading> {
    let mut tables = Vec::new();
    for (separator, mark) in SEPARATORS {
        if options.separator.map_or(mark != '|' || text.contains(mark), |only| only == separator) {
            let rows = table::rows(text, mark)?;
            tables.push((separator, if mark == ' ' { with_corner(rows, text) } else { rows }));
        }
    }
    // A table this tall is no board, however narrow, and is not worth weighing.
    tables.iter().try_for_each(|(_, rows)| check_cells(32 * rows.len()))?;
    // Under a wrong separator most rows look like titles, and what is left must not pass for the
    // board. So only the separators that find the most rows of a grid compete.
    let heights = Vec::from_iter(tables.iter().map(|(_, rows)| layout::grid_rows(rows)));
    let (most, mut heights) = (heights.iter().copied().max().unwrap_or(0), heights.iter());
    tables.retain(|_| heights.next() == Some(&most));
    if most == 0 && options.separator.is_none() {
        // Nothing splits. `1,5` is then still a row of two, and not a board of one score.
        let fallback = if text.contains(';') { Separator::Semicolon } else { Separator::Comma };
        tables.retain(|(separator, _)| *separator == fallback);
    } else if tables
        .first()
        .is_some_and(|first| ![Separator::Comma, Separator::Space].contains(&first.0))
    {
        // Unlike a comma or a space, these are never part of a number or a heading.
        tables.truncate(1);
    }
    tables.sort_by_cached_key(|(_, rows)| {
        let cells = rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_empty());
        cells.map(|cell| if is_value(cell) { -1 } else { 1 }).sum::<i64>()
    });
    let read = |(separator, rows)| read_table(rows, Some(separator), options);
    let ambiguity = Error::input("the cells can be split in two ways; choose with ");
    the_one_reading(
        tables.into_iter().map(read).collect(),
        ambiguity.and(Setting::named("separator")),
    )
}

/// Reads a table under each decimal mark that it may have.
pub(super) fn read_table(
    rows: Vec<Row>,
    separator: Option<Separator>,
    options: &Options,
) -> Result<Reading> {
    let of_scores = || rows.iter().filter(|row| row.is_mostly_scores());
    let scores = || of_scores().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
    // Where semicolons separate, 1.234 is often a thousand and more.
    let doubtful: &[char] =
        if separator == Some(Separator::Semicolon) { &[',', '.'] } else { &[','] };
    let example = scores().find(|(_, cell)| cell.contains(doubtful) && is_score(cell));
    let mut marks = match (options.decimal, example) {
        (Some(mark), _) => vec![mark],
        (None, Some(_)) => vec![DecimalMark::Point, DecimalMark::Comma],
        (None, None) => vec![DecimalMark::Point],
    };
    marks.sort_by_cached_key(|&mark| {
        scores().filter(|(_, cell)| super::number::parse(cell, mark).is_err()).count()
    });
    let (line, example) = example.map_or((0, ""), |(line, cell)| (line, cell));
    let cause = format!("the mark in {} may start a fraction or group thousands", quoted(example));
    let ambiguity = Error::input(cause).and(either("decimal", "point", "comma")).at_line(line);
    let read = |mark| layout::read(rows.clone(), mark, options.headings);
    the_one_reading(marks.into_iter().map(read).collect(), ambiguity)
}

/// The board that all successful readings agree on, or else the first reading's error.
fn the_one_reading(results: Vec<Result<Reading>>, ambiguity: Error) -> Result<Reading> {
    let mut readings = results.iter().flatten();
    match readings.next() {
        Some(first) if readings.all(|other| other.board == first.board) => Ok(first.clone()),
        Some(_) => Err(ambiguity),
        None => {
            results.into_iter().next().unwrap_or_else(|| Err(Error::input("there are no scores")))
        }
    }
}

/// Spaces show a blank corner as a row that is one cell short and starts past the next row's first
/// cell, with a whole square below it.
fn with_corner(mut rows: Vec<Row>, text: &str) -> Vec<Row> {
    let line = |row: &Row| text.lines().nth(row.line - 1).unwrap_or("");
    let indent = |row: &Row| line(row).len() - line(row).trim_start().len();
    let width = rows.last().map_or(0, |row| row.cells.len());
    if let Some(top) = rows.len().checked_sub(width).filter(|_| width > 1)
        && rows[top].cells.len() + 1 == width
        && indent(&rows[top]) >= indent(&rows[top + 1]) + rows[top + 1].cells[0].len()
    {
        rows[top].cells.insert(0, String::new());
    }
    rows
}
