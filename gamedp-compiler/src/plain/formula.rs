//! The formulas of the analysis, as code in one integer type.

use super::Printer;
use super::code::{Code, Level};
use super::expr::I128;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols};
use crate::check::mentions::mentions;
use crate::check::types::{Int, Shape};
use crate::plan::plain::nest::VAST;
use crate::shape::word;
use std::collections::BTreeMap;
use syn::Expr;

/// Each method gives `None` for a formula that plain code cannot compute.
pub(super) struct Formulas<'p, 'a> {
    printer: &'p Printer<'a>,
    symbols: &'p Symbols,
    int: Int,
    /// Whether the `let`s and the loops' variables of the rules are in scope.
    is_named: bool,
    /// Whether the values are scores, which must not be cut down as bounds are.
    pub is_exact: bool,
    /// The symbols that already have a name.
    pub given: BTreeMap<Sym, Code>,
}

impl<'p, 'a> Formulas<'p, 'a> {
    pub(super) fn new(
        printer: &'p Printer<'a>,
        symbols: &'p Symbols,
        int: Int,
        is_named: bool,
    ) -> Self {
        Self {
            printer,
            symbols,
            int,
            is_named,
            is_exact: int == I128,
            given: BTreeMap::new(),
        }
    }

    /// The terms of `value` that are added, and those that are subtracted.
    fn sides(&self, value: &Affine) -> Option<[Vec<Code>; 2]> {
        let mut sides = [Vec::new(), Vec::new()];
        for &(sym, factor) in &value.terms {
            let term = self.symbol(sym)?;
            let term = if factor.abs() == 1 {
                term
            } else {
                Code::number(factor.abs()).op("*", &term)
            };
            sides[usize::from(factor < 0)].push(term);
        }
        if value.constant != 0 {
            let size = value.constant.abs();
            let size = if self.is_exact { size } else { size.min(VAST) };
            (self.int == I128 || size <= i64::MAX.into()).then_some(())?;
            let suffix = if size > i32::MAX.into() {
                self.int.name
            } else {
                ""
            };
            sides[usize::from(value.constant < 0)].push(Code::atom(format!("{size}{suffix}")));
        }
        Some(sides)
    }

    /// Whether `sym` may be too large to add to in an `i64`.
    fn is_vast(&self, sym: Sym) -> bool {
        let is_vast = |sym: Sym| {
            let int = self.symbols[sym].ty.and_then(|ty| self.symbols.named(ty));
            match &self.symbols[sym].def {
                _ if self.given.contains_key(&sym) => false,
                Def::Formula(Formula::Field(field)) => {
                    self.may_be_vast(&word(&self.printer.model.fields[*field].name))
                }
                Def::Formula(Formula::Load(_))
                | Def::Code { .. }
                | Def::Name(_)
                | Def::Extreme(..) => int.is_none_or(|int| int.bits >= 64),
                _ => false,
            }
        };
        self.symbols.uses(sym, &is_vast)
    }

    /// Whether a part of `value` may be cut down to [`VAST`].
    pub(super) fn cuts(&self, value: &Affine) -> bool {
        value.constant.abs() > VAST
            || (self.int == Int::I64 && value.syms().any(|sym| self.is_vast(sym)))
    }

    /// The same formulas in an `i128`, if `value` would change by more than its size when its
    /// parts are cut down to [`VAST`].
    fn widened(&self, value: &Affine) -> Option<Self> {
        let keeps_order = |sym: Sym| {
            use Formula::{Field, Load, Max, Min};
            let formula = self.symbols.formula_of(sym);
            matches!(formula, None | Some(Field(_) | Load(_) | Min(..) | Max(..)))
        };
        let vast: Vec<Sym> = value.syms().filter(|&sym| self.is_vast(sym)).collect();
        let fits = match vast[..] {
            [] => true,
            [sym] => {
                keeps_order(sym) && value.factor(sym).abs() <= 4 && value.constant.abs() < VAST / 2
            }
            _ => false,
        };
        (self.int == Int::I64 && !self.is_exact && !fits).then(|| {
            let given = self.given.iter().map(|(&sym, code)| (sym, code.cast(I128)));
            Self {
                given: given.collect(),
                ..Self::new(self.printer, self.symbols, I128, self.is_named)
            }
        })
    }

    pub(super) fn sum(&self, value: &Affine) -> Option<Code> {
        if let Some(wide) = self.widened(value) {
            return Some(self.converted(wide.sum(value)?, Some(I128), true));
        }
        let [added, taken] = self.sides(value)?;
        let mut taken = taken.into_iter();
        let first = match total(added) {
            Some(added) => added,
            None => taken
                .next()
                .map_or(Code::number(0), |first| first.prefix("-")),
        };
        Some(taken.fold(first, |rest, term| rest.op("-", &term)))
    }

