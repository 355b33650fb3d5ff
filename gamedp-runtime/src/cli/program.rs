//! What `cli!` needs of a game.

use super::failure::Failure;
use super::flags::Flags;
use super::input::Parser;
use super::names::InputText;
use crate::solve::solver::Rules;
use crate::views::derivation::Derivation;
use std::marker::PhantomData;

/// What the command line needs of a game. `game!` implements it.
#[diagnostic::on_unimplemented(
    message = "`cli!` needs a type that `game!` made, but this is `{Self}`"
)]
pub trait Program: Rules {
    /// The doc comment of the header.
    const ABOUT: &'static str;
    /// The parameters of `new`.
    const INPUTS: &'static [InputText];
    /// The rest of the expansion.
    const CODE: &'static str;
    /// The textbook solver, and the steps to the fast one.
    const DERIVATION: Derivation<'static>;

    /// The game with the inputs that `flags` give.
    fn __build(flags: &Flags) -> Result<Self, Failure>;

    /// How to read a position.
    fn __parser() -> Option<Parser<Self::State>>;
}

/// `IsCopy::<T>::YES` tells whether `T` is `Copy`, which decides how the rules see it and which a macro cannot know.
pub struct IsCopy<T>(PhantomData<T>);

impl<T: Copy> IsCopy<T> {
    /// It hides the constant of [`NotCopy`].
    pub const YES: bool = true;
}

/// The answer for every other type.
pub trait NotCopy {
    /// See [`IsCopy`].
    const YES: bool = false;
}

impl<T> NotCopy for IsCopy<T> {}
