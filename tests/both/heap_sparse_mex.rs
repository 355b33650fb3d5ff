//! The octal game 0.16, in which the mex of splits goes by rare and common values.

use gamedp::game;

game! {
    struct Octal;
    state: n;
    moves:
        alone if n == 1 => 0,
        pair if n > 2 => n - 2,
        inside for a in 1..n if a + 2 < n => split(a, n - 2 - a);
}

#[test]
fn the_values_are_those_of_every_split() {
    let mut values = vec![0_u32];
    for n in 1..3000 {
        let splits = (1..n)
            .filter(|a| a + 2 < n)
            .map(|a| values[a] ^ values[n - 2 - a]);
        let takes = (n == 1)
            .then_some(0)
            .into_iter()
            .chain((n > 2).then(|| values[n - 2]));
        values.push(gamedp::mex(splits.chain(takes)));
    }
    let found = Octal::new().solver().values(0..3000).unwrap();
    assert_eq!(found.iter().map(|it| it.0).collect::<Vec<_>>(), values);
}
