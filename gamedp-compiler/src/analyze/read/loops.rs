//! Reading a `for`: the type of its variable, and the bounds on it.

use super::value::{last_of, within};
use super::{Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::{Belief, Claim, Stake, harmless_method};
use crate::analyze::symbols::{Def, Deps, Ty};
use crate::analyze::trace::{Event, List, ListItem, Loop};
use crate::check::types::{Int, Layout};
use crate::shape::{bare, bound_names, literal, loop_range, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::Binding;
use proc_macro2::Ident;
use std::rc::Rc;
use syn::{Expr, ExprRange, Pat};

/// The most values of a loop that is written out. It covers the eight moves of a king or a knight
/// twice over, and a stencil takes no more.
const LONGEST_UNROLLED: usize = 16;

impl Reader<'_> {
    /// Whether `cond`, once false, stays false for the rest of the innermost loop.
    pub(super) fn is_monotone(&self, cond: &Cond) -> bool {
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

    /// The items of a loop that can be written out: constants, or a short array of integers that are
    /// literals, sums of names or items of inputs, or of tuples of those.
    pub(super) fn short_list(&self, iterable: &Expr) -> Option<Vec<Expr>> {
        let Expr::Array(array) = bare(iterable) else {
            return constants(iterable);
        };
        let mut items: Vec<Expr> = array.elems.iter().map(|item| bare(item).clone()).collect();
        let is_short = (1..=LONGEST_UNROLLED).contains(&items.len());
        constants(iterable).or_else(|| {
            (is_short && self.type_items(items.iter_mut().collect()).is_some()).then_some(items)
        })
    }

    /// Gives each literal in `items` the type of the others, which it would lose on its own.
    fn type_items(&self, items: Vec<&mut Expr>) -> Option<()> {
        if let Expr::Tuple(first) = &*items[0] {
            let mut columns: Vec<Vec<&mut Expr>> = first.elems.iter().map(|_| Vec::new()).collect();
            for item in items {
                let Expr::Tuple(tuple) = item else {
                    return None;
                };
                (tuple.elems.len() == columns.len()).then_some(())?;
                columns
                    .iter_mut()
                    .zip(&mut tuple.elems)
                    .for_each(|(column, part)| column.push(part));
            }
            return columns
                .into_iter()
                .try_for_each(|column| self.type_items(column));
        }

        let mut int = None;
        for item in items
            .iter()
            .filter(|item| literal(item).is_none_or(|it| !it.1.is_empty()))
        {
            int = Some(match self.layout(item) {
                Some(Layout::Int(int)) => int,
                _ => self.linear(item)?.int?,
            });
        }
        for item in items {
            if let Some(((value, _), int)) = literal(item).zip(int) {
                *item = syn::parse_str(&format!("{value}{}", int.name)).ok()?;
            }
        }
        Some(())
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

    /// Reads a loop that is not written out, and brings its names into scope.
    pub(super) fn repeat(&mut self, binding: &Binding, qualifier: usize, ends_early: bool) {
        let declared = binding.ty.as_ref().and_then(|ty| self.shape_of(ty).small());
        let (stride, range) = match bare(&binding.value) {
            Expr::MethodCall(call) if call.method == "step_by" => {
                (call.args.first(), loop_range(&call.receiver))
            }
            iterable => (None, loop_range(iterable)),
        };
        let name = pattern_name(item_pattern(&binding.pattern));
        let layout = self.item_layout(&binding.value);
        let item = match layout {
            Some(Layout::Int(int)) => Some(int),
            _ => None,
        };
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
        let is_list = listed.is_some() || (range.is_none() && self.is_list(bare(&binding.value)));
        let (first, last) = match (range, &listed) {
            (Some((range, _)), _) => self.ends(range, ty),
            (None, Some(values)) => self.least_and_greatest(values, ty),
            (None, None) if is_list && name.is_some() && !ends_early => {
                self.extremes(bare(&binding.value), ty)
            }
            (None, None) => (None, None),
        };

        // A range is known to be of integers by a literal or a typed end; `'a'..=last` and `A..B`
        // may not be.
        let plain_end =
            |end: &Option<Affine>| end.as_ref().is_some_and(|end| end.as_constant().is_some());
        let integer = self.symbols.named(ty).is_some()
            || listed.is_some()
            || (range.is_some() && (plain_end(&first) || plain_end(&last)));
        if let Some(stride) = stride.filter(|_| range.is_some()) {
            self.stride(stride, bare(&binding.value));
        }

        let sym = self.symbols.next();
        let def = name.map_or(Def::Hidden, |name| Def::Name(name.clone()));
        self.symbols
            .add(def, Deps::from([sym]), Some(ty), show(&binding.pattern));

        let open = range.is_some_and(|(range, _)| range.end.is_none());
        let whole = range.filter(|_| {
            stride.is_none() && (name.is_some() || matches!(binding.pattern, Pat::Wild(_)))
        });
        let bounds = within(&Affine::of(sym), first, last);
        let found = Loop {
            qualifier,
            sym,
            bounds,
            range: whole.map(|range| range.1),
            deps: deps.clone(),
            open,
            names: Vec::new(),
            list: None,
        };

        // The variable is free; that its values depend on the position is in the loop's bounds.
        if whole.is_some() {
            deps.clear();
        }
        deps.insert(sym);
        self.symbols[sym].deps.clone_from(&deps);

        let mut items = Vec::new();
        let mut values: Vec<(Ident, Val)> = Vec::new();
        for each in bound_names(&binding.pattern) {
            let sym = if name.is_some() {
                sym
            } else {
                self.symbols.next()
            };
            let value = match name {
                Some(_) if integer => Val::Int(Affine::of(sym), ty),
                Some(_) => Val::Unknown(Affine::of(sym), ty),
                None => self.unknown(&each, deps.clone(), &binding.value),
            };
            let member = layout
                .as_ref()
                .and_then(|item| member(item, &binding.pattern, &each));
            let typed = member
                .filter(|_| name.is_none())
                .map(|int| self.symbols.known(int));
            let value = typed.map_or(value, |ty| Val::Int(Affine::of(sym), ty));
            self.symbols[sym].ty = value.ty();

            items.push(ListItem {
                name: each.clone(),
                sym,
            });
            values.push((each, value));
        }
        let list = is_list.then_some(List { items });

        let names = values
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), value.ty()?)))
            .collect();
        self.events.push(Event::Loop(Loop {
            names,
            list,
            ..found
        }));
        for (name, value) in values {
            self.declare(&name, value, deps.clone());
        }
    }

    /// Reads the argument of `step_by` in `iterable`, which panics if it is zero.
    fn stride(&mut self, stride: &Expr, iterable: &Expr) {
        let stride = self.typed(stride, Int::USIZE);
        if !self.proves(&(stride + -1)) {
            self.hazard(iterable, false);
        }
    }

    /// The least and the greatest of a list of literals, which have the type `ty`.
    fn least_and_greatest(&mut self, items: &[Expr], ty: Ty) -> (Option<Affine>, Option<Affine>) {
        let items: Vec<(Affine, Ty)> = items.iter().map(|item| self.int(item)).collect();
        for (_, item_ty) in &items {
            self.symbols.unify(*item_ty, ty);
        }
        let values = || items.iter().map(|(value, _)| value.clone());
        (values().min(), values().max())
    }

    /// Reads an iterable that is not a range. Returns whether it is harmless and the same everywhere.
    fn is_list(&mut self, iterable: &Expr) -> bool {
        let closed = self.expose(iterable).closed;
        let is_list = self.hazard(iterable, true).harm.is_ok() && closed;
        // A copy takes every item, which the loop need not, and an iterator of the user's may have
        // no end.
        self.beliefs
            .extend(is_list.then(|| Belief::new(iterable, Claim::Iterable, Stake::Calls)));
        is_list
    }

    /// Symbols for the least and the greatest item of a list.
    fn extremes(&mut self, iterable: &Expr, ty: Ty) -> (Option<Affine>, Option<Affine>) {
        let mut extreme = |sign: i128| {
            let def = Def::Extreme(Rc::new(iterable.clone()), sign, ty);
            Some(&Affine::of(self.symbols.add(def, Deps::new(), None, show(iterable))) * sign)
        };
        (extreme(-1), extreme(1))
    }

    /// The layout of the items, when the iterable is a slice among the inputs.
    fn item_layout(&mut self, iterable: &Expr) -> Option<Layout> {
        match bare(iterable) {
            Expr::Reference(inner) => self.item_layout(&inner.expr),
            Expr::MethodCall(call)
                if ["iter", "into_iter", "copied", "cloned", "rev"]
                    .iter()
                    .any(|name| call.method == name) =>
            {
                let item = self.item_layout(&call.receiver)?;
                self.believe(
                    bare(iterable),
                    harmless_method(&word(&call.method), call.args.len())?,
                );
                Some(item)
            }
            items => self.layout(items)?.item(),
        }
    }
}

/// The type of `name`, if `pattern` binds it to an integer in a tuple with this layout.
fn member(layout: &Layout, pattern: &Pat, name: &Ident) -> Option<Int> {
    let (Layout::Tuple(members), Pat::Tuple(names)) = (layout, item_pattern(pattern)) else {
        return None;
    };
    let is_whole = names.elems.len() == members.len()
        && !names.elems.iter().any(|it| matches!(it, Pat::Rest(_)));
    let at = names
        .elems
        .iter()
        .position(|it| pattern_name(it) == Some(name))
        .filter(|_| is_whole)?;
    match members[at] {
        Layout::Int(int) => Some(int),
        _ => None,
    }
}

/// The pattern for an item, whether the iterable yields items or references to them.
pub(super) fn item_pattern(pattern: &Pat) -> &Pat {
    match pattern {
        Pat::Reference(inner) => &inner.pat,
        _ => pattern,
    }
}

/// The items of a short array of literals or tuples of them, or of a short range between literals.
pub(super) fn constants(iterable: &Expr) -> Option<Vec<Expr>> {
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
            let (first, a) = literal(range.start.as_ref()?)?;
            let (end, b) = literal(range.end.as_ref()?)?;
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
