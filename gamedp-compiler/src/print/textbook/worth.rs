//! The type of a position's value in Rust's own types, and the variable in which its moves combine.

use crate::analyze::kinds::{Kind, Kinds};
use crate::check::model::Model;
use crate::check::outcomes::score;
use crate::check::types::{Int, Layout};
use crate::goals::{Ending, Goal};
use crate::print::expressions::{ours, suffixed};
use crate::shape::{bare, results_of, word};
use crate::show::show;
use crate::syntax::tree::Target;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote};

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

/// What `Outcome::from` or `into` is given, if `expr` is a call of either.
pub(super) fn converted(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(call) if show(&call.func).ends_with("Outcome::from") => {
            call.args.first().map(bare)
        }
        Expr::MethodCall(call) if call.method == "into" => Some(bare(&call.receiver)),
        _ => None,
    }
}

/// The number of an outcome that is named.
pub(super) fn named_outcome(expr: &Expr) -> Option<i128> {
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
    /// With passes, the moves are not all run as written, one after another.
    pub(super) fn of(
        model: &Model,
        worth: Worth,
        has_passes: bool,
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
                && !has_passes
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
