gamedp::game! {
    players: min solo;
    state: n;
    moves: try split(n - 1, 0);
}

fn main() {}
