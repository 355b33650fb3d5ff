//! The formulas that the analysis derives, as sums, tests and ranges.

use super::exact::{Context, shift, totals};
use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::kinds::{Kind, Kinds};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols};
use crate::check::types::{Int, Layout};
use crate::print::expressions::{joined, operand, path, suffixed, tail, type_name};
use crate::print::sum::{Sum, Term, Ty};
use crate::shape::{bare, is_typed_by_context};
use quote::quote;
use std::collections::BTreeMap;
use syn::{Expr, parse_quote};

/// Stands for the open end of a loop, which the rewrites write as a number past every type.
const ENDLESS: i128 = 1 << 62;

/// What the code around a formula provides.
#[derive(Clone)]
pub(super) struct Formulas<'f> {
    writer: &'f Writer<'f, 'f>,
    pub symbols: &'f Symbols,
    pub kinds: Kinds,
    /// The symbols that have a name of ours.
    pub given: BTreeMap<Sym, Term>,
    /// What holds here. It spares a signed type where a value cannot be negative.
    pub known: Vec<Cond>,
}

/// An end of a range: `value / by`, rounded down.
pub(super) struct End {
    pub value: Sum,
    pub by: i128,
    /// Whether the end, and whether the end plus one, cannot be negative.
    pub is_natural: [bool; 2],
}

impl<'f> Formulas<'f> {
    pub(super) fn new(writer: &'f Writer<'f, 'f>, symbols: &'f Symbols, kinds: Kinds) -> Self {
        Self {
            writer,
            symbols,
            kinds,
            given: BTreeMap::new(),
            known: Vec::new(),
        }
    }

    pub(super) fn proves(&self, goal: &Cond) -> bool {
        Prover::new(self.symbols, &Fuel::new(), Types::Signs).implies(&self.known, goal)
    }

