//! The search: backtracking on bit sets, which branches on the line that is most decided.
//!
//! A line is *live* while it has a free spot. Each piece takes one line of every family, so with k
//! pieces missing:
//!
//! - A family with fewer than k live lines ends the branch.
//! - The lines of the k pieces cost at most k budgets, and at least as much as the k cheapest live
//!   lines of each family. The difference is the *slack*, and a negative one ends the branch.
//! - A dearer line could only replace one of those k. If even replacing the dearest takes more than
//!   the slack, its spots go.
//! - One of those k is *forced* to hold a piece if no other is left, or if the next takes more than
//!   the slack to replace it.
//!
//! Only the triangle has costs. A count does not branch on its last pieces, but adds up set sizes.

use queens_job::Control;
use queens_job::simd::vectorized;

use super::graph::{Graph, MAX_FAMILIES, Node};
use super::set::{Set, Spots};

pub(super) const STEPS_BETWEEN_POLLS: u32 = 1024;

/// Which spots a search tries next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The first, so that placements come in lexicographic order.
    Reading,
    /// Those of the most decided line.
    Decided,
    /// The same, from a spot that this seed picks.
    Shuffled(u64),
}

/// Free spots of which each placement of a node has one, or at most one if they are optional.
pub(super) struct Branch<Choices> {
    pub(super) spots: Choices,
    pub(super) is_optional: bool,
}

/// Gets each placement, and `None` every [`STEPS_BETWEEN_POLLS`] steps. False ends the walk.
pub(super) type Visitor<'a> = dyn FnMut(Option<&[usize]>) -> bool + 'a;

/// A graph, laid out for the search.
pub(super) trait Kernel: Sync {
    /// `None` if the node is seen to have no placement. It must lack a piece.
    fn branch(&self, node: &Node, order: Order) -> Option<Branch<Vec<usize>>>;

    /// The node's placements. The number means nothing if the control has stopped.
    fn count(&self, node: &Node, control: &Control) -> u128;

    /// False if the visitor ended the walk.
    fn walk(&self, node: &Node, order: Order, control: &Control, visit: &mut Visitor) -> bool;
}

pub(super) fn compile(graph: &Graph) -> Box<dyn Kernel + '_> {
    match graph.spots {
        ..=128 => Box::new(Tables::<2>::new(graph)),
        129..=256 => Box::new(Tables::<4>::new(graph)),
        257..=512 => Box::new(Tables::<8>::new(graph)),
        513..=1024 => Box::new(Tables::<16>::new(graph)),
        _ => Box::new(Tables::<64>::new(graph)),
    }
}

struct Tables<'a, const W: usize> {
    graph: &'a Graph,
    conflicts: Vec<Set<W>>,
    rooks: Set<W>,
    exact: Vec<Set<W>>,
    /// The lines of all families, end to end, and their costs.
    lines: Vec<Set<W>>,
    costs: Vec<i64>,
}

/// Family f has the lines from place f to place f + 1 of [`Backtracker::live`].
type Places = [usize; MAX_FAMILIES + 1];

#[derive(Clone, Copy)]
struct State<const W: usize> {
    /// It has no spot of a kind that is complete.
    free: Set<W>,
    missing: usize,
    missing_rooks: usize,
}

impl<'a, const W: usize> Tables<'a, W> {
    fn new(graph: &'a Graph) -> Self {
        let lines = || graph.families.iter().flatten();
        Self {
            graph,
            conflicts: graph.conflicts.iter().map(Spots::padded).collect(),
            rooks: graph.rooks.0.padded(),
            exact: graph.exact.iter().map(Spots::padded).collect(),
            lines: lines().map(|line| line.spots.padded()).collect(),
            costs: lines().map(|line| line.cost.into()).collect(),
        }
    }

    fn start(&self, node: &Node) -> (Backtracker<'_, W>, State<W>, Places) {
        let mut places = [self.lines.len(); _];
        places[0] = 0;
        for (family, lines) in self.graph.families.iter().enumerate() {
            places[family + 1] = places[family] + lines.len();
        }
        let search = Backtracker {
            tables: self,
            live: (0..self.lines.len() as u32).map(|line| Live { line, size: 0 }).collect(),
            chosen: node.chosen.clone(),
            steps: 0,
            is_stopped: false,
        };
        let (missing, missing_rooks) = self.graph.missing(node);
        (search, State { free: node.free.padded(), missing, missing_rooks }, places)
    }

    #[inline(always)]
    fn with(&self, state: &State<W>, spot: usize) -> State<W> {
        let mut free = state.free - self.conflicts[spot];
        let (missing, mut missing_rooks) = (state.missing - 1, state.missing_rooks);
        if missing_rooks > 0 {
            missing_rooks -= usize::from(self.rooks.contains(spot));
            if missing_rooks == 0 {
                free = free - self.rooks;
            } else if missing_rooks == missing {
                free = free & self.rooks;
            }
        }
        State { free, missing, missing_rooks }
    }

