//! Reading a move: its qualifiers, one after another.

use super::Reader;
use super::loops::item_pattern;
use crate::analyze::affine::Cond;
use crate::analyze::trace::Event;
use crate::check::model::Move;
use crate::shape::{bare, bound_names, conjuncts};
use crate::syntax::tree::{Binding, Qualifier};

impl Reader<'_> {
    /// Reads `rule` from its qualifier `index` on.
    pub(super) fn qualifiers(&mut self, rule: &Move, index: usize) {
        match rule.qualifiers.get(index) {
            None => {
                self.in_target = true;
                self.target(rule, &rule.target, false, self.scope.len());
                self.in_target = false;
                return;
            }
            Some(Qualifier::For(binding)) => {
                let mut following = rule.qualifiers[index + 1..]
                    .iter()
                    .take_while(|next| !matches!(next, Qualifier::For(_)));
                let ends_early =
                    following.any(|qualifier| matches!(qualifier, Qualifier::While(..)));
                if let Some(values) = self
                    .short_list(&binding.value)
                    .filter(|values| values.len() <= self.unroll && !ends_early)
                {
                    self.unroll -= values.len();
                    for value in values {
                        self.restoring(|this| {
                            this.bind(&Binding {
                                pattern: item_pattern(&binding.pattern).clone(),
                                ty: binding.ty.clone(),
                                value,
                            });
                            this.qualifiers(rule, index + 1);
                        });
                    }
                    return;
                }
                self.repeat(binding, index, ends_early);
            }
            Some(Qualifier::Let(binding)) => self.bind(binding),
            Some(Qualifier::If(cond)) => {
                // Each part of `a && b` is a guard of its own, so that `a` is known while `b` is read.
                for part in conjuncts(bare(cond)) {
                    let part = self.cond(part);
                    self.events.push(Event::Guard(part));
                }
            }
            Some(Qualifier::IfLet(pattern, value)) => {
                let cond = self.subtracts(pattern, value).unwrap_or_else(|| {
                    self.value(value);
                    let matched = self.hidden(value);
                    self.declare_unknown(&bound_names(pattern), value, true);
                    Cond::holds(matched + -1)
                });
                self.events.push(Event::Guard(cond));
            }
            Some(Qualifier::While(_, cond)) => {
                let cond = self.cond(cond);
                let monotone = self.is_monotone(&cond);
                self.events.push(Event::While { cond, monotone });
            }
        }
        self.qualifiers(rule, index + 1);
    }
}
