//! Seeded property tests: every plan against brute forces that share no code with the library.

mod agree;
mod brute;
mod cycles;
mod filters;
mod goals;
mod heaps;
mod lines;
mod passes;
mod patterns;
mod players;
mod pruning;
mod rays;
mod regressions;
mod scores;
mod search;
mod small_variables;
mod tables;
mod theorems;
mod windows;
mod work;
