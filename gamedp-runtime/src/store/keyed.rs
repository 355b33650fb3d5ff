//! What a table needs of a game, and what a search needs of a table.

use super::allowance::Allowance;
use crate::arith::point::Point;
use crate::base::fault::Stop;
use crate::goal::Worth;
use std::hash::Hash;

/// The types of a game.
pub trait Valued {
    /// A position.
    type State: Clone + Hash;
    /// What a position is worth.
    type Value: Worth;
}

/// A game whose positions have keys.
pub trait Keyed: Valued {
    /// What tells positions apart.
    type Key: Clone + Eq + Hash;
    /// The kind of table that suits the keys.
    type Store: Store<Key = Self::Key>;

    /// The key of `state`.
    fn key<'s>(&self, state: &'s Self::State) -> Result<std::borrow::Cow<'s, Self::Key>, Stop>;

    /// The integers that a key is made of, if it is.
    fn key_point(_key: &Self::Key) -> Option<Point> {
        None
    }

    /// The least and the greatest of those, if the rules tell. It is a hint, and a key may lie outside.
    fn key_extent(&self) -> Option<[Point; 2]> {
        None
    }

    /// Whether unequal keys give a hasher different bytes, of which neither is the start of the other.
    fn key_packs(_key: &Self::Key) -> bool {
        false
    }
}

/// A map from keys to codes. It never forgets a key.
pub trait Store: Default {
    /// Its keys.
    type Key;

    /// The code of `key`, or 0 if it has none.
    fn code<G: Keyed<Key = Self::Key>>(&self, key: &Self::Key) -> u64;

    /// Gives `key` a code other than 0.
    fn put<G: Keyed<Key = Self::Key>>(
        &mut self,
        game: &G,
        key: &Self::Key,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop>;

    /// The bytes that it has claimed.
    fn footprint(&self) -> usize;

    /// Whether some of its codes are in an array.
    fn has_array(&self) -> bool {
        false
    }
}
