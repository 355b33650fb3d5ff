//! What one cell of a pass computes, and what goes before the loop over the cells so that it computes little.

use super::expressions::{operand, ours};
use super::formula::Scope;
use super::sum::Sum;
use super::tokens::local;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::slopes::Slopes;
use crate::analyze::symbols::{Access, Symbols};
use crate::check::types::Int;
use crate::program::passes::{Source, Step, Way};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

/// Prints formulas for the cell `__gd_lane` of `__gd_span`, which is `__gd_at` cells into the run.
pub(super) struct Lanes<'e, 'a> {
    /// The generic type of a cell.
    cell: TokenStream,
    symbols: &'e Symbols,
    order: &'e Basis,
    slopes: Slopes<'e>,
    /// The symbols at the first cell of the run, and at this one.
    first: Scope<'e, 'a>,
    here: Scope<'e, 'a>,
    /// Whether reads are cut to slices, and whether gains have to be tested.
    pub has_slices: bool,
    pub tests_gains: bool,
    /// Whether a move yields a set of one nimber, and a cell has their union.
    pub is_mex: bool,
    /// Whether moves may have gains.
    pub has_scores: bool,
    /// Whether the run ends before any linear guard or check changes.
    pub is_steadied: bool,
    /// The statements before the loop.
    pub before: Vec<TokenStream>,
    /// The text of the value of each.
    hoisted: Vec<String>,
}

impl<'e, 'a> Lanes<'e, 'a> {
    pub(super) fn new(
        cell: &TokenStream,
        (symbols, order): (&'e Symbols, &'e Basis),
        slopes: Slopes<'e>,
        first: &Scope<'e, 'a>,
    ) -> Self {
        let mut here = first.clone();
        here.given.clear();
        Self {
            cell: cell.clone(),
            symbols,
            order,
            slopes,
            first: first.clone(),
            here,
            has_slices: false,
            tests_gains: false,
            is_steadied: false,
            is_mex: false,
            has_scores: false,
            before: Vec::new(),
            hoisted: Vec::new(),
        }
    }

