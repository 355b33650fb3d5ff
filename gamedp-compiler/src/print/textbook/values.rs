//! What a move yields, in Rust's own types.

use super::exact::Context;
use super::snippets::with_results;
use super::worth::{Worth, converted, named_outcome};
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds, binders};
use crate::check::mentions::mentions;
use crate::check::types::{Int, Layout};
use crate::print::expressions::{binary, cast, integer, joined, operand, opposite, ours, path};
use crate::print::formula::Scope;
use crate::print::style::{Score, Then, Values};
use crate::print::sum::{Sum, Term};
use crate::shape::{bare, results_of, word};
use crate::syntax::tree::Target;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, UnOp, parse_quote};

#[derive(Clone)]
pub(super) enum Value {
    Plain(Expr),
    /// For the mover and for the opponent. The second counts only under `totals`.
    Scores([Sum; 2]),
}

impl Values for Writer<'_, '_> {
    fn weigh(&self, gain: Score<'_>, then: Then<'_>, scope: &Scope<'_, '_>) -> TokenStream {
        if self.is_noting() {
            return quote!();
        }
        let gain = match (gain, scope.rule) {
            _ if !self.model.goal.scores() => Default::default(),
            (Score::Written(_), Some(rule)) if self.hides_gain(rule) => {
                self.scores(Value::Plain(path(&ours("gain"))))
            }
            (gain, _) => self.scores(self.score(gain, scope)),
        };
        let (before, value) = self.yields(&gain, then, scope);
        let offer = self.offer(value, scope);
        quote!(#before #offer)
    }
}

impl Writer<'_, '_> {
    /// The method that picks the worse of two parts, unless their values combine by XOR.
    pub(super) fn worst(&self) -> Option<TokenStream> {
        let minimises = self.model.minimises()?[0];
        Some(if minimises { quote!(max) } else { quote!(min) })
    }

