gamedp::game! {
    state: (i, j);
    moves: left => try (i - 1, j), right => try (i, j - 1);
    gain: left => 1;
}

fn main() {}
