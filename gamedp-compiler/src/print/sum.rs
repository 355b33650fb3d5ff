//! Sums of terms with known types, with as few casts as a person would write. Every formula is printed as one.
//!
//! With a runtime all the terms have one wide type. In a listing each keeps its own, so `n - k + 1` is printed as
//! `n + 1 - k`, which an unsigned type holds at every stage, and `n - k >= 0` as `k <= n`.

use super::expressions::{binary, cast, integer, operand, opposite, suffixed};
use super::tokens::primitive;
use crate::check::types::Int;
use crate::show::show;
use proc_macro2::{Ident, Span};
use syn::{Expr, parse_quote};

/// What is known of the type of a term.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ty {
    Int(Int),
    /// An unsigned input, which may stand for "no limit" and so be past every signed number.
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    Vast(Int),
    /// A `bool`.
    Flag,
    /// Only that the value is not negative.
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    Natural,
    Unknown,
}

impl Ty {
    pub(super) fn int(self) -> Option<Int> {
        match self {
            Self::Int(int) | Self::Vast(int) => Some(int),
            _ => None,
        }
    }

    fn is_unsigned(self) -> bool {
        self.int().map_or(self != Self::Unknown, |int| !int.signed)
    }
}

#[derive(Clone)]
pub(super) struct Term {
    pub code: Expr,
    pub ty: Ty,
    /// Whether rustc knows its type where it stands, as it must to find a method.
    pub is_typed: bool,
}

impl Term {
    pub(super) fn new(code: Expr, int: Int) -> Self {
        Self {
            code,
            ty: Ty::Int(int),
            is_typed: true,
        }
    }

