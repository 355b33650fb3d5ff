//! The rung for a game with a table.
//!
//! Only `rung` and the game's own loops are compiled for each game. All the rest reaches the rules
//! through `dyn`, and is compiled once, here.

mod any_game;
mod choice;
mod count;
mod driver;
mod erased;
mod reference;
mod rung;
mod scout;
mod tentative;

pub use rung::{HasTable, Tabled};
pub use tentative::Tentative;
