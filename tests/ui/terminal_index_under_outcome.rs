gamedp::game! {
    struct Game(piles: &[i32]);
    state: (i, j);
    moves: (i + 1, j), (i, j - 1);
    terminal: i == j => piles[i];
}

fn main() {}
