//! The positions that each move leaves, with no values.

use super::{Game, Step, Visitor};
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::goal::Gain;
use std::slice::from_ref;

/// Receives the positions that one move leaves, and says whether to go on.
type Each<'a, G> = &'a mut dyn FnMut(&[<G as Game>::Position]) -> Result<bool, Error>;
/// The same, after the move's index in the `moves` clause.
type EachRuled<'a, G> = &'a mut dyn FnMut(usize, &[<G as Game>::Position]) -> Result<bool, Error>;

/// Shows `each` what every move from `state` leaves: nothing if it ends the game. The parts of a
/// split may take `room` bytes.
pub(crate) fn each_option<G: Game>(
    game: &G,
    state: &G::Position,
    room: usize,
    each: Each<'_, G>,
) -> Result<(), Error> {
    each_ruled_option(game, state, room, &mut |_, parts| each(parts))
}

/// The same, with the rule of each move.
pub(crate) fn each_ruled_option<G: Game>(
    game: &G,
    state: &G::Position,
    room: usize,
    each: EachRuled<'_, G>,
) -> Result<(), Error> {
    let mut options = Options::<G> {
        each,
        room,
        moved: false,
        failure: None,
    };
    let stop = game.__expand(state, &mut options).err();
    let fault = stop.and_then(|stop| stop.at::<G>(Some(state)));
    fault.or(options.failure).map_or(Ok(()), Err)
}

struct Options<'a, G: Game> {
    each: EachRuled<'a, G>,
    room: usize,
    moved: bool,
    failure: Option<Error>,
}

impl<G: Game> Visitor<G> for Options<'_, G> {
    fn over(&mut self, _: G::Payoff) {}

    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        match &step {
            Step::Next(state) | Step::Again(state) => self.split(rule, gain, from_ref(state)),
            Step::End(_) => self.split(rule, gain, &[]),
        }
    }

    fn split(&mut self, rule: usize, _: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        self.moved = true;
        match (self.each)(rule, parts) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Stop::ENOUGH),
            Err(error) => {
                self.failure = Some(error);
                Err(Stop::HALTED)
            }
        }
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        self.moved
    }
}
