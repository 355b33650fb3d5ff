//! The loops and the guards around a move of a pass, as statements.

use super::known::{Known, guarded};
use super::region::needed;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::Types;
use crate::analyze::symbols::{Def, Formula};
use crate::check::model::Model;
use crate::program::passes::{Step, Way};
use crate::program::{Block, Loop, RowStmt, Stmt, walk};
use crate::shape::{bound_names, word};

pub(super) struct Nest<'a> {
    pub model: &'a Model,
    /// The rules as written, which have the loops over lists.
    pub rules: &'a Block,
}

impl Nest<'_> {
    /// What `inside` gives, under these loops and guards of `way`.
    pub(super) fn around(
        &self,
        way: &Way,
        steps: &[&Step],
        mut known: Known<'_>,
        inside: &dyn Fn(&Known<'_>) -> Option<Block>,
    ) -> Option<Block> {
        let (guards, rest) =
            steps.split_at(steps.iter().take_while(|it| it.cond().is_some()).count());
        if !guards.is_empty() {
            let mut open = Vec::new();
            for cond in guards.iter().filter_map(|step| step.cond()) {
                known.can_print(cond.rows()).then_some(())?;
                open.extend((!known.proves(cond)).then(|| cond.clone()));
                known.conds.push(cond.clone());
            }
            if !known.is_possible() {
                return Some(Block::new());
            }
            return Some(guarded(
                Cond::all(open),
                self.around(way, rest, known, inside)?,
            ));
        }
        let Some((Step::Loop(turns), rest)) = steps.split_first() else {
            return inside(&known);
        };

        let (sym, symbols) = (turns.sym, known.symbols);
        self.has_free_name(way, sym, &known).then_some(())?;
        let ends = match turns.extremes.is_empty() {
            true => Some(ends(way, sym, rest, &known)?),
            false => None,
        };
        known
            .conds
            .extend(ends.iter().flatten().cloned().map(Cond::holds));
        known.named.push(sym);
        let body = self.around(way, rest, known, inside)?;
        Some(match ends {
            _ if body.is_empty() => body,
            Some(ends) => vec![Stmt::Row(RowStmt::Between { sym, ends, body })],
            None => {
                let list = self.written_loop(way.rule?, &symbols[sym].def)?;
                vec![Stmt::ForEach(Box::new(Loop {
                    bounds: None,
                    filter: None,
                    body,
                    ..list
                }))]
            }
        })
    }

    /// Whether the variable `sym` of a loop hides no name that a formula needs. All loops with no name of their own get the same.
    fn has_free_name(&self, way: &Way, sym: Sym, known: &Known<'_>) -> bool {
        let name = |sym: Sym| match &known.symbols[sym].def {
            Def::Name(name) => Some(word(name)),
            _ => None,
        };
        let fields = self.model.fields.iter().map(|it| &it.name);
        let declared = fields.chain(self.model.variables.iter().map(|it| &it.name));
        let mut taken = declared
            .map(word)
            .chain(known.named.iter().filter_map(|&it| name(it)));
        match name(sym) {
            Some(own) => taken.all(|other| other != own),
            None => way.loops().filter(|it| name(it.1.sym).is_none()).count() == 1,
        }
    }

    /// The `for` of the move with this index whose one variable is that of `def`.
    fn written_loop(&self, rule: usize, def: &Def) -> Option<Loop> {
        let mut written = None;
        walk(&mut self.rules.clone(), &mut |stmt| {
            if let (Stmt::ForEach(found), Def::Name(name)) = (stmt, def)
                && found.rule == rule
                && bound_names(&found.binding.pattern) == [name.clone()]
            {
                written = Some(Loop::clone(found));
            }
        });
        written
    }
}

/// The guards among `rest` that end the loop over `sym`, if they do so on both sides.
fn ends(way: &Way, sym: Sym, rest: &[&Step], known: &Known<'_>) -> Option<Vec<Affine>> {
    let symbols = known.symbols;
    let inner: Vec<Sym> = way
        .loops()
        .map(|it| it.1.sym)
        .skip_while(|&it| it != sym)
        .collect();
    // An end that reads an item has to wait for the guards before it, unless it is one of the loop's own two.
    let reads = |sym: Sym| {
        matches!(
            symbols.formula_of(sym),
            Some(Formula::Load(_) | Formula::Prefix(..) | Formula::Remainder(..))
        )
    };
    let rows = rest.iter().enumerate().filter_map(|(at, step)| {
        let (row, others) = (step.row()?, step.row()?.without(sym));
        let is_free =
            !inner.iter().any(|&it| symbols.mentions(&others, it)) && known.can_print([&others]);
        let is_early = at < 2 || !others.syms().any(|it| symbols.uses(it, &reads));
        (row.factor(sym) != 0 && is_free && is_early).then(|| row.clone())
    });
    let rows = needed(symbols, &known.conds, rows.collect(), Types::Nothing);
    let has_end = |sign: i128| rows.iter().any(|row| row.factor(sym) * sign > 0);
    (has_end(1) && has_end(-1)).then_some(rows)
}
