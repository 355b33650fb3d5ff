//! What the tests have proven of each position.

use super::gave_up::GaveUp;
use crate::base::limits::Meter;
use crate::base::weigh::weigh;
use crate::goal::{Gain, Goal, Value};
use crate::rules::Game;
use crate::store::hash::{HashTable, hash};

type Cell<G> = <<G as Game>::Goal as Goal>::Bound;

/// The least and the greatest score that a position may be worth.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: i64,
    pub high: i64,
    /// The place, in the order of the rules, of the move that last reached a goal.
    pub best: u8,
    /// Whether it is on the line of play being searched.
    pub is_open: bool,
}

impl Bounds {
    /// The bound that tells whether the position is worth at least `goal`, if one does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn settle(self, goal: i64) -> Option<i64> {
        if self.low >= goal {
            Some(self.low)
        } else {
            (self.high < goal).then_some(self.high)
        }
    }
}

#[derive(Clone, Copy)]
struct Packed<L> {
    low: L,
    high: L,
    best: u8,
    is_open: bool,
}

/// Where a position's bounds are, for as long as the table does not grow.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    slot: usize,
    capacity: usize,
    hash: u64,
}

pub(super) struct Table<G: Game> {
    entries: HashTable<G::Key, Packed<Cell<G>>>,
    /// What the keys hold on the heap.
    owned: usize,
    pub len: u64,
}

impl<G: Game> Default for Table<G> {
    #[inline]
    fn default() -> Self {
        Self {
            entries: HashTable::default(),
            owned: 0,
            len: 0,
        }
    }
}

/// The value with this score.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn value<V: Value>(score: i64) -> V {
    V::scored(Gain {
        mover: score,
        opponent: 0,
    })
}

impl<G: Game> Table<G> {
    /// No outcome is beyond this. For a score it stands for "no bound".
    pub(super) const END: i64 = if G::Goal::EXITS_EARLY {
        1
    } else {
        i32::MAX as i64
    };
    pub(super) const UNKNOWN: Bounds = Bounds {
        low: -Self::END,
        high: Self::END,
        best: u8::MAX,
        is_open: false,
    };

    /// Gives up on a score that could be taken for no bound.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admit(score: i64) -> Result<i64, GaveUp> {
        let fits = G::Goal::EXITS_EARLY || score.unsigned_abs() < Self::END as u64 - 1;
        if fits { Ok(score) } else { Err(GaveUp::Unfit) }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.entries.bytes() + self.owned
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find(&self, key: &G::Key) -> (Option<Bounds>, Spot) {
        let hash = hash(key);
        let (slot, packed) = self.entries.find(key, hash);
        let bounds = packed.map(|it| Bounds {
            low: it.low.into(),
            high: it.high.into(),
            best: it.best,
            is_open: it.is_open,
        });
        (
            bounds,
            Spot {
                slot,
                capacity: self.entries.capacity(),
                hash,
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(bounds: Bounds) -> Packed<Cell<G>> {
        let cell = |score: i64| score.try_into().unwrap_or_default();
        Packed {
            low: cell(bounds.low),
            high: cell(bounds.high),
            best: bounds.best,
            is_open: bounds.is_open,
        }
    }

    /// Adds a key that the latest [`Self::find`] did not, beside `other` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn insert(
        &mut self,
        key: &G::Key,
        mut spot: Spot,
        bounds: Bounds,
        other: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Spot, GaveUp> {
        meter.count_one()?;
        if self.entries.is_full() {
            meter.hold(self.entries.growth().saturating_add(self.bytes() + other))?;
            self.entries.grow()?;
            spot = self.find(key).1;
        }
        if std::mem::needs_drop::<G::Key>() {
            self.owned += weigh(key);
            meter.hold(self.bytes() + other)?;
            meter.keep_headroom(self.bytes() + other, 0)?;
        }
        self.len += 1;
        self.entries
            .put(spot.slot, spot.hash, key, Self::pack(bounds));
        Ok(spot)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_moved(&self, spot: Spot) -> bool {
        spot.capacity != self.entries.capacity()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn set(&mut self, spot: Spot, bounds: Bounds) {
        self.entries.set(spot.slot, Self::pack(bounds));
    }
}
