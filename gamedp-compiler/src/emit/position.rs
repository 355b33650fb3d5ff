//! Positions and their edges.

use super::{Emitter, at, local, number, touch, tuple, view};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::shape::{bare, word};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

/// Leaves `__gd_place` if `test` finds an edge that the target is beyond.
fn refuse(test: &TokenStream) -> TokenStream {
    quote!(if let __gd::Some(__gd_beyond) = #test { return __gd::Ok(__gd::Err(__gd_beyond)); })
}

impl Emitter<'_> {
    /// The method that tests a target against the edges and gives it the state's type.
    pub(super) fn place(&self) -> TokenStream {
        let variables = self.model.written_variables();
        let state = self.written_type();
        let values = tuple((0..variables.len()).map(|index| local("raw", index)));
        let types = tuple(
            variables
                .iter()
                .map(|Variable { ty, shape, .. }| match shape.small() {
                    Some(_) => quote!(__gd::i128),
                    None => quote!(__gd::arith::Raw<#ty>),
                }),
        );
        let has_range = variables.iter().any(|variable| variable.range.is_some());
        let fields = has_range.then(|| self.bind_fields());

        let mut signs = TokenStream::new();
        let mut ranges = TokenStream::new();
        let mut fits = TokenStream::new();
        for (index, variable) in variables.iter().enumerate() {
            let Variable {
                name, ty, shape, ..
            } = variable;
            let raw = local("raw", index);
            if shape.small().is_some_and(|int| !int.signed) {
                let index = number(index);
                signs.extend(refuse(&quote!(__gd::arith::below_zero(#index, #raw))));
            }
            ranges.extend(self.range_test(index, variable));

            // A range is tested before any type, so a variable gets its type early only if a later
            // range needs it.
            let fit = shape
                .small()
                .map(|_| quote!(let #raw: #ty = __gd::exact::fit(#raw, __gd_site)?;));
            let mut later = variables[index + 1..].iter().flat_map(|later| &later.range);
            if later.any(|range| mentions(range).contains(&word(name))) {
                let view = view(name, ty, shape, &quote!(#raw));
                let touch = touch([name]);
                ranges.extend(quote!(#fit #view #touch));
            } else {
                fits.extend(fit);
            }
        }

        quote! {
            // A debug build gives every inlined copy its own copies of the state, on the stack.
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[doc(hidden)]
            fn __gd_place(
                &self,
                #values: #types,
                __gd_site: __gd::rules::Site
            ) -> __gd::Result<__gd::arith::Placed<#state>, __gd::rules::Stop> {
                #fields
                #signs
                #ranges
                #fits
                __gd::Ok(__gd::Ok(#values))
            }
        }
    }

    /// Tests one variable against its range. One that is no small integer also gets its type.
    fn range_test(&self, index: usize, variable: &Variable) -> Option<TokenStream> {
        let raw = local("raw", index);
        let index = number(index);
        if variable.shape.small().is_some() {
            let ends = self.ends(variable, variable.range.as_ref()?);
            return Some(refuse(&quote!(__gd::arith::outside(#index, #raw, #ends))));
        }

        let placed = match &variable.range {
            Some(range) => {
                let checked = self.checked(range);
                quote_spanned!(at(range)=> #raw.place_in(&(#checked), #index, __gd_site)?)
            }
            None => quote!(#raw.place(#index, __gd_site)?),
        };
        Some(quote! {
            let #raw = match #placed {
                __gd::Ok(__gd_value) => __gd_value,
                __gd::Err(__gd_beyond) => return __gd::Ok(__gd::Err(__gd_beyond)),
            };
        })
    }

    /// The declared range of an integer variable, as a pair of bounds.
    pub(super) fn ends(&self, variable: &Variable, range: &Expr) -> TokenStream {
        let ty = &variable.ty;
        let Expr::Range(syn::ExprRange {
            start, limits, end, ..
        }) = bare(range)
        else {
            let span = at(range);
            let range = self.checked(range);
            return quote_spanned!(span=> __gd::arith::ends::<#ty>(&(#range)));
        };

        let [start, end] = [start, end].map(|end| {
            let end = end.as_deref()?;
            let value = self.checked(end);
            let site = self.site(end);
            Some(match crate::shape::literal(end) {
                Some(_) => self.wide(end),
                None if self.model.is_self_typed(end) => {
                    quote_spanned!(at(end)=> __gd::exact::of(#value, #site)?)
                }
                None => quote!(({ let __gd_value: #ty = #value; __gd_value as __gd::i128 })),
            })
        });
        quote!(__gd::arith::ends::<__gd::i128>(&(#start #limits #end)))
    }

    /// The variables of a value of the state's type, in the form that `__gd_place` takes.
    pub(super) fn raws(&self, state: &TokenStream) -> TokenStream {
        let ty = self.written_type();
        let variables = self.model.written_variables();
        let names: Vec<_> = (0..variables.len())
            .map(|index| local("part", index))
            .collect();
        let raws = tuple(
            variables
                .iter()
                .zip(&names)
                .map(|(variable, name)| Self::raw(variable, &quote!(#name))),
        );
        let names = tuple(names);
        quote!({ let #names: #ty = #state; #raws })
    }

    /// A target position, as a `Placed`.
    pub(super) fn placed(&self, expr: &Expr, site: &Literal) -> TokenStream {
        let variables = self.model.written_variables();
        let raws = self.through(expr, &|expr| match expr {
            _ if variables.len() == 1 => self.component(&variables[0], expr),
            Expr::Tuple(parts) if parts.elems.len() == variables.len() => tuple(
                variables
                    .iter()
                    .zip(&parts.elems)
                    .map(|(variable, part)| self.component(variable, part)),
            ),
            _ => self.raws(&self.owned(expr)),
        });
        quote!(self.__gd_place(#raws, #site)?)
    }

    /// The test for a position that comes from outside the rules, where there are ranges to test.
    pub(super) fn admit(&self) -> Option<TokenStream> {
        let range = self
            .model
            .variables
            .iter()
            .find_map(|variable| variable.range.as_ref())?;
        let written = (0..self.model.written_variables().len()).map(|index| self.stored(index));
        let raws = self.raws(&tuple(
            written.map(|part| quote!(__gd::Clone::clone(&#part))),
        ));
        let site = self.site(range);

        Some(quote! {
            #[doc(hidden)]
            #[inline]
            fn __admit(
                &self,
                __gd_state: &Self::State
            ) -> __gd::Result<__gd::Option<__gd::rules::Beyond>, __gd::rules::Stop> {
                __gd::Ok(self.__gd_place(#raws, #site)?.err())
            }
        })
    }
}
