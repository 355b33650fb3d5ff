//! The types of the names in the rules, as far as their spelling and the analysis tell.

use super::read::Reading;
use super::symbols::Ty;
use super::trace::{Event, Trace};
use crate::check::mentions::Mentions;
use crate::check::model::Model;
use crate::check::types::{Int, Layout, Shape, plain};
use crate::check::walk::Walk;
use crate::shape::{
    bare, bound_names, is_comparison, literal, loop_range, name, pattern_name, results_of, sum,
    word,
};
use crate::syntax::tree::{Binding, Qualifier, Target};
use proc_macro2::Ident;
use std::collections::{BTreeMap, BTreeSet};
use syn::{BinOp, Expr, Pat, Type};

/// The methods of an integer that give one of its type.
const KEEPING: [&str; 16] = [
    "abs",
    "clamp",
    "div_ceil",
    "div_euclid",
    "isqrt",
    "max",
    "min",
    "pow",
    "rem_euclid",
    "saturating_add",
    "saturating_mul",
    "saturating_sub",
    "signum",
    "wrapping_add",
    "wrapping_mul",
    "wrapping_sub",
];

#[derive(Clone, PartialEq)]
pub enum Kind {
    Int(Int),
    /// An integer that only literals have typed, so that it takes the type of its use.
    Literal,
    /// An integer of some type that is not negative.
    Natural,
    Reference(Int),
    /// A value or a reference to one, perhaps of a known integer type.
    MaybeReference(Option<Int>),
    /// Any other part of an input.
    Data(Layout),
    Unknown,
}

impl Kind {
    fn of_layout(layout: Layout) -> Self {
        match layout {
            Layout::Int(int) => Self::Int(int),
            Layout::Other => Self::MaybeReference(None),
            layout => Self::Data(layout),
        }
    }

    fn of_type(ty: &Type) -> Self {
        match (Shape::of(ty), plain(ty)) {
            (Shape::Int(int), _) => Self::Int(int),
            (Shape::Other, Type::Reference(_)) => {
                Layout::of(ty).map_or(Self::MaybeReference(None), Self::of_layout)
            }
            _ => Layout::of(ty).map_or(Self::Unknown, Self::of_layout),
        }
    }

    pub fn int(&self) -> Option<Int> {
        match *self {
            Self::Int(int) | Self::Reference(int) => Some(int),
            Self::MaybeReference(int) => int,
            _ => None,
        }
    }

    /// That of an operation on two values of one type.
    fn join(self, other: Self) -> Self {
        match self.int().or(other.int()) {
            Some(int) => Self::Int(int),
            None if self == other && matches!(self, Self::Literal | Self::Data(Layout::Bool)) => {
                self
            }
            None => Self::Unknown,
        }
    }
}

/// The names in some scope.
#[derive(Clone, Default)]
pub struct Kinds {
    /// With each comes whether the rules declare its type.
    names: BTreeMap<String, (Kind, bool)>,
    /// The lists that the rules see by reference, as they do all but arrays.
    borrowed: BTreeSet<String>,
}

impl Kinds {
    /// The fields and the variables.
    pub fn declared(model: &Model) -> Self {
        let fields = model.fields.iter().map(|it| (&it.name, &it.ty));
        let all = fields.chain(model.variables.iter().map(|it| (&it.name, &it.ty)));
        let is_borrowed = |it: &(&Ident, &Type)| {
            matches!(Shape::of(it.1), Shape::Slice(_)) && !matches!(plain(it.1), Type::Array(_))
        };
        Self {
            borrowed: all
                .clone()
                .filter(is_borrowed)
                .map(|it| word(it.0))
                .collect(),
            names: all
                .map(|(name, ty)| (word(name), (Kind::of_type(ty), true)))
                .collect(),
        }
    }

    /// What the gain of the move with this index sees, or else a terminal entry.
    pub fn of_rule(model: &Model, reading: &Reading, rule: Option<usize>) -> Self {
        let mut kinds = Self::declared(model);
        let traces = || reading.traces.iter().chain(&reading.stuck);
        let read = |name: &Ident, is_own: bool| {
            let events = |trace: &'_ Trace| match is_own {
                true if trace.rule == rule => type_in(trace.move_events(), name),
                true => None,
                false if trace.rule.is_none() => type_in(&trace.events, name),
                false => type_in(trace.before_move(), name),
            };
            let ty = traces().filter(|trace| !trace.shadows).find_map(events)?;
            let symbols = &reading.symbols;
            symbols
                .named(ty)
                .map(Kind::Int)
                .or(symbols.is_untyped(ty).then_some(Kind::Literal))
        };

