gamedp::game! {
    state: n;
    moves: try n - 1;
    terminal: stuk => win;
}

fn main() {}
