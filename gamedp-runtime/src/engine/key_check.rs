//! A debug build's check that positions with one key are alike.

use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::weigh::{weigh_hashed, weigh_listed};
use crate::goal::{Gain, Step, Worth};
use crate::rules::{Game, Visitor};
use crate::store::allowance::Allowance;
use crate::store::hashed::Hashed;
use crate::store::mixer::hash_of as hash;
use std::collections::BTreeSet;

/// The most keys that are watched, the most pairs of positions that are compared, and the most
/// moves of one of them. A wrong key nearly always shows early, and a debug build has to stay
/// usable.
const MOST: usize = 1 << 12;

/// The first position that was seen with each key.
pub(super) struct KeyCheck<G: Game> {
    keys: Hashed<G::Key>,
    first: Vec<G::Position>,
    /// The hashes of the positions that have passed, in order.
    passed: Vec<u64>,
    /// The bytes of the keys and the positions.
    owned: usize,
}

impl<G: Game> Default for KeyCheck<G> {
    #[inline]
    fn default() -> Self {
        Self {
            keys: Hashed::default(),
            first: Vec::new(),
            passed: Vec::new(),
            owned: 0,
        }
    }
}

impl<G: Game> KeyCheck<G> {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        if G::CHECKED_KEY.is_some() {
            self.owned + 16 * self.passed.len()
        } else {
            0
        }
    }

    /// Compares `state` with the first position that had its key. It keeps to a small share of the memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn see(
        &mut self,
        game: &G,
        state: &G::Position,
        limits: &dyn Allowance,
    ) -> Result<(), Error> {
        // A constant, so that a game with no key does not compile the comparison.
        if const { G::CHECKED_KEY.is_some() } {
            match G::CHECKED_KEY {
                Some(site) if self.passed.len() < MOST => self.compare(game, state, limits, site),
                _ => Ok(()),
            }
        } else {
            Ok(())
        }
    }

    /// Apart from [`KeyCheck::compare`], whose frame then holds no copy of a position.
    fn remember(&mut self, key: &G::Key, state: &G::Position, limits: &dyn Allowance) {
        let bytes = weigh_hashed(key) + weigh_listed(state);
        if self.first.len() < MOST
            && self.bytes() + bytes < limits.unclaimed() / 16
            && self.first.try_reserve(1).is_ok()
            && self.keys.append(key, 1, &()).is_ok()
        {
            self.owned += bytes;
            self.first.push(state.clone());
        }
    }

    #[inline(never)]
    fn compare(
        &mut self,
        game: &G,
        state: &G::Position,
        limits: &dyn Allowance,
        site: usize,
    ) -> Result<(), Error> {
        let Ok(key) = &game.__key(state) else {
            return Ok(());
        };
        let key: &G::Key = key;
        let Some(first) = self.keys.place_of(key).map(|place| &self.first[place]) else {
            self.remember(key, state, limits);
            return Ok(());
        };
        let (state_hash, room) = (hash(state), limits.unclaimed());
        let Some(place) = self
            .passed
            .binary_search(&state_hash)
            .err()
            .filter(|_| first != state)
        else {
            return Ok(());
        };

        let difference = match (
            Profile::of(game, first, room / 16),
            Profile::of(game, state, room / 16),
        ) {
            (Some(a), Some(b)) if a.ending() != b.ending() => match (a.ending(), b.ending()) {
                (Some(a), Some(b)) => Some(format!(
                    "the game ends at one with {a} and at the other with {b}"
                )),
                _ => Some("the game ends at only one of them".to_owned()),
            },
            (Some(a), Some(b)) if a.moves != b.moves => {
                Some("their moves differ in the keys that they reach, or in their gains".to_owned())
            }
            _ => None,
        };
        let Some(difference) = difference else {
            self.passed.insert(place, state_hash);
            return Ok(());
        };
        let (text, line) = G::OUTLINE.sites[site];
        let position = G::OUTLINE.position(state);
        let place = G::OUTLINE.place(line);
        let first = G::OUTLINE.brief(first);
        let fix =
            "add what tells them apart to the key, or use one solver for each opening position";
        Err(Error::new(
            ErrorKind::Key,
            format!(
                "`{text}` ({place}) at position {position}: {first} has the same key, \
                 but {difference}; {fix}"
            ),
        ))
    }
}

/// How a position ends, or the hashes of its moves.
struct Profile<'a, G: Game> {
    game: &'a G,
    over: Option<G::Payoff>,
    moves: BTreeSet<u64>,
    seen: usize,
    room: usize,
}

impl<'a, G: Game> Profile<'a, G> {
    /// `None` where a rule fails or the moves are too many.
    fn of(game: &'a G, state: &G::Position, room: usize) -> Option<Self> {
        let mut profile = Self {
            game,
            over: None,
            moves: BTreeSet::new(),
            seen: 0,
            room,
        };
        game.__expand(state, &mut profile).ok().map(|()| profile)
    }

    fn ending(&self) -> Option<G::Payoff> {
        self.over
            .or(self.moves.is_empty().then_some(G::Payoff::STUCK))
    }

    fn key(&self, state: &G::Position) -> Result<u64, Stop> {
        match self.game.__key(state) {
            Ok(ref key) => Ok(hash(&**key)),
            Err(stop) => Err(stop),
        }
    }

    fn add(&mut self, move_hash: u64) -> Result<(), Stop> {
        self.moves.insert(move_hash);
        self.seen += 1;
        if self.seen > MOST {
            Err(Stop::ENOUGH)
        } else {
            Ok(())
        }
    }
}

impl<G: Game> Visitor<G> for Profile<'_, G> {
    fn over(&mut self, value: G::Payoff) {
        self.over = Some(value);
    }

    fn step(
        &mut self,
        _: usize,
        gain: Gain,
        step: Step<G::Position, G::Payoff>,
    ) -> Result<(), Stop> {
        let move_hash = match &step {
            Step::Next(state) if gain == crate::goal::NO_GAIN => {
                return self.split(0, gain, std::slice::from_ref(state));
            }
            Step::Next(state) => hash(&(0, gain, self.key(state)?)),
            Step::Again(state) => hash(&(1, gain, self.key(state)?)),
            Step::End(value) => hash(&(2, G::Payoff::keep(gain, *value))),
        };
        self.add(move_hash)
    }

    fn split(&mut self, _: usize, gain: Gain, parts: &[G::Position]) -> Result<(), Stop> {
        // The order of the parts does not matter, nor to an adversary how often one is listed.
        let mut keys = parts
            .iter()
            .map(|part| self.key(part))
            .collect::<Result<Vec<u64>, Stop>>()?;
        keys.sort_unstable();
        if G::OUTLINE.has_common_score() {
            keys.dedup();
        }
        self.add(hash(&(3, gain, keys)))
    }

    fn room(&self) -> usize {
        self.room
    }

    fn moved(&self) -> bool {
        self.seen > 0
    }
}
