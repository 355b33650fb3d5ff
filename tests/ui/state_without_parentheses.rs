gamedp::game! {
    state: i, j;
    moves: try (i - 1, j);
}

fn main() {}
