//! Queens and rooks on the square, as constraints.

use std::collections::{BTreeMap, BTreeSet};

use queens_board::{Placement, Result, bail, plural};

use super::opb::Relation::{AtMost, Equals};
use super::opb::{Opb, Term, name, put_name};
use super::{Id, Log, Text};

/// The longest side. The problem has a variable for each cell.
const MAX_SIDE: usize = 256;

const DIAGONAL_STEMS: [&str; 2] = ["diagonal", "antidiagonal"];
const EMPTY_STEMS: [&str; 2] = ["empty_row", "empty_column"];

/// What is to be least.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Objective {
    /// Any solution will do.
    None,
    /// The rows' columns, written end to end as one number.
    Order,
    /// The total score, times this sign.
    Score(i128),
}

impl Objective {
    /// The value of [`Self::Order`] for the first rows' columns, with 0 for the other rows.
    pub fn order_of(side: usize, columns: impl IntoIterator<Item = u32>) -> String {
        let width = side.to_string().len();
        let all = columns.into_iter().chain(std::iter::repeat(0)).take(side);
        let digits: String = all.map(|column| format!("{column:0width$}")).collect();
        digits.trim_start_matches('0').into()
    }
}

/// A problem on the square, as the rules state it.
pub struct Statement<'a> {
    /// The board, and the pieces that must stay.
    pub given: &'a Placement,
    /// The number of all queens.
    pub queens: usize,
    /// The number of all rooks.
    pub rooks: usize,
    /// What the answer must be best at.
    pub objective: Objective,
}

/// The numbers of the constraints, for a proof to cite. Its cells count from 0, and one just past
/// the last column or row stands for an empty row or column.
#[derive(Debug, Clone)]
pub struct Square {
    side: u32,
    /// The equations of the rows, the columns, the diagonals and the antidiagonals. After the last
    /// row comes the number of empty columns, if there are any, and likewise after the last column.
    lines: [Vec<Id>; 4],
    rooks: Option<Rooks>,
}

#[derive(Debug, Clone)]
struct Rooks {
    /// For each cell, the equation "queen + rook − piece = 0".
    kinds: Vec<Id>,
    /// For each way and cell, the rule of a rook there.
    rules: [Vec<Id>; 2],
    count: Id,
}

/// The number of a cell's diagonal or antidiagonal. All count from 1.
fn diagonal(side: u32, [row, column]: [u32; 2], way: usize) -> u32 {
    if way == 0 { side + row - column } else { row + column - 1 }
}

fn cells(side: u32) -> impl Iterator<Item = [u32; 2]> {
    (1..=side).flat_map(move |row| (1..=side).map(move |column| [row, column]))
}

pub(super) fn write(opb: &mut Opb, statement: &Statement) -> Result<Square> {
    let &Statement { given, queens, rooks, objective } = statement;
    let board = &given.board;
    if board.side() > MAX_SIDE {
        bail!(Limit, "the {board} is past the limit of {MAX_SIDE} for a proof");
    }
    let (side, gaps) = (board.side() as u32, board.side() - queens - rooks);
    let piece = |cell: &[u32]| name(if rooks > 0 { "x" } else { "q" }, cell);
    opb.comment(&format!("Pieces on the {board}. Queens: {queens}. Rooks: {rooks}."))?;
    opb.comment("q_R_C is 1 if row R, column C has a queen. All count from 1.")?;
    write_objective(opb, given, objective, &piece)?;

    let mut lines: [Vec<Id>; 4] = Default::default();
    for (axis, word) in ["row", "column"].into_iter().enumerate() {
        let empty = |index: u32| name(EMPTY_STEMS[axis], &[index]);
        opb.comment(&format!(
            "Each {word} has one piece{}.",
            if gaps > 0 { ", or is empty" } else { "" }
        ))?;
        for index in 1..=side {
            let line =
                (1..=side).map(|at| piece(&if axis == 0 { [index, at] } else { [at, index] }));
            let line = line.chain((gaps > 0).then(|| empty(index)));
            lines[axis].push(opb.constrain(line, None, Equals, 1)?);
        }
    }
    for (axis, word) in ["rows", "columns"].into_iter().enumerate().filter(|_| gaps > 0) {
        opb.comment(&format!("The number of empty {word}."))?;
        let empty = (1..=side).map(|index| name(EMPTY_STEMS[axis], &[index]));
        lines[1 - axis].push(opb.constrain(empty, None, Equals, gaps)?);
    }
    for (way, (stem, rule)) in
        DIAGONAL_STEMS.into_iter().zip([format!("R - C + {side}"), "R + C - 1".into()]).enumerate()
    {
        opb.comment(&format!(
            "The cells with {rule} = K have {stem}_K queens, and so at most one."
        ))?;
        let mut on = vec![Vec::new(); 2 * side as usize - 1];
        cells(side)
            .for_each(|cell| on[diagonal(side, cell, way) as usize - 1].push(name("q", &cell)));
        for (index, line) in (1..).zip(on) {
            lines[2 + way].push(opb.constrain(line, Some(name(stem, &[index])), Equals, 0)?);
        }
    }
    if rooks + gaps > 0 {
        opb.comment("The number of queens.")?;
        opb.constrain(cells(side).map(|cell| name("q", &cell)), None, Equals, queens)?;
    }
    let rooks = (rooks > 0).then(|| write_rooks(opb, side, rooks)).transpose()?;

    let blocked: BTreeSet<&[u32]> = board.blocked().iter().collect();
    let units: [(&str, Vec<Text>, usize); 3] = [
        ("The blocked cells.", blocked.into_iter().map(piece).collect(), 0),
        ("The given queens.", given.queens.iter().map(|cell| name("q", cell)).collect(), 1),
        ("The given rooks.", given.rooks.iter().map(|cell| name("r", cell)).collect(), 1),
    ];
    for (words, variables, value) in units.into_iter().filter(|(_, all, _)| !all.is_empty()) {
        opb.comment(words)?;
        for variable in variables {
            opb.constrain([variable], None, Equals, value)?;
        }
    }
    Ok(Square { side, lines, rooks })
}

