//! Every attack in a placement, where the checker names only the first.

use std::collections::HashMap;

use super::Placement;
use super::lines::Direction;

/// Pieces are numbered from 0, queens before rooks.
#[derive(Debug)]
pub struct Attacks {
    /// For each piece, whether it attacks another or is attacked.
    pub involved: Vec<bool>,
    /// Pieces that follow each other on a line of attack.
    pub links: Vec<[usize; 2]>,
}

impl Placement {
    /// The attacks, with at most `most_links` links. Every piece must be on the board.
    pub fn attacks(&self, most_links: usize) -> Attacks {
        let mut attacks =
            Attacks { involved: vec![false; self.cells().count()], links: Vec::new() };
        if self.check().is_ok() {
            return attacks;
        }
        let mut add = |link: [usize; 2]| {
            link.iter().for_each(|&index| attacks.involved[index] = true);
            if attacks.links.len() < most_links {
                attacks.links.push(link);
            }
        };
        for direction in Direction::all(&self.board) {
            let numbered = self.cells().enumerate();
            let mut pieces =
                Vec::from_iter(numbered.map(|(at, cell)| (direction.line(cell), cell, at)));
            pieces.sort_unstable();
            let is_queen = |&(_, _, index): &(u64, &[u32], usize)| index < self.queens.len();
            let lines = pieces.chunk_by(|a, b| a.0 == b.0);
            for line in lines.filter(|line| direction.is_straight() || line.iter().any(is_queen)) {
                line.windows(2).for_each(|pair| add([pair[0].2, pair[1].2]));
            }
        }
        let cell =
            |index| self.queens.get(index).or_else(|| self.rooks.get(index - self.queens.len()));
        for (mut link, _) in self.attacks_off_lines() {
            link.sort_by_key(|&index| cell(index));
            add(link);
        }
        attacks
    }

    /// How many pairs of pieces attack each other, whatever stands between them. `None` if a piece
    /// is off the board, or if there are too many pieces to compare two by two and that is needed.
    pub fn attacking_pairs(&self) -> Option<u64> {
        const MOST_COMPARED: usize = 1 << 27;

        let (board, queens) = (&self.board, self.queens.len());
        let cells = Vec::from_iter(self.cells());
        cells.iter().all(|cell| board.contains(cell)).then_some(())?;
        let directions = Direction::all(board);
        let mut sorted = cells.clone();
        sorted.sort_unstable();
        // Two cells share one line at most, unless lines wrap round an even side or are no straight ones.
        let may_cross = board.is_variant() || board.is_torus() && board.side().is_multiple_of(2);
        if !may_cross && sorted.windows(2).all(|pair| pair[0] != pair[1]) {
            let pairs = |direction: &Direction, cells: &[&[u32]]| {
                let mut lines = Vec::from_iter(cells.iter().map(|cell| direction.line(cell)));
                lines.sort_unstable();
                let sizes = lines.chunk_by(|a, b| a == b).map(|line| line.len() as u64);
                sizes.map(|size| size * (size - 1) / 2).sum::<u64>()
            };
            let of_rooks =
                |way: &Direction| if way.is_straight() { 0 } else { pairs(way, &cells[queens..]) };
            return Some(directions.iter().map(|way| pairs(way, &cells) - of_rooks(way)).sum());
        }
        (cells.len().saturating_pow(2).saturating_mul(directions.len()) <= MOST_COMPARED)
            .then_some(())?;
        let leaps = HashMap::<_, _>::from_iter(self.attacks_off_lines());
        let attacks = |&[first, second]: &[usize; 2]| {
            let (a, b) = (cells[first], cells[second]);
            let joins = |way: &Direction| {
                (first < queens || way.is_straight()) && way.line(a) == way.line(b)
            };
            directions.iter().any(joins)
                || board.stars() == 1 && board.has_regions() && board.region(a) == board.region(b)
                || leaps.contains_key(&[first, second])
        };
        let all = (0..cells.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        Some(all.filter(attacks).count() as u64)
    }
}
