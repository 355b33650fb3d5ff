//! What holds at some place of a listing, and which symbols have a name there.

use super::region::Region;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::program::{Block, Expr, Stmt};
use crate::shape::is_typed_by_context;

#[derive(Clone)]
pub struct Known<'s> {
    pub symbols: &'s Symbols,
    pub conds: Vec<Cond>,
    /// The symbols to which a loop or a `let` of ours has given a name.
    pub named: Vec<Sym>,
}

impl<'s> Known<'s> {
    /// At any cell of `region`.
    pub(super) fn at_cell(region: &Region, symbols: &'s Symbols) -> Self {
        let axes = region.axes.iter().map(|axis| axis.sym);
        Self {
            symbols,
            conds: region.known(region.axes.len()),
            named: axes.chain(region.asked.iter().copied()).collect(),
        }
    }

    pub fn proves(&self, goal: &Cond) -> bool {
        Prover::new(self.symbols, &Fuel::new(), Types::Signs).implies(&self.conds, goal)
    }

    /// Whether any cell may get here. Only `false` is certain.
    pub(super) fn is_possible(&self) -> bool {
        Prover::new(self.symbols, &Fuel::new(), Types::Signs).possible(&self.conds)
    }

    /// The parts of `cond` that are not known to hold.
    pub fn open(&self, cond: &Cond) -> Cond {
        Cond::all(
            cond.parts()
                .iter()
                .filter(|part| !self.proves(part))
                .cloned(),
        )
    }

    /// Whether code can name all that `values` are made of.
    pub fn can_print<'v>(&self, values: impl IntoIterator<Item = &'v Affine>) -> bool {
        let is_hidden = |sym| match &self.symbols[sym].def {
            _ if self.named.contains(&sym) => false,
            Def::Hidden | Def::Formula(Formula::Hull(..)) => true,
            // A copy could get another type.
            Def::Code { expr, .. } => is_typed_by_context(expr),
            _ => false,
        };
        values
            .into_iter()
            .flat_map(Affine::syms)
            .all(|sym| !self.symbols.uses(sym, &is_hidden))
    }
}

/// `body` where `cond` holds, with no test that is needless.
pub(super) fn guarded(cond: Cond, body: Block) -> Block {
    if cond == Cond::TRUE || body.is_empty() {
        return body;
    }
    vec![Stmt::If(Expr::Holds(cond), body, Vec::new())]
}
