// Codeforces 1194D; 1 s, 256 MB; 100 games, n <= 1e9, 3 <= k <= 1e9; from memory.
// Move a chip 1, 2 or k cells towards cell 0. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Chip(k: usize);
    state: n;
    moves: step for d in [1, 2, k] if d <= n => n - d;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    for _ in 0..next() {
        let (n, k) = (next(), next());
        let won = Chip::new(k).value_at(n).unwrap() == Outcome::Win;
        println!("{}", if won { "Alice" } else { "Bob" });
    }
}
