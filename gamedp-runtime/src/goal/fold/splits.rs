//! The mex of a heap that can be split in two, without trying every split.
//!
//! This is the sparse-space method (Berlekamp, Conway and Guy, Winning Ways, chapter 4). A mask sorts values into
//! *common* and *rare* by the parity of their bits under it. Two common values XOR to a rare one, so the splits with a
//! rare heap give all the common values that the heap can reach. A rare value needs one split that gives it, which is nearly always
//! among the first few splits. Where no mask makes rare heaps scarce, every value is treated as rare.

use crate::base::error::Error;
use crate::base::limits::{push, refused};
use std::ops::{BitXor, Range};

/// The splits that a search compares at a time.
const CHUNK: usize = 128;
/// The cost of starting a search, in the time of one mark.
const SEARCH: usize = 48;
/// A mask is used while at most one heap in this many is rare.
const SCARCE: usize = 5;
/// The totals whose options are remembered.
const LAYERS: usize = 8;
/// Marks are merged this many at a time.
const LEAST_BOUND: usize = 32;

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

            #[inline(always)]
            fn new(value: usize) -> Option<Self> {
                value.try_into().ok()
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}
small!(u8: Some(1 << 8), u16: Some(1 << 16), u32: None);

/// How many splits at each end of a cut are marked before values are searched for one by one. The most even splits
/// pair typical values; the most uneven ones have the early heaps, where unusual values gather.
#[derive(Clone, Copy, Default)]
struct Head {
    even: usize,
    uneven: usize,
}

/// The splits of `total` whose smaller heap is in `first..=last`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cut {
    total: usize,
    first: usize,
    last: usize,
}

impl Cut {
    /// Adds the splits whose left heap is in `first..=last`. A split and its mirror image count once.
    #[inline(always)]
    pub(crate) fn add(cuts: &mut Vec<Self>, total: usize, (first, last): (usize, usize)) {
        let (first, last) = (
            first.min(total - last),
            last.min(total - first).min(total / 2),
        );
        match cuts.last_mut() {
            Some(known)
                if known.total == total && first <= known.last + 1 && known.first <= last + 1 =>
            {
                (known.first, known.last) = (known.first.min(first), known.last.max(last));
            }
            _ => cuts.push(Self { total, first, last }),
        }
    }

    /// The smaller heaps of the splits that are not in `head`.
    #[inline(always)]
    fn rest(self, head: Head) -> Range<usize> {
        let end = (self.last + 1).saturating_sub(head.even).max(self.first);
        end.min(self.first + head.uneven)..end
    }

    /// The two heaps' values for the splits with a smaller heap in `range`. The second slice pairs up in reverse.
    #[inline(always)]
    fn pairs<T>(self, values: &[T], range: Range<usize>) -> (&[T], &[T]) {
        (
            &values[range.clone()],
            &values[self.total + 1 - range.end..][..range.len()],
        )
    }

    /// Marks the splits of `head`, and those with one of the `rare` heaps. Returns how many.
    #[inline(always)]
    fn mark<T: Small>(
        self,
        values: &[T],
        head: Head,
        rare: &[(u32, T)],
        marks: &mut [u8],
        stamp: u8,
    ) -> usize {
        let (
            total,
            Range {
                start: first,
                end: rest,
            },
        ) = (self.total, self.rest(head));
        let mut count = self.last + 1 - self.first - (rest - first);
        for range in [self.first..first, rest..self.last + 1] {
            let (small, large) = self.pairs(values, range);
            for (&small, &large) in small.iter().zip(large.iter().rev()) {
                marks[(small ^ large).index()] = stamp;
            }
        }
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
    let (fours, rest) = rare.as_chunks::<4>();
    for [a, b, c, d] in fours {
        [a, b, c, d].into_iter().for_each(&mut mark);
    }
    rest.iter().for_each(mark);
}

/// The options that the splits of one total give. Moves with different takes meet the same total at nearby heaps.
#[derive(Default)]
struct Layer {
    /// The splits, and whether all those with a rare heap are marked.
    of: Option<(Cut, bool)>,
    head: Head,
    marks: Vec<u8>,
}

/// Which values are common. With `parity`, that of what the splits take, the heap's own parity counts as one more bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mask {
    bits: usize,
    parity: Option<usize>,
}

impl Mask {
    #[inline(always)]
    fn is_common(self, value: usize, heap: usize) -> bool {
        ((value & self.bits).count_ones() as usize + self.parity.map_or(0, |parity| heap + parity))
            % 2
            == 1
    }
}

pub struct Splits<T> {
    /// A value is an option of the present heap if its mark is `stamp`.
    marks: Vec<u8>,
    stamp: u8,
    /// A power of two above every value, and so above the XOR of any two.
    bound: usize,
    layers: [Layer; LAYERS],
    mask: Option<Mask>,
    /// The rare heaps, in order, and their values.
    rare: Vec<(u32, T)>,
    head: Head,
    /// For the heaps before `counted`: how often each value appears, at even and at odd heaps.
    counts: Vec<[i64; 2]>,
    counted: usize,
}

