//! What a picture shows. Its detail follows the size of a cell, so any side gives a usable one.

use std::collections::{BTreeMap, HashSet};

use queens_board::{Border, LineEnd, Tile};

use super::figure::{Figure, Token};
use super::layout::{Layout, SMALLEST_TEXT};
use super::palette::{Paint, STEPS};
use super::scene::{Label, Mark, Outline, Point, Scene, Style};

/// Below this width in pixels, cells are not chequered and pieces become dots and diamonds.
const DETAILED_CELL: f64 = 12.0;
/// Below this width, a cell has no room for its score.
const NUMBERED_CELL: f64 = 28.0;
/// Past this side, pieces would be lost among the shades of scores, so their cells are highlighted.
const LONGEST_PLAIN_SIDE: usize = 16;
/// The width of a dot on a large slice, however small its cell is.
const VISIBLE_DOT: f64 = 9.0;

struct Painter<'a> {
    figure: &'a Figure<'a>,
    layout: Layout<'a>,
    marks: Vec<Mark>,
}

pub(super) fn draw(figure: &Figure) -> Scene {
    let mut painter = Painter { figure, layout: Layout::new(figure), marks: Vec::new() };
    painter.ground();
    painter.blocked_cells();
    painter.regions();
    painter.highlights();
    painter.attacks();
    painter.pieces();
    painter.scores();
    let footer = painter.legend();
    let Painter { layout, mut marks, .. } = painter;
    marks.push(Mark::Labels { paint: Paint::Frame, labels: layout.headings() });
    let is_heat_map = figure.score_range.is_some() && figure.tokens().next().is_none();
    let title =
        if is_heat_map { format!("A heat map of the {}", figure.board) } else { figure.caption() };
    Scene { title, size: layout.size(footer), marks }
}

fn plain(fill: Paint, outline: Outline) -> Style {
    Style { fill, outline, rim: None }
}

/// One mark for each style. Of the stamps that would hide each other, only one is kept, so a
/// picture's size is bounded by its area.
fn stamps(size: f64, stamps: impl Iterator<Item = (Style, Point)>) -> impl Iterator<Item = Mark> {
    let mut groups: BTreeMap<Style, (HashSet<[u32; 2]>, Vec<Point>)> = BTreeMap::new();
    for (style, centre) in stamps {
        let (taken, centres) = groups.entry(style).or_default();
        if taken.insert(centre.map(|at| (at * 2.0 / size) as u32)) {
            centres.push(centre);
        }
    }
    groups.into_iter().map(move |(style, (_, centres))| Mark::Stamps { style, size, centres })
}

