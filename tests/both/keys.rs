// Keys that a table packs into words, and their namesakes that it must not.
gamedp::game! {
    struct Words;
    state: (left: String, right: String, marks: Vec<Option<u16>>);
    moves:
        shift if !left.is_empty() => (left[1..].to_owned(), format!("{}{}", &left[..1], right), marks),
        cut if !right.is_empty() => (left, right[1..].to_owned(), marks),
        clear if !marks.is_empty() => (left, right, marks[1..].to_vec());
    gain: shift => right.len(), cut => 2, clear => marks[0].unwrap_or(7);
}

#[test]
fn texts_that_join_to_the_same_bytes_differ() {
    let marks: Vec<Option<u16>> = (0..12).map(|at| (at % 3 > 0).then_some(at % 2)).collect();
    let size = 70;
    // By what is left of each part.
    let mut values = vec![vec![[0_i64; 13]; size + 1]; size + 1];
    for a in 0..=size {
        for b in 0..=size - a {
            for c in 0..13 {
                let shift = (a > 0).then(|| b as i64 - values[a - 1][b + 1][c]);
                let cut = (b > 0).then(|| 2 - values[a][b - 1][c]);
                let clear =
                    (c > 0).then(|| i64::from(marks[12 - c].unwrap_or(7)) - values[a][b][c - 1]);
                values[a][b][c] = shift.max(cut).max(clear).unwrap_or(0);
            }
        }
    }
    let mut solver = Words::new().solver();
    for (a, b) in [(3, 4), (4, 3), (8, 0), (0, 8), (66, 4), (30, 40)] {
        let state = ("\0".repeat(a), "\0".repeat(b), marks.clone());
        assert_eq!(solver.value_at(state), Ok(values[a][b][12]));
    }
}

/// All of these hash alike.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Card(u8);

impl std::hash::Hash for Card {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

gamedp::game! {
    struct Cards;
    state: hand: Vec<Card>;
    moves: for k in 1..=2 if hand[0].0 >= k => vec![Card(hand[0].0 - k)];
    goal: grundy;
}

#[test]
fn a_hash_of_the_users_does_not_stand_for_the_key() {
    let mut solver = Cards::new().solver();
    for n in 0..100 {
        assert_eq!(solver.value_at(vec![Card(n)]).unwrap().0, u32::from(n % 3));
    }
}
