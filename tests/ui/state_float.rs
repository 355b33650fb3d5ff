gamedp::game! {
    state: x: f64;
    moves: if x > 1.0 => x / 2.0;
}

fn main() {}
