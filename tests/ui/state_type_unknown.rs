gamedp::game! {
    state: board: Bord;
    moves: board;
}

fn main() {}
