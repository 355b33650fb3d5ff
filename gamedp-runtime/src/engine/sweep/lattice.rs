//! What generated code tells the bottom-up engine about a game.

use crate::base::fault::Stop;
use crate::rules::Rules;
use crate::store::rows::{Planes, Point};

/// A game whose positions are the points of a grid, with an order in which every move leads to an
/// earlier point.
pub trait Lattice<const D: usize>: Rules {
    /// The sides of the region that a fill covers.
    const HALF_SPACES: &'static [HalfSpace<D>];
    /// The small coordinates, which share a row.
    const PLANES: Planes<D> = Planes::NONE;
    /// The directions of the intervals that the rules show in place of loops.
    const LINES: &'static [WindowLine<D>] = &[];
    /// Whether the rules say `plan: bottom_up`.
    const FORCED: bool;
    /// Whether the rules call the user's own functions.
    const CALLS: bool;

    /// Whether the rules may run at every cell of the table for `state`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __may_fill(&self, _state: &Self::State) -> bool {
        true
    }

    /// The point of `state`, modulo 2^64.
    fn __point(state: &Self::State) -> Point<D>;

    /// The position at `point`, if there is one.
    fn __state(&self, point: Point<D>) -> Result<Option<Self::State>, Stop>;

    /// Sets the limits of the half-spaces that the inputs decide. Returns how many levels a move can
    /// descend, if known.
    fn __bounds(&self, limits: &mut [i128]) -> Result<Option<i128>, Stop>;
}

/// One side of a region: `normal . point <= limit`.
pub struct HalfSpace<const D: usize> {
    /// Small integers.
    pub normal: Point<D>,
    /// Whether the limit is fixed. Otherwise it moves out to include the position asked about.
    pub fixed: bool,
}

/// The direction of a [`Interval`](crate::rules::interval::Interval), and how its lines come up during a fill.
pub struct WindowLine<const D: usize> {
    /// From one target to the next. It is zero for an interval whose moves all lead to one position.
    pub direction: Point<D>,
    /// The coordinate that numbers the cells of a line.
    pub pivot: usize,
    /// A line is wanted again after the last this many coordinates of the position have gone
    /// through their values.
    pub live: usize,
    /// Whether the mover moves again.
    pub again: bool,
}
