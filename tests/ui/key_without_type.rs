gamedp::game! {
    state: n;
    moves: try n - 1;
    key: n % 4;
}

fn main() {}
