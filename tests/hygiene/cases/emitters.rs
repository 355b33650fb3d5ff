//! A game for each part of the emitter.

include!("games.rs");
