//! The user's items have the names that generated code would like for itself.
#![allow(non_upper_case_globals, non_camel_case_types, dead_code)]

static dp: [i64; 4] = [3, 1, 4, 1];
const best: i64 = 10;
const state: usize = 2;
struct value;
enum next {
    moved,
    limits,
}
#[allow(unused_imports)]
use next::*;

fn fit(x: i64) -> i64 {
    x + best
}

gamedp::game! {
    struct Front;
    state: i in 0..=4;
    moves: take for k in 1..=state => try i + k;
    gain: fit(dp[i]) * k as i64;
}

#[test]
fn the_rules_see_the_users_items() {
    // From the end: 11, max(14 - 11, 28), max(11 - 28, 22 - 11), max(13 - 11, 26 - 28).
    let values: Vec<i64> = (0..4).map(|i| Front::new().value_at(i).unwrap()).collect();
    assert_eq!(values, [2, 11, 28, 11]);
    assert_eq!(Front::new().solver().line(0).unwrap().len(), 3);
}
