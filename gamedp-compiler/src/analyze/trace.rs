//! The normal form of the rules: each way through them as a list of events and a result.

use super::affine::{Affine, Cond, Sym};
use super::symbols::{Deps, Ty};
use crate::syntax::tree::Binding;
use proc_macro2::Ident;
use std::rc::Rc;

#[derive(Clone)]
pub struct Loop {
    /// Its index among the move's qualifiers.
    pub qualifier: usize,
    /// Its variable, or a stand-in if its pattern binds several.
    pub sym: Sym,
    /// What holds of the variable.
    pub bounds: Cond,
    /// Whether it takes every integer within `bounds`, and if so whether in descending order.
    pub range: Option<bool>,
    /// What the iterable varies with.
    pub deps: Deps,
    /// Whether the iterable is a range with no end.
    pub open: bool,
    pub names: Names,
    /// The iterable, if it is harmless and the same at every position.
    pub list: Option<List>,
}

#[derive(Clone)]
pub struct List {
    /// The names that its pattern binds.
    pub items: Vec<ListItem>,
}

#[derive(Clone)]
pub struct ListItem {
    pub name: Ident,
    pub sym: Sym,
}

/// The names that a pattern binds, each with its type.
pub type Names = Vec<(Ident, Ty)>;

#[derive(Clone)]
pub enum Event {
    Loop(Loop),
    /// A `let`, and what it varies with. It is `read` if the events before it say all that it does.
    Bind {
        binding: Rc<Binding>,
        deps: Deps,
        read: bool,
        names: Names,
    },
    /// Code that the analysis cannot read runs here if the condition holds. It may fail.
    Eval(Sym, Cond),
    /// Something that follows from the events before.
    Fact(Cond),
    /// The code that follows takes a remainder of the heap by this. Only a reading by residue has it.
    Modulus(Affine),
    /// The way goes on only if this holds.
    Guard(Cond),
    /// The same, but a failure also ends the loop. It is `monotone` if it cannot hold again later
    /// in the loop.
    While {
        cond: Cond,
        monotone: bool,
    },
    /// The rules fail unless this holds.
    Require(Cond),
    /// The reading of the rules is valid only while a value is within its type. `wide` is for the
    /// top of a 64-bit type, in arithmetic that fails and does not wrap. With `wraps`, the rules go
    /// on with another value.
    Limit {
        cond: Cond,
        wide: bool,
        wraps: bool,
    },
    /// A `Require` or a `Limit` whose type is not known yet. None is left once the rules are read.
    Fits {
        path: Cond,
        value: Affine,
        ty: Ty,
        wraps: bool,
    },
}

/// The values of the state variables.
pub type Position = Vec<Affine>;

#[derive(Clone)]
pub enum To {
    Next(Position),
    Again(Position),
    /// The value to the mover and to the opponent. An outcome is -1, 0 or 1.
    End([Affine; 2]),
    Split(Vec<Position>),
}

/// One way through the rules at a position: to a terminal entry, or to one target of a move.
#[derive(Clone)]
pub struct Trace {
    /// The index of the move; none for a terminal entry.
    pub rule: Option<usize>,
    pub events: Vec<Event>,
    /// The first event that is the move's own. Those before are the terminal entries and the `let`s
    /// below `state`.
    pub move_start: usize,
    pub to: To,
    pub gain: [Affine; 2],
    /// Whether a name on the way hides another, so that code cannot be moved.
    pub shadows: bool,
}

impl Event {
    /// What is true after this event, taking for granted that the rules do not fail.
    pub fn knowledge(&self, limits: bool) -> Option<&Cond> {
        match self {
            Self::Loop(Loop { bounds: cond, .. }) | Self::Fact(cond) | Self::Guard(cond) => {
                Some(cond)
            }
            Self::While { cond, .. } | Self::Require(cond) => Some(cond),
            Self::Limit { cond, .. } if limits => Some(cond),
            _ => None,
        }
    }

    /// Whether it is a `while` that may hold again after it has ended its loop.
    pub fn is_irregular_while(&self) -> bool {
        matches!(
            self,
            Self::While {
                monotone: false,
                ..
            }
        )
    }

    /// What must hold here for the rules to be as they were read.
    pub fn obligation(&self) -> Option<&Cond> {
        match self {
            Self::Require(cond) | Self::Limit { cond, .. } => Some(cond),
            _ => None,
        }
    }
}

/// What is true after `events`, one condition at a time.
pub fn knowledge(events: &[Event], limits: bool) -> Vec<Cond> {
    match Cond::all(
        events
            .iter()
            .filter_map(|event| event.knowledge(limits))
            .cloned(),
    ) {
        Cond::All(conds) => conds,
        cond => vec![cond],
    }
}

/// What must hold for the values after `events` to be as they were read, even though the rules got
/// that far. Whatever stands in for the rest of a trace has to test this.
pub fn unwrapped(events: &[Event]) -> Cond {
    Cond::all(events.iter().filter_map(|event| match event {
        Event::Limit {
            cond, wraps: true, ..
        } => Some(cond.clone()),
        _ => None,
    }))
}

impl To {
    pub fn positions(&self) -> &[Position] {
        match self {
            Self::Next(position) | Self::Again(position) => std::slice::from_ref(position),
            Self::End(_) => &[],
            Self::Split(parts) => parts,
        }
    }
}

impl Trace {
    /// The events of the terminal entries and the `let`s below `state`.
    pub fn before_move(&self) -> &[Event] {
        &self.events[..self.move_start]
    }

    /// The events of the move itself.
    pub fn move_events(&self) -> &[Event] {
        &self.events[self.move_start..]
    }

    /// The loop of the qualifier with this index, and its place among the events.
    pub fn loop_at(&self, qualifier: usize) -> Option<(usize, &Loop)> {
        self.loops()
            .into_iter()
            .find(|(_, found)| found.qualifier == qualifier)
    }

    /// The loops, each with its place among the events.
    pub fn loops(&self) -> Vec<(usize, &Loop)> {
        let loops = self
            .events
            .iter()
            .enumerate()
            .filter_map(|(index, event)| match event {
                Event::Loop(found) => Some((index, found)),
                _ => None,
            });
        loops.collect()
    }
}
