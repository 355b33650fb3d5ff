//! How a formula reads a variable, an input or the user's code: as the rules would write it.

use super::exact::{Context, totals};
use super::writer::Writer;
use crate::analyze::affine::Sym;
use crate::analyze::kinds::{Kind, Kinds};
use crate::analyze::symbols::{Access, Def, Formula, Place};
use crate::check::types::{Int, Layout};
use crate::print::expressions::{operand, path};
use crate::print::formula::Scope;
use crate::print::style::Leaves;
use crate::print::sum::{Sum, Term, Ty};
use crate::print::tokens::primitive;
use crate::shape::bare;
use quote::quote;
use syn::{Expr, parse_quote};

impl Leaves for Writer<'_, '_> {
    fn leaf(&self, sym: Sym, scope: &Scope<'_, '_>) -> Option<Sum> {
        let (model, symbol) = (self.model, &scope.symbols[sym]);
        let declared = |expr: &Expr| self.term(expr, Context::of(&Kinds::declared(model)));
        let kinds = || {
            scope
                .rule
                .map_or_else(|| Kinds::declared(model), |rule| self.kinds(Some(rule)))
        };
        let written = |expr: &Expr| self.term(expr, Context::of(&kinds()));
        Some(Sum::of(match (&symbol.def, &symbol.alias) {
            (Def::State(index), _) => declared(&path(&model.variables[*index].name)),
            (Def::Name(name), _) => written(&path(name)),
            (_, Some(name)) if !symbol.deps.is_empty() => written(&path(name)),
            (Def::Code { expr, .. }, _) => written(expr),
            (Def::Extreme(list, sign, ty), _) => {
                let extreme = self.extreme(list, *sign, scope.symbols.named(*ty), &kinds());
                return Some(Sum::of(extreme).times(*sign));
            }
            (Def::Formula(Formula::Field(field)), _) => {
                let term = declared(&path(&model.fields[*field].name));
                let vast = term.ty.int().filter(|int| int.bits == 64 && !int.signed);
                Term {
                    ty: vast.map_or(term.ty, Ty::Vast),
                    ..term
                }
            }
            (Def::Formula(Formula::Load(place)), _) => declared(&self.item(place, scope)),
            (Def::Formula(Formula::Len(place)), _) => {
                let list = self.item(place, scope);
                Term::new(parse_quote!(#list.len()), Int::USIZE)
            }
            (Def::Formula(Formula::Prefix(field, count)), _) => {
                let (list, count) = (
                    &model.fields[*field].name,
                    scope.within(count, Int::USIZE).code,
                );
                if !self.plan.program.prefix_sums.contains(field) {
                    return Some(self.total(&path(list), &parse_quote!(..#count)));
                }
                let totals = totals(list);
                Term::new(parse_quote!(#totals[#count]), Int::I64)
            }
            // A listing keeps no formula with one of these.
            (Def::Hidden | Def::Formula(Formula::Hull(..)), _) => {
                Term::new(parse_quote!(unreachable!()), Int::I64)
            }
            (Def::Formula(_), _) => return None,
        }))
    }
}

impl Writer<'_, '_> {
    /// The greatest item of a list, or with a negative `sign` the least. An empty list has no move to bound.
    fn extreme(&self, list: &Expr, sign: i128, int: Option<Int>, kinds: &Kinds) -> Term {
        let pick = if sign > 0 { quote!(max) } else { quote!(min) };
        let list = match bare(list) {
            Expr::Reference(inner) if matches!(kinds.of(&inner.expr), Kind::Data(_)) => {
                &*inner.expr
            }
            list => list,
        };
        let items = operand(&self.code(list));
        if let Kind::Data(Layout::Slice(item)) = kinds.of(list)
            && let Layout::Int(int) = *item
        {
            return Term::new(
                parse_quote!(#items.iter().copied().#pick().unwrap_or(0)),
                int,
            );
        }
        let int = int.unwrap_or(Int::I64);
        let name = primitive(int);
        let values = quote!(#items.into_iter().map(|__gd_item| __gd_item.clone() as #name));
        Term::new(parse_quote!(#values.#pick().unwrap_or(0)), int)
    }

    fn item(&self, place: &Place, scope: &Scope<'_, '_>) -> Expr {
        let root = path(&self.model.fields[place.field].name);
        place.path.iter().fold(root, |base, access| match access {
            Access::Index(at) => {
                let at = scope.within(at, Int::USIZE).code;
                parse_quote!(#base[#at])
            }
            Access::Member(at) => {
                let at = syn::Index::from(*at);
                parse_quote!(#base.#at)
            }
            Access::Bytes => parse_quote!(#base.as_bytes()),
        })
    }
}
