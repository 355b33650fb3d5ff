//! What the tables of the two goals have in common.

use super::form::{Form, Phase};
use super::proof::{Cycle, Hypotheses};
use crate::base::error::Error;
use crate::base::limits::Meter;
use crate::base::value::Value;

/// A run of heaps to fill, which stops before `end`.
pub struct Batch<'a> {
    pub(super) form: &'a Form,
    pub(super) phase: &'a Phase,
    pub(super) end: usize,
}

impl Batch<'_> {
    /// A fill returns after about this many steps, each the time of one read of the table.
    /// That is about a millisecond, so progress and cancellation stay prompt.
    pub(super) const STEPS: u64 = 1 << 20;
}

/// The values of the heaps from 0 up.
pub trait Sequence: Default {
    /// The goal's value type.
    type Value: Value;
    /// Whether that is a nimber. Otherwise it is an outcome.
    const ARE_NIMBERS: bool;

    /// How many heaps are filled.
    fn len(&self) -> usize;

    /// The value of a filled heap, as a number.
    fn code(&self, heap: usize) -> u32;

    /// The value that a number stands for.
    fn value(code: u32) -> Self::Value;

    /// The memory that it holds.
    // Library only.
    fn bytes(&self) -> usize;

    /// The least memory that `len` heaps need.
    fn bytes_for(&self, form: &Form, len: u128) -> u128;

    /// Makes room for `len` heaps.
    fn reserve(&mut self, form: &Form, len: usize) -> Result<(), Error>;

    /// Fills some of a batch. Returns the steps that it took.
    fn fill(&mut self, batch: Batch<'_>, meter: &mut Meter<'_>) -> Result<u64, Error>;

    /// The period that the filled heaps prove.
    fn repeating(&self, hypotheses: &Hypotheses) -> Option<Cycle> {
        hypotheses.proven_by(self.len(), |heap| self.code(heap))
    }
}
