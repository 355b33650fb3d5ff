//! The places at which a file names other files.

use crate::tokens::{Tokens, back};
use proc_macro2::{Delimiter, TokenTree};
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::Lit;

/// Where rustc looks for the files of a module's modules.
#[derive(Clone)]
pub struct Folders {
    /// For one with a `path` attribute.
    attributed: PathBuf,
    named: PathBuf,
}

impl Folders {
    /// Those of the root of a crate, a `mod.rs` or an included file.
    pub fn beside(file: &Path) -> Self {
        Self::both(file.parent().unwrap_or(file).to_owned())
    }

    fn both(folder: PathBuf) -> Self {
        Self {
            attributed: folder.clone(),
            named: folder,
        }
    }
}

/// What stands in for a site.
pub enum Form {
    Items,
    /// One that needs no parentheses.
    Expression,
    Operand,
    Module,
    Text,
    Bytes,
}

pub struct Reference {
    pub form: Form,
    pub path: PathBuf,
    pub folders: Folders,
    /// The attributes that mean nothing once the file is in place.
    pub spent: Vec<Range<usize>>,
}

pub struct Site {
    /// The bytes to point at.
    pub whole: Range<usize>,
    /// The bytes that the file replaces.
    pub replaced: Range<usize>,
    /// Whether a `cfg` may leave it out of a build.
    pub is_conditional: bool,
    /// The file, or why there is none to put in its place.
    pub reference: Result<Reference, String>,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    folders: &'a Folders,
    has_items: bool,
    is_conditional: bool,
    is_macro_rules: bool,
}

struct Finder<'a> {
    /// What the path of an `include!` starts from.
    folder: &'a Path,
    own_macros: Vec<String>,
    sites: Vec<Site>,
}

/// The sites of a file, in order. It `has_items` unless it is an expression.
pub fn sites(tokens: &Tokens, file: &Path, folders: &Folders, has_items: bool) -> Vec<Site> {
    let mut finder = Finder {
        folder: file.parent().unwrap_or(file),
        own_macros: Vec::new(),
        sites: Vec::new(),
    };
    let context = Context {
        folders,
        has_items,
        is_conditional: false,
        is_macro_rules: false,
    };
    finder.walk(tokens, context);
    finder.sites
}

impl Finder<'_> {
    fn walk(&mut self, tokens: &Tokens, outer: Context<'_>) {
        // The last token that a `cfg` at this level governs.
        let mut governed = None;
        for at in 0..tokens.len() {
            if tokens.is(at, '#') && is_condition(tokens, at) {
                governed = governed.max(Some(tokens.body(at)));
            } else if tokens.is(at, '#') && tokens.is(at + 1, '!') && is_condition(tokens, at + 1) {
                governed = Some(tokens.len());
            }
            let context = Context {
                is_conditional: outer.is_conditional || Some(at) <= governed,
                ..outer
            };

            let found = if tokens.any_group(at).is_some() {
                self.enter(tokens, at, context);
                None
            } else if tokens.word(at) == "mod" {
                module(tokens, at, context)
            } else {
                self.inclusion(tokens, at, context)
            };
            self.sites.extend(found.map(|mut site| {
                if context.is_macro_rules {
                    site.reference = Err("cannot inline a file inside `macro_rules`\n\
                        move this out of the macro"
                        .to_owned());
                }
                site
            }));
        }
    }

    fn enter(&mut self, tokens: &Tokens, at: usize, outer: Context<'_>) {
        let is_macro_rules = tokens.word(back(at, 3)) == "macro_rules";
        if is_macro_rules {
            self.own_macros.push(tokens.word(at - 1));
        }

        let is_module = tokens.word(back(at, 2)) == "mod";
        let folders = is_module.then(|| {
            Folders::both(match path_attribute(tokens, at - 2) {
                Some((_, path)) => outer.folders.attributed.join(path),
                None => outer.folders.named.join(tokens.name(at - 1)),
            })
        });
        let context = Context {
            folders: folders.as_ref().unwrap_or(outer.folders),
            has_items: is_module,
            is_macro_rules: outer.is_macro_rules || is_macro_rules,
            ..outer
        };
        self.walk(&tokens.inside(at), context);
    }

    /// The `include!`, `include_str!` or `include_bytes!` whose name is here.
    fn inclusion(&self, tokens: &Tokens, at: usize, context: Context<'_>) -> Option<Site> {
        let name = tokens.word(at);
        let mut form = match name.as_str() {
            "include" => Form::Operand,
            "include_str" => Form::Text,
            "include_bytes" => Form::Bytes,
            _ => return None,
        };
        tokens
            .any_group(at + 2)
            .filter(|_| tokens.is(at + 1, '!'))?;

        let mut first = at;
        if tokens.follows_colons(at) {
            matches!(&*tokens.word(back(at, 3)), "std" | "core").then_some(())?;
            first -= if tokens.follows_colons(at - 3) { 5 } else { 3 };
        } else if self.own_macros.contains(&name) {
            return None;
        }

        let mut whole = tokens.bytes(first).start..tokens.bytes(at + 2).end;
        let mut attributes = Vec::new();
        if name == "include" && context.has_items && starts_item(tokens, first) {
            form = Form::Items;
            attributes = tokens.attributes(first);
            if tokens.is(at + 3, ';') {
                whole.end = tokens.bytes(at + 3).end;
            }
        } else if name == "include" && stands_alone(tokens, first..at + 3) {
            form = Form::Expression;
        }

        let arguments = tokens.inside(at + 2);
        let is_alone = arguments.len() == 1 + usize::from(arguments.is(1, ','));
        let reference = match string(&arguments, 0).filter(|_| is_alone) {
            _ if attributes.iter().any(|&at| is_condition(tokens, at)) => {
                Err("cannot inline an `include!` of items that has a `cfg`\n\
                 put the `cfg` on a module around it"
                    .to_owned())
            }
            None => Err(format!(
                "cannot tell which file this `{name}!` reads\nwrite its path as one string"
            )),
            Some(path) => Ok(Reference {
                form,
                folders: Folders::beside(&self.folder.join(&path)),
                path: self.folder.join(path),
                spent: attributes
                    .iter()
                    .map(|&at| tokens.attribute_bytes(at))
                    .collect(),
            }),
        };
        Some(Site {
            replaced: whole.clone(),
            whole,
            is_conditional: context.is_conditional,
            reference,
        })
    }
}

