//! The code that stands in for a loop whose moves are an interval of a line.

use super::formula::{Scope, array};
use super::{Emitter, local, number};
use crate::analyze::Grid;
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::runs::{Arrival, Line, Op, Piece};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The directions of the game's runs.
    pub(super) fn lines(&self, grid: &Grid) -> Option<TokenStream> {
        let dimensions = number(self.model.variables.len());
        let lines = grid.runs.lines().map(|Line { direction, pivot, live, again, .. }| {
            let (direction, pivot, live) = (array(direction), number(*pivot), number(*live));
            quote!(__gd::Line { direction: #direction, pivot: #pivot, live: #live, again: #again })
        });
        grid.runs
            .lines()
            .next()
            .map(|_| quote!(const LINES: &'static [__gd::Line<#dimensions>] = &[#(#lines),*];))
    }

    /// The move with this index: as runs for a visitor that takes them, and else as `written`.
    pub(super) fn with_runs(&self, rule: usize, written: TokenStream) -> TokenStream {
        let Some((grid, pieces)) = self
            .facts
            .grid
            .as_ref()
            .ok()
            .and_then(|grid| Some((grid, grid.runs.pieces(rule)?)))
        else {
            return written;
        };
        let mut scope = Scope::named(self, &grid.reading.symbols);
        for index in 0..self.model.variables.len() {
            let variable = self.variable(index);
            scope
                .given
                .insert(Sym(index), quote!((#variable as __gd::Wide)));
        }
        scope.given.extend(
            grid.runs
                .ends
                .into_iter()
                .zip([quote!(__gd_span.first), quote!(__gd_span.last)]),
        );
        let pieces = pieces.iter().map(|piece| piece_of(scope.clone(), piece));
        quote!(if __GdVisitor::RUNS { #(#pieces)* } else { #written })
    }
}

fn piece_of(mut scope: Scope<'_, '_>, piece: &Piece) -> TokenStream {
    let (mut body, mut narrowed) = (TokenStream::new(), false);
    let leave = quote!(if __gd_span.is_empty() {
        break '__gd_piece;
    });
    for op in &piece.ops {
        if !matches!(op, Op::Cut(..)) && std::mem::take(&mut narrowed) {
            body.extend(leave.clone());
        }
        body.extend(match op {
            Op::Eval(sym, path) => {
                let (name, path, value) = (
                    local("value", sym.0),
                    scope.cond(path),
                    scope.evaluate(*sym),
                );
                scope.given.insert(*sym, quote!(#name));
                quote!(let #name = if #path { #value } else { 0 };)
            }
            Op::Keep(cond) => {
                let fails = scope.cond(&cond.not());
                quote!(if #fails { break '__gd_piece; })
            }
            Op::Cut(bound, above) => {
                let (cut, bound) = (
                    if *above {
                        quote!(at_most)
                    } else {
                        quote!(at_least)
                    },
                    scope.affine(bound),
                );
                narrowed = true;
                quote!(let __gd_span = __gd_span.#cut(#bound);)
            }
            Op::Check(cond) => {
                let cond = scope.cond(cond);
                quote!(__gd::formula::check(#cond)?;)
            }
        });
    }
    let gain = |scope: &Scope<'_, '_>, parts: &[Affine; 2]| {
        let [mover, opponent] = parts.each_ref().map(|part| scope.affine(part));
        quote!(__gd::formula::gain(#mover, #opponent))
    };
    let arrival = match &piece.arrival {
        Arrival::Never => TokenStream::new(),
        Arrival::End(value, own) => {
            let (value, own) = (gain(&scope, value), gain(&scope, own));
            quote!(__gd_visitor.ending(#own?, #value?)?;)
        }
        Arrival::Line(line) => {
            let (index, own, offset) = (
                number(line.index),
                gain(&scope, &line.gain),
                scope.affine(&line.offset),
            );
            let origin: Vec<TokenStream> =
                line.origin.iter().map(|part| scope.affine(part)).collect();
            let turn = (line.sign < 0).then(|| quote!(.reversed()));
            scope.given.insert(line.variable, quote!(__gd_at));
            let rest = gain(&scope, &line.rest);
            quote! {
                let __gd_run = __gd::Run { line: #index, origin: [#(#origin),*], span: __gd_span #turn.shifted(#offset) };
                __gd_visitor.run(__gd_run, #own?, #[inline(always)] |__gd_at| #rest)?;
            }
        }
    };
    quote!('__gd_piece: { let __gd_span = __gd::Span::ALL; #body #leave #arrival })
}
