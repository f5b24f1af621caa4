//! Mines a group: tries thousands of inputs on the reference, and keeps the few that would catch the most.
//!
//! `miner` takes the steps. `survey` fills a `Pool` with candidates in many styles, and for large ones follows what
//! `rehearse` found at small sizes. `climb` edits the most unusual toward rarer behaviour. `delicate` finds those
//! whose answers change most easily. `trials` runs mutants and wrong submissions on them, and `choose` picks for what
//! is still a `Want`. All budgets are counts, so a seed gives the same cases on any machine.

mod catch;
mod choose;
mod climb;
mod delicate;
mod goal;
mod laboratory;
mod miner;
mod outcome;
mod plan;
mod pool;
mod reasons;
mod rehearse;
mod strength;
mod survey;
mod trials;
mod want;

pub use laboratory::Laboratory;
pub use miner::MinedMaker;
pub use strength::try_mutants;
pub use survey::small_orders;
