//! Linear expressions over symbols, and conditions made of them.

use std::ops::{Add, Mul, Neg, Sub};

/// An index into the table of symbols. The state variables come first, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sym(pub usize);

/// A sum of multiples of symbols and a constant. As a constraint, it means "at least zero".
///
/// The arithmetic saturates. Whoever builds one from the user's numbers checks [`Affine::is_small`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Affine {
    /// Sorted by symbol, with no zero factor.
    pub terms: Vec<(Sym, i128)>,
    pub constant: i128,
}

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 {
        a.saturating_abs()
    } else {
        gcd(b, a % b)
    }
}

impl Affine {
    pub fn constant(constant: i128) -> Self {
        Self {
            terms: Vec::new(),
            constant,
        }
    }

    pub fn of(sym: Sym) -> Self {
        Self {
            terms: vec![(sym, 1)],
            constant: 0,
        }
    }

    /// The sum of `values` with these factors.
    pub fn combine(factors: &[i128], values: &[Self]) -> Self {
        factors
            .iter()
            .zip(values)
            .fold(Self::default(), |sum, (&factor, value)| {
                sum.plus(factor, value)
            })
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn factor(&self, sym: Sym) -> i128 {
        self.terms
            .iter()
            .find(|term| term.0 == sym)
            .map_or(0, |term| term.1)
    }

    pub fn syms(&self) -> impl Iterator<Item = Sym> + '_ {
        self.terms.iter().map(|term| term.0)
    }

    /// Each factor with its symbol, as people write a sum: added terms first, and the constant last.
    pub fn written_terms(&self) -> Vec<(i128, Option<Sym>)> {
        let terms = self.terms.iter().map(|&(sym, factor)| (factor, Some(sym)));
        let mut terms: Vec<(i128, Option<Sym>)> = terms.collect();
        terms.sort_by_key(|term| term.0 < 0);
        terms.extend((self.constant != 0 || terms.is_empty()).then_some((self.constant, None)));
        terms
    }

    /// Whether the numbers are small enough that generated code can evaluate it in an `i128`: 32
    /// terms, each a 31-bit factor times a 64-bit value, stay below 2^100.
    pub fn is_small(&self) -> bool {
        self.constant.unsigned_abs() < 1 << 70
            && self.terms.len() < 32
            && self
                .terms
                .iter()
                .all(|term| term.1.unsigned_abs() < 1 << 31)
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i128, other: &Self) -> Self {
        let mut terms = self.terms.clone();
        for &(sym, coefficient) in other.terms.iter().filter(|_| factor != 0) {
            let added = coefficient.saturating_mul(factor);
            match terms.binary_search_by_key(&sym, |term| term.0) {
                Ok(index) if terms[index].1.saturating_add(added) == 0 => drop(terms.remove(index)),
                Ok(index) => terms[index].1 = terms[index].1.saturating_add(added),
                Err(index) => terms.insert(index, (sym, added)),
            }
        }
        Self {
            terms,
            constant: self
                .constant
                .saturating_add(other.constant.saturating_mul(factor)),
        }
    }

    /// The terms whose symbols pass the test, without the constant.
    pub fn part(&self, keep: impl Fn(Sym) -> bool) -> Self {
        Self {
            terms: self
                .terms
                .iter()
                .copied()
                .filter(|term| keep(term.0))
                .collect(),
            constant: 0,
        }
    }

    pub fn without(&self, sym: Sym) -> Self {
        self.part(|other| other != sym) + self.constant
    }

    pub fn replace(&self, sym: Sym, value: &Self) -> Self {
        self.without(sym).plus(self.factor(sym), value)
    }

    /// The same constraint on integers, with its factors in lowest terms.
    pub fn reduced(mut self) -> Self {
        let divisor = self
            .terms
            .iter()
            .fold(0, |divisor, term| gcd(divisor, term.1));
        if divisor > 1 {
            self.terms.iter_mut().for_each(|term| term.1 /= divisor);
            self.constant = self.constant.div_euclid(divisor);
        }
        self
    }

