//! Every command, with its help and its examples.

use super::verb::{Verb, asks, verb};
use super::{manual, pictures, serve};
use crate::task::*;

pub fn root() -> Verb {
    verb("queens")
        .about("Fast, checked answers to non-attacking placement problems")
        .has(top_level())
        .note("Wherever FILE stands, - is standard input.")
        .examples(&[
            "queens square count 8",
            "queens cube list 11 --limit 1 | queens render - -o cube.html",
            "queens serve",
        ])
}

fn top_level() -> Vec<Verb> {
    vec![
        verb("triangle")
            .about("Queens on a triangle")
            .has(triangle())
            .examples(&["queens triangle place 14"]),
        asks::<Score>("score")
            .about("Best placement of queens and rooks on a board of scores")
            .examples(&["queens score board.csv --queens 5"]),
        verb("square")
            .about("Queens on the square")
            .has(square())
            .examples(&["queens square count 8 --unique"]),
        asks::<Regions>("regions")
            .about(
                "Solve a region puzzle: one queen in each row, column and region, and no two \
                 that touch",
            )
            .examples(&["queens regions examples/regions.txt"]),
        verb("puzzle")
            .about("Make puzzles, explain them, and give hints")
            .has(puzzle())
            .examples(&["queens puzzle make regions 8"]),
        verb("cube").about("Queens in cubes").has(cube()).examples(&["queens cube count 11"]),
        asks::<Verify>("verify")
            .about("Check that each placement in a file is legal and is what the file claims")
            .examples(&["queens cube list 11 | queens verify -"]),
        asks::<Show>("show")
            .about("Draw a placement as text, with its attacks marked")
            .without_json()
            .examples(&["queens square place 8 | queens show -"]),
        asks::<Render>("render")
            .about("Draw a placement as a picture, a 3D model or a page with a 3D viewer")
            .without_json()
            .with(pictures::render_flags())
            .examples(&[
                "queens square place 8 | queens render - -o board.svg",
                "queens cube list 11 --limit 1 --json | queens render - -o cube.obj",
            ]),
        verb("serve")
            .about(
                "Serve a web page for exploring the problems, on this machine alone, and print \
                 its URL",
            )
            .with([serve::port_flag()])
            .does(serve::run)
            .examples(&["queens serve --port 8000"]),
        asks::<SurveyShards>("status")
            .about("Show the progress of a checkpoint, or of all shards of a count")
            .examples(&["queens status cube17.json", "queens status parts/*.json --todo"]),
        asks::<Merge>("merge")
            .about("Add up the shards of one job")
            .examples(&["queens merge parts/*.json"]),
        asks::<AuditCount>("audit")
            .about("Redo a random sample of a count along a second path")
            .examples(&["queens audit square20.json --sample 4"]),
        asks::<ListAdapters>("adapters")
            .about("List the adapters that --backend gpu can use")
            .examples(&["queens adapters"]),
        verb("completions")
            .about("Print the script that completes commands and flags in a shell")
            .with([manual::shell_flag()])
            .does(manual::completions)
            .examples(&[
                "queens completions bash > ~/.local/share/bash-completion/completions/queens",
            ]),
        verb("man")
            .about("Print the man page")
            .does(manual::man)
            .examples(&["queens man | man -l -"]),
    ]
}

fn triangle() -> Vec<Verb> {
    vec![
        asks::<Contest>("contest")
            .about("Solve the contest problem: read C, then C sides")
            .without_json()
            .examples(&["echo 2 5 14 | queens triangle contest"]),
        asks::<PlaceTriangle>("place")
            .about("Print a largest placement")
            .examples(&["queens triangle place 14"]),
        asks::<CountTriangle>("count")
            .about("Count the placements of the most queens, or of a given number")
            .examples(&["queens triangle count 14 --unique"]),
        asks::<ListTriangle>("list")
            .about("List those placements in order, one a line")
            .examples(&["queens triangle list 7"]),
        asks::<CompleteTriangle>("complete")
            .about(
                "Find, count or list the largest placements that keep given queens and avoid \
                 blocked cells",
            )
            .examples(&["printf '8\\n[4,2]\\n' | queens triangle complete - --count"]),
    ]
}

