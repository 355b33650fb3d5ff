gamedp::game! {
    players: alice;
    state: n;
    moves: try n - 1;
}

fn main() {}
