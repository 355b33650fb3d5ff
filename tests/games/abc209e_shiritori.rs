// Source: AtCoder ABC209 E, Shiritori.
// Say a word that begins with the last three letters of the one before. Words may repeat; endless play is a draw.
use gamedp::{Outcome, game};
use std::collections::HashMap;

game! {
    pub struct Shiritori(endings: &HashMap<&str, Vec<&str>>);
    state: tail: &str;
    moves: say if let Some(list) = endings.get(tail) for &next in list => next;
    terminal: forever => draw;
}

/// The result for whoever opens with each word.
pub fn solve(words: &[&str]) -> Vec<Outcome> {
    let mut endings: HashMap<&str, Vec<&str>> = HashMap::new();
    for word in words {
        endings
            .entry(&word[..3])
            .or_default()
            .push(&word[word.len() - 3..]);
    }
    let mut solver = Shiritori::new(&endings).solver();
    let flip = |reply| match reply {
        Outcome::Win => Outcome::Lose,
        Outcome::Lose => Outcome::Win,
        Outcome::Draw => Outcome::Draw,
    };
    words
        .iter()
        .map(|word| flip(solver.value_at(&word[word.len() - 3..]).unwrap()))
        .collect()
}

#[test]
fn samples() {
    use Outcome::*;
    assert_eq!(solve(&["abcd", "bcda", "ada"]), [Lose, Win, Draw]);
    assert_eq!(solve(&["ABC"]), [Draw]);
    assert_eq!(
        solve(&["eaaaabaa", "eaaaacaa", "daaaaaaa", "eaaaadaa", "daaaafaa"]),
        [Win, Win, Win, Lose, Win]
    );
}
