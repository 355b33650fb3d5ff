//! What every command works with.

use super::console::{Bar, Ink};
use crate::base::error::Error;
use crate::base::limits::Progress;
use crate::solve::solver::{Question, Rules, Solver};
use std::io::{self, Write};
use std::ops::ControlFlow;

/// A solver, and where its answers go.
pub(super) struct Context<'b, G: Rules> {
    pub solver: Solver<G, Box<dyn FnMut(Progress) -> ControlFlow<()> + 'b>>,
    pub bar: &'b Bar,
    pub ink: Ink,
    pub out: &'b mut dyn Write,
}

impl<G: Rules> Context<'_, G> {
    pub(super) fn ask<T>(
        &mut self,
        ask: impl FnOnce(&mut Question<'_, G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.solver.ask(true, ask)
    }

    pub(super) fn say(&mut self, text: &str) -> io::Result<()> {
        self.bar.clear();
        writeln!(self.out, "{text}")?;
        self.out.flush()
    }
}
