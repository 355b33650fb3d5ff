gamedp::game! {
    state: n;
    moves: (n + 1) % 3;
    gain: 1;
    terminal: forever => draw;
}

fn main() {}
