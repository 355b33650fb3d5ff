//! What both crates compile.

pub mod attributes;
pub mod emitters;
pub mod names;
pub mod places;
pub mod shadows;