/// The `mod name;` whose keyword is here.
fn module(tokens: &Tokens, at: usize, context: Context<'_>) -> Option<Site> {
    let last = at + 2 + usize::from(tokens.is(at + 1, '$'));
    tokens.ident(last - 1).filter(|_| tokens.is(last, ';'))?;
    Some(Site {
        whole: tokens.bytes(at).start..tokens.bytes(last).end,
        replaced: tokens.bytes(last),
        is_conditional: context.is_conditional,
        reference: module_file(tokens, at, context.folders),
    })
}

fn module_file(tokens: &Tokens, at: usize, outer: &Folders) -> Result<Reference, String> {
    let name = tokens.name(at + 1);
    let may_name_path = |&at: &usize| {
        let arguments = tokens.inside(at + 1).inside(1);
        let has_path = (0..arguments.len()).any(|at| arguments.word(at) == "path");
        tokens.attribute_name(at) == "cfg_attr" && has_path
    };
    if tokens
        .attributes(tokens.before_visibility(at))
        .iter()
        .any(may_name_path)
    {
        return Err(format!(
            "cannot tell which file holds the module `{name}`\n\
             declare it once for each file, with a `cfg` and a `path`"
        ));
    }

    let reference = |path: PathBuf, folders: Folders, spent: Vec<Range<usize>>| Reference {
        form: Form::Module,
        path,
        folders,
        spent,
    };
    if let Some((bytes, path)) = path_attribute(tokens, at) {
        let path = outer.attributed.join(path);
        return Ok(reference(path.clone(), Folders::beside(&path), vec![bytes]));
    }

    let folder = outer.named.join(&name);
    let (flat, nested) = (folder.with_extension("rs"), folder.join("mod.rs"));
    let both = [&flat, &nested].map(|path| path.display().to_string());
    match (flat.exists(), nested.exists()) {
        (true, false) => {
            let folders = Folders {
                attributed: outer.named.clone(),
                named: folder,
            };
            Ok(reference(flat, folders, Vec::new()))
        }
        (false, true) => Ok(reference(nested, Folders::both(folder), Vec::new())),
        (true, true) => Err(format!(
            "the module `{name}` is in both {}\nremove one",
            both.join(" and ")
        )),
        (false, false) => Err(format!(
            "cannot find the module `{name}` in {}",
            both.join(" or ")
        )),
    }
}

/// The bytes and the value of the `path` attribute of the module with this keyword.
fn path_attribute(tokens: &Tokens, keyword: usize) -> Option<(Range<usize>, String)> {
    let attributes = tokens.attributes(tokens.before_visibility(keyword));
    let &at = attributes
        .iter()
        .find(|&&at| tokens.attribute_name(at) == "path")?;
    Some((
        tokens.attribute_bytes(at),
        string(&tokens.inside(at + 1), 2)?,
    ))
}

fn is_condition(tokens: &Tokens, attribute: usize) -> bool {
    matches!(&*tokens.attribute_name(attribute), "cfg" | "cfg_attr")
}

/// Whether an item of a module may start here. Elsewhere, this token is inside one.
fn starts_item(tokens: &Tokens, at: usize) -> bool {
    let ends_with = |delimiter| tokens.group(back(at, 1), delimiter).is_some();
    at == 0
        || tokens.is(at - 1, ';')
        || ends_with(Delimiter::Brace)
        || ends_with(Delimiter::Bracket)
}

/// Whether these tokens are a whole argument or a whole assigned value, where rustc warns of parentheses.
fn stands_alone(tokens: &Tokens, Range { start, end }: Range<usize>) -> bool {
    let compares = "=!<>"
        .chars()
        .any(|mark| tokens.is_pair(back(start, 2), mark, '='));
    let starts =
        start == 0 || tokens.is(start - 1, ',') || (tokens.is(start - 1, '=') && !compares);
    starts && (end == tokens.len() || tokens.is(end, ',') || tokens.is(end, ';'))
}

fn string(tokens: &Tokens, at: usize) -> Option<String> {
    let TokenTree::Literal(literal) = tokens.0.get(at)? else {
        return None;
    };
    match Lit::new(literal.clone()) {
        Lit::Str(text) => Some(text.value()),
        _ => None,
    }
}
