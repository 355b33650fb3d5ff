// HDU 5724; 1 s, 64 MB; 100 boards of 1000 rows and 20 columns; from memory.
// Move a piece to the nearest free cell on its right. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Row;
    state: mask: u32;
    moves: jump for i in 0..20 if mask >> i & 1 == 1
        if let Some(j) = (i + 1..20).find(|&j| mask >> j & 1 == 0) => mask ^ (1 << i) ^ (1 << j);
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let mut solver = Row::new().solver();
    for _ in 0..next() {
        let rows: Vec<u32> = (0..next())
            .map(|_| (0..next()).fold(0, |mask, _| mask | 1 << (next() - 1)))
            .collect();
        let won = solver.sum_of(rows).unwrap().outcome() == Outcome::Win;
        println!("{}", if won { "YES" } else { "NO" });
    }
}
