gamedp::game! {
    state: n;
    moves: (n + 1) % 3;
    terminal: forever => win;
}

fn main() {}
