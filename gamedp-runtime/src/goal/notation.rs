//! What a view asks of a goal. It is plain data, so that a view is compiled once for all games.

use crate::base::value::{Gain, Outcome};

/// A goal's words and arithmetic, on values as [`Value::scores`](crate::base::value::Value::scores)
/// gives them.
#[derive(Debug)]
pub struct Notation {
    /// Its name in the `goal` clause.
    pub name: &'static str,
    /// The heading of a position's value.
    pub title: &'static str,
    /// What combines the moves in the recurrence: `any`, `max` or `mex`.
    pub operator: &'static str,
    /// Whether moves score.
    pub has_gains: bool,
    /// Whether values are nimbers: positions add by XOR, moves combine by mex, and nothing can be
    /// discounted.
    pub impartial: bool,
    /// Whether play may go on for ever, so that a faster win is a better one.
    pub may_repeat: bool,
    /// The names of the parts of a value, as the columns of a table.
    pub columns: &'static [&'static str],
    /// Whether those parts are the scores, in order. Otherwise there is one, the text of the value.
    pub numeric: bool,
    /// The rule for changing turns: row `i` has the factors of the next position's two scores in
    /// score `i` of the move.
    pub turn: [[i8; 2]; 2],
    /// `show` for the page's scripts, which fill in `{mover}`, `{opponent}` and `{outcome}`.
    pub pattern: &'static str,
    /// A value as its own type displays it.
    pub show: fn(Gain) -> String,
    /// Who wins from a position with this value.
    pub outcome: fn(Gain) -> Outcome,
    /// [`Worth::pass`](super::Worth::pass) in symbols, from the texts of a gain and of a value.
    pub passed: fn(&str, &str) -> String,
}

impl Notation {
    pub(crate) fn show(&self, value: Gain) -> String {
        (self.show)(value)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn outcome(&self, value: Gain) -> Outcome {
        (self.outcome)(value)
    }

    /// A gain as the rules would write it.
    pub(crate) fn show_gain(&self, gain: Gain) -> String {
        if gain.opponent == 0 {
            gain.mover.to_string()
        } else {
            self.show(gain)
        }
    }

    /// [`Goal::keep`](super::Goal::keep) in symbols, from the texts of a gain and of a value.
    pub(crate) fn kept(&self, gain: &str, next: &str) -> String {
        format!("{gain} + {}", operand(next))
    }
}

/// `text` as the right side of `+` or `-`.
pub(super) fn operand(text: &str) -> String {
    if text.starts_with('-') {
        format!("({text})")
    } else {
        text.to_owned()
    }
}
