gamedp::game! {
    struct Game(piles);
    state: n;
    moves: try n - 1;
}

fn main() {}
