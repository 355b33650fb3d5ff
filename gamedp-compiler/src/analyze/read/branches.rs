//! Reading `if`, `match` and patterns.

use super::value::{last_of, within};
use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::Formula;
use crate::shape::{bare, literal, name, pattern_name, tail};
use syn::{Expr, ExprMatch, Lit, Pat};

impl Reader<'_> {
    pub(super) fn select(&mut self, mut arms: Vec<(Cond, Affine)>) -> Affine {
        let last = arms.pop().map(|arm| arm.1).unwrap_or_default();
        arms.into_iter().rfold(last, |rest, (cond, value)| {
            self.symbols.formula(Formula::Select(cond, value, rest))
        })
    }

    /// The arms of an `if` or a `match`, each with its condition, of which the first that holds
    /// applies.
    pub(super) fn branches<T>(
        &mut self,
        expr: &Expr,
        arm: &mut dyn FnMut(&mut Self, &Expr) -> T,
    ) -> Option<Vec<(Cond, T)>> {
        let scope = self.scope.len();
        let path = self.path.len();
        let mut arms = Vec::new();
        let mut add = |this: &mut Self, cond: Cond, body: &Expr| {
            this.path.push(cond.clone());
            arms.push((cond.clone(), arm(this, body)));
            this.scope.truncate(scope);
            this.path.pop();
            this.path.push(cond.not());
        };
        match bare(expr) {
            Expr::If(branch) => {
                let yes = tail(&branch.then_branch)?;
                let no = &branch.else_branch.as_ref()?.1;
                let cond = self.cond(&branch.cond);
                add(self, cond, yes);
                add(self, Cond::TRUE, no);
            }
            Expr::Match(ExprMatch {
                expr: subject,
                arms,
                ..
            }) if !arms.is_empty() => {
                let value = self.value(subject);
                for syn::Arm { pat, body, .. } in arms {
                    let cond = self.matches(pat, &value, subject);
                    add(self, cond, body);
                }
            }
            _ => return None,
        }

        self.path.truncate(path);
        Some(arms)
    }

    /// The condition for `value` to match `pattern`. Brings the pattern's names into scope.
    pub(super) fn matches(&mut self, pattern: &Pat, value: &Val, subject: &Expr) -> Cond {
        let constant = |expr: &Expr| {
            let value = match bare(expr) {
                Expr::Lit(syn::ExprLit {
                    lit: Lit::Byte(byte),
                    ..
                }) => byte.value().into(),
                Expr::Lit(syn::ExprLit {
                    lit: Lit::Char(letter),
                    ..
                }) => letter.value().into(),
                expr => literal(expr)?.0,
            };
            i128::try_from(value).ok().map(Affine::constant)
        };
        let read = match (pattern, value) {
            (Pat::Wild(_), _) => Some(Cond::TRUE),
            (Pat::Paren(inner), _) => Some(self.matches(&inner.pat, value, subject)),
            (Pat::Guard(guarded), _) => {
                let cond = self.matches(&guarded.pat, value, subject);
                Some(Cond::all([
                    cond.clone(),
                    self.under(cond, |this| this.cond(&guarded.guard)),
                ]))
            }
            (Pat::Or(cases), _) => Some(Cond::any(
                cases
                    .cases
                    .iter()
                    .map(|case| self.matches(case, value, subject))
                    .collect::<Vec<_>>(),
            )),
            (
                Pat::Lit(syn::ExprLit {
                    lit: Lit::Bool(flag),
                    ..
                }),
                Val::Bool(cond),
            ) => Some(if flag.value { cond.clone() } else { cond.not() }),
            (Pat::Lit(lit), Val::Int(value, _)) => {
                constant(&Expr::Lit(lit.clone())).map(|lit| Cond::equal(value, &lit))
            }
            (Pat::Range(range), Val::Int(value, _)) => {
                let end = |end: &Option<Box<Expr>>| {
                    end.as_deref()
                        .map_or(Some(None), |end| constant(end).map(Some))
                };
                end(&range.start)
                    .zip(end(&range.end))
                    .map(|(first, end)| within(value, first, last_of(range, end)))
            }
            _ => None,
        };
        read.unwrap_or_else(|| {
            let cond = Cond::holds(self.hidden(subject) + -1);
            self.declare_unknown(&crate::shape::bound_names(pattern), subject, false);
            cond
        })
    }

    /// The condition of `let Some(rest) = n.checked_sub(k)` on an unsigned state variable. Brings
    /// `rest` into scope.
    pub(super) fn subtracts(&mut self, pattern: &Pat, expr: &Expr) -> Option<Cond> {
        let (Pat::TupleStruct(some), Expr::MethodCall(call)) = (pattern, bare(expr)) else {
            return None;
        };

        let rest = some
            .elems
            .first()
            .and_then(pattern_name)
            .filter(|_| some.path.is_ident("Some"))?;
        let Val::Int(from, ty) = self.lookup(name(&call.receiver)?)?.value.clone() else {
            return None;
        };

        let of_state = from.syms().any(|sym| self.symbols.is_state(sym));
        let unsigned = self.symbols.named(ty).is_some_and(|int| !int.signed);
        // A constant in place of `rest` would be one more test. Its name breaks a lint unless it
        // has a capital.
        let may_be_constant = crate::shape::word(rest).starts_with(char::is_uppercase);
        let plain = call.method == "checked_sub" && call.args.len() == 1 && !may_be_constant;
        if !(plain && of_state && unsigned) {
            return None;
        }

        let (taken, taken_ty) = self.int(&call.args[0]);
        let deps = self.dependencies(expr).deps;
        self.symbols.unify(taken_ty, ty);
        self.believe(
            bare(expr),
            crate::analyze::beliefs::integer_method("checked_sub"),
        );
        self.declare(rest, Val::Int(&from - &taken, ty), deps);
        Some(Cond::at_most(&taken, &from))
    }

    pub(super) fn under<T>(&mut self, cond: Cond, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(cond);
        let result = read(self);
        self.path.pop();
        result
    }
}
