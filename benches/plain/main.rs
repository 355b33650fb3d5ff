//! The races, with each game as `gamedp expand` prints it: `cargo bench -p gamedp-plain-races`.
//!
//! It takes the arguments of the benchmark `races`.

#[path = "../races/driver.rs"]
mod driver;
#[path = "../races/inputs.rs"]
mod inputs;
#[path = "../races/measure.rs"]
mod measure;
#[path = "../races/race.rs"]
mod race;

include!(concat!(env!("OUT_DIR"), "/groups.rs"));

fn plan<G>(_: &G) -> String {
    format!("its code is under {}", env!("OUT_DIR"))
}

fn main() -> std::process::ExitCode {
    driver::run()
}
