//! From one trace to its pass.

use super::{Effect, Pass, Passes, Step, Stride, Target};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::bound::unfold;
use crate::analyze::order::Basis;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Def, Formula, Place, Symbols};
use crate::analyze::trace::{Event, Loop, To, Trace};
use crate::check::model::Model;
use crate::check::types::Layout;
use crate::show::show;

/// Generated code adds this many terms, and a constant up to this, in an `i64`.
const MOST_TERMS: usize = 15;
const LARGEST_CONSTANT: i128 = 1 << 55;
/// A constraint with a constant of this size is the end of a type, and sizes can prove it.
const TYPE_LIMIT: i128 = i32::MAX as i128;

pub(super) struct Lowering<'a> {
    pub model: &'a Model,
    pub symbols: &'a mut Symbols,
    pub fuel: &'a Fuel,
    pub order: &'a Basis,
    /// What holds at every position of the table.
    pub given: Vec<Cond>,
    pub result: Passes,
}

/// What is left of an event once the prover has seen it, in the coordinates of the table.
enum Item<'t> {
    Loop(&'t Loop, Cond),
    Guard(Cond),
    While(Cond),
    Require(Cond),
}

/// A pass so far.
#[derive(Default)]
struct Partial {
    steps: Vec<Step>,
    masks: Vec<Cond>,
    /// The variables of its loops.
    bound: Vec<Sym>,
}

fn unread(text: &str) -> String {
    format!(
        "`{text}` is not arithmetic on the state and the inputs; computing it into a `Vec` in a \
         `let` above `state` and indexing that would do"
    )
}

