//! Bad rules give one clear error at the user's token. `TRYBUILD=overwrite` rewrites the expected messages.

#[test]
fn bad_rules_are_refused() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn each_mistake_is_one_error_without_generated_names() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ui")).unwrap() {
        let path = entry.unwrap().path();
        if path
            .extension()
            .is_some_and(|extension| extension == "stderr")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            let errors = text
                .lines()
                .filter(|line| line.starts_with("error"))
                .count();
            assert_eq!(
                errors,
                if path.ends_with("mistakes_together.stderr") {
                    4
                } else {
                    1
                },
                "{text}"
            );
            for name in ["__gd", "Probe", "Wide", "Raw", "Checked", "Stop"] {
                assert!(!text.contains(name), "`{name}` in {text}");
            }
        }
    }
}
