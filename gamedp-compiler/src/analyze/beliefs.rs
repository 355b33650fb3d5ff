//! What the analysis takes from the spelling of the rules, and the expansion has rustc confirm.
//!
//! A macro sees no types. To read `a.max(b)` as a maximum, the analysis records the belief that
//! this `max` is the standard one. A solver uses no fact unless rustc agrees with every belief.

use crate::check::types::{Layout, Shape, plain};
use crate::show::show;
use quote::ToTokens;
use std::mem::discriminant;
use std::rc::Rc;
use syn::Type;
use syn::visit::Visit;

/// What rustc has to confirm of an expression.
#[derive(Clone)]
pub enum Claim {
    /// Its operands are primitive integers.
    Integers,
    /// Its operands have standard types, so the operator is not the user's.
    Operator,
    /// It has a standard type, so a loop over it runs none of the user's code.
    Iterable,
    /// It indexes a slice, which is checked.
    Slice,
    /// It calls the standard method that these families of the runtime's `belief::Standard` have.
    Method(&'static [&'static str]),
    /// It calls the `any` or the `all` of a standard iterator.
    Quantifier,
    /// It calls the function whose type's name has this start and this end.
    Function(String, String),
    /// It is this type, which is the primitive of that name.
    Primitive(Rc<Type>, &'static str),
    /// It is this type, which is a slice, an array or a `Vec`, or a reference to one.
    SliceType(Rc<Type>),
    /// A `usize` has 64 bits.
    WidePointers,
}

/// What would go wrong if a belief were false.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stake {
    /// A fact about the rules would be false.
    Facts,
    /// The user's code would run where the rules do not run it.
    Calls,
    /// A pattern would be proven from a false description. Nothing else rests on it.
    Pattern,
    /// The pruned search could panic where that cannot be caught. Nothing else rests on it.
    Panics,
}

#[derive(Clone)]
pub struct Belief {
    /// The expression or type. The belief covers everything in the rules that is spelled so.
    pub text: String,
    pub claim: Claim,
    pub stake: Stake,
}

impl Belief {
    /// Whether it makes the same claim about the same code as `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.text == other.text && discriminant(&self.claim) == discriminant(&other.claim)
    }

    pub fn new(node: &impl ToTokens, claim: Claim, stake: Stake) -> Self {
        Self {
            text: show(node),
            claim,
            stake,
        }
    }

    /// Why there is no table if rustc does not agree.
    pub fn denial(&self) -> String {
        let text = &self.text;
        match (&self.claim, self.stake) {
            (_, Stake::Calls) => unreachable_call(text),
            (Claim::WidePointers, _) => format!("`{text}` can wrap on this target"),
            (Claim::Primitive(..) | Claim::SliceType(_), _) => {
                format!("`{text}` is not the standard type; rename yours")
            }
            (Claim::Integers, _) => {
                format!("`{text}` is not arithmetic on integers; write it as a function")
            }
            _ => format!("`{text}` looks like a standard function, but is your own; rename it"),
        }
    }
}

/// The beliefs that the shape of `ty` rests on: that the standard names in it are not the user's.
pub fn of_type(ty: &Type) -> Vec<Belief> {
    struct Names(Vec<Belief>);
    impl Visit<'_> for Names {
        fn visit_type(&mut self, ty: &Type) {
            let is_default =
                matches!(plain(ty), Type::Path(path) if path.path.leading_colon.is_some());
            let claim = match Shape::of(ty) {
                Shape::Other => match Layout::of(ty) {
                    Some(Layout::Char) => Some(Claim::Primitive(Rc::new(ty.clone()), "char")),
                    Some(_) => None,
                    None => return,
                },
                Shape::Slice(_) if matches!(ty, Type::Path(_)) => {
                    Some(Claim::SliceType(Rc::new(ty.clone())))
                }
                Shape::Slice(_) => None,
                _ if is_default || !matches!(ty, Type::Path(_)) => None,
                Shape::Int(int) => Some(Claim::Primitive(Rc::new(ty.clone()), int.name)),
                Shape::Bool => Some(Claim::Primitive(Rc::new(ty.clone()), "bool")),
            };
            self.0
                .extend(claim.map(|claim| Belief::new(ty, claim, Stake::Facts)));
            syn::visit::visit_type(self, ty);
        }

        fn visit_expr(&mut self, _: &syn::Expr) {}
    }

    let mut names = Names(Vec::new());
    names.visit_type(ty);
    names.0
}

