//! The rules at one position, as statements.

use crate::analyze::Facts;
use crate::check::model::Model;
use crate::program::{Block, Call, Expr, Loop, Stmt};
use crate::syntax::tree::Qualifier;

/// For a move and one of its qualifiers, the slot of that loop in the description of a one-heap game.
pub type HeapSlots<'a> = &'a dyn Fn(usize, usize) -> Option<usize>;

/// The terminal entries, the moves, and what holds if there is no move.
pub fn rules(model: &Model, facts: &Facts, slots: HeapSlots<'_>) -> Block {
    let locals = |needs: &[usize]| -> Block {
        let bindings = needs
            .iter()
            .map(|&index| Box::new(model.locals[index].clone()));
        bindings.map(Stmt::Bind).collect()
    };

    let mut block = Vec::new();
    for (index, terminal) in model.terminals.iter().enumerate() {
        let over = Stmt::Return(Some(index), terminal.value.clone().map(Box::new));
        block.extend(locals(&terminal.needs));
        block.push(Stmt::If(
            Expr::User(Box::new(terminal.cond.clone())),
            vec![over],
            Vec::new(),
        ));
    }
    for (index, rule) in model.moves.iter().enumerate() {
        block.extend(locals(&rule.needs));
        block.push(Stmt::Rule(index, qualifiers(model, facts, slots, index)));
    }
    if let Some(stuck) = &model.stuck {
        let mut over = locals(&stuck.needs);
        over.push(Stmt::Return(None, stuck.value.clone().map(Box::new)));
        block.push(Stmt::If(Expr::IsStuck, over, Vec::new()));
    }
    block
}

/// The move with the index `rule`, built from its target outward.
fn qualifiers(model: &Model, facts: &Facts, slots: HeapSlots<'_>, rule: usize) -> Block {
    let all = model.moves[rule].qualifiers.iter().enumerate();
    all.rfold(vec![Stmt::Move(rule)], |mut body, (qualifier, written)| {
        let refused = Stmt::Call(Call::Refused { rule, qualifier });
        vec![match written {
            Qualifier::Let(binding) => {
                body.insert(0, Stmt::Bind(Box::new(binding.clone())));
                return body;
            }
            Qualifier::If(cond) => {
                Stmt::If(Expr::User(Box::new(cond.clone())), body, vec![refused])
            }
            Qualifier::IfLet(pattern, value) => {
                let cond = Expr::Matches(Box::new((pattern.clone(), value.clone())));
                Stmt::If(cond, body, vec![refused])
            }
            Qualifier::While(_, cond) => Stmt::If(
                Expr::User(Box::new(cond.clone())),
                body,
                vec![refused, Stmt::Break],
            ),
            Qualifier::For(binding) => {
                let known = facts.clamp(rule, qualifier);
                Stmt::ForEach(Box::new(Loop {
                    rule,
                    qualifier,
                    binding: binding.clone(),
                    ty: known.and_then(|known| known.ty),
                    is_open: known.is_some_and(|known| known.open),
                    is_integer: known.is_some_and(|known| known.is_integer)
                        && facts.unreadable.is_none(),
                    heap_slot: known.and_then(|_| slots(rule, qualifier)),
                    bounds: None,
                    filter: None,
                    trusts_filter: false,
                    body,
                }))
            }
        }]
    })
}
