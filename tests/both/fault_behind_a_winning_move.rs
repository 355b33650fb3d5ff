//! Pruning tries a move that the answer does not need, and its index is out of bounds.

gamedp::game! {
    struct Heaps(none: &[u8]);
    state: (root: bool, heaps: Vec<u8>);
    moves:
        open if root => (false, heaps),
        take if !root for i in 0..heaps.len() for k in 1..=heaps[i] => { let mut next = heaps.clone(); next[i] -= k; (false, next) },
        faulty if root if none[0] > 0 => (false, heaps);
}

#[test]
fn the_first_move_wins() {
    assert_eq!(
        Heaps::new(&[]).value_at((true, vec![3, 3, 4, 4])).unwrap(),
        gamedp::Outcome::Win
    );
}
