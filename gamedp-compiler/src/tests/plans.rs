//! What the plan decides, and the entry point that programs share.

use super::plan;
use crate::Options;
use crate::lower::no_table::NoTable;
use crate::plan::Search;
use crate::plan::heap::{Method, NoHeap};
use quote::quote;

#[track_caller]
fn no_table(rules: &str) -> NoTable {
    plan(rules)
        .no_table
        .unwrap_or_else(|| panic!("{rules} has a table"))
}

#[test]
fn a_search_has_a_typed_reason() {
    let heap = |clause: &str| no_table(&format!("state: n; moves: try n - 1; {clause}"));
    assert!(matches!(heap("plan: memoized;"), NoTable::Declined));
    assert!(matches!(heap("key: usize = n % 2;"), NoTable::Key));
    assert!(matches!(
        heap("terminal: forever => draw;"),
        NoTable::Cycles
    ));

    let wide = no_table("state: (a, b: u128); moves: try (a - 1, b);");
    assert!(matches!(wide, NoTable::Type(1)));
    let hidden = no_table("state: n; moves: if n > 0 => next(n);");
    assert!(matches!(hidden, NoTable::Unordered(_)));
}

#[test]
fn cycles_are_searched_backward() {
    let plan = plan("state: n; moves: (n + 1) % 7; terminal: n == 0, forever => draw;");
    assert!(matches!(plan.search, Search::Retrograde));
}

#[test]
fn the_methods_for_one_heap_serve_only_their_goals() {
    let heap = |goal: &str| plan(&format!("state: n; moves: try n - 2; goal: {goal};")).heap;
    let methods = |goal: &str| heap(goal).ok().unwrap().methods;
    assert!(matches!(
        methods("outcome")[..],
        [Method::Period, Method::Sieve]
    ));
    assert!(matches!(methods("grundy")[..], [Method::Period]));
    assert!(matches!(heap("margin"), Err(NoHeap::Goal)));
}

#[test]
fn one_compilation_feeds_every_printer() {
    let compiled = crate::compile(quote!(state: n; moves: try n - 1;))
        .ok()
        .unwrap();
    assert!(compiled.plan_text().starts_with("bottom-up"));

    for cli in [false, true] {
        let code = compiled.expansion(&quote!(gamedp), Options { cli });
        assert_eq!(code.to_string().contains("cli :: Program"), cli);
    }
}
