//! A loop whose first guard tests a bit or a divisor, so that most of its values can be skipped.
//!
//! | Rules | Values tried |
//! |---|---|
//! | `for k in 0..n if used >> k & 1 == 0` | The clear bits of `used` |
//! | `for d in 1.. while d * d <= n if n % d == 0` | The divisors of `n` |
//!
//! This goes by spelling alone. It copies only names, and the runtime skips nothing unless they turn
//! out to be integers, whose operators no user can replace.

use crate::check::model::Move;
use crate::shape::{bare, conjuncts, literal, loop_range, name, pattern_name};
use crate::syntax::tree::Qualifier;
use proc_macro2::Ident;
use syn::{BinOp, Expr, UnOp};

#[derive(Clone)]
pub enum Filter {
    /// Bit `k + offset` of `mask`, which is names and bit operators, has to be set, or else clear.
    Bit {
        mask: Box<Expr>,
        offset: i64,
        is_set: bool,
        /// Whether the test holds for every such bit. One by `> 0` fails for the sign bit.
        is_exact: bool,
    },
    /// `k` has to divide this. With `to_root`, a `while` ends the loop at its square root.
    Divisor { of: Ident, to_root: bool },
}

/// The filter of the loop that is this qualifier of `rule`.
pub fn filter(rule: &Move, qualifier: usize) -> Option<Filter> {
    let Qualifier::For(binding) = &rule.qualifiers[qualifier] else {
        return None;
    };
    let (_, backward) = loop_range(&binding.value)?;
    let mut names = Names {
        variable: pattern_name(&binding.pattern)?,
        bit: None,
    };

    match &rule.qualifiers[qualifier + 1..] {
        [Qualifier::If(guard), ..] => {
            let guard = conjuncts(bare(guard))[0];
            let divisor = || names.divisor(guard, false).filter(|_| !backward);
            names.bit_test(guard).or_else(divisor)
        }
        [Qualifier::Let(bit), Qualifier::If(guard), ..] if bit.ty.is_none() => {
            let offset = names.single_bit(&bit.value)?;
            names.bit = Some((pattern_name(&bit.pattern)?, offset));
            let guard = conjuncts(bare(guard))[0];
            let is_used =
                crate::check::mentions::mentions(guard).contains(&crate::shape::word(names.bit?.0));
            names
                .bit_test(guard)
                .filter(|_| is_used && names.bit.is_some_and(|bit| bit.0 != names.variable))
        }
        [Qualifier::While(_, bound), Qualifier::If(guard), ..] if !backward => {
            let (square, BinOp::Le(_) | BinOp::Lt(_), limit) = binary(bound)? else {
                return None;
            };
            let (a, BinOp::Mul(_), b) = binary(square)? else {
                return None;
            };
            let filter = names.divisor(conjuncts(bare(guard))[0], true)?;
            let is_root = matches!(&filter, Filter::Divisor { of, .. } if name(limit) == Some(of));
            (is_root && names.is_variable(a) && names.is_variable(b)).then_some(filter)
        }
        _ => None,
    }
}

fn binary(expr: &Expr) -> Option<(&Expr, BinOp, &Expr)> {
    let Expr::Binary(binary) = bare(expr) else {
        return None;
    };
    Some((bare(&binary.left), binary.op, bare(&binary.right)))
}

fn number(expr: &Expr) -> Option<u128> {
    literal(expr).map(|(value, _)| value)
}

/// The names that the loop binds up to its guard.
struct Names<'a> {
    variable: &'a Ident,
    /// A `let` of a single bit, and its offset.
    bit: Option<(&'a Ident, i64)>,
}

impl Names<'_> {
    fn is_variable(&self, expr: &Expr) -> bool {
        name(expr) == Some(self.variable)
    }

    /// A name that has the same value throughout the loop.
    fn outer<'e>(&self, expr: &'e Expr) -> Option<&'e Ident> {
        let is_inner = |name: &Ident| {
            let mut inner = self.bit.map(|bit| bit.0).into_iter().chain([self.variable]);
            inner.any(|inner| crate::shape::word(inner) == crate::shape::word(name))
        };
        name(expr).filter(|name| !is_inner(name))
    }

    /// The constant in `k`, `k - 1` or `k + 1`.
    fn offset(&self, expr: &Expr) -> Option<i64> {
        let Some((variable, op, constant)) = binary(expr) else {
            return self.is_variable(expr).then_some(0);
        };
        let constant = number(constant).filter(|&it| it < 64 && self.is_variable(variable))? as i64;
        match op {
            BinOp::Add(_) => Some(constant),
            BinOp::Sub(_) => Some(-constant),
            _ => None,
        }
    }

    /// The offset of `1 << k`.
    fn single_bit(&self, expr: &Expr) -> Option<i64> {
        if let Some((bit, offset)) = self.bit {
            return (name(expr) == Some(bit)).then_some(offset);
        }
        let (one, BinOp::Shl(_), by) = binary(expr)? else {
            return None;
        };
        self.offset(by).filter(|_| number(one) == Some(1))
    }

    fn is_mask(&self, expr: &Expr) -> bool {
        match (binary(expr), bare(expr)) {
            (Some((a, BinOp::BitAnd(_) | BinOp::BitOr(_) | BinOp::BitXor(_), b)), _) => {
                self.is_mask(a) && self.is_mask(b)
            }
            (_, Expr::Unary(unary)) => {
                matches!(unary.op, UnOp::Not(_)) && self.is_mask(&unary.expr)
            }
            _ => self.outer(expr).is_some(),
        }
    }

    /// `mask >> k & 1` or `mask & 1 << k`, compared with 0, or the first with 1. A signed mask's top
    /// bit is not `> 0`, and the guard still refuses it.
    fn bit_test(&self, guard: &Expr) -> Option<Filter> {
        let (tested, op, expected) = binary(guard)?;
        let (a, BinOp::BitAnd(_), b) = binary(tested)? else {
            return None;
        };
        [(a, b), (b, a)].into_iter().find_map(|(a, b)| {
            let (mask, offset, is_unit) = match binary(a) {
                Some((mask, BinOp::Shr(_), by)) if number(b) == Some(1) => {
                    (mask, self.offset(by)?, true)
                }
                _ => (a, self.single_bit(b)?, false),
            };
            let is_set = match (op, number(expected)?) {
                (BinOp::Eq(_), 0) => false,
                (BinOp::Ne(_) | BinOp::Gt(_), 0) => true,
                (BinOp::Eq(_), 1) if is_unit => true,
                (BinOp::Ne(_), 1) if is_unit => false,
                _ => return None,
            };
            self.is_mask(mask).then(|| Filter::Bit {
                mask: Box::new(mask.clone()),
                offset,
                is_set,
                is_exact: !matches!(op, BinOp::Gt(_)),
            })
        })
    }

    fn divisor(&self, guard: &Expr, to_root: bool) -> Option<Filter> {
        let (remainder, BinOp::Eq(_), zero) = binary(guard)? else {
            return None;
        };
        let (of, BinOp::Rem(_), by) = binary(remainder)? else {
            return None;
        };
        let of = self.outer(of)?.clone();
        (self.is_variable(by) && number(zero) == Some(0)).then_some(Filter::Divisor { of, to_root })
    }
}
