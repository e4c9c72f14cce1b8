//! Finds p points of the plane modulo a prime p, with one on each line of some directions.
//!
//! The directions are the vertical one, and some slopes. The search branches on the line with the
//! fewest free points. To see them all at once it keeps a copy of the plane for each direction,
//! with a word for each line:
//!
//! | Direction | The line of (u, w) | Its bit |
//! | --- | --- | --- |
//! | Vertical | u | w |
//! | Slope s | w − s·u | u |
//!
//! In each copy, the points that a point attacks are those that the origin attacks, moved by so
//! many words and rotated by so many bits. So a node is one pass over the words.

use std::collections::BTreeSet;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use queens_job::Control;
use queens_job::simd::{bits, vectorized};

/// (u, w)
pub(super) type Point = [usize; 2];

pub(super) struct Plane {
    /// A prime below 64.
    pub(super) side: usize,
    pub(super) slopes: Vec<usize>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Graphs {
    /// The solutions, each as the w of every u.
    pub(super) found: BTreeSet<Vec<u8>>,
    /// The points that were tried.
    pub(super) nodes: u64,
}

impl Graphs {
    fn add(&mut self, points: &[Point]) {
        let mut graph = vec![0; points.len()];
        points.iter().for_each(|&[u, w]| graph[u] = w as u8);
        self.found.insert(graph);
    }
}

/// A line's key is its free points times 2¹⁶, plus its word's index, plus this if it is taken.
const TAKEN: u64 = 1 << 32;

impl Plane {
    fn directions(&self) -> usize {
        self.slopes.len() + 1
    }

    /// A point's line and bit in a direction, of which 0 is the vertical.
    fn place_of(&self, direction: usize, [u, w]: Point) -> [usize; 2] {
        match direction {
            0 => [u, w],
            _ => [(w + (self.side - self.slopes[direction - 1]) * u) % self.side, u],
        }
    }

    fn point_at(&self, direction: usize, [line, bit]: [usize; 2]) -> Point {
        match direction {
            0 => [line, bit],
            _ => [bit, (line + self.slopes[direction - 1] * bit) % self.side],
        }
    }

    fn share_line(&self, a: Point, b: Point) -> bool {
        (0..self.directions()).any(|way| self.place_of(way, a)[0] == self.place_of(way, b)[0])
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.side).flat_map(|u| (0..self.side).map(move |w| [u, w]))
    }

    /// The solutions that hold the seed. They are not all if the control has stopped.
    pub(super) fn search(&self, seed: &[Point], control: &Control) -> Graphs {
        let mut search = WordSearch::new(self, seed, control);
        search.extend(0);
        search.graphs
    }

    /// The same search on a list of the free points, which are at first those that pass a test.
    pub(super) fn search_plainly(
        &self,
        seed: &[Point],
        is_free: impl Fn(&Point) -> bool,
        control: &Control,
    ) -> Graphs {
        let lines_of = |point| {
            (0..self.directions()).map(move |way| way * self.side + self.place_of(way, point)[0])
        };
        let lines = self.points().map(|point| lines_of(point).collect()).collect();
        let (points, graphs) = Default::default();
        let mut search = PlainSearch { plane: self, seed, control, lines, points, graphs };
        search.extend(&Vec::from_iter(self.points().filter(is_free)));
        search.graphs
    }
}

struct WordSearch<'a> {
    plane: &'a Plane,
    seed: &'a [Point],
    control: &'a Control,
    /// The words of a direction: the side, rounded up to whole vectors.
    stride: usize,
    /// For each number of points, direction and line, the free points.
    free: Vec<u64>,
    /// For each direction, the points that the origin attacks. The lines come twice, so that a
    /// slice of them is a shift.
    attacks: Vec<[u64; 128]>,
    /// For each direction and line, its key without the free points. Padding counts as taken.
    tags: Vec<u64>,
    /// For each point and direction, its line and its bit.
    places: Vec<[u8; 2]>,
    points: Vec<Point>,
    graphs: Graphs,
}

impl<'a> WordSearch<'a> {
    fn new(plane: &'a Plane, seed: &'a [Point], control: &'a Control) -> Self {
        let (side, directions) = (plane.side, plane.directions());
        let stride = side.next_multiple_of(8);
        let mut attacks = vec![[0; 128]; directions];
        let mut places = Vec::with_capacity(side * side * directions);
        for point in plane.points() {
            let is_attacked = plane.share_line([0, 0], point);
            for (direction, attacks) in attacks.iter_mut().enumerate() {
                let [line, bit] = plane.place_of(direction, point);
                places.push([line as u8, bit as u8]);
                attacks[line] |= u64::from(is_attacked) << bit;
                attacks[line + side] = attacks[line];
            }
        }
        let words = directions * stride;
        let tag = |word: usize| word as u64 + if word % stride < side { 0 } else { TAKEN };
        let (free, tags) =
            (vec![(1 << side) - 1; (side + 1) * words], (0..words).map(tag).collect());
        let (points, graphs) = Default::default();
        Self { plane, seed, control, stride, free, attacks, tags, places, points, graphs }
    }

