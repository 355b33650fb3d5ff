//! Codeforces 919F: retrograde analysis of the 495 x 495 pairs of hands.
mod setting;
use setting::{Random, Tokens, line};

const HANDS: usize = 495;

/// What a card adds to the code of its hand, which has the count of each nonzero value as a digit in base 9.
const WEIGHT: [usize; 5] = [0, 1, 9, 81, 729];

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let cases: usize = if full { 100_000 } else { 30 };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        lines.push(random.between(0, 1).to_string());
        for _ in 0..2 {
            let live: usize = random.between(1, if full { 8 } else { 3 });
            let mut cards: Vec<usize> = random.list(live, 1, 4);
            cards.resize(8, 0);
            lines.push(line(&cards));
        }
    }
    lines
}

fn count(code: usize, card: usize) -> usize {
    code / WEIGHT[card] % 9
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let codes: Vec<usize> = (0..6561)
        .filter(|&code| (1..5).map(|card| count(code, card)).sum::<usize>() <= 8)
        .collect();
    let mut rank: Vec<usize> = vec![0; 6561];
    for (i, &code) in codes.iter().enumerate() {
        rank[code] = i;
    }
    let index = |mine: usize, theirs: usize| -> usize { rank[mine] * HANDS + rank[theirs] };
    let kinds = |code: usize| -> usize { (1..5).filter(|&card| count(code, card) > 0).count() };
    let mut won: Vec<Option<bool>> = vec![None; HANDS * HANDS];
    let mut refuted: Vec<usize> = vec![0; HANDS * HANDS];
    let mut decided: Vec<(usize, usize, bool)> =
        codes[1..].iter().map(|&mine| (mine, 0, false)).collect();
    while let Some((mine, theirs, wins)) = decided.pop() {
        let zeros: usize = 8 - (1..5).map(|card| count(theirs, card)).sum::<usize>();
        for b in (1..5).filter(|&b| count(mine, b) > 0) {
            for a in 1..5 {
                let made: usize = (a + b) % 5;
                if (if made == 0 {
                    zeros
                } else {
                    count(theirs, made)
                }) == 0
                {
                    continue;
                }
                let before: usize = theirs + WEIGHT[a] - WEIGHT[made];
                let at: usize = index(before, mine);
                refuted[at] += 1;
                if won[at].is_none() && (!wins || refuted[at] == kinds(before) * kinds(mine)) {
                    won[at] = Some(!wins);
                    decided.push((before, mine, !wins));
                }
            }
        }
    }
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..tokens.read::<usize>() {
        let first: usize = tokens.read();
        let hands: [usize; 2] =
            [(); 2].map(|()| (0..8).map(|_| WEIGHT[tokens.read::<usize>()]).sum());
        let winner: &str = match won[index(hands[first], hands[1 - first])] {
            Some(wins) if wins == (first == 0) => "Alice",
            Some(_) => "Bob",
            None => "Deal",
        };
        lines.push(winner.into());
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
