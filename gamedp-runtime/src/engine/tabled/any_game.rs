//! A table game with its types taken away: a position is its coordinates, and a value its scores.

use crate::base::fault::Stop;
use crate::base::outline::Outline;
use crate::goal::{Gain, Step};
use crate::rules::parts::Parts;
use crate::table::{Coordinates, Layout, Monitor, Shape, Work};

/// The first `D` coordinates.
#[inline]
pub(super) fn shortened<const D: usize>(point: &Coordinates) -> [i64; D] {
    let mut short = [0; D];
    short.copy_from_slice(&point[..D]);
    short
}

/// The rules.
pub(super) trait AnyGame {
    fn outline(&self) -> &'static Outline;

    /// How many coordinates a position has.
    fn axes(&self) -> usize;

    /// The position at `point`, as messages quote it.
    fn brief(&self, point: &Coordinates) -> String;

    /// The size of its largest variable, which its coordinates give only modulo 2^64.
    fn magnitude(&self, point: &Coordinates) -> u128;

    /// Whether the rules run none of the user's code.
    fn is_harmless(&self) -> bool;

    fn layout(&self) -> Result<Layout, Stop>;

    /// Shows `visitor` the ending or the moves at `point`, and with `turns` each turn of their loops.
    fn expand(
        &self,
        point: &Coordinates,
        visitor: &mut dyn AnyVisitor,
        turns: bool,
    ) -> Result<(), Stop>;
}

/// What [`Visitor`](crate::rules::Visitor) is to a game with its types.
pub(super) trait AnyVisitor {
    fn over(&mut self, _value: Gain) {}

    fn step(&mut self, rule: usize, gain: Gain, step: Step<Coordinates, Gain>) -> Result<(), Stop>;

    fn split(&mut self, rule: usize, gain: Gain, parts: &Parts<Coordinates>) -> Result<(), Stop>;

    fn room(&self) -> usize;

    fn moved(&self) -> bool;

    fn turn(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    fn label(&mut self, _index: usize, _value: Option<usize>) {}
}

/// The table, with the loops that fill it.
pub(super) trait AnyTable {
    fn get(&self, point: &Coordinates) -> Option<Gain>;

    fn shape(&self) -> &Shape;

    /// The bytes of a narrow cell and of a wide one.
    fn cell_bytes(&self) -> [usize; 2];

    /// The bytes of the cells, and of what the loops keep beside them.
    fn bytes(&self) -> usize;

    fn fill(&mut self, work: &Work, monitor: &mut Monitor<'_>) -> Result<(), Stop>;

    fn clear(&mut self);
}
