//! Finds the square of scores in a table that may have a title and headings.

use queens_board::{
    Board, Cells, Decimal, Error, Message, Result, Scores, Setting, bail, check_side, plural,
};

use super::number::{self, is_blocked, is_score, is_value};
use super::totals;
use super::types::{DecimalMark, Headings, Reading};
use crate::table::{Row, usual_width};

const BOTH: &str = "if the first row and column are headings";

impl Row {
    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    fn starts_with_text(&self) -> bool {
        self.filled().next().is_some_and(|cell| !is_value(cell))
    }

    /// Whether most cells are scores, leaving aside a heading in front. A score with a separator
    /// stuck to it shows that the row was split at the wrong one.
    pub(super) fn is_mostly_scores(&self) -> bool {
        let cells = self.filled().count() - usize::from(self.starts_with_text());
        2 * self.filled().filter(|cell| is_value(cell)).count() > cells
            && !self.filled().any(|cell| cell.strip_suffix([',', ';']).is_some_and(is_score))
    }

    /// The error of its first cell that is no score, if it is the first row.
    fn first_fault(&self) -> Option<Error> {
        let at = self.cells.iter().position(|cell| !cell.is_empty() && !is_score(cell))?;
        Some(placed(number::parse(&self.cells[at], DecimalMark::Point).err()?, self, 1, at + 1))
    }
}

fn placed(error: Error, row: &Row, number: usize, column: usize) -> Error {
    error.within(row.line, format_args!(" (row {number}, column {column})"))
}

/// The end of a message: the condition, and the headings to choose if it holds.
fn advice(condition: &str, headings: &str) -> Message {
    Message::from(format!("; {condition}, add ")).and(Setting::new("headings", headings))
}

/// The rows that are mostly scores. They start with words only if most of them do.
fn scored_rows(rows: &[Row]) -> Vec<&Row> {
    let mut scored = Vec::from_iter(rows.iter().filter(|row| row.is_mostly_scores()));
    if 2 * scored.iter().filter(|row| row.starts_with_text()).count() <= scored.len() {
        scored.retain(|row| !row.starts_with_text());
    }
    scored
}

/// How many rows look like those of one grid with several columns.
pub(super) fn grid_rows(rows: &[Row]) -> usize {
    let scored = scored_rows(rows);
    let width = usual_width(scored.iter().copied());
    scored.iter().filter(|row| row.cells.len() == width && row.filled().count() > 1).count()
}

/// Takes the rows from the first one of numbers on, and leaves the text above them.
fn split_off_body(rows: &mut Vec<Row>) -> Result<Vec<Row>> {
    let scored = scored_rows(rows);
    let width = usual_width(scored.iter().copied());
    // A title such as `Round 2` or `2026` is mostly a number, but is no row of the grid.
    let is_numbers =
        |row: &Row| row.filled().count() > 1 && row.filled().all(|cell| is_value(cell));
    let first = scored.into_iter().find(|row| row.cells.len() == width || is_numbers(row));
    let Some(first) = first.and_then(|first| rows.iter().position(|row| std::ptr::eq(row, first)))
    else {
        let fault = rows.first().and_then(Row::first_fault);
        return Err(fault.unwrap_or_else(|| Error::input("it is empty: there are no scores")));
    };
    // A sheet's grid need not start in its first column.
    let margin = rows[first..].iter().map(Row::margin).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| _ = row.cells.drain(..margin.min(row.margin())));
    Ok(rows.split_off(first))
}

pub(super) fn read(
    mut above: Vec<Row>,
    mark: DecimalMark,
    headings: Option<Headings>,
) -> Result<Reading> {
    let is_dots = |cell: &String| cell == "..." || cell == "…";
    let is_shortened = |row: &&Row| {
        row.filled().any(is_dots) && row.filled().all(|cell| is_dots(cell) || is_score(cell))
    };
    if let Some(row) = above.iter().find(is_shortened) {
        let advice = "save the array with numpy.savetxt";
        bail!(row.line, "this print is shortened with `...`, so scores are missing; {advice}");
    }
    let mut body = split_off_body(&mut above)?;
    // The last line of text heads the columns if it is as wide as the grid.
    let text_headings = above.last().filter(|row| row.cells.len() == usual_width(&body));
    let has_totals = totals::drop(&mut body, above.last().filter(|row| row.filled().count() > 1));
    if body.is_empty() {
        bail!("there are no scores, only totals");
    }
    let headings = headings.map_or_else(|| guess_headings(&body, text_headings), Ok)?;
    let drops_column = matches!(headings, Headings::Rows | Headings::Both);
    let width = usual_width(&body).saturating_sub(drops_column.into());
    let drops_row = matches!(headings, Headings::Columns | Headings::Both)
        && (text_headings.is_none() || body.len() > width);
    body.drain(..usize::from(drops_row));
    body.iter_mut().for_each(|row| _ = row.cells.drain(..row.cells.len().min(drops_column.into())));

    let (scores, blocked) = scores(&body, width, mark)?;
    if body.len() != width || width == 0 {
        return Err(not_square(&body, width, text_headings, [drops_row, drops_column]));
    }
    check_side(width, Scores::MAX_SIDE)?;
    let scores = Scores::from_rows(scores)?;
    let has_brackets = body.iter().flat_map(|row| &row.cells).any(|cell| cell.ends_with(')'));
    let sums = "whose last row and column count as scores, though they are the sums of the others";
    let notes = [
        (!above.is_empty(), "without the text above the grid"),
        (drops_row, "without the column headings"),
        (drops_column, "without the row headings"),
        (has_totals, "without the totals"),
        (mark == DecimalMark::Comma, "with decimal commas"),
        (has_brackets, "with numbers in brackets as negative"),
        (totals::are_sums(&scores), sums),
    ];
    let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
    Ok(Reading {
        notes,
        ..Reading::of(Board::square(width)?.with_scores(scores)?.with_blocked(blocked)?)
    })
}

