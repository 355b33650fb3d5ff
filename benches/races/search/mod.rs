//! Ordinary games that an expert solves by a search.

#![allow(clippy::manual_contains, reason = "it misreads `marks & line == line`")]

pub mod experts;
pub mod games;

use crate::inputs::{acyclic, connected, many};
use crate::race::{Race, races};
use games::*;

pub const RACES: &[Race] = races! {
    divide, 17, Divide::new(&[2]), |_, n| (vec![2_u64, 3, 5, 7, 11, 13, 17, 19], 10_u64.pow(n as u32) + 12_345);
    pairs, 24, Pairs::new(&[]), |r, n| many(4, || many(n, || (r.u32(..9), r.u32(..9))));
    dag, 500_000, Dag::new(&[]), |r, n| acyclic(r, n);
    cat_mouse, 200, CatMouse::new(&[]), |r, n| many(30, || connected(r, n));
    shiritori, 200_000, Shiritori::new(&[]), |r, n| many(10, || many(n, || (r.usize(..140_608), r.usize(..140_608))));
    ttt, 0, Ttt::new(), |_, _| ();
    connect4, 54, Connect::new(5, 4), |_, n| (n as u32 / 10, n as u32 % 10);
    domineering, 66, Domineering::new(), |_, n| (n as u32 / 10, n as u32 % 10);
    kalah, 3, Kalah::new(), |_, n| n as u8;
    cram, 55, Cram::new(), |_, n| (n as u32 / 10, n as u32 % 10);
};
