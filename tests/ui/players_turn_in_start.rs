gamedp::game! {
    players: alice, bob;
    state: (a, b);
    start: (3, 4, true);
    moves: try (a - 1, b);
}

fn main() {}
