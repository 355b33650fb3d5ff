//! The code that stands in for a loop whose moves are an interval of a line.

use super::formula::{Scope, array};
use super::{Emitter, local, number};
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::windows::{Op, Piece, PieceTarget};
use crate::plan::table::Table;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The directions of the game's intervals.
    pub(super) fn lines(&self, table: &Table) -> Option<TokenStream> {
        table.lines().next()?;

        let dimensions = self.dimensions();
        let lines = table.lines().map(|line| {
            let direction = array(&line.direction);
            let pivot = number(line.pivot);
            let live = number(line.live);
            let again = line.again;
            quote!(__gd::table::WindowLine { direction: #direction, pivot: #pivot, live: #live, again: #again })
        });
        Some(quote!(const LINES: &'static [__gd::table::WindowLine<#dimensions>] = &[#(#lines),*];))
    }

    /// The move with this index: as intervals for a visitor that takes them, and else as `written`.
    pub(super) fn with_windows(&self, rule: usize, written: TokenStream) -> TokenStream {
        let Some(table) = self.plan.table() else {
            return written;
        };
        let Some((windows, pieces)) = table.sliding.as_ref().zip(table.pieces(rule)) else {
            return written;
        };

        let mut scope = Scope::named(self, &table.symbols);
        for index in 0..self.model.variables.len() {
            let variable = self.variable(index);
            scope
                .given
                .insert(Sym(index), quote!((#variable as __gd::i128)));
        }
        scope.given.extend(
            windows
                .ends
                .into_iter()
                .zip([quote!(__gd_span.first), quote!(__gd_span.last)]),
        );
        let pieces = pieces.iter().map(|piece| piece_of(scope.clone(), piece));
        quote!(if __GdVisitor::INTERVALS { #(#pieces)* } else { #written })
    }
}

fn piece_of(mut scope: Scope<'_, '_>, piece: &Piece) -> TokenStream {
    let mut body = TokenStream::new();
    let mut narrowed = false;
    let leave = quote!(if __gd_span.is_empty() {
        break '__gd_piece;
    });
    for op in &piece.ops {
        if !matches!(op, Op::Cut(..)) && std::mem::take(&mut narrowed) {
            body.extend(leave.clone());
        }
        body.extend(match op {
            Op::Eval(sym, path) => {
                let name = local("value", sym.0);
                let path = scope.cond(path);
                let value = scope.evaluate(*sym);
                scope.given.insert(*sym, quote!(#name));
                quote!(let #name = if #path { #value } else { 0 };)
            }
            Op::Keep(cond) => {
                let fails = scope.cond(&cond.not());
                quote!(if #fails { break '__gd_piece; })
            }
            Op::Cut(bound, above) => {
                let cut = if *above {
                    quote!(at_most)
                } else {
                    quote!(at_least)
                };
                let bound = scope.affine(bound);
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
        PieceTarget::Never => TokenStream::new(),
        PieceTarget::End(value, gained) => {
            let value = gain(&scope, value);
            let gained = gain(&scope, gained);
            quote!(__gd_visitor.ending(#gained?, #value?)?;)
        }
        PieceTarget::TargetLine(line) => {
            let index = number(line.index);
            let gained = gain(&scope, &line.gain);
            let offset = scope.affine(&line.offset);
            let origin: Vec<TokenStream> =
                line.origin.iter().map(|part| scope.affine(part)).collect();
            let turn = (line.sign < 0).then(|| quote!(.reversed()));
            scope.given.insert(line.variable, quote!(__gd_at));
            let rest = gain(&scope, &line.rest);
            quote! {
                let __gd_interval = __gd::table::Interval {
                    line: #index,
                    origin: [#(#origin),*],
                    span: __gd_span #turn.shifted(#offset)
                };
                __gd_visitor.interval(__gd_interval, #gained?, #[inline(always)] |__gd_at| #rest)?;
            }
        }
    };
    quote!('__gd_piece: { let __gd_span = __gd::table::Span::ALL; #body #leave #arrival })
}
