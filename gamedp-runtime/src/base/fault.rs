//! What goes wrong inside a rule, and how it becomes an [`Error`] once the position is known.

use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use crate::rules::Rules;

/// The index of an expression in [`Outline::sites`].
pub type Site = usize;

/// Why the rules stopped before their last move: a fault in them, or the visitor's own reason.
pub struct Stop(Option<Box<Fault>>);

struct Fault {
    site: Site,
    cause: Cause,
}

pub(crate) enum Cause {
    Arithmetic(String),
    Index(String),
    Limit(String),
    Beyond(Beyond),
}

/// A position on the far side of an edge.
#[derive(Clone, Copy, Debug)]
pub struct Beyond {
    pub(crate) variable: usize,
    pub(crate) value: Option<i128>,
    pub(crate) below_zero: bool,
}

impl Beyond {
    pub(crate) fn describe(&self, outline: &Outline) -> String {
        let variable = &outline.variables[self.variable];
        let value = self
            .value
            .map_or_else(String::new, |value| format!(" = {value}"));
        if self.below_zero {
            format!("`{}`{value} is below zero", variable.name)
        } else {
            format!(
                "`{}`{value} is outside its range `{}`",
                variable.name, variable.range
            )
        }
    }
}

impl Stop {
    /// The visitor has its answer, or keeps the reason itself.
    pub const QUIET: Self = Self(None);

    #[cold]
    #[inline(never)]
    pub(crate) fn fault(site: Site, cause: Cause) -> Self {
        Self(Some(Box::new(Fault { site, cause })))
    }

    /// A target beyond an edge, in a move without `try`.
    #[cold]
    #[must_use]
    pub fn beyond(beyond: Beyond, site: Site) -> Self {
        Self::fault(site, Cause::Beyond(beyond))
    }

    #[cold]
    pub(crate) fn score_overflow(site: Site) -> Self {
        let text = "the score accumulated by this move overflows `i64`; scale the gains down";
        Self::fault(site, Cause::Arithmetic(text.to_owned()))
    }

    #[inline(always)]
    pub(crate) fn is_quiet(&self) -> bool {
        self.0.is_none()
    }

    /// The error for a fault met at `state`; `None` for a quiet stop.
    #[cold]
    pub(crate) fn at<G: Rules>(self, state: Option<&G::State>) -> Option<Error> {
        let fault = self.0?;
        Some(fault.report(G::OUTLINE, state.map(|state| G::OUTLINE.position(state))))
    }

    /// The error for a stop where no visitor takes part, so that it can only be a fault.
    #[cold]
    pub(crate) fn into_error<G: Rules>(self, state: Option<&G::State>) -> Error {
        self.at::<G>(state).unwrap_or_else(|| {
            Error::new(ErrorKind::Cancelled, "the rules stopped early".to_owned())
        })
    }
}

impl Fault {
    fn report(self, outline: &Outline, position: Option<String>) -> Error {
        let (text, line) = outline.sites[self.site];
        let (kind, cause) = match self.cause {
            Cause::Arithmetic(cause) => (ErrorKind::Arithmetic, cause),
            Cause::Limit(cause) => (ErrorKind::Limit, cause),
            Cause::Index(cause) => (ErrorKind::Index, cause),
            Cause::Beyond(beyond) => {
                let cause = beyond.describe(outline);
                (
                    ErrorKind::Edge,
                    format!("{cause}; add a guard, or write `try {text}` to drop such moves"),
                )
            }
        };
        let position =
            position.map_or_else(String::new, |position| format!(" at position {position}"));
        Error::new(
            kind,
            format!("`{text}` ({}){position}: {cause}", outline.place(line)),
        )
    }
}
