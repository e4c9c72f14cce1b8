//! A sheet of a workbook: `.xlsx`, `.xls` or `.ods`.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, Sheet, SheetVisible, Sheets, Xls, Xlsx};
use queens_board::{Error, Result, Setting, bail, quoted};
use quick_xml::events::{BytesStart, Event};

use super::delimited;
use super::number::UNCALCULATED;
use super::types::{DecimalMark, Options, Reading};
use crate::code::is_sheet_error;
use crate::table::{Row, check_cells};

/// The most that a workbook may unpack to.
const MAX_UNPACKED: u64 = 128 << 20;

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// The error that a cell shows, by the number of its sheet, its row and its column, all from 0.
type ShownErrors = HashMap<[u64; 3], String>;

struct Workbook<'a> {
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// Whether a spreadsheet program is known to have calculated its formulas.
    is_calculated: bool,
    errors: ShownErrors,
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    let cause: String = error.to_string().chars().filter(|c| !c.is_control()).take(160).collect();
    Error::input(format!("this is not a readable workbook: {cause}"))
}

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Reading> {
    let mut workbook = Workbook::open(bytes)?;
    let sheets = workbook.sheets.sheets_metadata().to_vec();
    let listed = |sheets: &[&Sheet]| {
        Vec::from_iter(sheets.iter().map(|sheet| quoted(&sheet.name))).join(", ")
    };
    let mark = if options.decimal == Some(DecimalMark::Comma) { "," } else { "." };
    let (chosen, others): (Vec<&Sheet>, _) =
        sheets.iter().partition(|sheet| match &options.sheet {
            Some(name) => sheet.name == *name,
            None => sheet.visible == SheetVisible::Visible,
        });
    if let Some(name) = options.sheet.as_ref().filter(|_| chosen.is_empty()) {
        bail!("there is no sheet {}, only {}", quoted(name), listed(&others));
    }
    let mut read_sheet = |Sheet { name, .. }: &Sheet| {
        let reading = workbook.rows(name, mark).and_then(|rows| {
            let is_empty = rows.is_empty();
            (!is_empty).then(|| delimited::read_table(rows, None, options)).transpose()
        });
        reading.map_err(|error| error.at(format_args!("sheet {}", quoted(name)))).transpose()
    };
    // Hidden sheets count only if all that are shown are empty.
    let hidden = if options.sheet.is_none() { others } else { Vec::new() };
    for sheets in [chosen, hidden] {
        let mut readings = sheets.iter().filter_map(|sheet| read_sheet(sheet));
        let Some(reading) = readings.next() else { continue };
        if readings.next().is_some() {
            let message =
                format!("the workbook has several sheets ({}); choose with ", listed(&sheets));
            return Err(Error::input(message).and(Setting::named("sheet")));
        }
        return reading;
    }
    Err(Error::input("it is empty: there are no scores"))
}

/// The 15 digits that a spreadsheet shows and compares, so that `=0.1+0.2` is 0.3. A whole number
/// that a double holds exactly keeps all its digits.
fn as_shown(number: f64) -> f64 {
    let is_exact = number.fract() == 0.0 && number.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64;
    if is_exact { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let file = Cursor::new(bytes);
        if !bytes.starts_with(b"PK") {
            let sheets = Sheets::Xls(Xls::new(file).map_err(unreadable)?);
            return Ok(Self { sheets, is_calculated: true, errors: ShownErrors::new() });
        }
        let mut archive =
            Archive::new(file.clone()).map_err(|_| unreadable("it is cut short or damaged"))?;
        check_unpacked_size(&mut archive)?;
        if let Ok(content) = archive.by_name("content.xml") {
            let errors = scan_ods(content)?;
            let sheets = Sheets::Ods(Ods::new(file).map_err(unreadable)?);
            return Ok(Self { sheets, is_calculated: true, errors });
        }
        // A library that stores 0 for each formula asks for all to be calculated on opening.
        let mut is_calculated = false;
        each_tag(archive.by_name("xl/workbook.xml").map_err(unreadable)?, |tag, _, _| {
            if tag.local_name().as_ref() == "calcPr" {
                is_calculated = !matches!(attribute(tag, "fullCalcOnLoad").as_str(), "1" | "true");
            }
            Ok(())
        })?;
        let sheets = Sheets::Xlsx(Xlsx::new(file).map_err(unreadable)?);
        Ok(Self { sheets, is_calculated, errors: ShownErrors::new() })
    }

    /// A sheet's cells as text.
    fn rows(&mut self, sheet: &str, decimal_mark: &str) -> Result<Vec<Row>> {
        let mut cells = Vec::new();
        let index = self.sheets.sheet_names().iter().take_while(|&name| name != sheet).count();
        let mut add = |place: (u32, u32), value: &Data, is_formula: bool| {
            let error = self.errors.get(&[index as u64, place.0.into(), place.1.into()]);
            let error = error.cloned().map(Data::String);
            let value = error.as_ref().unwrap_or(value);
            let is_missing = matches!(value, Data::Empty) || *value == "";
            let text = match value {
                _ if is_formula && (is_missing || !self.is_calculated && *value == 0.0) => {
                    UNCALCULATED.to_owned()
                }
                _ if is_missing => return Ok(()),
                Data::Float(number) => {
                    format!("{:e}", as_shown(*number)).replace('.', decimal_mark)
                }
                Data::String(text) => text.trim().chars().take(256).collect(),
                Data::Int(_) | Data::Bool(_) | Data::Error(_) => value.to_string(),
                _ => "a date".to_owned(),
            };
            cells.push((place, text));
            check_cells(cells.len())
        };
        if let Sheets::Xlsx(workbook) = &mut self.sheets {
            // These are streamed, so one cell in a far corner costs no memory.
            let mut reader = match workbook.worksheet_cells_reader(sheet) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
                reader => reader.map_err(unreadable)?,
            };
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
                // A formula that gives empty text has been calculated.
                let is_formula = cell.formula.is_some();
                let value = Data::from(cell.value);
                add(cell.pos, &value, is_formula && !(self.is_calculated && value == ""))?;
            }
        } else {
            let values = self.sheets.worksheet_range(sheet).map_err(unreadable)?;
            let formulas = self.sheets.worksheet_formula(sheet).map_err(unreadable)?;
            let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
                start.map_or((0, 0), |start| (start.0 + row as u32, start.1 + column as u32))
            };
            for (row, column, value) in values.used_cells() {
                add(place(values.start(), row, column), value, false)?;
            }
            for (row, column, _) in formulas.used_cells() {
                let place = place(formulas.start(), row, column);
                if values.get_value(place).is_none_or(|value| *value == Data::Empty || *value == "")
                {
                    add(place, &Data::Empty, true)?;
                }
            }
        }
        cells.sort_by_key(|&(place, _)| place);
        into_rows(cells)
    }
}

