//! `gamedp run`: the program that `cli!` would make of a game, with no crate to set up.

mod cache;
mod entry;
mod library;
mod project;

use crate::inline::Inlined;
use crate::source::error;
use gamedp_runtime::__private::program::commands_among;
use project::Project;
use std::path::{Path, PathBuf};

/// The program for the game with this `name` in the file at `path`, or for its only game. It has the commands that
/// `words` may mean, and is built unless the cache has it. An error is the text for standard error.
pub fn program(
    path: &Path,
    inlined: &Inlined,
    name: Option<&str>,
    words: &[&str],
) -> Result<PathBuf, String> {
    let edits = entry::edits(&inlined.source, name)?;
    let project = Project::new(path, inlined, edits, commands_among(words))
        .map_err(|it| error(&it.to_string()))?;
    cache::program(&project).map_err(|text| error(&text))
}