impl Painter<'_> {
    /// On a rectangle, the shorter of its width and its height.
    fn slice_width(&self) -> f64 {
        self.figure.board.side().min(self.figure.board.columns()) as f64 * self.layout.cell
    }

    fn tile(&self) -> Outline {
        match self.figure.board.tile() {
            Tile::Square => Outline::Square,
            Tile::Hexagon => Outline::Hexagon,
        }
    }

    /// The share of a cell's width that a piece takes.
    fn piece_width(&self) -> f64 {
        match self.figure.board.tile() {
            Tile::Square => 0.92,
            Tile::Hexagon => 0.84,
        }
    }

    fn is_detailed(&self) -> bool {
        self.layout.cell >= DETAILED_CELL
    }

    fn is_numbered(&self) -> bool {
        self.figure.score_range.is_some() && self.layout.cell >= NUMBERED_CELL
    }

    fn ground(&mut self) {
        let (Self { figure, layout, .. }, width) = (&*self, self.slice_width());
        let slices: Vec<_> = layout.slices().collect();
        // Squares that overlap cover a rectangle.
        let sides = [figure.board.columns(), figure.board.side()];
        let spare = sides.map(|side| side as f64 * layout.cell - width);
        let squares = sides[0].max(sides[1]).div_ceil(sides[0].min(sides[1]));
        let middles = slices.iter().flat_map(|slice| {
            let corner = layout.corner(slice);
            let shift = move |square: usize, axis: usize| (square as f64 * width).min(spare[axis]);
            (0..squares)
                .map(move |at| [0, 1].map(|axis| corner[axis] + width / 2.0 + shift(at, axis)))
        });
        let mut marks = Vec::new();
        match figure.board.border() {
            Border::Square => {
                let fills = [(Paint::Frame, 2.0), (Paint::Light, 0.0)];
                for (fill, border) in fills.into_iter().filter(|&(_, border)| width > 8.0 * border)
                {
                    let (style, size) = (plain(fill, Outline::Square), width + border);
                    marks.push(Mark::Stamps { style, size, centres: middles.clone().collect() });
                }
            }
            Border::Triangle if self.is_detailed() => {}
            Border::Triangle => {
                let centre = [0, 1].map(|axis| layout.origin[axis] + layout.extent[axis] / 2.0);
                let style = plain(Paint::Middle, Outline::Triangle);
                marks.extend(stamps(width + layout.cell, [(style, centre)].into_iter()));
            }
        }
        if self.is_detailed() || figure.score_range.is_some() {
            let tiles = slices.iter().flat_map(|slice| {
                figure.board.slice_cells().map(|cell| {
                    let centre = layout.point(slice, cell.map(f64::from));
                    (plain(figure.ground(cell), self.tile()), centre)
                })
            });
            let backdrop = plain(Paint::Light, Outline::Square);
            marks.extend(stamps(layout.cell, tiles.filter(|&(style, _)| style != backdrop)));
        }
        self.marks = marks;
    }

    fn stamp<'c>(&mut self, style: Style, size: f64, cells: impl Iterator<Item = &'c [u32]>) {
        self.marks.extend(stamps(size, cells.map(|cell| (style, self.layout.centre(cell)))));
    }

    fn lines(&mut self, paint: Paint, width: f64, ends: Vec<[Point; 2]>) {
        self.marks.extend((!ends.is_empty()).then_some(Mark::Lines { paint, width, ends }));
    }

    fn blocked_cells(&mut self) {
        let crosses = self.is_detailed().then(|| plain(Paint::Light, Outline::Cross));
        for style in [plain(Paint::Blocked, self.tile())].into_iter().chain(crosses) {
            self.stamp(style, self.layout.cell.max(2.0), self.figure.board.blocked().iter());
        }
    }

    /// Borders and numbers tell the regions apart with no colour at all.
    fn regions(&mut self) {
        let (board, layout) = (self.figure.board, &self.layout);
        if !board.has_regions() {
            return;
        }
        let (mut ends, mut labels) = (Vec::new(), Vec::new());
        // A blocked cell stands outside all regions.
        let own = |cell: &[u32]| board.region(cell).filter(|_| !self.figure.blocked.contains(cell));
        for [row, column] in board.slice_cells() {
            let region = own(&[row, column]);
            let point = |down: f64, across: f64| {
                layout.point(&[row, column], [f64::from(row) + down, f64::from(column) + across])
            };
            for (down, across) in [(1, 0), (0, 1)] {
                let next = [row + down, column + across];
                if board.contains(&next) && own(&next) != region {
                    let start = point(f64::from(down) - 0.5, f64::from(across) - 0.5);
                    ends.push([start, point(0.5, 0.5)]);
                }
            }
            let Some(region) = region else { continue };
            let (size, text) = ((0.18 * layout.cell).max(SMALLEST_TEXT), region.to_string());
            let [x, y] = point(-0.44, -0.44);
            let centre = [x + Label::width(&text, size) / 2.0, y + size / 2.0];
            labels.push(Label { text, centre, size });
        }
        self.lines(Paint::Queen, (layout.cell / 16.0).round(), ends);
        self.marks.push(Mark::Labels { paint: Paint::Queen, labels });
    }

    fn highlights(&mut self) {
        if self.figure.score_range.is_some() && self.figure.board.side() > LONGEST_PLAIN_SIDE {
            let (size, cells) =
                (self.layout.cell.max(1.5 * VISIBLE_DOT), self.figure.placement.cells());
            self.stamp(plain(Paint::Highlight, Outline::Square), size, cells);
        }
    }

    fn attacks(&mut self) {
        let dotted = self.figure.marks.attacked.iter().map(|cell| &cell[..]);
        self.stamp(plain(Paint::Attack, Outline::Dot), 0.2 * self.layout.cell, dotted);
        let point = |end: LineEnd| self.layout.point(&end.cell, end.place);
        let ends = self.figure.segments().map(|ends| ends.map(point)).collect();
        self.lines(Paint::Attack, (self.layout.cell / 12.0).max(2.0), ends);
    }

    fn pieces(&mut self) {
        let (cell, is_detailed) = (self.layout.cell, self.is_detailed());
        // A piece moves up to leave room for the score under it.
        let (size, lift) = match () {
            () if self.is_numbered() => (0.72 * cell, 0.13 * cell),
            () if is_detailed => (cell * self.piece_width(), 0.0),
            () => (cell.max(VISIBLE_DOT.min(self.slice_width() / 60.0)).max(1.5), 0.0),
        };
        let placed = self.figure.tokens().map(|Token { cell, is_rook, paint }| {
            let outline = match (is_detailed, is_rook) {
                (true, false) => Outline::Queen,
                (true, true) => Outline::Rook,
                (false, false) => Outline::Dot,
                (false, true) => Outline::Diamond,
            };
            let (fill, rim) = match paint {
                Paint::Rook if !is_detailed => (Paint::Layer(0), None),
                Paint::Layer(_) if !is_detailed => (Paint::Queen, None),
                _ if !is_detailed => (paint, None),
                Paint::Queen | Paint::Added | Paint::Attack => (paint, Some(Paint::Paper)),
                _ => (paint, Some(Paint::Queen)),
            };
            let [x, y] = self.layout.centre(cell);
            (Style { fill, outline, rim }, [x, y - lift])
        });
        self.marks.extend(stamps(size, placed));
    }

    fn scores(&mut self) {
        if !self.is_numbered() {
            return;
        }
        let width = self.layout.cell;
        let occupied: HashSet<_> = self.figure.tokens().map(|token| token.cell).collect();
        let labels = self.figure.scores().map(|(cell, score)| {
            let (size, drop) = if occupied.contains(&cell[..]) { (0.25, 0.33) } else { (0.3, 0.0) };
            let (text, [x, y]) = (score.to_string(), self.layout.centre(&cell));
            let size = (size * width).min(0.9 * width / Label::width(&text, 1.0));
            Label { text, centre: [x, y + drop * width], size }
        });
        let labels = labels.filter(|label| label.size >= SMALLEST_TEXT).collect();
        self.marks.push(Mark::Labels { paint: Paint::Queen, labels });
    }

    /// Draws the scale of shades and the total under a board of scores, and returns their height.
    fn legend(&mut self) -> f64 {
        let Some(range) = self.figure.score_range else { return 0.0 };
        let Layout { origin, extent: [width, height], text: line, .. } = self.layout;
        let (middle, top) = (origin[0] + width / 2.0, origin[1] + height + 1.3 * line);
        let swatch = (0.4 * width / f64::from(STEPS)).min(line).floor().max(1.0);
        let half = swatch * f64::from(STEPS) / 2.0;
        let swatches = (0..STEPS).map(|step| {
            let x = middle - half + (f64::from(step) + 0.5) * swatch;
            (plain(Paint::Score(step), Outline::Square), [x, top])
        });
        self.marks.extend(stamps(swatch, swatches));
        let fitted = |text: &str, room: f64| line.min(room / Label::width(text, 1.0));
        let mut labels = Vec::new();
        for (score, side) in range.into_iter().zip([-1.0, 1.0]) {
            let text = score.to_string();
            let size = fitted(&text, width / 2.0 - half);
            let x = middle + side * (half + (Label::width(&text, size) + size) / 2.0);
            labels.push(Label { text, centre: [x, top], size });
        }
        labels.extend(self.figure.total().map(|score| {
            let text = format!("score {score}");
            Label { size: fitted(&text, width), text, centre: [middle, top + 1.6 * line] }
        }));
        self.marks.push(Mark::Labels { paint: Paint::Queen, labels });
        3.2 * line
    }
}
