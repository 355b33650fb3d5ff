//! Reading the operators and methods of integers.

use super::{Mark, Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::{Claim, integer_method};
use crate::analyze::symbols::{BitChange, Formula, Remainder, Ty};
use crate::analyze::trace::Event;
use crate::check::types::Int;
use crate::shape::{bare, word};
use syn::{BinOp, Expr, ExprBinary};

impl Reader<'_> {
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

    pub(super) fn binary(&mut self, binary: &ExprBinary, whole: &Expr) -> Option<Val> {
        if let BinOp::And(_) | BinOp::Or(_) = binary.op {
            let left = self.cond(&binary.left);
            let both = matches!(binary.op, BinOp::And(_));
            let right = self.under(if both { left.clone() } else { left.not() }, |this| {
                this.cond(&binary.right)
            });
            return Some(Val::Bool(if both {
                Cond::all([left, right])
            } else {
                Cond::any([left, right])
            }));
        }

        if let (BinOp::Eq(_) | BinOp::Ne(_), Expr::Tuple(left), Expr::Tuple(right)) =
            (binary.op, bare(&binary.left), bare(&binary.right))
        {
            let mut parts = Vec::new();
            for (a, b) in left.elems.iter().zip(&right.elems) {
                let a = self.value(a);
                let b = self.value(b);
                // Tuples are equal only if their parts have the same types.
                parts.push(self.pair(&a, &b).map(|(a, b, _)| Cond::equal(&a, &b))?);
            }
            return Some(Val::Bool(if matches!(binary.op, BinOp::Eq(_)) {
                Cond::all(parts)
            } else {
                Cond::all(parts).not()
            }));
        }

        let mark = self.mark();
        let left = self.value(&binary.left);
        let right = self.value(&binary.right);
        let (a, b, ty) = match (binary.op, &left, &right) {
            (
                BinOp::Shl(_) | BinOp::Shr(_),
                Val::Int(a, ty),
                Val::Int(b, _) | Val::Unknown(b, _),
            ) => (a.clone(), b.clone(), *ty),
            (BinOp::Shl(_) | BinOp::Shr(_), ..) => return None,
            _ => self.pair(&left, &right)?,
        };
        if matches!(left, Val::Unknown(..)) || matches!(right, Val::Unknown(..)) {
            self.believe(whole, Claim::Integers);
        }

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
    fn nonlinear(
        &mut self,
        op: BinOp,
        (a, b, ty): (Affine, Affine, Ty),
        whole: &Expr,
        mark: Mark,
    ) -> Affine {
        let natural = self.proves(&a);
        match (op, b.as_constant()) {
            (BinOp::Div(_) | BinOp::Rem(_), Some(by @ 1..0x8000_0000)) => {
                let mut quotient = self.symbols.formula(Formula::Quotient(a.clone(), by));
                if !natural {
                    let toward_zero = -&self.symbols.formula(Formula::Quotient(-&a, by));
                    quotient = self.symbols.formula(Formula::Select(
                        Cond::holds(a.clone()),
                        quotient,
                        toward_zero,
                    ));
                }
                return if matches!(op, BinOp::Div(_)) {
                    quotient
                } else {
                    a.plus(-by, &quotient)
                };
            }
            (BinOp::BitAnd(_), Some(low @ 1..256))
                if (low + 1).count_ones() == 1 && self.symbols.culprit(&a).is_none() =>
            {
                let quotient = self.symbols.formula(Formula::Quotient(a.clone(), low + 1));
                return a.plus(-low - 1, &quotient);
            }
            (BinOp::Shr(_), Some(by @ 0..8)) => {
                return self.symbols.formula(Formula::Quotient(a, 1 << by));
            }
            (BinOp::Shl(_), Some(by @ 0..64))
                if a.as_constant().is_some_and(|a| (1..1 << 32).contains(&a)) =>
            {
                let Val::Int(value, _) = self.fitting(&a * (1 << by), ty, true) else {
                    return a;
                };
                return value;
            }
            _ => {}
        }

        let positive = self.proves(&(b.clone() + -2));
        let both = natural && self.proves(&b);

        let remainder = (matches!(op, BinOp::Rem(_)) && both).then(|| self.remainder(&a, &b, mark));

        // The facts below hold only if the division succeeds, so they must not be used to skip it.
        let may_fail =
            matches!(op, BinOp::Div(_) | BinOp::Rem(_)) && both && !self.proves(&(b.clone() + -1));
        if may_fail {
            self.require(Cond::holds(b.clone() + -1));
        }

        // From a cast on, `opaque` keeps no event. So nothing would test that an operand is what it was read as.
        let [a_wraps, b_wraps] = [&a, &b].map(|operand| self.may_wrap(operand, mark));
        let result = self.opaque(whole, mark, ty);
        if may_fail && a_wraps && !b_wraps {
            self.require(Cond::holds(b.clone() + -1));
        }
        let change = self.bit_change(op, &a, &b).or_else(|| {
            self.bit_change(op, &b, &a)
                .filter(|_| !matches!(op, BinOp::Shl(_)))
        });
        self.note_bits(&result, change);
        for sym in result.syms() {
            self.symbols[sym].remainder.clone_from(&remainder);
        }
        let is_unsigned = self.symbols.named(ty).is_some_and(|int| !int.signed);
        let facts = match op {
            BinOp::Rem(_) if both && a_wraps && !b_wraps && is_unsigned => {
                vec![result.clone(), &b - &result + -1]
            }
            _ if a_wraps || b_wraps => Vec::new(),
            BinOp::Div(_) if both => {
                vec![
                    result.clone(),
                    a.plus(if positive { -2 } else { -1 }, &result),
                ]
            }
            BinOp::Rem(_) if both => vec![result.clone(), &a - &result, &b - &result + -1],
            // Without declared ranges, a table of bit masks is mostly unreachable.
            BinOp::BitOr(_) if both && self.eager => vec![&result - &a, &result - &b],
            BinOp::BitAnd(_) if natural && self.eager => vec![result.clone(), &a - &result],
            _ => Vec::new(),
        };
        self.fact(facts);
        result
    }

    /// Whether `operand` may have a part that was cast since `mark`, and that its new type does not hold.
    fn may_wrap(&self, operand: &Affine, mark: Mark) -> bool {
        let is_part = |value: &Affine| {
            value.terms.is_empty() || value.syms().any(|sym| self.symbols.mentions(operand, sym))
        };
        let mut events = self.events[mark.events..].iter();
        events
            .any(|event| matches!(event, Event::Fits { wraps: true, value, .. } if is_part(value)))
    }

    /// `of % by`, whose operands have been read since `mark`.
    fn remainder(&self, of: &Affine, by: &Affine, mark: Mark) -> Remainder {
        let is_kept = |event: &Event| match event {
            Event::Eval(sym, _) => *by == Affine::of(*sym),
            Event::Fits { ty, wraps, .. } => !wraps && self.symbols.named(*ty).is_some(),
            event => matches!(event, Event::Require(_) | Event::Fact(_)),
        };
        Remainder {
            of: of.clone(),
            by: by.clone(),
            is_read: self.events[mark.events..].iter().all(is_kept),
        }
    }

    /// `value` as one bit, or as all bits but one.
    pub(super) fn bits_of(&self, value: &Affine) -> Option<BitChange> {
        match (&value.terms[..], value.constant) {
            ([], bit @ 1..) if bit.count_ones() == 1 => {
                Some(BitChange::Single(Affine::constant(bit.ilog2().into())))
            }
            (&[(sym, 1)], 0) => self.symbols[sym].bit.clone(),
            _ => None,
        }
    }

    fn bit_change(&self, op: BinOp, a: &Affine, b: &Affine) -> Option<BitChange> {
        let (bit, sets) = match (op, self.bits_of(b)) {
            (BinOp::Shl(_), _) if a.as_constant() == Some(1) => {
                return Some(BitChange::Single(b.clone()));
            }
            (BinOp::BitOr(_), Some(BitChange::Single(bit))) => (bit, Some(true)),
            (BinOp::BitXor(_), Some(BitChange::Single(bit))) => (bit, None),
            (BinOp::BitAnd(_), Some(BitChange::AllBut(bit))) => (bit, Some(false)),
            _ => return None,
        };
        Some(BitChange::Of {
            base: a.clone(),
            bit,
            sets,
        })
    }

    pub(super) fn note_bits(&mut self, code: &Affine, change: Option<BitChange>) {
        for sym in code.syms() {
            self.symbols[sym].bit.clone_from(&change);
        }
    }

    pub(super) fn product(&mut self, a: Affine, b: Affine) -> Affine {
        let result = self.symbols.formula(Formula::Product(
            a.clone().min(b.clone()),
            a.clone().max(b.clone()),
        ));
        if a != b && a.as_constant().is_none() && b.as_constant().is_none() {
            let least = |value: &Affine| {
                [1, 0]
                    .into_iter()
                    .find(|least| self.proves(&(value.clone() + -least)))
            };
            if let (Some(least_a), Some(least_b)) = (least(&a), least(&b)) {
                self.fact(vec![
                    result.plus(-least_b, &a).plus(-least_a, &b) + least_a * least_b,
                ]);
            }
        }
        result
    }

    pub(super) fn combine(&mut self, function: &str, a: &Val, b: &Val) -> Option<Val> {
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

    pub(super) fn method(&mut self, call: &syn::ExprMethodCall, whole: &Expr) -> Option<Val> {
        let method = word(&call.method);
        let mark = self.mark();
        if matches!(&*method, "len" | "is_empty") && self.layout(&call.receiver).is_some() {
            let len = self.length(&call.receiver)?;
            self.believe(
                whole,
                crate::analyze::beliefs::harmless_method(&method, call.args.len())?,
            );
            return Some(if method == "len" {
                Val::Int(len, self.symbols.known(Int::USIZE))
            } else {
                Val::Bool(Cond::holds(-&len))
            });
        }

        let receiver = self.value(&call.receiver);
        let args: Vec<Val> = call.args.iter().map(|arg| self.value(arg)).collect();
        let value = self.integer_method(call, receiver, &args, whole, mark)?;
        let claim = if method == "clone" {
            Claim::Method(&["ANY"])
        } else {
            integer_method(&method)
        };

        // A checked `pow` is ours, whatever else has that name.
        self.beliefs
            .extend((method != "pow").then(|| Self::belief(whole, claim)));
        Some(value)
    }

    fn integer_method(
        &mut self,
        call: &syn::ExprMethodCall,
        receiver: Val,
        args: &[Val],
        whole: &Expr,
        mark: Mark,
    ) -> Option<Val> {
        let method = word(&call.method);
        let Val::Int(value, ty) = receiver.clone() else {
            return matches!((&*method, args), ("min" | "max", [Val::Int(..)]))
                .then(|| self.combine(&method, &receiver, &args[0]))?;
        };

        match (&*method, args) {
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
                let result = self.opaque(whole, mark, ty);
                self.fact(positive.then(|| result.clone() + -1).into_iter().collect());
                Some(Val::Int(result, ty))
            }
            (_, [other]) => {
                let combined = self.combine(&method, &receiver, other)?;
                if let Val::Unknown(argument, _) = other {
                    self.ascribe(argument);
                }
                Some(combined)
            }
            _ => None,
        }
    }
}
