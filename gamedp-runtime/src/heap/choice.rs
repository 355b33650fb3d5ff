//! Moves that leave any heap in an interval whose ends are linear in the heap.

/// `(slope * heap + offset) / divisor`, rounded down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slope {
    pub slope: i64,
    pub offset: i64,
    pub divisor: i64,
}

impl Slope {
    /// For a heap that a table can hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(self, heap: usize) -> i64 {
        let above = self.slope * heap as i64 + self.offset;
        if self.divisor <= 2 {
            above >> (self.divisor - 1)
        } else {
            above.div_euclid(self.divisor)
        }
    }

    pub(super) fn far(self, heap: i128) -> i128 {
        (i128::from(self.slope) * heap + i128::from(self.offset)).div_euclid(self.divisor.into())
    }
}

/// Moves that leave any heap within the edges. If they split, the other heap is what is left after
/// `take`.
#[derive(Clone)]
pub(super) struct Choice {
    pub lows: Vec<Slope>,
    pub highs: Vec<Slope>,
    pub take: u64,
    pub again: bool,
}

impl Choice {
    /// The least and the greatest heap that may be left, if there are any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn at(&self, heap: usize) -> Option<(usize, usize)> {
        let mut low = 0;
        let mut high = i64::MAX;
        for edge in &self.lows {
            low = low.max(edge.at(heap));
        }
        for edge in &self.highs {
            high = high.min(edge.at(heap));
        }
        (low <= high).then_some((low as usize, high as usize))
    }
}
