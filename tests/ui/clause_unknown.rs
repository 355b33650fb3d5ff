gamedp::game! {
    state: n;
    moves: try n - 1;
    rules: n > 0;
}

fn main() {}
