//! `solve` with no table: by recursion, with a memo, or backward from the endings.

use super::exact::totals;
use super::option::Method;
use super::recurrence::Recurrence;
use super::signature::Body;
use super::snippets::names;
use super::writer::Writer;
use crate::check::mentions::Mentions;
use crate::check::model::Field;
use crate::check::walk::Walk;
use crate::print::expressions::{ours, tail};
use crate::print::formula::Scope;
use crate::print::tokens::tuple;
use crate::shape::word;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit::Visit;
use syn::{Expr, parse_quote};

impl Writer<'_, '_> {
    /// Whether `solve` can call itself, as it has nothing to compute first or to pass along.
    fn calls_itself(&self) -> bool {
        let is_plain = |field: &Field| field.value.is_none() && self.is_copy(&field.ty);
        matches!(self.method, Method::Recursion)
            && self.model.forever.is_none()
            && self.model.fields.iter().all(is_plain)
            && !self.printer.names.all.contains("solve")
    }

    /// What an inner function is passed beside the position: each one's name, its type, and its name in a call.
    fn passed(&self) -> Vec<(Ident, TokenStream, Ident)> {
        let model = self.model;
        let mut used = Mentions::default();
        model.locals.iter().for_each(|local| used.binding(local));
        model.moves.iter().for_each(|rule| used.rule(rule));
        let is_start = |expr: &&Expr| {
            model
                .start
                .as_ref()
                .is_some_and(|start| std::ptr::eq(start, *expr))
        };
        model
            .clause_expressions()
            .filter(|it| !is_start(it))
            .for_each(|expr| used.visit_expr(expr));

        let mut passed = Vec::new();
        for (index, Field { name, ty, .. }) in self.printer.stored_fields() {
            let (borrow, written) = ((!self.is_copy(ty)).then(|| quote!(&)), self.written(ty));
            if self.calls_itself()
                || used.free.contains(&word(name))
                || self.printer.names.is_rebound(name)
            {
                passed.push((name.clone(), quote!(#borrow #written), self.outer(name)));
            }
            if self.plan.program.prefix_sums.contains(&index) {
                passed.push((totals(name), quote!(&[i64]), totals(name)));
            }
        }
        passed
    }

    /// The name and the type of what the recursion keeps: a memo, or the line of play.
    fn kept(&self) -> Option<(Ident, TokenStream)> {
        let (state, value) = (self.state_type(), self.worth.ty());
        let key = self.model.key.as_ref().map_or(state.clone(), |key| {
            tuple(
                [self.written(&key.ty)]
                    .into_iter()
                    .chain(self.model.turn().map(|_| quote!(bool))),
            )
        });
        match self.method {
            Method::Memo => Some((ours("memo"), quote!(HashMap<#key, #value>))),
            _ => self
                .model
                .forever
                .map(|_| (ours("line"), quote!(Vec<#state>))),
        }
    }

    pub(super) fn recursive_call(&self, position: &TokenStream) -> Expr {
        let function = if self.calls_itself() {
            quote!(solve)
        } else {
            quote!(__gd_value)
        };
        let arguments = self
            .passed()
            .into_iter()
            .map(|it| it.2)
            .chain(self.kept().map(|it| it.0));
        parse_quote!(#function(#(#arguments,)* #position))
    }

    pub(super) fn recursion(&self, scope: &Scope<'_, '_>) -> Body {
        let (position, unpack) = match self.is_state_copy() {
            true => (self.variables(), quote!()),
            false => (quote!(__gd_position), self.unpack()),
        };
        let rules = self.remembering(&self.recurrence(&self.listing.rules, scope));
        let (edges, outer) = (self.assert_edges(), self.outer_variables(&rules));
        let statements = quote!(#unpack #edges #outer #rules);
        if self.calls_itself() {
            return Body {
                position,
                assertions: quote!(),
                statements,
            };
        }

        let passed = self.passed();
        let aliases = passed
            .iter()
            .filter(|it| it.0 != it.2 && names(&statements, &it.2));
        let aliases = aliases.map(|(name, _, outer)| quote!(let #outer = #name;));
        let parameters = passed.iter().map(|(name, ty, _)| quote!(#name: #ty));
        let arguments = passed.iter().map(|(name, ty, _)| {
            match ty.to_string().contains("[i64]") && word(name).ends_with("_sums") {
                true => quote!(&#name),
                false => quote!(#name),
            }
        });
        let kept = self.kept().map(|(name, ty)| quote!(#name: &mut #ty,));
        let empty = self.kept().map(|_| match self.method {
            Method::Memo => quote!(&mut HashMap::new(),),
            _ => quote!(&mut Vec::new(),),
        });
        let (generics, state, value) = (self.generics(), self.state_type(), self.worth.ty());
        Body {
            position: quote!(__gd_position),
            assertions: quote!(),
            statements: quote! {
                fn __gd_value #generics(#(#parameters,)* #kept #position: #state) -> #value { #(#aliases)* #statements }
                __gd_value(#(#arguments,)* #empty __gd_position)
            },
        }
    }

    /// The body of the recursive function.
    fn remembering(&self, recurrence: &Recurrence) -> TokenStream {
        let Recurrence {
            moves,
            stuck_mark,
            value,
            ..
        } = recurrence;
        let (endings, last) = (recurrence.returns(), tail(value));
        let is_named = self.is_state_copy()
            && self
                .model
                .variables
                .iter()
                .all(|it| self.outer(&it.name) == it.name);
        let (first, key) = match (&self.model.key, self.method) {
            (Some(key), Method::Memo) => {
                let (locals, ty) = (self.printer.locals(&key.needs), self.written(&key.ty));
                let value = self.owned(&key.value, &self.kinds(None));
                let value = if locals.is_empty() {
                    quote!(#value)
                } else {
                    quote!({ #locals #value })
                };
                let turn = self.model.turn().map(|_| self.turn()).into_iter();
                (
                    quote!(let __gd_key: #ty = #value; #(let __gd_key = (__gd_key, #turn);)*),
                    quote!(__gd_key),
                )
            }
            _ if is_named => (quote!(), self.variables()),
            _ if self.is_state_copy() => {
                let variables = self.variables();
                (
                    quote!(let __gd_position = #variables;),
                    quote!(__gd_position),
                )
            }
            _ => (quote!(), quote!(__gd_position)),
        };

        let is_variable = matches!(value, Expr::Path(_));
        let (result, named) = match is_variable {
            true => (quote!(#value), None),
            false => (quote!(__gd_result), Some(quote!(let __gd_result = #value;))),
        };
        let end = self.mark("");
        match self.kept() {
            None => quote!(#endings #moves #stuck_mark #last),
            Some(_) if matches!(self.method, Method::Memo) => quote! {
                #first
                #endings
                if let Some(&__gd_known) = __gd_memo.get(&#key) { return __gd_known; }
                #moves
                #stuck_mark #named #end
                __gd_memo.insert(#key, #result);
                #result
            },
            Some(_) => {
                let (mark, copy) = (
                    self.mark("forever^"),
                    (!self.is_state_copy()).then(|| quote!(.clone())),
                );
                quote! {
                    #first
                    #endings
                    if __gd_line.contains(&#key) { #mark return 0; }
                    __gd_line.push(#key #copy);
                    #moves
                    __gd_line.pop();
                    #stuck_mark #last
                }
            }
        }
    }

    /// A position counts as drawn until its moves decide it, and then those that lead to it are looked at again.
    pub(super) fn retrograde(&self, scope: &Scope<'_, '_>) -> Body {
        let recurrence = self.recurrence(&self.listing.rules, scope);
        let rules = recurrence.assigned(false, |value| quote!(let __gd_value = #value;));
        let (unpack, edges, outer) = (
            self.unpack(),
            self.assert_edges(),
            self.outer_variables(&rules),
        );
        let (state, copy) = (
            self.state_type(),
            (!self.is_state_copy()).then(|| quote!(.clone())),
        );
        let (mark, end) = (self.mark("forever"), self.mark(""));
        let statements = quote! {
            #mark
            let mut __gd_values: HashMap<#state, i8> = HashMap::from([(__gd_start #copy, 0)]);
            #end
            let mut __gd_sources: HashMap<#state, HashSet<#state>> = HashMap::new();
            let mut __gd_queue = VecDeque::from([__gd_start #copy]);
            while let (0, Some(__gd_position)) = (__gd_values[&__gd_start], __gd_queue.pop_front()) {
                let mut __gd_value_of = |__gd_next: #state| {
                    __gd_sources.entry(__gd_next #copy).or_default().insert(__gd_position #copy);
                    if !__gd_values.contains_key(&__gd_next) { __gd_queue.push_back(__gd_next #copy); }
                    *__gd_values.entry(__gd_next).or_insert(0)
                };
                #unpack #edges #outer #rules #end
                if __gd_values.insert(__gd_position #copy, __gd_value) != Some(__gd_value) {
                    __gd_queue.extend(__gd_sources.remove(&__gd_position).unwrap_or_default());
                }
            }
            __gd_values[&__gd_start]
        };
        Body {
            position: quote!(__gd_start),
            assertions: quote!(),
            statements,
        }
    }
}
