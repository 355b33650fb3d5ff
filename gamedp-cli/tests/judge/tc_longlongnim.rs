// TopCoder SRM 330 LongLongNim; 2 s, 64 MB (limits from memory); maxN <= 1e9, takes <= 22; samples confirmed; read from stdin here.
// A subtraction game. For how many heaps in 1..=maxN does the second player win?
gamedp::game! {
    struct Take(takes: &[usize]);
    state: n;
    moves: take for &k in takes => try n - k;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let max = next();
    let takes: Vec<usize> = (0..next()).map(|_| next()).collect();
    let mut solver = Take::new(&takes).solver();
    let period = solver.period(1 << 23).unwrap().unwrap();
    let (from, p) = (period.preperiod as usize + 1, period.period as usize);
    let lost = solver.lost(1..(from + p).min(max + 1)).unwrap();
    println!("{}", lost.iter().map(|&n| if n < from { 1 } else { (max - n) / p + 1 }).sum::<usize>());
}
