//! Describing the rules of a one-heap game for all heaps at once.
//!
//! The heap, and up to two loop variables that appear only in linear arithmetic, stay symbols.
//! Everything else must be the same at every heap, and is run as written.
//!
//! # Example
//!
//! ```text
//! moves: for take in takes => try n - take,
//!        for left in 1..n => split(left, n - left);
//! ```
//!
//! Each move becomes a [`MovePath`]. The items of `takes` are the same at every heap, so the first way
//! runs its loop ([`Op::Repeat`]) and reports, for each item, the condition `n >= take`
//! ([`Op::Keep`]) and the target `n - take` ([`Effect::Next`]). The second loop grows with the
//! heap, so `left` stays a symbol: the way reports `1 <= left < n` and one [`Effect::Split`].
//!
//! The runtime thus learns every move of every heap from a finite description, and can prove that a
//! period which it has seen goes on for ever.

mod cases;
mod describe;
mod prune;
mod variable;

pub use variable::heap_variable;

use super::affine::{Affine, Cond, Sym};
use super::prove::Fuel;
use super::read::Reading;
use super::trace::Names;
use crate::check::model::Model;
use crate::check::types::Int;
use crate::goals::Goal;
use crate::syntax::tree::Binding;
use describe::Describer;
use std::rc::Rc;
use syn::Expr;

pub const HEAP: Sym = Sym(0);
/// The goals that the heap engines serve. Scores grow with the heap, so they have no period.
const GOALS: [Goal; 2] = [Goal::Outcome, Goal::Grundy];

pub struct Heap {
    /// What holds of every position.
    pub positions: Cond,
    pub ways: Vec<MovePath>,
    /// Whether the heap decides how long a loop runs.
    pub open: bool,
    pub splits: bool,
    pub int: Int,
}

/// One trace, as a program that reports it.
pub struct MovePath {
    pub rule: Option<usize>,
    /// The loops that stay symbols: each one's variable, and its index among the move's qualifiers.
    pub free: Vec<(Sym, usize)>,
    pub ops: Vec<Op>,
    pub cases: Vec<(Cond, Effect)>,
}

pub enum Op {
    /// A loop to run. With `open`, its range is run without its end.
    Repeat {
        binding: Rc<Binding>,
        qualifier: usize,
        sym: Sym,
        open: bool,
        names: Names,
    },
    Bind(Rc<Binding>, Names),
    /// Code to run where the condition can hold.
    Eval(Sym, Cond),
    /// Code that is never run, but may decide the types of the names in it.
    Unused(Rc<Expr>),
    Keep(Cond),
    While(Cond),
    Fault(Cond),
}

pub enum Effect {
    Over(Affine),
    Stuck(Affine),
    End(Affine),
    Next(Affine),
    Again(Affine),
    Split(Affine, Affine),
}

/// The description, or why there is none.
pub fn heap(model: &Model, reading: &mut Reading, fuel: &Fuel) -> Result<Heap, String> {
    let int = heap_type(model)?;

    let Reading {
        symbols,
        ranges,
        traces,
        stuck,
        ..
    } = reading;
    let mut describer = Describer {
        model,
        symbols,
        fuel,
        ranges,
        free: Vec::new(),
        open: false,
    };

    let limits = describer
        .symbols
        .type_facts(HEAP, true)
        .into_iter()
        .map(Cond::holds);
    let positions = describer.linear(&Cond::all(limits.chain(ranges.iter().cloned())))?;
    let known = |row: &&Affine| describer.symbols.linear(row).is_some();
    if !positions
        .conjuncts()
        .is_some_and(|rows| rows.iter().all(known))
    {
        return Err("the range of the state is not written as `first..=last`".to_owned());
    }

    let mut ways = Vec::new();
    for rule_traces in traces.chunk_by(|a, b| a.rule == b.rule) {
        ways.extend(describer.rule(rule_traces)?);
    }

    if let Some(stuck) = stuck {
        describer.free.clear();
        ways.push(describer.way(stuck, true)?);
    }

    let splits = ways
        .iter()
        .flat_map(|way| &way.cases)
        .any(|case| matches!(case.1, Effect::Split(..)));

    Ok(Heap {
        positions,
        ways,
        open: describer.open,
        splits,
        int,
    })
}

/// The type of the heap, if the game is of a kind that the heap engines serve.
fn heap_type(model: &Model) -> Result<Int, String> {
    let is_served = |goal: Goal| GOALS.contains(&goal);
    if !is_served(model.goal) {
        return Err(format!("its goal is not {}", Goal::list("or", is_served)));
    }
    if model.forever.is_some() {
        return Err("`forever` allows cycles".to_owned());
    }
    let [heap] = &model.variables[..] else {
        return Err("its state is not one heap".to_owned());
    };

    let refusal = "the state is not spelled as an integer type of at most 64 bits";
    heap.shape.small().ok_or_else(|| refusal.to_owned())
}

impl Op {
    /// Whether the two ways that have these steps can share them.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Repeat { sym: a, .. }, Self::Repeat { sym: b, .. }) => a == b,
            (Self::Bind(a, _), Self::Bind(b, _)) => Rc::ptr_eq(a, b),
            (Self::Unused(a), Self::Unused(b)) => Rc::ptr_eq(a, b),
            (Self::Eval(a, a_path), Self::Eval(b, b_path)) => a == b && a_path == b_path,
            (Self::Keep(a), Self::Keep(b))
            | (Self::While(a), Self::While(b))
            | (Self::Fault(a), Self::Fault(b)) => a == b,
            _ => false,
        }
    }
}

impl MovePath {
    /// Whether it leaves one heap, chosen by a loop that stays a symbol.
    pub fn is_span(&self) -> bool {
        let chosen = |heap: &Affine| self.free.iter().any(|free| heap.factor(free.0) != 0);
        self.cases
            .iter()
            .any(|case| matches!(&case.1, Effect::Next(heap) | Effect::Again(heap) if chosen(heap)))
    }
}

impl Effect {
    pub fn values(&self) -> Vec<&Affine> {
        match self {
            Self::Over(value)
            | Self::Stuck(value)
            | Self::End(value)
            | Self::Next(value)
            | Self::Again(value) => vec![value],
            Self::Split(left, right) => vec![left, right],
        }
    }
}
