//! The value of one position, from those of the positions that its moves lead to.

use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::goal::fold::Fold;
use crate::goal::{Gain, Goal, Step, split_worth};
use crate::rules::parts::Parts;
use crate::rules::{Game, Visitor, stopped_early};
use crate::store::allowance::Allowance;

/// A list of parts of this many bytes is not counted, as it weighs no more than its frame on the call stack.
const SMALL_LIST: usize = 256;

/// The value of `state`. The lists of its splits count against `limits`. For an `AUDIT`, so does each turn of a loop,
/// and no turn is skipped.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fold_moves<G: Game, const AUDIT: bool>(
    game: &G,
    state: &G::Position,
    limits: &dyn Allowance,
    value: impl FnMut(&G::Position) -> Result<G::Payoff, Stop>,
) -> Result<G::Payoff, Stop> {
    let mut folder = Folder::<G, _, AUDIT> {
        value,
        limits,
        fold: Default::default(),
        ended: None,
    };
    let result = game.__expand(state, &mut folder);
    match (folder.ended, result) {
        (Some(value), _) => Ok(value),
        (None, Ok(())) => Ok(folder.fold.finish()),
        (None, Err(stop)) => Err(stop),
    }
}

type Solve<'a, G> = &'a mut dyn FnMut(&<G as Game>::Position) -> Result<<G as Game>::Payoff, Error>;

/// The same for an engine that has no cell for `state`, whose splits may take `room` bytes.
pub(super) fn from_moves<G: Game>(
    game: &G,
    state: &G::Position,
    room: usize,
    solve: Solve<'_, G>,
) -> Result<G::Payoff, Error> {
    struct Room(usize);
    impl Allowance for Room {
        fn unclaimed(&self) -> usize {
            self.0
        }
    }

    let mut failure = None;
    let found = fold_moves::<G, false>(game, state, &Room(room), |next| {
        solve(next).map_err(|error| {
            failure = Some(error);
            Stop::HALTED
        })
    });
    found.map_err(|stop| {
        failure
            .or_else(|| stop.met_in(game, state))
            .unwrap_or_else(stopped_early)
    })
}

struct Folder<'a, G: Game, F, const AUDIT: bool> {
    value: F,
    limits: &'a dyn Allowance,
    fold: <G::Goal as Goal>::Fold,
    ended: Option<G::Payoff>,
}

impl<G: Game, F, const AUDIT: bool> Folder<'_, G, F, AUDIT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: G::Payoff) -> Result<(), Stop> {
        if self.fold.add(value) {
            self.ended = Some(value);
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }
}

impl<G: Game, F: FnMut(&G::Position) -> Result<G::Payoff, Stop>, const AUDIT: bool> Visitor<G>
    for Folder<'_, G, F, AUDIT>
{
    const REFUSALS: bool = AUDIT;
    const LABELS: bool = AUDIT;

    /// Ends a long loop that gives few moves.
    fn turn(&mut self) -> Result<(), Stop> {
        self.limits.spend(0, 1).map(drop)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Payoff) {
        self.ended = Some(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        _: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let value = step.worth(
            gain,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next| (self.value)(next),
        )?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(&mut self, _: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        let value = split_worth(
            gain,
            parts,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |part| (self.value)(part),
        )?;
        self.add(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn room(&self) -> usize {
        self.limits.unclaimed()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split_list(
        &mut self,
        rule: usize,
        gain: Gain,
        parts: &Parts<G::Position>,
    ) -> Result<(), Stop> {
        if parts.bytes() <= SMALL_LIST {
            return self.split(rule, gain, parts.as_slice());
        }
        self.limits.claim(parts.bytes())?;
        let result = self.split(rule, gain, parts.as_slice());
        self.limits.release(parts.bytes());
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        !self.fold.is_empty()
    }
}
