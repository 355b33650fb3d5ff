//! The formulas of the analysis, as code. Each has the type `i128`, and gives up through `?`.

use super::Printer;
use super::code::{Code, Level};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols, Ty};
use crate::check::types::Shape;
use crate::shape::diverges;
use std::collections::BTreeMap;

/// Each method gives `None` for a formula that plain code cannot compute.
#[derive(Clone)]
pub(super) struct Formulas<'p, 'a> {
    printer: &'p Printer<'a>,
    symbols: &'p Symbols,
    /// Whether the state, the `let`s and the loops' variables of the rules are in scope by name.
    is_among_rules: bool,
    /// The symbols that are already computed.
    pub given: BTreeMap<Sym, Code>,
}

impl<'p, 'a> Formulas<'p, 'a> {
    /// For a place that has only the fields in scope, and perhaps `state`.
    pub(super) fn new(printer: &'p Printer<'a>, symbols: &'p Symbols) -> Self {
        Self {
            printer,
            symbols,
            is_among_rules: false,
            given: BTreeMap::new(),
        }
    }

    pub(super) fn among_rules(printer: &'p Printer<'a>, symbols: &'p Symbols) -> Self {
        Self {
            is_among_rules: true,
            ..Self::new(printer, symbols)
        }
    }

    /// The terms of `value` that are added, and those that are subtracted.
    fn sides(&self, value: &Affine) -> Option<[Vec<Code>; 2]> {
        let mut sides = [Vec::new(), Vec::new()];
        for &(sym, factor) in &value.terms {
            let term = match factor.abs() {
                1 => self.symbol(sym)?,
                size => Code::number(size).op("*", &self.symbol(sym)?),
            };
            sides[usize::from(factor < 0)].push(term);
        }
        if value.constant != 0 {
            sides[usize::from(value.constant < 0)].push(Code::number(value.constant.abs()));
        }
        Some(sides)
    }

    pub(super) fn sum(&self, value: &Affine) -> Option<Code> {
        let [added, taken] = self.sides(value)?;
        let mut taken = taken.into_iter();
        let first = total(added).or_else(|| Some(taken.next()?.prefix("-")));
        let first = first.unwrap_or(Code::number(0));
        Some(taken.fold(first, |rest, term| rest.op("-", &term)))
    }

    pub(super) fn cond(&self, cond: &Cond) -> Option<Code> {
        let (parts, op, empty) = match cond {
            Cond::Holds(row) => {
                let sides = self.sides(row)?;
                let [added, taken] = sides.map(|side| total(side).unwrap_or(Code::number(0)));
                return Some(taken.op("<=", &added));
            }
            Cond::All(parts) => (parts, "&&", true),
            Cond::Any(parts) => (parts, "||", false),
        };
        let parts: Option<Vec<Code>> = parts.iter().map(|part| self.cond(part)).collect();
        let all = parts?.into_iter().reduce(|all, part| all.op(op, &part));
        Some(all.unwrap_or(Code::atom(empty)))
    }

    /// The least value of `sym` that `rows` allow, or the greatest.
    pub(super) fn bound(&self, rows: &[Affine], sym: Sym, is_upper: bool) -> Option<Code> {
        let bound = |row: &Affine| {
            let (factor, rest) = (row.factor(sym).abs(), row.without(sym));
            let value = if is_upper {
                rest
            } else {
                -&rest + (factor - 1)
            };
            self.quotient(&value, factor)
        };
        let rows = rows.iter().filter(|row| (row.factor(sym) < 0) == is_upper);
        let bounds = rows.map(bound).collect::<Option<_>>()?;
        self.extreme(bounds, if is_upper { "min" } else { "max" })
    }

    fn quotient(&self, value: &Affine, by: i128) -> Option<Code> {
        let value = self.sum(value)?;
        Some(match i64::try_from(by).ok()? {
            1 => value,
            by => self.printer.call("floor", format!("{value}, {by}")),
        })
    }

    /// The `min` or the `max` of some values.
    pub(super) fn extreme(&self, values: Vec<Code>, function: &str) -> Option<Code> {
        let both = |a: Code, b: Code| self.printer.call(function, format!("{a}, {b}"));
        values.into_iter().reduce(both)
    }

    fn wide(&self, code: &Code) -> Code {
        self.printer.cast(code, "i128")
    }

    /// A value whose type the analysis only takes for an integer.
    fn number(&self, code: &Code) -> Code {
        self.printer.import_methods("NotNumber");
        let probe = self.printer.call("Probe", code.prefix("&"));
        probe.call("number", "").tried()
    }

    /// The same for a copy of the user's code, whose literals get the type that they have in the rules.
    fn typed(&self, code: &Code, ty: Option<Ty>, is_ascribed: bool) -> Code {
        let printer = self.printer;
        let Some(int) = ty.and_then(|ty| self.symbols.named(ty)) else {
            return self.number(code);
        };
        printer.import_methods("NotNumber");
        let code = code.prefix("&");
        let probe = if is_ascribed {
            let (probe, int) = (printer.helper("Probe"), printer.standard(int.name));
            Code::atom(format!("{probe}::<{int}>({code})"))
        } else {
            printer.call("Typed", format!("0{}, {code}", int.name))
        };
        probe.call("number", "").tried()
    }

