gamedp::game! {
    players: max alice, bob;
    state: n;
    moves: try n - 1;
    gain: 1;
}

fn main() {}
