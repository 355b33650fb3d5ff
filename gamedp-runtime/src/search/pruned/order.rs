//! Which move to try first, and whether that is worth the trouble.
//!
//! A good order can save nearly all of a search, or only add to it, and the rules do not tell which. So the search
//! watches itself. Where the first move that it tries often fails, and many moves lead to positions that it has seen,
//! it is going to visit much of the game in any order. The order of the rules is then the best: it needs no list, and
//! lines that keep to one order meet sooner.

use crate::base::fault::Stop;
use crate::store::allowance::{Allowance, list_bytes, make_space};

/// Moves with the same label share a count of their successes.
pub(super) const LABELS: usize = 1 << 10;
/// The successes are halved at this, so that they fit a rank and follow the recent ones.
const MOST_SUCCESSES: u32 = 1 << 22;
/// No more replies than this are counted.
const MOST_REPLIES: u64 = 64;
/// Where the moves of this many positions in a row leave equally many replies, as on a board that only fills up, counting
/// them is a waste.
const PATIENCE: u32 = 256;
/// They are then counted at one position in this many, a power of two, in case that changes.
const SAMPLE: u32 = 32;

/// It judges its order once this many tests have been settled by one of several moves.
const EVIDENCE: u64 = 64;
/// It stops where the first move settles fewer of those than the first percentage, or fewer than the second while the
/// table settles the third. In the races, the games that gain by an order stay above 55% or below 9%, or blocks work there.
const POOR_FIRSTS: u64 = 50;
const FAIR_FIRSTS: u64 = 80;
const MANY_HITS: u64 = 10;
/// It tries again when it has done this many times the work.
const RETRIAL: u64 = 32;
/// It gives up once it has tested its positions again this often each, and some more.
const MOST_REPEATS: u64 = 3;
const FREE_REPEATS: u64 = 512;
/// Pruning saves little along a line of play of this length, and behind a winning move it may have no end.
const LONGEST_LINE: usize = 1 << 12;

/// How often something has been tried, and how often with success.
#[derive(Clone, Copy, Default)]
pub(super) struct Rate {
    tries: u64,
    successes: u64,
}

impl Rate {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn observe(&mut self, is_success: bool) {
        self.tries += 1;
        self.successes += u64::from(is_success);
    }

    fn percent(self) -> u64 {
        100 * self.successes / self.tries.max(1)
    }
}

/// What the search has learnt.
#[derive(Default)]
pub(super) struct Order {
    /// Whether it has found that no order pays.
    pub(super) is_futile: bool,
    /// A measure of its work in all questions, and at how much it will try to order again.
    reviews: u64,
    next_trial: u64,
    /// How many tests have been made of a new position, and how many of one that had bounds.
    pub(super) tests: [u64; 2],
    /// Whether the table has settled a move.
    pub(super) hits: Rate,
    /// Where one of several moves has settled a test, whether that was the first to be tried.
    pub(super) firsts: Rate,
    /// After a move has failed, whether the next one has settled the test: if it was no block, and if it was.
    pub(super) seconds: [Rate; 2],
    /// The positions since replies last told two moves apart.
    alike: u32,
    /// For each player and label, the work of the tests that its move has settled.
    successes: Vec<u32>,
    /// For each player, the label of the latest move that settled a test with no search.
    pub(super) finishers: [u16; 2],
    /// The label of the reply that has just settled a test. The move with that label goes next: on a board, it takes
    /// the cell that the opponent wants.
    pub(super) refuter: Option<u16>,
}

impl Order {
    pub(super) fn get_ready(&mut self, limits: &dyn Allowance) -> Result<(), Stop> {
        if self.successes.is_empty() {
            make_space(&mut self.successes, 2 * LABELS, limits)?;
            self.successes.resize(2 * LABELS, 0);
        }
        Ok(())
    }

    pub(super) fn footprint(&self) -> usize {
        list_bytes(&self.successes)
    }

