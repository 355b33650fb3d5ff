//! The table: its sides, its coordinates, and the loops over them.

use super::expressions::path;
use super::formula::Scope;
use super::printer::{Printer, Sink};
use super::style::{Axes, Cells, Runtime};
use super::sum::{Sum, Term};
use super::tokens::{array, fallible, local, number, option, tuple};
use crate::analyze::affine::Affine;
use crate::check::types::Int;
use crate::goals::Ending;
use crate::program::passes::Passes;
use crate::program::{Call, Fill, Side, Stmt, walk};
use crate::shape::bound_names;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

/// The variables of the first `count` loops.
pub(super) fn coordinates(count: usize) -> Vec<Ident> {
    (0..count).map(|axis| local("x", axis)).collect()
}

/// A linear form of `parts`, whose values are too small to overflow.
pub(super) fn sum(form: &[i128], parts: &[Ident]) -> TokenStream {
    let terms = form
        .iter()
        .zip(parts)
        .map(|(&factor, part)| Sum::of(Term::new(path(part), Int::I64)).times(factor));
    let whole = terms.fold(Sum::default(), Sum::beside);
    whole.within(Int::I64).code.into_token_stream()
}

impl Printer<'_> {
    pub(super) fn fill(&self) -> Option<&Fill> {
        self.plan.program.fill.as_ref()
    }

    pub fn dimensions(&self) -> Literal {
        number(self.model.variables.len())
    }

    /// The runtime's trait for a game with this table.
    pub fn grid_trait(&self) -> TokenStream {
        let (state, value, dimensions) = (self.state_type(), self.value_type(), self.dimensions());
        quote!(__gd::table::Grid<#state, #value, #dimensions>)
    }

    /// The items of its impl.
    pub fn grid(&self, fill: &Fill) -> TokenStream {
        let (state, value, dimensions) = (self.state_type(), self.value_type(), self.dimensions());
        let scratch = match self.model.goal.ending {
            _ if fill.passes.is_some() => quote!(__gd::table::PassScratch<#value, #dimensions>),
            _ if fill.table.lines.is_empty() => quote!(()),
            Ending::Fixed => quote!(__gd::table::Windows<__gd::table::MexWindow, #dimensions>),
            _ => quote!(__gd::table::Windows<__gd::table::BestWindow<#value>, #dimensions>),
        };
        let variables = (0..self.model.variables.len()).map(|index| self.variable(index));
        let forms = fill.table.order.forms.iter().map(|form| array(form));
        // A method of the user's could hide one of a trait.
        self.methods.borrow_mut().extend(quote! {
            #[doc(hidden)]
            #[inline(always)]
            fn __gd_coordinates(__gd_state: &#state) -> [__gd::i64; #dimensions] {
                __gd::formula::transform(&[#(#forms),*], [#(#variables as __gd::i64),*])
            }
        });
        let layout = self.with_fields(self.layout(fill));

        let loops = self.with_fields(self.loops(fill));
        let [layout_type, done] = [quote!(__gd::table::Layout), quote!(())].map(fallible);
        quote! {
            type Scratch = #scratch;

            #[inline]
            fn point(__gd_state: &#state) -> [__gd::i64; #dimensions] { Self::__gd_coordinates(__gd_state) }

            fn layout(&self) -> #layout_type {
                #layout
            }

            fn fill(
                &self,
                __gd_region: &__gd::table::Region,
                __gd_dp: &mut __gd::table::Table<#value>,
                __gd_scratch: &mut Self::Scratch,
                __gd_monitor: &mut __gd::table::Monitor<'_>
            ) -> #done {
                #loops
                __gd::Ok(())
            }
        }
    }

    /// The statements that fill the table.
    pub fn loops(&self, fill: &Fill) -> TokenStream {
        // A set of nimbers owns memory, which one cell leaves to the next.
        let fold = self.reuses_fold().then(|| self.new_fold());
        let loops = self.for_sink(Sink::Cell, || {
            self.block(&fill.body, &Scope::named(self, fill.symbols()))
        });
        let sweep = fill.passes.as_ref().map(|_| quote!(let __gd_dp = &mut __gd::table::Sweep::new(self, __gd_region, __gd_dp, __gd_scratch);));
        quote!(#fold #sweep #loops)
    }

    /// The attribute for a part of a cell. With a loop for each kind of cell it has two callers, and would stay a call.
    pub fn inlined(&self) -> Option<TokenStream> {
        self.fill().filter(|fill| fill.table.is_split_by_cell)?;
        Some(match self.options.is_library {
            true => quote!(#[cfg_attr(not(debug_assertions), inline(always))]),
            false => quote!(#[inline(always)]),
        })
    }

    fn reuses_fold(&self) -> bool {
        self.model.goal.ending == Ending::Fixed
    }

    pub fn layout(&self, fill: &Fill) -> TokenStream {
        let table = &fill.table;
        let scope = Scope::inputs(self, fill.symbols());
        let side = |Side { bound, .. }: &Side| {
            let normal = array(&table.order.normal(&bound.form));
            match bound.limit.as_ref().map(|limit| scope.affine(limit)) {
                Some(limit) if bound.fixed => quote!(__gd::table::Side::fixed(&#normal, #limit)),
                least => {
                    let least = option(least);
                    quote!(__gd::table::Side::movable(&#normal, #least))
                }
            }
        };
        let sides = table.needed_sides().map(side);

        let reach = table.reach.iter().map(|reach| scope.affine(&reach.levels));
        let source = table
            .source
            .iter()
            .map(|source| scope.affine(&(source * table.order.forms[0][0])));
        let passes = fill.passes.as_ref();
        let speed = passes.iter().map(|it| number(it.speed(fill.symbols())));
        let parity = table.parity.iter().map(|form| array(form));
        let flags = [
            (
                table.reach.as_ref().is_some_and(|it| it.is_guess),
                quote!(is_reach_guessed),
            ),
            (fill.calls_user(), quote!(calls_user)),
            (table.is_forced, quote!(is_forced)),
            (fill.geometry.is_order_guessed, quote!(is_order_guessed)),
            (passes.is_some_and(Passes::has_running), quote!(has_running)),
            (self.plan.program.skips_moves(), quote!(skips_moves)),
        ];
        let flags = flags
            .into_iter()
            .filter_map(|(holds, flag)| holds.then_some(flag));
        quote!(__gd::Ok(__gd::table::Layout {
            sides: __gd::Vec::from([#(#sides),*]),
            #(reach: __gd::Some(#reach),)*
            #(source: __gd::Some(#source),)*
            #(speed: #speed,)*
            #(parity: &#parity,)*
            #(#flags: true,)*
            ..__gd::Default::default()
        }))
    }

    /// The coordinates of the position behind `reference`.
    pub(super) fn point_of(&self, reference: &TokenStream) -> TokenStream {
        quote!(Self::__gd_coordinates(#reference))
    }

    /// The position with these values of its variables, which are `i64`s. `integer` converts one.
    pub fn position_of(
        &self,
        values: impl Iterator<Item = TokenStream>,
        integer: impl Fn(&syn::Type, TokenStream) -> TokenStream,
    ) -> TokenStream {
        let parts = self.model.variables.iter().zip(values).enumerate();
        tuple(
            parts.map(|(index, (variable, value))| match variable.shape.small() {
                Some(_) => integer(&variable.ty, value),
                None if self.model.turn() == Some(index) => {
                    quote!(__gd::Player::__new(#value != 0))
                }
                None => quote!((#value != 0)),
            }),
        )
    }

    /// A reference to the position at the cell.
    pub(super) fn position(&self) -> TokenStream {
        let point = coordinates(self.model.variables.len());
        let forms = self
            .fill()
            .into_iter()
            .flat_map(|fill| &fill.table.order.inverse);
        let position = self.position_of(
            forms.map(|form| sum(form, &point)),
            |ty, value| quote!(__gd::formula::variable::<#ty>(#value)?),
        );
        quote!(&#position)
    }

    pub(super) fn test_ranges(&self) -> TokenStream {
        let placed = self.placed_state();
        quote!(if #placed?.is_err() { return __gd::Err(__gd::rules::Stop::NO_POSITION); })
    }

    /// The innermost loop, over the runs that the passes and the threads leave.
    fn row_loop(
        &self,
        fill: &Fill,
        axis: usize,
        shared: bool,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let (outer, name, dimensions) = (coordinates(axis), local("x", axis), self.dimensions());
        let (share, body) = match (shared && self.options.is_library, &fill.passes, body) {
            (true, None, [Stmt::Store(cell)]) => self.shared_cell(cell, scope),
            (true, Some(passes), _) => {
                let has_loops = passes.passes.iter().any(|pass| pass[0].has_loops());
                let speed = number(if has_loops {
                    1
                } else {
                    passes.speed(fill.symbols())
                });
                let share = quote!(__gd::table::Shared(self).pass_over_row(__gd_dp, &mut __gd_row, #speed, __gd_monitor)?;);
                (share, self.block(body, scope))
            }
            _ => {
                let remark = self
                    .remark("no cell of this row needs another")
                    .filter(|_| shared);
                (quote!(#remark), self.block(body, scope))
            }
        };
        let forms = &fill.table.order.forms;
        let pairs = forms
            .get(axis + 1)
            .and_then(|form| fill.table.few_values(form));
        let pairs = pairs
            .iter()
            .map(|values| Literal::i128_unsuffixed(*values.start()));
        let (rolls, slants) = (fill.table.reach.is_some(), fill.table.may_slant());
        let cells = quote!(__gd_dp.cells(#rolls, #slants) #(.in_pairs::<#dimensions>(#pairs))*);
        let (each, inlined) = (quote!(for #name in __gd_run { #body }), self.inlined());
        let run = match fill.table.is_split_by_cell {
            true => quote!(#cells.by_kind(#inlined |mut __gd_dp| { #each __gd::Ok(()) })?;),
            false => quote!(let mut __gd_dp = #cells; #each),
        };
        quote! {
            let mut __gd_row = __gd::table::Row::<#dimensions>::new(&[#(#outer),*], __gd_region.span(&[#(#outer),*]));
            #share
            while let __gd::Some(__gd_run) = __gd_dp.next_run(&mut __gd_row, __gd_monitor)? {
                #run
            }
        }
    }

    /// The statement that shares a row, and those for a cell that it leaves. Another thread cannot borrow the
    /// locals of the fill, so the cell becomes a method.
    fn shared_cell(&self, cell: &[Stmt], scope: &Scope<'_, '_>) -> (TokenStream, TokenStream) {
        let point = coordinates(self.model.variables.len());
        let (value, dimensions) = (self.value_type(), self.dimensions());
        let (fields, result) = (self.bind_fields(), fallible(&value));
        let body = self.position_value(cell, scope, false);
        self.methods.borrow_mut().extend(quote! {
            #[doc(hidden)]
            #[inline(always)]
            fn __gd_cell(&self, __gd_dp: &__gd::table::Cells<'_, #value>, [#(#point),*]: [__gd::i64; #dimensions]) -> #result {
                #fields
                #body
            }
        });
        let share = quote!(__gd::table::Shared(self).fill_row(__gd_dp, &mut __gd_row, __gd_monitor, Self::__gd_cell)?;);
        let store = quote! {
            let __gd_value = self.__gd_cell(&__gd_dp, [#(#point),*]);
            __gd_dp.store([#(#point),*], __gd_value, __gd_monitor)?;
        };
        (share, store)
    }

    /// A call in place of `cell`, if a function has the same rules. That keeps an expanded file short.
    fn call_of_rules(&self, cell: &[Stmt], scope: &Scope<'_, '_>) -> Option<TokenStream> {
        (self.options.has_recurrence && !self.reuses_fold()).then_some(())?;
        let (tests, rules) = cell.split_at(
            cell.iter()
                .position(|stmt| !matches!(stmt, Stmt::Call(_)))?,
        );
        let printed = self.for_sink(Sink::Recursion, || self.position_value(rules, scope, false));
        (printed.to_string()
            == self
                .rules(&self.plan.program.rules, Sink::Recursion)
                .to_string())
        .then_some(())?;

        let (position, point) = (self.position(), self.point_of(&quote!(__gd_next)));
        let call = |state: TokenStream| quote!(__gd::Recurrence::recurrence(self, #state, |__gd_next| __gd_dp.get(#point)));
        if !tests
            .iter()
            .any(|stmt| matches!(stmt, Stmt::Call(Call::TestRanges)))
        {
            return Some(call(position));
        }
        let (ranges, call) = (self.test_ranges(), call(quote!(__gd_state)));
        Some(quote!({ let __gd_state = #position; #ranges #call }))
    }

    pub(super) fn list_row(
        &self,
        rule: usize,
        is_last: bool,
        listing: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let axis = self.model.variables.len() - 1;
        let (outer, end, moves) = (coordinates(axis), local("x", axis), local("row", rule));
        // The `let`s of the other moves are among its statements.
        let bound = listing.iter().flat_map(|stmt| match stmt {
            Stmt::Bind(binding) => bound_names(&binding.pattern),
            _ => Vec::new(),
        });
        let touch = self.touch(&bound.collect::<Vec<Ident>>());
        let (value, listing) = (self.value_type(), self.block(listing, scope));
        // If a rule fails or the game is over there, the list stays incomplete.
        quote! {
            let mut #moves = __gd::table::RowMoves::<#value>::new(__gd_region.span(&[#(#outer),*]), #is_last, __gd_monitor);
            let _ = __gd::formula::attempt(|| {
                let (#end, __gd_best) = (#moves.end()?, &mut #moves);
                #listing
                #touch
                __gd::Ok(__gd_best.finish())
            });
        }
    }
}

impl Axes for Runtime<'_, '_> {
    fn coordinate_loop(
        &self,
        axis: usize,
        shared: bool,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let Some(fill) = self.fill() else {
            return TokenStream::new();
        };
        let (outer, name) = (coordinates(axis), local("x", axis));
        let span = quote!(__gd_region.span(&[#(#outer),*]));
        let mut is_row = true;
        walk(&mut body.to_vec(), &mut |stmt| {
            is_row &= !matches!(stmt, Stmt::For { .. })
        });
        if is_row {
            return self.row_loop(fill, axis, shared, body, scope);
        }

        let enter =
            (axis == 0 && fill.table.reach.is_some()).then(|| quote!(__gd_dp.enter(#name);));
        let body = self.block(body, scope);
        let lean = fill.passes.as_ref().and_then(|passes| passes.lean);
        let Some([reach, back, ahead]) = lean
            .filter(|_| self.options.is_library)
            .map(|it| [it.reach, it.back, it.ahead].map(Literal::i128_unsuffixed))
        else {
            let remark = lean.and_then(|_| self.remark("the library fills long rows in tiles"));
            return quote!(#remark for #name in #span { #enter #body });
        };
        quote! {
            let (mut __gd_levels, __gd_lean) = (#span, __gd::table::Lean { reach: #reach, back: #back, ahead: #ahead });
            while let __gd::Some(#name) = __gd::table::Shared(self).next_level(__gd_dp, &mut __gd_levels, __gd_lean, __gd_monitor)? {
                #enter #body
            }
        }
    }

    fn at_coordinate(
        &self,
        axis: usize,
        value: i128,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let (name, value, body) = (
            local("x", axis),
            Literal::i128_unsuffixed(value),
            self.block(body, scope),
        );
        quote!({ let #name: __gd::i64 = #value; #body })
    }

    fn is_wanted(&self) -> TokenStream {
        let forms = self.fill().into_iter().flat_map(|fill| &fill.table.parity);
        let sums = forms.map(|form| sum(form, &coordinates(form.len())));
        quote!(#(__gd_region.wants(#sums))*)
    }
}

impl Cells for Runtime<'_, '_> {
    fn load(&self, point: &[Affine], scope: &Scope<'_, '_>) -> Expr {
        let point = point.iter().map(|part| scope.operand(part));
        Expr::Verbatim(quote!(__gd_dp.get([#(#point as __gd::i64),*])?))
    }

    fn store(&self, cell: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let point = coordinates(self.model.variables.len());
        let body = self.call_of_rules(cell, scope).unwrap_or_else(|| {
            let body = self.position_value(cell, scope, self.reuses_fold());
            quote!({ #body })
        });
        let inlined = self.inlined();
        quote! {
            let __gd_value = __gd::formula::attempt(#inlined || #body);
            __gd_dp.store([#(#point),*], __gd_value, __gd_monitor)?;
        }
    }

    fn sieve(&self, cell: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let body = self.for_sink(Sink::Takes, || self.position_value(cell, scope, false));
        quote! {
            let __gd_x0 = __gd_region.span(&[]).end - 1;
            let mut __gd_takes = __gd::table::Takes::default();
            __gd::formula::attempt(|| { #body })?;
            __gd_takes.sieve(__gd_region, __gd_dp, __gd_monitor)?;
        }
    }
}
