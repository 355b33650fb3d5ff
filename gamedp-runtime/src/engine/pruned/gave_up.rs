//! The ways in which the pruned search stops for good.

use crate::base::error::{Error, ErrorKind};

/// Why the search has no answer, and will have none.
pub(crate) enum GaveUp {
    /// A rule failed, play repeated a position, a score is too large, or a limit is reached.
    Unfit,
    /// Cancellation, or a key that merges unlike positions.
    Failed(Box<Error>),
}

impl From<Error> for GaveUp {
    #[cold]
    fn from(error: Error) -> Self {
        if error.kind() == ErrorKind::Limit {
            Self::Unfit
        } else {
            Self::Failed(Box::new(error))
        }
    }
}
