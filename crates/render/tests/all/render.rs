//! Pictures and models, read back by an XML parser, a PNG decoder and an OBJ loader.

use proptest::prelude::*;
use queens_board::{Board, Cells, Placement, Scores};
use queens_render as render;
use queens_testing::{count_elements, seeded, stamps, texts};
use roxmltree::Document;
use tiny_skia::Pixmap;

const RED: &str = "#d42830";

fn placed(board: queens_board::Result<Board>, cells: &[[u32; 2]]) -> Placement {
    Placement::new(board.unwrap(), cells.iter().copied().collect())
}

/// The PNG's colour at each point of the SVG.
fn png_colours(placement: &Placement) -> impl Fn([f64; 2]) -> String + use<> {
    let pixels = Pixmap::decode_png(&render::png(placement).unwrap()).unwrap();
    let svg = render::svg(placement).unwrap();
    let document = Document::parse(&svg).unwrap();
    let width: f64 = document.root_element().attribute("width").unwrap().parse().unwrap();
    move |point| {
        let [x, y] = point.map(|at| (at * f64::from(pixels.width()) / width) as u32);
        let pixel = pixels.pixel(x, y).unwrap();
        format!("#{:02x}{:02x}{:02x}", pixel.red(), pixel.green(), pixel.blue())
    }
}

#[test]
fn pieces_stand_on_their_cells_in_both_formats() {
    let columns = [1, 5, 8, 6, 3, 7, 2, 4];
    let placement = Placement::from_columns(columns).unwrap();
    let queens = stamps(&render::svg(&placement).unwrap(), "queen");
    let [left, top] = queens[0].0;
    let cell = queens[1].0[1] - top;
    let found = queens.iter().map(|([x, y], _)| [(y - top) / cell, (x - left) / cell]);
    assert!(found.eq((0..).zip(columns).map(|(row, column)| [row, column - 1].map(f64::from))));
    let colour = png_colours(&placement);
    for ([x, y], fill) in queens {
        assert_eq!(colour([x, y + cell / 10.0]), fill);
        assert_ne!(colour([x, y + cell * 0.46]), fill);
    }
}

#[test]
fn scores_are_shaded_in_order_and_blocked_cells_are_crossed() {
    let scores = Scores::from_rows([[10, 20, 30], [40, 999, 60], [70, 80, 90]]).unwrap();
    let board = Board::square(3).unwrap().with_scores(scores).unwrap();
    let placement = placed(board.with_blocked([[2, 2]].into_iter().collect()), &[[1, 1], [2, 3]]);
    let svg = render::svg(&placement).unwrap();
    let labels = texts(&svg);
    assert!(["10", "60", "90", "score 70"].iter().all(|text| labels.contains(&text.to_string())));
    assert!(!labels.contains(&"999".into()));
    let [([x, y], _)] = stamps(&svg, "cross")[..] else { panic!("one cross in {svg}") };
    let cell = stamps(&svg, "queen")[1].0[0] - x;
    let colour = png_colours(&placement);
    let free_cells = (0..9).filter(|&index| index != 4);
    let shades: Vec<_> = free_cells
        .map(|index| [index % 3, index / 3].map(|at| (f64::from(at) - 1.45) * cell))
        .map(|[right, down]| colour([x + right, y + down]))
        .collect();
    assert!(shades.is_sorted_by(|lighter, darker| lighter[..3] > darker[..3]), "{shades:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn just_the_pieces_in_an_attack_are_red(
        cells in prop::collection::btree_set([1..=7u32, 1..=7u32], 1..7),
        rook_count in 0..3usize,
        is_torus: bool,
    ) {
        let cells: Vec<_> = cells.into_iter().collect();
        let (rooks, queens) = cells.split_at(rook_count.min(cells.len() - 1));
        let attack = |one: &[u32; 2], other: &[u32; 2]| {
            let [down, across] = [0, 1].map(|axis| i64::from(one[axis]) - i64::from(other[axis]));
            let is_zero = |gap: i64| if is_torus { gap % 7 == 0 } else { gap == 0 };
            let has_queen = queens.contains(one) || queens.contains(other);
            down == 0 || across == 0 || has_queen && (is_zero(down + across) || is_zero(down - across))
        };
        let is_attacked = |one: &&[u32; 2]| cells.iter().any(|other| other != *one && attack(one, other));
        let mut rook_cells = Cells::new(2);
        rooks.iter().for_each(|cell| rook_cells.push(cell).unwrap());
        let board = if is_torus { Board::torus(7) } else { Board::square(7) };
        let svg = render::svg(&placed(board, queens).with_rooks(rook_cells)).unwrap();
        for (shape, pieces) in [("queen", queens), ("rook", rooks)] {
            let red = stamps(&svg, shape).into_iter().filter(|(_, fill)| fill == RED).count();
            prop_assert_eq!(red, pieces.iter().filter(is_attacked).count());
        }
        prop_assert_eq!(count_elements(&svg, "line") > 0, cells.iter().any(|one| is_attacked(&one)));
    }
}

#[test]
fn side_1000_shows_every_queen_in_a_small_file() {
    let placement =
        Placement::from_columns((2..=1000).step_by(2).chain((1..1000).step_by(2))).unwrap();
    let (svg, colour) = (render::svg(&placement).unwrap(), png_colours(&placement));
    let dots = stamps(&svg, "dot");
    assert_eq!(dots.len(), 1000);
    assert!(dots.iter().all(|(centre, fill)| colour(*centre) == *fill));
    assert!(svg.len() < 100_000 && texts(&svg).contains(&"1000".into()));
}
