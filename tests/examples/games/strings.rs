//! A game for the tests of the command line: its position is a string, often with hyphens, and its inputs have conditions.

gamedp::game! {
    /// Turn `++` into `--`.
    struct Flip<'a, 'b: 'a>(
        #[cfg(any())] board: u8,
        #[cfg(not(any()))] board: &'b str,
        #[cfg(any())] absent: NoSuchType,
        pair: &'a str,
    );
    state: row: String;
    start: board.to_owned();
    moves: flip for at in 0..row.len() if row.get(at..at + 2) == Some(pair)
        => format!("{}--{}", &row[..at], &row[at + 2..]);
}

gamedp::cli!(Flip, board = "++++", pair = "++");
