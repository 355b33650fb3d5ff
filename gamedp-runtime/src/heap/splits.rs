//! The mex of a heap that can be split in two, without trying every split.
//!
//! This is the sparse-space method (Berlekamp, Conway and Guy, Winning Ways, chapter 4). A mask
//! sorts values into *common* and *rare* by the parity of their bits under it. Two common values
//! XOR to a rare one, so the splits with a rare heap give all the common values that the heap can
//! reach. A rare value needs one split that gives it, which is nearly always among the first few
//! splits. Where no mask makes rare heaps scarce, every value is treated as rare.
//!
//! For example, under the mask `0b110` the values 2, 3, 4 and 5 are common, and 0, 1, 6 and 7 rare.
//! Say the few splits with a rare heap give 2, 3 and 5. Then no split gives 4, so the mex is at
//! most 4, and it is 4 as soon as a search finds one split that gives 0 and one that gives 1.

use super::cut::{CHUNK, Cut, Head, Small, seek_split};
use crate::base::error::Error;
use crate::base::limits::{push, refused};

/// The cost of starting a search, in the time of one mark.
const SEARCH: usize = 48;
/// A mask is used while at most one heap in this many is rare. Marking from the list of rare heaps
/// jumps about, so with more of them the vector search wins.
const SCARCE: usize = 5;
/// The totals whose options are remembered: enough for the few small takes of an octal game.
const LAYERS: usize = 8;
/// Marks are merged this many at a time, which is one AVX2 vector.
const LEAST_BOUND: usize = 32;

/// The options that the splits of one total give. Moves with different takes meet the same total at
/// nearby heaps.
#[derive(Default)]
struct Layer {
    /// The splits, and whether all those with a rare heap are marked.
    of: Option<(Cut, bool)>,
    head: Head,
    marks: Vec<u8>,
}

/// Which values are common. With `parity`, that of what the splits take, the heap's own parity
/// counts as one more bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RareMask {
    bits: usize,
    parity: Option<usize>,
}

