// Codeforces 1312F; 3 s, 512 MB; t <= 1000, 3e5 heaps <= 1e18, x, y, z <= 5; statement and samples confirmed.
// Take x, y or z from a heap (or all that is left), but not y or z twice running on one heap. Count the winning first moves.
gamedp::game! {
    struct Castle(x: usize, y: usize, z: usize);
    state: (n, last: u8 in 0..3);
    moves:
        mixed => (n.saturating_sub(x), 0),
        infantry if last != 1 => (n.saturating_sub(y), 1),
        cavalry if last != 2 => (n.saturating_sub(z), 2);
    terminal: n == 0;
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    for _ in 0..next() {
        let (n, x, y, z) = (next(), next(), next(), next());
        let a: Vec<usize> = (0..n).map(|_| next()).collect();
        let mut solver = Castle::new(x, y, z).solver();
        let total = solver.sum_of(a.iter().map(|&n| (n, 0))).unwrap().value();
        let mut count = 0;
        for &n in &a {
            let want = total ^ solver.value_at((n, 0)).unwrap();
            count += solver.moves((n, 0)).unwrap().iter().filter(|m| m.value() == want).count();
        }
        println!("{count}");
    }
}
