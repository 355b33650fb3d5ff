gamedp::game! {
    state: n;
    moves: for k in 1..=3 while n == -1 => n - k;
}

fn main() {}
