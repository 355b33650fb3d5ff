//! Describing the rules of a one-heap game for all heaps at once.
//!
//! The heap, and up to two loop variables that appear only in linear arithmetic, stay symbols. Everything else must be
//! the same at every heap, and is run as written.

use super::affine::{Affine, Cond, Sym};
use super::bound::unfold;
use super::clamp::is_short;
use super::prove::{Fuel, Prover, Types};
use super::read::Reading;
use super::symbols::{Def, Symbols};
use super::trace::{Event, Loop, Names, To, Trace, knowledge};
use crate::check::mentions::{bound_by, mentions};
use crate::check::model::Model;
use crate::check::types::Int;
use crate::goals::Goal;
use crate::shape::{bound_names, loop_range, word};
use crate::show::show;
use crate::syntax::tree::{Binding, Qualifier};
use std::collections::BTreeSet;
use std::rc::Rc;
use syn::Expr;

pub const HEAP: Sym = Sym(0);
/// The goals that the heap engines serve. Scores grow with the heap, so they have no period.
const GOALS: [Goal; 2] = [Goal::Outcome, Goal::Grundy];
/// The largest factor of a symbol that the runtime's arithmetic allows for, and the most cases of one target.
const LARGEST_FACTOR: i128 = 8;
const MOST_CASES: usize = 32;

pub struct Heap {
    /// What holds of every position.
    pub positions: Cond,
    pub ways: Vec<Way>,
    /// Whether the heap decides how long a loop runs.
    pub open: bool,
    pub splits: bool,
    pub int: Int,
}

/// One trace, as a program that reports it.
pub struct Way {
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

struct Describer<'a> {
    model: &'a Model,
    symbols: &'a mut Symbols,
    fuel: &'a Fuel,
    ranges: &'a [Cond],
    free: Vec<(Sym, usize)>,
    open: bool,
}

