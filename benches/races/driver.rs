//! Chooses races by the command line, runs them, and prints their ratios.

use crate::GROUPS;
use crate::measure::Run;
use crate::race::{Race, Side};
use std::process::ExitCode;

/// Each side keeps its best time of this many. More would add minutes, as the slowest races take seconds.
const ROUNDS: usize = 3;

#[derive(Clone, Copy)]
enum Mode {
    Both,
    Plan,
    Gamedp,
    Expert,
}

/// A race that the command line asks for.
struct Entry {
    group: &'static str,
    race: &'static Race,
    size: usize,
}

/// Does what the command line asks.
pub fn run() -> ExitCode {
    let (mode, entries) = match options() {
        Ok(options) => options,
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::from(2);
        }
    };

    match mode {
        Mode::Both => compare(&entries),
        Mode::Plan => entries
            .iter()
            .for_each(|entry| println!("== {}\n{}\n", entry.race.name, (entry.race.plan)())),
        Mode::Gamedp | Mode::Expert => entries.iter().for_each(|entry| run_alone(entry, mode)),
    }
    ExitCode::SUCCESS
}

fn options() -> Result<(Mode, Vec<Entry>), String> {
    let (flags, mut words): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|arg| arg.starts_with('-'));
    let mut mode = Mode::Both;
    for flag in flags {
        match &*flag {
            "--plan" => mode = Mode::Plan,
            "--gamedp" => mode = Mode::Gamedp,
            "--expert" => mode = Mode::Expert,
            // Cargo passes the first. Memory is always shown.
            "--bench" | "--mem" => {}
            _ => {
                return Err(format!(
                    "there is no flag `{flag}`; the flags are --plan, --gamedp and --expert"
                ));
            }
        }
    }

    if words.is_empty() {
        words = GROUPS.iter().map(|&(group, _)| group.to_owned()).collect();
    }
    let entries = words
        .iter()
        .map(|word| select(word))
        .collect::<Result<Vec<Vec<Entry>>, String>>()?;
    Ok((mode, entries.into_iter().flatten().collect()))
}

/// The races that `NAME`, `NAME=SIZE` or `GROUP` stands for.
fn select(word: &str) -> Result<Vec<Entry>, String> {
    let (name, size) = word
        .split_once('=')
        .map_or((word, None), |(name, size)| (name, Some(size)));
    let size = size.map(|size| size.replace('_', "").parse()).transpose();
    let size = size.map_err(|error| format!("the size in `{word}` is not a number: {error}"))?;

    let all = GROUPS
        .iter()
        .flat_map(|&(group, races)| races.iter().map(move |race| (group, race)));
    let named = all.filter(|&(group, race)| race.name == name || group == word);
    let entries: Vec<Entry> = named
        .map(|(group, race)| Entry {
            group,
            race,
            size: size.unwrap_or(race.size),
        })
        .collect();
    if entries.is_empty() {
        // This is no error, because `cargo bench` gives its words to every benchmark.
        eprintln!("note: there is no race `{name}`");
    }
    Ok(entries)
}

fn run_alone(entry: &Entry, mode: Mode) {
    (entry.race.prepare)(entry.size, &mut |ours, expert| {
        let Run {
            answer,
            milliseconds,
            megabytes,
        } = Run::of(if matches!(mode, Mode::Expert) {
            expert
        } else {
            ours
        });
        println!(
            "{} {milliseconds:.2} ms {megabytes:.1} MB answer {answer}",
            entry.race.name
        );
    });
}

/// Prints a row for each race, then the geometric mean of each group and of all.
fn compare(entries: &[Entry]) {
    if entries.is_empty() {
        return;
    }
    println!(
        "| race         |       size |    our ms | expert ms |   ratio |  our MB | expert MB | answer |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");

    let mut ratios = Vec::new();
    for &Entry {
        group,
        race: &Race { name, prepare, .. },
        size,
    } in entries
    {
        prepare(size, &mut |ours, expert| {
            let (ours, expert) = best_runs(name, ours, expert);
            let ratio = expert.milliseconds / ours.milliseconds;
            println!(
                "| {name:<12} | {size:>10} | {:>9.1} | {:>9.1} | {ratio:>7.4} | {:>7.1} | {:>9.1} | {} |",
                ours.milliseconds,
                expert.milliseconds,
                ours.megabytes,
                expert.megabytes,
                ours.answer
            );
            ratios.push((group, ratio));
        });
    }

    println!();
    for &(group, _) in GROUPS {
        print_mean(
            group,
            ratios
                .iter()
                .filter(|&&(own, _)| own == group)
                .map(|&(_, ratio)| ratio),
        );
    }
    print_mean("all", ratios.iter().map(|&(_, ratio)| ratio));
}

/// Runs the two sides in turn, and checks that they agree.
fn best_runs(name: &str, ours: Side<'_>, expert: Side<'_>) -> (Run, Run) {
    let round = || {
        let runs = (Run::of(ours), Run::of(expert));
        assert_eq!(
            runs.0.answer, runs.1.answer,
            "{name}: gamedp and the expert disagree"
        );
        runs
    };
    std::iter::repeat_with(round)
        .take(ROUNDS - 1)
        .fold(round(), |best, next| {
            (best.0.faster(next.0), best.1.faster(next.1))
        })
}

fn print_mean(title: &str, ratios: impl Iterator<Item = f64>) {
    let logarithms: Vec<f64> = ratios.map(f64::ln).collect();
    if !logarithms.is_empty() {
        let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
        println!(
            "geometric mean, {title} ({} races): {mean:.3}x",
            logarithms.len()
        );
    }
}
