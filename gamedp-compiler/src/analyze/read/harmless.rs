//! Which code may run early, or at a position that play never reaches.
//!
//! Code is harmless if it can neither panic nor call the user. Anything that is not listed here is
//! taken to do both. Comparing, hashing and cloning a value, and reading its fields, count as
//! harmless for any type.

use super::Reader;
use super::calls::{Guarded, Hazard, standard_function};
use super::members::only_compares;
use crate::analyze::affine::Cond;
use crate::analyze::beliefs::{Belief, Claim, Stake, harmless_method};
use crate::analyze::symbols::Deps;
use crate::analyze::trace::Event;
use crate::check::model::Model;
use crate::shape::{
    bare, is_comparison, is_float, is_place, literal, loop_range, name, sum, tail, word,
};
use crate::show::show;
use crate::syntax::tree::Qualifier;
use syn::visit::{self, Visit};
use syn::{Expr, UnOp};

impl Reader<'_> {
    /// Records unread code that runs here, or with `iterated` a loop over it.
    pub(super) fn hazard(&mut self, expr: &Expr, iterated: bool) -> &Hazard {
        let mut finder = Finder {
            model: self.model,
            harm: Ok(Vec::new()),
        };
        if iterated {
            finder.believe(expr, Claim::Iterable);
        }
        finder.visit_expr(expr);
        let harm = finder.harm;

        let seen = self.dependencies(expr);
        let guarded = self.guarded(&seen.deps);
        let awaits = harm.is_err()
            && seen.closed
            && guarded == Guarded::ByPosition
            && !self.eager
            && !self.shadows;
        let awaited = computed(expr).filter(|_| awaits).map(show);
        let movable = harm.is_ok() || guarded == Guarded::Never || awaited.is_some();
        let on_position = self.on_position(&seen.deps);
        self.hazards.push(Hazard {
            harm,
            guarded,
            on_position,
            closed: seen.closed,
            awaited,
            movable,
            rule: self.rule.map(|rule| rule.0),
            is_in_target: self.in_target,
        });
        &self.hazards[self.hazards.len() - 1]
    }

    fn on_position(&self, deps: &Deps) -> bool {
        deps.iter().any(|&sym| self.symbols.is_state(sym))
    }

    /// What decides whether code that varies with `deps` runs here.
    fn guarded(&self, deps: &Deps) -> Guarded {
        let by = |deps: &Deps| {
            if self.on_position(deps) {
                Guarded::ByPosition
            } else {
                Guarded::ByInputs
            }
        };
        let by_cond = |cond: &Cond| {
            cond.rows()
                .into_iter()
                .map(|row| by(&self.symbols.deps(row)))
                .max()
        };

        let events = self.events[self.unguarded.events..]
            .iter()
            .filter_map(|event| match event {
                Event::Loop(found) => Some(by(&found.deps)),
                Event::Guard(cond) | Event::While { cond, .. } => by_cond(cond),
                _ => None,
            });
        let path = &self.path[self.unguarded.path..];

        // Code under a guard that is plainly false has no rows to tell of it.
        let known = self.events[self.unguarded.events..]
            .iter()
            .filter_map(|event| event.knowledge(false));
        let dead = known
            .chain(path)
            .any(|cond| *cond == Cond::FALSE)
            .then_some(Guarded::ByInputs);

        // A later `while` decides for which values of its loop the code runs.
        let qualifiers = self
            .rule
            .map_or(&[][..], |(rule, _)| &self.model.moves[rule].qualifiers);
        let ends_early = qualifiers
            .iter()
            .any(|qualifier| matches!(qualifier, Qualifier::While(..)));
        let cut_short = (ends_early && !deps.is_empty()).then_some(Guarded::ByPosition);

        let guards = events
            .chain(path.iter().filter_map(by_cond))
            .chain(dead)
            .chain(cut_short);
        guards
            .max()
            .unwrap_or(Guarded::Never)
            .max(self.unguarded.floor)
    }
}

