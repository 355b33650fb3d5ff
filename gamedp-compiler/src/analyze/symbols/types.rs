//! The integer types of symbols, inferred by union-find as far as the rules tell.

use super::ty::{Ty, TypeNode};
use super::{Def, Formula, Symbols};
use crate::analyze::affine::{Affine, Sym};
use crate::check::types::Int;
use crate::shape::is_typed_by_context;

impl Symbols {
    /// Hides the code that would not have its own type in a copy. A copy gets the type that the
    /// rules name. Otherwise it is safe only if no other code, and so no other type, could have
    /// typed its literals.
    pub fn hide_untyped(&mut self) {
        for sym in (0..self.list.len()).map(Sym) {
            let (expr, ty) = match (&self[sym].def, self[sym].ty) {
                (Def::Code { expr, .. }, Some(ty)) => (expr, ty),
                (Def::Extreme(expr, _, ty), _) => (expr, *ty),
                _ => continue,
            };
            if !self.keeps_type(expr, ty) {
                self[sym].def = Def::Hidden;
            }
        }
    }

    /// Whether a copy of `expr` gives values of the type `ty`, if it is given any type that is named.
    fn keeps_type(&self, expr: &syn::Expr, ty: Ty) -> bool {
        let is_alone = matches!(self.types[ty.0], TypeNode::Foreign);
        self.settled(ty).is_some() || is_alone || !is_typed_by_context(expr)
    }

    pub fn known(&mut self, int: Int) -> Ty {
        self.node(TypeNode::Known(int))
    }

    pub fn literal(&mut self) -> Ty {
        self.node(TypeNode::Literal)
    }

    pub fn foreign(&mut self) -> Ty {
        self.node(TypeNode::Foreign)
    }

    fn node(&mut self, node: TypeNode) -> Ty {
        self.types.push(node);
        Ty(self.types.len() - 1)
    }

    fn root(&self, Ty(mut index): Ty) -> usize {
        while let TypeNode::Same(parent) = self.types[index] {
            index = parent;
        }
        index
    }

    /// Records that two types are the same.
    pub fn unify(&mut self, a: Ty, b: Ty) {
        let a = self.root(a);
        let b = self.root(b);
        match (self.types[a], self.types[b]) {
            (TypeNode::Known(_), TypeNode::Known(_)) => {}
            _ if a == b => {}
            (TypeNode::Known(_), _) | (_, TypeNode::Literal) => self.types[b] = TypeNode::Same(a),
            (_, TypeNode::Known(_)) | (TypeNode::Literal, _) => self.types[a] = TypeNode::Same(b),
            _ => {
                self.types[a] = TypeNode::Same(b);
                self.types[b] = TypeNode::Shared;
            }
        }
    }

    /// Records that unread code sees a value of this type.
    pub fn escape(&mut self, ty: Ty) {
        let foreign = self.foreign();
        self.unify(ty, foreign);
    }

    /// The type, if the rules name it.
    pub fn named(&self, ty: Ty) -> Option<Int> {
        match self.types[self.root(ty)] {
            TypeNode::Known(int) => Some(int),
            _ => None,
        }
    }

    /// Whether nothing but Rust's fallback to `i32` decides the type.
    pub fn is_untyped(&self, ty: Ty) -> bool {
        matches!(self.types[self.root(ty)], TypeNode::Literal)
    }

    /// The type that rustc ends up with, where the rules tell.
    pub fn settled(&self, ty: Ty) -> Option<Int> {
        self.named(ty).or(self.is_untyped(ty).then_some(Int::I32))
    }

    /// The greatest value that the type of `sym` surely holds.
    pub fn largest(&self, sym: Sym) -> i128 {
        self[sym]
            .ty
            .and_then(|ty| self.settled(ty))
            .map_or(i8::MAX.into(), Int::max)
    }

    /// What `sym`'s type says: that it is not negative, and with `limits` also the ends of the
    /// type.
    pub fn type_facts(&self, sym: Sym, limits: bool) -> Vec<Affine> {
        let Some(int) = self[sym].ty.and_then(|ty| self.named(ty)) else {
            return Vec::new();
        };

        let max = if matches!(
            self.formula_of(sym),
            Some(Formula::Len(_) | Formula::Load(..))
        ) {
            int.max().min(Int::I64.max())
        } else {
            int.max()
        };
        let value = Affine::of(sym);
        let low = (limits || !int.signed).then(|| value.clone() + -int.min());
        low.into_iter()
            .chain(limits.then(|| -&value + max))
            .collect()
    }
}
