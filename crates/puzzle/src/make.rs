//! Makes puzzles with one solution, by numbered attempts that depend on the seed alone.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use queens_board::{Board, Cells, Error, Moves, Placement, Result, Status, bail, not_one_of};
use queens_general::set::Set;
use queens_job::{Control, threads};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::grow::grow;
use crate::layout::{Layout, REGIONS, sized};
use crate::search::Backtracker;
use crate::{Difficulty, Rule};

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A recipe is refused after this many attempts in a row have given no new puzzle.
const MOST_MISSES: u64 = 10_000;

/// What a puzzle asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = Error, parse_err_fn = not_one_of::<Self>)]
pub enum Kind {
    /// Connected regions, each with from 2 cells to 35% of the board, and no given queen.
    #[default]
    Regions,
    /// Ordinary queens to complete. Without any one of those given, there is a second solution.
    Queens,
}

/// Which puzzles to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    /// Regions or queens.
    pub kind: Kind,
    /// The square's side.
    pub side: usize,
    /// The queens of each row, column and region.
    pub stars: usize,
    /// The grade of all. Without one, each has any grade up to hard.
    pub difficulty: Option<Difficulty>,
    /// The same seed gives the same puzzles on any number of threads.
    pub seed: u64,
}

/// A new puzzle.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Made {
    /// The board and the given queens.
    pub given: Placement,
    /// The only solution.
    pub solution: Cells,
    /// The grade that [`Puzzle::explain`](crate::Puzzle::explain) gives it.
    pub difficulty: Difficulty,
}

impl Recipe {
    /// The most puzzles of one batch.
    pub const MAX_COUNT: usize = 1_000_000;

    /// No puzzle exists below these sides, and above them few attempts succeed.
    fn sides(&self) -> Result<RangeInclusive<usize>> {
        match (self.kind, self.stars) {
            _ if self.difficulty == Some(Difficulty::Expert) => {
                Err(Error::input("only easy, medium and hard puzzles are made"))
            }
            (Kind::Queens, 1) => Ok(4..=32),
            (Kind::Queens, _) => Err(Error::input("only a puzzle with regions has stars")),
            (Kind::Regions, 1) => Ok(4..=20),
            (Kind::Regions, 2) => Ok(8..=14),
            (Kind::Regions, 3) => Ok(12..=14),
            (_, stars) => Err(Error::limit(format!("a puzzle has 1 to 3 stars, not {stars}"))),
        }
    }

    /// So many puzzles, of which no two are the same even turned or mirrored. A smaller count gives
    /// the first of them, and so does a stop, with [`Status::Stopped`].
    pub fn make(&self, count: usize, control: &Control) -> Result<(Vec<Made>, Status)> {
        let (&Self { kind, side, stars, .. }, sides) = (self, self.sides()?);
        let stars = if stars > 1 { format!(" with {stars} stars") } else { String::new() };
        let grade = self.difficulty.map_or(String::new(), |grade| format!("{grade} "));
        let name = format!("{grade}{kind} puzzles{stars}");
        if !sides.contains(&side) {
            let (least, most) = sides.into_inner();
            bail!(Limit, "{name} have a side from {least} to {most}, not {side}");
        } else if count > Self::MAX_COUNT {
            let most = Self::MAX_COUNT;
            bail!(Limit, "{count} puzzles are past the limit of {most}");
        }
        let moves = if kind == Kind::Queens { Moves::Queen } else { Moves::Dragon };
        let shortage = |made| match made {
            0 => Error::limit(format!("no {name} of side {side} could be made")),
            _ => Error::limit(format!(
                "too few different {name} of side {side} could be made: only {made}"
            )),
        };
        sized!(side, W => {
            let bare = Layout::<W>::bare(side, self.stars, moves);
            let attempt = |number, control: &Control| self.attempt(&bare, number, control);
            collect(count, control, &attempt, shortage)
        })
    }

