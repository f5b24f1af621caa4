//! The card pair matching problem. Nothing here reads or writes a file.

mod board;
mod board_space;
mod census;
mod checks;
mod diagnose;
mod distance;
mod explain;
mod faults;
mod generate;
mod inputs;
mod lanes;
mod mine;
mod options;
mod package;
mod parse;
mod problem;
mod rules;
mod samples;
mod solver;
mod space;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
mod triples;

pub use board::Board;
pub use options::group_schema;
pub use problem::CardPairs;
