//! The questions about the triangle.

use queens_board::{Answer, Result, Status, check_side};
use queens_format::contest;
use queens_job::{Batch, Notation};
use queens_problem::Method;
use queens_triangle::{MAX_COUNT_SIDE, Placements, place};

use super::takes::{check_ask, count_or_list};
use super::{Context, Input, Question, Report, Solved, Takes, request};

request! {
    /// The contest problem: a list with a largest placement for each case.
    Contest::new {
        /// The number of cases, and then their sides.
        input: Input => arg(value_name = "FILE", default_value = "-");
    }
}

impl Question for Contest {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let sides = self.input.read(context.settings, |input| contest::read_sides(input))?;
        let case = |side| Ok(Batch::new(Notation::Contest, vec![place(side)?]));
        context.list_found(sides.into_iter().map(case), None, Status::Optimal)
    }
}

request! {
    /// A largest placement on the triangle.
    PlaceTriangle::new {
        /// The number of rows.
        side: usize => arg(value_name = "N");
    }
}

impl Question for PlaceTriangle {
    fn answer(&self, _: &mut Context) -> Result<Report> {
        Ok(Solved::of(Answer::with(Status::Optimal, place(self.side)?)).into())
    }
}

/// The number of placements on the triangle. It is a job.
pub type CountTriangle = AllTriangles<false>;
/// The placements on the triangle, in order.
pub type ListTriangle = AllTriangles<true>;

request! {
    /// The fields of [`CountTriangle`] and [`ListTriangle`].
    AllTriangles<LISTS>::new {
        /// The number of rows.
        side: usize => arg(value_name = "N");
        /// The number of queens. The default is the most that fit.
        pieces: Option<usize> => arg(long, value_name = "K"),
        /// One placement for each class under the 6 symmetries.
        unique: bool => arg(long),
        /// Which counter. The default is that of the checkpoint, or else the fastest.
        method: Option<Method>
            => arg(long, hide = LISTS, value_parser = super::flags::among::<Method>(["halves", "parity"])),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K", hide = !LISTS),
    }
}

impl<const LISTS: bool> Question for AllTriangles<LISTS> {
    const TAKES: Takes = if LISTS { Takes::SEARCH } else { Takes::COUNT };

    fn answer(&self, context: &mut Context) -> Result<Report> {
        if LISTS {
            check_side(self.side, MAX_COUNT_SIDE)?;
        }
        check_ask(count_or_list(LISTS), self.limit, self.method)?;
        let all =
            self.pieces.into_iter().fold(Placements::new(self.side)?, Placements::with_queens);
        let all = self.method.into_iter().fold(all, Placements::with_method);
        let all = if self.unique { all.unique() } else { all };
        match LISTS {
            true => context.list(&all, self.limit),
            false => {
                context.job(|options, control| all.count(options, control)).map(Report::of_count)
            }
        }
    }
}
