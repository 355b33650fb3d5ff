//! The two commands. An error of either is the text for standard error.

use crate::edits::{STEP, indent};
use crate::scan::{Game, scan};
use crate::source::{Mistake, Source};
use gamedp_runtime::__private::embed;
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
#[derive(Default)]
pub struct Expander {
    /// The items and methods of the module `gamedp`.
    needs: BTreeSet<String>,
    /// The size of the files so far.
    bytes: usize,
}

impl Expander {
    pub fn expand(&mut self, source: &Source) -> Result<Expanded, String> {
        let file = scan(source).map_err(|mistakes| source.errors(mistakes))?;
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
        let indented = |step: &str| {
            let mut edits = file.edits.clone();
            for (bytes, code) in &solvers {
                let blanks = source.indentation(bytes.start);
                edits.replace(bytes.clone(), indent(code.trim(), blanks, step));
            }
            edits.apply(&source.text)
        };
        let mut text = indented(STEP);
        if self.bytes < MOST_BYTES && self.bytes + text.len() + self.module(true).len() > MOST_BYTES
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
        let roomy = self.module(false);
        // A tight module is harder to read and may be slower, so it is only for a file that it brings within the limit.
        let tight = (self.bytes + roomy.len() > MOST_BYTES).then(|| self.module(true));
        tight
            .filter(|tight| self.bytes + tight.len() <= JUDGE_BYTES)
            .unwrap_or(roomy)
    }

    fn module(&self, tight: bool) -> String {
        embed::module(self.needs.iter().map(String::as_str), tight)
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
