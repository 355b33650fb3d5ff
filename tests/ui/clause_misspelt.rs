gamedp::game! {
    state: n;
    move: try n - 1;
}

fn main() {
    let _ = Game::new().value_at(3);
}
