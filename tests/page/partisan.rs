//! A game for the tests of the page: one heap, and two players with different takes.

gamedp::game! {
    /// Each player takes one of their own amounts; whoever cannot move loses.
    struct Partisan(lefts: &[usize], rights: &[usize]);
    players: left, right;
    state: n;
    moves: take for &k in if left { lefts } else { rights } => try n - k;
}

gamedp::cli!(Partisan, lefts = "1,4", rights = "2,3", at = "20");
