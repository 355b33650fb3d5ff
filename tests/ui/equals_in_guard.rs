gamedp::game! {
    state: n;
    moves: if n % 2 = 0 => n / 2;
}

fn main() {}
