//! How the value of a move follows from its gain and from the value of its target.

use crate::base::fault::Stop;
use crate::base::value::{Gain, Value};

/// The value of a position under one goal. `None` always means overflow.
pub trait Worth: Value {
    /// The value of a position with no moves, unless the rules say otherwise.
    const STUCK: Self;
    /// A value that beats none.
    const WORST: Self;
    /// The value of a split with no parts, where that has one.
    const NO_PARTS: Option<Self> = None;

    /// What a move yields when the opponent then faces `next`.
    fn pass(gain: Gain, next: Self) -> Option<Self>;

    /// What a move yields when the mover then faces `next`.
    fn keep(gain: Gain, next: Self) -> Option<Self>;

    /// Whether the mover strictly prefers it to `other`.
    fn beats(self, other: Self) -> bool;

    /// Whether no other move could be preferred.
    #[inline]
    fn is_unbeatable(self) -> bool {
        false
    }

    /// The value of two parts of one move: those of a `split` under `grundy`, or of a `worst`.
    #[inline]
    #[must_use]
    fn beside(self, _other: Self) -> Self {
        self
    }
}

/// What a move with this gain yields when the opponent then faces `next`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn minus<V: Worth>(gain: V, next: V) -> Result<V, Stop> {
    V::pass(gain.scores(), next).ok_or_else(Stop::score_overflow)
}

/// What it yields when the mover then faces `next`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn plus<V: Worth>(gain: V, next: V) -> Result<V, Stop> {
    V::keep(gain.scores(), next).ok_or_else(Stop::score_overflow)
}

/// Where a move that is not a split leads.
pub enum Step<S, V> {
    /// The opponent moves from here.
    Next(S),
    /// The mover moves again from here.
    Again(S),
    /// The game ends, worth this to the mover.
    End(V),
}

impl<S, V: Worth> Step<S, V> {
    /// What the move with this step yields, given the values of positions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn worth(&self, gain: Gain, value: impl FnOnce(&S) -> Result<V, Stop>) -> Result<V, Stop> {
        let worth = match self {
            Self::Next(state) | Self::Again(state) => {
                let next = value(state)?;
                if matches!(self, Self::Next(_)) {
                    V::pass(gain, next)
                } else {
                    V::keep(gain, next)
                }
            }
            Self::End(value) => V::keep(gain, *value),
        };
        worth.ok_or_else(Stop::score_overflow)
    }
}

/// What a move to a `split` or a `worst` of `parts` yields, given the values of positions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn split_worth<S, V: Worth>(
    gain: Gain,
    parts: &[S],
    mut value: impl FnMut(&S) -> Result<V, Stop>,
) -> Result<V, Stop> {
    let mut whole = V::NO_PARTS;
    for part in parts {
        let part = value(part)?;
        whole = Some(whole.map_or(part, |whole| whole.beside(part)));
    }
    V::keep(gain, whole.ok_or_else(Stop::no_choice)?).ok_or_else(Stop::score_overflow)
}
