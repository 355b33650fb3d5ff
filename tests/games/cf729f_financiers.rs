// Source: Codeforces 729 F, Financiers Game.
// Igor takes from the left and Zhenya from the right, as many papers as the last move took or one more.
use gamedp::game;

game! {
    pub struct Papers(a: &[i64]);
    state: (i, j, last, igor: bool);
    start: (0, a.len(), 1, true);
    moves:
        left if igor for k in last..=last + 1 if k <= j - i => (i + k, j, k, false),
        right if !igor for k in last..=last + 1 if k <= j - i => (i, j - k, k, true);
    gain: left => sum(a[i..i + k]), right => sum(a[j - k..j]);
}

game! {
    /// Better coordinates: `ahead` is how many more papers than Igor Zhenya had after her last move.
    pub struct FastPapers(a: &[i64]);
    let n = a.len();
    let most = (2 * n).isqrt() + 1;
    state: (i in 0..=n / 2 + most, ahead in 0..=most, last in 1..=most, igor: bool);
    let right = if igor { i + ahead } else { i + ahead - last };
    start: (0, 0, 1, true);
    moves:
        left if igor for k in last..=last + 1 if i + right + k <= n => try (i + k, ahead, k, false),
        same if !igor && i + right + last <= n => (i, ahead, last, true),
        more if !igor && i + right + last < n => try (i, ahead + 1, last + 1, true);
    gain: left => sum(a[i..i + k]), same => sum(a[n - right - last..n - right]), more => sum(a[n - right - last - 1..n - right]);
    terminal: !igor && i + ahead < last;
}

#[test]
fn samples() {
    let cases: [(&[i64], i64); 3] = [
        (&[1, 3, 1], 4),
        (&[-1, -2, -1, -2, -1], 0),
        (&[-4, -2, 4, 5], -13),
    ];
    for (a, answer) in cases {
        assert_eq!(Papers::new(a).value(), Ok(answer));
        assert_eq!(FastPapers::new(a).value(), Ok(answer));
    }
}
