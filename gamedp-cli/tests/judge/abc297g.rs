// AtCoder ABC 297 G; 2 s, 1024 MB; 2e5 heaps <= 1e9, l <= r <= 1e9; from memory.
// Take from l to r stones out of one heap. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Heap(l: usize, r: usize);
    state: n;
    moves: take for k in l..=r.min(n) => n - k;
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let (n, l, r) = (next(), next(), next());
    let heaps: Vec<usize> = (0..n).map(|_| next()).collect();
    let won = Heap::new(l, r).solver().sum_of(heaps).unwrap().outcome() == Outcome::Win;
    println!("{}", if won { "First" } else { "Second" });
}
