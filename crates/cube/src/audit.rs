//! Checks a sample of a cube count's units along the second path.

use std::collections::BTreeMap;
use std::sync::Mutex;

use queens_board::{Error, Result, Status, bail};
use queens_job::count::CountState;
use queens_job::{Control, locked, threads};
use queens_problem::{Problem, Record};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::plan::{self, Findings};
use super::search::{AnchorSearch, Budget};
use super::space::triples;
use super::tight::Tightness;
use super::{Solutions, plain};

/// The units on which the plain search, the fast search and the checkpoint agree.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// [`Status::Complete`], or [`Status::Stopped`] if the sample was cut short.
    pub status: Status,
    /// What each checked unit holds, by its number.
    pub units: BTreeMap<u64, Findings>,
}

/// Redoes `sample` random finished units of a checkpoint, by plain backtracking and by the fast
/// search. Most units hold no solution, so one that does is always among them, if any does.
///
/// The two must agree on every intermediate count, and with the stored solutions. If they do
/// not, or the tally `anchors` is wrong for all finished units together, the error is of kind
/// [`SelfCheck`](queens_board::ErrorKind::SelfCheck).
pub fn audit(
    record: &Record<CountState>,
    sample: usize,
    seed: u64,
    control: &Control,
) -> Result<Audit> {
    let Problem::CubeCount { side: side @ plan::LEAST_ANCHORED_SIDE.., .. } = record.problem else {
        let problem = &record.problem;
        bail!("`{problem}` has no second path to audit it by");
    };
    let (mut stored, tightness) = (Solutions::of(record)?.by_units()?, Tightness::for_side(side));
    let state = &record.state;
    let mut units = Vec::from_iter((0..state.units).filter(|&unit| state.part_of(unit).is_some()));
    if units.is_empty() {
        bail!("the checkpoint has no finished unit to audit");
    }
    units.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let fruitful = units.iter().position(|unit| stored.contains_key(unit)).unwrap_or(0);
    units.swap(0, fruitful);

    let mut audit = Audit { status: Status::Stopped, units: BTreeMap::new() };
    let budget = Budget::new(tightness, control)?;
    let Some(search) = AnchorSearch::prepare(tightness, budget, control)? else { return Ok(audit) };
    let anchors: u128 = units.iter().map(|&unit| u128::from(search.anchors_of(unit))).sum();
    if state.sum.tallies.get("anchors").map(|stated| stated.0) != Some(anchors) {
        bail!(
            SelfCheck,
            "the finished units have {anchors} anchors, but the checkpoint says otherwise"
        );
    }
    units.truncate(sample);
    let Some(anchors) = plain_anchors(tightness, &units, control)? else { return Ok(audit) };
    control.begin_stage("auditing", 0, anchors.values().map(|anchors| anchors.len() as u64).sum());
    for (unit, anchors) in anchors {
        let both = plain_findings(&anchors, tightness, control)?.zip(search.unit(unit, control));
        let Some((plain, fast)) = both else { return Ok(audit) };
        let fault = |what| Err(Error::self_check(what));
        if plain != fast {
            return fault(format!("the plain and the fast search differ on unit {unit}"));
        } else if plain.cubes != stored.remove(&unit).unwrap_or_default() {
            return fault(format!("the checkpoint's solutions of unit {unit} are wrong"));
        }
        audit.units.insert(unit, plain);
    }
    Ok(Audit { status: Status::Complete, ..audit })
}

type Anchors = BTreeMap<u64, Vec<Vec<u8>>>;

/// The anchors of some units, picked out of all solutions of the square; `None` if stopped.
pub(super) fn plain_anchors(
    tightness: Tightness,
    units: &[u64],
    control: &Control,
) -> Result<Option<Anchors>> {
    let Tightness { side, reach } = tightness;
    let unit_count = plan::units(side);
    let anchors: Mutex<Anchors> =
        Mutex::new(units.iter().map(|&unit| (unit, Vec::new())).collect());
    control.begin_stage("listing layers plainly", 0, side.pow(3) as u64);
    let finished = threads::for_each(control, triples(side), |start| {
        let mut allowed = vec![(1 << side) - 1; side];
        allowed[..3].copy_from_slice(&start.map(|column| 1 << column));
        plain::each_layer(&allowed, &mut |layer| {
            let unit = plan::unit_of(layer, unit_count);
            if units.contains(&unit)
                && plain::is_tight(layer, reach)
                && plain::canonical(layer) == layer
            {
                locked(&anchors).entry(unit).or_default().push(layer.to_vec());
            }
        });
        control.advance(1);
    })?;
    Ok(finished.then(|| std::mem::take(&mut *locked(&anchors))))
}

pub(super) fn plain_findings(
    anchors: &[Vec<u8>],
    tightness: Tightness,
    control: &Control,
) -> Result<Option<Findings>> {
    let total = Mutex::new(Findings::default());
    let finished = threads::for_each(control, anchors.iter(), |anchor| {
        let found = plain::search_anchor(anchor, tightness.reach);
        locked(&total).add(found);
        control.advance(1);
    })?;
    let mut total = std::mem::take(&mut *locked(&total));
    total.cubes.sort_unstable();
    Ok(finished.then_some(total))
}
