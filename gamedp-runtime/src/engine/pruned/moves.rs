//! Listing a position's moves, and putting the likely best first.
//!
//! A move that ends the game needs no search. Of the others, the first is the one that was best
//! at this position before. Then come extra turns, larger gains, and the moves that leave the
//! opponent the fewest replies. Ties go to the move that has most often been best elsewhere.

use crate::base::fault::Stop;
use crate::engine::memoized::known;
use crate::goal::{Gain, Goal, Value};
use crate::rules::{Rules, Step, Visitor};
use crate::store::memo::Memo;

/// The moves are listed this many at a time, or as many as have been tried, so that an early win
/// spares the rest. No more replies are counted either.
pub(super) const BATCH: usize = 64;
/// Moves with the same label share a count of their successes.
pub(super) const LABELS: usize = 1 << 10;
/// A score of this size is no use to the table, and sums of smaller ones cannot overflow.
const VAST: u64 = 1 << 40;

/// A move to a position.
pub(super) struct Child<S> {
    pub state: S,
    pub gain: i64,
    pub again: bool,
    /// Its place in the order of the rules, up to 255.
    pub place: u8,
    /// From its rule and the values of its loops.
    pub label: u16,
}

impl<S> Child<S> {
    /// What the move yields if its position is worth `score`.
    #[inline(always)]
    pub(super) fn worth(&self, score: i64) -> i64 {
        if self.again {
            self.gain + score
        } else {
            self.gain - score
        }
    }

    /// The test of its position that decides whether the move reaches `goal`.
    #[inline(always)]
    pub(super) fn goal(&self, goal: i64) -> i64 {
        if self.again {
            goal - self.gain
        } else {
            self.gain - goal + 1
        }
    }
}

#[inline(always)]
fn small(score: i64) -> Result<i64, Stop> {
    if score.unsigned_abs() < VAST {
        Ok(score)
    } else {
        Err(Stop::UNKNOWN)
    }
}

/// Lists the moves with the places `skip..end`.
pub(super) struct Lister<'a, G: Rules> {
    pub children: &'a mut Vec<Child<G::State>>,
    pub skip: usize,
    pub end: usize,
    pub goal: i64,
    /// The moves so far, and the most that one of them yields by ending the game.
    pub count: usize,
    pub best: i64,
    /// The position's value, if the game is over.
    pub over: Option<i64>,
    /// The values of the outermost loops.
    pub loops: [usize; 3],
}

impl<G: Rules> Visitor<G> for Lister<'_, G> {
    const LABELS: bool = true;

    #[inline(always)]
    fn over(&mut self, value: G::Value) {
        self.over = Some(value.scores().mover);
    }

    #[inline(always)]
    fn label(&mut self, index: usize, value: Option<usize>) {
        if let Some((first, inner)) = self.loops.get_mut(index..).and_then(<[_]>::split_first_mut) {
            *first = value.unwrap_or(0);
            inner.fill(0);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::State, G::Value>,
    ) -> Result<(), Stop> {
        if self.count == self.end {
            self.count += 1;
            return Err(Stop::ENOUGH);
        }
        let place = self.count.min(u8::MAX.into()) as u8;
        self.count += 1;
        if self.count <= self.skip {
            return Ok(());
        }

        let gain = small(gain.mover)?;
        let (state, again) = match step {
            Step::Next(state) => (state, false),
            Step::Again(state) => (state, true),
            Step::End(value) => {
                self.best = self.best.max(gain + small(value.scores().mover)?);
                return if self.best >= self.goal {
                    Err(Stop::ENOUGH)
                } else {
                    Ok(())
                };
            }
        };
        let mix = |label: usize, &value: &usize| label.wrapping_mul(67).wrapping_add(value);
        let label = (self.loops.iter().rev().fold(rule, mix) % LABELS) as u16;
        self.children.push(Child {
            state,
            gain,
            again,
            place,
            label,
        });
        Ok(())
    }

    /// The goals that are pruned have no splits.
    fn split(&mut self, _: usize, _: &[G::State]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[inline(always)]
    fn moved(&self) -> bool {
        self.count > 0
    }
}

/// What one look at a position shows.
pub(super) enum Look {
    Over(i64),
    Replies(usize),
}

/// `None` if a rule fails there.
#[inline(always)]
pub(super) fn look<G: Rules>(game: &G, state: &G::State) -> Option<Look> {
    let mut counter = Counter::<G> {
        count: 0,
        over: None,
    };
    if game
        .__expand(state, &mut counter)
        .is_err_and(|stop| !stop.is_enough())
    {
        return None;
    }
    if counter.count > 0 {
        return Some(Look::Replies(counter.count));
    }
    small(counter.over.unwrap_or(G::Goal::STUCK).scores().mover)
        .ok()
        .map(Look::Over)
}

struct Counter<G: Rules> {
    count: usize,
    over: Option<G::Value>,
}

impl<G: Rules> Visitor<G> for Counter<G> {
    #[inline(always)]
    fn over(&mut self, value: G::Value) {
        self.over = Some(value);
    }

    #[inline(always)]
    fn step(&mut self, _: usize, _: Gain, _: Step<G::State, G::Value>) -> Result<(), Stop> {
        self.count += 1;
        if self.count < BATCH {
            Ok(())
        } else {
            Err(Stop::ENOUGH)
        }
    }

    fn split(&mut self, _: usize, _: &[G::State]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[inline(always)]
    fn moved(&self) -> bool {
        self.count > 0
    }
}

/// A number that is greater for the move to try sooner, with 16 clear bits at the bottom.
#[inline(always)]
pub(super) fn rank<S>(child: &Child<S>, was_best: bool, replies: usize, successes: u32) -> u64 {
    let gain = child.gain.clamp(i16::MIN.into(), i16::MAX.into()) - i64::from(i16::MIN);
    let freedom = if child.again {
        replies
    } else {
        BATCH - replies
    };
    let parts = [
        (was_best.into(), 1),
        (child.again.into(), 1),
        (gain as u64, 16),
        (freedom as u64, 7),
        (successes.into(), 23),
    ];
    parts
        .into_iter()
        .fold(0, |rank, (part, bits): (u64, u32)| rank << bits | part)
        << 16
}

/// The fewest moves from `root` to a position, with moves of its own, that the plain search has
/// solved on its way down. It looks no further than `most`.
pub(crate) fn progress_of_plain<G: Rules>(
    game: &G,
    root: &G::State,
    memo: &Memo<G>,
    most: usize,
) -> usize {
    let mut children = Vec::new();
    let mut state = root.clone();
    for depth in 0..most {
        let mut lister = Lister::<G> {
            children: &mut children,
            skip: 0,
            end: BATCH,
            goal: i64::MAX,
            count: 0,
            best: i64::MIN,
            over: None,
            loops: [0; 3],
        };
        let _ = game.__expand(&state, &mut lister);
        let mut open = children
            .drain(..)
            .filter(|child| matches!(look(game, &child.state), Some(Look::Replies(_))));
        match open.next() {
            Some(child) if known(game, &child.state, memo).is_none() => state = child.state,
            _ => return depth,
        }
    }
    most
}
