//! The questions about full cubes.

use queens_board::{Board, Result, Setting, Status, bail};
use queens_cube::{LinearCubes, Solutions, count_linear};
use queens_format::Base;
use queens_job::{Enumerable, Total};
use queens_problem::{Group, Problem};
use serde_json::{Value, json};

use super::json::count_field;
use super::takes::{check_ask, count_or_list, needs, refusal};
use super::text::total_line;
use super::{
    Ask, AskField, Context, FileName, Input, Note, Outcome, Question, Report, Summary, Takes,
    request,
};
use crate::format::read_layers_with;

/// The dimensions of a cube, unless a question says otherwise.
pub(super) const USUAL_DIM: usize = 3;

pub(super) fn usual_dim() -> usize {
    USUAL_DIM
}

/// The number of ways to place N² queens in the N×N×N cube, which is a job, or N^(D − 1) in D dimensions.
pub type CountCube = AllCubes<false>;
/// The full cubes, in order. They come when the search has ended.
pub type ListCube = AllCubes<true>;

request! {
    /// The fields of [`CountCube`] and [`ListCube`].
    AllCubes<LISTS>::new {
        /// The cube's side.
        side: usize => arg(value_name = "N");
        /// The number of dimensions, from 3 to 8. Those above 3 stack the cubes of three.
        dim: usize = usual_dim "usual_dim"
            => arg(long, value_name = "D", default_value_t = usual_dim()),
        /// One solution for each class under rotations, mirrors (the default), shifts or multipliers.
        unique: Option<Group>
            => arg(long, value_name = "GROUP", num_args = 0..=1, require_equals = true, default_missing_value = "mirrors"),
        /// Only the cubes whose 13 lines wrap round.
        torus: bool => arg(long),
        /// Only those of them that some cyclic shift maps to themselves. The side must be a prime.
        periodic: bool => arg(long),
        /// Do not search: read the solutions from the checkpoints of a finished count.
        from: Vec<FileName> => arg(long, value_name = "FILE", num_args = 1..),
        /// List from checkpoints that are unfinished, or only some of the shards.
        partial: bool => arg(long, hide = !LISTS),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K", hide = !LISTS),
    }
}

impl<const LISTS: bool> AllCubes<LISTS> {
    /// The solutions in four or more dimensions.
    fn stacked(&self, context: &mut Context) -> Result<Report> {
        let Self { side, dim, unique, torus, periodic, partial, .. } = *self;
        let flags = [unique.is_some(), torus, periodic, partial];
        let mut flags = ["unique", "torus", "periodic", "partial"].into_iter().zip(flags);
        if let Some((name, _)) = flags.find(|&(_, is_given)| is_given) {
            return Err(needs(name, Setting::new("dim", USUAL_DIM)));
        } else if !(USUAL_DIM..=Board::MAX_DIM).contains(&dim) {
            bail!("full cubes have 3 to 8 dimensions, not {dim}");
        }
        let cubes = self.solutions(context)?;
        let total = match context.search(|control| cubes.stacked(dim, control))? {
            Some(all) if LISTS => return context.list(&all, self.limit),
            None if LISTS => return context.list_found([], None, Status::Stopped),
            Some(all) => context.search(|control| all.total(control))?,
            None => Total::new(None, 0),
        };
        let linear = context.search(|control| count_linear(side, dim, control))?;
        if total.total().is_some_and(|total| Some(total) < linear) {
            bail!(SelfCheck, "a linear solution was not found");
        }
        Ok(counted(
            total,
            side,
            dim,
            json!({"problem": {"kind": "cube-count", "side": side, "dim": dim}}),
        ))
    }

    /// The cubes of three dimensions.
    fn solutions(&self, context: &mut Context) -> Result<Solutions> {
        let Self { side, unique, torus, periodic, partial, .. } = *self;
        if partial && (self.from.is_empty() || !LISTS) {
            return Err(refusal("`partial` needs `from`, in a list"));
        }
        check_ask(count_or_list(LISTS), self.limit, None)?;
        let problem = match torus || periodic {
            true => Problem::ToroidalCount { side, periodic, unique },
            false => Problem::CubeCount { side, unique },
        };
        if self.from.is_empty() {
            context.job(|options, control| Solutions::search(&problem, options, control))
        } else {
            Solutions::read(&problem, &FileName::paths(&self.from, context.settings)?, partial)
        }
    }
}

impl<const LISTS: bool> Question for AllCubes<LISTS> {
    const TAKES: Takes = if LISTS { Takes::KERNEL.union(Takes::MEMORY) } else { Takes::COUNT };

    fn takes(&self) -> Takes {
        match (self.from.is_empty(), self.dim == USUAL_DIM) {
            (true, true) => Self::TAKES,
            // Stacking needs all cubes.
            (true, false) => Self::TAKES - Takes::SHARD - Takes::ESTIMATE,
            (false, true) => Takes::empty(),
            (false, false) => Takes::SEARCH,
        }
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        if self.dim != USUAL_DIM {
            return self.stacked(context);
        }
        let found = self.solutions(context)?;
        match LISTS {
            true => context.list_found(found.batches(), self.limit, found.count.status),
            false => Ok(Report::of_count(found.count)),
        }
    }
}

request! {
    /// The ways to stack some layers into a cube.
    StackCube::new {
        /// Layers in any form that `verify` reads, such as lines of columns with 0 for an empty row.
        layers: Input => arg(value_name = "FILE");
        /// Where the coordinates of the layers start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// Their number, unless it is [`Ask::List`].
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for StackCube {
    const TAKES: Takes = Takes::KERNEL;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);

    fn answer(&self, context: &mut Context) -> Result<Report> {
        check_ask(self.ask, self.limit, None)?;
        let layers =
            self.layers.read(context.settings, |input| read_layers_with(input, self.base))?;
        if self.ask == Ask::List {
            return context.list(&layers, self.limit);
        }
        let total = context.search(|control| layers.count(control))?;
        let side = layers.side();
        Ok(counted(
            total,
            side,
            USUAL_DIM,
            json!({"problem": {"kind": "cube-stack", "side": side}}),
        ))
    }
}

request! {
    /// The full solutions that are linear modulo the side. Their number is a lower bound on all.
    CountLinear::new {
        /// The cube's side.
        side: usize => arg(value_name = "N");
        /// The number of dimensions, from 2 to 8.
        dim: usize = usual_dim "usual_dim"
            => arg(long, value_name = "D", default_value_t = usual_dim()),
        /// Their number, unless it is [`Ask::List`].
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for CountLinear {
    const TAKES: Takes = Takes::SEARCH;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let Self { side, dim, ask, limit } = *self;
        check_ask(ask, limit, None)?;
        if ask == Ask::List {
            return context.list(&LinearCubes::new(side, dim)?, limit);
        }
        let total = Total::new(context.search(|control| count_linear(side, dim, control))?, 0);
        let note = "this counts only the linear solutions, so it is a lower bound on all";
        let problem = json!({"kind": "cube-linear", "side": side, "dim": dim});
        let object = json!({"problem": problem, "lower_bound": true});
        Ok(counted(total, side, dim, object).with_note(Note::new(note)))
    }
}

/// The report of a count that is no job. `json` says what was counted.
fn counted(total: Total, side: usize, dim: usize, mut json: Value) -> Report {
    let (name, count) = count_field(&total);
    (json["status"], json[name]) = (json!(total.status), count);
    json["board"] = json!({"shape": "cube", "side": side, "dim": dim});
    Report::new(total.status, Outcome::Total(total, Summary { text: total_line("", &total), json }))
}
