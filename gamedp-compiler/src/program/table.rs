//! The table of the loop program.

use super::passes::Passes;
use super::stmt::{Block, Stmt};
use crate::analyze::affine::Affine;
use crate::analyze::geometry::Geometry;
use crate::analyze::order::Basis;
use crate::analyze::polytope::HalfSpace;
use crate::analyze::steps::{Form, negated};
use crate::analyze::symbols::Symbols;
use std::ops::RangeInclusive;

/// A variable with at most this many values adds only a constant factor to the cost.
const SMALL: i128 = 16;

/// A table, and the loops that fill it.
pub struct Fill {
    pub table: Table,
    pub body: Block,
    /// What is tried on each row before its cells run the rules as written.
    pub passes: Option<Passes>,
    /// What is known of the moves. The formulas of the table and its loops are in its symbols.
    pub geometry: Geometry,
}

pub struct Table {
    /// The coordinates of a cell, outermost loop first.
    pub order: Basis,
    /// It has a cell for each point between these.
    pub sides: Vec<Side>,
    /// How many levels a single question keeps, if not all.
    pub reach: Option<Reach>,
    /// The directions along which windows slide.
    pub lines: Vec<Line>,
    /// The moves, by index, whose loops are read as intervals. One whose interval is a single target has no line.
    pub intervals: Vec<usize>,
    /// The moves, by index, that are listed once for each row.
    pub listed: Vec<usize>,
    /// A form of the coordinates whose parity no move changes.
    pub parity: Option<Form>,
    /// The only position that gets the table, as the rules call the user's code and play reaches all
    /// of it from there.
    pub source: Option<Affine>,
    /// Whether the rules ask for a table, so that a search is never preferred.
    pub is_forced: bool,
    /// Whether narrow and wide cells each have their own loop over a run.
    pub is_split_by_cell: bool,
}

#[derive(Clone)]
pub struct Side {
    pub bound: HalfSpace,
    /// Whether a rewrite has fixed it, so that it is lost if the sides are derived anew.
    pub is_pinned: bool,
    /// Whether the others imply it, so that a fill need not know of it.
    pub is_implied: bool,
}

pub struct Reach {
    pub levels: Affine,
    /// Whether that is enough only if some windows never lose a cell, which a fill has to try.
    pub is_guess: bool,
}

pub struct Line {
    /// The move that it belongs to.
    pub rule: usize,
    pub direction: Form,
    /// The coordinate that numbers its cells.
    pub pivot: usize,
    /// How many of the last coordinates go through their values before a line comes up again.
    pub live: usize,
}

impl Fill {
    pub fn symbols(&self) -> &Symbols {
        &self.geometry.reading.symbols
    }

    /// Whether the loops call the user's code at positions that play may not reach.
    pub fn calls_user(&self) -> bool {
        self.geometry.reading.calls.forbidden.is_some()
    }

    /// The coordinates of the position.
    pub fn point(&self) -> Vec<Affine> {
        self.table.order.point(&self.symbols().state())
    }

    /// Those of the cell so far `back` in its row.
    pub fn point_back(&self, back: usize) -> Vec<Affine> {
        let mut point = self.point();
        if let Some(last) = point.last_mut() {
            last.constant -= back as i128;
        }
        point
    }

    /// Where the line of this `direction` through the position meets the level 0 of its first coordinate.
    pub fn origin(&self, direction: &[i128]) -> Vec<Affine> {
        let point = self.point();
        let pivot = direction.iter().position(|&step| step != 0).unwrap_or(0);
        let parts = point.iter().zip(direction);
        parts
            .map(|(part, step)| part.plus(-step, &point[pivot]))
            .collect()
    }

    /// The statements that end in the loop over a row, unless the loops have another form.
    pub fn row(&mut self) -> Option<&mut Block> {
        let mut block = &mut self.body;
        for _ in 1..self.table.order.forms.len() {
            let Stmt::For { body, .. } = block.last_mut()? else {
                return None;
            };
            block = body;
        }
        Some(block)
    }

    /// The statements for one cell, likewise.
    pub fn cell(&mut self) -> Option<&mut Block> {
        let Stmt::For { body, .. } = self.row()?.last_mut()? else {
            return None;
        };
        match body.last_mut()? {
            Stmt::Store(cell) => Some(cell),
            _ => None,
        }
    }
}

impl Table {
    pub fn set_sides(&mut self, bounds: Vec<HalfSpace>) {
        let side = |bound: HalfSpace| Side {
            bound,
            is_pinned: false,
            is_implied: false,
        };
        self.sides = bounds.into_iter().map(side).collect();
    }

    /// Whether the fill goes from large values of the variable with this index to small ones.
    pub fn counts_up(&self, index: usize) -> bool {
        let mut factors = self.order.forms.iter().map(|form| form[index]);
        factors
            .find(|&factor| factor != 0)
            .is_some_and(|factor| factor < 0)
    }

    /// The values of `form`, if they lie between two constants that are close.
    pub fn few_values(&self, form: &[i128]) -> Option<RangeInclusive<i128>> {
        let limit = |form: &[i128]| {
            let sides = self
                .sides
                .iter()
                .map(|side| &side.bound)
                .filter(|side| side.form == form);
            let limits =
                sides.filter_map(|side| Some((!side.fixed, side.limit.as_ref()?.as_constant()?)));
            limits.min().map(|(_, limit)| limit)
        };
        let first = -limit(&negated(form))?;
        let last = limit(form)?;
        (0..SMALL).contains(&(last - first)).then_some(first..=last)
    }

    pub fn is_small(&self, form: &[i128]) -> bool {
        self.few_values(form).is_some()
    }

    pub fn needed_sides(&self) -> impl Iterator<Item = &Side> {
        self.sides.iter().filter(|side| !side.is_implied)
    }

    /// Whether two slanted sides face each other, so that the cells between them may be stored as a band.
    pub fn may_slant(&self) -> bool {
        let forms = || self.needed_sides().map(|side| &side.bound.form);
        forms()
            .filter(|form| self.order.is_slanted(form))
            .any(|form| forms().any(|other| *other == negated(form)))
    }

    /// Whether windows stand in for the loop of the move with this index.
    pub fn slides(&self, rule: usize) -> bool {
        self.lines.iter().any(|line| line.rule == rule)
    }
}