    /// A puzzle, unless this attempt fails or the control stops it.
    fn attempt<const W: usize>(
        &self,
        bare: &Layout<W>,
        number: u64,
        control: &Control,
    ) -> Option<Result<Made>> {
        let random = &mut Random::seed_from_u64(self.seed);
        let random = &mut Random::seed_from_u64(random.random::<u64>() ^ number);
        let mut planting = Backtracker::new(bare, control);
        planting.random = Some(random);
        let solution = planting.find(bare.start(bare.all(), Set::EMPTY), 1)?.pop()?;
        let rules = [Rule::OneLine, Rule::NoRoom, Rule::SeveralLines];
        let most = rules[self.difficulty.map_or(random.random_range(0..3), |grade| grade as usize)];
        let (grown, mut given) = match self.kind {
            Kind::Regions => (Some(grow(bare.clone(), solution, most, random)?), Set::EMPTY),
            Kind::Queens => (None, solution),
        };
        let layout = grown.as_ref().unwrap_or(bare);
        let start = |given| layout.start(layout.all(), given);
        let grade = |given, most| {
            let mut state = start(given);
            let hardest = layout.deduce(&mut state, most, &|_| false);
            state.is_solved().then_some(hardest.difficulty())
        };
        let solutions = |given| Backtracker::new(layout, control).find(start(given), 2);
        let mut order = Vec::from_iter(given.iter());
        order.shuffle(random);
        // First the queens go that the deductions can do without, and then any others. One that is
        // needed stays so when more have gone.
        order.retain(|&cell| {
            grade(given.without(cell), most).map(|_| given = given.without(cell)).is_none()
        });
        for cell in order {
            if solutions(given.without(cell))?.len() == 1 {
                self.difficulty.is_none_or(|own| own == Difficulty::Hard).then_some(())?;
                given = given.without(cell);
            }
        }
        let difficulty = grade(given, Rule::Chain)?;
        self.difficulty.is_none_or(|own| own == difficulty).then_some(())?;
        if solutions(given)? != [solution] {
            return Some(Err(Error::self_check("a new puzzle has another solution")));
        }
        Some(self.board(layout).and_then(|board| {
            let solution = layout.checked(&board, solution)?.queens;
            let given = Placement::new(board, layout.places(given.iter()));
            Ok(Made { given, solution, difficulty })
        }))
    }

    /// Regions are numbered in reading order, which tells nothing of the solution.
    fn board<const W: usize>(&self, layout: &Layout<W>) -> Result<Board> {
        let first_cell = |homes: &[u8; 3]| layout.houses[usize::from(homes[REGIONS])].first();
        let rows = layout.homes.chunks(self.side).map(|row| row.iter().map(first_cell));
        match self.kind {
            Kind::Regions => Board::square(self.side)?.with_regions(rows)?.with_stars(self.stars),
            Kind::Queens => Board::square(self.side),
        }
    }
}

/// The first different puzzles of attempts 0, 1, 2 and so on.
fn collect(
    count: usize,
    control: &Control,
    attempt: &(dyn Fn(u64, &Control) -> Option<Result<Made>> + Sync),
    refusal: impl Fn(usize) -> Error,
) -> Result<(Vec<Made>, Status)> {
    let (mut all, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    control.begin_stage("making", 0, count as u64);
    // A thread takes more attempts at once as the batch goes on, so that few are made in vain.
    let longer = |last: &Range<u64>| Some(last.end..last.end + 1 + (last.end / 256).min(63));
    let runs = std::iter::successors((count > 0).then_some(0..1), longer);
    let produce = |run: Range<u64>, control: &Control, emit: &mut dyn FnMut(_) -> bool| {
        // An attempt that a stop has cut short is no failure.
        let mut attempts = run.map(|number| attempt(number, control));
        attempts.all(|made| (made.is_some() || !control.is_stopped()) && emit(made))
    };
    let keep = |made: Option<Result<Made>>| {
        misses += 1;
        if let Some(made) = made.transpose()?.filter(|made| seen.insert(class(&made.given))) {
            all.push(made);
            control.advance(1);
            misses = 0;
        }
        if misses == MOST_MISSES { Err(refusal(all.len())) } else { Ok(all.len() < count) }
    };
    let is_whole = threads::stream_in_order(control, runs, produce, keep)?;
    Ok((all, if is_whole { Status::Complete } else { Status::Stopped }))
}

/// The same for puzzles that are turns or mirrors of each other, and for no others: the least of
/// the eight images, whose regions are numbered as they come. Given queens count as one region.
fn class(Placement { board, queens, .. }: &Placement) -> Vec<u8> {
    let side = board.side();
    let mut labels =
        Vec::from_iter(board.slice_cells().map(|cell| board.region(&cell).unwrap_or(0)));
    queens.iter().for_each(|cell| labels[(cell[0] as usize - 1) * side + cell[1] as usize - 1] = 1);
    // Bit 0 mirrors the rows, bit 1 the columns, and bit 2 swaps the two.
    let image = |code: usize| {
        let (mut numbers, mut last) = ([0; Board::MAX_REGIONS + 1], 0);
        let mirrored = |at, bit| if code & bit == 0 { at } else { side - 1 - at };
        let [down, across] = if code & 4 == 0 { [side, 1] } else { [1, side] };
        let mut image = Vec::with_capacity(labels.len());
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let label = labels[mirrored(row, 1) * down + mirrored(column, 2) * across];
            if label != 0 && numbers[label] == 0 {
                last += 1;
                numbers[label] = last;
            }
            image.push(numbers[label]);
        }
        image
    };
    (0..8).map(image).min().unwrap_or_default()
}
