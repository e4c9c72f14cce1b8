//! Pictures, 3D models and pages of a placement.
//!
//! [`text()`], [`svg()`], `png` and [`obj`] each draw one in a call. They go through a [`Figure`], which
//! finds the attacks once for every kind of drawing, and takes [`Marks`] for what else to show.
//!
//! A placement need not be legal: its attacks are drawn in red. A piece that is off the board is
//! an error. The same placement always gives the same bytes.
//!
//! ```
//! let picture = queens_render::svg(&queens_board::Placement::from_columns([2, 4, 1, 3])?)?;
//! assert!(picture.contains("<title>4 queens on the square of side 4</title>"));
//! # Ok::<(), queens_board::Error>(())
//! ```

mod figure;
mod layout;
#[cfg(feature = "png")]
mod lettering;
mod marks;
mod mesh;
mod model;
mod palette;
mod picture;
#[cfg(feature = "png")]
mod png;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use queens_board::{Placement, Result, bail, quoted};

pub use self::figure::Figure;
pub use self::marks::Marks;

/// The most flat slices of a cube: its side to the power of its dimensions less two.
const MAX_SLICES: usize = 65_536;
/// The most pieces and blocked cells of a 3D model, or of the viewer in a page.
const MAX_MODEL_PIECES: usize = 100_000;
/// The most cells of a drawing as text.
const MAX_TEXT_CELLS: u64 = 4_000_000;

/// The board as text: `Q`, `R`, `x` for a blocked cell and `.`, with `!` after a piece at fault.
/// A cube is drawn as its layers, and a region as a small letter.
///
/// ```
/// let text = queens_render::text(&queens_board::Placement::from_columns([1, 2])?)?;
/// assert_eq!(text, "Q!.\n. Q!\n2 queens on the square of side 2\n2 pieces at fault\n1 attacking pair\n");
/// # Ok::<(), queens_board::Error>(())
/// ```
pub fn text(placement: &Placement) -> Result<String> {
    text::draw(&Figure::new(placement)?)
}

/// The picture as SVG. A cube is drawn as its layers, and more dimensions as a grid of slices.
pub fn svg(placement: &Placement) -> Result<String> {
    Ok(Figure::new(placement)?.svg())
}

/// The same picture as PNG. It needs no font.
#[cfg(feature = "png")]
pub fn png(placement: &Placement) -> Result<Vec<u8>> {
    Figure::new(placement)?.png()
}

/// A Wavefront OBJ model, which takes its colours from the file `mtl_name`: see [`mtl`].
///
/// A cell is one unit wide, and layers rise along y. OBJ cannot quote a name, so one with white
/// space, a control character, `#` or `\` is an error.
pub fn obj(placement: &Placement, mtl_name: &str) -> Result<String> {
    if mtl_name.is_empty() || mtl_name.contains(is_special_in_obj) {
        bail!("OBJ cannot refer to a file {}", quoted(mtl_name));
    }
    Figure::new(placement)?.obj(mtl_name)
}

/// A name that [`obj`] accepts for the materials of the model `stem`.obj.
///
/// ```
/// assert_eq!(queens_render::mtl_name("my cube"), "my_cube.mtl");
/// ```
pub fn mtl_name(stem: &str) -> String {
    stem.replace(is_special_in_obj, "_") + ".mtl"
}

fn is_special_in_obj(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '#' | '\\')
}

/// The material file, which is the same for every model.
pub fn mtl() -> String {
    palette::Paint::all().map(mesh::material).collect()
}

impl Figure<'_> {
    /// See [`text()`].
    pub fn text(&self) -> Result<String> {
        text::draw(self)
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        picture::draw(self).to_string()
    }

    /// The picture as PNG.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        png::encode(&picture::draw(self))
    }

    /// The model in OBJ format, with the name of its materials.
    pub fn obj(&self, mtl_name: &str) -> Result<String> {
        self.check_model_size()?;
        Ok(format!("# {}\nmtllib {mtl_name}\n{}", self.caption(), model::build(self)))
    }
}
