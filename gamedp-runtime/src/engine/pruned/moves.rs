//! Listing a position's moves, and looking at where they lead.

use crate::base::fault::Stop;
use crate::base::weigh::weigh;
use crate::engine::memoized::known;
use crate::goal::{Gain, Step, Value, Worth};
use crate::rules::{Game, Visitor};
use crate::store::memo::Memo;
use std::mem::needs_drop;
use std::ops::Range;

/// The moves are listed this many at a time, or as many as have been tried, so that an early win
/// spares the rest. No more replies are counted either.
pub(super) const BATCH: usize = 64;
/// Moves with the same label share a count of their successes.
pub(super) const LABELS: usize = 1 << 10;
/// A loop may turn for ever behind a winning move, and yield no other. So a listing gives up after
/// this many turns for each move that it wants, and a count of replies stops after this many.
const MOST_TURNS: usize = 1 << 12;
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
    /// Greater for the move to try sooner.
    pub rank: u64,
}

impl<S> Child<S> {
    /// Stands for the way to the position that was asked about.
    pub(super) fn root(state: S) -> Self {
        Self {
            state,
            gain: 0,
            again: true,
            place: 0,
            label: 0,
            rank: 0,
        }
    }

    /// What the move yields if its position is worth `score`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn worth(&self, score: i64) -> i64 {
        if self.again {
            self.gain + score
        } else {
            self.gain - score
        }
    }

    /// The test of its position that decides whether the move reaches `goal`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn goal(&self, goal: i64) -> i64 {
        if self.again {
            goal - self.gain
        } else {
            self.gain - goal + 1
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn small(score: i64) -> Result<i64, Stop> {
    if score.unsigned_abs() < VAST {
        Ok(score)
    } else {
        Err(Stop::UNKNOWN)
    }
}

/// Lists the moves with these `places`, or until one reaches `goal` by ending the game.
pub(super) struct Lister<'a, G: Game> {
    children: &'a mut Vec<Child<G::Position>>,
    places: Range<usize>,
    goal: i64,
    turns_left: usize,
    /// The bytes that the positions may hold on the heap, and those that they do.
    room: usize,
    pub owned: usize,
    /// The moves so far, and the most that one of them yields by ending the game.
    pub count: usize,
    pub best: i64,
    /// The position's value, if the game is over.
    pub over: Option<i64>,
    /// The values of the outermost loops.
    loops: [usize; 3],
}

impl<'a, G: Game> Lister<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        children: &'a mut Vec<Child<G::Position>>,
        places: Range<usize>,
        goal: i64,
        room: usize,
    ) -> Self {
        Self {
            children,
            turns_left: places.end.saturating_mul(MOST_TURNS),
            places,
            room,
            owned: 0,
            goal,
            count: 0,
            best: i64::MIN,
            over: None,
            loops: [0; 3],
        }
    }
}

impl<G: Game> Visitor<G> for Lister<'_, G> {
    const LABELS: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Payoff) {
        self.over = Some(value.scores().mover);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> Result<(), Stop> {
        self.turns_left = self.turns_left.checked_sub(1).ok_or(Stop::UNKNOWN)?;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        if self.count == self.places.end {
            self.count += 1;
            return Err(Stop::ENOUGH);
        }
        let place = self.count.min(u8::MAX.into()) as u8;
        self.count += 1;
        if self.count <= self.places.start {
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
        if needs_drop::<G::Position>() {
            self.owned += weigh(&state);
            if self.owned > self.room {
                return Err(Stop::UNKNOWN);
            }
        }

        let mix = |label: usize, &value: &usize| label.wrapping_mul(67).wrapping_add(value);
        let label = (self.loops.iter().rev().fold(rule, mix) % LABELS) as u16;
        self.children.push(Child {
            state,
            gain,
            again,
            place,
            label,
            rank: 0,
        });
        Ok(())
    }

    /// The goals that are pruned have no splits.
    fn split(&mut self, _: usize, _: Gain, _: &[G::Position]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        self.count > 0
    }
}

/// What one look at a position shows.
pub(super) enum Look {
    /// Its score, or a bound that decides the test.
    Settled(i64),
    Replies(usize),
}

/// It counts at most `most` replies. `None` if a rule fails there.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn look<G: Game>(game: &G, state: &G::Position, most: usize) -> Option<Look> {
    let mut counter = Counter::<G> {
        count: 0,
        most,
        turns: 0,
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
    small(counter.over.unwrap_or(G::Payoff::STUCK).scores().mover)
        .ok()
        .map(Look::Settled)
}

struct Counter<G: Game> {
    count: usize,
    most: usize,
    turns: usize,
    over: Option<G::Payoff>,
}

impl<G: Game> Visitor<G> for Counter<G> {
    const LABELS: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> Result<(), Stop> {
        self.turns += 1;
        if self.turns < MOST_TURNS {
            return Ok(());
        }
        self.count = self.most;
        Err(Stop::ENOUGH)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: G::Payoff) {
        self.over = Some(value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, _: usize, _: Gain, _: Step<G::Position, G::Payoff>) -> Result<(), Stop> {
        self.count += 1;
        if self.count < self.most {
            Ok(())
        } else {
            Err(Stop::ENOUGH)
        }
    }

    fn split(&mut self, _: usize, _: Gain, _: &[G::Position]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        self.count > 0
    }
}

/// The fewest moves from `root` to a position, with moves of its own, that the plain search has
/// solved on its way down. It looks no further than `most`, and at no more moves than fit `room`.
pub(crate) fn progress_of_plain<G: Game>(
    game: &G,
    root: &G::Position,
    memo: &Memo<G>,
    most: usize,
    room: usize,
) -> usize {
    let mut children = Vec::new();
    let mut state = root.clone();
    for depth in 0..most {
        let mut lister = Lister::<G>::new(&mut children, 0..BATCH, i64::MAX, room);
        let _ = game.__expand(&state, &mut lister);
        let mut open = children
            .drain(..)
            .filter(|child| matches!(look(game, &child.state, 1), Some(Look::Replies(_))));
        match open.next() {
            Some(child) if known(game, &child.state, memo).is_none() => state = child.state,
            _ => return depth,
        }
    }
    most
}
