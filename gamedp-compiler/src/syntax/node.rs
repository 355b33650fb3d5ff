//! A node of the parse tree, and what turns it back into tokens.

use super::grammar::Rule;
use super::text::Text;
use pest::iterators::Pair;

pub(super) type Node<'t> = Pair<'t, Rule>;

pub(super) struct Reader<'t>(pub &'t Text);

pub(super) fn child<'t>(node: &Node<'t>, rule: Rule) -> Option<Node<'t>> {
    node.clone()
        .into_inner()
        .find(|child| child.as_rule() == rule)
}
