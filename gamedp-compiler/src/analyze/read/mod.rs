//! Reading the rules into [`Trace`]s, so that different spellings of one game look alike.

mod branches;
mod casts;
mod harmless;
mod moves;
mod operators;
mod slices;
mod value;

use super::affine::{Affine, Cond, Sym};
use super::beliefs::{Belief, Claim, Stake};
use super::prove::{Fuel, Prover, Types};
use super::symbols::{Def, Deps, Formula, Symbols, Ty};
use super::trace::{Event, To, Trace, knowledge};
use crate::check::mentions::mentions;
use crate::check::model::{Forced, Model, Terminal};
use crate::check::types::Shape;
use crate::shape::{bare, bound_names, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::Binding;
pub use harmless::Calls;
use harmless::{Guarded, Hazard};
use proc_macro2::Ident;
use std::rc::Rc;
use syn::{Expr, Pat};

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
}

/// How much has been read.
#[derive(Clone, Copy)]
struct Mark {
    events: usize,
    hazards: usize,
}

/// How many of the events and of the conditions on the path are no guards of the code being read, and what is.
#[derive(Clone, Copy)]
struct Unguarded {
    events: usize,
    path: usize,
    floor: Guarded,
}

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
    scope: Vec<Entry>,
    events: Vec<Event>,
    /// The conditions of the `if`, `&&` and `||` around the expression being read.
    path: Vec<Cond>,
    ranges: Vec<Cond>,
    traces: Vec<Trace>,
    instance: usize,
    /// The move being read, and its first event.
    rule: Option<(usize, usize)>,
    shadows: bool,
    /// Whether a declared range is being read.
    in_range: bool,
    unguarded: Unguarded,
    hazards: Vec<Hazard>,
    beliefs: Vec<Belief>,
}

/// Reads the rules. With `unroll`, a short loop over constants becomes one trace per value.
pub fn read(model: &Model, fuel: &Fuel, unroll: bool) -> Reading {
    let ranged = model
        .variables
        .iter()
        .any(|variable| variable.range.is_some());
    let mut reader = Reader {
        model,
        fuel,
        symbols: Symbols::new(model.variables.len()),
        eager: ranged || matches!(model.forced, Some((Forced::BottomUp, _))),
        unroll: if unroll { 64 } else { 0 },
        scope: Vec::new(),
        events: Vec::new(),
        path: Vec::new(),
        ranges: Vec::new(),
        traces: Vec::new(),
        instance: 0,
        rule: None,
        shadows: false,
        in_range: false,
        unguarded: Unguarded {
            events: 0,
            path: 0,
            floor: Guarded::Never,
        },
        hazards: Vec::new(),
        beliefs: Vec::new(),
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
        ..
    } = reader;
    symbols.hide_untyped();
    traces
        .iter_mut()
        .chain(&mut stuck)
        .for_each(|trace| resolve(trace, &symbols));
    let calls = Calls::of(hazards, eager, &mut beliefs);
    Reading {
        symbols,
        ranges,
        traces,
        stuck,
        endings,
        calls,
        beliefs,
    }
}

