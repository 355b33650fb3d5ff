//! How the moves of a description grow with the heap, which says whether a theorem can apply.
//!
//! Far from zero only the terms in the heap and the loops' variables matter, so each condition is
//! read without its others. No proof rests on this: the runtime checks each theorem's hypotheses.

use super::{Effect, Heap, MovePath, Op, in_move};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::Symbols;
use crate::check::model::Model;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// Each move takes a bounded amount.
    Bounded,
    /// The same, or it leaves a fixed heap.
    Anchored,
    /// A move may take any amount outside a finite set.
    AllBut,
}

/// One case of a way, for large heaps.
struct Cone<'a> {
    way: &'a MovePath,
    heap: Sym,
    prover: Prover<'a>,
    /// The conditions of the case as they are.
    conds: Vec<Cond>,
    /// Their leading terms.
    leading: Vec<Cond>,
}

impl Cone<'_> {
    fn lead(&self, value: &Affine) -> Affine {
        value.part(|sym| sym == self.heap || self.way.free.iter().any(|free| free.0 == sym))
    }

    /// Whether the case goes on for ever with each of `growing` unbounded and each of `small` not.
    fn reaches(&self, growing: &[&Affine], small: &[&Affine]) -> bool {
        let heap = Affine::of(self.heap);
        let grows = |value: &&Affine| Cond::holds(self.lead(value) + -1);
        let stays = |value: &&Affine| Cond::equal(&self.lead(value), &Affine::default());

        let mut conds = self.leading.clone();
        conds.extend(growing.iter().chain([&&heap]).map(grows));
        conds.extend(small.iter().map(stays));
        !conds.contains(&Cond::FALSE) && self.prover.possible(&conds)
    }
}

/// What the cases of a description do, each kind with a move that does it.
#[derive(Default)]
struct Kinds {
    anchored: bool,
    /// A move that can take without bound, and whether such moves can take little and leave little.
    long: Option<Option<usize>>,
    takes_little: bool,
    leaves_little: bool,
    /// A move that leaves two large heaps, and whether any such can leave two equal ones.
    halves: Option<Option<usize>>,
    equal_halves: bool,
}

/// The growth, or which move no theorem covers.
pub fn growth(model: &Model, heap: &Heap, symbols: &Symbols) -> Result<Growth, String> {
    if let Some(way) = heap.ways.iter().find(|way| way.grows) {
        let why = "the set of takes grows with the heap";
        return Err(in_move(model, way.rule, why));
    }

    let kinds = kinds(model, heap, symbols);
    if let Some(rule) = kinds.halves.filter(|_| !kinds.equal_halves) {
        let why = "a guard ties the two heaps of a split to each other";
        return Err(in_move(model, rule, why));
    }
    let Some(rule) = kinds.long else {
        return Ok(if kinds.anchored {
            Growth::Anchored
        } else {
            Growth::Bounded
        });
    };

    let why = if heap.splits {
        "a take has no bound, in a game with splits"
    } else if !heap.is_impartial {
        "a take has no bound, in a game with scores, other variables or remainders of the heap"
    } else if kinds.takes_little && kinds.leaves_little {
        return Ok(Growth::AllBut);
    } else {
        "a take is bounded by a share of the heap"
    };
    Err(in_move(model, rule, why))
}

fn kinds(model: &Model, heap: &Heap, symbols: &Symbols) -> Kinds {
    let fuel = Fuel::new();
    let whole = Affine::of(heap.variable);
    let has_range = model.variables[heap.variable.0].range.is_some();

    let mut kinds = Kinds::default();
    for way in &heap.ways {
        for (cond, effect) in &way.cases {
            let guards = way.ops.iter().filter_map(Op::kept);
            let mut cone = Cone {
                way,
                heap: heap.variable,
                prover: Prover::new(symbols, &fuel, Types::Signs),
                conds: guards.chain([cond]).cloned().collect(),
                leading: Vec::new(),
            };

            // The top of a declared range is no end of the rules.
            let parts = effect.values().into_iter().filter(|_| has_range);
            let tops: Vec<Affine> = parts.map(|part| -&cone.lead(part)).collect();
            let mut lead = |row: &Affine| match cone.lead(row) {
                lead if tops.contains(&lead) => Cond::TRUE,
                lead => Cond::holds(lead),
            };
            cone.leading = cone.conds.iter().map(|cond| cond.map(&mut lead)).collect();

            match effect {
                Effect::Next(part) | Effect::Again(part) => {
                    kinds.leave(&cone, part, &(&whole - part))
                }
                Effect::Split(left, right) => kinds.split(&cone, left, right, &whole),
                _ => {}
            }
        }
    }
    kinds
}

impl Kinds {
    fn leave(&mut self, cone: &Cone<'_>, part: &Affine, take: &Affine) {
        if !cone.reaches(&[take], &[]) {
            return;
        }
        if !cone.reaches(&[part], &[]) {
            self.anchored = true;
            return;
        }
        self.long.get_or_insert(cone.way.rule);
        self.takes_little |= cone.reaches(&[], &[take]);
        self.leaves_little |= cone.reaches(&[], &[part]);
    }

    fn split(&mut self, cone: &Cone<'_>, left: &Affine, right: &Affine, whole: &Affine) {
        if cone.reaches(&[&(&(whole - left) - right)], &[]) {
            self.long.get_or_insert(cone.way.rule);
        }
        if cone.reaches(&[left, right], &[]) {
            self.halves.get_or_insert(cone.way.rule);
            let equal = [cone.conds.clone(), vec![Cond::equal(left, right)]].concat();
            self.equal_halves |= cone.prover.possible(&equal);
        }
    }
}
