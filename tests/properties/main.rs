//! Seeded property tests: every plan against brute forces that share no code with the library.

mod agree;
mod brute;
mod goals;
mod heaps;
mod theorems;
mod vector;
mod work;
