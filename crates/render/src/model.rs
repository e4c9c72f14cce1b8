//! What a 3D model shows: pieces on a flat board, or within the frames of cubes.
//!
//! Columns run along x, layers up y, and rows along z. With more than three dimensions, cubes
//! stand side by side: the fourth coordinate along x, the fifth along z, and so on in turn.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;

use queens_board::{Border, Tile};

use super::figure::{Figure, Token};
use super::layout::corners;
use super::mesh::{Mesh, Object, Profile, Vector};
use super::palette::Paint;

const QUEEN: Profile = &[
    [0.3, 0.0, 0.0],
    [0.3, 0.07, 0.0],
    [0.17, 0.17, 0.0],
    [0.09, 0.48, 0.0],
    [0.18, 0.53, 0.0],
    [0.11, 0.58, 0.0],
    [0.25, 0.73, 0.11],
    [0.05, 0.76, 0.0],
    [0.08, 0.86, 0.0],
    [0.02, 0.93, 0.0],
];
const ROOK: Profile = &[
    [0.3, 0.0, 0.0],
    [0.3, 0.07, 0.0],
    [0.2, 0.16, 0.0],
    [0.16, 0.46, 0.0],
    [0.25, 0.52, 0.0],
    [0.25, 0.63, 0.06],
    [0.17, 0.63, 0.06],
    [0.17, 0.58, 0.0],
];
const PLAIN_QUEEN: Profile = &[[0.45, 0.0, 0.0], [0.05, 0.9, 0.0]];
const PLAIN_ROOK: Profile = &[[0.4, 0.0, 0.0], [0.4, 0.6, 0.0]];

/// With more pieces than this they are plain solids, which keeps the file small.
const MOST_TURNED_PIECES: usize = 2000;
/// A longer side has no single cells, unless it is a rectangle's.
const LONGEST_TILED_SIDE: usize = 64;
const TILE_DEPTH: f64 = 0.2;

pub(super) fn build(figure: &Figure) -> Mesh {
    let mut mesh = Mesh::default();
    if figure.board.dim() == 2 {
        flat_board(&mut mesh, figure);
    } else {
        frames(mesh.object("frame", Paint::Frame), figure);
    }
    let blocked = mesh.object("blocked", Paint::Blocked);
    for cell in figure.board.blocked().iter() {
        tile(blocked, figure, raised(foot(figure, cell), 0.05));
    }
    let attacked = mesh.object("attacked", Paint::Attack);
    for cell in &figure.marks.attacked {
        attacked.prism(raised(foot(figure, cell), 0.03), 12, 0.0, 0.1, 0.03);
    }
    let is_turned = figure.at_fault.len() <= MOST_TURNED_PIECES;
    for Token { cell, is_rook, paint } in figure.tokens() {
        let (name, turned, plain) =
            if is_rook { ("rook", ROOK, PLAIN_ROOK) } else { ("queen", QUEEN, PLAIN_QUEEN) };
        let name = cell.iter().fold(name.to_owned(), |name, at| format!("{name}_{at}"));
        let (corners, profile) = if is_turned { (16, turned) } else { (4, plain) };
        mesh.object(name, paint).turn(foot(figure, cell), corners, 0.0, profile);
    }
    let attacks = mesh.object("attacks", Paint::Attack);
    for ends in figure.segments() {
        let [from, to] =
            ends.map(|end| raised(point(figure, &end.cell, end.place), 0.4 + end.rise));
        attacks.bar(from, to, 0.06);
    }
    mesh
}

fn raised([x, y, z]: Vector, height: f64) -> Vector {
    [x, y + height, z]
}

/// A row and column on the floor of the layer that holds `cell`.
fn point(figure: &Figure, cell: &[u32], place: [f64; 2]) -> Vector {
    let side = figure.board.side() as f64;
    let [x, z] = figure.board.centre(place);
    let mut point = [x, cell.get(2).map_or(0.0, |&layer| f64::from(layer - 1)), z];
    for (index, &coordinate) in cell.iter().skip(3).enumerate() {
        let stride = (1.25 * side + 1.0).powi(index as i32 / 2 + 1);
        point[2 * (index % 2)] += f64::from(coordinate - 1) * stride;
    }
    point
}

fn foot(figure: &Figure, cell: &[u32]) -> Vector {
    point(figure, cell, [cell[0], cell[1]].map(f64::from))
}

fn tile(object: &mut Object, figure: &Figure, top: Vector) {
    match figure.board.tile() {
        Tile::Square => object.prism(top, 4, 0.125, FRAC_1_SQRT_2, TILE_DEPTH),
        Tile::Hexagon => object.prism(top, 6, 0.0, 3f64.sqrt().recip(), TILE_DEPTH),
    }
}

fn flat_board(mesh: &mut Mesh, figure: &Figure) {
    let side = figure.board.side() as f64;
    if figure.board.side() > LONGEST_TILED_SIDE && figure.board.columns() == figure.board.side() {
        let (middle, corners, phase, radius) = match figure.board.border() {
            Border::Square => ([(side + 1.0) / 2.0; 2], 4, 0.125, side * FRAC_1_SQRT_2),
            Border::Triangle => {
                ([(2.0 * side + 1.0) / 3.0, (side + 2.0) / 3.0], 3, 0.5, (side + 1.0) / 3f64.sqrt())
            }
        };
        let top = point(figure, &[], middle);
        return mesh.object("board", Paint::Light).prism(top, corners, phase, radius, TILE_DEPTH);
    }
    let mut tiles: BTreeMap<Paint, Vec<Vector>> = BTreeMap::new();
    for cell in figure.board.slice_cells() {
        tiles.entry(figure.ground(cell)).or_default().push(foot(figure, &cell));
    }
    for (paint, tops) in tiles {
        let object = mesh.object(format_args!("board_{paint}"), paint);
        tops.into_iter().for_each(|top| tile(object, figure, top));
    }
}

/// The twelve edges of each cube, and for a single cube the grid of its floor.
fn frames(object: &mut Object, figure: &Figure) {
    let (side, dim) = (figure.board.side(), figure.board.dim());
    let (length, thickness) = (side as f64, 0.04 + side as f64 / 400.0);
    for first_cell in corners(side, dim, 3) {
        let origin = point(figure, &first_cell, [0.5; 2]);
        let mut bar = |axis: usize, offsets: [f64; 2], thickness| {
            let mut from = origin;
            from[(axis + 1) % 3] += offsets[0];
            from[(axis + 2) % 3] += offsets[1];
            let mut to = from;
            to[axis] += length;
            object.bar(from, to, thickness);
        };
        for axis in 0..3 {
            for offsets in [[0.0, 0.0], [0.0, length], [length, 0.0], [length, length]] {
                bar(axis, offsets, thickness);
            }
        }
        for line in (1..side).filter(|_| dim == 3 && side <= LONGEST_TILED_SIDE) {
            bar(0, [0.0, line as f64], thickness / 3.0);
            bar(2, [line as f64, 0.0], thickness / 3.0);
        }
    }
}
