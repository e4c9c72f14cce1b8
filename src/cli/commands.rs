//! Every command, with its help and its examples.

use super::verb::{Verb, asks, asks_with, does, group};
use super::{manual, pictures, serve};
use crate::Backend;
use crate::task::*;

/// The comment on a command is its help, of which a second line goes at the end. Its examples
/// follow `=>`.
macro_rules! verbs {
    ($(
        #[doc = $about:literal] $(#[doc = $note:literal])?
        $verb:ident $(::<$question:ty>)? ($($argument:expr),+) => $($example:literal),+;
    )+) => {
        vec![$($verb $(::<$question>)? ($($argument),+)
            .help($about.trim(), &[$($note.trim())?], &[$($example),+])),+]
    };
}

pub fn root() -> Verb {
    let (mut root, version) = (group("queens", top_level()), env!("CARGO_PKG_VERSION"));
    let backends = Vec::from_iter(Backend::available().iter().map(Backend::to_string)).join(", ");
    let long_version: &str = format!("{version}\nback ends: {backends}").leak();
    root.command = root.command.bin_name("queens").version(version).long_version(long_version);
    root.help(
        "Fast, checked answers to non-attacking placement problems",
        &["Wherever FILE stands, - is standard input."],
        &[
            "queens square count 8",
            "queens cube list 11 --limit 1 | queens render - -o cube.html",
            "queens serve",
        ],
    )
}

fn top_level() -> Vec<Verb> {
    verbs! {
        /// Queens on a triangle
        group("triangle", triangle()) => "queens triangle place 14";
        /// Best placement of queens and rooks on a board of scores
        asks::<Score>("score") => "queens score board.csv --queens 5";
        /// Queens on the square
        group("square", square()) => "queens square count 8 --unique";
        /// Solve a region puzzle: one queen in each row, column and region, and no two that touch
        asks::<Regions>("regions") => "queens regions examples/regions.txt";
        /// Make puzzles, explain them, and give hints
        group("puzzle", puzzle()) => "queens puzzle make regions 8";
        /// Queens in cubes
        group("cube", cube()) => "queens cube count 11";
        /// Check that each placement in a file is legal and is what the file claims
        asks::<Verify>("verify") => "queens cube list 11 | queens verify -";
        /// Draw a placement as text, with its attacks marked
        asks_with::<Show>("show", &[], false) => "queens square place 8 | queens show -";
        /// Draw a placement as a picture, a 3D model or a page with a 3D viewer
        asks_with::<Render>("render", &pictures::render_flags(), false)
            => "queens square place 8 | queens render - -o board.svg",
               "queens cube list 11 --limit 1 --json | queens render - -o cube.obj";
        /// Serve a web page for exploring the problems, on this machine alone, and print its URL
        does("serve", Some(serve::port_flag()), serve::run) => "queens serve --port 8000";
        /// Show the progress of a checkpoint, or of all shards of a count
        asks::<SurveyShards>("status")
            => "queens status cube17.json",
               "queens status parts/*.json --todo";
        /// Add up the shards of one job
        asks::<Merge>("merge") => "queens merge parts/*.json";
        /// Redo a random sample of a count along a second path
        asks::<AuditCount>("audit") => "queens audit square20.json --sample 4";
        /// List the adapters that --backend gpu can use
        asks::<ListAdapters>("adapters") => "queens adapters";
        /// Print the script that completes commands and flags in a shell
        does("completions", Some(manual::shell_flag()), manual::completions)
            => "queens completions bash > ~/.local/share/bash-completion/completions/queens";
        /// Print the man page
        does("man", None, manual::man) => "queens man | man -l -";
    }
}

fn triangle() -> Vec<Verb> {
    verbs! {
        /// Solve the contest problem: read C, then C sides
        asks_with::<Contest>("contest", &[], false) => "echo 2 5 14 | queens triangle contest";
        /// Print a largest placement
        asks::<PlaceTriangle>("place") => "queens triangle place 14";
        /// Count the placements of the most queens, or of a given number
        asks::<CountTriangle>("count") => "queens triangle count 14 --unique";
        /// List those placements in order, one a line
        asks::<ListTriangle>("list") => "queens triangle list 7";
        /// Find, count or list the largest placements that keep given queens and avoid blocked cells
        asks::<CompleteTriangle>("complete")
            => "printf '8\\n[4,2]\\n' | queens triangle complete - --count";
    }
}

