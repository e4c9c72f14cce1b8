//! The questions about any flat board.

use queens_board::{Placement, Result, Shape, bail};
use queens_format::{Base, Wanted, regions, starts};

use super::takes::check_ask;
use super::{Ask, AskField, Context, Input, Question, Report, Solved, Takes, request};
use crate::general::Placements;

request! {
    /// A largest placement on the triangle that keeps given queens and avoids blocked cells.
    CompleteTriangle::new {
        /// A grid of Q, . and x, positions under the side, or JSON.
        board: Input => arg(value_name = "FILE");
        /// Where the coordinates of the positions start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// One, their number, or all.
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for CompleteTriangle {
    const TAKES: Takes = Takes::COUNT;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);

    fn takes(&self) -> Takes {
        Takes::of(self.ask)
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let placements = self.board.read(context.settings, |input| {
            completing(starts::one(input, self.base, Wanted::Triangle)?, Shape::Triangle)
        })?;
        answer(&placements, self.ask, self.limit, context)
    }
}

request! {
    /// The region puzzle: one queen in each row, column and region, and no two that touch.
    Regions::new {
        /// A square grid of letters, digits or names, as text, CSV or a nested list.
        board: Input => arg(value_name = "FILE");
        /// Star Battle: so many pieces in each row, column and region. The default is what the file states, or 1.
        stars: Option<usize> => arg(long, value_name = "K"),
        /// One solution and whether it is unique, their number, or all.
        ask: Ask => arg(skip),
        /// List at most this many.
        limit: Option<usize> => arg(long, value_name = "K"),
    }
}

impl Question for Regions {
    const TAKES: Takes = Takes::COUNT;
    const ASK: AskField<Self> = Some(|question| &mut question.ask);

    fn takes(&self) -> Takes {
        Takes::of(self.ask)
    }

    fn answer(&self, context: &mut Context) -> Result<Report> {
        let read = |input: &mut dyn std::io::Read| {
            Placements::completing(regions::read(input, self.stars)?)
        };
        answer(&self.board.read(context.settings, read)?, self.ask, self.limit, context)
    }
}

/// The completions of a board that a question about this shape has read.
pub(super) fn completing(given: Placement, shape: Shape) -> Result<Placements> {
    if given.board.shape() != shape {
        let board = given.board;
        bail!("only a {shape} can be completed here, not the {board}");
    }
    Placements::completing(given)
}

pub(super) fn answer(
    placements: &Placements,
    ask: Ask,
    limit: Option<usize>,
    context: &mut Context,
) -> Result<Report> {
    check_ask(ask, limit, None)?;
    match ask {
        Ask::One => {
            let (answer, is_unique) = context.search(|control| placements.solve(control))?;
            Ok(Solved { is_unique, ..Solved::completing(placements.given(), answer) }.into())
        }
        Ask::Count => {
            context.job(|options, control| placements.count(options, control)).map(Report::of_count)
        }
        Ask::List => context.list(placements, limit),
    }
}
