//! The quantities that linear expressions are made of.

mod formula;
mod ty;
mod types;

pub use formula::{Access, Formula, Place};
pub use ty::Ty;

use super::affine::{Affine, Cond, Sym};
use super::beliefs::Belief;
use crate::check::types::Int;
use proc_macro2::Ident;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use syn::Expr;
use ty::TypeNode;

/// The most symbols in a formula once it is written out. Formulas share their operands, so that can
/// be exponential.
const MOST_SYMBOLS: usize = 256;

#[derive(Clone)]
pub enum Def {
    State(usize),
    /// A variable of a `for` or a `let`.
    Name(Ident),
    /// An expression that the analysis cannot read. It is `closed` if it mentions only fields and
    /// items, it `calls` unless it is harmless, and it is `movable` if it may run ahead of its
    /// guards.
    Code {
        expr: Rc<Expr>,
        closed: bool,
        calls: bool,
        movable: bool,
    },
    /// The greatest item of a closed iterable, times a sign, and the type of the items.
    Extreme(Rc<Expr>, i128, Ty),
    Formula(Formula),
    /// Something that generated code cannot name.
    Hidden,
}

/// The state variables and `for` variables that something varies with.
pub type Deps = BTreeSet<Sym>;

/// What a piece of unread code does to bits, by its spelling.
#[derive(Clone)]
pub enum BitChange {
    /// `1 << bit`.
    Single(Affine),
    /// `!(1 << bit)`.
    AllBut(Affine),
    /// `base` with one bit set, cleared, or with `None` flipped.
    Of {
        base: Affine,
        bit: Affine,
        sets: Option<bool>,
    },
}

/// Unread code that by its spelling tests whether `value` is among `items`.
pub struct Membership {
    pub items: Rc<Expr>,
    /// What the items vary with.
    pub item_deps: Deps,
    pub value: Affine,
    /// The type of the value.
    pub int: Int,
    /// Where the code can compute the value.
    pub fits: Cond,
    pub negated: bool,
    /// What rustc has to confirm before anything rests on this.
    pub beliefs: Vec<Belief>,
}

/// Unread code that is `of % by`, where neither is negative.
#[derive(Clone)]
pub struct Remainder {
    pub of: Affine,
    pub by: Affine,
    /// Whether the events before it have every way in which it can fail, but for a `by` of zero.
    pub is_read: bool,
}

#[derive(Clone)]
pub struct Symbol {
    pub def: Def,
    pub deps: Deps,
    /// Constraints that always hold.
    pub facts: Vec<Affine>,
    pub ty: Option<Ty>,
    /// The expression that it stands for, to tell the user.
    pub text: String,
    /// A `let` that holds its value.
    pub alias: Option<Ident>,
    /// Whether the rules give it its type outright, as a `let` with a type does, and not through an
    /// operator.
    pub ascribed: bool,
    pub bit: Option<BitChange>,
    pub membership: Option<Rc<Membership>>,
    pub remainder: Option<Remainder>,
    /// How many symbols it has when written out.
    size: usize,
}

#[derive(Clone)]
pub struct Symbols {
    list: Vec<Symbol>,
    formulas: HashMap<Formula, Sym>,
    types: Vec<TypeNode>,
    /// The number of state variables.
    pub variables: usize,
}

impl std::ops::Index<Sym> for Symbols {
    type Output = Symbol;

    fn index(&self, sym: Sym) -> &Symbol {
        &self.list[sym.0]
    }
}

impl std::ops::IndexMut<Sym> for Symbols {
    fn index_mut(&mut self, sym: Sym) -> &mut Symbol {
        &mut self.list[sym.0]
    }
}

impl Symbols {
    pub fn new(variables: usize) -> Self {
        Self {
            list: Vec::new(),
            formulas: HashMap::new(),
            types: Vec::new(),
            variables,
        }
    }

    /// The symbol that the next [`Symbols::add`] gives.
    pub fn next(&self) -> Sym {
        Sym(self.list.len())
    }

    /// A new symbol for a value that no rule names, and that varies by itself.
    #[cfg(feature = "plain")]
    pub fn hidden(&mut self) -> Sym {
        self.add(Def::Hidden, Deps::from([self.next()]), None, String::new())
    }

    pub fn add(&mut self, def: Def, deps: Deps, ty: Option<Ty>, text: String) -> Sym {
        self.list.push(Symbol {
            def,
            deps,
            facts: Vec::new(),
            ty,
            text,
            alias: None,
            ascribed: false,
            bit: None,
            membership: None,
            remainder: None,
            size: 1,
        });
        Sym(self.list.len() - 1)
    }

