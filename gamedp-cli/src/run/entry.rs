//! The changes that make a file the command line of one of its games. No line changes its number.
//!
//! A game may be private to a module or a function, where `main` cannot name it. An `impl` counts wherever it stands,
//! so one goes beside the game, and `main` calls that.

use crate::expand::mistake;
use crate::scan::{Cli, Game, scan};
use crate::source::{Mistake, Source};
use crate::tokens::Tokens;
use std::ops::Range;

/// What goes at the end of the root file.
pub(super) const MAIN: &str = "
struct __GdEntry;
fn main() -> ::std::process::ExitCode { __GdEntry::run() }
";
const BEFORE_CLI: &str = "#[allow(non_local_definitions)] impl crate::__GdEntry { pub fn run() -> ::std::process::ExitCode { ";
const AFTER_CLI: &str = " main() } }";
const IGNORE: &str = "#[cfg(any())] ";

/// Text to put in front of a token, whose bytes these are, or with `true` after it.
pub(super) type Insertion = (Range<usize>, bool, String);

/// The changes for the game with this `name`, or else for the only one, or the one that has a `cli!`.
pub(super) fn edits(source: &Source, name: Option<&str>) -> Result<Vec<Insertion>, String> {
    let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
    let chosen = choose(source, &file.games, &file.clis, name)
        .map_err(|text| source.errors(vec![Mistake { at: None, text }]))?;

    // These have their exact place, and need no build.
    let mut mistakes = Vec::new();
    for game in chosen.iter().filter(|game| game.conditions.is_empty()) {
        let errors = gamedp_compiler::mistakes(game.rules.clone());
        mistakes.extend(errors.iter().map(|error| mistake(game, error)));
    }
    if !mistakes.is_empty() {
        return Err(source.errors(mistakes));
    }

    let before =
        |bytes: &Range<usize>, text: &str| (bytes.start..bytes.start + 1, false, text.to_owned());
    let after =
        |bytes: &Range<usize>, text: &str| (bytes.end - 1..bytes.end, true, text.to_owned());
    let mut edits = hide_main(source, &file.games);
    let own = file.clis.iter().position(|cli| is_for(cli, chosen[0]));
    for (index, Cli { bytes, .. }) in file.clis.iter().enumerate() {
        match Some(index) == own {
            true => edits.extend([before(bytes, BEFORE_CLI), after(bytes, AFTER_CLI)]),
            false => edits.push(before(bytes, IGNORE)),
        }
    }
    for game in chosen.iter().filter(|_| own.is_none()) {
        let (conditions, name) = (&game.conditions, &game.name);
        let entry = format!(" {conditions} {BEFORE_CLI}::gamedp::cli!({name});{AFTER_CLI}");
        edits.push(after(&game.bytes, &entry));
    }
    Ok(edits)
}

/// Whether the type that `cli` starts with has the name of `game`.
fn is_for(Cli { arguments, .. }: &Cli, game: &Game) -> bool {
    let path = arguments.path(0).map(|(path, _)| path.segments);
    path.and_then(|mut path| path.pop())
        .is_some_and(|last| last == game.name)
}

/// The game to run. It has several forms if `cfg`s choose among them.
fn choose<'g>(
    source: &Source,
    games: &'g [Game],
    clis: &[Cli],
    name: Option<&str>,
) -> Result<Vec<&'g Game>, String> {
    let has_cli = |game: &Game| clis.iter().any(|cli| is_for(cli, game));
    let is_wanted = |game: &&Game| match name {
        Some(name) if games.iter().any(|game| game.name == name) => game.name == name,
        Some(name) => game
            .name
            .trim_start_matches("r#")
            .eq_ignore_ascii_case(name),
        None => has_cli(game) || !games.iter().any(has_cli),
    };
    let chosen: Vec<&Game> = games.iter().filter(is_wanted).collect();

    let names: Vec<&str> = games.iter().map(|game| game.name.as_str()).collect();
    let (file, names) = (&source.name, names.join("`, `"));
    match &chosen[..] {
        [] => Err(format!(
            "{file} has no game `{}`\nit has `{names}`",
            name.unwrap_or_default()
        )),
        [first, others @ ..] if others.iter().any(|game| game.name != first.name) => Err(format!(
            "{file} has several games: `{names}`\npick one, as in `gamedp run --game {} FILE`",
            first.name
        )),
        [first, second, ..] if chosen.iter().any(|game| game.conditions.is_empty()) => {
            Err(format!(
                "the games at {} and {} are both named `{}`\ngive each a name of its own, as in `struct Name;`",
                source.place(first.head.start),
                source.place(second.head.start),
                first.name
            ))
        }
        _ => Ok(chosen),
    }
}

/// Leaves out the file's own `main`. One with a game in it stays, under another name.
fn hide_main(source: &Source, games: &[Game]) -> Vec<Insertion> {
    let tokens = Tokens::new(source.tokens().unwrap_or_default());
    let is_main = |&at: &usize| tokens.word(at) == "fn" && tokens.name(at + 1) == "main";
    let hide = |at: usize| {
        let body = tokens.bytes(tokens.body(at).min(tokens.len() - 1));
        match games.iter().any(|game| body.contains(&game.head.start)) {
            true => (tokens.bytes(at + 1), true, "_unused".to_owned()),
            false => (
                tokens.bytes(tokens.before_visibility(at)),
                false,
                IGNORE.to_owned(),
            ),
        }
    };
    (0..tokens.len()).filter(is_main).map(hide).collect()
}
