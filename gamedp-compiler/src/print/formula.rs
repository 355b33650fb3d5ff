//! The formulas that the analysis derives, as code. Each has the type `i128`, or in a pass `i64`, and may use `?`.

use super::printer::Printer;
use super::tokens::{constant, number, primitive};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols, Ty};
use crate::check::mentions::mentions;
use crate::check::types::Shape;
use crate::shape::{diverges, word};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use std::collections::BTreeMap;

/// What the code around a formula provides. The fields are always in scope by name.
#[derive(Clone)]
pub struct Scope<'e, 'a> {
    printer: &'e Printer<'a>,
    symbols: &'e Symbols,
    /// Whether the variables of loops are in scope by name, and whether the state and every `let`
    /// are too.
    declared: bool,
    named: bool,
    /// Whether it is inside a window, where a move is returned.
    pub(super) window: bool,
    /// Whether it is inside a pass, whose magnitudes are known to fit 64 bits.
    pub(super) is_machine: bool,
    /// The symbols that are already computed.
    pub given: BTreeMap<Sym, TokenStream>,
}

/// A formula that is arithmetic on its operands.
fn apply(formula: &Formula, operands: Vec<TokenStream>) -> TokenStream {
    let operands = quote!(#(#operands),*);
    match formula {
        Formula::Quotient(_, by) => {
            let by = constant(*by);
            quote!(__gd::formula::floor(#operands, #by))
        }
        Formula::Wrapped(_, int) => {
            let int = primitive(*int);
            quote!(((#operands) as #int as __gd::i128))
        }
        Formula::Min(..) => quote!(__gd::formula::min(#operands)),
        Formula::Max(..) => quote!(__gd::formula::max(#operands)),
        Formula::Remainder(..) => quote!(__gd::formula::remainder(#operands)),
        Formula::Root(_) => quote!(__gd::formula::root(#operands)),
        Formula::Product(..) => quote!(__gd::formula::product(#operands)?),
        Formula::PowerOfTwo(_) => quote!(__gd::formula::power_of_two(#operands)?),
        _ => quote!(__gd::formula::UNCOMPUTABLE?),
    }
}

/// A variable or a field as a number. A type that is only spelled as an integer has no cast, and
/// only in an expanded file, which `is_plain`, has that been ruled out.
fn number_of(value: &TokenStream, shape: &Shape, is_plain: bool) -> TokenStream {
    match shape.small() {
        Some(_) if is_plain => quote!((#value as __gd::i128)),
        _ => quote!(__gd::arith::Probe(&#value).number()?),
    }
}

impl<'e, 'a> Scope<'e, 'a> {
    pub fn named(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            printer,
            symbols,
            declared: true,
            named: true,
            window: false,
            is_machine: false,
            given: BTreeMap::new(),
        }
    }

    pub fn declared(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            named: false,
            ..Self::named(printer, symbols)
        }
    }

    pub fn inputs(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            declared: false,
            ..Self::declared(printer, symbols)
        }
    }

    pub fn affine(&self, value: &Affine) -> TokenStream {
        let terms = value
            .written_terms()
            .into_iter()
            .enumerate()
            .map(|(index, (factor, sym))| {
                // Beside a symbol, a constant has its type from that.
                let size = match (value.terms.is_empty(), self.is_machine) {
                    (true, false) => constant(factor.abs()),
                    (true, true) => Literal::i64_suffixed(factor.abs() as i64).into_token_stream(),
                    (false, _) => Literal::i128_unsuffixed(factor.abs()).into_token_stream(),
                };
                let sym = sym.map(|sym| self.symbol(sym));
                let term = match sym {
                    Some(sym) if factor.abs() == 1 => sym,
                    Some(sym) => quote!(#size * #sym),
                    None => size,
                };
                if factor < 0 {
                    quote!(-#term)
                } else if index > 0 {
                    quote!(+ #term)
                } else {
                    term
                }
            });
        terms.collect()
    }

    /// The same, in parentheses unless it is one term.
    pub(super) fn operand(&self, value: &Affine) -> TokenStream {
        let code = self.affine(value);
        match (&value.terms[..], value.constant) {
            ([(_, 1)], 0) | ([], 0..) => code,
            _ => quote!((#code)),
        }
    }

    pub fn cond(&self, cond: &Cond) -> TokenStream {
        match cond {
            Cond::Holds(row) => {
                let is_strict = row.constant == -1;
                let row = &(row.clone() + i128::from(is_strict));
                let taken = row.part(|sym| row.factor(sym) < 0) + row.constant.min(0);
                let [less, more] = [-&taken, row - &taken].map(|side| self.affine(&side));
                if is_strict {
                    quote!(#less < #more)
                } else {
                    quote!(#less <= #more)
                }
            }
            Cond::All(parts) | Cond::Any(parts) => {
                let all = matches!(cond, Cond::All(_));
                // Of two bounds on one sum, one may be needless, or they may leave no room.
                let rows = || {
                    parts
                        .iter()
                        .enumerate()
                        .filter_map(|(at, part)| Some((at, part.row()?)))
                };
                let is_needless = |at: usize, row: &Affine| {
                    rows().any(|(other_at, other)| {
                        let slack = (row - other)
                            .as_constant()
                            .map(|slack| if all { slack } else { -slack });
                        slack.is_some_and(|slack| slack > 0 || slack == 0 && other_at < at)
                    })
                };
                let clash = |a: &Affine| {
                    rows().any(|(_, b)| (a + b).as_constant().is_some_and(|room| room < 0))
                };
                if all && rows().any(|(_, row)| clash(row)) {
                    return quote!(false);
                }
                let needed = parts
                    .iter()
                    .enumerate()
                    .filter(|(at, part)| !part.row().is_some_and(|row| is_needless(*at, row)));
                let mut parts: Vec<TokenStream> = needed.map(|(_, part)| self.cond(part)).collect();
                // Clippy would show a user of the library how to shorten two tests of one local, but not in blocks.
                if self.is_machine && self.printer.options.is_library && parts.len() > 1 {
                    parts = parts.iter().map(|part| quote!({ #part })).collect();
                }
                match all {
                    _ if parts.is_empty() => quote!(#all),
                    true => quote!((#(#parts)&&*)),
                    false => quote!((#(#parts)||*)),
                }
            }
        }
    }

    /// The value of `code` as a `Result`, with the type that the rules give `sym`.
    pub fn probe(&self, sym: Sym, code: &TokenStream) -> TokenStream {
        let symbol = &self.symbols[sym];
        match symbol.ty.and_then(|ty| self.primitive(ty)) {
            Some(int) if symbol.ascribed => quote!(__gd::arith::Probe::<#int>(&(#code)).number()),
            _ => symbol
                .ty
                .and_then(|ty| self.typed(ty, code))
                .unwrap_or_else(|| quote!(__gd::arith::Probe(&(#code)).number())),
        }
    }

    /// The same for a value of the type `ty`, or a reference to one, if the rules name that type.
    pub fn typed(&self, ty: Ty, code: &TokenStream) -> Option<TokenStream> {
        self.primitive(ty)
            .map(|int| quote!(__gd::arith::Typed(0 as #int, &(#code)).number()))
    }

    fn primitive(&self, ty: Ty) -> Option<TokenStream> {
        self.symbols.named(ty).map(primitive)
    }

    /// Runs the code of `sym`, whatever `let` would hold its value.
    pub fn evaluate(&self, sym: Sym) -> TokenStream {
        Self {
            named: false,
            ..self.clone()
        }
        .symbol(sym)
    }

    /// For the symbol of an extreme, its list and the `Result` of the number that `__gd_item` is.
    pub(super) fn list(&self, sym: Sym) -> Option<[TokenStream; 2]> {
        let Def::Extreme(iterable, _, ty) = &self.symbols[sym].def else {
            return None;
        };
        let item = self.typed(*ty, &quote!(__gd_item));
        let item = item.unwrap_or_else(|| quote!(__gd::arith::Probe(&__gd_item).number()));
        Some([self.printer.formula_code(iterable), item])
    }

    /// The input that a length, an item or a running total is part of, and the way from there.
    pub(super) fn place(&self, formula: &Formula) -> Option<(TokenStream, Vec<Access>)> {
        let (root, path) = match formula {
            Formula::Len(Place { field, path }) | Formula::Load(Place { field, path }) => {
                let field = self.printer.field(*field);
                (quote!(&#field), path.clone())
            }
            Formula::Prefix(field, count) => {
                let totals = match self.printer.totals(*field) {
                    Some(totals) => quote!(self.#totals.totals()?),
                    None => quote!(&[__gd::formula::UNCOMPUTABLE?]),
                };
                (totals, vec![Access::Index(count.clone())])
            }
            _ => return None,
        };
        Some((quote!(__gd::arith::Place::of(#root)), path))
    }

    /// The runtime's `Place` that `path` leads to from the one at `start`.
    pub(super) fn follow(&self, start: TokenStream, path: &[Access]) -> TokenStream {
        path.iter().fold(start, |place, access| match access {
            Access::Index(at) => {
                let at = self.affine(at);
                if self.is_machine {
                    quote!(#place.item(#at))
                } else {
                    quote!(#place.at(#at))
                }
            }
            Access::Member(at) => {
                let at = number(*at);
                quote!(#place.member(|__gd_tuple| &__gd_tuple.#at))
            }
            Access::Bytes => quote!(#place.bytes()),
        })
    }

    /// The length, the item or the running total `formula`, which `path` leads to from `start`.
    pub(super) fn load(
        &self,
        formula: &Formula,
        start: TokenStream,
        path: &[Access],
    ) -> TokenStream {
        let place = self.follow(start, path);
        match (formula, self.is_machine) {
            (Formula::Len(_), false) => quote!((#place.items().len() as __gd::i128)),
            (Formula::Len(_), true) => quote!((#place.items().len() as __gd::i64)),
            (_, false) => quote!(#place.load()?),
            (_, true) => quote!(#place.small()),
        }
    }

    pub(super) fn symbol(&self, sym: Sym) -> TokenStream {
        if let Some(given) = self.given.get(&sym) {
            return given.clone();
        }
        if self.is_machine
            && !self
                .symbols
                .formula_of(sym)
                .is_some_and(Formula::has_machine_form)
        {
            let value = Self::inputs(self.printer, self.symbols).symbol(sym);
            return quote!((#value as __gd::i64));
        }

        let printer = self.printer;
        let symbol = &self.symbols[sym];
        let by_name = |name: &Ident| quote!(__gd::arith::Probe(&#name).number()?);
        match (&symbol.def, &symbol.alias) {
            (_, Some(name)) if self.named => by_name(name),
            (Def::Name(name), _) if self.declared => by_name(name),
            (Def::State(index), _) if self.named => {
                let variable = &printer.model.variables[*index];
                let name = &variable.name;
                let value = if printer.names.is_rebound(name) {
                    printer.variable(*index)
                } else {
                    quote!(#name)
                };
                number_of(&value, &variable.shape, !printer.options.is_library)
            }
            (Def::Code { expr, .. }, _) if diverges(expr) => quote!(__gd::formula::UNCOMPUTABLE?),
            (Def::Code { expr, .. }, _) => {
                let value = self.probe(sym, &printer.formula_code(expr));
                quote!(#value?)
            }
            (Def::Extreme(_, sign, _), _) => {
                let ([iterable, item], sign) =
                    (self.list(sym).unwrap_or_default(), constant(*sign));
                quote!(__gd::formula::extreme(#iterable, #sign, |__gd_item| #item)?)
            }
            (Def::Formula(formula), _) => self.formula(formula),
            _ => quote!(__gd::formula::UNCOMPUTABLE?),
        }
    }

    fn formula(&self, formula: &Formula) -> TokenStream {
        let printer = self.printer;
        if let Some((start, path)) = self.place(formula) {
            return self.load(formula, start, &path);
        }

        match formula {
            Formula::Field(field) => number_of(
                &printer.field(*field),
                &printer.model.fields[*field].shape,
                !printer.options.is_library,
            ),
            Formula::Product(a, b) if self.is_machine => {
                let [a, b] = [a, b].map(|it| self.operand(it));
                quote!((#a * #b))
            }
            Formula::Quotient(a, by) if self.is_machine => {
                let is_unsigned = |sym: Sym| {
                    self.symbols.is_state(sym) && !self.symbols.type_facts(sym, false).is_empty()
                };
                let is_natural = a.constant >= 0
                    && a.terms
                        .iter()
                        .all(|&(sym, factor)| factor > 0 && is_unsigned(sym));
                let (a, by) = (self.operand(a), Literal::i128_unsuffixed(*by));
                match is_natural {
                    true => quote!(((#a as __gd::u64 / #by) as __gd::i64)),
                    false => quote!(__gd::i64::div_euclid(#a, #by)),
                }
            }
            Formula::Select(cond, a, b) => {
                let cond = self.cond(cond);
                let a = self.affine(a);
                let b = self.affine(b);
                quote!((if #cond { #a } else { #b }))
            }
            Formula::Hull(variable, sign) => self.hull(*variable, *sign),
            formula => {
                let operands = formula.operands().into_iter().map(|it| self.affine(it));
                apply(formula, operands.collect())
            }
        }
    }

    /// Tries every value of the earlier variables that a range depends on.
    fn hull(&self, index: usize, sign: i128) -> TokenStream {
        let printer = self.printer;
        let variables = &self.printer.model.variables;
        let Some(range) = &variables[index].range else {
            return quote!(__gd::formula::UNCOMPUTABLE?);
        };

        let ends = printer.ends(&variables[index], range);
        let sign = constant(sign);
        let mut mentioned = mentions(range);
        let mut body =
            quote!(__gd_hull = __gd::formula::max(__gd_hull, __gd::formula::end(#ends, #sign)?););

        for variable in variables[..index].iter().rev() {
            if !mentioned.remove(&word(&variable.name)) {
                continue;
            }
            let name = &variable.name;
            let ty = &variable.ty;
            let touch = printer.touch([&variable.name]);
            let values = match (&variable.range, variable.shape.small()) {
                (_, None) => quote!([false, true]),
                (None, _) => return quote!(__gd::formula::UNCOMPUTABLE?),
                (Some(range), _) => {
                    mentioned.extend(mentions(range));
                    let ends = printer.ends(variable, range);
                    quote!(__gd::formula::values::<#ty>(#ends, &mut __gd_tried)?)
                }
            };
            body = quote!(for #name in #values { #touch #body });
        }

        // The hull starts below every 64-bit value.
        quote!(({
            let (mut __gd_hull, mut __gd_tried): (__gd::i128, __gd::i128) = (-1 << 70, 0);
            #body
            __gd_hull
        }))
    }
}
