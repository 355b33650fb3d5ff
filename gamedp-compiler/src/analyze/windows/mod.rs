//! Moves whose targets are an interval of a line in the table, so that a sliding window can stand
//! in for their loop.
//!
//! A loop over `k` is cut into pieces. In each, the guards are bounds on `k`, the target moves by a
//! constant step as `k` does, and the gain is a part that the position decides plus a part that the
//! target decides.
//!
//! # Example
//!
//! ```text
//! state: (i, m);
//! moves: for k in 1..=2 * m if i + k <= n => (i + k, m.max(k));
//! gain: sum(piles[i..i + k]);
//! ```
//!
//! The `max` cuts the loop in two:
//!
//! | Values of `k` | Target | Step |
//! |---|---|---|
//! | `1..=min(m, n - i)` | `(i + k, m)` | `(1, 0)` |
//! | `m + 1..=min(2 * m, n - i)` | `(i + k, k)` | `(1, 1)` |
//!
//! With running totals, the gain is `prefix[i + k] - prefix[i]`. The target decides the first term
//! and the position the second. So the best move of a piece is the maximum of
//! `prefix[i + k] - value(target)` over an interval of one line, which a window keeps up as the
//! table is filled.
//!
//! A guard or a check that the target alone decides, such as `open[i + k]`, goes into the window with
//! it.

mod cut;
mod line;
mod piece;
mod prepare;

pub use piece::{Op, Piece, PieceTarget, TargetLine};

use super::affine::Sym;
use super::clamp::has_few_turns;
use super::order::Basis;
use super::prove::Fuel;
use super::read::Reading;
use super::symbols::{Def, Deps};
use super::trace::Trace;
use crate::check::model::Model;
use cut::Cutter;

pub struct Windows {
    /// The least and the greatest value that are left of a loop, as generated code narrows it.
    pub ends: [Sym; 2],
    /// For each move with a long loop: its index, and its pieces or what stands in their way.
    pub moves: Vec<(usize, Result<Vec<Piece>, String>)>,
}

impl Windows {
    pub fn lines(&self) -> impl Iterator<Item = &TargetLine> {
        let pieces = self.moves.iter().flat_map(|entry| entry.1.iter().flatten());
        pieces.filter_map(|piece| match &piece.arrival {
            PieceTarget::TargetLine(line) => Some(&**line),
            _ => None,
        })
    }
}

pub fn windows(model: &Model, reading: &mut Reading, basis: &Basis) -> Windows {
    let Reading {
        symbols,
        ranges,
        traces,
        ..
    } = reading;
    let ends = [(); 2].map(|()| symbols.add(Def::Hidden, Deps::new(), None, String::new()));
    let mut windows = Windows {
        ends,
        moves: Vec::new(),
    };

    let fuel = Fuel::new();
    for traces in traces.chunk_by(|a, b| a.rule == b.rule) {
        let Some(index) = traces[0].rule else {
            continue;
        };
        let is_long = |trace: &Trace| {
            trace
                .loops()
                .last()
                .is_some_and(|(_, found)| found.range.is_some() && !has_few_turns(found))
        };

        // The parts of a split are not one position, and have methods of their own.
        if !traces
            .iter()
            .all(|trace| is_long(trace) && trace.to.positions().len() < 2)
        {
            continue;
        }

        let rule = &model.moves[index];
        let lines = windows.lines().count();
        let mut cutter = Cutter {
            symbols,
            rule,
            fuel: &fuel,
            basis,
            ends,
            variable: ends[0],
            lines,
            tried: 0,
            pieces: Vec::new(),
        };

        let cut = traces
            .iter()
            .try_for_each(|trace| cutter.trace(ranges, trace));
        windows.moves.push((index, cut.map(|()| cutter.pieces)));
    }
    windows
}
