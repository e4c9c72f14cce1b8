//! The web page's module of moves, colours and outlines must be what the library's tables give. It is
//! kept in the repository, so that the page's folder works with no build step and no server.

use std::{env, fs};

use queens_board::{Board, Moves};
use serde_json::{Value, json};

use crate::palette::{Paint, STEPS};
use crate::scene::Outline;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/viewer/tables.js");
const REWRITE: &str = "UPDATE=1 cargo test -p queens-render tables";

/// One entry a line, in their order.
fn object(entries: impl IntoIterator<Item = (impl ToString, Value)>) -> String {
    let lines =
        entries.into_iter().map(|(key, value)| format!("  {}: {value},\n", key.to_string()));
    format!("{{\n{}}}", String::from_iter(lines))
}

fn scale(paints: impl Iterator<Item = Paint>) -> String {
    Value::from_iter(paints.map(Paint::hex)).to_string()
}

fn module() -> String {
    let moves = Moves::ALL.iter().map(|&moves| {
        let board = Board::square(1).and_then(|board| board.with_moves(moves)).unwrap();
        let (piece, help) = (board.piece_name(), moves.help());
        let (diagonals, leaps) = (moves.diagonals(), moves.leaps());
        (moves, json!({"piece": piece, "help": help, "diagonals": diagonals, "leaps": leaps}))
    });
    let single = Paint::all().filter(|paint| !paint.to_string().contains('_'));
    let outlines = [Outline::Queen, Outline::Rook];
    let tables = [
        (
            "MOVES",
            "What each kind attacks besides its row and column. A step is so many rows down and columns \
             to the right, or the opposite.\n * @type {Record<string, { piece: string, help: string, \
             diagonals: number[][], leaps: number[][] }>}",
            object(moves),
        ),
        ("COLOURS", "By what they mean.", object(single.map(|paint| (paint, json!(paint.hex()))))),
        (
            "SCORE_COLOURS",
            "From the least score to the greatest.",
            scale((0..STEPS).map(Paint::Score)),
        ),
        ("LAYER_COLOURS", "From the first layer to the last.", scale((0..STEPS).map(Paint::Layer))),
        (
            "REGION_COLOURS",
            "In the order of the regions.",
            scale((1..=Board::MAX_REGIONS).map(Paint::Region)),
        ),
        (
            "OUTLINES",
            "SVG paths round the middle of a cell that is 100 wide.",
            object(outlines.map(|outline| (outline, json!(outline.path())))),
        ),
    ];
    let tables = tables.map(|(name, about, value)| {
        format!("\n/**\n * {about}\n */\nexport const {name} = {value};\n")
    });
    format!(
        "// Generated from the library's tables by `{REWRITE}`. Do not edit.\n{}",
        tables.concat()
    )
}

#[test]
fn the_page_has_the_tables_of_the_library() {
    if env::var_os("UPDATE").is_some() {
        fs::write(FILE, module()).unwrap();
    }
    let kept = fs::read_to_string(FILE).unwrap();
    assert!(
        kept.lines().eq(module().lines()),
        "the page's tables are out of date: run `{REWRITE}`"
    );
}
