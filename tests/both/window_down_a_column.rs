//! A sliding window reads a column of an input whose rows may be too short.

gamedp::game! {
    struct Rook(a: &[Vec<i32>]);
    state: (i, j);
    moves: up for r in i.saturating_sub(40)..i => (r, j), left if j > 0 => (i, j - 1);
    gain: up => a[r][j], left => 1;
}

#[test]
fn a_short_row_is_an_error_only_where_play_reads_it() {
    let (rows, columns) = (90, 70);
    let item = |i: usize, j: usize| ((i * i + 7 * j) % 23) as i32 - 9;
    let mut a: Vec<Vec<i32>> = (0..rows)
        .map(|i| (0..columns).map(|j| item(i, j)).collect())
        .collect();
    a[60].truncate(50);

    let mut lead = vec![vec![0; columns]; rows];
    for (i, j) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
        let up = (i.saturating_sub(40)..i).map(|r| item(r, j) as i64 - lead[r][j]);
        let left = (j > 0).then(|| 1 - lead[i][j - 1]);
        lead[i][j] = up.chain(left).max().unwrap_or(0);
    }

    let mut solver = Rook::new(&a).solver();
    for (i, j) in [(89, 49), (60, 69), (61, 50), (89, 69), (59, 69), (70, 3)] {
        let expected = (i <= 60 || j < 50).then_some(lead[i][j]);
        assert_eq!(
            Rook::new(&a).value_at((i, j)).ok(),
            expected,
            "at {:?}",
            (i, j)
        );
        assert_eq!(solver.value_at((i, j)).ok(), expected, "at {:?}", (i, j));
    }
}
