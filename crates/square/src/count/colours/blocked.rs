//! Counts a square that has blocked cells or given queens: the plan `square-blocked-1`.
//!
//! A given queen blocks all that it attacks, which leaves its own cell the only one in its row. The
//! tasks are those of [the ordinary plan](super::plan), but such a board has no symmetry, so all of
//! them count, once each. Left out are only the sets that give a line a colour of which it has no
//! open cell. For each size in turn, a unit is a box of tasks: a run of each of the three kinds of
//! sets, which are in the order of their numbers.

use queens_board::Result;
use queens_general as general;
use queens_job::count::{Counter, scattered};
use queens_job::simd::bits;
use queens_job::{Control, Options, Tally, Workload};
use queens_problem::{Count, Problem};

use super::bytes_per_thread;
use super::plan::{Plan, Unit};
use super::product::Multiplier;

const NAME: &str = "square-blocked-1";

/// The sets of a run of even rows, of odd rows, and of even columns.
const RUNS: [usize; 3] = [32, 32, 8];

/// A longer side would have too many units.
const MAX_SIDE: usize = 28;

/// The whole placements of an ordinary square, of which only some cells are open.
pub struct Blocked {
    problem: Problem,
    /// For each row, its open columns.
    open: Vec<u32>,
}

impl Blocked {
    /// `None` for any other problem.
    pub fn new(placements: &general::Placements) -> Result<Option<Self>> {
        let general::Placements { given, pieces, rooks, unique } = placements;
        let side = given.board.side();
        let is_whole = *pieces == side && *rooks == 0 && !unique;
        if !is_whole || !given.board.is_plain_square() || !(4..=MAX_SIDE).contains(&side) {
            return Ok(None);
        }
        let (mut open, free) = (vec![0; side], placements.free_cells()?);
        for cell in given.queens.iter().chain(free.iter().map(|cell| &cell[..])) {
            open[cell[0] as usize - 1] |= 1 << (cell[1] - 1);
        }
        Ok(Some(Self { problem: placements.problem()?, open }))
    }

    /// Whether there seem to be more solutions than tasks, so that multiplying beats visiting. The
    /// other queens leave a row about a fifth of its open cells.
    pub fn is_dense(&self) -> bool {
        let choices = self.open.iter().map(|row| f64::from(row.count_ones()));
        let solutions: f64 =
            choices.map(|open| if open > 1.0 { open / 5.0 } else { open }).product();
        solutions > (1u64 << (3 * self.open.len() / 2 - 5)) as f64
    }

    /// Counts the placements. It is a job.
    pub fn count(&self, options: &Options, control: &Control) -> Result<Count> {
        let side = self.open.len();
        let plan = Plan::on_open(&self.open);
        let boxes = Vec::from_iter((side % 2..=plan.lines(0)).map(|size| self.sets(&plan, size)));
        let runs =
            |sets: &[Vec<u32>; 3]| [0, 1, 2].map(|kind| sets[kind].len().div_ceil(RUNS[kind]));
        let units_of = |sets| runs(sets).iter().product::<usize>();
        let units = boxes.iter().map(units_of).sum::<usize>().max(1) as u64;
        let unit = |unit| {
            let mut place = scattered(unit, units) as usize;
            let sets = boxes.iter().find(|sets| {
                place.checked_sub(units_of(sets)).map(|rest| place = rest).is_none()
            })?;
            let [even_rows, odd_rows, even_columns] = [0, 1, 2].map(|kind| {
                let before: usize = runs(sets)[..kind].iter().product();
                sets[kind].chunks(RUNS[kind]).nth(place / before % runs(sets)[kind]).unwrap_or(&[])
            });
            Some(Unit { even_rows, odd_rows, even_columns })
        };
        let bytes = units.min(control.threads() as u64) * bytes_per_thread(side);
        let worker = |number, control: &Control| {
            let Some(unit) = unit(number) else { return Ok(Some(Tally::default())) };
            let weighted = Multiplier::tally(&plan, unit, options, control)?;
            let count = Counter(weighted.count.0 / 8);
            Ok((!control.is_stopped()).then_some(Tally { count, ..weighted }))
        };
        self.problem.count(Workload::new(NAME, units, bytes), options, control, &worker)
    }

    /// The sets of even rows, odd rows and even columns, where so many even rows are black.
    fn sets(&self, plan: &Plan, size: usize) -> [Vec<u32>; 3] {
        // For each kind of set and each colour, the lines with an open cell of that colour.
        let mut able = [[0u32; 2]; 3];
        for (row, &columns) in self.open.iter().enumerate() {
            for column in bits(columns) {
                able[row % 2][(row + column) % 2] |= 1 << (row / 2);
                able[2][(row + column) % 2] |= u32::from(column % 2 == 0) << (column / 2);
            }
        }
        [0, 1, 2].map(|kind| {
            let (all, [black, white]) = (plan.all(kind % 2), able[kind]);
            let size = size - kind % 2 * (plan.side % 2);
            let fits = |set: &u32| set & !black == 0 && (set ^ all) & !white == 0;
            (0..=all).filter(|set| set.count_ones() as usize == size).filter(fits).collect()
        })
    }
}
