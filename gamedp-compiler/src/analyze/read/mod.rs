//! Reading the rules into [`Trace`]s, so that different spellings of one game look alike.
//!
//! The reader runs the rules once on symbols in place of values. It follows each branch of a target
//! separately, and writes down what has to hold on the way.
//!
//! # Example
//!
//! ```text
//! terminal: n == 0 => lose;
//! moves: for k in 1..=m if allowed(k) => try n - k;
//! ```
//!
//! gives one trace for the terminal entry, and this one for the move:
//!
//! ```text
//! Guard(n != 0)         the game is not over
//! Loop(1 <= k <= m)
//! Eval(c)               `allowed(k)` is not read, and becomes the symbol c
//! Guard(c >= 1)
//! Guard(n - k >= 0)     without `try`, this would be a Require
//! Next(n - k)
//! ```
//!
//! Writing `if k <= n => n - k` in place of the `try` gives the same guard, so no later stage needs
//! to know both spellings.

mod branches;
mod calls;
mod casts;
mod edges;
mod events;
mod harmless;
mod linear;
mod loops;
mod members;
mod moves;
mod operators;
mod residues;
mod resolve;
mod scope;
mod slices;
mod targets;
mod value;

use super::affine::{Affine, Cond, Sym};
use super::beliefs::Belief;
use super::prove::Fuel;
use super::symbols::{Def, Deps, Formula, Symbols, Ty};
use super::trace::{Event, To, Trace};
use crate::check::model::{Forced, Model, Terminal};
use crate::check::types::Shape;
use crate::shape::word;
pub use calls::Calls;
use calls::{Guarded, Hazard};
use syn::Expr;

/// The most traces that writing out loops may add to a game. Every later proof is made for each
/// trace.
const MOST_UNROLLED: usize = 64;

/// The rules in normal form.
pub struct Reading {
    pub symbols: Symbols,
    /// What holds of every position: its declared ranges.
    pub ranges: Vec<Cond>,
    pub traces: Vec<Trace>,
    /// The value of a position with no moves, and the events of computing it.
    pub stuck: Option<Trace>,
    /// The conditions of the terminal entries.
    pub endings: Vec<Cond>,
    pub calls: Calls,
    pub beliefs: Vec<Belief>,
    pub sums: Sums,
}

/// For the text of each `sum` that was read, whether it always has few items.
pub type Sums = std::collections::BTreeMap<String, bool>;

/// How much has been read.
#[derive(Clone, Copy)]
struct Mark {
    events: usize,
    hazards: usize,
}

/// How many of the events and of the conditions on the path are no guards of the code being read,
/// and what is.
#[derive(Clone, Copy)]
struct Unguarded {
    events: usize,
    path: usize,
    floor: Guarded,
}

/// What an expression was read as.
#[derive(Clone)]
enum Val {
    Int(Affine, Ty),
    Bool(Cond),
    /// Of a type that is not known to be an integer.
    Unknown(Affine, Ty),
}

impl Val {
    fn ty(&self) -> Option<Ty> {
        match self {
            Self::Int(_, ty) | Self::Unknown(_, ty) => Some(*ty),
            Self::Bool(_) => None,
        }
    }
}

/// A name in scope.
struct Entry {
    name: String,
    value: Val,
    deps: Deps,
    field: Option<usize>,
}

/// What an expression takes from its surroundings.
struct Mentioned {
    deps: Deps,
    /// Whether that is only fields and items.
    closed: bool,
}

struct Reader<'a> {
    model: &'a Model,
    fuel: &'a Fuel,
    symbols: Symbols,
    /// Whether the user allows the rules to run at positions that play does not reach.
    eager: bool,
    /// How many more traces writing out loops may add.
    unroll: usize,
    /// The heap, if its remainders count as constants.
    by_residue: Option<Sym>,
    scope: Vec<Entry>,
    events: Vec<Event>,
    /// The conditions of the `if`, `&&` and `||` around the expression being read.
    path: Vec<Cond>,
    ranges: Vec<Cond>,
    traces: Vec<Trace>,
    /// The move being read, and its first event.
    rule: Option<(usize, usize)>,
    shadows: bool,
    /// Whether a declared range is being read.
    in_range: bool,
    /// Whether it is reading a target or a gain.
    in_target: bool,
    unguarded: Unguarded,
    hazards: Vec<Hazard>,
    beliefs: Vec<Belief>,
    sums: Sums,
}

/// Reads the rules. With `unroll`, a short loop over constants becomes one trace per value.
pub fn read(model: &Model, fuel: &Fuel, unroll: bool) -> Reading {
    read_with(model, fuel, unroll, None)
}

/// Reads the rules for the heaps of one residue class: see [`residues`].
pub fn read_by_residue(model: &Model, fuel: &Fuel, heap: Sym) -> Reading {
    read_with(model, fuel, false, Some(heap))
}

