gamedp::game! {
    state: n;
    moves: try n - 1;
    moves: try n - 2;
}

fn main() {}
