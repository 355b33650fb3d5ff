fn half(n: usize) -> u8 { n as u8 / 2 }

gamedp::game! {
    state: n;
    moves: if n > 0 => half(n);
}

fn main() {}
