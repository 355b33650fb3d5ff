//! How long `gamedp run` takes at first, after an edit, and with nothing to build.

use std::fs;
use std::process::Command;
use std::time::Instant;

const STONES: &str = "struct Stones(piles: &[i32]); state: (i, j); start: (0, piles.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1); gain: left => piles[i], right => piles[j]; terminal: i == j => piles[i];";
const KAYLES: &str = "state: n; moves: for k in 1..=2 for a in 0..n => try split(a, n - k - a);";
const TAKE_TWO: &str = "state: n; moves: take for k in [1, 2] => try n - k;";
const TAKE_FOUR: &str = "state: n; moves: take for k in [1, 3, 4] => try n - k;";

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    for (name, rules, words) in [
        ("the first run", TAKE_TWO, "sequence --to 10 --lost"),
        ("an edit, `sequence`", TAKE_FOUR, "sequence --to 10 --lost"),
        ("no edit", TAKE_FOUR, "sequence --to 10 --lost"),
        ("another command, `solve`", TAKE_FOUR, "--at 10"),
        ("Kayles, `solve`", KAYLES, "--at 11"),
        ("Kayles, `html`", KAYLES, "html --at 11"),
        ("the stone game, `solve`", STONES, "--piles 5,3,4,5"),
        ("the stone game, `play`", STONES, "play --piles 5,3,4,5"),
        ("the stone game, `html`", STONES, "html --piles 5,3,4,5"),
    ] {
        fs::write(folder.path().join("new.game"), rules)?;
        let mut run = Command::new(env!("CARGO_BIN_EXE_gamedp"));
        run.args(["run", "new.game"]).args(words.split(' '));
        run.current_dir(&folder)
            .env("XDG_CACHE_HOME", folder.path());

        let start = Instant::now();
        let output = run.output()?;
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        println!("{name:<28} {:6.2} s", start.elapsed().as_secs_f64());
    }
    Ok(())
}
