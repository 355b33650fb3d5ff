gamedp::game! {
    state: n;
    start: n;
    moves: try n - 1;
}

fn main() {}
