//! Generated solvers against hand-written ones. `cargo bench -- ends` runs the rows whose names contain `ends`.

#[rustfmt::skip]
#[allow(dead_code, reason = "not every baseline has a row")]
mod baselines;
mod octal;
mod race;
#[rustfmt::skip]
mod workloads;

use baselines::*;
use gamedp::{Outcome, Rules};
use race::Table;
use std::hint::black_box as unknown;
use workloads::*;

fn main() {
    let table = Table {
        words: std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-'))
            .collect(),
    };
    table.heading();
    families(&table);
    small(&table);
    #[cfg(feature = "parallel")]
    threads(&table);
    octal::races(&table);
}

fn small(table: &Table) {
    let piles = numbers(10, 0, 1000);
    let (theirs, ours) = (
        |_| ends_expert(unknown(&piles)),
        |_| value(Ends::new(unknown(&piles)), (0, 9)),
    );
    table.race(
        "Ends, 10 piles, 1,000 times",
        "ends_expert",
        || (0..1000).map(theirs).sum::<i64>(),
        || (0..1000).map(ours).sum(),
    );
}

#[cfg(feature = "parallel")]
fn threads(table: &Table) {
    let piles = numbers(100_000, 0, 1000);
    let on = |threads: usize| {
        Ends::new(unknown(&piles))
            .solver()
            .threads(threads)
            .solve_once((0, piles.len() - 1))
    };
    table.race(
        "Ends, 100,000 piles, 2 threads",
        "ours on 1 thread",
        || on(1),
        || on(2),
    );
}

fn value<G: Rules>(game: G, state: G::State) -> G::Value {
    unknown(game)
        .value_at(unknown(state))
        .expect("the benchmark games have no faults")
}

fn families(table: &Table) {
    let piles = numbers(30_000, 0, 1000);
    let ends = |piles: &[i32]| value(Ends::new(piles), (0, piles.len() - 1));
    table.race(
        "Ends, 30,000 piles",
        "ends_expert",
        || ends_expert(unknown(&piles)),
        || ends(&piles),
    );
    let fewer = &piles[..8000];
    table.race(
        "Ends, 8,000 piles",
        "ends_textbook",
        || ends_textbook(unknown(fewer)),
        || ends(fewer),
    );
    let rest = || value(Rest::new(&piles), (0, piles.len()));
    table.race(
        "Rest, 30,000 piles",
        "rest_expert",
        || rest_expert(unknown(&piles)),
        rest,
    );
    let row = numbers(1_000_000, -1000, 1000);
    let front = || value(Front::new(&row, 1000), 0);
    table.race(
        "Front, 10^6 piles, most 1000",
        "front_expert",
        || front_expert(unknown(&row), unknown(1000)),
        front,
    );
    let row = numbers(1000, 1, 10_000);
    let doubling = || value(Doubling::new(&row), (0, 1));
    table.race(
        "Doubling, 1,000 piles",
        "doubling_textbook",
        || doubling_textbook(unknown(&row)),
        doubling,
    );
    let squares = || value(Squares::new(), 4_000_000) == Outcome::Win;
    table.race(
        "Squares, 4,000,000",
        "squares_expert",
        || squares_expert(unknown(4_000_000)),
        squares,
    );
    let wythoff = || value(Wythoff::new(), (1000, 1000)).0;
    table.race(
        "Wythoff, (1000, 1000)",
        "wythoff_expert",
        || wythoff_expert(unknown(1000), unknown(1000)),
        wythoff,
    );
    let pick = || value(Pick::new(24, 260), (0, 260)) == Outcome::Win;
    table.race(
        "Pick, top 24, target 260",
        "pick_expert",
        || pick_expert(unknown(24), unknown(260)),
        pick,
    );
    let chomp = || value(Chomp::new(), [12; 12]) == Outcome::Win;
    table.race(
        "Chomp, [12; 12]",
        "chomp_expert",
        || chomp_expert(unknown([12; 12])),
        chomp,
    );
}
