//! The language reference, sentence by sentence, as assertions with known values.

// A warning from generated code would land in the user's crate.
#![deny(warnings)]

mod api;
mod checked;
mod clauses;
mod edges;
mod errors;
mod exact;
mod forever;
mod goals;
mod header;
mod limits;
mod moves;
mod players;
mod real_games;
mod scope;
mod spellings;
mod sums;
mod types;

use gamedp::{Error, ErrorKind, Outcome, Rules, Target};
use std::fmt::Debug;

#[track_caller]
fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

/// The value of each position, asked afresh.
#[track_caller]
fn values<G: Rules>(game: &G, states: impl IntoIterator<Item = G::State>) -> Vec<G::Value> {
    states
        .into_iter()
        .map(|state| game.value_at(state).unwrap())
        .collect()
}

/// The positions that the mover loses.
#[track_caller]
fn losses<G: Rules<Value = Outcome>>(
    game: &G,
    states: impl IntoIterator<Item = G::State>,
) -> Vec<G::State> {
    states
        .into_iter()
        .filter(|state| game.value_at(state.clone()).unwrap() == Outcome::Lose)
        .collect()
}

/// The moves from a position, as they display.
#[track_caller]
fn listed<G: Rules>(game: G, state: G::State) -> Vec<String> {
    game.solver()
        .moves(state)
        .unwrap()
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The positions that the moves from `state` lead to.
#[track_caller]
fn nexts<G: Rules>(game: G, state: G::State) -> Vec<G::State> {
    let moves = game.solver().moves(state).unwrap();
    let next = moves.iter().flat_map(|found| match found.target() {
        Target::Next(next) | Target::Again(next) => vec![next.clone()],
        Target::Split(parts) => parts.clone(),
        Target::End => Vec::new(),
    });
    next.collect()
}

/// The gain of each move from a position.
#[track_caller]
fn gains<G: Rules>(game: G, state: G::State) -> Vec<i64> {
    game.solver()
        .moves(state)
        .unwrap()
        .iter()
        .map(|found| found.gain())
        .collect()
}
