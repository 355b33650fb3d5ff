//! Derives the games of one batch, each in a file of its own, so that a compile error names its seed.

use gamedp_cli::{Source, derivation};
use gamedp_random::{batch_seeds, source};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const USER: &str = include_str!("../batch/src/user.rs");
/// A loop with a longer number in its head takes too long until a rewrite has cut it.
const MOST_DIGITS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let (mut modules, mut entries) = (String::new(), String::new());
    for seed in batch_seeds() {
        let (game, name) = (source(seed), format!("seed_{seed}"));
        // The steps name the standard library, and these games have a module of their own in its place.
        if game.contains("macro_rules") || game.contains(" as std;") {
            continue;
        }
        let user = if game.contains("user::") { USER } else { "" };
        let text = format!("{game}\n#[cfg(any())]\nmod in_view {{\n{user}\n}}\n");
        let text = derivation(&Source::new(format!("{name}.rs"), &text))?;

        // The function that makes the game becomes one that solves it.
        let (_, make) = game.split_once("pub fn make(").ok_or("a game has `make`")?;
        let make = make.replace(
            ") -> G<'static>",
            ", state: &[i128]) -> gamedp_random::Value",
        );
        let ask = make.replace("G::new(", "crate::Score::value(solve(");
        let ask = ask.replace(")\n}", ", crate::Numbers::read(state)))\n}");

        let (mut code, mut steps) = (String::new(), String::new());
        for (index, step) in text.split("\n// Step ").skip(1).enumerate() {
            let (title, step) = step.split_once('\n').ok_or("a step has a title")?;
            let title = title.split_once(": ").map_or(title, |it| it.1);
            let is_long = |line: &str| {
                line.split(|it: char| !it.is_ascii_digit() && it != '_')
                    .any(|it| it.len() > MOST_DIGITS)
            };
            let is_slow = step
                .lines()
                .any(|line| line.trim_start().starts_with("for ") && is_long(line));
            code +=
                &format!("pub mod step_{index} {{\nuse crate::user;\n{step}\npub fn ask({ask}}}\n");
            if !is_slow {
                steps += &format!(
                    "({title:?}, |given, state| with_inputs!({name}::step_{index}::ask, given, state)),\n"
                );
            }
        }
        fs::write(folder.join(format!("{name}.rs")), code)?;
        modules += &format!("#[allow(warnings, clippy::all)]\nmod {name};\n");
        entries += &format!("({seed}, |inputs, mode| Step::of(&[{steps}], inputs, mode)),\n");
    }
    let games = format!("const GAMES: &[(u64, gamedp_random::Compiled)] = &[\n{entries}];");
    Ok(fs::write(folder.join("all.rs"), modules + &games)?)
}
