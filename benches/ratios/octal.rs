//! Octal games against the crate `ogs`.

use crate::baselines::octal_ogs;
use crate::race::{Cost, Table};
use crate::value;
use crate::workloads::{Octal, Unequal};
use std::hint::black_box as unknown;

/// The codes whose proofs take `ogs` a minute or more. They run only when named.
const LONG: [&str; 2] = ["0.376", "0.354"];

fn digits(code: &str) -> Vec<u8> {
    code.bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0')
        .collect()
}

fn race(table: &Table, code: &str, heap: usize) {
    let (game, digits) = (format!("Octal {code} to {heap}"), digits(code));
    table.race(
        &game,
        "octal_ogs",
        || octal_ogs(unknown(code), heap),
        || value(Octal::new(&digits), heap).0,
    );
}

pub fn races(table: &Table) {
    for (code, heap) in [("0.6", 200_000), ("0.16", 500_000), ("0.007", 50_000)] {
        race(table, code, heap);
    }
    for line in include_str!("../../tests/octal-periods.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let [code, preperiod, period] = line.split('\t').collect::<Vec<&str>>()[..] else {
            panic!("{line}")
        };
        let expected: [usize; 2] =
            [preperiod, period].map(|number| number.parse().expect("a number"));
        let (digits, heaps) = (digits(code), 2 * (expected[0] + expected[1]) + code.len());
        let name = format!("Period of {code}, {heaps} heaps");
        if heaps < 5000
            || !table.wants(&name)
            || (LONG.contains(&code) && !table.words.iter().any(|word| word == code))
        {
            continue;
        }
        table.race(
            &name,
            "octal_ogs",
            || octal_ogs(unknown(code), heaps),
            || {
                let mut solver = Octal::new(unknown(&digits)).solver();
                let found = solver.period(heaps).expect("no faults").expect("a period");
                assert_eq!([found.preperiod, found.period], expected);
                solver.value_at(heaps).expect("no faults").0
            },
        );
    }
    if table.wants("Unequal") {
        let mut cost = Cost::WORST;
        let largest = cost.add(|| {
            let mut solver = Unequal::new().solver();
            solver.value_at(1 << 21).expect("no faults");
            (0..=1 << 21)
                .rev()
                .map(|heap| (solver.value_at(heap).expect("no faults").0, heap))
                .max_by_key(|own| own.0)
        });
        assert_eq!(largest, Some((231, 763_622)));
        println!(
            "| {:<34} | {:<18} | {:>9} | {:>11} | {} | {:>7} |",
            "Unequal to 2^21",
            "",
            "",
            "",
            cost.cells(),
            ""
        );
    }
}
