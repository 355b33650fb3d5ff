//! Compiles and tests random games in batches, on every core.

use gamedp_random::{SEEDS, Tally, crashed, source};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

/// The games in one build. More would share little more code, and take more of rustc's memory.
const BATCH: usize = 50;
/// Most games take under a second. One that takes this long is built again, with optimisation.
const SLOW: Duration = Duration::from_secs(6);
/// One that then takes this long hangs even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);
/// The package with the library's solvers. The others have to catch panics.
const LIBRARY: &str = "gamedp-random-batch";
/// The counts that make a run fail.
const FAILURES: [&str; 2] = ["mismatches", "games that did not compile"];

/// Builds and runs batches in a target folder of its own, since cargo locks one for a whole build.
struct Worker {
    target: PathBuf,
    /// The package that compiles a batch.
    package: &'static str,
}

impl Worker {
    /// # Errors
    /// What the compiler printed.
    fn build(&self, seeds: &[u64], is_optimised: bool) -> Result<(), String> {
        let output = Command::new(env!("CARGO"))
            .args([
                "rustc",
                "--quiet",
                "--package",
                self.package,
                "--bin",
                self.package,
            ])
            // Below level 2, the evaluator would share unoptimised generic code with its dependencies.
            .args([
                "--config",
                "profile.dev.package.gamedp-random.opt-level=3",
                "--config",
                "profile.dev.package.gamedp-runtime.opt-level=2",
                // Over many batches, the compiler of games soon repays its own optimisation.
                "--config",
                "profile.dev.build-override.opt-level=2",
                "--target-dir",
            ])
            .arg(&self.target)
            // To optimise most games takes longer than it saves, and code for unwinding is a fifth of a build.
            // This one pass shortens both the build and the run.
            .args(["--", "-Ccodegen-units=1", "-Cpasses=sroa"])
            .args(
                is_optimised
                    .then_some(["-Copt-level=2", "-Cdebug-assertions"])
                    .into_iter()
                    .flatten(),
            )
            .args((self.package == LIBRARY).then_some("-Cpanic=abort"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "0")
            .env(
                SEEDS,
                seeds
                    .iter()
                    .map(|seed| format!("{seed} "))
                    .collect::<String>(),
            )
            .output()
            .expect("cargo starts");
        if output.status.success() {
            Ok(())
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        }
    }

    /// Runs one game of the last build, in a process of its own so that a crash loses no other. Returns whether it
    /// has ended within `limit`. If not, nothing is counted.
    fn run(&self, seed: u64, limit: Duration, tally: &mut Tally) -> bool {
        let mut child = Command::new(self.target.join("debug").join(self.package))
            .arg(seed.to_string())
            .env("RUST_BACKTRACE", "0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("the batch starts");

        let start = Instant::now();
        while child.try_wait().expect("the batch is our child").is_none() {
            if start.elapsed() > limit {
                child
                    .kill()
                    .and_then(|()| child.wait())
                    .expect("the batch is our child");
                return false;
            }
            thread::sleep(Duration::from_millis(2));
        }

        let output = child.wait_with_output().expect("the batch is our child");
        tally.absorb(&String::from_utf8_lossy(&output.stdout));
        if output.stdout.is_empty() {
            let cause = format!("a panic or a crash, with {}", output.status);
            eprintln!("{}", crashed(seed, &cause, tally));
        }
        true
    }

    /// Runs the games of the last build.
    fn run_all(&self, seeds: &[u64], tally: &mut Tally) {
        let mut slow = seeds.to_vec();
        slow.retain(|&seed| !self.run(seed, SLOW, tally));
        tally.add("games that were built again with optimisation", slow.len());
        let is_built = slow.is_empty() || self.build(&slow, true).is_ok();
        for seed in slow {
            if !is_built || !self.run(seed, PATIENCE, tally) {
                eprintln!("{}", crashed(seed, "a hang", tally));
            }
        }
    }

    fn test(&self, seeds: &[u64], tally: &mut Tally) {
        let Err(errors) = self.build(seeds, false) else {
            return self.run_all(seeds, tally);
        };
        let is_blamed =
            |seed: &u64| seeds.len() == 1 || errors.contains(&format!("seed_{seed}.rs"));
        let (blamed, rest): (Vec<u64>, Vec<u64>) = seeds.iter().copied().partition(is_blamed);
        if blamed.is_empty() {
            return seeds
                .chunks(seeds.len().div_ceil(2))
                .for_each(|half| self.test(half, tally));
        }

        eprintln!("{errors}");
        for seed in blamed {
            eprintln!("seed {seed}: does not compile\n{}", source(seed));
            tally.add("games that did not compile", 1);
        }
        if !rest.is_empty() {
            self.test(&rest, tally);
        }
    }

    /// Takes batches from `seeds` until none is left, and prints the totals after each.
    fn work(&self, seeds: &Mutex<Range<u64>>, totals: &Mutex<Tally>) -> Result<(), String> {
        // If this fails, no game is to blame.
        self.build(&[], false)?;
        loop {
            let batch: Vec<u64> = seeds
                .lock()
                .expect("no worker panics")
                .by_ref()
                .take(BATCH)
                .collect();
            let Some(&first) = batch.first() else {
                return Ok(());
            };
            let mut tally = Tally::default();
            self.test(&batch, &mut tally);

            let mut totals = totals.lock().expect("no worker panics");
            totals.absorb(&tally.to_string());
            let counts = ["games", "positions"].iter().chain(&FAILURES);
            let counts: Vec<String> = counts
                .map(|name| format!("{} {name}", totals.get(name)))
                .collect();
            println!(
                "after seeds {first}..{}: {}",
                first + batch.len() as u64,
                counts.join(", ")
            );
        }
    }
}

fn main() -> ExitCode {
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let (flags, words): (Vec<String>, Vec<String>) = env::args()
        .skip(1)
        .partition(|word| word == "--plain" || word == "--steps");
    let package = match flags.last().map(String::as_str) {
        None => LIBRARY,
        Some("--plain") => "gamedp-random-plain",
        Some(_) => "gamedp-random-steps",
    };
    let numbers: Result<Vec<u64>, _> = words.iter().map(|text| text.parse()).collect();
    let (count, first, workers) = match numbers.as_deref() {
        Ok(&[count]) => (count, 0, cores),
        Ok(&[count, first]) => (count, first, cores),
        Ok(&[count, first, workers @ 1..=u64::MAX]) => (count, first, workers),
        _ => {
            eprintln!(
                "usage: cargo run -p gamedp-random -- [--plain | --steps] <games> [first seed] [workers]"
            );
            return ExitCode::FAILURE;
        }
    };

    let seeds = Mutex::new(first..first.saturating_add(count));
    let totals = Mutex::new(Tally::default());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/random");
    let work = |index: u64| {
        Worker {
            target: folder.join(index.to_string()),
            package,
        }
        .work(&seeds, &totals)
    };
    let result = thread::scope(|scope| {
        let workers = 0..workers.min(count.div_ceil(BATCH as u64));
        let running: Vec<_> = workers
            .map(|index| scope.spawn(move || work(index)))
            .collect();
        running
            .into_iter()
            .try_for_each(|worker| worker.join().expect("no worker panics"))
    });

    let totals = totals.into_inner().expect("no worker panics");
    print!("{totals}");
    if let Err(errors) = &result {
        eprintln!("{errors}");
    }
    let passed = result.is_ok() && FAILURES.iter().all(|name| totals.get(name) == 0);
    if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
