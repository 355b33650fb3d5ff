//! Why a command stops.

use crate::base::error::{Error, ErrorKind};
use std::io;

/// Why the program stops early.
pub enum Failure {
    /// A mistake in the flags, or a request for help.
    Flags(clap::Error),
    /// A mistake in a flag's value.
    Usage(String),
    /// A question has no answer.
    Game(Error),
    /// Input or output failed.
    Io(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Game(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The text of an error, with the flag in place of the method that it advises.
pub(super) fn in_flags(error: &Error) -> String {
    let advice = [
        ("`memory_limit`", "--memory"),
        ("raise `position_limit`", "ask about a smaller position"),
        ("`period(up_to)`", "--up-to"),
        ("`pattern(up_to)`", "--up-to"),
    ];
    advice
        .into_iter()
        .fold(error.to_string(), |text, (method, flag)| {
            if error.kind() == ErrorKind::Limit {
                text.replace(method, flag)
            } else {
                text
            }
        })
}
