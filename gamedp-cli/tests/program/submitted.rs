//! Contest problems at a small size. `benches/judge.rs` has the full sizes.

use crate::problems::{Problem, names};
use crate::run::{expand, repository};

#[test]
fn a_problem_of_each_kind_gets_its_setter_s_answers() {
    // A pattern beside a last move, a period of splits, a closed form, a window and a retrograde analysis.
    for name in ["cf1312f", "hdu4664", "abc297g", "abc303g", "cf786a"] {
        let problem = Problem::new(name, &[]);
        assert!(
            problem.bytes < 60_000 && problem.seconds > 0.0,
            "{name}: {}",
            problem.notes
        );
        for seed in ["1", "2", "3"] {
            let (input, answer) = problem.case(&["small", seed]);
            assert_eq!(problem.submit(&input), Some(answer), "{name}, seed {seed}");
        }
    }
}

#[test]
fn every_problem_fits_a_judge_with_its_names_and_blanks() {
    for name in names() {
        let path = repository().join(format!("gamedp-cli/tests/judge/{name}.rs"));
        let (code, _) = expand(&std::fs::read_to_string(path).unwrap());
        assert!(code.len() < 60_000, "{name} has {} bytes", code.len());
        assert!(
            code.contains("\npub trait Value: Copy + Eq + Hash"),
            "{name}"
        );
    }
}
