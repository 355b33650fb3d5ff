gamedp::game! {
    state: usize;
    moves: try n - 1;
}

fn main() {}