/// The part of `expr` that does all its work and is not a place, so that a statement can go in
/// front of it.
fn computed(expr: &Expr) -> Option<&Expr> {
    match bare(expr) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => computed(&unary.expr),
        Expr::Reference(reference) => computed(&reference.expr),
        Expr::Field(field) => computed(&field.base),
        expr @ (Expr::Call(_) | Expr::MethodCall(_) | Expr::Cast(_) | Expr::Binary(_)) => {
            Some(expr)
        }
        _ => None,
    }
}

struct Finder<'m> {
    model: &'m Model,
    harm: Result<Vec<Belief>, String>,
}

impl Finder<'_> {
    fn believe(&mut self, expr: &Expr, claim: Claim) {
        if let Ok(beliefs) = &mut self.harm {
            beliefs.push(Belief::new(expr, claim, Stake::Calls));
        }
    }

    /// What makes the outermost operation of `expr` harmless, if anything can.
    fn claim(&self, expr: &Expr) -> Option<Option<Claim>> {
        Some(match expr {
            Expr::Call(_) if sum(expr).is_some() => None,
            // A bare `min` or `max` is more often the user's own than is worth a doubt about the
            // whole game.
            Expr::Call(call) if name(&call.func).is_some_and(|callee| callee != "Some") => {
                return None;
            }
            Expr::Call(call) => Some(standard_function(&call.func)?.2),
            Expr::MethodCall(call) if self.model.is_checked_power(call) => None,
            Expr::MethodCall(_) if loop_range(expr).is_some() => None,
            Expr::MethodCall(call) if call.method == "step_by" => {
                call.args
                    .first()
                    .and_then(literal)
                    .filter(|(stride, _)| *stride > 0)?;
                Some(Claim::Method(&["ITERATOR"]))
            }
            Expr::MethodCall(call) if only_compares(call) => Some(Claim::Quantifier),
            Expr::MethodCall(call) => Some(harmless_method(&word(&call.method), call.args.len())?),
            Expr::Index(index) => is_place(&index.expr, true).then_some(Some(Claim::Slice))?,
            Expr::Binary(binary) if is_comparison(&binary.op) || is_float(expr) => None,
            Expr::Binary(_) => Some(Claim::Operator),
            Expr::Unary(unary)
                if matches!(unary.op, UnOp::Deref(_))
                    || matches!(bare(&unary.expr), Expr::Lit(_)) =>
            {
                None
            }
            Expr::Unary(_) => Some(Claim::Operator),
            Expr::Block(block) => tail(&block.block).map(|_| None)?,
            Expr::If(branch) => tail(&branch.then_branch).map(|_| None)?,
            Expr::Array(_)
            | Expr::Cast(_)
            | Expr::Field(_)
            | Expr::Let(_)
            | Expr::Lit(_)
            | Expr::Match(_) => None,
            Expr::Paren(_)
            | Expr::Path(_)
            | Expr::Range(_)
            | Expr::Reference(_)
            | Expr::Repeat(_) => None,
            Expr::Const(_) | Expr::Struct(_) | Expr::Tuple(_) => None,
            _ => return None,
        })
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match self.claim(expr) {
            _ if self.harm.is_err() => {}
            None => self.harm = Err(show(expr)),
            Some(claim) => {
                claim
                    .into_iter()
                    .for_each(|claim| self.believe(expr, claim));
                match (expr, sum(expr)) {
                    // The slice of a `sum` is never indexed as such, and a constant has been
                    // evaluated already.
                    (_, Some((items, range))) => {
                        self.visit_expr(items);
                        self.visit_expr_range(range);
                    }
                    (Expr::Const(_), _) => {}
                    (Expr::MethodCall(call), _) if only_compares(call) => {
                        self.visit_expr(&call.receiver);
                    }
                    (Expr::Repeat(repeat), _) => self.visit_expr(&repeat.expr),
                    _ => visit::visit_expr(self, expr),
                }
            }
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        if let syn::Pat::Guard(guarded) = pattern {
            self.visit_expr(&guarded.guard);
        }
    }
}
