//! A glob import of the user's hides `None`.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Cell {
    None,
    Full,
}
use Cell::*;

gamedp::game! {
    struct Fill;
    state: row: [Cell; 3];
    moves: put for i in 0..3 if row[i] == None => { let mut next = row; next[i] = Full; next };
    gain: 1;
}

#[test]
fn three_cells() {
    assert_eq!(Fill::new().value_at([None; 3]).unwrap(), 1);
}
