//! One text from a file and all that it reads through `mod name;` and the `include` macros.

mod sites;

use crate::source::{Mistake, Source, unreadable};
use crate::tokens::Tokens;
use proc_macro2::Literal;
use sites::{Folders, Form, Reference, Site, sites};
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

/// No judge takes a hundredth of this. It stops files that include each other twice over.
const MOST_BYTES: u64 = 16 << 20;
/// What a file counts for at least, so that empty ones are bounded too.
const LEAST_BYTES: u64 = 1 << 10;
/// Half of rustc's own limit on the depth of macros.
const DEEPEST: usize = 64;

pub struct Inlined {
    pub source: Source,
    /// The other files that it has read.
    pub files: Vec<PathBuf>,
    /// What to say on standard error.
    pub notes: Vec<String>,
}

struct Inliner {
    result: Inlined,
    /// The files that are being copied, outermost first.
    open: Vec<PathBuf>,
    bytes: u64,
}

/// Puts each file in the place that names it. An error is the text for standard error.
pub fn inline(root: Source) -> Result<Inlined, String> {
    let mut inliner = Inliner {
        result: Inlined {
            source: Source::new(root.name.clone(), ""),
            files: Vec::new(),
            notes: Vec::new(),
        },
        open: Vec::from_iter(fs::canonicalize(&root.path)),
        bytes: 0,
    };
    let folders = Folders::beside(&root.path);
    inliner.copy(&Rc::new(root), 0, &folders, true, false)?;
    Ok(inliner.result)
}

impl Inliner {
    /// Appends `file` from the byte `done` on.
    fn copy(
        &mut self,
        file: &Rc<Source>,
        mut done: usize,
        folders: &Folders,
        has_items: bool,
        is_conditional: bool,
    ) -> Result<(), String> {
        let tokens = file
            .tokens()
            .map_err(|mistake| file.errors(vec![mistake]))?;
        for mut site in sites(&Tokens::new(tokens), &file.path, folders, has_items) {
            site.is_conditional |= is_conditional;
            let read = site
                .reference
                .as_ref()
                .map_err(String::clone)
                .and_then(|reference| Ok((reference, self.read(reference)?)));
            match read {
                Ok((reference, content)) => {
                    for bytes in reference.spent.iter().chain([&site.replaced]) {
                        self.result.source.append(file, done..bytes.start.max(done));
                        done = bytes.end;
                    }
                    self.place(file, &site, reference, content)?;
                }
                // The judge's build may well leave it out.
                Err(text) if site.is_conditional && self.bytes <= MOST_BYTES => {
                    let cause = text.lines().next().unwrap_or_default();
                    let text =
                        format!("{cause}; it stays as it is, so a `cfg` has to leave it out");
                    self.result
                        .notes
                        .push(file.note(&Mistake::new(site.whole, text)));
                }
                Err(text) => return Err(file.errors(vec![Mistake::new(site.whole, text)])),
            }
        }
        self.result.source.append(file, done..file.text.len());
        Ok(())
    }

    fn read(&mut self, Reference { form, path, .. }: &Reference) -> Result<Content, String> {
        let name = path.display();
        let failed = |error: std::io::Error| unreadable(&name.to_string(), &error);
        let data = fs::metadata(path).map_err(failed)?;
        if !data.is_file() {
            return Err(format!("cannot read {name}: it is not a file"));
        }
        self.bytes = self.bytes.saturating_add(data.len().max(LEAST_BYTES));
        if self.bytes > MOST_BYTES {
            return Err(format!(
                "with {name}, the files come to more than {} MiB",
                MOST_BYTES >> 20
            ));
        }
        self.result.files.push(path.clone());

        Ok(match form {
            Form::Text => {
                Content::Data(Literal::string(&fs::read_to_string(path).map_err(failed)?))
            }
            Form::Bytes => Content::Data(Literal::byte_string(&fs::read(path).map_err(failed)?)),
            Form::Items | Form::Expression | Form::Operand | Form::Module => {
                let identity = fs::canonicalize(path).map_err(failed)?;
                if self.open.contains(&identity) {
                    return Err(format!("{name} includes itself"));
                } else if self.open.len() > DEEPEST {
                    return Err(format!("files are nested more than {DEEPEST} deep"));
                }
                Content::Code(Source::read_file(path)?, identity)
            }
        })
    }

    /// Appends what stands in for a site of `file`.
    fn place(
        &mut self,
        file: &Rc<Source>,
        site: &Site,
        reference: &Reference,
        content: Content,
    ) -> Result<(), String> {
        let (inner, identity) = match content {
            Content::Code(inner, identity) => (inner, identity),
            Content::Data(literal) => {
                self.write(file, &site.whole, &literal.to_string());
                return Ok(());
            }
        };

        // The text may end in a comment, so a line break goes before whatever follows.
        let break_line = if inner.text.ends_with('\n') { "" } else { "\n" };
        let (before, after) = match reference.form {
            Form::Module => (" {\n", "}"),
            Form::Operand => ("(", ")"),
            _ => ("", ""),
        };
        let has_items = matches!(reference.form, Form::Items | Form::Module);
        let start = inner.shebang().len();

        self.write(file, &site.whole, before);
        self.open.push(identity);
        self.copy(
            &Rc::new(inner),
            start,
            &reference.folders,
            has_items,
            site.is_conditional,
        )?;
        self.open.pop();
        self.write(file, &site.whole, &format!("{break_line}{after}"));
        Ok(())
    }

    fn write(&mut self, file: &Rc<Source>, site: &Range<usize>, text: &str) {
        self.result.source.append_for(file, site.clone(), text);
    }
}

enum Content {
    /// Rust, and the one name of its file.
    Code(Source, PathBuf),
    Data(Literal),
}
