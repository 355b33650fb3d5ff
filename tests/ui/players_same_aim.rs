gamedp::game! {
    players: max alice, max bob;
    state: n;
    moves: try n - 1;
}

fn main() {}
