//! Turning each trace into the operations of a [`MovePath`].

use super::{Effect, MovePath, Op};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::beliefs::Belief;
use crate::analyze::bound::unfold;
use crate::analyze::clamp::is_short;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Def, Symbols};
use crate::analyze::trace::{Event, Loop, Trace, knowledge};
use crate::check::mentions::{bound_by, mentions};
use crate::check::model::Model;
use crate::shape::{bound_names, loop_range, word};
use crate::show::show;
use crate::syntax::tree::Qualifier;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The largest factor of a symbol that the runtime's arithmetic allows for.
const LARGEST_FACTOR: i128 = 8;

/// Which of a move's three most promising loops stay symbols, in the order of trying. The runtime
/// has room for two.
const CHOICES: [&[usize]; 7] = [&[0, 1], &[0, 2], &[0], &[1, 2], &[1], &[2], &[]];

pub(super) struct Describer<'a> {
    pub model: &'a Model,
    pub symbols: &'a mut Symbols,
    pub fuel: &'a Fuel,
    pub ranges: &'a [Cond],
    pub beliefs: &'a mut Vec<Belief>,
    pub heap: Sym,
    /// As in [`Heap`](super::Heap).
    pub is_impartial: bool,
    /// Whether the description is of use only if every loop that is run has an end of its own.
    pub for_patterns: bool,
    /// Whether code that varies may be cut into pieces.
    pub cuts_pieces: bool,
    /// The code of the current way that has been, and so has one value in each piece.
    pub known: Vec<Sym>,
    /// The names of the current way that vary, and so are not in scope.
    pub unbound: BTreeSet<String>,
    /// The loops of the current move that stay symbols, as in [`Way::free`].
    pub free: Vec<(Sym, usize)>,
    /// Whether the heap decides how long some loop runs.
    pub open: bool,
}