    /// The ways to add the last two pieces.
    #[inline(always)]
    fn pairs(&self, state: &State<W>) -> u64 {
        let is_mixed = state.missing_rooks == 1;
        let (first, second) = match is_mixed {
            true => (state.free - self.rooks, state.free & self.rooks),
            false => (state.free, state.free),
        };
        let mut ordered = 0;
        first.iter().for_each(|spot| ordered += (second - self.conflicts[spot]).len() as u64);
        if is_mixed { ordered } else { ordered / 2 }
    }

    /// The ways to add the last three. Looking at the lines would cost more than it saves.
    #[inline(always)]
    fn triples(&self, mut state: State<W>) -> u64 {
        let (all, mut ways) = (state.free, 0);
        for spot in all.iter() {
            ways += self.pairs(&self.with(&state, spot));
            state.free.remove(spot);
        }
        ways
    }

    /// The first free spots, as far as they all conflict with each other.
    fn first_spots(&self, free: &Set<W>) -> Set<W> {
        let (mut spots, mut common) = (Set::EMPTY, *free);
        for spot in free.iter() {
            if !common.contains(spot) {
                break;
            }
            spots.insert(spot);
            common = common & self.conflicts[spot];
        }
        spots
    }
}

impl<const W: usize> Kernel for Tables<'_, W> {
    fn branch(&self, node: &Node, order: Order) -> Option<Branch<Vec<usize>>> {
        let (mut search, mut state, places) = self.start(node);
        let (Branch { spots, is_optional }, _) = search.branch(&mut state, &places, order)?;
        Some(Branch { spots: spots.iter().collect(), is_optional })
    }

    fn count(&self, node: &Node, control: &Control) -> u128 {
        let (mut search, state, places) = self.start(node);
        search.count(state, &places, control)
    }

    fn walk(&self, node: &Node, order: Order, control: &Control, visit: &mut Visitor) -> bool {
        let (mut search, state, places) = self.start(node);
        search.walk(state, &places, order, control, visit)
    }
}

#[derive(Clone, Copy, Default)]
struct Live {
    line: u32,
    /// Its free spots.
    size: u32,
}

struct Backtracker<'a, const W: usize> {
    tables: &'a Tables<'a, W>,
    /// A stack with the live lines of each node on the path. A node looks only at its parent's.
    live: Vec<Live>,
    chosen: Vec<usize>,
    steps: u32,
    is_stopped: bool,
}

