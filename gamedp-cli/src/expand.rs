//! The two commands. An error of either is the text for standard error.

use crate::edits::{STEP, indent};
use crate::scan::{Game, scan};
use crate::source::{Mistake, Source};
use gamedp_runtime::__private::embed::{Module, Squeeze};
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// The largest file that Codeforces takes.
const JUDGE_BYTES: usize = 1 << 16;
/// This leaves room for an edit.
const MOST_BYTES: usize = 59_000;

/// A file with a plain solver for each game.
pub struct Expanded {
    pub text: String,
    /// What to say on standard error.
    pub notes: Vec<String>,
}

/// Expands files, and gathers what they need in place of the library.
#[derive(Clone, Default)]
pub struct Expander {
    /// The items and methods of the module `gamedp`.
    needs: BTreeSet<String>,
    /// That module, once it has been put together.
    module: OnceCell<Module>,
    /// The size of the files so far.
    bytes: usize,
}

impl Expander {
    pub fn expand(&mut self, source: &Source) -> Result<Expanded, String> {
        let mut lean = self.clone();
        let is_first = self.bytes == 0;
        let expanded = self.write_out(source, false)?;
        if is_first && !self.can_fit() {
            let cramped = lean.write_out(source, true)?;
            if lean.can_fit() {
                *self = lean;
                return Ok(cramped);
            }
        }
        Ok(expanded)
    }

    /// A file that `is_cramped` has only the plainest search.
    fn write_out(&mut self, source: &Source, is_cramped: bool) -> Result<Expanded, String> {
        let mut file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
        file.around.is_cramped = is_cramped;
        let mut mistakes = file.unsupported;
        let mut solvers = Vec::new();
        let mut remarks = Vec::new();
        for game in &file.games {
            match gamedp_compiler::plain(game.plain_rules.clone(), &game.conditions, &file.around) {
                Ok(plain) => {
                    solvers.push((game.bytes.clone(), plain.code));
                    self.needs.extend(plain.needs);
                    let dropped = plain.dropped.into_iter();
                    remarks.extend(dropped.map(|text| Mistake::new(game.head.clone(), text)));
                }
                Err(errors) => mistakes.extend(errors.iter().map(|error| mistake(game, error))),
            }
        }
        if !mistakes.is_empty() {
            return Err(source.errors(mistakes));
        }

        // Each is the name of an item, or that of a method.
        let used = file.around.used.into_iter();
        self.needs
            .extend(used.flat_map(|name| [format!(".{name}"), name]));
        self.module.take();
        let indented = |step: &str| {
            let mut edits = file.edits.clone();
            for (bytes, code) in &solvers {
                let blanks = source.indentation(bytes.start);
                edits.replace(bytes.clone(), indent(code.trim(), blanks, step));
            }
            edits.apply(&source.text)
        };
        let mut text = indented(STEP);
        if self.bytes < MOST_BYTES
            && self.bytes + text.len() + self.module(Squeeze::Blanks).len() > MOST_BYTES
        {
            text = indented("\t");
        }
        self.bytes += text.len();
        Ok(Expanded {
            text,
            notes: remarks.iter().map(|remark| source.note(remark)).collect(),
        })
    }

    /// The module `gamedp`, which goes in the root of the crate.
    pub fn support(&self) -> String {
        // A squeezed module is harder to read and may be slower, so it is only for a file that it brings within the limit.
        let squeeze = if self.fits(Squeeze::None, MOST_BYTES) || !self.can_fit() {
            Squeeze::None
        } else if self.fits(Squeeze::Blanks, MOST_BYTES) {
            Squeeze::Blanks
        } else {
            Squeeze::Names
        };
        self.module(squeeze)
    }

    /// Whether some squeezing makes the file small enough for a judge.
    fn can_fit(&self) -> bool {
        self.fits(Squeeze::Blanks, JUDGE_BYTES) || self.fits(Squeeze::Names, JUDGE_BYTES)
    }

    fn fits(&self, squeeze: Squeeze, most: usize) -> bool {
        self.bytes <= most && self.bytes + self.module(squeeze).len() <= most
    }

    fn module(&self, squeeze: Squeeze) -> String {
        let new = || Module::new(self.needs.iter().map(String::as_str));
        self.module.get_or_init(new).text(squeeze)
    }
}

/// The plan that the library has for each game, under its place in the file. With `steps`, its
/// loops follow, at first and after each rewrite that changes them.
pub fn plans(source: &Source, steps: bool) -> Result<String, String> {
    let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
    let mut plans = Vec::new();
    let mut mistakes = Vec::new();
    for game in &file.games {
        match gamedp_compiler::compile(game.rules.clone()) {
            Ok(compiled) => {
                let place = source.place(game.head.start);
                let plan = compiled.plan_text();
                plans.push(format!("{place}: {}\n{}\n", game.name, plan.trim_end()));
                let steps = steps
                    .then(|| gamedp_compiler::steps(&game.rules))
                    .into_iter()
                    .flatten();
                plans.extend(steps.map(|(name, code)| format!("// after {name}\n{code}\n")));
            }
            Err(rejected) => mistakes.extend(rejected.errors.iter().map(|e| mistake(game, e))),
        }
    }

    if mistakes.is_empty() {
        Ok(plans.join("\n"))
    } else {
        Err(source.errors(mistakes))
    }
}

/// An error about no token of the rules, such as a missing clause, points at the macro's name.
fn mistake(game: &Game, error: &syn::Error) -> Mistake {
    let at = error.span().byte_range();
    let is_inside = game.head.end <= at.start && at.end <= game.bytes.end;
    let at = if is_inside { at } else { game.head.clone() };
    Mistake::new(at, error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;
    use std::process::{Command, Stdio};

    #[test]
    fn the_known_games_build_with_short_names() {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
        let files = ["games", "both"]
            .into_iter()
            .flat_map(|name| root.join(name).read_dir().unwrap());
        let (folder, mut built) = (tempfile::tempdir().unwrap(), 0);
        for path in files.map(|entry| entry.unwrap().path()) {
            let source = Source::new(
                "game.rs".to_owned(),
                &std::fs::read_to_string(&path).unwrap(),
            );
            let mut expander = Expander::default();
            // A `main.rs` has no game, and a period needs the library.
            let Ok(expanded) = expander.write_out(&source, false) else {
                continue;
            };
            let code = expanded.text + &expander.module(Squeeze::Names);

            let mut rustc = Command::new("rustc");
            rustc.args([
                "-",
                "--edition=2021",
                "--test",
                "--emit=metadata",
                "-Dwarnings",
                "--error-format=short",
            ]);
            let mut rustc = rustc
                .current_dir(&folder)
                .stdin(Stdio::piped())
                .spawn()
                .unwrap();
            rustc
                .stdin
                .take()
                .unwrap()
                .write_all(code.as_bytes())
                .unwrap();
            assert!(rustc.wait().unwrap().success(), "{path:?}");
            built += 1;
        }
        assert!(built > 60);
    }
}
