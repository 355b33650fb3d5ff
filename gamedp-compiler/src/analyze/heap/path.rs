//! One way through a move of a one-heap game.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::Membership;
use crate::analyze::trace::Names;
use crate::check::types::Int;
use crate::syntax::tree::Binding;
use std::rc::Rc;
use syn::Expr;

/// One trace, as a program that reports it.
pub struct MovePath {
    pub rule: Option<usize>,
    /// The loops that stay symbols: each one's variable, and its index among the move's qualifiers.
    pub free: Vec<(Sym, usize)>,
    pub ops: Vec<Op>,
    pub cases: Vec<(Cond, Effect)>,
    /// Whether one of the loops that are run has no end but the heap.
    pub grows: bool,
}

pub enum Op {
    /// A loop to run. With `open`, its range is run without its end.
    Repeat {
        binding: Rc<Binding>,
        qualifier: usize,
        sym: Sym,
        open: bool,
        names: Names,
    },
    Bind(Rc<Binding>, Names),
    /// Code to run where the condition can hold.
    Eval(Sym, Cond),
    /// Code that varies, and runs where the condition holds. The rest is done for each interval on
    /// which it is constant.
    Pieces(Sym, Cond, Pieces),
    /// What follows depends on the heap's remainder by this.
    Modulus(Affine),
    /// Code that is never run, but may decide the types of the names in it.
    Unused(Rc<Expr>),
    Keep(Cond),
    While(Cond),
    Fault(Cond),
}

pub enum Pieces {
    Members(Rc<Membership>),
    /// It is run for each value of this loop variable, which has this type.
    Table(Sym, Int),
}

pub enum Effect {
    Over(Affine),
    Stuck(Affine),
    End(Affine),
    Next(Affine),
    Again(Affine),
    Split(Affine, Affine),
    /// A score or another variable depends on the heap, as this text says. With the flag, that
    /// matters only where there is no move.
    Varies(String, bool),
}

impl Op {
    /// The condition, if it is a guard.
    pub fn kept(&self) -> Option<&Cond> {
        match self {
            Self::Keep(cond) => Some(cond),
            _ => None,
        }
    }

    /// Whether the two ways that have these steps can share them.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Repeat { sym: a, .. }, Self::Repeat { sym: b, .. }) => a == b,
            (Self::Bind(a, _), Self::Bind(b, _)) => Rc::ptr_eq(a, b),
            (Self::Unused(a), Self::Unused(b)) => Rc::ptr_eq(a, b),
            (Self::Eval(a, a_path), Self::Eval(b, b_path))
            | (Self::Pieces(a, a_path, _), Self::Pieces(b, b_path, _)) => {
                a == b && a_path == b_path
            }
            (Self::Modulus(a), Self::Modulus(b)) => a == b,
            (Self::Keep(a), Self::Keep(b))
            | (Self::While(a), Self::While(b))
            | (Self::Fault(a), Self::Fault(b)) => a == b,
            _ => false,
        }
    }
}

impl MovePath {
    pub(super) fn splits(&self) -> bool {
        self.cases
            .iter()
            .any(|case| matches!(case.1, Effect::Split(..)))
    }

    /// Whether it leaves one heap, chosen by a loop that stays a symbol.
    pub fn is_span(&self) -> bool {
        let chosen = |heap: &Affine| self.free.iter().any(|free| heap.factor(free.0) != 0);
        self.cases
            .iter()
            .any(|case| matches!(&case.1, Effect::Next(heap) | Effect::Again(heap) if chosen(heap)))
    }
}

impl Effect {
    pub fn values(&self) -> Vec<&Affine> {
        match self {
            Self::Over(value)
            | Self::Stuck(value)
            | Self::End(value)
            | Self::Next(value)
            | Self::Again(value) => vec![value],
            Self::Split(left, right) => vec![left, right],
            Self::Varies(..) => Vec::new(),
        }
    }
}
