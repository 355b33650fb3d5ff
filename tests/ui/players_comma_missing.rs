gamedp::game! {
    players: alice bob;
    state: n;
    moves: try n - 1;
}

fn main() {}
