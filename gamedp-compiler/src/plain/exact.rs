//! The outermost arithmetic of targets and scores, which is exact.

use super::Printer;
use super::code::{Code, Level};
use crate::goals::Ending;
use crate::shape::{bare, is_arithmetic, literal};
use crate::show::show;
use syn::Expr;

/// Whether `expr` is an `if` or a `match`.
fn is_branching(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::If(branch) => branch.else_branch.is_some(),
        expr => matches!(expr, Expr::Match(_)),
    }
}

impl Printer<'_> {
    /// `expr` as the kind of exact number that the function `lift` makes.
    pub(super) fn exact(&self, expr: &Expr, lift: &str) -> Code {
        self.through(expr, &|expr| match expr {
            Expr::Binary(binary) if is_arithmetic(expr) => {
                let left = self.exact(&binary.left, lift);
                left.op(&show(&binary.op), &self.operand(&binary.right, lift))
            }
            Expr::Unary(unary) if is_arithmetic(expr) => self.exact(&unary.expr, lift).prefix("-"),
            _ => self.call(lift, self.operand(expr, lift)),
        })
    }

    /// `expr` as an exact number, or as an integer of any type.
    pub(super) fn operand(&self, expr: &Expr, lift: &str) -> Code {
        match literal(expr) {
            Some((value, _)) => match i128::try_from(value) {
                Ok(value) => Code::number(value),
                Err(_) => Code::atom(format!("{value}u128")),
            },
            None if is_arithmetic(expr) || is_branching(expr) => self.exact(expr, lift),
            None => self.expr(expr),
        }
    }

    /// An exact result in the type that its place wants.
    pub(super) fn fit(&self, expr: &Expr) -> Code {
        self.call("fit", self.operand(expr, "exact")).tried()
    }

    /// An exact score, as an `i64`.
    fn score(&self, expr: &Expr) -> Code {
        self.through(expr, &|expr| {
            let (sign, size) = match expr {
                Expr::Unary(unary) if is_arithmetic(expr) => ("-", &*unary.expr),
                _ => ("", expr),
            };
            match literal(size).filter(|it| i64::try_from(it.0).is_ok()) {
                Some((value, _)) => Code::new(format!("{sign}{value}"), Level::Prefix),
                None => self.unless_least(self.fit(expr)),
            }
        })
    }

    /// A common score, which is an error at `i64::MIN` on the turn of `min`.
    pub(super) fn unless_least(&self, score: Code) -> Code {
        match self.minimises().filter(|it| *it != Code::atom(false)) {
            Some(minimises) => self.call("common", format!("{score}, {minimises}")).tried(),
            None => score,
        }
    }

    /// A gain. Under `totals` it is a pair.
    pub(super) fn gain(&self, expr: &Expr) -> Code {
        if self.model.goal.ending != Ending::Pair {
            return self.score(expr);
        }
        self.through(expr, &|expr| match expr {
            Expr::Tuple(pair) if pair.elems.len() == 2 => {
                Code::tuple(pair.elems.iter().map(|part| self.score(part)).collect())
            }
            _ if is_arithmetic(expr) || literal(expr).is_some() => {
                Code::tuple(vec![self.score(expr), Code::number(0)])
            }
            _ => Code::atom(format!(
                "{}::pair({})?",
                self.helper("Score"),
                self.expr(expr)
            )),
        })
    }

    /// A terminal value or the value of `end`.
    pub(super) fn ending(&self, expr: Option<&Expr>) -> Code {
        match (self.model.goal.ending, expr) {
            (Ending::Fixed, _) => self.call("Nimber", 0),
            (Ending::Outcome, None) => self.outcome(-1),
            (Ending::Outcome, Some(expr)) => self.expr(expr),
            (Ending::Score, None) => Code::number(0),
            (Ending::Score, Some(expr)) => self.score(expr),
            (Ending::Pair, None) => self.call("totals", "(0, 0)"),
            (Ending::Pair, Some(expr)) => self.call("totals", self.gain(expr)),
        }
    }
}
