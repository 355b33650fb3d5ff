gamedp::game! {
    players: alice, bob;
    state: n;
    moves: try split(n - 1, 0);
}

fn main() {}
