//! The head of a move's `for`, without the values that can give no move.

use super::code::Code;
use super::formula::Formulas;
use super::{Printer, Sink};
use crate::analyze::filter::Filter;
use crate::plan::loops::{Bounds, Loop};
use crate::shape::{bare, bound_names, loop_range, word};
use crate::syntax::tree::Binding;
use syn::{Expr, Ident, RangeLimits};

impl Printer<'_> {
    /// Opens the loop that is this qualifier of this move.
    pub(super) fn repeat(
        &mut self,
        Binding { pattern, ty, value }: &Binding,
        rule: usize,
        qualifier: usize,
    ) {
        let planned = self.library.loop_at(rule, qualifier);
        let ty = ty.as_ref().map(|ty| self.ty(ty));
        let ty = ty.or_else(|| Some(self.standard(planned?.ty?)));
        let steps = planned.and_then(|planned| self.steps(planned, value));

        let (written, item) = (self.pattern(pattern), self.name("each"));
        let annotation = ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
        if let Some(steps) = steps {
            self.out.open(format!("for {item} in {steps}"));
            self.out
                .line(format!("let {written}{annotation} = {item}?;"));
        } else if ty.is_some() {
            self.out
                .open(format!("for {item} in {}", self.iterable(planned, value)));
            self.out
                .line(format!("let {written}{annotation} = {item};"));
        } else {
            self.out.open(format!(
                "for {written} in {}",
                self.iterable(planned, value)
            ));
        }

        if self.sink == Sink::Moves {
            self.show_turn(&bound_names(pattern));
        }
    }

    fn iterable(&self, planned: Option<&Loop>, value: &Expr) -> Code {
        let is_closed = matches!(bare(value), Expr::Range(range) if matches!(range.limits, RangeLimits::Closed(_)));
        if is_closed && planned.is_some_and(|it| it.is_integer) && self.plan.has_facts {
            self.call("closed", self.expr(value))
        } else {
            self.head(value)
        }
    }

    /// The values of a range as `Result`s, if it may pass the end of its type or can skip some.
    fn steps(&self, planned: &Loop, value: &Expr) -> Option<Code> {
        let (range, is_backward) = loop_range(value)?;
        let bounds = planned.bounds.as_ref().filter(|_| self.plan.has_facts);
        // The mask is computed ahead of the guard, so its operators must not be the user's.
        let filter = planned.filter.as_ref().filter(|it| {
            matches!(it, Filter::Bit { .. }) && !is_backward && !self.around.overloads
        });
        if !planned.open && bounds.is_none() && filter.is_none() {
            return None;
        }

        let mut steps = self
            .call("steps", self.expr(&Expr::Range(range.clone())))
            .tried();
        if let Some(bounds) = bounds {
            steps = self.clamped(steps, bounds);
        }
        let Some(Filter::Bit {
            mask,
            offset,
            is_set,
        }) = filter
        else {
            return Some(steps.call("each", is_backward));
        };
        self.import_methods("NotMask");
        let bits = self
            .call("Probe", self.expr(mask).prefix("&"))
            .call("bits", "");
        Some(steps.call("with_bit", format!("{is_set}, {bits}, {offset}")))
    }

    fn clamped(&self, mut steps: Code, bounds: &Bounds) -> Code {
        let formulas = Formulas::among_rules(self, self.library.symbols_of(bounds));
        for (end, method) in [(&bounds.first, "at_least"), (&bounds.last, "at_most")] {
            let bound = || {
                let end = self.ok(formulas.sum(end.as_ref()?)?);
                let Some(valid) = &bounds.valid else {
                    return Some(format!("|| {end}"));
                };
                let check = self.call("check", formulas.cond(valid)?);
                Some(format!("|| {{ {check}?; {end} }}"))
            };
            if let Some(bound) = bound() {
                steps = steps.call(method, bound);
            }
        }
        steps
    }

    /// Counts a turn of a loop, and notes its variables before anything can move or hide them.
    fn show_turn(&mut self, names: &[Ident]) {
        let look = self.name("look");
        self.out.line(format!("{look}.turn()?;"));
        for name in names.iter().filter(|_| self.shows_arguments) {
            self.import_methods("Printed");
            self.import_methods("Opaque");
            let mut copy = self.name(&format!("arg_{}", word(name).to_lowercase()));
            while self.arguments.iter().any(|it| it.1 == copy) {
                copy = self.name(&(copy + "_"));
            }
            let value = self.call("Probe", format!("&{name}")).call("arg", &look);
            self.out.line(format!("let {copy} = {value};"));
            self.arguments.push((word(name), copy));
        }
    }
}
