//! Counting and listing on the square, against brute force and published numbers.

use std::ops::RangeInclusive;

use queens_job as job;
use queens_job::{Backend, Control};
use queens_problem::{Count, Saved};
use queens_square::Placements;
use queens_testing::{each_permutation, repository_file};

/// OEIS A000170, A002562 and A051906, from side 1.
const ALL: [u128; 18] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624,
];

const UNIQUE: [u128; 17] =
    [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939];
const TORUS: [u128; 24] = [
    1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0, 820496, 0, 0, 0, 128850048, 0,
];

fn placements(side: usize, torus: bool, unique: bool) -> Placements {
    let all = Placements::new(side).unwrap();
    let all = if torus { all.on_torus() } else { all };
    if unique { all.unique() } else { all }
}

fn count(placements: Placements) -> u128 {
    placements.count(&job::Options::default(), &Control::new()).unwrap().total().unwrap()
}

fn list(placements: Placements, control: &Control) -> Vec<Vec<usize>> {
    let from_0 = |found: queens_board::Placement| {
        found.queens.iter().map(|cell| cell[1] as usize - 1).collect()
    };
    job::list(placements, control).map(Result::unwrap).map(from_0).collect()
}

fn share_a_diagonal(
    side: usize,
    torus: bool,
    first: (usize, usize),
    second: (usize, usize),
) -> bool {
    let modulus = if torus { side } else { usize::MAX };
    (first.0 + first.1) % modulus == (second.0 + second.1) % modulus
        || (first.0 + side - first.1) % modulus == (second.0 + side - second.1) % modulus
}

/// The 8 images of each row's column and its kind of piece.
fn images<T: Copy>(pieces: &[(usize, T)]) -> Vec<Vec<(usize, T)>> {
    let (last, mut images) = (pieces.len() - 1, vec![pieces.to_vec()]);
    for turn in 0..3 {
        let mut turned = pieces.to_vec();
        images[turn]
            .iter()
            .enumerate()
            .for_each(|(row, &(column, kind))| turned[column] = (last - row, kind));
        images.push(turned);
    }
    let mirrored: Vec<_> =
        images.iter().map(|image| image.iter().rev().copied().collect()).collect();
    [images, mirrored].concat()
}

fn by_backtracking(side: usize, torus: bool, columns: &mut Vec<usize>, all: &mut Vec<Vec<usize>>) {
    let row = columns.len();
    if row == side {
        return all.push(columns.clone());
    }
    for column in 0..side {
        let attacks = |other: (usize, usize)| {
            other.1 == column || share_a_diagonal(side, torus, other, (row, column))
        };
        if !columns.iter().copied().enumerate().any(attacks) {
            columns.push(column);
            by_backtracking(side, torus, columns, all);
            columns.pop();
        }
    }
}

fn assert_published(sides: RangeInclusive<usize>) {
    for (known, torus, unique) in
        [(&ALL[..], false, false), (&UNIQUE, false, true), (&TORUS, true, false)]
    {
        for (side, &expected) in (1..).zip(known).filter(|(side, _)| sides.contains(side)) {
            let usual = placements(side, torus, unique);
            let joined = (!torus).then(|| usual.with_method(queens_problem::Method::Join));
            for placements in joined.into_iter().chain([usual]) {
                assert_eq!(count(placements), expected, "{placements:?}");
            }
        }
    }
}

#[test]
fn counts_are_the_published_ones() {
    assert_published(1..=16);
}

#[test]
#[ignore = "a long recount"]
fn larger_counts_are_the_published_ones() {
    assert_published(17..=32);
}

