gamedp::game! {
    state: n;
    moves: try n - 1;
    terminal: n;
}

fn main() {}
