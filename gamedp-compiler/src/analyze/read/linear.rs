//! Sums inside code that is not read as a whole, such as the `n - k` of `banned.contains(&(n - k))`.

use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::{Belief, Claim, of_type};
use crate::check::types::{Int, Shape};
use crate::shape::{bare, literal, name};
use syn::{BinOp, Expr, UnOp};

/// An expression of integer variables, literals, sums, multiples and casts.
pub(super) struct Linear {
    pub value: Affine,
    /// Its type, if the rules name it.
    pub int: Option<Int>,
    /// The expression has that value only where this holds: no part overflows or wraps.
    pub fits: Cond,
    pub beliefs: Vec<Belief>,
}

impl Linear {
    fn leaf(value: Affine, int: Option<Int>) -> Self {
        Self {
            value,
            int,
            fits: Cond::TRUE,
            beliefs: Vec::new(),
        }
    }

    /// The same, as the result of an operation in the type `int`.
    fn fitted(self, int: Int) -> Option<Self> {
        self.value.is_small().then(|| Self {
            fits: Cond::all([self.fits, int.holds(&self.value)]),
            int: Some(int),
            ..self
        })
    }
}

impl Reader<'_> {
    /// `expr` as a [`Linear`]. It records nothing, so that it can be tried on anything.
    pub(super) fn linear(&self, expr: &Expr) -> Option<Linear> {
        match bare(expr) {
            Expr::Path(_) => match &self.lookup(name(expr)?)?.value {
                Val::Int(value, ty) => Some(Linear::leaf(value.clone(), self.symbols.named(*ty))),
                _ => None,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => self.linear(&unary.expr),
            Expr::Binary(binary) => {
                let left = self.linear(&binary.left)?;
                let right = self.linear(&binary.right)?;
                let constants = (left.value.as_constant(), right.value.as_constant());
                let value = match (binary.op, constants) {
                    (BinOp::Add(_), _) => &left.value + &right.value,
                    (BinOp::Sub(_), _) => &left.value - &right.value,
                    (BinOp::Mul(_), (Some(factor), _)) => &right.value * factor,
                    (BinOp::Mul(_), (_, Some(factor))) => &left.value * factor,
                    _ => return None,
                };
                let whole = Linear {
                    value,
                    int: None,
                    fits: Cond::all([left.fits, right.fits]),
                    beliefs: [left.beliefs, right.beliefs].concat(),
                };
                whole.fitted(left.int.or(right.int)?)
            }
            whole @ Expr::Cast(cast) => {
                let mut inner = self.linear(&cast.expr).filter(|it| it.int.is_some())?;
                let int = Shape::of(&cast.ty).small()?;
                inner.beliefs.extend(of_type(&cast.ty));
                if int.is_pointer_sized() && inner.int != Some(int) {
                    inner.beliefs.push(Self::belief(whole, Claim::WidePointers));
                }
                inner.fitted(int)
            }
            _ => {
                let value = u64::try_from(literal(expr)?.0).ok()?;
                Some(Linear::leaf(Affine::constant(value.into()), None))
            }
        }
    }
}