    /// Tries each free point of a line, or else the seed's next.
    fn extend(&mut self, word: usize) {
        let (plane, depth) = (self.plane, self.points.len());
        if depth == plane.side {
            return self.graphs.add(&self.points);
        } else if depth < 8 && self.control.is_stopped() {
            return;
        }
        let (word, allowed) = self.seed.get(depth).map_or((word, u64::MAX), |&[u, w]| (u, 1 << w));
        let (direction, line) = (word / self.stride, word % self.stride);
        for bit in bits(self.free[depth * self.tags.len() + word] & allowed) {
            let point = plane.point_at(direction, [line, bit]);
            self.graphs.nodes += 1;
            let best = vectorized!(self.control.engine, simd => self.place(simd, point));
            if best >> 16 > 0 {
                self.points.push(point);
                self.toggle_lines(point);
                self.extend(best as usize % (1 << 16));
                self.toggle_lines(point);
                self.points.pop();
            }
        }
    }

    fn toggle_lines(&mut self, [u, w]: Point) {
        let directions = self.attacks.len();
        let places = &self.places[(u * self.plane.side + w) * directions..][..directions];
        for (direction, &[line, _]) in places.iter().enumerate() {
            self.tags[direction * self.stride + usize::from(line)] ^= TAKEN;
        }
    }

    /// Fills in the next level of `free`, and returns the least key.
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, [u, w]: Point) -> u64 {
        let (side, stride, words) = (self.plane.side, self.stride, self.tags.len());
        let directions = self.attacks.len();
        let places = &self.places[(u * side + w) * directions..][..directions];
        let (before, after) = self.free[self.points.len() * words..].split_at_mut(words);
        let mut best = u64x8::splat(simd, u64::MAX);
        for (direction, &[line, bit]) in places.iter().enumerate() {
            let (line, left, start) = (usize::from(line), u32::from(bit), direction * stride);
            let right = side as u32 - left;
            let attacks = self.attacks[direction][side - line..][..stride].as_chunks::<8>().0;
            let before = before[start..][..stride].as_chunks::<8>().0;
            let after = after[start..][..stride].as_chunks_mut::<8>().0;
            let tags = self.tags[start..][..stride].as_chunks::<8>().0;
            // The point's own line is the only open one that it empties for a good reason.
            let own = u64x8::splat(simd, (start + line) as u64);
            for (((attacks, before), after), tags) in
                attacks.iter().zip(before).zip(after).zip(tags)
            {
                let attacks = u64x8::load_array_ref(simd, attacks);
                let free =
                    u64x8::load_array_ref(simd, before) & !(attacks << left | attacks >> right);
                free.store_array(after);
                let key = free.count_ones() << 16 | u64x8::load_array_ref(simd, tags);
                best = key.simd_eq(own).select(best, best.min(key));
            }
        }
        best.reduce_min()
    }
}

struct PlainSearch<'a> {
    plane: &'a Plane,
    seed: &'a [Point],
    control: &'a Control,
    /// For each point, the numbers of its lines.
    lines: Vec<Vec<usize>>,
    points: Vec<Point>,
    graphs: Graphs,
}

impl PlainSearch<'_> {
    fn lines_of(&self, [u, w]: Point) -> &[usize] {
        &self.lines[u * self.plane.side + w]
    }

    fn extend(&mut self, free: &[Point]) {
        let mut counts = vec![0; self.plane.directions() * self.plane.side];
        free.iter().flat_map(|&point| self.lines_of(point)).for_each(|&line| counts[line] += 1);
        let taken = self.points.iter().flat_map(|&point| self.lines_of(point));
        taken.for_each(|&line| counts[line] = usize::MAX);
        let line = (0..counts.len()).min_by_key(|&line| counts[line]).unwrap_or(0);
        if self.points.len() == self.plane.side {
            return self.graphs.add(&self.points);
        } else if counts[line] == 0 || self.control.is_stopped() {
            return;
        }
        let given = self.seed.get(self.points.len());
        for &point in free {
            if given.map_or(self.lines_of(point).contains(&line), |&given| given == point) {
                let is_clear = |other: &Point| {
                    self.lines_of(point).iter().zip(self.lines_of(*other)).all(|(a, b)| a != b)
                };
                let left: Vec<Point> = free.iter().copied().filter(is_clear).collect();
                self.graphs.nodes += 1;
                self.points.push(point);
                self.extend(&left);
                self.points.pop();
            }
        }
    }
}
