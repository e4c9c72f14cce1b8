//! Where a board's slices, cells and headings lie in a picture.
//!
//! A cube's layers are in reading order. With more dimensions the third, fifth and seventh
//! coordinates run across and the others down, each in groups of the one before.

use super::figure::Figure;
use super::scene::{Label, Point};

/// Sizes in pixels. Cells shrink to keep the usual length, and past their least size to keep the
/// longest.
const USUAL_LENGTH: f64 = 1100.0;
const LONGEST: f64 = 2600.0;
const LARGEST_CELL: f64 = 64.0;
const SMALL_CELL: f64 = 18.0;
const SMALL_SCORE_CELL: f64 = 40.0;
const MARGIN: f64 = 16.0;
/// Smaller text cannot be read, so it is left out.
pub(super) const SMALLEST_TEXT: f64 = 7.0;

pub(super) struct Layout<'a> {
    figure: &'a Figure<'a>,
    side: usize,
    /// The width of a cell.
    pub(super) cell: f64,
    /// The first slice's top left corner.
    pub(super) origin: Point,
    /// The width and height of all slices together.
    pub(super) extent: Point,
    /// The font size of headings.
    pub(super) text: f64,
    /// The distance between two slices, two groups of slices, and so on.
    strides: [f64; 3],
    layers_across: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn new(figure: &'a Figure<'a>) -> Self {
        let small = if figure.score_range.is_some() { SMALL_SCORE_CELL } else { SMALL_CELL };
        let [width, height] = Self::with_cell(figure, SMALL_CELL).extent;
        let cells = width.max(height) / SMALL_CELL;
        let cell = (USUAL_LENGTH / cells).clamp(small, LARGEST_CELL).min(LONGEST / cells);
        // Whole pixels keep the cells' edges sharp.
        Self::with_cell(figure, if cell > 4.0 { cell.floor() } else { cell })
    }

    fn with_cell(figure: &'a Figure<'a>, cell: f64) -> Self {
        let (side, dim) = (figure.board.side(), figure.board.dim());
        let slice = side as f64 * cell;
        let mut gap = (slice * if dim == 3 { 0.16 } else { 0.08 }).max(cell * 0.7).ceil();
        let mut length = slice;
        let strides = [(); 3].map(|()| {
            let stride = length + gap;
            (length, gap) = (side as f64 * stride - gap, 3.0 * gap);
            stride
        });
        let layers_across = (side as f64).sqrt().ceil() as usize;
        let mut layout = Self {
            figure,
            side,
            cell,
            origin: [0.0; 2],
            extent: [0.0; 2],
            text: 0.0,
            strides,
            layers_across,
        };
        let last = layout.corner(&vec![side as u32; dim]);
        let width = if dim == 3 { (layers_across - 1) as f64 * strides[0] } else { last[0] };
        let [slice_width, slice_height] = figure.board.slice_extent().map(|cells| cells * cell);
        layout.extent = [width + slice_width, last[1] + slice_height];
        layout.text = (layout.extent[0] / 60.0).clamp(14.0, 32.0).round();
        let left = match dim {
            2 => Label::width(&side.to_string(), layout.text) + layout.text / 2.0,
            3 => 0.0,
            _ => Label::width(&heading(&vec![side as u32; dim], 3), layout.text) + 8.0,
        };
        let top = if figure.board.has_upright_columns() { 1.5 * layout.text } else { 0.0 };
        layout.origin = [left, top].map(|room| (MARGIN + room).ceil());
        layout
    }

    /// The picture's size, with this much room below the board.
    pub(super) fn size(&self, footer: f64) -> Point {
        let [width, height] = [0, 1].map(|axis| self.origin[axis] + self.extent[axis] + MARGIN);
        // The last column's number may be wider than its cell.
        let last = self.figure.board.columns().to_string();
        let overhang = (Label::width(&last, self.text) - self.cell).max(0.0) / 2.0;
        [(width + overhang).ceil(), (height + footer).ceil()]
    }

    /// The top left corner of the slice that holds a cell.
    pub(super) fn corner(&self, cell: &[u32]) -> Point {
        let mut corner = self.origin;
        if let &[_, _, layer] = cell {
            let index = layer as usize - 1;
            corner[0] += (index % self.layers_across) as f64 * self.strides[0];
            corner[1] += (index / self.layers_across) as f64 * self.strides[0];
        } else {
            for (axis, &coordinate) in cell.iter().skip(2).enumerate() {
                corner[axis % 2] += f64::from(coordinate - 1) * self.strides[axis / 2];
            }
        }
        corner
    }

    /// A row and column, perhaps between cells, in the slice that holds `cell`.
    pub(super) fn point(&self, cell: &[u32], place: [f64; 2]) -> Point {
        let (corner, centre) = (self.corner(cell), self.figure.board.centre(place));
        [0, 1].map(|axis| corner[axis] + centre[axis] * self.cell)
    }

    pub(super) fn centre(&self, cell: &[u32]) -> Point {
        self.point(cell, [cell[0], cell[1]].map(f64::from))
    }

    /// The first cell of each slice.
    pub(super) fn slices(&self) -> impl Iterator<Item = Vec<u32>> + use<> {
        corners(self.side, self.figure.board.dim(), 2)
    }

    pub(super) fn headings(&self) -> Vec<Label> {
        if self.figure.board.dim() == 2 { self.line_numbers() } else { self.slice_names() }
    }

    /// The numbers of the rows and columns: all, or those at a round step that leaves them room.
    fn line_numbers(&self) -> Vec<Label> {
        let (board, longer) = (self.figure.board, self.side.max(self.figure.board.columns()));
        let widest = Label::width(&longer.to_string(), self.text);
        let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let has_room = |&step: &usize| step as f64 * self.cell >= widest + self.text * 0.8;
        let step = steps.into_iter().find(has_room).unwrap_or(longer);
        let mut labels = Vec::new();
        for number in (step..=longer).step_by(step).map(|number| number as u32) {
            let label = |centre| Label { text: number.to_string(), centre, size: self.text };
            let [x, y] = self.centre(&[number, 1]);
            let width = Label::width(&number.to_string(), self.text);
            if number as usize <= self.side {
                labels.push(label([x - (self.cell + width + self.text) / 2.0, y]));
            }
            if board.has_upright_columns() && number as usize <= board.columns() {
                labels.push(label([self.centre(&[1, number])[0], self.origin[1] - self.text]));
            }
        }
        labels
    }

    fn slice_names(&self) -> Vec<Label> {
        let slice = self.side as f64 * self.cell;
        let is_layers = self.figure.board.dim() == 3;
        let widest =
            Label::width(&heading(&vec![self.side as u32; self.figure.board.dim()], 2), 1.0);
        let room = if is_layers && self.side > 2 { 0.6 * (self.strides[0] - slice) } else { slice };
        let size = self.text.min(slice / widest).min(room);
        let mut labels = Vec::new();
        for cell in self.slices().filter(|_| size >= SMALLEST_TEXT) {
            let [x, y] = self.corner(&cell);
            if is_layers || y == self.origin[1] {
                let centre = [x + slice / 2.0, y - 0.75 * size];
                labels.push(Label { text: heading(&cell, 2), centre, size });
            }
            if !is_layers && x == self.origin[0] {
                let centre = [x / 2.0, y + slice / 2.0];
                labels.push(Label { text: heading(&cell, 3), centre, size });
            }
        }
        labels
    }
}

/// Every other coordinate of a cell, from `axis` on.
fn heading(cell: &[u32], axis: usize) -> String {
    let numbers: Vec<_> = cell.iter().skip(axis).step_by(2).map(u32::to_string).collect();
    let word = match (cell.len(), axis) {
        (5.., _) => "",
        (_, 2) => "layer ",
        _ => "cube ",
    };
    format!("{word}{}", numbers.join(","))
}

/// The cells whose first `fixed` coordinates are 1.
pub(super) fn corners(side: usize, dim: usize, fixed: usize) -> impl Iterator<Item = Vec<u32>> {
    let free = (dim - fixed) as u32;
    (0..side.pow(free)).map(move |index| {
        let rest = (0..free).map(|axis| (index / side.pow(axis) % side) as u32 + 1);
        std::iter::repeat_n(1, fixed).chain(rest).collect()
    })
}
