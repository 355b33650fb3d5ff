//! Valid rules that resemble a mistake.

use super::expand;

#[test]
fn near_misses_of_each_check_are_accepted() {
    for rules in [
        "state: n: i32; moves: n - 1; terminal: n < 0;",
        "state: n; moves: try n - 1; terminal: n <= 0, n < 0 || n > 9, (n as i64) - 3 < 0;",
        "state: n; moves: take let n = n as i64 - 3 if n < 0 => 0;",
        "state: (n, on: bool); moves: if on & (n > 0) => (n - 1, on);",
        "state: n; moves: if n > 0 => { let mut m = n; if m > 2 { m -= 2 } else { m = 0 } m };",
        "state: n; moves: if n > 0 => { let mut m = n; loop { m /= 2; if m < 3 { break } } m };",
        "state: n; moves: if let Some(m) = (|| Some(n.checked_sub(1)? / 2))() => m;",
        "state: n; moves: for half in [1] => try n - half, try n - 2; gain: apply(half);",
        "state: usize; moves: try usize - least;",
        "struct Game(xs: &[usize]); let first = xs[0];
         state: (and, or); moves: try (and - first, or);",
    ] {
        let code = expand(rules.parse().unwrap()).to_string();
        assert!(!code.contains("compile_error"), "{rules} gives {code}");
    }
}
