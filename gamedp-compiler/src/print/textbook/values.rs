//! What a move yields, and the statements that combine the moves of a position.

use super::exact::Context;
use super::worth::{Fold, Worth, converted, named_outcome};
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds};
use crate::check::types::{Int, Layout};
use crate::print::expressions::{
    binary, cast, integer, joined, operand, opposite, ours, path, tail, with_results,
};
use crate::print::sum::{Sum, Term};
use crate::shape::bare;
use crate::shape::results_of;
use crate::show::show;
use crate::syntax::tree::Target;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, UnOp, parse_quote};

/// What a move yields gets a `let` of its own if it is longer than this, as rustfmt would spread the call over lines.
const LONGEST_ARGUMENT: usize = 52;

#[derive(Clone)]
pub(super) enum Value {
    Plain(Expr),
    /// For the mover and for the opponent. The second counts only under `totals`.
    Scores([Sum; 2]),
}

/// What follows a move.
pub(super) enum Then {
    /// The opponent has a position with this value.
    Pass(Expr),
    /// The mover has.
    Again(Expr),
    End(Value),
}

impl Then {
    pub(super) fn position(value: Expr, is_again: bool) -> Self {
        match is_again {
            true => Self::Again(value),
            false => Self::Pass(value),
        }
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
    pub(super) fn yields(&self, gain: &[Sum; 2], then: Then) -> (TokenStream, Value) {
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
                return (quote!(), value);
            }
            (_, Then::End(value)) => (quote!(), self.scores(value)),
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

    /// Adds a move of `rule` that yields `value` to those that `place` gathers.
    pub(super) fn add(&self, place: &Expr, rule: Option<usize>, value: &Value) -> TokenStream {
        let value = self.value_code(value);
        if show(&value).replace("__gd_", "").len() > LONGEST_ARGUMENT
            && !matches!(self.fold, Fold::Any | Fold::Named)
        {
            let add = self.add(place, rule, &Value::Plain(path(&ours("option"))));
            return quote!(let __gd_option = #value; #add);
        }
        match self.fold {
            Fold::Any if show(&value) == "false" => quote!(),
            Fold::Any if show(&value) == "true" => quote!(#place = true;),
            Fold::Any if self.region().is_some() => quote!(#place |= #value;),
            // The first winning move spares the calls for the others.
            Fold::Any => {
                let either = binary(place.clone(), "||", value);
                quote!(#place = #either;)
            }
            Fold::Named => {
                let name = rule.map(|rule| &self.model.moves[rule].name);
                quote!(let #name = #value;)
            }
            Fold::Best => quote!(#place = #place.max(Some(#value));),
            Fold::Listed => quote!(#place.push(#value);),
            Fold::Mex => quote!(#place.insert(#value);),
        }
    }

    /// The value of a position whose moves `place` has gathered, after some statements. Without a move it is `stuck`.
    pub(super) fn finish(
        &self,
        place: &Expr,
        (bindings, stuck): (TokenStream, Expr),
    ) -> (TokenStream, Expr) {
        let best = ours("best");
        let or_stuck = |best: &Expr| match (
            bindings.is_empty(),
            crate::check::mentions::mentions(&stuck).is_empty(),
        ) {
            (true, true) if !crate::shape::diverges(&stuck) => {
                parse_quote!(#best.unwrap_or(#stuck))
            }
            (true, _) => parse_quote!(#best.unwrap_or_else(|| #stuck)),
            _ => {
                let stuck = tail(&stuck);
                parse_quote!(#best.unwrap_or_else(|| { #bindings #stuck }))
            }
        };
        let options = match place {
            Expr::Path(_) => quote!(#place.into_iter()),
            _ => quote!(#place.iter().copied()),
        };
        let pick = match (self.fold, self.model.minimises()) {
            (Fold::Any, _) => return (quote!(), place.clone()),
            (Fold::Best, _) => return (quote!(), or_stuck(place)),
            (Fold::Mex, _) => {
                return (
                    quote!(),
                    parse_quote!((0..).find(|__gd_value| !#place.contains(__gd_value)).unwrap()),
                );
            }
            (Fold::Named, _) => {
                let mut names = self.model.moves.iter().flat_map(|rule| &rule.name);
                let first = names.next();
                return (quote!(), parse_quote!(#first #(.max(#names))*));
            }
            (_, Some([_])) => return (quote!(), or_stuck(&parse_quote!(#options.min()))),
            (_, Some([_, is_second_low])) => {
                let (turn, [second, first]) = (
                    self.turn(),
                    if *is_second_low {
                        [quote!(min), quote!(max)]
                    } else {
                        [quote!(max), quote!(min)]
                    },
                );
                quote!(if #turn { #options.#second() } else { #options.#first() })
            }
            _ => quote!(#options.max_by_key(|&(__gd_mine, __gd_theirs)| (__gd_mine, -__gd_theirs))),
        };
        (quote!(let #best = #pick;), or_stuck(&path(&best)))
    }
}
