//! The module of an expanded file builds, whatever the names of the methods that a user's rules call.

use crate::run::{judge, repository};
use gamedp_runtime::__private::embed::module;
use std::path::Path;

/// What generated code can start from.
const ITEMS: &str = "Tabled Sweep Windows RowMoves Takes Heaped Patterned Columns Nimbers Outcomes Pruned Retrograde \
                     Reference Dense Packed Solver new_solver solve Mex Best Steps Counter SetBits Divisors Probe";

/// The name of every function in `folder`, after a dot.
fn methods(folder: &Path) -> Vec<String> {
    let in_entry = |path: &Path| {
        if path.is_dir() {
            return methods(path);
        }
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
        let name = |rest: &str| format!(".{}", rest.split(['(', '<']).next().unwrap());
        text.split("fn ").skip(1).map(name).collect()
    };
    folder
        .read_dir()
        .unwrap()
        .flat_map(|entry| in_entry(&entry.unwrap().path()))
        .collect()
}

#[test]
fn any_method_may_be_named_beside_any_parts() {
    let methods = methods(&repository().join("gamedp-runtime/src"));
    for parts in [
        "",
        "+quickness +retracing +patterns +scores +bands +solver +loops +splits +fills +periods +winning",
        "+tuning +integers128 +loops +spans +intervals +stretches +remainders",
        "+loops +spans +splits +sparse +bytes +fills +periods +intervals +bans +lists +open +stretches",
    ] {
        let wanted = ITEMS.split_whitespace().chain(parts.split_whitespace());
        let code = module(wanted.chain(methods.iter().map(String::as_str)), None);
        judge(
            &format!("fn main() {{}}\n{code}"),
            &["--edition", "2018"],
            "",
        );
    }
}
