gamedp::game! {
    state: n;
    moves: try n - 1;
    gain: (1, 2);
}

fn main() {}
