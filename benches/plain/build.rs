//! Copies groups of races, with their games expanded.

use gamedp_cli::{Economy, Expander, Source};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const GROUPS: [&str; 5] = [
    "tables",
    "search",
    "more_tables",
    "more_search",
    "contest_search",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../races");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut expander = Expander::default();
    let mut modules = String::new();
    let mut entries = String::new();

    for group in GROUPS {
        let from = Path::new("../races").join(group);
        let to = out.join(group);
        fs::create_dir_all(&to)?;
        for file in ["mod.rs", "experts.rs"] {
            fs::copy(from.join(file), to.join(file))?;
        }
        let games = expander.expand(&Source::read(&from.join("games.rs"))?, Economy::None)?;
        fs::write(to.join("games.rs"), games.text + "use crate::gamedp;\n")?;

        modules += &format!("#[allow(clippy::all)]\nmod {group};\n");
        entries += &format!("({group:?}, {group}::RACES), ");
    }

    let groups = format!("const GROUPS: &[(&str, &[race::Race])] = &[{entries}];");
    let support = expander.support();
    let all = format!("{modules}{groups}\n#[allow(clippy::all)]\n{support}");
    Ok(fs::write(out.join("groups.rs"), all)?)
}