fn into_rows(cells: Vec<((u32, u32), String)>) -> Result<Vec<Row>> {
    let (mut rows, mut count) = (Vec::<Row>::new(), 0);
    for ((row, column), text) in cells {
        let (line, column) = (row as usize + 1, column as usize);
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Row { line, cells: Vec::new() });
        }
        if let Some(row) = rows.last_mut() {
            count += (column + 1).saturating_sub(row.cells.len());
            check_cells(count)?;
            row.cells.resize(column + 1, String::new());
            row.cells[column] = text;
        }
    }
    Ok(rows)
}

fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unreadable)?.take(MAX_UNPACKED + 1);
        unpacked += io::copy(&mut entry, &mut io::sink()).map_err(unreadable)?;
        check_size(unpacked)?;
    }
    Ok(())
}

fn check_size(unpacked: u64) -> Result<()> {
    if unpacked > MAX_UNPACKED {
        let limit = MAX_UNPACKED >> 20;
        bail!(Limit, "the workbook unpacks past the limit of {limit} MiB");
    }
    Ok(())
}

/// Does two things that the library does not. It bounds the size, since a cell may be repeated a
/// million times. And it finds the errors that Excel stores as the number 0, with the error as text.
fn scan_ods(content: impl Read) -> Result<ShownErrors> {
    const BYTES_A_CELL: u64 = 64;

    let (mut total, mut area, mut last_tag) = (0u64, 0u64, 0);
    let [mut row, mut column, mut widest, mut rows, mut copies] = [0u64; 5];
    let (mut errors, mut sheets, mut columns, mut is_zero) = (ShownErrors::new(), 0u64, 0, false);
    each_tag(content, |tag, position, text| {
        if is_zero && is_sheet_error(text) {
            check_cells(errors.len().saturating_add(copies.try_into().unwrap_or(usize::MAX)))?;
            for row in row - rows..row {
                let places = (column - columns..column).map(|at| [sheets.wrapping_sub(1), row, at]);
                errors.extend(places.map(|place| (place, text.into())));
            }
        }
        let repeats = |name| attribute(tag, name).parse().unwrap_or(1u64).min(1 << 20);
        total =
            total.saturating_add(copies * (position - std::mem::replace(&mut last_tag, position)));
        match tag.name().as_ref() {
            "table:table" => {
                (total, area, row, rows, widest, copies) = (total + area, 0, 0, 0, 0, 0);
                sheets += 1;
            }
            "table:table-row" => {
                tag.attributes().try_for_each(|found| found.map(drop)).map_err(unreadable)?;
                rows = repeats("table:number-rows-repeated");
                (row, column, columns, copies) = (row + rows, 0, 0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns = repeats("table:number-columns-repeated");
                is_zero = attribute(tag, "office:value").parse() == Ok(0.0);
                // The library may still find a value among attributes that are malformed.
                let mut is_used = false;
                for found in tag.attributes() {
                    let name = found.map_err(unreadable)?.key;
                    is_used |=
                        name.as_ref().starts_with("office:") || name.as_ref() == "table:formula";
                }

                (column, copies) = (column + columns, if is_used { rows * columns } else { 0 });
                if is_used {
                    widest = widest.max(column);
                    area = row.saturating_mul(widest).saturating_mul(BYTES_A_CELL);
                }
            }
            _ => {}
        }
        check_size(total.saturating_add(area))
    })?;
    Ok(errors)
}

/// Hands over each opening tag, with the byte at which it ends and the text since the tag before.
fn each_tag(
    xml: impl Read,
    mut visit: impl FnMut(&BytesStart, u64, &str) -> Result<()>,
) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(xml));
    let (mut buffer, mut text) = (Vec::new(), String::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => {
                visit(&tag, reader.buffer_position(), text.trim())?;
                text.clear();
            }
            Event::Text(part) => text.push_str(&part.xml10_content()),
            Event::Eof => {
                return visit(&BytesStart::new(""), reader.buffer_position(), text.trim());
            }
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    tag.try_get_attribute(name).ok().flatten().map(|found| found.value.into()).unwrap_or_default()
}
