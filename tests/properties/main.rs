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
mod planes;
mod players;
mod pruning;
mod rays;
mod regressions;
mod search;
mod theorems;
mod vector;
mod windows;
mod work;
