//! The deductions that a person makes. Each holds in every solution, and none assumes that there is
//! only one. With fewer free cells each still holds, so their order does not change how far they get.

use queens_board::{Error, not_one_of};
use queens_general::set::Set;
use queens_job::simd::bits;
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, NoRoom, REGIONS, State};

/// The grade of the hardest deduction that a puzzle needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = Error, parse_err_fn = not_one_of::<Self>)]
pub enum Difficulty {
    /// [`Rule::OnlyCell`] and [`Rule::OneLine`].
    Easy,
    /// Also [`Rule::NoRoom`].
    Medium,
    /// Also [`Rule::SeveralLines`] and [`Rule::Chain`].
    Hard,
    /// The deductions do not solve it. No such puzzle is made.
    Expert,
}

/// The deductions, from the easiest. A house is a row, a column or a region.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// A house has only one cell left, or with several stars has no room without this one.
    OnlyCell,
    /// The free cells of a house lie in one other house, whose other cells are crossed.
    OneLine,
    /// A queen here would leave no room in some house.
    NoRoom,
    /// The free cells of several houses lie in others that need as many queens.
    SeveralLines,
    /// A queen here would force others by [`Rule::OnlyCell`], which leave no room in some house.
    Chain,
    /// No deduction: the exact solver places a queen of the only solution.
    Search,
}

impl Rule {
    /// Its grade.
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::OnlyCell | Self::OneLine => Difficulty::Easy,
            Self::NoRoom => Difficulty::Medium,
            Self::SeveralLines | Self::Chain => Difficulty::Hard,
            Self::Search => Difficulty::Expert,
        }
    }
}

/// A family, and a bit for each of some of its houses.
pub(crate) type Houses = (usize, u32);

/// Some free cells that hold no queen.
pub(crate) struct Crossing<const W: usize> {
    pub(crate) rule: Rule,
    pub(crate) cells: Set<W>,
    /// The houses that would have no room.
    pub(crate) houses: Houses,
    /// For the rules about lines, the houses that those lie in.
    pub(crate) cover: Houses,
}

impl<const W: usize> Layout<W> {
    /// Deduces until the state is solved, `is_enough` holds, or no rule up to `most` applies. The
    /// result is the hardest rule that it used.
    pub(crate) fn deduce(
        &self,
        state: &mut State<W>,
        most: Rule,
        is_enough: &dyn Fn(&State<W>) -> bool,
    ) -> Rule {
        let mut hardest = Rule::OnlyCell;
        while self.settle(state, &mut |_, _| {}).is_ok()
            && !(state.is_solved() || is_enough(state))
            && let Some(Crossing { rule, cells, .. }) = self.crossing(state, most)
        {
            (state.free, hardest) = (state.free - cells, hardest.max(rule));
        }
        hardest
    }

    /// The easiest deduction up to `most` that crosses a cell.
    pub(crate) fn crossing(&self, state: &State<W>, most: Rule) -> Option<Crossing<W>> {
        let by = |rule: Rule| match rule {
            _ if rule > most => None,
            Rule::OneLine => self.find_in_open(state.open, |house| self.one_line(state, house)),
            Rule::NoRoom => self.find_in_open(state.open, |house| self.no_room(state, house)),
            Rule::SeveralLines => self.several_lines(state),
            _ => self.chain(state),
        };
        [Rule::OneLine, Rule::NoRoom, Rule::SeveralLines, Rule::Chain].into_iter().find_map(by)
    }

    pub(crate) fn alone(&self, house: usize) -> Houses {
        (house / self.side, 1 << (house % self.side))
    }

    #[inline(always)]
    fn one_line(&self, state: &State<W>, house: usize) -> Option<Crossing<W>> {
        let own = state.free & self.houses[house];
        self.homes[own.first()?].into_iter().map(usize::from).find_map(|other| {
            let cells = (state.free & self.houses[other]) - own;
            let is_covered = (own - self.houses[other]).is_empty();
            (is_covered && !cells.is_empty() && state.needs[house] == state.needs[other])
                .then_some(())?;
            let (houses, cover) = (self.alone(house), self.alone(other));
            Some(Crossing { rule: Rule::OneLine, cells, houses, cover })
        })
    }

