gamedp::game! {
    players: max alice, min bob;
    state: n;
    moves: try n - 1;
    goal: margin;
}

fn main() {}
