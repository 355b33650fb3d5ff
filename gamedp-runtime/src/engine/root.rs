//! The value of one position from those of its moves, for an engine that has no cell for it.

use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::goal::fold::Fold;
use crate::goal::{Gain, Goal};
use crate::rules::{Rules, Step, Visitor, split_worth};

type Solve<'a, G> = &'a mut dyn FnMut(&<G as Rules>::State) -> Result<<G as Rules>::Value, Error>;

/// The value of `state`, whose splits may take `room` bytes.
pub(super) fn from_moves<G: Rules>(
    game: &G,
    state: &G::State,
    room: usize,
    solve: Solve<'_, G>,
) -> Result<G::Value, Error> {
    let mut root = Root::<G> {
        solve,
        room,
        fold: Default::default(),
        result: None,
    };
    let expanded = game.__expand(state, &mut root);
    root.result.unwrap_or_else(|| match expanded {
        Ok(()) => Ok(root.fold.finish()),
        Err(stop) => Err(stop.into_error::<G>(Some(state))),
    })
}

struct Root<'a, G: Rules> {
    solve: Solve<'a, G>,
    room: usize,
    fold: <G::Goal as Goal>::Fold,
    result: Option<Result<G::Value, Error>>,
}

impl<G: Rules> Root<'_, G> {
    fn value(&mut self, state: &G::State) -> Result<G::Value, Stop> {
        (self.solve)(state).map_err(|error| {
            self.result = Some(Err(error));
            Stop::HALTED
        })
    }

    fn add(&mut self, value: G::Value) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.result = Some(Ok(value));
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }
}

impl<G: Rules> Visitor<G> for Root<'_, G> {
    fn over(&mut self, value: G::Value) {
        self.result = Some(Ok(value));
    }

    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::State, G::Value>,
    ) -> Result<(), Stop> {
        let value = step.worth::<G>(rule, gain, |state| self.value(state))?;
        self.add(value)
    }

    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::State]) -> Result<(), Stop> {
        let value = split_worth::<G>(rule, gain, parts, |state| self.value(state))?;
        self.add(value)
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        !self.fold.is_empty()
    }
}
