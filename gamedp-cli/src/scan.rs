//! Finding the games and the paths into `gamedp`, and what must change for those to resolve.

use crate::edits::Edits;
use crate::names::imports::{Import, imports};
use crate::names::{Meaning, Names, Namespace, ROOT};
use crate::source::{Mistake, Source};
use crate::tokens::{Path, Tokens, back};
use crate::{api, methods};
use gamedp_compiler::Surroundings;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

const ALLOW_UNUSED: &str = "#[allow(unused_imports)]";

/// One invocation of `game!`.
pub struct Game {
    pub name: String,
    /// The whole invocation, without its attributes.
    pub bytes: Range<usize>,
    /// The path of the macro.
    pub head: Range<usize>,
    /// Its `cfg` attributes.
    pub conditions: TokenStream,
    pub rules: TokenStream,
    /// The rules with aliases of integers spelt out, since no rustc will tell what they are.
    pub plain_rules: TokenStream,
}

/// One invocation of `cli!`.
pub struct Cli {
    /// The whole invocation, with its attributes.
    pub bytes: Range<usize>,
    /// The type and the defaults.
    pub arguments: Tokens,
}

pub struct File {
    pub games: Vec<Game>,
    pub clis: Vec<Cli>,
    pub around: Surroundings,
    /// Every name that it may call as a method.
    pub called: BTreeSet<String>,
    /// Every change but the games' code.
    pub edits: Edits,
    /// What the library accepts and standalone code does not.
    pub unsupported: Vec<Mistake>,
}

