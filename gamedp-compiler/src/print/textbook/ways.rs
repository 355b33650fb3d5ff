//! The loops and the guards around a move of a pass.

use super::exact::Context;
use super::formulas::{Formulas, range};
use super::writer::Writer;
use crate::analyze::affine::{Cond, Sym};
use crate::analyze::prove::Types;
use crate::analyze::symbols::{Def, Formula};
use crate::check::types::Int;
use crate::print::expressions::{guarded, ours, path};
use crate::print::sum::Term;
use crate::program::passes::{Step, Turns, Way};
use crate::rewrite::listing::region::needed;
use crate::shape::{bound_names, pattern_name, word};
use crate::syntax::tree::Qualifier;
use proc_macro2::TokenStream;
use quote::quote;

impl Writer<'_, '_> {
    /// What `inside` gives, under these loops and guards of `way`.
    pub(super) fn within(
        &self,
        way: &Way,
        steps: &[&Step],
        mut formulas: Formulas<'_>,
        inside: &dyn Fn(&Formulas<'_>) -> Option<TokenStream>,
    ) -> Option<TokenStream> {
        let count = steps
            .iter()
            .take_while(|step| step.cond().is_some())
            .count();
        if count > 0 {
            let mut open = Vec::new();
            let printer = formulas.clone();
            for cond in steps[..count].iter().filter_map(|step| step.cond()) {
                formulas.can_print(cond.rows()).then_some(())?;
                open.extend((!formulas.proves(cond)).then(|| cond.clone()));
                formulas.known.push(cond.clone());
            }
            if formulas.proves(&Cond::FALSE) {
                return Some(quote!());
            }
            let test = (!open.is_empty()).then(|| printer.cond(&Cond::all(open)));
            return Some(guarded(
                test,
                self.within(way, &steps[count..], formulas, inside)?,
            ));
        }
        let Some((Step::Loop(turns), rest)) = steps.split_first() else {
            return inside(&formulas);
        };
        let head = self.head(way, turns, rest, &mut formulas)?;
        let body = self.within(way, rest, formulas, inside)?;
        Some(if body.is_empty() {
            body
        } else {
            quote!(#head { #body })
        })
    }

    /// The head of a loop that `rest` follows. `formulas` learns of its variable.
    fn head(
        &self,
        way: &Way,
        Turns { sym, extremes, .. }: &Turns,
        rest: &[&Step],
        formulas: &mut Formulas<'_>,
    ) -> Option<TokenStream> {
        let (model, symbols) = (self.model, formulas.symbols);
        let name = match &symbols[*sym].def {
            Def::Name(name) => name.clone(),
            _ => ours("turn"),
        };
        let mut outer = model
            .fields
            .iter()
            .map(|it| &it.name)
            .chain(model.variables.iter().map(|it| &it.name));
        let is_given = |term: &Term| crate::shape::name(&term.code) == Some(&name);
        (!outer.any(|it| word(it) == word(&name)) && !formulas.given.values().any(is_given))
            .then_some(())?;

        if !extremes.is_empty() {
            let binding = model.moves[way.rule?]
                .qualifiers
                .iter()
                .find_map(|qualifier| match qualifier {
                    Qualifier::For(it) if bound_names(&it.pattern) == [name.clone()] => Some(it),
                    _ => None,
                })?;
            let (pattern, list) = (&binding.pattern, self.code(&binding.value));
            (binding.ty.is_none() || pattern_name(pattern).is_none()).then_some(())?;
            let term = self.term(&path(&name), Context::of(&self.kinds(way.rule)));
            formulas.given.insert(*sym, term);
            return Some(quote!(for #pattern in #list));
        }

        // An end that reads an item has to wait for the guards before it, unless it is one of the loop's own two.
        let inner: Vec<Sym> = way
            .loops()
            .map(|it| it.1.sym)
            .skip_while(|it| it != sym)
            .collect();
        let reads = |sym: Sym| {
            matches!(
                symbols.formula_of(sym),
                Some(Formula::Load(_) | Formula::Prefix(..) | Formula::Remainder(..))
            )
        };
        let rows = rest.iter().enumerate().filter_map(|(at, step)| {
            let (row, others) = (step.row()?, step.row()?.without(*sym));
            let is_free = !inner.iter().any(|&it| symbols.mentions(&others, it))
                && formulas.can_print([&others]);
            (row.factor(*sym) != 0
                && is_free
                && (at < 2 || !others.syms().any(|it| symbols.uses(it, &reads))))
            .then(|| row.clone())
        });
        let rows = needed(symbols, &formulas.known, rows.collect(), Types::Nothing);
        let ends = formulas.ends(*sym, &rows);
        ends.iter().all(|it| !it.is_empty()).then_some(())?;

        let is_natural = ends[0].iter().any(|end| end.is_natural[0]);
        let int = if is_natural { Int::USIZE } else { Int::I64 };
        let values = range(&ends, int);
        formulas.given.insert(*sym, Term::new(path(&name), int));
        formulas.known.extend(rows.into_iter().map(Cond::holds));
        Some(quote!(for #name in #values))
    }
}
