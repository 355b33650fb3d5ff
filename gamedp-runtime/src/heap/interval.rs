//! The closed form for a game that may take any amount from `least` to `most`.

use super::choice::Slope;
use super::form::{ALWAYS, Fixed, Form};
use super::outcomes::WIN;

/// An offset of a [`Slope`] this large has been clamped.
const CLAMPED: i64 = 1 << 62;
/// The most that a take with no bound counts as. No heap is that large.
const NO_BOUND: i128 = 1 << 70;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    Grundy,
    Normal,
    Misere,
}

pub(super) struct Interval {
    least: i128,
    most: i128,
    play: Play,
}

impl Interval {
    /// `None` unless every heap has just the takes of one interval that fit, and only a heap with
    /// no move ends the game.
    pub(super) fn of(form: &Form, is_grundy: bool) -> Option<Self> {
        let mut takes = takes(form)?;
        takes.sort_unstable();
        let least = takes.first()?.0;
        let most = takes.iter().try_fold(least, |most, &(first, last)| {
            (first <= most + 1).then_some(most.max(last))
        })?;

        let ends_early = form.fixed.iter().any(|fixed| match fixed.rule {
            Fixed::Over(_) => i128::from(fixed.last) >= least,
            Fixed::Stuck(_) => false,
            Fixed::End(_) => true,
        });
        if ends_early || !form.cuts.is_empty() {
            return None;
        }

        let play = match ending(form, least) {
            _ if is_grundy => Play::Grundy,
            Some(0) => Play::Normal,
            Some(WIN) => Play::Misere,
            _ => return None,
        };
        Some(Self { least, most, play })
    }

    /// The most that a move takes.
    pub(super) fn reach(&self) -> i128 {
        self.most
    }

    /// The preperiod, the period and the step.
    pub(super) fn repetition(&self) -> (i128, i128, i64) {
        match self.play {
            _ if self.most < NO_BOUND => (0, self.least + self.most, 0),
            Play::Grundy => (0, self.least, 1),
            Play::Normal => (self.least, 1, 0),
            Play::Misere => (2 * self.least, 1, 0),
        }
    }

    /// The value of a heap, as a table codes it.
    pub(super) fn code_of(&self, heap: i128) -> i128 {
        let block = heap % (self.least + self.most) / self.least;
        match self.play {
            Play::Grundy => block,
            play if block == i128::from(play == Play::Misere) => 0,
            _ => WIN.into(),
        }
    }

    /// The heaps near `ends` at which a run of the nimber `value` starts or stops, or a run of any outcome.
    pub(super) fn borders(&self, value: i128, ends: [i128; 2]) -> Vec<i128> {
        let period = self.least + self.most;
        let blocks = if self.play == Play::Grundy {
            value..value + 2
        } else {
            0..3
        };
        let mut borders = Vec::new();
        for start in blocks.map(|block| block.saturating_mul(self.least).min(period)) {
            for turn in ends
                .iter()
                .flat_map(|end| end / period - 1..=end / period + 1)
            {
                borders.extend(turn * period + start - 1..=turn * period + start);
            }
        }
        borders
    }
}

/// The least and the greatest take of each rule, if each passes the turn and applies wherever it fits.
fn takes(form: &Form) -> Option<Vec<(i128, i128)>> {
    let mut takes = Vec::new();
    for take in &form.takes {
        let amount = take.rule.amount;
        (take.first <= amount && take.last == ALWAYS && !take.rule.again).then_some(())?;
        takes.push((amount.into(), amount.into()));
    }

    let taken = |edge: &Slope| {
        let is_take = edge.slope == 1 && edge.divisor == 1 && edge.offset.abs() < CLAMPED;
        is_take.then_some(-i128::from(edge.offset))
    };
    for span in &form.spans {
        let mut least = 1;
        for high in &span.rule.highs {
            least = least.max(taken(high)?);
        }
        let mut most = NO_BOUND;
        for low in span
            .rule
            .lows
            .iter()
            .filter(|low| low.slope != 0 || low.offset > 0)
        {
            most = most.min(taken(low)?);
        }
        (i128::from(span.first) <= least && span.last == ALWAYS && !span.rule.again)
            .then_some(())?;
        takes.push((least, most));
    }
    Some(takes)
}

/// The value of the heaps below `least`, if they all have the same.
fn ending(form: &Form, least: i128) -> Option<u8> {
    let mut value = None;
    let mut heap = 0;
    while i128::from(heap) < least {
        let phase = form.phase(heap);
        let here = phase.over.unwrap_or(phase.stuck);
        (*value.get_or_insert(here) == here).then_some(())?;
        heap = phase.end;
    }
    value
}
