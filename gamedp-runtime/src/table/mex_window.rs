//! The set of nimbers in an interval of a line of cells, kept up as the interval moves.

use super::mex_tree::MexTree;
use super::room::Room;
use crate::base::value::Nimber;
use crate::goal::fold::Mex;

/// A look-up in a tree costs about as much as sliding by this many cells.
const TREE_STEPS: i64 = 32;
/// A shorter interval is read again faster than a tree of every earlier cell repays its memory.
const LONG: i64 = 1 << 12;

/// The nimbers in an interval.
pub struct MexWindow {
    first: i64,
    last: i64,
    words: Vec<u64>,
    /// The `words` before this one are all ones.
    full: usize,
    /// What is needed once the interval has been seen to lose cells.
    counts: Option<Box<Counts>>,
}

/// Boxed, so that the many windows which only grow stay within a cache line.
#[derive(Default)]
struct Counts {
    of: Vec<u32>,
    /// The steps that sliding has lately cost beyond what a tree would have.
    debt: i64,
    /// The longest interval that began before the tree did.
    reach: i64,
    /// Whether the interval's last cell has ever gone back.
    recedes: bool,
    /// The tree that has replaced the counts and the bits.
    tree: Option<MexTree>,
    /// Whether the tree is of another line.
    is_stale: bool,
}

/// [`MexWindow::shift`] or [`MexWindow::jump`].
pub type Change =
    fn(&mut MexWindow, i64, i64, &dyn Fn(i64) -> Option<Option<Nimber>>, &mut Room) -> Option<()>;

impl MexWindow {
    pub(super) fn new() -> Self {
        Self {
            first: i64::MAX,
            last: i64::MIN,
            words: Vec::new(),
            full: 0,
            counts: None,
        }
    }

