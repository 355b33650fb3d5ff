struct Board(u8);

gamedp::game! {
    state: (n, board: Board);
    moves: try (n - 1, board);
}

fn main() {
    let _ = Game::new().value_at((1, Board(3)));
}
