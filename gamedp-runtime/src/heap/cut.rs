//! An interval of the splits of one total: marking the values that they give, and searching for
//! one.

use std::ops::{BitXor, Range};

/// The splits that a search compares at a time: a few vectors, so that it branches seldom and still
/// stops early.
pub(super) const CHUNK: usize = 128;

/// A cell for a Grundy value.
pub trait Small: Copy + Default + Eq + BitXor<Output = Self> + 'static {
    /// How many values it has, if a mark for each is cheap. Marks then need no bounds check.
    const COUNT: Option<usize>;

    fn new(value: usize) -> Option<Self>;
    fn index(self) -> usize;
}

macro_rules! small {
    ($($int:ty: $count:expr),*) => {$(
        impl Small for $int {
            const COUNT: Option<usize> = $count;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn new(value: usize) -> Option<Self> {
                value.try_into().ok()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}
small!(u8: Some(1 << 8), u16: Some(1 << 16), u32: None);

/// How many splits at each end of a cut are marked before values are searched for one by one. The
/// most even splits pair typical values; the most uneven ones have the early heaps, where unusual
/// values gather.
#[derive(Clone, Copy, Default)]
pub(super) struct Head {
    // Library only.
    pub even: usize,
    // Library only.
    pub uneven: usize,
}

/// The splits of `total` whose smaller heap is in `first..=last`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(super) total: usize,
    first: usize,
    last: usize,
}

impl Cut {
    /// Adds the splits whose left heap is in `first..=last`. A split and its mirror image count
    /// once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(cuts: &mut Vec<Self>, total: usize, (first, last): (usize, usize)) {
        let (first, last) = (
            first.min(total - last),
            last.min(total - first).min(total / 2),
        );
        match cuts.last_mut() {
            Some(known)
                if known.total == total && first <= known.last + 1 && known.first <= last + 1 =>
            {
                known.first = known.first.min(first);
                known.last = known.last.max(last);
            }
            _ => cuts.push(Self { total, first, last }),
        }
    }

    /// The smaller heaps of the splits that are not in `head`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rest(self, head: Head) -> Range<usize> {
        // Library only.
        let end = (self.last + 1).saturating_sub(head.even).max(self.first);
        // Library only. Otherwise `self.first..self.last + 1`
        end.min(self.first + head.uneven)..end
    }

    /// The two heaps' values for the splits with a smaller heap in `range`. The second slice pairs
    /// up in reverse.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pairs<T>(self, values: &[T], range: Range<usize>) -> (&[T], &[T]) {
        (
            &values[range.clone()],
            &values[self.total + 1 - range.end..][..range.len()],
        )
    }

    /// Marks the splits of `head`, and those with one of the `rare` heaps. Returns how many.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn mark<T: Small>(
        self,
        values: &[T],
        head: Head,
        rare: &[(u32, T)],
        marks: &mut [u8],
        stamp: u8,
    ) -> usize {
        let total = self.total;
        let Range {
            start: first,
            end: rest,
        } = self.rest(head);
        // Library only. Otherwise `let mut count = 0;`
        let mut count = self.last + 1 - self.first - (rest - first);
        // Library only.
        for range in [self.first..first, rest..self.last + 1] {
            let (small, large) = self.pairs(values, range);
            for (&small, &large) in small.iter().zip(large.iter().rev()) {
                marks[(small ^ large).index()] = stamp;
            }
        }

        // Library only. Otherwise `let before = |heap: usize| rare.partition_point(|&(at, _)| (at as usize) < heap);`
        let before = |heap: usize| match rare {
            [.., latest] if (latest.0 as usize) < heap => rare.len(),
            _ if heap < 8 => rare
                .iter()
                .take_while(|&&(at, _)| (at as usize) < heap)
                .count(),
            _ => rare.partition_point(|&(at, _)| (at as usize) < heap),
        };

        for (start, end) in [(first, rest), (total + 1 - rest, total + 1 - first)] {
            let rare = &rare[before(start)..before(end)];
            mark_rare(values, total, rare, marks, stamp);
            count += rare.len();
        }
        count
    }
}

/// Marks the splits of `total` that have one of the `rare` heaps.
///
/// Inlined, its few pointers would be spilled among those of the caller.
#[inline(never)]
fn mark_rare<T: Small>(values: &[T], total: usize, rare: &[(u32, T)], marks: &mut [u8], stamp: u8) {
    let len = T::COUNT.unwrap_or(marks.len());
    let marks = &mut marks[..len];
    let mut mark =
        |&(heap, value): &(u32, T)| marks[(value ^ values[total - heap as usize]).index()] = stamp;
    // Library only.
    let fours = rare.chunks_exact(4);
    // Library only.
    fours.remainder().iter().for_each(&mut mark);
    // Library only. Otherwise `rare.iter().for_each(&mut mark);`
    for four in fours {
        four.iter().for_each(&mut mark);
    }
}

/// Whether a split outside `skipped` gives `sought`, and how many chunks it took to tell, after the
/// most even one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn seek_split<T: Small>(
    values: &[T],
    cuts: &[Cut],
    skipped: Head,
    sought: T,
) -> (bool, usize) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any<T: Small>(small: &[T], large: &[T], sought: T) -> bool {
        let mut found = false;
        for (&small, &large) in small.iter().zip(large.iter().rev()) {
            found |= small ^ large == sought;
        }
        found
    }

    let mut chunks = 0;
    for cut in cuts {
        let (small, large) = cut.pairs(values, cut.rest(skipped));
        // Only with tuning.
        let even = small
            .rchunks_exact(CHUNK)
            .zip(large.chunks_exact(CHUNK))
            .next();
        // Only with tuning.
        if chunks == 0
            && even.is_some_and(|(small, large)| any(&small[..CHUNK], &large[..CHUNK], sought))
        {
            return (true, 0);
        }
        let (small, large) = (small.chunks_exact(CHUNK), large.rchunks_exact(CHUNK));
        let rest = (small.remainder(), large.remainder());
        for (small, large) in small.zip(large) {
            chunks += 1;
            if any(&small[..CHUNK], &large[..CHUNK], sought) {
                return (true, chunks);
            }
        }
        if any(rest.0, rest.1, sought) {
            return (true, chunks + 1);
        }
    }
    (false, chunks)
}
