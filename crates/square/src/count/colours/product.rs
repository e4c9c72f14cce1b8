//! Counts a unit: for each task and set of odd columns, the black placements times the white ones.
//!
//! A colour with few queens has many placements, so they are counted by [slices]. One
//! with many queens has few, which the [search](super::search) finds sooner. The *lesser* colour is
//! that with fewer queens.
//!
//! Each colour has its roots on one of the unit's two runs of rows, and its extensions on the other. The
//! run with the lesser colour's roots is the *inner* one.

use itertools::iproduct;
use queens_board::Result;
use queens_job::{Control, Options, Tally, TimeSlice};

use super::plan::{Plan, Unit};
use super::roots::{Colour, Roots};
use super::slices::{self, Fitter, Slices};
use super::tables::Tables;
use super::{extensions, plain};

/// Below this a unit has too few extensions to repay their listing.
const LEAST_SLICED_SIDE: usize = 19;

/// One thread's room.
pub(super) struct Multiplier<'a> {
    plan: &'a Plan,
    tables: Tables<'a>,
    fitter: Fitter,
    /// What slices count for the lesser colour with one outer set.
    lesser_counts: Vec<u32>,
    time: TimeSlice,
}

impl<'a> Multiplier<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let (fitter, lesser_counts, time) = Default::default();
        Self { plan, tables: Tables::new(plan), fitter, lesser_counts, time }
    }

    /// [`Self::count`], or in a sample as much of it as there is time for. An audit counts plainly.
    pub(super) fn tally(
        plan: &'a Plan,
        unit: Unit,
        options: &Options,
        control: &Control,
    ) -> Result<Tally> {
        if options.is_audit() {
            return Ok(plain::count_unit(plan, unit, control));
        }
        let mut multiplier = Self { time: TimeSlice::begin(options), ..Self::new(plan) };
        let tally = Tally::of(multiplier.count(unit, control)?);
        Ok(Tally { share: multiplier.time.share, ..tally })
    }

    /// The weights of a unit's solutions. The sum means nothing if the control has stopped.
    pub(super) fn count(&mut self, unit: Unit, control: &Control) -> Result<u128> {
        let plan = self.plan;
        if !unit.may_have_solutions(plan.side) {
            return Ok(0);
        }
        let sets = plan.odd_sets(unit.even_rows[0]);
        self.fitter.begin_unit(&sets[..plan.weighty_sets(unit)]);
        self.tables.begin_unit(sets, self.fitter.stride());
        let mut colours = Colour::both(plan.side);
        colours.sort_by_key(|&colour| unit.queens(colour));
        let ([lesser, greater], slices) = (colours, self.slices(colours[0], unit, control));
        let [inner_run, outer_run] = [lesser, greater].map(|colour| unit.root_rows(colour));
        let batch_size = self.tables.batch_size();
        let batches = unit.even_columns.chunks(batch_size);
        let roots_with = |batch| {
            let run = inner_run.iter().take_while(|_| slices.is_none() && !control.is_stopped());
            Vec::from_iter(run.map(|&rows| Roots::new(plan, lesser, rows, batch)))
        };
        let lesser_roots = Vec::from_iter(batches.clone().map(roots_with));
        let order = |colour: Colour, rows| colour.middle_first(1, colour.extension_rows(rows));
        let greater_rows = Vec::from_iter(inner_run.iter().map(|&rows| order(greater, rows)));
        let (mut sum, mut done, steps) = (0, 0, outer_run.len() * batches.len() * inner_run.len());
        for &outer_rows in outer_run {
            let lesser_rows = order(lesser, outer_rows);
            if let Some(slices) = &slices {
                self.fitter.count(slices, outer_rows, control.engine, &mut self.lesser_counts);
            }
            for (number, batch) in batches.clone().enumerate() {
                let greater_roots = Roots::new(plan, greater, outer_rows, batch);
                for (inner, &inner_rows) in inner_run.iter().enumerate() {
                    if control.is_stopped() || self.time.cuts_at(done, steps) {
                        return Ok(sum);
                    }
                    done += 1;
                    let mut rows = [inner_rows, outer_rows];
                    rows.rotate_left(lesser.parity);
                    if !self.tables.weigh(rows, batch) {
                        continue;
                    }
                    let greater = (&greater_roots, &greater_rows[inner][..]);
                    sum += if slices.is_some() {
                        let group = inner * unit.even_columns.len() + number * batch_size;
                        let counts = &self.lesser_counts[group * self.fitter.stride()..];
                        self.tables.with_counts(counts, greater, control)
                    } else {
                        let lesser = (&lesser_roots[number][inner], &lesser_rows[..]);
                        self.tables.with_searches([lesser, greater], control)?
                    };
                }
            }
        }
        Ok(sum)
    }

    /// A colour's roots as slices, if those are faster than the search. There is a group for each
    /// set of rows and, within that, of even columns.
    fn slices(&self, colour: Colour, unit: Unit, control: &Control) -> Option<Slices> {
        let (run, queens) = (unit.root_rows(colour), unit.queens(colour));
        let pays = self.plan.side >= LEAST_SLICED_SIDE
            && 2 * queens < self.plan.side
            && run.len() * unit.even_columns.len() >= slices::LANES;
        // Both halves of an extension must have a row.
        (pays && (5..=2 * extensions::MAX_ROWS).contains(&queens)).then(|| {
            let groups = iproduct!(run, unit.even_columns);
            let roots = groups.map(|(&rows, &set)| Roots::new(self.plan, colour, rows, &[set]));
            Slices::new(colour, &Vec::from_iter(roots), control.engine)
        })
    }
}
