//! Every engine under limits, cancellation and panics.

mod games;
mod keys;
mod recovery;
