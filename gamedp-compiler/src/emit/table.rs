//! What the bottom-up engine needs: the sides of the table, its coordinates, and its kernel.

use super::formula::{Scope, array};
use super::{Emitter, local, number, option, tuple};
use crate::analyze::affine::Affine;
use crate::analyze::interior::Inside;
use crate::analyze::steps::negated;
use crate::plan::table::{Cell, LineState, Table};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    /// The engine's type, and the impls that it needs.
    pub(super) fn table(&self, table: &Table) -> (TokenStream, TokenStream) {
        let dimensions = self.dimensions();
        let lattice = self.lattice(table);
        let (kernel, impls) = self.kernel(table);

        let engine = quote!(__gd::table::Sweep<Self, #dimensions, #kernel>);
        (engine, quote!(#lattice #impls))
    }

    pub(super) fn dimensions(&self) -> Literal {
        number(self.model.variables.len())
    }

    /// The type that computes the cells, and the impls that it needs.
    fn kernel(&self, table: &Table) -> (TokenStream, TokenStream) {
        let dimensions = self.dimensions();
        match &table.cell {
            Cell::Checked => (quote!(__gd::table::Scalar), TokenStream::new()),
            Cell::Passes(passes) => {
                let planes = number(table.plane_count());
                let items = self.passes(&table.symbols, passes, table.plane_count());
                let name = quote!(__gd::passes::Passes<#dimensions, #planes>);
                (
                    quote!(__gd::passes::Blocks<#planes>),
                    self.implement(Some(name), &items),
                )
            }
            Cell::Stencil { stencil, tiled } => {
                let moves = number(stencil.steps.len());
                let terms = number(stencil.terms.len());
                let inside = self.inside(table, &stencil.inside);

                let name = quote!(__gd::table::Stencil<#dimensions, #moves, #terms>);
                let items = self.stencil(table, stencil);
                let body = self.implement(
                    Some(name),
                    &quote!(const TILED: __gd::bool = #tiled; #items),
                );
                (
                    quote!(__gd::table::Vector<#moves, #terms>),
                    quote!(#inside #body),
                )
            }
            Cell::Rays { rays, keep } => {
                let steps = rays.steps.iter().map(|step| array(step));
                let keep = match keep {
                    LineState::BestOutcome => quote!(Flags),
                    LineState::Nimbers => quote!(NimberSets),
                };
                let count = number(rays.directions.len());
                let inside = self.inside(table, &rays.inside);

                let directions = rays.directions.iter().map(|direction| array(direction));
                let items = quote! {
                    const DIRECTIONS: [[__gd::i64; #dimensions]; #count] = [#(#directions),*];
                    const STEPS: &'static [[__gd::i64; #dimensions]] = &[#(#steps),*];
                };
                let body = self.implement(
                    Some(quote!(__gd::table::Rayed<#dimensions, #count>)),
                    &items,
                );
                (
                    quote!(__gd::table::Rays<__gd::table::#keep, #count>),
                    quote!(#inside #body),
                )
            }
        }
    }

    /// The part of the table in which the kernel stands in for the checked rules.
    fn inside(&self, table: &Table, inside: &Inside) -> TokenStream {
        let dimensions = self.dimensions();
        let fields = self.bind_fields();
        let scope = Scope::inputs(self, &table.symbols);

        let checks = inside.checks.iter();
        let checks = checks.map(|&sym| scope.affine(&Affine::of(sym)));
        let rows = inside.rows.iter().filter_map(|row| {
            let (form, limit) = table.symbols.linear(row)?;
            let normal = array(&table.order.normal(&negated(&form)));
            let limit = scope.affine(&limit);
            Some(quote!((#normal, #limit)))
        });

        let items = quote! {
            fn __interior(
                &self
            ) -> __gd::Result<__gd::Vec<([__gd::i64; #dimensions], __gd::i128)>, __gd::rules::Stop> {
                #fields
                #(let _ = #checks;)*
                __gd::Ok(<[_]>::to_vec(&[#(#rows),*]))
            }
        };
        self.implement(Some(quote!(__gd::table::Inside<#dimensions>)), &items)
    }

    fn lattice(&self, table: &Table) -> TokenStream {
        let dimensions = self.dimensions();
        let half_spaces = table.half_spaces.iter().map(|half_space| {
            let normal = array(&table.order.normal(&half_space.form));
            let fixed = half_space.fixed;
            quote!(__gd::table::HalfSpace { normal: #normal, fixed: #fixed })
        });
        let lines = self.lines(table);
        let planes = self.planes(table);
        let source = self.source(table);
        let forced = table.forced;
        let calls = table.calls_user;

        let to_point = self.point_of_state(table);
        let to_state = self.state_of_point(table);
        let bounds = self.table_bounds(table);

        let items = quote! {
            const HALF_SPACES: &'static [__gd::table::HalfSpace<#dimensions>] = &[#(#half_spaces),*];
            #lines
            #planes
            const FORCED: __gd::bool = #forced;
            const CALLS: __gd::bool = #calls;
            #source
            #to_point
            #to_state
            #bounds
        };
        self.implement(Some(quote!(__gd::table::Lattice<#dimensions>)), &items)
    }

    fn planes(&self, table: &Table) -> Option<TokenStream> {
        table.planes.first()?;
        let dimensions = self.dimensions();
        let row = number(table.row());
        let values = std::iter::repeat_n(0..=0, table.row() + 1).chain(table.planes.clone());
        let (low, sides): (Vec<i128>, Vec<i128>) = values
            .map(|it| (*it.start(), it.end() - it.start() + 1))
            .unzip();
        let [low, sides] = [low, sides].map(|it| array(&it));
        Some(quote! {
            const PLANES: __gd::table::Planes<#dimensions> =
                __gd::table::Planes { row: #row, low: #low, sides: #sides };
        })
    }

    /// The test for the only position that may have a table.
    fn source(&self, table: &Table) -> Option<TokenStream> {
        let source = Scope::inputs(self, &table.symbols).affine(table.source.as_ref()?);
        let fields = self.bind_fields();
        Some(quote! {
            fn __may_fill(&self, __gd_state: &Self::State) -> __gd::bool {
                #fields
                __gd::formula::attempt(|| { let __gd_source = #source; __gd::Ok(__gd_source) })
                    .is_ok_and(|__gd_source| __gd_source == *__gd_state as __gd::i128)
            }
        })
    }

    fn point_of_state(&self, table: &Table) -> TokenStream {
        let dimensions = self.dimensions();
        let values = (0..self.model.variables.len()).map(|index| self.variable(index));
        let forms = table.order.forms.iter().map(|form| array(form));

        quote! {
            #[inline(always)]
            fn __point(__gd_state: &Self::State) -> [__gd::i64; #dimensions] {
                let __gd_variables = [#(#values as __gd::i64),*];
                [#(__gd::formula::coordinate(#forms, __gd_variables)),*]
            }
        }
    }

    fn state_of_point(&self, table: &Table) -> TokenStream {
        let dimensions = self.dimensions();
        let variables = &self.model.variables;
        let state = tuple((0..variables.len()).map(|index| local("part", index)));

        let parts = variables.iter().enumerate().map(|(index, variable)| {
            let name = local("part", index);
            let ty = &variable.ty;
            let form = array(&table.order.inverse[index]);
            let value = quote!(__gd::formula::coordinate(#form, __gd_point));
            match variable.shape.small() {
                Some(_) => quote! {
                    let __gd::Some(#name) = __gd::formula::variable::<#ty>(#value) else {
                        return __gd::Ok(__gd::None)
                    };
                },
                None if self.model.turn() == Some(index) => {
                    quote!(let #name = __gd::Player::__new(#value != 0);)
                }
                None => quote!(let #name = #value != 0;),
            }
        });

        quote! {
            #[inline(always)]
            fn __state(
                &self,
                __gd_point: [__gd::i64; #dimensions]
            ) -> __gd::Result<__gd::Option<Self::State>, __gd::rules::Stop> {
                #(#parts)*
                let __gd_state = #state;
                __gd::Ok(__gd::Rules::__admit(self, &__gd_state)?.is_none().then_some(__gd_state))
            }
        }
    }

    /// The method that computes the limits of the half-spaces, and the window, from the inputs.
    fn table_bounds(&self, table: &Table) -> TokenStream {
        let fields = self.bind_fields();
        let scope = Scope::inputs(self, &table.symbols);

        let window = option(table.window.as_ref().map(|levels| scope.affine(levels)));
        let limits = table
            .half_spaces
            .iter()
            .enumerate()
            .filter_map(|(index, half_space)| {
                let index = number(index);
                let limit = scope.affine(half_space.limit.as_ref()?);
                Some(quote!(__gd_limits[#index] = #limit;))
            });

        quote! {
            #[inline]
            fn __bounds(
                &self,
                __gd_limits: &mut [__gd::i128]
            ) -> __gd::Result<__gd::Option<__gd::i128>, __gd::rules::Stop> {
                #fields
                #(#limits)*
                __gd::Ok(#window)
            }
        }
    }
}
