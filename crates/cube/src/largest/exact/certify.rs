//! The search as a proof for VeriPB that no placement is larger than a known one.
//!
//! | The search | The proof |
//! | --- | --- |
//! | A branch stands for its orbit | `red`: a queen on another cell of the orbit implies one on this, with a symmetry as the witness |
//! | A clique holds one queen | `pbc`: if it had two, unit propagation would empty each of its cells |
//! | MaxSAT reasoning | `pbc`: if the cliques all had a queen, unit propagation would fail |
//! | The bound cuts | `pol`: the cover, against the objective |
//! | The linear program's bound | `pol`: all images of its cliques, each times its share of the price |
//!
//! A `red` must hold for all that has been derived, which a single clique does not. So a node's
//! cliques are derived only after its branches, and dropped with it.

use itertools::Itertools;
use queens_board::{Answer, Error, Result, Status, bail};
use queens_certificate::{Certificate, Conclusion, Log, Text, put_cell};
use queens_general::set::Set;
use queens_job::Control;

use super::MAX_WORDS;
use super::graph::Graph;
use crate::largest::cover::Cover;
use crate::largest::orbits::{Images, Stabilizer};
use crate::space::Space;

/// Cliques with their prices, of which each cell must have some.
type Priced = Vec<(Box<[u16]>, u128)>;

/// Certifies an answer, and cuts it back to what the proof shows: if it was stopped, or the control
/// stops the proof, the bound is that of the cover, or else of the lines or the blocks.
pub(in crate::largest) fn publish(
    certificate: Certificate,
    space: Space,
    cover: Option<Cover>,
    answer: &mut Answer,
    control: &Control,
) -> Result<()> {
    let best =
        answer.placement.as_ref().ok_or_else(|| Error::self_check("a search has no placement"))?;
    control.begin_stage("writing the proof", 0, 0);
    let (cliques, mut bound) = match cover {
        Some(cover) => (spread(&space, &cover), cover.bound),
        None => plain_cover(&space),
    };
    let names = Vec::from_iter((0..space.cells).map(|cell| {
        let mut name = Text::default();
        put_cell(&mut name, &space.point(cell).map(|x| x + 1)[..space.dim]);
        name
    }));
    let (size, mut proved) = (best.queens.len(), None);
    if answer.status == Status::Optimal && size < bound {
        proved = match space.cells.div_ceil(64) {
            ..=4 => refute_more::<4>(&certificate, space, &names, size, control),
            _ => refute_more::<MAX_WORDS>(&certificate, space, &names, size, control),
        }?;
        bound = if proved.is_some() { size } else { bound };
    }
    let log = proved.map_or_else(|| add_up(&certificate, &cliques, &names), Ok)?;
    let [lower, upper] = [bound, size].map(|queens| format!("-{queens}"));
    certificate.publish(log, Conclusion::Bounds(&lower, Some((best, &upper))))?;
    answer.status = if bound == size { Status::Optimal } else { Status::Stopped };
    *answer = answer.clone().at_most(bound);
    Ok(())
}

/// Shares each price out among its clique's images, whose number divides that of the symmetries.
fn spread(space: &Space, cover: &Cover) -> Priced {
    let symmetries: u128 = (1..=space.dim as u128).map(|axis| 2 * axis).product();
    let all = cover.cliques.iter().flat_map(|(clique, price)| {
        let mut images = Images::default();
        images.insert(space, clique, usize::MAX);
        let share = price * symmetries / images.0.len() as u128;
        images.0.into_iter().map(move |image| (image, share))
    });
    all.sorted_unstable().collect()
}

/// The lines along the last axis, or the blocks of 2×2×…×2 cells if those are fewer, and their number.
fn plain_cover(space: &Space) -> (Priced, usize) {
    let by = |key: &dyn Fn(u32) -> u32| {
        let (mut cells, key) =
            (Vec::from_iter(0..space.cells as u16), |cell: u16| key(cell.into()));
        cells.sort_by_key(|&cell| key(cell));
        Priced::from_iter(cells.chunk_by(|&a, &b| key(a) == key(b)).map(|cells| (cells.into(), 1)))
    };
    let (lines, blocks) =
        (by(&|cell| cell / space.side), by(&|cell| space.cell(&space.point(cell).map(|x| x / 2))));
    let bound = blocks.len().min(lines.len());
    (if blocks.len() < lines.len() { blocks } else { lines }, bound)
}

/// The proof that the queens are at most the total of the prices, over the least that a cell costs.
fn add_up(certificate: &Certificate, cliques: &Priced, names: &[Text]) -> Result<Log> {
    let (mut log, mut text, mut costs) =
        (certificate.log()?, Text::default(), vec![0; names.len()]);
    for (label, (clique, price)) in cliques.iter().enumerate() {
        clique.iter().for_each(|&cell| costs[usize::from(cell)] += price);
        at_most_one(&mut text, label, clique.iter().map(|&cell| &names[usize::from(cell)]));
        log.write(&text.take())?;
    }
    let (mut sum, least) = (text.sum(), costs.iter().copied().min().unwrap_or(1));
    for (number, (_, price)) in cliques.iter().enumerate() {
        sum.add_named(label(number), *price);
    }
    // "It is at least 0" takes away what a cell costs beyond the least.
    for (name, cost) in names.iter().zip(costs) {
        sum.add_named(|text| _ = text.append(name), cost - least);
    }
    sum.divide(least).end();
    log.write(&text).map(|()| log)
}

/// Writes the name of a derived constraint.
fn label(number: usize) -> impl Fn(&mut Text) {
    move |text| _ = text.put("@k").number(number)
}

