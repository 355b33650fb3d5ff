//! Variables, moves, labels and lifetimes with awkward names.

use crate::game;

game! {
    /// Named like the generated locals.
    pub struct Generated(__gd_visitor: &[i32], __gd_item: usize);
    let __gd_field0 = __gd_visitor.len();
    state: (__gd_state in 0..=__gd_field0, __gd_raw0: u8);
    let __gd_value = __gd_state + 1;
    start: (0, 0);
    moves: __gd_move for __gd_steps in 1..=__gd_item
        let __gd_step = '__gd_move: { if __gd_steps > 1 { break '__gd_move 2; } let __gd_next = 0; __gd_next + 1 }
        => try (__gd_state + __gd_step, __gd_raw0);
    gain: __gd_visitor[__gd_value - 1];
}

game! {
    /// Named like the generated fields and methods, and like the words of the language.
    pub struct Words<'game>(__gd_marker: &'game [i32], __gd_totals0: usize, new: usize, value: usize);
    state: (state, moves);
    start: (new, value);
    moves: gain for end in 1..=__gd_totals0 let again = end => try (state - again, moves);
    gain: sum(__gd_marker[..end]);
}

game! {
    /// Raw identifiers.
    pub struct r#Raw(r#ref: &[i32]);
    let r#loop = r#ref.len();
    state: (r#try in 0..=r#loop, r#yield: bool);
    start: (0, true);
    moves: r#move for r#in in 1..=2 => try (r#try + r#in, !r#yield);
    gain: r#move => sum(r#ref[r#try..r#try + r#in]);
}

game! {
    /// Identifiers beyond ASCII.
    pub struct Größe(最大: usize);
    state: 石;
    moves: 取る for 数 in 1..=最大 => try 石 - 数;
}

#[test]
fn names_keep_their_meaning() {
    assert_eq!(Generated::new(&[5, 3, 4, 5], 2).value().unwrap(), 6);
    assert_eq!(Words::new(&[1, 2], 2, 3, 0).value().unwrap(), 2);
    assert_eq!(Raw::new(&[1, 2, 3, 7]).value().unwrap(), 3);
    assert_eq!(
        Größe::new(3)
            .solver()
            .best_move(6)
            .unwrap()
            .unwrap()
            .to_string(),
        "取る 数=2"
    );
}
