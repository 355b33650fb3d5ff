//! A search of the rules as written, in the fewest lines. It stands behind a faster method: in the audit, and in an
//! expanded file whose game has a table, where the code of the reference would be an eighth of what a judge allows.
//!
//! It recurses to a fixed depth. The position there becomes the next waypoint, and once that has a value, the way to
//! it is retraced from the waypoint before.

use crate::base::fault::Stop;
use crate::store::mixer::Mixer;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash};

/// Gives the value of a position that a move leads to.
pub type ValueOf<'a, S, V> = &'a mut dyn FnMut(&S) -> Result<V, Stop>;

/// Where it keeps the values that it has found.
pub trait Findings<S, V> {
    fn recall(&self, state: &S) -> Option<V>;
    fn note(&mut self, state: &S, value: V) -> Result<(), Stop>;
}

pub type ByHash<S, V> = HashMap<S, V, BuildHasherDefault<Mixer>>;

impl<S: Clone + Eq + Hash, V: Copy> Findings<S, V> for ByHash<S, V> {
    fn recall(&self, state: &S) -> Option<V> {
        self.get(state).copied()
    }

    fn note(&mut self, state: &S, value: V) -> Result<(), Stop> {
        self.try_reserve(1).map_err(|_| Stop::out_of_room())?;
        self.insert(state.clone(), value);
        Ok(())
    }
}

/// What it has found, and what it may still spend: a step for a new position, and `each_move` for a move.
#[derive(Default)]
pub struct Retrace<F> {
    pub(crate) values: F,
    pub(crate) steps: u64,
    pub(crate) each_move: u64,
}

impl<F> Retrace<F> {
    /// The value that `rules` give `root`, with `depth` calls of them on the stack at most. It fails with
    /// [`Stop::SPENT`] once the steps are used up.
    pub(crate) fn value_by<S: Clone + Eq, V: Copy>(
        &mut self,
        rules: &impl Fn(&S, ValueOf<'_, S, V>) -> Result<V, Stop>,
        root: &S,
        depth: u32,
    ) -> Result<V, Stop>
    where
        F: Findings<S, V>,
    {
        let (mut line, mut waypoint) = (vec![root.clone()], None);
        loop {
            let found = self.descend(rules, &line[line.len() - 1], depth, &mut waypoint);
            match waypoint.take() {
                // Play that repeats has waypoints that do (Floyd's method).
                Some(next) if next == line[line.len() / 2] => return Err(Stop::REPEATS),
                Some(next) => line.push(next),
                None if line.len() == 1 || found.is_err() => return found,
                None => drop(line.pop()),
            }
        }
    }

    fn descend<S: Clone, V: Copy>(
        &mut self,
        rules: &impl Fn(&S, ValueOf<'_, S, V>) -> Result<V, Stop>,
        state: &S,
        depth: u32,
        waypoint: &mut Option<S>,
    ) -> Result<V, Stop>
    where
        F: Findings<S, V>,
    {
        let known = self.values.recall(state);
        let steps = self.each_move + u64::from(known.is_none());
        self.steps = self.steps.checked_sub(steps).ok_or(Stop::SPENT)?;
        if let Some(value) = known {
            return Ok(value);
        } else if depth == 0 {
            *waypoint = Some(state.clone());
            return Err(Stop::TOO_DEEP);
        }
        let value = rules(state, &mut |next| {
            self.descend(rules, next, depth - 1, waypoint)
        })?;
        self.values.note(state, value).map(|()| value)
    }
}

#[cfg(test)]
mod tests {
    use super::{ByHash, Retrace, Stop, ValueOf};

    fn run(
        rules: impl Fn(&u32, ValueOf<'_, u32, u64>) -> Result<u64, Stop>,
        root: u32,
        depth: u32,
        steps: u64,
    ) -> Result<u64, Stop> {
        Retrace::<ByHash<u32, u64>> {
            steps,
            ..Retrace::default()
        }
        .value_by(&rules, &root, depth)
    }

    #[test]
    fn a_line_of_any_length_fits_the_stack() {
        for depth in [1, 2, 7, 64] {
            let sum = run(
                |&n, value| {
                    if n < 2 {
                        Ok(0)
                    } else {
                        Ok(value(&(n - 1))?.max(value(&(n - 2))?) + 1)
                    }
                },
                100_000,
                depth,
                u64::MAX,
            );
            assert_eq!(sum.ok(), Some(99_999));
        }
    }

    #[test]
    fn a_cycle_of_any_length_is_found() {
        for (depth, length) in (1..9).flat_map(|depth| (1..40).map(move |length| (depth, length))) {
            let found = run(
                |&n, value| value(&if n >= length { n - 1 } else { (n + 1) % length }),
                100,
                depth,
                1 << 20,
            );
            assert!(found.err() == Some(Stop::REPEATS), "{depth} {length}");
        }
    }

    #[test]
    fn it_stops_when_the_steps_are_spent() {
        assert!(run(|&n, value| value(&(n + 1)), 0, 8, 1000).err() == Some(Stop::SPENT));
    }
}
