gamedp::game! {
    struct Game(piles: &[f64]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => 0;
    terminal: i == j;
}

fn main() {
    let _ = Game::new(&[1.0]).value_at((0, 0));
}