        for local in &model.locals {
            kinds.bind(local, &|name| read(name, false));
        }
        for qualifier in rule.iter().flat_map(|&rule| &model.moves[rule].qualifiers) {
            match qualifier {
                Qualifier::For(binding) => kinds.bind_items(binding, &|name| read(name, true)),
                Qualifier::Let(binding) => kinds.bind(binding, &|name| read(name, true)),
                Qualifier::IfLet(pattern, _) => kinds.forget(bound_names(pattern)),
                Qualifier::If(cond) | Qualifier::While(_, cond) => {
                    let lets = crate::shape::conjuncts(cond).into_iter();
                    kinds.forget(lets.flat_map(|link| match link {
                        Expr::Let(test) => bound_names(&test.pat),
                        _ => Vec::new(),
                    }));
                }
            }
        }
        kinds
    }

    /// With the names that `target` binds around its positions.
    pub fn inside(mut self, target: &Target) -> Self {
        let binders = binders(target);
        let outer = self.clone();
        self.forget(binders.clone());
        for inner in target.descendants() {
            let Target::Block(statements, _) = inner else {
                continue;
            };
            for statement in statements {
                if let syn::Stmt::Local(syn::Local {
                    pat,
                    init: Some(init),
                    ..
                }) = statement
                    && let Some(name) = pattern_name(pat)
                    && binders.iter().filter(|it| *it == name).count() == 1
                    && !outer.names.contains_key(&word(name))
                    && let kind @ (Kind::Int(_) | Kind::Reference(_)) = self.of(&init.expr)
                {
                    self.names.insert(word(name), (kind, false));
                }
            }
        }
        self
    }

    fn forget(&mut self, names: impl IntoIterator<Item = Ident>) {
        let unknown = |name: Ident| (word(&name), (Kind::MaybeReference(None), false));
        self.names.extend(names.into_iter().map(unknown));
    }

    /// `read` is what the analysis has found of a name.
    fn bind(
        &mut self,
        Binding { pattern, ty, value }: &Binding,
        read: &dyn Fn(&Ident) -> Option<Kind>,
    ) {
        let whole = ty.as_ref().map_or_else(|| self.of(value), Kind::of_type);
        let parts: Vec<(Ident, Kind)> = match (pattern, pattern_name(pattern)) {
            (_, Some(name)) => vec![(name.clone(), whole)],
            _ => {
                let part = |name: Ident| {
                    let kind = self.part(pattern, value, &name);
                    // A function that returns a tuple returns its parts by value.
                    let other = if matches!(bare(value), Expr::Call(_)) {
                        Kind::Unknown
                    } else {
                        Kind::MaybeReference(None)
                    };
                    (name, kind.unwrap_or(other))
                };
                bound_names(pattern).into_iter().map(part).collect()
            }
        };
        for (name, kind) in parts {
            let kind = match (kind, read(&name)) {
                (Kind::Literal | Kind::Natural | Kind::Unknown, read) => {
                    read.unwrap_or(Kind::Unknown)
                }
                (Kind::MaybeReference(None), Some(read)) => Kind::MaybeReference(read.int()),
                (kind, _) => kind,
            };
            self.names.insert(word(&name), (kind, ty.is_some()));
        }
    }

    /// That of `name`, if a pattern of names takes it from tuples that are written out.
    fn part(&self, pattern: &Pat, value: &Expr, name: &Ident) -> Option<Kind> {
        let Pat::Tuple(names) = pattern else {
            return None;
        };
        let at = names
            .elems
            .iter()
            .position(|it| pattern_name(it) == Some(name))?;
        let part = |result: &Expr| match (result, self.of(result)) {
            (Expr::Tuple(parts), _) if parts.elems.len() == names.elems.len() => {
                Some(self.of(&parts.elems[at]))
            }
            (_, Kind::Data(Layout::Tuple(parts))) if parts.len() == names.elems.len() => {
                Some(Kind::of_layout(parts[at].clone()))
            }
            _ => None,
        };
        let kinds: Vec<Kind> = results_of(value).iter().map(part).collect::<Option<_>>()?;
        kinds.into_iter().reduce(Kind::join)
    }

    /// The same for the variables of a `for`.
    fn bind_items(
        &mut self,
        Binding { pattern, ty, value }: &Binding,
        read: &dyn Fn(&Ident) -> Option<Kind>,
    ) {
        let is_natural = match (loop_range(value), bare(value)) {
            (Some((range, _)), _) => range.start.as_deref().and_then(literal).is_some(),
            (_, Expr::Array(items)) => items.elems.iter().all(|item| literal(item).is_some()),
            _ => false,
        };
        let ends = loop_range(value)
            .into_iter()
            .flat_map(|it| it.0.start.iter().chain(&it.0.end));
        let written = ends
            .filter_map(|end| self.of(end).int())
            .next()
            .map(Kind::Int);
        let are_values = matches!(pattern, Pat::Reference(_))
            .then_some(true)
            .or(self.yields_values(value));

        for name in bound_names(pattern) {
            let known = match (ty, pattern_name(pattern)) {
                (Some(ty), Some(_)) => Some(Kind::of_type(ty)),
                _ => read(&name).or(written.clone()),
            };
            let int = known.as_ref().and_then(Kind::int);
            let kind = match (are_values, int) {
                (Some(true), _) => known.unwrap_or(if is_natural {
                    Kind::Natural
                } else {
                    Kind::Unknown
                }),
                (Some(false), Some(int)) => Kind::Reference(int),
                _ => Kind::MaybeReference(int),
            };
            self.names.insert(word(&name), (kind, false));
        }
    }

    /// Whether the items of `iterable` are values or else references, if its spelling tells.
    fn yields_values(&self, iterable: &Expr) -> Option<bool> {
        match bare(iterable) {
            Expr::Range(_) | Expr::Array(_) => Some(true),
            Expr::Reference(_) => Some(false),
            Expr::MethodCall(call) => match &*word(&call.method) {
                "copied" | "cloned" | "bytes" | "chars" => Some(true),
                "iter" => Some(false),
                "rev" | "step_by" | "take" | "skip" | "filter" | "take_while" => {
                    self.yields_values(&call.receiver)
                }
                _ => None,
            },
            iterable => (self.borrowed.contains(&word(name(iterable)?)) && self.is_typed(iterable))
                .then_some(false),
        }
    }

    /// Whether rustc knows the type of `expr` where it stands.
    pub fn is_typed(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Cast(_) | Expr::Index(_) | Expr::MethodCall(_) | Expr::Call(_) => true,
            Expr::Binary(binary) => self.is_typed(&binary.left),
            expr => name(expr)
                .and_then(|name| self.names.get(&word(name)))
                .is_some_and(|it| it.1),
        }
    }

    pub fn named(&self, name: &Ident) -> Kind {
        let known = self.names.get(&word(name));
        known.map_or(Kind::Unknown, |it| it.0.clone())
    }

    pub fn of(&self, expr: &Expr) -> Kind {
        let expr = bare(expr);
        if let Some((_, suffix)) = literal(expr) {
            return Int::named(suffix).map_or(Kind::Literal, Kind::Int);
        }
        match expr {
            Expr::Path(_) => name(expr).map_or(Kind::Unknown, |name| self.named(name)),
            Expr::Lit(syn::ExprLit {
                lit: syn::Lit::Bool(_),
                ..
            }) => Kind::Data(Layout::Bool),
            Expr::Cast(cast) => Kind::of_type(&cast.ty),
            Expr::Call(_) if sum(expr).is_some() => Kind::Int(Int::I64),
            Expr::Index(index) => match (self.of(&index.expr), bare(&index.index)) {
                (whole @ Kind::Data(_), Expr::Range(_)) => whole,
                (Kind::Data(Layout::Slice(item)), _) => Kind::of_layout(*item),
                _ => Kind::Unknown,
            },
            Expr::Field(syn::ExprField {
                base,
                member: syn::Member::Unnamed(at),
                ..
            }) => match self.of(base) {
                Kind::Data(Layout::Tuple(parts)) => parts
                    .get(at.index as usize)
                    .cloned()
                    .map_or(Kind::Unknown, Kind::of_layout),
                _ => Kind::Unknown,
            },
            Expr::Unary(unary) => self.of(&unary.expr).join(self.of(&unary.expr)),
            Expr::Binary(binary) => match binary.op {
                op if is_comparison(&op) => Kind::Data(Layout::Bool),
                BinOp::Shl(_) | BinOp::Shr(_) => self.of(&binary.left).join(Kind::Literal),
                _ => self.of(&binary.left).join(self.of(&binary.right)),
            },
            Expr::If(_) | Expr::Match(_) => {
                let results = results_of(expr)
                    .into_iter()
                    .filter(|it| !matches!(it, Expr::If(_) | Expr::Match(_)));
                let kinds = results.map(|result| self.of(&result));
                kinds
                    .reduce(|a, b| if a == b { a } else { a.join(b) })
                    .unwrap_or(Kind::Unknown)
            }
            Expr::MethodCall(call) => self.of_call(&word(&call.method), self.of(&call.receiver)),
            _ => Kind::Unknown,
        }
    }

    fn of_call(&self, method: &str, receiver: Kind) -> Kind {
        match (method, &receiver) {
            ("len", Kind::Data(_)) => Kind::Int(Int::USIZE),
            ("as_bytes", Kind::Data(_)) => {
                Kind::Data(Layout::Slice(Box::new(Layout::Int(Int::U8))))
            }
            ("count_ones" | "count_zeros" | "trailing_zeros" | "leading_zeros", Kind::Int(_)) => {
                Kind::Int(Int::U32)
            }
            (_, Kind::Int(_)) if KEEPING.contains(&method) => receiver,
            ("unwrap" | "expect" | "unwrap_or", _) => Kind::MaybeReference(None),
            _ => Kind::Unknown,
        }
    }
}

/// The type of the last binding of `name` among `events`.
fn type_in(events: &[Event], name: &Ident) -> Option<Ty> {
    let names = events.iter().flat_map(|event| match event {
        Event::Loop(found) => &found.names[..],
        Event::Bind { names, .. } => names,
        _ => &[],
    });
    names.rev().find(|it| it.0 == *name).map(|it| it.1)
}

/// The names that `target` binds, in any scope.
pub fn binders(target: &Target) -> Vec<Ident> {
    let mut mentions = Mentions::default();
    mentions.target(target);
    mentions.binders
}
