//! The text of `.plan()`.

use super::games;
use proc_macro2::TokenStream;

fn text(rules: TokenStream) -> String {
    crate::compile(rules).ok().unwrap().plan_text()
}

fn plan(rules: &str) -> String {
    text(rules.parse().unwrap())
}

/// The plan of a game of the table races.
fn race(name: &str) -> String {
    let header = format!("struct {name} ");
    let mut races = games("benches/races/tables").into_iter();
    text(
        races
            .find(|rules| rules.to_string().contains(&header))
            .unwrap(),
    )
}

#[track_caller]
fn says(plan: &str, wanted: &[&str], unwanted: &[&str]) {
    for words in wanted {
        assert!(plan.contains(words), "no {words:?} in {plan}");
    }
    for words in unwanted {
        assert!(!plan.contains(words), "{words:?} in {plan}");
    }
}

const PICK: &str = "struct Pick(n: usize); state: used: u32; \
                    moves: for k in 0..n if used >> k & 1 == 0 => used | 1 << k;";

#[test]
fn costs_follow_the_loops_that_run() {
    let costs = [
        ("Stone3", "O(n) time and O(1) memory"),
        ("TakeScore", "O(n m) time and O(w) memory"),
        ("Grid", "O(n^2) time and O(n) memory"),
        ("Cut", "O(n^3) time and O(n^2) memory"),
        ("Intervals", "O(n^2 m) time and O(n^2) memory"),
        ("Piles3", "O(n^3) time and O(n^3) memory"),
        ("Split7", "O(n^2) time and O(n) memory"),
        ("Draft", "O(2^bits m) time and O(2^bits) memory"),
    ];
    for (name, cost) in costs {
        says(&race(name), &[&format!("cost:    {cost}")], &[]);
    }
}

#[test]
fn a_loop_that_is_not_linear_has_no_known_cost() {
    let plans = [
        race("Divisor"),
        plan("state: n; moves: for k in 1.. while k * k <= n => n - k * k;"),
        plan(
            "struct Graph(next: &[Vec<usize>]); state: i in 0..next.len(); \
              moves: for &to in &next[i] if to < i => to;",
        ),
    ];
    for plan in plans {
        says(
            &plan,
            &["an unknown time for each of O(n) cells"],
            &["O(n^"],
        );
    }
}

#[test]
fn a_sliding_mex_is_logarithmic() {
    let bean = "struct Bean(reach: &[usize]); state: i in 0..reach.len(); \
                moves: for k in 1..=reach[i] => i - k;";
    let half = "state: n; moves: for k in 1..=n / 2 => n - k;";
    for rules in [bean, half] {
        let mex = plan(&format!("{rules} goal: grundy;"));
        says(
            &mex,
            &["O(n log n) time", "logarithmic"],
            &["constant time"],
        );

        let maximum = plan(&format!("{rules} gain: 1;"));
        says(&maximum, &["O(n) time", "constant time"], &["log"]);
    }
}

#[test]
fn formulas_keep_their_parentheses() {
    says(&race("Draft"), &["max((1 << n) - 1, used')"], &[]);
    says(&race("Dots"), &["(1 << sides.len()) - 1"], &[]);

    for (end, last) in [
        ("1 << a", "(1 << a) - 1"),
        ("a ^ b", "(a ^ b) - 1"),
        ("2 * (a / 3)", "2 * (a / 3) - 1"),
        ("(a + 1) * b", "(a + 1) * b - 1"),
    ] {
        let rules =
            format!("struct Game(a: usize, b: usize); state: i in 0..{end}; moves: try i - 1;");
        says(&plan(&rules), &[&format!("i <= {last},")], &[]);
    }
}

#[test]
fn the_position_asked_about_has_primes() {
    let wanted = [
        "j - i <= j' - i'",
        "where (i', j') is the position asked about",
    ];
    says(&race("Tiny"), &wanted, &[]);
}

#[test]
fn advice_for_bits_and_divisors_can_be_followed() {
    for name in ["Draft", "Dots", "Divisor"] {
        says(
            &race(name),
            &["skip:"],
            &["`Vec`", "no sliding", "no period"],
        );
    }

    says(
        &plan(PICK),
        &["memoized", "`plan: bottom_up`"],
        &["arithmetic"],
    );
    says(
        &plan(&format!("{PICK} plan: bottom_up;")),
        &["mask order:"],
        &[],
    );

    let flips = "state: on: u32; moves: for k in 0..20 => on ^ 1 << k; gain: 1;";
    says(&plan(flips), &["only if every move sets"], &["bottom_up"]);
}

#[test]
fn each_optimisation_has_a_line() {
    says(
        &race("Draft"),
        &["mask order:", "bit skip:"],
        &["one start:"],
    );
    says(&race("Dots"), &["one start:", "the position `0`"], &[]);
    says(&race("Divisor"), &["divisor skip:"], &[]);
    says(&race("Piles3"), &["running best:"], &["mex"]);
    says(&race("Stone3"), &["rolling window:"], &["prefix sums:"]);
    says(&plan(PICK), &["each clear bit of `used`"], &[]);

    let turns = "state: (n, left: bool); \
                 moves: if left && n > 0 => (n - 1, false), if !left && n > 1 => (n - 2, true);";
    says(&plan(turns), &["small variable:", "rolling window:"], &[]);

    let steps = "state: (a, b); moves: for k in 1..=a => (a - k, b), if b > 0 => (a, b - 1); \
                 goal: grundy;";
    says(&plan(steps), &["sliding window:", "set of values"], &[]);
}

#[test]
fn a_list_of_inputs_is_written_out_and_its_windows_slide_along_the_rows() {
    let bags = plan(
        "struct Bags(x: &[i64], a: i64, b: usize); state: (i in 0..=x.len(), j in i..=x.len()); \
         moves: take for (fee, most) in [(0, 1), (a, b)] let k = most.min(j - i) for l in 0..=k \
         => (i + l, j - (k - l)); gain: sum(x[i..i + l]) + sum(x[j - (k - l)..j]) - fee; terminal: i == j;",
    );
    says(&bags, &["by rising j - i", "sliding window"], &["blocked"]);
}
