//! The statements that combine the moves of a position.

use super::position::numbers;
use super::values::Value;
use super::worth::Fold;
use super::writer::Writer;
use crate::print::expressions::{binary, ours, path, tail};
use crate::print::formula::Scope;
use crate::show::show;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, parse_quote};

/// What a move yields gets a `let` of its own if it is longer than this, as rustfmt would spread the call over lines.
const LONGEST_ARGUMENT: usize = 52;

impl Writer<'_, '_> {
    /// The variable that gathers the moves of a position.
    pub(super) fn gatherer(&self) -> Expr {
        let name = self
            .fold
            .start(None)
            .map_or_else(|| ours("best"), |it| it.0);
        let Some(region) = self.region().filter(|_| self.gathers_row.get()) else {
            return path(&name);
        };
        let index = self.place(
            region,
            region.axes.len() - 1,
            &numbers(&self.own_position()),
        );
        parse_quote!(#name[#index])
    }

    /// Hands a move that yields `value` to the window, the running best or the position that it is part of.
    pub(super) fn offer(&self, value: Value, scope: &Scope<'_, '_>) -> TokenStream {
        match &*self.joined.borrow() {
            _ if scope.window => {
                let rank = self.rank(value);
                quote!(return Some(#rank);)
            }
            Some(running) => self.join(running, value),
            None => self.add(&self.gatherer(), scope.rule, &value),
        }
    }

    /// Adds a move of `rule` that yields `value` to those that `place` gathers.
    fn add(&self, place: &Expr, rule: Option<usize>, value: &Value) -> TokenStream {
        let value = self.value_code(value);
        if show(&value)
            .replace("__gd::primitive::", "")
            .replace("__gd_", "")
            .len()
            > LONGEST_ARGUMENT
            && !matches!(self.fold, Fold::Any | Fold::Named)
        {
            let add = self.add(place, rule, &Value::Plain(path(&ours("option"))));
            return quote!(let __gd_option = #value; #add);
        }
        match self.fold {
            Fold::Any if show(&value) == "false" => quote!(),
            Fold::Any if show(&value) == "true" => quote!(#place = true;),
            Fold::Any if self.region().is_some() => quote!(#place |= #value;),
            // The first winning move spares the calls for the others.
            Fold::Any => {
                let either = binary(place.clone(), "||", value);
                quote!(#place = #either;)
            }
            Fold::Named => {
                let name = rule.map(|rule| &self.model.moves[rule].name);
                quote!(let #name = #value;)
            }
            Fold::Best => quote!(#place = #place.max(Some(#value));),
            Fold::Listed => quote!(#place.push(#value);),
            Fold::Mex => quote!(#place.insert(#value);),
        }
    }

    /// The value of a position whose moves `place` has gathered, after some statements. Without a move it is `stuck`.
    pub(super) fn finish(
        &self,
        place: &Expr,
        (bindings, stuck): (TokenStream, Expr),
    ) -> (TokenStream, Expr) {
        let best = ours("best");
        let or_stuck = |best: &Expr| match (
            bindings.is_empty(),
            crate::check::mentions::mentions(&stuck).is_empty(),
        ) {
            (true, true) if !crate::shape::diverges(&stuck) => {
                parse_quote!(#best.unwrap_or(#stuck))
            }
            (true, _) => parse_quote!(#best.unwrap_or_else(|| #stuck)),
            _ => {
                let stuck = tail(&stuck);
                parse_quote!(#best.unwrap_or_else(|| { #bindings #stuck }))
            }
        };
        let options = match place {
            Expr::Path(_) => quote!(#place.into_iter()),
            _ => quote!(#place.iter().copied()),
        };
        let pick = match (self.fold, self.model.minimises()) {
            (Fold::Any, _) => return (quote!(), place.clone()),
            (Fold::Best, _) => return (quote!(), or_stuck(place)),
            (Fold::Mex, _) => {
                return (
                    quote!(),
                    parse_quote!((0..).find(|__gd_value| !#place.contains(__gd_value)).unwrap()),
                );
            }
            (Fold::Named, _) => {
                let mut names = self.model.moves.iter().flat_map(|rule| &rule.name);
                let first = names.next();
                return (quote!(), parse_quote!(#first #(.max(#names))*));
            }
            (_, Some([_])) => return (quote!(), or_stuck(&parse_quote!(#options.min()))),
            (_, Some([_, is_second_low])) => {
                let (turn, [second, first]) = (
                    self.turn(),
                    if *is_second_low {
                        [quote!(min), quote!(max)]
                    } else {
                        [quote!(max), quote!(min)]
                    },
                );
                quote!(if #turn { #options.#second() } else { #options.#first() })
            }
            _ => quote!(#options.max_by_key(|&(__gd_mine, __gd_theirs)| (__gd_mine, -__gd_theirs))),
        };
        (quote!(let #best = #pick;), or_stuck(&path(&best)))
    }
}