    /// Starts to count each nimber, so that cells can leave.
    fn count_from_now(&mut self, room: &mut Room) -> Option<()> {
        let mut counts = Box::<Counts>::default();
        room.reserve(&mut counts.of, 64 * self.words.len())?;
        counts.of.resize(64 * self.words.len(), 0);
        self.counts = Some(counts);
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn widen(&mut self, words: usize, room: &mut Room) -> Option<()> {
        let words = words.next_power_of_two();
        room.reserve(&mut self.words, words)?;
        if let Some(counts) = &mut self.counts {
            room.reserve(&mut counts.of, 64 * words)?;
            counts.of.resize(64 * words, 0);
        }
        self.words.resize(words, 0);
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: Option<Nimber>, room: &mut Room) -> Option<()> {
        let Some(Nimber(value)) = value else {
            return Some(());
        };
        let word = value as usize / 64;
        if word >= self.words.len() {
            self.widen(word + 1, room)?;
        }
        let bits = self.words.get_mut(word)?;
        *bits |= 1 << (value % 64);
        if *bits == !0 {
            let full = self.words[self.full..]
                .iter()
                .take_while(|&&bits| bits == !0)
                .count();
            self.full += full;
            if let Some(counts) = &mut self.counts {
                counts.debt += full as i64 / 4;
            }
        }
        if let Some(counts) = &mut self.counts {
            counts.of[value as usize] += 1;
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remove(&mut self, value: Option<Nimber>) -> Option<()> {
        let Some(Nimber(value)) = value else {
            return Some(());
        };
        let count = self.counts.as_mut()?.of.get_mut(value as usize)?;
        *count -= 1;
        if *count == 0 {
            self.words[value as usize / 64] &= !(1 << (value % 64));
            self.full = self.full.min(value as usize / 64);
        }
        Some(())
    }

    /// Answers from the tree, which it plants once sliding has cost many times the interval's length.
    fn ask_tree(
        &mut self,
        first: i64,
        last: i64,
        value: &dyn Fn(i64) -> Option<Option<Nimber>>,
        room: &mut Room,
    ) -> Option<()> {
        let counts = self.counts.as_mut()?;
        if std::mem::take(&mut counts.is_stale) {
            room.used -= counts.tree.take()?.bytes();
        }
        if counts.tree.is_none() {
            let is_long = !counts.recedes || last - first >= LONG;
            let cells = counts.reach.max(last - first) + TREE_STEPS;
            (is_long && counts.debt > TREE_STEPS * cells).then_some(())?;
            // Later intervals may start earlier, so it reaches back as far as the debt pays for.
            let earlier = (first - std::mem::take(&mut counts.debt) / 8..first).rev();
            let start = earlier.take_while(|&at| value(at).is_some()).last();
            let tree = counts
                .tree
                .insert(MexTree::new(start.unwrap_or(first), counts.recedes));
            room.used += tree.bytes();
            counts.of.fill(0);
            self.words.fill(0);
            self.full = 0;
            self.first = i64::MAX;
        }

        let tree = counts.tree.as_mut()?;
        let asked = (tree.end()..=last)
            .try_for_each(|at| tree.append_place(value(at)?.map(|it| it.0), room))
            .and_then(|()| tree.ask_interval(first, last));
        if asked.is_none() {
            counts.recedes |= last + 1 < tree.end();
            counts.reach = counts.reach.max(last - first);
            room.used -= tree.bytes();
            counts.tree = None;
        }
        asked
    }

    /// Any change of the interval, by a tree once shifts have taken too long.
    pub fn jump(
        &mut self,
        first: i64,
        last: i64,
        value: &dyn Fn(i64) -> Option<Option<Nimber>>,
        room: &mut Room,
    ) -> Option<()> {
        self.ask_tree(first, last, value, room)
            .or_else(|| self.shift(first, last, value, room))
    }

    /// The same in a step for each place that enters or leaves.
    #[inline(never)]
    pub fn shift(
        &mut self,
        first: i64,
        last: i64,
        value: &dyn Fn(i64) -> Option<Option<Nimber>>,
        room: &mut Room,
    ) -> Option<()> {
        (last - first < u32::MAX.into()).then_some(())?;

        // Until the change is complete, the window holds nothing.
        let mut low = std::mem::replace(&mut self.first, i64::MAX);
        let mut high = self.last;
        let near = low <= high
            && (first - low).max(0) + (high - last).max(0) <= last.min(high) - first.max(low);

        if low <= high && last - first >= TREE_STEPS {
            if self.counts.is_none() && (first > low || last < high) {
                self.count_from_now(room)?;
                low = i64::MAX;
            } else if let Some(counts) = &mut self.counts {
                let steps = ((first - low).abs() + (last - high).abs()).min(last - first);
                counts.debt = (counts.debt + steps - TREE_STEPS).max(0);
                counts.recedes |= last < high;
            }
        }
        let near = near && low <= high;

        // A cell that leaves may be gone from a rolling table.
        if !(near
            && (low..first)
                .chain(last + 1..high + 1)
                .all(|at| value(at).and_then(|nimber| self.remove(nimber)).is_some()))
        {
            if near && self.counts.is_none() {
                self.count_from_now(room)?;
            }
            if let Some(counts) = &mut self.counts {
                let used = self
                    .words
                    .iter()
                    .enumerate()
                    .filter(|(_, bits)| **bits != 0);
                used.for_each(|(word, _)| counts.of[64 * word..][..64].fill(0));
            }
            self.words.fill(0);
            self.full = 0;
            low = first;
            high = first - 1;
        }

        for at in (first..low).chain(high + 1..last + 1) {
            self.add(value(at)?, room)?;
        }
        self.first = first;
        self.last = last;
        Some(())
    }

    /// Moves to the places `first..=last`. The outer `None` of `value` is a failure, and the inner
    /// one a place with no move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn cover(
        &mut self,
        first: i64,
        last: i64,
        value: impl Fn(i64) -> Option<Option<Nimber>>,
        room: &mut Room,
        change: Change,
    ) -> Option<()> {
        if first != self.first || last - 1 != self.last {
            return change(self, first, last, &value, room);
        }
        self.add(value(last)?, room)?;
        self.last = last;
        Some(())
    }

    /// Forgets the line.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.first = i64::MAX;
        if let Some(counts) = &mut self.counts {
            counts.debt = 0;
            counts.is_stale = true;
        }
    }

    /// The least nimber that is in none of `windows`, and not `seen`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn mex<'a>(
        windows: impl Iterator<Item = &'a Self> + Clone,
        seen: &mut Mex,
    ) -> Nimber {
        // Each kind of set in turn moves the candidate past its own values, until none does.
        let mut mex = 64 * windows.clone().map(|it| it.full).max().unwrap_or(0) as u32;
        loop {
            let word = |window: &Self| window.words.get(mex as usize / 64).copied().unwrap_or(0);
            let bits = windows
                .clone()
                .fold((1 << (mex % 64)) - 1, |bits, it| bits | word(it));
            mex = mex / 64 * 64 + bits.trailing_ones();
            if bits == !0 {
                continue;
            }
            let trees = windows
                .clone()
                .filter_map(|it| it.counts.as_ref()?.tree.as_ref());
            let next = trees.fold(seen.next_absent(mex), |from, tree| tree.next_absent(from));
            if next == mex {
                return Nimber(mex);
            }
            mex = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::goal::fold::{Fold, mex};

    /// Covers `first..=last` of `line`, and checks the mex of that and of `extra`.
    fn check(
        window: &mut MexWindow,
        room: &mut Room,
        line: &[Option<u32>],
        (first, last): (usize, usize),
        extra: u32,
    ) {
        room.most = usize::MAX;
        let value = |at: i64| line.get(at as usize).map(|it| it.map(Nimber));
        window
            .cover(first as i64, last as i64, value, room, MexWindow::jump)
            .unwrap();
        let mut seen = Mex::default();
        seen.add(Nimber(extra));
        let expected = mex(line[first..=last].iter().flatten().copied().chain([extra]));
        assert_eq!(
            MexWindow::mex([&*window].into_iter(), &mut seen),
            Nimber(expected)
        );
    }

    #[test]
    fn follows_any_intervals_past_gaps_and_failures() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (most, times) in [(70, 1), (200, 6)] {
            let mut nimber = || (rng.u8(..9) > 0).then(|| rng.u32(..most) * rng.u32(1..=times));
            let line: Vec<Option<u32>> = (0..600).map(|_| nimber()).collect();
            let (mut window, mut room) = (MexWindow::new(), Room::default());
            let (mut first, mut last) = (0_i64, 0_i64);
            for _ in 0..20_000 {
                let jump = if rng.u8(..40) == 0 { 300 } else { 1 };
                first = (first + rng.i64(-jump..=jump)).clamp(0, 599);
                last = (last + rng.i64(-jump..=jump)).clamp(first, 599);
                if rng.u8(..50) == 0 {
                    let missing = rng.i64(first - 2..=last + 2);
                    let value = |at: i64| line.get(at as usize).filter(|_| at != missing);
                    window.cover(
                        first,
                        last,
                        |at| Some(value(at)?.map(Nimber)),
                        &mut room,
                        MexWindow::jump,
                    );
                }
                check(
                    &mut window,
                    &mut room,
                    &line,
                    (first as usize, last as usize),
                    0,
                );
            }
        }
    }

    #[test]
    fn a_tree_takes_over_from_an_interval_that_jumps() {
        let mut rng = fastrand::Rng::with_seed(8);
        let line: Vec<Option<u32>> = (0..20_000)
            .map(|at| (at % 9 > 0).then(|| rng.u32(..900)))
            .collect();
        for recedes in [false, true] {
            let (mut window, mut room, mut trees) = (MexWindow::new(), Room::default(), 0);
            for top in 19_400..20_000 {
                let last = top - rng.usize(..=5000) * usize::from(recedes);
                let first = rng.usize(..=last);
                let extra =
                    mex(line[first..=last].iter().flatten().copied()) * u32::from(rng.bool());
                check(&mut window, &mut room, &line, (first, last), extra);
                trees += usize::from(window.counts.as_ref().is_some_and(|it| it.tree.is_some()));
            }
            assert!(trees > 200, "{trees}");
        }
    }
}
