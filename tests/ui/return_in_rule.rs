gamedp::game! {
    state: n;
    moves: try n - 1;
    terminal: n == 0 => return win;
}

fn main() {}
