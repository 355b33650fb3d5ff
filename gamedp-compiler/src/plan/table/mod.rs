//! The bottom-up plan: a table, the order that fills it, and the body of a cell.
//!
//! [`layout`] gives the plainest table that is correct. Each optimisation is then a small function
//! in [`rewrites`], which changes the [`Table`] where a fact allows it.

pub mod cost;
pub(super) mod layout;
mod planes;
mod rewrites;
mod vector;

use super::heap::{NoHeap, OneHeap};
use crate::analyze::affine::Affine;
use crate::analyze::beliefs::Belief;
use crate::analyze::geometry::{Geometry, Unbounded, Unordered};
use crate::analyze::order::Basis;
use crate::analyze::passes::Passes;
use crate::analyze::polytope::HalfSpace;
use crate::analyze::rays::Rays;
use crate::analyze::stencil::Stencil;
use crate::analyze::symbols::Symbols;
use crate::analyze::windows::{Piece, TargetLine, Windows};
use crate::analyze::{Facts, Unreadable};
use crate::check::model::Model;
use cost::Cost;
use std::ops::RangeInclusive;

pub use layout::MOST_VARIABLES;

pub struct Table {
    /// The sides of the table, which has a cell for each point between them.
    pub half_spaces: Vec<HalfSpace>,
    /// The coordinates of a cell, outermost loop first.
    pub order: Basis,
    /// The values of each small variable that ends `order`. A row has a plane for each combination.
    pub planes: Vec<RangeInclusive<i128>>,
    /// How many levels `value_at` keeps, if not all.
    pub window: Option<Affine>,
    pub cell: Cell,
    /// The loops that a sliding window stands in for, where the checked rules fill a cell.
    pub sliding: Option<Windows>,
    /// The optimisations that another spelling of the rules might allow.
    pub blocked: Vec<Blocked>,
    pub cost: Cost,
    /// The amounts that are taken to be positive, which the fill checks.
    pub assumed: Vec<String>,
    /// The variables that are taken to only gain bits, or only lose them.
    pub masks: Vec<usize>,
    /// The only position that gets the table, as it calls the user's code and play reaches all of it from there.
    pub source: Option<Affine>,
    /// Whether the rules ask for a table, so that a search is never preferred.
    pub forced: bool,
    /// Whether the fill calls the user's code at positions that play may not reach.
    pub calls_user: bool,
    /// The symbols of the formulas above.
    pub symbols: Symbols,
    pub(super) sums: crate::analyze::read::Sums,
    pub(super) beliefs: Vec<Belief>,
}

/// How a cell is computed. At the edges of the table it is always by the checked rules.
pub enum Cell {
    /// By the checked rules.
    Checked,
    /// By a loop over the row for each move.
    Passes(Passes),
    /// By one formula over fixed neighbours, which stores each cell once and so beats the passes.
    Stencil {
        stencil: Stencil,
        /// Whether several levels are filled at a time.
        tiled: bool,
    },
    /// From a summary of each line through the cell.
    Rays { rays: Rays, keep: LineState },
}

/// What a line of rays keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineState {
    BestOutcome,
    Nimbers,
}

pub enum Blocked {
    Vector(String),
    SlidingWindow {
        rule: usize,
        why: String,
    },
    /// The reason is in the plan's `heap`.
    OneHeap,
}

pub enum NoTable {
    Unreadable(Unreadable),
    /// The rules say `plan: memoized`.
    Declined,
    Cycles,
    Key,
    /// The variable with this index is not a small integer or a `bool`.
    Type(usize),
    TooManyVariables,
    /// The prover has used its budget.
    TooLarge,
    Unordered(Unordered),
    /// It would make this call at positions that play may not reach.
    Call(String),
    Unbounded(Unbounded),
}

impl Table {
    /// Whether the fill goes from large values of the variable with this index to small ones.
    pub(super) fn counts_up(&self, index: usize) -> bool {
        let mut factors = self.order.forms.iter().map(|form| form[index]);
        factors
            .find(|&factor| factor != 0)
            .is_some_and(|factor| factor < 0)
    }

    /// The pieces of the move with this index, if sliding windows stand in for its loop.
    pub fn pieces(&self, rule: usize) -> Option<&[Piece]> {
        self.sliding.as_ref()?.pieces(rule)
    }

    /// Whether passes keep a running best in place of this move's loop.
    pub fn is_ray(&self, rule: Option<usize>) -> bool {
        matches!(&self.cell, Cell::Passes(passes) if passes.rays.iter().any(|ray| ray.feed.rule == rule))
    }

    /// The lines along which windows slide.
    pub fn lines(&self) -> impl Iterator<Item = &TargetLine> {
        self.sliding.iter().flat_map(Windows::lines)
    }
}

/// What a rewrite may ask about the game.
struct Context<'a> {
    model: &'a Model,
    geometry: Geometry,
    heap: &'a Result<OneHeap, NoHeap>,
}

pub(super) fn plan(
    model: &Model,
    facts: &Facts,
    heap: &Result<OneHeap, NoHeap>,
) -> Result<Table, NoTable> {
    layout::admit(model, facts)?;

    let mut context = Context {
        model,
        geometry: Geometry::new(model),
        heap,
    };
    let mut table = match layout::choose(model, &mut context.geometry) {
        Ok(table) => table,
        Err(_) if context.geometry.is_exhausted() => return Err(NoTable::TooLarge),
        Err(why) => return Err(why),
    };

    for rewrite in rewrites::ALL {
        rewrite(&mut table, &mut context);
    }

    // Each question to the analysis may add symbols, so they are complete only here.
    table.symbols = context.geometry.reading.symbols;
    table.sums = context.geometry.reading.sums;
    table.beliefs = context.geometry.reading.beliefs;
    table.cost = Cost::of(&table, &facts.reading, heap.is_ok());
    Ok(table)
}