fn write_objective(
    opb: &mut Opb,
    Placement { board, .. }: &Placement,
    objective: Objective,
    piece: &dyn Fn(&[u32]) -> Text,
) -> Result<()> {
    let (side, mut terms) = (board.side(), Vec::new());
    match (objective, board.scores()) {
        (Objective::Score(sign), Some(scores)) => {
            let (minus, unit) = (if sign < 0 { "minus " } else { "" }, scores.decimal(1));
            opb.comment(&format!("The objective is {minus}the total score, in units of {unit}."))?;
            for (cell, units) in
                cells(side as u32).zip(scores.units()).filter(|&(_, &units)| units != 0)
            {
                terms.push(Term((sign * units).to_string(), piece(&cell)));
            }
        }
        (Objective::Order, _) => {
            let digits = side.to_string().len();
            opb.comment(&format!(
                "The objective reads as the rows' columns, in {} each.",
                plural(digits, "digit")
            ))?;
            for cell @ [row, column] in cells(side as u32) {
                let zeros = "0".repeat(digits * (side - row as usize));
                terms.push(Term(format!("{column}{zeros}"), piece(&cell)));
            }
        }
        _ => return Ok(()),
    }
    opb.minimize(terms)
}

fn write_rooks(opb: &mut Opb, side: u32, count: usize) -> Result<Rooks> {
    opb.comment("r_R_C is 1 if the cell has a rook, and x_R_C if it has either piece.")?;
    let either = |cell: [u32; 2]| {
        opb.constrain([name("q", &cell), name("r", &cell)], Some(name("x", &cell)), Equals, 0)
    };
    let (kinds, mut rules) = (cells(side).map(either).collect::<Result<_>>()?, [vec![], vec![]]);
    for (way, stem) in DIAGONAL_STEMS.into_iter().enumerate() {
        opb.comment(&format!("No rook shares its {stem} with a queen."))?;
        for cell in cells(side) {
            let both = [name("r", &cell), name(stem, &[diagonal(side, cell, way)])];
            rules[way].push(opb.constrain(both, None, AtMost, 1)?);
        }
    }
    opb.comment("The number of rooks.")?;
    let count = opb.constrain(cells(side).map(|cell| name("r", &cell)), None, Equals, count)?;
    Ok(Rooks { kinds, rules, count })
}

impl Square {
    /// The board's side.
    pub fn side(&self) -> u32 {
        self.side
    }

    fn index(&self, (row, column): (u32, u32)) -> Option<usize> {
        (row.max(column) < self.side).then_some((row * self.side + column) as usize)
    }

    /// The equation of a cell's row, column, diagonal or antidiagonal.
    #[inline]
    pub fn line(&self, cell @ (row, column): (u32, u32), family: usize) -> Option<Id> {
        let index = match family {
            0 | 1 => [row, column][family],
            _ => self
                .index(cell)
                .map(|_| diagonal(self.side, [row + 1, column + 1], family - 2) - 1)?,
        };
        Some(self.lines[family][index as usize])
    }

