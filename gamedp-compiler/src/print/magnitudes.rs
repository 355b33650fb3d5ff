//! The code that bounds what the passes compute. It is in floating point, which cannot overflow.

use super::formula::Scope;
use super::printer::Printer;
use super::tokens::local;
use crate::analyze::affine::Affine;
use crate::analyze::symbols::{Access, Formula};
use crate::program::Fill;
use crate::program::magnitudes::{Magnitudes, Quantity, Size};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

impl Printer<'_> {
    /// The body of the runtime's `Passes::magnitudes`.
    pub(super) fn magnitudes(&self, fill: &Fill, magnitudes: &Magnitudes) -> TokenStream {
        let scope = Scope::inputs(self, fill.symbols());
        let scans = magnitudes
            .scanned
            .iter()
            .enumerate()
            .filter_map(|(index, formula)| {
                let (start, path) = scope.place(formula)?;
                let (name, largest) = (
                    local("largest", index),
                    largest(formula, start, &path, &scope),
                );
                Some(quote!(let #name = #largest? as __gd::f64;))
            });
        let [gains, all] = [&magnitudes.gains, &magnitudes.all].map(|it| size(it, &scope));
        quote!(#(#scans)* __gd::Ok([#gains, #all]))
    }
}

/// The `Result` of a bound on `formula` at any index, where `path` leads to it from the `Place` at `start`.
fn largest(
    formula: &Formula,
    start: TokenStream,
    path: &[Access],
    scope: &Scope<'_, '_>,
) -> TokenStream {
    let count = path
        .iter()
        .take_while(|it| !matches!(it, Access::Index(_)))
        .count();
    let place = scope.follow(start, &path[..count]);
    match (path.get(count + 1..), formula) {
        (Some(rest), _) => {
            let each = largest(
                formula,
                quote!(__gd::arith::Place::of(__gd_item)),
                rest,
                scope,
            );
            quote!(__gd::table::largest(#place.items(), __gd_budget, |__gd_item, __gd_budget| #each))
        }
        (None, Formula::Len(_)) => quote!(__gd::Ok(#place.items().len() as __gd::u64)),
        (None, _) => quote!(__gd::Ok(#place.size())),
    }
}

fn size(Size(terms): &Size, scope: &Scope<'_, '_>) -> TokenStream {
    let terms = terms.iter().map(|(quantity, &factor)| {
        let times = Literal::f64_unsuffixed(factor as f64);
        let value = match quantity {
            Quantity::One => return times.into_token_stream(),
            Quantity::Far => quote!(__gd_far),
            Quantity::Scanned(index) => local("largest", *index).into_token_stream(),
            Quantity::Parameter(sym) => {
                let value = scope.affine(&Affine::of(*sym));
                quote!((__gd::i128::abs(#value) as __gd::f64))
            }
            Quantity::Product(a, b) => {
                let [a, b] = [a, b].map(|it| size(it, scope));
                quote!((#a) * (#b))
            }
        };
        if factor == 1 {
            value
        } else {
            quote!(#times * #value)
        }
    });
    let terms: Vec<TokenStream> = terms.collect();
    if terms.is_empty() {
        quote!(0.0)
    } else {
        quote!(#(#terms)+*)
    }
}
