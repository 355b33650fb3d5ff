//! From tokens to the syntax tree. Each clause is read on its own, so independent mistakes are
//! reported together.

mod clauses;
pub mod conditional;
mod effects;
#[allow(dead_code, reason = "pest generates a list of the rules")]
mod grammar;
mod header;
mod hints;
mod node;
mod powers;
mod rust;
pub mod targets;
mod text;
pub mod tree;

use crate::report::Errors;
use grammar::Rule;
use node::Reader;
use proc_macro2::{Span, TokenStream};
use text::{CLAUSES, Text};
use tree::Game;

/// Reads what it can of a game. The tree is whole only if nothing was added to `errors`.
pub fn parse(input: TokenStream, errors: &mut Errors) -> Game {
    let mut game = Game::default();
    let measured = text::measure(&input);
    if measured.is_ok() {
        powers::refuse(input.clone(), errors);
    }
    let text = Text::new(input);
    let reader = Reader(&text);
    let mut nodes = match measured.and_then(|()| reader.run(Rule::game)) {
        Ok(nodes) => nodes.peekable(),
        Err(error) => {
            errors.push(error);
            game.broken.extend(CLAUSES.map(str::to_owned));
            return game;
        }
    };

    // The clause before, if it is a list, and the `;` that ended it.
    let mut list: Option<String> = None;
    let mut semi = Span::call_site();

    while let Some(node) = nodes.next() {
        let rule = node.as_rule();
        let end = text.last(node.as_span());
        if matches!(rule, Rule::semi | Rule::EOI) {
            semi = end;
            continue;
        }

        if let Some(clause) = list.as_ref().filter(|_| reader.is_entry(&node)) {
            if !game.broken.contains(clause) {
                errors.at(
                    semi,
                    format!(
                        "this `;` ends `{clause}`, but another entry follows; put `,` between \
                         entries"
                    ),
                );
                game.broken.push(clause.clone());
            }
            continue;
        }

        let stray = nodes.next_if(|next| next.as_rule() == Rule::stray && rule != Rule::stray);
        let tokens = [
            reader.tokens(&node),
            stray.as_ref().map_or(&[], |stray| reader.tokens(stray)),
        ]
        .concat();
        let keyword = tokens.first().map(ToString::to_string).unwrap_or_default();
        list = matches!(rule, Rule::moves | Rule::gain | Rule::terminal).then(|| keyword.clone());

        let comma = node.as_str().trim_end().ends_with(',');
        let read = match stray {
            Some(stray) if rule != Rule::header => Err(reader.stray(&node, &stray)),
            _ => reader.clause(node, &mut game),
        };

        let is_closed = nodes
            .peek()
            .is_none_or(|next| matches!(next.as_rule(), Rule::semi | Rule::EOI));
        match read {
            Ok(()) if is_closed => {}
            Ok(()) if comma => errors.at(end, hints::COMMA),
            Ok(()) => errors.at(end, "expected `;` after this, to end the clause"),
            Err(error) => {
                let hint = list.as_ref().and_then(|_| hints::foreign_syntax(&tokens));
                errors.push(hint.unwrap_or(error));
                let intended = hints::intended(&keyword).unwrap_or(&keyword);
                game.broken.push(intended.to_owned());
            }
        }
    }
    game
}

/// How many rewrites to apply, and the rules without the `#![rewrites = 3]` that says so. It is for
/// tests, and all apply without it.
pub fn rewrite_count(rules: TokenStream) -> (Option<usize>, TokenStream) {
    let count = |input: syn::parse::ParseStream<'_>| {
        let attrs = input.call(syn::Attribute::parse_inner)?;
        let value = match &attrs[..] {
            [only] if only.path().is_ident("rewrites") => &only.meta.require_name_value()?.value,
            _ => return Err(input.error("")),
        };
        let count: syn::LitInt = syn::parse2(quote::ToTokens::to_token_stream(value))?;
        Ok((Some(count.base10_parse()?), input.parse()?))
    };
    let starts_so = rules
        .clone()
        .into_iter()
        .nth(1)
        .is_some_and(|second| second.to_string() == "!");
    let parsed = starts_so.then(|| syn::parse::Parser::parse2(count, rules.clone()).ok());
    parsed.flatten().unwrap_or((None, rules))
}
