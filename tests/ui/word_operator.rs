gamedp::game! {
    state: n;
    moves: for k in 1..=3 if k <= n and k != 2 => n - k;
}

fn main() {}
