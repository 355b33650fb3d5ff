//! Moves and sums, as a solver reports them.

use crate::base::outline::MoveText;
use crate::base::value::{Gain, Nimber, Outcome};
use crate::base::weigh::{BLOCK, weigh, weigh_all};
use std::fmt;
use std::hash::Hash;

/// Where a move leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target<S> {
    /// The opponent moves from this position.
    Next(S),
    /// The same player moves from this position. After `worst`, it is the adversary's pick.
    Again(S),
    /// The game ends.
    End,
    /// The opponent moves in the sum of these positions.
    Split(Vec<S>),
}

impl<S> Target<S> {
    /// Where play goes on, unless the move ends or splits the game.
    pub(crate) fn position(&self) -> Option<&S> {
        match self {
            Self::Next(next) | Self::Again(next) => Some(next),
            Self::End | Self::Split(_) => None,
        }
    }

    /// Every position that the move leaves.
    pub(crate) fn parts(&self) -> &[S] {
        match self {
            Self::Next(next) | Self::Again(next) => std::slice::from_ref(next),
            Self::End => &[],
            Self::Split(parts) => parts,
        }
    }
}

/// The value of a `for` variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arg {
    /// An integer that fits.
    Int(i64),
    /// Anything else, as `Debug` prints it.
    Text(String),
}

/// A move from a position with state type `S` and value type `V`.
///
/// It displays as its name and its `for` variables: `bowl k=1 a=3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<S, V> {
    name: &'static str,
    args: Vec<(&'static str, Arg)>,
    target: Target<S>,
    pub(crate) rule: usize,
    pub(crate) gain: Gain,
    pub(crate) value: V,
}

impl<S, V: Copy> Move<S, V> {
    pub(crate) fn new(
        rule: usize,
        text: &MoveText,
        args: &[Arg],
        target: Target<S>,
        gain: Gain,
        value: V,
    ) -> Self {
        let args = text
            .args
            .iter()
            .copied()
            .zip(args.iter().cloned())
            .collect();
        Self {
            name: text.name,
            args,
            target,
            rule,
            gain,
            value,
        }
    }

    /// The memory that a list holds for this move, with room to grow.
    pub(crate) fn bytes(&self) -> usize
    where
        S: Hash,
    {
        let texts = self.args.iter().map(|(_, arg)| {
            if let Arg::Text(text) = arg {
                BLOCK + text.len()
            } else {
                0
            }
        });
        let target = match &self.target {
            Target::Split(parts) => weigh_all(parts),
            target => target.position().map_or(0, weigh),
        };
        2 * size_of::<Self>() + size_of_val(&self.args[..]) + texts.sum::<usize>() + target
    }

    /// The move's name in the rules. A move without one goes by the text of its target.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value of the `for` variable called `name`, if there is one and it is an integer that
    /// fits.
    pub fn arg(&self, name: &str) -> Option<i64> {
        match self.args.iter().rev().find(|(known, _)| *known == name)? {
            (_, Arg::Int(value)) => Some(*value),
            (_, Arg::Text(_)) => None,
        }
    }

    /// Where the move leads.
    pub fn target(&self) -> &Target<S> {
        &self.target
    }

    /// The position that play goes on from, unless the move ends or splits the game.
    pub fn next(&self) -> Option<&S> {
        self.target.position()
    }

    /// What the mover scores with this move alone, or what it adds to a common score; 0 in a game
    /// without scores.
    pub fn gain(&self) -> i64 {
        self.gain.mover
    }

    /// What the move yields the mover under best play from there on. Under `grundy`, the nimber
    /// that it leaves. With a common score, that score.
    pub fn value(&self) -> V {
        self.value
    }
}

impl<S, V> fmt::Display for Move<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&label(
            self.name,
            self.args.iter().map(|(name, value)| (*name, value)),
        ))
    }
}

/// `bowl k=1 a=3`.
pub(crate) fn label<'a>(name: &str, args: impl Iterator<Item = (&'a str, &'a Arg)>) -> String {
    args.fold(name.to_owned(), |text, (name, value)| match value {
        Arg::Int(value) => format!("{text} {name}={value}"),
        Arg::Text(value) => format!("{text} {name}={value}"),
    })
}

/// Several positions played side by side: a turn is a move in any one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum<S> {
    pub(crate) value: Nimber,
    pub(crate) winning: Option<(usize, Move<S, Nimber>)>,
}

impl<S: Clone> Sum<S> {
    /// The XOR of the positions' Grundy values.
    pub fn value(&self) -> Nimber {
        self.value
    }

    /// A win exactly when the value is not zero.
    pub fn outcome(&self) -> Outcome {
        self.value.outcome()
    }

    /// The first position, by index, with a move that makes the sum zero, and its first such move.
    pub fn winning_move(&self) -> Option<(usize, Move<S, Nimber>)> {
        self.winning.clone()
    }
}
