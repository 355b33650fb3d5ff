gamedp::game! {
    players: alice, bob, carol;
    state: n;
    moves: try n - 1;
}

fn main() {}
