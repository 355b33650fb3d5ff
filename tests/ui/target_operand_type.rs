gamedp::game! {
    state: n;
    moves: try n - 0.5;
}

fn main() {}
