//! The parser of `grammar.pest`.
//!
//! It is generated ahead of time, because `pest_derive` and the crates under it would be a third of
//! a user's first build. After editing the grammar, run
//! `BLESS=1 cargo test -p gamedp-compiler grammar`.

pub struct Grammar;

include!("grammar.generated");

#[cfg(test)]
mod tests {
    #[test]
    fn the_parser_is_that_of_the_grammar() {
        let source = quote::quote! {
            #[grammar = "syntax/grammar.pest"]
            pub struct Grammar;
        };
        let code = pest_generator::derive_parser(source, false)
            .to_string()
            .replace(" # [inline]", "\n# [inline]");
        let code = format!("// Generated from grammar.pest; see grammar.rs.\n{code}\n");
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(
                concat!(env!("CARGO_MANIFEST_DIR"), "/src/syntax/grammar.generated"),
                code,
            )
            .unwrap();
        } else {
            assert!(
                code == include_str!("grammar.generated").replace("\r\n", "\n"),
                "it is stale; see grammar.rs"
            );
        }
    }
}
