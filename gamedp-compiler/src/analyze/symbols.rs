//! The quantities that linear expressions are made of.

use super::affine::{Affine, Cond, Sym};
use crate::check::types::Int;
use crate::shape::is_typed_by_context;
use proc_macro2::Ident;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use syn::Expr;

/// The most symbols in a formula once it is written out. Formulas share their operands, so that can be exponential.
const MOST_SYMBOLS: usize = 256;

/// A quantity that generated code can compute from others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Formula {
    /// An input or a `let` above `state`, by index.
    Field(usize),
    Len(usize),
    Load(usize, Affine),
    /// The sum of a field's first elements.
    Prefix(usize, Affine),
    Min(Affine, Affine),
    Max(Affine, Affine),
    Select(Cond, Affine, Affine),
    Product(Affine, Affine),
    /// Rounded down.
    Quotient(Affine, i128),
    Root(Affine),
    PowerOfTwo(Affine),
    /// What `as` makes of a value.
    Wrapped(Affine, Int),
    /// The greatest value of a state variable's declared range, times a sign.
    Hull(usize, i128),
}

#[derive(Clone)]
pub enum Def {
    State(usize),
    /// A variable of a `for` or a `let`.
    Name(Ident),
    /// An expression that the analysis cannot read. It is `closed` if it mentions only fields and items, it `calls`
    /// unless it is harmless, and it is `movable` if it may run ahead of its guards.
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

/// An integer type that may not be known yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ty(usize);

#[derive(Clone, Copy)]
enum TypeNode {
    Same(usize),
    Known(Int),
    /// Only literals have it so far, so Rust will take it for `i32`.
    Literal,
    /// Code that the analysis cannot read may decide it.
    Foreign,
    /// Any of several pieces of such code may.
    Shared,
}

/// The state variables and `for` variables that something varies with.
pub type Deps = BTreeSet<Sym>;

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
    /// Whether the rules give it its type outright, as a `let` with a type does, and not through an operator.
    pub ascribed: bool,
    /// How many symbols it has when written out.
    size: usize,
}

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

impl Formula {
    pub fn operands(&self) -> Vec<&Affine> {
        match self {
            Self::Field(_) | Self::Len(_) | Self::Hull(..) => Vec::new(),
            Self::Load(_, a)
            | Self::Prefix(_, a)
            | Self::Quotient(a, _)
            | Self::Root(a)
            | Self::PowerOfTwo(a) => {
                vec![a]
            }
            Self::Wrapped(a, _) => vec![a],
            Self::Min(a, b) | Self::Max(a, b) | Self::Product(a, b) => vec![a, b],
            Self::Select(cond, a, b) => [cond.rows(), vec![a, b]].concat(),
        }
    }