fn square() -> Vec<Verb> {
    vec![
        asks::<CountSquare>("count").about("Count the solutions").examples(&[
            "queens square count 16 --unique",
            "queens square count 8 --columns 10 --pieces 6 --moves amazon",
            "queens square count 24 --shard 0/100 --checkpoint part0.json",
        ]),
        asks::<ListSquare>("list")
            .about("List the solutions in lexicographic order, each as its rows' columns")
            .examples(&["queens square list 8 --unique"]),
        asks::<FirstSquare>("first").about("Print the lexicographically first solution").examples(
            &[
                "queens square first 32",
                "queens square first 48 --shard 0/64 --checkpoint part0.json",
                "queens square first 48 --from part*.json --checkpoint next.json",
            ],
        ),
        asks::<PlaceSquare>("place")
            .about("Print any solution, at once")
            .examples(&["queens square place 1000000 --seed 7"]),
        asks::<SampleSquare>("sample").about("Print solutions that are uniformly random").examples(
            &[
                "queens square sample 200 --count 10 --seed 7",
                "queens square sample 8 --given board.txt",
            ],
        ),
        asks::<EstimateSquare>("estimate")
            .about("Say about how many solutions there are, with a standard error")
            .note("It works for 10 s unless --time-limit or --runs says otherwise.")
            .examples(&["queens square estimate 100"]),
        asks::<SquareDensity>("density")
            .about("Print how many solutions have a queen on each cell, or draw that as a heat map")
            .with([pictures::heat_map_flag()])
            .examples(&[
                "queens square density 8",
                "queens square density 200 --samples 2000 -o density.png",
            ]),
        asks::<Complete>("complete")
            .about(
                "Find, count or list the solutions that keep given queens and avoid blocked cells",
            )
            .examples(&["queens square complete board.txt"]),
    ]
}

fn puzzle() -> Vec<Verb> {
    vec![
        asks::<MakePuzzle>("make")
            .about("Make puzzles with one solution, one a line")
            .examples(&["queens puzzle make regions 8 --difficulty hard --seed 7"]),
        asks::<ExplainPuzzle>("explain")
            .about("Print the steps that solve a puzzle, each with its reason, and its difficulty")
            .examples(&["queens puzzle explain examples/regions.txt"]),
        asks::<HintPuzzle>("hint")
            .about("Print the easiest next step, or the first of a player's marks that is wrong")
            .examples(&["queens puzzle hint examples/regions.txt --state marks.txt"]),
    ]
}

fn cube() -> Vec<Verb> {
    vec![
        asks::<CountCube>("count")
            .about(
                "Count the ways to place N² queens in the N×N×N cube, or the full solutions in \
                 more dimensions",
            )
            .examples(&[
                "queens cube count 13 --unique",
                "queens cube count 17 --checkpoint cube17.json",
                "queens cube count 17 --dim 4 --from cube17.json",
                "queens cube count 29 --periodic",
            ]),
        asks::<ListCube>("list")
            .about(
                "List those solutions in order: as grids of layer numbers, or from four \
                 dimensions as cells",
            )
            .examples(&["queens cube list 11 --limit 1"]),
        asks::<CompleteCube>("complete")
            .about("A full cube that keeps given queens and avoids blocked cells")
            .examples(&[
                "queens cube complete start.txt",
                "queens cube complete start.txt --count --checkpoint job.json",
            ]),
        asks::<DescribeCubes>("info")
            .about("Whether each cube of a file is linear, what fixes it, and its canonical form")
            .examples(&[
                "queens cube list 29 --periodic --unique=multipliers | queens cube info -",
            ]),
        asks::<StackCube>("stack")
            .about("Count the ways to stack a file's layers into a cube")
            .examples(&["queens cube stack layers.txt --list"]),
        asks::<CountLinear>("linear")
            .about("Count the full solutions that are linear modulo N: a lower bound on all")
            .examples(&["queens cube linear 17 --dim 4"]),
        asks::<PlaceCube>("place")
            .about("The largest placement that a search finds, beside an upper bound")
            .note("It searches for 10 s unless --time-limit or --steps says otherwise.")
            .examples(&[
                "queens cube place 14",
                "queens cube place 6 --dim 4 --seed 1 --steps 1000000",
                "queens cube place 26 --time-limit 8h --checkpoint best.json",
            ]),
        asks::<MaxCube>("max")
            .about("The proved maximum, and the placements that reach it")
            .examples(&["queens cube max 5 --count", "queens cube max 3 --dim 4 --list"]),
        asks::<AuditCount>("audit")
            .about("Redo a random sample of a count's units along a second path")
            .examples(&["queens cube audit cube17.json --sample 4"]),
    ]
}
