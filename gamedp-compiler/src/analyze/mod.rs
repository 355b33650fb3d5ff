//! Facts about the rules. Each is proven, or else checked when the solver runs.

pub mod affine;
pub mod beliefs;
pub mod bound;
pub mod clamp;
pub mod filter;
pub mod geometry;
mod graphs;
pub mod heap;
#[cfg(feature = "plain")]
pub mod kinds;
#[cfg(feature = "plain")]
pub mod literals;
mod masks;
pub mod order;
pub mod phrase;
pub mod polytope;
pub mod prove;
pub mod read;
pub mod slopes;
pub mod steps;
pub mod symbols;
pub mod trace;
pub mod windows;

use crate::check::model::{Model, Move};
use crate::syntax::tree::Qualifier;
use clamp::Clamp;
use heap::Heap;
use prove::Fuel;
use read::Reading;
use symbols::Symbols;

/// What is found for every game. What only some plans need is found when a later stage asks for it,
/// through [`Facts::heap`] and [`geometry::Geometry`], which keeps compile times down.
pub struct Facts {
    /// The rules with their loops as written.
    pub reading: Reading,
    /// The rules with short loops written out, where a move has nested loops.
    pub unrolled: Option<Reading>,
    pub clamps: Vec<Clamp>,
    /// If this is set, nothing may rest on the readings.
    pub unreadable: Option<Unreadable>,
}

/// Why the spelling of the rules says nothing sure about them.
#[derive(Clone)]
pub enum Unreadable {
    /// This spelling may stand for either of two variables.
    Ambiguous(String),
    /// An expression has a `cfg` in it.
    Conditional,
}

impl Unreadable {
    /// The cause, and what would change it.
    pub fn explain(&self) -> String {
        match self {
            Self::Ambiguous(name) => {
                format!("a macro and its caller each have a variable `{name}`; rename one")
            }
            Self::Conditional => {
                "a `cfg` inside a rule hides which code there is; put it on a constant".to_owned()
            }
        }
    }
}

pub fn analyze(model: &Model) -> Facts {
    let fuel = Fuel::new();
    let mut reading = read::read(model, &fuel, false);
    let mut clamps = clamp::clamps(&mut reading, &fuel, false);

    let is_nested = model.moves.iter().any(has_nested_loops);
    let unrolled = is_nested.then(|| clamp_unrolled(model, &mut clamps));

    let unreadable = match model.ambiguous.first() {
        Some(name) => Some(Unreadable::Ambiguous(name.clone())),
        None => model.conditional.then_some(Unreadable::Conditional),
    };
    if unreadable.is_some() {
        for clamp in &mut clamps {
            clamp.first = None;
            clamp.last = None;
        }
    }

    Facts {
        reading,
        unrolled,
        clamps,
        unreadable,
    }
}

impl Facts {
    /// What is known of the loop that is this qualifier of this move.
    pub fn clamp(&self, rule: usize, qualifier: usize) -> Option<&Clamp> {
        let mut clamps = self.clamps.iter();
        clamps.find(|clamp| clamp.rule == rule && clamp.qualifier == qualifier)
    }

    /// The reading with its loops as written, or with short ones `unrolled`.
    pub fn reading(&self, unrolled: bool) -> &Reading {
        let reading = self.unrolled.as_ref().filter(|_| unrolled);
        reading.unwrap_or(&self.reading)
    }

    pub fn symbols(&self, unrolled: bool) -> &Symbols {
        &self.reading(unrolled).symbols
    }

    /// The moves of a one-heap game for all heaps at once, in the symbols of `reading`, or why
    /// they cannot be given.
    pub fn heap(&mut self, model: &Model) -> Result<Heap, String> {
        heap::heap(model, &mut self.reading, &Fuel::new())
    }
}

fn has_nested_loops(rule: &Move) -> bool {
    let is_loop = |qualifier: &&Qualifier| matches!(qualifier, Qualifier::For(_));
    rule.qualifiers.iter().filter(is_loop).count() > 1
}

/// Bounds more loops, by writing out the short loops around them. Returns that reading.
fn clamp_unrolled(model: &Model, clamps: &mut [Clamp]) -> Reading {
    let fuel = Fuel::new();
    let mut reading = read::read(model, &fuel, true);
    let found = clamp::clamps(&mut reading, &fuel, true);

    for better in found.into_iter().filter(Clamp::cuts) {
        let is_unbounded = |clamp: &&mut Clamp| {
            clamp.rule == better.rule && clamp.qualifier == better.qualifier && !clamp.cuts()
        };
        if let Some(clamp) = clamps.iter_mut().find(is_unbounded) {
            *clamp = Clamp {
                ty: clamp.ty,
                ..better
            };
        }
    }
    reading
}
