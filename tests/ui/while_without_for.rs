gamedp::game! {
    state: n;
    moves: while n > 0 => n - 1;
}

fn main() {}
