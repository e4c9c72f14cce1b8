//! The second path: plain backtracking, with none of the fast search's tables, filters or code.

use itertools::Itertools;

use super::Cube;
use super::plan::{self, Findings};

type Columns = Vec<u8>;
type OnLayer<'a> = &'a mut dyn FnMut(&[u8]);

/// Calls `visit` on each solution of the square whose rows keep to the `allowed` columns.
pub(super) fn each_layer(allowed: &[u32], visit: OnLayer) {
    fn fill(allowed: &[u32], layer: &mut Columns, attacked: [u32; 3], visit: OnLayer) {
        let Some(&row) = allowed.get(layer.len()) else { return visit(layer) };
        let [down, left, right] = attacked;
        let mut free = row & !(down | left | right);
        while free != 0 {
            let queen = 1 << free.trailing_zeros();
            free ^= queen;
            layer.push(queen.trailing_zeros() as u8);
            fill(allowed, layer, [down | queen, (left | queen) >> 1, (right | queen) << 1], visit);
            layer.pop();
        }
    }
    fill(allowed, &mut Vec::new(), [0; 3], visit);
}

/// Each row's columns that no queen of the given `(height, layer)`s attacks at `height`.
fn allowed_at(side: usize, height: usize, others: &[(usize, Columns)]) -> Vec<u32> {
    let mut allowed = vec![(1 << side) - 1; side];
    let inside = |x: &isize| (0..side as isize).contains(x);
    for (other_height, layer) in others {
        let distance = height.abs_diff(*other_height) as isize;
        let reach = |x: isize| [x - distance, x, x + distance].into_iter().filter(inside);
        for (row, &column) in (0..).zip(layer) {
            for attacked_row in reach(row) {
                reach(column.into())
                    .for_each(|column| allowed[attacked_row as usize] &= !(1 << column));
            }
        }
    }
    allowed
}

/// Calls `visit` on each full cube that has the given layers at their heights, which are in a row.
fn each_cube(side: usize, given: &mut Vec<(usize, Columns)>, visit: &mut dyn FnMut(Vec<Columns>)) {
    let start = given.first().map_or(0, |first| first.0);
    let open = (0..side).filter(|&height| given.iter().all(|layer| layer.0 != height));
    let Some(height) = open.min_by_key(|height| height.abs_diff(start)) else {
        return visit(given.iter().sorted_unstable().map(|layer| layer.1.clone()).collect());
    };
    each_layer(&allowed_at(side, height, given), &mut |layer| {
        given.push((height, layer.to_vec()));
        each_cube(side, given, visit);
        given.pop();
    });
}

/// Every full cube, in order, with no use of symmetry or tightness.
pub(super) fn all_cubes(side: usize) -> Vec<Cube> {
    let mut cubes = Vec::new();
    each_cube(side, &mut Vec::new(), &mut |layers| cubes.push(Cube::from_layers(side, &layers)));
    cubes.sort_unstable();
    cubes
}

pub(super) fn is_tight(layer: &[u8], reach: usize) -> bool {
    let (last, queens) = (layer.len() - 1, layer.iter().map(|&at| usize::from(at)).enumerate());
    let falling = queens.clone().filter(|&(row, column)| row.abs_diff(column) <= reach);
    let rising = queens.filter(|&(row, column)| last.abs_diff(row + column) <= reach);
    falling.count() == 2 * reach + 1 && rising.count() == 2 * reach + 1
}

/// A layer under four quarter turns, each also mirrored.
fn images(layer: &[u8]) -> Vec<Columns> {
    let last = layer.len() as u8 - 1;
    let mut images = Vec::with_capacity(8);
    let mut current = layer.to_vec();
    for _ in 0..4 {
        let mut turned = current.clone();
        (0..).zip(&current).for_each(|(row, &column)| turned[usize::from(column)] = last - row);
        images.push(current.iter().map(|column| last - column).collect());
        images.push(std::mem::replace(&mut current, turned));
    }
    images
}

/// The image that is least when rows are compared from the middle outwards, upper row first.
pub(super) fn canonical(layer: &[u8]) -> Columns {
    let mut rows: Vec<usize> = (0..layer.len()).collect();
    rows.sort_by_key(|row| row.abs_diff(layer.len() / 2));
    let compare = |a: &Columns, b: &Columns| {
        rows.iter().map(|&row| a[row]).cmp(rows.iter().map(|&row| b[row]))
    };
    images(layer).into_iter().min_by(compare).unwrap_or_default()
}

/// The height of the middle of the lowest three tight layers in a row.
fn anchor_height(layers: &[Columns], reach: usize) -> Option<usize> {
    (1..layers.len() - 1)
        .find(|&height| layers[height - 1..=height + 1].iter().all(|layer| is_tight(layer, reach)))
}

/// The unit that a full cube belongs to.
pub(super) fn unit_of(cube: &Cube, reach: usize) -> Option<u64> {
    if cube.side() < plan::LEAST_ANCHORED_SIDE {
        return Some(0);
    }
    let layers = cube.layers();
    let anchor = &layers[anchor_height(&layers, reach)?];
    Some(plan::unit_of(&canonical(anchor), plan::units(cube.side())))
}

/// What one canonical anchor leads to.
pub(super) fn search_anchor(anchor: &[u8], reach: usize) -> Findings {
    let side = anchor.len();
    let mut neighbours: Vec<Columns> = Vec::new();
    each_layer(&allowed_at(side, 1, &[(0, anchor.to_vec())]), &mut |layer| {
        neighbours.extend(is_tight(layer, reach).then(|| layer.to_vec()));
    });
    let (mut triples, mut cubes) = (0, Vec::new());
    for (index, first) in neighbours.iter().enumerate() {
        let allowed = allowed_at(side, 2, &[(0, first.clone())]);
        let fits = |layer: &&Columns| {
            layer.iter().zip(&allowed).all(|(column, row)| row >> column & 1 == 1)
        };
        for second in neighbours[..index].iter().filter(fits) {
            triples += 1;
            for (lower, upper) in [(first, second), (second, first)] {
                cubes.extend(cubes_anchored_on([lower, anchor, upper], reach));
            }
        }
    }
    let cubes = cubes.into_iter().sorted_unstable().dedup().collect();
    Findings { anchors: 1, neighbours: neighbours.len() as u64, triples, cubes }
}

/// The cubes whose lowest tight triple is this one, and their images, some perhaps twice.
fn cubes_anchored_on([lower, anchor, upper]: [&[u8]; 3], reach: usize) -> Vec<Cube> {
    let side = anchor.len();
    let mut cubes = Vec::new();
    for height in 1..side - 1 {
        let given = [(height, anchor), (height - 1, lower), (height + 1, upper)];
        let mut given = Vec::from(given.map(|(height, layer)| (height, layer.to_vec())));
        each_cube(side, &mut given, &mut |layers| {
            if anchor_height(&layers, reach) == Some(height) {
                let images = Vec::from_iter(layers.iter().map(|layer| images(layer)));
                let image = |which: usize| Vec::from_iter(images.iter().map(|all| &all[which]));
                cubes.extend((0..8).map(|which| Cube::from_layers(side, &image(which))));
            }
        });
    }
    cubes
}
