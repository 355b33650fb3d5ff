gamedp::game! {}

fn main() {}
