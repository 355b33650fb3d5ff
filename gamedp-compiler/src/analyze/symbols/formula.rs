//! Quantities that are not linear, but that generated code can compute.

use crate::analyze::affine::{Affine, Cond};
use crate::check::types::Int;

/// A quantity that generated code can compute from others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Formula {
    /// An input or a `let` above `state`, by index.
    Field(usize),
    Len(Place),
    Load(Place),
    /// The sum of a field's first elements.
    Prefix(usize, Affine),
    Min(Affine, Affine),
    Max(Affine, Affine),
    Select(Cond, Affine, Affine),
    Product(Affine, Affine),
    /// Rounded down.
    Quotient(Affine, i128),
    /// Of a number that is not negative. Only the passes of a table have it.
    Remainder(Affine, Affine),
    Root(Affine),
    PowerOfTwo(Affine),
    /// What `as` makes of a value.
    Wrapped(Affine, Int),
    /// The greatest value of a state variable's declared range, times a sign.
    Hull(usize, i128),
}

/// A part of a field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub field: usize,
    pub path: Vec<Access>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Access {
    Index(Affine),
    /// Of a tuple.
    Member(usize),
    /// Of a text.
    Bytes,
}

impl Place {
    pub fn of(field: usize) -> Self {
        Self {
            field,
            path: Vec::new(),
        }
    }

    pub fn then(mut self, access: Access) -> Self {
        self.path.push(access);
        self
    }

    pub fn indices(&self) -> impl Iterator<Item = &Affine> {
        self.path.iter().filter_map(|access| match access {
            Access::Index(index) => Some(index),
            _ => None,
        })
    }

    fn map(&self, change: &mut impl FnMut(&Affine) -> Affine) -> Self {
        let path = self.path.iter().map(|access| match access {
            Access::Index(index) => Access::Index(change(index)),
            access => access.clone(),
        });
        Self {
            field: self.field,
            path: path.collect(),
        }
    }
}

impl Formula {
    pub fn operands(&self) -> Vec<&Affine> {
        match self {
            Self::Field(_) | Self::Hull(..) => Vec::new(),
            Self::Len(place) | Self::Load(place) => place.indices().collect(),
            Self::Prefix(_, a) | Self::Quotient(a, _) | Self::Root(a) | Self::PowerOfTwo(a) => {
                vec![a]
            }
            Self::Wrapped(a, _) => vec![a],
            Self::Min(a, b) | Self::Max(a, b) | Self::Product(a, b) | Self::Remainder(a, b) => {
                vec![a, b]
            }
            Self::Select(cond, a, b) => [cond.rows(), vec![a, b]].concat(),
        }
    }

    /// The same formula over changed operands.
    pub fn map(&self, change: &mut impl FnMut(&Affine) -> Affine) -> Self {
        match self {
            Self::Field(_) | Self::Hull(..) => self.clone(),
            Self::Len(place) => Self::Len(place.map(change)),
            Self::Load(place) => Self::Load(place.map(change)),
            Self::Prefix(field, a) => Self::Prefix(*field, change(a)),
            Self::Quotient(a, by) => Self::Quotient(change(a), *by),
            Self::Root(a) => Self::Root(change(a)),
            Self::Wrapped(a, int) => Self::Wrapped(change(a), *int),
            Self::PowerOfTwo(a) => Self::PowerOfTwo(change(a)),
            Self::Min(a, b) => Self::Min(change(a), change(b)),
            Self::Max(a, b) => Self::Max(change(a), change(b)),
            Self::Product(a, b) => Self::Product(change(a), change(b)),
            Self::Remainder(a, b) => Self::Remainder(change(a), change(b)),
            Self::Select(cond, a, b) => Self::Select(
                cond.map(&mut |row| Cond::holds(change(row))),
                change(a),
                change(b),
            ),
        }
    }

    /// Whether passes compute it in 64 bits. Any other has to follow from the inputs.
    pub fn has_machine_form(&self) -> bool {
        !matches!(
            self,
            Self::Field(_)
                | Self::Root(_)
                | Self::PowerOfTwo(_)
                | Self::Wrapped(..)
                | Self::Hull(..)
        )
    }

    /// A formula that is one of two values: the condition for the first, and both.
    pub fn cases(&self) -> Option<(Cond, &Affine, &Affine)> {
        match self {
            Self::Min(a, b) => Some((Cond::at_most(a, b), a, b)),
            Self::Max(a, b) => Some((Cond::at_most(b, a), a, b)),
            Self::Select(cond, a, b) => Some((cond.clone(), a, b)),
            _ => None,
        }
    }

    /// The value, where it is simpler than the formula.
    pub(super) fn folded(&self) -> Option<Affine> {
        if let Some((cond, a, b)) = self.cases() {
            return (cond == Cond::TRUE || a == b)
                .then(|| a.clone())
                .or_else(|| (cond == Cond::FALSE).then(|| b.clone()));
        }

        match self {
            Self::Product(a, b) => a
                .as_constant()
                .map(|a| b * a)
                .or_else(|| b.as_constant().map(|b| a * b)),
            Self::Quotient(a, by) if a.terms.iter().all(|term| term.1 % by == 0) => Some(Affine {
                terms: a
                    .terms
                    .iter()
                    .map(|&(sym, factor)| (sym, factor / by))
                    .collect(),
                constant: a.constant.div_euclid(*by),
            }),
            Self::Root(a) => a.as_constant().map(|a| Affine::constant(a.max(0).isqrt())),
            Self::PowerOfTwo(a) => a
                .as_constant()
                .filter(|a| (0..100).contains(a))
                .map(|a| Affine::constant(1 << a)),
            Self::Prefix(_, a) if a.as_constant() == Some(0) => Some(Affine::default()),
            _ => None,
        }
    }

    /// Rows that are at least zero when `result` is the formula's value.
    pub(super) fn facts(&self, result: &Affine) -> Vec<Affine> {
        match self {
            Self::Len(_) => vec![result.clone()],
            Self::Min(a, b) => vec![a - result, b - result],
            Self::Max(a, b) => vec![result - a, result - b],
            Self::Product(a, b) if a == b => vec![result - a, result + a, result.plus(-2, a) + 1],
            Self::Quotient(a, by) => {
                vec![a.plus(-by, result), (result * *by).plus(-1, a) + (by - 1)]
            }
            Self::Root(_) => vec![result.clone()],
            Self::PowerOfTwo(a) => vec![result.clone() + -1, result - a + -1],
            _ => Vec::new(),
        }
    }
}
