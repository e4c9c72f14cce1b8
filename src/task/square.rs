//! The questions about the square.

use queens_board::{Board, Error, Moves, Result, Shape, bail, check_side};
use queens_exact::{Completion, dimacs, first, place_random};
use queens_format::{Base, Wanted, starts};
use queens_job::Backend;
use queens_problem::Method;
use queens_square::{MAX_COUNT_SIDE, place};

use super::takes::{check_ask, count_or_list, unprovable};
use super::{
    Ask, AskField, Context, FileName, Input, Outcome, Question, Report, Solved, Takes, general,
    gpu, request,
};
use crate::general::Placements;

/// The number of solutions of the square. It is a job, which a GPU can do.
pub type CountSquare = AllSquares<false>;
/// The solutions of the square, in lexicographic order.
pub type ListSquare = AllSquares<true>;

request! {
    /// The fields of [`CountSquare`] and [`ListSquare`].
    AllSquares<LISTS>::new {
        /// The square's side, or the rectangle's rows.
        side: usize => arg(value_name = "N");
        /// One solution for each class under the turns and mirrors that keep the rules.
        unique: bool => arg(long),
        /// The diagonals wrap round.
        torus: bool => arg(long),
        /// How many of the pieces are rooks.
        rooks: usize => arg(long, value_name = "R", default_value_t),
        /// The number of columns, if it is not the side.
        columns: Option<usize> => arg(long, value_name = "C"),
        /// The number of pieces. The default is the lesser of the rows and the columns.
        pieces: Option<usize> => arg(long, value_name = "K"),
        /// How the pieces move, if not as queens.
        moves: Option<Moves>
            => arg(long, value_name = "NAME", value_parser = super::flags::moves()),
        /// Which counter. The default is that of the checkpoint, or else the fastest.
        method: Option<Method>
            => arg(long, hide = LISTS, value_parser = super::flags::among::<Method>(["join", "colours", "general"])),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K", hide = !LISTS),
    }
}

impl<const LISTS: bool> AllSquares<LISTS> {
    fn placements(&self) -> Result<Placements> {
        let Self { side, columns, pieces, .. } = *self;
        check_ask(count_or_list(LISTS), self.limit, self.method)?;
        if columns.is_none() && pieces.is_none() {
            let advice = if LISTS {
                "; `square sample` draws solutions"
            } else {
                "; `square estimate` says about how many there are"
            };
            check_side(side, MAX_COUNT_SIDE)
                .map_err(|error| if side > 0 { error.and(advice) } else { error })?;
        }
        let board =
            Board::square(side)?.wrapped(self.torus)?.with_columns(columns.unwrap_or(side))?;
        let full = board.full_size() as usize;
        let pieces = pieces.unwrap_or(full);
        if (MAX_COUNT_SIDE + 1..=full).contains(&pieces) {
            bail!(Limit, "{pieces} pieces are past the limit of {MAX_COUNT_SIDE}");
        }
        let board = board.with_moves(self.moves.unwrap_or(Moves::Queen))?;
        let all = Placements::new(board)?.with_pieces(pieces, self.rooks)?;
        let all = self.method.into_iter().fold(all, Placements::with_method);
        Ok(if self.unique { all.unique() } else { all })
    }
}

impl<const LISTS: bool> Question for AllSquares<LISTS> {
    const TAKES: Takes = if LISTS { Takes::KERNEL } else { Takes::all() };

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let placements = self.placements()?;
        if context.settings.backend != Some(Backend::Gpu) {
            return general::answer(&placements, count_or_list(LISTS), self.limit, context);
        }
        let square = placements.as_square().ok_or_else(|| {
            Error::input("a GPU counts only whole placements of queens on the square")
        })?;
        gpu::count(&square, context).map(Report::of_count)
    }
}

request! {
    /// The lexicographically first solution of the square. It takes a checkpoint.
    FirstSquare::new {
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// Start where these checkpoints have come: that of a search, or those of one column's shards.
        /// A search whose own checkpoint exists resumes that instead.
        from: Vec<FileName> => arg(long, value_name = "FILE", num_args = 1..),
        /// Write the problem to NAME.opb, and a proof of the answer for VeriPB to NAME.pbp.
        proof: Option<FileName> => arg(long, value_name = "NAME"),
    }
}

