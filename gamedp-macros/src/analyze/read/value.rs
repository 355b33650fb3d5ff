//! Reading an expression. What cannot be read becomes a symbol: that loses facts, never correctness.

use super::harmless::{first_call, standard_function};
use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::{Def, Formula, Ty};
use crate::analyze::trace::Event;
use crate::check::types::{Int, Shape};
use crate::shape::{bare, is_exact, literal, name, pattern_name, sum, tail, word};
use crate::show::show;
use std::rc::Rc;
use syn::{BinOp, Expr, ExprBinary, ExprMatch, ExprRange, Lit, Pat, RangeLimits, UnOp};

impl Reader<'_> {
    /// A checked expression.
    pub(super) fn value(&mut self, expr: &Expr) -> Val {
        let (expr, mark) = (bare(expr), self.events.len());
        match self.read(expr) {
            Some(Val::Int(value, ty)) if !value.is_tame() => Val::Int(self.opaque(expr, mark, ty), ty),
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
        let ((value, ty), expected) = (self.int(expr), self.symbols.known(int));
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

    /// The outermost arithmetic of a target or a score. `leaf` reads an expression that has no such operator.
    pub(super) fn exact(&mut self, expr: &Expr, leaf: &dyn Fn(&mut Self, &Expr) -> Affine) -> Affine {
        let operand = |this: &mut Self, expr: &Expr| this.exact(expr, &|this, expr| this.widened(expr));
        let value = match bare(expr) {
            Expr::Binary(binary) if is_exact(&binary.op) => {
                let (a, b) = (operand(self, &binary.left), operand(self, &binary.right));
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
        if value.is_tame() { value } else { self.hidden(expr) }
    }

    /// An operand of exact arithmetic.
    pub(super) fn widened(&mut self, expr: &Expr) -> Affine {
        match literal(expr).and_then(|(value, _)| i128::try_from(value).ok()) {
            Some(value) => Affine::constant(value),
            None => self.int(expr).0,
        }
    }

    pub(super) fn select(&mut self, mut arms: Vec<(Cond, Affine)>) -> Affine {
        let last = arms.pop().map(|arm| arm.1).unwrap_or_default();
        arms.into_iter().rfold(last, |rest, (cond, value)| self.symbols.formula(Formula::Select(cond, value, rest)))
    }

    /// The arms of an `if` or a `match`, each with its condition, of which the first that holds applies.
    pub(super) fn branches<T>(
        &mut self,
        expr: &Expr,
        arm: &mut dyn FnMut(&mut Self, &Expr) -> T,
    ) -> Option<Vec<(Cond, T)>> {
        let (scope, path) = (self.scope.len(), self.path.len());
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
                let (yes, no) = (tail(&branch.then_branch)?, &branch.else_branch.as_ref()?.1);
                let cond = self.cond(&branch.cond);
                add(self, cond, yes);
                add(self, Cond::TRUE, no);
            }
            Expr::Match(ExprMatch { expr: subject, arms, .. }) if !arms.is_empty() => {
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
        let constant =
            |expr: &Expr| literal(expr).and_then(|(value, _)| i128::try_from(value).ok()).map(Affine::constant);
        let read = match (pattern, value) {
            (Pat::Wild(_), _) => Some(Cond::TRUE),
            (Pat::Paren(inner), _) => Some(self.matches(&inner.pat, value, subject)),
            (Pat::Guard(guarded), _) => {
                let cond = self.matches(&guarded.pat, value, subject);
                Some(Cond::all([cond.clone(), self.under(cond, |this| this.cond(&guarded.guard))]))
            }
            (Pat::Or(cases), _) => {
                Some(Cond::any(cases.cases.iter().map(|case| self.matches(case, value, subject)).collect::<Vec<_>>()))
            }
            (Pat::Lit(syn::ExprLit { lit: Lit::Bool(flag), .. }), Val::Bool(cond)) => {
                Some(if flag.value { cond.clone() } else { cond.not() })
            }
            (Pat::Lit(lit), Val::Int(value, _)) => {
                constant(&Expr::Lit(lit.clone())).map(|lit| Cond::equal(value, &lit))
            }
            (Pat::Range(range), Val::Int(value, _)) => {
                let end = |end: &Option<Box<Expr>>| end.as_deref().map_or(Some(None), |end| constant(end).map(Some));
                end(&range.start).zip(end(&range.end)).map(|(first, end)| within(value, first, last_of(range, end)))
            }
            _ => None,
        };
        read.unwrap_or_else(|| {
            let cond = Cond::holds(self.hidden(subject) + -1);
            self.declare_unknown(&crate::shape::bound_names(pattern), subject, false);
            cond
        })
    }

    /// The condition of `let Some(rest) = n.checked_sub(k)` on an unsigned state variable. Brings `rest` into scope.
    pub(super) fn subtracts(&mut self, pattern: &Pat, expr: &Expr) -> Option<Cond> {
        let (Pat::TupleStruct(some), Expr::MethodCall(call)) = (pattern, bare(expr)) else { return None };
        let rest = some.elems.first().and_then(pattern_name).filter(|_| some.path.is_ident("Some"))?;
        let Val::Int(from, ty) = self.lookup(name(&call.receiver)?)?.value.clone() else { return None };
        let of_state = from.syms().any(|sym| self.symbols.is_state(sym));
        let unsigned = self.symbols.named(ty).is_some_and(|int| !int.signed);
        let plain = call.method == "checked_sub" && call.args.len() == 1 && !word(rest).starts_with(char::is_uppercase);
        if !(plain && of_state && unsigned) {
            return None;
        }
        let ((taken, own), deps) = (self.int(&call.args[0]), self.see_names(expr).deps);
        self.symbols.unify(own, ty);
        self.declare(rest, Val::Int(&from - &taken, ty), deps);
        Some(Cond::at_most(&taken, &from))
    }

    pub(super) fn under<T>(&mut self, cond: Cond, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(cond);
        let result = read(self);
        self.path.pop();
        result
    }

    fn read(&mut self, expr: &Expr) -> Option<Val> {
        if let Some((items, range)) = sum(expr) {
            return self.sum(items, range);
        }
        match expr {
            Expr::Lit(syn::ExprLit { lit: Lit::Bool(flag), .. }) => {
                Some(Val::Bool(if flag.value { Cond::TRUE } else { Cond::FALSE }))
            }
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
                (UnOp::Neg(_), Val::Int(value, ty)) => Some(self.fitting(-&value, ty, false)),
                (UnOp::Deref(_), value @ Val::Int(..)) => Some(value),
                _ => None,
            },
            Expr::Cast(cast) => {
                let (mark, value) = (self.events.len(), self.value(&cast.expr));
                let ty = self.small(Shape::of(&cast.ty).small()?)?;
                Some(match value {
                    Val::Int(value, _) => self.fitting(value, ty, true),
                    Val::Bool(_) => Val::Int(self.number(value).0, ty),
                    Val::Unknown(..) => Val::Int(self.opaque(expr, mark, ty), ty),
                })
            }
            Expr::Index(index) => self.index(index, expr),
            Expr::MethodCall(call) => self.method(call, expr),
            Expr::Call(call) => {
                let args: Vec<Val> = call.args.iter().map(|arg| self.value(arg)).collect();
                let (int, function) = standard_function(&call.func)?;
                match (&*function, &args[..]) {
                    ("from", [value @ (Val::Int(..) | Val::Bool(_))]) => {
                        Some(Val::Int(self.number(value.clone()).0, self.small(int?)?))
                    }
                    ("min" | "max", [a, b]) => self.combine(&function, a, b),
                    _ => None,
                }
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
                let first = arms.iter().find(|arm| !matches!(arm.1, Val::Unknown(..)))?.1.clone();
                let (ty, mut numbers) = (self.symbols.literal(), Vec::new());
                for (cond, value) in arms {
                    let (value, own) = self.number(value);
                    self.symbols.unify(own, ty);
                    numbers.push((cond, value));
                }
                let value = self.select(numbers);
                Some(if matches!(first, Val::Bool(_)) {
                    Val::Bool(Cond::holds(value + -1))
                } else {
                    Val::Int(value, ty)
                })
            }
            Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
                elems.iter().for_each(|part| drop(self.value(part)));
                None
            }
            _ => None,
        }
    }

    fn small(&mut self, int: Int) -> Option<Ty> {
        (int.bits <= 64).then(|| self.symbols.known(int))
    }

    /// Two operands of one integer type. One of them has to be known as an integer.
    fn pair(&mut self, a: &Val, b: &Val) -> Option<(Affine, Affine, Ty)> {
        let ((Val::Int(a, ty), Val::Int(b, other) | Val::Unknown(b, other))
        | (Val::Unknown(a, other), Val::Int(b, ty))) = (a, b)
        else {
            return None;
        };
        self.symbols.unify(*ty, *other);
        Some((a.clone(), b.clone(), *ty))
    }

    fn binary(&mut self, binary: &ExprBinary, whole: &Expr) -> Option<Val> {
        if let BinOp::And(_) | BinOp::Or(_) = binary.op {
            let (left, both) = (self.cond(&binary.left), matches!(binary.op, BinOp::And(_)));
            let right = self.under(if both { left.clone() } else { left.not() }, |this| this.cond(&binary.right));
            return Some(Val::Bool(if both { Cond::all([left, right]) } else { Cond::any([left, right]) }));
        }
        if let (BinOp::Eq(_) | BinOp::Ne(_), Expr::Tuple(left), Expr::Tuple(right)) =
            (binary.op, bare(&binary.left), bare(&binary.right))
        {
            let mut parts = Vec::new();
            for (a, b) in left.elems.iter().zip(&right.elems) {
                let (a, b) = (self.value(a), self.value(b));
                parts.push(self.pair(&a, &b).map(|(a, b, _)| Cond::equal(&a, &b))?);
            }
            return Some(Val::Bool(if matches!(binary.op, BinOp::Eq(_)) {
                Cond::all(parts)
            } else {
                Cond::all(parts).not()
            }));
        }
        let mark = self.events.len();
        let (left, right) = (self.value(&binary.left), self.value(&binary.right));
        let (a, b, ty) = match (binary.op, &left, &right) {
            (BinOp::Shl(_) | BinOp::Shr(_), Val::Int(a, ty), Val::Int(b, _) | Val::Unknown(b, _)) => {
                (a.clone(), b.clone(), *ty)
            }
            (BinOp::Shl(_) | BinOp::Shr(_), ..) => return None,
            _ => self.pair(&left, &right)?,
        };
        let compared = match binary.op {
            BinOp::Add(_) => return Some(self.fitting(&a + &b, ty, false)),
            BinOp::Sub(_) => return Some(self.fitting(&a - &b, ty, false)),
            BinOp::Mul(_) => {
                let product = self.product(a, b);
                return Some(self.fitting(product, ty, false));
            }
            BinOp::Eq(_) => Cond::equal(&a, &b),
            BinOp::Ne(_) => Cond::equal(&a, &b).not(),
            BinOp::Lt(_) => Cond::below(&a, &b),
            BinOp::Le(_) => Cond::at_most(&a, &b),
            BinOp::Gt(_) => Cond::below(&b, &a),
            BinOp::Ge(_) => Cond::at_most(&b, &a),
            op => return Some(Val::Int(self.nonlinear(op, (a, b, ty), whole, mark), ty)),
        };
        Some(Val::Bool(compared))
    }

    /// Division, shifts and the bit operators.
    fn nonlinear(&mut self, op: BinOp, (a, b, ty): (Affine, Affine, Ty), whole: &Expr, mark: usize) -> Affine {
        let natural = self.proves(&a);
        match (op, b.as_constant()) {
            (BinOp::Div(_) | BinOp::Rem(_), Some(by @ 1..0x8000_0000)) => {
                let mut quotient = self.symbols.formula(Formula::Quotient(a.clone(), by));
                if !natural {
                    let toward_zero = -&self.symbols.formula(Formula::Quotient(-&a, by));
                    quotient = self.symbols.formula(Formula::Select(Cond::holds(a.clone()), quotient, toward_zero));
                }
                return if matches!(op, BinOp::Div(_)) { quotient } else { a.plus(-by, &quotient) };
            }
            (BinOp::Shr(_), Some(by @ 0..8)) => return self.symbols.formula(Formula::Quotient(a, 1 << by)),
            (BinOp::Shl(_), Some(by @ 0..64)) if a.as_constant().is_some_and(|a| (1..1 << 32).contains(&a)) => {
                let Val::Int(value, _) = self.fitting(&a * (1 << by), ty, true) else { return a };
                return value;
            }
            _ => {}
        }
        let (positive, both) = (self.proves(&(b.clone() + -2)), natural && self.proves(&b));
        // The facts below hold only if the division succeeds, so they must not be used to skip it.
        if matches!(op, BinOp::Div(_) | BinOp::Rem(_)) && both && !self.proves(&(b.clone() + -1)) {
            self.require(Cond::holds(b.clone() + -1));
        }
        let own = self.opaque(whole, mark, ty);
        let facts = match op {
            BinOp::Div(_) if both => vec![own.clone(), a.plus(if positive { -2 } else { -1 }, &own)],
            BinOp::Rem(_) if both => vec![own.clone(), &a - &own, &b - &own + -1],
            // Without declared ranges, a table of bit masks is mostly unreachable.
            BinOp::BitOr(_) if both && self.eager => vec![&own - &a, &own - &b],
            BinOp::BitAnd(_) if natural && self.eager => vec![own.clone(), &a - &own],
            _ => Vec::new(),
        };
        self.fact(facts);
        own
    }

    fn product(&mut self, a: Affine, b: Affine) -> Affine {
        let own = self.symbols.formula(Formula::Product(a.clone().min(b.clone()), a.clone().max(b.clone())));
        if a != b && a.as_constant().is_none() && b.as_constant().is_none() {
            let least = |value: &Affine| [1, 0].into_iter().find(|least| self.proves(&(value.clone() + -least)));
            if let (Some(least_a), Some(least_b)) = (least(&a), least(&b)) {
                self.fact(vec![own.plus(-least_b, &a).plus(-least_a, &b) + least_a * least_b]);
            }
        }
        own
    }

    fn combine(&mut self, function: &str, a: &Val, b: &Val) -> Option<Val> {
        let (a, b, ty) = self.pair(a, b)?;
        let unsigned = self.symbols.named(ty).is_some_and(|int| !int.signed);
        let formula = match function {
            "min" => Formula::Min(a, b),
            "max" => Formula::Max(a, b),
            "saturating_sub" if unsigned => Formula::Max(&a - &b, Affine::default()),
            "abs_diff" if unsigned => Formula::Max(&a - &b, &b - &a),
            "div_ceil" if unsigned => {
                let by = b.as_constant().filter(|by| (1..1 << 31).contains(by))?;
                Formula::Quotient(a + (by - 1), by)
            }
            _ => return None,
        };
        Some(Val::Int(self.symbols.formula(formula), ty))
    }

    fn method(&mut self, call: &syn::ExprMethodCall, whole: &Expr) -> Option<Val> {
        let (method, mark) = (word(&call.method), self.events.len());
        if let (Some((field, _)), "len" | "is_empty") = (self.slice(&call.receiver), &*method) {
            let len = self.len(field);
            return Some(if method == "len" {
                Val::Int(len, self.symbols.known(Int::USIZE))
            } else {
                Val::Bool(Cond::holds(-&len))
            });
        }
        let receiver = self.value(&call.receiver);
        let args: Vec<Val> = call.args.iter().map(|arg| self.value(arg)).collect();
        let Val::Int(value, ty) = receiver.clone() else {
            return matches!((&*method, &args[..]), ("min" | "max", [Val::Int(..)]))
                .then(|| self.combine(&method, &receiver, &args[0]))?;
        };
        match (&*method, &args[..]) {
            ("clone", []) => Some(receiver),
            ("abs", []) => {
                let magnitude = self.symbols.formula(Formula::Max(-&value, value));
                Some(self.fitting(magnitude, ty, true))
            }
            ("isqrt", []) if self.proves(&value) => {
                let root = self.symbols.formula(Formula::Root(value.clone()));
                self.fact(vec![&value - &root]);
                Some(Val::Int(root, ty))
            }
            ("pow", [Val::Int(by, _)]) if self.model.is_checked_power(call) => {
                if by.as_constant() == Some(2) {
                    let square = self.product(value.clone(), value);
                    return Some(self.fitting(square, ty, false));
                }
                let positive = self.proves(&(value + -1));
                let own = self.opaque(whole, mark, ty);
                self.fact(positive.then(|| own.clone() + -1).into_iter().collect());
                Some(Val::Int(own, ty))
            }
            (_, [other]) => self.combine(&method, &receiver, other),
            _ => None,
        }
    }

    /// The field that `expr` names, if it is a slice, and the shape of its items.
    pub(super) fn slice(&self, expr: &Expr) -> Option<(usize, Shape)> {
        let field = self.lookup(name(expr)?)?.field?;
        match &self.model.fields[field].shape {
            Shape::Slice(item) => Some((field, (**item).clone())),
            _ => None,
        }
    }

    fn len(&mut self, field: usize) -> Affine {
        self.typed_formula(Formula::Len(field), Int::USIZE)
    }

    pub(super) fn typed_formula(&mut self, formula: Formula, int: Int) -> Affine {
        let (value, ty) = (self.symbols.formula(formula), self.symbols.known(int));
        value.syms().for_each(|sym| self.symbols[sym].ty = Some(ty));
        value
    }

    fn index(&mut self, index: &syn::ExprIndex, whole: &Expr) -> Option<Val> {
        let (field, item) = self.slice(&index.expr).filter(|_| !matches!(bare(&index.index), Expr::Range(_)))?;
        let Val::Int(at, ty) = self.value(&index.index) else { return None };
        let (len, usize) = (self.len(field), self.symbols.known(Int::USIZE));
        self.symbols.unify(ty, usize);
        self.require(Cond::below(&at, &len));
        let int = item.small()?;
        let value = self.typed_formula(Formula::Load(field, at), int);
        value.syms().for_each(|sym| self.symbols[sym].text = show(whole));
        Some(Val::Int(value, self.symbols.known(int)))
    }

    fn sum(&mut self, items: &Expr, range: &ExprRange) -> Option<Val> {
        let (field, _) = self.slice(items).filter(|(field, _)| self.model.fields[*field].summed)?;
        let len = self.len(field);
        let first = range.start.as_ref().map(|start| self.typed(start, Int::USIZE)).unwrap_or_default();
        let end = range.end.as_ref().map(|end| self.typed(end, Int::USIZE));
        let end = last_of(range, end).map_or_else(|| len.clone(), |last| last + 1);
        self.require(Cond::all([Cond::at_most(&first, &end), Cond::at_most(&end, &len)]));
        let (before, through) =
            (self.symbols.formula(Formula::Prefix(field, first)), self.symbols.formula(Formula::Prefix(field, end)));
        Some(Val::Int(&through - &before, self.symbols.known(Int::I64)))
    }

    /// A symbol for `expr` as a whole. What was read of its parts since `mark` stays only where it is a fact about
    /// other symbols.
    pub(super) fn opaque(&mut self, expr: &Expr, mark: usize, ty: Ty) -> Affine {
        let parts = self.events.split_off(mark);
        let inner = |sym| parts.iter().any(|event| matches!(event, Event::Eval(own, _) if *own == sym));
        for event in &parts {
            let rows = match event {
                Event::Require(cond) => cond.rows(),
                Event::Fits { path, value, ty, wraps: false } if self.symbols.named(*ty).is_some() => {
                    [path.rows(), vec![value]].concat()
                }
                _ => continue,
            };
            if !rows.into_iter().flat_map(Affine::syms).any(|sym| self.symbols.uses(sym, &inner)) {
                self.events.push(event.clone());
            }
        }
        let (seen, call) = (self.see(expr), first_call(self.model, expr));
        if let Some(call) = call {
            self.note_call(call, &seen.deps);
        }
        let def = Def::Code { expr: Rc::new(expr.clone()), closed: seen.closed, calls: call.is_some() };
        let sym = self.symbols.add(def, seen.deps, Some(ty), show(expr));
        self.events.push(Event::Eval(sym, Cond::all(self.path.clone())));
        Affine::of(sym)
    }

    /// A symbol for something about `expr` that no generated code can compute.
    pub(super) fn hidden(&mut self, expr: &Expr) -> Affine {
        let deps = self.see(expr).deps;
        let sym = self.symbols.add(Def::Hidden, deps, None, show(expr));
        self.events.push(Event::Eval(sym, Cond::all(self.path.clone())));
        Affine::of(sym)
    }
}

/// The last value of a range, from its end.
pub(super) fn last_of(range: &ExprRange, end: Option<Affine>) -> Option<Affine> {
    end.map(|end| end + -i128::from(matches!(range.limits, RangeLimits::HalfOpen(_))))
}

pub(super) fn within(value: &Affine, first: Option<Affine>, last: Option<Affine>) -> Cond {
    Cond::all(
        first.map(|first| Cond::at_most(&first, value)).into_iter().chain(last.map(|last| Cond::at_most(value, &last))),
    )
}