#[test]
fn lists_and_counts_agree_with_plain_backtracking_on_every_back_end() {
    for (side, torus) in (1..=11).map(|side| (side, false)).chain((1..=13).map(|side| (side, true)))
    {
        let mut expected = Vec::new();
        by_backtracking(side, torus, &mut Vec::new(), &mut expected);
        for unique in [false, true] {
            expected.retain(|columns| {
                let pieces: Vec<_> = columns.iter().map(|&column| (column, ())).collect();
                !unique || images(&pieces).into_iter().all(|image| pieces <= image)
            });
            for (threads, backend) in (2..).zip(Backend::available()) {
                let control = Control::new().with_threads(threads).with_backend(backend).unwrap();
                let placements = placements(side, torus, unique);
                assert_eq!(list(placements, &control), expected, "{placements:?}");
                let joined = (!torus).then(|| placements.with_method(queens_problem::Method::Join));
                for placements in joined.into_iter().chain([placements]) {
                    let count = placements.count(&job::Options::default(), &control).unwrap();
                    assert_eq!(count.total(), Some(expected.len() as u128), "{placements:?}");
                }
            }
        }
    }
}

#[test]
fn longer_lists_are_in_order_and_as_long_as_their_counts() {
    for placements in
        [placements(14, false, false), placements(14, false, true), placements(17, true, true)]
    {
        let all = list(placements, &Control::new());
        assert!(all.is_sorted_by(|first, second| first < second));
        assert_eq!(all.len() as u128, count(placements));
    }
}

#[test]
fn rooks_agree_with_brute_force() {
    for (side, torus) in (1..=8).flat_map(|side| [(side, false), (side, true)]) {
        let mut totals = vec![[0; 2]; side + 1];
        each_permutation(side, &mut |columns| {
            let cells = || columns.iter().copied().enumerate();
            let is_alone = |cell| {
                cells().all(|other| other == cell || !share_a_diagonal(side, torus, cell, other))
            };
            let alone: usize =
                cells().filter(|&cell| is_alone(cell)).map(|(row, _)| 1 << row).sum();
            for queens in (0..=alone).filter(|queens| queens & !alone == 0) {
                let pieces: Vec<_> =
                    cells().map(|(row, column)| (column, queens >> row & 1)).collect();
                let totals = &mut totals[side - queens.count_ones() as usize];
                totals[0] += 1;
                totals[1] += u128::from(images(&pieces).into_iter().all(|image| pieces <= image));
            }
        });
        for (rooks, expected) in totals.into_iter().enumerate() {
            let counts = [false, true]
                .map(|unique| count(placements(side, torus, unique).with_rooks(rooks).unwrap()));
            assert_eq!(counts, expected, "side {side}, torus {torus}, {rooks} rooks");
        }
    }
}

/// The pairs of a solution of an even side and a turn that fixes it. `taken` has the columns and
/// both kinds of diagonals of the rows so far, and of their images under the half turn.
fn fixed_by_turns(side: usize, columns: &mut Vec<usize>, taken: [u64; 3]) -> u128 {
    let (row, last) = (columns.len(), side - 1);
    if 2 * row == side {
        let column_in =
            |row: usize| columns.get(row).copied().unwrap_or_else(|| last - columns[last - row]);
        return if (0..row).all(|row| column_in(columns[row]) == last - row) { 3 } else { 1 };
    }
    let attacked = taken[0] | taken[1] >> row | taken[2] >> (last - row);
    let (mut free, mut sum) = (!attacked & ((1 << side) - 1), 0);
    while free != 0 {
        let column = free.trailing_zeros() as usize;
        free &= free - 1;
        let lines = [(column, last), (row + column, 2 * last), (last + column - row, 2 * last)];
        // On a main diagonal a queen attacks her image.
        if row != column && row + column != last {
            let with = |at: usize| taken[at] | 1 << lines[at].0 | 1 << (lines[at].1 - lines[at].0);
            columns.push(column);
            sum += fixed_by_turns(side, columns, [with(0), with(1), with(2)]);
            columns.pop();
        }
    }
    sum
}

#[test]
#[ignore = "a long recount"]
fn the_record_of_side_24_has_the_published_counts() {
    let all = |side, classes: u128| 8 * classes - fixed_by_turns(side, &mut Vec::new(), [0; 3]);
    assert_eq!(all(12, UNIQUE[11]), ALL[11]);
    let record =
        Saved::read(&repository_file("records/square-24.json")).unwrap().typed().unwrap().record;
    let classes = Count::checked(&record).unwrap().total().unwrap();
    assert_eq!((classes, all(24, classes)), (28_439_272_956_934, 227_514_171_973_736));
}
