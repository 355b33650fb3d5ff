gamedp::game! {
    struct Game(piles: [i32]);
    state: n;
    moves: try n - piles.len();
}

fn main() {}