    /// The constraint that holds exactly where this one fails.
    pub fn opposite(&self) -> Self {
        -self + -1
    }
}

impl Add<i128> for Affine {
    type Output = Self;

    fn add(self, constant: i128) -> Self {
        Self {
            terms: self.terms,
            constant: self.constant.saturating_add(constant),
        }
    }
}

impl Add for &Affine {
    type Output = Affine;

    fn add(self, other: Self) -> Affine {
        self.plus(1, other)
    }
}

impl Sub for &Affine {
    type Output = Affine;

    fn sub(self, other: Self) -> Affine {
        self.plus(-1, other)
    }
}

impl Mul<i128> for &Affine {
    type Output = Affine;

    fn mul(self, factor: i128) -> Affine {
        Affine::default().plus(factor, self)
    }
}

impl Neg for &Affine {
    type Output = Affine;

    fn neg(self) -> Affine {
        self * -1
    }
}

/// A condition, with negation pushed into its constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Holds(Affine),
    All(Vec<Cond>),
    Any(Vec<Cond>),
}

impl Cond {
    pub const TRUE: Self = Self::All(Vec::new());
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn holds(row: Affine) -> Self {
        match row.as_constant() {
            Some(0..) => Self::TRUE,
            Some(_) => Self::FALSE,
            None => Self::Holds(row.reduced()),
        }
    }

    pub fn at_most(a: &Affine, b: &Affine) -> Self {
        Self::holds(b - a)
    }

    pub fn below(a: &Affine, b: &Affine) -> Self {
        Self::holds(b - a + -1)
    }

    pub fn equal(a: &Affine, b: &Affine) -> Self {
        Self::all([Self::at_most(a, b), Self::at_most(b, a)])
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::All(inner) => flat.extend(inner),
                part if part == Self::FALSE => return part,
                part => flat.push(part),
            }
        }
        if flat.len() == 1 {
            flat.remove(0)
        } else {
            Self::All(flat)
        }
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Any(inner) => flat.extend(inner),
                part if part == Self::TRUE => return part,
                part => flat.push(part),
            }
        }
        if flat.len() == 1 {
            flat.remove(0)
        } else {
            Self::Any(flat)
        }
    }

    pub fn not(&self) -> Self {
        match self {
            Self::Holds(row) => Self::Holds(row.opposite()),
            Self::All(parts) => Self::any(parts.iter().map(Self::not)),
            Self::Any(parts) => Self::all(parts.iter().map(Self::not)),
        }
    }

    /// Its constraint, if it is just one.
    pub fn row(&self) -> Option<&Affine> {
        match self {
            Self::Holds(row) => Some(row),
            _ => None,
        }
    }

    /// The conditions that must all hold.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            part => std::slice::from_ref(part),
        }
    }

    /// Every constraint in the condition.
    pub fn rows(&self) -> Vec<&Affine> {
        match self {
            Self::Holds(row) => vec![row],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::rows).collect(),
        }
    }

    /// The constraints, if the condition is that all of them hold.
    pub fn conjuncts(&self) -> Option<Vec<&Affine>> {
        match self {
            Self::Holds(row) => Some(vec![row]),
            Self::All(parts) => parts
                .iter()
                .map(Self::conjuncts)
                .collect::<Option<Vec<_>>>()
                .map(|rows| rows.concat()),
            Self::Any(_) => None,
        }
    }

    pub fn map(&self, change: &mut impl FnMut(&Affine) -> Self) -> Self {
        match self {
            Self::Holds(row) => change(row),
            Self::All(parts) => Self::all(
                parts
                    .iter()
                    .map(|part| part.map(change))
                    .collect::<Vec<_>>(),
            ),
            Self::Any(parts) => Self::any(
                parts
                    .iter()
                    .map(|part| part.map(change))
                    .collect::<Vec<_>>(),
            ),
        }
    }
}
