//! The types of inputs and of state variables, and when a name is a reference.

use crate::{gains, losses, nexts, values};
use gamedp::{Nimber, Outcome, game};
use std::collections::{BTreeSet, HashMap, HashSet};

#[test]
fn a_name_is_a_copy_or_else_a_reference() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Coin(u8);
    fn weigh(
        coin: Coin,
        array: [u8; 2],
        list: &Vec<u8>,
        text: &String,
        pair: (u8, bool),
        held: &u8,
    ) -> usize {
        usize::from(coin.0 + array[1] + pair.0 + *held)
            + list.capacity().min(1)
            + text.capacity().min(1)
    }
    game! {
        struct Names(array: [u8; 2], list: Vec<u8>);
        let text: String = "a".repeat(array.len());
        let pair: (u8, bool) = (list[0], true);
        state: (coin: Coin, held: Box<u8>);
        moves: if coin.0 > 0 => (Coin(0), held);
        gain: weigh(coin, array, list, text, pair, held);
    }
    assert_eq!(
        Names::new([0, 10], vec![20])
            .value_at((Coin(1), Box::new(100)))
            .unwrap(),
        133
    );
}

#[test]
fn a_bare_name_in_a_target_is_cloned() {
    game! {
        struct Swap(first: Vec<u8>);
        state: (mine: Vec<u8>, theirs: Vec<u8>, turns);
        start: (first, Vec::new(), 2);
        let empty = Vec::new();
        moves: try (theirs, mine, turns - 1), for k in 1..=2 => try (if k == 1 { first } else { mine }, empty, turns - k);
    }
    let game = Swap::new(vec![7]);
    assert_eq!(game.start().unwrap(), (vec![7], vec![], 2));
    let expected = [
        (vec![2], vec![1], 1),
        (vec![7], vec![], 1),
        (vec![1], vec![], 0),
    ];
    assert_eq!(nexts(game, (vec![1], vec![2], 2)), expected);
}

#[test]
fn maps_sets_and_text_are_inputs() {
    game! {
        struct Chain(next: &HashMap<char, Vec<char>>, banned: HashSet<char>, prices: HashMap<char, i32>, text: &str);
        state: at: char;
        moves: for &to in next.get(&at).into_iter().flatten() if !banned.contains(&to) && text.contains(to) => to;
        gain: prices[&to] + text.as_bytes()[0] - b'a';
    }
    let next = HashMap::from([('a', vec!['b', 'c', 'd', 'e']), ('b', vec!['c'])]);
    let prices = HashMap::from([('b', 9), ('c', 2)]);
    assert_eq!(
        Chain::new(&next, HashSet::from(['d']), prices, "bcd")
            .value_at('a')
            .unwrap(),
        7
    );
}

#[test]
fn functions_are_inputs() {
    game! {
        struct Custom(most: fn(usize) -> usize, allowed: &dyn Fn(&usize) -> bool, price: Box<dyn Fn(usize) -> i64>);
        state: n;
        moves: for k in 1..=most(n) if allowed(&k) => n - k;
        gain: price(k);
    }
    let game = Custom::new(|n| n / 2, &|&k| k != 2, Box::new(|k| 10 * k as i64));
    assert_eq!(gains(game, 8), [10, 30, 40]);
}

#[test]
fn references_nest_without_lifetimes() {
    game! {
        struct Nested(rows: &[&[u8]], names: Vec<&str>, bonus: Option<&i32>);
        let first: &[u8] = rows[0];
        state: n;
        moves: for k in first => try n - k;
        gain: names[0].len() + bonus.copied().unwrap_or(0);
    }
    assert_eq!(
        values(&Nested::new(&[&[2]], vec!["abc"], Some(&4)), 0..5),
        [0, 0, 7, 7, 0]
    );
}

#[test]
fn a_state_may_borrow_from_an_input() {
    game! {
        struct Ends(piles: &[i32]);
        state: row: &[i32];
        start: piles;
        moves: left if let [pile, rest @ ..] = row => rest, right if let [rest @ .., pile] = row => rest;
        gain: pile;
    }
    assert_eq!(Ends::new(&[5, 3, 4, 5]).value().unwrap(), 1);
}

#[test]
fn enums_options_arrays_and_sets_are_states() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    enum Phase {
        Choose,
        Play { left: u8 },
    }
    game! {
        struct Phases;
        state: phase: Phase;
        moves:
            pick if *phase == Phase::Choose for left in [3, 4] => Phase::Play { left },
            take if let &Phase::Play { left } = phase if left > 0 => Phase::Play { left: left - 1 };
    }
    game! {
        struct NoRepeat;
        state: (n, last: Option<usize>);
        moves: for k in 1..=2 if last != Some(k) => try (n - k, Some(k)), if last == Some(9) => (0, None);
    }
    game! {
        struct Pair;
        state: heaps: [u8; 2];
        moves: for k in 0..heaps[0] => [k, heaps[1]], for k in 0..heaps[1] => [heaps[0], k];
        goal: grundy;
    }
    game! {
        struct Divisors;
        state: left: BTreeSet<u32>;
        moves: for k in left => left.iter().copied().filter(|d| k % d != 0).collect();
    }
    assert_eq!(
        Phases::new()
            .solver()
            .best_move(Phase::Choose)
            .unwrap()
            .unwrap()
            .arg("left"),
        Some(4)
    );
    assert_eq!(
        losses(&NoRepeat::new(), (0..7).map(|n| (n, None))),
        [(0, None), (3, None), (6, None)]
    );
    assert_eq!(Pair::new().value_at([5, 6]).unwrap(), Nimber(3));
    assert_eq!(
        Divisors::new().value_at((1..=7).collect()).unwrap(),
        Outcome::Win
    );
}

#[test]
fn a_bool_carries_the_turn() {
    game! {
        state: (n, left: bool);
        moves: if left => try (n - 1, !left), if !left => try (n - 2, true);
    }
    assert_eq!(
        losses(&Game::new(), (0..5).map(|n| (n, true))),
        [(0, true), (3, true)]
    );
    assert_eq!(
        losses(&Game::new(), (0..5).map(|n| (n, false))),
        [(0, false), (1, false), (3, false), (4, false)]
    );
}

#[test]
fn one_variable_may_be_a_tuple_or_in_parentheses() {
    game! {
        struct Pair;
        state: at: (u8, u8);
        moves: if at.0 > 0 => (at.0 - 1, at.1), if at.1 > 0 => (at.0, at.1 - 1);
    }
    game! {
        struct Single;
        state: (n: u16);
        moves: try n - 1;
    }
    assert_eq!(Pair::new().value_at((2, 3)).unwrap(), Outcome::Win);
    assert_eq!(Single::new().value_at(4).unwrap(), Outcome::Lose);
}

#[test]
fn four_variables_of_mixed_types() {
    game! {
        state: (a: u8, b: i16 in 0..=9, c: u64, d);
        moves:
            for k in 1..=a => (a - k, b, c, d),
            for k in 1..=b => (a, b - k, c, d),
            for k in 0..c => (a, b, k, d),
            for k in 1..10 => try (a, b, c, d - k);
        goal: grundy;
    }
    assert_eq!(Game::new().value_at((1, 2, 4, 9)).unwrap(), Nimber(14));
    assert_eq!(Game::new().value_at((3, 5, 7, 1)).unwrap(), Nimber(0));
}
