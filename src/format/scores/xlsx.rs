//! A sheet of an Excel workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use super::{DecimalMark, Options, Reading, Row, check_cells, delimited};
use crate::error::{Error, Result, quoted};

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 128 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::input(format!("this is not a readable .xlsx workbook: {error}"))
}

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Reading> {
    check_unpacked_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let listed = || names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    let mark = if options.decimal == Some(DecimalMark::Comma) { "," } else { "." };
    let mut read_sheet = |name: &String| {
        let reading = rows(&mut workbook, name, mark).and_then(|rows| {
            let is_empty = rows.is_empty();
            (!is_empty).then(|| delimited::read_table(rows, None, options)).transpose()
        });
        reading.map_err(|error| error.at(format_args!("sheet {}", quoted(name)))).transpose()
    };
    if let Some(name) = options.sheet.as_ref().filter(|name| !names.contains(name)) {
        return Err(Error::input(format!("there is no sheet {}, only {}", quoted(name), listed())));
    }
    let chosen =
        names.iter().filter(|&name| options.sheet.as_ref().is_none_or(|sheet| sheet == name));
    let mut results: Vec<Result<Reading>> = chosen.filter_map(&mut read_sheet).collect();
    match results.len() {
        0 => Err(Error::input("it is empty: there are no scores")),
        1 => results.remove(0),
        _ => Err(Error::input(format!(
            "the workbook has several sheets ({}); choose with --sheet",
            listed()
        ))),
    }
}

fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unreadable)?.take(MAX_UNPACKED + 1);
        unpacked += io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        if unpacked > MAX_UNPACKED {
            return Err(Error::limit(format!(
                "the workbook unpacks past the limit of {} MiB",
                MAX_UNPACKED >> 20
            )));
        }
    }
    Ok(())
}

/// A sheet's cells as text. They are streamed, so one cell in a far corner costs no memory.
fn rows(workbook: &mut Workbook, sheet: &str, decimal_mark: &str) -> Result<Vec<Row>> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(unreadable)?,
    };
    let (mut rows, mut cells) = (Vec::<Row>::new(), 0);
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => format!("{number:e}").replace('.', decimal_mark),
            DataRef::String(text) => text.trim().to_owned(),
            DataRef::SharedString(text) => text.trim().to_owned(),
            DataRef::Bool(truth) => truth.to_string(),
            DataRef::Error(error) => error.to_string(),
            _ => "a date".to_owned(),
        };
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Row { line, cells: Vec::new() });
        }
        if let Some(row) = rows.last_mut() {
            cells += (column + 1).saturating_sub(row.cells.len());
            check_cells(cells)?;
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
    }
    Ok(rows)
}
