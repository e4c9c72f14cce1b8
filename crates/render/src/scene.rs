//! A picture as a list of marks, from which both SVG and PNG are made.

use super::palette::Paint;

/// Right and down from the picture's corner, in pixels.
pub(super) type Point = [f64; 2];

/// The size of the box around an outline's path.
pub(super) const OUTLINE_BOX: f64 = 100.0;

pub(super) struct Scene {
    pub(super) title: String,
    pub(super) size: Point,
    /// Later marks cover earlier ones.
    pub(super) marks: Vec<Mark>,
}

pub(super) enum Mark {
    /// One outline at many centres.
    Stamps { style: Style, size: f64, centres: Vec<Point> },
    /// Straight lines with round ends, which let a little of the board through.
    Lines { paint: Paint, width: f64, ends: Vec<[Point; 2]> },
    /// Short texts around their centres. They hold only what `lettering` can draw.
    Labels { paint: Paint, labels: Vec<Label> },
}

pub(super) const LINE_OPACITY: f64 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Style {
    pub(super) fill: Paint,
    pub(super) outline: Outline,
    /// A thin border outside the outline.
    pub(super) rim: Option<Paint>,
}

/// The width of a rim's stroke in an outline's box. The fill covers half of it.
pub(super) const RIM_WIDTH: f64 = 6.0;

pub(super) struct Label {
    pub(super) text: String,
    pub(super) centre: Point,
    /// The font size.
    pub(super) size: f64,
}

impl Label {
    /// No letter is wider than this share of the font size.
    pub(super) const LETTER_WIDTH: f64 = 0.64;

    pub(super) fn width(text: &str, size: f64) -> f64 {
        text.len() as f64 * size * Self::LETTER_WIDTH
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Outline {
    Square,
    Hexagon,
    Triangle,
    Cross,
    Dot,
    Diamond,
    Queen,
    Rook,
}

impl Outline {
    /// SVG path data around the origin, with absolute commands and a space between all parts.
    pub(super) fn path(self) -> &'static str {
        match self {
            Self::Square => "M -50 -50 L 50 -50 L 50 50 L -50 50 Z",
            Self::Hexagon => "M 0 -58 L 50.2 -29 L 50.2 29 L 0 58 L -50.2 29 L -50.2 -29 Z",
            Self::Triangle => "M 0 -43.3 L 50 43.3 L -50 43.3 Z",
            Self::Cross => {
                "M 0 -5 L 17 -22 L 22 -17 L 5 0 L 22 17 L 17 22 L 0 5 L -17 22 L -22 17 L -5 0 \
                 L -22 -17 L -17 -22 Z"
            }
            Self::Dot => {
                "M 0 -50 C 28 -50 50 -28 50 0 C 50 28 28 50 0 50 C -28 50 -50 28 -50 0 \
                 C -50 -28 -28 -50 0 -50 Z"
            }
            Self::Diamond => "M 0 -60 L 60 0 L 0 60 L -60 0 Z",
            Self::Queen => {
                "M -24 21 L -36 -18 L -19 1 L -19 -28 L -7 -2 L 0 -33 L 7 -2 L 19 -28 L 19 1 \
                 L 36 -18 L 24 21 Z \
                 M -24 25 L 24 25 Q 29 25 29 31 L 29 37 L -29 37 L -29 31 Q -29 25 -24 25 Z \
                 M -36 -14 C -43 -14 -43 -24 -36 -24 C -29 -24 -29 -14 -36 -14 Z \
                 M -19 -24 C -26 -24 -26 -34 -19 -34 C -12 -34 -12 -24 -19 -24 Z \
                 M 0 -29 C -7 -29 -7 -39 0 -39 C 7 -39 7 -29 0 -29 Z \
                 M 19 -24 C 12 -24 12 -34 19 -34 C 26 -34 26 -24 19 -24 Z \
                 M 36 -14 C 29 -14 29 -24 36 -24 C 43 -24 43 -14 36 -14 Z"
            }
            Self::Rook => {
                "M -24 -34 L -14 -34 L -14 -25 L -5 -25 L -5 -34 L 5 -34 L 5 -25 L 14 -25 \
                 L 14 -34 L 24 -34 L 24 -16 L 15 -9 L 19 21 L -19 21 L -15 -9 L -24 -16 Z \
                 M -22 25 L 22 25 Q 27 25 27 31 L 27 37 L -27 37 L -27 31 Q -27 25 -22 25 Z"
            }
        }
    }
}

/// A number to three decimal places, which prints with no trailing zeros.
pub(super) fn short(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 1e3).round() / 1e3 + 0.0
}
