//! The entry point of the `game!` macro of [gamedp](https://docs.rs/gamedp). Depend on that crate,
//! not on this one.

#![forbid(unsafe_code)]

use proc_macro::TokenStream;

/// Takes the path of the crate `gamedp` as one token, then the rules.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let root: TokenStream = tokens.next().into_iter().collect();
    let rules: TokenStream = tokens.collect();

    let options = gamedp_compiler::Options {
        cli: cfg!(feature = "cli"),
    };
    gamedp_compiler::expand(&root.into(), rules.into(), options).into()
}

/// An array of this crate's manifest and its code. A crate of macros can export no constant.
#[cfg(feature = "__sources")]
#[doc(hidden)]
#[proc_macro]
pub fn sources(_: TokenStream) -> TokenStream {
    let files = [include_str!("../Cargo.toml"), include_str!("lib.rs")];
    let array = format!("{files:?}");
    array.parse().expect("`Debug` writes strings as Rust does")
}