    /// Runs the code of `sym`, whatever `let` would hold its value.
    pub(super) fn evaluate(&self, sym: Sym) -> Option<Code> {
        let symbol = &self.symbols[sym];
        match &symbol.def {
            Def::Code { expr, .. } if !diverges(expr) => {
                Some(self.typed(&self.printer.expr(expr), symbol.ty, symbol.ascribed))
            }
            _ => None,
        }
    }

    fn symbol(&self, sym: Sym) -> Option<Code> {
        let printer = self.printer;
        let symbol = &self.symbols[sym];
        match (&symbol.def, &symbol.alias) {
            _ if self.given.contains_key(&sym) => Some(self.given[&sym].clone()),
            (Def::State(index), _) => {
                let variable = &printer.model.variables[*index];
                let is_named = self.is_among_rules && !printer.names.is_rebound(&variable.name);
                let value = if is_named {
                    Code::atom(&variable.name)
                } else {
                    printer.stored(*index)
                };
                Some(self.value(&value, &variable.shape))
            }
            (_, Some(name)) | (Def::Name(name), _) if self.is_among_rules => {
                Some(self.number(&Code::atom(name)))
            }
            (Def::Code { closed, .. }, _) if self.is_among_rules || *closed => self.evaluate(sym),
            (Def::Extreme(iterable, sign, ty), _) => {
                let item = Code::atom(printer.name("each"));
                let number = self.typed(&item, Some(*ty), false);
                let number = printer.ok(if *sign < 0 {
                    number.prefix("-")
                } else {
                    number
                });
                let arguments = format!("{}, |{item}| {number}", printer.expr(iterable));
                Some(printer.call("greatest", arguments).tried())
            }
            (Def::Formula(formula), _) => self.formula(formula),
            _ => None,
        }
    }

    fn value(&self, code: &Code, shape: &Shape) -> Code {
        if shape.small().is_some() || *shape == Shape::Bool {
            self.wide(code)
        } else {
            self.number(code)
        }
    }

    fn place(&self, place: &Place) -> Option<Code> {
        let field = Code::atom(format!(
            "self.{}",
            self.printer.model.fields[place.field].name
        ));
        place.path.iter().try_fold(field, |whole, access| {
            Some(match access {
                Access::Index(index) => {
                    let arguments = format!("{}, {}", whole.prefix("&"), self.sum(index)?);
                    self.printer.call("item", arguments).tried().prefix("*")
                }
                Access::Member(at) => Code::atom(format!("{}.{at}", whole.at(Level::Atom))),
                Access::Bytes => whole.call("as_bytes", ""),
            })
        })
    }

    fn formula(&self, formula: &Formula) -> Option<Code> {
        let printer = self.printer;
        Some(match formula {
            Formula::Field(field) => {
                let shape = &printer.model.fields[*field].shape;
                self.value(&self.place(&Place::of(*field))?, shape)
            }
            Formula::Len(place) => printer.call("len", self.place(place)?.prefix("&")),
            Formula::Load(place) => self.wide(&self.place(place)?),
            Formula::Prefix(field, count) => {
                printer.library.has_prefix_sums(*field).then_some(())?;
                let totals = Code::atom(format!("self.{}", printer.totals(*field)));
                totals.call("total", self.sum(count)?).tried()
            }
            Formula::Min(a, b) => self.extreme(vec![self.sum(a)?, self.sum(b)?], "min")?,
            Formula::Max(a, b) => self.extreme(vec![self.sum(a)?, self.sum(b)?], "max")?,
            Formula::Select(cond, a, b) => {
                let (cond, a, b) = (self.cond(cond)?, self.suffixed(a)?, self.sum(b)?);
                Code::atom(format!("(if {cond} {{ {a} }} else {{ {b} }})"))
            }
            Formula::Product(a, b) => {
                let arguments = format!("{}, {}", self.sum(a)?, self.sum(b)?);
                printer.call("product", arguments).tried()
            }
            Formula::Quotient(a, by) => self.quotient(a, *by)?,
            Formula::Root(a) => printer.call("root", self.sum(a)?).tried(),
            Formula::PowerOfTwo(a) => printer.call("power_of_two", self.sum(a)?).tried(),
            Formula::Wrapped(a, int) => self.wide(&printer.cast(&self.suffixed(a)?, int.name)),
            Formula::Hull(..) => return None,
        })
    }

    /// `value`, with its type written out if it is a literal.
    pub(super) fn suffixed(&self, value: &Affine) -> Option<Code> {
        match value.as_constant() {
            Some(constant) => Some(Code::new(format!("{constant}i128"), Level::Prefix)),
            None => self.sum(value),
        }
    }
}

fn total(terms: Vec<Code>) -> Option<Code> {
    terms.into_iter().reduce(|sum, term| sum.op("+", &term))
}
