gamedp::game! {
    state: (n, turn);
    start: (3, true);
    moves: try (n - 1, !turn);
}

fn main() {}
