//! Splits with one part in the row that is being filled, the same for all the cells of their pass.
//!
//! If that part is in the block itself, the pass waits until the others are done. Its cells all
//! come after the part, so taking the waiting passes in the order of their parts finds each complete.

use crate::goal::lane::Merge;
use crate::store::rows::{Planes, Point, Rows};

/// A pass over `len` cells from `place` on, whose parts are the block's cell `source` and the cells from `along` on.
pub(super) struct Waiting<const D: usize> {
    pub source: usize,
    pub place: usize,
    pub len: usize,
    pub along: Point<D>,
}

/// Merges the sum of `fixed` and each of `others` into `best`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn merge_sums<L: Merge>(best: &mut [L::Best], fixed: L, others: &[L]) {
    let link = L::link([crate::base::number::Number::of(0); 2]);
    for (best, &other) in best.iter_mut().zip(others) {
        *best = L::merge(*best, L::follow(link, fixed.beside(other), false));
    }
}

/// Runs the passes that have waited. Only a goal whose `stuck` is what no move gives has splits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn settle<L: Merge, const D: usize>(
    waiting: &mut [Waiting<D>],
    table: &Rows<L, D>,
    best: &mut [L::Best],
) -> Option<()> {
    waiting.sort_unstable_by_key(|pass| pass.source);
    for pass in waiting {
        let fixed = L::finish(best[pass.source]);
        let others = table.run(Planes::NONE, pass.along, pass.len)?;
        merge_sums(&mut best[pass.place..], fixed, others);
    }
    Some(())
}