impl Question for FirstSquare {
    const TAKES: Takes = Takes::KERNEL.union(Takes::CHECKPOINT).union(Takes::SHARD);

    fn answer(&self, context: &mut Context) -> Result<Report> {
        context.proving(&self.proof, |context, name| {
            let from = FileName::paths(&self.from, context.settings)?;
            let first = context.job(|options, control| {
                first::first_from(self.side, &from, name, options, control)
            })?;
            Ok(Report::new(first.answer.status, Outcome::First(first.into())))
        })
    }
}

request! {
    /// Any solution of the square, at once.
    PlaceSquare::new {
        /// The square's side.
        side: usize => arg(value_name = "N");
        /// Search for a random solution; the same seed gives the same one. The solutions are not equally
        /// likely: for that, use `square sample`.
        seed: Option<u64> => arg(long, value_name = "S"),
    }
}

impl Question for PlaceSquare {
    const TAKES: Takes = Takes::SEARCH;

    fn takes(&self) -> Takes {
        self.seed.map_or(Takes::empty(), |_| Self::TAKES)
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let answer = match self.seed {
            Some(seed) => context.search(|control| place_random(self.side, seed, control))?,
            None => place(self.side)?,
        };
        Ok(Solved::of(answer).into())
    }
}

request! {
    /// A solution of the square that keeps given queens and avoids blocked cells.
    Complete::new {
        /// A square in any form that `verify` reads, such as a grid of Q, . and x. In JSON it may be a
        /// torus or a rectangle, and have other moves.
        board: Input => arg(value_name = "FILE");
        /// Where the coordinates of the board start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// Do not solve: give the problem in DIMACS CNF, for a SAT solver.
        export_cnf: bool => arg(long, conflicts_with = "json"),
        /// One, their number, or all.
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
        /// Which counter. The default is that of the checkpoint, or else the fastest.
        method: Option<Method> => arg(long, value_parser = super::flags::among::<Method>(["colours", "general"])),
        /// Write the problem to NAME.opb, and a proof of the answer for VeriPB to NAME.pbp.
        proof: Option<FileName> => arg(long, value_name = "NAME"),
    }
}

impl Question for Complete {
    const TAKES: Takes = Takes::COUNT;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);

    fn takes(&self) -> Takes {
        if self.export_cnf { Takes::empty() } else { Takes::of(self.ask) }
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        check_ask(self.ask, self.limit, self.method)?;
        let start = read_start(&self.board, self.base, None, context)?;
        if !self.export_cnf && self.proof.is_none() {
            let start = self.method.into_iter().fold(start, Placements::with_method);
            return general::answer(&start, self.ask, self.limit, context);
        } else if self.ask != Ask::One || !start.given().board.is_plain_square() {
            let what = if self.export_cnf { "be exported" } else { "have a proof" };
            return Err(Error::input("only one completion of an ordinary square can ").and(what));
        } else if self.proof.is_some() && self.export_cnf {
            return Err(unprovable("export-cnf"));
        }
        let start = Completion::new(start.given().clone())?;
        context.proving(&self.proof, |context, name| {
            let Some(name) = name else {
                let formula = dimacs::Formula::new(&start)?.to_string();
                return Ok(Report::complete(Outcome::Text(formula)));
            };
            let answer = context.search(|control| start.solve_with_proof(name, control))?;
            Ok(Solved::completing(start.given(), answer).into())
        })
    }
}

/// The square of a file, with its given queens and blocked cells. With a `side`, cells need not tell it.
pub(super) fn read_start(
    board: &Input,
    base: Option<Base>,
    side: Option<usize>,
    context: &Context,
) -> Result<Placements> {
    board.read(context.settings, |input| {
        general::completing(starts::one(input, base, Wanted::Square(side))?, Shape::Square)
    })
}