/// Reads a file, which has to have a game.
pub fn scan(source: &Source) -> Result<File, Vec<Mistake>> {
    let tokens = Tokens::new(source.tokens().map_err(|mistake| vec![mistake])?);
    let names = Names::new(&tokens);
    let mut scan = Scan {
        source,
        names: &names,
        games: Vec::new(),
        clis: Vec::new(),
        edits: Edits::default(),
        used: BTreeSet::new(),
        called: BTreeSet::new(),
        importers: BTreeSet::new(),
        own_macros: Vec::new(),
        hidden_games: Vec::new(),
        unsupported: Vec::new(),
    };
    scan.walk(&tokens, ROOT, Within::Code);

    if !scan.hidden_games.is_empty() {
        return Err(scan.hidden_games);
    }
    if scan.games.is_empty() {
        let text = format!(
            "{} has no game\nwrite `gamedp::game! {{ ... }}`, or `game! {{ ... }}` with \
             `use gamedp::game;`",
            source.name
        );
        scan.unsupported.push(Mistake { at: None, text });
        return Err(scan.unsupported);
    }

    let mut unsupported = scan.unsupported;
    unsupported.extend(methods::check(&tokens, &names, &scan.games));
    unsupported.extend(names.rivals.iter().map(|name| {
        let text = "standalone code needs the name `gamedp` for a module\nrename this one";
        Mistake::new(name.span().byte_range(), text)
    }));

    Ok(File {
        games: scan.games,
        clis: scan.clis,
        called: scan.called,
        edits: scan.edits,
        unsupported,
        around: Surroundings {
            used: scan.used,
            ..names.around
        },
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    MacroRules,
    Game,
}

struct Scan<'a> {
    source: &'a Source,
    names: &'a Names,
    games: Vec<Game>,
    clis: Vec<Cli>,
    edits: Edits,
    used: BTreeSet<String>,
    called: BTreeSet<String>,
    /// The modules that need the name `gamedp`.
    importers: BTreeSet<usize>,
    /// The `macro_rules` in scope, which hide imported macros.
    own_macros: Vec<String>,
    /// An error for each game that only exists once another macro has run.
    hidden_games: Vec<Mistake>,
    unsupported: Vec<Mistake>,
}

impl Scan<'_> {
    fn walk(&mut self, tokens: &Tokens, scope: usize, within: Within) {
        let mut at = 0;
        while at < tokens.len() {
            at = self.step(tokens, at, scope, within);
        }
    }

    /// Reads what starts at this token, and returns the index after it.
    fn step(&mut self, tokens: &Tokens, at: usize, scope: usize, within: Within) -> usize {
        if let Some(group) = tokens.any_group(at) {
            self.enter(group, scope, within);
        } else if tokens.word(at) == "macro_rules"
            && let Some(body) = tokens.any_group(at + 3)
        {
            self.own_macros.push(tokens.word(at + 2));
            self.enter(body, scope, Within::MacroRules);
            return at + 4;
        } else if let Some((leaves, end)) = imports(tokens, at) {
            self.import(tokens, at..end, &leaves, scope, within);
            return end + 1;
        } else if tokens.follows_dot(at) {
            self.note_method(tokens.word(at));
        } else if let Some((path, end)) = tokens.path(at) {
            for segment in &path.segments[usize::from(path.rooted.is_none())..] {
                self.note_method(segment.to_string());
            }
            if tokens.is(back(at, 1), '$') && tokens.word(at) != "crate" {
                return end;
            }

            let rules = tokens.any_group(end + 1).filter(|_| tokens.is(end, '!'));
            let Some(rules) = rules else {
                self.mention(&path, scope, Namespace::Others, within);
                return end;
            };
            let is_own = end == at + 1 && self.own_macros.contains(&tokens.word(at));
            let game = Meaning::Api("game".to_owned());
            if !is_own && self.names.resolve(scope, &path, Namespace::Macros) == game {
                return self.game(tokens, at..end, rules, scope, within);
            }
            let cli = Meaning::Api("cli".to_owned());
            if !is_own
                && self.mention(&path, scope, Namespace::Macros, within) == cli
                && within == Within::Code
            {
                let first = *tokens.attributes(at).first().unwrap_or(&at);
                let last = end + 1 + usize::from(tokens.is(end + 2, ';'));
                self.clis.push(Cli {
                    bytes: tokens.bytes(first).start..tokens.bytes(last).end,
                    arguments: Tokens::new(rules.stream()),
                });
            }
            return end;
        }
        at + 1
    }

    /// Any method with the name of one of ours may be that. Taking it for one only makes the result longer.
    fn note_method(&mut self, name: String) {
        if name == "solver" || name == "winning_move" || api::QUESTIONS.contains(&name.as_str()) {
            self.used.insert(name.clone());
        }
        self.called.insert(name);
    }

    fn enter(&mut self, group: &Group, outer: usize, within: Within) {
        let scope = self.names.inside(group, outer);
        let tokens = Tokens::new(group.stream());
        let own_macros = self.own_macros.len();
        self.walk(&tokens, scope, within);
        self.own_macros.truncate(own_macros);

        if scope != outer && self.importers.contains(&scope) {
            // Inner attributes have to stay first.
            let mut first = 0;
            let mut after = group.span_open().byte_range().end;
            while tokens.is(first + 1, '!') && tokens.is(first, '#') && first + 3 < tokens.len() {
                after = tokens.bytes(first + 2).end;
                first += 3;
            }
            let blanks = self.source.indentation(tokens.bytes(first).start);
            let import = format!("\n{blanks}{ALLOW_UNUSED}\n{blanks}use crate::gamedp;");
            self.edits.insert(after, import);
        }
    }

    /// Records what a path uses of the library, and makes it lead to the module that stands in.
    fn mention(&mut self, path: &Path, scope: usize, space: Namespace, within: Within) -> Meaning {
        let names = self.names;
        let meaning = names.resolve(scope, path, space);
        if let Meaning::Api(item) = &meaning {
            let last = path.segments.last().expect("a path has a segment");
            let named = path.segments.iter().find(|segment| *segment == item);
            let at = named.unwrap_or(last).span().byte_range();
            if api::ITEMS.contains(&item.as_str()) {
                self.used.insert(item.clone());
            } else if named.is_some() {
                self.unsupported.push(api::missing_item(item, at));
            }
        }

        let head = &path.segments[0];
        let leads_in = matches!(meaning, Meaning::Api(_)) || path.segments.len() == 1;
        let is_variable = meaning != Meaning::Library && path.segments.len() == 1;
        if names.is_crate(&head.to_string()) && leads_in && !is_variable {
            let bytes = head.span().byte_range();
            // A macro's body is resolved in the module that calls it.
            if path.rooted.is_some() || within == Within::MacroRules {
                let start = path.rooted.unwrap_or(bytes.start);
                self.edits.replace(start..bytes.end, "crate::gamedp");
            } else if head == "gamedp" {
                self.importers.insert(names.module(scope));
            } else if path.segments.len() > 1 {
                self.edits.replace(bytes, "crate::gamedp");
            }
        }
        meaning
    }

    /// Reads the `use` or `extern crate` in this range of tokens, which ends at its `;`.
    fn import(
        &mut self,
        tokens: &Tokens,
        range: Range<usize>,
        leaves: &[Import],
        scope: usize,
        within: Within,
    ) {
        let text = &self.source.text;
        let first = tokens.before_visibility(range.start);
        let start = tokens.bytes(first).start;
        let is_extern = tokens.word(range.start) == "extern";
        let attributes = tokens.attributes(first);
        let mut may_be_unused = false;

        for Import {
            path,
            name,
            listed,
            star,
        } in leaves
        {
            let is_library = self.names.resolve(scope, path, Namespace::Others) == Meaning::Library;
            // The name `gamedp` is bound already, in every module that needs it.
            if is_library && name.as_deref() == Some("gamedp") {
                self.importers.insert(self.names.module(scope));
                let Some(listed) = listed else {
                    let start = tokens.bytes(*attributes.first().unwrap_or(&first)).start;
                    return self.edits.remove(text, start..tokens.bytes(range.end).end);
                };
                self.edits.remove(text, listed.clone());
                may_be_unused = true;
                continue;
            }

            // The module has items of its own, which must not meet the user's.
            if let Some(star) = star.filter(|_| is_library) {
                self.edits.insert(star, "api::");
                self.used.insert("api".to_owned());
            }

            if is_extern && is_library {
                for &at in &attributes {
                    if tokens.attribute_name(at) == "macro_use" {
                        self.edits.remove(text, tokens.attribute_bytes(at));
                    }
                }
                let keywords = tokens.bytes(range.start).start..tokens.bytes(range.start + 2).end;
                self.edits.replace(keywords, "use crate::gamedp");
            } else {
                self.mention(path, scope, Namespace::Others, within);
            }

            let as_macro = self.names.resolve(scope, path, Namespace::Macros);
            let is_macro = matches!(&as_macro, Meaning::Api(item) if api::is_macro(item));
            if is_macro {
                self.mention(path, scope, Namespace::Macros, within);
                // The macro that stands in for `game!` cannot leave the crate.
                if first + 1 == range.start {
                    self.edits.insert(tokens.bytes(first).end, "(crate)");
                }
            }

            // The games may have been the only use of a glob.
            let game = Path {
                rooted: path.rooted,
                segments: [
                    &path.segments[..],
                    &[Ident::new("game", path.segments[0].span())],
                ]
                .concat(),
            };
            let brings_game = name.is_none()
                && self.names.resolve(scope, &game, Namespace::Macros)
                    == Meaning::Api("game".to_owned());
            may_be_unused |= is_macro || is_library || brings_game;
        }

        if may_be_unused {
            self.allow(start, ALLOW_UNUSED);
        }
    }

    /// Puts an attribute on a line of its own, before the item that starts at this byte.
    fn allow(&mut self, at: usize, attribute: &str) {
        let blanks = self.source.indentation(at);
        self.edits.insert(at, format!("{attribute}\n{blanks}"));
    }

    /// Reads a game whose macro is named in this range of tokens, and returns the index after it.
    fn game(
        &mut self,
        tokens: &Tokens,
        path: Range<usize>,
        rules: &Group,
        scope: usize,
        within: Within,
    ) -> usize {
        let head = tokens.bytes(path.start).start..tokens.bytes(path.end).end;
        let last = path.end + 1 + usize::from(tokens.is(path.end + 2, ';'));
        if within != Within::Code {
            let outer = match within {
                Within::Game => "another game",
                _ => "`macro_rules`",
            };
            let text = format!(
                "cannot read a game inside {outer}\nmove it out, and pass what varies as an input"
            );
            self.hidden_games.push(Mistake::new(head, text));
            return last + 1;
        }

        let mut conditions = TokenStream::new();
        for at in tokens.attributes(path.start) {
            if tokens.attribute_name(at) == "cfg" {
                let bytes = tokens.attribute_bytes(at);
                conditions.extend(self.source.text[bytes.clone()].parse::<TokenStream>());
                self.edits.remove(&self.source.text, bytes);
            }
        }

        self.importers.insert(self.names.module(scope));
        self.enter(rules, scope, Within::Game);
        let inside = Tokens::new(rules.stream());
        let keyword = (0..inside.find(0, ';')).find(|&at| inside.word(at) == "struct");
        let plain_rules = self.spell_out(&inside, self.names.inside(rules, scope));
        self.games.push(Game {
            name: keyword.map_or("Game".to_owned(), |at| inside.word(at + 1)),
            bytes: head.start..tokens.bytes(last).end,
            head,
            conditions,
            rules: rules.stream(),
            plain_rules,
        });
        last + 1
    }

    /// The rules, with a primitive for each alias of one, and `gamedp` for each name of the crate.
    fn spell_out(&mut self, tokens: &Tokens, scope: usize) -> TokenStream {
        let mut spelt = TokenStream::new();
        let mut at = 0;
        while at < tokens.len() {
            if let Some(group) = tokens.any_group(at) {
                let inner = self.names.inside(group, scope);
                let stream = self.spell_out(&Tokens::new(group.stream()), inner);
                let mut copy = Group::new(group.delimiter(), stream);
                copy.set_span(group.span());
                spelt.extend([TokenTree::from(copy)]);
                at += 1;
                continue;
            }

            let path = tokens.path(at).filter(|_| !tokens.follows_dot(at));
            let Some((mut path, end)) = path else {
                spelt.extend([tokens.0[at].clone()]);
                at += 1;
                continue;
            };

            let is_whole = path.segments.len() == 1;
            let after_head = end - 3 * (path.segments.len() - 1);
            let is_called = tokens.group(end, Delimiter::Parenthesis).is_some() && is_whole;
            path.segments.truncate(1);
            let word = match self.names.resolve(scope, &path, Namespace::Others) {
                Meaning::Library if !is_whole => Some("gamedp".to_owned()),
                Meaning::Integer(primitive, Some(alias)) if !is_called => {
                    self.allow(alias, "#[allow(dead_code)]");
                    Some(primitive)
                }
                _ => None,
            };
            if let Some(word) = word {
                spelt.extend([TokenTree::from(Ident::new(&word, path.segments[0].span()))]);
                at = after_head;
            }
            spelt.extend(tokens.0[at..end].iter().cloned());
            at = end;
        }
        spelt
    }
}
