//! Rules at and past the limits of size. Code that is exponential in these shapes would never
//! finish.

use super::{expand, leaves, plan};

fn code(rules: &str) -> String {
    expand(rules.parse().unwrap()).to_string()
}

#[track_caller]
fn refused(rules: &str, message: &str) {
    let code = code(rules);
    assert!(
        code.contains(message) && code.matches("compile_error").count() == 1,
        "{code}"
    );
}

/// `core`, put `depth` times in the place of the `@` in `shell`.
fn nest(shell: &str, core: &str, depth: usize) -> String {
    (0..depth).fold(core.to_owned(), |inner, level| {
        shell.replace('#', &level.to_string()).replace('@', &inner)
    })
}

#[test]
fn past_a_limit_is_one_error() {
    let target = |target: &str| format!("state: n; moves: {target};");
    refused(&target(&nest("(@)", "n", 33)), "brackets may nest 32 deep");
    refused(
        &target(&format!("[{}]", "1, ".repeat(50_000))),
        "a game may have 100000 tokens",
    );
    for chain in [
        "n + ",
        "- ",
        "& ",
        "try ",
        "if ",
        "|x| ",
        "n as ",
        "n.f().",
        "if n > 0 { n } else ",
        "<",
        "..",
        "return ",
    ] {
        refused(
            &target(&format!("{} n", chain.repeat(5000))),
            "may have 256 operators",
        );
    }
    refused(
        &format!("state: n: {}; moves: n;", nest("Map<u8, @>", "u8", 33)),
        "types may nest 32 deep",
    );
    refused(
        &format!("state: n: {}; moves: n;", nest("V<@>", "u8", 240)),
        "types may nest 32 deep",
    );
    refused(
        &target(&format!("take {} => n", "for k in ks ".repeat(300))),
        "may have 256 operators",
    );
}

#[test]
fn unfinished_nests_are_refused() {
    for opener in [
        "if ",
        "match ",
        "if let x = ",
        "<",
        "f::<",
        "|x| ",
        "| ",
        "n < ",
        "if n { 0 } else if ",
        "'a: ",
    ] {
        for clause in [
            "moves: take if",
            "moves:",
            "moves: n; terminal:",
            "moves: n; key:",
            "moves: n; let x:",
        ] {
            let rules = format!("state: n; {clause} {} => =>;", opener.repeat(40));
            assert!(code(&rules).contains("compile_error"), "{rules}");
        }
    }
}

#[track_caller]
fn bounded(rules: &str) {
    let tokens = leaves(expand(rules.parse().unwrap()));
    assert!(
        tokens
            .iter()
            .all(|token| token.to_string() != "compile_error"),
        "{}",
        code(rules)
    );
    assert!(
        tokens.len() < 100_000,
        "{} tokens for {rules}",
        tokens.len()
    );
}

/// A game that takes up to `value`, and scores it.
fn taking(value: &str) -> String {
    format!(
        "struct Deep(xs: &[usize], m: usize); state: n;
         moves: for k in 1..=({value}) => try n - k; gain: {value};"
    )
}

#[test]
fn deep_expressions_give_code_of_bounded_size() {
    let branches = [
        nest("if n > # { @ } else { n }", "n", 28),
        nest("if n == # { # } else @", "{ n }", 30),
        nest("match n { # => 1, _ => @ }", "n", 28),
        nest("{ let x = #; @ }", "n", 28),
    ];
    let calls = [
        nest("@.min(m + #).max(#)", "n", 20),
        nest("xs[@]", "n", 28),
        nest("sum(xs[..@ as usize]) as usize", "n", 13),
        nest("f(@ - 1)", "n", 28),
    ];
    branches
        .iter()
        .for_each(|target| bounded(&format!("state: n; moves: try {target};")));
    branches
        .iter()
        .chain(&calls)
        .for_each(|value| bounded(&taking(value)));
}

#[test]
fn long_rules_give_code_of_bounded_size() {
    bounded(&format!(
        "state: n: {}; moves: f(n);",
        nest("Map<u8, @>", "u8", 24)
    ));
    bounded(&format!(
        "state: n; moves: for k in [{}] => try n - k;",
        nest("@ ONE << #, N < #,", "", 60)
    ));
    bounded(&format!(
        "state: n; moves: take {} => try n - k;",
        "for k in [1, 2, 3] ".repeat(40)
    ));
    bounded(&format!(
        "state: (a, b); moves: take {} => try (a - 1, b);",
        nest("@ if a != # || b != #", "", 30)
    ));
    bounded(&format!(
        "state: n; moves: try n - 1; terminal: {};",
        nest("@, n > # && n != 2 * #", "n == 0", 40)
    ));
    bounded(&format!(
        "state: n; moves: {};",
        nest("@, try n - 1 - #", "try n - 1", 100)
    ));
}

#[test]
fn twice_the_depth_gives_at_most_four_times_the_code() {
    for shell in [
        "match @ { # => 1, _ => n }",
        "@.abs_diff(m + #)",
        "(@ + m) % 7",
    ] {
        let size = |depth| {
            let rules = taking(&nest(shell, "n", depth));
            bounded(&rules);
            leaves(expand(rules.parse().unwrap())).len()
        };
        assert!(size(24) <= 4 * size(12), "{shell}");
    }
}

#[test]
fn shared_operands_are_not_written_out() {
    bounded(&taking(&nest("match @ { # => 1, _ => n }", "n", 28)));
    bounded(&taking(&nest("@.abs_diff(m + #)", "n", 40)));
    bounded(&taking(&nest("(@ + m) % 7", "n", 28)));
    for step in [
        "let a = a.min(m) + a.max(m);",
        "let a = if a > m { a - m } else { a + 1 };",
        "let a = a * a;",
    ] {
        let steps = step.repeat(60);
        bounded(&format!(
            "struct Deep(m: usize); state: n; let a = n; {steps}
             moves: for k in 1..=a => try n - k;"
        ));
    }
}

/// How many windows slide in the table of a game.
fn windows(rules: &str) -> usize {
    plan(rules).program.fill.unwrap().table.lines.len()
}

#[test]
fn lines_with_any_step_and_any_origin_get_windows() {
    let rules =
        "state: (n, cap); moves: take for k in 1..=cap.min(n) => (k - k, 2 * k); goal: grundy;";
    bounded(rules);

    let heaps = |first: &str| {
        format!("state: (a, b); moves: {first}, for k in 1..=b => (a, b - k); goal: grundy;")
    };
    assert_eq!(windows(&heaps("for k in 1..=a => (a - k, b)")), 2);
    // The odd takes step by two from an odd distance, so their line misses the position.
    assert_eq!(
        windows(&heaps("for k in 1..=a => try (a - 2 * k + 1, b)")),
        2
    );
}

#[test]
fn a_gain_that_mentions_the_origin_of_its_line_is_analysed_to_an_end() {
    bounded(
        "struct G(xs: &[i64]); state: n; moves: for k in 1..=n => try n - 2 * k; gain: xs[k / 2 + n];",
    );
}

#[test]
fn an_open_range_is_no_variable() {
    let taking = |pattern: &str| format!("state: n; moves: for {pattern} in 1..n => n - k;");
    for pattern in ["k..", "1..", "k @ 1.."] {
        refused(&taking(pattern), "this range stands where a name belongs");
    }

    // The same rules with a name are a game, so the range alone is what is refused.
    assert!(plan(&taking("k")).program.fill.is_some());
}
