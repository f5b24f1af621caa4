//! Mines a group: tries thousands of inputs on the reference, and keeps the few that would catch the most.
//!
//! `survey` fills a `Pool` with candidates in many styles, `climb` edits the most unusual of them toward rarer
//! behaviour, `catch` tries the mutants and wrong submissions on them, and `choose` picks for what each `want`s.
//! All budgets are counts, so a seed gives the same cases on any machine.

mod catch;
mod choose;
mod climb;
mod goal;
mod miner;
mod plan;
mod pool;
mod reasons;
mod rehearse;
mod strength;
mod survey;
mod want;

pub use miner::{Laboratory, MinedMaker};
pub use strength::try_mutants;
pub use survey::small_orders;
