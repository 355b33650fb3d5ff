//! The values of a pass that are the same along a row, as `i64` code that may use `?` on an
//! `Option`. Every symbol is checked to be small, so the sums need no checks.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::passes::Passes;
use crate::analyze::symbols::{Access, Formula, Place, Symbols};
use crate::emit::local;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

/// A larger factor is multiplied with a check.
const LARGEST_FACTOR: i128 = 4;
/// No sum of terms reaches this, so a constraint with a larger constant means the same with it.
const VAST: i128 = 1 << 61;

/// Writes the passes of one game, and notes what they need from the code around them.
pub(super) struct Writer<'a> {
    pub symbols: &'a Symbols,
    pub passes: &'a Passes,
    /// The values that the inputs decide.
    pub parameters: BTreeSet<Sym>,
    /// The fields that are read, and those whose prefix sums are.
    pub fields: BTreeSet<usize>,
    pub totals: BTreeSet<usize>,
    /// The sizes of the inputs, which bound the loops' arithmetic.
    pub scans: Vec<TokenStream>,
    /// The ray that the pass being written feeds.
    pub feeds: Option<usize>,
}

pub(super) fn integer(value: i128) -> TokenStream {
    let value = Literal::i64_suffixed(value.clamp(-VAST, VAST) as i64);
    quote!((#value))
}

pub(super) fn name(sym: Sym) -> TokenStream {
    let name = local("scalar", sym.0);
    quote!(#name)
}

impl Writer<'_> {
    pub(super) fn varies(&self, value: &Affine) -> bool {
        self.passes.varies(self.symbols, value)
    }

    pub(super) fn scalar(&mut self, value: &Affine) -> TokenStream {
        let mut terms = Vec::new();
        for &(sym, factor) in &value.terms {
            let term = self.symbol(sym);
            let literal = integer(factor);
            terms.push(match factor {
                1 => term,
                -1 => quote!((-#term)),
                _ if factor.abs() <= LARGEST_FACTOR => quote!(#literal * #term),
                _ => quote!(__gd::passes::product(#literal, #term)?),
            });
        }
        if value.constant != 0 || terms.is_empty() {
            terms.push(integer(value.constant));
        }
        quote!((#(#terms)+*))
    }

    pub(super) fn scalar_cond(&mut self, cond: &Cond) -> TokenStream {
        match cond {
            Cond::Holds(row) => {
                let row = self.scalar(row);
                quote!(__gd::passes::Number::holds(#row))
            }
            Cond::All(parts) => {
                let parts = parts.iter().map(|part| self.scalar_cond(part));
                quote!((true #(&& #parts)*))
            }
            Cond::Any(parts) => {
                let parts = parts.iter().map(|part| self.scalar_cond(part));
                quote!((false #(|| #parts)*))
            }
        }
    }

    fn symbol(&mut self, sym: Sym) -> TokenStream {
        let symbols = self.symbols;
        if symbols.is_parameter(sym) {
            self.parameters.insert(sym);
            return name(sym);
        }
        let Some(formula) = symbols.formula_of(sym) else {
            return name(sym);
        };

        let operands: Vec<TokenStream> = match formula {
            Formula::Load(_) | Formula::Len(_) | Formula::Select(..) => Vec::new(),
            _ => formula
                .operands()
                .into_iter()
                .map(|it| self.scalar(it))
                .collect(),
        };
        let value = match formula {
            Formula::Load(place) => {
                let place = self.scalar_place(place);
                return quote!(__gd::passes::narrowed(#place.exact())?);
            }
            Formula::Len(place) => {
                let place = self.scalar_place(place);
                quote!(#place.items().len() as __gd::i64)
            }
            Formula::Prefix(field, _) => {
                let totals = self.prefix_sums(*field);
                quote!(#totals.at(#(#operands)*).number::<__gd::i64>())
            }
            Formula::Select(cond, yes, no) => {
                let cond = self.scalar_cond(cond);
                let yes = self.scalar(yes);
                let no = self.scalar(no);
                quote!(if #cond { #yes } else { #no })
            }
            Formula::Min(..) => quote!(__gd::passes::min(#(#operands),*)),
            Formula::Max(..) => quote!(__gd::passes::max(#(#operands),*)),
            Formula::Product(..) => return quote!(__gd::passes::product(#(#operands),*)?),
            Formula::Quotient(_, by) => {
                let by = integer(*by);
                quote!(__gd::passes::Number::floor(#(#operands)*, #by))
            }
            _ => {
                let wide = operands
                    .iter()
                    .map(|operand| quote!((#operand as __gd::i128)));
                let value = crate::emit::formula::apply(formula, wide.collect());
                let value = quote!(__gd::formula::attempt(|| __gd::Ok(#value)).ok()?);
                return quote!(__gd::passes::narrowed(#value)?);
            }
        };
        quote!(__gd::passes::small(#value)?)
    }

    pub(super) fn prefix_sums(&mut self, field: usize) -> TokenStream {
        self.totals.insert(field);
        let totals = local("sums", field);
        quote!(__gd::arith::Place::of(#totals))
    }

    /// The runtime's `Place` for `place`, whose indices are all the same along a row.
    pub(super) fn scalar_place(&mut self, place: &Place) -> TokenStream {
        let start = self.field(place.field);
        crate::emit::formula::follow(start, &place.path, &mut |index| self.scalar(index))
    }

    pub(super) fn field(&mut self, field: usize) -> TokenStream {
        self.fields.insert(field);
        let field = local("input", field);
        quote!(__gd::arith::Place::of(#field))
    }

    /// The greatest size, by the runtime's function `measure`, that `path` can lead to from `start`.
    pub(super) fn largest(
        &mut self,
        start: &TokenStream,
        path: &[Access],
        measure: &TokenStream,
    ) -> TokenStream {
        let step = |access: &Access| match access {
            Access::Index(_) => quote!(.flat_map(|__gd_place| __gd_place.each())),
            access => {
                let path = std::slice::from_ref(access);
                let inner =
                    crate::emit::formula::follow(quote!(__gd_place), path, &mut |_| quote!());
                quote!(.map(|__gd_place| #inner))
            }
        };
        let steps = path.iter().map(step);
        let items =
            quote!(__gd::passes::#measure(__gd::passes::once(#start) #(#steps)*, __gd_budget)?);

        let known = self
            .scans
            .iter()
            .position(|scan| scan.to_string() == items.to_string());
        let index = known.unwrap_or(self.scans.len());
        self.scans.extend(known.is_none().then_some(items));
        let name = local("largest", index);
        quote!(#name)
    }
}
