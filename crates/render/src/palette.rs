//! The colours of pictures and models. Red is kept for faults.

use queens_board::Board;

/// The steps of a scale of colours.
pub(super) const STEPS: u8 = 24;

const SCORES: [[u8; 3]; 3] = [[252, 250, 232], [176, 222, 190], [74, 164, 200]];
const LAYERS: [[u8; 3]; 5] =
    [[112, 78, 200], [48, 122, 226], [22, 170, 164], [120, 190, 60], [246, 190, 40]];
/// Each is as far from those before it as a light colour can be, at once to normal sight and to
/// sight without red, green or blue cones. None is near the red of a fault.
#[rustfmt::skip]
const REGIONS: [[u8; 3]; Board::MAX_REGIONS] = [
    [240, 240, 120], [240, 90, 165], [90, 135, 255], [135, 135, 45], [180, 255, 195],
    [240, 165, 255], [135, 180, 120], [105, 255, 240], [225, 165, 45], [165, 105, 195],
    [180, 195, 105], [60, 180, 195], [195, 105, 120], [210, 240, 150], [225, 195, 195],
    [30, 150, 75], [180, 150, 255], [180, 210, 240], [240, 210, 75], [120, 225, 150],
    [105, 135, 150], [210, 150, 150], [165, 165, 60], [180, 135, 210], [90, 165, 75],
    [210, 210, 105], [240, 150, 210], [150, 120, 225], [150, 210, 165], [180, 105, 180],
    [195, 135, 30], [195, 240, 210],
];

/// A colour by what it means. It prints as the name of its material.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Paint {
    Paper,
    Light,
    Middle,
    Dark,
    #[strum(to_string = "score_{0}")]
    Score(u8),
    /// By its number, from 1.
    #[strum(to_string = "region_{0}")]
    Region(usize),
    Highlight,
    Blocked,
    Frame,
    Queen,
    /// A queen that was added to the given ones.
    Added,
    Rook,
    #[strum(to_string = "height_{0}")]
    Layer(u8),
    Attack,
}

impl Paint {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Paint::*;
        let scales = (0..STEPS).map(Score).chain((0..STEPS).map(Layer));
        [Paper, Light, Middle, Dark, Highlight, Blocked, Frame, Queen, Added, Rook, Attack]
            .into_iter()
            .chain(scales)
            .chain((1..=REGIONS.len()).map(Region))
    }

    /// The shade of a score that lies this far from the least to the greatest.
    pub(super) fn score(share: f64) -> Self {
        Self::Score(step(share))
    }

    pub(super) fn layer(layer: u32, side: usize) -> Self {
        Self::Layer(step(f64::from(layer - 1) / (side - 1) as f64))
    }

    pub(super) fn hex(self) -> String {
        let [red, green, blue] = self.rgb();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Paper => [255, 255, 255],
            Self::Light => [246, 240, 226],
            Self::Middle => [233, 222, 198],
            Self::Dark => [219, 203, 170],
            Self::Score(step) => blend(&SCORES, step),
            Self::Region(number) => REGIONS[number - 1],
            Self::Highlight => [255, 166, 40],
            Self::Blocked => [104, 110, 122],
            Self::Frame => [92, 98, 112],
            Self::Queen => [30, 36, 54],
            Self::Added => [47, 85, 200],
            Self::Rook => [252, 252, 250],
            Self::Layer(step) => blend(&LAYERS, step),
            Self::Attack => [212, 40, 48],
        }
    }
}

/// The share of an empty range is NaN, which gives step 0.
fn step(share: f64) -> u8 {
    (share.clamp(0.0, 1.0) * f64::from(STEPS - 1)).round() as u8
}

fn blend(stops: &[[u8; 3]], step: u8) -> [u8; 3] {
    let place = f64::from(step) / f64::from(STEPS - 1) * (stops.len() - 1) as f64;
    let (below, above) = (stops[place.floor() as usize], stops[place.ceil() as usize]);
    [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(below[channel]), f64::from(above[channel]));
        (from + (to - from) * place.fract()).round() as u8
    })
}