    /// The same, but in an unsigned type no less than zero.
    pub(super) fn saturating(&self, value: &Affine) -> Option<Code> {
        match self.sides(value)?.map(total) {
            _ if self.int.signed => self.sum(value),
            [Some(added), Some(taken)] => Some(added.call_as(self.int, "saturating_sub", taken)),
            [added, _] => added.or(Some(Code::number(0))),
        }
    }

    pub(super) fn cond(&self, cond: &Cond) -> Option<Code> {
        let (parts, op, empty) = match cond {
            Cond::Holds(row) => {
                let wide = self.widened(row);
                let [added, taken] = wide
                    .as_ref()
                    .unwrap_or(self)
                    .sides(row)?
                    .map(|side| total(side).unwrap_or(Code::number(0)));
                return Some(taken.op("<=", &added));
            }
            Cond::All(parts) => (parts, "&&", true),
            Cond::Any(parts) => (parts, "||", false),
        };
        let parts: Option<Vec<Code>> = parts.iter().map(|part| self.cond(part)).collect();
        Some(
            parts?
                .into_iter()
                .reduce(|all, part| all.op(op, &part))
                .unwrap_or(Code::atom(empty)),
        )
    }

    /// The least value of `sym` that `rows` allow, or the greatest.
    pub(super) fn bound(&self, rows: &[Affine], sym: Sym, is_upper: bool) -> Option<Code> {
        let bound = |row: &Affine| {
            let factor = row.factor(sym).abs();
            let rest = row.without(sym);
            let value = if is_upper {
                self.sum(&rest)?
            } else {
                self.saturating(&(-&rest + (factor - 1)))?
            };
            Some(if factor == 1 {
                value
            } else {
                value.call_as(self.int, "div_euclid", factor)
            })
        };
        let rows = rows.iter().filter(|row| (row.factor(sym) < 0) == is_upper);
        self.extreme(
            rows.map(bound).collect::<Option<_>>()?,
            if is_upper { "min" } else { "max" },
        )
    }

    /// The `min` or the `max` of some values.
    pub(super) fn extreme(&self, mut values: Vec<Code>, method: &str) -> Option<Code> {
        values.sort_by_key(Code::is_number);
        if method == "max" && !self.int.signed && values.len() > 1 {
            values.retain(|value| *value != Code::number(0));
        }
        let extreme = values
            .into_iter()
            .reduce(|all, value| all.call_as(self.int, method, value));
        extreme.or((method == "max" && !self.int.signed).then(|| Code::number(0)))
    }

    /// `code`, which has the type `from`, in the type of the formulas.
    fn converted(&self, code: Code, from: Option<Int>, may_be_vast: bool) -> Code {
        let is_clamped = may_be_vast && self.int == Int::I64;
        match from {
            Some(from) if is_clamped && from.bits >= 64 && from.signed => {
                code.call("clamp", "-1 << 59, 1 << 59").cast(self.int)
            }
            Some(from) if is_clamped && from.bits >= 64 => {
                code.call("min", "1 << 59").cast(self.int)
            }
            Some(from) if from == self.int => code,
            Some(_) => code.cast(self.int),
            None => self.converted(
                Code::atom(format!("gamedp::int({code})")),
                Some(I128),
                may_be_vast,
            ),
        }
    }

    /// Whether a field's value may be too large to add to in an `i64`.
    fn may_be_vast(&self, name: &str) -> bool {
        let mut names = self.printer.scope.names.iter();
        let number = names.find(|it| it.0 == name).and_then(|it| it.1.number());
        !self.is_exact && number.is_none_or(|number| number.bits > 59)
    }

