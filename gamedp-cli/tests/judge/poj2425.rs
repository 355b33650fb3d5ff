// POJ 2425; 3 s, 64 MB; 1000 nodes, 10 tokens, numbers of graphs and questions unstated (5 and 20000 each here); from memory.
// Push one of several tokens along an arc of an acyclic graph. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Token(arcs: &[Vec<usize>]);
    state: v;
    moves: push for &to in &arcs[v] => to;
    goal: grundy;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().map(|word| word.parse::<usize>().unwrap());
    let mut out = String::new();
    while let Some(n) = next() {
        let mut list = || -> Vec<usize> { (0..next().unwrap()).map(|_| next().unwrap()).collect() };
        let arcs: Vec<Vec<usize>> = (0..n).map(|_| list()).collect();
        let mut solver = Token::new(&arcs).solver();
        loop {
            let tokens = list();
            if tokens.is_empty() {
                break;
            }
            let won = solver.sum_of(tokens).unwrap().outcome() == Outcome::Win;
            out += if won { "WIN\n" } else { "LOSE\n" };
        }
    }
    print!("{out}");
}