/// Text is a heading wherever it can be. Numbers are headings only beside a blank corner.
fn guess_headings(body: &[Row], text_headings: Option<&Row>) -> Result<Headings> {
    let has_corner = body[0].margin() > 0;
    let is_labelled = 2 * body.iter().filter(|row| row.starts_with_text()).count()
        > body.len() - usize::from(has_corner);
    if !has_corner || body.len() == 1 {
        let is_headed = is_labelled || text_headings.is_some_and(|row| row.margin() > 0);
        return Ok(if is_headed { Headings::Rows } else { Headings::None });
    }
    let step = common_step(body[0].cells[1..].iter());
    if is_labelled
        || step.is_some() && step == common_step(body[1..].iter().flat_map(|row| row.cells.first()))
    {
        return Ok(Headings::Both);
    }
    Err(Error::input("row 1, column 1 is empty").and(advice(BOTH, "both")).at_line(body[0].line))
}

/// The size of the step between numbers that rise or fall evenly, as numbered headings do.
fn common_step<'a>(cells: impl Iterator<Item = &'a String>) -> Option<u128> {
    let whole = |cell: &String| number::parse(cell, DecimalMark::Point).ok()?.units(0);
    let numbers: Vec<i128> = cells.map(whole).collect::<Option<_>>()?;
    let mut steps = numbers.windows(2).map(|pair| pair[1].checked_sub(pair[0]));
    let step = steps.next().unwrap_or(Some(1)).filter(|&step| step != 0)?;
    steps.all(|other| other == Some(step)).then_some(step.unsigned_abs())
}

/// The scores, and the blocked cells.
fn scores(body: &[Row], width: usize, mark: DecimalMark) -> Result<(Vec<Vec<Decimal>>, Cells)> {
    let (mut rows, mut blocked) = (Vec::new(), Cells::new(2));
    for (number, row) in (1..).zip(body) {
        let score = |(column, cell): (usize, &String)| match is_blocked(cell) {
            true => blocked.push(&[number as u32, column as u32]).map(|()| Decimal::default()),
            false => number::read(cell, mark).map_err(|error| placed(error, row, number, column)),
        };
        rows.push((1..).zip(&row.cells).map(score).collect::<Result<_>>()?);
        let found = row.cells.len();
        if found != width {
            let scores = plural(found, "score");
            let error = Error::input(format!("the row has {scores}, but others have {width}"));
            return Err(placed(error, row, number, found.min(width) + 1));
        }
    }
    Ok((rows, blocked))
}

/// `dropped` says whether the first row and the first column were taken as headings.
fn not_square(
    body: &[Row],
    width: usize,
    text_headings: Option<&Row>,
    dropped: [bool; 2],
) -> Error {
    let (height, top) = (body.len(), "if the first row holds headings");
    // A first row with a slip in it was taken for a title.
    let slipped =
        text_headings.filter(|row| height + 1 == width && row.filled().any(|cell| is_score(cell)));
    if let Some((row, error)) = slipped.zip(slipped.and_then(Row::first_fault)) {
        return if row.starts_with_text() { error.and(advice(BOTH, "both")) } else { error };
    }
    let hint = match (height as isize - width as isize, dropped) {
        (1, [false, false]) => advice(top, "columns"),
        (1, [false, true]) => advice(top, "both"),
        (-1, [_, false]) => {
            advice("a row may be lost, or if the first column holds headings", "rows")
        }
        _ => Message::default(),
    };
    let (rows, scores) = (plural(height, "row"), plural(width, "score"));
    let error =
        Error::input(format!("the board is not square: it has {rows} of {scores}")).and(hint);
    body.last().map_or(error.clone(), |last| error.at_line(last.line))
}
