//! The commands that write pictures to files.

use std::path::{Path, PathBuf};

use clap::{Arg, ValueHint, value_parser};

use super::flags::Flags;
use crate::task::{PictureFormat, Request};
use crate::{Error, Result};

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
        render.format = PictureFormat::of(output, Some(&render.input))?;
        render.name = output.file_stem().map(|stem| stem.to_string_lossy().into());
    } else if let Request::SquareDensity(density) = request {
        density.format = Some(PictureFormat::of(output, density.given.as_ref())?);
    }
    Ok(())
}
