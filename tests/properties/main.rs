//! Seeded property tests: every plan against brute forces that share no code with the library.

mod agree;
mod brute;
mod goals;
mod heaps;
mod rays;
mod regressions;
mod search;
mod theorems;
mod vector;
mod windows;
mod work;
