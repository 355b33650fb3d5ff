//! An array of marks, for positions whose keys are small integers.

use crate::base::error::Error;
use crate::base::limits::refused;
use crate::goal::Value;

/// What is known about a position.
#[derive(Clone, Copy)]
pub enum Mark<V> {
    /// Nothing.
    Unknown,
    /// It is on the line of play being searched.
    Open,
    /// Its value.
    Solved(V),
}

/// A search spends its time waiting for this array, so a goal with two usual values gets two bits
/// per mark. Any other value of such a goal then reads as `Open`, and has to be kept elsewhere.
pub struct Marks<V> {
    len: usize,
    whole: Vec<Mark<V>>,
    packed: Vec<u8>,
}

impl<V> Default for Marks<V> {
    #[inline]
    fn default() -> Self {
        Self {
            len: 0,
            whole: Vec::new(),
            packed: Vec::new(),
        }
    }
}

impl<V: Value> Marks<V> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The bytes of an array of this length.
    #[inline(always)]
    pub fn bytes_for(len: usize) -> usize {
        if V::USUAL.is_some() {
            len.div_ceil(4)
        } else {
            len.saturating_mul(size_of::<Mark<V>>())
        }
    }

    pub fn extend(&mut self, len: usize) -> Result<(), Error> {
        if V::USUAL.is_some() {
            self.packed
                .try_reserve_exact(len.div_ceil(4) - self.packed.len())
                .map_err(refused)?;
            self.packed.resize(len.div_ceil(4), 0);
        } else {
            self.whole
                .try_reserve_exact(len - self.len)
                .map_err(refused)?;
            self.whole.resize(len, Mark::Unknown);
        }
        self.len = len;
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Mark<V> {
        let Some(usual) = V::USUAL else {
            return self.whole[index];
        };
        match self.packed[index / 4] >> (index % 4 * 2) & 3 {
            3 => Mark::Solved(usual[1]),
            2 => Mark::Solved(usual[0]),
            1 => Mark::Open,
            _ => Mark::Unknown,
        }
    }

    /// Returns whether [`Marks::get`] will give the mark back.
    #[inline(always)]
    pub fn set(&mut self, index: usize, mark: Mark<V>) -> bool {
        let Some(usual) = V::USUAL else {
            self.whole[index] = mark;
            return true;
        };
        let (code, exact) = match mark {
            Mark::Solved(value) if usual.contains(&value) => {
                (2 + u8::from(value == usual[1]), true)
            }
            Mark::Solved(_) => (1, false),
            Mark::Open => (1, true),
            Mark::Unknown => (0, true),
        };
        let byte = &mut self.packed[index / 4];
        let shift = index % 4 * 2;
        *byte = *byte & !(3 << shift) | code << shift;
        exact
    }
}
