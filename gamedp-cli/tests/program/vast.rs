//! A file with no room for both a pattern and a table keeps the pattern, unless that could answer no vast heap.

use crate::run::{expand, judge};
use gamedp_cli::{Economy, Expander, Source};

fn method(rules: &str) -> String {
    let code = expand(&format!("gamedp::game! {{ struct G(m: usize, a: &[i64]); {rules} }} fn main() {{ g.solver().value_at(); }}")).0;
    assert!(code.len() < 60_000, "{rules}");
    let method = code.split("type Method = ").nth(1).unwrap();
    method.split(['<', ';']).next().unwrap().to_owned()
}

#[test]
fn a_game_that_may_have_a_pattern_keeps_its_proof() {
    for rules in [
        "state: (n, last); moves: for k in 1..=m if k != last => try (n - k, k);",
        "state: (n, last); moves: for k in 1..=n if k <= m && k != last => (n - k, k);",
        "state: (n, last); start: (m, 1); moves: for k in 1..=last => try (n - k, k);",
        "state: n in 0..=m; moves: for k in [1, 3, 4] => try n - k; gain: k;",
        "state: (n, c in 0..1000); moves: for k in 1..=3 => try (n - k, 10 * c % 1000); gain: c;",
        // Something stops the other variable from rising for ever, at least from some positions.
        "state: (n, cap); moves: for k in 1..=cap.min(m) => try (n - k, 2 * k);",
        "state: (n, cap); moves: for k in 1..=cap => try (n - k, (2 * k).min(20));",
        "state: (n, cap); moves: for k in 1..=cap => try (n - k, 2 * k); terminal: cap > 50;",
        "state: (n, cap); moves: for k in 1..=cap => try (n - k, 2 * k), try (n - 1, cap);",
        "state: (n, c in 0..=100_000); moves: try (n - 1, c), try (n - 2, c + 1);",
        // A score depends on the heap, but not at every vast one.
        "state: n; moves: for k in 1..=m => try n - k; gain: n.min(100);",
        "state: n; moves: take for k in 1..=3 => try n - k, grab if m > 5 => try n - 7; gain: take => k, grab => n;",
        "state: n; moves: take for k in 1..=3 => try n - k, grab for k in 4..=m => try n - k; gain: take => k, grab => n;",
        "state: n; moves: take for k in 1..=3 => try n - k, grab for &k in a => try n - k as usize; gain: take => k, grab => n;",
    ] {
        assert_eq!(method(rules), "Patterned", "{rules}");
    }
}

#[test]
fn a_game_that_can_have_none_keeps_its_table() {
    for rules in [
        "state: (n in 0..=100_000, last); moves: for k in 1..=m if k != last => try (n - k, k);",
        "state: (i in 0..a.len(), j in 0..a.len()); moves: try (i - 1, j), try (i, j - 1); gain: a[j];",
        "state: n; moves: for k in 1..=m => try n - k; gain: sum(a[n - k..n]);",
        "players: x, y; state: n; moves: if x => try n - 2, if y => try n - 3; gain: a[n];",
        "state: n; moves: take for k in [1, 2] => try n - k, pass for k in 1..=m => try n - k; gain: take => a[n], pass => 0;",
        "state: (n, cap); moves: for k in 1..=cap.min(n) => (n - k, 2 * k);",
        "state: (n, cap); moves: for k in 1..=2 * cap => try (n - k, cap.max(k)); gain: k * k % 5;",
        "state: (n, last); moves: for k in 1..=last + 1 => try (n - k, k); terminal: n == 0 => win;",
    ] {
        assert_eq!(method(rules), "Tabled", "{rules}");
    }
}

#[test]
fn a_call_of_pattern_keeps_the_proof_in_any_case() {
    let rules = "state: n in 0..=1000; moves: for k in [1, 3, 4] => try n - k; gain: k;";
    let code = expand(&format!(
        "gamedp::game! {{ {rules} }} fn main() {{ g.solver().pattern(); }}"
    ))
    .0;
    assert_eq!(
        (&*method(rules), code.contains("= Patterned<")),
        ("Tabled", true)
    );
}

