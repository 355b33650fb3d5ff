// Luogu P3185; 1 s, 125 MB; 10 games, 21 jars of up to 1e4 beans; from memory.
// Trade a bean of jar i for one each in jars j and k, where i < j <= k. Print the first winning move, and count them all.
gamedp::game! {
    struct Bean(n: usize);
    state: i;
    moves: trade for j in i + 1..n for k in j..n => split(j, k);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    for _ in 0..next() {
        let n = next();
        let beans: Vec<usize> = (0..n).map(|_| next()).collect();
        let mut solver = Bean::new(n).solver();
        let total = solver
            .sum_of((0..n).filter(|&i| beans[i] % 2 == 1))
            .unwrap()
            .value();
        let mut wins = Vec::new();
        for i in (0..n).filter(|&i| beans[i] > 0) {
            let want = total ^ solver.value_at(i).unwrap();
            for m in solver.moves(i).unwrap() {
                if m.value() == want {
                    wins.push((i as i64, m.arg("j").unwrap(), m.arg("k").unwrap()));
                }
            }
        }
        let (i, j, k) = wins.first().copied().unwrap_or((-1, -1, -1));
        println!("{i} {j} {k}\n{}", wins.len());
    }
}
