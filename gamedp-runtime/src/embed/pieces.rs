//! An item as the pieces that the module can keep or leave, each with the names that decide that.

use super::items::{File, Item, extent, is_in_word};
use super::names::ITEMS;
use std::collections::BTreeSet;

/// An item of a file.
pub(super) struct Entry<'a> {
    pub needs: Needs<'a>,
    pub pieces: Vec<Piece<'a>>,
}

/// What has to be wanted for the module to have any piece of an item.
pub(super) enum Needs<'a> {
    /// The item itself.
    Name(&'a str),
    /// The trait and the types of an impl, as far as they are ours.
    All(Vec<&'a str>),
    /// Another item of its file. What a macro defines belongs to those.
    Neighbour,
    /// Both a macro and another item of its file.
    NameAndNeighbour(&'a str),
}

/// Lines of an item that stay or go together.
pub(super) struct Piece<'a> {
    pub lines: &'a [String],
    pub when: When<'a>,
    pub is_kept: bool,
}

/// When a piece stays, given that its item does.
#[derive(Clone, Copy)]
pub(super) enum When<'a> {
    Always,
    /// Kept code calls the method of this name.
    Called(&'a str),
    /// Another piece stays, which these lines open or close.
    Around,
}

impl<'a> Entry<'a> {
    /// `defined` has the name of every item, and `called` the methods that the user's code calls, if they are known.
    pub(super) fn new(
        item: Item<'a>,
        file: &File,
        defined: &BTreeSet<&str>,
        called: Option<&BTreeSet<String>>,
    ) -> Self {
        let is_ours =
            |name: &&str| defined.contains(name) || file.imported.iter().any(|it| it == name);
        let implemented = item.implements();
        let needs = match (item.name(), &implemented) {
            (Some(name), _) if item.is_macro() && name != "game" => Needs::NameAndNeighbour(name),
            (Some(name), _) => Needs::Name(name),
            (_, Some((name, ty))) => {
                Needs::All(ty.iter().chain(name).copied().filter(is_ours).collect())
            }
            _ => Needs::Neighbour,
        };
        let pieces = match implemented {
            Some((None, ty)) => inherent_pieces(item, ty[0], called),
            _ => trait_pieces(item.lines, defined),
        };
        Self { needs, pieces }
    }
}

fn piece<'a>(lines: &'a [String], when: When<'a>) -> Piece<'a> {
    Piece {
        lines,
        when,
        is_kept: false,
    }
}

/// The method that this line defines, if it is a row of a macro's table: `plus = try_add, "+", Add::add;`.
pub(super) fn row_name(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_suffix(';')?.trim_start().split_once(" = ")?;
    let (method, _) = rest.split_once(", \"")?;
    let mut letters = name.chars().chain(method.chars());
    letters.all(is_in_word).then_some(name)
}

/// The lines of an item, where each member of our traits and of their impls can go alone.
fn trait_pieces<'a>(mut lines: &'a [String], defined: &BTreeSet<&str>) -> Vec<Piece<'a>> {
    // The indentation of the members, once such a block has opened. A macro may have several.
    let (mut pieces, mut members) = (Vec::new(), None);
    while let Some(line) = lines.first() {
        let depth = line.len() - line.trim_start().len();
        let is_member = members == Some(depth);
        let (taken, rest) = lines.split_at(if is_member { extent(lines) } else { 1 });
        let item = Item { lines: taken };
        let method = if is_member {
            item.method_name()
        } else {
            if let Some(name) = item.trait_name() {
                members = defined.contains(name).then_some(depth + 4);
            }
            row_name(line)
        };
        pieces.push(piece(taken, method.map_or(When::Always, When::Called)));
        lines = rest;
    }
    pieces
}

/// An inherent impl of the type `ty`, as its members.
fn inherent_pieces<'a>(
    block: Item<'a>,
    ty: &str,
    called: Option<&BTreeSet<String>>,
) -> Vec<Piece<'a>> {
    let (opening, members) = block.members();
    let members = members.filter_map(|member| {
        let name = member.name()?;
        // A question to a solver needs code in the game too, so the file asks for those.
        let is_open = ITEMS.contains(&ty) && (ty != "Solver" || name == "game");
        let is_called = called.is_none_or(|called| called.contains(name));
        let when = if is_open && member.is_public() && is_called {
            When::Always
        } else {
            When::Called(name)
        };
        Some(piece(member.lines, when))
    });
    let closing = &block.lines[block.lines.len() - 1..];
    std::iter::once(piece(opening, When::Around))
        .chain(members)
        .chain([piece(closing, When::Around)])
        .collect()
}
