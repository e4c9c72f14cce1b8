//! What a square can have in place of the usual rules: other columns, other moves, regions and stars.

use std::collections::{BTreeMap, HashMap};

use super::{Board, Moves, Placement, Shape};
use crate::bail;
use crate::error::{Error, Result};

impl Board {
    /// Whether it is the square with a queen's moves: no torus, rectangle or regions.
    pub fn is_plain_square(&self) -> bool {
        self.shape() == Shape::Square && !self.is_torus() && !self.is_variant()
    }

    /// The most rows, or columns, of a rectangle.
    pub const MAX_RECTANGLE_SIDE: usize = 256;
    /// The longest side of a board with regions.
    pub const MAX_REGIONS: usize = 32;
    /// The most stars of each row, column and region.
    pub const MAX_STARS: usize = 3;
    /// The longest side of a board with several stars.
    pub const MAX_STARS_SIDE: usize = 21;

    /// This square or torus with another number of columns. Its side is then its number of rows.
    pub fn with_columns(self, columns: usize) -> Result<Self> {
        if columns == self.columns {
            return Ok(self);
        }
        self.check_varies("other columns")?;
        let (longer, limit) = (self.side.max(columns), Self::MAX_RECTANGLE_SIDE);
        if columns == 0 {
            bail!("there must be at least 1 column, not 0");
        } else if longer > limit {
            bail!(Limit, "a rectangle's side {longer} is past the limit of {limit}");
        } else if self.has_regions() {
            bail!("a board with regions must be square");
        }
        let blocked = self.blocked.clone();
        Self { columns, ..self }.with_blocked(blocked)
    }

    /// This square, rectangle or torus with queens that move another way.
    pub fn with_moves(self, moves: Moves) -> Result<Self> {
        if moves != self.moves {
            self.check_varies("other moves")?;
        }
        Self { moves, ..self }.fit_for_stars()
    }

    /// This square as a region puzzle, from a label for each cell, row by row. No two pieces may
    /// share a region, and the moves become [`Moves::Dragon`]. The regions are numbered from 1 in
    /// the order of their labels, of which there must be as many as rows.
    ///
    /// ```
    /// let rows = ["AABB", "AABB", "CCDD", "CCDD"].map(str::chars);
    /// assert_eq!(queens_board::Board::square(4)?.with_regions(rows)?.region(&[3, 1]), Some(3));
    /// # Ok::<(), queens_board::Error>(())
    /// ```
    pub fn with_regions<Label: Ord>(
        self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Label>>,
    ) -> Result<Self> {
        self.check_varies("regions")?;
        let (side, limit) = (self.side, Self::MAX_REGIONS);
        if side > limit {
            bail!(Limit, "side {side} is past the limit of {limit} for regions");
        }
        let rows = Vec::from_iter(rows.into_iter().map(Vec::from_iter));
        if self.columns != side || rows.len() != side || rows.iter().any(|row| row.len() != side) {
            bail!("the regions do not fit the {self}");
        }
        let mut numbers = BTreeMap::from_iter(rows.iter().flatten().map(|label| (label, 0)));
        if numbers.len() != side {
            bail!("the board has {} region(s), but its {side} row(s) need {side}", numbers.len());
        }
        numbers.values_mut().zip(1..).for_each(|(number, next)| *number = next);
        let regions = rows.iter().flatten().map(|label| numbers[label]).collect();
        Ok(Self { regions, moves: Moves::Dragon, ..self })
    }

    /// This region puzzle as Star Battle: each row, column and region holds so many pieces in place of
    /// one, and no two touch.
    pub fn with_stars(self, stars: usize) -> Result<Self> {
        if !(1..=Self::MAX_STARS).contains(&stars) {
            let most = Self::MAX_STARS;
            bail!(Limit, "a puzzle has 1 to {most} stars, not {stars}");
        }
        Self { stars, ..self }.fit_for_stars()
    }

