//! The item of a `for` need not implement `Debug` or `Hash`.

#[derive(Clone, Copy)]
enum Dir {
    Left,
    Right,
}

gamedp::game! {
    struct Ends;
    state: v: Vec<u8>;
    moves: take for d in [Dir::Left, Dir::Right] if !v.is_empty()
        => match d { Dir::Left => v[1..].to_vec(), Dir::Right => v[..v.len() - 1].to_vec() };
    gain: match d { Dir::Left => v[0], Dir::Right => v[v.len() - 1] };
}

#[test]
fn value_only() {
    assert_eq!(Ends::new().value_at(vec![3, 7, 2, 3]).unwrap(), 5);
}
