//! The error that every question can return.

use std::fmt;

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An overflow (accumulated scores included), a division by zero, or a checked expression below
    /// zero.
    Arithmetic,
    /// An index or a range outside a slice, or a `worst` of no positions.
    Index,
    /// A position below zero or outside a declared range.
    Edge,
    /// Play can repeat a position, and the rules do not say `forever => draw`.
    Cycle,
    /// The work would pass the memory limit or the position limit.
    Limit,
    /// The progress callback asked to stop.
    Cancelled,
    /// The question does not apply to these rules.
    Unsupported,
    /// Two positions with one `key` end differently or have different moves. Only a debug build
    /// checks this.
    Key,
    /// A fast plan disagrees with the rules, which is a fault in gamedp. Only a debug build checks
    /// this.
    Internal,
}

/// Why a question has no answer. The text names the rule, its source line and the position.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// Whether a rule is at fault, and not the size of the question or gamedp.
    pub(crate) fn is_of_a_rule(&self) -> bool {
        use ErrorKind::{Arithmetic, Cycle, Edge, Index};
        matches!(self.kind(), Arithmetic | Index | Edge | Cycle)
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, text: String) -> Self {
        Self(Box::new((kind, text)))
    }

    /// The cause, for programs to match on.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

/// Readable, because `unwrap` and a `main` that returns `Result` print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

/// Passes over the failure of something that a question can do without, unless it was cancelled or
/// our fault.
pub(crate) fn tolerate<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    result.map(Some).or_else(|error| match error.kind() {
        ErrorKind::Cancelled | ErrorKind::Internal => Err(error),
        _ => Ok(None),
    })
}