impl<const W: usize> Backtracker<'_, W> {
    fn count(&mut self, mut state: State<W>, above: &Places, control: &Control) -> u128 {
        let tables = self.tables;
        if state.missing == 0 {
            return self.open_exact_lines().next().is_none().into();
        }
        vectorized!(control.engine, _simd => {
            let mut ways = 0;
            loop {
                // A step on the largest boards takes long enough to look at the clock each time.
                if self.is_poll_due() || W > 8 {
                    self.is_stopped = control.is_stopped();
                }
                match state.missing {
                    _ if self.is_stopped => return 0,
                    _ if !tables.exact.is_empty() => {}
                    1 => return state.free.len() as u128,
                    2 => return tables.pairs(&state).into(),
                    3 => return tables.triples(state).into(),
                    _ => {}
                }
                let Some((branch, places)) = self.branch(&mut state, above, Order::Decided) else {
                    return ways;
                };
                for spot in branch.spots.iter() {
                    self.chosen.push(spot);
                    ways += self.count(tables.with(&state, spot), &places, control);
                    self.chosen.pop();
                }
                if !branch.is_optional {
                    return ways;
                }
                state.free = state.free - branch.spots;
            }
        })
    }

    fn walk(
        &mut self,
        mut state: State<W>,
        above: &Places,
        order: Order,
        control: &Control,
        visit: &mut Visitor,
    ) -> bool {
        if state.missing == 0 {
            return self.open_exact_lines().next().is_some() || visit(Some(&self.chosen));
        }
        loop {
            if self.is_poll_due() && !visit(None) {
                return false;
            }
            let next = vectorized!(control.engine, _simd => self.branch(&mut state, above, order));
            let Some((Branch { spots, is_optional }, places)) = next else { return true };
            let first = match order {
                Order::Shuffled(seed) => {
                    mixed(seed << 32 | u64::from(self.steps)) % spots.len() as u32
                }
                Order::Reading | Order::Decided => 0,
            } as usize;
            for spot in spots.iter().skip(first).chain(spots.iter().take(first)) {
                self.chosen.push(spot);
                if !self.walk(self.tables.with(&state, spot), &places, order, control, visit) {
                    return false;
                }
                self.chosen.pop();
            }
            if !is_optional {
                return true;
            }
            state.free = state.free - spots;
        }
    }

    #[inline(always)]
    fn is_poll_due(&mut self) -> bool {
        self.steps = self.steps.wrapping_add(1);
        self.steps.is_multiple_of(STEPS_BETWEEN_POLLS)
    }

    fn open_exact_lines(&self) -> impl Iterator<Item = &Set<W>> {
        let is_open = |line: &&Set<W>| !self.chosen.iter().any(|&spot| line.contains(spot));
        self.tables.exact.iter().filter(is_open)
    }

    /// Applies the module's rules. The branch has a spot. The plan `general-1` cuts a count by this
    /// choice, so a new one for the kernel must leave this one to the plan.
    #[inline(always)]
    fn branch(
        &mut self,
        state: &mut State<W>,
        above: &Places,
        order: Order,
    ) -> Option<(Branch<Set<W>>, Places)> {
        let (tables, missing) = (self.tables, state.missing);
        let missing_queens = missing - state.missing_rooks;
        if state.missing_rooks > 0 && (state.free - tables.rooks).len() < missing_queens {
            return None;
        }
        let places = self.keep_live_lines(state, above)?;
        let families = || (0..tables.graph.families.len()).map(|f| places[f]..places[f + 1]);
        let cost = |live: &Live| tables.costs[live.line as usize];
        let has_costs = tables.graph.budget > 0;
        let mut slack = missing as i64 * i64::from(tables.graph.budget);
        for family in families().filter(|_| has_costs) {
            slack -= self.live[family][..missing].iter().map(cost).sum::<i64>();
        }
        if slack < 0 {
            return None;
        }
        // The lines to spare, the size and the number of a line, in one word: the least is best.
        let (mut best, mut free) = (u64::MAX, state.free);
        let key = |spare: usize, live: &Live| {
            (spare as u64) << 48 | u64::from(live.size) << 32 | u64::from(live.line)
        };
        for family in families() {
            let mut lines = &self.live[family];
            while has_costs
                && let Some((dearest, others)) = lines.split_last()
                && cost(dearest) - cost(&lines[missing - 1]) > slack
            {
                (free, lines) = (free - tables.lines[dearest.line as usize], others);
            }
            let spare = lines.len() - missing;
            for live in lines {
                let is_forced =
                    has_costs && spare > 0 && cost(&lines[missing]) - cost(live) > slack;
                best = best.min(key(if is_forced { 0 } else { spare }, live));
            }
        }
        let mut branch = Branch {
            spots: state.free & tables.lines[best as u32 as usize],
            is_optional: best >> 48 > 0,
        };
        if !tables.exact.is_empty() {
            self.prefer_exact_line(&state.free, &mut branch)?;
        }
        // The line may keep spots that are too dear. Their branches end at once.
        state.free = free;
        if order == Order::Reading {
            (!free.is_empty()).then_some(())?;
            branch = Branch { spots: tables.first_spots(&free), is_optional: true };
        }
        Some((branch, places))
    }

    /// Puts the lines that are still live on the stack. `None` if a family has too few.
    #[inline(always)]
    fn keep_live_lines(&mut self, state: &State<W>, above: &Places) -> Option<Places> {
        let start = above[MAX_FAMILIES];
        let room = 2 * start - above[0];
        if self.live.len() < room {
            self.live.resize(room, Live::default());
        }
        let (old, new) = self.live.split_at_mut(start);
        let (mut places, mut kept) = ([start; _], 0);
        for family in 0..self.tables.graph.families.len() {
            let first = kept;
            for &Live { line, .. } in &old[above[family]..above[family + 1]] {
                let size = (state.free & self.tables.lines[line as usize]).len() as u32;
                new[kept] = Live { line, size };
                kept += usize::from(size > 0);
            }
            if kept - first < state.missing {
                return None;
            }
            places[family + 1] = start + kept;
        }
        places[MAX_FAMILIES] = start + kept;
        Some(places)
    }

    /// `None` if an exact line can no longer get its piece.
    #[inline(never)]
    fn prefer_exact_line(&self, free: &Set<W>, branch: &mut Branch<Set<W>>) -> Option<()> {
        for spots in self.open_exact_lines().map(|line| *free & *line) {
            if branch.is_optional || spots.len() < branch.spots.len() {
                *branch = Branch { spots, is_optional: false };
            }
        }
        (!branch.spots.is_empty()).then_some(())
    }
}

/// Multiplicative hashing, twice.
fn mixed(number: u64) -> u32 {
    let step = |number: u64| (number ^ number >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (step(step(number)) >> 32) as u32
}
