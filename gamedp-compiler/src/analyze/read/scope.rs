//! Binding names to values, and finding what an expression depends on.

use super::{Entry, Mentioned, Reader, Val};
use crate::analyze::affine::Affine;
use crate::analyze::symbols::{Def, Deps, Ty};
use crate::analyze::trace::Event;
use crate::check::mentions::mentions;
use crate::check::types::Shape;
use crate::shape::{bare, bound_names, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::Binding;
use proc_macro2::Ident;
use std::rc::Rc;
use syn::{Expr, Pat};

impl Reader<'_> {
    pub(super) fn locals(&mut self, needs: &[usize]) {
        for &index in needs {
            self.bind(&self.model.locals[index]);
        }
    }

    pub(super) fn bind(&mut self, binding: &Binding) {
        let deps = self.dependencies(&binding.value).deps;
        let mut values = Vec::new();
        let shape = binding.ty.as_ref().map(|ty| self.shape_of(ty));
        let read = self.destructure(&binding.pattern, &binding.value, shape, &mut values);
        let names = values
            .iter()
            .filter_map(|(name, value)| Some((name.clone(), value.ty()?)))
            .collect();
        self.events.push(Event::Bind {
            binding: Rc::new(binding.clone()),
            deps: deps.clone(),
            read,
            names,
        });
        for (name, value) in values {
            self.declare(&name, value, deps.clone());
        }
    }

    /// The values of a pattern's names. Returns whether all of them were read.
    fn destructure(
        &mut self,
        pattern: &Pat,
        expr: &Expr,
        shape: Option<Shape>,
        values: &mut Vec<(Ident, Val)>,
    ) -> bool {
        if let (Pat::Tuple(names), Expr::Tuple(parts), None) = (pattern, bare(expr), &shape)
            && names.elems.len() == parts.elems.len()
            && !names.elems.iter().any(|name| matches!(name, Pat::Rest(_)))
        {
            let read = names
                .elems
                .iter()
                .zip(&parts.elems)
                .map(|(name, part)| self.destructure(name, part, None, values));
            return read.fold(true, |all, read| all & read);
        }

        let value = self.value(expr);
        let Some(name) = pattern_name(pattern) else {
            let deps = self.expose(expr).deps;
            values.extend(
                bound_names(pattern)
                    .into_iter()
                    .map(|name| (name.clone(), self.unknown(&name, deps.clone(), expr))),
            );
            return false;
        };

        let value = match (value, shape) {
            (Val::Int(value, ty) | Val::Unknown(value, ty), Some(shape)) => {
                self.ascribe(&value);
                let value = self.shaped(value, &shape);
                if let Val::Int(_, declared) | Val::Unknown(_, declared) = value {
                    self.symbols.unify(ty, declared);
                }
                value
            }
            (value, _) => value,
        };
        if let Some(&Event::Eval(sym, _)) = self.events.last()
            && let Val::Int(value, _) | Val::Unknown(value, _) = &value
            && *value == Affine::of(sym)
        {
            self.symbols[sym].alias.get_or_insert_with(|| name.clone());
        }

        values.push((name.clone(), value));
        true
    }

    /// Notes that the code just read, if it is all of `value`, has its type from outside.
    pub(super) fn ascribe(&mut self, value: &Affine) {
        if let Some(&Event::Eval(sym, _)) = self.events.last() {
            self.symbols[sym].ascribed |= *value == Affine::of(sym);
        }
    }

    pub(super) fn unknown(&mut self, name: &Ident, deps: Deps, source: &Expr) -> Val {
        let ty = self.symbols.foreign();
        Val::Unknown(
            Affine::of(
                self.symbols
                    .add(Def::Name(name.clone()), deps, Some(ty), show(source)),
            ),
            ty,
        )
    }

    /// Brings names into scope whose values come from `source` in a way that is not read.
    pub(super) fn declare_unknown(&mut self, names: &[Ident], source: &Expr, nameable: bool) {
        let deps = self.expose(source).deps;
        for name in names {
            let sym = self.symbols.next();
            let value = self.unknown(name, deps.clone(), source);
            if !nameable {
                self.symbols[sym].def = Def::Hidden;
            }
            self.declare(name, value, deps.clone());
        }
    }

    pub(super) fn declare(&mut self, name: &Ident, value: Val, deps: Deps) {
        self.shadows |= self.lookup(name).is_some();
        self.scope.push(Entry {
            name: word(name),
            value,
            deps,
            field: None,
        });
    }

    pub(super) fn lookup(&self, name: &Ident) -> Option<&Entry> {
        let name = word(name);
        self.scope.iter().rfind(|entry| entry.name == name)
    }

    fn mentioned(&self, expr: &Expr) -> Vec<&Entry> {
        mentions(expr)
            .iter()
            .filter_map(|name| self.scope.iter().rfind(|entry| entry.name == *name))
            .collect()
    }

    pub(super) fn dependencies(&self, expr: &Expr) -> Mentioned {
        let mut seen = self.plain_dependencies(expr);
        if let Some(heap) = self.by_residue.filter(|heap| seen.deps.contains(heap)) {
            let rest = self.without_residues(expr).1;
            if !self.plain_dependencies(&rest).deps.contains(&heap) {
                seen.deps.remove(&heap);
            }
        }
        seen
    }

    /// The same, with the heap even if only a remainder of it matters.
    pub(super) fn plain_dependencies(&self, expr: &Expr) -> Mentioned {
        let entries = self.mentioned(expr);
        Mentioned {
            deps: entries
                .iter()
                .flat_map(|entry| entry.deps.iter().copied())
                .collect(),
            closed: entries.iter().all(|entry| entry.field.is_some()),
        }
    }

    /// What `expr` mentions, for code that is not read and so may decide the types of those names.
    pub(super) fn expose(&mut self, expr: &Expr) -> Mentioned {
        let types = self
            .mentioned(expr)
            .into_iter()
            .filter_map(|entry| entry.value.ty());
        types
            .collect::<Vec<Ty>>()
            .into_iter()
            .for_each(|ty| self.symbols.escape(ty));
        self.note_residues(expr);
        self.dependencies(expr)
    }
}
