//! Writes the games of one batch.

use gamedp_random::{SEEDS, source};
use std::path::Path;
use std::{env, fs};

/// The quick batch.
const DEFAULT: &str = "0..60";

fn main() {
    println!("cargo::rerun-if-env-changed={SEEDS}");
    let text = env::var(SEEDS).unwrap_or(DEFAULT.to_owned());
    let ends = text.split_once("..").and_then(|(first, end)| first.parse::<u64>().ok().zip(end.parse().ok()));
    let (first, end) = ends.unwrap_or_else(|| panic!("{SEEDS} must look like {DEFAULT}"));
    let entry = |seed: u64| format!("({seed}, |inputs, mode| {{\n{}subject!(G, inputs, mode)\n}}),\n", source(seed));
    let games = format!("&[\n{}]\n", (first..end).map(entry).collect::<String>());
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("games.rs"), games).expect("OUT_DIR is writable");
}
