//! Compiles and tests random games in batches.

use gamedp_random::{SEEDS, Tally};
use std::env;
use std::process::{Command, ExitCode, Stdio};

/// The games in one build, which bounds rustc's memory.
const BATCH: u64 = 50;

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = env::args().skip(1).map(|text| text.parse()).collect();
    let (count, first) = match numbers.as_deref() {
        Ok(&[count]) => (count, 0),
        Ok(&[count, first]) => (count, first),
        _ => {
            eprintln!("usage: cargo run -p gamedp-random -- <games> [first seed]");
            return ExitCode::FAILURE;
        }
    };
    let (mut tally, end) = (Tally::default(), first.saturating_add(count));
    for from in (first..end).step_by(BATCH as usize) {
        let seeds = format!("{from}..{}", end.min(from.saturating_add(BATCH)));
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--package", "gamedp-random-batch"])
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env(SEEDS, &seeds)
            .stderr(Stdio::inherit())
            .output()
            .expect("cargo starts");
        tally.absorb(&String::from_utf8_lossy(&output.stdout));
        tally.add("batches that failed", usize::from(!output.status.success()));
        let [games, positions, mismatches] = ["games", "positions", "mismatches"].map(|name| tally.get(name));
        eprintln!("seeds {seeds}: {games} games, {positions} positions and {mismatches} mismatches so far");
    }
    print!("{tally}");
    if tally.get("batches that failed") == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
