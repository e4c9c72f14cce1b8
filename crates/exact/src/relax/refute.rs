//! The search as a proof for VeriPB that nothing lies within a limit.
//!
//! | The search | The proof |
//! | --- | --- |
//! | A bound that cuts | `pol`: the limit, plus each constraint times its price. The coefficients of the sum are the reduced costs, so unit propagation removes the same cells |
//! | A forced piece | Nothing: unit propagation finds it too |
//! | The first side of a split is dead | `rup`: not all of the decisions on the path hold. That clause then implies the second side |
//! | A split on a sum | `red`: the new variable `sum_K` implies one side, and its negation the other. K counts the sums on the path, so the name is free again when the subtree is dropped |
//! | A finished subtree | `wiplvl` drops its sums |
//! | The root of a long search without costs | [Short lines](Square::shorten_lines), over its cells alone |
//!
//! The search takes a piece that is alone on its diagonals for a queen, and the proof leaves its
//! kind open. So with rooks a sum takes each placed piece's cost from its whole row.

use std::sync::Arc;

use queens_board::{Result, bail};
use queens_certificate::{Id, Log, Square, Text};
use queens_job::{Control, threads};

use super::branch::{Brancher, Purpose};
use super::node::{COLUMN, DIAGONALS, Decision, Node, ROW};
use super::root::{self, Quota, Scale, Spot};
use super::sums::{self, Sum, Sums};
use super::trace::Step;

/// A side of a split under this many first sides is a thread's to refute.
const SHARED_DEPTH: usize = 3;
/// After so many steps, short lines save the checker more than they cost it.
const LONG_WALK: usize = 200;
/// A thread hands over its text in pieces of about this size.
const CHUNK_BYTES: usize = 1 << 17;

/// That no solution on some spots is within a limit, where some literals hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Refutation<'a> {
    /// The constraints, over the kinds of pieces.
    pub(crate) square: &'a Square,
    pub(crate) spots: &'a [Spot],
    pub(crate) quota: Quota,
    /// The limit and the constraint that states it, unless the costs are all 0.
    pub(crate) limit: Option<(i128, Id)>,
    /// The negations of the literals, as the terms of a clause. By unit propagation the literals
    /// must leave only these spots.
    pub(crate) clause: &'a Text,
    /// Whether to split on sums too, where there can be any.
    pub(crate) has_sums: bool,
}

impl Refutation<'_> {
    /// Derives the clause. False if the control stops it first.
    pub(crate) fn write(&self, log: &mut Log, control: &Control) -> Result<bool> {
        match self.quota.rooks {
            0 => self.write_with::<0>(log, control),
            _ => self.write_with::<1>(log, control),
        }
    }

    /// The walk from the root, with that node's bounds written.
    fn begin<const ROOKS: usize>(&self, control: &Control) -> Walk<'_, ROOKS> {
        let mut top = Walk::<ROOKS>::new(self, self.clause.clone(), 1, control);
        let (all, limit) = (0..self.spots.len() as u32, self.limit.map_or(0, |limit| limit.0));
        let mut sums =
            Sums::on(self.spots, top.brancher.purpose).filter(|_| self.has_sums && ROOKS == 0);
        // To check a node takes far longer than Newton's method, so that pays on small nodes too.
        sums.iter_mut().for_each(|sums| sums.policy.least_entropy = 0.0);
        let sums = sums.map(Arc::new);
        let root =
            root::node(self.spots, all, sums, self.quota, limit, top.scale).filter(|_| limit >= 0);
        top.text.level(1);
        top.next = root.and_then(|mut root| {
            top.brancher.warm_up(&mut root, top.limit, control).then_some(root)
        });
        top.write_trace(None);
        top
    }

    fn write_with<const ROOKS: usize>(&self, log: &mut Log, control: &Control) -> Result<bool> {
        let (mut top, mut is_done) = (self.begin::<ROOKS>(control), false);
        if self.limit.is_none() && self.quota == Quota::queens(self.quota.rows) {
            // A walk that turns out to be long starts again.
            for _ in (0..LONG_WALK).take_while(|_| !control.is_stopped()) {
                is_done = is_done || !top.step()?;
            }
            if !is_done {
                top = self.begin(control);
                top.shorten_lines();
            }
        }
        let has_short_lines = top.has_short_lines;
        let parts = std::iter::from_fn(|| {
            while !is_done && (top.next.is_none() || top.seconds.len() < SHARED_DEPTH) {
                match top.step() {
                    Ok(has_more) => is_done = !has_more,
                    Err(error) => return Some(Err(error)),
                }
                if top.text.len() > CHUNK_BYTES {
                    return Some(Ok((top.text.take(), None)));
                }
            }
            let below = top.next.take().map(|node| (node, top.path.clone()));
            (!is_done || top.text.len() > 0).then(|| Ok((top.text.take(), below)))
        });
        let produce = |part, control: &Control, emit: &mut dyn FnMut(Result<Text>) -> bool| {
            let (text, node, path) = match part {
                Ok((text, Some((node, path)))) => (text, node, path),
                other => return emit(other.map(|(text, _)| text)),
            };
            let mut walk = Walk::new(self, path, 1 + SHARED_DEPTH, control);
            (walk.next, walk.text, walk.has_short_lines) = (Some(node), text, has_short_lines);
            while !control.is_stopped() {
                match walk.step() {
                    Ok(true) if walk.text.len() < CHUNK_BYTES || emit(Ok(walk.text.take())) => {}
                    Ok(true) => break,
                    ended => return emit(ended.map(|_| walk.text)),
                }
            }
            false
        };
        let consume = |text: Result<Text>| log.write(&text?).map(|()| true);
        let is_finished = threads::stream_in_order(control, parts, produce, consume)?;
        let mut end = Text::default();
        match is_finished {
            true => end.backtrack(self.clause, 0),
            false => end.level(0).put("wiplvl 1;\n"),
        };
        log.write(&end).map(|()| is_finished)
    }
}