    pub(super) fn fit_for_stars(self) -> Result<Self> {
        let (side, limit) = (self.side, Self::MAX_STARS_SIDE);
        if self.stars > 1 && (!self.has_regions() || self.moves != Moves::Dragon || self.torus) {
            bail!("several stars need regions, with no other moves and no torus");
        } else if self.stars > 1 && side > limit {
            bail!(Limit, "side {side} is past the limit of {limit} for several stars");
        }
        Ok(self)
    }

    /// The most pieces of a row, a column or a region. It is 1, except in Star Battle.
    pub fn stars(&self) -> usize {
        self.stars
    }

    fn check_varies(&self, what: &str) -> Result<()> {
        if !self.shape.definition().varies {
            Err(Error::input(format!("only a square can have {what}")))
        } else if self.scores.is_some() {
            Err(Error::input(format!("a board of scores cannot have {what}")))
        } else {
            Ok(())
        }
    }

    /// The cells of the longest row. It differs from the side only on a rectangle.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How the queens move.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The number of a cell's region, from 1, if the board has regions and that cell.
    pub fn region(&self, cell: &[u32]) -> Option<usize> {
        let index = |axis: usize| cell[axis] as usize - 1;
        (self.has_regions() && self.contains(cell))
            .then(|| self.regions[index(0) * self.side + index(1)].into())
    }

    /// Whether it is the board of a region puzzle.
    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    /// Whether it has other columns, other moves or regions, which only the general solver knows.
    pub fn is_variant(&self) -> bool {
        self.columns != self.side || self.moves != Moves::Queen || self.has_regions()
    }

    /// What a user calls one of its queens.
    pub fn piece_name(&self) -> &'static str {
        match self.stars {
            2.. => "star",
            _ if self.has_regions() => "queen",
            _ => self.moves.piece(),
        }
    }
}

impl Placement {
    /// The attacks that follow no line, by their later piece: the two pieces, queens counting
    /// before rooks, and what joins them. Every piece must be on the board. With several stars these
    /// are all the attacks, and one star too many attacks the others of its row, column or region.
    pub(super) fn attacks_off_lines(&self) -> Vec<([usize; 2], String)> {
        let board = &self.board;
        let mut attacks = Vec::new();
        if board.moves.leaps().is_empty() && !board.has_regions() {
            return attacks;
        }
        let wrap = |at: i64, length: usize| match board.torus {
            true => (at - 1).rem_euclid(length as i64) + 1,
            false => at,
        };
        let (mut queens, mut held) = (HashMap::new(), HashMap::<_, Vec<usize>>::new());
        let (stars, is_battle) = (board.stars, board.stars > 1);
        let straight: &[_] = if is_battle { &[[0, 0], [0, 1], [1, 0]] } else { &[] };
        for (index, cell) in self.cells().enumerate() {
            let [row, column] = [cell[0], cell[1]].map(i64::from);
            for &[down, across] in straight.iter().chain(board.moves.leaps()) {
                let name = match (down.abs(), across.abs()) {
                    (0..=1, 0..=1) => "a king's move",
                    (1, 2) | (2, 1) => "a knight's move",
                    _ => "a leap",
                };
                let from = [1, -1].map(|way| {
                    [wrap(row + way * down, board.side), wrap(column + way * across, board.columns)]
                });
                let earlier = from.iter().filter_map(|cell| queens.get(cell));
                attacks.extend(earlier.map(|&first| ([first, index], name.into())));
            }
            let lines = [("row", cell[0] as usize), ("column", cell[1] as usize)];
            let region = board.region(cell).map(|region| ("region", region));
            for (kind, number) in lines.into_iter().filter(|_| is_battle).chain(region) {
                let earlier = held.entry((kind, number)).or_default();
                for &first in earlier.rchunks_exact(stars).next().unwrap_or_default() {
                    let excess = is_battle.then(|| format!(", which has more than {stars} stars"));
                    let line = format!("{kind} {number}{}", excess.unwrap_or_default());
                    attacks.push(([first, index], line));
                }
                earlier.push(index);
            }
            if index < self.queens.len() {
                queens.insert([row, column], index);
            }
        }
        attacks
    }
}
