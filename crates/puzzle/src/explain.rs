//! Deductions in words: all that solve a puzzle, or the next one for a player.

use queens_board::{Board, Cells, Result, Status, bail};
use queens_general::set::Set;
use queens_job::Control;
use queens_job::simd::bits;
use serde::Serialize;

use crate::deduce::{Crossing, Houses};
use crate::layout::{Layout, State, sized};
use crate::search::Backtracker;
use crate::{Difficulty, Puzzle, Rule};

/// One deduction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its kind.
    pub rule: Rule,
    /// Its reason and its result, in a sentence.
    pub text: String,
    /// The cells to look at: those of the houses that it argues from, and the queens of a chain.
    pub cells: Cells,
    /// The queen that it places, if any.
    pub queens: Cells,
    /// The free cells that it crosses, or that its queen rules out.
    pub crosses: Cells,
}

/// How a person can solve a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// [`Status::Found`], [`Status::Infeasible`] or [`Status::Stopped`].
    pub status: Status,
    /// The board.
    pub board: Board,
    /// Whether a puzzle with a solution has no other.
    #[serde(rename = "unique")]
    pub is_unique: Option<bool>,
    /// That of a puzzle with one solution.
    pub difficulty: Option<Difficulty>,
    /// Always the easiest that applies. With several solutions they end where no deduction is left.
    pub steps: Vec<Step>,
    /// The solution, if there is only one.
    pub solution: Option<Cells>,
}

/// What to tell a player who is stuck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// [`Status::Found`], [`Status::Infeasible`] for a puzzle with no solution, or [`Status::Stopped`].
    pub status: Status,
    /// The hint as a sentence.
    pub text: String,
    /// The first of the player's queens, and then crosses, that leaves no solution.
    pub wrong: Option<[u32; 2]>,
    /// If none does: the easiest next step, unless the puzzle is solved or the player must choose.
    pub step: Option<Step>,
}

impl Puzzle {
    /// The steps that solve it, and its difficulty.
    pub fn explain(&self, control: &Control) -> Result<Explanation> {
        let (board, mut steps) = (self.given.board.clone(), Vec::new());
        let (count, solution) = sized!(board.side(), W => {
            let (layout, mut state) = Layout::<W>::of(&self.given);
            let found = Backtracker::new(&layout, control).find(state, 2);
            if let Some(found @ [_, ..]) = found.as_deref() {
                steps.extend(std::iter::from_fn(|| layout.step(&mut state, found)));
            }
            let is_unique = found.as_ref().is_some_and(|found| found.len() == 1);
            let solution = is_unique.then(|| layout.checked(&board, state.queens)).transpose()?;
            (found.map(|found| found.len()), solution.map(|solution| solution.queens))
        });
        let status = match count {
            None => Status::Stopped,
            Some(0) => Status::Infeasible,
            Some(_) => Status::Found,
        };
        let is_unique = count.filter(|&count| count > 0).map(|count| count == 1);
        let hardest = steps.iter().map(|step| step.rule).max().unwrap_or(Rule::OnlyCell);
        let difficulty = solution.is_some().then_some(hardest.difficulty());
        Ok(Explanation { status, board, is_unique, difficulty, steps, solution })
    }

    /// The hint for a player with these queens and crosses. A cell that a queen rules out needs no cross.
    pub fn hint(&self, queens: &Cells, crosses: &Cells, control: &Control) -> Result<Hint> {
        let board = &self.given.board;
        if let Some(cell) = queens.iter().chain(crosses.iter()).find(|cell| !board.contains(cell)) {
            bail!("the player's cell {cell:?} is off the {board}");
        }
        let hint = sized!(board.side(), W => {
            let (layout, start) = Layout::<W>::of(&self.given);
            layout.hint(start, queens, crosses, control)
        });
        let stopped = || Hint::saying("stopped before a solution was found or ruled out");
        Ok(hint.unwrap_or_else(|| Hint { status: Status::Stopped, ..stopped() }))
    }
}

impl Hint {
    fn saying(text: impl Into<String>) -> Self {
        Self { status: Status::Found, text: text.into(), wrong: None, step: None }
    }
}

impl<const W: usize> Layout<W> {
    /// `None` if the control stops it.
    fn hint(
        &self,
        mut state: State<W>,
        queens: &Cells,
        crosses: &Cells,
        control: &Control,
    ) -> Option<Hint> {
        let find = |state, most| Backtracker::new(self, control).find(state, most);
        // A solution that agrees with all marks so far. Only a mark against it needs a search.
        let Some(mut witness) = find(state, 1)?.pop() else {
            return Some(Hint { status: Status::Infeasible, ..Hint::saying("No solution exists") });
        };
        let marks = self.numbers(queens).map(|cell| (cell, true));
        for (cell, is_queen) in marks.chain(self.numbers(crosses).map(|cell| (cell, false))) {
            if is_queen && state.free.contains(cell) {
                self.place(&mut state, cell);
            }
            state.free = state.free.without(cell);
            let agreeing = match state.queens.contains(cell) == is_queen {
                true if witness.contains(cell) == is_queen => continue,
                true => find(state, 1)?.pop(),
                false => None,
            };
            let Some(agreeing) = agreeing else {
                let mark = if is_queen { self.piece() } else { "cross" };
                let text = format!("The {mark} on {} is wrong.", self.named([cell], "and"));
                let wrong = [cell / self.side, cell % self.side].map(|at| at as u32 + 1);
                return Some(Hint { wrong: Some(wrong), ..Hint::saying(text) });
            };
            witness = agreeing;
        }
        let found = find(state, 2)?;
        Some(match self.step(&mut state, &found) {
            Some(step) => Hint { step: Some(step.clone()), ..Hint::saying(step.text) },
            None if state.is_solved() => Hint::saying("The puzzle is solved."),
            None => Hint::saying("No deduction applies, and more than one solution is left."),
        })
    }

