//! Positions and their edges.

use super::{Emitter, at, local, number, touch, tuple, view};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::shape::{bare, word};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

impl Emitter<'_> {
    /// The method that tests a target against the edges and gives it the state's type.
    pub(super) fn place(&self) -> TokenStream {
        let variables = &self.model.variables;
        let raws: Vec<_> = (0..variables.len())
            .map(|index| local("raw", index))
            .collect();
        let types = variables
            .iter()
            .map(|Variable { ty, shape, .. }| match shape.small() {
                Some(_) => quote!(__gd::Wide),
                None => quote!(__gd::Raw<#ty>),
            });
        let beyond = |test: TokenStream| quote!(if let __gd::Some(__gd_beyond) = #test { return __gd::Ok(__gd::Err(__gd_beyond)); });
        let unsigned = (0..variables.len()).filter(|&index| {
            variables[index]
                .shape
                .small()
                .is_some_and(|int| !int.signed)
        });
        let signs = unsigned.map(|index| {
            let (raw, index) = (&raws[index], number(index));
            beyond(quote!(__gd::below_zero(#index, #raw)))
        });
        let ranged = variables
            .iter()
            .rposition(|variable| variable.range.is_some());
        // A range is tested before any type, so a variable gets its type early only if a later range needs it.
        let needed = |position: usize| {
            let mut later = variables[position + 1..]
                .iter()
                .filter_map(|later| later.range.as_ref());
            later.any(|range| mentions(range).contains(&word(&variables[position].name)))
        };
        let fit = |position: usize| {
            let (raw, ty) = (&raws[position], &variables[position].ty);
            quote!(let #raw: #ty = __gd::exact::fit(#raw, __gd_site)?;)
        };
        let late = (0..variables.len())
            .filter(|&index| variables[index].shape.small().is_some() && !needed(index));
        let late = late.map(fit);
        let steps = variables
            .iter()
            .zip(&raws)
            .enumerate()
            .map(|(position, (variable, raw))| {
                let (ty, index) = (&variable.ty, number(position));
                let step = match (variable.shape.small(), &variable.range) {
                    (Some(_), range) => {
                        let ends = range.as_ref().map(|range| self.ends(variable, range));
                        let test =
                            ends.map(|ends| beyond(quote!(__gd::outside(#index, #raw, #ends))));
                        let fit = needed(position).then(|| fit(position));
                        quote!(#test #fit)
                    }
                    (None, range) => {
                        let placed = match range
                            .as_ref()
                            .map(|range| (self.checked(range), at(range)))
                        {
                            Some((range, span)) => {
                                quote_spanned!(span=> #raw.place_in(&(#range), #index, __gd_site)?)
                            }
                            None => quote!(#raw.place(#index, __gd_site)?),
                        };
                        quote!(let #raw = match #placed {
                        __gd::Ok(__gd_value) => __gd_value,
                        __gd::Err(__gd_beyond) => return __gd::Ok(__gd::Err(__gd_beyond)),
                    };)
                    }
                };
                let (view, touch) = (
                    view(&variable.name, ty, &variable.shape, &quote!(#raw)),
                    touch([&variable.name]),
                );
                if needed(position) {
                    quote!(#step #view #touch)
                } else {
                    step
                }
            });
        let (fields, state, values) = (
            ranged.map(|_| self.bind_fields()),
            self.state_type(),
            tuple(&raws),
        );
        let types = tuple(types);
        quote! {
            // A debug build gives every inlined copy its own copies of the state, on the stack.
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[doc(hidden)]
            fn __gd_place(&self, #values: #types, __gd_site: __gd::Site) -> __gd::Result<__gd::Placed<#state>, __gd::Stop> {
                #fields
                #(#signs)*
                #(#steps)*
                #(#late)*
                __gd::Ok(__gd::Ok(#values))
            }
        }
    }

    /// The declared range of an integer variable, as a pair of bounds.
    pub(super) fn ends(&self, variable: &Variable, range: &Expr) -> TokenStream {
        let ty = &variable.ty;
        let Expr::Range(syn::ExprRange {
            start, limits, end, ..
        }) = bare(range)
        else {
            let (span, range) = (at(range), self.checked(range));
            return quote_spanned!(span=> __gd::ends::<#ty>(&(#range)));
        };
        let [start, end] = [start, end].map(|end| {
            let end = end.as_deref()?;
            let (value, site) = (self.checked(end), self.site(end));
            Some(match crate::shape::literal(end) {
                Some(_) => self.wide(end),
                None if self.model.has_own_type(end) => {
                    quote_spanned!(at(end)=> __gd::exact::of(#value, #site)?)
                }
                None => quote!(({ let __gd_value: #ty = #value; __gd_value as __gd::Wide })),
            })
        });
        quote!(__gd::ends::<__gd::Wide>(&(#start #limits #end)))
    }

    /// The variables of a value of the state's type, in the form that `__gd_place` takes.
    pub(super) fn raws(&self, state: &TokenStream) -> TokenStream {
        let (ty, variables) = (self.state_type(), &self.model.variables);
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
        let variables = &self.model.variables;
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
        let (raws, site) = (
            self.raws(&quote!(__gd::Clone::clone(__gd_state))),
            self.site(range),
        );
        Some(quote! {
            #[doc(hidden)]
            #[inline]
            fn __admit(&self, __gd_state: &Self::State) -> __gd::Result<__gd::Option<__gd::Beyond>, __gd::Stop> {
                __gd::Ok(self.__gd_place(#raws, #site)?.err())
            }
        })
    }
}
