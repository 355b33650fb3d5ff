//! The last rewrites of a program that is to be read, and so has no runtime.
//!
//! They drop its checks, which a [`Region`] has made needless, and write its passes out as statements. What another rewrite
//! has done stays only where it has a sure form without those checks.

mod known;
pub mod loops;
mod passes;
pub mod region;
mod shortcuts;
mod statements;
mod turns;
mod ways;

pub use known::Known;

use crate::analyze::Facts;
use crate::analyze::symbols::Symbols;
use crate::check::model::Model;
use crate::program::{Block, Call, Program, Stmt};
use region::Region;
use statements::Simplifier;

/// The statements of a [`Program`] after those rewrites.
pub struct Listing {
    /// Those for one position.
    pub rules: Block,
    /// The loops that fill the region, if there is one, and the symbols of their formulas.
    pub loops: Block,
    pub symbols: Symbols,
    pub has_passes: bool,
    /// Whether the table may keep only the levels that moves reach.
    pub may_roll: bool,
}

pub fn listing(
    model: &Model,
    facts: &Facts,
    program: &Program,
    region: Option<&Region>,
) -> Listing {
    let mut simplifier = Simplifier {
        model,
        reading: &facts.reading,
        rules: &program.rules,
        table: program.fill.as_ref().zip(region),
        symbols: region
            .map_or(facts.symbols(false), |it| &it.symbols)
            .clone(),
        has_passes: false,
    };
    let (rules, fill) = (
        simplifier.block(&program.rules, None),
        simplifier.table.map(|it| it.0),
    );
    let loops = fill.map_or_else(Block::new, |fill| simplifier.block(&fill.body, None));

    // Where it is only a guess that few levels will do, the running bests make it true.
    let reach = fill.and_then(|fill| fill.table.reach.as_ref());
    let is_sieve = matches!(loops[..], [Stmt::Call(Call::Sieve(_))]);
    Listing {
        may_roll: !is_sieve && reach.is_some_and(|reach| !reach.is_guess || simplifier.has_passes),
        has_passes: simplifier.has_passes,
        symbols: simplifier.symbols,
        rules,
        loops,
    }
}