impl Describer<'_> {
    /// The ways of one move, with as many of its long loops left as symbols as will do.
    fn rule(&mut self, traces: &[Trace]) -> Result<Vec<Way>, String> {
        let loops = traces[0].loops().into_iter().map(|found| found.1);
        let mut loops: Vec<&Loop> = loops
            .filter(|found| found.range.is_some() && !is_short(found))
            .rev()
            .collect();
        loops.sort_by_key(|found| !(found.open || found.deps.contains(&HEAP)));
        let loops: Vec<(Sym, usize)> = loops
            .iter()
            .take(3)
            .map(|found| (found.sym, found.qualifier))
            .collect();
        let choices: [&[usize]; 7] = [&[0, 1], &[0, 2], &[0], &[1, 2], &[1], &[2], &[]];
        let (open, mut first_error) = (self.open, None);
        for choice in choices
            .into_iter()
            .filter(|choice| choice.iter().all(|&index| index < loops.len()))
        {
            (self.free, self.open) = (choice.iter().map(|&index| loops[index]).collect(), open);
            match traces.iter().map(|trace| self.way(trace, false)).collect() {
                Ok(ways) => return Ok(ways),
                Err(why) => first_error = first_error.or(Some(why)),
            }
        }
        Err(first_error.unwrap_or_default())
    }

    fn is_free(&self, sym: Sym) -> bool {
        sym == HEAP || self.free.iter().any(|free| free.0 == sym)
    }

    fn varies(&self, sym: Sym) -> bool {
        self.symbols[sym].deps.iter().any(|&dep| self.is_free(dep))
    }

    fn cond_varies(&self, cond: &Cond) -> bool {
        cond.rows()
            .into_iter()
            .flat_map(Affine::syms)
            .any(|sym| self.varies(sym))
    }

    /// Checks that `value` is linear in the free symbols, and that generated code can compute the rest of it.
    fn check(&self, value: &Affine, largest: i128) -> Result<(), String> {
        let unread = |sym: Sym| matches!(self.symbols[sym].def, Def::Hidden);
        let bad = value
            .terms
            .iter()
            .find(|&&(sym, factor)| match self.is_free(sym) {
                true => factor.abs() > if sym == HEAP { LARGEST_FACTOR } else { largest },
                false => self.varies(sym) || self.symbols.uses(sym, &unread),
            });
        match bad.map(|&(sym, _)| self.symbols.culprit(&Affine::of(sym))) {
            Some(Some(code)) => Err(nonlinear(&code)),
            Some(None) => Err(
                "a rule divides, multiplies or indexes by the heap, so its moves vary with it"
                    .to_owned(),
            ),
            None if value.is_tame() => Ok(()),
            None => Err("a rule has very large constants".to_owned()),
        }
    }

    fn linear(&mut self, cond: &Cond) -> Result<Cond, String> {
        let free: Vec<Sym> = self.free.iter().map(|free| free.0).chain([HEAP]).collect();
        let cond = unfold(self.symbols, cond, &|symbols, sym| {
            symbols[sym].deps.iter().any(|dep| free.contains(dep))
        });
        cond.rows()
            .into_iter()
            .try_for_each(|row| self.check(row, LARGEST_FACTOR))?;
        Ok(cond)
    }

    fn way(&mut self, trace: &Trace, stuck: bool) -> Result<Way, String> {
        if trace.shadows {
            return Err("a name in the rules hides another; rename one".to_owned());
        }
        let mut ops = Vec::new();
        // The innermost loop, and whether the way to here from its head depends on a free symbol.
        let (mut innermost, mut guarded): (Option<&Loop>, bool) = (None, false);
        let mut bounded_by_heap = false;
        for (index, event) in trace.events.iter().enumerate() {
            match event {
                Event::Loop(found) => {
                    (innermost, guarded) = (Some(found), false);
                    if self.is_free(found.sym) {
                        ops.push(Op::Keep(self.linear(&found.bounds)?));
                        if found.open {
                            let fits = Cond::holds(
                                -&Affine::of(found.sym) + self.symbols.largest(found.sym),
                            );
                            ops.push(Op::Fault(self.failure(trace, index, innermost, &fits)?));
                        }
                    } else {
                        bounded_by_heap |= self.repeat(trace, found, &mut ops)?;
                    }
                }
                Event::Bind {
                    binding,
                    deps,
                    read,
                    ..
                } if deps.iter().any(|&dep| self.is_free(dep)) => {
                    if !read {
                        return Err(nonlinear(&show(&binding.value)));
                    }
                }
                Event::Bind { binding, names, .. } => {
                    ops.push(Op::Bind(binding.clone(), names.clone()))
                }
                Event::Eval(sym, _) if self.varies(*sym) => {
                    return Err(nonlinear(&self.symbols[*sym].text));
                }
                Event::Eval(sym, path) => ops.push(Op::Eval(*sym, self.linear(path)?)),
                Event::Guard(cond) => {
                    guarded |= self.cond_varies(cond);
                    ops.push(Op::Keep(self.linear(cond)?));
                }
                Event::While { cond, monotone } => {
                    let free = innermost.is_some_and(|found| self.is_free(found.sym));
                    if !monotone && (free || guarded) {
                        return Err("a `while` can hold again after it fails; use `if`".to_owned());
                    }
                    let ends_it = !free
                        && self.cond_varies(cond)
                        && innermost.is_some_and(|found| found.open);
                    (self.open, bounded_by_heap) =
                        (self.open || ends_it, bounded_by_heap || ends_it);
                    ops.push(if free { Op::Keep } else { Op::While }(self.linear(cond)?));
                }
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    let known = [self.ranges, &knowledge(&trace.events[..index], true)].concat();
                    let prover = Prover {
                        symbols: self.symbols,
                        fuel: self.fuel,
                        types: Types::Limits,
                    };
                    if !prover.implies(&known, cond) {
                        ops.push(Op::Fault(self.failure(trace, index, innermost, cond)?));
                        // The top of a wide type would only clutter the zone: no heap past a fault is used.
                        if !matches!(event, Event::Limit { .. }) || !self.cond_varies(cond) {
                            ops.push(Op::Keep(self.linear(cond)?));
                        }
                    }
                }
                Event::Fact(_) | Event::Fits { .. } => {}
            }
        }
        let cases = self.cases(trace, stuck)?;
        if bounded_by_heap && cases.iter().any(|case| matches!(case.1, Effect::Split(..))) {
            return Err(
                "the heaps of a split are not plain sums and differences of its loop's variable"
                    .to_owned(),
            );
        }
        let mut way = Way {
            rule: trace.rule,
            free: self.free.clone(),
            ops,
            cases,
        };
        self.prune(&mut way)?;
        Ok(way)
    }

    /// Where the obligation at event `index` fails. A free loop gets there only while its next `while` has held so far.
    fn failure(
        &mut self,
        trace: &Trace,
        index: usize,
        inner: Option<&Loop>,
        cond: &Cond,
    ) -> Result<Cond, String> {
        let mut failure = vec![self.linear(&cond.not())?];
        if let Some(found) = inner.filter(|found| self.is_free(found.sym)) {
            let later = trace.events[index + 1..]
                .iter()
                .take_while(|event| !matches!(event, Event::Loop(_)));
            let next = later
                .into_iter()
                .find(|event| matches!(event, Event::While { .. } | Event::Guard(_)));
            let from = trace.events[..index]
                .iter()
                .rev()
                .take_while(|event| !matches!(event, Event::Loop(_)));
            let guarded = matches!(trace.events[index], Event::Require(_) | Event::Limit { .. })
                && from
                    .into_iter()
                    .any(|event| matches!(event, Event::Guard(_)));
            if let Some(Event::While { cond: held, .. }) = next.filter(|_| !guarded) {
                let before = Affine::of(found.sym) + if found.range == Some(true) { 1 } else { -1 };
                let reached = self.linear(&Cond::any([held.clone(), found.bounds.not()]))?;
                failure.push(reached.map(&mut |row| Cond::holds(row.replace(found.sym, &before))));
            }
        }
        Ok(Cond::all(failure))
    }

    /// A loop that is run. Returns whether the heap ends it.
    fn repeat(&mut self, trace: &Trace, found: &Loop, ops: &mut Vec<Op>) -> Result<bool, String> {
        let qualifier = trace
            .rule
            .map(|rule| &self.model.moves[rule].qualifiers[found.qualifier]);
        let Some(Qualifier::For(binding)) = qualifier else {
            return Err(String::new());
        };
        let (qualifier, sym, mut binding) = (found.qualifier, found.sym, binding.clone());
        if !found.deps.iter().any(|&dep| self.is_free(dep)) {
            ops.push(Op::Repeat {
                binding: Rc::new(binding),
                qualifier,
                sym,
                open: false,
                names: found.names.clone(),
            });
            return Ok(false);
        }
        let refused = format!("the items of `{}` vary with the heap", show(&binding.value));
        let (range, _) = loop_range(&binding.value)
            .filter(|_| found.range == Some(false))
            .ok_or(&refused)?;
        let mut range = range.clone();
        // The start is run as written, so it may name only inputs and items.
        if range
            .start
            .as_ref()
            .is_some_and(|start| !mentions(start).is_disjoint(&trace_names(self.model, trace)))
        {
            return Err(refused);
        }
        (range.end, range.limits) = (None, syn::RangeLimits::HalfOpen(Default::default()));
        binding.value = syn::Expr::Range(range);
        ops.push(Op::Repeat {
            binding: Rc::new(binding),
            qualifier,
            sym,
            open: true,
            names: found.names.clone(),
        });
        ops.push(Op::While(self.linear(&found.bounds)?));
        self.open = true;
        Ok(true)
    }

    /// The target, as one linear effect for each branch of its `if`, `min` and `max`.
    fn cases(&mut self, trace: &Trace, stuck: bool) -> Result<Vec<(Cond, Effect)>, String> {
        let values: Vec<Affine> = match &trace.to {
            To::End([value, _]) => vec![value.clone()],
            to => to
                .positions()
                .iter()
                .map(|position| position[0].clone())
                .collect(),
        };
        let (mut pending, mut cases) = (vec![(Cond::TRUE, values)], Vec::new());
        while let Some((cond, values)) = pending.pop() {
            let branch = values
                .iter()
                .flat_map(Affine::syms)
                .filter(|&sym| self.varies(sym))
                .find_map(|sym| {
                    let (test, yes, no) = self.symbols.formula_of(sym)?.cases()?;
                    Some((sym, [(test.not(), no.clone()), (test, yes.clone())]))
                });
            if let Some((sym, arms)) = branch.filter(|_| pending.len() + cases.len() < MOST_CASES) {
                pending.extend(arms.map(|(test, arm)| {
                    (
                        Cond::all([cond.clone(), test]),
                        values
                            .iter()
                            .map(|value| value.replace(sym, &arm))
                            .collect(),
                    )
                }));
                continue;
            }
            values.iter().try_for_each(|value| self.check(value, 1))?;
            let effect = match (&trace.to, &values[..]) {
                (To::End(_), [value]) if value.syms().any(|sym| self.is_free(sym)) => {
                    return Err(nonlinear("end"));
                }
                (To::End(_), [value]) if stuck => Effect::Stuck(value.clone()),
                (To::End(_), [value]) if trace.rule.is_none() => Effect::Over(value.clone()),
                (To::End(_), [value]) => Effect::End(value.clone()),
                (To::Again(_), [heap]) => Effect::Again(heap.clone()),
                (_, []) => Effect::End(Affine::default()),
                (_, [heap]) => Effect::Next(heap.clone()),
                (_, [left, right]) => Effect::Split(left.clone(), right.clone()),
                _ => return Err("a move leaves more than two heaps".to_owned()),
            };
            cases.push((self.linear(&cond)?, effect));
        }
        Ok(cases)
    }

    /// Drops the code whose value nothing reads.
    fn prune(&self, way: &mut Way) -> Result<(), String> {
        let (mut syms, mut names): (Vec<Sym>, BTreeSet<String>) = (Vec::new(), BTreeSet::new());
        let rows = |cond: &Cond| {
            cond.rows()
                .into_iter()
                .flat_map(Affine::syms)
                .collect::<Vec<Sym>>()
        };
        for (cond, effect) in &way.cases {
            syms.extend(
                rows(cond)
                    .into_iter()
                    .chain(effect.values().into_iter().flat_map(Affine::syms)),
            );
        }
        let mut kept = Vec::new();
        for op in std::mem::take(&mut way.ops).into_iter().rev() {
            let read =
                |test: &dyn Fn(Sym) -> bool| syms.iter().any(|&sym| self.symbols.uses(sym, &test));
            match &op {
                Op::Eval(sym, _) if !read(&|used| used == *sym) => {
                    if let Def::Code {
                        expr,
                        closed: false,
                        ..
                    } = &self.symbols[*sym].def
                    {
                        names.extend(mentions(expr));
                        kept.push(Op::Unused(expr.clone()));
                    }
                    continue;
                }
                Op::Unused(_) => {}
                Op::Eval(sym, path) => {
                    let Def::Code { expr, .. } = &self.symbols[*sym].def else {
                        continue;
                    };
                    names.extend(mentions(expr));
                    syms.extend(rows(path));
                }
                Op::Bind(binding, _) => {
                    let declared: Vec<String> =
                        bound_names(&binding.pattern).iter().map(word).collect();
                    let named = |sym: Sym| matches!(&self.symbols[sym].def, Def::Name(name) if declared.contains(&word(name)));
                    if !declared.iter().any(|name| names.contains(name)) && !read(&named) {
                        continue;
                    }
                    names.extend(mentions(&binding.value));
                }
                Op::Repeat { binding, .. } => names.extend(mentions(&binding.value)),
                Op::Keep(cond) | Op::While(cond) if *cond == Cond::TRUE => continue,
                Op::Keep(cond) | Op::While(cond) | Op::Fault(cond) => syms.extend(rows(cond)),
            }
            kept.push(op);
        }
        kept.reverse();
        // A call that is both a `let` and a value of its own runs twice, which must not move its arguments twice.
        let is_owned = |name: &String| {
            !self.model.integers.contains(name)
                && self
                    .model
                    .fields
                    .iter()
                    .all(|field| word(&field.name) != *name)
        };
        let loose: BTreeSet<String> = kept
            .iter()
            .flat_map(|op| match op {
                Op::Repeat { binding, sym, .. }
                    if self.symbols[*sym]
                        .ty
                        .is_none_or(|ty| self.symbols.named(ty).is_none())
                        && loop_range(&binding.value).is_none() =>
                {
                    bound_names(&binding.pattern)
                }
                Op::Bind(binding, _) => bound_names(&binding.pattern),
                _ => Vec::new(),
            })
            .map(|name| word(&name))
            .filter(is_owned)
            .collect();
        for pair in kept.windows(2) {
            if let [Op::Eval(sym, _), Op::Bind(..)] = pair
                && let Def::Code {
                    expr, calls: true, ..
                } = &self.symbols[*sym].def
                && !mentions(expr).is_disjoint(&loose)
            {
                return Err(nonlinear(&show(expr)));
            }
        }
        way.ops = kept;
        Ok(())
    }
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

impl Way {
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

/// The names that the rules bind on the way of `trace`.
fn trace_names(model: &Model, trace: &Trace) -> BTreeSet<String> {
    let locals = model
        .locals
        .iter()
        .flat_map(|local| bound_names(&local.pattern));
    let names = locals
        .chain(model.variables.iter().map(|variable| variable.name.clone()))
        .map(|name| word(&name));
    names
        .chain(
            trace
                .rule
                .iter()
                .flat_map(|&rule| bound_by(&model.moves[rule].qualifiers)),
        )
        .collect()
}

fn nonlinear(code: &str) -> String {
    format!(
        "`{code}` is not a sum or a comparison of the heap, the loops' variables and the inputs"
    )
}
