#[derive(Clone, Debug, PartialEq, Eq)]
struct Board(u8);

gamedp::game! {
    state: board: Board;
    moves: if board.0 > 0 => Board(board.0 - 1);
}

fn main() {
    let _ = Game::new().solver().best_move(Board(3));
}