/// Derives, under this label, that the cells of a clique have at most one queen.
fn at_most_one<'a>(text: &mut Text, label: usize, clique: impl Iterator<Item = &'a Text>) {
    let mut steps = Text::default();
    text.put("@k").number(label).put(" pbc");
    for cell in clique {
        text.put(" -1 ").append(cell);
        steps.put("rup 1 ~").append(cell).put(" >= 1;\n");
    }
    text.put(" >= -1 : subproof\n").append(&steps).put("rup >= 1;\nqed;\n");
}

/// The proof that `size` queens are the most, unless the control stops it.
fn refute_more<const WORDS: usize>(
    certificate: &Certificate,
    space: Space,
    names: &[Text],
    size: usize,
    control: &Control,
) -> Result<Option<Log>> {
    let (mut log, graph) = (certificate.log()?, &Graph::<WORDS>::new(space));
    let assumption = certificate.assume_below(&mut log, -(size as i128))?;
    let names = Vec::from_iter((0..names.len()).map(|vertex| &names[graph.cell(vertex) as usize]));
    let (path, text, limit) = (assumption.clause.clone(), Text::default(), assumption.limit);
    let mut walk = ProofWriter { graph, names, control, limit, size, path, text, log };
    if !walk.refute(graph.all(), 0, Some(&Stabilizer::of_nothing(space)))? {
        return Ok(None);
    }
    walk.log.write(&walk.text)?;
    assumption.discharge(&mut walk.log).map(|()| Some(walk.log))
}

struct ProofWriter<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    /// The variable of each vertex.
    names: Vec<&'a Text>,
    control: &'a Control,
    /// The constraint that there are more than `size` queens.
    limit: u64,
    size: usize,
    /// The clause that denies that, or one of the queens so far.
    path: Text,
    text: Text,
    log: Log,
}

impl<const WORDS: usize> ProofWriter<'_, WORDS> {
    /// Derives the path's clause. False if the control stops it first.
    fn refute(
        &mut self,
        mut free: Set<WORDS>,
        queens: usize,
        symmetry: Option<&Stabilizer>,
    ) -> Result<bool> {
        if queens > self.size {
            bail!(SelfCheck, "the proof found a placement that the search missed");
        }
        let (graph, length) = (self.graph, self.path.len());
        let (mut cliques, mut refuted) = (Vec::new(), Vec::new());
        let note = |vertex, spent| refuted.push((vertex, spent));
        let branches = graph.unavoidable(free, self.size + 1 - queens, &mut cliques, note);
        self.text.level(queens + 1);
        while let Some(vertex) = (branches & free).last() {
            free.remove(vertex);
            let left = free - graph.attacks[vertex];
            if let Some(symmetry) = symmetry {
                free = free - self.stand_for_orbit(vertex, free, symmetry);
            }
            self.path.put(" 1 ~").append(self.names[vertex]);
            let narrower = symmetry.and_then(|symmetry| symmetry.fixing(&graph.points[vertex]));
            if !self.refute(left, queens + 1, narrower.as_ref())? {
                return Ok(false);
            }
            self.path.truncate(length);
        }
        self.cover(&cliques, &refuted);
        self.text.backtrack(&self.path, queens);
        if self.text.len() < 1 << 16 {
            return Ok(true);
        }
        self.log.write(&self.text.take()).map(|()| !self.control.is_stopped())
    }

    /// Derives that each other free cell of a vertex's orbit implies the vertex, and returns them.
    fn stand_for_orbit(
        &mut self,
        vertex: usize,
        free: Set<WORDS>,
        symmetry: &Stabilizer,
    ) -> Set<WORDS> {
        let Self { graph, names, text, path, .. } = self;
        let Graph { points, space, vertex_of_cell, .. } = graph;
        let orbit = graph.orbit(symmetry, vertex, free);
        for other in orbit.iter() {
            text.put("red").append(path).put(" 1 ~").append(names[other]);
            text.put(" 1 ").append(names[vertex]).put(" >= 1 :");
            let motion = symmetry.motion(&points[vertex], &points[other]);
            for (from, point) in points.iter().enumerate() {
                let to = vertex_of_cell[space.cell(&motion.apply(point, space.side)) as usize];
                if to != from {
                    text.put(" ").append(names[from]).put(" ").append(names[to]);
                }
            }
            text.put(";\n");
        }
        orbit
    }

    /// Derives that the cliques and the refuted vertices hold no more queens than there are
    /// cliques, and adds that to the limit. Each vertex has spent the next so many cliques.
    fn cover(&mut self, cliques: &[Set<WORDS>], refuted: &[(usize, usize)]) {
        let Self { names, text, .. } = self;
        for (label, clique) in cliques.iter().enumerate() {
            at_most_one(text, label, clique.iter().map(|vertex| names[vertex]));
        }
        let (mut start, mut groups) = (0, Vec::new());
        for &(vertex, spent) in refuted {
            let group = start..start + spent;
            let cells = cliques[group.clone()].iter().flat_map(Set::iter).chain([vertex]);
            text.put("@k").number(cliques.len() + start).put(" pbc");
            cells.for_each(|cell| _ = text.put(" -1 ").append(names[cell]));
            text.put(" >= -").number(spent).put(" : subproof\n");
            // Were there one queen more, the vertex and each clique would have one.
            for (age, own) in (1..).zip(group.start..=group.end) {
                let mut sum = text.sum();
                sum.add_recent(age);
                let others = group.clone().filter(|&other| other != own);
                others.for_each(|other| _ = sum.add_named(label(other), 1));
                sum.end();
            }
            text.put("rup >= 1;\nqed;\n");
            groups.push(cliques.len() + start);
            start = group.end;
        }
        let mut sum = text.sum();
        sum.add(self.limit, 1);
        groups.extend(start..cliques.len());
        groups.into_iter().for_each(|own| _ = sum.add_named(label(own), 1));
        sum.end();
    }
}
