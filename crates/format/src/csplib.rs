//! The parameter files of CSPLib's problems 79 and 80.
//!
//! | Name | Meaning | Counts from |
//! | --- | --- | --- |
//! | `init` | Given queens, `[row, column]` | 0 |
//! | `blocks` | Blocked cells, `[row, column]` | 1 |
//! | `diags` | `[k, 1]` bans row + column = k, and `[k, 0]` bans row − column + n − 1 = k | 0 |
//!
//! An instance is the first `numdiags` of its `diags`.

use std::collections::{BTreeMap, BTreeSet};

use queens_board::{Board, Cells, Error, Placement, Result, bail, quoted};

use crate::code::{self, Phrases};
use crate::text::Text;
use crate::words::{integers, is_among, side_from, words};

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
/// Excluded diagonals become blocked cells, of which there may be this many.
const MAX_EXCLUDED_CELLS: i64 = 20_000_000;

/// Whether a parameter file starts here. `n = 8` alone may head any placement.
pub(super) fn is_next(text: &mut Text) -> Result<bool> {
    for index in 0..1000 {
        let Some(line) = text.peek(index)? else { break };
        let mut names =
            line.text.split(|c: char| !c.is_alphabetic()).take(16).filter(|name| !name.is_empty());
        let is_side = names.clone().next() == Some("n");
        match names.find(|&name| name != "n") {
            _ if code::is_comment(&line.text) => {}
            Some(name) => {
                return Ok(NAMES.contains(&name) && line.text.contains('=')
                    || is_among(name, "letting language"));
            }
            None if !is_side => break,
            None => {}
        }
    }
    Ok(false)
}

/// For each name: its line, and then the line and the numbers of each value or innermost list.
type Parameters = BTreeMap<&'static str, (usize, Vec<(usize, Vec<i64>)>)>;

fn parameters(mut text: Text) -> Result<Parameters> {
    let (mut all, mut current) = (Parameters::new(), "");
    while let Some(statement) = code::statement(&mut text, Some(&mut Vec::new()))? {
        let is_header = statement.text.starts_with("language");
        let mut phrases = Phrases::of(statement);
        while let Some(phrase) = phrases.next()?.filter(|_| !is_header) {
            let (line, is_list) = (phrase.line, phrase.bracket.is_some());
            let parts = if is_list {
                vec![phrase.text]
            } else {
                phrase.text.split('=').flat_map(words).collect()
            };
            for part in parts.into_iter().filter(|part| !is_among(part.trim(), "letting be ")) {
                if let Some(name) = NAMES.into_iter().find(|&name| name == part) {
                    current = name;
                    if all.insert(name, (line, Vec::new())).is_some() {
                        bail!(line, "`{name}` is given twice");
                    }
                } else if let Some((_, values)) =
                    all.get_mut(current).filter(|_| !part.starts_with(char::is_alphabetic))
                {
                    values.push((line, integers(line, part)?));
                } else {
                    bail!(line, "{} is not one of {}", quoted(part), NAMES.join(", "));
                }
            }
        }
    }
    Ok(all)
}

pub(crate) fn read(text: Text) -> Result<Placement> {
    let all = parameters(text)?;
    let number = |name| match all.get(name).map(|(line, values)| (*line, &values[..])) {
        Some((line, [(_, numbers)])) if numbers.len() == 1 => Ok(Some((line, numbers[0]))),
        Some((line, _)) => bail!(line, "`{name}` must be one number"),
        None => Ok(None),
    };
    let (line, n) = number("n")?.ok_or_else(|| Error::input("the side `n` is missing"))?;
    let side = side_from(n, Board::MAX_PLACE_SIDE).map_err(|error| error.at_line(line))?;
    if !["init", "blocks", "diags"].iter().any(|name| all.contains_key(name)) {
        bail!(line, "`n` is not followed by `init`, `blocks` or `diags`");
    }
    // Each pair, counted from 0. It must lie below `ends`.
    let pairs = |name, first: i64, ends: [i64; 2]| -> Result<Vec<[u32; 2]>> {
        let pair = |(line, numbers): &(usize, Vec<i64>)| match numbers[..] {
            [a, b]
                if (first..first + ends[0]).contains(&a)
                    && (first..first + ends[1]).contains(&b) =>
            {
                Ok([a, b].map(|x| (x - first) as u32))
            }
            [_, _] => bail!(*line, "{numbers:?} in `{name}` is off the board"),
            _ => bail!(*line, "{numbers:?} in `{name}` is not a pair"),
        };
        all.get(name).into_iter().flat_map(|(_, values)| values).map(pair).collect()
    };
    let cells = |name, first| {
        Ok::<_, Error>(pairs(name, first, [n, n])?.into_iter().map(|cell| cell.map(|x| x + 1)))
    };
    let (queens, blocks) = (cells("init", 0)?, cells("blocks", 1)?);
    let mut diagonals = pairs("diags", 0, [2 * n - 1, 2])?;
    if let Some((line, used)) = number("numdiags")? {
        if !(0..=diagonals.len() as i64).contains(&used) {
            bail!(line, "`numdiags` must be from 0 to the {} that `diags` lists", diagonals.len());
        }
        diagonals.truncate(used as usize);
    }
    let diagonals = diagonals.into_iter().map(|[k, kind]| (k.into(), kind.into())).collect();
    let board =
        Board::square(side)?.with_blocked(with_diagonals(blocks.collect(), diagonals, n)?)?;
    Ok(Placement::new(board, queens.collect()))
}

fn with_diagonals(
    mut cells: Vec<[u32; 2]>,
    diagonals: BTreeSet<(i64, i64)>,
    side: i64,
) -> Result<Cells> {
    let rows = |k: i64| (k - side + 1).max(0)..(k + 1).min(side);
    let excluded = diagonals.iter().map(|&(k, _)| rows(k).end - rows(k).start).sum::<i64>();
    if excluded > MAX_EXCLUDED_CELLS {
        let limit = format!("the limit of {MAX_EXCLUDED_CELLS} cells");
        bail!(Limit, "the excluded diagonals are past {limit}");
    }
    // Row by row, so that only a row's few cells need sorting.
    let [falling, rising] = [0, 1].map(|wanted| {
        Vec::from_iter(diagonals.iter().filter(|&&(_, kind)| kind == wanted).map(|&(k, _)| k))
    });
    let (given, mut columns) = (cells.len(), Vec::new());
    for row in 0..side {
        let crossing = |all: &[i64]| {
            all.partition_point(|&k| k < row)..all.partition_point(|&k| k < row + side)
        };
        columns.extend(falling[crossing(&falling)].iter().rev().map(|k| row + side - 1 - k));
        columns.extend(rising[crossing(&rising)].iter().map(|k| k - row));
        // Unlike the unstable sort, this one merges runs that are in order.
        columns.sort();
        cells.extend(columns.drain(..).map(|column| [row as u32 + 1, column as u32 + 1]));
    }
    if given > 0 {
        cells.sort();
    }
    cells.dedup();
    Ok(cells.into_iter().collect())
}
