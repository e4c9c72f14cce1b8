//! `queens triangle`

use std::path::PathBuf;

use clap::Subcommand;
use queens::format::{contest, json, plain};
use queens::{Status, triangle};

use crate::args::JsonFlag;
use crate::console::{Console, Exit, Outcome, read_file};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Solve the contest problem: read C, then C sides
    #[command(after_help = "Example:\n  echo 2 5 14 | queens triangle contest")]
    Contest {
        /// The input, or - for standard input
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Print a largest placement
    #[command(after_help = "Example:\n  queens triangle place 14")]
    Place {
        /// The number of rows
        #[arg(value_name = "N")]
        side: usize,
        #[command(flatten)]
        format: JsonFlag,
    },
}

impl Command {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Contest { file } => {
                for (case, side) in (1..).zip(read_file(&file, |input| contest::read_sides(input))?)
                {
                    contest::write_case(console, case, &triangle::place(side)?)?;
                }
            }
            Self::Place { side, format } if format.json => {
                json::write_placement(console, Status::Optimal, &triangle::place(side)?)?;
            }
            Self::Place { side, .. } => {
                plain::write_cells(console, &triangle::place(side)?.queens, usize::MAX)?
            }
        }
        Ok(Exit::Answered)
    }
}