/// Turns each `Fits` into what it means, now that the types are known.
fn resolve(trace: &mut Trace, symbols: &Symbols) {
    for event in std::mem::take(&mut trace.events) {
        let Event::Fits {
            path,
            value,
            ty,
            wraps,
        } = event
        else {
            trace.events.push(event);
            continue;
        };
        let int = symbols.settled(ty);
        // Every integer type holds these.
        let (min, max) = int.map_or((0, 127), |int| (int.min(), int.max()));
        let wide = !wraps && int.is_some_and(|int| int.bits == 64);
        let [low, high] = [value.clone() + -min, -&value + max]
            .map(|row| Cond::any([path.not(), Cond::holds(row)]));
        let low = if !wraps && int.is_some_and(|int| !int.signed) {
            Event::Require(low)
        } else {
            Event::Limit {
                cond: low,
                wide,
                wraps,
            }
        };
        let events = [
            low,
            Event::Limit {
                cond: high,
                wide,
                wraps,
            },
        ];
        trace.events.extend(
            events
                .into_iter()
                .filter(|event| event.obligation() != Some(&Cond::TRUE)),
        );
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
                word(&variable.name),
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
            let (deps, value) = (
                self.symbols.deps(&value),
                self.shaped(value, &variable.shape),
            );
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
        let (scope, cond) = (self.scope.len(), self.cond(&terminal.cond));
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
        let (rule, instance) = (self.rule.map(|rule| rule.0), self.instance);
        let (events, move_start) = (self.events.clone(), self.rule.map_or(0, |rule| rule.1));
        self.traces.push(Trace {
            rule,
            instance,
            events,
            move_start,
            to,
            gain,
            shadows: self.shadows,
        });
    }

    /// Runs `read` and then takes back its events and names.
    fn restoring<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (scope, events, shadows) = (self.scope.len(), self.events.len(), self.shadows);
        let result = read(self);
        self.scope.truncate(scope);
        self.events.truncate(events);
        self.shadows = shadows;
        result
    }

    fn locals(&mut self, needs: &[usize]) {
        for &index in needs {
            self.bind(&self.model.locals[index]);
        }
    }

    fn bind(&mut self, binding: &Binding) {
        let deps = self.dependencies(&binding.value).deps;
        let mut values = Vec::new();
        let shape = binding.ty.as_ref().map(|ty| self.shape_of(ty));
        let read = self.destructure(&binding.pattern, &binding.value, shape, &mut values);
        let names = values
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), value.ty()?)))
            .collect();
        self.events.push(Event::Bind {
            binding: Rc::new(binding.clone()),
            deps: deps.clone(),
            read,
            names,
        });
        for (name, value) in values {
            self.declare(&name, value, deps.clone());
        }
    }

    /// The values of a pattern's names. Returns whether all of them were read.
    fn destructure(
        &mut self,
        pattern: &Pat,
        expr: &Expr,
        shape: Option<Shape>,
        values: &mut Vec<(Ident, Val)>,
    ) -> bool {
        if let (Pat::Tuple(names), Expr::Tuple(parts), None) = (pattern, bare(expr), &shape)
            && names.elems.len() == parts.elems.len()
            && !names.elems.iter().any(|name| matches!(name, Pat::Rest(_)))
        {
            let read = names
                .elems
                .iter()
                .zip(&parts.elems)
                .map(|(name, part)| self.destructure(name, part, None, values));
            return read.fold(true, |all, read| all & read);
        }
        let value = self.value(expr);
        let Some(name) = pattern_name(pattern) else {
            let deps = self.expose(expr).deps;
            values.extend(
                bound_names(pattern)
                    .into_iter()
                    .map(|name| (name.clone(), self.unknown(&name, deps.clone(), expr))),
            );
            return false;
        };
        let value = match (value, shape) {
            (Val::Int(value, ty) | Val::Unknown(value, ty), Some(shape)) => {
                self.ascribe(&value);
                let value = self.shaped(value, &shape);
                if let Val::Int(_, declared) | Val::Unknown(_, declared) = value {
                    self.symbols.unify(ty, declared);
                }
                value
            }
            (value, _) => value,
        };
        if let Some(&Event::Eval(sym, _)) = self.events.last()
            && matches!(&value, Val::Int(value, _) | Val::Unknown(value, _) if *value == Affine::of(sym))
        {
            self.symbols[sym].alias.get_or_insert_with(|| name.clone());
        }
        values.push((name.clone(), value));
        true
    }

    /// Notes that the code just read, if it is all of `value`, has its type from outside.
    fn ascribe(&mut self, value: &Affine) {
        if let Some(&Event::Eval(sym, _)) = self.events.last() {
            self.symbols[sym].ascribed |= *value == Affine::of(sym);
        }
    }

    fn unknown(&mut self, name: &Ident, deps: Deps, source: &Expr) -> Val {
        let ty = self.symbols.foreign();
        Val::Unknown(
            Affine::of(
                self.symbols
                    .add(Def::Name(name.clone()), deps, Some(ty), show(source)),
            ),
            ty,
        )
    }

    /// Brings names into scope whose values come from `source` in a way that is not read.
    fn declare_unknown(&mut self, names: &[Ident], source: &Expr, nameable: bool) {
        let deps = self.expose(source).deps;
        for name in names {
            let (sym, value) = (
                self.symbols.next(),
                self.unknown(name, deps.clone(), source),
            );
            if !nameable {
                self.symbols[sym].def = Def::Hidden;
            }
            self.declare(name, value, deps.clone());
        }
    }

    fn declare(&mut self, name: &Ident, value: Val, deps: Deps) {
        self.shadows |= self.lookup(name).is_some();
        self.scope.push(Entry {
            name: word(name),
            value,
            deps,
            field: None,
        });
    }

    fn lookup(&self, name: &Ident) -> Option<&Entry> {
        let name = word(name);
        self.scope.iter().rfind(|entry| entry.name == name)
    }

    fn mentioned(&self, expr: &Expr) -> Vec<&Entry> {
        mentions(expr)
            .iter()
            .filter_map(|name| self.scope.iter().rfind(|entry| entry.name == *name))
            .collect()
    }

    fn dependencies(&self, expr: &Expr) -> Mentioned {
        let entries = self.mentioned(expr);
        Mentioned {
            deps: entries
                .iter()
                .flat_map(|entry| entry.deps.iter().copied())
                .collect(),
            closed: entries.iter().all(|entry| entry.field.is_some()),
        }
    }

    /// What `expr` mentions, for code that is not read and so may decide the types of those names.
    fn expose(&mut self, expr: &Expr) -> Mentioned {
        let types = self
            .mentioned(expr)
            .into_iter()
            .filter_map(|entry| entry.value.ty());
        types
            .collect::<Vec<Ty>>()
            .into_iter()
            .for_each(|ty| self.symbols.escape(ty));
        self.dependencies(expr)
    }

    fn mark(&self) -> Mark {
        Mark {
            events: self.events.len(),
            hazards: self.hazards.len(),
        }
    }

    fn belief(expr: &Expr, claim: Claim) -> Belief {
        Belief::new(expr, claim, Stake::Facts)
    }

    /// Records what the reading of `expr` rests on.
    fn believe(&mut self, expr: &Expr, claim: Claim) {
        self.beliefs.push(Self::belief(expr, claim));
    }

    fn require(&mut self, cond: Cond) {
        let cond = Cond::any([Cond::all(self.path.clone()).not(), cond]);
        if cond != Cond::TRUE {
            self.events.push(Event::Require(cond));
        }
    }

    fn fact(&mut self, rows: Vec<Affine>) {
        if !rows.is_empty() {
            self.events.push(Event::Fact(Cond::any([
                Cond::all(self.path.clone()).not(),
                Cond::all(rows.into_iter().map(Cond::holds)),
            ])));
        }
    }

    /// The result of an operation in the type `ty`, which fails, or with `wraps` gives something else, outside it.
    fn fitting(&mut self, value: Affine, ty: Ty, wraps: bool) -> Val {
        self.events.push(Event::Fits {
            path: Cond::all(self.path.clone()),
            value: value.clone(),
            ty,
            wraps,
        });
        Val::Int(value, ty)
    }

    /// What is known to hold here.
    fn context(&self) -> Vec<Cond> {
        let mut context = [
            knowledge(&self.events, false),
            self.ranges.clone(),
            self.path.clone(),
        ]
        .concat();
        for event in &self.events {
            if let Event::Fits {
                path,
                value,
                ty,
                wraps: false,
            } = event
                && self.symbols.named(*ty).is_some_and(|int| !int.signed)
            {
                context.push(Cond::any([path.not(), Cond::holds(value.clone())]));
            }
        }
        context
    }

    /// Whether `row` is at least zero here.
    fn proves(&self, row: &Affine) -> bool {
        Prover {
            symbols: &self.symbols,
            fuel: self.fuel,
            types: Types::Signs,
        }
        .implies(&self.context(), &Cond::holds(row.clone()))
    }
}
