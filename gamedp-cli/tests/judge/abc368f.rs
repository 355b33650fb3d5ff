// AtCoder ABC 368 F; 2 s, 1024 MB; 1e5 numbers from 2 to 1e5; from memory.
// Replace one of the numbers by a smaller divisor of it. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Divide;
    state: n;
    moves: divide for d in 1.. while d * d <= n if n % d == 0 for to in [d, n / d] if to < n => to;
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let a: Vec<usize> = (0..next()).map(|_| next()).collect();
    let won = Divide::new().solver().sum_of(a).unwrap().outcome() == Outcome::Win;
    println!("{}", if won { "Anna" } else { "Bruno" });
}
