//! The pieces that code with a runtime and a listing spell differently.
//!
//! The printer walks the program, its formulas and the rules' expressions, and asks its style for these. [`Runtime`] calls
//! the runtime for them, and `textbook` has them in Rust's own types.

use super::formula::Scope;
use super::printer::Printer;
use super::sum::Sum;
use crate::analyze::affine::{Affine, Sym};
use crate::check::operations::Spelling;
use crate::program::{Loop, Stmt, Window};
use crate::syntax::tree::Part;
use proc_macro2::TokenStream;
use syn::Expr;

pub(super) trait Style:
    Spelling + Leaves + Loops + Moves + Values + Axes + Cells + Windows
{
}

impl<T: Spelling + Leaves + Loops + Moves + Values + Axes + Cells + Windows> Style for T {}

pub(super) trait Leaves {
    /// The value of `sym`, unless that is arithmetic on other symbols.
    fn leaf(&self, sym: Sym, scope: &Scope<'_, '_>) -> Option<Sum>;
}

/// How a `for` of the user's gets its values.
pub(super) enum Turns {
    Iterable(TokenStream),
    /// The head of a loop that puts each in `__gd_item`.
    Stepped(TokenStream),
}

pub(super) trait Loops {
    /// `scope` is that of the loop's body.
    fn turns(&self, found: &Loop, scope: &mut Scope<'_, '_>) -> Turns;
}

/// What becomes of each branch of a target.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Branches {
    /// It joins the position's best.
    Weighed,
    /// It hands itself to the sink, as one that may split does.
    Delivered,
    /// It is a step, which is handed over after the branches.
    Stepped,
}

/// Where in a move a target stands.
#[derive(Clone, Copy)]
pub(super) struct Within {
    /// The index of the move.
    pub rule: usize,
    /// Whether it is under `try`, so that a target beyond an edge is no move.
    pub tried: bool,
    pub branches: Branches,
}

pub(super) trait Moves {
    /// The `code` of the move with this index, under its name.
    fn labelled(&self, rule: usize, code: TokenStream) -> TokenStream;

    /// A move whose branches are `target`, with what has to run before and after those.
    fn around(&self, target: TokenStream, within: Within) -> TokenStream;

    /// Finds the position `next`, where the mover may move `again`, and gives its value to `weigh`.
    fn arrive(
        &self,
        next: &Expr,
        again: bool,
        within: Within,
        scope: &Scope<'_, '_>,
        weigh: &dyn Fn(Expr) -> TokenStream,
    ) -> TokenStream;

    /// A whole move to the `parts` of a `split` or a `worst`.
    fn split(&self, parts: &[Part], within: Within, scope: &Scope<'_, '_>) -> TokenStream;
}

/// A gain, or the value of an ending.
#[derive(Clone, Copy)]
pub(super) enum Score<'s> {
    Written(Option<&'s Expr>),
    /// For the mover and for the opponent.
    Formula(&'s [Affine; 2]),
}

/// What follows a move.
pub(super) enum Then<'s> {
    /// The opponent has a position with this value.
    Pass(Expr),
    /// The mover has.
    Again(Expr),
    End(Score<'s>),
}

impl Then<'_> {
    pub(super) fn position(value: Expr, is_again: bool) -> Self {
        match is_again {
            true => Self::Again(value),
            false => Self::Pass(value),
        }
    }
}

pub(super) trait Values {
    /// Adds a move to the position's best, or inside a window returns what it yields.
    fn weigh(&self, gain: Score<'_>, then: Then<'_>, scope: &Scope<'_, '_>) -> TokenStream;
}

pub(super) trait Axes {
    /// `body` for each value of a coordinate. The cells of a `shared` loop are independent.
    fn coordinate_loop(
        &self,
        axis: usize,
        shared: bool,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream;

    /// The same for one value.
    fn at_coordinate(
        &self,
        axis: usize,
        value: i128,
        body: &[Stmt],
        scope: &Scope<'_, '_>,
    ) -> TokenStream;

    /// The test that a cell has the parity of the question.
    fn is_wanted(&self) -> TokenStream;
}

pub(super) trait Cells {
    /// The value in the cell with these coordinates.
    fn load(&self, point: &[Affine], scope: &Scope<'_, '_>) -> Expr;

    /// Gives the cell of the position the value that `rules` find.
    fn store(&self, rules: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream;

    /// Runs `rules` at the largest heap to list its takes, and lets each lost heap mark those that it wins.
    fn sieve(&self, rules: &[Stmt], scope: &Scope<'_, '_>) -> TokenStream;
}

pub(super) trait Windows {
    /// Moves `window` to its span, and adds its moves to the position's. `body` returns what the move to `__gd_at` yields.
    fn slide(&self, window: &Window, body: TokenStream, scope: &Scope<'_, '_>) -> TokenStream;
}

/// The style of the macro's code and of an expanded file.
pub(super) struct Runtime<'p, 'a>(pub &'p Printer<'a>);

impl<'a> std::ops::Deref for Runtime<'_, 'a> {
    type Target = Printer<'a>;

    fn deref(&self) -> &Printer<'a> {
        self.0
    }
}

impl Printer<'_> {
    pub(super) fn style(&self) -> Box<dyn Style + '_> {
        #[cfg(feature = "plain")]
        if let Some(writer) = self.writer() {
            return Box::new(writer);
        }
        Box::new(Runtime(self))
    }

    pub(super) fn has_runtime(&self) -> bool {
        #[cfg(feature = "plain")]
        if self.textbook.is_some() {
            return false;
        }
        true
    }
}
