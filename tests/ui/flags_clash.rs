gamedp::game! {
    struct Game(at: usize, input_at: usize);
    state: n;
    moves: try n - at, try n - input_at;
}

gamedp::cli!(Game);
