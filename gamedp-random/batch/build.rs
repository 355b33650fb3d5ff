//! Writes the games of one batch, each in a file of its own, so that a compile error names its seed.

use gamedp_random::{batch_seeds, source};
use std::path::PathBuf;
use std::{env, fs};

fn main() {
    let seeds = batch_seeds();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("games");
    if folder.exists() {
        fs::remove_dir_all(&folder).expect("OUT_DIR is writable");
    }
    fs::create_dir(&folder).expect("OUT_DIR is writable");

    let mut modules = String::new();
    let mut entries = String::new();
    for seed in seeds {
        fs::write(folder.join(format!("seed_{seed}.rs")), source(seed))
            .expect("OUT_DIR is writable");
        modules += &format!("mod seed_{seed} {{ include!(\"seed_{seed}.rs\"); }}\n");
        entries += &format!("({seed}, subject!(seed_{seed})),\n");
    }
    let games =
        format!("{modules}pub const GAMES: &[(u64, gamedp_random::Compiled)] = &[\n{entries}];\n");
    fs::write(folder.join("all.rs"), games).expect("OUT_DIR is writable");
}
