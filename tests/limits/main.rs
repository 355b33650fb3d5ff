//! Every engine under limits, cancellation and panics.

#[cfg(debug_assertions)]
mod audit;
mod games;
mod keys;
mod recovery;
mod sizes;
mod sparse;
mod stack;
