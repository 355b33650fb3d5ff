gamedp::game! {
    struct Game(piles: &[i32]);
    let first = piles[0];
    state: n;
    moves: try n - 1;
    gain: first;
}

fn main() {}