    fn symbol(&self, sym: Sym) -> Option<Code> {
        let printer = self.printer;
        let symbol = &self.symbols[sym];
        let named = |name: &proc_macro2::Ident| self.code(sym, &syn::parse_quote!(#name), false);
        Some(match (&symbol.def, &symbol.alias) {
            _ if self.given.contains_key(&sym) => self.given[&sym].clone(),
            (Def::State(index), _) => {
                let variable = &printer.model.variables[*index];
                (!printer.is_shadowed(&word(&variable.name))).then_some(())?;
                let name = Code::atom(&variable.name);
                match variable.shape {
                    Shape::Int(int) => self.converted(name, Some(int), false),
                    Shape::Bool => name.cast(self.int),
                    _ => self.converted(name, None, false),
                }
            }
            (_, Some(name)) | (Def::Name(name), _) if self.is_named => named(name),
            (Def::Code { expr, closed, .. }, _) if self.is_named || *closed => {
                self.code(sym, expr, *closed)
            }
            (Def::Extreme(iterable, sign, _), _) => {
                let items = printer.among_fields(printer.expr(iterable), &mentions(iterable));
                let item = if *sign < 0 {
                    "|x| -gamedp::int(x)"
                } else {
                    "gamedp::int"
                };
                let extreme = items
                    .call("into_iter", "")
                    .call("map", item)
                    .call("max", "");
                self.converted(extreme.call("unwrap_or", 0), Some(I128), true)
            }
            (Def::Formula(formula), _) => self.formula(sym, formula)?,
            _ => return None,
        })
    }

    /// A copy of the user's code, with the type that it has in the rules.
    fn code(&self, sym: Sym, expr: &Expr, is_closed: bool) -> Code {
        let printer = self.printer;
        let mut code = printer.expr(expr);
        if is_closed {
            code = printer.among_fields(code, &mentions(expr));
        }
        match self.symbols[sym].ty.and_then(|ty| self.symbols.named(ty)) {
            Some(int)
                if printer.scope.kind(expr) == super::kinds::Kind::Unknown
                    || is_closed
                    || printer
                        .scope
                        .number(expr)
                        .is_some_and(|it| it.int.is_none()) =>
            {
                self.converted(
                    Code::atom(format!("0{}", int.name)).op("+", &code),
                    Some(int),
                    !self.is_exact,
                )
            }
            _ => self.converted(code, None, !self.is_exact),
        }
    }

    fn place(&self, place: &Place) -> Option<Code> {
        let printer = self.printer;
        let field = &printer.model.fields[place.field];
        let name = word(&field.name);
        let start = if printer.hides_field(&name) {
            format!("self.{}", field.name)
        } else {
            field.name.to_string()
        };

        let path = place.path.iter().map(|access| match access {
            Access::Index(index) => Some(format!("[{}]", self.index(index)?)),
            Access::Member(at) => Some(format!(".{at}")),
            Access::Bytes => Some(".as_bytes()".to_owned()),
        });
        Some(Code::atom(start + &path.collect::<Option<String>>()?))
    }

    /// `value` as a `usize`.
    pub(super) fn index(&self, value: &Affine) -> Option<Code> {
        if let Some(index) = value.as_constant() {
            return Some(Code::number(index));
        }
        let is_variable = |sym: Sym| {
            self.symbols.is_state(sym)
                && self.printer.model.variables[sym.0].shape == Shape::Int(Int::USIZE)
        };
        if let [(sym, 1)] = value.terms[..]
            && value.constant == 0
            && is_variable(sym)
        {
            return Formulas::new(self.printer, self.symbols, Int::USIZE, false).symbol(sym);
        }
        let value = self.sum(value)?;
        Some(if self.int == Int::USIZE {
            value
        } else {
            value.cast(Int::USIZE)
        })
    }

    fn formula(&self, sym: Sym, formula: &Formula) -> Option<Code> {
        let int = self.symbols[sym].ty.and_then(|ty| self.symbols.named(ty));
        Some(match formula {
            Formula::Field(field) => {
                let written = &self.printer.model.fields[*field];
                self.converted(
                    self.place(&Place::of(*field))?,
                    written.shape.small(),
                    self.may_be_vast(&word(&written.name)),
                )
            }
            Formula::Len(place) => {
                self.converted(self.place(place)?.call("len", ""), Some(Int::USIZE), false)
            }
            Formula::Load(place) => self.converted(self.place(place)?, int, !self.is_exact),
            Formula::Prefix(field, _) if !self.printer.library.has_prefix_sums(*field) => {
                return None;
            }
            Formula::Prefix(field, count) => {
                let totals = self.printer.totals(*field);
                self.converted(
                    Code::atom(format!("{totals}[{}]", self.index(count)?)),
                    Some(Int::I64),
                    false,
                )
            }
            Formula::Min(a, b) => self.extreme(vec![self.sum(a)?, self.sum(b)?], "min")?,
            Formula::Max(a, b) => self.extreme(vec![self.sum(a)?, self.sum(b)?], "max")?,
            Formula::Select(cond, a, b) => Code::new(
                format!(
                    "if {} {{ {} }} else {{ {} }}",
                    self.cond(cond)?,
                    self.typed(a)?,
                    self.sum(b)?
                ),
                Level::Loose,
            ),
            Formula::Product(a, b) => self.sum(a)?.op("*", &self.sum(b)?),
            Formula::Quotient(a, by) => self.sum(a)?.call_as(self.int, "div_euclid", by),
            Formula::Root(a) => {
                Code::atom(format!("gamedp::root({})", self.sum(a)?.cast(I128))).cast(self.int)
            }
            Formula::PowerOfTwo(a) => {
                Code::atom(format!("1{}", self.int.name)).op("<<", &self.sum(a)?)
            }
            Formula::Wrapped(a, int) => self.converted(self.typed(a)?.cast(*int), Some(*int), true),
            Formula::Hull(..) => return None,
        })
    }

    /// `value`, with its type written out if it is a literal.
    fn typed(&self, value: &Affine) -> Option<Code> {
        let code = self.sum(value)?;
        Some(if code.is_number() {
            Code::new(format!("{code}{}", self.int.name), Level::Prefix)
        } else {
            code
        })
    }
}

fn total(terms: Vec<Code>) -> Option<Code> {
    terms.into_iter().reduce(|sum, term| sum.op("+", &term))
}
