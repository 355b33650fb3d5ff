// Codeforces 768E; 3 s, 256 MB; 1e6 heaps <= 60; from memory.
// Nim, but no amount may be taken twice from the same heap. Does the second player win?
use gamedp::Outcome;

gamedp::game! {
    struct Pile;
    state: (n, used: u64);
    moves: take for k in 1..=n if used >> k & 1 == 0 => (n - k, used | 1 << k);
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let piles: Vec<(usize, u64)> = (0..next()).map(|_| (next(), 0)).collect();
    let lost = Pile::new().solver().sum_of(piles).unwrap().outcome() == Outcome::Lose;
    println!("{}", if lost { "YES" } else { "NO" });
}