    /// The same formula over changed operands.
    pub fn map(&self, change: &mut impl FnMut(&Affine) -> Affine) -> Self {
        match self {
            Self::Field(_) | Self::Len(_) | Self::Hull(..) => self.clone(),
            Self::Load(field, a) => Self::Load(*field, change(a)),
            Self::Prefix(field, a) => Self::Prefix(*field, change(a)),
            Self::Quotient(a, by) => Self::Quotient(change(a), *by),
            Self::Root(a) => Self::Root(change(a)),
            Self::Wrapped(a, int) => Self::Wrapped(change(a), *int),
            Self::PowerOfTwo(a) => Self::PowerOfTwo(change(a)),
            Self::Min(a, b) => Self::Min(change(a), change(b)),
            Self::Max(a, b) => Self::Max(change(a), change(b)),
            Self::Product(a, b) => Self::Product(change(a), change(b)),
            Self::Select(cond, a, b) => Self::Select(
                cond.map(&mut |row| Cond::holds(change(row))),
                change(a),
                change(b),
            ),
        }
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
    fn folded(&self) -> Option<Affine> {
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

    fn facts(&self, result: &Affine) -> Vec<Affine> {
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

    pub fn add(&mut self, def: Def, deps: Deps, ty: Option<Ty>, text: String) -> Sym {
        self.list.push(Symbol {
            def,
            deps,
            facts: Vec::new(),
            ty,
            text,
            alias: None,
            ascribed: false,
            size: 1,
        });
        Sym(self.list.len() - 1)
    }

    /// The value of a formula. Equal formulas share a symbol.
    pub fn formula(&mut self, formula: Formula) -> Affine {
        if let Some(value) = formula.folded().filter(Affine::is_tame) {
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
        let (mut pending, mut seen) = (vec![sym], BTreeSet::new());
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
        (rest.is_tame() && rest.syms().all(|sym| self.is_parameter(sym))).then_some((form, rest))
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

    /// Hides the code that would not have its own type in a copy. A copy gets the type that the rules name. Otherwise
    /// it is safe only if no other code, and so no other type, could have typed its literals.
    pub fn hide_untyped(&mut self) {
        for sym in (0..self.list.len()).map(Sym) {
            let (expr, ty) = match (&self[sym].def, self[sym].ty) {
                (Def::Code { expr, .. }, Some(ty)) => (expr, ty),
                (Def::Extreme(expr, _, ty), _) => (expr, *ty),
                _ => continue,
            };
            let is_alone = matches!(self.types[ty.0], TypeNode::Foreign);
            if self.settled(ty).is_none() && !is_alone && is_typed_by_context(expr) {
                self[sym].def = Def::Hidden;
            }
        }
    }

    pub fn known(&mut self, int: Int) -> Ty {
        self.node(TypeNode::Known(int))
    }

    pub fn literal(&mut self) -> Ty {
        self.node(TypeNode::Literal)
    }

    pub fn foreign(&mut self) -> Ty {
        self.node(TypeNode::Foreign)
    }

    fn node(&mut self, node: TypeNode) -> Ty {
        self.types.push(node);
        Ty(self.types.len() - 1)
    }

    fn root(&self, Ty(mut index): Ty) -> usize {
        while let TypeNode::Same(parent) = self.types[index] {
            index = parent;
        }
        index
    }

    /// Records that two types are the same.
    pub fn unify(&mut self, a: Ty, b: Ty) {
        let (a, b) = (self.root(a), self.root(b));
        match (self.types[a], self.types[b]) {
            (TypeNode::Known(_), TypeNode::Known(_)) => {}
            _ if a == b => {}
            (TypeNode::Known(_), _) | (_, TypeNode::Literal) => self.types[b] = TypeNode::Same(a),
            (_, TypeNode::Known(_)) | (TypeNode::Literal, _) => self.types[a] = TypeNode::Same(b),
            _ => {
                self.types[a] = TypeNode::Same(b);
                self.types[b] = TypeNode::Shared;
            }
        }
    }

    /// Records that unread code sees a value of this type.
    pub fn escape(&mut self, ty: Ty) {
        let foreign = self.foreign();
        self.unify(ty, foreign);
    }

    /// The type, if the rules name it.
    pub fn named(&self, ty: Ty) -> Option<Int> {
        match self.types[self.root(ty)] {
            TypeNode::Known(int) => Some(int),
            _ => None,
        }
    }

    /// Whether nothing but Rust's fallback to `i32` decides the type.
    pub fn is_untyped(&self, ty: Ty) -> bool {
        matches!(self.types[self.root(ty)], TypeNode::Literal)
    }

    /// The type that rustc ends up with, where the rules tell.
    pub fn settled(&self, ty: Ty) -> Option<Int> {
        self.named(ty).or(self.is_untyped(ty).then_some(Int::I32))
    }

    /// The greatest value that the type of `sym` surely holds.
    pub fn largest(&self, sym: Sym) -> i128 {
        self[sym]
            .ty
            .and_then(|ty| self.settled(ty))
            .map_or(i8::MAX.into(), Int::max)
    }

    /// What `sym`'s type says: that it is not negative, and with `limits` also the ends of the type.
    pub fn type_facts(&self, sym: Sym, limits: bool) -> Vec<Affine> {
        let Some(int) = self[sym].ty.and_then(|ty| self.named(ty)) else {
            return Vec::new();
        };
        let max = if matches!(
            self.formula_of(sym),
            Some(Formula::Len(_) | Formula::Load(..))
        ) {
            int.max().min(Int::I64.max())
        } else {
            int.max()
        };
        let value = Affine::of(sym);
        let low = (limits || !int.signed).then(|| value.clone() + -int.min());
        low.into_iter()
            .chain(limits.then(|| -&value + max))
            .collect()
    }
}