/// A depth-first search that writes down why each node is dead.
struct Walk<'a, const ROOKS: usize> {
    task: &'a Refutation<'a>,
    brancher: Brancher<ROOKS>,
    scale: Scale,
    limit: i64,
    /// The node to prune and split, or `None` if the last was dead.
    next: Option<Node<ROOKS>>,
    /// The second sides that are left, each with the length of its path.
    seconds: Vec<(Node<ROOKS>, usize)>,
    /// The clause that denies the first sides on the way here.
    path: Text,
    /// The level of the proof while no second side is left.
    level: usize,
    text: Text,
    has_short_lines: bool,
}

impl<'a, const ROOKS: usize> Walk<'a, ROOKS> {
    fn new(task: &'a Refutation, path: Text, level: usize, control: &Control) -> Self {
        let limit = task.limit.map_or(0, |(limit, _)| limit);
        let purpose = root::purpose_within(task.spots, Purpose::Prove, limit);
        let (mut brancher, scale) =
            (Brancher::new(purpose, control.engine), Scale::shortest(limit));
        brancher.pruner.trace = Some(Vec::new());
        let (limit, (next, seconds, text, has_short_lines)) =
            (scale.down(limit), Default::default());
        Self { task, brancher, scale, limit, next, seconds, path, level, text, has_short_lines }
    }

    /// From here on, bounds are sums of lines over the next node's cells alone.
    fn shorten_lines(&mut self) {
        let cells = self.next.iter().flat_map(|node| &node.cells);
        let cells = Vec::from_iter(cells.map(|cell| self.task.cell(cell.spot)));
        self.path = self.task.square.shorten_lines(&mut self.text, &self.path, &cells);
        self.has_short_lines = true;
    }

    /// Splits a node or backtracks. False once unit propagation refutes the path it began with.
    fn step(&mut self) -> Result<bool> {
        let Some(mut node) = self.next.take() else {
            let Some((second, length)) = self.seconds.pop() else { return Ok(false) };
            self.text.backtrack(&self.path, self.level + self.seconds.len());
            self.path.truncate(length);
            self.next = Some(second);
            return Ok(true);
        };
        let is_alive = self.brancher.prune(&mut node, self.limit);
        let sides = if is_alive && !node.is_solved() {
            self.brancher.sides(&mut node, self.limit)
        } else {
            let cost = node.placed.iter().map(|&spot| self.task.spots[spot as usize].cost);
            if is_alive && cost.sum::<i128>() <= self.task.limit.map_or(0, |(limit, _)| limit) {
                bail!(SelfCheck, "the proof found a solution that the search missed");
            }
            None
        };
        self.write_trace(Some(&node));
        if let Some([(decision, first), (_, second)]) = sides {
            self.seconds.push((second, self.path.len()));
            let owner = if decision == Decision::Sum { &first } else { &node };
            if decision == Decision::Sum {
                self.task.define_last_sum(&mut self.text, owner);
            }
            self.task.deny(&mut self.path, owner, decision);
            self.text.level(self.level + self.seconds.len());
            self.next = Some(first);
        }
        self.brancher.recycle(node);
        Ok(true)
    }

