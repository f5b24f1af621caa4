//! The card pair matching problem. Nothing here reads or writes a file.

mod board;
pub mod census;
mod diagnose;
mod distance;
pub mod faults;
mod generate;
mod lanes;
pub mod mine;
mod package;
mod parse;
mod problem;
pub mod regression;
mod rules;
mod solver;
mod space;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
mod triples;

pub use board::{Board, Instance, MOST_PAIRS, Pairs};
pub use lanes::Row;
pub use parse::parse;
pub use problem::CardPairs;
pub use solver::answers;
pub use space::board_count;

/// The statement's examples, with their official answers.
const SAMPLES: [(Instance, u8); 2] = [
    (Instance { board: Board { cells: [1, 0, 0, 3, 2, 0, 0, 0, 0, 0, 0, 2, 3, 0, 1, 0] }, cursor: 4 }, 14),
    (Instance { board: Board { cells: [3, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 3] }, cursor: 1 }, 16),
];
