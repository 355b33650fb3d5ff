gamedp::game! {
    struct Game(piles: &[f64]);
    state: i in 0..=piles.len();
    moves: for k in 1..=3 => try i + k;
    gain: sum(piles[i..i + k]);
}

fn main() {}