    /// Whether code can name all that `values` are made of.
    pub(super) fn can_print<'v>(&self, values: impl IntoIterator<Item = &'v Affine>) -> bool {
        let is_hidden = |sym| match &self.symbols[sym].def {
            _ if self.given.contains_key(&sym) => false,
            Def::Hidden | Def::Formula(Formula::Hull(..)) => true,
            // A copy could get another type.
            Def::Code { expr, .. } => is_typed_by_context(expr),
            _ => false,
        };
        values
            .into_iter()
            .flat_map(Affine::syms)
            .all(|sym| !self.symbols.uses(sym, &is_hidden))
    }

    pub(super) fn is_natural(&self, value: &Affine) -> bool {
        self.sum(value).is_natural() || self.proves(&Cond::holds(value.clone()))
    }

    /// `value` with a remainder in it, where the analysis has `a - 5 * (a / 5)`.
    fn with_remainder(&self, value: &Affine) -> Option<Sum> {
        value.terms.iter().find_map(|&(sym, factor)| {
            let Formula::Quotient(of, by) = self
                .symbols
                .formula_of(sym)
                .filter(|_| !self.given.contains_key(&sym))?
            else {
                return None;
            };
            let rest = value.without(sym).plus(factor / by, of);
            (factor % by == 0 && rest.terms.len() + 1 < value.terms.len()).then_some(())?;
            let int = self.type_for(&[of]);
            let (whole, by_code) = (self.sum(of).term(int), Sum::constant(*by).term(int));
            let remainder = if self.is_natural(of) {
                whole.operate("%", &by_code)
            } else {
                whole.call("rem_euclid", &by_code, int)
            };
            Some(self.sum(&rest).plus(-factor / by, &Sum::of(remainder)))
        })
    }

    pub(super) fn sum(&self, value: &Affine) -> Sum {
        if let Some(sum) = self.with_remainder(value) {
            return sum;
        }
        let constant = match value.constant.abs() > u64::MAX.into() {
            true => ENDLESS * value.constant.signum(),
            false => value.constant,
        };
        let terms = value.terms.iter();
        terms.fold(Sum::constant(constant), |sum, &(sym, factor)| {
            sum.plus(factor, &self.symbol(sym))
        })
    }

    /// A type that holds each of `values`.
    pub(super) fn type_for(&self, values: &[&Affine]) -> Int {
        let sums: Vec<Sum> = values.iter().map(|value| self.sum(value)).collect();
        let all = Sum {
            terms: sums.iter().flat_map(|sum| sum.terms.clone()).collect(),
            constant: sums.iter().map(|sum| sum.constant.abs()).max().unwrap_or(0),
        };
        match all.own_type(!values.iter().all(|value| self.is_natural(value)), None) {
            // Arithmetic on the items of a list may pass the end of their type.
            own if own.bits >= 64 || own.bits == 32 && sums.iter().all(Sum::is_simple) => own,
            own if own.signed => Int::I64,
            _ => Int::USIZE,
        }
    }

    /// `value` in such a type.
    pub(super) fn term(&self, value: &Affine) -> Term {
        self.sum(value).term(self.type_for(&[value]))
    }

    pub(super) fn index(&self, value: &Affine) -> Expr {
        self.sum(value).code(Int::USIZE)
    }

    fn symbol(&self, sym: Sym) -> Sum {
        let (symbol, context) = (&self.symbols[sym], Context::of(&self.kinds));
        let written = |expr: &Expr| self.writer.term(expr, context);
        Sum::of(match (&symbol.def, &symbol.alias) {
            _ if self.given.contains_key(&sym) => self.given[&sym].clone(),
            (Def::State(index), _) => written(&path(&self.writer.model.variables[*index].name)),
            (Def::Name(name), _) | (_, Some(name)) if !symbol.deps.is_empty() => {
                written(&path(name))
            }
            (Def::Code { expr, .. }, _) => written(expr),
            (Def::Extreme(list, sign, ty), _) => {
                return Sum::of(self.extreme(list, *sign, self.symbols.named(*ty))).times(*sign);
            }
            (Def::Formula(formula), _) => return self.formula(formula),
            (Def::Name(name), _) => written(&path(name)),
            (Def::Hidden, _) => Term::new(parse_quote!(unreachable!()), Int::I64),
        })
    }

    /// The greatest item of a list, or with a negative `sign` the least. An empty list has no move to bound.
    fn extreme(&self, list: &Expr, sign: i128, int: Option<Int>) -> Term {
        let pick = if sign > 0 { quote!(max) } else { quote!(min) };
        let list = match bare(list) {
            Expr::Reference(inner) if matches!(self.kinds.of(&inner.expr), Kind::Data(_)) => {
                &*inner.expr
            }
            list => list,
        };
        let items = operand(&self.writer.code(list));
        if let Kind::Data(Layout::Slice(item)) = self.kinds.of(list)
            && let Layout::Int(int) = *item
        {
            return Term::new(
                parse_quote!(#items.iter().copied().#pick().unwrap_or(0)),
                int,
            );
        }
        let int = int.unwrap_or(Int::I64);
        let name = type_name(int);
        let values = quote!(#items.into_iter().map(|__gd_item| __gd_item.clone() as #name));
        Term::new(parse_quote!(#values.#pick().unwrap_or(0)), int)
    }

    pub(super) fn place(&self, place: &Place) -> Expr {
        let root = path(&self.writer.model.fields[place.field].name);
        place.path.iter().fold(root, |base, access| match access {
            Access::Index(at) => {
                let at = self.index(at);
                parse_quote!(#base[#at])
            }
            Access::Member(at) => {
                let at = syn::Index::from(*at);
                parse_quote!(#base.#at)
            }
            Access::Bytes => parse_quote!(#base.as_bytes()),
        })
    }

    fn formula(&self, formula: &Formula) -> Sum {
        let written = |expr: &Expr| self.writer.term(expr, Context::of(&self.kinds));
        let int = self.type_for(&formula.operands());
        let value = |value: &Affine| self.sum(value).term(int);
        let number = |number: i128| Sum::constant(number).term(int);
        Sum::of(match formula {
            Formula::Field(field) => {
                let term = written(&path(&self.writer.model.fields[*field].name));
                let vast = term.ty.int().filter(|int| int.bits == 64 && !int.signed);
                Term {
                    ty: vast.map_or(term.ty, Ty::Vast),
                    ..term
                }
            }
            Formula::Load(place) => written(&self.place(place)),
            Formula::Len(place) => {
                let list = self.place(place);
                Term::new(parse_quote!(#list.len()), Int::USIZE)
            }
            Formula::Prefix(field, count) => {
                let (list, count) = (&self.writer.model.fields[*field].name, self.index(count));
                let totals = totals(list);
                match self.writer.plan.program.prefix_sums.contains(field) {
                    true => Term::new(parse_quote!(#totals[#count]), Int::I64),
                    false => return self.writer.total(&path(list), &parse_quote!(..#count)),
                }
            }
            // The greater of two opposites is the opposite of the lesser.
            Formula::Max(a, b) if is_opposite(a) && is_opposite(b) => {
                return self.formula(&Formula::Min(-a, -b)).times(-1);
            }
            Formula::Min(a, b) => value(a).call("min", &value(b), int),
            Formula::Max(a, b) => self.greater(a, b, int),
            Formula::Select(cond, a, b)
                if (a.as_constant(), b.as_constant()) == (Some(1), Some(0)) =>
            {
                Term {
                    code: self.cond(cond),
                    ty: Ty::Flag,
                    is_typed: true,
                }
            }
            Formula::Select(cond, a, b) => {
                let int = self.type_for(&[a, b]);
                let [a, b] = [a, b].map(|it| self.sum(it).term(int));
                let first = match (
                    a.is_typed || b.is_typed,
                    self.sum(formula.operands()[cond.rows().len()])
                        .as_constant(),
                ) {
                    (false, Some(number)) => suffixed(number, int),
                    _ => a.code,
                };
                let (cond, a, b) = (self.cond(cond), tail(&first), tail(&b.code));
                Term::new(parse_quote!(if #cond { #a } else { #b }), int)
            }
            Formula::Product(a, b) => value(a).operate("*", &value(b)),
            Formula::Quotient(a, by) if self.is_natural(a) => value(a).operate("/", &number(*by)),
            Formula::Quotient(a, by) => value(a).call("div_euclid", &number(*by), int),
            Formula::Remainder(a, by) => value(a).operate("%", &value(by)),
            Formula::Root(a) => {
                let a = self.sum(a).or_zero(Int::USIZE).code;
                Term::new(parse_quote!(usize::isqrt(#a)), Int::USIZE)
            }
            Formula::PowerOfTwo(a) => shift(&Sum::constant(1), &self.sum(a), Int::USIZE),
            Formula::Wrapped(a, int) => self.term(a).converted(*int),
            Formula::Hull(..) => Term::new(parse_quote!(unreachable!()), Int::I64),
        })
    }

    /// `max(a, b)`, which is unsigned if either is.
    fn greater(&self, a: &Affine, b: &Affine, int: Int) -> Term {
        let is_unsigned = |value: &Affine| self.sum(value).is_unsigned();
        if !(is_unsigned(a) && is_unsigned(b) && (self.is_natural(a) || self.is_natural(b))) {
            return self
                .sum(a)
                .term(int)
                .call("max", &self.sum(b).term(int), int);
        }
        let ends = [a, b].map(|value| self.end(value, 1));
        let int = self
            .sum(a)
            .plus(1, &self.sum(b).times(2))
            .own_type(false, None);
        greatest(&ends, if int.bits < 32 { Int::USIZE } else { int })
    }

    pub(super) fn cond(&self, cond: &Cond) -> Expr {
        let (parts, is_all) = match cond {
            Cond::Holds(row) => return self.sum(row).at_least_zero(),
            Cond::All(parts) => (parts, true),
            Cond::Any(parts) => (parts, false),
        };
        // Two rows that face each other are an equation, or its opposite.
        let gap = if is_all { 0 } else { -2 };
        let twin = |at: usize| {
            let row = parts[at].row()?;
            parts.iter().position(|it| {
                it.row()
                    .is_some_and(|other| (row + other).as_constant() == Some(gap))
            })
        };
        let tests =
            parts
                .iter()
                .enumerate()
                .filter_map(|(at, part)| match (twin(at), part.row()) {
                    (Some(twin), _) if twin < at => None,
                    (Some(_), Some(row)) if is_all => Some(self.sum(row).test("==")),
                    (Some(_), Some(row)) => Some(self.sum(row).shifted(1).test("!=")),
                    _ => Some(self.cond(part)),
                });
        joined(tests, if is_all { "&&" } else { "||" }).unwrap_or_else(|| parse_quote!(#is_all))
    }

    /// The same, unless it is known to hold.
    pub(super) fn test(&self, cond: &Cond) -> Option<Expr> {
        let open = cond.parts().iter().filter(|part| !self.proves(part));
        Some(Cond::all(open.cloned()))
            .filter(|it| *it != Cond::TRUE)
            .map(|it| self.cond(&it))
    }

    pub(super) fn end(&self, value: &Affine, by: i128) -> End {
        End {
            value: self.sum(value),
            by,
            is_natural: [0, by].map(|more| self.is_natural(&(value.clone() + more))),
        }
    }

    /// The lower and the upper ends that `rows` give to `sym`.
    pub(super) fn ends(&self, sym: Sym, rows: &[Affine]) -> [Vec<End>; 2] {
        [1, -1].map(|sign| {
            let rows = rows.iter().filter(|row| row.factor(sym) * sign > 0);
            let end = |row: &Affine| match (row.factor(sym), row.without(sym)) {
                (by @ 1.., rest) => self.end(&(-&rest + (by - 1)), by),
                (by, rest) => self.end(&rest, -by),
            };
            rows.map(end).collect()
        })
    }
}

fn is_opposite(value: &Affine) -> bool {
    value.terms.iter().all(|term| term.1 < 0) && (value.constant <= 0 || !value.terms.is_empty())
}

impl End {
    /// The end plus `more`, which is 0 or 1. In an unsigned type it stops at zero.
    fn term(&self, more: usize, int: Int) -> Term {
        let value = self.value.shifted(self.by * more as i128);
        let is_natural = self.is_natural[more] || value.is_natural();
        let wide = match int {
            _ if self.by == 1 || int.bits >= 64 => int,
            _ if int.signed => Int::I64,
            _ => Int::USIZE,
        };
        let (whole, by) = match is_natural || int.signed {
            true => (value.term(wide), Sum::constant(self.by).term(wide)),
            false => (value.or_zero(wide), Sum::constant(self.by).term(wide)),
        };
        match self.by {
            1 => whole,
            _ if is_natural || !int.signed => whole.operate("/", &by).converted(int),
            _ => whole.call("div_euclid", &by, wide).converted(int),
        }
    }
}

/// The greatest of `ends`, and of zero if `int` is unsigned.
pub(super) fn greatest(ends: &[End], int: Int) -> Term {
    let counts = |end: &&End| int.signed || end.value.as_constant().is_none_or(|it| it > 0);
    let terms = ends.iter().filter(counts).map(|end| end.term(0, int));
    terms
        .reduce(|a, b| a.call("max", &b, int))
        .unwrap_or_else(|| Sum::default().term(int))
}

/// The values of the type `int` between these ends.
pub(super) fn range([firsts, lasts]: &[Vec<End>; 2], int: Int) -> Expr {
    let starts_above_zero = firsts
        .iter()
        .any(|end| end.value.as_constant().is_some_and(|it| it >= end.by));
    let may_be_closed =
        int.signed || starts_above_zero || lasts.iter().all(|end| end.is_natural[0]);
    let is_one_less =
        |end: &End| end.by == 1 && !end.value.terms.is_empty() && end.value.constant < 0;
    let is_closed = may_be_closed && !lasts.iter().all(is_one_less);

    let first = greatest(firsts, int);
    let lasts = lasts
        .iter()
        .map(|end| (end.term(usize::from(!is_closed), int), end));
    let last = lasts.reduce(|a, b| (a.0.call("min", &b.0, int), b.1));
    let start = &first.code;
    let Some((last, end)) = last else {
        return parse_quote!(#start..);
    };
    // The loop's variable has to have its type before the rules call a method of it.
    let last = match end.value.as_constant() {
        Some(number) if !first.is_typed && !last.is_typed && end.by == 1 => {
            let number = number + i128::from(!is_closed);
            suffixed(if int.signed { number } else { number.max(0) }, int)
        }
        _ => last.code,
    };
    let mut range: syn::ExprRange = if is_closed {
        parse_quote!(0..=0)
    } else {
        parse_quote!(0..0)
    };
    (range.start, range.end) = (Some(Box::new(first.code)), Some(Box::new(last)));
    Expr::Range(range)
}
