//! What goes wrong inside a rule, and how it becomes an [`Error`] once the position is known.

use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use std::num::NonZero;
use std::ptr::NonNull;

/// The index of an expression in [`Outline::sites`].
pub type Site = usize;

/// Why the rules stopped before their last move: a fault in them, or one of a few plain reasons.
///
/// Every step of the rules returns one, so it is a single word, which an `enum` would not be: an
/// owned `Fault`, or an address too low for one.
#[derive(PartialEq)]
pub struct Stop(NonNull<Fault>);

// SAFETY: a `Stop` is a `Box<Fault>` or a number, and both are `Send` and `Sync`.
unsafe impl Send for Stop {}
// SAFETY: as above.
unsafe impl Sync for Stop {}

impl Drop for Stop {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        // The call gets a copy, so that a plain reason costs nothing and needs no address.
        if self.is_fault() {
            Self(self.0).release();
        }
    }
}

// No `Fault` can lie at the address of a plain reason.
const _: () = assert!(align_of::<Fault>() > LAST_REASON);
const LAST_REASON: usize = 11;

#[repr(align(16))]
pub(crate) struct Fault {
    /// Set as it leaves the expression that failed.
    site: Option<Site>,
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
    /// The visitor has seen all the moves that it needs.
    pub const ENOUGH: Self = Self::reason(1);
    /// The visitor cannot go on, and keeps the cause itself.
    pub const HALTED: Self = Self::reason(2);
    /// A shortcut cannot tell the answer. The rules as written may.
    pub const UNKNOWN: Self = Self::reason(3);
    /// A score needs a wider cell than the table has.
    pub(crate) const TOO_NARROW: Self = Self::reason(5);
    /// A cell of a table is beyond an edge of the game.
    pub const NO_POSITION: Self = Self::reason(6);
    /// A search has used up its steps.
    pub(crate) const SPENT: Self = Self::reason(7);
    /// It has used up its share of the call stack.
    pub(crate) const TOO_DEEP: Self = Self::reason(8);
    /// Its line of play has come back to a position.
    pub(crate) const REPEATS: Self = Self::reason(9);
    /// It cannot number any more positions or moves.
    pub(crate) const TOO_MANY: Self = Self::reason(10);
    /// Another search has put the answer in its table.
    pub(crate) const ANSWERED: Self = Self::reason(LAST_REASON);

    const fn reason(code: usize) -> Self {
        Self(NonNull::without_provenance(NonZero::new(code).unwrap()))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn fault(cause: Cause) -> Self {
        Self(NonNull::from(Box::leak(Box::new(Fault {
            site: None,
            cause,
        }))))
    }

    #[cold]
    #[inline(never)]
    fn release(mut self) {
        drop(self.take_fault());
    }

    /// A target beyond an edge, in a move without `try`.
    #[cold]
    #[must_use]
    pub fn beyond(beyond: Beyond) -> Self {
        Self::fault(Cause::Beyond(beyond))
    }

    #[cold]
    pub(crate) fn score_overflow() -> Self {
        let text = "the score accumulated by this move overflows `i64`; scale the gains down";
        Self::fault(Cause::Arithmetic(text.to_owned()))
    }

    #[cold]
    pub(crate) fn no_choice() -> Self {
        let text = "`worst` has no position to pick; add a guard, or write `end(0)` for that case";
        Self::fault(Cause::Index(text.to_owned()))
    }

    /// A table or a window cannot get the memory that it needs.
    #[cold]
    pub(crate) fn out_of_room() -> Self {
        Self::reason(4)
    }

    /// The same, with `site` as the expression that failed, unless one inside it did.
    #[inline]
    #[must_use]
    pub fn located(self, site: Site) -> Self {
        if self.is_fault() {
            self.with_site(site)
        } else {
            self
        }
    }

    #[cold]
    #[inline(never)]
    fn with_site(mut self, site: Site) -> Self {
        let Some(mut fault) = self.take_fault() else {
            return self;
        };
        fault.site.get_or_insert(site);
        Self(NonNull::from(Box::leak(fault)))
    }

    /// Whether a rule ran out of time or memory, so that to try it elsewhere would cost as much.
    #[cold]
    pub(crate) fn is_limit(&self) -> bool {
        if !self.is_fault() {
            return *self == Self::out_of_room();
        }
        // SAFETY: a fault is the box that `Stop::fault` leaked, which `self` owns.
        matches!(unsafe { self.0.as_ref() }.cause, Cause::Limit(_))
    }

    /// Whether a rule failed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_fault(&self) -> bool {
        self.0.addr().get() > LAST_REASON
    }

    /// Takes the fault out, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_fault(&mut self) -> Option<Box<Fault>> {
        if !self.is_fault() {
            return None;
        }
        let fault = std::mem::replace(
            &mut self.0,
            NonNull::without_provenance(NonZero::<usize>::MIN),
        );
        // SAFETY: above `LAST_REASON` it is the box that `Stop::fault` leaked, and `self` has let
        // go.
        Some(unsafe { Box::from_raw(fault.as_ptr()) })
    }
}

/// `result`, with `site` as the expression that failed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn at<T>(result: Result<T, Stop>, site: Site) -> Result<T, Stop> {
    match result {
        Ok(value) => Ok(value),
        Err(stop) => Err(stop.located(site)),
    }
}

impl Fault {
    pub(crate) fn report(self, outline: &Outline, position: Option<String>) -> Error {
        let (text, line) = outline.sites[self.site.unwrap_or(0)];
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

#[cfg(test)]
mod tests {
    use super::Stop;

    #[test]
    fn a_stop_is_one_word_and_keeps_its_reason() {
        assert_eq!(size_of::<Result<(), Stop>>(), size_of::<usize>());

        let stops = [
            Stop::ENOUGH,
            Stop::HALTED,
            Stop::UNKNOWN,
            Stop::score_overflow().located(7).located(8),
        ];
        assert_eq!(
            stops.each_ref().map(|stop| *stop == Stop::ENOUGH),
            [true, false, false, false]
        );
        let sites = stops.map(|mut stop| stop.take_fault().and_then(|fault| fault.site));
        assert_eq!(sites, [None, None, None, Some(7)]);
    }
}