    pub(super) fn converted(&self, int: Int) -> Self {
        let (code, name) = (&self.code, primitive(int));
        match self.ty {
            ty if ty.int() == Some(int) => self.clone(),
            Ty::Vast(_) if int == Int::I64 => {
                Self::new(parse_quote!(#name::try_from(#code).unwrap()), int)
            }
            _ => Self::new(cast(code, int), int),
        }
    }

    /// `self.method(other)`, where both have the type `int`.
    pub(super) fn call(&self, method: &str, other: &Self, int: Int) -> Self {
        if !self.is_typed && other.is_typed && matches!(method, "min" | "max") {
            return other.call(method, self, int);
        }
        let (method, name) = (Ident::new(method, Span::call_site()), primitive(int));
        let (receiver, code, other) = (operand(&self.code), &self.code, &other.code);
        let code = match self.is_typed {
            true => parse_quote!(#receiver.#method(#other)),
            false => parse_quote!(#name::#method(#code, #other)),
        };
        Self::new(code, int)
    }

    /// `self operator other`, which has the type of `self`.
    pub(super) fn operate(&self, operator: &str, other: &Self) -> Self {
        Self {
            code: binary(self.code.clone(), operator, other.code.clone()),
            ty: self.ty.int().map_or(self.ty, Ty::Int),
            is_typed: self.is_typed || other.is_typed && operator != "<<",
        }
    }
}

/// Multiples of terms, and a constant.
#[derive(Clone, Default)]
pub(super) struct Sum {
    /// In the order in which they were added, with no zero factor.
    pub terms: Vec<(i128, Term)>,
    pub constant: i128,
}

impl Sum {
    pub(super) fn constant(constant: i128) -> Self {
        Self {
            terms: Vec::new(),
            constant,
        }
    }

    pub(super) fn of(term: Term) -> Self {
        Self {
            terms: vec![(1, term)],
            constant: 0,
        }
    }

    /// `self + factor * other`.
    pub(super) fn plus(&self, factor: i128, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for (own, term) in &other.terms {
            let added = own.saturating_mul(factor);
            match terms
                .iter_mut()
                .find(|it| show(&it.1.code) == show(&term.code))
            {
                Some(known) => known.0 = known.0.saturating_add(added),
                None => terms.push((added, term.clone())),
            }
        }
        terms.retain(|it| it.0 != 0);
        let constant = self
            .constant
            .saturating_add(other.constant.saturating_mul(factor));
        Self { terms, constant }
    }

    pub(super) fn times(&self, factor: i128) -> Self {
        let terms = self.terms.iter().filter(|_| factor != 0);
        Self {
            terms: terms
                .map(|(own, term)| (own.saturating_mul(factor), term.clone()))
                .collect(),
            constant: self.constant.saturating_mul(factor),
        }
    }

    /// `self + other`, where no terms cancel.
    pub(super) fn beside(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        self.constant = self.constant.saturating_add(other.constant);
        self
    }

    pub(super) fn shifted(&self, by: i128) -> Self {
        self.plus(by, &Self::constant(1))
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(super) fn as_term(&self) -> Option<&Term> {
        match (&self.terms[..], self.constant) {
            ([(1, only)], 0) => Some(only),
            _ => None,
        }
    }

    /// The terms of all of `values` and their largest constant, which needs a type that holds each of them.
    pub(super) fn of_all<'s>(values: impl IntoIterator<Item = &'s Self>) -> Self {
        values.into_iter().fold(Self::default(), |all, value| Self {
            constant: all.constant.max(value.constant.saturating_abs()),
            terms: [all.terms, value.terms.clone()].concat(),
        })
    }

    /// What is added, and what is taken away.
    fn sides(&self) -> [Self; 2] {
        [1, -1].map(|sign| {
            let mut side = self.times(sign);
            side.terms.retain(|it| it.0 > 0);
            side.constant = side.constant.max(0);
            side
        })
    }

    pub(super) fn is_unsigned(&self) -> bool {
        self.terms.iter().all(|it| it.1.ty.is_unsigned())
    }

    /// Whether its types and signs alone show that it is not negative.
    pub(super) fn is_natural(&self) -> bool {
        self.is_unsigned() && self.sides()[1].as_constant() == Some(0)
    }

    /// Whether it computes nothing.
    pub(super) fn is_simple(&self) -> bool {
        self.terms.is_empty() || self.as_term().is_some()
    }

    /// Whether `int` holds each number that is written in it.
    fn has_numbers_of(&self, int: Int) -> bool {
        let mut numbers = self.terms.iter().map(|it| it.0).chain([self.constant]);
        numbers.all(|number| int.bits > 64 || number.saturating_abs() <= int.max())
    }

    /// The type that its terms share, or else a wide one, which is `wanted` if that will do.
    pub(super) fn own_type(&self, may_be_negative: bool, wanted: Option<Int>) -> Int {
        let signed = may_be_negative || !self.is_unsigned();
        let ints: Vec<Int> = self.terms.iter().filter_map(|it| it.1.ty.int()).collect();
        let is_shared = |int: &&Int| {
            let is_roomy = int.bits >= 32 && self.terms.iter().all(|it| it.1.ty != Ty::Unknown);
            let needs_no_room =
                ints.len() == self.terms.len() && self.sides().iter().all(Self::is_simple);
            ints.iter().all(|other| other == *int)
                && int.signed == signed
                && self.has_numbers_of(**int)
                && (is_roomy || needs_no_room)
        };
        if let Some(&shared) = ints.first().filter(is_shared) {
            return shared;
        }
        let is_huge = ints.iter().chain(&wanted).any(|int| int.bits > 64)
            || !self.has_numbers_of(if signed { Int::I64 } else { Int::U64 });
        match (is_huge, signed) {
            (true, true) => Int::I128,
            (true, false) => Int::U128,
            (false, true) => Int::I64,
            (false, false)
                if wanted == Some(Int::U64)
                    || wanted != Some(Int::USIZE) && ints.contains(&Int::U64) =>
            {
                Int::U64
            }
            (false, false) => Int::USIZE,
        }
    }

    /// The sum with every term in the type `int`, and all that is added first.
    pub(super) fn within(&self, int: Int) -> Term {
        let number = |value: i128| Term {
            is_typed: false,
            ..Term::new(integer(value), int)
        };
        let multiple = |factor: i128, term: &Term| match factor {
            1 => term.converted(int),
            _ => number(factor).operate("*", &term.converted(int)),
        };
        let mut parts: Vec<(bool, Term)> = Vec::new();
        for (side, is_taken) in self.sides().iter().zip([false, true]) {
            parts.extend(
                side.terms
                    .iter()
                    .map(|(factor, term)| (is_taken, multiple(*factor, term))),
            );
            parts.extend((side.constant > 0).then(|| (is_taken, number(side.constant))));
        }

        // A signed type needs no such care, and keeps the order in which the terms came.
        if int.signed {
            let terms = self
                .terms
                .iter()
                .map(|(factor, term)| (*factor < 0, multiple(factor.saturating_abs(), term)));
            parts = terms
                .chain(
                    (self.constant != 0)
                        .then(|| (self.constant < 0, number(self.constant.saturating_abs()))),
                )
                .collect();
            let first = parts.iter().position(|it| !it.0).map(|at| parts.remove(at));
            parts.splice(..0, first);
        }

        let mut parts = parts.into_iter();
        let first = match parts.next() {
            None => number(0),
            Some((false, first)) => first,
            Some((true, first)) => Term {
                code: opposite(&first.code, false),
                ..first
            },
        };
        parts.fold(first, |sum, (is_taken, part)| {
            sum.operate(if is_taken { "-" } else { "+" }, &part)
        })
    }

    /// Its value, which the type `wanted` has to hold.
    pub(super) fn term(&self, wanted: Int) -> Term {
        let [added, taken] = self.sides().map(|side| side.as_constant() != Some(0));
        let is_wanted = self.terms.iter().all(|it| it.1.ty.int() == Some(wanted));
        if self.is_simple() || is_wanted && !taken && self.has_numbers_of(wanted) {
            return self.within(wanted);
        }
        let own = self.own_type(wanted.signed || !added, Some(wanted));
        let int = match own {
            _ if own == wanted => own,
            _ if wanted.signed && wanted.bits > own.bits.max(32) => wanted,
            _ if own.bits < 32 && own.signed => Int::I64,
            _ => own,
        };
        self.within(int).converted(wanted)
    }

    #[cfg(feature = "plain")]
    pub(super) fn code(&self, wanted: Int) -> Expr {
        self.term(wanted).code
    }

    /// Its value, or zero if that is greater, in the unsigned type `wanted`.
    pub(super) fn or_zero(&self, wanted: Int) -> Term {
        let [added, taken] = self.sides();
        if self.is_natural() {
            return self.term(wanted);
        } else if self.is_unsigned() && added.as_constant() == Some(0) {
            return added.term(wanted);
        }
        let int = self.own_type(false, Some(wanted));
        let value = match self.is_unsigned() {
            true => added
                .within(int)
                .call("saturating_sub", &taken.within(int), int),
            false => self
                .within(int)
                .call("max", &Self::default().within(int), int),
        };
        value.converted(wanted)
    }

    /// The test that it is at least zero, or with `==` or `!=` that it is zero or not.
    pub(super) fn test(&self, relation: &str) -> Expr {
        let is_strict = relation == "<=" && self.constant == -1;
        let moved = self.shifted(is_strict.into());
        if let [
            (
                factor @ (1 | -1),
                Term {
                    code, ty: Ty::Flag, ..
                },
            ),
        ] = &self.terms[..]
        {
            let holds = |value: i128| match relation {
                "<=" => value >= 0,
                relation => (value == 0) == (relation == "=="),
            };
            match [holds(self.constant), holds(self.constant + factor)] {
                [false, true] => return code.clone(),
                [true, false] => return opposite(code, true),
                _ => {}
            }
        }

        let int = moved.own_type(false, None);
        let [more, less] = moved.sides();
        let is_turned = less.terms.is_empty();
        let [more, less] = [more, less].map(|side| side.within(int).code);
        match (relation, is_turned) {
            ("<=", true) => binary(more, if is_strict { ">" } else { ">=" }, less),
            ("<=", false) => binary(less, if is_strict { "<" } else { "<=" }, more),
            (_, true) => binary(more, relation, less),
            (_, false) => binary(less, relation, more),
        }
    }

    pub(super) fn at_least_zero(&self) -> Expr {
        self.test("<=")
    }
}

/// A type in which all of `values` can be worked out, and which suits `wanted`.
pub(super) fn shared_type(values: &[&Sum], wanted: Int) -> Int {
    let are_natural = values.iter().all(|value| value.is_natural());
    let all = Sum::of_all(values.iter().copied());
    let is_narrower = all
        .terms
        .iter()
        .all(|it| it.1.ty.int().is_none_or(|int| int.bits <= wanted.bits));
    match all.own_type(!are_natural, Some(wanted)) {
        _ if wanted.bits >= 32 && is_narrower && (wanted.signed || are_natural) => wanted,
        own if own.bits >= 32 => own,
        own if own.signed => Int::I64,
        _ => Int::USIZE,
    }
}

/// `value << by`. A literal gets its type, since a shift takes none from its use.
pub(super) fn shift(value: &Sum, by: &Sum, wanted: Int) -> Term {
    let int = shared_type(&[value], wanted);
    let value = match value.as_constant() {
        Some(number) => Term::new(suffixed(number, int), int),
        None => value.term(int),
    };
    let by = match by.as_term() {
        Some(term) => term.clone(),
        None => by.term(by.own_type(false, None)),
    };
    value.operate(
        "<<",
        &Term {
            code: operand(&by.code),
            ..by
        },
    )
}
