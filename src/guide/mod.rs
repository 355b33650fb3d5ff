//! The manual. Start with the [`tutorial`]; [`language`] is the reference.

// A page links to another by a label, which it defines as a file. Markdown keeps a label's first
// definition, so `links.md` goes in front and points the labels at these modules.

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/tutorial.md")]
pub mod tutorial {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/recipes.md")]
pub mod recipes {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/language.md")]
pub mod language {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/rules-files.md")]
pub mod rules_files {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/views.md")]
pub mod views {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/impartial-games.md")]
pub mod impartial_games {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/submitting.md")]
pub mod submitting {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/errors.md")]
pub mod errors {}

#[doc = include_str!("links.md")]
#[doc = include_str!("../../docs/performance.md")]
pub mod performance {}