/// `beliefs` without repeats. A claim that the facts rest on stands for the same claim with any
/// other stake.
pub fn distinct(mut beliefs: Vec<Belief>) -> Vec<Belief> {
    beliefs.sort_by_key(|belief| belief.stake != Stake::Facts);
    let mut seen = std::collections::HashSet::new();
    beliefs.retain(|belief| {
        let key = |stake| (belief.text.clone(), discriminant(&belief.claim), stake);
        !seen.contains(&key(Stake::Facts)) && seen.insert(key(belief.stake))
    });
    beliefs
}

/// Why a game that calls the user's code has no table.
pub fn unreachable_call(call: &str) -> String {
    let advice = [
        (
            ".sum",
            "write it as `sum(xs[a..b])`, which takes constant time",
        ),
        (".filter(", "write the filter as an `if` after the loop"),
        (
            ".take_while(",
            "write its end as a `while` after the loop, and a `map` as a `let`",
        ),
        ("matches!(", "write it with `==` and `||`, or as a `match`"),
    ];
    let fix = "declare a range for the state, or write `plan: bottom_up`, to allow that";
    let better = advice.iter().find(|it| call.contains(it.0));
    let fix = better.map_or(fix.to_owned(), |it| format!("{}; or else {fix}", it.1));
    format!("a table would run `{call}` at positions that play may not reach; {fix}")
}

const SLICES: &[&str] = &["SLICE", "COLLECTION"];
const INTEGERS: &[&str] = &["SIGNED", "UNSIGNED"];
const ORDERED: &[&str] = &["SIGNED", "UNSIGNED", "ITERATOR"];

/// The families of types that have a standard method of this name and number of arguments, if it
/// cannot panic.
pub fn harmless_method(name: &str, arguments: usize) -> Option<Claim> {
    let families: &[&str] = match (name, arguments) {
        (
            "count_ones" | "count_zeros" | "leading_zeros" | "leading_ones" | "trailing_zeros"
            | "trailing_ones",
            0,
        )
        | (
            "abs_diff" | "checked_add" | "checked_sub" | "checked_mul" | "wrapping_add"
            | "wrapping_sub",
            1,
        )
        | ("saturating_add" | "saturating_mul" | "saturating_sub", 1)
        | ("wrapping_neg", 0) => INTEGERS,
        ("signum" | "unsigned_abs", 0) => &["SIGNED"],
        ("is_power_of_two", 0) | ("is_multiple_of", 1) => &["UNSIGNED"],
        ("min" | "max", 0 | 1) => ORDERED,
        ("len" | "is_empty", 0) => &["SLICE", "COLLECTION", "VEC", "TEXT", "RANGE"],
        ("iter", 0) | ("get", 1) => SLICES,
        ("contains", 1) => &["SLICE", "COLLECTION", "RANGE"],
        ("first", 0) => SLICES,
        ("last", 0) => &["SLICE", "COLLECTION", "ITERATOR"],
        ("as_slice", 0) => &["VEC", "ARRAY"],
        ("as_bytes", 0) => &["TEXT"],
        ("is_none" | "is_some", 0) | ("unwrap_or", 1) => &["OPTION"],
        ("cloned" | "copied", 0) => &["OPTION", "ITERATOR"],
        ("enumerate" | "rev", 0) | ("skip" | "take", 1) => &["ITERATOR"],
        ("into_iter", 0) => &["SLICE", "COLLECTION", "VEC", "ARRAY", "ITERATOR"],
        ("clone", 0) => &["ANY"],
        _ => return None,
    };
    Some(Claim::Method(families))
}

/// The same for the methods of integers that the analysis reads, some of which can panic.
pub fn integer_method(name: &str) -> Claim {
    Claim::Method(match name {
        "abs" => &["SIGNED"],
        "div_ceil" => &["UNSIGNED"],
        _ => INTEGERS,
    })
}