impl RareMask {
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    // Library only.
    layers: [Layer; LAYERS],
    // Only with sparse.
    mask: Option<RareMask>,
    /// The rare heaps, in order, and their values.
    // Only with sparse. Otherwise `values: std::marker::PhantomData<T>,`
    rare: Vec<(u32, T)>,
    // Library only.
    head: Head,
    /// For the heaps before `counted`: how often each value appears, at even and at odd heaps.
    // Only with sparse.
    counts: Vec<[i64; 2]>,
    // Only with sparse.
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
        let marks = vec![0; T::COUNT.unwrap_or(bound) + 16];
        // Library only.
        let layers = Default::default();
        Self {
            marks,
            stamp: 0,
            bound,
            // Library only.
            layers,
            // Only with sparse.
            mask: None,
            // Only with sparse. Otherwise `values: Default::default(),`
            rare: Vec::new(),
            // Library only.
            head: Head::default(),
            // Only with sparse.
            counts: Vec::new(),
            // Only with sparse.
            counted: 0,
        }
    }

    // Library only.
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

    // Only with sparse.
    pub(crate) fn is_sparse(&self) -> bool {
        self.mask.is_some()
    }

    /// The length at which the mask is next chosen.
    // Only with sparse.
    pub(crate) fn next_review(&self) -> usize {
        self.counted + self.counted / 2 + 128
    }

    /// Picks the mask with the fewest rare heaps, by a Walsh-Hadamard transform of the counts.
    // Only with sparse.
    pub(crate) fn choose_mask(&mut self, values: &[T], parity: Option<usize>) -> Result<(), Error> {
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
                let a = sums[at];
                let b = sums[at + half];
                sums[at] = [a[0] + b[0], a[1] + b[1]];
                sums[at + half] = [a[0] - b[0], a[1] - b[1]];
            }
        }

        // Each sum is the rare heaps less the common ones.
        let masks = sums.iter().enumerate().flat_map(|(bits, &[even, odd])| {
            let twisted = parity.map(|taken| {
                (
                    if taken == 0 { even - odd } else { odd - even },
                    RareMask { bits, parity },
                )
            });
            std::iter::once((even + odd, RareMask { bits, parity: None })).chain(twisted)
        });
        let best = masks.min_by_key(|mask| mask.0);
        let mask = best
            .filter(|mask| (values.len() as i64 + mask.0) as usize / 2 <= values.len() / SCARCE);
        if std::mem::replace(&mut self.mask, mask.map(|mask| mask.1)) != self.mask {
            self.rare = Vec::new();
            // Library only.
            self.layers.iter_mut().for_each(|layer| layer.of = None);
            let listed = values
                .iter()
                .enumerate()
                .try_for_each(|(heap, &value)| self.push(heap, value));

            // A mask is of no use without all of its rare heaps.
            self.mask = self.mask.filter(|_| listed.is_ok());
            listed?;
        }
        Ok(())
    }

    /// Records the value of the next heap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, heap: usize, value: T) -> Result<(), Error> {
        if value.index() >= self.bound {
            self.widen((value.index() + 1).next_power_of_two())?;
        }
        // Only with sparse.
        if self
            .mask
            .is_some_and(|mask| !mask.is_common(value.index(), heap))
        {
            push(&mut self.rare, (heap as u32, value))?;
        }
        Ok(())
    }

    /// Every value so far is below this.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn begin(&mut self) {
        if self.stamp == u8::MAX {
            self.marks[..self.bound].fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// Adds an option.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark(&mut self, value: T) {
        self.marks[value.index()] = self.stamp;
    }

    /// Adds the options that `takes`, which rise, leave of the heap after `values`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark_takes(&mut self, values: &[T], takes: &[usize]) {
        // As locals, these are not read again after each store.
        let (marks, stamp) = (
            &mut self.marks[..T::COUNT.unwrap_or(self.bound)],
            self.stamp,
        );
        for take in takes {
            let Some(value) = values.get(values.len().wrapping_sub(*take)) else {
                break;
            };
            marks[value.index()] = stamp;
        }
    }

    /// The least value from `from` on that is not marked, not `elsewhere`, and not the result of
    /// one of `cuts`.
    // Only with sparse.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn least_missing(
        &mut self,
        values: &[T],
        cuts: &[Cut],
        mut from: usize,
        elsewhere: impl Fn(usize) -> bool,
        steps: &mut u64,
    ) -> usize {
        let heap = values.len();
        let fits = |taken: usize| cuts.iter().all(|cut| (heap - cut.total) % 2 == taken);
        let mask = self.mask.filter(|mask| mask.parity.map_or(true, fits));
        // Library only. Otherwise `let skipped = Head::default();`
        let mut skipped = self.head;
        for &cut in cuts {
            *steps += self.bound as u64 / 64;
            // Library only.
            if cuts.len() > 1 {
                let (count, marked) = self.mark_shared(values, cut, mask.is_some());
                *steps += count as u64;
                skipped.even = skipped.even.min(marked.even);
                skipped.uneven = skipped.uneven.min(marked.uneven);
                continue;
            }
            let rare = if mask.is_some() { &self.rare[..] } else { &[] };
            let marks = &mut self.marks[..T::COUNT.unwrap_or(self.bound)];
            *steps += cut.mark(values, skipped, rare, marks, self.stamp) as u64;
        }

        // What marking one more chunk at each end would have saved, in the time of one mark.
        // Library only.
        let mut saving = Head::default();
        loop {
            from = self.absent(from, &elsewhere);
            let sought = T::new(from).filter(|_| from < self.bound);
            let Some(sought) =
                sought.filter(|_| !mask.is_some_and(|mask| mask.is_common(from, heap)))
            else {
                break;
            };
            let (found, chunks) = seek_split(values, cuts, skipped, sought);
            *steps += (8 + 4 * chunks) as u64;
            // Library only.
            saving.even += if found && chunks == 0 { SEARCH } else { 0 };
            // Library only.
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

        // Library only.
        let adapt = |len: usize, saving: usize| {
            if saving > CHUNK {
                (len + 1 + len / 64).min(heap)
            } else {
                len.saturating_sub(1 + len / 64)
            }
        };

        // Library only.
        self.head = Head {
            even: adapt(self.head.even, saving.even),
            uneven: adapt(self.head.uneven, saving.uneven),
        };
        from
    }

    /// Adds the options that `cut` marks, from the layer of an earlier heap if that had the same
    /// splits.
    // Library only.
    #[clippy::msrv = "1.88"]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_shared(&mut self, values: &[T], cut: Cut, sparse: bool) -> (usize, Head) {
        let layer = &mut self.layers[cut.total % LAYERS];
        let bound = self.bound;
        let mut count = 0;
        layer.marks.resize(T::COUNT.unwrap_or(bound), 0);
        if layer.of != Some((cut, sparse)) {
            layer.marks[..bound].fill(0);
            layer.of = Some((cut, sparse));
            layer.head = self.head;
            let rare = if sparse { &self.rare[..] } else { &[] };
            count = cut.mark(
                values,
                self.head,
                rare,
                &mut layer.marks[..T::COUNT.unwrap_or(bound)],
                u8::MAX,
            );
        }

        let marks = self.marks[..bound].as_chunks_mut::<LEAST_BOUND>().0;
        let shared = layer.marks.as_chunks::<LEAST_BOUND>().0;
        for (marks, shared) in marks.iter_mut().zip(shared) {
            // No stamp is later than the present one.
            *marks = std::array::from_fn(|at| marks[at].max(shared[at] & self.stamp));
        }
        (count, layer.head)
    }

    /// The first value from `from` on that has no mark, and is not `elsewhere`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn absent(&self, mut from: usize, elsewhere: &impl Fn(usize) -> bool) -> usize {
        // Only with spans. Otherwise `self.unmarked(from)`
        loop {
            from = self.unmarked(from);
            if !elsewhere(from) {
                return from;
            }
            from += 1;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unmarked(&self, mut from: usize) -> usize {
        // Only with tuning.
        let marked = u64::from_ne_bytes([self.stamp; 8]);
        // Only with tuning. Otherwise `while self.marks[from] == self.stamp { from += 1; }`
        while let Some(Ok(marks)) = self.marks.get(from..from + 8).map(TryFrom::try_from) {
            let differ = u64::from_le_bytes(marks) ^ marked;
            if differ != 0 {
                return from + differ.trailing_zeros() as usize / 8;
            }
            from += 8;
        }
        from
    }
}
