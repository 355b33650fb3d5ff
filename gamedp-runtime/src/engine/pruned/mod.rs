//! Alpha-beta search from the rules alone, for the goals under which one player's gain is the
//! other's loss.
//!
//! It asks only whether a position is worth at least some *goal*, which the first good move
//! answers, and closes in on the value with several such tests (Plaat's MTD(f)). The table keeps
//! the bounds that each test has proven. Everything rests on trying a good move first; see
//! [`order`].
//!
//! For example, take a position whose moves yield 3, 7 and 5. The test of 0 stops at the first move,
//! and proves "at least 3". The test of 4 proves "at least 7", and the test of 8, which needs all
//! three, "at most 7".
//!
//! It looks at moves that the plain search would not, so it reports no fault of its own: it gives up.

mod bounds;
mod gave_up;
mod moves;
mod order;
mod search;

pub(super) use gave_up::GaveUp;
pub(super) use moves::progress_of_plain;
pub(super) use search::Pruned;
