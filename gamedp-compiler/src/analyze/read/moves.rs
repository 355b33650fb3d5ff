//! Reading a move: its qualifiers, its target and its gain.

use super::harmless::Guarded;
use super::value::{last_of, within};
use super::{Entry, Reader, Unguarded, Val};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::beliefs::{Belief, Claim, Stake, harmless_method};
use crate::analyze::symbols::{Def, Deps, Formula, Ty};
use crate::analyze::trace::{Event, Loop, Position, To};
use crate::check::model::Move;
use crate::check::outcomes;
use crate::check::types::{Int, Shape};
use crate::goals::Ending;
use crate::shape::{bare, bound_names, literal, loop_range, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::rc::Rc;
use syn::{Expr, ExprRange, Pat, Stmt, parse_quote};

/// The most values of a loop that is written out.
const LONGEST_UNROLLED: usize = 16;

impl Reader<'_> {
    /// Reads `rule` from its qualifier `index` on.
    pub(super) fn qualifiers(&mut self, rule: &Move, index: usize) {
        match rule.qualifiers.get(index) {
            None => {
                self.instance += 1;
                return self.target(rule, &rule.target, false, self.scope.len());
            }
            Some(Qualifier::For(binding)) => {
                let mut following = rule.qualifiers[index + 1..]
                    .iter()
                    .take_while(|next| !matches!(next, Qualifier::For(_)));
                let ends_early =
                    following.any(|qualifier| matches!(qualifier, Qualifier::While(..)));
                if let Some(values) = constants(&binding.value)
                    .filter(|values| values.len() <= self.unroll && !ends_early)
                {
                    self.unroll -= values.len();
                    for value in values {
                        self.restoring(|this| {
                            this.bind(&Binding {
                                pattern: item_pattern(&binding.pattern).clone(),
                                ty: binding.ty.clone(),
                                value,
                            });
                            this.qualifiers(rule, index + 1);
                        });
                    }
                    return;
                }
                self.repeat(binding, index, ends_early);
            }
            Some(Qualifier::Let(binding)) => self.bind(binding),
            Some(Qualifier::If(cond)) => {
                let cond = self.cond(cond);
                self.events.push(Event::Guard(cond));
            }
            Some(Qualifier::IfLet(pattern, value)) => {
                let cond = self.subtracts(pattern, value).unwrap_or_else(|| {
                    self.value(value);
                    let matched = self.hidden(value);
                    self.declare_unknown(&bound_names(pattern), value, true);
                    Cond::holds(matched + -1)
                });
                self.events.push(Event::Guard(cond));
            }
            Some(Qualifier::While(_, cond)) => {
                let cond = self.cond(cond);
                let monotone = self.is_monotone(&cond);
                self.events.push(Event::While { cond, monotone });
            }
        }
        self.qualifiers(rule, index + 1);
    }

    /// Whether `cond`, once false, stays false for the rest of the innermost loop.
    fn is_monotone(&self, cond: &Cond) -> bool {
        let innermost = self.events.iter().rev().find_map(|event| match event {
            Event::Loop(found) => Some(found),
            _ => None,
        });
        let Some(Loop {
            sym,
            range: Some(back),
            ..
        }) = innermost
        else {
            return false;
        };
        let falls = |row: &&Affine| {
            !self.symbols.deps(&row.without(*sym)).contains(sym)
                && row.factor(*sym) * if *back { -1 } else { 1 } <= 0
        };
        cond.conjuncts().is_some_and(|rows| rows.iter().all(falls))
    }

    fn ends(&mut self, range: &ExprRange, ty: Ty) -> (Option<Affine>, Option<Affine>) {
        let mut end = |end: &Option<Box<Expr>>| {
            let (value, end_ty) = self.int(end.as_ref()?);
            self.symbols.unify(end_ty, ty);
            Some(value)
        };
        let first = end(&range.start);
        (first, last_of(range, end(&range.end)))
    }

    fn repeat(&mut self, binding: &Binding, qualifier: usize, ends_early: bool) {
        let declared = binding.ty.as_ref().and_then(|ty| self.shape_of(ty).small());
        let (stride, range) = match bare(&binding.value) {
            Expr::MethodCall(call) if call.method == "step_by" => {
                (call.args.first(), loop_range(&call.receiver))
            }
            iterable => (None, loop_range(iterable)),
        };
        let name = pattern_name(item_pattern(&binding.pattern));
        let item = self
            .item_shape(&binding.value)
            .and_then(|shape| shape.small());
        let listed = constants(&binding.value).filter(|values| {
            range.is_none() && values.iter().all(|value| literal(value).is_some())
        });
        let ty = match declared.or(item) {
            Some(int) => self.symbols.known(int),
            None if binding.ty.is_none() && (range.is_some() || listed.is_some()) => {
                self.symbols.literal()
            }
            None => self.symbols.foreign(),
        };
        let is_int = |end: &Option<Box<Expr>>| {
            end.as_deref()
                .is_none_or(|end| !matches!(bare(end), Expr::Lit(_)) || literal(end).is_some())
        };
        let range = range.filter(|(range, _)| is_int(&range.start) && is_int(&range.end));
        let mut deps = self.dependencies(&binding.value).deps;
        let (first, last) = match (range, &listed) {
            (Some((range, _)), _) => self.ends(range, ty),
            (None, Some(values)) => {
                let values: Vec<(Affine, Ty)> =
                    values.iter().map(|value| self.int(value)).collect();
                values
                    .iter()
                    .for_each(|value| self.symbols.unify(value.1, ty));
                let constants = || values.iter().map(|value| value.0.clone());
                (constants().min(), constants().max())
            }
            (None, None) => self.extremes(bare(&binding.value), ty, name.is_some() && !ends_early),
        };
        // A range is known to be of integers by a literal or a typed end; `'a'..=last` and `A..B` may not be.
        let plain_end =
            |end: &Option<Affine>| end.as_ref().is_some_and(|end| end.as_constant().is_some());
        let integer = self.symbols.named(ty).is_some()
            || listed.is_some()
            || (range.is_some() && (plain_end(&first) || plain_end(&last)));
        let stepped = stride.is_some();
        if let Some(stride) = stride.filter(|_| range.is_some()) {
            let stride = self.typed(stride, Int::USIZE);
            // A stride of zero panics.
            if !self.proves(&(stride + -1)) {
                self.hazard(bare(&binding.value), false);
            }
        }
        let sym = self.symbols.next();
        let def = name.map_or(Def::Hidden, |name| Def::Name(name.clone()));
        self.symbols
            .add(def, Deps::from([sym]), Some(ty), show(&binding.pattern));
        let open = range.is_some_and(|(range, _)| range.end.is_none());
        let whole = range
            .filter(|_| !stepped && (name.is_some() || matches!(binding.pattern, Pat::Wild(_))));
        let bounds = within(&Affine::of(sym), first, last);
        let found = Loop {
            qualifier,
            sym,
            bounds,
            range: whole.map(|range| range.1),
            deps: deps.clone(),
            open,
            names: Vec::new(),
        };
        // The variable is free; that its values depend on the position is in the loop's bounds.
        if whole.is_some() {
            deps.clear();
        }
        deps.insert(sym);
        self.symbols[sym].deps.clone_from(&deps);

        let values: Vec<(Ident, Val)> = match name {
            Some(name) if integer => vec![(name.clone(), Val::Int(Affine::of(sym), ty))],
            Some(name) => vec![(name.clone(), Val::Unknown(Affine::of(sym), ty))],
            None => {
                let unknown = |name: Ident| {
                    (
                        name.clone(),
                        self.unknown(&name, deps.clone(), &binding.value),
                    )
                };
                bound_names(&binding.pattern)
                    .into_iter()
                    .map(unknown)
                    .collect()
            }
        };
        let names = values
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), value.ty()?)))
            .collect();
        self.events.push(Event::Loop(Loop { names, ..found }));
        for (name, value) in values {
            self.declare(&name, value, deps.clone());
        }
    }

    /// Symbols for the least and the greatest item of an iterable that is not read, if it is the same everywhere.
    fn extremes(
        &mut self,
        iterable: &Expr,
        ty: Ty,
        finite: bool,
    ) -> (Option<Affine>, Option<Affine>) {
        let seen = self.expose(iterable);
        let is_harmless = self.hazard(iterable, true).harm.is_ok();
        if !(seen.closed && finite && is_harmless) {
            return (None, None);
        }
        // The copy takes every item, which the loop need not, and an iterator of the user's may have no end.
        self.beliefs
            .push(Belief::new(iterable, Claim::Iterable, Stake::Calls));
        let mut extreme = |sign: i128| {
            let def = Def::Extreme(Rc::new(iterable.clone()), sign, ty);
            Some(&Affine::of(self.symbols.add(def, Deps::new(), None, show(iterable))) * sign)
        };
        (extreme(-1), extreme(1))
    }

    /// The shape of the items, when the iterable is a field that is a slice.
    fn item_shape(&mut self, iterable: &Expr) -> Option<Shape> {
        match bare(iterable) {
            Expr::Reference(inner) => self.item_shape(&inner.expr),
            Expr::MethodCall(call)
                if ["iter", "into_iter", "copied", "cloned", "rev"]
                    .iter()
                    .any(|name| call.method == name) =>
            {
                let item = self.item_shape(&call.receiver)?;
                self.believe(
                    bare(iterable),
                    harmless_method(&word(&call.method), call.args.len())?,
                );
                Some(item)
            }
            field => self.slice(field).map(|(_, item)| item),
        }
    }

    /// `scope` is the number of names that the gain sees: not those that the target's own patterns bind.
    fn target(&mut self, rule: &Move, target: &Target, tried: bool, scope: usize) {
        let branch = |this: &mut Self, cond: Cond, target: &Target| {
            this.restoring(|this| {
                this.events.push(Event::Guard(cond.clone()));
                this.target(rule, target, tried, scope);
            });
            this.events.push(Event::Guard(cond.not()));
        };
        let to = match target {
            Target::Try(inner) => return self.target(rule, inner, true, scope),
            Target::If(cond, yes, no) => {
                let (outer, cond) = (self.scope.len(), self.cond(cond));
                branch(self, cond, yes);
                self.scope.truncate(outer);
                return self.target(rule, no, tried, scope);
            }
            Target::Match(subject, arms) => {
                let (outer, value) = (self.scope.len(), self.value(subject));
                for (index, (pattern, arm)) in arms.iter().enumerate() {
                    let cond = self.matches(pattern, &value, subject);
                    branch(
                        self,
                        if index + 1 == arms.len() {
                            Cond::TRUE
                        } else {
                            cond
                        },
                        arm,
                    );
                    self.scope.truncate(outer);
                }
                return;
            }
            Target::Block(statements, last) => {
                let block: Expr = parse_quote!({ #(#statements)* () });
                self.value(&block);
                self.hidden(&block);
                // A statement may assign to any name that it mentions, or hide it with a macro or an item.
                let mentioned = words(
                    statements
                        .iter()
                        .flat_map(ToTokens::to_token_stream)
                        .collect(),
                );
                let imports = statements
                    .iter()
                    .any(|statement| matches!(statement, Stmt::Item(_)));
                let hides = statements
                    .iter()
                    .any(|statement| !matches!(statement, Stmt::Local(_)));
                let outer = self
                    .scope
                    .iter()
                    .filter(|entry| imports || (hides && mentioned.contains(&entry.name)));
                let mut names: Vec<Ident> = outer
                    .map(|entry| Ident::new_raw(&entry.name, Span::call_site()))
                    .collect();
                for statement in statements {
                    if let Stmt::Local(local) = statement {
                        names.extend(bound_names(&local.pat));
                    }
                }
                self.declare_unknown(&names, &block, false);
                return self.target(rule, last, tried, scope);
            }
            Target::Next(position) => To::Next(self.position(position)),
            Target::Again(_, position) => To::Again(self.position(position)),
            Target::End(_, value) => To::End(self.score(value)),
            Target::Split(_, parts) => {
                let part = |part: &Part| match part {
                    Part::One(position) => self.position(position),
                    Part::Many(positions) => self.unread_position(positions),
                };
                To::Split(parts.iter().map(part).collect())
            }
        };
        for position in to.positions() {
            let inside = Cond::all(self.edges(position, true));
            self.events.push(if tried {
                Event::Guard(inside)
            } else {
                Event::Require(inside)
            });
        }
        for position in to.positions() {
            for (variable, value) in self.model.variables.iter().zip(position) {
                if let Some(ty) = variable.shape.small().map(|int| self.symbols.known(int)) {
                    self.fitting(value.clone(), ty, false);
                }
            }
        }
        let inner: Vec<Entry> = self.scope.drain(scope..).collect();
        let gain = rule
            .gain
            .as_ref()
            .map(|gain| self.score(gain))
            .unwrap_or_default();
        self.scope.extend(inner);
        self.finish(to, gain);
    }

    fn unread_position(&mut self, expr: &Expr) -> Position {
        self.value(expr);
        self.model
            .variables
            .iter()
            .map(|_| self.hidden(expr))
            .collect()
    }

    /// An expression that has several parts, where `if` and `match` may choose between tuples.
    fn parts(
        &mut self,
        expr: &Expr,
        count: usize,
        leaf: &dyn Fn(&mut Self, &Expr) -> Vec<Affine>,
    ) -> Vec<Affine> {
        match self.branches(expr, &mut |this, arm| this.parts(arm, count, leaf)) {
            Some(arms) => (0..count)
                .map(|part| {
                    self.select(
                        arms.iter()
                            .map(|arm| (arm.0.clone(), arm.1[part].clone()))
                            .collect(),
                    )
                })
                .collect(),
            None => leaf(self, bare(expr)),
        }
    }

    fn position(&mut self, expr: &Expr) -> Position {
        let variables = &self.model.variables;
        self.parts(expr, variables.len(), &|this, expr| {
            let parts: Vec<&Expr> = match expr {
                _ if variables.len() == 1 => vec![expr],
                Expr::Tuple(tuple) if tuple.elems.len() == variables.len() => {
                    tuple.elems.iter().collect()
                }
                _ => return this.unread_position(expr),
            };
            let part = |(variable, part): (&crate::check::model::Variable, &Expr)| match variable
                .shape
                .small()
            {
                Some(int) => this.exact(part, &|this, leaf| this.typed(leaf, int)),
                None if variable.shape == Shape::Bool => {
                    let cond = this.cond(part);
                    this.number(Val::Bool(cond)).0
                }
                None => {
                    this.exact(part, &|this, leaf| this.widened(leaf));
                    this.hidden(part)
                }
            };
            variables.iter().zip(parts).map(part).collect()
        })
    }

    /// A gain or the value of an ending, for the mover and for the opponent.
    pub(super) fn score(&mut self, expr: &Expr) -> [Affine; 2] {
        let ending = self.model.goal.ending;
        let parts = self.parts(expr, 2, &|this, expr| {
            let exact =
                |this: &mut Self, expr: &Expr| this.exact(expr, &|this, leaf| this.widened(leaf));
            match (ending, expr) {
                (Ending::Outcome, _) => {
                    let known = outcomes::score(expr).map(Affine::constant);
                    vec![known.unwrap_or_else(|| this.int(expr).0), Affine::default()]
                }
                (Ending::Pair, Expr::Tuple(pair)) if pair.elems.len() == 2 => {
                    pair.elems.iter().map(|part| exact(this, part)).collect()
                }
                _ => vec![exact(this, expr), Affine::default()],
            }
        });
        [parts[0].clone(), parts[1].clone()]
    }

    /// The conditions for `position` to be inside the edges: its ranges, and with `signs` also zero.
    pub(super) fn edges(&mut self, position: &Position, signs: bool) -> Vec<Cond> {
        let fields = self
            .scope
            .iter()
            .take_while(|entry| entry.field.is_some())
            .count();
        let inner: Vec<Entry> = self.scope.drain(fields..).collect();
        let outside = self.unguarded;
        let (mut edges, first_event) = (Vec::new(), self.events.len());
        self.in_range = true;
        for (index, (variable, value)) in self.model.variables.iter().zip(position).enumerate() {
            let int = variable.shape.small();
            if signs && int.is_some_and(|int| !int.signed) {
                edges.push(Cond::holds(value.clone()));
            }
            if let Some(range) = &variable.range {
                // A range is evaluated only once the variables before it are known to be inside.
                // Its code of the inputs has run for every position that is asked about.
                self.unguarded = Unguarded {
                    events: self.events.len(),
                    path: self.path.len() + 1,
                    floor: Guarded::Never,
                };
                let inside =
                    self.under(Cond::all(edges.clone()), |this| match (bare(range), int) {
                        (Expr::Range(range), Some(int)) => {
                            let mut end = |end: &Option<Box<Expr>>| {
                                let end = end.as_deref()?;
                                Some(if this.model.has_own_type(end) {
                                    this.widened(end)
                                } else {
                                    this.typed(end, int)
                                })
                            };
                            let first = end(&range.start);
                            within(value, first, last_of(range, end(&range.end)))
                        }
                        _ => {
                            let mut inside = this.hidden(range);
                            inside.syms().for_each(|sym| {
                                let deps = this.symbols.deps(value);
                                this.symbols[sym].deps.extend(deps);
                            });
                            inside.constant = -1;
                            Cond::holds(inside)
                        }
                    });
                // No one can tell the ends of such a range from its text, but they can be found by trying.
                for sign in [1, -1].into_iter().filter(|_| int.is_some() && !signs) {
                    let is_end = |row: &&Affine| row.factor(Sym(index)) * sign <= 0;
                    if inside
                        .rows()
                        .into_iter()
                        .filter(is_end)
                        .any(|row| self.symbols.linear(row).is_none())
                    {
                        edges.push(Cond::holds(
                            &self.symbols.formula(Formula::Hull(index, sign)) - &(value * sign),
                        ));
                    }
                }
                edges.push(inside);
            }
            let (deps, value) = (
                self.symbols.deps(value),
                self.shaped(value.clone(), &variable.shape),
            );
            self.scope.push(Entry {
                name: word(&variable.name),
                value,
                deps,
                field: None,
            });
        }
        // Unread code in a range names the variables of the target, which generated code has no names for.
        for event in &self.events[first_event..] {
            if let Event::Eval(sym, _) = event
                && matches!(self.symbols[*sym].def, Def::Code { closed: false, .. })
            {
                self.symbols[*sym].def = Def::Hidden;
            }
        }
        self.scope.truncate(fields);
        self.scope.extend(inner);
        self.unguarded = outside;
        self.in_range = false;
        edges
    }
}

/// Every name in `tokens`.
fn words(tokens: TokenStream) -> Vec<String> {
    let names_in = |token: TokenTree| match token {
        TokenTree::Ident(name) => vec![word(&name)],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names_in).collect()
}

/// The pattern for an item, whether the iterable yields items or references to them.
fn item_pattern(pattern: &Pat) -> &Pat {
    match pattern {
        Pat::Reference(inner) => &inner.pat,
        _ => pattern,
    }
}

/// The items of a short array of literals or tuples of them, or of a short range between literals.
fn constants(iterable: &Expr) -> Option<Vec<Expr>> {
    fn is_constant(expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Unary(negated) => {
                matches!(negated.op, syn::UnOp::Neg(_)) && literal(&negated.expr).is_some()
            }
            Expr::Tuple(tuple) => tuple.elems.iter().all(is_constant),
            expr => literal(expr).is_some(),
        }
    }
    let items: Vec<Expr> = match bare(iterable) {
        Expr::Reference(inner) => return constants(&inner.expr),
        Expr::Array(array) if array.elems.iter().all(is_constant) => {
            array.elems.iter().cloned().collect()
        }
        Expr::Range(range) => {
            let ((first, a), (end, b)) = (
                literal(range.start.as_ref()?)?,
                literal(range.end.as_ref()?)?,
            );
            let end =
                end.saturating_add(matches!(range.limits, syn::RangeLimits::Closed(_)).into());
            let item = |value: u128| syn::parse_str(&format!("{value}{}", a.max(b))).ok();
            (first..end)
                .take(LONGEST_UNROLLED + 1)
                .map(item)
                .collect::<Option<_>>()?
        }
        _ => return None,
    };
    // A suffix on one item types them all, which reading them one by one would miss.
    let uniform = items.iter().all(has_suffix) || !items.iter().any(has_suffix);
    Some(items).filter(|items| uniform && (1..=LONGEST_UNROLLED).contains(&items.len()))
}

/// Whether any literal in a constant item has a suffix.
fn has_suffix(item: &Expr) -> bool {
    match bare(item) {
        Expr::Unary(negated) => has_suffix(&negated.expr),
        Expr::Tuple(tuple) => tuple.elems.iter().any(has_suffix),
        item => literal(item).is_some_and(|(_, suffix)| !suffix.is_empty()),
    }
}
