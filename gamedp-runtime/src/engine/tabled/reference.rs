//! The searches of a table game's rules as written, which have every answer that its table lacks.

use super::any_game::{AnyGame, shortened};
use super::erased::Erased;
use crate::base::error::Error;
use crate::base::limits::Meter;
use crate::engine::audit::Audit;
use crate::engine::fold_moves::from_moves;
use crate::engine::interface::Engine;
use crate::engine::memoized::Memoized;
use crate::goal::{Gain, Goal, GrundyGoal, MarginGoal, OutcomeGoal, TotalsGoal, Value};
use crate::table::{Coordinates, padded};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// It gives up after so many steps or at a limit, and then leaves no trace. With none, it only looks in its table.
    Probe(u64),
    /// It gives up after so many steps.
    Attempt(u64),
    /// It goes to the end, and prunes where that pays.
    Whole,
}

/// The searches for one goal, and what they have found.
pub(super) trait Reference: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The value at `point`, unless that takes more than `effort`.
    fn find(
        &mut self,
        game: &dyn AnyGame,
        point: &Coordinates,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Gain>, Error>;

    /// The value at `point`, from those that `solve` gives the targets of its moves.
    fn combine(
        &self,
        game: &dyn AnyGame,
        point: &Coordinates,
        room: usize,
        solve: &mut dyn FnMut(&Coordinates) -> Result<Gain, Error>,
    ) -> Result<Gain, Error>;

    /// Checks the value that `table` has at `point` against the rules.
    fn audit(
        &self,
        audit: &mut Audit,
        game: &dyn AnyGame,
        point: &Coordinates,
        table: &dyn Fn(&Coordinates) -> Option<Gain>,
        room: usize,
    ) -> Result<(), Error>;

    fn bytes(&self) -> usize;
}

/// Makes a [`Reference`].
pub struct NewReference(pub(super) fn() -> Box<dyn Reference>);

/// Most games have at most this many coordinates, and their searches store only those.
pub(super) const FEW: usize = 3;

/// A goal whose searches this crate has compiled.
pub trait Precompiled {
    /// Makes them for a game with few coordinates.
    const FEW: NewReference;
    /// Makes them for any game.
    const MANY: NewReference;
}

macro_rules! precompile {
    ($($goal:ty),*) => {$(
        impl Precompiled for $goal {
            const FEW: NewReference = precompile!($goal; FEW);
            const MANY: NewReference = precompile!($goal; 8);
        }
    )*};
    ($goal:ty; $axes:tt) => {{
        // As it is neither generic nor inlined, all that it needs is compiled here.
        #[inline(never)]
        fn new() -> Box<dyn Reference> {
            Box::new(Memoized::<Erased<$goal, $axes>>::default())
        }
        NewReference(new)
    }};
}

precompile!(OutcomeGoal, MarginGoal, TotalsGoal, GrundyGoal);

impl<A: Goal, const N: usize> Reference for Memoized<Erased<A, N>>
where
    Self: Send + Sync + UnwindSafe + RefUnwindSafe,
{
    fn find(
        &mut self,
        game: &dyn AnyGame,
        point: &Coordinates,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Gain>, Error> {
        let point = &shortened(point);
        let found = Erased::<A, N>::with(game, |game| match effort {
            Effort::Probe(steps) => self.probe(game, point, meter, steps),
            Effort::Attempt(steps) => self.attempt(game, point, meter, Some(steps)),
            Effort::Whole => self.value(game, point, meter).map(Some),
        });
        Ok(found?.map(Value::scores))
    }

    fn combine(
        &self,
        game: &dyn AnyGame,
        point: &Coordinates,
        room: usize,
        solve: &mut dyn FnMut(&Coordinates) -> Result<Gain, Error>,
    ) -> Result<Gain, Error> {
        let mut solve = |next: &[i64; N]| solve(&padded(next)).map(Value::scored);
        Erased::<A, N>::with(game, |game| {
            from_moves(game, &shortened(point), room, &mut solve)
        })
        .map(Value::scores)
    }

    fn audit(
        &self,
        audit: &mut Audit,
        game: &dyn AnyGame,
        point: &Coordinates,
        table: &dyn Fn(&Coordinates) -> Option<Gain>,
        room: usize,
    ) -> Result<(), Error> {
        if !crate::engine::audit::ENABLED {
            return Ok(());
        }
        let table = |point: &[i64; N]| table(&padded(point)).map(Value::scored);
        Erased::<A, N>::with(game, |game| {
            audit.check(game, &shortened(point), &table, room)
        })
    }

    fn bytes(&self) -> usize {
        Engine::bytes(self)
    }
}

/// A [`Reference`] that is made when it is first wanted, which for most questions is never.
pub(super) struct LazyReference {
    new: fn() -> Box<dyn Reference>,
    made: Option<Box<dyn Reference>>,
}

impl LazyReference {
    #[inline]
    pub(super) fn new(NewReference(new): NewReference) -> Self {
        Self { new, made: None }
    }

    pub(super) fn get(&mut self) -> &mut dyn Reference {
        &mut **self.made.get_or_insert_with(self.new)
    }

    /// One that has found nothing.
    pub(super) fn fresh(&self) -> Box<dyn Reference> {
        (self.new)()
    }

    pub(super) fn bytes(&self) -> usize {
        self.made.as_ref().map_or(0, |made| made.bytes())
    }

    pub(super) fn clear(&mut self) {
        self.made = None;
    }
}