impl Lowering<'_> {
    pub(super) fn trace(&mut self, trace: &Trace) -> Result<(), String> {
        let shifts = self.shifts(trace);
        let Some(items) = self.items(trace, &shifts)? else {
            return Ok(());
        };

        let mut partial = Partial::default();
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Loop(found, bounds) => {
                    self.repeat(&mut partial, found, bounds, &items[index + 1..])?;
                }
                Item::Guard(cond) => self.guard(&mut partial, cond)?,
                Item::While(cond) => self.until(&mut partial, cond)?,
                Item::Require(cond) => self.require(&mut partial, trace.rule, cond)?,
            }
        }

        let effect = self.effect(trace, &shifts, !partial.masks.is_empty())?;
        let pass = Pass {
            rule: trace.rule,
            steps: partial.steps,
            mask: Cond::all(partial.masks),
            effect,
        };
        for value in pass.values() {
            self.computable(&partial.bound, &value.part(|_| true))?;
        }
        self.result.passes.push(pass);
        Ok(())
    }

    /// `terminal` is the last terminal entry, whose pass checks what may fail on the way to it.
    pub(super) fn stuck(
        &mut self,
        trace: &Trace,
        value: &[Affine; 2],
        terminal: Option<&Trace>,
    ) -> Result<(), String> {
        let value = self.scores(value, &[])?;
        let items = self.items(trace, &[])?.unwrap_or_default();
        let checked = match terminal {
            Some(terminal) => self.items(terminal, &[])?.unwrap_or_default(),
            None => Vec::new(),
        };
        let is_shared = |pair: &(&Item<'_>, &Item<'_>)| match pair {
            (Item::Guard(a), Item::Guard(b)) | (Item::Require(a), Item::Require(b)) => a == b,
            _ => false,
        };
        let shared = items.iter().zip(&checked).take_while(is_shared).count();

        let may_fail = items[shared..]
            .iter()
            .any(|item| matches!(item, Item::Require(_)));
        if may_fail || value.iter().any(|part| self.varies(part)) {
            return Err("the value of `stuck` varies along a row".to_owned());
        }
        for part in &value {
            self.computable(&[], part)?;
        }
        self.result.stuck = value;
        Ok(())
    }

    fn varies(&self, value: &Affine) -> bool {
        self.result.varies(self.symbols, value)
    }

    fn is_linear(&self, row: &Affine) -> bool {
        !self.varies(&row.without(self.result.along))
    }

    /// `value` in the coordinates of the table, where each loop's variable counts from its factor
    /// in `shifts` times the cell's coordinate.
    fn translated(&mut self, value: &Affine, shifts: &[(Sym, i128)]) -> Affine {
        let coordinates: Vec<Affine> = self
            .result
            .coordinates
            .iter()
            .map(|&sym| Affine::of(sym))
            .collect();
        let mut value = value.clone();
        for (index, form) in self.order.inverse.iter().enumerate() {
            let variable = Affine::combine(form, &coordinates);
            value = self.symbols.substitute(&value, Sym(index), &variable);
        }
        for &(sym, factor) in shifts.iter().filter(|shift| shift.1 != 0) {
            let shifted = Affine::of(sym).plus(factor, &coordinates[self.result.row]);
            value = self.symbols.substitute(&value, sym, &shifted);
        }
        value
    }

    fn translated_cond(&mut self, cond: &Cond, shifts: &[(Sym, i128)]) -> Cond {
        let cond = cond.map(&mut |row| Cond::holds(self.translated(row, shifts)));
        let along = self.result.along;
        unfold(self.symbols, &cond, &|symbols, sym| {
            symbols[sym].deps.contains(&along)
        })
    }

    /// For each loop over a range, the shift of its variable that makes the targets most regular.
    fn shifts(&mut self, trace: &Trace) -> Vec<(Sym, i128)> {
        let ends_early = |event: &Event| {
            matches!(
                event,
                Event::While {
                    monotone: false,
                    ..
                }
            )
        };
        let mut shifts = Vec::new();
        if trace.events.iter().any(ends_early) {
            return shifts;
        }
        for (_, found) in trace.loops().into_iter().filter(|it| it.1.range.is_some()) {
            let best = [0, 1, -1].into_iter().min_by_key(|&factor| {
                let shifts = [&shifts[..], &[(found.sym, factor)]].concat();
                let targets = self.targets(&trace.to, &shifts);
                targets.iter().filter(|target| !target.is_regular()).count()
            });
            shifts.push((found.sym, best.unwrap_or(0)));
        }
        shifts
    }

    /// The events that generated code has to act on, or `None` if the trace cannot happen.
    fn items<'t>(
        &mut self,
        trace: &'t Trace,
        shifts: &[(Sym, i128)],
    ) -> Result<Option<Vec<Item<'t>>>, String> {
        let mut known = self.given.clone();
        let mut items = Vec::new();
        for event in &trace.events {
            match event {
                Event::Loop(found) => {
                    items.push(Item::Loop(
                        found,
                        self.translated_cond(&found.bounds, shifts),
                    ));
                    // The values of an open range end with its type.
                    if found.open {
                        let room = -&Affine::of(found.sym) + self.symbols.largest(found.sym);
                        items.push(Item::Require(
                            self.translated_cond(&Cond::holds(room), shifts),
                        ));
                    }
                }
                Event::Guard(cond)
                | Event::While {
                    cond,
                    monotone: true,
                } => {
                    let cond = self.simplified(&known, cond, Types::Nothing);
                    if cond == Cond::FALSE {
                        // The way here may still have rules that fail.
                        let fails = items.iter().any(|item| matches!(item, Item::Require(_)));
                        items.push(Item::Guard(cond));
                        return Ok(fails.then_some(items));
                    }
                    items.push(Item::Guard(self.translated_cond(&cond, shifts)));
                }
                Event::While { cond, .. } => {
                    items.push(Item::While(self.translated_cond(cond, shifts)))
                }
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    let cond = self.simplified(&known, cond, Types::Limits);
                    let cond = self.translated_cond(&cond, shifts);
                    let cond = cond.map(&mut |row| self.without_vast_limit(row));
                    items.extend((cond != Cond::TRUE).then_some(Item::Require(cond)));
                }
                Event::Bind {
                    binding,
                    read: false,
                    ..
                } => return Err(unread(&show(&binding.value))),
                Event::Eval(sym, _) if !self.symbols.is_parameter(*sym) => {
                    return Err(unread(&self.symbols[*sym].text));
                }
                Event::Bind { .. }
                | Event::Eval(..)
                | Event::Fact(_)
                | Event::Fits { .. }
                | Event::Modulus(_) => {}
            }
            known.extend(event.knowledge(true).cloned());
        }
        Ok(Some(items))
    }

    /// `cond` without the constraints that `known` decides.
    fn simplified(&self, known: &[Cond], cond: &Cond, types: Types) -> Cond {
        let prover = Prover {
            symbols: self.symbols,
            fuel: self.fuel,
            types,
        };
        if prover.implies(known, cond) {
            return Cond::TRUE;
        }
        cond.map(&mut |row| {
            let cond = Cond::holds(row.clone());
            if prover.implies(known, &cond) {
                Cond::TRUE
            } else if prover.implies(known, &cond.not()) {
                Cond::FALSE
            } else {
                cond
            }
        })
    }

    /// Coordinates and the variables of loops never come near the end of a 64-bit type.
    fn without_vast_limit(&self, row: &Affine) -> Cond {
        let is_small = |&(sym, factor): &(Sym, i128)| {
            factor.abs() <= 4 && self.symbols[sym].deps.contains(&sym)
        };
        let holds = row.constant >= 1 << 62 && row.terms.iter().all(is_small);
        if holds {
            Cond::TRUE
        } else {
            Cond::holds(row.clone())
        }
    }

    /// Checks that generated code can compute `value` inside the loops over `bound`.
    fn computable(&self, bound: &[Sym], value: &Affine) -> Result<(), String> {
        let symbols = &*self.symbols;
        let is_short = |value: &Affine| value.is_small() && value.terms.len() <= MOST_TERMS;
        let is_foreign = |sym: Sym| match &symbols[sym].def {
            _ if symbols.is_parameter(sym) => false,
            // Another thread may run the passes, so they hold only inputs of standard types.
            Def::Formula(Formula::Load(place) | Formula::Len(place))
                if !self.is_standard(place) =>
            {
                true
            }
            _ if bound.contains(&sym) || self.result.coordinates.contains(&sym) => false,
            Def::Formula(Formula::Root(_) | Formula::PowerOfTwo(_) | Formula::Wrapped(..)) => {
                self.varies(&Affine::of(sym))
            }
            Def::Formula(formula) => {
                let is_small = |it: &&Affine| is_short(it) && it.constant.abs() <= LARGEST_CONSTANT;
                !formula.operands().iter().all(is_small)
            }
            _ => true,
        };

        match value.syms().find(|&sym| symbols.uses(sym, &is_foreign)) {
            Some(sym) => Err(symbols.culprit(&Affine::of(sym)).map_or_else(
                || "a rule has a root, a shift or a cast of the position".to_owned(),
                |code| unread(&code),
            )),
            None if is_short(value) => Ok(()),
            None => Err("a rule has very large factors".to_owned()),
        }
    }

    fn is_standard(&self, place: &Place) -> bool {
        Layout::of(&self.model.fields[place.field].ty).is_some_and(|it| it.is_known())
    }

    fn computable_cond(&self, partial: &Partial, cond: &Cond) -> Result<(), String> {
        cond.rows()
            .into_iter()
            .try_for_each(|row| self.computable(&partial.bound, row))
    }

    fn repeat(
        &mut self,
        partial: &mut Partial,
        found: &Loop,
        bounds: &Cond,
        after: &[Item<'_>],
    ) -> Result<(), String> {
        let name = self.symbols[found.sym].text.clone();
        if found.range.is_none() {
            let list = found
                .list
                .as_ref()
                .filter(|list| list.keeps_types(self.symbols));
            let list = list.ok_or_else(|| {
                format!("the loop over `{name}` is neither a range nor a list of the inputs")
            })?;
            partial.bound.extend(list.items.iter().map(|item| item.sym));
            partial.steps.push(Step::List(self.result.lists.len()));
            self.result.lists.push(list.clone());
            return Ok(());
        }

        let variable = found.sym;
        let inner = after
            .iter()
            .take_while(|item| !matches!(item, Item::Loop(..)));
        let ends_early = inner.clone().any(|item| matches!(item, Item::While(_)));
        // To skip a turn must hide neither a failure nor the end of the loop.
        // The first item of an open loop is the end of its type, which the skipped turns are past.
        let guards = inner
            .skip(usize::from(found.open))
            .map_while(|item| match item {
                Item::Guard(cond) if !ends_early => Some(cond),
                _ => None,
            });
        let conds: Vec<Cond> = guards.chain([bounds]).cloned().collect();
        let conds: Vec<Cond> = conds
            .iter()
            .map(|cond| {
                unfold(self.symbols, cond, &|symbols, sym| {
                    symbols[sym].deps.contains(&variable)
                })
            })
            .collect();

        let is_bound = |row: &&Affine| {
            let rest = row.without(variable);
            row.factor(variable) != 0
                && !self.symbols.deps(&rest).contains(&variable)
                && self.is_linear(&rest)
                && self.computable(&partial.bound, &rest).is_ok()
        };
        let rows = conds
            .iter()
            .flat_map(Cond::parts)
            .filter_map(Cond::conjuncts)
            .flatten();
        let rows: Vec<Affine> = rows.filter(is_bound).cloned().collect();
        let mut lower = rows
            .iter()
            .filter(|row| row.factor(variable) > 0)
            .peekable();
        let has_upper = rows.iter().any(|row| row.factor(variable) < 0);
        let is_bounded = lower.peek().is_some() && (has_upper || ends_early);
        let is_ordered = found.range == Some(false) && lower.all(|row| !self.varies(row));
        if !is_bounded || (ends_early && !is_ordered) {
            return Err(format!(
                "the ends of the loop over `{name}` are not linear in the position"
            ));
        }

        partial.bound.push(variable);
        partial.steps.push(Step::Range {
            variable,
            bounds: rows,
        });
        self.guard(partial, bounds)
    }

    fn guard(&mut self, partial: &mut Partial, cond: &Cond) -> Result<(), String> {
        self.computable_cond(partial, cond)?;
        for part in cond.parts() {
            match part {
                _ if !part.rows().into_iter().any(|row| self.varies(row)) => {
                    partial.steps.push(Step::Keep(part.clone()));
                }
                Cond::Holds(row) if self.is_linear(row) => {
                    partial.steps.push(Step::Cut(row.clone()))
                }
                _ => partial.masks.push(part.clone()),
            }
        }
        Ok(())
    }

    /// A `while` that could hold again later in its loop.
    fn until(&mut self, partial: &mut Partial, cond: &Cond) -> Result<(), String> {
        self.computable_cond(partial, cond)?;
        let rows = cond
            .conjuncts()
            .filter(|rows| rows.iter().all(|row| self.is_linear(row)));
        let mut since = partial.steps.iter().rev();
        let head = since
            .clone()
            .find(|step| matches!(step, Step::Range { .. } | Step::List(_)));
        let is_bound =
            |row: &Affine| matches!(head, Some(Step::Range { bounds, .. }) if bounds.contains(row));
        // A cell that a guard has dropped would not meet the `while`.
        let guard = since.find(|step| match step {
            Step::Cut(row) => !is_bound(row),
            Step::Range { .. } | Step::List(_) => true,
            _ => false,
        });

        match (rows, guard) {
            (Some(rows), Some(Step::Range { .. } | Step::List(_))) if partial.masks.is_empty() => {
                partial
                    .steps
                    .push(Step::While(rows.into_iter().cloned().collect()));
                Ok(())
            }
            _ => Err("a `while` is not a linear comparison right after its `for`".to_owned()),
        }
    }

    fn require(
        &mut self,
        partial: &mut Partial,
        rule: Option<usize>,
        cond: &Cond,
    ) -> Result<(), String> {
        self.computable_cond(partial, cond)?;
        for part in cond.parts() {
            let failure = part.not();
            let rows = failure
                .conjuncts()
                .filter(|rows| rows.iter().all(|row| self.is_linear(row)));
            // The alternatives before the last are the reasons for which the code does not run.
            let limit = match part {
                Cond::Any(parts) => parts.last(),
                part => Some(part),
            };

            match (rows, limit) {
                (Some(rows), _) => partial
                    .steps
                    .push(Step::Fails(rows.into_iter().cloned().collect())),
                (_, Some(Cond::Holds(row))) if row.constant >= TYPE_LIMIT => {
                    partial.steps.push(Step::Limit(row.clone()));
                }
                _ => self.result.passes.push(Pass {
                    rule,
                    steps: partial.steps.clone(),
                    mask: Cond::all(partial.masks.iter().cloned().chain([failure])),
                    effect: Effect::Fails,
                }),
            }
        }
        Ok(())
    }

    fn scores(
        &mut self,
        scores: &[Affine; 2],
        shifts: &[(Sym, i128)],
    ) -> Result<[Affine; 2], String> {
        if scores
            .iter()
            .any(|part| part.constant.abs() > LARGEST_CONSTANT)
        {
            return Err("a score is very large".to_owned());
        }
        Ok(scores.each_ref().map(|part| self.translated(part, shifts)))
    }

    fn effect(
        &mut self,
        trace: &Trace,
        shifts: &[(Sym, i128)],
        is_masked: bool,
    ) -> Result<Effect, String> {
        let gain = self.scores(&trace.gain, shifts)?;
        let targets = self.targets(&trace.to, shifts);
        let is_worst = targets.len() > 1 && !self.model.goal.allows_split;
        let is_far = |part: &Affine| part.constant.abs() > LARGEST_CONSTANT;
        Ok(match &trace.to {
            To::End(value) if trace.rule.is_none() => Effect::Over(self.scores(value, shifts)?),
            To::End(value) => Effect::End {
                value: self.scores(value, shifts)?,
                gain,
            },
            _ if targets.is_empty() => Effect::End {
                value: Default::default(),
                gain,
            },
            _ if targets.len() > 2 => return Err("a split has more than two parts".to_owned()),
            _ if targets.len() > 1
                && targets.iter().any(|target| target.same_row)
                && (is_masked || is_worst || super::beside_row(&targets).is_none()) =>
            {
                return Err("the parts of a split are in the row of the position".to_owned());
            }
            _ if targets.iter().flat_map(|target| &target.point).any(is_far) => {
                return Err("a step is very long".to_owned());
            }
            to => Effect::Move {
                targets,
                again: is_worst || matches!(to, To::Again(_)),
                gain,
            },
        })
    }

    fn targets(&mut self, to: &To, shifts: &[(Sym, i128)]) -> Vec<Target> {
        to.positions()
            .iter()
            .map(|position| self.target(position, shifts))
            .collect()
    }

    fn target(&mut self, position: &[Affine], shifts: &[(Sym, i128)]) -> Target {
        let order = self.order;
        let coordinate =
            |form: &Vec<i128>| self.translated(&Affine::combine(form, position), shifts);
        let point: Vec<Affine> = order.forms.iter().map(coordinate).collect();

        let mut others = point
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != self.result.row);
        let stride = match self.result.stride(self.symbols, &point[self.result.row]) {
            _ if others.any(|(_, part)| self.varies(part)) => Stride::Irregular,
            Stride::Unit(-1) => Stride::Irregular,
            stride => stride,
        };
        let mut outer = point
            .iter()
            .zip(&self.result.coordinates)
            .take(self.result.row);
        let same_row = outer.all(|(part, &sym)| *part == Affine::of(sym));
        Target {
            point,
            stride,
            same_row,
        }
    }
}

impl Target {
    /// Whether a pass reads it as a slice or as one cell, even where it is in the same block.
    pub fn is_regular(&self) -> bool {
        match self.stride {
            Stride::Unit(_) => true,
            Stride::Fixed => !self.same_row,
            Stride::Irregular => false,
        }
    }
}
