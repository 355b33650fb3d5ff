//! Handing over to the program of a game.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

/// The file that the game would write to, as far as its flags show.
pub fn output<'w>(words: &[&'w OsString]) -> Option<&'w Path> {
    let named = |(at, word): (usize, &&'w OsString)| match word.to_str()? {
        "-o" | "--output" => words.get(at + 1).map(|path| Path::new(*path)),
        word => ["--output=", "-o=", "-o"]
            .iter()
            .find_map(|flag| word.strip_prefix(flag).map(Path::new)),
    };
    words.iter().enumerate().rev().find_map(named)
}

/// Becomes the game, so that its signals and its exit code are ours.
#[cfg(unix)]
pub fn launch(program: &Path, file: &Path, words: &[&OsString]) -> Result<ExitCode, String> {
    use std::os::unix::process::CommandExt;

    // Its help then shows what to type.
    let name = file.file_name().unwrap_or_default().display();
    let mut game = Command::new(program);
    let error = game.arg0(format!("gamedp run {name}")).args(words).exec();
    Err(format!("cannot start {}: {error}", program.display()))
}

/// Runs the game, and ends as it does.
#[cfg(not(unix))]
pub fn launch(program: &Path, _: &Path, words: &[&OsString]) -> Result<ExitCode, String> {
    let status = Command::new(program).args(words).status();
    let status = status.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
    std::process::exit(status.code().unwrap_or(1))
}
