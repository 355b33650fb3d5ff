//! What the tests of the rewrites assert with.

/// The printed program just before the rewrite with this name, and just after it.
#[track_caller]
fn around(rewrite: &str, rules: &str) -> [String; 2] {
    let index = crate::rewrite::ALL
        .iter()
        .position(|it| it.0 == rewrite)
        .unwrap();
    [index, index + 1].map(|count| {
        let rules = format!("#![rewrites = {count}] {rules}");
        let compiled = crate::compile(rules.parse().unwrap()).ok().unwrap();
        crate::plain::program(&compiled.model, &compiled.plan)
    })
}

/// Asserts that `rewrite` takes each of `gone` out of the program, and brings each of `new` in.
#[track_caller]
pub fn changes(rewrite: &str, rules: &str, gone: &[&str], new: &[&str]) {
    let [before, after] = around(rewrite, rules);
    for (parts, has, lacks) in [(gone, &before, &after), (new, &after, &before)] {
        for part in parts {
            assert!(
                has.contains(part) && !lacks.contains(part),
                "`{part}`\nbefore:\n{before}\nafter:\n{after}"
            );
        }
    }
}

/// Asserts that it leaves the program as it was.
#[track_caller]
pub fn keeps(rewrite: &str, rules: &str) {
    let [before, after] = around(rewrite, rules);
    assert_eq!(before, after);
}
