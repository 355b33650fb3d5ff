//! The positions of a view, each with a number.

use crate::base::error::Error;
use crate::base::limits::refused;
use crate::store::hashed::Hashed;
use std::hash::Hash;

/// Positions are numbered from 0, in the order of insertion.
pub(super) struct Index<S>(Hashed<S>);

impl<S: Clone + Eq + Hash> Index<S> {
    pub(super) fn of(states: &[S]) -> Result<Self, Error> {
        let mut index = Self(Hashed::default());
        for state in states {
            index.insert(state)?;
        }
        Ok(index)
    }

    pub(super) fn find(&self, state: &S) -> Option<usize> {
        self.0.place_of(state)
    }

    /// The number of `state`, which is the next one if it is new.
    pub(super) fn insert(&mut self, state: &S) -> Result<usize, Error> {
        if let Some(number) = self.find(state) {
            return Ok(number);
        }
        self.0.append(state, 1, &()).map_err(refused)?;
        Ok(self.0.entries.len() - 1)
    }
}
