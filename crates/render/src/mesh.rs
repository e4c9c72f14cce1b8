//! Solids as Wavefront OBJ text. Every solid is closed, and its faces wind outwards.

use std::f64::consts::TAU;
use std::fmt::{self, Display, Formatter};

use super::palette::Paint;
use super::scene::short;

/// Right, up and towards the viewer.
pub(super) type Vector = [f64; 3];

/// The rings of a turned solid from the bottom up. Each has a radius, a height, and how much
/// higher every other one of its corners stands.
pub(super) type Profile<'a> = &'a [[f64; 3]];

/// Named objects, each of one material. It prints as OBJ.
#[derive(Default)]
pub(super) struct Mesh(Vec<Object>);

pub(super) struct Object {
    name: String,
    paint: Paint,
    vertices: Vec<Vector>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub(super) fn object(&mut self, name: impl Display, paint: Paint) -> &mut Object {
        let (name, index) = (name.to_string(), self.0.len());
        self.0.push(Object { name, paint, vertices: Vec::new(), triangles: Vec::new() });
        &mut self.0[index]
    }
}

impl Object {
    /// Joins rings of equally many corners and closes both ends. The corners run anticlockwise,
    /// seen from the last ring's end, and the first and last rings must be convex.
    fn loft(&mut self, corners: u32, rings: impl IntoIterator<Item = Vector>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(rings);
        let last = self.vertices.len() as u32 - corners;
        for ring in (first..last).step_by(corners as usize) {
            for corner in 0..corners {
                let (a, b) = (ring + corner, ring + (corner + 1) % corners);
                self.triangles.extend([[a, b, b + corners], [a, b + corners, a + corners]]);
            }
        }
        for corner in 1..corners - 1 {
            self.triangles.push([first, first + corner + 1, first + corner]);
            self.triangles.push([last, last + corner, last + corner + 1]);
        }
    }

    /// A solid around the upright line through a foot, with one corner `phase` turns from the viewer.
    pub(super) fn turn(&mut self, [x, y, z]: Vector, corners: u32, phase: f64, profile: Profile) {
        let rings = profile.iter().flat_map(|&[radius, height, teeth]| {
            (0..corners).map(move |corner| {
                let turns = f64::from(corner) / f64::from(corners) + phase;
                let (sine, cosine) = (TAU * turns).sin_cos();
                let tooth = if corner % 2 == 0 { teeth } else { 0.0 };
                [x + radius * sine, y + height + tooth, z + radius * cosine]
            })
        });
        self.loft(corners, rings);
    }

    /// An upright prism on a regular polygon.
    pub(super) fn prism(&mut self, top: Vector, corners: u32, phase: f64, radius: f64, depth: f64) {
        self.turn(top, corners, phase, &[[radius, -depth, 0.0], [radius, 0.0, 0.0]]);
    }

    /// A square bar between two points, if they differ.
    pub(super) fn bar(&mut self, from: Vector, to: Vector, thickness: f64) {
        let Some(along) = unit([0, 1, 2].map(|axis| to[axis] - from[axis])) else { return };
        let across = unit(cross(along, [0.0, 1.0, 0.0])).unwrap_or([1.0, 0.0, 0.0]);
        let up = cross(along, across);
        let rings = [from, to].into_iter().flat_map(|end| {
            [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|[a, b]| {
                [0, 1, 2]
                    .map(|axis| end[axis] + (a * across[axis] + b * up[axis]) * thickness / 2.0)
            })
        });
        self.loft(4, rings);
    }
}

fn cross(a: Vector, b: Vector) -> Vector {
    [[1, 2], [2, 0], [0, 1]].map(|[i, j]| a[i] * b[j] - a[j] * b[i])
}

fn unit(vector: Vector) -> Option<Vector> {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    (length > 0.0).then(|| vector.map(|part| part / length))
}

impl Display for Mesh {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut first_vertex = 1;
        for object in self.0.iter().filter(|object| !object.vertices.is_empty()) {
            writeln!(f, "o {}\nusemtl {}", object.name, object.paint)?;
            for [x, y, z] in object.vertices.iter().map(|vertex| vertex.map(short)) {
                writeln!(f, "v {x} {y} {z}")?;
            }
            for triangle in &object.triangles {
                let [a, b, c] = triangle.map(|vertex| first_vertex + vertex as usize);
                writeln!(f, "f {a} {b} {c}")?;
            }
            first_vertex += object.vertices.len();
        }
        Ok(())
    }
}

/// A paint's entry in an MTL file.
pub(super) fn material(paint: Paint) -> String {
    let [red, green, blue] = paint.rgb().map(|channel| short(f64::from(channel) / 255.0));
    format!(
        "newmtl {paint}\nKa 0.2 0.2 0.2\nKd {red} {green} {blue}\nKs 0.2 0.2 0.2\nNs 60\nillum 2\n\n"
    )
}
