//! A file of rules alone, with no `game!` around them.

use crate::source::Source;
use crate::tokens::{Tokens, back};
use std::rc::Rc;

/// It shares the first line, so that every line keeps its number for rustc.
const BEFORE: &str = "gamedp::game! { ";
const AFTER: &str =
    "\n}\n#[allow(unused_imports)]\nuse gamedp::{Nimber, Outcome, Player, Totals, mex};\n";

/// `source` inside a `game!`, unless it is Rust already. An error is the text for standard error.
pub fn as_rust(source: Source) -> Result<Source, String> {
    let tokens = source.tokens().map_err(|it| source.errors(vec![it]))?;
    if !is_bare(&Tokens::new(tokens), &source) {
        return Ok(source);
    }

    let mut rust = Source::new(source.name.clone(), "");
    rust.path.clone_from(&source.path);
    let (start, end) = (source.shebang().len(), source.text.len());
    let source = Rc::new(source);
    rust.append_for(&source, start..start, BEFORE);
    rust.append(&source, start..end);
    rust.append_for(&source, end..end, AFTER);
    Ok(rust)
}

/// No item of Rust starts with a name and a colon, and every game has such a clause. A file that is named as rules
/// and has no `game!` is taken for them too, so that its message is about what the rules lack.
fn is_bare(tokens: &Tokens, source: &Source) -> bool {
    let starts_clause = |at: usize| {
        (at == 0 || tokens.is(back(at, 1), ';'))
            && tokens.ident(at).is_some()
            && tokens.is(at + 1, ':')
            && !tokens.is_pair(at + 1, ':', ':')
    };
    let extension = source.path.extension().unwrap_or_default();
    (0..tokens.len()).any(starts_clause)
        || extension.eq_ignore_ascii_case("game") && !source.text.contains("game!")
}
