//! Why a search for a pattern may fail.

use crate::base::error::Error;

/// Why no pattern could be looked for.
pub enum NoPattern {
    /// No theorem applies, for this reason.
    Unsupported(String),
    /// A rule failed, or the work passed a limit or was cancelled.
    Failed(Error),
}

impl NoPattern {
    pub(crate) fn because(why: impl Into<String>) -> Self {
        Self::Unsupported(why.into())
    }
}

impl From<Error> for NoPattern {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