    /// Takes the easiest step from a state that has these solutions, or more if they are two.
    fn step(&self, state: &mut State<W>, solutions: &[Set<W>]) -> Option<Step> {
        let (before, piece) = (*state, self.piece());
        let forced = |house| Some((house, self.forced(&before, house).ok()??));
        let (rule, text, cells) = if let Some((house, cell)) = self.find_in_open(state.open, forced)
        {
            self.place(state, cell);
            let (name, place) = (self.name(self.alone(house)), self.named([cell], "and"));
            let text = match before.needs[house] {
                1 => format!("The only cell left in {name} is {place}, so it has a {piece}."),
                need => {
                    format!("No {need} stars fit in {name} without {place}, so that cell has one.")
                }
            };
            (Rule::OnlyCell, text, self.houses[house])
        } else if let Some(crossing) = self.crossing(state, Rule::Chain) {
            state.free = state.free - crossing.cells;
            let (text, cells) = self.reason(&before, &crossing);
            (crossing.rule, text, cells)
        } else {
            let &[solution] = solutions else { return None };
            let cell = (solution & state.free).pop()?;
            self.place(state, cell);
            let place = self.named([cell], "and");
            let text =
                format!("No deduction applies, but a search shows that {place} has a {piece}.");
            (Rule::Search, text, Set::EMPTY)
        };
        let [cells, queens, crosses] =
            [cells, state.queens - before.queens, before.free - state.free - state.queens]
                .map(|cells| self.places(cells.iter()));
        Some(Step { rule, text, cells, queens, crosses })
    }

    /// The sentence of a crossing, and the cells to look at.
    fn reason(&self, state: &State<W>, crossing: &Crossing<W>) -> (String, Set<W>) {
        let &Crossing { rule, cells, houses, cover } = crossing;
        let (piece, name, own) =
            (self.piece(), self.name(houses), self.cells_of(houses.0, houses.1));
        if !matches!(rule, Rule::NoRoom | Rule::Chain) {
            let all = if self.stars > 1 { ", with as many stars missing" } else { "" };
            let cover = self.name(cover);
            let text = format!(
                "The free cells of {name} lie in {cover}{all}, so no other cell there has a {piece}."
            );
            return (text, own & state.free);
        }
        let first = cells.first().filter(|_| rule == Rule::Chain);
        let forced = first.map_or(Vec::new(), |first| self.forced_by(state, first));
        let force = match &forced[..] {
            [] => String::new(),
            _ => format!("force {}, which would ", self.named(forced.clone(), "and then")),
        };
        let places = self.named(cells.iter(), "or");
        let text = format!("A {piece} on {places} would {force}leave no room in {name}.");
        (text, own & state.free | forced.into_iter().collect())
    }

    /// The queens of the chain from this cell, in order, without those that it does not need.
    fn forced_by(&self, state: &State<W>, first: usize) -> Vec<usize> {
        let (mut start, mut chain) = (*state, Vec::new());
        self.place(&mut start, first);
        let end = self.settle(&mut start.clone(), &mut |house, cell| chain.push((house, cell)));
        for skipped in (0..chain.len()).rev() {
            let (link, mut state) = (chain.remove(skipped), start);
            let is_forced = |&(house, cell): &(usize, usize)| {
                let is_forced = self.forced(&state, house).ok() == Some(Some(cell));
                is_forced.then(|| self.place(&mut state, cell)).is_some()
            };
            let holds = chain.iter().all(is_forced)
                && end.as_ref().is_err_and(|full| self.forced(&state, full.0).is_err());
            if !holds {
                chain.insert(skipped, link);
            }
        }
        chain.into_iter().map(|(_, cell)| cell).collect()
    }

    fn piece(&self) -> &'static str {
        if self.stars > 1 { "star" } else { "queen" }
    }

    /// Such as `rows 1, 2 and 5`.
    fn name(&self, (family, houses): Houses) -> String {
        let numbers = listed(bits(houses).map(|index| (index + 1).to_string()).collect(), "and");
        let plural = if houses.is_power_of_two() { "" } else { "s" };
        format!("{}{plural} {numbers}", ["row", "column", "region"][family])
    }

    fn named(&self, cells: impl IntoIterator<Item = usize>, last_link: &str) -> String {
        let places = self.places(cells.into_iter());
        listed(places.iter().map(|cell| format!("[{},{}]", cell[0], cell[1])).collect(), last_link)
    }
}

fn listed(mut words: Vec<String>, last_link: &str) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {last_link} {last}", words.join(", ")) }
}
