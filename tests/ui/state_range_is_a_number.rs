gamedp::game! {
    struct Game(most: usize);
    state: n in most;
    moves: try n - 1;
}

fn main() {}
