//! Describes the tasks of some units to the shader.

use queens_job::Control;

use super::super::plan::{Plan, Task, Unit};
use super::super::roots::Colour;
use super::shader;

/// Tasks that are ready for the card.
#[derive(Default)]
pub struct Batch {
    pub(super) tasks: Vec<shader::Task>,
    /// For each of those: its unit's place in the batch, and the task as the plan has it.
    pub(super) origins: Vec<(usize, Task)>,
    pub(super) roots: Vec<[u32; 2]>,
    /// The sets of odd columns that the tasks' weights refer to.
    pub(super) sets: Vec<u32>,
}

impl Batch {
    /// Tasks are missing if the control has stopped.
    pub(super) fn new(plan: &Plan, units: &[u64], control: &Control) -> Self {
        let mut batch = Self::default();
        // For each number of even rows, where its sets start. All of them together are at most 2¹⁴.
        let mut first_sets = vec![None; plan.lines(0) + 1];
        for (place, unit) in units.iter().map(|&unit| plan.unit(unit)).enumerate() {
            if unit.may_have_solutions(plan.side) {
                let size = unit.even_rows[0].count_ones() as usize;
                let first_set = *first_sets[size].get_or_insert_with(|| {
                    let first = batch.sets.len();
                    batch.sets.extend(plan.odd_sets(unit.even_rows[0]));
                    first
                });
                batch.add_unit(plan, unit, place, first_set, control);
            }
        }
        batch
    }

    fn add_unit(
        &mut self,
        plan: &Plan,
        unit: Unit,
        place: usize,
        first_set: usize,
        control: &Control,
    ) {
        let [black, white] = Colour::both(plan.side);
        // Black's roots lie on even rows and its search on odd ones, and white's the other way round.
        let searches = |colour: Colour, rows: &[u32]| {
            Vec::from_iter(rows.iter().map(|&rows| rootless(plan, colour, rows)))
        };
        let searches = [searches(black, unit.odd_rows), searches(white, unit.even_rows)];
        for &even_columns in unit.even_columns.iter().take_while(|_| !control.is_stopped()) {
            let mut roots = |colour: Colour, rows: &[u32]| {
                let list = |&rows| {
                    let first = self.roots.len();
                    colour.list_roots(plan, [rows, even_columns], &mut self.roots);
                    (first as u32, (self.roots.len() - first) as u32)
                };
                Vec::from_iter(rows.iter().map(list))
            };
            let roots = [roots(black, unit.even_rows), roots(white, unit.odd_rows)];
            for (even, &even_rows) in unit.even_rows.iter().enumerate() {
                for (odd, &odd_rows) in unit.odd_rows.iter().enumerate() {
                    let colours =
                        [(roots[0][even], searches[0][odd]), (roots[1][odd], searches[1][even])];
                    let mut colours = colours.map(|((first_root, roots), search)| shader::Colour {
                        first_root,
                        roots,
                        ..search
                    });
                    colours.sort_by_key(|colour| colour.depth);
                    let task = Task { even_rows, odd_rows, even_columns };
                    if colours.iter().all(|colour| colour.roots > 0)
                        && let Some(lighter) = lighter_runs(plan, task, first_set)
                    {
                        self.tasks.push(shader::Task { colours, lighter });
                        self.origins.push((place, task));
                    }
                }
            }
        }
    }
}

/// A colour's search, where black has these rows of the parity that the search is on.
fn rootless(plan: &Plan, colour: Colour, black_rows: u32) -> shader::Colour {
    let order = colour.middle_first(1, colour.own_lines(1 - colour.parity, black_rows));
    let rows: u64 = (0..).zip(&order).map(|(level, &row)| (row as u64) << (4 * level)).sum();
    let [antidiagonal, diagonal] = colour.first_diagonals(1, 0).map(|number| number as u32);
    shader::Colour {
        first_root: 0,
        roots: 0,
        rows: [rows as u32, (rows >> 32) as u32],
        depth: order.len() as u32,
        antidiagonal,
        diagonal,
        flip: plan.all(1) * colour.parity as u32,
    }
}

/// `None` if the task has no weight. The plan weighs its sets in at most 7 groups.
fn lighter_runs(plan: &Plan, task: Task, mut first_set: usize) -> Option<[u32; 8]> {
    let (mut runs, mut len, mut has_weight) = ([0; 8], 0, false);
    plan.weigh(task, |sets, weight| {
        if weight < 8 {
            runs[len] = (first_set << 18 | sets.len() << 4) as u32 | u32::from(weight);
            len += 1;
        }
        has_weight |= weight > 0;
        first_set += sets.len();
    });
    has_weight.then_some(runs)
}
