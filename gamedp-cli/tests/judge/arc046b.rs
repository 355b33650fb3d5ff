// AtCoder ARC 046 B; 2 s, 256 MB; n, a, b <= 1e9; from memory.
// Takahashi takes up to a stones at a time, and Aoki up to b. The last stone wins.
use gamedp::Outcome;

gamedp::game! {
    struct Stones(total: usize, a: usize, b: usize);
    players: takahashi, aoki;
    state: n;
    start: total;
    let most = if takahashi { a } else { b };
    moves: take for k in 1..=most.min(n) => n - k;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let (n, a, b) = (next(), next(), next());
    let won = Stones::new(n, a, b).value().unwrap() == Outcome::Win;
    println!("{}", if won { "Takahashi" } else { "Aoki" });
}
