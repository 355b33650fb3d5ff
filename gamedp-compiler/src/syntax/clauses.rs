//! Reading each clause from the nodes that the grammar found.

use super::grammar::{Grammar, Rule};
use super::node::{Node, Reader, child};
use super::text::Text;
use super::tree::{Arm, Binding, Clause, Game, Move, Player, Qualifier, Variable};
use super::{header, hints, rust, targets};
use crate::goals::Goal;
use crate::shape::{binds_names, conjuncts};
use crate::show::show;
use pest::Parser;
use pest::iterators::{Pair, Pairs};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::{Error, Expr, Result};

fn children<'t>(
    node: &Node<'t>,
    rule: Rule,
) -> impl DoubleEndedIterator<Item = Node<'t>> + use<'t> {
    node.clone()
        .into_inner()
        .filter(move |child| child.as_rule() == rule)
}

/// Stores a clause, unless the game has one of its kind already.
fn set<T>(slot: &mut Option<Clause<T>>, span: Span, keyword: &str, body: Result<T>) -> Result<()> {
    if slot.is_some() {
        let lists = ["moves", "gain", "terminal"].contains(&keyword);
        let fix = if lists {
            "join the entries with `,`"
        } else {
            "keep one"
        };
        return Err(Error::new(
            span,
            format!("`{keyword}` appears twice; {fix}"),
        ));
    }
    body.map(|body| *slot = Some(Clause { span, body }))
}

