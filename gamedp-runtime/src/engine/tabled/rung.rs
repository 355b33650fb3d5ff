//! The part of the rung that knows a game's types.

use super::any_game::{AnyGame, AnyTable, AnyVisitor, shortened};
use super::driver::{Driver, Question};
use super::reference::{FEW, Precompiled};
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::base::outline::Outline;
use crate::engine::interface::Engine;
use crate::engine::speculation::{Speculation, is_harmless};
use crate::goal::{Gain, Step, Value};
use crate::rules::parts::Parts;
use crate::rules::{Game, Visitor};
use crate::table::{
    Coordinates, Grid, Layout, Monitor, Scratch, Shape, Stored, Table, Work, cell_bytes, padded,
};

/// A game with a table of `D` coordinates.
pub trait HasTable<const D: usize>:
    Game<Goal: Precompiled, Payoff: Stored> + Grid<Self::Position, Self::Payoff, D>
{
    /// Whether the rules call the user's code at positions that play may not reach.
    const CALLS_USER: bool;

    /// The inverse of [`Grid::point`].
    fn __state(point: [i64; D]) -> Self::Position;

    /// The variables of `state`.
    fn __numbers(state: &Self::Position) -> [i128; D];
}

/// The engine of such a game.
pub struct Tabled<G: HasTable<D>, const D: usize> {
    table: Table<G::Payoff>,
    scratch: G::Scratch,
    speculation: Speculation,
    pub(super) driver: Driver,
}

impl<G: HasTable<D>, const D: usize> Default for Tabled<G, D> {
    #[inline]
    fn default() -> Self {
        Self {
            table: Table::default(),
            scratch: Default::default(),
            speculation: Speculation::default(),
            driver: Driver::new(if D <= FEW {
                G::Goal::FEW
            } else {
                G::Goal::MANY
            }),
        }
    }
}

impl<G: HasTable<D>, const D: usize> Engine<G> for Tabled<G, D> {
    const FILLS_FREELY: bool = !G::CALLS_USER;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, Error> {
        if let Some(value) = self.known(game, state) {
            return Ok(value);
        }
        let may_fill = !meter.settings.plain && self.speculation.allows(game, state);
        let question = Question {
            game: &Untyped::<G, D>(game),
            table: &mut Loops::<G, D>(game, &mut self.table, &mut self.scratch),
            meter,
        };
        let point = padded(&G::point(state));
        self.driver
            .value(question, &point, may_fill)
            .map(Value::scored)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, _: &G, state: &G::Position) -> Option<G::Payoff> {
        self.table.get(G::point(state)).ok()
    }

    #[inline]
    fn probe(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
        steps: u64,
    ) -> Result<Option<G::Payoff>, Error> {
        meter.held += table_bytes(&self.table);
        let found = self.driver.probe(
            &Untyped::<G, D>(game),
            &padded(&G::point(state)),
            meter,
            steps,
        )?;
        Ok(found.map(Value::scored))
    }

    fn bytes(&self) -> usize {
        table_bytes(&self.table) + self.scratch.bytes() + self.driver.bytes()
    }

    fn rank(state: &G::Position) -> Vec<i64> {
        G::point(state).to_vec()
    }
}

fn table_bytes<V: Stored>(table: &Table<V>) -> usize {
    size_of_val(&table.narrow[..]) + size_of_val(&table.wide[..])
}

struct Untyped<'a, G, const D: usize>(&'a G);

impl<G: HasTable<D>, const D: usize> AnyGame for Untyped<'_, G, D> {
    fn outline(&self) -> &'static Outline {
        G::OUTLINE
    }

    fn axes(&self) -> usize {
        D
    }

    fn brief(&self, point: &Coordinates) -> String {
        G::OUTLINE.brief(&G::__state(shortened(point)))
    }

    fn magnitude(&self, point: &Coordinates) -> u128 {
        largest(&G::__numbers(&G::__state(shortened(point))))
    }

    fn is_harmless(&self) -> bool {
        is_harmless(self.0)
    }

    fn layout(&self) -> Result<Layout, Stop> {
        self.0.layout()
    }

    fn expand(
        &self,
        point: &Coordinates,
        visitor: &mut dyn AnyVisitor,
        turns: bool,
    ) -> Result<(), Stop> {
        let state = G::__state(shortened(point));
        self.0
            .__expand(&state, &mut Forward::<D> { visitor, turns })
    }
}

fn largest(numbers: &[i128]) -> u128 {
    numbers
        .iter()
        .map(|it| it.unsigned_abs())
        .max()
        .unwrap_or(0)
}

/// Passes each move on without its types.
struct Forward<'a, const D: usize> {
    visitor: &'a mut dyn AnyVisitor,
    turns: bool,
}

impl<G: HasTable<D>, const D: usize> Visitor<G> for Forward<'_, D> {
    const LABELS: bool = true;

    #[inline]
    fn over(&mut self, value: G::Payoff) {
        self.visitor.over(value.scores());
    }

    #[inline]
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let step = match step {
            Step::Next(state) => Step::Next(padded(&G::point(&state))),
            Step::Again(state) => Step::Again(padded(&G::point(&state))),
            Step::End(value) => Step::End(value.scores()),
        };
        self.visitor.step(rule, gain, step)
    }

    fn split(&mut self, rule: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        let mut points = Parts::new(self.visitor.room());
        for part in parts {
            points.push(padded(&G::point(part)))?;
        }
        self.visitor.split(rule, gain, &points)
    }

    /// The same parts as coordinates take far more, and both lists exist at once.
    fn room(&self) -> usize {
        self.visitor.room() / size_of::<Coordinates>() * size_of::<G::Position>()
    }

    #[inline]
    fn moved(&self) -> bool {
        self.visitor.moved()
    }

    #[inline]
    fn turn(&mut self) -> Result<(), Stop> {
        if self.turns {
            self.visitor.turn()
        } else {
            Ok(())
        }
    }

    #[inline]
    fn label(&mut self, index: usize, value: Option<usize>) {
        if self.turns {
            self.visitor.label(index, value);
        }
    }
}

struct Loops<'a, G: HasTable<D>, const D: usize>(
    &'a G,
    &'a mut Table<G::Payoff>,
    &'a mut G::Scratch,
);

impl<G: HasTable<D>, const D: usize> AnyTable for Loops<'_, G, D> {
    fn get(&self, point: &Coordinates) -> Option<Gain> {
        self.1.get(shortened::<D>(point)).ok().map(Value::scores)
    }

    fn shape(&self) -> &Shape {
        &self.1.shape
    }

    fn cell_bytes(&self) -> [usize; 2] {
        cell_bytes::<G::Payoff>()
    }

    fn bytes(&self) -> usize {
        table_bytes(self.1) + self.2.bytes()
    }

    fn fill(&mut self, work: &Work, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.1.fill(self.0, work, self.2, monitor)
    }

    fn clear(&mut self) {
        *self.1 = Table::default();
        *self.2 = Default::default();
    }
}
