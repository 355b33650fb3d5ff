//! The formulas that the analysis derives, as code. Each has the type `i128` and may use `?`.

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
    /// The symbols that are already computed.
    pub given: BTreeMap<Sym, TokenStream>,
}

/// The runtime's `Place` that `path` leads to from the one at `start`.
fn follow(
    start: TokenStream,
    path: &[Access],
    index: &mut dyn FnMut(&Affine) -> TokenStream,
) -> TokenStream {
    path.iter().fold(start, |place, access| match access {
        Access::Index(at) => {
            let at = index(at);
            quote!(#place.at(#at))
        }
        Access::Member(at) => {
            let at = number(*at);
            quote!(#place.member(|__gd_tuple| &__gd_tuple.#at))
        }
        Access::Bytes => quote!(#place.bytes()),
    })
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
        let mut terms: Vec<(i128, Option<Sym>)> = value
            .terms
            .iter()
            .map(|&(sym, factor)| (factor, Some(sym)))
            .collect();
        terms.sort_by_key(|term| term.0 < 0);
        terms.extend((value.constant != 0 || terms.is_empty()).then_some((value.constant, None)));

        let terms = terms.into_iter().enumerate().map(|(index, (factor, sym))| {
            // Beside a symbol, a constant has its type from that.
            let size = if value.terms.is_empty() {
                constant(factor.abs())
            } else {
                Literal::i128_unsuffixed(factor.abs()).into_token_stream()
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
                let parts: Vec<TokenStream> = parts.iter().map(|part| self.cond(part)).collect();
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

    fn symbol(&self, sym: Sym) -> TokenStream {
        if let Some(given) = self.given.get(&sym) {
            return given.clone();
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
            (Def::Extreme(iterable, sign, ty), _) => {
                let iterable = printer.formula_code(iterable);
                let sign = constant(*sign);
                let item = self
                    .typed(*ty, &quote!(__gd_item))
                    .unwrap_or_else(|| quote!(__gd::arith::Probe(&__gd_item).number()));
                quote!(__gd::formula::extreme(#iterable, #sign, |__gd_item| #item)?)
            }
            (Def::Formula(formula), _) => self.formula(formula),
            _ => quote!(__gd::formula::UNCOMPUTABLE?),
        }
    }

    fn formula(&self, formula: &Formula) -> TokenStream {
        let printer = self.printer;
        let place = |place: &Place| {
            let field = printer.field(place.field);
            let start = quote!(__gd::arith::Place::of(&#field));
            follow(start, &place.path, &mut |index| self.affine(index))
        };

        match formula {
            Formula::Field(field) => number_of(
                &printer.field(*field),
                &printer.model.fields[*field].shape,
                !printer.options.is_library,
            ),
            Formula::Len(items) => {
                let items = place(items);
                quote!((#items.items().len() as __gd::i128))
            }
            Formula::Load(item) => {
                let item = place(item);
                quote!(#item.load()?)
            }
            Formula::Prefix(field, count) => {
                let count = self.affine(count);
                match printer.totals(*field) {
                    Some(totals) => quote!(self.#totals.total(#count)?),
                    None => quote!(__gd::formula::UNCOMPUTABLE?),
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
