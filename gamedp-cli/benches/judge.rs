//! Submits the problems of `tests/judge` at full size, under their judges' limits. Names choose among them.

#[path = "../tests/program/problems.rs"]
mod problems;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/program/run.rs"]
mod run;

use problems::Problem;
use std::time::Instant;

/// The most that a submitted file may have.
const MOST_BYTES: usize = 60_000;

fn main() {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let mut names: Vec<String> = problems::names();
    names.retain(|name| chosen.is_empty() || chosen.contains(name));

    let mut accepted: usize = 0;
    for name in &names {
        let problem = Problem::new(name, &["-O"]);
        let (input, answer) = problem.case(&["full"]);
        let start = Instant::now();
        let printed = problem.submit(&input);
        let share: f64 = start.elapsed().as_secs_f64() / problem.seconds;
        let verdict = match printed {
            Some(printed) if printed != answer => "WRONG",
            _ if share > 1.0 => "too slow",
            None => "too large",
            _ if problem.bytes > MOST_BYTES => "too long",
            _ => "accepted",
        };
        accepted += usize::from(verdict == "accepted");
        let notes: usize = problem.notes.matches("note: ").count();
        println!(
            "{name:27}{verdict:10}{share:6.2} of the time, {} bytes, {notes} notes",
            problem.bytes
        );
    }
    println!("{accepted} of {} accepted", names.len());
}
