//! What `cli!` needs of a game.

use super::failure::Failure;
use super::flags::Flags;
use super::input::Parser;
use super::names::InputText;
use crate::solve::solver::Rules;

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
    /// The solver as plain code.
    const PLAIN: &'static str;
    /// What that code needs of its module `gamedp`.
    const PLAIN_NEEDS: &'static [&'static str];

    /// That module.
    fn __module() -> String {
        crate::embed::module(
            Self::PLAIN_NEEDS.iter().copied().chain(["+integers128"]),
            None,
        )
    }

    /// The game with the inputs that `flags` give.
    fn __build(flags: &Flags) -> Result<Self, Failure>;

    /// How to read a position.
    fn __parser() -> Option<Parser<Self::State>>;
}
