//! Ordinary games against hand-written solvers: `cargo bench --bench races -- [NAME | NAME=SIZE | GROUP]... [FLAG]`.
//!
//! With no names, every race runs. The ratio is the expert's time over ours, so above 1 we are faster.
//!
//! | Flag | Effect |
//! |---|---|
//! | `--plan` | Prints each game's plan, and runs nothing |
//! | `--gamedp`, `--expert` | Runs that side alone, once, as a profiler needs |
//!
//! To add a group, give it a folder like `tables` and a line in [`GROUPS`].

extern crate gamedp;

mod contest_search;
mod contests;
mod driver;
mod inputs;
mod measure;
mod more_search;
mod more_tables;
mod peers;
mod players;
mod race;
mod search;
mod sizes;
mod tables;

use race::Race;
use std::process::ExitCode;

const GROUPS: &[(&str, &[Race])] = &[
    ("tables", tables::RACES),
    ("more_tables", more_tables::RACES),
    ("contests", contests::RACES),
    ("contest_search", contest_search::RACES),
    ("sizes", sizes::RACES),
    ("search", search::RACES),
    ("more_search", more_search::RACES),
    ("peers", peers::RACES),
    ("players", players::RACES),
];

fn plan(game: &impl gamedp::Rules) -> String {
    game.plan().to_string()
}

fn main() -> ExitCode {
    driver::run()
}
