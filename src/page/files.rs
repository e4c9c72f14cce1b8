//! Files that the page sends to be read, and files that it downloads.

use std::io::{Cursor, Write};
use std::num::NonZeroU64;

use queens_format::scores::{self, Reading};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::format::Form;
use crate::render::Marks;
use crate::scored::Problem;
use crate::task::{self, Input, Outcome, Picture, PictureFormat, Render, Settings};
use crate::{Error, Result};

/// A board of scores as JSON, with what its file says of the pieces and the goal.
pub fn read_scores(mut file: &[u8], options: &scores::Options) -> Result<String> {
    let Reading { board, mut notes, queens, rooks, goal, fixed, .. } =
        scores::read(&mut file, options)?;
    Problem::new(board.clone(), 0)?;
    if fixed.iter().any(|cells| !cells.is_empty()) {
        notes.push("without the fixed pieces that the file states");
    }
    let stated = json!({"queens": queens, "rooks": rooks, "goal": goal});
    Ok(json!({"placement": {"board": board}, "notes": notes, "stated": stated}).to_string())
}

/// Draws a placement that comes as JSON. A model and its materials come as one ZIP file.
pub fn render(placement: Vec<u8>, format: PictureFormat, settings: &Settings) -> Result<Vec<u8>> {
    let marks = marks_of(&placement)?;
    let mut question = Render::new(Input::Bytes(placement), format);
    question.marks = marks;
    (question.form, question.pick) = (Some(Form::Json), Some(NonZeroU64::MIN));
    match task::run_one(&question, settings, &mut ())?.outcome {
        Outcome::Picture(Picture { bytes, materials: Some((name, text)), .. }) => {
            zipped([("queens.obj", &bytes), (&name, text.as_bytes())]).map_err(Error::system)
        }
        Outcome::Picture(picture) => Ok(picture.bytes),
        _ => Err(Error::system("nothing was drawn")),
    }
}

fn zipped(files: [(&str, &[u8]); 2]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// What the page adds to a placement's JSON. Any other fault of the text is left to its reader.
fn marks_of(placement: &[u8]) -> Result<Marks> {
    let first = serde_json::Deserializer::from_slice(placement).into_iter::<Value>().next();
    match first.and_then(|first| first.ok()?.get_mut("marks").map(Value::take)) {
        Some(marks) => serde_json::from_value(marks).map_err(Error::input),
        None => Ok(Marks::default()),
    }
}