    /// The value of a move that leaves parts with these values, if it leaves any.
    pub(super) fn of_parts(&self, values: impl Iterator<Item = Expr>) -> Option<Expr> {
        match self.worst() {
            Some(worst) => values.reduce(|all, part| parse_quote!(#all.#worst(#part))),
            None => joined(values, "^"),
        }
    }

    /// The same where a value that comes with `true` is an iterator over those of many parts.
    pub(super) fn of_lists(&self, values: Vec<(Expr, bool)>) -> Expr {
        match self.worst() {
            Some(worst) if values.is_empty() || values.iter().any(|it| it.1) => {
                let each = values.iter().map(|(it, is_many)| {
                    if *is_many {
                        quote!(#it.#worst())
                    } else {
                        quote!(Some(#it))
                    }
                });
                match &values[..] {
                    [(only, _)] => parse_quote!(#only.#worst().unwrap()),
                    _ => parse_quote!([#(#each),*].into_iter().flatten().#worst().unwrap()),
                }
            }
            _ => {
                let xor = |(value, is_many): (Expr, bool)| match is_many {
                    true => {
                        parse_quote!(#value.fold(0, |__gd_all, __gd_value| __gd_all ^ __gd_value))
                    }
                    false => value,
                };
                self.of_parts(values.into_iter().map(xor))
                    .unwrap_or_else(|| parse_quote!(0))
            }
        }
    }

    /// Whether a name in the target of `rule` hides one that its gain uses, so that the gain has to run first.
    pub(super) fn hides_gain(&self, rule: usize) -> bool {
        let rule = &self.model.moves[rule];
        let used = rule.gain.as_ref().map(mentions).unwrap_or_default();
        binders(&rule.target)
            .iter()
            .any(|name| used.contains(&word(name)))
    }

    /// With a common score, turns a score for the mover into one for all, or back.
    pub(super) fn signed(&self, score: &Sum) -> Sum {
        let int = Int::I64;
        match self.model.minimises() {
            Some([true]) => score.times(-1),
            Some([_, _]) if score.as_constant() != Some(0) && self.worth == Worth::Score => {
                Sum::of(Term::new(
                    binary(path(&ours("sign")), "*", score.code(int)),
                    int,
                ))
            }
            _ => score.clone(),
        }
    }

    pub(super) fn score(&self, score: Score<'_>, scope: &Scope<'_, '_>) -> Value {
        let parts = match score {
            Score::Formula(parts) => parts,
            Score::Written(expr) => {
                let kinds = scope
                    .rule
                    .map_or_else(|| self.kinds(None), |rule| self.target_kinds(rule));
                return self.value(expr, &kinds);
            }
        };
        // A formula is for the mover.
        match (self.worth, parts[0].as_constant()) {
            (Worth::Score | Worth::Totals, _) => {
                Value::Scores(parts.each_ref().map(|part| self.signed(&scope.sum(part))))
            }
            (_, Some(number)) => self.constant(number),
            (Worth::Wins, _) => Value::Plain(scope.sum(&parts[0]).shifted(-1).at_least_zero()),
            _ => Value::Plain(scope.sum(&parts[0]).code(Int::I8)),
        }
    }

    /// A terminal value, the value of `end`, or a gain.
    pub(super) fn value(&self, expr: Option<&Expr>, kinds: &Kinds) -> Value {
        let score = |expr: &Expr| self.exact(expr, Context::of(kinds), Int::I64);
        let Some(expr) = expr.map(bare).filter(|_| self.worth != Worth::Nimber) else {
            return self.constant(self.model.goal.default_score);
        };
        let is_pair = |it: &Expr| {
            matches!(it, Expr::Tuple(_)) || matches!(kinds.of(it), Kind::Data(Layout::Tuple(_)))
        };
        match (self.worth, expr) {
            (Worth::Wins | Worth::Outcome, _) => {
                Value::Plain(self.code(&with_results(expr, |it| self.outcome(it, kinds))))
            }
            (Worth::Totals, Expr::Tuple(pair)) if pair.elems.len() == 2 => {
                Value::Scores([0, 1].map(|at| score(&pair.elems[at])))
            }
            (Worth::Totals, Expr::If(_) | Expr::Match(_) | Expr::Block(_))
                if results_of(expr).iter().any(is_pair) =>
            {
                let kinds = kinds.clone().inside(&Target::Next(expr.clone()));
                Value::Plain(self.code(&with_results(expr, |it| {
                    self.value_code(&self.value(Some(it), &kinds))
                })))
            }
            (Worth::Totals, _) if is_pair(expr) => {
                let pair = operand(expr);
                Value::Scores([score(&parse_quote!(#pair.0)), score(&parse_quote!(#pair.1))])
            }
            _ => Value::Scores([score(expr), Sum::default()]),
        }
    }

    /// The value that the analysis counts as `number`.
    pub(super) fn constant(&self, number: i128) -> Value {
        let wins = number > 0;
        match self.worth {
            Worth::Wins => Value::Plain(parse_quote!(#wins)),
            Worth::Outcome | Worth::Nimber => Value::Plain(integer(number)),
            Worth::Score | Worth::Totals => Value::Scores([Sum::constant(number), Sum::default()]),
        }
    }

    /// An expression that gives an `Outcome`, and is no `if` or `match`.
    fn outcome(&self, expr: &Expr, kinds: &Kinds) -> Expr {
        if let Some(number) = named_outcome(expr) {
            return self.value_code(&self.constant(number));
        }
        match (expr, converted(expr)) {
            (Expr::Unary(not), _) if matches!(not.op, UnOp::Not(_)) => {
                let inner = with_results(&not.expr, |it| self.outcome(it, kinds));
                opposite(&inner, self.worth == Worth::Wins)
            }
            (_, Some(test)) if self.worth == Worth::Wins => test.clone(),
            (_, Some(test)) if kinds.of(test) == Kind::Data(Layout::Bool) => {
                parse_quote!(if #test { 1 } else { -1 })
            }
            (_, Some(order @ Expr::MethodCall(call))) if call.method == "cmp" => {
                cast(order, Int::I8)
            }
            (_, Some(inner)) => parse_quote!(__gd::Outcome::from(#inner) as i8),
            _ => cast(expr, Int::I8),
        }
    }

    pub(super) fn value_code(&self, value: &Value) -> Expr {
        match value {
            Value::Plain(code) => code.clone(),
            Value::Scores(scores) => {
                let [mover, opponent] = scores.each_ref().map(|it| it.code(Int::I64));
                if self.worth == Worth::Totals {
                    parse_quote!((#mover, #opponent))
                } else {
                    mover
                }
            }
        }
    }

    /// The two scores of a value that is a margin or a pair.
    pub(super) fn scores(&self, value: Value) -> [Sum; 2] {
        let score = |code: Expr| Sum::of(Term::new(code, Int::I64));
        match value {
            Value::Scores(scores) => scores,
            Value::Plain(code) if self.worth == Worth::Totals => {
                let pair = operand(&code);
                [score(parse_quote!(#pair.0)), score(parse_quote!(#pair.1))]
            }
            Value::Plain(code) => [score(code), Sum::default()],
        }
    }

    /// What a move with this gain yields, after some statements.
    fn yields(
        &self,
        gain: &[Sum; 2],
        then: Then<'_>,
        scope: &Scope<'_, '_>,
    ) -> (TokenStream, Value) {
        let (mine, theirs) = (ours("mine"), ours("theirs"));
        let named = |name: &Ident| Sum::of(Term::new(path(name), Int::I64));
        let (before, rest) = match (self.worth, then) {
            (Worth::Wins | Worth::Outcome, Then::Pass(next)) => {
                return (
                    quote!(),
                    Value::Plain(opposite(&next, self.worth == Worth::Wins)),
                );
            }
            (
                Worth::Wins | Worth::Outcome | Worth::Nimber,
                Then::Pass(next) | Then::Again(next),
            ) => {
                return (quote!(), Value::Plain(next));
            }
            (Worth::Wins | Worth::Outcome | Worth::Nimber, Then::End(value)) => {
                return (quote!(), self.score(value, scope));
            }
            (_, Then::End(value)) => (quote!(), self.scores(self.score(value, scope))),
            (Worth::Totals, Then::Pass(next)) => (
                quote!(let (#theirs, #mine) = #next;),
                [named(&mine), named(&theirs)],
            ),
            (Worth::Totals, Then::Again(next)) => (
                quote!(let (#mine, #theirs) = #next;),
                [named(&mine), named(&theirs)],
            ),
            // A common score is the same for both players.
            (_, Then::Pass(next)) if self.model.minimises().is_none() => (
                quote!(),
                self.scores(Value::Plain(next)).map(|it| it.times(-1)),
            ),
            (_, Then::Pass(next) | Then::Again(next)) => {
                (quote!(), self.scores(Value::Plain(next)))
            }
        };
        (
            before,
            Value::Scores([0, 1].map(|side| gain[side].plus(1, &rest[side]))),
        )
    }
}
