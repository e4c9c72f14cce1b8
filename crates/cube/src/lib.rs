//! Queens in cubes.
//!
//! A full cube has N² queens, and each of its layers is a solution of the square. [`FullCubes`]
//! searches for all of them, [`audit()`] checks that search along a second path, [`count_linear`]
//! predicts the regular ones, and [`Layers`] stacks layers of your own. [`ToroidalCubes`] finds
//! those whose lines wrap round, of which some are not linear. [`Completions`] fills up a cube that
//! you have begun. All three give [`Solutions`], and [`Info`] says what a cube is.
//! [`Solutions::stacked`] gives the full solutions of four and more dimensions.
//!
//! [`Largest`] finds, bounds and proves how many queens fit in any cube, in up to eight dimensions.
//!
//! ```
//! use queens_cube::{FullCubes, Group};
//! use queens_job::Control;
//!
//! let cubes = FullCubes::new(11)?;
//! assert_eq!(queens_job::count(&cubes, &Control::new())?.total(), Some(264));
//! assert_eq!(queens_job::count(&cubes.unique(Group::Mirrors), &Control::new())?.total(), Some(6));
//! # Ok::<(), queens_board::Error>(())
//! ```

mod audit;
mod catalogue;
mod complete;
mod extend;
mod full;
mod grid;
mod info;
mod largest;
mod lattice;
mod layer;
mod linear;
mod plain;
mod plan;
mod search;
mod solutions;
mod space;
mod stack;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tight;
mod toroidal;

pub use audit::{Audit, audit};
pub use complete::Completions;
pub use full::FullCubes;
pub use grid::Cube;
pub use info::Info;
pub use largest::{Largest, Maximum, saved_best};
pub use linear::{LinearCubes, count_linear};
pub use plan::Findings;
pub use queens_problem::Group;
pub use solutions::Solutions;
pub use stack::Layers;
pub use toroidal::ToroidalCubes;
