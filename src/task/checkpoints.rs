//! Reads checkpoints for the requests that show them. What a file states twice must agree, and so
//! must what its problem and its plan fix.

use queens_board::{Error, Result, quoted};
use queens_cube::Solutions;
use queens_exact::first::shards::{self, Round};
use queens_job::checkpoint::damaged;
use queens_job::count::CountState;
use queens_job::{Control, Options, Shard};
use queens_problem::{Count, Problem, Record, Saved, Shards};

use crate::{general, square, triangle};

/// Some shards of one job.
pub(super) enum Joined {
    Count(Shards<CountState>),
    First(Round),
}

impl Joined {
    /// The first file that can be read tells the kind of job. `on_fault` gets the reason why any one
    /// cannot be used, and may pass over it.
    pub(super) fn read(
        paths: &[&std::path::Path],
        on_fault: &mut dyn FnMut(Error) -> Result<()>,
    ) -> Result<Self> {
        let saved = sift(paths.iter().map(|path| Saved::read(path)), on_fault)?;
        if saved.first().is_some_and(|first| shards::PLANS.contains(&&*first.record.plan)) {
            return Round::new(sift(saved.into_iter().map(Saved::typed), on_fault)?)
                .map(Self::First);
        }
        let shards = Shards::new(sift(saved.into_iter().map(checked), on_fault)?)?;
        check_plan(&shards.saved[0]).map(|()| Self::Count(shards))
    }
}

/// The results that are no errors. If all are, the first is not passed over.
fn sift<T>(
    results: impl Iterator<Item = Result<T>>,
    on_fault: &mut dyn FnMut(Error) -> Result<()>,
) -> Result<Vec<T>> {
    let (mut good, mut first_fault) = (Vec::new(), None);
    for result in results {
        match result {
            Ok(one) => good.push(one),
            Err(error) => {
                first_fault.get_or_insert_with(|| error.clone());
                on_fault(error)?;
            }
        }
    }
    first_fault.filter(|_| good.is_empty()).map_or(Ok(good), Err)
}

/// The checkpoint of a count, or of one shard.
pub(super) fn one_count(saved: Saved) -> Result<Saved<CountState>> {
    let saved = checked(saved)?;
    check_plan(&saved).map(|()| saved)
}

/// All the shards as one count. Together they too must pass the checks of each.
pub(super) fn sum(shards: &Shards<CountState>) -> Result<Count> {
    let record = shards.sum()?;
    if shards.saved.len() > 1 && record.state.is_complete() {
        check(&record)?;
    }
    Ok(Count::of(&record))
}

fn checked(saved: Saved) -> Result<Saved<CountState>> {
    let saved = saved.typed()?;
    check(&saved.record).map_err(|error| error.at(saved.path.display())).map(|()| saved)
}

/// The checks that take a solver's knowledge.
fn check(record: &Record<CountState>) -> Result<()> {
    if Solutions::are_kept_by(&record.problem) {
        Solutions::of(record)?;
    }
    queens_triangle::check_record(record).and(Count::checked(record).map(drop))
}

/// The count of a shard that has no units makes the plan, and does no more.
fn check_plan(Saved { path, record, .. }: &Saved<CountState>) -> Result<()> {
    let empty = Options::default().with_shard(Shard::new(u32::MAX - 1, u32::MAX)?);
    let checked = count_again(record, &empty, &Control::new()).and_then(|planned| {
        if planned.plan != record.plan {
            let plan = quoted(&record.plan);
            return Err(damaged(format_args!("{plan} is no plan of its problem")));
        }
        record.state.check_units(planned.job_units)
    });
    checked.map_err(|error| error.at(path.display()))
}

/// Counts a record's problem by the record's method.
pub(super) fn count_again(
    record: &Record<CountState>,
    options: &Options,
    control: &Control,
) -> Result<Count> {
    let method = Count::of(record).method().into_iter();
    match record.problem {
        Problem::SquareCount { side, unique, torus, rooks } => {
            let all = general::square_of(side, unique, torus)?.with_rooks(rooks)?;
            method.fold(all, square::Placements::with_method).count(options, control)
        }
        Problem::TriangleCount { side, pieces, unique } => {
            let all = triangle::Placements::new(side)?.with_queens(pieces);
            let all = if unique { all.unique() } else { all };
            method.fold(all, triangle::Placements::with_method).count(options, control)
        }
        Problem::BoardCount { ref given, pieces, rooks, unique } => {
            let all =
                general::Placements::completing((**given).clone())?.with_pieces(pieces, rooks)?;
            let all = if unique { all.unique() } else { all };
            method.fold(all, general::Placements::with_method).count(options, control)
        }
        Problem::RulesCount { ref rules } => {
            general::Rules::from((**rules).clone()).count(options, control)
        }
        ref of_cubes => Ok(Solutions::search(of_cubes, options, control)?.count),
    }
}
