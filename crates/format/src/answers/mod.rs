//! Reads placements in any form, and never guesses.
//!
//! `rows` cuts a text into rows of numbers and `remarks`, and knows no form; `drawing` and `spelling`
//! help it with what is not yet numbers. `choice` tells the form from the first rows. `claims` runs
//! that form's parser over the text, and its `ledger` holds each placement to the remarks round it.
//! If the text is wrong in that form, `doubt` asks whether it could be right in another.

mod cells;
mod choice;
mod claims;
mod columns;
mod cursor;
mod doubt;
mod drawing;
mod grid;
mod ledger;
mod object;
mod prose;
mod remarks;
mod rows;
mod spelling;

use std::io::Read;

use queens_board::Result;

use self::claims::Claims;
use self::doubt::Doubt;
use self::rows::{Genre, Rows};
use crate::claim::Claim;
use crate::csplib;
use crate::form::{Base, Form, Options, Wanted};
use crate::text::{self, Text};

type Found<'a> = Box<dyn Iterator<Item = Result<Claim>> + 'a>;

/// The placements of a text, one at a time, so that a list of any length fits in memory.
///
/// There is at least one item. An error is a part of the text that is no placement, or a case
/// that is missing, and the next placements follow it.
pub fn read<'a>(input: impl Read + 'a, options: Options, wanted: Wanted<'a>) -> Found<'a> {
    open(Box::new(input), options, wanted)
        .unwrap_or_else(|error| Box::new([Err(error)].into_iter()))
}

fn open<'a>(
    input: Box<dyn Read + 'a>,
    mut options: Options,
    wanted: Wanted<'a>,
) -> Result<Found<'a>> {
    let board = wanted.boards().first();
    let (mut rows, takes_all) = if options.last {
        prose::last_answer(&text::whole(input)?, board)
    } else {
        let mut text = Text::new(input);
        let may_be_csplib = options.form.is_none() && wanted.boards().is_empty();
        let is_csplib = options.form == Some(Form::Csplib) && wanted.boards().is_empty();
        if is_csplib || may_be_csplib && csplib::is_next(&mut text)? {
            return Ok(Box::new([Ok(Claim::of(Form::Csplib, 1, csplib::read(text)?))].into_iter()));
        }
        (Rows::new(text, Genre::Output, board), true)
    };
    if options.form == Some(Form::Csplib) {
        // As an answer it is pairs under their side, and its comments are read like any others.
        (options.form, options.base) = (Some(Form::Pairs), Some(Base::Zero));
    }
    let is_open = matches!(wanted, Wanted::Placements | Wanted::Drawing);
    let all = is_open.then(|| rows.all()).flatten();
    let mut advice = None;
    match all.and_then(|all| doubt::of(all, options, wanted)) {
        Some(Doubt::Settled(other)) => options = other,
        Some(Doubt::Open(message)) => advice = Some(message),
        None => {}
    }
    let claims = Claims::new(rows, options, wanted).map(move |claim| match (claim, &advice) {
        (Ok(claim), Some(_)) => Ok(Claim { doubt: advice.clone(), ..claim }),
        (Err(error), Some(advice)) => Err(error.and(advice.clone())),
        (claim, None) => claim,
    });
    Ok(if takes_all || wanted.is_in_turn() {
        Box::new(claims)
    } else {
        Box::new(claims.last().into_iter())
    })
}