impl Describer<'_> {
    /// The ways of one move, with as many of its long loops left as symbols as will do.
    pub(super) fn rule(&mut self, traces: &[Trace]) -> Result<Vec<MovePath>, String> {
        let loops = traces[0].loops().into_iter().map(|found| found.1);
        let mut loops: Vec<&Loop> = loops
            .filter(|found| found.range.is_some() && !is_short(found))
            .rev()
            .collect();
        // Prefer the loops that the heap ends, since they cannot be run for all heaps at once.
        loops.sort_by_key(|found| !(found.open || found.deps.contains(&self.heap)));

        let loops: Vec<(Sym, usize)> = loops
            .iter()
            .take(3)
            .map(|found| (found.sym, found.qualifier))
            .collect();
        let open = self.open;
        let mut first_error = None;

        // Running a loop is the plainer way, so pieces come last.
        for cuts_pieces in [false, true]
            .into_iter()
            .take(1 + usize::from(self.for_patterns))
        {
            for choice in CHOICES
                .into_iter()
                .filter(|choice| choice.iter().all(|&index| index < loops.len()))
            {
                self.free = choice.iter().map(|&index| loops[index]).collect();
                self.cuts_pieces = cuts_pieces;
                self.open = open;
                let believed = self.beliefs.len();
                match traces.iter().map(|trace| self.way(trace, false)).collect() {
                    Ok(ways) => return Ok(ways),
                    Err(why) => first_error = first_error.or(Some(why)),
                }
                self.beliefs.truncate(believed);
            }
        }
        Err(first_error.unwrap_or_default())
    }

    pub(super) fn is_free(&self, sym: Sym) -> bool {
        sym == self.heap || self.free.iter().any(|free| free.0 == sym)
    }

    pub(super) fn varies(&self, sym: Sym) -> bool {
        let operands = self.symbols.formula_of(sym).map(|it| it.operands());
        match operands {
            _ if self.known.contains(&sym) => false,
            Some(operands) => operands
                .into_iter()
                .flat_map(Affine::syms)
                .any(|sym| self.varies(sym)),
            None => self.symbols[sym].deps.iter().any(|&dep| self.is_free(dep)),
        }
    }

    fn cond_varies(&self, cond: &Cond) -> bool {
        cond.rows()
            .into_iter()
            .flat_map(Affine::syms)
            .any(|sym| self.varies(sym))
    }

    /// Checks that `value` is linear in the free symbols, and that generated code can compute the
    /// rest of it.
    pub(super) fn check(&self, value: &Affine, largest: i128) -> Result<(), String> {
        let unread = |sym: Sym| matches!(self.symbols[sym].def, Def::Hidden);
        let bad = value
            .terms
            .iter()
            .find(|&&(sym, factor)| match self.is_free(sym) {
                true => {
                    factor.abs()
                        > if sym == self.heap {
                            LARGEST_FACTOR
                        } else {
                            largest
                        }
                }
                false => self.varies(sym) || self.symbols.uses(sym, &unread),
            });
        match bad.map(|&(sym, _)| self.symbols.culprit(&Affine::of(sym))) {
            Some(Some(code)) => Err(nonlinear(&code)),
            Some(None) => Err(
                "a rule divides, multiplies or indexes by the heap, so its moves vary with it"
                    .to_owned(),
            ),
            None if value.is_small() => Ok(()),
            None => Err("a rule has very large constants".to_owned()),
        }
    }

    pub(super) fn linear(&mut self, cond: &Cond) -> Result<Cond, String> {
        let free: Vec<Sym> = self
            .free
            .iter()
            .map(|free| free.0)
            .chain([self.heap])
            .collect();
        let cond = unfold(self.symbols, cond, &|symbols, sym| {
            symbols[sym].deps.iter().any(|dep| free.contains(dep))
        });
        cond.rows()
            .into_iter()
            .try_for_each(|row| self.check(row, LARGEST_FACTOR))?;
        Ok(cond)
    }

    pub(super) fn way(&mut self, trace: &Trace, stuck: bool) -> Result<MovePath, String> {
        if trace.shadows {
            return Err("a name in the rules hides another; rename one".to_owned());
        }

        self.known.clear();
        self.unbound.clear();
        let mut ops = Vec::new();
        // The innermost loop, and whether the way to here from its head depends on a free symbol.
        let mut innermost: Option<&Loop> = None;
        let mut guarded = false;
        let mut bounded_by_heap = false;

        for (index, event) in trace.events.iter().enumerate() {
            match event {
                Event::Loop(found) => {
                    innermost = Some(found);
                    guarded = false;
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
                    names,
                } if deps.iter().any(|&dep| self.is_free(dep)) => {
                    if !read {
                        return Err(nonlinear(&show(&binding.value)));
                    }
                    self.unbound
                        .extend(bound_names(&binding.pattern).iter().map(word));
                    // Later code may take its remainder, which any heap of the class gives.
                    if !self.is_impartial && self.free.iter().all(|free| !deps.contains(&free.0)) {
                        ops.push(Op::Bind(binding.clone(), names.clone()));
                    }
                }
                Event::Bind { binding, names, .. } => {
                    ops.push(Op::Bind(binding.clone(), names.clone()))
                }
                Event::Eval(sym, path) if self.varies(*sym) => self.pieces(*sym, path, &mut ops)?,
                Event::Modulus(modulus) => {
                    if modulus.syms().any(|sym| self.varies(sym)) {
                        return Err("the heap is divided by a number that varies".to_owned());
                    }
                    self.check(modulus, 0)?;
                    ops.push(Op::Modulus(modulus.clone()));
                }
                Event::Eval(sym, path) => ops.push(Op::Eval(*sym, self.linear(path)?)),
                Event::Guard(cond) => {
                    guarded |= self.cond_varies(cond);
                    self.loads(cond, &mut ops)?;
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
                    self.open |= ends_it;
                    bounded_by_heap |= ends_it;

                    let cond = self.linear(cond)?;
                    ops.push(if free {
                        Op::Keep(cond)
                    } else {
                        Op::While(cond)
                    });
                }
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    let known = [self.ranges, &knowledge(&trace.events[..index], true)].concat();
                    let prover = Prover::new(self.symbols, self.fuel, Types::Limits);
                    if !prover.implies(&known, cond) {
                        ops.push(Op::Fault(self.failure(trace, index, innermost, cond)?));
                        // The top of a wide type would only clutter the conditions: no heap past a
                        // fault is used.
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

        let grows = bounded_by_heap && !ops.iter().any(|op| self.ends_by_itself(op));
        let has_while = ops.iter().any(|op| matches!(op, Op::While(_)));
        if self.for_patterns && (grows || (has_while && !self.known.is_empty())) {
            return Err("the set of takes grows with the heap".to_owned());
        }

        let mut way = MovePath {
            grows,
            rule: trace.rule,
            free: self.free.clone(),
            ops,
            cases,
        };

        self.prune(&mut way)?;
        Ok(way)
    }

    /// Whether `op` ends a loop at a value that the heap does not decide.
    fn ends_by_itself(&self, op: &Op) -> bool {
        let Op::While(cond) = op else {
            return false;
        };
        let falls = |&(sym, factor): &(Sym, i128)| factor < 0 && !self.symbols[sym].deps.is_empty();
        let is_cap = |row: &&Affine| row.factor(self.heap) == 0 && row.terms.iter().any(falls);
        cond.conjuncts().is_some_and(|rows| rows.iter().any(is_cap))
    }

    /// Where the obligation at event `index` fails. A free loop gets there only while its next
    /// `while` has held so far.
    fn failure(
        &mut self,
        trace: &Trace,
        index: usize,
        inner: Option<&Loop>,
        cond: &Cond,
    ) -> Result<Cond, String> {
        let fails = self.linear(&cond.not())?;
        let Some(found) = inner.filter(|found| self.is_free(found.sym)) else {
            return Ok(Cond::all([fails]));
        };

        let in_body = |event: &&Event| !matches!(event, Event::Loop(_));
        let is_guard = |event: &Event| matches!(event, Event::Guard(_));
        let mut earlier = trace.events[..index].iter().rev().take_while(in_body);
        let guarded = trace.events[index].obligation().is_some() && earlier.any(is_guard);
        let mut later = trace.events[index + 1..].iter().take_while(in_body);
        let next = later.find(|event| is_guard(event) || matches!(event, Event::While { .. }));
        let Some(Event::While { cond: held, .. }) = next.filter(|_| !guarded) else {
            return Ok(Cond::all([fails]));
        };

        // At the value before this one, the `while` held, or the loop had not started.
        let previous = Affine::of(found.sym) + if found.range == Some(true) { 1 } else { -1 };
        let goes_on = self.linear(&Cond::any([held.clone(), found.bounds.not()]))?;
        let reached = goes_on.map(&mut |row| Cond::holds(row.replace(found.sym, &previous)));
        Ok(Cond::all([fails, reached]))
    }

    /// A loop that is run. Returns whether the heap ends it.
    fn repeat(&mut self, trace: &Trace, found: &Loop, ops: &mut Vec<Op>) -> Result<bool, String> {
        let qualifier = trace
            .rule
            .map(|rule| &self.model.moves[rule].qualifiers[found.qualifier]);
        let Some(Qualifier::For(binding)) = qualifier else {
            return Err(String::new());
        };

        let repeat = |binding, open| Op::Repeat {
            binding: Rc::new(binding),
            qualifier: found.qualifier,
            sym: found.sym,
            open,
            names: found.names.clone(),
        };
        let mut binding = binding.clone();
        if !found.deps.iter().any(|&dep| self.is_free(dep)) {
            ops.push(repeat(binding, false));
            return Ok(false);
        }

        let items = show(&binding.value);
        let advice = if items.contains(".filter(") {
            "; write the filter as an `if`"
        } else {
            ""
        };
        let refused = format!("the items of `{items}` vary with the heap{advice}");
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

        range.end = None;
        range.limits = syn::RangeLimits::HalfOpen(Default::default());
        binding.value = syn::Expr::Range(range);
        ops.push(repeat(binding, true));
        ops.push(Op::While(self.linear(&found.bounds)?));
        self.open = true;
        Ok(true)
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

pub(super) fn nonlinear(code: &str) -> String {
    if code.contains("matches!(") {
        return format!("`{code}` has a macro, which could be anything; write it as a `match`");
    }
    format!(
        "`{code}` is not a sum or a comparison of the heap, the loops' variables and the inputs"
    )
}