impl<'t> Reader<'t> {
    pub(super) fn run(&self, rule: Rule) -> Result<Pairs<'t, Rule>> {
        let root = Grammar::parse(rule, &self.0.text)
            .ok()
            .and_then(|mut roots| roots.next());
        root.map(Pair::into_inner)
            .ok_or_else(|| Error::new(Span::call_site(), "these rules nest too deeply to read"))
    }

    pub(super) fn tokens(&self, node: &Node<'t>) -> &'t [TokenTree] {
        self.0.tokens(node.as_span())
    }

    fn whole(&self, node: &Node<'t>, text: impl std::fmt::Display) -> Error {
        Error::new_spanned(
            self.tokens(node).iter().cloned().collect::<TokenStream>(),
            text,
        )
    }

    /// The child of this kind, or an error at the end of `node` that says what was expected.
    fn need(&self, node: &Node<'t>, rule: Rule, expected: &str) -> Result<Node<'t>> {
        child(node, rule)
            .ok_or_else(|| Error::new(self.0.last(node.as_span()), format!("expected {expected}")))
    }

    fn expr(&self, node: &Node<'t>, expected: &str) -> Result<Expr> {
        rust::expr(self.tokens(&self.need(node, Rule::expr, expected)?))
    }

    fn name(&self, node: &Node<'t>) -> Result<Ident> {
        syn::parse2(self.tokens(node).iter().cloned().collect())
            .map_err(|_| self.whole(node, "expected a name"))
    }

    pub(super) fn clause(&self, node: Node<'t>, game: &mut Game) -> Result<()> {
        let span = self.0.first(node.as_span());
        let keyword = self
            .tokens(&node)
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        let word = |expected: &str| self.name(&self.need(&node, Rule::name, expected)?);
        match node.as_rule() {
            Rule::header => self.header(&node, game),
            Rule::binding => {
                let binding = self.binding(&node, Rule::equals, "`let name = value`")?;
                let above =
                    game.state.is_none() && !game.broken.iter().any(|clause| clause == "state");
                let bindings = if above {
                    &mut game.above
                } else {
                    &mut game.below
                };
                bindings.push(binding);
                Ok(())
            }
            Rule::players => set(&mut game.players, span, &keyword, self.players(&node)),
            Rule::state => set(&mut game.state, span, &keyword, self.state(&node)),
            Rule::start => set(
                &mut game.start,
                span,
                &keyword,
                self.expr(&node, "the opening position after `start:`"),
            ),
            Rule::moves => {
                self.need(
                    &node,
                    Rule::entry,
                    "a move after `moves:`, such as `try n - 1`",
                )?;
                set(
                    &mut game.moves,
                    span,
                    &keyword,
                    children(&node, Rule::entry)
                        .map(|entry| self.entry(&entry))
                        .collect(),
                )
            }
            Rule::gain => set(
                &mut game.gain,
                span,
                &keyword,
                self.arms(&node, "what a move scores after `gain:`"),
            ),
            Rule::terminal => set(
                &mut game.terminal,
                span,
                &keyword,
                self.arms(&node, "a condition after `terminal:`"),
            ),
            Rule::goal => set(
                &mut game.goal,
                span,
                &keyword,
                word(&Goal::list("or", |_| true)),
            ),
            Rule::plan => set(
                &mut game.plan,
                span,
                &keyword,
                word("`bottom_up` or `memoized`"),
            ),
            Rule::key => {
                let form = "a type and a value, as in `key: u32 = used;`";
                let ty = child(&node, Rule::ty)
                    .ok_or_else(|| self.whole(&node, format!("`key` needs {form}")))?;
                let body =
                    rust::ty(self.tokens(&ty)).and_then(|ty| Ok((ty, self.expr(&node, form)?)));
                set(&mut game.key, span, &keyword, body)
            }
            _ => Err(Error::new(
                span,
                hints::unknown_clause(&keyword, node.as_rule() == Rule::unknown),
            )),
        }
    }

    fn header(&self, node: &Node<'t>, game: &mut Game) -> Result<()> {
        let (header, inputs) = header::header(self.tokens(node))?;
        let span = header.name.span();
        if game.header.is_some() {
            return Err(Error::new(
                span,
                "a game has one header; start another `game!` for another game",
            ));
        }

        game.header = Some(header);
        if node.as_span().start() > 0 {
            return Err(Error::new(
                span,
                "the header goes first, before every other clause",
            ));
        }
        inputs
    }

    fn ty(&self, node: &Node<'t>) -> Result<Option<syn::Type>> {
        let Some(colon) = children(node, Rule::colon).last() else {
            return Ok(None);
        };
        let ty =
            child(node, Rule::ty).ok_or_else(|| self.whole(&colon, "expected a type after `:`"))?;
        rust::ty(self.tokens(&ty)).map(Some)
    }

    fn binding(&self, node: &Node<'t>, link: Rule, form: &str) -> Result<Binding> {
        let pattern = self.need(node, Rule::pattern, form)?;
        self.need(node, link, form)?;
        if pattern.as_str().trim_end().ends_with("..") {
            return Err(self.whole(
                &pattern,
                format!("this range stands where a name belongs; expected {form}"),
            ));
        }
        Ok(Binding {
            pattern: rust::pattern(self.tokens(&pattern))?,
            ty: self.ty(node)?,
            value: self.expr(node, form)?,
        })
    }

    fn players(&self, node: &Node<'t>) -> Result<Vec<Player>> {
        let form = "names after `players:`, such as `alice, bob` or `max alice, min bob`";
        self.need(node, Rule::player, form)?;

        let player = |player: Node<'t>| {
            let mut words = children(&player, Rule::name)
                .map(|word| self.name(&word))
                .rev();
            let name = words
                .next()
                .unwrap_or_else(|| Err(self.whole(&player, "expected a name")))?;
            Ok(Player {
                aim: words.next().transpose()?,
                name,
            })
        };
        children(node, Rule::player).map(player).collect()
    }

    fn state(&self, node: &Node<'t>) -> Result<Vec<Variable>> {
        let form = "a variable or a list of them, as in `state: n;` or `state: (i, j);`";
        let Some(list) = child(node, Rule::list) else {
            return Ok(vec![self.variable(&self.need(
                node,
                Rule::variable,
                form,
            )?)?]);
        };
        let inner = match self.tokens(&list) {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                group.stream()
            }
            _ => TokenStream::new(),
        };

        let text = Text::new(inner);
        let reader = Reader(&text);
        let mut variables = Vec::new();

        for node in reader.run(Rule::variables)? {
            match node.as_rule() {
                Rule::variable => variables.push(reader.variable(&node)?),
                Rule::EOI => {}
                _ => {
                    let text =
                        "expected `,`; a state variable is `name`, `name: Type` or `name in range`";
                    return Err(Error::new(reader.0.first(node.as_span()), text));
                }
            }
        }

        if variables.is_empty() {
            Err(self.whole(&list, format!("expected {form}")))
        } else {
            Ok(variables)
        }
    }

    fn variable(&self, node: &Node<'t>) -> Result<Variable> {
        let range = child(node, Rule::within)
            .map(|_| self.expr(node, "a range after `in`, such as `0..=n`"));
        Ok(Variable {
            name: self.name(&self.need(node, Rule::name, "a name")?)?,
            ty: self.ty(node)?,
            range: range.transpose()?,
        })
    }

    pub(super) fn entry(&self, node: &Node<'t>) -> Result<Move> {
        let mut qualifiers = Vec::new();
        for part in node.clone().into_inner() {
            match part.as_rule() {
                Rule::for_in => qualifiers.push(Qualifier::For(self.binding(
                    &part,
                    Rule::within,
                    "`for name in values`",
                )?)),
                Rule::local => qualifiers.push(Qualifier::Let(self.binding(
                    &part,
                    Rule::equals,
                    "`let name = value`",
                )?)),
                Rule::until => {
                    let cond = self.expr(&part, "a condition after `while`")?;
                    qualifiers.push(Qualifier::While(self.0.first(part.as_span()), cond));
                }
                Rule::guard => {
                    qualifiers.extend(guards(self.expr(&part, "a condition after `if`")?))
                }
                _ => {}
            }
        }

        let expected = if child(node, Rule::arrow).is_some() {
            "the move's target after `=>`"
        } else {
            "`=> target` after this"
        };
        let written = rust::with_try(self.tokens(&self.need(node, Rule::target, expected)?))?;
        let name = child(node, Rule::name)
            .map(|name| self.name(&name))
            .transpose()?;
        Ok(Move {
            name,
            qualifiers,
            target: targets::target(&written, "split")?,
            written,
        })
    }

    fn arms(&self, node: &Node<'t>, expected: &str) -> Result<Vec<Arm>> {
        self.need(node, Rule::arm, expected)?;
        let arm = |arm: Node<'t>| {
            let mut sides = children(&arm, Rule::expr).map(|side| rust::expr(self.tokens(&side)));
            let left = sides
                .next()
                .unwrap_or_else(|| Err(self.whole(&arm, format!("expected {expected}"))))?;
            let right = sides.next().transpose()?;
            match child(&arm, Rule::arrow) {
                Some(arrow) if right.is_none() => Err(self.whole(
                    &arrow,
                    format!("expected a value after `{} =>`", show(&left)),
                )),
                _ => Ok(Arm { left, right }),
            }
        };
        children(node, Rule::arm).map(arm).collect()
    }
}

/// An `if` qualifier. A chain with `let` in it becomes one qualifier per link.
fn guards(cond: Expr) -> Vec<Qualifier> {
    let links = conjuncts(&cond);
    if !binds_names(&cond) {
        return vec![Qualifier::If(cond)];
    }
    let link = |link: &Expr| match link {
        Expr::Let(binding) => Qualifier::IfLet((*binding.pat).clone(), (*binding.expr).clone()),
        _ => Qualifier::If(link.clone()),
    };
    links.into_iter().map(link).collect()
}
