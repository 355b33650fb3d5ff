fn main() {
    let most = 3;
    gamedp::game! {
        state: n;
        moves: for k in 1..=most => try n - k;
    }
}
