// Kattis multiplicationgame; 2 s, 1024 MB (limits assumed); 10000 games, 2 <= n < 2^31; from memory.
// Multiply a number, at first 1, by a prime factor of n. Reaching n wins, and passing it is a tie.
use gamedp::Outcome;

gamedp::game! {
    struct Multiply(n: u64, factors: &[u64]);
    state: m: u64;
    start: 1;
    moves: times for &p in factors => m * p;
    terminal: m == n => lose, n % m != 0 => draw;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let primes: Vec<u64> = (2..46_341)
        .filter(|&p| (2..).take_while(|d| d * d <= p).all(|d| p % d != 0))
        .collect();
    let cases: usize = it.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        let n: u64 = it.next().unwrap().parse().unwrap();
        let first = it.next().unwrap();
        let (mut rest, mut factors) = (n, Vec::new());
        for &p in &primes {
            if p * p > rest {
                break;
            }
            if rest % p == 0 {
                factors.push(p);
                while rest % p == 0 {
                    rest /= p;
                }
            }
        }
        if rest > 1 {
            factors.push(rest);
        }
        let winner = match Multiply::new(n, &factors).value().unwrap() {
            Outcome::Win => first,
            Outcome::Lose if first == "Alice" => "Bob",
            Outcome::Lose => "Alice",
            Outcome::Draw => "tie",
        };
        println!("{winner}");
    }
}
