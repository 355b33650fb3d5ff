//! The formulas that the analysis derives, as code. Each has the type `i128` and may use `?`.

use super::{Emitter, touch};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols, Ty};
use crate::check::mentions::mentions;
use crate::check::types::Int;
use crate::shape::{diverges, word};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

/// What the code around a formula provides. The fields are always in scope by name.
#[derive(Clone)]
pub(super) struct Scope<'e, 'a> {
    emitter: &'e Emitter<'a>,
    symbols: &'e Symbols,
    /// Whether the variables of loops are in scope by name, and whether the state and every `let`
    /// are too.
    declared: bool,
    named: bool,
    /// The symbols that are already computed.
    pub given: BTreeMap<Sym, TokenStream>,
}

pub(super) fn constant(value: i128) -> TokenStream {
    let value = Literal::i128_suffixed(value);
    quote!(#value)
}

pub(super) fn primitive(int: Int) -> TokenStream {
    let name = Ident::new(int.name, Span::call_site());
    quote!(__gd::primitive::#name)
}

/// The runtime's `Place` that `path` leads to from the one at `start`.
pub(super) fn follow(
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
            let at = super::number(*at);
            quote!(#place.member(|__gd_tuple| &__gd_tuple.#at))
        }
        Access::Bytes => quote!(#place.bytes()),
    })
}

/// A formula that is arithmetic on its operands.
pub(super) fn apply(formula: &Formula, operands: Vec<TokenStream>) -> TokenStream {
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
        _ => quote!(__gd::formula::UNKNOWN?),
    }
}

/// An array of small integers.
pub(super) fn array(form: &[i128]) -> TokenStream {
    let factors = form.iter().map(|&factor| Literal::i128_unsuffixed(factor));
    quote!([#(#factors),*])
}

impl<'e, 'a> Scope<'e, 'a> {
    pub(super) fn named(emitter: &'e Emitter<'a>, symbols: &'e Symbols) -> Self {
        Self {
            emitter,
            symbols,
            declared: true,
            named: true,
            given: BTreeMap::new(),
        }
    }

    pub(super) fn declared(emitter: &'e Emitter<'a>, symbols: &'e Symbols) -> Self {
        Self {
            named: false,
            ..Self::named(emitter, symbols)
        }
    }

    pub(super) fn inputs(emitter: &'e Emitter<'a>, symbols: &'e Symbols) -> Self {
        Self {
            declared: false,
            ..Self::declared(emitter, symbols)
        }
    }

    pub(super) fn affine(&self, value: &Affine) -> TokenStream {
        let mut terms: Vec<(i128, Option<Sym>)> = value
            .terms
            .iter()
            .map(|&(sym, factor)| (factor, Some(sym)))
            .collect();
        terms.sort_by_key(|term| term.0 < 0);
        terms.extend((value.constant != 0 || terms.is_empty()).then_some((value.constant, None)));

        let terms = terms.into_iter().enumerate().map(|(index, (factor, sym))| {
            let size = constant(factor.abs());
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

    pub(super) fn cond(&self, cond: &Cond) -> TokenStream {
        match cond {
            Cond::Holds(row) => {
                let row = self.affine(row);
                quote!(__gd::formula::holds(#row))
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
    pub(super) fn probe(&self, sym: Sym, code: &TokenStream) -> TokenStream {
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
    pub(super) fn typed(&self, ty: Ty, code: &TokenStream) -> Option<TokenStream> {
        self.primitive(ty)
            .map(|int| quote!(__gd::arith::Typed(0 as #int, &(#code)).number()))
    }

    fn primitive(&self, ty: Ty) -> Option<TokenStream> {
        self.symbols.named(ty).map(primitive)
    }

    /// Runs the code of `sym`, whatever `let` would hold its value.
    pub(super) fn evaluate(&self, sym: Sym) -> TokenStream {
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

        let emitter = self.emitter;
        let symbol = &self.symbols[sym];
        let by_name = |name: &Ident| quote!(__gd::arith::Probe(&#name).number()?);
        match (&symbol.def, &symbol.alias) {
            (_, Some(name)) if self.named => by_name(name),
            (Def::Name(name), _) if self.declared => by_name(name),
            (Def::State(index), _) if self.named => by_name(&emitter.model.variables[*index].name),
            (Def::Code { expr, .. }, _) if diverges(expr) => quote!(__gd::formula::UNKNOWN?),
            (Def::Code { expr, .. }, _) => {
                let value = self.probe(sym, &emitter.formula_code(expr));
                quote!(#value?)
            }
            (Def::Extreme(iterable, sign, ty), _) => {
                let iterable = emitter.formula_code(iterable);
                let sign = constant(*sign);
                let item = self
                    .typed(*ty, &quote!(__gd_item))
                    .unwrap_or_else(|| quote!(__gd::arith::Probe(&__gd_item).number()));
                quote!(__gd::formula::extreme(#iterable, #sign, |__gd_item| #item)?)
            }
            (Def::Formula(formula), _) => self.formula(formula),
            _ => quote!(__gd::formula::UNKNOWN?),
        }
    }

    fn formula(&self, formula: &Formula) -> TokenStream {
        let emitter = self.emitter;
        let place = |place: &Place| {
            let field = emitter.field(place.field);
            let start = quote!(__gd::arith::Place::of(&#field));
            follow(start, &place.path, &mut |index| self.affine(index))
        };

        match formula {
            Formula::Field(field) => {
                let field = emitter.field(*field);
                quote!(__gd::arith::Probe(&#field).number()?)
            }
            Formula::Len(items) => {
                let items = place(items);
                quote!((#items.items().len() as __gd::i128))
            }
            Formula::Load(item) => {
                let item = place(item);
                quote!(#item.load()?)
            }
            Formula::Prefix(field, _) if !emitter.plan.has_prefix_sums(*field) => {
                quote!(__gd::formula::UNKNOWN?)
            }
            Formula::Prefix(field, count) => {
                let totals = emitter.totals(*field);
                let count = self.affine(count);
                quote!(self.#totals.total(#count)?)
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
        let emitter = self.emitter;
        let variables = &self.emitter.model.variables;
        let Some(range) = &variables[index].range else {
            return quote!(__gd::formula::UNKNOWN?);
        };

        let ends = emitter.ends(&variables[index], range);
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
            let touch = touch([&variable.name]);
            let values = match (&variable.range, variable.shape.small()) {
                (_, None) => quote!([false, true]),
                (None, _) => return quote!(__gd::formula::UNKNOWN?),
                (Some(range), _) => {
                    mentioned.extend(mentions(range));
                    let ends = emitter.ends(variable, range);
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