fn square() -> Vec<Verb> {
    verbs! {
        /// Count the solutions
        asks::<CountSquare>("count")
            => "queens square count 16 --unique",
               "queens square count 8 --columns 10 --pieces 6 --moves amazon",
               "queens square count 24 --shard 0/100 --checkpoint part0.json";
        /// List the solutions in lexicographic order, each as its rows' columns
        asks::<ListSquare>("list") => "queens square list 8 --unique";
        /// Print the lexicographically first solution
        asks::<FirstSquare>("first")
            => "queens square first 32",
               "queens square first 48 --shard 0/64 --checkpoint part0.json",
               "queens square first 48 --from part*.json --checkpoint next.json";
        /// Print any solution, at once
        asks::<PlaceSquare>("place") => "queens square place 1000000 --seed 7";
        /// Print solutions that are uniformly random
        asks::<SampleSquare>("sample")
            => "queens square sample 200 --count 10 --seed 7",
               "queens square sample 8 --given board.txt";
        /// Say about how many solutions there are, with a standard error
        /// It works for 10 s unless --time-limit or --runs says otherwise.
        asks::<EstimateSquare>("estimate") => "queens square estimate 100";
        /// Print how many solutions have a queen on each cell, or draw that as a heat map
        asks_with::<SquareDensity>("density", &[pictures::heat_map_flag()], true)
            => "queens square density 8",
               "queens square density 200 --samples 2000 -o density.png";
        /// Find, count or list the solutions that keep given queens and avoid blocked cells
        asks::<Complete>("complete") => "queens square complete board.txt";
    }
}

fn puzzle() -> Vec<Verb> {
    verbs! {
        /// Make puzzles with one solution, one a line
        asks::<MakePuzzle>("make") => "queens puzzle make regions 8 --difficulty hard --seed 7";
        /// Print the steps that solve a puzzle, each with its reason, and its difficulty
        asks::<ExplainPuzzle>("explain") => "queens puzzle explain examples/regions.txt";
        /// Print the easiest next step, or the first of a player's marks that is wrong
        asks::<HintPuzzle>("hint") => "queens puzzle hint examples/regions.txt --state marks.txt";
    }
}

fn cube() -> Vec<Verb> {
    verbs! {
        /// Count the ways to place N² queens in the N×N×N cube, or the full solutions in more dimensions
        asks::<CountCube>("count")
            => "queens cube count 13 --unique",
               "queens cube count 17 --checkpoint cube17.json",
               "queens cube count 17 --dim 4 --from cube17.json",
               "queens cube count 29 --periodic";
        /// List those solutions in order: as grids of layer numbers, or from four dimensions as cells
        asks::<ListCube>("list") => "queens cube list 11 --limit 1";
        /// A full cube that keeps given queens and avoids blocked cells
        asks::<CompleteCube>("complete")
            => "queens cube complete start.txt",
               "queens cube complete start.txt --count --checkpoint job.json";
        /// Whether each cube of a file is linear, what fixes it, and its canonical form
        asks::<DescribeCubes>("info")
            => "queens cube list 29 --periodic --unique=multipliers | queens cube info -";
        /// Count the ways to stack a file's layers into a cube
        asks::<StackCube>("stack") => "queens cube stack layers.txt --list";
        /// Count the full solutions that are linear modulo N: a lower bound on all
        asks::<CountLinear>("linear") => "queens cube linear 17 --dim 4";
        /// The largest placement that a search finds, beside an upper bound
        /// It searches for 10 s unless --time-limit or --steps says otherwise.
        asks::<PlaceCube>("place")
            => "queens cube place 14",
               "queens cube place 6 --dim 4 --seed 1 --steps 1000000",
               "queens cube place 26 --time-limit 8h --checkpoint best.json";
        /// The proved maximum, and the placements that reach it
        asks::<MaxCube>("max") => "queens cube max 5 --count", "queens cube max 3 --dim 4 --list";
        /// Redo a random sample of a count's units along a second path
        asks::<AuditCount>("audit") => "queens cube audit cube17.json --sample 4";
    }
}
