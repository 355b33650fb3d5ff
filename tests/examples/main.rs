//! The examples, run as programs: what they print and how they exit.

mod answers;
mod code;
mod commands;
mod input;
mod program;
mod sequences;
