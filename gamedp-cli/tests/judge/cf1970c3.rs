// Codeforces 1970C3; 2 s, 256 MB; a tree of 2e5 nodes, 2e5 starts; from memory.
// Push a stone to a neighbour that it has not visited. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Stone(adjacent: &[Vec<usize>]);
    state: (v, from);
    moves: push for &to in &adjacent[v] if to != from => (to, v);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let (n, rounds) = (next(), next());
    let mut adjacent = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (u, v) = (next(), next());
        adjacent[u].push(v);
        adjacent[v].push(u);
    }
    let mut solver = Stone::new(&adjacent).solver();
    let mut out = String::new();
    for _ in 0..rounds {
        let won = solver.value_at((next(), 0)).unwrap() == Outcome::Win;
        out += if won { "Ron\n" } else { "Hermione\n" };
    }
    print!("{out}");
}
