//! Many moves at once: those of a loop whose targets are an interval of a line in the table.

/// The values `first..=last` of a loop.
#[derive(Clone, Copy)]
pub struct Span {
    /// The least.
    pub first: i128,
    /// The greatest.
    pub last: i128,
}

impl Span {
    /// More than any loop has.
    pub const ALL: Self = Self {
        first: -1 << 70,
        last: 1 << 70,
    };

    /// Without the values below `first`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn at_least(self, first: i128) -> Self {
        Self {
            first: self.first.max(first),
            ..self
        }
    }

    /// Without the values above `last`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn at_most(self, last: i128) -> Self {
        Self {
            last: self.last.min(last),
            ..self
        }
    }

    /// Whether no value is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    /// Each value negated.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            first: -self.last,
            last: -self.first,
        }
    }

    /// Each value plus `offset`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn shifted(self, offset: i128) -> Self {
        Self {
            first: self.first + offset,
            last: self.last + offset,
        }
    }
}

/// A move to each point `origin + t * direction`, for `t` in `span`.
pub struct Interval<const D: usize> {
    /// Its index in the game's [`LINES`](crate::engine::sweep::Lattice::LINES), which has the
    /// direction.
    pub line: usize,
    /// The same for every interval along this line.
    pub origin: [i128; D],
    /// Not empty.
    pub span: Span,
}