    /// The decisions in the trace are those of `node`.
    fn write_trace(&mut self, node: Option<&Node<ROOKS>>) {
        let Self { task, text, path, .. } = self;
        let Refutation { square, spots, limit, .. } = task;
        // Either the costs are scaled up to the prices, or the prices to the costs.
        let [of_costs, of_prices] =
            [self.scale.shift, -self.scale.shift].map(|by| 1i128 << by.max(0));
        let mut trace = self.brancher.pruner.trace.take().unwrap_or_default();
        for steps in trace.split_inclusive(|step| matches!(step, Step::End { .. } | Step::Dead(_)))
        {
            let rook_price = match (steps.last(), node) {
                (Some(&Step::Dead(decision)), Some(node)) => {
                    task.deny(text.put("rup").append(path), node, decision);
                    text.put(" >= 1;\n");
                    continue;
                }
                (Some(&Step::End { rook_price }), _) => rook_price,
                _ => continue,
            };
            let mut sum = text.sum();
            for &step in steps {
                match step {
                    Step::Line { spot, family, times } => {
                        let Some(line) = square.line(task.cell(spot), family) else { continue };
                        let half = line + Id::from(times < 0);
                        let put = |text: &mut Text| match self.has_short_lines {
                            true => Square::put_short_line(text, half),
                            false => _ = text.number(half),
                        };
                        sum.add_named(put, times.unsigned_abs().into());
                    }
                    Step::Rook { spot, family, times } => {
                        if let Some(rule) = square.rook_rule(task.cell(spot), family) {
                            sum.add(rule, times.into());
                        }
                    }
                    Step::Side { index, is_upper, times } => {
                        sum.add_named(|text| put_side(text, index, is_upper), times as u128);
                    }
                    _ => {}
                }
            }
            if let Some(id) = square.rook_count() {
                sum.add_equation(id, (-rook_price).into());
            }
            sum.times(of_prices as u128);
            if let Some((_, limit)) = limit {
                sum.add(*limit, of_costs);
                for step in steps {
                    if let &Step::Placed { spot } = step
                        && let Some(row) = square.line(task.cell(spot), ROW)
                        && square.line(task.cell(spot), DIAGONALS[0]).is_some()
                    {
                        sum.add(row, spots[spot as usize].cost * of_costs);
                    }
                }
            }
            sum.end();
        }
        trace.clear();
        self.brancher.pruner.trace = Some(trace);
    }
}

/// The label of the constraint for one side of a split on a sum.
fn put_side(text: &mut Text, index: usize, is_upper: bool) {
    text.put(if is_upper { "@upper_" } else { "@lower_" }).number(index);
}

/// A node's last sum, and its index.
fn last_sum<const ROOKS: usize>(node: &Node<ROOKS>) -> (usize, &Sum) {
    let last = node.sums.iter().flat_map(|sums| sums.priced()).enumerate().last();
    last.map(|(index, (sum, _))| (index, &**sum)).expect("a side of a split on a sum has that sum")
}

impl Refutation<'_> {
    fn cell(&self, spot: u32) -> (u32, u32) {
        (self.spots[spot as usize].row, self.spots[spot as usize].column)
    }

    fn define_last_sum<const ROOKS: usize>(&self, text: &mut Text, node: &Node<ROOKS>) {
        let (index, sum) = last_sum(node);
        for side in [sum, &sum.opposite()] {
            let (sign, value) = if side.is_upper() { ("", 0) } else { ("~", 1) };
            put_side(text, index, side.is_upper());
            text.put(" red ").put(sign).put("sum_").number(index).put(" ==>");
            for &(number, weight) in &side.weights {
                let (family, cell) = sums::cell_on(number, self.square.side());
                self.square.put_diagonal(text.put(" ").number(weight).put(" "), cell, family);
            }
            text.put(" >= ").number(side.least).put(" : sum_").number(index);
            text.put(" -> ").number(value).put(";\n");
        }
    }

    /// Adds to a clause that a decision on a node does not hold. A sum is the node's own last one.
    fn deny<const ROOKS: usize>(&self, clause: &mut Text, node: &Node<ROOKS>, decision: Decision) {
        let is_positive = matches!(decision, Decision::Use(_) | Decision::Queen(_))
            || decision == Decision::Sum && last_sum(node).1.is_upper();
        clause.put(if is_positive { " 1 ~" } else { " 1 " });
        match decision {
            Decision::Sum => _ = clause.put("sum_").number(last_sum(node).0),
            Decision::Use(index) | Decision::Ban(index) => {
                self.square.put_piece(clause, self.cell(node.cells[index].spot))
            }
            Decision::Queen(line) | Decision::NoQueen(line) => {
                let family = DIAGONALS[usize::from(line >= node.ends[COLUMN + 1])];
                let on_line = node.cells.iter().find(|cell| cell.line(family) == line);
                let spot = on_line.expect("a node has only the lines of its cells").spot;
                self.square.put_diagonal(clause, self.cell(spot), family)
            }
        }
    }
}
