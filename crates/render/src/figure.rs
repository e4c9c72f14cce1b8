//! A placement that can be drawn, with what every kind of drawing shows of it.

use std::collections::HashSet;

use queens_board::{Board, Decimal, Fault, LineEnd, Placement, Result, Tile, bail, plural};

use super::palette::Paint;
use super::{MAX_MODEL_PIECES, MAX_SLICES, Marks};

/// More lines would hide the board. Every piece in an attack is still red.
const MOST_LINKS: usize = 2000;

/// A placement that is ready to draw, with its attacks.
pub struct Figure<'a> {
    pub(super) placement: &'a Placement,
    /// The board.
    pub board: &'a Board,
    pub(super) blocked: HashSet<&'a [u32]>,
    /// For each piece, whether it is in an attack or on a blocked cell.
    pub at_fault: Vec<bool>,
    /// The two pieces of each attack, the one in the earlier row first.
    pub links: Vec<[usize; 2]>,
    /// The least and the greatest score of the free cells.
    pub(super) score_range: Option<[Decimal; 2]>,
    has_no_solution: bool,
    /// Its cells are in order.
    pub marks: Marks,
}

/// A piece as it is drawn.
pub struct Token<'a> {
    pub cell: &'a [u32],
    pub(super) is_rook: bool,
    pub(super) paint: Paint,
}

impl<'a> Figure<'a> {
    /// Finds the attacks. A piece that is off the board is an error.
    pub fn new(placement: &'a Placement) -> Result<Self> {
        let board = &placement.board;
        if board.side().checked_pow(board.dim() as u32 - 2).is_none_or(|count| count > MAX_SLICES) {
            bail!(Limit, "the {board} is past the limit of {MAX_SLICES} slices");
        }
        if let Some(index) = placement.cells().position(|cell| !board.contains(cell)) {
            let fault = Fault::OffBoard(placement.piece(index));
            bail!("{fault}, so it cannot be drawn");
        }
        let blocked: HashSet<&[u32]> = board.blocked().iter().collect();
        let attacks = placement.attacks(MOST_LINKS);
        let pieces = placement.cells().zip(attacks.involved);
        let at_fault =
            pieces.map(|(cell, is_involved)| is_involved || blocked.contains(cell)).collect();
        let (links, marks, score_range, has_no_solution) =
            (attacks.links, Marks::default(), None, false);
        let figure = Self {
            placement,
            board,
            blocked,
            at_fault,
            links,
            score_range,
            has_no_solution,
            marks,
        };
        let scores = || figure.scores().map(|(_, score)| score);
        let score_range = scores().min().zip(scores().max()).map(Into::into);
        Ok(Self { score_range, ..figure })
    }

    /// The same figure, with marks that must lie on its board.
    pub fn with_marks(self, mut marks: Marks) -> Result<Self> {
        let board = self.board;
        for cells in [&mut marks.added, &mut marks.attacked] {
            if let Some(cell) = cells.iter().find(|cell| !board.contains(&cell[..])) {
                bail!("the marked cell {cell:?} is off the {board}");
            }
            cells.sort_unstable();
        }
        Ok(Self { marks, ..self })
    }

    /// The same figure, whose caption may say that these pieces are part of no solution.
    #[must_use]
    pub fn without_solution(self, has_no_solution: bool) -> Self {
        Self { has_no_solution, ..self }
    }

    /// Refuses a figure with too many pieces for a 3D model.
    pub fn check_model_size(&self) -> Result<()> {
        match self.at_fault.len() + self.blocked.len() + self.marks.attacked.len() {
            ..=MAX_MODEL_PIECES => Ok(()),
            count => bail!(
                Limit,
                "{count} pieces and blocked cells are past the limit of {MAX_MODEL_PIECES} in 3D: \
                 draw an SVG or a PNG instead"
            ),
        }
    }

    /// The cell of a piece, queens counting before rooks.
    pub(super) fn cell(&self, index: usize) -> &'a [u32] {
        let Placement { queens, rooks, .. } = self.placement;
        queens.get(index).or_else(|| rooks.get(index - queens.len())).unwrap_or_default()
    }

    /// The pieces, the queens first.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> {
        self.at_fault.iter().enumerate().map(|(index, &is_at_fault)| {
            let (cell, is_rook) = (self.cell(index), index >= self.placement.queens.len());
            let paint = match cell.get(2) {
                _ if is_at_fault => Paint::Attack,
                Some(&layer) => Paint::layer(layer, self.board.side()),
                None if is_rook => Paint::Rook,
                None if self.marks.added.binary_search(&[cell[0], cell[1]]).is_ok() => Paint::Added,
                None => Paint::Queen,
            };
            Token { cell, is_rook, paint }
        })
    }

    /// The free cells with their scores, if the board has any.
    pub(super) fn scores(&self) -> impl Iterator<Item = ([u32; 2], Decimal)> {
        self.board.scores().into_iter().flat_map(|scores| {
            let free = self.board.slice_cells().filter(|cell| !self.blocked.contains(&cell[..]));
            free.filter_map(|cell| Some((cell, scores.get(cell[0], cell[1])?)))
        })
    }

    /// A cell's shade by its region or its score, or else its colour on the chequered board.
    pub(super) fn ground(&self, [row, column]: [u32; 2]) -> Paint {
        if let Some(region) = self.board.region(&[row, column]) {
            return Paint::Region(region);
        }
        let score = self.board.scores().and_then(|scores| scores.get(row, column));
        match score.zip(self.score_range) {
            Some((score, [least, most])) => {
                Paint::score((score.to_f64() - least.to_f64()) / (most.to_f64() - least.to_f64()))
            }
            None => {
                // No two cells that share an edge have one colour.
                let colours: &[Paint] = match self.board.tile() {
                    Tile::Square => &[Paint::Light, Paint::Dark],
                    Tile::Hexagon => &[Paint::Middle, Paint::Dark, Paint::Light],
                };
                colours[(row + column) as usize % colours.len()]
            }
        }
    }

    /// The straight parts of each attack.
    pub(super) fn segments(&self) -> impl Iterator<Item = [LineEnd; 2]> {
        let parts =
            |&[from, to]: &[usize; 2]| self.board.straight_parts(self.cell(from), self.cell(to));
        self.links.iter().flat_map(parts)
    }

    /// The score under the pieces. A board with none, such as a heat map, has no total.
    pub(crate) fn total(&self) -> Option<Decimal> {
        self.tokens().next().and(self.placement.score())
    }

    /// What it shows, in words.
    pub fn caption(&self) -> String {
        let mut caption = plural(self.placement.queens.len(), self.board.piece_name());
        if !self.placement.rooks.is_empty() {
            caption += &format!(" and {}", plural(self.placement.rooks.len(), "rook"));
        }
        caption += &format!(" on the {}", self.board);
        if let Some(score) = self.total() {
            caption += &format!(", with score {score}");
        }
        let faults = self.at_fault.iter().filter(|&&is| is).count();
        if faults > 0 {
            caption += &format!("; {} at fault", plural(faults, "piece"));
        }
        if let Some(pairs) =
            (!self.links.is_empty()).then(|| self.placement.attacking_pairs()).flatten()
        {
            caption += &format!("; {}", plural(pairs, "attacking pair"));
        }
        caption + if self.has_no_solution { "; No solution exists" } else { "" }
    }
}
