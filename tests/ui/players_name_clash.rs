gamedp::game! {
    players: alice, bob;
    state: (n, alice: bool);
    moves: try (n - 1, !alice);
}

fn main() {}
