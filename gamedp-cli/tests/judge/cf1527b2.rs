// Codeforces 1527B2; 1 s, 256 MB; 1000 strings of up to 1000 bits; from memory.
// Pay 1 to set a zero, or reverse for free if the string is no palindrome and was not just reversed. Who pays less?
use std::cmp::Ordering;

gamedp::game! {
    /// Counts the mirrored pairs with two zeros and with one.
    struct Bits;
    state: (both, single, middle: bool, reversed: bool);
    moves:
        open if both > 0 => (both - 1, single + 1, middle, false),
        close if single > 0 => (both, single - 1, middle, false),
        centre if middle => (both, single, false, false),
        reverse if single > 0 && !reversed => (both, single, middle, true);
    gain: reverse => 0, _ => -1;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let cases: usize = it.next().unwrap().parse().unwrap();
    let mut solver = Bits::new().solver();
    for _ in 0..cases {
        let n: usize = it.next().unwrap().parse().unwrap();
        let s = it.next().unwrap().as_bytes();
        let both = (0..n / 2)
            .filter(|&i| s[i] == b'0' && s[n - 1 - i] == b'0')
            .count();
        let single = (0..n / 2).filter(|&i| s[i] != s[n - 1 - i]).count();
        let middle = n % 2 == 1 && s[n / 2] == b'0';
        let winner = match solver
            .value_at((both, single, middle, false))
            .unwrap()
            .cmp(&0)
        {
            Ordering::Greater => "ALICE",
            Ordering::Less => "BOB",
            Ordering::Equal => "DRAW",
        };
        println!("{winner}");
    }
}
