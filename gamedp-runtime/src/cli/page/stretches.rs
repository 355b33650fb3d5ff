//! Which heaps a plot draws, so that their pattern shows.

use crate::base::period::Pattern;
use std::ops::RangeInclusive;

/// The most heaps of a stretch: about one for each pixel.
const MOST_HEAPS: i128 = 1000;
/// A pattern is drawn this often, and over this many heaps at least.
const REPEATS: i128 = 4;
const FEWEST_HEAPS: i128 = 24;
/// A far repeat is shown by this many heaps before its start and from it: few enough to compare with
/// the next repeat by eye.
const BEFORE: i128 = 10;
const AFTER: i128 = 40;

/// The heaps of `wanted`, made to suit `pattern`; then the starts of its first two repeats, where
/// those are too far off. The repeats fill half of any stretch that has them, which leaves room for
/// their label.
pub(super) fn stretches(
    wanted: RangeInclusive<i128>,
    pattern: Option<Pattern>,
) -> Vec<RangeInclusive<i128>> {
    let (first, last) = wanted.into_inner();
    let furthest = first.saturating_add(MOST_HEAPS - 1);
    let Some(pattern) = pattern else {
        return vec![first..=last.min(furthest)];
    };

    let start = pattern.preperiod as i128;
    let period = pattern.period as i128;
    let last = if start - first <= MOST_HEAPS / 2 {
        // Far past the repeats, more heaps would only make them too small to see.
        let count = (start + (REPEATS * period).max(start - first)).max(FEWEST_HEAPS);
        last.clamp(count - 1, 2 * count - 1)
    } else {
        last.max(first + FEWEST_HEAPS - 1).min(start - BEFORE - 1)
    };

    let mut stretches = vec![first..=last.min(furthest)];
    for repeat in [start, start + period] {
        if stretches.iter().all(|drawn| !drawn.contains(&repeat)) {
            stretches.push(repeat - BEFORE..=repeat + AFTER - 1);
        }
    }
    stretches
}
