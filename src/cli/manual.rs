//! `queens completions` and `queens man`, both made from the definitions behind `--help`.

use std::io::{self, Write};

use clap::{Arg, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;

use super::command;
use super::console::{ANSWERED, Console, Outcome};
use super::flags::Flags;

const EXIT_CODES: [(&str, &str); 6] = [
    ("0", "Answered. \"No solution exists\" is an answer."),
    ("1", "verify found an attack or a false claim."),
    ("2", "Wrong usage, bad input, or input past a limit."),
    ("3", "The time limit came before the proof."),
    ("4", "The machine or the program failed."),
    ("128 + signal", "Interrupted, after saving."),
];

pub fn shell_flag() -> Arg {
    let shell = Arg::new("shell").value_name("SHELL").help("The shell");
    shell.required(true).value_parser(value_parser!(Shell))
}

pub fn completions(flags: Flags, console: &mut Console) -> Outcome {
    // The generator panics if a write fails, so it writes to memory.
    let (shell, mut script) = (flags.get::<Shell>("shell").expect("it is required"), Vec::new());
    clap_complete::generate(shell, &mut command(), "queens", &mut script);
    console.write_all(&script)?;
    Ok(ANSWERED)
}

/// Prints one page with a section for each command.
pub fn man(_: Flags, console: &mut Console) -> Outcome {
    let mut root = command().disable_help_subcommand(true);
    root.build();
    let page = Man::new(root.clone());
    page.render_title(console)?;
    page.render_name_section(console)?;
    writeln!(console, ".SH SYNOPSIS\n\\fBqueens\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]")?;
    writeln!(console, ".SH DESCRIPTION")?;
    writeln!(console, "Places, counts, checks and draws queens that do not attack each other.")?;
    writeln!(console, "Flags follow the command.")?;
    examples(console, &root)?;
    for command in leaves(&root) {
        section(console, command)?;
    }
    writeln!(console, ".SH \"EXIT STATUS\"")?;
    for (code, meaning) in EXIT_CODES {
        writeln!(console, ".TP\n{code}\n{meaning}")?;
    }
    Ok(ANSWERED)
}

fn leaves(command: &Command) -> Vec<&Command> {
    if !command.has_subcommands() {
        return vec![command];
    }
    command.get_subcommands().filter(|child| child.get_name() != "help").flat_map(leaves).collect()
}

fn section(console: &mut Console, command: &Command) -> io::Result<()> {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    writeln!(console, ".SH \"{}\"", name.to_uppercase())?;
    let (page, mut roff) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut roff)?;
    // The generator's own synopsis leaves out the values of flags.
    let usage = command.clone().render_usage().to_string();
    writeln!(roff, ".PP\n\\fB{}\\fR", escaped(usage.trim_start_matches("Usage: ")))?;
    page.render_options_section(&mut roff)?;
    // What would be the sections of a page of its own become parts of this one.
    for line in String::from_utf8_lossy(&roff).lines() {
        match line.strip_prefix(".SH ") {
            Some("DESCRIPTION" | "OPTIONS") => writeln!(console, ".PP")?,
            Some(heading) => writeln!(console, ".SS {heading}")?,
            None if line.contains(".ds Aq") => {}
            None => writeln!(console, "{line}")?,
        }
    }
    examples(console, command)
}

/// The end of a command's help: perhaps a note, and then the examples.
fn examples(console: &mut Console, command: &Command) -> io::Result<()> {
    let help = command.get_after_help().unwrap_or_default().to_string();
    writeln!(console, ".PP")?;
    for line in help.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match line {
            "Example:" | "Examples:" => writeln!(console, ".SS EXAMPLES\n.nf")?,
            _ => writeln!(console, "\\&{}", escaped(line))?,
        }
    }
    writeln!(console, ".fi")
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-")
}
