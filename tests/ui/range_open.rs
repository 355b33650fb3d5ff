gamedp::game! {
    state: n;
    moves: for k in 1.. if k * k <= n => n - k * k;
}

fn main() {}