impl<T: Small> Default for Splits<T> {
    fn default() -> Self {
        Self::after(&[])
    }
}

impl<T: Small> Splits<T> {
    /// For a sequence that starts with `values`.
    pub(crate) fn after(values: &[T]) -> Self {
        let bound = (values.iter().map(|value| value.index()).max().unwrap_or(0) + 1)
            .next_power_of_two()
            .max(LEAST_BOUND);
        let (marks, layers) = (vec![0; T::COUNT.unwrap_or(bound) + 16], Default::default());
        Self {
            marks,
            stamp: 0,
            bound,
            layers,
            mask: None,
            rare: Vec::new(),
            head: Head::default(),
            counts: Vec::new(),
            counted: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.marks.capacity()
            + self
                .layers
                .iter()
                .map(|layer| layer.marks.capacity())
                .sum::<usize>()
            + self.rare.capacity() * size_of::<(u32, T)>()
            + 2 * size_of_val(&self.counts[..])
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.mask.is_some()
    }

    /// The length at which the mask is next chosen.
    pub(crate) fn next_review(&self) -> usize {
        self.counted + self.counted / 2 + 128
    }

    /// Picks the mask with the fewest rare heaps, by a Walsh-Hadamard transform of the counts.
    pub(crate) fn review(&mut self, values: &[T], parity: Option<usize>) -> Result<(), Error> {
        if values.len() < self.next_review() {
            return Ok(());
        }
        self.counts.resize(self.bound, [0; 2]);
        for (heap, value) in values.iter().enumerate().skip(self.counted) {
            self.counts[value.index()][heap % 2] += 1;
        }
        self.counted = values.len();
        let mut sums = self.counts.clone();
        for half in (0..self.bound.ilog2()).map(|bit| 1 << bit) {
            for at in (0..self.bound).filter(|at| at & half == 0) {
                let (a, b) = (sums[at], sums[at + half]);
                (sums[at], sums[at + half]) =
                    ([a[0] + b[0], a[1] + b[1]], [a[0] - b[0], a[1] - b[1]]);
            }
        }
        // Each sum is the rare heaps less the common ones.
        let masks = sums.iter().enumerate().flat_map(|(bits, &[even, odd])| {
            let twisted = parity.map(|taken| {
                (
                    if taken == 0 { even - odd } else { odd - even },
                    Mask { bits, parity },
                )
            });
            [(even + odd, Mask { bits, parity: None })]
                .into_iter()
                .chain(twisted)
        });
        let best = masks.min_by_key(|mask| mask.0);
        let mask = best
            .filter(|mask| (values.len() as i64 + mask.0) as usize / 2 <= values.len() / SCARCE);
        if std::mem::replace(&mut self.mask, mask.map(|mask| mask.1)) != self.mask {
            self.rare = Vec::new();
            self.layers.iter_mut().for_each(|layer| layer.of = None);
            let listed = values
                .iter()
                .enumerate()
                .try_for_each(|(heap, &value)| self.push(heap, value));
            // A mask is of no use without all of its rare heaps.
            listed.inspect_err(|_| self.mask = None)?;
        }
        Ok(())
    }

    /// Records the value of the next heap.
    #[inline(always)]
    pub(crate) fn push(&mut self, heap: usize, value: T) -> Result<(), Error> {
        if value.index() >= self.bound {
            self.widen((value.index() + 1).next_power_of_two())?;
        }
        if self
            .mask
            .is_some_and(|mask| !mask.is_common(value.index(), heap))
        {
            push(&mut self.rare, (heap as u32, value))?;
        }
        Ok(())
    }

    /// Every value so far is below this.
    #[inline(always)]
    pub(crate) fn bound(&self) -> usize {
        self.bound
    }

    #[cold]
    fn widen(&mut self, bound: usize) -> Result<(), Error> {
        let len = self.marks.len().max(bound + 16);
        self.marks
            .try_reserve_exact(len - self.marks.len())
            .map_err(refused)?;
        self.marks.resize(len, 0);
        self.bound = bound;
        Ok(())
    }

    /// Starts on a heap, with no options.
    #[inline(always)]
    pub(crate) fn begin(&mut self) {
        if self.stamp == u8::MAX {
            self.marks[..self.bound].fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// Adds an option.
    #[inline(always)]
    pub(crate) fn mark(&mut self, value: T) {
        self.marks[value.index()] = self.stamp;
    }

    /// The least value from `from` on that is not marked, not `elsewhere`, and not the result of one of `cuts`.
    #[inline(always)]
    pub(crate) fn mex(
        &mut self,
        values: &[T],
        cuts: &[Cut],
        mut from: usize,
        elsewhere: impl Fn(usize) -> bool,
        steps: &mut u64,
    ) -> usize {
        let (heap, head) = (values.len(), self.head);
        let fits = |mask: &Mask| {
            mask.parity
                .is_none_or(|taken| cuts.iter().all(|cut| (heap - cut.total + taken) % 2 == 0))
        };
        let mask = self.mask.filter(fits);
        let mut skipped = head;
        for &cut in cuts {
            let (count, marked) = if cuts.len() == 1 {
                let rare = if mask.is_some() { &self.rare[..] } else { &[] };
                (
                    cut.mark(
                        values,
                        head,
                        rare,
                        &mut self.marks[..T::COUNT.unwrap_or(self.bound)],
                        self.stamp,
                    ),
                    head,
                )
            } else {
                self.mark_shared(values, cut, mask.is_some())
            };
            *steps += count as u64 + self.bound as u64 / 64;
            skipped = Head {
                even: skipped.even.min(marked.even),
                uneven: skipped.uneven.min(marked.uneven),
            };
        }
        // What marking one more chunk at each end would have saved, in the time of one mark.
        let mut saving = Head::default();
        loop {
            from = self.unmarked(from);
            if elsewhere(from) {
                from += 1;
                continue;
            }
            let sought = T::new(from).filter(|_| from < self.bound);
            let Some(sought) =
                sought.filter(|_| mask.is_none_or(|mask| !mask.is_common(from, heap)))
            else {
                break;
            };
            let (found, chunks) = search(values, cuts, skipped, sought);
            *steps += (8 + 4 * chunks) as u64;
            saving.even += if found && chunks == 0 { SEARCH } else { 0 };
            saving.uneven += if found && chunks == 1 {
                SEARCH
            } else {
                4 * size_of::<T>() * chunks.min(1)
            };
            if !found {
                break;
            }
            from += 1;
        }
        let adapt = |len: usize, saving: usize| {
            if saving > CHUNK {
                (len + 1 + len / 64).min(heap)
            } else {
                len.saturating_sub(1 + len / 64)
            }
        };
        self.head = Head {
            even: adapt(head.even, saving.even),
            uneven: adapt(head.uneven, saving.uneven),
        };
        from
    }

    /// Adds the options that `cut` marks, from the layer of an earlier heap if that had the same splits.
    #[inline(always)]
    fn mark_shared(&mut self, values: &[T], cut: Cut, sparse: bool) -> (usize, Head) {
        let (layer, bound, mut count) = (&mut self.layers[cut.total % LAYERS], self.bound, 0);
        layer.marks.resize(T::COUNT.unwrap_or(bound), 0);
        if layer.of != Some((cut, sparse)) {
            layer.marks[..bound].fill(0);
            (layer.of, layer.head) = (Some((cut, sparse)), self.head);
            let rare = if sparse { &self.rare[..] } else { &[] };
            count = cut.mark(
                values,
                self.head,
                rare,
                &mut layer.marks[..T::COUNT.unwrap_or(bound)],
                u8::MAX,
            );
        }
        let (marks, shared) = (
            self.marks[..bound].as_chunks_mut::<LEAST_BOUND>().0,
            layer.marks.as_chunks::<LEAST_BOUND>().0,
        );
        for (marks, shared) in marks.iter_mut().zip(shared) {
            // No stamp is later than the present one.
            *marks = std::array::from_fn(|at| marks[at].max(shared[at] & self.stamp));
        }
        (count, layer.head)
    }

    /// The first value from `from` on without a mark.
    #[inline(always)]
    fn unmarked(&self, mut from: usize) -> usize {
        let marked = u64::from_ne_bytes([self.stamp; 8]);
        while let Some(&marks) = self.marks.get(from..).and_then(<[u8]>::first_chunk) {
            let differ = u64::from_le_bytes(marks) ^ marked;
            if differ != 0 {
                return from + differ.trailing_zeros() as usize / 8;
            }
            from += 8;
        }
        from
    }
}

/// Whether a split outside `skipped` gives `sought`, and how many chunks it took to tell, after the most even one.
#[inline(always)]
fn search<T: Small>(values: &[T], cuts: &[Cut], skipped: Head, sought: T) -> (bool, usize) {
    #[inline(always)]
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
        let even = small
            .last_chunk::<CHUNK>()
            .zip(large.first_chunk::<CHUNK>());
        if chunks == 0 && even.is_some_and(|(small, large)| any(small, large, sought)) {
            return (true, 0);
        }
        let ((small, small_rest), (large_rest, large)) =
            (small.as_chunks::<CHUNK>(), large.as_rchunks::<CHUNK>());
        for (small, large) in small.iter().zip(large.iter().rev()) {
            chunks += 1;
            if any(small, large, sought) {
                return (true, chunks);
            }
        }
        if any(small_rest, large_rest, sought) {
            return (true, chunks + 1);
        }
    }
    (false, chunks)
}
