gamedp::game! {
    state: stones;
    moves: for k in 1..=3 if k <= stones => stoens - k;
}

fn main() {}
