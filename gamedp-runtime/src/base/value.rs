//! The value types of the goals. The fourth, a margin, is a plain `i64`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;
use std::ops::{BitXor, BitXorAssign, Not};

/// What a move scores. Goals without scores ignore it, and a margin reads only the mover's part.
pub type Gain = Totals;

/// The gain of a move that scores nothing.
pub const NO_GAIN: Gain = Gain {
    mover: 0,
    opponent: 0,
};

/// A type that the value of a position can have. Several goals may share one.
pub trait Value: Copy + Eq + Hash + fmt::Debug + fmt::Display + Send + Sync + 'static {
    /// The only two values that most games have, where there are such.
    const USUAL: Option<[Self; 2]> = None;

    /// The value with these scores for the two players. An outcome is the sign of the mover's, and
    /// a nimber its size.
    fn scored(scores: Gain) -> Self;

    /// The inverse of [`Value::scored`].
    fn scores(self) -> Gain;
}

/// The [scores](Value::scores) of a value that a pattern gives, which may be too large for its type.
pub type Wide = [i128; 2];

pub(crate) fn widened(value: impl Value) -> Wide {
    let scores = value.scores();
    [scores.mover.into(), scores.opponent.into()]
}

/// The value with these scores, if its type holds them.
pub(crate) fn narrowed<V: Value>(wide: Wide) -> Option<V> {
    let value = V::scored(Gain {
        mover: wide[0] as i64,
        opponent: wide[1] as i64,
    });
    (widened(value) == wide).then_some(value)
}

/// How a game ends under best play, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Outcome {
    /// The opponent can force a win.
    Lose = -1,
    /// Neither player can force a win.
    Draw = 0,
    /// The player about to move can force a win.
    Win = 1,
}

/// `Greater` wins, `Equal` draws and `Less` loses.
impl From<Ordering> for Outcome {
    #[inline]
    fn from(sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::Lose,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

/// `true` wins and `false` loses.
impl From<bool> for Outcome {
    #[inline]
    fn from(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Lose }
    }
}

/// The opponent's view.
impl Not for Outcome {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Lose => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Lose,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lose => "lose",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What each player scores from a position to the end of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    /// The score of the player about to move.
    pub mover: i64,
    /// The score of the other player.
    pub opponent: i64,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.mover, self.opponent))
    }
}

/// A Grundy value: the size of the Nim heap that a position equals. `^` gives the value of a sum of
/// games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub u32);

impl Nimber {
    /// Only zero loses.
    #[inline]
    pub(crate) fn outcome(self) -> Outcome {
        if self.0 == 0 {
            Outcome::Lose
        } else {
            Outcome::Win
        }
    }
}

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}

impl Value for Outcome {
    const USUAL: Option<[Self; 2]> = Some([Self::Lose, Self::Win]);

    #[inline]
    fn scored(scores: Gain) -> Self {
        Self::from(scores.mover.cmp(&0))
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self as i64,
            opponent: 0,
        }
    }
}

// Only with scores.
impl Value for i64 {
    #[inline]
    fn scored(scores: Gain) -> Self {
        scores.mover
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self,
            opponent: 0,
        }
    }
}

impl Value for Totals {
    #[inline]
    fn scored(scores: Gain) -> Self {
        scores
    }

    #[inline]
    fn scores(self) -> Gain {
        self
    }
}

impl Value for Nimber {
    #[inline]
    fn scored(scores: Gain) -> Self {
        Self(scores.mover as u32)
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self.0.into(),
            opponent: 0,
        }
    }
}
