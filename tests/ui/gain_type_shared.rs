gamedp::game! {
    state: n;
    moves: try n - 1, try n - 2;
    gain: n > 3;
}

fn main() {}
