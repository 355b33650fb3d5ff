// Codeforces 786A; 4 s, 256 MB; n <= 7000, two sets of up to n - 1 steps; from memory.
// Each player moves a monster round a circle by a step from their own set; who lands it on cell 0 wins. Solve every start, for either first player.
use gamedp::{Outcome, Player};

gamedp::game! {
    struct Berzerk(n: usize, ricks: &[usize], mortys: &[usize]);
    players: rick, morty;
    state: at;
    moves:
        by_rick if rick for &s in ricks => (at + s) % n,
        by_morty if morty for &s in mortys => (at + s) % n;
    terminal: at == 0 => lose, forever => draw;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let n = next();
    let ricks: Vec<usize> = (0..next()).map(|_| next()).collect();
    let mortys: Vec<usize> = (0..next()).map(|_| next()).collect();
    let mut solver = Berzerk::new(n, &ricks, &mortys).solver();
    for player in [Player::First, Player::Second] {
        let words: Vec<&str> = (1..n)
            .map(|at| match solver.value_at((at, player)).unwrap() {
                Outcome::Win => "Win",
                Outcome::Lose => "Lose",
                Outcome::Draw => "Loop",
            })
            .collect();
        println!("{}", words.join(" "));
    }
}
