//! A game for the tests of the page, whose pattern no finite check proves.

gamedp::game! {
    /// Take any number of stones from a heap, or cut it in two.
    struct Lasker;
    state: n;
    moves: take for k in 1..=n => n - k, cut for a in 1..n => split(a, n - a);
    goal: grundy;
}

gamedp::cli!(Lasker, at = "30");
