//! The value of one position from those of its moves, for an engine that has no cell for it.

use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::goal::fold::Fold;
use crate::goal::{Gain, Goal, Step, split_worth};
use crate::rules::{Game, Visitor, stopped_early};

type Solve<'a, G> = &'a mut dyn FnMut(&<G as Game>::Position) -> Result<<G as Game>::Payoff, Error>;

/// The value of `state`, whose splits may take `room` bytes.
pub(super) fn from_moves<G: Game>(
    game: &G,
    state: &G::Position,
    room: usize,
    solve: Solve<'_, G>,
) -> Result<G::Payoff, Error> {
    let mut root = Root::<G> {
        solve,
        room,
        fold: Default::default(),
        result: None,
    };
    let expanded = game.__expand(state, &mut root);
    root.result.unwrap_or_else(|| match expanded {
        Ok(()) => Ok(root.fold.finish()),
        Err(stop) => Err(stop.met_in(game, state).unwrap_or_else(stopped_early)),
    })
}

struct Root<'a, G: Game> {
    solve: Solve<'a, G>,
    room: usize,
    fold: <G::Goal as Goal>::Fold,
    result: Option<Result<G::Payoff, Error>>,
}

impl<G: Game> Root<'_, G> {
    fn value(&mut self, state: &G::Position) -> Result<G::Payoff, Stop> {
        (self.solve)(state).map_err(|error| {
            self.result = Some(Err(error));
            Stop::HALTED
        })
    }

    fn add(&mut self, value: G::Payoff) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.result = Some(Ok(value));
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }
}

impl<G: Game> Visitor<G> for Root<'_, G> {
    fn over(&mut self, value: G::Payoff) {
        self.result = Some(Ok(value));
    }

    fn step(
        &mut self,
        _: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let value = step.worth(gain, |state| self.value(state))?;
        self.add(value)
    }

    fn split(&mut self, _: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        let value = split_worth(gain, parts, |state| self.value(state))?;
        self.add(value)
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        !self.fold.is_empty()
    }
}
