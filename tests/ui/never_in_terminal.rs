gamedp::game! {
    state: n;
    moves: n - 1, n - 2;
    terminal: n < 0 => win;
}

fn main() {}