    /// The constraint that keeps a rook on this cell off a queen's diagonal, if there are rooks.
    pub fn rook_rule(&self, cell: (u32, u32), family: usize) -> Option<Id> {
        Some(self.rooks.as_ref()?.rules[family - 2][self.index(cell)?])
    }

    /// The constraint on the number of rooks, if there is one.
    pub fn rook_count(&self) -> Option<Id> {
        Some(self.rooks.as_ref()?.count)
    }

    /// With rooks, the equation "queen + rook − piece = 0" of a cell on the board.
    pub fn kinds(&self, cell: (u32, u32)) -> Option<Id> {
        Some(self.rooks.as_ref()?.kinds[self.index(cell)?])
    }

    /// Writes the variable "this cell is used".
    pub fn put_piece(&self, text: &mut Text, cell @ (row, column): (u32, u32)) {
        match self.index(cell) {
            Some(_) => {
                put_name(text, if self.rooks.is_some() { "x" } else { "q" }, &[row + 1, column + 1])
            }
            None => {
                put_name(text, EMPTY_STEMS[usize::from(row == self.side)], &[row.min(column) + 1])
            }
        }
    }

    /// Writes the variable "this cell's diagonal or antidiagonal has a queen".
    pub fn put_diagonal(&self, text: &mut Text, (row, column): (u32, u32), family: usize) {
        let index = diagonal(self.side, [row + 1, column + 1], family - 2);
        put_name(text, DIAGONAL_STEMS[family - 2], &[index]);
    }

    /// For queens alone: states each line's equation again over only these cells, with the labels
    /// of [`Self::put_short_line`]. Sums of those are far shorter, and so faster to check.
    ///
    /// Unit propagation from the negated `clause` must leave no other cell on their lines. The
    /// new variable `short` then stands for that negation, and the result is the clause that
    /// denies it. To assume it propagates nothing about the rest of the board.
    pub fn shorten_lines(&self, text: &mut Text, clause: &Text, cells: &[(u32, u32)]) -> Text {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (&cell, family) in cells.iter().flat_map(|cell| (0..4).map(move |at| (cell, at))) {
            let Some(line) = self.line(cell, family) else { continue };
            lines.entry((line, family)).or_default().push(cell);
        }
        for ((line, family), cells) in lines {
            for (id, sign, rule) in [(line, " 1 ", " red 1 ~short"), (line + 1, " -1 ", " ia")] {
                Self::put_short_line(text, id);
                text.put(rule);
                cells.iter().for_each(|&cell| self.put_piece(text.put(sign), cell));
                if family >= 2 {
                    self.put_diagonal(text.put(sign).put("~"), cells[0], family);
                }
                match id == line {
                    true => text.put(" >= 1 : short -> 0;\n"),
                    false => text.put(" >= -1 : ").number(id).put(";\n"),
                };
            }
        }
        text.put("red 1 short").append(clause).put(" >= 1 : short -> 1;\n");
        Text::default().put(" 1 ~short").take()
    }

    /// Writes the label of the short form of a constraint: one half of a line's equation.
    #[inline]
    pub fn put_short_line(text: &mut Text, half: Id) {
        text.put("@s").number(half);
    }

    /// With rooks: derives the rows and columns as sums of queens and rooks, so that they add up
    /// with the diagonals. It also derives that a piece of either kind keeps queens off its diagonals.
    pub fn over_kinds(&self, log: &mut Log) -> Result<Self> {
        let mut derived = self.clone();
        let Some(rooks) = &self.rooks else { return Ok(derived) };
        let mut derive = |terms: &mut dyn Iterator<Item = Id>| {
            let mut text = Text::default();
            let mut sum = text.sum();
            terms.for_each(|id| _ = sum.add(id, 1));
            sum.end();
            log.derive(&text)
        };
        let side = self.side as usize;
        for (axis, index) in (0..2).flat_map(|axis| (0..side).map(move |index| (axis, index))) {
            let [apart, along] = if axis == 0 { [side, 1] } else { [1, side] };
            let kinds = (0..side).map(|at| rooks.kinds[index * apart + at * along]);
            let equations = kinds.chain([self.lines[axis][index]]);
            derived.lines[axis][index] = derive(&mut equations.clone())?;
            derive(&mut equations.map(|id| id + 1))?;
        }
        for ((index, cell), way) in
            cells(self.side).enumerate().flat_map(|cell| [(cell, 0), (cell, 1)])
        {
            let line = self.lines[2 + way][diagonal(self.side, cell, way) as usize - 1];
            derive(&mut [line + 1, rooks.rules[way][index], rooks.kinds[index]].into_iter())?;
        }
        Ok(derived)
    }
}
