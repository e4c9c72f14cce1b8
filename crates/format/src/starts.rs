//! Reads the placements that a question starts from: a board to complete, or pieces to keep.

use std::io::Read;

use queens_board::{Board, Cells, Error, Placement, Result, Setting, bail};

use crate::claim::Claim;
use crate::form::{Base, Form, Options, Wanted, either};
use crate::{answers, json, text};

/// Each placement of a text. A line that says that there is no solution is none.
pub fn each<'a>(
    input: impl Read + 'a,
    base: Option<Base>,
    wanted: Wanted<'a>,
) -> impl Iterator<Item = Result<Claim>> {
    let is_denial = |claim: &Claim| claim.has_no_solution && claim.form != Form::Json;
    let claims = answers::read(input, Options { base, ..Options::default() }, wanted);
    claims.filter(move |claim| !claim.as_ref().is_ok_and(is_denial))
}

fn only(mut claims: impl Iterator<Item = Result<Claim>>) -> Result<Claim> {
    let claim = claims.next().ok_or_else(|| Error::input("there is no board"))??;
    match claims.next().transpose()? {
        Some(second) => {
            Err(second.placed(Error::input("a second board starts here; keep only one")))
        }
        None => claim.misstatement().map(|fault| claim.error(fault)).map_or(Ok(claim), Err),
    }
}

/// The only placement of a text. It states nothing false and has one base, but may be illegal.
pub fn one(input: impl Read, base: Option<Base>, wanted: Wanted) -> Result<Placement> {
    let claim = only(each(input, base, wanted))?;
    check_base(&claim).map(|()| claim.placement)
}

/// The queens and the crosses that a player has put on this square: JSON with `queens` and `crosses`,
/// or any form of a start, whose blocked cells are the crosses. Coordinates count from 1.
pub fn player(input: impl Read, board: &Board) -> Result<[Cells; 2]> {
    let text = text::whole(input)?;
    let (own, queens, mut crosses) = if let Some((line, false)) = json::first_object(&text)? {
        let object = json::Object::parse(&line)?;
        if !object.has("queens") && !object.has("crosses") {
            bail!("the fields `queens` and `crosses` are missing");
        }
        let cells = |name| object.given(name, board, Base::One);
        (object.board(Base::One, Some(board))?, cells("queens")?, cells("crosses")?)
    } else {
        // Elsewhere a star may be a blocked cell.
        let text = text.replace(['*', '★', '⭐'], "Q");
        let marks = one(text.as_bytes(), Some(Base::One), Wanted::Square(Some(board.side())))?;
        (marks.board, marks.queens, Cells::new(2))
    };
    if (own.side(), own.columns(), own.dim()) != (board.side(), board.side(), 2) {
        bail!("it is on the {own}, but the puzzle on the {board}");
    }
    own.blocked().iter().try_for_each(|cell| crosses.push(cell))?;
    Ok([queens, crosses])
}

/// Each placement for a cube of `dim` dimensions. One that is illegal is an error.
pub fn cubes<'a>(
    input: impl Read + 'a,
    base: Option<Base>,
    dim: usize,
) -> impl Iterator<Item = Result<Claim>> {
    let legal = |claim: Claim| claim.check().map_err(|fault| claim.error(fault)).map(|()| claim);
    each(input, base, Wanted::Cube(dim)).map(move |claim| claim.and_then(legal))
}

/// The first of the largest of those.
pub fn largest(input: impl Read, base: Option<Base>, dim: usize) -> Result<Placement> {
    let mut best = None::<Claim>;
    for claim in cubes(input, base, dim) {
        let claim = claim?;
        best = best.filter(|best| best.len() >= claim.len()).or(Some(claim));
    }
    best.map(|best| best.placement).ok_or_else(|| Error::input("there is no placement"))
}

/// The only placement of a text, as a cube to complete. Cells need its `side`, unless they tell it.
pub fn cube(input: impl Read, base: Option<Base>, side: Option<usize>) -> Result<Placement> {
    let mut claim = only(cubes(input, base, 3))?;
    let board = &mut claim.placement.board;
    match side {
        None if claim.has_guessed_side => {
            let error = "these cells do not tell the cube's side: put `N = …` above them, or add ";
            return Err(Error::input(error).and(Setting::new("side", "N")));
        }
        Some(side) if claim.has_guessed_side => *board = Board::cube(side, board.dim())?,
        Some(side) if side != board.side() => {
            let error = Error::input(format!("it is on the {board}, which does not agree with "));
            return Err(error.and(Setting::new("side", side)));
        }
        _ => {}
    }
    check_base(&claim).map(|()| claim.placement)
}

/// Refuses a start that is legal whether its text counts from 0 or from 1.
pub fn check_base(claim: &Claim) -> Result<()> {
    if !(claim.has_guessed_base && fits_other_base(claim)) {
        return Ok(());
    }
    let error = Error::input("this is legal whether it counts from 0 or from 1");
    Err(claim.placed(error.and(either("base", 0, 1))))
}

fn fits_other_base(claim: &Claim) -> bool {
    let Placement { board, queens, .. } = &claim.placement;
    let (side, last) = (board.side() as u32, board.dim() - 1);
    match (claim.form, claim.base) {
        _ if claim.check().is_err() => false,
        // From 1, each 0 is an open row and the other queens move together. A −1 has no meaning.
        (Form::Columns | Form::Cube, Base::Zero) => claim.is_whole(),
        // From 0, each open row has a queen in the first column or layer.
        (Form::Columns | Form::Cube, Base::One) => {
            let index = |cell: &[u32]| cell[..last].iter().fold(0, |at, x| at * side + x - 1);
            let mut entries = vec![0; board.full_size() as usize];
            queens.iter().for_each(|cell| entries[index(cell) as usize] = cell[last]);
            let cells = (0..).zip(entries).flat_map(|(at, entry): (u32, u32)| {
                [at / side + 1, at % side + 1, entry + 1].into_iter().skip(2 - last)
            });
            Cells::from_flat(board.dim(), cells.collect())
                .is_ok_and(|cells| Placement::new(board.clone(), cells).check().is_ok())
        }
        (Form::Pairs | Form::Positions | Form::Cells, Base::One) => {
            !queens.is_empty() && queens.as_flat().iter().all(|&x| x < side)
        }
        _ => false,
    }
}
