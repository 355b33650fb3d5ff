//! Positions and their edges.

use super::printer::Printer;
use super::scope::view;
use super::tokens::{at, fallible, local, number, tuple};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::shape::{bare, is_arithmetic, results, word};
use crate::syntax::tree::{Part, Target};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

/// Leaves `__gd_place` if `test` finds an edge that the target is beyond.
fn refuse(test: &TokenStream) -> TokenStream {
    quote!(if let __gd::Some(__gd_beyond) = #test { return __gd::Ok(__gd::Err(__gd_beyond)); })
}

impl Printer<'_> {
    /// The method that tests a target against the edges and gives it the state's type.
    pub fn place(&self) -> TokenStream {
        let variables = self.model.written_variables();
        let state = self.written_type();
        let values = tuple((0..variables.len()).map(|index| local("raw", index)));
        let types = variables
            .iter()
            .enumerate()
            .map(|(index, Variable { ty, shape, .. })| match shape.small() {
                Some(_) => quote!(__gd::i128),
                None if self.may_be_beyond(index) => quote!(__gd::arith::Raw<#ty>),
                None => quote!(#ty),
            });
        let (types, result) = (tuple(types), fallible(quote!(__gd::arith::Placed<#state>)));
        let has_range = variables.iter().any(|variable| variable.range.is_some());
        let fields = has_range.then(|| self.bind_fields());

        let mut signs = TokenStream::new();
        let mut ranges = TokenStream::new();
        let mut fitted = Vec::new();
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
                .map(|_| quote!(__gd::exact::fit::<#ty>(#raw)?));
            let mut later = variables[index + 1..].iter().flat_map(|later| &later.range);
            if later.any(|range| mentions(range).contains(&word(name))) {
                let view = view(name, ty, shape, &quote!(#raw));
                let touch = self.touch([name]);
                let fit = fit.into_iter();
                ranges.extend(quote!(#(let #raw = #fit;)* #view #touch));
                fitted.push(quote!(#raw));
            } else {
                fitted.push(fit.unwrap_or_else(|| quote!(#raw)));
            }
        }
        let placed = self.ok(&tuple(fitted));

        quote! {
            fn __gd_place(&self, #values: #types) -> #result {
                #fields
                #signs
                #ranges
                __gd::Ok(#placed)
            }
        }
    }

    /// Tests one variable against its range. One that is no small integer also gets its type.
    fn range_test(&self, index: usize, variable: &Variable) -> Option<TokenStream> {
        let raw = local("raw", index);
        let may_be_beyond = self.may_be_beyond(index);
        let index = number(index);
        if variable.shape.small().is_some() {
            let ends = self.ends(variable, variable.range.as_ref()?);
            return Some(refuse(&quote!(__gd::arith::outside(#index, #raw, #ends))));
        }

        let placed = match &variable.range {
            Some(range) => {
                let checked = self.checked(range);
                quote_spanned!(at(range)=> #raw.place_in(&(#checked), #index)?)
            }
            None if may_be_beyond => quote!(#raw.place(#index)?),
            None => return None,
        };
        Some(quote! {
            let #raw = match #placed {
                __gd::Ok(__gd_value) => __gd_value,
                __gd::Err(__gd_beyond) => return __gd::Ok(__gd::Err(__gd_beyond)),
            };
        })
    }

    /// The declared range of an integer variable, as a pair of bounds.
    pub fn ends(&self, variable: &Variable, range: &Expr) -> TokenStream {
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
            let value = || self.checked(end);
            Some(match crate::shape::literal(end) {
                Some(_) => self.wide(end),
                None if self.model.is_self_typed(end) => {
                    let value = value();
                    self.tried(quote_spanned!(at(end)=> __gd::exact::exact(#value)), end)
                }
                None => {
                    let value = value();
                    quote!(({ let __gd_value: #ty = #value; __gd_value as __gd::i128 }))
                }
            })
        });
        quote!(__gd::arith::ends::<__gd::i128>(&(#start #limits #end)))
    }

    /// Whether a variable that is no small integer has a range, or a target that computes it. Only
    /// rustc knows if its type is an alias of an integer.
    pub(super) fn may_be_beyond(&self, index: usize) -> bool {
        let count = self.model.written_variables().len();
        let computes = |position: &Expr| {
            let mut position = position.clone();
            results(&mut position)
                .into_iter()
                .any(|result| match result {
                    Expr::Tuple(tuple) if count > 1 => {
                        let part = tuple.elems.iter_mut().nth(index);
                        part.is_some_and(|part| {
                            results(part).into_iter().any(|it| is_arithmetic(it))
                        })
                    }
                    result => count == 1 && is_arithmetic(result),
                })
        };
        let mut targets = self
            .model
            .moves
            .iter()
            .flat_map(|rule| rule.target.descendants());
        self.model.variables[index].range.is_some()
            || targets.any(|target| match target {
                Target::Next(next) | Target::Again(_, next) => computes(next),
                Target::Split(_, parts) => parts
                    .iter()
                    .any(|part| matches!(part, Part::One(it) if computes(it))),
                _ => false,
            })
    }

    /// The variables of a value of the state's type, in the form that `__gd_place` takes.
    fn raws(&self, state: &TokenStream) -> TokenStream {
        let ty = self.written_type();
        let indices = 0..self.model.written_variables().len();
        let names: Vec<TokenStream> = indices
            .map(|index| local("part", index).into_token_stream())
            .collect();
        let raws = tuple(
            names
                .iter()
                .enumerate()
                .map(|(index, name)| self.raw(index, name)),
        );
        let names = tuple(names);
        quote!({ let #names: #ty = #state; #raws })
    }

    /// The call that tests a value of the state's type against the edges.
    pub(super) fn placed_whole(&self, state: &TokenStream) -> TokenStream {
        let raws = self.raws(state);
        quote!(self.__gd_place(#raws))
    }

    /// What the position `expr` gives each variable, if that is written out.
    pub(super) fn parts<'e>(&self, expr: &'e Expr) -> Option<Vec<&'e Expr>> {
        match (self.model.written_variables().len(), bare(expr)) {
            (1, expr) => Some(vec![expr]),
            (count, Expr::Tuple(parts)) if parts.elems.len() == count => {
                Some(parts.elems.iter().collect())
            }
            _ => None,
        }
    }

    /// The call that tests a target against the edges.
    pub(super) fn placed(&self, expr: &Expr) -> TokenStream {
        let raws = self.through(expr, &|expr| match self.parts(expr) {
            Some(parts) => tuple(
                parts
                    .into_iter()
                    .enumerate()
                    .map(|(index, part)| self.component(index, part)),
            ),
            None => self.raws(&self.owned(expr)),
        });
        quote!(self.__gd_place(#raws))
    }

    /// The same for the position that `__gd_state` refers to.
    pub fn placed_state(&self) -> TokenStream {
        let part = |(index, variable): (usize, &Variable)| {
            let stored = self.stored(index);
            let is_copy = variable.shape.small().is_some();
            self.raw(
                index,
                &if is_copy {
                    stored
                } else {
                    quote!(__gd::Clone::clone(&#stored))
                },
            )
        };
        let raws = tuple(self.model.written_variables().iter().enumerate().map(part));
        quote!(self.__gd_place(#raws))
    }
}
