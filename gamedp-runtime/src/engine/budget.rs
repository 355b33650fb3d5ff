//! The limits of a question, as the searches ask about them.

use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::limits::{Meter, refused};
use crate::search::pruned::quiet::audibly;
use crate::store::allowance::{Allowance, REPORT_STEPS};
use std::cell::{Cell, RefCell};

/// A meter, and the error behind a search's [`Stop`].
pub(super) struct Budget<'a, 'm> {
    meter: RefCell<&'a mut Meter<'m>>,
    /// The bytes that the search and its table have claimed.
    bytes: Cell<usize>,
    /// The positions that were left when it began.
    positions_left: u64,
    failure: RefCell<Option<Error>>,
    /// Whether a table may move its keys to an array.
    pub(super) allows_array: bool,
}

impl<'a, 'm> Budget<'a, 'm> {
    /// For a search whose table has so many `bytes` already.
    #[inline]
    pub(super) fn new(meter: &'a mut Meter<'m>, bytes: usize) -> Self {
        Self {
            positions_left: meter.positions_left(),
            meter: RefCell::new(meter),
            bytes: Cell::new(bytes),
            failure: RefCell::new(None),
            allows_array: true,
        }
    }

    /// Keeps `error`, unless there is one that matters more. A search may get around a limit, but no other error.
    #[cold]
    pub(super) fn halt(&self, error: Error) -> Stop {
        let mut failure = self.failure.borrow_mut();
        let kept = failure
            .take()
            .filter(|kept| kept.kind() != ErrorKind::Limit || error.kind() == ErrorKind::Limit);
        match failure.insert(kept.unwrap_or(error)).kind() {
            ErrorKind::Limit => Stop::out_of_room(),
            _ => Stop::HALTED,
        }
    }

    /// The error behind `stop`, unless the search has only used up its steps.
    #[cold]
    pub(super) fn failure(&self, stop: Stop) -> Result<(), Error> {
        let too_many = "it needs more positions, moves or packed keys than a search can number under any limit; \
                        ask about a smaller position";
        match self.failure.take() {
            Some(error) => Err(error),
            None if stop == Stop::SPENT => Ok(()),
            None if stop == Stop::TOO_MANY => {
                Err(Error::new(ErrorKind::Limit, too_many.to_owned()))
            }
            None => Err(refused(())),
        }
    }
}

impl Allowance for Budget<'_, '_> {
    fn claim(&self, bytes: usize) -> Result<(), Stop> {
        let (total, mut meter) = (
            self.bytes.get().saturating_add(bytes),
            self.meter.borrow_mut(),
        );
        let held = meter
            .hold(total)
            .and_then(|()| meter.keep_headroom(total, 0));
        held.map(|()| self.bytes.set(total))
            .map_err(|error| self.halt(error))
    }

    fn release(&self, bytes: usize) {
        self.bytes.set(self.bytes.get().saturating_sub(bytes));
    }

    fn unclaimed(&self) -> usize {
        self.meter.borrow().room().saturating_sub(self.bytes.get())
    }

    fn allows_array(&self) -> bool {
        self.allows_array
    }

    fn spend(&self, positions: u64, steps: u64) -> Result<u64, Stop> {
        let (bytes, mut meter) = (self.bytes.get(), self.meter.borrow_mut());
        let mut counted = meter.count_positions(positions);
        if counted.is_ok() && meter.adds_up_to_report(steps) {
            // The progress callback is no rule.
            counted = audibly(|| meter.report(bytes));
        }
        counted.map_err(|error| self.halt(error))?;
        Ok(REPORT_STEPS.min(meter.positions_left().saturating_add(1)))
    }

    fn start_again(&self, bytes: usize) {
        self.bytes.set(bytes);
        self.meter.borrow_mut().refund(self.positions_left);
        self.failure
            .borrow_mut()
            .take_if(|error| error.kind() == ErrorKind::Limit);
    }
}
