//! How a formula reads a variable, an input or the user's code through the runtime. Each read may use `?`.

use super::formula::Scope;
use super::style::{Leaves, Runtime};
use super::sum::Sum;
use super::tokens::{constant, number, primitive};
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::symbols::{Access, Def, Formula, Place, Ty};
use crate::check::mentions::mentions;
use crate::check::types::Shape;
use crate::shape::{diverges, word};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// A variable or a field as a number. A type that is only spelled as an integer has no cast, and
/// only in an expanded file, which `is_plain`, has that been ruled out.
fn number_of(value: &TokenStream, shape: &Shape, is_plain: bool) -> TokenStream {
    match shape.small() {
        Some(_) if is_plain => quote!((#value as __gd::i128)),
        _ => quote!(__gd::arith::Probe(&#value).number()?),
    }
}

impl Leaves for Runtime<'_, '_> {
    fn leaf(&self, sym: Sym, scope: &Scope<'_, '_>) -> Option<Sum> {
        let (symbol, is_plain) = (&scope.symbols[sym], !self.options.is_library);
        let by_name = |name: &Ident| quote!(__gd::arith::Probe(&#name).number()?);
        let code = match (&symbol.def, &symbol.alias) {
            (_, Some(name)) if scope.named => by_name(name),
            (Def::Name(name), _) if scope.declared => by_name(name),
            (Def::State(index), _) if scope.named => {
                let variable = &self.model.variables[*index];
                let name = &variable.name;
                let value = if self.names.is_rebound(name) {
                    self.variable(*index)
                } else {
                    quote!(#name)
                };
                number_of(&value, &variable.shape, is_plain)
            }
            (Def::Code { expr, .. }, _) if !diverges(expr) => {
                let value = scope.probe(sym, &self.formula_code(expr));
                quote!(#value?)
            }
            (Def::Extreme(_, sign, _), _) => {
                let ([iterable, item], sign) = (scope.list(sym)?, constant(*sign));
                quote!(__gd::formula::extreme(#iterable, #sign, |__gd_item| #item)?)
            }
            (Def::Formula(Formula::Field(field)), _) => number_of(
                &self.field(*field),
                &self.model.fields[*field].shape,
                is_plain,
            ),
            (Def::Formula(Formula::Hull(variable, sign)), _) => scope.hull(*variable, *sign),
            (Def::Formula(formula), _) => {
                let (start, path) = scope.place(formula)?;
                scope.load(formula, start, &path)
            }
            _ => quote!(__gd::formula::UNCOMPUTABLE?),
        };
        Some(Sum::of(scope.wide(code)))
    }
}

impl Scope<'_, '_> {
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
        .affine(&Affine::of(sym))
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
                if self.is_machine() {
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
        match (formula, self.is_machine()) {
            (Formula::Len(_), false) => quote!((#place.items().len() as __gd::i128)),
            (Formula::Len(_), true) => quote!((#place.items().len() as __gd::i64)),
            (_, false) => quote!(#place.load()?),
            (_, true) => quote!(#place.small()),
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
