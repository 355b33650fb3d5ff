//! Which engine answered.

use crate::base::limits::Path;
use std::fmt;

/// A way of finding values, as [`Solver::engine`](crate::Solver::engine) reports it.
///
/// Which one a question gets may change in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A proven period of a one-heap game.
    Period,
    /// A table of the heaps of a one-heap game.
    HeapTable,
    /// A table, filled bottom-up.
    Table,
    /// The memoized search.
    Search,
    /// The search that skips moves which cannot change the answer.
    PrunedSearch,
    /// Retrograde analysis, for a game with `forever`.
    Retrograde,
}

impl Engine {
    /// The engine that finished a question which took these paths. An engine hands over only to a
    /// lower rung of the ladder, so that is the lowest.
    pub(super) fn of(paths: u32) -> Option<Self> {
        let rungs = [
            (Path::Retrograde, Self::Retrograde),
            (Path::Pruned, Self::PrunedSearch),
            (Path::Search, Self::Search),
            (Path::Table, Self::Table),
            (Path::Period, Self::Period),
            (Path::Heap, Self::HeapTable),
        ];
        let taken = |&(path, _): &(Path, Self)| paths >> path as u32 & 1 == 1;
        rungs.into_iter().find(taken).map(|(_, engine)| engine)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Period => "period",
            Self::HeapTable => "table of heaps",
            Self::Table => "bottom-up table",
            Self::Search => "memoized search",
            Self::PrunedSearch => "pruned search",
            Self::Retrograde => "retrograde analysis",
        })
    }
}
