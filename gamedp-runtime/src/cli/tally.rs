//! Keeping score along a line of play.

use crate::base::outline::Outline;
use crate::base::player::Player;
use crate::views::diagram::{Edge, Scores, Way};

/// Whose turn it is, and what each player has scored.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    outline: &'static Outline,
    pub mover: Player,
    scores: [i128; 2],
}

impl Tally {
    pub(super) fn new(outline: &'static Outline, mover: Player) -> Self {
        Self {
            outline,
            mover,
            scores: [0; 2],
        }
    }

    pub(super) fn score(&self, player: Player) -> i128 {
        self.scores[player as usize]
    }

    /// The score, if the players have one in common.
    pub(super) fn common(&self) -> Option<i128> {
        self.outline
            .has_common_score()
            .then(|| self.scores.iter().sum())
    }

    pub(super) fn add(&mut self, scores: Scores) {
        self.scores[self.mover as usize] += i128::from(scores.mover);
        self.scores[!self.mover as usize] += i128::from(scores.opponent);
    }

    pub(super) fn play(&mut self, edge: &Edge) {
        self.add(if edge.way == Way::End {
            edge.worth
        } else {
            edge.gain
        });
        if matches!(edge.way, Way::Next | Way::Split) && self.outline.players.len() != 1 {
            self.mover = !self.mover;
        }
    }
}
