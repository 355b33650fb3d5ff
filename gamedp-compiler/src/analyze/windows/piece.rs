//! One piece of a loop: the values that it has, and where their moves lead.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::Form;

pub struct Piece {
    pub ops: Vec<Op>,
    pub arrival: PieceTarget,
}

#[derive(Clone)]
pub enum Op {
    /// Code to run if the condition holds.
    Eval(Sym, Cond),
    /// There are no moves unless this holds.
    Keep(Cond),
    /// Drops the values of the loop below this one; or with `true`, above it.
    Cut(Affine, bool),
    /// Unless this holds, a rule may fail, and the loop has to run as written.
    Check(Cond),
}

pub enum PieceTarget {
    /// The piece has no moves, only checks.
    Never,
    /// The game ends with this value, after this gain.
    End([Affine; 2], [Affine; 2]),
    /// All its moves are the same.
    Fixed {
        point: Vec<Affine>,
        again: bool,
        gain: [Affine; 2],
    },
    TargetLine(Box<TargetLine>),
}

/// The moves to the places `t` of a line, where `t` is `offset + sign * k` for the loop's `k`. The
/// line is that of the targets `origin + t * direction`, or else the position's own row.
pub struct TargetLine {
    pub origin: Vec<Affine>,
    pub direction: Form,
    pub pivot: usize,
    pub offset: Affine,
    pub sign: i128,
    /// How many of the position's last coordinates go through their values before the line comes up
    /// again.
    pub live: usize,
    pub again: bool,
    /// The part of the gain that is the same for all the moves.
    pub gain: [Affine; 2],
    /// A guard of the position that comes after the checks in `at_target`.
    pub counts: Cond,
    /// In the rest, this stands for `t`. Only it and `origin` decide them.
    pub variable: Sym,
    /// The target, in the coordinates of the table.
    pub point: Vec<Affine>,
    /// The other part of the gain.
    pub rest: [Affine; 2],
    /// The guards and checks of each move.
    pub at_target: Vec<Op>,
}
