//! The runtime's sliding windows.

use super::expressions::{ours, path};
use super::formula::Scope;
use super::printer::Printer;
use super::style::{Runtime, Score, Then, Windows};
use super::tokens::{array, local, number};
use crate::analyze::affine::Cond;
use crate::goals::Ending;
use crate::program::{Stmt, Window};
use proc_macro2::TokenStream;
use quote::quote;

impl Printer<'_> {
    pub(super) fn prepare_windows(&self) -> TokenStream {
        let lines = self.fill().into_iter().flat_map(|fill| &fill.table.lines);
        let lines = lines.map(|line| {
            let (direction, pivot, live) = (
                array(&line.direction),
                number(line.pivot),
                number(line.live),
            );
            quote!(__gd::table::Line { direction: #direction, pivot: #pivot, live: #live })
        });
        quote!(let __gd_windows = __gd_scratch; __gd_windows.prepare(&[#(#lines),*], __gd_dp, __gd_monitor)?;)
    }
}

impl Windows for Runtime<'_, '_> {
    fn slide(&self, window: &Window, body: TokenStream, scope: &Scope<'_, '_>) -> TokenStream {
        let line = number(window.line);
        let origin = window.origin.iter().map(|part| scope.affine(part));
        let [first, last] = window.span.each_ref().map(|end| scope.affine(end));
        let place = quote!((#line, [#(#origin),*]), (#first, #last));

        let returns = matches!(window.body.last(), Some(Stmt::Reduce(_)));
        let otherwise = (!returns).then(|| quote!(__gd::Ok(__gd::None)));
        let worth = local("worth", window.line);
        let each = quote!(let #worth = |__gd_at: __gd::i128| { #body #otherwise };);

        let counts = (window.counts != Cond::TRUE).then(|| scope.cond(&window.counts));
        if self.model.goal.ending == Ending::Fixed {
            let seen = quote!(__gd::Some(&mut __gd_best));
            let seen = counts.map_or(
                seen.clone(),
                |counts| quote!(if #counts { #seen } else { __gd::None }),
            );
            // A file with no jumps is spared the code of the tree.
            let change = if window.may_jump {
                quote!(jump)
            } else {
                quote!(shift)
            };
            return quote!(#each __gd_windows.cover(#place, #worth, #seen, __gd::table::MexWindow::#change)?;);
        }
        let total = self.yields(
            Score::Formula(&window.gain),
            Then::Again(path(&ours("found"))),
            scope,
        );
        let add = quote!(__gd_best.add(#total););
        let add = counts.map_or(add.clone(), |counts| quote!(if #counts { #add }));
        quote! {
            #each
            if let __gd::Some(__gd_found) = __gd_windows.best(#place, #worth)? { #add }
        }
    }
}