    /// Whether a block has done better than the next move by rank.
    #[inline]
    fn do_blocks_work(&self) -> bool {
        let [other, block] = self.seconds;
        block.successes * other.tries > other.successes * block.tries
    }

    /// Whether to try a block. One is tried now and then in any case.
    #[inline]
    pub(super) fn wants_block(&self) -> bool {
        self.do_blocks_work() || self.seconds[1].tries < 16 + self.seconds[0].tries / 32
    }

    /// Fails where pruning does not pay, at the depth `ply`. A game that `has_wins` may only stop ordering. Under `margin`,
    /// the gains always give some order.
    pub(super) fn review(&mut self, has_wins: bool, ply: usize) -> Result<(), Stop> {
        // Where many lines with different gains meet, a position is tested for one goal after another.
        if self.tests[1] > MOST_REPEATS * self.tests[0] + FREE_REPEATS || ply > LONGEST_LINE {
            return Err(Stop::UNKNOWN);
        } else if has_wins {
            self.judge_order();
        }
        Ok(())
    }

    fn judge_order(&mut self) {
        self.reviews += 1;
        if self.is_futile {
            // To stop in error costs far more than to go on in error, so it tries again after a while.
            self.is_futile = self.reviews < self.next_trial;
            return;
        }
        let (hits, firsts) = (self.hits.percent(), self.firsts.percent());
        let is_poor = firsts < POOR_FIRSTS || firsts < FAIR_FIRSTS && hits >= MANY_HITS;
        self.is_futile = self.firsts.tries >= EVIDENCE && is_poor && !self.do_blocks_work();
        if self.is_futile {
            self.next_trial = self.reviews.saturating_mul(RETRIAL);
            self.hits = Rate::default();
            self.firsts = Rate::default();
        }
    }

    /// How many replies to count for each move of the next position.
    #[inline]
    pub(super) fn replies_to_count(&self) -> u64 {
        if self.alike < PATIENCE || self.alike & (SAMPLE - 1) == 0 {
            MOST_REPLIES
        } else {
            1
        }
    }

    #[inline]
    pub(super) fn counted(&mut self, differ: bool) {
        self.alike = if differ {
            0
        } else {
            self.alike.wrapping_add(1)
        };
    }

    /// A move has settled a test that took so many `steps`.
    #[inline]
    pub(super) fn credit(&mut self, side: bool, label: u16, steps: u64) {
        let successes = &mut self.successes[usize::from(side) * LABELS + usize::from(label)];
        *successes += steps.min(u64::from(MOST_SUCCESSES / 4)) as u32;
        if *successes >= MOST_SUCCESSES {
            self.fade();
        }
    }

    #[cold]
    fn fade(&mut self) {
        self.successes.iter_mut().for_each(|count| *count /= 2);
    }

    /// A number that is greater for the move to try sooner: an extra turn, then a larger gain, fewer replies, more
    /// successes and an earlier place.
    #[inline]
    pub(super) fn rank_of(&self, side: bool, edge: Edge, replies: u64) -> u64 {
        let successes = self.successes[usize::from(side) * LABELS + usize::from(edge.label)];
        let gain = edge.gain.clamp(-1 << 22, 1 << 22) + (1 << 22);
        let freedom = if edge.again {
            replies
        } else {
            MOST_REPLIES - replies
        };
        let head = (u64::from(edge.again) << 24 | gain as u64) << 7 | freedom;
        (head << 23 | u64::from(successes)) << 8 | u64::from(!edge.place)
    }
}

/// A move to a position, without that.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) gain: i64,
    pub(super) again: bool,
    /// Its place in the list, in the order of the rules.
    pub(super) place: u8,
    pub(super) label: u16,
}

impl Edge {
    /// What it yields if its position is worth `score`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn yields(self, score: i64) -> i64 {
        if self.again {
            self.gain + score
        } else {
            self.gain - score
        }
    }

    /// The goal at its position that decides whether it reaches `goal`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_goal(self, goal: i64) -> i64 {
        if self.again {
            goal - self.gain
        } else {
            self.gain - goal + 1
        }
    }
}