    /// A name for `value`, which is computed before the loop.
    pub(super) fn hoist(&mut self, name: &str, value: &TokenStream) -> TokenStream {
        let text = value.to_string();
        let known = self.hoisted.iter().position(|it| *it == text);
        let name = local(name, known.unwrap_or(self.before.len()));
        if known.is_none() {
            self.hoisted.push(text);
            self.before.push(quote!(let #name = #value;));
        }
        name.into_token_stream()
    }

    /// Gives `here` each symbol of `value` that a loop would otherwise compute again and again.
    fn prepare(&mut self, value: &Affine) {
        for sym in value.syms() {
            if self.here.given.contains_key(&sym) {
                continue;
            }
            let code = match self.slopes.of_sym(sym) {
                Some(slope) => self.linear(sym, slope),
                None => match self.item(sym) {
                    Some(item) => item,
                    None => continue,
                },
            };
            self.here.give(sym, code);
        }
    }

    fn linear(&mut self, sym: Sym, slope: i128) -> TokenStream {
        let own = Affine::of(sym);
        if !self.first.given.contains_key(&sym) {
            let name = self.hoist("fixed", &self.first.affine(&own));
            self.first.give(sym, name);
        }
        let moved = Sum::of(self.first.wide(ours("at"))).times(slope);
        let value = self.first.sum(&own).beside(moved);
        operand(&value.within(Int::I64).code).into_token_stream()
    }

    /// `sym` if it is part of an input, from the slice that its first changing index goes into.
    fn item(&mut self, sym: Sym) -> Option<TokenStream> {
        let formula = self.symbols.formula_of(sym)?;
        let Some((start, path)) = self.first.place(formula) else {
            formula
                .operands()
                .into_iter()
                .for_each(|it| self.prepare(it));
            return None;
        };
        let (at, index) = path
            .iter()
            .enumerate()
            .find_map(|(at, access)| match access {
                Access::Index(index) if self.slopes.of(index) != Some(0) => Some((at, index)),
                _ => None,
            })?;
        let items = self.first.follow(start, &path[..at]);

        let (start, rest) = match self
            .slopes
            .of(index)
            .filter(|slope| self.has_slices && slope.abs() == 1)
        {
            Some(slope) => {
                let (index, sign) = (self.first.affine(index), Literal::i128_unsuffixed(slope));
                let items = self.hoist(
                    "items",
                    &quote!(__gd_span.slice(#items.items(), #index, #sign)?),
                );
                let lane = if slope > 0 {
                    quote!(__gd_lane)
                } else {
                    quote!(__gd_span.count() - 1 - __gd_lane)
                };
                (quote!(&#items[#lane]), &path[at + 1..])
            }
            None => (self.hoist("items", &quote!(#items.items())), &path[at..]),
        };
        for access in rest {
            if let Access::Index(index) = access {
                self.prepare(index);
            }
        }
        Some(
            self.here
                .load(formula, quote!(__gd::arith::Place::of(#start)), rest),
        )
    }

    fn affine(&mut self, value: &Affine) -> TokenStream {
        self.prepare(value);
        self.here.affine(value)
    }

    pub(super) fn cond(&mut self, cond: &Cond) -> TokenStream {
        if self.is_steadied && self.slopes.is_linear(cond) && *cond != Cond::TRUE {
            let cond = self.first.cond(cond);
            return self.hoist("holds", &cond.into_token_stream());
        }
        cond.rows().into_iter().for_each(|row| self.prepare(row));
        self.here.cond(cond).into_token_stream()
    }

    /// The cell of the position with these variables.
    fn read(&mut self, position: &[Affine]) -> TokenStream {
        let point = self.order.point(position);
        let slopes: Vec<Option<i128>> = point.iter().map(|part| self.slopes.of(part)).collect();
        let at_first = point.iter().map(|part| self.first.affine(part));
        match slopes.split_last() {
            Some((Some(last @ (0 | 1)), outer))
                if self.has_slices && outer.iter().all(|it| *it == Some(0)) =>
            {
                let at_first = quote!([#(#at_first),*]);
                if *last == 0 {
                    return self.hoist("next", &quote!(__gd_dp.cell(#at_first)));
                }
                let row = self.hoist(
                    "next",
                    &quote!(&__gd_dp.row(#at_first, __gd_span)?[..__gd_span.count()]),
                );
                quote!(#row[__gd_lane])
            }
            _ => {
                let point: Vec<TokenStream> = point.iter().map(|part| self.affine(part)).collect();
                quote!(__gd_dp.cell([#(#point),*]))
            }
        }
    }

    /// What `way` yields at the cell, past its steps. `best` is the running best that it reads, if it has one.
    fn yields(&mut self, way: &Way, best: Option<TokenStream>) -> TokenStream {
        let cell = self.cell.clone();
        let [mover, opponent] = way.gain.each_ref().map(|it| match it.as_constant() {
            Some(0) => quote!(0),
            _ => self.affine(it),
        });
        let has_gain = way.gain != <[Affine; 2]>::default();
        // A gain of at most 1 is small in every cell.
        let is_tiny = way
            .gain
            .iter()
            .all(|it| it.as_constant().is_some_and(|it| it.abs() <= 1));
        let gain = match self.tests_gains && !is_tiny {
            true => quote!(#cell::tested(#mover, #opponent)?),
            false => quote!(#cell::of(#mover, #opponent)),
        };
        let (next, again) = match &way.source {
            Source::End => return gain,
            Source::Cells { parts, again } => {
                let parts: Vec<TokenStream> = parts.iter().map(|part| self.read(part)).collect();
                (
                    parts
                        .into_iter()
                        .reduce(|a, b| quote!(#cell::worse(#a, #b))),
                    again,
                )
            }
            // The scan has made sure that a local is not empty.
            Source::Local { back, again } => {
                let back = local("back", *back);
                if self.is_mex {
                    return quote!(#cell::bit(#back));
                }
                let next = if *again {
                    quote!(#back)
                } else {
                    quote!(#cell::turned(#back))
                };
                return if has_gain {
                    quote!(#cell::sum(#gain, #next))
                } else {
                    next
                };
            }
            _ if has_gain => return quote!(#cell::beside(#gain, #best)),
            _ => return quote!(#best),
        };
        if self.is_mex {
            quote!(#cell::bit(#next))
        } else if *again {
            quote!(#cell::keeping(#gain, #next))
        } else if self.has_scores {
            quote!(#cell::passing(#gain, #next))
        } else {
            quote!(#cell::turned(#next))
        }
    }

    /// The same after `steps`, or an empty cell where a guard fails.
    pub(super) fn worth(
        &mut self,
        way: &Way,
        steps: &[Step],
        best: Option<TokenStream>,
    ) -> TokenStream {
        let (cell, yields) = (self.cell.clone(), self.yields(way, best));
        steps.iter().rfold(yields, |inner, step| {
            let cond = step.cond().map(|cond| self.cond(cond));
            let otherwise = if step.is_check() {
                quote!(#cell::doubt())
            } else {
                quote!(#cell::EMPTY)
            };
            // No formula can fail, so it is computed either way: a branch on data costs more than the move.
            quote!({ let __gd_worth = #inner; if #cond { __gd_worth } else { #otherwise } })
        })
    }

    /// The statement by which `way` joins the best move `so_far`, after `steps`.
    pub(super) fn offer(
        &mut self,
        so_far: &TokenStream,
        way: &Way,
        steps: &[Step],
        best: Option<TokenStream>,
    ) -> TokenStream {
        let is_foreseen =
            |step: &&Step| matches!(step, Step::Guard(cond) if self.slopes.is_linear(cond));
        let (guards, rest) = steps.split_at(steps.iter().take_while(is_foreseen).count());
        let (cell, worth) = (self.cell.clone(), self.worth(way, rest, best));
        let join = if self.is_mex {
            quote!(union)
        } else {
            quote!(better)
        };
        let offer = quote!(#so_far = #cell::#join(#so_far, #worth););
        if guards.is_empty() {
            return offer;
        }
        let cond = self.cond(&Cond::all(guards.iter().filter_map(Step::cond).cloned()));
        quote!(if #cond { #offer })
    }
}