    /// The value of a formula. Equal formulas share a symbol.
    pub fn formula(&mut self, formula: Formula) -> Affine {
        if let Some(value) = formula.folded().filter(Affine::is_small) {
            return value;
        }

        if let Some(&sym) = self.formulas.get(&formula) {
            return Affine::of(sym);
        }

        let deps = formula
            .operands()
            .into_iter()
            .flat_map(|operand| self.deps(operand))
            .collect();
        let size = 1 + formula
            .operands()
            .into_iter()
            .flat_map(Affine::syms)
            .map(|sym| self[sym].size)
            .sum::<usize>();
        if size > MOST_SYMBOLS {
            return Affine::of(self.add(Def::Hidden, deps, None, "a very long formula".to_owned()));
        }

        let sym = self.add(Def::Formula(formula.clone()), deps, None, String::new());
        self[sym].size = size;
        self[sym].facts = formula.facts(&Affine::of(sym));
        self.formulas.insert(formula, sym);
        Affine::of(sym)
    }

    /// Every formula so far.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.formulas.keys()
    }

    pub fn formula_of(&self, sym: Sym) -> Option<&Formula> {
        match &self[sym].def {
            Def::Formula(formula) => Some(formula),
            _ => None,
        }
    }

    /// `value` with `sym` replaced, inside formulas too.
    pub fn substitute(&mut self, value: &Affine, sym: Sym, by: &Affine) -> Affine {
        let mut result = Affine::constant(value.constant);
        for &(term_sym, factor) in &value.terms {
            let term = match self.formula_of(term_sym) {
                _ if term_sym == sym => by.clone(),
                Some(formula) if self.uses(term_sym, &|other| other == sym) => {
                    let formula = formula
                        .clone()
                        .map(&mut |operand| self.substitute(operand, sym, by));
                    self.formula(formula)
                }
                _ => Affine::of(term_sym),
            };
            result = result.plus(factor, &term);
        }
        result
    }

    /// Whether `sym`, or any symbol in its formula, passes the test.
    pub fn uses(&self, sym: Sym, test: &impl Fn(Sym) -> bool) -> bool {
        let mut pending = vec![sym];
        let mut seen = BTreeSet::new();
        while let Some(sym) = pending.pop() {
            if test(sym) {
                return true;
            }
            let operands = self
                .formula_of(sym)
                .map(Formula::operands)
                .unwrap_or_default();
            pending.extend(
                operands
                    .into_iter()
                    .flat_map(Affine::syms)
                    .filter(|&sym| seen.insert(sym)),
            );
        }
        false
    }

    /// Whether `sym` is in `value`, or in one of its formulas.
    pub fn mentions(&self, value: &Affine, sym: Sym) -> bool {
        value.syms().any(|it| self.uses(it, &|other| other == sym))
    }

    /// The same for a condition.
    pub fn tests(&self, cond: &Cond, sym: Sym) -> bool {
        cond.rows().iter().any(|row| self.mentions(row, sym))
    }

    pub fn deps(&self, value: &Affine) -> Deps {
        value
            .syms()
            .flat_map(|sym| self[sym].deps.iter().copied())
            .collect()
    }

    pub fn is_state(&self, sym: Sym) -> bool {
        sym.0 < self.variables
    }

    pub fn state(&self) -> Vec<Affine> {
        (0..self.variables)
            .map(|index| Affine::of(Sym(index)))
            .collect()
    }

    /// Whether generated code can compute `sym` from the inputs alone.
    pub fn is_parameter(&self, sym: Sym) -> bool {
        let open = |sym: Sym| {
            !matches!(
                self[sym].def,
                Def::Formula(_)
                    | Def::Extreme(..)
                    | Def::Code {
                        closed: true,
                        movable: true,
                        ..
                    }
            )
        };
        self[sym].deps.is_empty() && !self.uses(sym, &open)
    }

    /// `value` as a linear form of the state and a part that the inputs decide.
    pub fn linear(&self, value: &Affine) -> Option<(Vec<i128>, Affine)> {
        let rest = value.part(|sym| !self.is_state(sym)) + value.constant;
        let form = (0..self.variables)
            .map(|index| value.factor(Sym(index)))
            .collect();
        (rest.is_small() && rest.syms().all(|sym| self.is_parameter(sym))).then_some((form, rest))
    }

    /// The first piece of code in `value` that the analysis cannot read.
    pub fn culprit(&self, value: &Affine) -> Option<String> {
        value.syms().find_map(|sym| match &self[sym].def {
            Def::Code { .. } | Def::Hidden | Def::Name(_) if !self[sym].deps.contains(&sym) => {
                Some(self[sym].text.clone())
            }
            Def::Formula(formula) => formula
                .operands()
                .into_iter()
                .find_map(|operand| self.culprit(operand)),
            _ => None,
        })
    }
}
