//! A mouse runs for node 0 of a graph while a cat, barred from it, chases; repetition draws.
//! Published answers: the examples of LeetCode 913.

use gamedp::{Outcome, game};

game! {
    struct CatMouse(graph: &[Vec<usize>]);
    state: (mouse, cat, mouse_turn: bool);
    start: (1, 2, true);
    moves:
        run if mouse_turn for &to in &graph[mouse] => (to, cat, false),
        chase if !mouse_turn for &to in &graph[cat] if to != 0 => (mouse, to, true);
    terminal:
        mouse == 0 => if mouse_turn { win } else { lose },
        mouse == cat => if mouse_turn { lose } else { win },
        forever => draw;
}

fn result(graph: &[&[usize]]) -> Outcome {
    let graph: Vec<Vec<usize>> = graph.iter().map(|row| row.to_vec()).collect();
    CatMouse::new(&graph).value().unwrap()
}

#[test]
fn answers() {
    assert_eq!(
        result(&[&[2, 5], &[3], &[0, 4, 5], &[1, 4, 5], &[2, 3], &[0, 2, 3]]),
        Outcome::Draw
    ); // published
    assert_eq!(result(&[&[1, 3], &[0], &[3], &[0, 2]]), Outcome::Win); // published
    assert_eq!(result(&[&[2], &[2], &[0, 1]]), Outcome::Lose); // brute force
    assert_eq!(
        result(&[&[3], &[4, 3], &[5], &[0, 1], &[1], &[2]]),
        Outcome::Win
    ); // brute force
}
