//! The same games with no prelude, and with the user's own items under the names that generated code might want.

#![no_implicit_prelude]
#![expect(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]

use ::core::cmp::Ord as _;

macro_rules! units {
    ($($name:ident)*) => { $(struct $name;)* };
}
units!(Result Ok Err Option Some None Vec Box String Cow Clone Copy Default Iterator IntoIterator Sized PhantomData);
units!(Outcome Nimber Totals Error Plan Solver Rules Visitor State Value Key Wide Probe Step Stop Gain Span Line);
units!(usize isize u64 i64 i128 bool str);

macro_rules! constants {
    ($($name:ident)*) => { $(const $name: () = ();)* };
}
constants!(state visitor value item next key index site beyond point parts steps start max min exact formula fallback);

mod alloc {}
mod core {}
mod gamedp {}
mod std {}

macro_rules! vec {
    () => {};
}

::core::include!("games.rs");
