//! Rules at and past the limits of size. Code that is exponential in these shapes would never finish.

use super::{expand, leaves};

fn code(rules: &str) -> String {
    expand(rules.parse().unwrap()).to_string()
}

#[track_caller]
fn refused(rules: &str, message: &str) {
    let code = code(rules);
    assert!(code.contains(message) && code.matches("compile_error").count() == 1, "{code}");
}

/// `core`, put `depth` times in the place of the `@` in `shell`.
fn nest(shell: &str, core: &str, depth: usize) -> String {
    (0..depth).fold(core.to_owned(), |inner, level| shell.replace('#', &level.to_string()).replace('@', &inner))
}

#[test]
fn past_a_limit_is_one_error() {
    let target = |target: &str| format!("state: n; moves: {target};");
    refused(&target(&nest("(@)", "n", 33)), "brackets may nest 32 deep");
    refused(&target(&format!("[{}]", "1, ".repeat(50_000))), "a game may have 100000 tokens");
    for chain in
        ["n + ", "- ", "& ", "try ", "if ", "|x| ", "n as ", "n.f().", "if n > 0 { n } else ", "<", "..", "return "]
    {
        refused(&target(&format!("{} n", chain.repeat(5000))), "may have 256 operators");
    }
    refused(&format!("state: n: {}; moves: n;", nest("Map<u8, @>", "u8", 300)), "may have 256 operators");
    refused(&target(&format!("take {} => n", "for k in ks ".repeat(300))), "may have 256 operators");
}

#[test]
fn unfinished_nests_are_refused() {
    for opener in ["if ", "match ", "if let x = ", "<", "f::<", "|x| ", "| ", "n < ", "if n { 0 } else if ", "'a: "] {
        for clause in ["moves: take if", "moves:", "moves: n; terminal:", "moves: n; key:", "moves: n; let x:"] {
            let rules = format!("state: n; {clause} {} => =>;", opener.repeat(40));
            assert!(code(&rules).contains("compile_error"), "{rules}");
        }
    }
}

#[test]
fn deep_rules_give_code_of_bounded_size() {
    let values = [
        nest("if n > # { @ } else { n }", "n", 28),
        nest("if n == # { n } else { @ }", "n", 28),
        nest("if n == # { # } else @", "{ n }", 30),
        nest("if @ > # { n } else { 1 }", "n", 30),
        nest("match n { # => 1, _ => @ }", "n", 28),
        nest("match @ { # => 1, _ => n }", "n", 28),
        nest("{ let x = #; @ }", "n", 28),
        nest("@.min(m + #).max(#)", "n", 20),
        nest("m.max(n.min(@) + #)", "n", 14),
        nest("@.abs_diff(m + #)", "n", 40),
        nest("@.saturating_sub(m)", "n", 40),
        nest("(@ + m) / 2", "n", 28),
        nest("(@ + m) % 7", "n", 28),
        nest("xs[@]", "n", 28),
        nest("sum(xs[..@ as usize]) as usize", "n", 13),
        nest("@ * n", "n", 100),
        nest("f(@ - 1)", "n", 28),
    ];
    let uses = |value: &String| {
        let head = "struct Deep(xs: &[usize], m: usize); state: n in 0..=m;";
        [
            format!("{head} moves: try n - ({value});"),
            format!("{head} moves: for k in 1..=({value}) => try n - k; gain: {value};"),
            format!("{head} moves: try {value}; terminal: ({value}) == 3;"),
        ]
    };
    let chain = |step: &str| {
        format!("struct Deep(m: usize); state: n; let a = n; {} moves: for k in 1..=a => try n - k;", step.repeat(60))
    };
    let others = [
        chain("let a = a.min(m) + a.max(m);"),
        chain("let a = if a > m { a - m } else { a + 1 };"),
        chain("let a = a * a;"),
        chain("let a = a / 2 + a / 3;"),
        format!("state: n: {}; moves: f(n);", nest("Map<u8, @>", "u8", 60)),
        format!("state: n; moves: take {} => try n - k;", "for k in [1, 2, 3] ".repeat(40)),
        format!("state: (a, b); moves: take {} => try (a - 1, b);", nest("@ if a != # || b != #", "", 30)),
        format!("state: n; moves: try n - 1; terminal: {};", nest("@, n > # && n != 2 * #", "n == 0", 200)),
        format!("state: n; moves: {};", nest("@, try n - 1 - #", "try n - 1", 300)),
    ];
    for rules in values.iter().flat_map(uses).chain(others) {
        let began = std::time::Instant::now(); //T
        eprintln!("{}", &rules[rules.len().saturating_sub(90)..]); //T
        let tokens = leaves(expand(rules.parse().unwrap()));
        eprintln!("   {:?} {}", began.elapsed(), tokens.len()); //T
        assert!(tokens.iter().all(|token| token.to_string() != "compile_error"), "{}", code(&rules));
        assert!(tokens.len() < 200_000, "{} tokens for {rules}", tokens.len());
    }
}
