//! The values of positions in Rust's own types, what a move yields, and how the moves of a position combine.

use super::Writer;
use super::exact::Context;
use super::expressions::{
    binary, cast, integer, operand, opposite, ours, path, results_of, suffixed, tail, with_results,
};
use super::kinds::{Kind, Kinds};
use super::sum::{Sum, Term};
use crate::check::model::Model;
use crate::check::outcomes::score;
use crate::check::types::{Int, Layout};
use crate::goals::{Ending, Goal};
use crate::shape::{bare, word};
use crate::show::show;
use crate::syntax::tree::Target;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, UnOp, parse_quote};

/// What a move yields gets a `let` of its own if it is longer than this, as rustfmt would spread the call over lines.
const LONGEST_ARGUMENT: usize = 52;

/// The type of a position's value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Worth {
    /// Whether the mover wins.
    Wins,
    /// 1, 0 or -1, in a game that may be drawn.
    Outcome,
    Score,
    Totals,
    Nimber,
}

/// How the moves of a position combine.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    /// `wins |= ..`
    Any,
    /// `let left = ..; let right = ..; left.max(right)`, where every move always exists.
    Named,
    /// `best = best.max(Some(..))`
    Best,
    /// `options.push(..)`, where the best is not the greatest.
    Listed,
    /// `seen.insert(..)`
    Mex,
}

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

/// What `Outcome::from` or `into` is given, if `expr` is a call of either.
fn converted(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(call) if show(&call.func).ends_with("Outcome::from") => {
            call.args.first().map(bare)
        }
        Expr::MethodCall(call) if call.method == "into" => Some(bare(&call.receiver)),
        _ => None,
    }
}

/// The number of an outcome that is named.
fn named_outcome(expr: &Expr) -> Option<i128> {
    let text = show(expr);
    let mut variants = ["Outcome::Lose", "Outcome::Draw", "Outcome::Win"]
        .into_iter()
        .zip(-1..);
    let variant = variants.find(|it| matches!(expr, Expr::Path(_)) && text.ends_with(it.0));
    score(expr).or(variant.map(|it| it.1))
}

/// Whether `expr` plainly is a win or a loss.
fn is_decided(expr: &Expr, kinds: &Kinds) -> bool {
    results_of(expr).iter().all(|result| match result {
        Expr::Unary(unary) => is_decided(&unary.expr, kinds),
        result => {
            named_outcome(result).is_some_and(|it| it != 0)
                || converted(result).is_some_and(|it| kinds.of(it) == Kind::Data(Layout::Bool))
        }
    })
}

impl Worth {
    pub(super) fn of(model: &Model, kinds: &dyn Fn(Option<usize>) -> Kinds) -> Self {
        let terminals = model.terminals.iter().chain(&model.stuck);
        let mut terminals = terminals.flat_map(|it| &it.value);
        let ends_decide = model.moves.iter().enumerate().all(|(index, rule)| {
            let is_decided = |target: &&Target| match target {
                Target::End(_, value) => {
                    is_decided(value, &kinds(Some(index)).inside(&rule.target))
                }
                _ => true,
            };
            rule.target.descendants().iter().all(is_decided)
        });
        match model.goal.ending {
            Ending::Outcome
                if model.forever.is_none()
                    && ends_decide
                    && terminals.all(|it| is_decided(it, &kinds(None))) =>
            {
                Self::Wins
            }
            Ending::Outcome => Self::Outcome,
            Ending::Score => Self::Score,
            Ending::Pair => Self::Totals,
            Ending::Fixed => Self::Nimber,
        }
    }

    pub(super) fn ty(self) -> TokenStream {
        match self {
            Self::Wins => quote!(bool),
            Self::Outcome => quote!(i8),
            Self::Score => quote!(i64),
            Self::Totals => quote!((i64, i64)),
            Self::Nimber => quote!(u32),
        }
    }

    /// What a table holds before it is filled.
    pub(super) fn blank(self) -> Expr {
        match self {
            Self::Wins => parse_quote!(false),
            Self::Outcome => suffixed(0, Int::I8),
            Self::Score => suffixed(0, Int::I64),
            Self::Totals => parse_quote!((0_i64, 0_i64)),
            Self::Nimber => suffixed(0, Int::U32),
        }
    }

    pub(super) fn meaning(self, model: &Model) -> &'static str {
        match self {
            Self::Wins => "Whether the player to move wins.",
            Self::Outcome => "1 if the player to move wins, 0 for a draw, and -1 for a loss.",
            Self::Score if model.minimises().is_some() => "The score that best play comes to.",
            Self::Score => "How far ahead the player to move finishes.",
            Self::Totals => "What the player to move scores, and what the opponent does.",
            Self::Nimber => "The Grundy value, which is 0 where the player to move loses.",
        }
    }
}

impl Fold {
    /// `has_shortcuts` if the moves are not all run as written, one after another.
    pub(super) fn of(
        model: &Model,
        worth: Worth,
        has_shortcuts: bool,
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Self {
        let is_named = |(index, rule): (usize, &crate::check::model::Move)| {
            let is_free = |name: &Ident| {
                !is_taken(&word(name))
                    && model.moves[..index]
                        .iter()
                        .all(|it| it.name.as_ref() != Some(name))
            };
            let always_exists = matches!(&rule.target, Target::Next(next) | Target::Again(_, next) if !crate::shape::diverges(next));
            always_exists && rule.qualifiers.is_empty() && rule.name.as_ref().is_some_and(is_free)
        };
        match worth {
            Worth::Nimber => Self::Mex,
            Worth::Wins if model.stuck.is_none() => Self::Any,
            Worth::Totals => Self::Listed,
            _ if model.minimises().is_some_and(|it| it.contains(&true)) => Self::Listed,
            _ if model.goal == Goal::Margin
                && !has_shortcuts
                && model.moves.len() > 1
                && model.moves.iter().enumerate().all(is_named) =>
            {
                Self::Named
            }
            _ => Self::Best,
        }
    }

    /// The variable that gathers the moves, and its value before the first. That has the type `worth` if no move may give it one.
    pub(super) fn start(self, worth: Option<Worth>) -> Option<(Ident, Expr)> {
        let ty = worth.map(Worth::ty).into_iter();
        Some(match self {
            Self::Any => (ours("wins"), parse_quote!(false)),
            Self::Named => return None,
            Self::Best => (ours("best"), parse_quote!(None)),
            Self::Listed => (ours("options"), parse_quote!(Vec #(::<#ty>)* ::new())),
            Self::Mex => (ours("seen"), parse_quote!(HashSet #(::<#ty>)* ::new())),
        })
    }
}

impl Writer<'_, '_> {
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
