gamedp::game! {
    state: n;
    moves: if n > 0 => n -= 1;
}

fn main() {}
