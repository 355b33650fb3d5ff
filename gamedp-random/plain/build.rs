//! Expands the games of one batch, each in a file of its own, so that a compile error names its seed.

use gamedp_cli::{Economy, Expander, Source};
use gamedp_random::{batch_seeds, source};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const USER: &str = include_str!("../batch/src/user.rs");
/// What the adapter uses, as a file would have to show it.
const USES: &str = "use gamedp::{Nimber, Outcome, Player, Target, Totals};
    fn uses(game: G) { game.value_at(); game.solver().best_move(); game.solver().period(); }";
const METHODS: [&str; 6] = [
    "state: n;",
    "state: n; gain: 1;",
    "state: n; gain: n;",
    "state: n; terminal: forever => draw;",
    "state: n: u128; gain: 1;",
    "state: n: u128; goal: grundy;",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut expander = Expander::default();
    let mut modules = String::new();
    let mut entries = String::new();

    // The adapter has to build in a batch of no games too, so the module gets every method.
    for rules in METHODS {
        let text = format!("gamedp::game! {{ moves: try n - 1; {rules} }} {USES}");
        for economy in [Economy::None, Economy::Table] {
            expander.expand(&Source::new("method.rs".to_owned(), &text), economy)?;
        }
    }

    for seed in batch_seeds() {
        // The user's code takes away facts, so only a game that names it has it in view.
        let game = source(seed);
        let user = if game.contains("user::") { USER } else { "" };
        let text = format!("{game}\n#[cfg(any())]\nmod in_view {{\n{user}\n{USES}\n}}\n");
        let name = format!("seed_{seed}");

        // One game in four is written as for a file that lacks room.
        let economy = if seed % 4 == 3 {
            Economy::Table
        } else {
            Economy::None
        };
        match expander.expand(&Source::new(format!("{name}.rs"), &text), economy) {
            Ok(expanded) => {
                let text = format!("{}use crate::gamedp;\n", expanded.text);
                fs::write(folder.join(format!("{name}.rs")), text)?;
                modules += &format!("#[allow(warnings, clippy::all)]\nmod {name};\n");
                entries += &format!("({seed}, subject!({name})),\n");
            }
            Err(text) if text.contains("cannot read a game inside `macro_rules`") => {}
            Err(text) => return Err(text.into()),
        }
    }

    let games = format!("const GAMES: &[(u64, gamedp_random::Compiled)] = &[\n{entries}];");
    let inside = format!("{}/src/inside.rs", env::var("CARGO_MANIFEST_DIR")?);
    let inside = format!("mod gamedp {{ pub mod inside {{ include!({inside:?}); }}");
    let support = expander.support().replacen("mod gamedp {", &inside, 1);
    let all = format!("{modules}{games}\n#[allow(clippy::all)]\n{support}");
    Ok(fs::write(folder.join("all.rs"), all)?)
}
