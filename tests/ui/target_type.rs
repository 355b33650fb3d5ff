gamedp::game! {
    state: (n, turn: bool);
    moves: try (n - 1, 1);
}

fn main() {}
