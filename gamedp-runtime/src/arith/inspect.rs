//! What the solver reads from a `for` variable, as far as its type allows.

use super::int::{Int, Operand};
use super::probe::Probe;
use crate::base::moves::Arg;
use crate::base::outline::brief;
use std::fmt::Debug;

impl<T: Operand> Probe<'_, T> {
    /// The integer as an array index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn slot(self) -> Option<usize> {
        usize::try_from(self.0.int().wide()?).ok()
    }

    /// The integer as the variable of a move.
    #[inline]
    #[must_use]
    pub fn arg(self) -> Arg {
        let int = self.0.int();
        int.wide()
            .and_then(|value| i64::try_from(value).ok())
            .map_or_else(|| Arg::Text(int.to_string()), Arg::Int)
    }
}

/// [`Probe`] of a type that is no integer.
pub trait NotIndexed: Sized {
    /// No index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(self) -> Option<usize> {
        None
    }
}

impl<T> NotIndexed for Probe<'_, T> {}

/// [`Probe`] of a printable type.
pub trait DebugArg {
    /// Its `Debug` text.
    fn arg(self) -> Arg;
}

impl<T: Debug> DebugArg for Probe<'_, T> {
    fn arg(self) -> Arg {
        Arg::Text(brief(self.0))
    }
}

/// [`Probe`] of any other type.
pub trait OpaqueArg {
    /// A placeholder.
    fn arg(&self) -> Arg {
        Arg::Text("_".to_owned())
    }
}

impl<T> OpaqueArg for Probe<'_, T> {}
