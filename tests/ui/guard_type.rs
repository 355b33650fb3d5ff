gamedp::game! {
    state: n;
    moves: for k in 1..=3 if n % 2 => try n - k;
}

fn main() {}
