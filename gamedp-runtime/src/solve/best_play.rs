//! Best moves, and the line of play that they make.

use super::listing::{Listing, Standard};
use super::question::{MoveOf, Question, too_many};
use crate::base::error::Error;
use crate::base::limits::{push, refused};
use crate::base::weigh::weigh_hashed;
use crate::engine::Engine;
use crate::engine::Planned;
use crate::goal::Goal;
use std::collections::HashSet;

impl<G: Planned> Question<'_, G> {
    /// The standard at `state`, which has just been found to have this `value`.
    pub(crate) fn standard(&self, state: &G::Position, value: G::Payoff) -> Standard<G::Payoff> {
        Standard {
            aim: G::Goal::aim(value),
            to_end: self.engine.distance(self.game, state),
        }
    }

    pub(crate) fn best_move(&mut self, state: &G::Position) -> Result<Option<MoveOf<G>>, Error> {
        let value = self.admitted(state)?;
        let standard = self.standard(state, value);
        Listing::first_meeting(self, state, standard)
    }

    pub(crate) fn best_moves(&mut self, state: &G::Position) -> Result<Vec<MoveOf<G>>, Error> {
        let value = self.admitted(state)?;
        let standard = self.standard(state, value);
        Listing::all_meeting(self, state, standard)
    }

    pub(super) fn line(&mut self, start: &G::Position) -> Result<Vec<MoveOf<G>>, Error> {
        self.admitted(start)?;
        let shortest = self.move_hints(start)?.line;
        self.afford("line", shortest)?;

        let mut line: Vec<MoveOf<G>> = Vec::new();
        let mut seen = HashSet::new();
        while let Some(state) = line
            .last()
            .map_or(Some(start), |last| last.target().position())
        {
            if G::OUTLINE.forever && !self.is_new(&mut seen, state)? {
                break;
            }
            let Some(best) = self.best_move(state)? else {
                break;
            };
            self.charge("line", best.bytes())?;
            let counted = self
                .meter
                .count_positions(1)
                .and_then(|()| self.meter.work(1, self.bytes()));
            counted
                .and(push(&mut line, best))
                .map_err(|error| too_many("line", &error))?;
        }
        Ok(line)
    }

    /// Adds the key of `state` to `seen`. Positions with one key are one position, or a drawn line
    /// could go on for ever.
    fn is_new(&mut self, seen: &mut HashSet<G::Key>, state: &G::Position) -> Result<bool, Error> {
        let key = self
            .game
            .__key(state)
            .map_err(|stop| stop.into_error::<G>(Some(state)))?;
        self.charge("line", weigh_hashed(&*key))?;
        seen.try_reserve(1).map_err(refused)?;
        Ok(seen.insert(key.into_owned()))
    }
}
