gamedp::game! {
    state: (i, j);
    moves: try (i - 1, j, 0);
}

fn main() {}
