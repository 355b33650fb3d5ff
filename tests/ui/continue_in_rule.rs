gamedp::game! {
    state: n;
    moves: for k in 1..=3 => if k > n { continue } else { n - k };
}

fn main() {}
