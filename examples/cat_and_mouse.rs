//! Cat and Mouse (LeetCode 913): on a graph, the mouse runs from node 1 for the hole at node 0, and the cat, which may
//! not enter the hole, chases it from node 2.
//!
//! The players have different moves, so the state says whose turn it is. Play can go round in circles, so there is no
//! order to fill a table in. The solver works backward from the decided positions, and the rest are draws:
//!
//! ```text
//! won(p)  = some move leads to a lost position
//! lost(p) = every move leads to a won position
//! ```

gamedp::game! {
    /// The mouse moves first and runs for node 0; the cat chases it.
    struct CatAndMouse(
        /// The neighbours of each node
        graph: &[Vec<usize>],
    );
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

gamedp::cli!(
    CatAndMouse,
    graph = "[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]"
);
