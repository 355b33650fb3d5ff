//! Reading an expression. What cannot be read becomes a symbol: that loses facts, never
//! correctness.

use super::calls::standard_function;
use super::{Mark, Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::{BitChange, Def, Formula, Ty};
use crate::analyze::trace::Event;
use crate::check::types::{Int, Layout};
use crate::shape::{bare, is_exact, literal, name, sum};
use crate::show::show;
use std::rc::Rc;
use syn::{BinOp, Expr, ExprRange, Lit, RangeLimits, UnOp};

impl Reader<'_> {
    /// A checked expression.
    pub(super) fn value(&mut self, expr: &Expr) -> Val {
        let expr = bare(expr);
        let mark = self.mark();
        match self.read(expr, mark) {
            Some(Val::Int(value, ty)) if !value.is_small() => {
                Val::Int(self.opaque(expr, mark, ty), ty)
            }
            Some(value) => value,
            None => {
                let ty = self.symbols.foreign();
                Val::Unknown(self.opaque(expr, mark, ty), ty)
            }
        }
    }

    /// A checked expression that has to be an integer.
    pub(super) fn int(&mut self, expr: &Expr) -> (Affine, Ty) {
        let value = self.value(expr);
        self.number(value)
    }

    pub(super) fn typed(&mut self, expr: &Expr, int: Int) -> Affine {
        let (value, ty) = self.int(expr);
        let expected = self.symbols.known(int);
        self.symbols.unify(ty, expected);
        self.ascribe(&value);
        value
    }

    /// The value as a number; a condition is 0 or 1.
    pub(super) fn number(&mut self, value: Val) -> (Affine, Ty) {
        match value {
            Val::Int(value, ty) | Val::Unknown(value, ty) => (value, ty),
            Val::Bool(cond) => {
                let bit = Formula::Select(cond, Affine::constant(1), Affine::default());
                (self.symbols.formula(bit), self.symbols.foreign())
            }
        }
    }

    pub(super) fn cond(&mut self, expr: &Expr) -> Cond {
        match self.value(expr) {
            Val::Bool(cond) => cond,
            Val::Int(value, _) | Val::Unknown(value, _) => Cond::holds(value + -1),
        }
    }

    /// The outermost arithmetic of a target or a score. `leaf` reads an expression that has no such
    /// operator.
    pub(super) fn exact(
        &mut self,
        expr: &Expr,
        leaf: &dyn Fn(&mut Self, &Expr) -> Affine,
    ) -> Affine {
        let operand =
            |this: &mut Self, expr: &Expr| this.exact(expr, &|this, expr| this.widened(expr));
        let value = match bare(expr) {
            Expr::Binary(binary) if is_exact(&binary.op) => {
                let a = operand(self, &binary.left);
                let b = operand(self, &binary.right);
                match binary.op {
                    BinOp::Add(_) => &a + &b,
                    BinOp::Sub(_) => &a - &b,
                    BinOp::Mul(_) => self.product(a, b),
                    _ => {
                        self.require(Cond::holds(b.clone()));
                        let power = self.symbols.formula(Formula::PowerOfTwo(b));
                        self.product(a, power)
                    }
                }
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => -&operand(self, &unary.expr),
            expr => match self.branches(expr, &mut |this, arm| this.exact(arm, leaf)) {
                Some(arms) => self.select(arms),
                None => leaf(self, expr),
            },
        };
        if value.is_small() {
            value
        } else {
            self.hidden(expr)
        }
    }

    /// An operand of exact arithmetic.
    pub(super) fn widened(&mut self, expr: &Expr) -> Affine {
        match literal(expr).and_then(|(value, _)| i128::try_from(value).ok()) {
            Some(value) => Affine::constant(value),
            None => self.int(expr).0,
        }
    }

    fn read(&mut self, expr: &Expr, mark: Mark) -> Option<Val> {
        if let Some((items, range)) = sum(expr) {
            return self.sum(items, range, expr);
        }
        if let Some(residue) = self.read_residue(expr, mark) {
            return Some(residue);
        }

        match expr {
            Expr::Lit(syn::ExprLit {
                lit: Lit::Bool(flag),
                ..
            }) => Some(Val::Bool(if flag.value { Cond::TRUE } else { Cond::FALSE })),
            Expr::Lit(syn::ExprLit {
                lit: Lit::Byte(byte),
                ..
            }) => self.item(Affine::constant(byte.value().into()), &Layout::Int(Int::U8)),
            Expr::Lit(syn::ExprLit {
                lit: Lit::Char(letter),
                ..
            }) => self.item(
                Affine::constant(u32::from(letter.value()).into()),
                &Layout::Char,
            ),
            Expr::Lit(_) => {
                let (value, suffix) = literal(expr)?;
                let ty = match Int::named(suffix) {
                    Some(int) => self.small(int)?,
                    None => self.symbols.literal(),
                };
                Some(Val::Int(Affine::constant(value.try_into().ok()?), ty))
            }
            Expr::Path(_) => self.lookup(name(expr)?).map(|entry| entry.value.clone()),
            Expr::Binary(binary) => self.binary(binary, expr),
            Expr::Unary(unary) => match (unary.op, self.value(&unary.expr)) {
                (UnOp::Not(_), Val::Bool(cond)) => Some(Val::Bool(cond.not())),
                (UnOp::Not(_), Val::Int(value, ty)) => {
                    let Some(BitChange::Single(bit)) = self.bits_of(&value) else {
                        return None;
                    };
                    let others = self.opaque(expr, mark, ty);
                    self.note_bits(&others, Some(BitChange::AllBut(bit)));
                    Some(Val::Int(others, ty))
                }
                (UnOp::Neg(_), Val::Int(value, ty)) => Some(self.fitting(-&value, ty, false)),
                (UnOp::Deref(_), value @ Val::Int(..)) => Some(value),
                _ => None,
            },
            Expr::Cast(cast) => self.cast(cast, expr),
            Expr::Index(_) | Expr::Field(_) => self.load(expr),
            Expr::MethodCall(call) => self.method(call, expr),
            Expr::Call(call) => {
                let args: Vec<Val> = call.args.iter().map(|arg| self.value(arg)).collect();
                let (int, function, claim) = standard_function(&call.func)?;
                let value = match (&*function, &args[..]) {
                    ("from", [value @ (Val::Int(..) | Val::Bool(_))]) => {
                        Val::Int(self.number(value.clone()).0, self.small(int?)?)
                    }
                    ("min" | "max", [a, b]) => self.combine(&function, a, b)?,
                    _ => return None,
                };
                self.believe(expr, claim);
                Some(value)
            }
            Expr::Let(binding) => {
                if let Some(cond) = self.subtracts(&binding.pat, &binding.expr) {
                    return Some(Val::Bool(cond));
                }
                let value = self.value(&binding.expr);
                Some(Val::Bool(self.matches(&binding.pat, &value, &binding.expr)))
            }
            Expr::If(_) | Expr::Match(_) => {
                let arms = self.branches(expr, &mut |this, arm| this.value(arm))?;
                let first = arms
                    .iter()
                    .find(|arm| !matches!(arm.1, Val::Unknown(..)))?
                    .1
                    .clone();
                let ty = self.symbols.literal();
                let mut numbers = Vec::new();
                for (cond, value) in arms {
                    let (value, arm_ty) = self.number(value);
                    self.symbols.unify(arm_ty, ty);
                    numbers.push((cond, value));
                }
                let value = self.select(numbers);
                Some(if matches!(first, Val::Bool(_)) {
                    Val::Bool(Cond::holds(value + -1))
                } else {
                    Val::Int(value, ty)
                })
            }
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. }) => {
                elems.iter().for_each(|part| drop(self.value(part)));
                None
            }
            _ => None,
        }
    }

    fn small(&mut self, int: Int) -> Option<Ty> {
        (int.bits <= 64).then(|| self.symbols.known(int))
    }

    /// A symbol for `expr` as a whole. What was read of its parts since `mark` stays only where it
    /// is a fact about other symbols.
    pub(super) fn opaque(&mut self, expr: &Expr, mark: Mark, ty: Ty) -> Affine {
        let parts = self.events.split_off(mark.events);
        let inner = |sym| {
            parts
                .iter()
                .any(|event| matches!(event, Event::Eval(evaluated, _) if *evaluated == sym))
        };
        // What follows a cast holds only if the cast does not wrap, which nothing would be left to
        // test.
        for event in parts
            .iter()
            .take_while(|event| !matches!(event, Event::Fits { wraps: true, .. }))
        {
            let rows = match event {
                Event::Require(cond) => cond.rows(),
                Event::Fits {
                    path, value, ty, ..
                } if self.symbols.named(*ty).is_some() => [path.rows(), vec![value]].concat(),
                _ => continue,
            };
            if !rows
                .into_iter()
                .flat_map(Affine::syms)
                .any(|sym| self.symbols.uses(sym, &inner))
            {
                self.events.push(event.clone());
            }
        }

        self.hazards.truncate(mark.hazards);
        let seen = self.expose(expr);
        let hazard = self.hazard(expr, false);
        let calls = hazard.harm.is_err();
        let movable = hazard.movable;
        let def = Def::Code {
            expr: Rc::new(expr.clone()),
            closed: seen.closed,
            calls,
            movable,
        };
        let sym = self.symbols.add(def, seen.deps, Some(ty), show(expr));
        self.symbols[sym].membership = self.membership(expr).map(Rc::new);
        self.events
            .push(Event::Eval(sym, Cond::all(self.path.clone())));
        Affine::of(sym)
    }

    /// A symbol for something about `expr` that no generated code can compute.
    pub(super) fn hidden(&mut self, expr: &Expr) -> Affine {
        let deps = self.expose(expr).deps;
        let sym = self.symbols.add(Def::Hidden, deps, None, show(expr));
        self.events
            .push(Event::Eval(sym, Cond::all(self.path.clone())));
        Affine::of(sym)
    }
}

/// The last value of a range, from its end.
pub(super) fn last_of(range: &ExprRange, end: Option<Affine>) -> Option<Affine> {
    end.map(|end| end + -i128::from(matches!(range.limits, RangeLimits::HalfOpen(_))))
}

pub(super) fn within(value: &Affine, first: Option<Affine>, last: Option<Affine>) -> Cond {
    Cond::all(
        first
            .map(|first| Cond::at_most(&first, value))
            .into_iter()
            .chain(last.map(|last| Cond::at_most(value, &last))),
    )
}