    #[inline(always)]
    fn no_room(&self, state: &State<W>, house: usize) -> Option<Crossing<W>> {
        let (own, need) = (state.free & self.houses[house], state.needs[house]);
        let cells = if need == 1 {
            own.drain().try_fold(state.free - own, |cells, cell| {
                Some(cells & self.ruled_out(state, cell)).filter(|cells| !cells.is_empty())
            })?
        } else {
            // Only a queen that spoils one way to fill the house can spoil all.
            let one_way = self.fit(state, own, need)?;
            let spoilers = one_way.drain().map(|cell| self.ruled_out(state, cell));
            let spoilers = spoilers.fold(Set::EMPTY, |all, cells| all | cells);
            let spoils_all = |&cell: &usize| {
                let others = need - u8::from(own.contains(cell));
                self.fit(state, own - self.ruled_out(state, cell), others).is_none()
            };
            (spoilers & state.free).drain().filter(spoils_all).collect()
        };
        let crossing =
            || Crossing { rule: Rule::NoRoom, cells, houses: self.alone(house), cover: (0, 0) };
        (!cells.is_empty()).then(crossing)
    }

    /// The fewest houses of one family that fill all those of another that they meet.
    ///
    /// Match each queen that the first family needs to a *slot* for one in the second. From any house,
    /// take in the owners of all slots within reach until no more come. That is the least such set
    /// with this house, whichever matching was found.
    fn several_lines(&self, state: &State<W>) -> Option<Crossing<W>> {
        let (side, rule, mut best) = (self.side, Rule::SeveralLines, None);
        // With one star, more than half of the houses say no more than the others do the other way round.
        let mut most = if self.stars == 1 { state.open[0].count_ones() / 2 } else { u32::MAX };
        for (own, other) in [(REGIONS, 0), (REGIONS, 1), (0, REGIONS), (1, REGIONS), (0, 1), (1, 0)]
        {
            if most < 2 || own.max(other) >= self.families() {
                continue;
            }
            // House i has the slots from i · stars on, which the limits on the side keep below 64.
            let (mut reach, mut met) = ([0u64; 32], [0u32; 32]);
            for homes in state.free.drain().map(|cell| self.homes[cell].map(usize::from)) {
                let (index, target) = (homes[own] - own * side, homes[other] - other * side);
                reach[index] |= ((1 << state.needs[homes[other]]) - 1) << (target * self.stars);
                met[index] |= 1 << target;
            }
            let mut owners = [None; 64];
            for index in bits(state.open[own]) {
                let mut needs = 0..state.needs[own * side + index];
                needs.all(|_| take_slot(index, &reach, &mut owners, &mut 0)).then_some(())?;
            }
            for first in bits(state.open[own]) {
                let (mut houses, mut done, mut slots, mut cover) = (1u32 << first, 0, 0, 0);
                while houses != done && houses.count_ones() <= most {
                    let index = (houses & !done).trailing_zeros() as usize;
                    let new = bits(reach[index] & !slots).filter_map(|slot| owners[slot]);
                    houses = new.fold(houses, |houses, owner| houses | 1 << owner);
                    (done, slots, cover) =
                        (done | 1 << index, slots | reach[index], cover | met[index]);
                }
                let cells =
                    || (state.free & self.cells_of(other, cover)) - self.cells_of(own, houses);
                if houses == done && !cells().is_empty() {
                    most = houses.count_ones() - 1;
                    let (cells, houses, cover) = (cells(), (own, houses), (other, cover));
                    best = Some(Crossing { rule, cells, houses, cover });
                }
            }
        }
        best
    }

    /// The chain that forces the fewest queens.
    fn chain(&self, state: &State<W>) -> Option<Crossing<W>> {
        let chains = state.free.drain().filter_map(|cell| {
            let (mut trial, mut length) = (*state, 0);
            self.place(&mut trial, cell);
            let NoRoom(house) = self.settle(&mut trial, &mut |_, _| length += 1).err()?;
            Some((length, cell, house))
        });
        let (_, cell, house) = chains.min()?;
        let (cells, houses) = (Set::EMPTY.with(cell), self.alone(house));
        Some(Crossing { rule: Rule::Chain, cells, houses, cover: (0, 0) })
    }
}

/// Finds the house one more slot, by an augmenting path.
fn take_slot(house: usize, reach: &[u64], owners: &mut [Option<u8>; 64], seen: &mut u64) -> bool {
    let unseen = reach[house] & !*seen;
    *seen |= unseen;
    let empty = bits(unseen).find(|&slot| owners[slot].is_none());
    let is_given_up = |&slot: &usize| {
        owners[slot].is_some_and(|owner| take_slot(owner.into(), reach, owners, seen))
    };
    let slot = empty.or_else(|| bits(unseen).find(is_given_up));
    slot.inspect(|&slot| owners[slot] = Some(house as u8)).is_some()
}
