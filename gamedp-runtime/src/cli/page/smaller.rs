//! Whether a game fits on the page, and finding a smaller one that does.
//!
//! All that play reaches from a position is a whole game, and it can only shrink as play goes on.
//! So a line of play ends in games that fit, and a binary search finds the first of them. None of
//! this solves a position that is too large.

use crate::base::error::{Error, tolerate};
use crate::cli::peek::targets;
use crate::engine::Engine;
use crate::rules::admit;
use crate::rules::grid::Grid;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use crate::views::reach::Extent;
use std::collections::{HashSet, VecDeque};

/// A smaller game is there to be read and played through, so it is far from filling the page.
const SMALLER: Extent = Extent {
    positions: 300,
    moves: 12_000,
    sequence: true,
};
/// A game of fewer positions shows less than a cut view of the real one.
const FEWEST_POSITIONS: usize = 8;
/// The moves of a position among which a line of play chooses.
const CHOICES: usize = 256;
/// The moves that a line may look at: a fraction of a second.
const LINE_WORK: usize = 1 << 18;
/// The most lines that are tried, each branching off the one before.
const MOST_LINES: usize = 32;
/// An integer shrinks by one part in this many at a time, so 10^18 gives a few hundred candidates.
const SHRINKAGE: i128 = 16;

impl<G: Rules> Question<'_, G> {
    /// The number of positions in a diagram of `starts`, if `extent` holds them all.
    pub(super) fn size(&self, starts: &[G::State], extent: Extent) -> Option<usize> {
        let mut seen: HashSet<G::State> = starts.iter().cloned().collect();
        for start in starts.iter().filter(|_| extent.sequence) {
            let heaps = G::Engine::heaps_up_to(start, extent.positions + 1).into_iter();
            seen.extend(heaps.filter(|heap| admit(self.game, heap).is_ok()));
        }

        let mut open: Vec<G::State> = seen.iter().cloned().collect();
        let mut moves = 0;
        while let Some(state) = open.pop() {
            let listed = self.peek(&state, extent.moves_of_one() + 1);
            moves += listed.len();
            if listed.len() > extent.moves_of_one() || moves >= extent.moves {
                return None;
            }

            open.extend(targets(listed).filter(|target| seen.insert(target.clone())));
            if seen.len() > extent.positions {
                return None;
            }
        }
        Some(seen.len())
    }

    /// `state` if its game fits [`SMALLER`], or else a position whose game does.
    pub(super) fn smaller(&mut self, state: &G::State) -> Result<Option<G::State>, Error> {
        if self.small_size(state).is_some() {
            return Ok(Some(state.clone()));
        }

        let heaps = G::Engine::heaps_up_to(state, SMALLER.positions);
        let heaps = heaps.into_iter().rev().collect();
        if let Some(heap) = self.most_alike(state, heaps)? {
            return Ok(Some(heap));
        }

        match self
            .later(state)
            .filter(|later| self.is_worth_showing(later))
        {
            Some(later) => Ok(Some(later)),
            None => self.most_alike(state, shrunk::<G>(state)),
        }
    }

    fn small_size(&self, state: &G::State) -> Option<usize> {
        self.size(std::slice::from_ref(state), SMALLER)
    }

    fn is_worth_showing(&self, state: &G::State) -> bool {
        self.small_size(state) >= Some(FEWEST_POSITIONS)
    }

    /// Of `candidates`, whose games shrink, the first that fits and has the value of `state`; or
    /// else the first that fits.
    fn most_alike(
        &mut self,
        state: &G::State,
        mut candidates: Vec<G::State>,
    ) -> Result<Option<G::State>, Error> {
        candidates.retain(|candidate| admit(self.game, candidate).is_ok());
        let too_large = candidates.partition_point(|it| self.small_size(it).is_none());
        let wanted = tolerate(self.value(state))?;

        let mut first = None;
        for candidate in &candidates[too_large..] {
            let Some(value) = tolerate(self.value(candidate))? else {
                continue;
            };
            let is_alike = Some(value) == wanted;
            if (is_alike || first.is_none()) && self.is_worth_showing(candidate) {
                first = Some(candidate.clone());
                if is_alike {
                    break;
                }
            }
        }
        Ok(first)
    }

    /// A position that play reaches from `state`, with a game that only just fits.
    fn later(&self, state: &G::State) -> Option<G::State> {
        let mut large = state.clone();
        let mut best = None;

        for _ in 0..MOST_LINES {
            let line = self.end_of_line(large)?;
            let too_large = line.partition_point(|it| self.small_size(it).is_none());
            let last = &line[too_large.saturating_sub(1)];

            // The line may have left by a short cut, past games that are still too large.
            let mut other = None;
            for target in targets(self.peek(last, CHOICES)) {
                match self.small_size(&target) {
                    Some(size) if best.as_ref().is_some_and(|(most, _)| size <= *most) => {}
                    Some(size) => best = Some((size, target)),
                    None => other = other.or(Some(target)),
                }
            }

            let is_ample = |(size, _): &(usize, G::State)| *size >= SMALLER.positions / 4;
            match other.filter(|_| !best.as_ref().is_some_and(is_ample)) {
                Some(other) => large = other,
                None => break,
            }
        }
        best.map(|(_, state)| state)
    }

    /// The last positions of a line of play from `state`, unless it is too long. It uses the
    /// entries of `moves` in turn, so that all the variables shrink together.
    fn end_of_line(&self, mut state: G::State) -> Option<Vec<G::State>> {
        let mut line = VecDeque::new();
        let mut seen = HashSet::new();
        let mut work = 0;

        for turn in (0..G::OUTLINE.moves.len()).cycle() {
            let mut moves = self.peek(&state, CHOICES);
            work += moves.len();
            if work > LINE_WORK {
                return None;
            }

            if G::OUTLINE.forever {
                seen.insert(state.clone());
            }
            if line.len() > SMALLER.positions {
                line.pop_front();
            }
            line.push_back(state);

            moves.sort_by_key(|glimpse| glimpse.rule != turn);
            match targets(moves).find(|target| !seen.contains(target) && !self.is_over(target)) {
                Some(next) => state = next,
                None => break,
            }
        }
        Some(line.into())
    }
}

/// `state` with its integers ever smaller, for a game whose lines are too long to follow.
fn shrunk<G: Rules>(state: &G::State) -> Vec<G::State> {
    let Some(grid) = Grid::<G>::new() else {
        return Vec::new();
    };
    let is_integer = |&index: &usize| grid.limits(index) != (0, 1);
    let integers: Vec<usize> = (0..G::OUTLINE.variables.len()).filter(is_integer).collect();

    let mut numbers = grid.numbers(state);
    let mut states = Vec::new();
    while integers.iter().any(|&index| numbers[index] != 0) {
        for &index in &integers {
            numbers[index] -= numbers[index] / SHRINKAGE + numbers[index].signum();
        }
        states.extend(grid.state(&numbers));
    }
    states
}
