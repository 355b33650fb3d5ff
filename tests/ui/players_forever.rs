gamedp::game! {
    players: max alice, min bob;
    state: n;
    moves: try n - 1;
    terminal: forever => draw;
}

fn main() {}
