gamedp::game! {
    state: n;
}

fn main() {}
