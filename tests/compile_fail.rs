//! Bad rules give one clear error at the user's token. `TRYBUILD=overwrite` rewrites the expected messages.

#[test]
fn bad_rules_are_refused() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
