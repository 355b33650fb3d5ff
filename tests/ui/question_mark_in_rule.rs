gamedp::game! {
    state: n;
    moves: n.checked_sub(1)?;
}

fn main() {}
