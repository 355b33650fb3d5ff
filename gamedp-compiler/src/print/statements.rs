//! Each statement of the program.

use super::expressions::{ours, path};
use super::formula::Scope;
use super::printer::{Printer, Sink};
use super::style::{Score, Then};
use super::sum::Term;
use super::tokens::{local, number, primitive};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::check::mentions::loop_names;
use crate::check::types::Int;
use crate::goals::Ending;
use crate::program::{Call, Expr, Reduce, Stmt, Window};
use crate::shape::{bare, binds_names, conjuncts};
use crate::syntax::tree::Binding;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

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
        match stmt {
            Stmt::Bind(binding) => self.binding(binding),
            Stmt::Let(sym, name, value) => self.let_symbol(*sym, name, value, scope),
            Stmt::If(cond, yes, no) => self.branch(cond, yes, no, scope),
            Stmt::For { axis, shared, body } => {
                self.style().coordinate_loop(*axis, *shared, body, scope)
            }
            Stmt::At { axis, value, body } => {
                self.style().at_coordinate(*axis, *value, body, scope)
            }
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
            Stmt::Store(cell) => self.style().store(cell, scope),
            Stmt::Rule(rule, body) => self.rule(*rule, body, scope),
            Stmt::Move(rule) => self.written_move(*rule, scope),
            Stmt::MoveIf(guard, rule) => self.selected_move(guard.as_deref(), *rule, scope),
            Stmt::Reduce(reduce) => self.reduce(reduce, scope),
            Stmt::Window(window) => self.window(window, scope),
            Stmt::Return(entry, value) => self.game_over(*entry, value.as_deref()),
            Stmt::Call(Call::Refused { rule, qualifier }) => self.refused(*rule, *qualifier),
            Stmt::Call(Call::BindPosition) => {
                let (position, variables) = (self.position(), self.bind_variables());
                quote!(let __gd_state = #position; #variables)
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
            Stmt::Call(Call::Sieve(cell)) => self.style().sieve(cell, scope),
            #[cfg(feature = "plain")]
            Stmt::Row(stmt) => self
                .writer()
                .map(|it| it.row(stmt, scope))
                .unwrap_or_default(),
        }
    }

    fn let_symbol(
        &self,
        sym: Sym,
        name: &str,
        value: &Expr,
        scope: &mut Scope<'_, '_>,
    ) -> TokenStream {
        let term = match value {
            Expr::Number(value) => scope.term(value),
            value => scope.wide(self.expr(value, scope)),
        };
        let (name, int) = (ours(name), term.ty.int().unwrap_or(Int::I64));
        // What was known of the name is about its earlier value.
        let symbols = scope.symbols;
        scope.known.retain(|cond| !symbols.tests(cond, sym));
        scope
            .known
            .extend((!int.signed).then(|| Cond::holds(Affine::of(sym))));
        scope.given.insert(sym, Term::new(path(&name), int));

        let (value, ty) = (
            term.code,
            (!term.is_typed).then(|| primitive(int)).into_iter(),
        );
        quote!(let #name #(: #ty)* = #value;)
    }

    fn rule(&self, rule: usize, body: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream {
        let inner = Scope {
            rule: Some(rule),
            ..scope.clone()
        };
        let code = self.block(body, &inner);
        let needs_scope = body.iter().any(|stmt| matches!(stmt, Stmt::Bind(_)));
        self.style()
            .labelled(rule, if needs_scope { quote!({ #code }) } else { code })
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
            Expr::Holds(cond) => scope.cond(cond).into_token_stream(),
            Expr::IsWanted => self.style().is_wanted(),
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
        let mut inner = scope.clone();
        if let Expr::Holds(cond) = cond {
            inner.known.push(cond.clone());
        }
        let (yes, no) = (self.block(yes, &inner), self.block(no, scope));
        let no = (!no.is_empty()).then_some(no);
        match cond {
            _ if no.is_none() && self.is_idle(&yes) => yes,
            Expr::User(cond) => self.if_else(cond, yes, no),
            Expr::Holds(cond) if *cond == Cond::TRUE => quote!({ #yes }),
            cond => {
                let (cond, no) = (self.expr(cond, scope), no.into_iter());
                quote!(if #cond { #yes } #(else { #no })*)
            }
        }
    }

    /// Whether the `if` or the loop around `body` can be left out. With a runtime, its head may still have to fail.
    pub(super) fn is_idle(&self, body: &TokenStream) -> bool {
        body.is_empty() && !self.has_runtime()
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

    fn reduce(&self, reduce: &Reduce, scope: &Scope<'_, '_>) -> TokenStream {
        let style = self.style();
        let (gain, then) = match reduce {
            Reduce::End { value, gain } => (gain, Then::End(Score::Formula(value))),
            Reduce::To { point, again, gain } => {
                (gain, Then::position(style.load(point, scope), *again))
            }
        };
        style.weigh(Score::Formula(gain), then, scope)
    }

    fn window(&self, window: &Window, scope: &Scope<'_, '_>) -> TokenStream {
        let mut inner = Scope {
            window: true,
            ..scope.clone()
        };
        inner.give(window.place, ours("at"));
        self.style()
            .slide(window, self.block(&window.body, &inner), scope)
    }
}
