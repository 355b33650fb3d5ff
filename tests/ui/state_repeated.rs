gamedp::game! {
    state: (n, n);
    moves: try (n - 1, n);
}

fn main() {}
