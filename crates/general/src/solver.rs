//! Counts, lists and finds the placements of a graph.

use queens_board::{Result, Status};
use queens_job::count::scattered;
use queens_job::{Batching, Control, Options, Outbox, Tally, Workload};
use queens_problem::{Count, Problem};

use super::graph::{Graph, Node};
use super::kernel::{self, Kernel, Order};
use super::plain;
use super::plan::{self, Part};

/// The placements of a full batch.
const BATCH: usize = 512;
/// A poll of the kernel counts as so many steps of a list.
const STEPS_OF_A_POLL: u32 = 2048;
/// A list is cut into about this many pieces of work at most.
const LIST_PIECES: usize = 4096;
/// The polls of one short try at finding a placement.
const POLLS_OF_A_PROBE: u64 = 4;

pub(super) struct Solver<'a> {
    graph: &'a Graph,
    kernel: Box<dyn Kernel + 'a>,
    /// Whether only the first placement of each class is wanted.
    unique: bool,
}

impl<'a> Solver<'a> {
    pub(super) fn new(graph: &'a Graph, unique: bool) -> Self {
        Self { graph, kernel: kernel::compile(graph), unique }
    }

    pub(super) fn count(
        &self,
        problem: Problem,
        is_refuted: bool,
        options: &Options,
        control: &Control,
    ) -> Result<Count> {
        let Graph { spots, pieces, .. } = *self.graph;
        let bytes = plan::wanted_units(self.graph) * (256 + spots / 8 + 8 * pieces.min(64));
        let bytes = (bytes + spots * spots / 2) as u64;
        // The plan takes most of that, so it is refused before the plan is made.
        control.spare_memory(bytes, &format!("`{problem}`"))?;
        let parts = plan::units(self.graph, &*self.kernel);
        let units = parts.len().max(1) as u64;
        let worker = |unit, control: &Control| {
            let mut tally = Tally::default();
            if let Some(part) = parts.get(scattered(unit, units) as usize).filter(|_| !is_refuted) {
                self.add_part(part, options.is_audit(), control, &mut tally);
            }
            Ok((!control.is_stopped()).then_some(tally))
        };
        problem.count(Workload::new(plan::NAME, units, bytes), options, control, &worker)
    }

    /// Every step adds less than 2⁶⁴, so no sum can overflow.
    fn add_part(&self, part: &Part, is_audit: bool, control: &Control, sum: &mut Tally) {
        if part.symmetries != 0 && self.graph.missing(&part.node).0 > 0 {
            let parts = part.split(self.graph, &*self.kernel);
            let parts = parts.iter().take_while(|_| !control.is_stopped());
            return parts.for_each(|part| self.add_part(part, is_audit, control, sum));
        }
        let Tally { count, path, .. } = match is_audit {
            true => plain::count(self.graph, &part.node, control),
            false => Tally::of(self.kernel.count(&part.node, control)),
        };
        sum.count.0 += count.0 * if self.unique { 1 } else { u128::from(part.weight) };
        sum.path = path;
    }

    /// Hands `visit` what `build` makes of each placement's sorted spots, until it returns false.
    /// The order does not depend on the threads.
    pub(super) fn list<T: Send>(
        &self,
        order: Order,
        control: &Control,
        build: &(dyn Fn(&[usize]) -> Result<T> + Sync),
        visit: &mut dyn FnMut(Vec<T>) -> bool,
    ) -> Result<Status> {
        let search = |start, mut out: Outbox<T>| {
            let is_whole = self.walk(&start, order, out.control, &mut |found| match found {
                Some(spots) => out.push(build(spots)) && out.step(0),
                None => out.step(STEPS_OF_A_POLL),
            });
            out.hand_over() && is_whole
        };
        Batching { width: 1, placements: BATCH }.list(control, self.starts(order), search, visit)
    }

    /// The first nodes of a list's search, in order.
    fn starts(&self, order: Order) -> impl Iterator<Item = Node> + Send {
        let mut stack = vec![(self.graph.root(), LIST_PIECES)];
        std::iter::from_fn(move || {
            loop {
                let (node, share) = stack.pop()?;
                if share <= 1 || self.graph.missing(&node).0 <= 6 {
                    return Some(node);
                }
                if let Some(branch) = self.kernel.branch(&node, order) {
                    let children = plan::children(self.graph, &node, &branch);
                    let share = share / children.len();
                    stack.extend(children.into_iter().rev().map(|child| (child, share)));
                }
            }
        })
    }

    /// The kernel's walk, over the sorted placements that are wanted, until the control stops.
    fn walk(
        &self,
        node: &Node,
        order: Order,
        control: &Control,
        visit: &mut kernel::Visitor,
    ) -> bool {
        let mut sorted = Vec::new();
        self.kernel.walk(node, order, control, &mut |found| {
            let Some(spots) = found else { return !control.is_stopped() && visit(None) };
            spots.clone_into(&mut sorted);
            sorted.sort_unstable();
            self.unique && !self.graph.leads_its_class(&sorted) || visit(Some(&sorted))
        })
    }

    /// Up to `most` placements, and whether the search ended before the control stopped it.
    ///
    /// An early wrong choice can cost an exhaustive search very long. So each round makes as many
    /// steps in short random probes as in that search, and twice as many as the last round.
    pub(super) fn find(&self, most: usize, control: &Control) -> (Vec<Vec<usize>>, bool) {
        let (root, mut found) = (self.graph.root(), Vec::new());
        let mut is_settled_by = |(order, mut polls): (Order, u64)| {
            let is_exhausted = self.walk(&root, order, control, &mut |spots| {
                polls -= u64::from(spots.is_none());
                let new = spots.map(<[usize]>::to_vec).filter(|spots| !found.contains(spots));
                found.extend(new);
                polls > 0 && found.len() < most
            });
            is_exhausted || found.len() >= most
        };
        control.begin_stage("searching", 0, 0);
        let tries = (0..60).flat_map(|round| {
            let seeds = (1 << round)..(2 << round);
            let probes = seeds.map(|seed| (Order::Shuffled(seed), POLLS_OF_A_PROBE));
            std::iter::once((Order::Decided, POLLS_OF_A_PROBE << round)).chain(probes)
        });
        let is_settled = tries.take_while(|_| !control.is_stopped()).any(&mut is_settled_by);
        (found, is_settled)
    }
}
