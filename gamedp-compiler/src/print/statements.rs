//! Each statement of the program.

use super::formula::Scope;
use super::printer::{Printer, Sink};
use super::tokens::{local, number};
use crate::analyze::affine::{Affine, Cond};
use crate::check::mentions::loop_names;
use crate::goals::Ending;
use crate::program::{Call, Expr, Reduce, Stmt, Window};
use crate::shape::{bare, binds_names, conjuncts};
use crate::syntax::tree::Binding;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

impl Printer<'_> {
    /// The body of a function of `__gd_state` that runs `rules`, whose variables are in scope.
    pub fn rules(&self, rules: &[Stmt], sink: Sink) -> TokenStream {
        let scope = Scope::named(self, self.plan.facts.symbols(false));
        self.for_sink(sink, || self.position_value(rules, &scope, false))
    }

    /// `block`, and then the position's value. A fold that is `reused` has been declared.
    pub(super) fn position_value(
        &self,
        block: &[Stmt],
        scope: &Scope<'_, '_>,
        reused: bool,
    ) -> TokenStream {
        let body = self.block(block, scope);
        match self.sink.get() {
            Sink::Listing { .. } if self.model.stuck.is_some() => {
                quote!(let mut __gd_moved = false; #body __gd::Ok(__gd::None))
            }
            Sink::Listing { .. } => quote!(#body __gd::Ok(__gd::None)),
            Sink::Cell if self.has_mex_windows() => quote! {
                __gd_best.clear();
                __gd_windows.clear();
                #body
                __gd::Ok(__gd_windows.mex(&mut __gd_best))
            },
            sink if sink.folds() => {
                let start = if reused {
                    quote!(__gd_best.clear();)
                } else {
                    self.new_fold()
                };
                quote!(#start #body __gd::Ok(__gd_best.finish()))
            }
            _ => quote!(#body __gd::Ok(())),
        }
    }

    /// Declares what combines the moves of a position.
    pub(super) fn new_fold(&self) -> TokenStream {
        let value = self.value_type();
        match self.model.goal.ending {
            Ending::Fixed => quote!(let mut __gd_best = __gd::goal::Mex::default();),
            _ => quote!(let mut __gd_best = __gd::goal::Best::<#value>::default();),
        }
    }

    fn has_mex_windows(&self) -> bool {
        let has_lines = self
            .plan
            .program
            .fill
            .as_ref()
            .is_some_and(|it| !it.table.lines.is_empty());
        has_lines && self.model.goal.ending == Ending::Fixed
    }

    pub(super) fn block(&self, block: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let mut scope = scope.clone();
        block
            .iter()
            .map(|stmt| self.stmt(stmt, &mut scope))
            .collect()
    }

    fn stmt(&self, stmt: &Stmt, scope: &mut Scope<'_, '_>) -> TokenStream {
        #[cfg(feature = "plain")]
        if let Some(code) = self.writer().and_then(|writer| writer.stmt(stmt, scope)) {
            return code;
        }
        match stmt {
            Stmt::Bind(binding) => self.binding(binding),
            Stmt::Let(sym, name, value) => {
                let (name, value) = (format_ident!("__gd_{name}"), self.expr(value, scope));
                scope.given.insert(*sym, quote!(#name));
                quote!(let #name = #value;)
            }
            Stmt::If(cond, yes, no) => self.branch(cond, yes, no, scope),
            Stmt::For { axis, shared, body } => self.coordinate_loop(*axis, *shared, body, scope),
            Stmt::ForEach(found) => self.for_each(found, scope),
            Stmt::Break => quote!(break;),
            Stmt::Check(cond) => {
                let cond = scope.cond(cond);
                quote!(__gd::formula::check(#cond)?;)
            }
            Stmt::Attempt(shortcut, written) => {
                let [shortcut, written] = [shortcut, written].map(|block| self.block(block, scope));
                quote! {
                    let __gd_shortcut = __gd::formula::attempt(|| { #shortcut __gd::Ok(()) });
                    if let __gd::Err(__gd_stop) = __gd_shortcut {
                        __gd::table::recover(__gd_stop)?;
                        #written
                    }
                }
            }
            Stmt::Store(cell) => self.store(cell, scope),
            Stmt::Rule(rule, body) => {
                let remark = self.remark(&self.model.moves[*rule].label());
                let needs_scope = body.iter().any(|stmt| matches!(stmt, Stmt::Bind(_)));
                let body = self.block(body, scope);
                if needs_scope {
                    quote!(#remark { #body })
                } else {
                    quote!(#remark #body)
                }
            }
            Stmt::Move(rule) => self.written_move(*rule),
            Stmt::MoveIf(guard, rule) => self.selected_move(guard.as_deref(), *rule),
            Stmt::Reduce(reduce) => {
                let worth = self.worth(reduce, scope);
                match scope.window {
                    true => quote!(return __gd::Ok(__gd::Some(#worth));),
                    false => quote!(__gd_best.add(#worth);),
                }
            }
            Stmt::Window(window) => self.window(window, scope),
            Stmt::Return(entry, value) => self.game_over(*entry, value.as_deref()),
            Stmt::Call(Call::Refused { rule, qualifier }) => self.refused(*rule, *qualifier),
            Stmt::Call(Call::BindPosition) => {
                let (position, variables) = (self.position(), self.bind_variables());
                quote!(let __gd_state = #position; #variables)
            }
            Stmt::Call(Call::SetCoordinate(axis, value)) => {
                let (name, value) = (local("x", *axis), Literal::i128_unsuffixed(*value));
                quote!(let #name: __gd::i64 = #value;)
            }
            Stmt::Call(Call::CountTurns) => quote!(let mut __gd_turns = 0_u8;),
            Stmt::Call(Call::ExitIfWon) => self.exit_if(&quote!(__gd_best.is_won())),
            Stmt::Call(Call::TestRanges) => self.test_ranges(),
            Stmt::Call(Call::PrepareWindows) => self.prepare_windows(),
            Stmt::Call(Call::ListRow {
                rule,
                is_last,
                listing,
            }) => self.list_row(*rule, *is_last, listing, scope),
            Stmt::Call(Call::Reaches(cells)) => {
                let cells = scope.affine(cells);
                quote!(__gd_best.reaches(#cells);)
            }
            Stmt::Call(Call::RowMoves(rule)) => {
                let (moves, at) = (
                    local("row", *rule),
                    local("x", self.model.variables.len() - 1),
                );
                quote!(#moves.offer(#at, &mut __gd_best)?;)
            }
            Stmt::Call(Call::Sieve(cell)) => self.sieve(cell, scope),
        }
    }

    fn expr(&self, expr: &Expr, scope: &Scope<'_, '_>) -> TokenStream {
        match expr {
            Expr::User(expr) => self.head(expr),
            Expr::Tested(cond) => {
                let mut links = conjuncts(bare(cond))
                    .into_iter()
                    .map(|link| self.head(link));
                let known = links.next();
                quote!((__gd::arith::TESTED || #known) #(&& (#links))*)
            }
            Expr::Matches(matched) => {
                let (pattern, value) = (&matched.0, self.head(&matched.1));
                quote!(let #pattern = #value)
            }
            Expr::Run(sym, Cond::All(always)) if always.is_empty() => scope.evaluate(*sym),
            Expr::Run(sym, path) => {
                let (path, value) = (scope.cond(path), scope.evaluate(*sym));
                quote!(if #path { #value } else { 0 })
            }
            Expr::Number(value) => scope.affine(value),
            Expr::Holds(cond) => scope.cond(cond),
            Expr::IsWanted => self.is_wanted(),
            Expr::IsStuck => match self.sink.get() {
                Sink::Listing { .. } => quote!(!__gd_moved),
                sink if sink.folds() => quote!(__gd_best.is_empty()),
                _ => quote!(!__gd_visitor.moved()),
            },
        }
    }

    pub fn binding(&self, Binding { pattern, ty, value }: &Binding) -> TokenStream {
        let ty = ty.iter();
        let value = self.checked(value);
        quote!(let #pattern #(: #ty)* = #value;)
    }

    fn branch(&self, cond: &Expr, yes: &[Stmt], no: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        // A mex of no moves is the only value that `stuck` may have under `grundy`.
        let is_mex = self.sink.get().folds() && self.model.goal.ending == Ending::Fixed;
        if is_mex && matches!(cond, Expr::IsStuck) {
            return TokenStream::new();
        }
        let (yes, no) = (self.block(yes, scope), self.block(no, scope));
        let no = (!no.is_empty()).then_some(no);
        match cond {
            Expr::User(cond) => self.if_else(cond, yes, no),
            Expr::Holds(cond) if *cond == Cond::TRUE => quote!({ #yes }),
            cond => {
                let (cond, no) = (self.expr(cond, scope), no.into_iter());
                quote!(if #cond { #yes } #(else { #no })*)
            }
        }
    }

    /// An `if` on a condition of the user's.
    pub(super) fn if_else(
        &self,
        cond: &syn::Expr,
        yes: TokenStream,
        no: Option<TokenStream>,
    ) -> TokenStream {
        // A judge's edition may have no chains of `let`.
        let links = if binds_names(cond) && !self.options.is_library {
            conjuncts(cond)
        } else {
            vec![cond]
        };
        links.into_iter().rfold(yes, |yes, link| {
            let (link, no) = (self.head(link), no.iter());
            quote!(if #link { #yes } #(else { #no })*)
        })
    }

    fn game_over(&self, entry: Option<usize>, value: Option<&syn::Expr>) -> TokenStream {
        let value = self.value(value);
        match self.sink.get() {
            Sink::Listing { .. } => quote!(return __gd::Ok(__gd::Some(#value));),
            sink if sink.folds() => {
                let value = self.ok(&value);
                quote!(return #value;)
            }
            _ => {
                let entry = entry.map(number).into_iter();
                quote! {
                    #(__gd_visitor.entry(#entry);)*
                    __gd_visitor.over(#value);
                    return __gd::Ok(());
                }
            }
        }
    }

    fn refused(&self, rule: usize, qualifier: usize) -> TokenStream {
        if !self.sink.get().is_visitor() {
            return TokenStream::new();
        }
        let known = loop_names(&self.model.moves[rule].qualifiers[..qualifier]).len();
        let place = [rule, qualifier, known].map(number);
        quote!(__gd_visitor.refused(#(#place),*);)
    }

    /// A score in formulas, as a value of the goal.
    fn scored(&self, score: &[Affine; 2], scope: &Scope<'_, '_>) -> TokenStream {
        let [mover, opponent] = score.each_ref().map(|part| scope.affine(part));
        match self.model.goal.ending {
            Ending::Score => quote!(__gd::exact::fit::<__gd::i64>(#mover)?),
            _ => {
                let value = self.value_type();
                quote!(<#value as __gd::goal::Value>::scored(__gd::formula::scores(#mover, #opponent)?))
            }
        }
    }

    /// `value` after a gain in formulas, which the same player then has.
    fn with_gain(
        &self,
        gain: &[Affine; 2],
        value: TokenStream,
        scope: &Scope<'_, '_>,
    ) -> TokenStream {
        let gain = (*gain != <[Affine; 2]>::default()).then(|| self.scored(gain, scope));
        self.yields(gain, value, true)
    }

    /// What a move in formulas yields.
    fn worth(&self, reduce: &Reduce, scope: &Scope<'_, '_>) -> TokenStream {
        match reduce {
            Reduce::End { value, gain } => self.with_gain(gain, self.scored(value, scope), scope),
            Reduce::To { point, again, gain } => {
                let point = point.iter().map(|part| scope.operand(part));
                let next = quote!(__gd_dp.get([#(#point as __gd::i64),*])?);
                if *again {
                    return self.with_gain(gain, next, scope);
                }
                self.yields(
                    self.model.goal.scores().then(|| self.scored(gain, scope)),
                    next,
                    false,
                )
            }
        }
    }

    fn window(&self, window: &Window, scope: &Scope<'_, '_>) -> TokenStream {
        let line = number(window.line);
        let origin = window.origin.iter().map(|part| scope.affine(part));
        let [first, last] = window.span.each_ref().map(|end| scope.affine(end));
        let place = quote!((#line, [#(#origin),*]), (#first, #last));

        let mut inner = scope.clone();
        inner.window = true;
        inner.given.insert(window.place, quote!(__gd_at));
        let body = self.block(&window.body, &inner);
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
        let total = self.with_gain(&window.gain, quote!(__gd_found), scope);
        let add = quote!(__gd_best.add(#total););
        let add = counts.map_or(add.clone(), |counts| quote!(if #counts { #add }));
        quote! {
            #each
            if let __gd::Some(__gd_found) = __gd_windows.best(#place, #worth)? { #add }
        }
    }
}
