//! The commands that write pictures to files.

use std::path::{Path, PathBuf};

use clap::{Arg, ValueHint, value_parser};

use super::flags::Flags;
use crate::task::{Input, Outcome, Picture, PictureFormat, Request};
use crate::{Draft, Error, Result};

fn output_flag(help: &'static str) -> Arg {
    let flag = Arg::new("output").short('o').long("output").value_name("OUT").help(help);
    flag.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

pub fn heat_map_flag() -> Arg {
    output_flag("Draw a heat map in this file: .svg or .png").conflicts_with("json")
}

pub fn render_flags() -> [Arg; 2] {
    let output = "The file to write: .svg, .png, .obj (with an .mtl beside it) or .html";
    let pick = "Which placement of a list, from 1; `all` writes a numbered file for each. \
                The default is the first";
    [
        output_flag(output).required(true),
        Arg::new("pick").long("pick").value_name("K|all").help(pick),
    ]
}

/// Sets the fields of a request that follow from its output file.
pub fn aim(request: &mut Request, flags: Flags, output: &Path) -> Result<()> {
    if let Request::Render(render) = request {
        let pick = flags.get::<String>("pick");
        render.all = pick.as_deref() == Some("all");
        let number = pick.filter(|_| !render.all).map(|number| number.parse()).transpose();
        render.pick = number.map_err(|_| Error::input("--pick takes a number from 1, or `all`"))?;
        render.format = format_of(output, Some(&render.input))?;
        render.name = output.file_stem().map(|stem| stem.to_string_lossy().into());
    } else if let Request::SquareDensity(density) = request {
        density.format = Some(format_of(output, density.given.as_ref())?);
    }
    Ok(())
}

/// The format that the output's name picks. The output must not replace the input.
fn format_of(output: &Path, input: Option<&Input>) -> Result<PictureFormat> {
    let format = PictureFormat::of(output)?;
    if input.map_or(Ok(false), |input| input.is_file(output))? {
        return Err(Error::input("the output is the input file").at(output.display()));
    }
    Ok(format)
}

/// Writes a request's pictures to files. False if its answer is no picture.
pub fn save(request: &Request, outcome: &Outcome, output: &Path) -> Result<bool> {
    let files = match outcome {
        Outcome::Picture(picture) => vec![(output.into(), picture)],
        Outcome::Pictures(all) => Picture::numbered(output, all.len()).zip(all).collect(),
        _ => return Ok(false),
    };
    if let Request::Render(render) = request {
        files.iter().try_for_each(|(path, _)| format_of(path, Some(&render.input)).map(drop))?;
    }
    for (path, picture) in files {
        // Both files are written in full before either replaces an old one.
        let draft = Draft::write(&path, &picture.bytes)?;
        if let Some((name, text)) = &picture.materials {
            Draft::write(&output.with_file_name(name), text.as_bytes())?.publish()?;
        }
        draft.publish()?;
    }
    Ok(true)
}
