//! The one walk over the Rust in the rules.

use super::model::{Model, Move};
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use syn::Pat;
use syn::visit::Visit;

/// Shows a visitor every expression, pattern and statement, in the order of evaluation.
///
/// A visitor that tracks names overrides the first four methods; the rest are the walk.
pub trait Walk: for<'ast> Visit<'ast> + Sized {
    /// Runs `inner`, whose names go out of scope afterwards.
    fn scoped(&mut self, inner: impl FnOnce(&mut Self)) {
        inner(self);
    }

    /// A `let` or a `for`.
    fn binding(&mut self, binding: &Binding) {
        self.visit_expr(&binding.value);
        self.visit_pat(&binding.pattern);
    }

    /// The pattern of an `if let`.
    fn let_pattern(&mut self, pattern: &Pat) {
        self.visit_pat(pattern);
    }

    /// The pattern of an arm, with its guard.
    fn arm_pattern(&mut self, pattern: &Pat) {
        self.visit_pat(pattern);
    }

    /// Everything but the `let`s above `state`.
    fn model(&mut self, model: &Model) {
        for local in &model.locals {
            self.binding(local);
        }
        for expr in model.clause_expressions() {
            self.visit_expr(expr);
        }
        for rule in &model.moves {
            self.rule(rule);
        }
    }

    fn rule(&mut self, rule: &Move) {
        self.scoped(|this| {
            for qualifier in &rule.qualifiers {
                this.qualifier(qualifier);
            }
            this.target(&rule.target);
            if let Some(gain) = &rule.gain {
                this.visit_expr(gain);
            }
        });
    }

    fn qualifier(&mut self, qualifier: &Qualifier) {
        match qualifier {
            Qualifier::For(binding) | Qualifier::Let(binding) => self.binding(binding),
            Qualifier::If(cond) | Qualifier::While(_, cond) => self.visit_expr(cond),
            Qualifier::IfLet(pattern, value) => {
                self.visit_expr(value);
                self.let_pattern(pattern);
            }
        }
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Next(expr) | Target::Again(_, expr) | Target::End(_, expr) => {
                self.visit_expr(expr);
            }
            Target::Split(_, parts) => {
                for Part::One(expr) | Part::Many(expr) in parts {
                    self.visit_expr(expr);
                }
            }
            Target::Try(inner) => self.target(inner),
            Target::If(cond, yes, no) => {
                self.scoped(|this| {
                    this.visit_expr(cond);
                    this.target(yes);
                });
                self.target(no);
            }
            Target::Match(subject, arms) => {
                self.visit_expr(subject);
                for arm in arms {
                    self.scoped(|this| {
                        arm.attrs.iter().for_each(|attr| this.visit_attribute(attr));
                        this.arm_pattern(&arm.pattern);
                        this.target(&arm.target);
                    });
                }
            }
            Target::Block(statements, last) => self.scoped(|this| {
                for statement in statements {
                    this.visit_stmt(statement);
                }
                this.target(last);
            }),
        }
    }
}