fn read_with(model: &Model, fuel: &Fuel, unroll: bool, by_residue: Option<Sym>) -> Reading {
    let ranged = model
        .variables
        .iter()
        .any(|variable| variable.range.is_some());
    let mut reader = Reader {
        model,
        fuel,
        symbols: Symbols::new(model.variables.len()),
        eager: ranged || matches!(model.forced, Some((Forced::BottomUp, _))),
        unroll: if unroll { MOST_UNROLLED } else { 0 },
        by_residue,
        scope: Vec::new(),
        events: Vec::new(),
        path: Vec::new(),
        ranges: Vec::new(),
        traces: Vec::new(),
        rule: None,
        shadows: false,
        in_range: false,
        in_target: false,
        unguarded: Unguarded {
            events: 0,
            path: 0,
            floor: Guarded::Never,
        },
        hazards: Vec::new(),
        beliefs: Vec::new(),
        sums: Sums::new(),
    };
    reader.declarations();

    let endings = model
        .terminals
        .iter()
        .map(|terminal| reader.terminal(terminal))
        .collect();

    for (index, rule) in model.moves.iter().enumerate() {
        reader.locals(&rule.needs);
        reader.rule = Some((index, reader.events.len()));
        reader.restoring(|reader| reader.qualifiers(rule, 0));
    }

    reader.rule = None;
    reader.unguarded.floor = Guarded::ByPosition;
    let mut stuck = model.stuck.as_ref().and_then(|stuck| {
        reader.locals(&stuck.needs);
        reader.ending(stuck.value.as_ref());
        reader.traces.pop()
    });
    let Reader {
        mut symbols,
        ranges,
        mut traces,
        hazards,
        mut beliefs,
        eager,
        sums,
        ..
    } = reader;
    symbols.hide_untyped();
    traces
        .iter_mut()
        .chain(&mut stuck)
        .for_each(|trace| resolve::resolve(trace, &symbols));

    let calls = Calls::of(hazards, eager, &mut beliefs);
    Reading {
        symbols,
        ranges,
        traces,
        stuck,
        endings,
        calls,
        beliefs,
        sums,
    }
}

impl Reader<'_> {
    fn declarations(&mut self) {
        let model = self.model;
        let types = model
            .variables
            .iter()
            .map(|variable| &variable.ty)
            .chain(model.fields.iter().map(|field| &field.ty));
        self.beliefs.extend(types.flat_map(super::beliefs::of_type));

        for (index, variable) in model.variables.iter().enumerate() {
            let ty = variable.shape.small().map(|int| self.symbols.known(int));
            let sym = self.symbols.add(
                Def::State(index),
                Deps::from([Sym(index)]),
                ty,
                model.variable_name(index),
            );
            if variable.shape == Shape::Bool {
                self.symbols[sym].facts = vec![Affine::of(sym), -&Affine::of(sym) + 1];
            }
        }

        for (index, field) in model
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| !field.hidden)
        {
            let value = match field.shape.small() {
                Some(int) => self.typed_formula(Formula::Field(index), int),
                None => self.symbols.formula(Formula::Field(index)),
            };
            value
                .syms()
                .for_each(|sym| self.symbols[sym].text = word(&field.name));
            let value = self.shaped(value, &field.shape);
            self.scope.push(Entry {
                name: word(&field.name),
                value,
                deps: Deps::new(),
                field: Some(index),
            });
        }

        self.ranges = self.restoring(|this| this.edges(&this.symbols.state(), false));
        for (variable, value) in model.variables.iter().zip(self.symbols.state()) {
            let deps = self.symbols.deps(&value);
            let value = self.shaped(value, &variable.shape);
            self.declare(&variable.name, value, deps);
        }
    }

    fn shaped(&mut self, value: Affine, shape: &Shape) -> Val {
        match (shape, shape.small()) {
            (_, Some(int)) => Val::Int(value, self.symbols.known(int)),
            (Shape::Bool, _) => Val::Bool(Cond::holds(value + -1)),
            _ => Val::Unknown(value, self.symbols.foreign()),
        }
    }

    fn terminal(&mut self, terminal: &Terminal) -> Cond {
        self.locals(&terminal.needs);
        let scope = self.scope.len();
        let cond = self.cond(&terminal.cond);
        self.restoring(|this| {
            this.events.push(Event::Guard(cond.clone()));
            this.ending(terminal.value.as_ref());
        });
        self.scope.truncate(scope);
        self.events.push(Event::Guard(cond.not()));
        self.unguarded.events = self.events.len();
        cond
    }

    fn ending(&mut self, value: Option<&Expr>) {
        let default = Affine::constant(self.model.goal.default_score);
        let value = value.map_or_else(|| [default, Affine::default()], |value| self.score(value));
        self.finish(To::End(value), Default::default());
    }

    fn finish(&mut self, to: To, gain: [Affine; 2]) {
        let rule = self.rule.map(|rule| rule.0);
        let events = self.events.clone();
        let move_start = self.rule.map_or(0, |rule| rule.1);
        self.traces.push(Trace {
            rule,
            events,
            move_start,
            to,
            gain,
            shadows: self.shadows,
        });
    }

    /// Runs `read` and then takes back its events and names.
    fn restoring<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scope.len();
        let events = self.events.len();
        let shadows = self.shadows;
        let result = read(self);
        self.scope.truncate(scope);
        self.events.truncate(events);
        self.shadows = shadows;
        result
    }
}
