gamedp::game! {
    state: n;
    moves: try n - 1;
}

fn main() {
    let _ = Game::new().value();
}
