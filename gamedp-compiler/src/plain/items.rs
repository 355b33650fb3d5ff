//! The game's methods, and the traits through which the module `gamedp` sees its rules.

use super::heap::{HeapRung, is_asked};
use super::method::Method;
use super::surroundings::{Economy, Surroundings};
use crate::goals::Ending;
use crate::print::tokens::fallible;
use crate::print::{Printer, Sink};
use crate::program::Note;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// The questions that report moves with their `for` variables.
const ABOUT_MOVES: [&str; 5] = ["moves", "best_move", "best_moves", "line", "move_to"];

/// The rewrites that change nothing in an expanded file.
const LIBRARY_ONLY: [&str; 2] = ["shared rows", "tiles"];

pub(super) struct Items<'a> {
    pub printer: &'a Printer<'a>,
    pub method: Method<'a>,
    pub rung: HeapRung<'a>,
    pub around: &'a Surroundings,
}

impl Items<'_> {
    fn uses(&self, name: &str) -> bool {
        self.around.used.contains(name)
    }

    fn has_listing(&self) -> bool {
        let lists_for_sum = self.uses("sum_of") && self.uses("winning_move");
        self.uses("solver") && (lists_for_sum || ABOUT_MOVES.iter().any(|name| self.uses(name)))
    }

    /// Whether its listing of moves skips along the loops of a huge heap.
    fn skips(&self) -> bool {
        let seeks_one = ["best_move", "line", "move_to", "winning_move"]
            .iter()
            .any(|name| self.uses(name));
        self.has_listing() && seeks_one && self.rung.can_skip()
    }

    /// The parts of the runtime that it needs, beside those that it names.
    pub(super) fn parts(&self) -> impl Iterator<Item = &'static str> {
        let parts = [
            (
                matches!(self.printer.model.goal.ending, Ending::Score | Ending::Pair),
                "scores",
            ),
            (
                matches!(self.method, Method::Table(fill) if fill.table.may_slant()),
                "bands",
            ),
            (self.around.economy < Economy::Tuning, "tuning"),
            (
                self.uses("solver")
                    || (matches!(self.method, Method::Table(_)) && !self.rung.is_none()),
                "solver",
            ),
            (!self.rung.is_brief(self.around), "quickness"),
            (self.uses("pattern") || self.uses("Pattern"), "patterns"),
            (matches!(self.method, Method::Retraced), "retracing"),
            (matches!(self.method, Method::Retrograde), "cycles"),
            (self.uses("winning_move"), "winning"),
            (self.skips(), "stretches"),
        ];
        let parts = parts
            .into_iter()
            .chain(self.rung.parts(self.printer.plan, self.around));
        parts.filter_map(|(is_needed, part)| is_needed.then_some(part))
    }

    pub(super) fn impls(&self) -> TokenStream {
        let printer = self.printer;
        let traits = [
            self.recurrence(),
            self.grid(),
            self.moves(),
            self.rung.impls(printer, self.around),
            Some(self.rules()),
            Some(self.keyed()),
        ];
        let (new, questions, place) = (printer.constructor(), self.questions(), printer.place());
        let printed = printer.methods.take();
        let methods = printer.impl_block(
            None,
            &quote!(#new #questions #[inline(always)] #place #printed),
        );
        [methods]
            .into_iter()
            .chain(traits.into_iter().flatten())
            .collect()
    }

    fn questions(&self) -> TokenStream {
        let printer = self.printer;
        let (vis, state) = (&printer.model.vis, printer.state_type());
        let [position, value] =
            [&state, &printer.value_type()].map(|ty| quote!(__gd::Result<#ty, __gd::Error>));
        let mut methods = TokenStream::new();
        if let Some(start) = printer.model.start.as_ref().filter(|_| {
            self.uses("start")
                || self.uses("value")
                || (self.rung.has_sides() && is_asked(self.around))
        }) {
            let (opening, start) = match printer.model.turn() {
                Some(_) => printer.opening(start),
                None => (printer.bind_fields(), printer.owned(start)),
            };
            methods.extend(
                quote!(#vis fn start(&self) -> #position { #opening __gd::admitted(self, #start) }),
            );
            if self.uses("value") {
                methods.extend(
                    quote!(#vis fn value(&self) -> #value { self.value_at(self.start()?) }),
                );
            }
        }
        if self.uses("value_at") || self.uses("value") {
            methods.extend(quote!(#vis fn value_at(&self, __gd_state: #state) -> #value { __gd::solve(self, &__gd_state) }));
        }
        if self.uses("solver") {
            methods.extend(
                quote!(#vis fn solver(self) -> __gd::Solver<Self> { __gd::new_solver(self) }),
            );
        }
        methods
    }

    fn recurrence(&self) -> Option<TokenStream> {
        let printer = self.printer;
        if matches!(self.method, Method::Retrograde) {
            return None;
        }
        let body = self.rules_for(Sink::Recursion);
        let result = fallible(printer.value_type());
        let inline = printer.inlined().unwrap_or_else(|| quote!(#[inline]));
        let items = quote! {
            #inline
            fn recurrence(&self, __gd_state: &Self::State, mut __gd_value_of: impl __gd::FnMut(&Self::State) -> #result) -> #result {
                #body
            }
        };
        Some(printer.impl_block(Some(quote!(__gd::Recurrence)), &items))
    }

    fn grid(&self) -> Option<TokenStream> {
        let Method::Table(fill) = self.method else {
            return None;
        };
        let printer = self.printer;
        let remarks = printer
            .plan
            .program
            .notes
            .iter()
            .filter_map(|note| match note {
                Note::Applied(name, effect)
                    if !LIBRARY_ONLY.contains(name) && self.around.economy < Economy::Tuning =>
                {
                    printer.remark(&format!("{name}: {effect}"))
                }
                _ => None,
            });
        let block = printer.impl_block(Some(printer.grid_trait()), &printer.grid(fill));
        let passes = printer
            .passes(fill)
            .map(|(name, items)| printer.impl_block(Some(name), &items));
        Some(quote!(#(#remarks)* #block #passes))
    }

    fn moves(&self) -> Option<TokenStream> {
        // A pruned search also tells moves apart by their variables.
        let has_arguments = self.has_listing() || matches!(self.method, Method::Pruned { .. });
        (has_arguments || self.rung.has_sides() || matches!(self.method, Method::Retrograde))
            .then_some(())?;

        let body = self.rules_for(Sink::Listing {
            has_arguments,
            skips: self.skips(),
        });
        let result = fallible(quote!(__gd::Option<Self::Value>));
        let is_harmless = matches!(self.method, Method::Pruned { is_harmless: true });
        let is_harmless = is_harmless.then(|| {
            quote!(
                const IS_HARMLESS: __gd::bool = true;
            )
        });
        let items = quote! {
            #is_harmless
            #[inline]
            fn moves(&self, __gd_state: &Self::State, __gd_look: &__gd::Look, mut __gd_visit: impl __gd::Visit<Self>) -> #result {
                #body
            }
        };
        Some(self.printer.impl_block(Some(quote!(__gd::Moves)), &items))
    }

    fn rules_for(&self, sink: Sink) -> TokenStream {
        let printer = self.printer;
        let (bind, rules) = (
            printer.bind_state(),
            printer.rules(&printer.plan.program.rules, sink),
        );
        quote!(#bind #rules)
    }

    fn keyed(&self) -> TokenStream {
        let printer = self.printer;
        let (state, value, lifetime) = (
            printer.state_type(),
            printer.value_type(),
            printer.lifetime(),
        );
        let key_type = printer
            .model
            .key
            .as_ref()
            .map_or(quote!(Self::State), |key| {
                printer.key_type(key.ty.to_token_stream())
            });
        let (key, key_result) = (
            printer.key_body(),
            fallible(quote!(__gd::Cow<#lifetime, Self::Key>)),
        );
        let (store, more) = if self.around.economy >= Economy::Constants {
            (quote!(Hashed), quote!())
        } else if printer.has_long_keys() {
            let packs = quote!(
                fn key_packs(__gd_key: &Self::Key) -> __gd::bool {
                    __gd::Probe(__gd_key).packs()
                }
            );
            (quote!(Packed), quote!(#[inline] #packs))
        } else {
            let point = quote!(
                fn key_point(__gd_key: &Self::Key) -> __gd::Option<__gd::Point> {
                    __gd::Probe(__gd_key).lattice_point()
                }
            );
            let extent = printer.key_extent().into_iter();
            let extent =
                quote!(#(fn key_extent(&self) -> __gd::Option<[__gd::Point; 2]> { #extent })*);
            (quote!(Dense), quote!(#[inline] #point #extent))
        };
        let keys = quote! {
            type Key = #key_type;
            type Store = __gd::#store<Self::Key>;
            fn key<#lifetime>(&self, __gd_state: &#lifetime Self::State) -> #key_result { #key }
            #more
        };
        let types = printer.impl_block(
            Some(quote!(__gd::Valued)),
            &quote!(type State = #state; type Value = #value;),
        );
        let has_keys = !matches!(
            self.method,
            Method::Table(_) | Method::Retraced | Method::Columns { .. }
        );
        let keys = has_keys.then(|| printer.impl_block(Some(quote!(__gd::Keyed)), &keys));
        quote!(#types #keys)
    }

    fn rules(&self) -> TokenStream {
        let printer = self.printer;
        let model = printer.model;
        let dimensions = printer.dimensions();
        let method = match self.method {
            Method::Table(_) => quote!(__gd::Tabled<Self, #dimensions>),
            Method::Reference => quote!(__gd::Reference<Self>),
            Method::Retraced => quote!(__gd::Retraced<Self>),
            Method::Columns { fills } => {
                quote!(__gd::Retrace<__gd::Columns<Self, #fills>>)
            }
            Method::Pruned { .. } => quote!(__gd::Pruned<Self>),
            Method::Retrograde => quote!(__gd::Retrograde<Self>),
        };

        let admit = model.variables.iter().any(|it| it.range.is_some()).then(|| {
            let (placed, done) = (printer.placed_state(), fallible(quote!(())));
            quote!(fn admit(&self, __gd_state: &Self::State) -> #done { __gd::arith::inside(#placed?).map(|_| ()) })
        });
        let minimises = printer.mover_minimises().map(
            |minimises| quote!(fn minimises(__gd_state: &Self::State) -> __gd::bool { #minimises }),
        );
        let calls_user = printer.plan.preconditions.awaited.is_some() && !self.rung.is_none();
        let calls_user = calls_user.then(|| {
            quote!(
                const CALLS_USER: __gd::bool = true;
            )
        });
        let method = self.rung.above(method);
        let items = quote! {
            type Method = #method;
            #calls_user
            #admit
            #minimises
        };
        printer.impl_block(Some(quote!(__gd::Rules)), &items)
    }
}
