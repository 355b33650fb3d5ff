//! The positions at which a solver may run the user's functions.

use crate::game::State;
use std::cell::RefCell;
use std::collections::HashSet;

thread_local! {
    /// `None` allows all.
    static REACHABLE: RefCell<Option<HashSet<State>>> = const { RefCell::new(None) };
}

pub fn allow(positions: Option<HashSet<State>>) {
    REACHABLE.set(positions);
}

/// What a user's function does that is defined only where play goes.
///
/// # Panics
/// If no question under way leads to `state`.
pub fn assert_reachable(state: State) {
    let allowed = REACHABLE.with_borrow(|all| all.as_ref().is_none_or(|all| all.contains(&state)));
    assert!(
        allowed,
        "a function of the user's ran at {state:?}, which play does not reach"
    );
}
