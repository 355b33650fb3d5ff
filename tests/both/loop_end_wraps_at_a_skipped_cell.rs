//! `2..w - 1` goes below zero at a cell that play never reaches.

gamedp::game! {
    state: (w, h);
    moves: for a in 2..w - 1 => split((a, h), (w - a, h)), for a in 2..h - 1 => split((w, a), (w, h - a));
    plan: bottom_up;
}

#[test]
fn one_cut() {
    assert_eq!(Game::new().value_at((4, 2)).unwrap(), gamedp::Nimber(1));
}
