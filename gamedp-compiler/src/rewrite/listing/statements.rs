//! Takes out of each statement what only serves the runtime.

use super::known::Known;
use super::loops::{BitWalk, negation};
use super::region::Region;
use super::{passes, shortcuts};
use crate::analyze::affine::Cond;
use crate::analyze::kinds::Kinds;
use crate::analyze::read::Reading;
use crate::analyze::symbols::Symbols;
use crate::check::model::Model;
use crate::program::{Block, Call, Expr, Fill, Loop, Stmt, walk};
use crate::shape::{bare, conjuncts};

pub(super) struct Simplifier<'a> {
    pub model: &'a Model,
    pub reading: &'a Reading,
    pub rules: &'a Block,
    pub table: Option<(&'a Fill, &'a Region)>,
    pub symbols: Symbols,
    /// Whether it has written out any.
    pub has_passes: bool,
}

fn user_if(cond: syn::Expr, body: Block) -> Stmt {
    Stmt::If(Expr::User(Box::new(cond)), body, Vec::new())
}

impl Simplifier<'_> {
    /// `block`, which is part of the move with the index `rule` if there is one.
    pub(super) fn block(&mut self, block: &[Stmt], rule: Option<usize>) -> Block {
        block
            .iter()
            .flat_map(|stmt| self.stmt(stmt, rule))
            .collect()
    }

    fn stmt(&mut self, stmt: &Stmt, rule: Option<usize>) -> Block {
        let is_whole = self.table.is_some_and(|it| it.1.is_whole);
        vec![match stmt {
            Stmt::Rule(rule, body) => Stmt::Rule(*rule, self.block(body, Some(*rule))),
            Stmt::ForEach(found) => Stmt::ForEach(Box::new(self.for_each(found))),
            Stmt::Attempt(shortcut, written) => {
                return self
                    .shortcut(shortcut)
                    .unwrap_or_else(|| self.block(written, rule));
            }
            Stmt::MoveIf(None, rule) => Stmt::Move(*rule),
            Stmt::MoveIf(Some(guard), rule) => user_if(*guard.clone(), vec![Stmt::Move(*rule)]),
            Stmt::If(cond, yes, no) => return self.branch(cond, yes, no, rule),
            Stmt::For { axis, shared, body } => match self.passes(*axis) {
                Some(passes) => return passes,
                None => Stmt::For {
                    axis: *axis,
                    shared: *shared,
                    body: self.block(body, rule),
                },
            },
            Stmt::At { axis, value, body } => Stmt::At {
                axis: *axis,
                value: *value,
                body: self.block(body, rule),
            },
            Stmt::Store(cell) => Stmt::Store(self.block(cell, rule)),
            Stmt::Call(Call::Sieve(cell)) if is_whole => {
                Stmt::Call(Call::Sieve(self.block(cell, rule)))
            }
            Stmt::Call(Call::Sieve(cell)) => Stmt::For {
                axis: 0,
                shared: false,
                body: vec![Stmt::Store(self.block(cell, rule))],
            },
            // The style names the position and tests its ranges. The other calls serve only a view, a shortcut or speed.
            Stmt::Call(Call::BindPosition | Call::TestRanges | Call::Refused { .. }) => {
                return Vec::new();
            }
            Stmt::Call(Call::CountTurns | Call::ExitIfWon | Call::PrepareWindows) => {
                return Vec::new();
            }
            Stmt::Call(Call::ListRow { .. } | Call::Reaches(_) | Call::RowMoves(_)) => {
                return Vec::new();
            }
            Stmt::Check(_) => return Vec::new(),
            Stmt::Bind(_) | Stmt::Break | Stmt::Move(_) | Stmt::Return(..) => stmt.clone(),
            Stmt::Let(..) | Stmt::Reduce(_) | Stmt::Window(_) | Stmt::Row(_) => stmt.clone(),
        }]
    }

    fn branch(&mut self, cond: &Expr, yes: &[Stmt], no: &[Stmt], rule: Option<usize>) -> Block {
        let (yes, no) = (self.block(yes, rule), self.block(no, rule));
        match (cond, &no[..]) {
            (Expr::Holds(cond), _) if *cond == Cond::TRUE => yes,
            (Expr::Tested(cond), _) => vec![user_if(*cond.clone(), yes)],
            // A `while` reads best as an early exit.
            (Expr::User(test), [Stmt::Break]) => {
                match negation(test, &Kinds::of_rule(self.model, self.reading, rule)) {
                    Some(stop) => [vec![user_if(stop, no)], yes].concat(),
                    None => vec![Stmt::If(cond.clone(), yes, no)],
                }
            }
            _ => vec![Stmt::If(cond.clone(), yes, no)],
        }
    }

    /// `found` without a test of the bit that a rewrite has dropped, if it can be printed as a walk over bits.
    fn for_each(&mut self, found: &Loop) -> Loop {
        let mut found = found.clone();
        let kinds = Kinds::of_rule(self.model, self.reading, Some(found.rule));
        if BitWalk::of(&found, &kinds).is_some()
            && let Some(Stmt::If(test, ..)) = found.body.last_mut()
            && let Expr::Tested(cond) = test
        {
            let others = conjuncts(bare(cond)).into_iter().skip(1).cloned();
            let others = others.reduce(|all, link| syn::parse_quote!(#all && #link));
            *test = others.map_or(Expr::Holds(Cond::TRUE), |it| Expr::User(Box::new(it)));
        }
        found.body = self.block(&found.body, Some(found.rule));
        found
    }

    /// The windows of a move, unless the table has cells that are never filled.
    fn shortcut(&mut self, shortcut: &Block) -> Option<Block> {
        let (_, region) = self.table.filter(|it| it.1.is_whole)?;
        // The `let` that has such a value in the rules is no part of the shortcut.
        walk(&mut shortcut.clone(), &mut |stmt| {
            if let Stmt::Let(sym, _, Expr::Run(..)) = stmt {
                self.symbols[*sym].alias = None;
            }
        });
        shortcuts::unchecked(shortcut, Known::at_cell(region, &self.symbols))
    }

    /// The passes in place of the loop over `axis`, if that is a row and the table lets them do without their checks.
    fn passes(&mut self, axis: usize) -> Option<Block> {
        let (fill, region) = self
            .table
            .filter(|(_, it)| it.has_sides_of_fill && axis + 1 == it.axes.len())?;
        let row = passes::written_out(self.model, self.rules, fill, region, &mut self.symbols)?;
        self.has_passes = true;
        Some(row)
    }
}
