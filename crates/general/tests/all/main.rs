//! Tests of this crate's public items. One binary keeps the build short.

mod general;
mod join;
