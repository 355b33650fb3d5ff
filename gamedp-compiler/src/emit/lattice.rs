//! What the bottom-up plan needs: the fill order, the sides of the table, and the vector formula.

use super::formula::{Scope, array, constant};
use super::{Emitter, local, number, tuple};
use crate::analyze::Grid;
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::interior::Inside;
use crate::analyze::stencil::Stencil;
use crate::analyze::steps::negated;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The engine's type, and the impls that it needs.
    pub(super) fn sweep(&self, grid: &Grid) -> (TokenStream, TokenStream) {
        let (dimensions, lattice) = (number(self.model.variables.len()), self.lattice(grid));
        let (kernel, impls) = match (&grid.stencil, &grid.rays) {
            (Ok(stencil), _) => {
                let (moves, terms) = (number(stencil.steps.len()), number(stencil.terms.len()));
                let (inside, items) = (
                    self.inside(grid, &stencil.inside),
                    self.stencil(grid, stencil),
                );
                let own = self.implement(
                    Some(quote!(__gd::Stencil<#dimensions, #moves, #terms>)),
                    &items,
                );
                (quote!(__gd::Vector<#moves, #terms>), quote!(#inside #own))
            }
            (_, Some(rays)) => {
                let (count, inside) = (
                    number(rays.directions.len()),
                    self.inside(grid, &rays.inside),
                );
                let directions = rays.directions.iter().map(|direction| array(direction));
                let items = quote!(const DIRECTIONS: [[__gd::i64; #dimensions]; #count] = [#(#directions),*];);
                let own = self.implement(Some(quote!(__gd::Rayed<#dimensions, #count>)), &items);
                (quote!(__gd::Rays<#count>), quote!(#inside #own))
            }
            _ => (quote!(__gd::Scalar), TokenStream::new()),
        };
        (
            quote!(__gd::Sweep<Self, #dimensions, #kernel>),
            quote!(#lattice #impls),
        )
    }

    fn inside(&self, grid: &Grid, inside: &Inside) -> TokenStream {
        let (symbols, fields) = (&grid.reading.symbols, self.bind_fields());
        let (scope, dimensions) = (
            Scope::inputs(self, symbols),
            number(self.model.variables.len()),
        );
        let checks = inside
            .checks
            .iter()
            .map(|&sym| scope.affine(&Affine::of(sym)));
        let rows = inside
            .rows
            .iter()
            .filter_map(|row| symbols.linear(row))
            .map(|(form, limit)| {
                let (normal, limit) = (
                    array(&grid.basis.normal(&negated(&form))),
                    scope.affine(&limit),
                );
                quote!((#normal, #limit))
            });
        let items = quote! {
            fn __interior(&self) -> __gd::Result<__gd::Vec<([__gd::i64; #dimensions], __gd::Wide)>, __gd::Stop> {
                #fields
                #(let _ = #checks;)*
                __gd::Ok(<[_]>::to_vec(&[#(#rows),*]))
            }
        };
        self.implement(Some(quote!(__gd::Inside<#dimensions>)), &items)
    }

    fn lattice(&self, grid: &Grid) -> TokenStream {
        let (variables, scope) = (
            &self.model.variables,
            Scope::inputs(self, &grid.reading.symbols),
        );
        let dimensions = number(variables.len());
        let faces = grid.faces.iter().map(|face| {
            let (normal, fixed) = (array(&grid.basis.normal(&face.form)), face.fixed);
            quote!(__gd::Face { normal: #normal, fixed: #fixed })
        });
        let limits = grid.faces.iter().enumerate().filter_map(|(index, face)| {
            let (index, limit) = (number(index), scope.affine(face.limit.as_ref()?));
            Some(quote!(__gd_limits[#index] = #limit;))
        });
        let reach = grid
            .reach
            .as_ref()
            .map(|reach| scope.affine(reach))
            .map_or_else(|| quote!(__gd::None), |reach| quote!(__gd::Some(#reach)));
        let values = (0..variables.len()).map(|index| self.variable(index));
        let forms = grid.basis.forms.iter().map(|form| array(form));
        let names: Vec<_> = (0..variables.len())
            .map(|index| local("part", index))
            .collect();
        let parts = variables.iter().zip(&grid.basis.inverse).zip(&names).map(|((variable, form), name)| {
            let (form, ty) = (array(form), &variable.ty);
            let value = quote!(__gd::formula::coordinate(#form, __gd_point));
            match variable.shape.small() {
                Some(_) => quote!(let __gd::Some(#name) = __gd::formula::variable::<#ty>(#value) else { return __gd::Ok(__gd::None) };),
                None => quote!(let #name = #value != 0;),
            }
        });
        let (state, fields, lines) = (tuple(&names), self.bind_fields(), self.lines(grid));
        let (forced, calls) = (
            self.model.forced.is_some(),
            grid.reading.calls.forbidden.is_some(),
        );
        let items = quote! {
            const FACES: &'static [__gd::Face<#dimensions>] = &[#(#faces),*];
            #lines
            const FORCED: __gd::bool = #forced;
            const CALLS: __gd::bool = #calls;

            #[inline(always)]
            fn __point(__gd_state: &Self::State) -> [__gd::i64; #dimensions] {
                let __gd_variables = [#(#values as __gd::i64),*];
                [#(__gd::formula::coordinate(#forms, __gd_variables)),*]
            }

            #[inline(always)]
            fn __state(&self, __gd_point: [__gd::i64; #dimensions]) -> __gd::Result<__gd::Option<Self::State>, __gd::Stop> {
                #(#parts)*
                let __gd_state = #state;
                __gd::Ok(__gd::Rules::__admit(self, &__gd_state)?.is_none().then_some(__gd_state))
            }

            #[inline]
            fn __bounds(&self, __gd_limits: &mut [__gd::Wide]) -> __gd::Result<__gd::Option<__gd::Wide>, __gd::Stop> {
                #fields
                #(#limits)*
                __gd::Ok(#reach)
            }
        };
        self.implement(Some(quote!(__gd::Lattice<#dimensions>)), &items)
    }

    fn stencil(&self, grid: &Grid, stencil: &Stencil) -> TokenStream {
        let (symbols, fields) = (&grid.reading.symbols, self.bind_fields());
        let scope = Scope::inputs(self, symbols);
        let (dimensions, moves, terms) = (
            number(self.model.variables.len()),
            number(stencil.steps.len()),
            number(stencil.terms.len()),
        );
        let steps = stencil.steps.iter().map(|step| array(&step.0));
        let forms = stencil.terms.iter().map(|term| {
            let (step, form) = (number(term.step), array(&grid.basis.normal(&term.form)));
            quote!(__gd::Term { step: #step, form: #form })
        });
        let values = stencil.terms.iter().enumerate().map(|(index, term)| {
            // Any position where the form has this value will do: all of it in one variable, and zero in the rest.
            let (mut scope, carrier) = (
                scope.clone(),
                term.form.iter().position(|factor| factor.abs() == 1),
            );
            for (variable, &factor) in term.form.iter().enumerate() {
                let value = match factor {
                    _ if carrier != Some(variable) => constant(0),
                    1 => quote!(__gd_at),
                    _ => quote!((-__gd_at)),
                };
                scope.given.insert(Sym(variable), value);
            }
            let (index, [mover, opponent]) = (
                number(index),
                term.value.each_ref().map(|part| scope.affine(part)),
            );
            quote!(#index => __gd::formula::gain(#mover, #opponent),)
        });
        let yields = stencil.steps.iter().enumerate().map(|(step, (_, again))| {
            let own = (0..stencil.terms.len())
                .filter(|&term| stencil.terms[term].step == step)
                .map(number);
            let gain = own
                .map(|term| quote!(__gd_term[#term]))
                .reduce(|sum, term| quote!(#sum.plus(#term)));
            let (gain, step) = (
                gain.unwrap_or_else(|| quote!(__GdLane::default())),
                number(step),
            );
            if *again {
                quote!(#gain.plus(__gd_next[#step]))
            } else {
                quote!(#gain.minus(__gd_next[#step]))
            }
        });
        quote! {
            const STEPS: [[__gd::i64; #dimensions]; #moves] = [#(#steps),*];
            const TERMS: [__gd::Term<#dimensions>; #terms] = [#(#forms),*];

            #[inline(always)]
            fn __cell<__GdLane: __gd::Lane>(__gd_next: [__GdLane; #moves], __gd_term: [__GdLane; #terms]) -> __GdLane {
                __GdLane::best([#(#yields),*])
            }

            #[inline]
            fn __term(&self, __gd_index: __gd::usize, __gd_at: __gd::Wide) -> __gd::Result<__gd::Gain, __gd::Stop> {
                #fields
                match __gd_index {
                    #(#values)*
                    _ => __gd::Ok(__gd::NO_GAIN),
                }
            }
        }
    }
}
