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
//!
//! [`regular`] describes more games, for the proofs of patterns alone. The other variables of the
//! state and the heap's remainders have one value in each description, and some unread code is cut
//! into [`Pieces`].

mod cases;
mod describe;
mod growth;
#[cfg(feature = "plain")]
mod largest_take;
mod path;
mod pieces;
mod prune;
mod variable;
#[cfg(feature = "plain")]
mod vast;

pub use growth::{Growth, growth};
#[cfg(feature = "plain")]
pub use largest_take::largest_take;
pub use path::{Effect, MovePath, Op, Pieces};
pub use variable::{heap_variable, is_taken_from};
#[cfg(feature = "plain")]
pub use vast::may_be_vast;

use super::affine::{Affine, Cond, Sym};
use super::beliefs::{Belief, Stake};
use super::prove::Fuel;
use super::read::{Reading, read_by_residue};
use super::symbols::Symbols;
use super::trace::Event;
use crate::check::model::Model;
use crate::check::types::{Int, Shape};
use crate::goals::Goal;
use describe::Describer;

/// The goals that the heap engines serve. Scores grow with the heap, so they have no period.
const GOALS: [Goal; 2] = [Goal::Outcome, Goal::Grundy];

/// The least heap that no search could finish. From there on, the methods for one heap are worth a call of the user's
/// code at positions that play may not reach, and a pattern is worth a table's room in an expanded file.
pub const BEYOND_SEARCH: i128 = 1 << 24;

pub struct Heap {
    /// The state variable that is the heap.
    pub variable: Sym,
    /// Whether the heap is all the state, there are no scores, and no rule takes its remainder.
    /// Otherwise the effects say only which heaps a move leaves.
    pub is_impartial: bool,
    /// What holds of every position.
    pub positions: Cond,
    pub ways: Vec<MovePath>,
    /// Whether the heap decides how long a loop runs.
    pub open: bool,
    pub splits: bool,
    pub int: Int,
}

/// A description for the proofs of patterns, from a reading of its own.
pub struct Regular {
    pub description: Heap,
    pub symbols: Symbols,
    pub beliefs: Vec<Belief>,
}

/// The description, or why there is none.
pub fn heap(model: &Model, reading: &mut Reading, fuel: &Fuel) -> Result<Heap, String> {
    let int = heap_type(model)?;
    describe(model, reading, fuel, (Sym(0), int), false)
}

/// The description of a game whose heap is the variable with this index, or why there is none.
pub fn regular(model: &Model, index: usize) -> Result<Regular, String> {
    if model.forever.is_some() {
        return Err("`forever` allows cycles".to_owned());
    }
    let shapes = model.variables.iter().map(|variable| &variable.shape);
    let mut others = shapes.filter(|shape| shape.small().is_none());
    let int = model.variables[index].shape.small();
    let Some(int) = int.filter(|_| others.all(|shape| *shape == Shape::Bool)) else {
        return Err(
            "the state is not spelled as `bool`s and integers of at most 64 bits".to_owned(),
        );
    };

    let mut reading = read_by_residue(model, &Fuel::new(), Sym(index));
    let description = describe(model, &mut reading, &Fuel::new(), (Sym(index), int), true)?;
    if let Some(way) = description.ways.iter().find(|way| way.splits()) {
        let why = "a split is covered only where the heap is all the state, and every rule is \
                   linear in it";
        return Err(in_move(model, way.rule, why));
    }

    let mut beliefs = reading.beliefs;
    beliefs.retain(|belief| belief.stake == Stake::Facts);
    beliefs
        .iter_mut()
        .for_each(|belief| belief.stake = Stake::Pattern);
    Ok(Regular {
        description,
        symbols: reading.symbols,
        beliefs,
    })
}

/// `why`, with the move that it is about.
fn in_move(model: &Model, rule: Option<usize>, why: &str) -> String {
    match rule {
        Some(rule) => format!("in the move `{}`, {why}", model.moves[rule].label()),
        None => format!("in `terminal`, {why}"),
    }
}

fn describe(
    model: &Model,
    reading: &mut Reading,
    fuel: &Fuel,
    (heap, int): (Sym, Int),
    for_patterns: bool,
) -> Result<Heap, String> {
    let Reading {
        symbols,
        ranges,
        traces,
        stuck,
        beliefs,
        ..
    } = reading;
    let mut events = traces.iter().chain(&*stuck).flat_map(|trace| &trace.events);
    let is_impartial = GOALS.contains(&model.goal)
        && model.variables.len() == 1
        && !events.any(|event| matches!(event, Event::Modulus(_)));

    let is_of_heap = |range: &&Cond| range.rows().iter().any(|row| row.factor(heap) != 0);
    let own = |range: &&Cond| model.variables.len() == 1 || is_of_heap(range);
    let mut describer = Describer {
        model,
        symbols,
        fuel,
        ranges,
        beliefs,
        heap,
        is_impartial,
        for_patterns,
        cuts_pieces: false,
        free: Vec::new(),
        known: Vec::new(),
        unbound: Default::default(),
        open: false,
    };

    let limits = describer
        .symbols
        .type_facts(heap, true)
        .into_iter()
        .map(Cond::holds);
    let positions =
        describer.linear(&Cond::all(limits.chain(ranges.iter().filter(own).cloned())))?;
    let known = |row: &&Affine| describer.symbols.linear(row).is_some();
    if !positions
        .conjuncts()
        .is_some_and(|rows| rows.iter().all(known))
    {
        return Err("the range of the state is not written as `first..=last`".to_owned());
    }

    let mut ways = Vec::new();
    for rule_traces in traces.chunk_by(|a, b| a.rule == b.rule) {
        let named = |why: String| in_move(model, rule_traces[0].rule, &why);
        let described = describer.rule(rule_traces);
        ways.extend(described.map_err(|why| if for_patterns { named(why) } else { why })?);
    }

    if let Some(stuck) = stuck {
        describer.free.clear();
        describer.cuts_pieces = for_patterns;
        ways.push(describer.way(stuck, true)?);
    }

    Ok(Heap {
        variable: heap,
        is_impartial,
        splits: ways.iter().any(MovePath::splits),
        positions,
        ways,
        open: describer.open,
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

impl Heap {
    /// The slot of a loop among those of its move that stay symbols.
    pub fn slot(&self, rule: usize, qualifier: usize) -> Option<usize> {
        let way = self.ways.iter().find(|way| way.rule == Some(rule))?;
        way.free.iter().position(|&(_, index)| index == qualifier)
    }
}