#[test]
fn a_heap_with_many_sides_is_answered_at_any_size() {
    let (code, _) = expand(
        "gamedp::game! { struct Game(most: usize); state: (n, last); moves: for k in 1..=most if k != last => try (n - k, k); }
        fn main() { for n in [1010, 1011, 101 << 53, (101 << 53) + 1] { print!(\"{} \", Game::new(100).value_at((n, 0)).unwrap()); } }",
    );
    // With an even bound, the reply to `k` is `101 - k`, which is never `k`.
    assert_eq!(judge(&code, &["-O"], ""), "lose win lose win ");
}

/// Each game has the sides `first..=last`, and its moves once more as a function: the target and the gain of each.
const COLUMNS: [(&str, &str, &str); 5] = [
    // The sides spread both ways as the search goes on.
    (
        "state: (n: i64, c: i64 in -40..=40); moves: for k in 1..=3_i64 if k <= n => try (n - k, c + 2 * k - 3); gain: c * k % 7;",
        "-40..=40",
        "(1..=n.min(3)).map(|k| ((n - k, c + 2 * k - 3), c * k % 7)).filter(|it| it.0.1.abs() <= 40).collect()",
    ),
    // A move that keeps the heap leads to a later side, and the heap is not the first variable.
    (
        "state: (c: i64 in 0..=30, n: i64); moves: try (c + 1, n), if n > 1 => (c / 2, n - 2); gain: c % 5;",
        "0..=30",
        "Vec::from([((n, c + 1), c % 5), ((n - 2, c / 2), c % 5)]).into_iter().filter(|it| it.0.0 >= 0 && it.0.1 <= 30).collect()",
    ),
    // A rule fails at a side that play never reaches from the others.
    (
        "state: (n: i64, c: i64); moves: if n >= 1 => (n - 1, 1), if n >= 5 => (n - 5, 5); gain: 12 / (c - 3);",
        "[1, 5]",
        "[1, 5].iter().filter(|&&k| k <= n).map(|&k| ((n - k, k), 12 / (c - 3))).collect()",
    ),
    // The sides are too far apart for an array.
    (
        "state: (n: i64, c: i64); moves: if n >= 1 => (n - 1, 1_000_000_000), if n >= 2 => (n - 2, 7); gain: c % 11;",
        "[0, 1_000_000_000]",
        "(1..=n.min(2)).map(|k| ((n - k, [1_000_000_000, 7][k as usize - 1]), c % 11)).collect()",
    ),
    // The user's code exits at such a side.
    (
        "state: (n: i64, c: i64); moves: if n >= 1 => (n - 1, 1), if n >= 5 => (n - 5, 5); gain: odd(c);",
        "[1, 5]",
        "[1, 5].iter().filter(|&&k| k <= n).map(|&k| ((n - k, k), odd(c))).collect()",
    ),
];

#[test]
fn columns_agree_with_a_brute_force_in_any_order_of_questions() {
    let mut source = "fn odd(c: i64) -> i64 { if c == 3 { std::process::exit(1) } c }
        type Moves = fn(i64, i64) -> Vec<((i64, i64), i64)>;
        fn brute(moves: Moves, known: &mut std::collections::BTreeMap<(i64, i64), i64>, at: (i64, i64)) -> i64 {
            if let Some(&value) = known.get(&at) { return value; }
            let value = moves(at.0, at.1).into_iter().map(|(next, gain)| gain - brute(moves, known, next)).max().unwrap_or(0);
            *known.entry(at).or_insert(value)
        }
        fn main() { let mut count = 0;".to_owned();
    for (rules, sides, moves) in COLUMNS {
        let position = if rules.contains("(c: ") {
            "(c, n)"
        } else {
            "(n, c)"
        };
        source += &format!(
            "{{ gamedp::game! {{ {rules} }}
            let (mut solver, mut known) = (Game::new().solver(), Default::default());
            // From the bottom up, the brute force recurses only a little.
            for n in 0..2003 {{ for c in {sides} {{ brute(|n, c| {moves}, &mut known, (n, c)); }} }}
            for n in (0..300).chain((0..60).map(|it| it * 7919 % 2003)) {{ for c in {sides} {{
                assert_eq!(solver.value_at({position}), Ok(brute(|n, c| {moves}, &mut known, (n, c))));
                count += 1;
            }} }} }}\n"
        );
    }
    source += "print!(\"{count}\"); }";

    let mut expander = Expander::default();
    let source = Source::new("columns.rs".to_owned(), &source);
    let code = expander.expand(&source, Economy::Table).unwrap().text;
    assert_eq!(code.matches("Columns<Self, true>").count(), 4, "{code}");
    assert_eq!(code.matches("Columns<Self, false>").count(), 1);
    assert_eq!(judge(&(code + &expander.support()), &[], ""), "42480");
}
